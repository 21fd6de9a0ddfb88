//! Plays a case, and checks after every call that nothing is broken.

use std::fmt::Debug;

use meniscus::{BodyKind, DVec2, ErrorKind, Material, RayFilter, Scene, Vec2, World};

use super::case::{Call, Case};
use crate::support::*;

/// Returns the world as the last call left it. `between` is given it after every call, steps included, with the calls
/// that are still to come.
pub fn play(case: &Case, mut between: impl FnMut(&mut World, &[Call])) -> World {
    let mut world = World::new(&case.scene).unwrap();
    for (index, call) in case.calls.iter().enumerate() {
        let (before, is_poisoned) = (world.state_hash(), matches!(call, Call::Poisoned { .. }));
        match call.apply(&mut world) {
            Ok(()) => assert!(!is_poisoned, "{call:?} was accepted"),
            Err(error) => {
                let may_meet_a_limit = !matches!(call, Call::Step(_));
                assert!(is_poisoned || may_meet_a_limit && error.kind() == ErrorKind::Limit, "{call:?}: {error}");
                assert_eq!(world.state_hash(), before, "{call:?} was refused, but changed the world");
            }
        }
        assert_sound(&world);
        between(&mut world, &case.calls[index + 1..]);
    }
    World::new(&Scene::from_json(&world.to_scene().to_json()).unwrap()).unwrap();
    world
}

pub fn assert_sound(world: &World) {
    for body in states(world) {
        assert!((body.position + body.velocity + body.angle + body.angular_velocity).is_finite(), "{body:?}");
    }
    let soft = world.bodies().zip(world.to_scene().bodies).filter(|(_, body)| body.kind == BodyKind::Soft);
    for (id, _) in soft {
        assert!(world.body_outlines(id).unwrap().iter().flatten().all(|point| point.is_finite()), "{id}");
    }
    assert!(world.contact_events().iter().all(|event| (event.point + event.normal + event.speed).is_finite()));
    for loops in [world.outlines(None), world.outlines(Some(Material::Water)), world.terrain_outlines()] {
        assert!(loops.unwrap().iter().flatten().all(|point| point.is_finite()));
    }
    let mut filter = RayFilter::default();
    (filter.liquid, filter.edges, filter.ignore) = (true, true, world.bodies().collect());
    let hit = world.raycast_with(0.9 * world.size(), -world.size(), &filter).unwrap().unwrap();
    assert!(hit.body.is_none() && hit.point.is_finite() && hit.normal.is_normalized(), "{hit:?}");
    for load in world.bodies().map(|id| world.liquid_load(id).unwrap()) {
        assert!((load.force + load.torque).is_finite() && (0.0..=1.0).contains(&load.submerged), "{load:?}");
    }
    let bodies = world.bodies().zip(world.to_scene().bodies);
    let pervious: Vec<_> = bodies.filter(|(_, body)| !body.collides.liquid).map(|(id, _)| id).collect();
    let check = |position: Vec2, velocity: Vec2, what: &dyn Debug| {
        let at = position.as_dvec2();
        assert!(at.cmpge(DVec2::ZERO).all() && at.cmple(world.size()).all(), "outside: {what:?}");
        assert!(velocity.length() <= 1000.01, "too fast: {what:?}");
        let hit = world.raycast(at, at).unwrap().filter(|hit| !hit.body.is_some_and(|id| pervious.contains(&id)));
        assert_eq!(hit, None, "in a solid: {what:?}");
    };
    world.particles().for_each(|particle| check(particle.position, particle.velocity, &particle));
    world.fish().for_each(|fish| check(fish.position, fish.velocity, &fish));
}
