use meniscus::{DVec2, Drain, Material, Shape};

use crate::support::*;

#[test]
fn a_tap_delivers_its_rate_whatever_the_material_the_aim_and_the_step() {
    let materials = [Material::Water, Material::Beads, Material::Oil, Material::Honey, Material::Sand];
    for (index, material) in materials.into_iter().enumerate() {
        for (rate, step) in [(0.01, 0.004), (0.15, FRAME), (0.6, 0.5)] {
            let way = DVec2::new(index as f64 - 2.0, -1.0);
            let mut world = tank().tap([2.0, 3.0], rate, |tap| (tap.material, tap.direction) = (material, way)).build();
            (0..(3.0 / step).round() as u32).for_each(|_| world.step(step).unwrap());
            assert_near(poured(&world), 3.0 * rate, 0.01 * rate + 2e-3);
            assert!(world.particles().all(|particle| particle.material == material));
        }
    }
}

#[test]
fn a_tap_starts_again_after_all_that_it_poured_has_been_taken_at_once() {
    let mut world = tank().tap([2.0, 3.03], 0.1, |_| {}).build();
    for _ in 0..120 {
        advance(&mut world, FRAME);
        world.remove_liquid(&Shape::circle([2.0, 3.0], 0.5), None).unwrap();
    }
    advance(&mut world, 1.0);
    assert_near(poured(&world), 0.1, 3e-3);
}

#[test]
fn a_world_thinner_than_a_particle_keeps_what_a_tap_pours() {
    let mut world =
        sized(4.0, 0.004).tap([2.0, 0.002], 0.02, |tap| (tap.width, tap.direction) = (Some(0.02), DVec2::X)).build();
    advance(&mut world, 0.3);
    assert!(world.particle_count() > 0 && positions(&world).all(|position| (0.0..0.004).contains(&position.y)));
}

#[test]
fn a_tap_stops_when_its_tank_is_full_and_builds_no_pressure() {
    for (material, rate) in [Material::Water, Material::Honey, Material::Sand]
        .into_iter()
        .flat_map(|material| [(material, 0.2), (material, 1e9)])
    {
        let mut world = sized(0.8, 0.8).tap([0.4, 0.6], rate, |tap| tap.material = material).build();
        advance(&mut world, 20.0);
        let full = poured(&world);
        advance(&mut world, 10.0);
        assert!(
            (0.3..0.64 * 1.02).contains(&full) && poured(&world) < 0.64 * 1.02,
            "{material:?}: {full} {}",
            poured(&world)
        );
        assert!(rms_speed(&world) < 0.05, "{material:?} at {rate}: {}", rms_speed(&world));
    }
}

#[test]
fn a_tap_and_a_drain_find_a_level() {
    let mut world = sized(2.0, 2.0).tap([0.4, 1.5], 0.15, |_| {}).build();
    world.add_drain(&Drain::new(rect(1.8, 0.4, 2.0, 0.8))).unwrap();
    let [early, late] = [20.0, 60.0].map(|seconds| {
        advance(&mut world, seconds);
        poured(&world)
    });
    assert_near(late, early, 0.1);
    assert_eq!(world.crushed_count(), 0);
}

#[test]
fn liquid_follows_a_change_of_gravity() {
    let mut world = sized(1.0, 1.0).water(rect(0.0, 0.0, 1.0, 0.4)).build();
    advance(&mut world, 1.0);
    world.set_gravity([G, 0.0]).unwrap();
    advance(&mut world, 20.0);
    assert_near(mean(&world, |particle| particle.position.x), 0.8, 0.01);
    assert!(world.set_gravity([f64::NAN, 0.0]).is_err() && world.gravity() == DVec2::new(G, 0.0));
}
