//! Water and bodies that move.

use meniscus::{Blast, BodyKind, Distance, Joint, JointKind, LiquidLoad, Shape};

use crate::support::*;

#[test]
fn a_crate_that_lands_on_a_raft_does_not_slow_a_drop_elsewhere() {
    let mut world = sized(4.0, 8.0)
        .obstacle(rect(2.9, 0.0, 3.0, 8.0))
        .water(rect(0.0, 0.0, 2.9, 1.0))
        .water(Shape::circle([3.5, 7.5], 0.1))
        .body(rect(0.8, 0.9, 2.0, 1.1), |_| {})
        .body(rect(1.1, 2.5, 1.7, 3.1), |body| (body.density, body.velocity.y) = (3000.0, -6.0))
        .build();
    advance(&mut world, 0.6);
    for drop in world.particles().filter(|particle| particle.position.x > 3.0) {
        assert_near(drop.velocity.y.into(), -0.6 * G, 0.03);
    }
}

#[test]
fn a_moving_cup_keeps_every_drop() {
    let cup = [[0.5, 1.8], [0.5, 1.0], [1.0, 1.0], [1.0, 1.8], [0.99, 1.8], [0.99, 1.01], [0.51, 1.01], [0.51, 1.8]];
    let mut world = tank()
        .body(Shape::polygon(cup), |body| body.kind = BodyKind::Kinematic)
        .water(rect(0.52, 1.02, 0.98, 1.3))
        .build();
    for frame in 0..480 {
        let wave = |rate: f64| libm::sin(f64::from(frame) * FRAME * rate);
        world.set_body_velocity(id(&world, 0), [1.2 * wave(1.0), 0.6 * wave(2.0)], 0.1 * wave(3.0)).unwrap();
        world.step(FRAME).unwrap();
    }
    let middle = state(&world, 0).position;
    assert!(middle.x > 1.5 && positions(&world).all(|position| position.distance(middle) < 0.42));
}

#[test]
fn trapped_water_holds_up_a_steel_lid() {
    let mut world = cylinder().body(rect(0.0, 1.05, 1.0, 1.3), |body| body.density = 7800.0).build();
    advance(&mut world, 10.0);
    assert_near(state(&world, 0).position.y, 1.125, 0.02);
    assert_below(rms_speed(&world), 0.01);
}

#[test]
fn a_blast_deep_in_a_pool_throws_water_into_the_air() {
    let mut world = pool_in_tank().build();
    world.blast(Blast::new([2.0, 0.3], 0.6, 12.0)).unwrap();
    advance(&mut world, 0.3);
    assert!(front(&world, |particle| particle.position.y) > 1.25);
}

#[test]
fn a_dam_feels_the_thrust_of_its_lake_a_third_of_the_way_up() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let dam = sized(2.0, 1.5).body(rect(1.0, -0.2, 1.2, 1.2), |body| body.kind = kind);
        let mut world = dam.water(rect(0.0, 0.0, 1.0, 0.9)).build();
        advance(&mut world, 0.5);
        let LiquidLoad { force, torque, .. } = load(&world);
        assert_near(force.x / (1000.0 * G * 0.9 * 0.9 / 2.0), 1.0, 0.05);
        assert_near(0.5 - torque / force.x, 0.3, 0.02);
    }
}

#[test]
fn a_box_floats_as_archimedes_says_and_one_of_steel_lies_on_the_floor() {
    for density in [30.0, 600.0, 7800.0] {
        let tank = sized(2.0, 1.5).recipe("water", |water| water.damping = Some(2.0));
        let tank = tank.body(rect(0.55, 0.75, 1.45, 1.05), |body| body.density = density);
        let mut world = tank.water(rect(0.0, 0.0, 2.0, 0.72)).build();
        let (level, draft) = (world.particle_count() as f64 * 0.02 * 0.02 / 2.0, 0.3 * density / 1000.0);
        advance(&mut world, 3.0);
        let heights: Vec<f64> =
            (0..90).map(|_| world.step(FRAME).map(|()| state(&world, 0).position.y).unwrap()).collect();
        let expected = if density > 1000.0 { 0.15 } else { level + 0.9 * draft / 2.0 - draft + 0.15 };
        assert_near(heights.iter().sum::<f64>() / 90.0, expected, 0.015);
        assert!(heights.windows(3).all(|y| (y[0] - 2.0 * y[1] + y[2]).abs() < 1e-3), "density {density} jitters");
    }
}

/// A `shape` whose middle is at a `height` in a metre of water, and is tied to the floor by half a metre of rope.
fn tethered(shape: Shape, height: f64, density: f64) -> crate::World {
    let mut tank = sized(1.5, 1.5).spacing(0.03).body(shape, |body| body.density = density);
    let mut rope = Distance::new([0.75, height], [0.75, 0.0]);
    (rope.length, rope.rope) = (Some(0.5), true);
    tank.0.joints.push(Joint::new(0, None, JointKind::Distance(rope)));
    tank.water(rect(0.0, 0.0, 1.5, 1.0)).build()
}

/// For a second and a half. Returns the mean lift.
fn assert_rope_stays_taut(world: &mut crate::World) -> f64 {
    let lifts = (0..90).map(|_| {
        world.step(FRAME).unwrap();
        assert_near(state(world, 0).position.distance([0.75, 0.0].into()), 0.5, 0.005);
        load(world).force.y
    });
    lifts.sum::<f64>() / 90.0
}

#[test]
fn a_cork_rises_from_flat_on_the_floor_and_a_rope_holds_it_under() {
    let mut world = tethered(rect(0.5, 0.0, 1.0, 0.2), 0.1, 300.0);
    advance(&mut world, 3.0);
    assert_near(assert_rope_stays_taut(&mut world) / (0.1 * 1000.0 * G), 1.0, 0.05);
}

#[test]
fn a_sheet_of_foam_does_not_bob_on_its_rope() {
    let mut world = tethered(rect(0.3, 0.3, 1.2, 0.33), 0.315, 50.0);
    advance(&mut world, 2.5);
    assert_rope_stays_taut(&mut world);
}

#[test]
fn a_raft_of_foam_carries_twelve_times_its_weight() {
    let tank = sized(2.4, 1.6).spacing(0.04).recipe("water", |water| water.damping = Some(2.0));
    let tank = tank.body(rect(0.6, 0.72, 1.8, 0.92), |raft| raft.density = 30.0);
    let tank = tank.body(rect(1.0, 0.92, 1.4, 1.07), |cargo| cargo.density = 1440.0);
    let mut world = tank.water(rect(0.0, 0.0, 2.4, 0.72)).build();
    let (level, draft) = (world.particle_count() as f64 * 0.04 * 0.04 / 2.4, 13.0 * 0.2 * 30.0 / 1000.0);
    advance(&mut world, 3.0);
    for _ in 0..60 {
        world.step(FRAME).unwrap();
        assert_near(state(&world, 0).position.y, level + draft / 2.0 - draft + 0.1, 0.025);
    }
}
