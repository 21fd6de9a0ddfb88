//! Oil, tension and dye.

use meniscus::{DVec2, Material, Stir};

use crate::support::*;

#[test]
fn oil_rises_through_water_and_lies_on_it() {
    let tank = sized(0.9, 1.2).spacing(0.03).fill(Material::Oil, rect(0.0, 0.0, 0.6, 0.3));
    let mut world = tank.water(rect(0.0, 0.0, 0.9, 0.72)).build();
    // The last drops take about nine seconds to join the layer.
    advance(&mut world, 11.0);
    let heights: Vec<f32> =
        world.particles().filter(|each| each.material == Material::Oil).map(|each| each.position.y).collect();
    assert_below(heights.iter().filter(|&&y| y < 0.48).count() as f64 / heights.len() as f64, 0.02);
    // The pool is too small for bins, so its volume is told by its centre of mass.
    assert_near(mean(&world, |particle| particle.position.y) / 0.36, 1.0, 0.015);
}

#[test]
fn a_film_of_oil_runs_down_a_slope_at_nusselts_speed() {
    let (slope, depth): (f64, f64) = (0.05, 0.02);
    let mut tank = sized(1.2, 0.03).spacing(0.002).recipe("oil", |oil| oil.damping = Some(0.0));
    tank.0.gravity = DVec2::new(libm::sin(slope), -libm::cos(slope)) * G;
    let mut world = tank.fill(Material::Oil, rect(0.0, 0.0, 1.2, depth)).build();
    advance(&mut world, 0.9);
    let middle: Vec<_> = world.particles().filter(|particle| (particle.position.x - 0.6).abs() < 0.05).collect();
    let speed = middle.iter().map(|particle| f64::from(particle.velocity.x)).sum::<f64>() / middle.len() as f64;
    assert_near(speed / (800.0 * G * libm::sin(slope) * depth * depth / (3.0 * 0.5)), 1.0, 0.1);
}

#[test]
fn a_small_weightless_square_becomes_round() {
    let mut world = sized(0.8, 0.8).weightless().water(rect(0.2, 0.2, 0.6, 0.6)).build();
    advance(&mut world, 4.0);
    let farthest = front(&world, |particle| particle.position.distance([0.4, 0.4].into()));
    assert_near(farthest / (0.16 / std::f64::consts::PI).sqrt(), 1.0, 0.08);
}

#[test]
fn dye_keeps_its_pattern_at_rest_and_mixes_in_a_stir() {
    let colors = [[30, 120, 255], [255, 230, 30]];
    let mut tank = sized(0.8, 0.8).water(rect(0.0, 0.0, 0.4, 0.4)).water(rect(0.4, 0.0, 0.8, 0.4));
    (tank.0.liquids[0].color, tank.0.liquids[1].color) = (Some(colors[0]), Some(colors[1]));
    let mut world = tank.build();
    advance(&mut world, 0.5);
    assert!(world.particles().all(|particle| colors.contains(&particle.color)));
    for frame in 0..240 {
        let way = DVec2::new(libm::cos(f64::from(frame) / 10.0), libm::sin(f64::from(frame) / 7.0));
        world.stir(Stir::new(DVec2::new(0.4, 0.2) + way * DVec2::new(0.3, 0.15), way.perp() * 3.0, 0.15)).unwrap();
        world.step(FRAME).unwrap();
    }
    let is_green = |[red, green, blue]: [u8; 3]| green > red.saturating_add(30) && green > blue.saturating_add(30);
    assert_below(0.9, mean(&world, |particle| is_green(particle.color).into()));
}
