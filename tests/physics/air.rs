//! Trapped air: Boyle's law, suction, bubbles, and what they do to bodies.

use meniscus::{AirPocket, BodyKind, DVec2, Drain, Material, Operation, Scene, Shape, World};

use crate::support::*;

const ATMOSPHERE: f64 = 101_325.0;
const WEIGHT: f64 = 1000.0 * G;

impl Tank {
    fn air(self) -> Self {
        self.atmosphere(ATMOSPHERE)
    }

    fn atmosphere(mut self, pascals: f64) -> Self {
        self.0.atmosphere = pascals;
        self
    }

    fn pocket(mut self, point: [f64; 2], pressure: f64) -> Self {
        self.0.air.push(AirPocket::new(point, pressure));
        self
    }
}

fn polygon(points: &[[f64; 2]]) -> Shape {
    Shape::polygon(points.iter().copied())
}

/// Around these sides of its inside, with its mouth down.
fn bell([left, right]: [f64; 2], [mouth, roof]: [f64; 2], wall: f64) -> Shape {
    let [outer_left, outer_right, top] = [left - wall, right + wall, roof + wall];
    let inside = [[left, mouth], [left, roof], [right, roof], [right, mouth]];
    polygon(&[inside, [[outer_right, mouth], [outer_right, top], [outer_left, top], [outer_left, mouth]]].concat())
}

/// A world that has had these shapes emptied of liquid before its first step.
fn without(tank: Tank, shapes: &[Shape]) -> World {
    let mut world = tank.build();
    shapes.iter().for_each(|shape| _ = world.remove_liquid(shape, None).unwrap());
    world
}

fn water_in(world: &World, shape: Shape) -> f64 {
    world.measure(&shape).unwrap()[Material::Water.index()]
}

fn gauge(world: &World, x: f64, y: f64) -> f64 {
    world.pressure([x, y]).unwrap()
}

/// The mean of a measure over the frames of so many `seconds`.
fn mean_over(world: &mut World, seconds: f64, measure: impl Fn(&World) -> f64) -> f64 {
    let frames = (seconds / FRAME).round();
    let sum: f64 = (0..frames as usize).map(|_| world.step(FRAME).map(|()| measure(world)).unwrap()).sum();
    sum / frames
}

/// Joules for each metre of depth.
fn energy(world: &World) -> f64 {
    let each = mean(world, |each| each.velocity.length_squared() / 2.0 + G as f32 * each.position.y);
    each * 1000.0 * world.spacing() * world.spacing() * world.particle_count() as f64
}

fn diving_bell(atmosphere: f64, wall: f64) -> World {
    let tank = sized(2.0, 3.0).atmosphere(atmosphere).obstacle(bell([0.6, 1.4], [0.4, 1.2], wall));
    without(tank.water(rect(0.0, 0.0, 2.0, 2.6)), &[rect(0.6, 0.4, 1.4, 1.2)])
}

#[test]
fn the_air_in_a_diving_bell_follows_boyles_law() {
    for (atmosphere, wall) in [(ATMOSPHERE, 0.1), (30_000.0, 0.1), (1e6, 0.1), (ATMOSPHERE, 0.01)] {
        let mut world = diving_bell(atmosphere, wall);
        advance(&mut world, 5.0);
        let rise = mean_over(&mut world, 3.0, |world| water_in(world, rect(0.6, 0.4, 1.4, 1.2)) / 0.8);
        let pressure = mean_over(&mut world, 1.0, |world| gauge(world, 1.0, 1.1));
        let head = |rise: f64| WEIGHT * (2.6 - 0.4 * rise - 0.4 - rise);
        let expected = (0..99).fold(0.0, |rise, _| 0.8 * head(rise) / (atmosphere + head(rise)));
        assert_near(rise, expected, 0.02);
        assert_near(pressure, head(expected), 0.02 * head(expected));
    }
}

#[test]
fn without_an_atmosphere_the_bell_floods() {
    let mut world = diving_bell(0.0, 0.1);
    advance(&mut world, 3.0);
    assert_below(0.6, water_in(&world, rect(0.6, 0.4, 1.4, 1.2)));
}

#[test]
fn a_scene_and_a_snapshot_keep_each_pockets_pressure() {
    let mut world = diving_bell(ATMOSPHERE, 0.1);
    advance(&mut world, 6.0);
    let scene = Scene::from_json(&world.to_scene().to_json()).unwrap();
    let pressure = gauge(&world, 1.0, 1.1);
    assert!(scene.air.iter().any(|pocket| (pocket.pressure - ATMOSPHERE - pressure).abs() < 0.1));
    let mut loaded = World::new(&scene).unwrap();
    assert_eq!(loaded.to_scene().air, scene.air);
    assert_near(mean_over(&mut loaded, 0.3, |world| gauge(world, 1.0, 1.1)), pressure, 0.02 * pressure);
    assert_below(rms_speed(&loaded), rms_speed(&world) + 0.02);

    let mut twin = tank().build();
    for mut world in [world, World::new(&scene).unwrap()] {
        twin.restore(&world.snapshot().unwrap()).unwrap();
        [&mut world, &mut twin].into_iter().for_each(|world| advance(world, 0.3));
        assert_eq!(twin.state_hash(), world.state_hash());
    }
}

#[test]
fn a_diving_bell_falls_asleep_with_its_air_and_wakes_with_it() {
    let tank = sized(1.2, 1.2).air().obstacle(bell([0.4, 0.8], [0.2, 0.6], 0.08));
    let tank = tank.recipe("water", |water| water.damping = Some(2.0)).water(rect(0.0, 0.0, 1.2, 1.0));
    let mut world = without(tank, &[rect(0.4, 0.2, 0.8, 0.6)]);
    advance(&mut world, 12.0);
    let (hash, pressure) = (world.state_hash(), gauge(&world, 0.6, 0.5));
    advance(&mut world, 0.5);
    assert_eq!(world.state_hash(), hash);
    assert_near(pressure, WEIGHT * 0.76, 300.0);
    world.set_gravity([0.0, -2.0 * G]).unwrap();
    advance(&mut world, 2.0);
    assert_near(mean_over(&mut world, 1.0, |world| gauge(world, 0.6, 0.5)), 2.0 * WEIGHT * 0.73, 600.0);
}

#[test]
fn suction_holds_a_column_at_the_barometric_height() {
    for atmosphere in [5_000.0, 12_000.0, ATMOSPHERE] {
        let tank = sized(1.6, 2.4).atmosphere(atmosphere).obstacle(bell([0.68, 0.92], [0.2, 2.2], 0.08));
        let tank = tank.recipe("water", |water| water.damping = Some(3.0));
        let mut world = tank.water(rect(0.0, 0.0, 1.6, 0.4)).water(rect(0.68, 0.4, 0.92, 2.2)).build();
        advance(&mut world, 5.0);
        let column = mean_over(&mut world, 1.0, |world| {
            water_in(world, rect(0.68, 0.4, 0.92, 2.2)) / 0.24 - water_in(world, rect(0.0, 0.4, 0.6, 2.2)) / 0.6
        });
        assert_near(column, (atmosphere / WEIGHT).min(1.8), 0.04);
    }
}

/// From a tank whose level starts at 2.8 m, with its inlet at 2.1 m and its outlet at 1 m.
fn siphon(bore: f64) -> World {
    let arch = |grow: f64| [[1.2 - grow, 2.1], [1.2 - grow, 3.4 + grow], [2.4 + grow, 3.4 + grow], [2.4 + grow, 1.0]];
    let band =
        |outer, inner| polygon(&arch(outer).into_iter().chain(arch(inner).into_iter().rev()).collect::<Vec<_>>());
    let walls = [band(bore / 2.0 + 0.08, bore / 2.0), band(-bore / 2.0, -bore / 2.0 - 0.08)];
    let walls = walls.into_iter().chain([rect(-1.0, 1.7, 1.9, 1.8), rect(1.8, 1.7, 1.9, 3.0)]);
    let tank = walls.fold(tank().air(), Tank::obstacle);
    tank.water(rect(0.0, 1.8, 1.8, 2.8)).water(band(bore / 2.0, -bore / 2.0)).build()
}

#[test]
fn a_siphon_runs_until_it_draws_air() {
    let mut world = siphon(0.2);
    advance(&mut world, 1.0);
    assert_below(gauge(&world, 1.8, 3.4), -0.6 * WEIGHT);
    advance(&mut world, 9.0);
    assert_near(1.8 + water_in(&world, rect(0.0, 1.8, 0.8, 3.0)) / 0.8, 2.2, 0.15);
    assert_below(water_in(&world, rect(1.3, 3.3, 2.3, 3.5)), 0.05);
}

#[test]
fn an_upturned_bottle_glugs() {
    let side = |sign: f64| [[0.1, 1.0], [0.1, 1.2], [0.4, 1.5], [0.4, 2.4]].map(|[x, y]| [1.0 + sign * x, y]);
    let outer = |sign: f64| [[0.18, 1.0], [0.18, 1.17], [0.48, 1.47], [0.48, 2.48]].map(|[x, y]| [1.0 + sign * x, y]);
    let around = |side: &dyn Fn(f64) -> [[f64; 2]; 4]| -> Vec<_> {
        side(-1.0).into_iter().chain(side(1.0).into_iter().rev()).collect()
    };
    let glass = polygon(&around(&side).into_iter().chain(around(&outer).into_iter().rev()).collect::<Vec<_>>());
    let time_to_empty = |atmosphere| {
        let tank = sized(2.0, 2.6).atmosphere(atmosphere).obstacle(glass.clone()).water(polygon(&around(&side)));
        let mut world = without(tank, &[rect(0.0, 2.2, 2.0, 2.6)]);
        let mut areas = vec![water_in(&world, rect(0.0, 1.0, 2.0, 2.6))];
        while areas.last() > Some(&0.3) && areas.len() < 200 {
            advance(&mut world, 0.15);
            areas.push(water_in(&world, rect(0.0, 1.0, 2.0, 2.6)));
        }
        // A gulp is a flow that falls by a third, and then rises by half.
        let (mut gulps, mut turn, mut is_rising) = (0, 0.0f64, true);
        for flow in areas.windows(2).map(|pair| pair[0] - pair[1]) {
            let has_turned = if is_rising { flow < turn / 1.5 } else { flow > 1.5 * turn };
            (gulps, is_rising) = (gulps + u32::from(has_turned && !is_rising), is_rising != has_turned);
            turn = if is_rising { turn.max(flow) } else { turn.min(flow) };
        }
        (areas.len() as f64 * 0.15, gulps)
    };
    let [(pouring, _), (glugging, gulps)] = [0.0, ATMOSPHERE].map(time_to_empty);
    assert!(glugging > 3.0 * pouring && glugging < 30.0 && gulps >= 3, "{glugging} s in {gulps} gulps");
}

#[test]
fn a_bubble_rises_with_its_air_and_bursts() {
    let mut world = without(sized(1.6, 2.6).air().water(rect(0.0, 0.0, 1.6, 2.2)), &[Shape::circle([0.8, 0.4], 0.2)]);
    let under = |world: &World, y: f64| 1.6 * y - water_in(world, rect(0.0, 0.0, 1.6, y));
    let area = under(&world, 2.0);
    advance(&mut world, 1.0);
    assert_below(under(&world, 0.5), 0.1 * area);
    assert_near(under(&world, 2.0) / area, ATMOSPHERE / (ATMOSPHERE + WEIGHT * 1.2), 0.15);
    advance(&mut world, 7.0);
    assert_below(under(&world, 1.9), 0.15 * area);
}

#[test]
fn a_bubble_that_is_too_small_dissolves_without_a_kick() {
    let mut world = without(sized(1.0, 2.2).air().water(rect(0.0, 0.0, 1.0, 2.0)), &[rect(0.48, 0.2, 0.54, 0.26)]);
    for _ in 0..60 {
        world.step(FRAME).unwrap();
        // Into a void at this depth, water would burst at 6 m/s.
        assert_below(front(&world, |each| each.velocity.length()), 0.3);
    }
}

#[test]
fn a_dam_break_gains_no_energy_from_the_air_that_it_folds_in() {
    let mut world = sized(4.0, 3.0).air().water(rect(0.0, 0.0, 1.4, 2.4)).build();
    let (start, mut least, mut pockets) = (energy(&world), f64::INFINITY, 0);
    for _ in 0..40 {
        let now = mean_over(&mut world, 0.25, energy);
        assert_below(now, least.min(start) + 0.01 * start);
        (least, pockets) = (least.min(now), pockets + world.to_scene().air.len());
    }
    assert!(pockets > 10);
    assert_below(volume_error(&world, 0.02).abs(), 0.01);
}

#[test]
fn an_upturned_hull_floats_on_its_air() {
    let height_after = |atmosphere| {
        let hull = sized(3.0, 2.0)
            .atmosphere(atmosphere)
            .body(bell([0.9, 2.1], [1.0, 1.4], 0.1), |body| body.density = 1300.0);
        let mut world = hull.recipe("water", |water| water.damping = Some(1.0)).water(rect(0.0, 0.0, 3.0, 1.0)).build();
        advance(&mut world, 4.0);
        (
            mean_over(&mut world, 1.0, |world| state(world, 0).position.y),
            gauge(&world, 1.5, state(&world, 0).position.y),
        )
    };
    let [(sunk, _), (afloat, pressure)] = [0.0, ATMOSPHERE].map(height_after);
    assert!(sunk < 0.8 && afloat > 1.1);
    // Its weight, less what its walls displace.
    assert_near(pressure * 1.2, WEIGHT * (1.3 * 0.22 - 0.2 * 0.2), 0.1 * WEIGHT * 0.25);
}

/// A bore from x = 0.4 to 0.8, with its closed end on the floor.
fn cylinder() -> Tank {
    sized(1.2, 3.0).air().obstacle(rect(0.3, 0.0, 0.4, 2.6)).obstacle(rect(0.8, 0.0, 0.9, 2.6))
}

#[test]
fn a_dry_piston_rests_on_the_air_under_it_and_sleeps() {
    let mut world =
        cylinder().body(rect(0.402, 2.0, 0.798, 2.3), |body| (body.density, body.friction) = (1e4, 0.0)).build();
    advance(&mut world, 12.0);
    let (load, hash) = (1e4 * 0.3 * G, world.state_hash());
    assert_near(gauge(&world, 0.6, 0.5), load, 0.02 * load);
    assert_near(state(&world, 2).position.y - 0.15, 2.0 * ATMOSPHERE / (ATMOSPHERE + load), 0.03);
    advance(&mut world, 0.5);
    assert_eq!(world.state_hash(), hash);
    world.remove_body(id(&world, 2)).unwrap();
    advance(&mut world, FRAME);
    assert_eq!(gauge(&world, 0.6, 0.5), 0.0);
}

#[test]
fn a_sealed_syringe_pulls() {
    let barrel = sized(2.0, 2.4).air().obstacle(rect(0.7, 0.2, 0.8, 2.3)).obstacle(rect(1.2, 0.2, 1.3, 2.3));
    for gap in [0.0, 0.3] {
        let plunger = rect(0.8, 0.6 + gap, 1.2, 0.8 + gap);
        let tank = Tank(barrel.0.clone())
            .body(plunger, |body| (body.kind, body.velocity) = (BodyKind::Kinematic, DVec2::Y * 0.4));
        let mut world = tank.water(rect(0.0, 0.0, 2.0, 0.6)).build();
        advance(&mut world, 2.5);
        let drawn = water_in(&world, rect(0.8, 0.6, 1.2, 2.4)) / 0.4;
        let expansion = gap * (ATMOSPHERE / (ATMOSPHERE - WEIGHT * 1.25) - 1.0);
        assert_near(drawn, 1.0 - expansion, 0.05);
    }
}

#[test]
fn loose_dry_bodies_fall_as_they_do_without_air() {
    let [bare, in_air] = [0.0, ATMOSPHERE].map(|atmosphere| {
        let plank = polygon(&[[1.2, 0.0], [1.26, 0.08], [0.06, 0.98], [0.0, 0.9]]);
        let tank = sized(4.0, 2.0).atmosphere(atmosphere).body(plank, |body| body.friction = 0.0);
        let tank =
            tank.body(rect(2.5, 0.0, 2.6, 0.6), |_| {}).body(rect(3.2, 0.0, 3.3, 0.6), |body| body.velocity.x = 2.0);
        let mut world = tank.body(rect(2.5, 0.6, 3.3, 0.7), |body| body.velocity.y = 2.0).build();
        advance(&mut world, 0.4);
        states(&world).map(|body| body.position).collect::<Vec<_>>()
    });
    bare.iter().zip(in_air).for_each(|(bare, in_air)| assert_below(bare.distance(in_air), 0.02));
}

#[test]
fn a_cave_follows_boyles_law_through_edits() {
    let mut scene = sized(4.0, 2.0).air().solid(rect(-1.0, -1.0, 5.0, 1.6)).pocket([1.0, 0.8], 2e5).0;
    scene.field = 200;
    scene.terrain.extend([rect(0.4, 0.4, 1.6, 1.2), rect(2.8, 0.4, 3.6, 1.2)].map(Operation::Cut));
    let mut world = World::new(&scene).unwrap();
    let mut edit = |operation: Operation, expected: [f64; 2]| {
        advance(&mut world, 2.0);
        world.edit_terrain(&operation).unwrap();
        advance(&mut world, FRAME);
        for (x, expected) in [0.6, 3.2].into_iter().zip(expected) {
            assert_near(gauge(&world, x, 0.8) + ATMOSPHERE, expected, 0.02 * expected);
        }
    };
    edit(Operation::Cut(rect(1.5, 0.4, 2.4, 1.2)), [1.2e5, ATMOSPHERE]);
    let merged = (2e5 * 1.2 + ATMOSPHERE * 0.8) / 3.2;
    edit(Operation::Cut(rect(2.3, 0.4, 2.9, 1.2)), [merged; 2]);
    edit(Operation::Add(rect(1.6, 0.2, 2.4, 1.4)), [merged / 0.75; 2]);
    edit(Operation::Cut(rect(3.3, 1.0, 3.5, 2.0)), [merged / 0.75, ATMOSPHERE]);
}

#[test]
fn air_links_pools_that_lie_far_apart() {
    // A long tunnel with a trap at each end. Water that is poured into one lifts that in the other.
    let mut tank =
        sized(8.0, 2.0).air().obstacle(bell([0.5, 7.5], [0.15, 0.9], 0.1)).obstacle(rect(1.0, 0.0, 7.0, 0.7));
    tank = tank.recipe("water", |water| water.damping = Some(3.0));
    let mut world = tank.water(rect(0.0, 0.0, 8.0, 0.4)).build();
    advance(&mut world, 6.0);
    let before = water_in(&world, rect(7.6, 0.0, 8.0, 2.0));
    world.add_liquid(&liquid(Material::Water, rect(0.0, 0.4, 0.4, 0.7))).unwrap();
    advance(&mut world, 5.0);
    let head = |world: &World, inner, outer| water_in(world, outer) / 0.4 - water_in(world, inner) / 0.5;
    let heads = [
        head(&world, rect(0.5, 0.0, 1.0, 0.9), rect(0.0, 0.0, 0.4, 2.0)),
        head(&world, rect(7.0, 0.0, 7.5, 0.9), rect(7.6, 0.0, 8.0, 2.0)),
    ];
    assert_below(before + 0.015, water_in(&world, rect(7.6, 0.0, 8.0, 2.0)));
    heads.into_iter().for_each(|head| assert_near(head, gauge(&world, 4.0, 0.8) / WEIGHT, 0.02));
}

#[test]
fn sand_lets_air_through_and_heaps_alike_at_any_pressure() {
    let [bare, pressed] = [None, Some(5e5)].map(|pressure| {
        let mut tank =
            sized(2.0, 1.6).obstacle(rect(0.0, 1.3, 2.0, 1.4)).fill(Material::Sand, rect(0.7, 0.3, 1.3, 1.1));
        if let Some(pressure) = pressure {
            tank = tank.air().pocket([0.2, 0.8], pressure);
        }
        let mut world = tank.build();
        advance(&mut world, 3.0);
        mean(&world, |each| each.position.y)
    });
    assert_near(pressed, bare, 0.05 * bare);
}

#[test]
fn jelly_floats_alike_at_any_pressure() {
    let [bare, pressed] = [None, Some(5e5)].map(|pressure| {
        let tank = sized(1.6, 1.6).obstacle(rect(0.0, 1.3, 1.6, 1.4)).water(rect(0.0, 0.0, 1.6, 0.6));
        let mut tank = tank.body(rect(0.5, 0.6, 1.1, 0.9), |body| body.kind = BodyKind::Soft);
        if let Some(pressure) = pressure {
            tank = tank.air().pocket([0.2, 1.1], pressure);
        }
        let mut world = tank.build();
        advance(&mut world, 4.0);
        [f32::max, f32::min].map(|farthest| {
            let heights =
                |world: &World| world.body_outlines(id(world, 1)).unwrap().concat().into_iter().map(|at| at.y);
            mean_over(&mut world, 2.0, |world| heights(world).reduce(farthest).unwrap().into())
        })
    });
    (0..2).for_each(|side| assert_near(pressed[side], bare[side], 0.015));
}

#[test]
fn a_viscous_siphon_that_gulps_air_is_never_flung() {
    let mut scene = Scene::from_json(include_str!("../../www/scenes/upright/pythagorean-cup.json")).unwrap();
    scene.spacing *= 0.55;
    let mut world = World::new(&scene).unwrap();
    let fastest = (0..150).map(|_| {
        mean_over(&mut world, FRAME, |world| {
            world.particles().map(|each| each.velocity.length()).fold(0.0, f32::max).into()
        })
    });
    // A fall through the whole world gives 9 m/s, and a bubble that bursts throws a few drops faster.
    assert_below(fastest.fold(0.0, f64::max), 15.0);
}

#[test]
fn a_drain_under_water_takes_as_much_as_without_air() {
    let [bare, in_air] = [0.0, ATMOSPHERE].map(|atmosphere| {
        let mut tank = sized(1.0, 1.4).atmosphere(atmosphere).water(rect(0.0, 0.0, 1.0, 1.0));
        tank.0.drains.push(Drain::new(rect(0.4, 0.0, 0.6, 0.1)));
        let mut world = tank.build();
        advance(&mut world, 0.5);
        water_in(&world, rect(0.0, 0.0, 1.0, 1.4))
    });
    assert_near(in_air, bare, 0.05);
}

#[test]
fn bad_air_is_refused_by_name() {
    for (keys, message) in [
        (r#""atmosphere": -1"#, "atmosphere: must be from 0 to"),
        (r#""air": [{ "point": [1, 1], "pressure": 1 }]"#, "air: needs an atmosphere"),
        (r#""atmosphere": 1, "air": [{ "point": [1, 1], "pressure": -1 }]"#, "air[0].pressure: must be from 0"),
        (r#""atmosphere": 1, "air": [{ "point": [1, 1] }]"#, "pressure"),
    ] {
        let built = Scene::from_json(&format!(r#"{{ "size": [2, 2], {keys} }}"#)).and_then(|scene| World::new(&scene));
        let error = built.err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}
