//! What a body does depends on what is near it, and on nothing else.

use meniscus::{BodyKind, DVec2, Shape, World};

use crate::support::*;

/// The steel is the fourth body.
fn steel_on_foam(tank: Tank, floor: f64) -> Tank {
    [20.0, 20.0, 20.0, 7800.0].into_iter().enumerate().fold(tank, |tank, (level, density)| {
        let y = floor + 0.4 * level as f64;
        tank.body(rect(0.8, y, 1.2, y + 0.4), |body| body.density = density)
    })
}

/// Five rows of them, `pitch` apart along each.
fn crates(tank: Tank, columns: u32, corner: DVec2, pitch: f64) -> Tank {
    (0..5 * columns).fold(tank, |tank, index| {
        let corner = corner + DVec2::new(pitch * f64::from(index % columns), 0.2 * f64::from(index / columns));
        tank.body(Shape::rect(corner, corner + 0.2), |_| {})
    })
}

fn skipped_in(world: &mut World, frames: usize) -> usize {
    (0..frames).map(|_| world.step(FRAME).map(|()| world.skipped_pair_count()).unwrap()).sum()
}

#[test]
fn steel_stands_on_foam_with_the_same_bits_whatever_falls_elsewhere_in_a_world_of_any_size() {
    let mut alone = steel_on_foam(sized(2.0, 2.0), 0.0).build();
    let mut crowded = crates(steel_on_foam(sized(26.0, 40.0), 0.0), 66, DVec2::new(5.0, 1.0), 0.3).build();
    for _ in 0..8 {
        [&mut alone, &mut crowded].into_iter().for_each(|world| advance(world, 0.5));
        assert!(states(&alone).eq(states(&crowded).take(4)));
    }
    assert_below(state(&alone, 3).position.distance(DVec2::new(1.0, 1.4)), 0.01);
}

#[test]
fn steel_stands_on_foam_in_one_island_with_a_crowd() {
    let pallet = steel_on_foam(sized(12.0, 2.0), 0.1).body(rect(0.2, 0.0, 11.0, 0.1), |_| {});
    let mut world = crates(pallet, 40, DVec2::new(2.0, 0.1), 0.205).build();
    advance(&mut world, 4.0);
    assert_below(state(&world, 3).position.distance(DVec2::new(1.0, 1.5)), 0.01);
}

#[test]
fn a_tower_of_twenty_five_crates_stands() {
    let crates = (0..25).map(|level| 0.18 * f64::from(level)).map(|y| rect(1.0, y, 1.18, y + 0.18));
    let mut world = crates.fold(sized(2.0, 5.0), |tank, shape| tank.body(shape, |_| {})).build();
    advance(&mut world, 20.0);
    assert_below(state(&world, 24).position.distance(DVec2::new(1.09, 24.5 * 0.18)), 0.05);
}

#[test]
fn a_box_rests_on_the_top_one_of_many_long_shelves_level_or_tilted() {
    for (up, angle) in [(DVec2::Y, 0.0), (DVec2::new(-0.28, 0.96), libm::asin(0.28))] {
        let shape = |height: f64, size: [f64; 2]| Shape::Box {
            center: DVec2::new(10.0, 3.0) + up * height,
            size: size.into(),
            angle,
        };
        let shelves = (0..100).map(|level| shape(0.04 * f64::from(level), [18.0, 0.02]));
        let mut world = shelves.fold(sized(20.0, 12.0), Tank::obstacle).body(shape(4.27, [0.4, 0.4]), |_| {}).build();
        assert_eq!(skipped_in(&mut world, 120), 0);
        assert_near((state(&world, 100).position - DVec2::new(10.0, 3.0)).dot(up), 4.17, 0.002);
    }
}

#[test]
fn a_plank_touches_each_of_a_hundred_larger_posts() {
    let posts = (0..100).map(|post| 0.5 + 0.01 * f64::from(post)).map(|x| rect(x, 0.0, x + 0.008, 2.0));
    let pinned = posts.fold(tank(), |tank, post| tank.body(post, |body| body.pin = Some(Default::default())));
    let mut world = pinned.body(rect(0.5, 2.0, 1.5, 2.1), |_| {}).build();
    let mut touched = 0;
    for _ in 0..10 {
        assert_eq!(skipped_in(&mut world, 1), 0);
        touched +=
            world.contact_events().iter().filter(|event| event.began && event.b == Some(id(&world, 100))).count();
    }
    assert_eq!(touched, 100);
}

#[test]
fn a_heap_spawned_in_one_spot_is_reported_spreads_out_and_disturbs_nothing_else() {
    let place = |index: u32| DVec2::new(8.0, 2.0) + DVec2::new((index % 14).into(), (index / 14).into()) * 2e-3;
    let heap = (0..200).map(|index| Shape::circle(place(index), 0.1));
    let mut world = heap
        .fold(steel_on_foam(sized(16.0, 4.0), 0.0).obstacle(rect(2.0, 0.0, 3.0, 4.0)), |tank, ball| {
            tank.body(ball, |_| {})
        })
        .build();
    let mut alone = steel_on_foam(tank(), 0.0).build();
    assert!(skipped_in(&mut world, 1) > 10_000);
    skipped_in(&mut world, 178);
    assert_eq!(skipped_in(&mut world, 1), 0);
    advance(&mut alone, 3.0);
    assert_below(state(&world, 3).position.distance(state(&alone, 3).position), 0.01);
    let balls: Vec<DVec2> = states(&world).skip(5).map(|ball| ball.position).collect();
    assert!((0..200).all(|a| (0..a).all(|b| balls[a].distance(balls[b]) > 0.19)));
}

#[test]
fn a_fast_swarm_looks_ahead_to_its_nearest_says_so_and_is_stopped_by_a_foil() {
    let pebbles = (0..400).map(|index| DVec2::new(f64::from(index % 20), f64::from(index / 20)) * 0.021 + 1.0);
    let foil = tank().weightless().body(rect(2.0, -1.0, 2.002, 5.0), |body| body.kind = BodyKind::Kinematic);
    let throw = |tank: Tank, center| tank.body(Shape::circle(center, 0.01), |body| body.velocity.x = 15.0);
    let mut world = pebbles.fold(foil, throw).build();
    assert!(skipped_in(&mut world, 10) > 0);
    assert!(states(&world).skip(1).all(|pebble| pebble.position.x < 2.0));
}
