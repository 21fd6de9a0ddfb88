//! Soft bodies: their elasticity against closed forms, and what they may never do.

use meniscus::{
    Body, BodyId, BodyKind, DVec2, ErrorKind, Joint, JointKind, Mask, Pin, Pixels, Scene, Shape, Weld, World,
};

use crate::support::*;

fn jelly(stiffness: f64, density: f64) -> impl FnOnce(&mut Body) {
    move |body| (body.kind, body.stiffness, body.density) = (BodyKind::Soft, Some(stiffness), density)
}

fn thrown(stiffness: f64, velocity: [f64; 2]) -> impl FnOnce(&mut Body) {
    move |body| (body.kind, body.stiffness, body.velocity) = (BodyKind::Soft, Some(stiffness), velocity.into())
}

fn corners(world: &World, index: usize) -> Vec<DVec2> {
    world.body_outlines(id(world, index)).unwrap().iter().flatten().map(|point| point.as_dvec2()).collect()
}

/// The least and the greatest of each coordinate.
fn bounds(world: &World, index: usize) -> [DVec2; 2] {
    [DVec2::min, DVec2::max].map(|pick| corners(world, index).into_iter().reduce(pick).unwrap())
}

fn extent(world: &World, index: usize) -> DVec2 {
    bounds(world, index)[1] - bounds(world, index)[0]
}

fn area(world: &World, index: usize) -> f64 {
    let loops = world.body_outlines(id(world, index)).unwrap();
    let sides = loops.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    sides.map(|(from, to)| from.as_dvec2().perp_dot(to.as_dvec2()) / 2.0).sum()
}

/// With its bottom left corner at `x` and `y`.
fn cup(x: f64, y: f64, [width, height]: [f64; 2], wall: f64) -> Shape {
    let (right, inner) = (width - wall, wall);
    let points = [
        [0.0, 0.0],
        [width, 0.0],
        [width, height],
        [right, height],
        [right, inner],
        [inner, inner],
        [inner, height],
        [0.0, height],
    ];
    Shape::polygon(points.map(|[across, up]| [x + across, y + up]))
}

/// A `#` is inside.
fn letter(center: [f64; 2], pixel: f64, rows: &[&str]) -> Shape {
    let values = rows.concat().bytes().map(|each| if each == b'#' { 15 } else { 0 }).collect();
    let size = DVec2::new(rows[0].len() as f64, rows.len() as f64) * pixel;
    Shape::Mask(Mask::new(center, size, Pixels { columns: rows[0].len(), values }))
}

fn is_asleep(world: &mut World) -> bool {
    let before: Vec<_> = (0..world.bodies().count()).map(|index| corners(world, index)).collect();
    advance(world, 0.2);
    before.iter().enumerate().all(|(index, before)| *before == corners(world, index))
}

#[test]
fn a_block_squashes_as_it_lands_keeps_its_area_springs_back_and_sleeps() {
    for rate in [60.0, 240.0] {
        let mut world = tank().body(rect(1.6, 1.0, 2.4, 1.4), jelly(5e4, 600.0)).build();
        let mut flattest = 1.0f64;
        for _ in 0..rate as usize {
            world.step(1.0 / rate).unwrap();
            flattest = flattest.min(extent(&world, 0).y / 0.4);
            assert_near(area(&world, 0) / 0.32, 1.0, 0.02);
        }
        assert!((0.7..0.85).contains(&flattest), "{flattest}");
        advance(&mut world, 3.0);
        assert_near(extent(&world, 0).y / 0.4, 1.0, 0.02);
        assert!(is_asleep(&mut world));
    }
}

#[test]
fn a_light_load_strains_it_by_the_stress_over_youngs_modulus() {
    for (stiffness, [width, height]) in [(1e4, [0.4, 0.4]), (1e5, [1.0, 0.5]), (1e7, [0.3, 0.5])] {
        let (strain, left) = (0.02, 2.0 - width / 2.0);
        let mut world = tank()
            .body(rect(left, 0.0, left + width, height), |body| {
                jelly(stiffness, 1e-3 * stiffness)(body);
                (body.friction, body.gravity_scale) = (0.0, 0.0);
            })
            .body(rect(1.0, height, 3.0, height + 0.1), |lid| {
                (lid.density, lid.fixed_rotation) = (strain * stiffness * width / (G * 0.2), true);
            })
            .build();
        advance(&mut world, 3.0);
        assert_near((1.0 - extent(&world, 0).y / height) / strain, 1.0, 0.05);
    }
}

#[test]
fn a_bar_rings_at_the_frequency_of_its_first_mode() {
    let (stiffness, density, length) = (2e4, 800.0, 2.0);
    let mut world = tank().weightless().body(rect(1.0, 1.9, 3.0, 2.1), jelly(stiffness, density)).build();
    for way in [-1.0, 1.0] {
        world.apply_impulse(id(&world, 0), [way * 2.0, 0.0], Some([2.0 + way * 0.7, 2.0].into())).unwrap();
    }
    let mut crossings = Vec::new();
    for step in 1..=600 {
        let before = extent(&world, 0).x - length;
        world.step(1.0 / 240.0).unwrap();
        crossings.extend((before > 0.0 && extent(&world, 0).x <= length).then_some(f64::from(step) / 240.0));
    }
    assert_near((crossings[2] - crossings[0]) / 2.0 / (2.0 * length / (stiffness / density).sqrt()), 1.0, 0.05);
}

#[test]
fn its_wobble_leaves_its_mean_motion_alone() {
    let mut world = tank().weightless().body(rect(1.6, 1.8, 2.4, 2.2), jelly(2e4, 500.0)).build();
    let (mass, inertia) = (160.0, 160.0 * (0.64 + 0.16) / 12.0);
    world.apply_impulse(id(&world, 0), [0.0, 16.0], Some([2.4, 2.0].into())).unwrap();
    advance(&mut world, 5.0);
    let state = state(&world, 0);
    assert_below(state.velocity.distance(DVec2::Y * 16.0 / mass), 1e-9);
    assert_below(state.position.distance([2.0, 2.5].into()), 1e-6);
    assert_near(state.angular_velocity / (0.4 * 16.0 / inertia), 1.0, 0.01);
    assert_near(state.angle / (5.0 * state.angular_velocity), 1.0, 0.01);
}

#[test]
fn no_speed_takes_it_through_a_thin_wall_or_turns_it_inside_out() {
    for (stiffness, speed) in [1e3, 1e5, 1e8].into_iter().flat_map(|each| [5.0, 50.0, 900.0].map(|speed| (each, speed)))
    {
        let mut terrain = tank().solid(rect(-1.0, 0.96, 5.0, 1.0));
        terrain.0.field = 256;
        for floor in [terrain, tank().obstacle(rect(-1.0, 0.998, 5.0, 1.0))] {
            let shape = Shape::Box { center: [2.0, 2.5].into(), size: [0.5, 0.3].into(), angle: 0.4 };
            let mut world = floor.body(shape, thrown(stiffness, [0.1 * speed, -speed])).build();
            let last = world.bodies().count() - 1;
            for _ in 0..120 {
                world.step(FRAME).unwrap();
                let [low, high] = bounds(&world, last);
                assert!(
                    low.y > 0.98 && low.x > -0.02 && high.max_element() < 4.02,
                    "{stiffness} Pa at {speed} m/s: {low}"
                );
                assert_near(area(&world, last) / 0.15, 1.0, 0.2);
            }
            assert_near(area(&world, last) / 0.15, 1.0, 0.01);
        }
    }
}

#[test]
fn it_springs_back_from_a_press() {
    let mut world = tank()
        .body(rect(1.7, 0.0, 2.3, 0.6), jelly(5e4, 900.0))
        .body(rect(0.5, 0.7, 3.5, 1.5), |press| {
            (press.kind, press.velocity) = (BodyKind::Kinematic, [0.0, -0.5].into())
        })
        .build();
    advance(&mut world, 0.9);
    assert_near(extent(&world, 0).y, 0.25, 0.02);
    assert_near(area(&world, 0) / 0.36, 1.0, 0.03);
    // On through the floor, where there is no room for it at all.
    advance(&mut world, 0.6);
    world.remove_body(id(&world, 1)).unwrap();
    advance(&mut world, 8.0);
    assert_near(area(&world, 0) / 0.36, 1.0, 0.01);
    assert_below((extent(&world, 0) - 0.6).abs().max_element(), 0.05);
}

#[test]
fn it_hangs_on_a_peg_that_is_finer_than_its_mesh() {
    let mut world = tank()
        .body(cup(1.5, 1.2, [1.0, 0.6], 0.25), jelly(2e5, 500.0))
        .obstacle(Shape::circle([2.0, 1.0], 0.01))
        .build();
    world.set_body_pose(id(&world, 0), [2.0, 1.3], std::f64::consts::PI).unwrap();
    advance(&mut world, 5.0);
    assert!(state(&world, 0).position.y > 0.8);
    assert!(world.inside(&Shape::circle([2.0, 1.0], 0.001)).unwrap().bodies == [id(&world, 1)]);
}

#[test]
fn soft_and_rigid_bodies_stack_and_report_their_contacts() {
    let mut world = tank()
        .body(rect(1.6, 0.0, 2.4, 0.4), jelly(3e5, 800.0))
        .body(rect(1.6, 0.45, 2.4, 0.85), jelly(3e5, 800.0))
        .body(rect(1.8, 0.9, 2.2, 1.1), |steel| steel.density = 7800.0)
        .body(rect(1.85, 1.15, 2.15, 1.35), jelly(1e5, 500.0))
        .build();
    let mut pairs = Vec::new();
    for _ in 0..300 {
        world.step(FRAME).unwrap();
        pairs.extend(world.contact_events().iter().map(|event| (event.a, event.b)));
    }
    for index in 0..3 {
        assert!(pairs.contains(&(id(&world, index), Some(id(&world, index + 1)))));
        assert_near(
            state(&world, index + 1).position.y - state(&world, index).position.y,
            [0.4, 0.3, 0.2][index],
            0.025,
        );
    }
    assert!(is_asleep(&mut world));
}

#[test]
fn two_that_are_put_in_one_place_come_apart() {
    for shape in [rect(1.7, 0.0, 2.3, 0.4), Shape::circle([2.0, 0.3], 0.3)] {
        let mut world = tank().body(shape.clone(), jelly(1e5, 500.0)).body(shape, jelly(1e5, 500.0)).build();
        advance(&mut world, 3.0);
        assert!(state(&world, 0).position.distance(state(&world, 1).position) > 0.38);
    }
}

#[test]
fn its_arms_do_not_pass_through_each_other() {
    // It lies on its side, so its upper arm sinks onto the lower one.
    let mut world = tank().body(cup(1.7, 0.0, [0.6, 1.2], 0.15), jelly(3e4, 900.0)).build();
    world.set_body_pose(id(&world, 0), [2.0, 0.3], std::f64::consts::FRAC_PI_2).unwrap();
    advance(&mut world, 4.0);
    let tips =
        [0.29, 0.4].map(|y| world.raycast([bounds(&world, 0)[0].x + 0.25, 1.0], [bounds(&world, 0)[0].x + 0.25, y]));
    assert!(matches!(tips, [Ok(Some(_)), Ok(None)]), "{tips:?}");
}

#[test]
fn it_floats_by_its_density_and_sinks_if_it_is_denser() {
    for (stiffness, density) in [(1e5, 200.0), (2e4, 600.0), (1e7, 850.0), (5e4, 1500.0)] {
        let mut world = sized(2.0, 1.6)
            .water(rect(0.0, 0.0, 2.0, 0.7))
            .body(rect(0.6, 0.71, 1.4, 0.96), jelly(stiffness, density))
            .build();
        advance(&mut world, 6.0);
        let height = (0..180).map(|_| (advance(&mut world, FRAME), state(&world, 0).position.y).1).sum::<f64>() / 180.0;
        let draft = 0.25 * density / 1000.0;
        if density < 1000.0 {
            assert_near(height, 0.7 + 0.4 * draft - draft + 0.125, 0.012);
        } else {
            assert_near(bounds(&world, 0)[0].y, 0.0, 0.002);
        }
        assert_eq!(world.crushed_count(), 0);
    }
}

#[test]
fn it_sleeps_as_a_thin_strip_and_under_water() {
    let strip = tank().body(rect(1.0, 0.01, 3.0, 0.06), jelly(1e5, 500.0));
    let sunk = sized(2.0, 1.5).water(rect(0.0, 0.0, 2.0, 0.6)).body(rect(0.8, 0.0, 1.2, 0.2), jelly(3e4, 1500.0));
    for mut world in [strip, sunk].map(Tank::build) {
        advance(&mut world, 6.0);
        assert!(is_asleep(&mut world));
    }
}

#[test]
fn deep_water_does_not_distort_it() {
    let mut world = sized(1.2, 5.0)
        .spacing(0.03)
        .water(rect(0.0, 0.0, 1.2, 4.5))
        .body(rect(0.35, 0.5, 0.85, 1.0), jelly(1e4, 1000.0))
        .build();
    advance(&mut world, 2.0);
    let (center, side) = (state(&world, 0).position, 0.25 * 2f64.sqrt());
    assert_near(corners(&world, 0).iter().map(|corner| corner.distance(center)).fold(0.0, f64::max), side, 0.015);
}

#[test]
fn a_cup_holds_its_water_and_bulges_under_it() {
    let filled = |water: bool| {
        let tank = sized(2.0, 1.5).body(cup(0.55, 0.2, [0.9, 0.5], 0.15), jelly(4e5, 900.0));
        let mut world = if water { tank.water(rect(0.7, 0.35, 1.3, 0.58)) } else { tank }.build();
        advance(&mut world, 5.0);
        world
    };
    let (world, empty) = (filled(true), filled(false));
    let [low, high] = bounds(&world, 0);
    assert!(world.particle_count() > 300 && world.crushed_count() == 0);
    assert!(positions(&world).all(|at| at.x > low.x + 0.14 && at.x < high.x - 0.14 && at.y > 0.14));
    assert!(extent(&world, 0).x > extent(&empty, 0).x + 0.002);
}

#[test]
fn a_letter_keeps_its_hole_and_its_dot() {
    let o = letter([1.0, 0.8], 0.1, &["######", "######", "##..##", "##..##", "######", "######"]);
    let i = letter([3.0, 0.8], 0.1, &[".##.", ".##.", "....", "####", "####", "####"]);
    let mut world = tank().body(o, jelly(2e5, 700.0)).body(i, jelly(2e5, 700.0)).build();
    let before = [0, 1].map(|index| (area(&world, index), extent(&world, index)));
    assert_near(before[0].0, 0.32, 0.01);
    advance(&mut world, 4.0);
    for (index, (was, size)) in before.into_iter().enumerate() {
        assert_eq!(world.body_outlines(id(&world, index)).unwrap().len(), 2);
        assert_near(area(&world, index) / was, 1.0, 0.01);
        assert_below(extent(&world, index).distance(size), 0.03);
    }
}

#[test]
fn a_scene_brings_it_back_where_it_lies() {
    let el = letter([2.0, 1.0], 0.1, &["##...", "##...", "#####", "#####"]);
    let mut world = tank()
        .body(el, jelly(3e5, 700.0))
        .body(Shape::circle([1.0, 1.0], 0.2), |ball| ball.kind = BodyKind::Soft)
        .build();
    world.set_body_velocity(id(&world, 0), [1.0, 0.0], 5.0).unwrap();
    advance(&mut world, 4.0);
    let scene = Scene::from_json(&world.to_scene().to_json()).unwrap();
    assert_eq!(
        scene.bodies.iter().map(|body| (body.kind, body.stiffness)).collect::<Vec<_>>(),
        [(BodyKind::Soft, Some(3e5)), (BodyKind::Soft, None)]
    );
    let again = World::new(&scene).unwrap();
    for index in 0..2 {
        assert_eq!(state(&again, index), state(&world, index));
        assert!(
            corners(&again, index).iter().zip(corners(&world, index)).all(|(one, other)| one.distance(other) < 0.015)
        );
    }
}

#[test]
fn what_makes_no_sense_for_it_is_refused_by_name() {
    let mut world =
        tank().body(rect(1.0, 0.0, 2.0, 1.0), jelly(1e5, 500.0)).body(rect(3.0, 0.0, 3.5, 1.0), |_| {}).build();
    let ([soft, rigid], hash) = ([0, 1].map(|index| id(&world, index)), world.state_hash());
    let weld = |a: BodyId, b: Option<BodyId>| Joint::new(a, b, JointKind::Weld(Weld::new([2.0, 1.0])));
    let body =
        |adjust: fn(&mut Body)| dynamic(rect(0.0, 2.0, 1.0, 3.0), |body| (body.kind = BodyKind::Soft, adjust(body)).1);
    let refusals = [
        (world.set_body_pin(soft, Some(Pin::default())), "is soft"),
        (world.move_body(soft, [1.0, 1.0], 0.0), "is soft"),
        (world.add_joint(&weld(soft, None)).map(drop), "a: must not be a soft body"),
        (world.add_joint(&weld(rigid, Some(soft))).map(drop), "b: must not be a soft body"),
        (world.add_body(&body(|body| body.pin = Some(Pin::default()))).map(drop), "pin: is only for a dynamic body"),
        (world.add_body(&body(|body| body.fixed_rotation = true)).map(drop), "fixedRotation: is not for a soft body"),
        (world.add_body(&body(|body| body.stiffness = Some(0.0))).map(drop), "stiffness: must be from"),
        (world.add_body(&body(|body| body.stiffness = Some(f64::NAN))).map(drop), "stiffness: must be from"),
        (
            world.add_body(&body(|body| (body.kind, body.stiffness) = (BodyKind::Dynamic, Some(1e5)))).map(drop),
            "only for a soft body",
        ),
        (world.add_body(&body(|body| body.shape = Shape::circle([1.0, 1.0], 1e-300))).map(drop), "too small"),
        (world.add_body(&body(|body| body.shape = letter([1.0, 1.0], 0.1, &["..", ".."]))).map(drop), "too small"),
    ];
    for (result, words) in refusals {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{words}: {result:?}");
    }
    let rows = ["#.".repeat(40), ".".repeat(80)];
    let specks = letter([2.0, 2.0], 0.02, &[&rows[0][..], &rows[1]].repeat(40));
    assert_eq!(world.add_body(&dynamic(specks, jelly(1e5, 500.0))).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(world.state_hash(), hash);
}
