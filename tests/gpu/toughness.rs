//! Whatever a scene that it accepts may hold, nothing faults, leaves the world, enters the terrain or goes missing.

use meniscus::{Blast, BodyKind, DVec2, ErrorKind, Material, Scene, Stir};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{World, arbitrary::*, support::*};

/// With water or oil in place of each material, and rigid bodies in place of soft ones.
fn within_means(mut scene: Scene) -> Scene {
    let runny = |material: Material| if material.index().is_multiple_of(2) { Material::Water } else { Material::Oil };
    scene.liquids.iter_mut().for_each(|liquid| liquid.material = runny(liquid.material));
    scene.taps.iter_mut().for_each(|tap| tap.material = runny(tap.material));
    scene.materials.iter_mut().for_each(|recipe| (recipe.viscosity, recipe.friction) = (Some(0.0), None));
    scene.bodies.retain(|body| body.kind != BodyKind::Soft);
    (scene.atmosphere, scene.air, scene.reactions, scene.fish) = Default::default();
    scene
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_scene_breaks_the_engine(
        (intruder, scene) in scene().prop_map(within_means).prop_flat_map(|scene| (body(scene.size), Just(scene))),
        steps in vec((select(vec![5e-324, 1e-40, 1e-7, 0.004, FRAME]), vector(1000.0)), 4),
    ) {
        let made = World::new(&scene);
        prop_assume!(made.as_ref().err().is_none_or(|error| !error.to_string().contains("at this spacing")));
        let mut world = made.unwrap();
        let count = world.particle_count() + world.crushed_count();
        for (index, (seconds, velocity)) in steps.into_iter().enumerate() {
            if index == 2 {
                prop_assert!(world.add_body(&intruder).err().is_none_or(|error| error.kind() == ErrorKind::Unsupported));
                world.blast(Blast::new(scene.size / 3.0, scene.size.y, velocity.length())).unwrap();
                world.set_gravity(velocity).unwrap();
            }
            let mut stir = Stir::new(scene.size / 2.0, velocity, scene.size.x / 3.0);
            stir.rate = if index == 3 { 1e12 } else { stir.rate };
            world.stir(stir).unwrap();
            world.step(seconds).unwrap();
            prop_assert_eq!(world.particle_count() + world.crushed_count(), count);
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
}
