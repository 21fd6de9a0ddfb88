//! Joints, against closed forms, and where they cannot be satisfied.

use std::f64::consts::{PI, TAU};

use meniscus::{
    AngularMotor, Body, BodyKind, DVec2, Distance, ErrorKind, Joint, JointKind, LinearMotor, Prismatic, Revolute,
    Shape, Spring, Weld, World,
};
use proptest::{collection::vec, prelude::*};

use crate::support::*;

impl Tank {
    fn joint(mut self, a: usize, b: Option<usize>, kind: JointKind) -> Self {
        self.0.joints.push(Joint::new(a, b, kind));
        self
    }

    /// Of `links` boxes from a point to the right, each `pitch` long, with the first hinged to the world if it `hangs`.
    fn chain(self, from: [f64; 2], links: usize, pitch: f64, hangs: bool, density: impl Fn(usize) -> f64) -> Self {
        (0..links).fold(self, |tank, link| {
            let [x, y] = [from[0] + pitch * link as f64, from[1]];
            let tank = tank.body(rect(x, y - pitch / 6.0, x + pitch, y + pitch / 6.0), |body| {
                (body.density, body.group) = (density(link), Some("chain".into()));
            });
            if link > 0 || hangs { tank.joint(link, link.checked_sub(1), hinge([x, y], |_| {})) } else { tank }
        })
    }
}

fn hinge(anchor: [f64; 2], adjust: impl FnOnce(&mut Revolute)) -> JointKind {
    let mut hinge = Revolute::new(anchor);
    adjust(&mut hinge);
    JointKind::Revolute(hinge)
}

fn slider(anchor: [f64; 2], axis: [f64; 2], adjust: impl FnOnce(&mut Prismatic)) -> JointKind {
    let mut slider = Prismatic::new(anchor, axis);
    adjust(&mut slider);
    JointKind::Prismatic(slider)
}

fn rod(a: [f64; 2], b: [f64; 2], adjust: impl FnOnce(&mut Distance)) -> JointKind {
    let mut rod = Distance::new(a, b);
    adjust(&mut rod);
    JointKind::Distance(rod)
}

fn ball(x: f64, y: f64) -> Shape {
    Shape::circle([x, y], 0.1)
}

/// What `read` gives after each frame of so many `seconds`.
fn record(world: &mut World, seconds: f64, read: impl Fn(&World) -> f64) -> Vec<f64> {
    let frame = |_| {
        world.step(FRAME).unwrap();
        read(world)
    };
    (0..(seconds / FRAME).round() as usize).map(frame).collect()
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

fn fastest(world: &World) -> f64 {
    states(world).map(|body| body.velocity.length()).fold(0.0, f64::max)
}

/// The widest gap between the ends of neighbouring links of a chain.
fn widest_gap(world: &World, links: usize, pitch: f64) -> f64 {
    let end = |link: usize, side: f64| {
        let body = state(world, link);
        body.position + DVec2::new(libm::cos(body.angle), libm::sin(body.angle)) * side * pitch / 2.0
    };
    (1..links).map(|link| end(link, -1.0).distance(end(link - 1, 1.0))).fold(0.0, f64::max)
}

#[test]
fn a_pendulum_from_the_level_has_its_period_and_keeps_its_energy() {
    let bar = tank().body(rect(2.0, 2.99, 3.0, 3.01), |_| {}).joint(0, None, hinge([2.0, 3.0], |_| {}));
    let angles = record(&mut bar.build(), 20.0, |world| state(world, 0).angle + PI / 2.0);
    let crossings: Vec<usize> = (1..angles.len()).filter(|&i| angles[i - 1] > 0.0 && angles[i] <= 0.0).collect();
    // From a right angle, the period is 1.18034 times that of a small swing.
    assert_near((crossings[9] - crossings[0]) as f64 * FRAME / 9.0, 1.18034 * TAU * (2.0 / 3.0 / G).sqrt(), 0.005);
    assert_near(highest(&angles[1000..]), PI / 2.0, 0.01);
}

#[test]
fn a_small_bob_on_a_long_hinge_keeps_its_energy() {
    let bob = tank().body(Shape::circle([3.5, 3.0], 0.02), |_| {}).joint(0, None, hinge([2.0, 3.0], |_| {}));
    let heights = record(&mut bob.build(), 20.0, |world| state(world, 0).position.y);
    // Within a hundredth of its fall.
    assert_near(highest(&heights[1000..]), 3.0, 0.015);
}

#[test]
fn a_welded_pair_bounces_with_its_restitution() {
    let bouncy = |body: &mut Body| body.restitution = 0.8;
    let pair = tank().body(ball(2.0, 2.1), bouncy).body(ball(2.0, 2.3), bouncy);
    let mut world = pair.joint(1, Some(0), JointKind::Weld(Weld::new([2.0, 2.2]))).build();
    let heights = record(&mut world, 1.5, |world| state(world, 0).position.y - 0.1);
    // It lands after 0.64 s.
    assert_near((highest(&heights[45..]) / 2.0).sqrt(), 0.8, 0.02);
}

#[test]
fn a_spring_has_its_frequency_and_its_damping_ratio() {
    for (frequency, damping) in [(0.5, 0.0), (2.0, 0.0), (1.0, 0.1)] {
        let spring = rod([2.2, 2.0], [1.0, 2.0], |rod| {
            (rod.length, rod.spring) = (Some(1.0), Some(Spring { frequency, damping }))
        });
        let mut world = tank().weightless().body(ball(2.2, 2.0), |_| {}).joint(0, None, spring).build();
        advance(&mut world, 4.0 / frequency / (1.0 - damping * damping).sqrt());
        assert_near((state(&world, 0).position.x - 2.0) / (0.2 * libm::exp(-4.0 * TAU * damping)), 1.0, 0.05);
    }
}

#[test]
fn a_rope_lets_a_ball_fall_until_it_is_taut_and_a_rod_holds_it_up() {
    for (rope, height) in [(true, 1.0), (false, 3.0)] {
        let link = rod([2.0, 3.0], [2.0, 2.0], |rod| rod.rope = rope);
        let mut world = tank().body(ball(2.0, 3.0), |_| {}).joint(0, None, link).build();
        let depths = record(&mut world, 3.0, |world| -state(world, 0).position.y);
        assert_near(-highest(&depths), height, 1e-3);
        assert_eq!(state(&world, 0).velocity, DVec2::ZERO, "it sleeps");
    }
}

#[test]
fn a_slider_runs_down_its_slope_without_turning_and_stops_at_its_limit() {
    let rail = slider([0.7, 3.0], [4.0, -3.0], |rail| rail.limits = Some([-1.0, 2.0]));
    let mut world = tank().body(rect(0.9, 2.9, 1.1, 3.1), |_| {}).joint(0, None, rail).build();
    advance(&mut world, 0.5);
    assert_near(state(&world, 0).velocity.length(), 0.6 * G * 0.5, 1e-4);
    advance(&mut world, 1.0);
    assert_below(state(&world, 0).position.distance([2.6, 1.8].into()) + state(&world, 0).angle.abs(), 1e-3);
}

#[test]
fn a_motor_lifts_what_its_strength_allows_and_no_more() {
    // Each body weighs 50 kg, and the bar's centre is half a metre from its hinge.
    for (share, lifts) in [(1.05, true), (0.95, false)] {
        let winch =
            hinge([1.0, 2.0], |hinge| hinge.motor = Some(AngularMotor { speed: 0.2, torque: share * 25.0 * G }));
        let lift = slider([3.0, 2.0], [0.0, 1.0], |rail| {
            rail.motor = Some(LinearMotor { speed: 0.2, force: share * 50.0 * G })
        });
        let bodies = tank().body(rect(1.0, 1.95, 2.0, 2.05), |_| {}).body(rect(2.5, 1.95, 3.5, 2.05), |_| {});
        let mut world = bodies.joint(0, None, winch).joint(1, None, lift).build();
        advance(&mut world, 0.6);
        for speed in [state(&world, 0).angular_velocity, state(&world, 1).velocity.y] {
            assert!(if lifts { (speed - 0.2).abs() < 1e-4 } else { speed < -0.2 }, "{share}: {speed}");
        }
    }
}

#[test]
fn a_motor_of_any_strength_stops_at_its_limit_however_often_it_is_set_or_saved() {
    let motor = Some(AngularMotor { speed: 2.0, torque: 1e30 });
    let gate = hinge([2.0, 2.0], |hinge| (hinge.angle, hinge.limits, hinge.motor) = (0.5, Some([0.0, 1.5]), motor));
    let mut world = tank().body(rect(2.0, 1.98, 2.3, 2.02), |_| {}).joint(0, None, gate).build();
    let mut untouched = World::new(&world.to_scene()).unwrap();
    for _ in 0..20 {
        let id = world.joints().next().unwrap();
        world.set_joint(id, &world.joint(id).unwrap()).unwrap();
        [&mut world, &mut untouched].into_iter().for_each(|each| advance(each, FRAME));
    }
    assert_eq!(state(&world, 0), state(&untouched, 0));
    for _ in 0..100 {
        world = World::new(&world.to_scene()).unwrap();
        advance(&mut world, FRAME);
    }
    assert_near(state(&world, 0).angle, 1.0, 1e-4);
    assert_near(state(&world, 0).position.distance([2.0, 2.0].into()), 0.15, 1e-3);
}

/// The joints' impulses are as large in a short step as in any, so the shorter it is, the larger the forces that it leaves.
#[test]
fn a_motor_that_other_joints_hold_back_is_not_upset_by_the_shortest_step() {
    let motor = AngularMotor { speed: 1000.0, torque: 1e30 };
    let speeds = [1e-6, 1e-9].map(|pause| {
        let bodies = tank()
            .body(rect(1.0, 2.0, 1.5, 2.2), |_| {})
            .body(rect(3.0, 3.0, 3.5, 3.2), |body| body.kind = BodyKind::Kinematic);
        let hinged = (0..16).fold(bodies, |tank, index| {
            let anchor = [0.5 + 0.1 * f64::from(index), 1.0 + 0.3 * f64::from(index % 3)];
            tank.joint(0, Some(1), hinge(anchor, |hinge| hinge.motor = (index == 0).then_some(motor)))
        });
        let mut world = hinged.build();
        let speeds = [pause, FRAME].repeat(10).into_iter().map(|seconds| {
            world.step(seconds).unwrap();
            assert!(states(&world).all(|body| (body.position + body.velocity + body.angle).is_finite()));
            fastest(&world)
        });
        speeds.fold(0.0, f64::max)
    });
    assert_near(speeds[1] / speeds[0], 1.0, 0.01);
}

#[test]
fn joints_between_free_bodies_keep_their_momentum_and_speeds_are_of_a_relative_to_b() {
    let motor = hinge([2.0, 2.0], |hinge| hinge.motor = Some(AngularMotor { speed: 4.0, torque: 1e4 }));
    let wheels = tank().weightless().body(ball(2.0, 2.0), |_| {}).body(ball(2.0, 2.0), |body| body.density = 1500.0);
    let mut world = wheels.joint(0, Some(1), motor).build();
    advance(&mut world, 1.0);
    assert_near(state(&world, 0).angular_velocity, 3.0, 1e-6);
    assert_near(state(&world, 1).angular_velocity, -1.0, 1e-6);
    assert_eq!(state(&world, 0).position, [2.0, 2.0].into(), "they overlap, but do not collide");
}

#[test]
fn a_light_chain_holds_a_heavy_end_through_a_swing_and_gains_no_energy() {
    for ratio in [20.0, 400.0] {
        let mut world = sized(6.0, 6.0)
            .chain([3.0, 3.0], 20, 0.1, true, |link| if link == 19 { 100.0 * ratio } else { 100.0 })
            .build();
        let heights = record(&mut world, 8.0, |world| {
            assert_below(widest_gap(world, 20, 0.1), 0.002);
            state(world, 19).position.y
        });
        assert_below(highest(&heights), 3.0);
        assert!(highest(&heights[60..]) > 2.0, "it swings up again");
    }
}

#[test]
fn a_straight_bridge_holds_a_load() {
    let bridge = tank().chain([0.5, 2.0], 12, 0.25, true, |_| 500.0).joint(11, None, hinge([3.5, 2.0], |_| {}));
    // The crate weighs as much as 17 planks.
    let mut world = bridge.body(rect(1.85, 2.05, 2.15, 2.35), |body| body.density = 2000.0).build();
    let gaps = record(&mut world, 6.0, |world| widest_gap(world, 12, 0.25));
    assert_below(highest(&gaps), 0.005);
    assert_below(state(&world, 12).position.distance([2.0, 2.19].into()), 0.1);
    assert_below(highest(&record(&mut world, 1.0, fastest)), 0.05);
}

#[test]
fn a_net_too_wide_to_factorise_hangs_together() {
    let at = |knot: usize| [0.5 + 0.06 * (knot % 50) as f64, 3.5 - 0.06 * (knot / 50) as f64];
    let net = (0..2500).fold(tank(), |tank, knot| {
        let tank = tank.body(Shape::circle(at(knot), 0.02), |_| {});
        let above = knot.checked_sub(50);
        let tank = tank.joint(knot, above, rod(at(knot), [at(knot)[0], at(knot)[1] + 0.06], |_| {}));
        if knot % 50 > 0 { tank.joint(knot, Some(knot - 1), rod(at(knot), at(knot - 1), |_| {})) } else { tank }
    });
    let mut world = net.build();
    advance(&mut world, 1.5);
    assert_below(state(&world, 2499).position.distance(at(2499).into()), 0.03);
}

#[test]
fn a_joint_breaks_past_its_force_and_takes_no_more_than_that_from_a_blow() {
    let mass = 500.0 * PI * 0.01;
    let hung = |share: f64, speed: f64| {
        let mut tank = tank().body(ball(2.0, 3.0), |body| body.velocity.y = -speed).joint(
            0,
            None,
            JointKind::Weld(Weld::new([2.0, 3.0])),
        );
        tank.0.joints[0].break_force = Some(share * mass * G);
        let mut world = tank.build();
        let id = world.joints().next().unwrap();
        world.step(FRAME).unwrap();
        (world.broken_joints() == [id], world)
    };
    assert!(!hung(1.01, 0.0).0 && hung(0.99, 0.0).0);
    let (is_broken, mut world) = hung(2.0, 5.0);
    assert_near(state(&world, 0).velocity.y, -5.0 + G * FRAME, 1e-6);
    world.step(FRAME).unwrap();
    assert!(is_broken && world.joints().count() + world.broken_joints().len() == 0);
}

#[test]
fn only_the_weakest_link_of_a_chain_breaks() {
    let links = (0..5usize).fold(tank(), |tank, link| {
        let y = 3.0 - 0.3 * link as f64;
        tank.body(ball(2.0, y), |_| {}).joint(link, link.checked_sub(1), rod([2.0, y], [2.0, y + 0.3], |_| {}))
    });
    let mut scene = links.0;
    scene.joints.iter_mut().for_each(|joint| joint.break_force = Some(200.0));
    let mut world = World::new(&scene).unwrap();
    let top = world.joints().next().unwrap();
    world.step(0.2).unwrap();
    assert_eq!(world.broken_joints(), [top]);
}

#[test]
fn a_joint_goes_with_its_body_and_what_hung_on_it_wakes() {
    let bodies = tank().obstacle(ball(2.0, 3.5)).body(ball(1.0, 0.1), |_| {}).body(ball(2.0, 2.0), |_| {});
    let mut world = bodies.joint(2, Some(0), rod([2.0, 2.0], [2.0, 3.5], |_| {})).build();
    advance(&mut world, 1.0);
    world.remove_body(id(&world, 1)).unwrap();
    assert_eq!(world.to_scene().joints[0].a, 1);
    world.set_body_pose(id(&world, 0), [2.0, 3.8], 0.0).unwrap();
    advance(&mut world, 1.0);
    assert_near(state(&world, 1).position.y, 2.3, 1e-3);
    let joint = world.joints().next().unwrap();
    world.remove_body(id(&world, 0)).unwrap();
    advance(&mut world, 2.0);
    assert_near(state(&world, 0).position.y, 0.1, 2e-3);
    assert_eq!(world.joint(joint).unwrap_err().kind(), ErrorKind::StaleId);
}

#[test]
fn a_chain_that_is_pulled_farther_than_it_reaches_stays_calm_and_recovers() {
    let chain = sized(8.0, 4.0).chain([1.0, 2.0], 20, 0.1, true, |_| 500.0);
    let tug = chain.body(Shape::circle([3.0, 2.0], 0.02), |body| body.kind = BodyKind::Kinematic);
    let mut world = tug.joint(19, Some(20), hinge([3.0, 2.0], |_| {})).build();
    for velocity in [[1.0, 0.3], [0.0, 0.0], [-1.1, -0.3]] {
        world.set_body_velocity(id(&world, 20), velocity, 0.0).unwrap();
        assert_below(highest(&record(&mut world, 2.0, fastest)), 4.0);
    }
    advance(&mut world, 1.0);
    assert_below(widest_gap(&world, 20, 0.1), 0.002);
}

#[test]
fn a_winch_that_pulls_a_crate_against_a_ceiling_leaves_it_there_calmly() {
    let rope = rod([2.0, 2.2], [2.0, 3.8], |rod| rod.rope = true);
    let room = tank().body(rect(1.8, 1.8, 2.2, 2.2), |_| {}).obstacle(rect(0.0, 3.0, 4.0, 3.2));
    let mut world = room.joint(0, None, rope).build();
    let id = world.joints().next().unwrap();
    // At half a metre a second, until the rope is 0.7 m too short.
    for frame in 1..=180 {
        let mut joint = world.joint(id).unwrap();
        let JointKind::Distance(rope) = &mut joint.kind else { unreachable!() };
        rope.length = Some(1.6 - 0.5 * FRAME * f64::from(frame));
        world.set_joint(id, &joint).unwrap();
        world.step(FRAME).unwrap();
        assert_below(fastest(&world), 0.5);
    }
    assert_below(highest(&record(&mut world, 2.0, fastest)), 0.05);
    assert_below(state(&world, 0).position.distance([2.0, 2.8].into()), 0.01);
}

#[test]
fn a_light_raft_floats_calmly_and_a_tethered_cork_stays_under() {
    let pool = || sized(3.0, 1.5).spacing(0.025).water(rect(0.0, 0.0, 3.0, 0.8));
    let mut raft = pool().chain([0.6, 0.84], 6, 0.3, false, |_| 100.0).build();
    advance(&mut raft, 8.0);
    assert_below(highest(&record(&mut raft, 2.0, fastest)), 0.05);
    assert_near(state(&raft, 3).position.y, 0.846, 0.02);

    let tether = rod([1.5, 0.3], [1.5, 0.0], |rod| rod.rope = true);
    let mut cork = pool().body(rect(1.35, 0.3, 1.65, 0.6), |body| body.density = 50.0).joint(0, None, tether).build();
    assert_below(highest(&record(&mut cork, 5.0, |world| state(world, 0).position.y)), 0.451);
    assert_below(fastest(&cork), 0.02);
}

#[test]
fn a_motor_drives_a_paddle_boat_either_way() {
    for way in [1.0, -1.0] {
        let paddle =
            |turn: f64| Shape::Box { center: [3.0, 0.92].into(), size: [0.9, 0.06].into(), angle: turn * PI / 3.0 };
        let motor = hinge([3.0, 0.92], |hinge| hinge.motor = Some(AngularMotor { speed: -4.0 * way, torque: 2000.0 }));
        let mut world = sized(8.0, 2.0)
            .spacing(0.04)
            .water(rect(0.0, 0.0, 8.0, 0.7))
            .body(Shape::polygon([[3.5, 0.85], [3.6, 0.6], [5.9, 0.6], [6.3, 0.85]]), |hull| hull.density = 300.0)
            .body(paddle(0.0), |wheel| (wheel.density, wheel.more_shapes) = (300.0, vec![paddle(1.0), paddle(2.0)]))
            .joint(1, Some(0), motor)
            .build();
        let start = state(&world, 0).position.x;
        advance(&mut world, 3.0);
        assert!((state(&world, 0).position.x - start) * way > 0.5, "{:?}", state(&world, 0));
    }
}

#[test]
fn a_bad_joint_is_refused_by_name_and_changes_nothing() {
    let mut world = tank().body(ball(1.0, 1.0), |_| {}).obstacle(ball(2.0, 1.0)).body(ball(3.0, 1.0), |_| {}).build();
    let [ball, wall, gone] = [0, 1, 2].map(|index| id(&world, index));
    world.remove_body(gone).unwrap();
    let pin = hinge([1.0, 1.0], |_| {});
    let (id, before) = (world.add_joint(&Joint::new(ball, None, pin)).unwrap(), world.state_hash());
    for (a, b, kind, message) in [
        (ball, Some(gone), pin, "b: must be a body in this world, got 3"),
        (ball, Some(ball), pin, "b: must be another body than a, or null for the world, got 1"),
        (wall, None, pin, "a: must be a dynamic body, unless b is one"),
        (
            ball,
            None,
            hinge([1.0, 1.0], |hinge| hinge.limits = Some([1.0, -1.0])),
            "limits: must have the low one first, got [1, -1]",
        ),
        (ball, None, slider([1.0, 1.0], [0.0, 0.0], |_| {}), "axis: must point somewhere, got [0, 0]"),
        (
            ball,
            None,
            rod([1.0, 1.0], [1.0, 1.0], |_| {}),
            "anchorB: must be apart from anchorA; a revolute joint ties one point",
        ),
    ] {
        let joint = Joint::new(a, b, kind);
        assert_eq!(world.add_joint(&joint).unwrap_err().to_string(), message);
        assert_eq!(world.set_joint(id, &joint).unwrap_err().to_string(), message);
        assert_eq!(world.state_hash(), before);
    }
    let refusal = (0..9000).find_map(|_| world.add_joint(&Joint::new(ball, None, pin)).err()).unwrap();
    assert_eq!(
        (refusal.to_string().as_str(), world.joints().count()),
        ("joint: a world holds at most 8192 joints", 8192)
    );
    world.step(FRAME).unwrap();
}

proptest! {
    #![proptest_config(seeded(150))]

    /// With no motor and no spring, nothing can be much faster than a fall from the top, even flung by a lever.
    #[test]
    fn joints_that_contradict_each_other_never_explode(
        densities in vec(100.0..2000.0, 4),
        joints in vec((0..4usize, 0..4usize, 0..5, [0.5..3.5, 0.5..3.5], [0.5..3.5, 0.5..3.5], 0.1..3.0), 3..12),
    ) {
        let mut tank = densities.iter().zip(0..).fold(tank(), |tank, (&density, place)| {
            let x = 0.5 + 0.8 * f64::from(place);
            tank.body(rect(x, 2.0, x + 0.5, 2.2), |body| body.density = density)
        });
        for (a, b, kind, here, there, length) in joints {
            tank = tank.joint(a, Some(b).filter(|&b| b != a), match kind {
                0 => hinge(here, |hinge| hinge.limits = Some([length, length + 0.2])),
                1 => slider(here, there, |rail| rail.limits = Some([length, length + 0.2])),
                2 => JointKind::Weld(Weld::new(here)),
                _ => rod(here, there, |rod| (rod.length, rod.rope) = (Some(length), kind == 3)),
            });
        }
        let speed = highest(&record(&mut tank.build(), 5.0, fastest));
        prop_assert!(speed < 2.0 * (2.0 * G * 4.0).sqrt(), "{speed}");
    }
}
