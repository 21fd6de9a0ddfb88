//! Taps, drains, fills and removals.

use meniscus::{DVec2, Drain, Material, Shape, Tap};

use crate::support::*;

#[test]
fn a_tap_on_the_edge_of_the_world_pours() {
    let mut world = tank().tap([1.0, 4.0], 0.1, |_| {}).tap([0.0, 3.0], 0.1, |tap| tap.direction = DVec2::X).build();
    advance(&mut world, 1.0);
    assert_near(poured(&world), 0.2, 4e-3);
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
        assert_near(poured(&world), 2.0, 0.01);
        // The density correction makes room for what was poured last.
        let tap = world.taps().next().unwrap();
        world.remove_tap(tap).unwrap();
        advance(&mut world, 0.2);
        assert_near(volume_error(&world, 0.02), 0.0, 0.02);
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
    assert_near(poured(&world), 0.04, 2e-3);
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
    assert_near(poured(&world), 1.6 - 0.3, 1e-3);
    assert_eq!(world.remove_liquid(&Shape::circle([1.0, 1.0], 9.0), Some(Material::Oil)), Ok(1500));
}

#[test]
fn a_tap_fills_its_own_compartment_to_the_brim_and_no_more() {
    let tank = sized(1.5, 0.6).spacing(0.03).obstacle(rect(0.6, -1.0, 0.7, 2.0));
    let mut world = tank.tap([0.3, 0.45], 0.3, |_| {}).build();
    advance(&mut world, 3.0);
    assert_near(world.particle_count() as f64 * 0.03 * 0.03 / 0.36, 1.0, 0.02);
}

#[test]
fn a_fill_adds_only_what_is_missing_and_a_drain_counts_what_it_takes() {
    let mut world = sized(1.0, 1.0).water(rect(0.0, 0.0, 1.0, 0.4)).build();
    advance(&mut world, 0.2);
    assert_eq!(world.fill(&liquid(Material::Oil, rect(0.0, 0.0, 1.0, 0.6))), Ok(500));
    let drain = world.add_drain(&Drain::new(Shape::circle([0.5, 0.4], 0.1))).unwrap();
    advance(&mut world, 0.3);
    let (taken, left) = (world.drained(drain).unwrap(), world.measure(&rect(-1.0, -1.0, 2.0, 2.0)).unwrap());
    for (material, amount) in [(Material::Water, 0.4), (Material::Oil, 0.2)] {
        assert_below(0.01, taken[material.index()]);
        assert_near(taken[material.index()] + left[material.index()], amount, 1e-9);
    }
}
