//! Bodies without water.

use std::f64::consts::{PI, TAU};

use meniscus::{Blast, BodyKind, DVec2, Material, Pin, Shape, World};

use crate::support::*;

fn ball(x: f64, y: f64) -> Shape {
    Shape::circle([x, y], 0.1)
}

#[test]
fn a_needle_dropped_on_its_end_stays_in_the_world() {
    let needle = Shape::Capsule { from: [1.0, 1.0].into(), to: [1.3, 2.0].into(), radius: 1e-300 };
    let mut world = tank().body(needle, |body| body.velocity.y = -20.0).build();
    advance(&mut world, 4.0);
    assert_near(state(&world, 0).position.y, 0.0, 0.01);
}

#[test]
fn an_impulse_reveals_the_mass_and_inertia_of_a_box() {
    let mut world = tank().weightless().body(rect(1.0, 1.0, 3.0, 2.0), |body| body.density = 300.0).build();
    world.apply_impulse(id(&world, 0), [0.0, 600.0], Some(DVec2::new(2.5, 1.5))).unwrap();
    assert!(state(&world, 0).velocity.abs_diff_eq(DVec2::Y, 1e-12));
    assert_near(state(&world, 0).angular_velocity, 300.0 / (600.0 * 5.0 / 12.0), 1e-12);
}

#[test]
fn forces_add_up_and_last_for_one_step() {
    let mut world = tank().weightless().body(rect(1.0, 1.0, 2.0, 2.0), |_| {}).build();
    for _ in 0..2 {
        world.apply_force(id(&world, 0), [250.0, 0.0], None).unwrap();
    }
    for seconds in [0.0, 0.5, 0.5] {
        world.step(seconds).unwrap();
    }
    assert_near(state(&world, 0).velocity.x, 0.5, 1e-9);
}

#[test]
fn a_ball_rebounds_to_the_square_of_its_restitution() {
    for restitution in [0.0, 0.5, 0.9, 1.0] {
        let mut world = tank().body(ball(1.0, 2.1), |body| body.restitution = restitution).build();
        advance(&mut world, 0.7);
        let mut highest: f64 = 0.0;
        for _ in 0..60 {
            world.step(FRAME).unwrap();
            highest = highest.max(state(&world, 0).position.y - 0.1);
        }
        assert_near(highest / 2.0, restitution * restitution, 0.015);
    }
}

#[test]
fn an_elastic_collision_keeps_momentum_and_energy() {
    let light = tank().weightless().body(ball(1.0, 2.0), |body| (body.velocity.x, body.restitution) = (4.0, 1.0));
    let mut world = light.body(ball(2.0, 2.0), |body| body.density = 1500.0).build();
    advance(&mut world, 0.4);
    assert_near(state(&world, 0).velocity.x, -2.0, 1e-6);
    assert_near(state(&world, 1).velocity.x, 2.0, 1e-6);
}

#[test]
fn on_a_slope_of_terrain_or_a_body_things_stick_slide_and_roll_by_the_book() {
    let slope = || Shape::polygon([[-4.0, 4.0], [8.0, -2.0], [8.0, -9.0], [-4.0, -9.0]]);
    let (sin, cos) = (0.2f64.sqrt(), 0.8f64.sqrt());
    let center = DVec2::new(0.6, 1.7) + DVec2::new(sin, cos) * 0.1;
    let block = Shape::Box { center, size: [0.3, 0.2].into(), angle: -0.5f64.atan() };
    let cases = [
        (block.clone(), 0.7, 0.0),
        (block, 0.3, G * (sin - 0.3 * cos)),
        (Shape::circle(center, 0.1), 0.9, G * sin / 1.5),
    ];
    for (shape, friction, acceleration) in cases {
        let ramp = tank().body(slope(), |body| (body.kind, body.friction) = (BodyKind::Static, friction));
        for tank in [tank().solid(slope()), ramp] {
            let mut world = tank.body(shape.clone(), |body| body.friction = friction).build();
            advance(&mut world, 1.0);
            assert_near(state(&world, world.bodies().count() - 1).velocity.length(), acceleration, 0.01);
        }
    }
}

#[test]
fn a_pyramid_stands_and_steel_rests_on_foam() {
    let mut pyramid = tank();
    for (row, place) in (0..12).flat_map(|row| (0..12 - row).map(move |place| (f64::from(row), f64::from(place)))) {
        let x = 0.3 + (place + row / 2.0) * 0.26;
        pyramid = pyramid.body(rect(x, row * 0.25, x + 0.25, (row + 1.0) * 0.25), |_| {});
    }
    let foam = tank().body(rect(1.0, 0.0, 1.4, 0.4), |body| body.density = 30.0);
    for tank in [pyramid, foam.body(rect(1.0, 0.4, 1.4, 0.8), |body| body.density = 7800.0)] {
        let mut world = tank.build();
        let start: Vec<_> = states(&world).collect();
        advance(&mut world, 10.0);
        for (before, now) in start.into_iter().zip(states(&world)) {
            assert_below(now.position.distance(before.position), 0.015);
        }
    }
}

#[test]
fn a_tower_of_dice_or_of_crates_stands_without_swaying() {
    for side in [0.003, 0.18] {
        let boxes = (0..15).map(|level| rect(2.0, f64::from(level) * side, 2.0 + side, f64::from(level + 1) * side));
        let mut world = boxes.fold(tank(), |tank, shape| tank.body(shape, |_| {})).build();
        advance(&mut world, 20.0);
        assert_near(state(&world, 14).position.y / side, 14.5, 0.1);
        assert_below(state(&world, 14).velocity.length(), 1e-3);
    }
}

#[test]
fn a_heap_of_every_shape_comes_to_rest_on_the_terrain() {
    let mut world = tank().bowl().build();
    let cup = [[0.0, 0.0], [0.5, 0.0], [0.5, 0.3], [0.44, 0.3], [0.44, 0.06], [0.06, 0.06], [0.06, 0.3], [0.0, 0.3]];
    let capsule = Shape::Capsule { from: DVec2::ZERO, to: DVec2::new(0.3, 0.0), radius: 0.06 };
    for (index, shape) in
        [rect(0.0, 0.0, 0.3, 0.2), Shape::polygon(cup), capsule].into_iter().cycle().take(18).enumerate()
    {
        let position = Some(DVec2::new(1.3 + 0.35 * (index % 5) as f64, 2.8));
        world.add_body(&dynamic(shape, |body| (body.position, body.angle) = (position, index as f64))).unwrap();
        advance(&mut world, 0.4);
    }
    advance(&mut world, 12.0);
    assert!(states(&world).all(|body| body.velocity.length() < 0.01 && world.distance(body.position) > 0.05));
}

#[test]
fn no_body_tunnels_at_any_speed() {
    let foil = || rect(2.0, -1.0, 2.002, 5.0);
    for speed in [20.0, 200.0, 990.0] {
        for shape in [Shape::circle([0.5, 1.5], 0.02), rect(0.4, 1.4, 0.6, 1.41)] {
            let kinematic = tank().body(foil(), |body| body.kind = BodyKind::Kinematic);
            for tank in [tank().solid(rect(2.0, -1.0, 2.3, 5.0)), tank().obstacle(foil()), kinematic] {
                let mut world =
                    tank.body(shape.clone(), |body| (body.velocity.x, body.angular_velocity) = (speed, 5.0)).build();
                for _ in 0..30 {
                    world.step(FRAME).unwrap();
                    assert_below(states(&world).last().unwrap().position.x, 2.0);
                }
            }
        }
    }
}

#[test]
fn a_kinematic_body_goes_where_it_is_told_and_carries_what_is_on_it() {
    let lift = tank().body(rect(1.0, 0.5, 2.0, 0.6), |body| body.kind = BodyKind::Kinematic);
    let mut world = lift.body(rect(1.4, 0.6, 1.6, 0.8), |body| body.friction = 2.0).build();
    world.set_body_velocity(id(&world, 0), [0.3, 0.5], 0.0).unwrap();
    advance(&mut world, 2.0);
    assert!(state(&world, 0).position.abs_diff_eq(DVec2::new(2.1, 1.55), 1e-9));
    assert!(state(&world, 1).position.abs_diff_eq(DVec2::new(2.1, 1.7), 0.01));
}

#[test]
fn a_moved_body_arrives_exactly_in_one_step_of_any_length_pushes_what_is_in_its_way_and_stops() {
    for seconds in [0.004, FRAME, 0.5] {
        let paddle = tank().weightless().body(ball(1.0, 2.0), |body| body.kind = BodyKind::Kinematic);
        let mut world = paddle.body(ball(1.22, 2.0), |_| {}).build();
        world.move_body(id(&world, 0), [3.0, 3.0], 0.0).unwrap();
        world.move_body(id(&world, 0), [1.1, 2.0], 0.3).unwrap();
        world.step(0.0).unwrap();
        world.restore(&world.snapshot().unwrap()).unwrap();
        for _ in 0..2 {
            world.step(seconds).unwrap();
            let paddle = state(&world, 0);
            assert_eq!((paddle.position, paddle.angle), (DVec2::new(1.1, 2.0), 0.3));
            assert_eq!((paddle.velocity, paddle.angular_velocity), (DVec2::ZERO, 0.0));
            assert_below(1.299, state(&world, 1).position.x);
        }
    }
}

#[test]
fn a_move_goes_on_while_the_speed_limit_holds_it_back_and_a_pose_or_a_velocity_cancels_it() {
    let mut world = tank().body(ball(1.0, 2.0), |body| body.kind = BodyKind::Kinematic).build();
    let (paddle, x_after) = (id(&world, 0), |world: &mut World| world.step(0.001).map(|()| state(world, 0).position.x));
    world.move_body(paddle, [2.5, 2.0], 0.0).unwrap();
    assert_near(x_after(&mut world).unwrap(), 2.0, 1e-9);
    assert_eq!(x_after(&mut world).unwrap(), 2.5);
    world.move_body(paddle, [2.0, 2.0], 0.0).unwrap();
    world.set_body_pose(paddle, [1.0, 2.0], 0.0).unwrap();
    assert_eq!(x_after(&mut world).unwrap(), 1.0);
    world.move_body(paddle, [2.0, 2.0], 0.0).unwrap();
    world.set_body_velocity(paddle, [-100.0, 0.0], 0.0).unwrap();
    assert_near(x_after(&mut world).unwrap(), 0.9, 1e-9);
}

fn pin(point: Option<[f64; 2]>, speed: Option<f64>, torque: Option<f64>) -> Option<Pin> {
    let mut pin = Pin::default();
    (pin.point, pin.speed, pin.torque) = (point.map(DVec2::from), speed, torque);
    Some(pin)
}

#[test]
fn a_pendulum_keeps_its_length_and_its_period() {
    let mut world = tank().body(ball(2.05, 1.0), |body| body.pin = pin(Some([2.0, 2.0]), None, None)).build();
    let length = DVec2::new(0.05, 1.0).length();
    // A quarter of a period past the third, it swings through the middle at its fastest.
    world.step(3.25 * TAU * ((length * length + 0.005) / (G * length)).sqrt()).unwrap();
    assert_near(state(&world, 0).position.x, 2.0, 0.002);
    assert_near(state(&world, 0).position.distance(DVec2::splat(2.0)), length, 1e-12);

    world.set_body_pin(id(&world, 0), None).unwrap();
    advance(&mut world, 0.2);
    assert_near(state(&world, 0).velocity.y, -0.2 * G, 0.01);
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_torque_allows() {
    let inertia = 500.0 * PI / 2.0;
    for (torque, after_a_second) in [(None, 3.0), (Some(inertia), 1.0)] {
        let mut world =
            tank().body(Shape::circle([2.0, 2.0], 1.0), |body| body.pin = pin(None, Some(3.0), torque)).build();
        advance(&mut world, 1.0);
        assert_near(state(&world, 0).angular_velocity, after_a_second, 1e-6);
        advance(&mut world, 4.0);
        assert_near(state(&world, 0).angular_velocity, 3.0, 1e-6);
    }
}

#[test]
fn beads_bounce_off_a_moving_foil_in_its_own_frame() {
    let bat = tank()
        .weightless()
        .body(rect(1.0, -1.0, 1.001, 5.0), |body| (body.kind, body.velocity.x) = (BodyKind::Kinematic, 2.0));
    let mut world = bat.thrown(Material::Beads, rect(2.0, 1.0, 2.2, 1.2), [0.0, 1.0]).build();
    advance(&mut world, 0.7);
    assert!(world.particles().all(|bead| bead.velocity.abs_diff_eq([3.4, 0.7].into(), 1e-4)));
}

#[test]
fn a_blast_throws_what_is_in_its_circle_and_nothing_else() {
    let balls = tank().weightless().body(ball(2.6, 2.0), |_| {}).body(ball(3.5, 2.0), |_| {});
    let mut world = balls.thrown(Material::Beads, rect(0.0, 2.0, 1.8, 2.02), [0.0, 0.0]).build();
    world.blast(Blast::new([2.0, 2.0], 1.0, 10.0)).unwrap();
    assert!(state(&world, 0).velocity.abs_diff_eq(DVec2::X * 5.0, 1e-9) && state(&world, 1).velocity == DVec2::ZERO);
    for bead in world.particles() {
        assert_near(bead.velocity.x.into(), -10.0 * f64::from(bead.position.x - 1.0).max(0.0), 0.02);
    }
}

#[test]
fn a_call_that_does_not_suit_the_kind_of_body_says_so() {
    let mut world = tank().obstacle(ball(1.0, 1.0)).build();
    let error = world.set_body_velocity(id(&world, 0), [1.0, 0.0], 0.0).unwrap_err();
    assert_eq!(error.to_string(), "id: must be a kinematic or dynamic body, but 1 is static");
    let loose = world.add_body(&dynamic(ball(2.0, 1.0), |_| {})).unwrap();
    let error = world.move_body(loose, [1.0, 0.0], 0.0).unwrap_err();
    assert_eq!(error.to_string(), "id: must be a kinematic body, but 2 is dynamic");
    let error = world.add_body(&dynamic(ball(1.0, 1.0), |body| body.pin = pin(None, None, Some(1.0)))).unwrap_err();
    assert_eq!(error.to_string(), "pin.speed: is required with a torque; 0 makes a brake");
}
