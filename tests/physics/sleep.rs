//! Bodies at rest fall asleep, and nobody can tell but by their standing exactly still.

use meniscus::{Blast, Body, BodyKind, DVec2, Operation, Pin, Shape, World};

use crate::support::*;

/// The indices of its bodies.
const SHELF: usize = 0;
const LOWER: usize = 1;
const UPPER: usize = 2;
const ON_TERRAIN: usize = 3;
const FAR: usize = 4;

/// Two boxes on a shelf, one on a ledge of terrain and one far away, all asleep.
fn asleep(shelf: BodyKind) -> World {
    let ledge = sized(8.0, 4.0).solid(rect(3.0, -1.0, 4.0, 1.0));
    let boxes = [(0.8, 1.0), (0.8, 1.4), (3.3, 1.0), (7.4, 0.0)].map(|(x, y)| rect(x, y, x + 0.4, y + 0.4));
    let tank = ledge.body(rect(0.5, 0.9, 1.5, 1.0), |body| body.kind = shelf);
    let mut world = boxes.into_iter().fold(tank, |tank, shape| tank.body(shape, |_| {})).build();
    advance(&mut world, 2.0);
    world
}

fn is_still(world: &World, index: usize) -> bool {
    (state(world, index).velocity, state(world, index).angular_velocity) == (DVec2::ZERO, 0.0)
}

#[test]
fn sleeping_bodies_keep_every_bit_and_go_on_touching_through_waking_and_a_restore() {
    let mut world = asleep(BodyKind::Static);
    let hash = world.state_hash();
    world.set_gravity([0.0, -G]).unwrap();
    world.step(1.0).unwrap();
    assert!(world.state_hash() == hash && (0..5).all(|index| is_still(&world, index)));

    let mut restored = tank().build();
    restored.restore(&world.snapshot().unwrap()).unwrap();
    for world in [&mut world, &mut restored] {
        world.apply_impulse(id(world, UPPER), [0.0, -0.01], None).unwrap();
        world.step(2.0).unwrap();
        assert_eq!(world.contact_events(), []);
        world.remove_body(id(world, UPPER)).unwrap();
        world.step(FRAME).unwrap();
        assert!(matches!(world.contact_events(), [parting] if !parting.began && parting.a == id(world, LOWER)));
    }
    assert_eq!(world.state_hash(), restored.state_hash());
}

#[test]
fn whatever_should_move_a_sleeping_body_does_and_leaves_a_far_one_asleep() {
    type Cause<'a> = (&'a str, BodyKind, usize, &'a dyn Fn(&mut World));
    let ball = |kind| {
        let mut ball = Body::new(kind, Shape::circle([0.3, 1.6], 0.15));
        (ball.velocity.x, ball.density) = (4.0, 2000.0);
        ball
    };
    let mut motor = Pin::default();
    (motor.point, motor.speed) = (Some(DVec2::new(1.2, 1.0)), Some(-2.0));
    let (fixed, kinematic) = (BodyKind::Static, BodyKind::Kinematic);
    let causes: [Cause; 16] = [
        ("an impulse", fixed, UPPER, &|world| world.apply_impulse(id(world, LOWER), [0.0, 600.0], None).unwrap()),
        ("a force", fixed, UPPER, &|world| world.apply_force(id(world, LOWER), [0.0, 4e4], None).unwrap()),
        ("a velocity", fixed, UPPER, &|world| world.set_body_velocity(id(world, LOWER), [0.0, 8.0], 0.0).unwrap()),
        ("a blast", fixed, UPPER, &|world| world.blast(Blast::new([0.6, 1.6], 0.5, 5.0)).unwrap()),
        ("a motor", fixed, UPPER, &|world| world.set_body_pin(id(world, LOWER), Some(motor)).unwrap()),
        ("a thrown ball", fixed, UPPER, &|world| _ = world.add_body(&ball(BodyKind::Dynamic)).unwrap()),
        ("a kinematic ball", fixed, UPPER, &|world| _ = world.add_body(&ball(kinematic)).unwrap()),
        ("a static body in it", fixed, UPPER, &|world| {
            world.add_body(&Body::new(fixed, rect(0.6, 1.45, 0.95, 1.75))).unwrap();
        }),
        ("a removed shelf", fixed, UPPER, &|world| {
            world.remove_body(id(world, SHELF)).unwrap();
        }),
        ("a moved shelf", fixed, UPPER, &|world| world.set_body_pose(id(world, SHELF), [5.0, 3.0], 0.0).unwrap()),
        ("a moved box", fixed, UPPER, &|world| world.set_body_pose(id(world, LOWER), [5.0, 3.0], 0.0).unwrap()),
        ("a sinking shelf", kinematic, UPPER, &|world| {
            world.set_body_velocity(id(world, SHELF), [0.0, -1.0], 0.0).unwrap();
        }),
        ("a rising shelf", kinematic, UPPER, &|world| world.move_body(id(world, SHELF), [1.0, 1.0], 0.0).unwrap()),
        ("a cut", fixed, ON_TERRAIN, &|world| world.edit_terrain(&Operation::Cut(rect(2.0, 0.5, 5.0, 1.0))).unwrap()),
        ("a mound", fixed, ON_TERRAIN, &|world| {
            world.edit_terrain(&Operation::Add(rect(3.0, 0.5, 4.0, 1.15))).unwrap()
        }),
        ("a jet", fixed, UPPER, &|world| {
            let mut jet = meniscus::Liquid::new(rect(0.1, 1.4, 0.7, 1.8));
            jet.velocity.x = 4.0;
            world.add_liquid(&jet).unwrap();
        }),
    ];
    for (name, shelf, index, cause) in causes {
        let mut world = asleep(shelf);
        let (moved, before, far) = (id(&world, index), state(&world, index).position, id(&world, FAR));
        let far_before = world.body(far).unwrap();
        cause(&mut world);
        advance(&mut world, 0.4);
        assert!(world.body(moved).unwrap().position.distance(before) > 0.1, "{name} moved nothing");
        assert_eq!(world.body(far).unwrap(), far_before, "{name} reached too far");
    }
}

#[test]
fn a_change_of_gravity_wakes_everything() {
    let mut world = asleep(BodyKind::Static);
    world.set_gravity([0.0, 2.0]).unwrap();
    advance(&mut world, 0.5);
    (LOWER..=FAR).for_each(|index| assert_near(state(&world, index).velocity.y, 1.0, 1e-3));
}

#[test]
fn a_sleeping_cork_rises_with_the_water() {
    let mut world = sized(2.0, 2.0).body(rect(1.2, 0.0, 1.6, 0.2), |body| body.density = 200.0).build();
    advance(&mut world, 1.0);
    assert!(is_still(&world, 0));
    // It is above where the cork can come to, which would stop it up.
    let tap = world.add_tap(&meniscus::Tap::new([0.2, 0.9], 0.2)).unwrap();
    advance(&mut world, 5.0);
    world.remove_tap(tap).unwrap();
    advance(&mut world, 15.0);
    // It still bobs on the waves.
    let mut mean_height = 0.0;
    for _ in 0..80 {
        advance(&mut world, 0.1);
        mean_height += state(&world, 0).position.y / 80.0;
    }
    // The water poured, the water displaced, and how far its middle floats above that.
    assert_near(mean_height, 0.5 + 0.008 + 0.06, 0.02);
}

#[test]
fn a_blow_meets_a_sleeping_row_as_it_does_one_that_is_awake() {
    let [awake, asleep] = [0.25, 2.0].map(|wait| {
        let row = (0..5).map(|place| 1.0 + 0.2 * f64::from(place)).map(|x| rect(x, 0.0, x + 0.2, 0.2));
        let mut world = row.fold(tank(), |tank, shape| tank.body(shape, |_| {})).build();
        advance(&mut world, wait);
        world.add_body(&dynamic(rect(0.6, 0.0, 0.8, 0.2), |body| body.velocity.x = 8.0)).unwrap();
        advance(&mut world, 0.05);
        state(&world, 4).velocity.x
    });
    assert!(awake > 0.5);
    assert_near(asleep, awake, 1e-3);
}

#[test]
fn what_is_only_slow_stays_awake() {
    let mut drifting = tank().weightless().body(rect(1.0, 1.0, 2.0, 2.0), |body| body.velocity.x = 1e-6).build();
    drifting.step(10.0).unwrap();
    assert_near(state(&drifting, 0).position.x, 1.5 + 1e-5, 1e-12);

    let mut falling = tank().body(rect(1.0, 1.0, 2.0, 2.0), |_| {}).build();
    falling.set_gravity([0.0, -1e-6]).unwrap();
    falling.step(10.0).unwrap();
    assert_near(state(&falling, 0).velocity.y, -1e-5, 1e-12);

    let belt = tank().body(rect(1.0, 0.5, 2.0, 0.6), |body| (body.kind, body.velocity.x) = (BodyKind::Kinematic, 1e-4));
    let mut carried = belt.body(rect(1.4, 0.6, 1.6, 0.8), |_| {}).build();
    carried.step(10.0).unwrap();
    assert_near(state(&carried, 1).position.x, 1.501, 1e-5);
}
