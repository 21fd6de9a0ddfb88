//! What games ask for: contact events, sensors, forces on the liquid, outlines, and errors that can be told apart.

use std::f64::consts::PI;

use meniscus::{ContactEvent, DVec2, ErrorKind, Material, Push, Scene, Shape, Vec2, World};

use crate::support::*;

fn events(world: &mut World, seconds: f64) -> Vec<ContactEvent> {
    let frames = (0..(seconds / FRAME).round() as usize).map(|_| {
        world.step(FRAME).unwrap();
        world.contact_events().to_vec()
    });
    frames.flatten().collect()
}

#[test]
fn a_dropped_box_lands_once_at_the_speed_of_its_fall_and_then_says_nothing() {
    let mut world = tank().body(rect(1.0, 2.0, 1.4, 2.4), |body| body.restitution = 0.0).build();
    let [landing] = events(&mut world, 5.0)[..] else { panic!("it chattered") };
    assert!(landing.began && landing.a == id(&world, 0) && landing.b.is_none());
    assert_near(landing.speed, (2.0 * G * 2.0).sqrt(), 0.25);
    assert_near(landing.point.y, 0.0, 0.01);
    assert_eq!(landing.normal, DVec2::NEG_Y);
}

#[test]
fn two_balls_meet_and_part_within_one_long_step() {
    let ball = |x: f64, radius| Shape::circle([x, 2.0], radius);
    let mut world = tank()
        .weightless()
        .body(ball(1.0, 0.3), |body| (body.velocity.x, body.restitution) = (2.0, 0.9))
        .body(ball(2.0, 0.2), |body| body.velocity.x = -1.0)
        .build();
    world.step(0.4).unwrap();
    let [met, parted] = world.contact_events()[..] else { panic!("{:?}", world.contact_events()) };
    assert!(met.began && !parted.began && (met.a, met.b) == (id(&world, 0), Some(id(&world, 1))));
    assert_near(met.speed, 3.0, 1e-6);
    assert_near(met.normal.x, 1.0, 1e-6);
    assert_near(met.point.x, 1.3 + 2.0 / 6.0, 0.04);
    world.step(0.0).unwrap();
    assert!(world.contact_events().is_empty());
}

#[test]
fn a_near_miss_is_no_event_and_removing_a_body_ends_its_contacts() {
    let mut world = tank()
        .weightless()
        .obstacle(rect(1.0, 1.0, 3.0, 2.0))
        .body(Shape::circle([0.4, 2.21], 0.2), |body| body.velocity.x = 6.0)
        .build();
    assert_eq!(events(&mut world, 0.45), []);

    let mut world = tank().obstacle(rect(1.0, 1.0, 3.0, 2.0)).body(rect(1.5, 2.0, 2.0, 2.5), |_| {}).build();
    let (shelf, block) = (id(&world, 0), id(&world, 1));
    assert_eq!(events(&mut world, 1.0).len(), 1);
    world.remove_body(block).unwrap();
    let [end] = events(&mut world, 0.1)[..] else { panic!() };
    assert_eq!((end.began, end.a, end.b), (false, shelf, Some(block)));
}

#[test]
fn a_ball_on_the_floor_still_reports_the_wall_that_it_hits() {
    let mut world =
        tank().body(Shape::circle([2.0, 0.2], 0.2), |body| (body.velocity.x, body.friction) = (4.0, 0.0)).build();
    let found = events(&mut world, 0.6);
    let begun: Vec<_> =
        found.iter().filter(|event| event.began).map(|event| (event.normal, event.speed.round())).collect();
    assert_eq!(begun, [(DVec2::NEG_Y, 0.0), (DVec2::X, 4.0)]);
}

#[test]
fn a_sensor_reads_the_area_of_each_material() {
    let world = tank().water(rect(0.0, 0.0, 4.0, 1.0)).fill(Material::Oil, rect(0.0, 1.0, 4.0, 1.5)).build();
    let amounts = world.measure(&Shape::circle([2.0, 1.0], 0.5)).unwrap();
    assert_near(amounts[Material::Water.index()], PI / 8.0, 0.005);
    assert_near(amounts[Material::Oil.index()], PI / 8.0, 0.005);
    assert_eq!(amounts[Material::Sand.index()], 0.0);
}

#[test]
fn a_force_gives_its_impulse_once_and_only_to_what_it_names() {
    let mut world = tank()
        .weightless()
        .slack()
        .water(rect(1.0, 1.0, 2.0, 2.0))
        .fill(Material::Beads, rect(1.0, 3.0, 2.0, 3.5))
        .build();
    let mut push = Push::force(rect(0.0, 0.0, 4.0, 4.0), [3000.0, 0.0]);
    push.material = Some(Material::Water);
    world.push_liquid(&push).unwrap();
    for seconds in [0.0, 0.1, 0.1] {
        world.step(seconds).unwrap();
    }
    for particle in world.particles() {
        assert_near(particle.velocity.x.into(), if particle.material == Material::Water { 0.3 } else { 0.0 }, 0.005);
    }
}

fn area(points: &[Vec2]) -> f64 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| f64::from(a.perp_dot(*b))).sum::<f64>() / 2.0
}

#[test]
fn outlines_run_around_the_liquid_one_way_and_around_its_holes_the_other() {
    let world = tank()
        .obstacle(Shape::circle([2.0, 0.6], 0.3))
        .water(rect(0.0, 0.0, 4.0, 1.2))
        .fill(Material::Oil, Shape::circle([1.0, 3.0], 0.5))
        .build();
    let mut areas: Vec<f64> = world.outlines(None).unwrap().iter().map(|points| area(points)).collect();
    areas.sort_by(f64::total_cmp);
    assert_eq!(areas.len(), 3);
    for (found, expected) in areas.into_iter().zip([-0.09 * PI, 0.25 * PI, 4.8]) {
        assert_near(found, expected, 0.01);
    }
    let [oil] = &world.outlines(Some(Material::Oil)).unwrap()[..] else { panic!() };
    oil.iter().for_each(|point| assert_near(point.distance([1.0, 3.0].into()).into(), 0.5, 0.015));
}

#[test]
fn the_outlines_of_a_splash_hold_its_volume() {
    let mut world = tank().water(rect(0.0, 0.0, 2.0, 2.0)).build();
    for _ in 0..8 {
        advance(&mut world, 0.5);
        assert_near(world.outlines(None).unwrap().iter().map(|points| area(points)).sum(), 4.0, 0.25);
    }
}

#[test]
fn each_sort_of_error_has_its_kind_and_its_path() {
    let refused = |text: &str| Scene::from_json(text).and_then(|scene| World::new(&scene)).err().unwrap();
    let fill = r#""liquids": [{ "shape": { "type": "circle", "center": [2, 2], "radius": 1 } }]"#;
    let mut world = tank().body(rect(1.0, 1.0, 2.0, 2.0), |_| {}).build();
    let gone = id(&world, 0);
    world.remove_body(gone).unwrap();
    for (error, kind, path) in [
        (refused("{"), ErrorKind::Syntax, "scene"),
        (refused(r#"{ "version": 2 }"#), ErrorKind::NewerVersion, "version"),
        (refused(r#"{ "size": [4, 4], "field": "fine" }"#), ErrorKind::Invalid, "field"),
        (refused(&format!(r#"{{ "size": [4, 4], "maxParticles": 9, {fill} }}"#)), ErrorKind::Limit, "liquids"),
        (world.body(gone).unwrap_err(), ErrorKind::StaleId, "id"),
    ] {
        assert_eq!((error.kind(), error.path()), (kind, path));
    }
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let world = tank().water(rect(0.0, 0.0, 1.0, 1.0)).build();
    let seen = std::thread::scope(|threads| threads.spawn(|| world.particle_count()).join().unwrap());
    assert_eq!(std::thread::spawn(move || world.particle_count()).join().unwrap(), seen);
}
