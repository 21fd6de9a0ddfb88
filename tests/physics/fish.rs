//! Fish: how they school, what they keep away from, and what becomes of them out of the water.

use meniscus::{Blast, BodyKind, DVec2, ErrorKind, Fish, Material, Operation, School, Shape, Stir, World};

use crate::support::*;

/// Metres, of a fish in a 4 m tank.
const LENGTH: f64 = 4.0 / 45.0;

/// Metres per second.
const CRUISE: f64 = 3.0 * LENGTH;

/// Lengths: how high the middle of a fish flops. That is its clearance, its leap, and half a frame at its first speed.
const FLOP: f64 = 0.2 + 0.7 + 0.11;

/// Water 1.6 m deep.
fn aquarium() -> Tank {
    sized(4.0, 2.25).water(rect(0.0, 0.0, 4.0, 1.6))
}

/// A school that faces to the right.
fn heading_right(x: f64, y: f64, radius: f64) -> Shape {
    Shape::Capsule { from: [x - radius / 9.0, y].into(), to: [x + radius / 9.0, y].into(), radius }
}

fn places(world: &World) -> Vec<DVec2> {
    world.fish().map(|fish| fish.position.as_dvec2()).collect()
}

fn average(world: &World, property: impl Fn(Fish) -> f32) -> f64 {
    world.fish().map(|fish| f64::from(property(fish))).sum::<f64>() / world.fish().len() as f64
}

/// For each fish, its distance in lengths from the nearest other, and the cosine of the angle between their velocities.
fn nearest_neighbors(world: &World) -> Vec<(f64, f64)> {
    let all: Vec<Fish> = world.fish().collect();
    let pair = |one: &Fish, other: &Fish| {
        let cosine = one.velocity.normalize().dot(other.velocity.normalize());
        (f64::from(one.position.distance(other.position)) / LENGTH, f64::from(cosine))
    };
    let nearest = |(index, one): (usize, &Fish)| {
        let others = all.iter().enumerate().filter(|(other, _)| *other != index);
        others.map(|(_, other)| pair(one, other)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    all.iter().enumerate().map(nearest).collect()
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Has `look` see the world after each frame.
fn watch(world: &mut World, seconds: f64, mut look: impl FnMut(&mut World)) {
    for _ in 0..(seconds / FRAME).round() as usize {
        advance(world, FRAME);
        look(world);
    }
}

fn assert_in_the_open(world: &World) {
    for at in places(world) {
        assert!(at.min(world.size() - at).min_element() > 0.0, "outside at {at}");
        assert_eq!(world.raycast(at, at).unwrap(), None, "in a solid at {at}");
    }
}

#[test]
fn strangers_gather_and_swim_one_way() {
    let mut tank = aquarium();
    for index in 0..40 {
        let (column, row) = (f64::from(index % 10), f64::from(index / 10));
        let at = DVec2::new(0.3 + 0.37 * column, 0.25 + 0.37 * row);
        let way = DVec2::new(libm::cos(2.4 * f64::from(index)), libm::sin(2.4 * f64::from(index)));
        tank = tank.fish(Shape::Capsule { from: at - way * 1e-3, to: at + way * 1e-3, radius: 1e-3 }, 1);
    }
    let mut world = tank.build();
    let measure = |world: &World| {
        let pairs = nearest_neighbors(world);
        (median(pairs.iter().map(|pair| pair.0)), median(pairs.iter().map(|pair| pair.1)))
    };
    let (distance, cosine) = measure(&world);
    assert!(distance > 4.0 && cosine < 0.5, "{distance} {cosine}");
    advance(&mut world, 20.0);
    let (distance, cosine) = measure(&world);
    assert!((0.7..1.6).contains(&distance) && cosine > 0.9, "{distance} {cosine}");
    assert_near(average(&world, |fish| fish.velocity.length()), CRUISE, 0.4 * CRUISE);
}

#[test]
fn they_swim_the_same_among_particles_so_fine_that_they_feel_only_a_sample() {
    for spacing in [0.02, 0.01, 0.0035] {
        let tank = sized(4.0, 2.25).spacing(spacing).obstacle(rect(1.0, 0.0, 1.1, 2.0)).water(rect(0.0, 0.0, 1.0, 0.6));
        let (mut world, mut speeds) = (tank.fish(heading_right(0.3, 0.3, 0.1), 6).build(), Vec::new());
        watch(&mut world, 5.0, |world| {
            assert!(places(world).iter().all(|at| (0.3 * LENGTH..0.6).contains(&at.y)), "{spacing}");
            speeds.push(average(world, |fish| fish.velocity.length()));
        });
        assert_near(median(speeds), CRUISE, 0.4 * CRUISE);
    }
}

#[test]
fn a_crowd_in_one_spot_spreads_out() {
    let mut world = aquarium().fish(Shape::circle([2.0, 0.8], 1e-9), 200).build();
    assert_eq!(median(nearest_neighbors(&world).iter().map(|pair| pair.0)), 0.0);
    advance(&mut world, 10.0);
    assert_below(0.5, median(nearest_neighbors(&world).iter().map(|pair| pair.0)));
}

#[test]
fn they_turn_back_from_the_surface_the_walls_and_the_bodies() {
    let tank = aquarium().solid(Shape::circle([1.0, 0.0], 0.6)).obstacle(rect(3.0, 0.0, 3.01, 1.0));
    let tank = tank.body(Shape::circle([2.0, 0.9], 0.25), |body| body.kind = BodyKind::Kinematic);
    let upward = Shape::Capsule { from: [0.5, 1.0].into(), to: [0.5, 1.2].into(), radius: 0.2 };
    let mut world = tank.fish(upward, 15).fish(heading_right(1.3, 1.0, 0.2), 15).build();
    let (mut near, mut touching, mut highest) = (0, 0, 0.0f64);
    watch(&mut world, 40.0, |world| {
        for at in places(world) {
            let from_post = (at - at.clamp([3.0, 0.0].into(), [3.01, 1.0].into())).length();
            let from_ball = at.distance([2.0, 0.9].into()) - 0.25;
            let room = [at.x, 4.0 - at.x, at.y, world.distance(at), from_post, from_ball];
            let room = room.into_iter().fold(f64::MAX, f64::min) / LENGTH;
            (near, touching) = (near + usize::from(room < 2.0), touching + usize::from(room < 0.3));
            highest = highest.max(at.y);
        }
    });
    // Blind fish would slide along whatever they met.
    assert!(near > 5000 && touching < near / 50, "{touching} of {near}");
    assert!((1.4..1.6).contains(&highest), "{highest}");
}

#[test]
fn falling_water_and_a_current_carry_them() {
    let mut falling = tank().water(Shape::circle([2.0, 3.0], 0.5)).fish(Shape::circle([2.0, 3.0], 0.2), 8).build();
    advance(&mut falling, 0.6);
    let middle = DVec2::new(2.0, mean(&falling, |particle| particle.position.y));
    assert!(middle.y < 1.3 && places(&falling).iter().all(|at| at.distance(middle) < 0.45));

    let [still, carried] = [0.0, -2.0].map(|speed| {
        let tank = tank().weightless().slack().thrown(Material::Water, Shape::circle([3.0, 2.0], 0.8), [speed, 0.0]);
        let mut world = tank.fish(heading_right(3.0, 2.0, 0.2), 8).build();
        advance(&mut world, 0.5);
        average(&world, |fish| fish.velocity.x)
    });
    assert_near(still, CRUISE, 0.3 * CRUISE);
    assert_near(carried - still, -2.0, 0.1);
}

#[test]
fn a_school_parts_around_a_stir_that_moves_no_water() {
    let center = DVec2::new(2.0, 0.8);
    let [(unwarned, _), (warned, passed)] = [false, true].map(|is_stirred| {
        let (mut world, mut nearest) = (aquarium().fish(heading_right(1.0, 0.8, 0.3), 30).build(), f64::MAX);
        let mut passed = [false; 2];
        watch(&mut world, 9.0, |world| {
            for at in places(world) {
                nearest = nearest.min(at.distance(center));
                passed[usize::from(at.y > center.y)] |= (at.x - center.x).abs() < 0.01;
            }
            let mut stir = Stir::new(center, DVec2::ZERO, 0.1);
            stir.rate = 0.0;
            is_stirred.then(|| world.stir(stir).unwrap());
        });
        (nearest, passed)
    });
    assert!(unwarned < 0.1 && warned > 0.3 && passed == [true; 2], "{unwarned} {warned} {passed:?}");
}

#[test]
fn they_dart_from_a_blast_that_is_too_weak_to_throw_them() {
    let [calm, frightened] = [0.0, 1e-3].map(|speed| {
        let mut world = aquarium().fish(heading_right(1.5, 0.8, 0.1), 4).build();
        world.blast(Blast::new([2.0, 0.8], 0.35, speed)).unwrap();
        advance(&mut world, 0.1);
        average(&world, |fish| fish.velocity.x)
    });
    assert!(calm > 0.0 && frightened < -1.5 * CRUISE, "{calm} {frightened}");
}

#[test]
fn a_stranded_fish_falls_freely_and_then_flops() {
    let mut world = tank().fish(heading_right(1.0, 3.0, 0.01), 1).build();
    advance(&mut world, 0.5);
    let fish = world.fish().next().unwrap();
    assert_near(fish.velocity.y.into(), -G * 0.5, 1e-4);
    assert_near(fish.velocity.x.into(), CRUISE, 1e-6);
    assert_near(fish.position.y.into(), 3.0 - G * 0.5 * (0.5 + FRAME) / 2.0, 1e-4);
    advance(&mut world, 0.5);
    let mut heights = Vec::new();
    watch(&mut world, 10.0, |world| heights.push(places(world)[0].y / LENGTH));
    let flops = heights.windows(2).filter(|pair| pair[0] < 0.5 && pair[1] >= 0.5).count();
    assert!((5..25).contains(&flops), "{flops}");
    assert!(heights.iter().all(|height| (0.19..FLOP).contains(height)));
}

#[test]
fn they_flop_down_a_gentle_beach_into_the_water() {
    let beach = Shape::polygon([[1.0, 0.0], [4.0, 0.0], [4.0, 0.9], [1.0, 0.5]]);
    let mut world = tank().obstacle(beach).water(rect(0.0, 0.0, 1.0, 0.48)).fish(rect(1.4, 0.7, 1.8, 0.9), 10).build();
    advance(&mut world, 40.0);
    assert!(places(&world).iter().all(|at| at.x < 1.0 && at.y < 0.48), "{:?}", places(&world));
}

#[test]
fn they_do_not_swim_up_the_dry_side_of_a_thin_wall() {
    let tank = tank().obstacle(rect(2.0, 0.0, 2.002, 3.0)).obstacle(rect(2.1, 0.0, 2.2, 3.0));
    let mut world = tank.water(rect(0.0, 0.0, 2.0, 2.0)).fish(rect(2.003, 1.0, 2.03, 1.8), 10).build();
    advance(&mut world, 1.5);
    assert!(places(&world).iter().all(|at| at.x > 2.0 && at.y < FLOP * LENGTH));
}

#[test]
fn they_wriggle_out_of_sand_and_are_slow_in_honey() {
    let mut buried = tank().fill(Material::Sand, rect(0.0, 0.0, 4.0, 0.5)).fish(rect(1.0, 0.1, 3.0, 1.0), 20).build();
    assert!(places(&buried).iter().any(|at| at.y < 0.2));
    advance(&mut buried, 4.0);
    assert!(places(&buried).iter().all(|at| (0.48..0.52 + FLOP * LENGTH).contains(&at.y)), "{:?}", places(&buried));

    let [water, honey] = [Material::Water, Material::Honey].map(|material| {
        let mut world = tank().fill(material, rect(0.0, 0.0, 4.0, 1.0)).fish(heading_right(1.0, 0.5, 0.2), 8).build();
        advance(&mut world, 1.0);
        average(&world, |fish| fish.velocity.length())
    });
    assert_near(honey / water, 0.25, 0.05);
}

#[test]
fn the_liquid_and_the_bodies_keep_their_bits_and_a_pool_sleeps_with_fish_in_it() {
    let [mut empty, mut stocked] = [0, 100].map(|count| {
        let tank = tank().water(rect(0.0, 0.0, 1.5, 2.0)).body(rect(2.0, 0.1, 2.4, 0.4), |_| {});
        tank.tap([3.0, 2.0], 0.1, |_| {}).fish(rect(0.0, 0.0, 3.0, 2.0), count).build()
    });
    for world in [&mut empty, &mut stocked] {
        world.blast(Blast::new([1.0, 1.0], 0.5, 3.0)).unwrap();
        advance(world, 2.0);
    }
    assert!(empty.particles().eq(stocked.particles()) && states(&empty).eq(states(&stocked)));

    let mut world = aquarium().fish(rect(1.0, 0.5, 2.0, 1.0), 20).build();
    advance(&mut world, 5.0);
    let asleep = Vec::from_iter(world.particles());
    advance(&mut world, 1.0);
    assert!(world.particles().eq(asleep));
    assert_below(0.5 * CRUISE, average(&world, |fish| fish.velocity.length()));
}

#[test]
fn they_make_way_for_new_solids_and_for_a_paddle() {
    let paddle = rect(1.2, 0.78, 2.8, 0.82);
    let tank = aquarium().body(paddle, |body| (body.kind, body.angular_velocity) = (BodyKind::Kinematic, 6.0));
    let mut world = tank.fish(rect(0.0, 0.0, 4.0, 1.6), 200).build();
    let is_covered = |world: &World, x: f64| places(world).iter().any(|at| at.distance([x, 0.5].into()) < 0.3);
    assert!(is_covered(&world, 0.5) && is_covered(&world, 3.5));
    world.edit_terrain(&Operation::Add(Shape::circle([0.5, 0.5], 0.4))).unwrap();
    world.add_body(&dynamic(Shape::circle([3.5, 0.5], 0.4), |_| {})).unwrap();
    assert_in_the_open(&world);
    watch(&mut world, 3.0, |world| assert_in_the_open(world));
    assert_eq!(world.fish().len(), 200);
    world.edit_terrain(&Operation::Add(rect(-9.0, -9.0, 9.0, 9.0))).unwrap();
    assert_eq!(world.fish().len(), 0);
}

#[test]
fn a_school_fills_the_free_part_of_its_shape_or_else_takes_the_nearest_room() {
    let mut world = tank().obstacle(rect(0.0, 0.0, 2.0, 4.0)).fish(Shape::circle([2.0, 2.0], 1.0), 100).build();
    assert!(places(&world).iter().all(|at| at.x > 2.0 && at.distance([2.0, 2.0].into()) < 1.0));
    assert_near(average(&world, |fish| fish.position.x), 2.0 + 4.0 / (3.0 * std::f64::consts::PI), 0.03);
    for buried in [Shape::circle([1.7, 1.0], 0.1), Shape::circle([9.0, 9.0], 0.1)] {
        world.add_fish(&School::new(buried, 5)).unwrap();
    }
    assert_eq!(world.fish().len(), 110);
    assert_in_the_open(&world);
}

#[test]
fn a_scene_of_the_moment_has_them_where_they_were_and_facing_the_same_way() {
    let mut world = aquarium().obstacle(rect(1.0, 0.0, 2.0, 0.5)).fish(rect(0.0, 0.0, 4.0, 1.5), 50).build();
    advance(&mut world, 3.0);
    let reopened = World::new(&world.to_scene()).unwrap();
    assert_eq!(places(&reopened), places(&world));
    let cosines = world.fish().zip(reopened.fish()).map(|(a, b)| a.velocity.normalize().dot(b.velocity.normalize()));
    assert_below(0.99, median(cosines.map(f64::from)));
}

#[test]
fn too_many_are_refused_and_change_nothing() {
    let mut world = tank().fish(rect(0.0, 0.0, 4.0, 4.0), 9999).build();
    let before = world.state_hash();
    for (count, kind) in [(2, ErrorKind::Limit), (usize::MAX, ErrorKind::Invalid)] {
        assert_eq!(world.add_fish(&School::new(rect(0.0, 0.0, 1.0, 1.0), count)).unwrap_err().kind(), kind);
    }
    assert_eq!(world.state_hash(), before);
    world.add_fish(&School::new(rect(0.0, 0.0, 1.0, 1.0), 1)).unwrap();
    let text = world.to_scene().to_json();
    assert_eq!(places(&World::new(&meniscus::Scene::from_json(&text).unwrap()).unwrap()), places(&world));
}
