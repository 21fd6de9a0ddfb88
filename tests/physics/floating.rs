//! Bodies in water.

use meniscus::{BodyKind, DVec2, Liquid, Scene, Shape, World};

use crate::support::*;

fn top_speed(world: &World) -> f64 {
    world.particles().map(|particle| f64::from(particle.velocity.length())).fold(0.0, f64::max)
}

#[test]
fn foam_and_wood_float_as_archimedes_says_and_steel_lies_on_the_floor() {
    for density in [30.0, 250.0, 700.0, 1200.0, 7800.0] {
        let mut world = pool_in_tank().body(rect(1.4, 1.02, 2.6, 1.42), |body| body.density = density).build();
        advance(&mut world, 8.0);
        let heights: Vec<f64> =
            (0..360).map(|_| world.step(FRAME).map(|()| state(&world, 0).position.y).unwrap()).collect();
        let draft = 0.4 * density / 1000.0;
        let expected = if density > 1000.0 { 0.2 } else { 1.0 + 1.2 * draft / 4.0 - draft + 0.2 };
        assert_near(heights.iter().sum::<f64>() / 360.0, expected, 0.015);
        assert!(heights.windows(3).all(|y| (y[0] - 2.0 * y[1] + y[2]).abs() < 1e-3), "density {density} jitters");
        assert_eq!(world.crushed_count(), 0);
    }
}

#[test]
fn specks_and_foils_float_or_sink_by_their_true_density() {
    for (density, floats) in [(700.0, true), (1300.0, false)] {
        let speck = pool_in_tank().body(Shape::circle([1.0, 0.6], 0.015), |body| body.density = density);
        let mut world = speck.body(rect(2.0, 0.6, 2.3, 0.61), |body| body.density = density).build();
        advance(&mut world, 15.0);
        assert!(states(&world).all(|body| if floats { body.position.y > 0.95 } else { body.position.y < 0.05 }));
    }
}

#[test]
fn a_sheet_of_steel_laid_on_the_surface_sinks() {
    let mut world = pool_in_tank().body(rect(1.6, 1.03, 2.4, 1.035), |body| body.density = 7800.0).build();
    advance(&mut world, 10.0);
    assert_below(state(&world, 0).position.y, 0.45);
}

#[test]
fn what_is_lighter_than_water_rises_even_from_flat_against_the_floor_or_a_wall() {
    let cases =
        [(rect(1.0, 0.0, 1.6, 0.3), 200.0), (rect(1.0, 0.0, 2.0, 0.2), 900.0), (rect(3.87, 0.1, 4.0, 0.5), 500.0)];
    for (shape, density) in cases {
        // At this spacing, the last column of cells is cut by the wall.
        let mut world = pool_in_tank().spacing(0.023).body(shape, |body| body.density = density).build();
        advance(&mut world, 15.0);
        assert!(state(&world, 0).position.y > 0.8, "{:?}", state(&world, 0));
    }
}

#[test]
fn a_steel_boat_carries_cargo_and_sinks_when_swamped() {
    let hull =
        [[1.2, 1.5], [1.4, 1.02], [2.6, 1.02], [2.8, 1.5], [2.79, 1.5], [2.594, 1.03], [1.406, 1.03], [1.21, 1.5]];
    let boat = pool_in_tank().body(Shape::polygon(hull), |body| body.density = 7800.0);
    let mut world = boat.body(rect(1.88, 1.1, 2.12, 1.3), |body| body.density = 2500.0).build();
    advance(&mut world, 10.0);
    let hold = state(&world, 0).position;
    assert!(hold.y > 0.85 && state(&world, 1).position.distance(hold) < 0.1);
    assert_eq!(
        world
            .inside(&Shape::rect(hold - DVec2::new(0.55, 0.08), hold + DVec2::new(0.55, 0.3)))
            .unwrap()
            .particles
            .len(),
        0
    );

    for _ in 0..8 {
        let above = state(&world, 0).position.x;
        world.add_liquid(&Liquid::new(rect(above - 0.4, 1.6, above + 0.4, 1.8))).unwrap();
        advance(&mut world, 1.0);
    }
    advance(&mut world, 4.0);
    assert_below(state(&world, 0).position.y, 0.2);
}

#[test]
fn nothing_gets_behind_a_piston_at_any_speed() {
    for speed in [2.0, 20.0] {
        let mut world = tank()
            .water(rect(0.0, 0.0, 3.4, 0.6))
            .body(rect(3.4, -1.0, 3.41, 5.0), |body| body.kind = BodyKind::Kinematic)
            .build();
        for (way, seconds) in [(-1.0, 2.0 / speed), (1.0, 2.0 / speed), (-1.0, 2.0 / speed), (0.0, 5.0)] {
            world.set_body_velocity(id(&world, 0), [way * speed, 0.0], 0.0).unwrap();
            advance(&mut world, seconds);
        }
        assert!(positions(&world).all(|position| position.x < 1.4));
        assert_near(volume_error(&world, 0.02), 0.0, 0.02);
    }
}

#[test]
fn trapped_water_gives_way_evenly_to_a_press_that_nothing_can_stop() {
    let mut world = cylinder()
        .body(rect(-1.0, 1.0, 2.0, 1.3), |body| (body.kind, body.velocity.y) = (BodyKind::Kinematic, -0.2))
        .build();
    for _ in 0..120 {
        world.step(FRAME).unwrap();
        assert_below(top_speed(&world), 3.0);
    }
    assert!(world.particle_count() == 2500 && positions(&world).all(|position| position.y < 0.6));
    assert_near(mean(&world, |particle| particle.position.y), 0.3, 0.02);
}

/// A scene of the gallery, wide and then upright.
fn compositions(name: &str) -> [World; 2] {
    ["", "upright/"].map(|folder| {
        let text = std::fs::read_to_string(format!("www/scenes/{folder}{name}.json")).unwrap();
        Tank(Scene::from_json(&text).unwrap()).spacing(0.03).build()
    })
}

#[test]
fn a_stream_turns_each_water_wheel() {
    for mut world in compositions("water-wheel") {
        advance(&mut world, 6.0);
        assert_below(state(&world, 0).angle, -3.0);
        assert!(state(&world, 1).angle.abs() > 3.0);
    }
}

#[test]
fn the_paddle_makes_waves_and_the_flood_fells_the_tower() {
    for mut waves in compositions("wave-tank") {
        advance(&mut waves, 20.0);
        assert!(rms_speed(&waves) > 0.2);
    }

    // All of it ends afloat, near the height that the water settles at.
    for (mut flood, level) in compositions("flood").into_iter().zip([1.7, 3.0]) {
        advance(&mut flood, 20.0);
        assert!(states(&flood).all(|body| (-0.5..0.9).contains(&(body.position.y - level))));
    }
}
