//! Pools at rest fall asleep, and nobody can tell but by their standing exactly still.

use meniscus::{Blast, Body, BodyKind, DVec2, Drain, Material, Operation, Push, Recipe, Shape, Stir, Tap, World};

use crate::support::*;

/// Three pools, each 1 m wide, between walls that are a little over a cell thick.
fn pools() -> Tank {
    let walls = sized(3.12, 2.0).obstacle(rect(1.0, -1.0, 1.06, 3.0)).obstacle(rect(2.06, -1.0, 2.12, 3.0));
    walls.water(rect(0.0, 0.0, 3.12, 0.5))
}

fn settled(tank: Tank, seconds: f64) -> World {
    let mut world = tank.build();
    advance(&mut world, seconds);
    world
}

/// For each third of the world, whether any of its particles moves in the next `seconds`.
fn moving(world: &mut World, seconds: f64) -> [bool; 3] {
    let third = world.size().x / 3.0;
    let thirds = |world: &World| {
        [0, 1, 2].map(|index| {
            let mut own: Vec<_> =
                world.particles().filter(|each| (f64::from(each.position.x) / third) as u32 == index).collect();
            own.sort_by_key(|particle| particle.id);
            own
        })
    };
    let before = thirds(world);
    advance(world, seconds);
    let after = thirds(world);
    [0, 1, 2].map(|index| before[index] != after[index])
}

#[test]
fn a_pool_that_sleeps_keeps_its_pressure_and_its_snapshot() {
    let mut world = settled(pools(), 3.0);
    assert_eq!(moving(&mut world, 1.0), [false; 3]);
    assert_near(world.pressure([1.5, 0.1]).unwrap(), 1000.0 * G * 0.4, 100.0);

    let mut twin = tank().build();
    twin.restore(&world.snapshot().unwrap()).unwrap();
    assert_eq!(moving(&mut twin, 1.0), [false; 3]);
    for world in [&mut world, &mut twin] {
        world.add_body(&dynamic(Shape::circle([1.5, 1.0], 0.1), |body| body.density = 3000.0)).unwrap();
        advance(world, 1.0);
    }
    assert_eq!(world.state_hash(), twin.state_hash());
}

#[test]
fn whatever_touches_a_pool_wakes_it_and_no_other() {
    fn spot() -> Shape {
        Shape::circle([1.56, 0.4], 0.1)
    }
    type Touch = fn(&mut World);
    let touches: [(&str, Touch); 11] = [
        ("a stone", |world| _ = world.add_body(&dynamic(Shape::circle([1.5, 0.9], 0.1), |_| {})).unwrap()),
        ("a wall", |world| _ = world.add_body(&Body::new(BodyKind::Static, spot())).unwrap()),
        ("a paddle", |world| {
            let paddle = world.add_body(&Body::new(BodyKind::Kinematic, Shape::circle([1.5, 1.5], 0.1))).unwrap();
            world.set_body_velocity(paddle, [0.0, -2.5], 0.0).unwrap();
        }),
        ("a drop", |world| world.add_liquid(&liquid(Material::Water, Shape::circle([1.5, 1.2], 0.05))).unwrap()),
        ("a tap", |world| _ = world.add_tap(&Tap::new([1.5, 1.2], 0.05)).unwrap()),
        ("a drain", |world| _ = world.add_drain(&Drain::new(spot())).unwrap()),
        ("a sponge", |world| _ = world.remove_liquid(&spot(), None).unwrap()),
        ("a stir", |world| world.stir(Stir::new([1.56, 0.4], [1.0, 0.0], 0.1)).unwrap()),
        ("a push", |world| world.push_liquid(&Push::acceleration(spot(), [20.0, 0.0])).unwrap()),
        ("a blast", |world| world.blast(Blast::new([1.56, 0.4], 0.2, 1.0)).unwrap()),
        ("terrain", |world| world.edit_terrain(&Operation::Add(Shape::circle([1.56, 0.0], 0.15))).unwrap()),
    ];
    let asleep = settled(pools(), 3.0).snapshot().unwrap();
    for (name, touch) in touches {
        let mut world = tank().build();
        world.restore(&asleep).unwrap();
        touch(&mut world);
        let [left, middle, right] = moving(&mut world, 0.5);
        // The field changes far from an edit, so that may wake the neighbours too.
        assert!(middle && (name == "terrain" || !left && !right), "{name}: {left}, {middle}, {right}");
        assert!(moving(&mut world, FRAME)[1], "{name} left it asleep");
    }
}

#[test]
fn a_slight_tilt_or_a_change_of_material_wakes_them_all() {
    let mut world = settled(pools(), 3.0);
    let middle = mean(&world, |particle| particle.position.x);
    world.set_gravity([0.2, -G]).unwrap();
    advance(&mut world, 40.0);
    // A surface of slope s moves the centre of mass by s L² / 12 h.
    assert_near(mean(&world, |particle| particle.position.x) - middle, 0.2 / G / 6.0, 0.0015);

    let (mut world, mut recipe) = (settled(pools(), 3.0), Recipe::new("water"));
    recipe.color = Some([255, 0, 0]);
    world.set_material(&recipe).unwrap();
    assert_eq!(moving(&mut world, FRAME), [false; 3]);
    recipe.density = Some(2000.0);
    world.set_material(&recipe).unwrap();
    advance(&mut world, 0.5);
    assert_near(world.pressure([0.5, 0.1]).unwrap(), 2000.0 * G * 0.4, 200.0);
}

#[test]
fn a_pool_runs_out_when_its_wall_is_taken_away() {
    let mut world = settled(sized(3.0, 2.0).obstacle(rect(1.0, -1.0, 1.2, 3.0)).water(rect(0.0, 0.0, 1.0, 0.5)), 3.0);
    assert_eq!(moving(&mut world, FRAME), [false; 3]);
    world.remove_body(id(&world, 0)).unwrap();
    advance(&mut world, 1.0);
    assert!(front(&world, |particle| particle.position.x) > 2.5);
}

#[test]
fn what_creeps_separates_or_is_undamped_stays_awake() {
    let pitch = sized(3.0, 1.0).recipe("honey", |recipe| recipe.viscosity = Some(1e6));
    let mut world = settled(pitch.fill(Material::Honey, rect(1.3, 0.0, 1.7, 0.5)), 5.0);
    assert_below(rms_speed(&world), 0.002);
    assert!(moving(&mut world, 0.5)[1]);

    let brine = sized(0.6, 1.0).recipe("oil", |recipe| recipe.density = Some(1010.0)).water(rect(0.0, 0.0, 0.6, 0.3));
    let mut world = settled(brine.fill(Material::Oil, rect(0.0, 0.3, 0.6, 0.6)), 80.0);
    let heavy: Vec<_> = world.particles().filter(|particle| particle.material == Material::Oil).collect();
    assert_below(heavy.iter().map(|particle| f64::from(particle.position.y)).sum::<f64>() / heavy.len() as f64, 0.25);

    world = settled(pools().recipe("water", |recipe| recipe.damping = Some(0.0)), 0.5);
    world.push_liquid(&Push::acceleration(rect(0.0, 0.0, 0.5, 1.0), [0.0, -0.2])).unwrap();
    advance(&mut world, 5.0);
    assert!(moving(&mut world, FRAME)[0]);
}

#[test]
fn a_dam_break_and_a_heap_of_sand_fall_asleep_in_the_end() {
    let mut world = settled(sized(1.5, 1.0).water(rect(0.0, 0.0, 0.6, 0.6)), 90.0);
    assert_eq!(moving(&mut world, 0.5), [false; 3]);
    let mut world = settled(sized(1.5, 1.0).fill(Material::Sand, rect(0.5, 0.0, 1.0, 0.5)), 30.0);
    assert_eq!(moving(&mut world, 0.5), [false; 3]);
}

#[test]
fn a_boat_sleeps_with_its_pool_and_wakes_with_it_afloat() {
    let calm = pools().recipe("water", |recipe| recipe.damping = Some(1.0));
    let mut world = settled(calm.body(rect(1.3, 0.42, 1.8, 0.58), |body| body.density = 500.0), 40.0);
    assert_eq!((moving(&mut world, 0.5), state(&world, 2).velocity), ([false; 3], DVec2::ZERO));
    let height = state(&world, 2).position.y;

    world.apply_impulse(id(&world, 2), [0.1, 0.0], None).unwrap();
    for _ in 0..30 {
        assert_eq!(moving(&mut world, FRAME), [false, true, false]);
        assert_near(state(&world, 2).position.y, height, 0.002);
    }
    advance(&mut world, 40.0);
    world.remove_liquid(&rect(1.06, 0.0, 2.06, 1.0), None).unwrap();
    advance(&mut world, 1.0);
    assert_near(state(&world, 2).position.y, 0.08, 0.005);
}
