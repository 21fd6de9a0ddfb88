//! What the liquid does to one body.

use glam::DVec2;

use super::state::World;
use crate::{
    BodyId, Error,
    bodies::{RigidBody, Twist},
    geometry::{Aabb, Pose, polygon},
    liquid::thickening,
};

/// The fewest level lines through a body that find how much of it is under liquid, and the most.
const LEVELS: [f64; 2] = [16.0, 128.0];

/// The most places on one side of an outline at which the pressure is read.
const MAX_SAMPLES: f64 = 4096.0;

/// The liquid's mean push on a body in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiquidLoad {
    /// Newtons.
    pub force: DVec2,
    /// Newton metres, anticlockwise about the centre of mass.
    pub torque: f64,
    /// The share of its area that is under liquid, from 0 to 1.
    pub submerged: f64,
}

impl World {
    /// The liquid's push on a body of any kind, from pressure and viscosity. Beads are left out.
    ///
    /// A static body takes no part in the solve, so its load is read off the pressure that the step ended with. So is that
    /// of a kinematic one in a pool that sleeps.
    ///
    /// ```
    /// # use meniscus::{Body, BodyKind, Liquid, Scene, Shape, World};
    /// let mut scene = Scene::new([2.0, 2.0]);
    /// scene.bodies.push(Body::new(BodyKind::Kinematic, Shape::rect([0.75, 0.3], [1.25, 0.5])));
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [2.0, 0.8])));
    /// let mut world = World::new(&scene)?;
    /// world.step(0.2)?;
    /// let load = world.liquid_load(world.bodies().next().unwrap())?;
    /// assert!((load.force.y / (0.1 * 1000.0 * 9.81) - 1.0).abs() < 0.05 && load.submerged == 1.0);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The id is stale.
    pub fn liquid_load(&self, id: BodyId) -> Result<LiquidLoad, Error> {
        let body = self.bodies.get(id)?;
        if !body.collides.liquid {
            return Ok(LiquidLoad::default());
        }
        let (outlines, was_solved) = (body.outlines(), body.is_dynamic() || body.liquid_load != Twist::default());
        let load = if was_solved { body.liquid_load } else { self.integrate_pressure(body, &outlines) };
        let torque = load.angular - (body.pose.position - body.origin).perp_dot(load.linear);
        Ok(LiquidLoad { force: load.linear, torque, submerged: self.submerged_share(body, outlines) })
    }

    /// Around the body's `outlines`, with the moment about its origin. The cells that a body cuts have no good pressure,
    /// so it is extrapolated from one cell and two cells off.
    fn integrate_pressure(&self, body: &RigidBody, outlines: &[Vec<DVec2>]) -> Twist {
        let mut load = Twist::default();
        for (from, to) in outlines.iter().flat_map(|points| polygon::sides(points)) {
            let count = (from.distance(to) / self.solids.spacing).ceil().clamp(1.0, MAX_SAMPLES);
            let inward = (to - from).perp() / count;
            let stand_off = inward.normalize_or_zero() * self.solids.cell();
            for index in 0..count as usize {
                let point = from.lerp(to, (index as f64 + 0.5) / count);
                let [near, far] =
                    [1.0, 2.0].map(|cells| self.liquid.state.pressure_at(point - stand_off * cells, &self.solids));
                let pressure = f64::from(if far > 0.0 { (2.0 * near - far).max(0.0) } else { near });
                load = load + Twist::of_impulse(inward * pressure, point - body.origin);
            }
        }
        load
    }

    /// A level chord through the body counts as under liquid if there is any just beyond either of its ends. So a boat's
    /// dry inside and a wall that it leans on do not lift it out.
    fn submerged_share(&self, body: &RigidBody, mut outlines: Vec<Vec<DVec2>>) -> f64 {
        let level = Pose { position: body.pose.position, rotation: self.gravity.normalize_or(DVec2::NEG_Y).perp() };
        outlines.iter_mut().flatten().for_each(|point| *point = level.to_local(*point));
        let bounds = Aabb::around(outlines.iter().flatten().copied());
        let count = ((bounds.max.y - bounds.min.y) / self.solids.spacing).ceil().clamp(LEVELS[0], LEVELS[1]);
        let beyond = self.solids.cell() + thickening(body, &self.solids);
        let (mut whole, mut wet, mut ends) = (0.0, 0.0, Vec::new());
        for index in 0..count as usize {
            let y = bounds.min.y + (bounds.max.y - bounds.min.y) * (index as f64 + 0.5) / count;
            let wetness =
                |x: f64| f64::from(self.liquid.state.wetness_at(level.to_world(DVec2::new(x, y)), &self.solids));
            ends.clear();
            ends.extend(outlines.iter().flat_map(|points| polygon::crossings(points, y)));
            ends.sort_unstable_by(f64::total_cmp);
            for chord in ends.chunks_exact(2) {
                whole += chord[1] - chord[0];
                wet += (chord[1] - chord[0]) * wetness(chord[0] - beyond).max(wetness(chord[1] + beyond));
            }
        }
        if whole > 0.0 { wet / whole } else { 0.0 }
    }
}
