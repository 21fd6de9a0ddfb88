use meniscus::{Material::Beads, Shape};

use crate::support::*;

#[test]
fn a_bead_flies_on_an_exact_parabola() {
    let mut world = tank().thrown(Beads, rect(1.0, 1.0, 1.02, 1.02), [1.0, 5.0]).build();
    world.step(0.73).unwrap();
    assert_near(mean(&world, |bead| bead.position.x), 1.74, 1e-5);
    assert_near(mean(&world, |bead| bead.position.y), 1.01 + 5.0 * 0.73 - G * 0.73 * 0.73 / 2.0, 1e-5);
}

#[test]
fn a_bounce_keeps_70_percent_both_ways_off_terrain_a_body_or_an_edge() {
    let floor = || rect(-1.0, -1.0, 5.0, 1.0);
    for (tank, height) in [(tank().solid(floor()), 1.0), (tank().obstacle(floor()), 1.0), (tank(), 0.0)] {
        let mut world =
            tank.weightless().thrown(Beads, rect(1.0, height + 0.5, 1.2, height + 0.7), [1.0, -2.0]).build();
        advance(&mut world, 1.0);
        assert!(world.particles().all(|bead| bead.velocity.abs_diff_eq([0.7, 1.4].into(), 1e-4)));
        // The middle of the block lands after 0.3 s, and rises for 0.7 s.
        assert_near(mean(&world, |bead| bead.position.y), height + 0.98, 1e-3);
    }
}

#[test]
fn a_bounce_follows_the_normal_of_a_slope() {
    let slope = Shape::polygon([[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0]]);
    let mut world = tank().weightless().solid(slope).thrown(Beads, rect(2.0, 2.5, 2.1, 2.6), [0.0, -2.0]).build();
    advance(&mut world, 0.5);
    assert!(world.particles().all(|bead| bead.velocity.abs_diff_eq([-1.4, 0.0].into(), 1e-3)));
}

#[test]
fn a_dropped_bead_rebounds_to_49_percent_of_its_height() {
    let mut world = tank().thrown(Beads, rect(1.0, 3.0, 1.02, 3.02), [0.0, 0.0]).build();
    world.step(1.7 * (2.0 * 3.01 / G).sqrt()).unwrap();
    assert_near(mean(&world, |bead| bead.position.y), 0.49 * 3.01, 0.003);
}

#[test]
fn beads_pass_through_one_another_and_through_water() {
    let beads = tank().weightless().slack().thrown(Beads, rect(0.2, 1.0, 0.6, 1.4), [3.0, 0.0]);
    let mut world = beads.thrown(Beads, rect(3.4, 1.0, 3.8, 1.4), [-3.0, 0.0]).water(rect(1.5, 0.5, 2.5, 2.0)).build();
    advance(&mut world, 1.0);
    assert!(
        world
            .particles()
            .all(|particle| particle.velocity.length() == if particle.material == Beads { 3.0 } else { 0.0 })
    );
}

#[test]
fn beads_come_to_rest_on_the_floor_of_a_bowl() {
    let mut world = tank().bowl().thrown(Beads, rect(1.0, 2.0, 1.5, 2.5), [2.0, 1.0]).build();
    advance(&mut world, 15.0);
    assert_below(rms_speed(&world), 1e-3);
    assert!(positions(&world).all(|bead| bead.y < 0.25 && (0.0..0.005).contains(&world.distance(bead))));
}
