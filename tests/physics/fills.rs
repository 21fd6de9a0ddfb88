use std::f64::consts::PI;

use meniscus::{Liquid, Material, Shape};

use crate::support::*;

fn area(tank: Tank) -> f64 {
    tank.build().particle_count() as f64 * 0.02 * 0.02
}

#[test]
fn every_shape_gets_one_particle_per_spacing_squared() {
    let shapes = [
        (Shape::circle([2.0, 2.0], 1.0), PI),
        (Shape::Box { center: [2.0, 2.0].into(), size: [2.0, 1.0].into(), angle: 0.4 }, 2.0),
        (Shape::Capsule { from: [1.0, 1.0].into(), to: [2.2, 2.6].into(), radius: 0.5 }, 2.0 + PI / 4.0),
        (Shape::polygon([[1.0, 1.0], [1.0, 3.0], [2.0, 3.0], [2.0, 2.0], [3.0, 2.0], [3.0, 1.0]]), 3.0),
        (Shape::circle([0.0, 4.0], 2.0), PI),
        (Shape::circle([-9.0, 2.0], 1.0), 0.0),
    ];
    for (shape, expected) in shapes {
        assert_near(area(tank().water(shape)), expected, 0.02);
    }
}

#[test]
fn a_fill_avoids_terrain_bodies_and_earlier_fills() {
    let pool = || rect(0.0, 0.0, 4.0, 2.0);
    assert_near(area(tank().solid(rect(-9.0, -9.0, 9.0, 0.5)).water(pool())), 6.0, 1e-9);
    assert_near(area(tank().obstacle(rect(1.0, 1.0, 2.0, 3.0)).water(pool())), 7.0, 1e-9);
    assert_near(area(tank().thrown(Material::Beads, rect(1.0, 1.0, 2.0, 3.0), [0.0, 0.0]).water(pool())), 9.0, 1e-9);
}

#[test]
fn fills_that_abut_on_a_row_of_sites_leave_no_seam() {
    assert_near(area(tank().water(rect(0.0, 0.0, 1.01, 1.0)).water(rect(1.01, 0.0, 2.0, 1.0))), 2.0, 1e-9);
}

#[test]
fn a_fill_over_moving_water_adds_next_to_nothing_inside_it() {
    let mut world = tank().water(rect(0.0, 0.0, 2.0, 2.0)).build();
    advance(&mut world, 12.0);
    world.add_liquid(&Liquid::new(rect(0.0, 0.0, 4.0, 0.5))).unwrap();
    assert_below(world.particle_count() as f64, 10_015.0);
    world.add_liquid(&Liquid::new(rect(0.0, 0.0, 4.0, 2.0))).unwrap();
    assert_near(world.particle_count() as f64, 20_000.0, 150.0);
}

#[test]
fn a_fill_past_the_limit_is_refused_whole() {
    let mut world = tank().spacing(0.002).water(rect(0.0, 0.0, 0.1, 0.1)).build();
    let error = world.add_liquid(&Liquid::new(rect(0.0, 0.0, 4.0, 4.0))).unwrap_err();
    assert_eq!(error.to_string(), "liquid: a world holds at most 2000000 particles; use a wider spacing");
    assert_eq!(world.particle_count(), 2500);
}
