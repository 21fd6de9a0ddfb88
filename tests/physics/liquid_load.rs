//! The liquid's load on a body, against Archimedes and hydrostatics.

use meniscus::{BodyKind, Collides, DVec2, Material, Pin};

use crate::support::*;

fn pool() -> Tank {
    sized(2.0, 1.5).water(rect(0.0, 0.0, 2.0, 0.8))
}

#[test]
fn a_held_body_of_any_kind_feels_the_weight_of_what_it_displaces_awake_or_asleep() {
    for kind in [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic] {
        for (bottom, top, share) in [(0.3, 0.5, 1.0), (0.6, 1.4, 0.25), (0.4, 0.42, 1.0), (1.0, 1.2, 0.0)] {
            let held = pool().body(rect(0.7, bottom, 1.3, top), |body| {
                (body.kind, body.pin) = (kind, (kind == BodyKind::Dynamic).then(Pin::default));
                body.density = 3000.0;
            });
            let mut world = held.build();
            // Each mean is over several periods of the wave that a thin plate makes as it is thickened.
            for _ in 0..2 {
                let (weight, mut force) = (1000.0 * G * 0.6 * (top - bottom) * share, DVec2::ZERO);
                for _ in 0..150 {
                    world.step(FRAME).unwrap();
                    force += load(&world).force / 150.0;
                }
                assert!(force.distance(DVec2::Y * weight) <= 0.05 * weight, "{kind:?} {top}: {force}");
                assert_near(load(&world).submerged, share, 0.02);
            }
        }
    }
}

#[test]
fn the_load_on_a_free_body_is_all_that_changes_its_motion_besides_gravity() {
    for (material, density) in [(Material::Water, 100.0), (Material::Honey, 3000.0)] {
        let thrown = sized(2.0, 1.5).spacing(0.04).body(rect(0.8, 0.9, 1.2, 1.0), |body| {
            (body.collides, body.density, body.angular_velocity) = (Collides::LIQUID, density, 2.0);
        });
        let mut world = thrown.fill(material, rect(0.0, 0.0, 2.0, 0.8)).build();
        let (mass, mut impulse, mut moment) = (0.04 * density, DVec2::ZERO, 0.0);
        for _ in 0..20 {
            world.step(0.03).unwrap();
            (impulse, moment) = (impulse + load(&world).force * 0.03, moment + load(&world).torque * 0.03);
        }
        assert!(impulse.y > mass);
        assert_below(state(&world, 0).velocity.distance(impulse / mass - DVec2::Y * G * 0.6), 1e-6);
        assert_near(state(&world, 0).angular_velocity, 2.0 + moment / (mass * 0.17 / 12.0), 1e-6);
    }
}
