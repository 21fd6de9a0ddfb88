//! Continuous collision between a particle and the moving bodies.
//!
//! A particle's path is taken into the body's own frame: its start by where the body was, and its end by where the
//! body is. There the body stands still, and the sweep is the same as for a static one.

use glam::DVec2;

use super::{colliders::Colliders, depenetration};
use crate::{
    bodies::RigidBody,
    geometry::{Hit, Nearest, Obstacles, Pose, along_segment},
    liquid::particles::{list::ParticleList, motion::Motion},
    soft::{Deformation, OutlinePoint},
};

/// How often a particle is passed between the things that press on it before it counts as squeezed. One wedge is
/// settled in two.
pub(crate) const MAX_ROUNDS: usize = 4;

/// How many faces of one body a path may turn along. A concave corner takes two.
const MAX_TURNS: usize = 3;

/// How a material meets a moving body.
pub(crate) trait ContactResponse {
    /// How far from its surface a particle would like to stay, in metres.
    fn stand_off(&self, body: &RigidBody) -> f64;

    /// The velocity after contact, relative to the surface, of a particle that was moving into it.
    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2;
}

/// Ends the moves of the `particles` that set out from `starts`. Those past the end of that list are new, and have not
/// moved. Returns how many were crushed.
#[inline(never)] // Alone, its loop keeps all that it needs in registers.
pub(crate) fn collide_all_with_bodies(
    colliders: &mut Colliders,
    starts: &[Motion],
    particles: &mut ParticleList,
    response: &impl ContactResponse,
) -> usize {
    let tiles = colliders.tiles;
    let choose = |first: usize, ends: &[Motion]| {
        let starts = starts.get(first..).unwrap_or_default();
        let (moved, new) = ends.split_at(ends.len().min(starts.len()));
        tiles.near_bodies(&starts[..moved.len()], moved) | tiles.near_bodies(new, new).unbounded_shl(moved.len() as u32)
    };
    particles.update_chosen(choose, |index, after, id| {
        collide_with_bodies(colliders, *starts.get(index).unwrap_or(after), after, id, response)
    })
}

/// Ends a particle's move, which is already clear of the static solids. Returns false if it is crushed.
#[inline(always)]
pub(crate) fn collide_with_bodies(
    colliders: &mut Colliders,
    before: Motion,
    after: &mut Motion,
    id: u32,
    response: &impl ContactResponse,
) -> bool {
    colliders.tiles.query_moving(before.position.into(), after.position.into(), colliders.candidates);
    if colliders.candidates.is_empty() {
        return true;
    }
    let mut velocity = after.velocity();
    let end = resolve(colliders, before.position(), after.position(), &mut velocity, id, response);
    if let Some(end) = end.filter(|&end| end != after.position() || velocity != after.velocity()) {
        *after = Motion::new(end, velocity);
    }
    end.is_some()
}

/// Passes the end of a path between the candidate bodies and the static solids, until it is clear of all.
#[inline(never)] // It is rare, and would crowd the registers of the loop over all particles.
fn resolve(
    colliders: &mut Colliders,
    from: DVec2,
    wanted: DVec2,
    velocity: &mut DVec2,
    id: u32,
    response: &impl ContactResponse,
) -> Option<DVec2> {
    let contact = colliders.solids.contact_distance();
    let (mut to, mut last_normal, mut last_surface_velocity) = (wanted, DVec2::Y, *velocity);
    for round in 0..MAX_ROUNDS {
        if round > 0 {
            colliders.tiles.query_moving(from.as_vec2(), to.as_vec2(), colliders.candidates);
        }
        let mut is_touched = false;
        for body in colliders.candidates.iter().map(|&index| &colliders.bodies[index as usize]) {
            // Once things conflict, it is enough to be outside.
            let stand_off = if round == 0 { response.stand_off(body) } else { contact };
            let met = match &body.soft {
                Some(soft) => deflect_off_soft((body, soft), from, to, stand_off, contact),
                None => deflect(body, from, to, stand_off, contact)
                    .map(|(end, normal)| (end, normal, body.velocity_at(end - normal * stand_off))),
            };
            if let Some((end, normal, surface)) = met {
                if (*velocity - surface).dot(normal) < 0.0 {
                    *velocity = surface + response.respond(*velocity - surface, normal);
                }
                (to, last_normal, last_surface_velocity, is_touched) = (end, normal, surface, true);
            }
        }
        if !is_touched {
            if round > 0 {
                *velocity =
                    last_surface_velocity + without_blocked_part(*velocity - last_surface_velocity, to - wanted);
            }
            return Some(to);
        }
        to = colliders.solids.slide(from, to, contact, velocity);
        if depenetration::is_dead_end(to, colliders) && colliders.body_at(to).is_some() {
            return None;
        }
    }
    // Squeezed, it has no speed of its own.
    *velocity = last_surface_velocity;
    depenetration::squeeze_out(to, last_normal, id, colliders)
}

/// Takes from a `velocity` its part against the whole `correction` that contacts have made to a path.
///
/// For one surface, that is the part along its normal. But the two sides of a sharp wedge each take next to nothing,
/// while together they stop a particle dead: it would gather speed for ever, and go nowhere.
pub(super) fn without_blocked_part(velocity: DVec2, correction: DVec2) -> DVec2 {
    let normal = correction.normalize_or_zero();
    velocity - normal * velocity.dot(normal).min(0.0)
}

/// As [`deflect`], with the velocity of the surface there too. Even in the body's own frame its edges move.
#[inline(never)]
fn deflect_off_soft(
    (body, soft): (&RigidBody, &Deformation),
    from: DVec2,
    to: DVec2,
    stand_off: f64,
    contact: f64,
) -> Option<(DVec2, DVec2, DVec2)> {
    let (outline, start, mut end) = (&soft.outline, body.previous_pose.to_local(from), body.pose.to_local(to));
    if outline.is_passed_by(start, end, stand_off) {
        return None;
    }
    let mut met = None;
    for turn in 0..=MAX_TURNS {
        let Some((_, edge)) = outline.sweep_moving(start, end) else { break };
        let ([first, last], normal) = (outline.edges[edge], outline.normal(edge));
        // In the end it goes along with the edge, from where it was beside that.
        let [first_then, last_then] = outline.previous_edges[edge];
        let share = if turn < MAX_TURNS {
            along_segment(first, last, end)
        } else {
            along_segment(first_then, last_then, start)
        };
        let on_line = if turn < MAX_TURNS { end - normal * (end - first).dot(normal) } else { first.lerp(last, share) };
        (end, met) = (on_line + normal * (stand_off + contact), Some((OutlinePoint::new(edge, share), normal)));
    }
    if let Some(nearest) = outline.nearest(end, stand_off) {
        end += nearest.normal * (stand_off - nearest.distance + contact);
        met = Some((nearest.at, nearest.normal));
    }
    met.map(|(at, normal)| {
        let (end, normal) = (body.pose.to_world(end), body.pose.rotation.rotate(normal));
        let wobble = body.pose.rotation.rotate(soft.embedding(at).gather(&soft.velocities));
        (end, normal, body.velocity_at(end - normal * stand_off) + wobble)
    })
}

/// If `body` is in the way, where the path ends instead and the normal that it met there.
#[inline(always)]
fn deflect(body: &RigidBody, from: DVec2, to: DVec2, stand_off: f64, contact: f64) -> Option<(DVec2, DVec2)> {
    // A ball looks the same however it turns. In its turning frame, a path that passes it could seem to go through it.
    let rotation = if body.hull.is_ball() { body.pose.rotation } else { body.previous_pose.rotation };
    let (start, end) = (Pose { rotation, ..body.previous_pose }.to_local(from), body.pose.to_local(to));
    let (end, normal) = if let Some(line) = body.hull.separating_line(end)
        && line.distance + (start - end).dot(line.normal) > 0.0
    {
        // It started in front of this line, so only this line can be in its way.
        let touches = line.distance < stand_off && body.hull.circle.is_near_path(start, end, stand_off);
        touches.then(|| clear_of(line, end, stand_off, contact))?
    } else {
        deflect_off_pieces(&body.hull.pieces, start, end, stand_off, contact)?
    };
    Some((body.pose.to_world(end), body.pose.rotation.rotate(normal)))
}

/// The same in the frame of a body's `pieces`, for a path that no one line settles.
#[inline(never)]
fn deflect_off_pieces(
    pieces: &Obstacles,
    mut start: DVec2,
    mut end: DVec2,
    stand_off: f64,
    contact: f64,
) -> Option<(DVec2, DVec2)> {
    let mut met = None;
    for turn in 0..=MAX_TURNS {
        let Some(Hit { share, normal }) = pieces.sweep(start, end, contact / 2.0) else { break };
        start = start.lerp(end, share);
        end = if turn < MAX_TURNS { end + normal * (stand_off + contact - (end - start).dot(normal)) } else { start };
        met = Some(normal);
    }
    match pieces.nearest(end, stand_off) {
        Some(nearest) => Some(clear_of(nearest, end, stand_off, contact)),
        None => met.map(|normal| (end, normal)),
    }
}

/// Pushes an `end` off its nearest surface, a little past what is asked so that the next round does not find the same
/// touch. Returns it with the normal.
#[inline(always)]
fn clear_of(Nearest { distance, normal }: Nearest, end: DVec2, stand_off: f64, contact: f64) -> (DVec2, DVec2) {
    (end + normal * (stand_off - distance + contact), normal)
}
