//! Plays a case at one end of a long world, with and without unrelated liquid at the other end.

use meniscus::{Body, BodyKind, DVec2, Material, Particle, World};

use super::case::{Call, Case};
use crate::support::*;

/// In the longer sides of the case's own world: the length of the wall between the two ends. No shape reaches so far.
const WALL_SIDES: f64 = 6.0;

/// Spacings that are added to that and to its height, so that the wall is thick however coarse the case is.
const WALL_SPACINGS: f64 = 64.0;

/// Far more than both ends hold. Only a tap of beads comes to it.
const MAX_PARTICLES: usize = 5000;

/// The near end must be the same bit for bit, until the two are no longer unrelated: a body may pass through the wall,
/// a particle may be squeezed out beyond it, and both ends share the limit on particles. Returns how many calls were
/// compared.
pub fn compare_with_and_without(case: &Case) -> usize {
    let (mut scene, size, longer) = (case.scene.clone(), case.scene.size, case.scene.size.max_element());
    let padding = WALL_SPACINGS * scene.spacing;
    let far = size.x + WALL_SIDES * longer + padding;
    (scene.size.x, scene.max_particles) = (far + longer, MAX_PARTICLES);
    scene.bodies.push(Body::new(BodyKind::Static, rect(size.x, -size.y - padding, far, 2.0 * size.y + padding)));
    let wall = scene.bodies.len() - 1;
    // Both get the far liquid at first, so that they give out the same ids.
    let [mut alone, mut together] = [(); 2].map(|()| {
        let mut world = World::new(&scene).unwrap();
        for (material, share) in [(Material::Honey, 0.2), (Material::Sand, 0.4), (Material::Water, 0.8)] {
            let mut liquid = liquid(material, rect(far, 0.0, far + share * longer, size.y));
            liquid.velocity = DVec2::new(30.0, 10.0) * share * longer.min(10.0);
            world.add_liquid(&liquid).unwrap();
        }
        world
    });
    alone.remove_liquid(&rect(far, 0.0, far + longer, size.y), None).unwrap();

    let near_end = |world: &World| {
        let mut particles: Vec<Particle> = world.particles().filter(|each| f64::from(each.position.x) < far).collect();
        particles.sort_by_key(|particle| particle.id);
        (particles, states(world).collect::<Vec<_>>())
    };
    for (index, mut call) in case.calls.iter().cloned().enumerate() {
        if let Call::AddTap(tap) = &mut call {
            tap.width = tap.width.map(|width| width.min(longer));
        }
        let outcomes = [&mut alone, &mut together].map(|world| call.apply(world).is_ok());
        let has_left = positions(&alone).any(|at| at.x > far)
            || states(&alone).enumerate().any(|(place, body)| place != wall && body.position.x > 2.0 * longer);
        if has_left || together.particle_count() > MAX_PARTICLES / 2 {
            return index;
        }
        assert!(
            outcomes[0] == outcomes[1] && near_end(&alone) == near_end(&together),
            "they part at {index}, {call:?}"
        );
    }
    case.calls.len()
}
