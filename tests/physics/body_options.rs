//! Compound bodies, collision filters, and the keys that change how a body answers forces.

use meniscus::{Body, BodyKind, Collides, DVec2, Pin, Scene, Shape, Vec2, World};

use crate::support::*;

fn area(points: &[Vec2]) -> f64 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| f64::from(a.perp_dot(*b))).sum::<f64>() / 2.0
}

#[test]
fn a_compound_body_has_the_mass_and_the_inertia_of_the_polygon_that_its_shapes_cover() {
    let letter = Shape::polygon([[1.0, 1.0], [3.0, 1.0], [3.0, 1.5], [1.5, 1.5], [1.5, 2.5], [1.0, 2.5]]);
    let [whole, parts] =
        [(letter, vec![]), (rect(1.0, 1.0, 3.0, 1.5), vec![rect(1.0, 1.0, 1.5, 2.5)])].map(|(first, more)| {
            let mut world = tank().body(first, |body| body.more_shapes = more).build();
            world.apply_impulse(id(&world, 0), [100.0, 0.0], Some([1.0, 2.5].into())).unwrap();
            let outlines = world.body_outlines(id(&world, 0)).unwrap();
            assert_eq!(outlines.iter().map(|points| area(points)).collect::<Vec<_>>(), [1.5]);
            state(&world, 0)
        });
    assert_below(whole.position.distance(parts.position) + whole.velocity.distance(parts.velocity), 1e-9);
    assert_near(parts.angular_velocity, whole.angular_velocity, 1e-9);
}

#[test]
fn shapes_that_abut_or_overlap_float_as_one_box_does() {
    let height = |first: Shape, more: Vec<Shape>| {
        let pool = sized(3.0, 1.5).spacing(0.025).water(rect(0.0, 0.0, 3.0, 0.8));
        let mut world = pool.body(first, |body| body.more_shapes = more).build();
        advance(&mut world, 2.0);
        state(&world, 0).position.y
    };
    let whole = height(rect(1.1, 0.7, 1.9, 1.0), vec![]);
    for overlap in [0.0, 0.2] {
        assert_near(height(rect(1.1, 0.7, 1.5 + overlap, 1.0), vec![rect(1.5, 0.7, 1.9, 1.0)]), whole, 0.005);
    }
}

#[test]
fn a_cup_of_three_boxes_holds_its_water_and_comes_back_from_a_scene() {
    let walls = vec![rect(1.0, 0.5, 1.1, 1.5), rect(1.9, 0.5, 2.0, 1.5)];
    let cup = sized(3.0, 2.0).spacing(0.025).solid(rect(-1.0, -1.0, 4.0, 0.3));
    let mut world =
        cup.body(rect(1.0, 0.4, 2.0, 0.5), |body| body.more_shapes = walls).water(rect(1.1, 0.5, 1.9, 1.0)).build();
    let count = world.particle_count();
    advance(&mut world, 1.0);
    world = World::new(&Scene::from_json(&world.to_scene().to_json()).unwrap()).unwrap();
    advance(&mut world, 1.0);
    assert_eq!(world.inside(&rect(1.0, 0.3, 2.0, 1.4)).unwrap().particles.len(), count);
    let lowest = world.body_outlines(id(&world, 0)).unwrap()[0].iter().map(|point| point.y).fold(9.0, f32::min);
    assert_near(lowest.into(), 0.3, 0.002);
}

#[test]
fn a_body_of_fixed_rotation_never_turns() {
    let tilted = Shape::Box { center: [1.0, 1.2].into(), size: [0.2, 0.7].into(), angle: 0.5 };
    let mut world = sized(2.0, 2.0)
        .spacing(0.04)
        .water(rect(0.0, 0.0, 0.7, 1.0))
        .body(tilted, |body| (body.fixed_rotation, body.angular_velocity) = (true, 3.0))
        .build();
    let swimmer = id(&world, 0);
    world.apply_impulse(swimmer, [20.0, 0.0], Some([1.0, 1.5].into())).unwrap();
    world.set_body_velocity(swimmer, [0.5, 0.0], 2.0).unwrap();
    advance(&mut world, 3.0);
    assert!(state(&world, 0).angle == 0.0 && state(&world, 0).position.y < 0.6);
    assert_eq!(world.set_body_pin(swimmer, Some(Pin::default())).unwrap_err().path(), "pin");
}

#[test]
fn gravity_scale_and_damping_follow_their_closed_forms() {
    let mut world = sized(4.0, 20.0)
        .body(Shape::circle([1.0, 10.0], 0.3), |body| body.gravity_scale = -0.5)
        .body(Shape::circle([3.0, 10.0], 0.3), |body| {
            (body.linear_damping, body.angular_damping, body.angular_velocity) = (2.0, 0.5, 10.0);
        })
        .build();
    advance(&mut world, 1.0);
    assert_near(state(&world, 0).velocity.y, 0.5 * G, 1e-9);
    assert_near(state(&world, 1).velocity.y, -G / 2.0 * (1.0 - libm::exp(-2.0)), 0.03);
    assert_near(state(&world, 1).angular_velocity, 10.0 * libm::exp(-0.5), 0.02);
}

#[test]
fn a_body_passes_through_what_either_filter_leaves_out() {
    let rest = |ball: fn(&mut Body), shelf: fn(&mut Body)| {
        let mut tank = tank().body(Shape::circle([2.0, 3.5], 0.1), ball).obstacle(rect(1.0, 1.9, 3.0, 2.0));
        shelf(&mut tank.0.bodies[1]);
        let mut world = tank.solid(rect(-1.0, -1.0, 5.0, 1.0)).build();
        advance(&mut world, 3.0);
        (state(&world, 0).position.y * 10.0).round().max(-1.0)
    };
    let [plain, crew]: [fn(&mut Body); 2] = [|_| {}, |body| body.group = Some("crew".into())];
    assert_eq!(rest(crew, |body| body.group = Some("other".into())), 21.0);
    assert_eq!(rest(plain, |body| body.collides.liquid = false), 21.0);
    assert_eq!(rest(|body| body.collides.terrain = false, plain), 21.0);
    assert_eq!(rest(crew, crew), 11.0);
    assert_eq!(rest(|body| body.collides.bodies = false, plain), 11.0);
    assert_eq!(rest(plain, |body| body.collides = Collides::LIQUID), 11.0);
    assert_eq!(rest(|body| body.collides = Collides::LIQUID, plain), -1.0);
}

#[test]
fn liquid_has_the_same_bits_with_bodies_that_it_does_not_meet() {
    let dam = || sized(2.0, 2.0).spacing(0.04).water(rect(0.0, 0.0, 1.0, 1.0));
    let mut worlds = [dam().build(), dam().build()];
    for kind in [BodyKind::Static, BodyKind::Dynamic] {
        let ghost = dynamic(rect(0.5, 0.0, 1.5, 0.3), |body| (body.kind, body.collides.liquid) = (kind, false));
        worlds[1].add_body(&ghost).unwrap();
    }
    worlds.iter_mut().for_each(|world| advance(world, 1.0));
    assert!(positions(&worlds[0]).eq(positions(&worlds[1])));
}

#[test]
fn a_body_that_has_fallen_out_of_the_world_costs_the_others_no_substeps() {
    let ball = || tank().body(Shape::circle([1.0, 3.0], 0.3), |body| body.velocity = DVec2::X);
    let lost = |body: &mut Body| (body.collides.terrain, body.velocity.y) = (false, -900.0);
    let mut worlds = [ball().build(), ball().body(Shape::circle([3.0, -50.0], 0.1), lost).build()];
    worlds.iter_mut().for_each(|world| advance(world, 1.0));
    assert_eq!(state(&worlds[0], 0), state(&worlds[1], 0));
}
