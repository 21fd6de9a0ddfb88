//! What a soft body does besides its mean motion, which is that of a rigid one. `src/soft` has the deformation itself.

use glam::DVec2;

use super::{broad_phase::should_collide, joints::Joints, rigid_body::RigidBody, twist::Twist};
use crate::{
    geometry::{Aabb, Hit},
    solids::Solids,
};

/// As a share of the speed of a shear wave. A slower blow only dents it, however long the substep.
const GENTLE_SPEED: f64 = 0.25;

/// In the sides of its elements: how far it may go in a substep when it is faster. A blow then crushes no element flat.
const MAX_TRAVEL: f64 = 1.0;

/// About so many elements lie across a small body.
const ELEMENTS_ACROSS: f64 = 3.0;

/// The share of its way to a wall that a probe may go.
const APPROACH: f64 = 0.5;

/// One that gets less than this share of its way is wedged. It would keep a speed that takes it nowhere.
const WEDGED: f64 = 0.02;

impl RigidBody {
    /// Substeps per second that its deformation needs. A body below `finest` metres asks no more than one that size.
    pub(super) fn deformation_rate(&self, finest: f64) -> f64 {
        self.soft.as_deref().map_or(0.0, |soft| {
            let speed = self.velocity.linear.length().max(soft.max_speed());
            (speed - GENTLE_SPEED * soft.wave_speed(self.density))
                / (MAX_TRAVEL * soft.lattice.side.max(finest / ELEMENTS_ACROSS))
        })
    }
}

/// Moves the soft body at this `index` for so many `seconds`, in which its mean motion is `velocity`.
///
/// Its contacts and its elasticity are linearised, and hold only so far. So it goes no farther than keeps every element
/// the right way out, and every probe outside all that stands still.
pub(super) fn advance(
    bodies: &mut [RigidBody],
    index: usize,
    velocity: Twist,
    (joints, solids): (&Joints, &Solids),
    seconds: f64,
) {
    let Some(soft) = bodies[index].soft.as_ref().filter(|soft| soft.is_integrated) else { return };
    let unfolded = soft.safe_share(seconds);
    // A contact holds only if the mean motion is cut short along with the deformation.
    let moved = if soft.is_touched { unfolded } else { 1.0 };
    let clear = clear_share(bodies, index, velocity * (moved * seconds), (joints, solids), unfolded * seconds);
    let body = &mut bodies[index];
    let Some(soft) = &mut body.soft else { return };
    let inertia_before = soft.inertia_ratio();
    let turn = soft.integrate_positions(clear * unfolded * seconds);
    // What it could not do is lost, as in a blow that does not rebound.
    soft.scale_velocities(unfolded);
    if clear * moved < WEDGED {
        soft.scale_velocities(0.0);
        body.velocity = Twist::default();
    }
    // It keeps its angular momentum.
    body.velocity.angular *= inertia_before / soft.inertia_ratio();
    body.inverse_mass.angular = body.inertia().recip();
    body.displace(velocity * (clear * moved * seconds) + Twist { linear: DVec2::ZERO, angular: turn });
}

/// The share of a move in which no probe meets the terrain, an edge of the world or a static body. The body makes its
/// `travel`, and deforms for so many `seconds`.
fn clear_share(
    bodies: &[RigidBody],
    index: usize,
    travel: Twist,
    (joints, solids): (&Joints, &Solids),
    seconds: f64,
) -> f64 {
    let body = &bodies[index];
    let Some(soft) = body.soft.as_deref() else { return 1.0 };
    let (pose, margin) = (body.pose_after(travel), solids.contact_distance().min(soft.lattice.probe_depth / 4.0));
    let paths = (0..soft.lattice.edge_count()).map(|edge| {
        let probe = soft.probe(edge);
        [
            body.pose.to_world(probe),
            pose.to_world(if seconds > 0.0 { probe + soft.probe_travel(edge, seconds) } else { probe }),
        ]
    });
    let (mut first, mut swept) = (None, Aabb::EMPTY);
    for [from, to] in paths.clone() {
        swept = swept.union(Aabb { min: from.min(to), max: from.max(to) });
        if body.collides.terrain {
            first = Hit::earlier(first, solids.sweep_ground(from, to, margin));
        }
    }
    for (other, wall) in bodies.iter().enumerate().filter(|(_, wall)| !wall.moves()) {
        if wall.circle().bounds().overlaps(swept) && should_collide(bodies, joints, index, other) {
            for [from, to] in paths.clone() {
                let hit = wall.sweep(from, to, margin).filter(|_| wall.nearest(from, 0.0).is_none());
                first = Hit::earlier(first, hit.filter(|hit| hit.normal.dot(to - from) < 0.0));
            }
        }
    }
    first.map_or(1.0, |hit| APPROACH * hit.share)
}
