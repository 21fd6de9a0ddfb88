//! Whatever a valid scene holds, nothing panics, leaves the world, enters the terrain or goes missing.

use meniscus::{Blast, DVec2, Scene, Stir, World};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{arbitrary::*, support::*};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_scene_breaks_the_engine(
        (intruder, tap, scene) in scene().prop_flat_map(|scene| (body(scene.size), tap(scene.size), Just(scene))),
        steps in vec((select(vec![5e-324, 1e-40, 1e-7, 0.004, FRAME, 0.05]), vector(1000.0)), 6),
    ) {
        let mut world = World::new(&scene).unwrap();
        let count = world.particle_count();
        for (index, (seconds, velocity)) in steps.into_iter().enumerate() {
            if index == 3 {
                world.add_body(&intruder).unwrap();
                world.blast(Blast::new(scene.size / 3.0, scene.size.y, velocity.length())).unwrap();
            }
            if index == 4 {
                world.add_tap(&tap).unwrap();
                world.set_gravity(velocity).unwrap();
            }
            world.stir(Stir::new(scene.size / 2.0, velocity, scene.size.x / 3.0)).unwrap();
            world.step(seconds).unwrap();
            let poured = (world.particle_count() + world.crushed_count()).checked_sub(count);
            prop_assert!(poured.is_some_and(|poured| poured == 0 || index >= 4));
            for body in states(&world) {
                prop_assert!((body.position + body.velocity + body.angle + body.angular_velocity).is_finite(), "{body:?}");
            }
            for particle in world.particles() {
                let position = particle.position.as_dvec2();
                prop_assert!(position.cmpge(DVec2::ZERO).all() && position.cmple(scene.size).all(), "{particle:?}");
                prop_assert!(world.distance(position) >= 0.0 && particle.velocity.length() <= 1000.01, "{particle:?}");
            }
        }
    }

    #[test]
    fn no_damage_to_a_scene_file_panics(cuts in vec((0.0..1.0, 0..12usize, "[-0-9eE.,:\"\\[\\]{} a-z]{0,4}"), 1..3)) {
        let mut text = include_str!("../../www/scenes/ring.json").to_owned();
        for (place, removed, inserted) in cuts {
            let start = (place * text.len() as f64) as usize;
            text.replace_range(start..(start + removed).min(text.len()), &inserted);
        }
        if let Err(error) = Scene::from_json(&text) {
            prop_assert!(error.to_string().contains(": "));
        }
    }
}
