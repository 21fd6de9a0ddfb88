//! Water that flows through an opening, around a body or in a circle, whatever the length of a step.

use std::f64::consts::PI;

use meniscus::{BodyKind, Drain, Shape, World};

use crate::support::*;

const STEP_RATES: [f64; 2] = [60.0, 240.0];

fn run(world: &mut World, seconds: f64, steps_per_second: f64) {
    (0..(seconds * steps_per_second).round() as usize).for_each(|_| world.step(steps_per_second.recip()).unwrap());
}

/// By Torricelli, the root of the head falls steadily. The floor is bevelled, so the jet leaves a sharp edge.
#[test]
fn a_slot_has_kirchhoffs_discharge_coefficient() {
    let (slot, width, floor) = (0.32, 3.2, 0.64);
    for rate in STEP_RATES {
        let mut tank = sized(width, 3.24).undamped().water(rect(0.0, floor, width, 3.04));
        for side in [-1.0, 1.0] {
            let corners = [[slot / 2.0, 0.0], [slot / 2.0 + 0.32, -0.16], [width, -0.16], [width, 0.0]];
            tank = tank.obstacle(Shape::polygon(corners.map(|[x, y]| [width / 2.0 + side * x, floor + y])));
        }
        tank.0.drains.push(Drain::new(rect(0.0, 0.0, width, floor / 4.0)));
        let mut world = tank.build();
        let [before, after] = [(); 2].map(|()| {
            run(&mut world, 1.0, rate);
            (world.measure(&rect(0.0, floor, width, 9.0)).unwrap()[0] / width).sqrt()
        });
        assert_near(2.0 * width * (before - after) / (slot * (2.0 * G).sqrt()), PI / (PI + 2.0), 0.02);
    }
}

#[test]
fn a_drain_in_the_floor_takes_as_much_at_any_step() {
    for (width, height) in [(0.2, 0.1), (0.4, 0.04)] {
        let [coarse, fine] = STEP_RATES.map(|rate| {
            let mut tank = sized(3.0, 2.0).water(rect(0.0, 0.0, 3.0, 1.5));
            tank.0.drains.push(Drain::new(rect(1.5 - width / 2.0, 0.0, 1.5 + width / 2.0, height)));
            let mut world = tank.build();
            let before = world.particle_count();
            run(&mut world, 1.5, rate);
            (before - world.particle_count()) as f64
        });
        assert_near(coarse / fine, 1.0, 0.05);
    }
}

/// In potential flow, the water that is fastest goes as fast as the cylinder. A cell of the grid and the walls of the
/// tank both add to that.
#[test]
fn a_ball_that_is_dragged_slowly_stirs_little_more_than_its_own_speed() {
    for speed in [0.03, 0.1] {
        let tank = sized(3.0, 2.0).body(Shape::circle([1.0, 0.7], 0.2), |body| body.kind = BodyKind::Kinematic);
        let mut world = tank.water(rect(0.0, 0.0, 3.0, 1.5)).build();
        advance(&mut world, 3.0);
        world.set_body_velocity(id(&world, 0), [speed, 0.0], 0.0).unwrap();
        for _ in 0..240 {
            world.step(FRAME).unwrap();
            assert_below(world.particles().map(|each| each.velocity.length()).fold(0.0, f32::max).into(), 1.5 * speed);
        }
    }
}
