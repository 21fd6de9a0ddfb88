use meniscus::{DVec2, Drain, Material, Shape, Tap, World};

use crate::support::*;

fn volume(world: &World) -> f64 {
    world.particle_count() as f64 * 0.02 * 0.02
}

#[test]
fn a_tap_delivers_its_rate_whatever_the_material_the_aim_and_the_step() {
    let materials = [Material::Water, Material::Beads, Material::Oil, Material::Honey, Material::Sand];
    for (index, material) in materials.into_iter().enumerate() {
        for (rate, step) in [(0.01, 0.004), (0.15, FRAME), (0.6, 0.5)] {
            let way = DVec2::new(index as f64 - 2.0, -1.0);
            let mut world = tank().tap([2.0, 3.0], rate, |tap| (tap.material, tap.direction) = (material, way)).build();
            (0..(3.0 / step).round() as u32).for_each(|_| world.step(step).unwrap());
            assert_near(volume(&world), 3.0 * rate, 0.01 * rate + 2e-3);
            assert!(world.particles().all(|particle| particle.material == material));
        }
    }
}

#[test]
fn a_tap_on_the_edge_of_the_world_pours() {
    let mut world = tank().tap([1.0, 4.0], 0.1, |_| {}).tap([0.0, 3.0], 0.1, |tap| tap.direction = DVec2::X).build();
    advance(&mut world, 1.0);
    assert_near(volume(&world), 0.2, 4e-3);
}

#[test]
fn a_tap_starts_again_after_all_that_it_poured_has_been_taken_at_once() {
    let mut world = tank().tap([2.0, 3.03], 0.1, |_| {}).build();
    for _ in 0..120 {
        advance(&mut world, FRAME);
        world.remove_liquid(&Shape::circle([2.0, 3.0], 0.5), None).unwrap();
    }
    advance(&mut world, 1.0);
    assert_near(volume(&world), 0.1, 3e-3);
}

#[test]
fn a_world_thinner_than_a_particle_keeps_what_a_tap_pours() {
    let mut world =
        sized(4.0, 0.004).tap([2.0, 0.002], 0.02, |tap| (tap.width, tap.direction) = (Some(0.02), DVec2::X)).build();
    advance(&mut world, 0.3);
    assert!(world.particle_count() > 0 && positions(&world).all(|position| (0.0..0.004).contains(&position.y)));
}

#[test]
fn a_jet_rises_as_high_as_its_speed_allows() {
    let mut world =
        tank().tap([0.5, 0.5], 0.6, |tap| (tap.direction, tap.width) = (DVec2::new(3.0, 4.0), Some(0.1))).build();
    advance(&mut world, 0.7);
    assert_near(front(&world, |particle| particle.position.y), 0.5 + 4.8 * 4.8 / (2.0 * G), 0.08);
}

#[test]
fn a_tap_under_water_keeps_its_rate_slow_or_fast_and_narrow_or_wide() {
    for (rate, width, direction) in [(0.08, 0.12, DVec2::X), (0.8, 0.12, DVec2::X), (0.8, 0.5, DVec2::NEG_Y)] {
        let pool = sized(2.0, 2.0).water(rect(0.0, 0.0, 2.0, 0.6));
        let mut world = pool.tap([1.0, 0.3], rate, |tap| (tap.direction, tap.width) = (direction, Some(width))).build();
        advance(&mut world, 0.8 / rate);
        assert_near(volume(&world), 2.0, 0.01);
        // The density correction makes room for what was poured last.
        let tap = world.taps().next().unwrap();
        world.remove_tap(tap).unwrap();
        advance(&mut world, 0.2);
        assert_near(volume_error(&world, 0.02), 0.0, 0.02);
    }
}

#[test]
fn a_tap_stops_when_its_tank_is_full_and_builds_no_pressure() {
    for (material, rate) in [Material::Water, Material::Honey, Material::Sand]
        .into_iter()
        .flat_map(|material| [(material, 0.2), (material, 1e9)])
    {
        let mut world = sized(0.8, 0.8).tap([0.4, 0.6], rate, |tap| tap.material = material).build();
        advance(&mut world, 20.0);
        let full = volume(&world);
        advance(&mut world, 10.0);
        assert!(
            (0.3..0.64 * 1.02).contains(&full) && volume(&world) < 0.64 * 1.02,
            "{material:?}: {full} {}",
            volume(&world)
        );
        assert!(rms_speed(&world) < 0.05, "{material:?} at {rate}: {}", rms_speed(&world));
    }
}

#[test]
fn a_tap_stops_in_a_wall_and_at_the_particle_limit_and_starts_again() {
    let mut tank = tank().obstacle(rect(0.0, 2.0, 1.0, 4.0)).tap([0.5, 3.0], 0.2, |_| {});
    tank.0.max_particles = 300;
    let mut world = tank.build();
    advance(&mut world, 1.0);
    assert_eq!(world.particle_count(), 0);
    let id = world.taps().next().unwrap();
    world.set_tap(id, &Tap::new([2.0, 3.0], 0.2)).unwrap();
    advance(&mut world, 2.0);
    assert_eq!(world.particle_count(), 300);
    let refusal = world.add_liquid(&liquid(Material::Water, rect(2.0, 3.5, 3.0, 4.0))).unwrap_err();
    assert_eq!(refusal.to_string(), "liquid: a world holds at most 300 particles; raise maxParticles");
    assert_eq!(world.remove_liquid(&rect(-1.0, -1.0, 5.0, 5.0), None), Ok(300));
    advance(&mut world, 0.2);
    assert_near(volume(&world), 0.04, 2e-3);
    world.remove_tap(id).unwrap();
    assert_eq!(world.tap(id).unwrap_err().to_string(), "id: must be a tap in this world, got 1");
}

#[test]
fn a_drain_keeps_to_its_rate_and_its_material() {
    let mut world =
        sized(2.0, 2.0).water(rect(0.0, 0.0, 2.0, 0.5)).fill(Material::Oil, rect(0.0, 0.5, 2.0, 0.8)).build();
    let mut drain = Drain::new(rect(0.9, 0.0, 1.1, 2.0));
    (drain.rate, drain.material) = (Some(0.05), Some(Material::Water));
    world.add_drain(&drain).unwrap();
    advance(&mut world, 6.0);
    assert_near(volume(&world), 1.6 - 0.3, 1e-3);
    assert_eq!(world.remove_liquid(&Shape::circle([1.0, 1.0], 9.0), Some(Material::Oil)), Ok(1500));
}

#[test]
fn a_tap_and_a_drain_find_a_level() {
    let mut world = sized(2.0, 2.0).tap([0.4, 1.5], 0.15, |_| {}).build();
    world.add_drain(&Drain::new(rect(1.8, 0.4, 2.0, 0.8))).unwrap();
    let [early, late] = [20.0, 60.0].map(|seconds| {
        advance(&mut world, seconds);
        volume(&world)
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
