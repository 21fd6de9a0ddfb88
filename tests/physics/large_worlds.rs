//! Worlds that are far larger than their liquid, which is then solved in windows.

use meniscus::{Body, BodyKind, Material, Operation, Shape, World};

use crate::support::*;

/// Hills, a paddle, a crate, honey, sand and a tap, far from the corner of a world of 20 million cells.
fn far_afield() -> World {
    let mut tank = sized(400.0, 80.0)
        .solid(Shape::circle([301.0, 30.0], 10.0))
        .obstacle(rect(299.0, 39.0, 299.03, 42.0))
        .obstacle(rect(302.0, 39.0, 302.5, 40.4))
        .body(rect(300.8, 40.8, 301.2, 41.0), |body| body.density = 400.0)
        .body(rect(300.0, 40.3, 300.6, 40.36), |body| (body.kind, body.angular_velocity) = (BodyKind::Kinematic, 3.0))
        .tap([301.5, 41.5], 0.1, |tap| (tap.material, tap.color) = (Material::Honey, Some([255, 0, 0])))
        .water(rect(299.1, 40.0, 300.6, 40.8))
        .thrown(Material::Sand, rect(301.0, 42.0, 301.3, 42.3), [9.0, 3.0]);
    tank.0.field = 1024;
    tank.build()
}

#[test]
fn a_world_with_new_windows_goes_on_as_one_whose_windows_have_been_patched() {
    let (mut world, mut twin) = (far_afield(), tank().build());
    for turn in 0..12 {
        let x = 300.0 + 0.2 * f64::from(turn);
        match turn % 3 {
            0 => world.edit_terrain(&Operation::Cut(Shape::circle([x, 39.9], 0.4))).unwrap(),
            1 => world.set_body_pose(id(&world, 1), [x + 0.7, 39.9], 0.1 * f64::from(turn)).unwrap(),
            _ => _ = world.add_body(&Body::new(BodyKind::Static, rect(x, 39.5, x + 0.01, 40.3))).unwrap(),
        }
        // A world of another size leaves nothing in the caches.
        twin.restore(&tank().build().snapshot().unwrap()).unwrap();
        twin.restore(&world.snapshot().unwrap()).unwrap();
        advance(&mut world, 0.25);
        advance(&mut twin, 0.25);
        assert_eq!(world.state_hash(), twin.state_hash(), "in turn {turn}");
    }
    assert!(world.particle_count() > 3500 && world.crushed_count() == 0);
}

#[test]
fn a_dam_break_in_the_corner_of_a_vast_world_has_the_bits_of_one_in_a_small_one() {
    // Both are whole cells wide, so that their outlines are traced on the same grid.
    let [small, vast] = [[2.56, 4.0], [400.0, 80.0]].map(|[width, height]| {
        let walls = sized(width, height).obstacle(rect(2.0, -1.0, 2.4, 3.5)).obstacle(rect(-1.0, 3.0, 2.4, 3.5));
        let mut world = walls.water(rect(0.0, 0.0, 1.0, 1.0)).build();
        advance(&mut world, 2.0);
        (
            world.particles().collect::<Vec<_>>(),
            world.pressure([0.5, 0.1]).unwrap(),
            world.outlines(None).unwrap().len(),
        )
    });
    assert!(small.1 > 1000.0 && small.2 > 0);
    assert!(small == vast);
}

#[test]
fn water_lies_still_and_keeps_its_volume_at_the_far_end_of_the_longest_world() {
    let basin = sized(655.0, 3.0).obstacle(rect(652.5, -1.0, 653.0, 4.0));
    let mut world = basin.water(rect(653.0, 0.0, 654.0, 1.0)).build();
    advance(&mut world, 40.0);
    assert!(positions(&world).all(|position| position.x > 653.0));
    assert_near(mean(&world, |particle| particle.position.y), 0.25, 0.005);
    assert_below(rms_speed(&world), 0.02);
}

#[test]
fn a_long_fall_into_a_long_lake_is_solved_in_parts_and_loses_nothing() {
    let lake = sized(100.0, 80.0).water(rect(0.0, 0.0, 100.0, 0.1));
    let mut world = lake.thrown(Material::Water, rect(1.0, 0.1, 1.04, 79.0), [0.0, -2.0]).build();
    let count = world.particle_count();
    advance(&mut world, 0.5);
    assert_eq!(world.particle_count(), count);
    assert_near(positions(&world).map(|position| position.y).fold(0.0, f64::max), 79.0 - 1.0 - G / 8.0, 0.1);
    assert_near(world.pressure([70.0, 0.03]).unwrap(), 1000.0 * G * 0.07, 100.0);
}

#[test]
fn rain_falls_freely_all_over_a_vast_world() {
    let drops = (0..500)
        .map(|index| Shape::circle([5.0 + 7.9 * f64::from(index % 50), 20.0 + 5.3 * f64::from(index / 50)], 0.05));
    let mut world = drops.fold(sized(400.0, 80.0).obstacle(rect(-1.0, -1.0, 401.0, 18.0)), Tank::water).build();
    advance(&mut world, 1.0);
    let in_the_air: Vec<_> = world.particles().filter(|particle| particle.position.y > 20.0).collect();
    assert_near(in_the_air.len() as f64 / world.particle_count() as f64, 0.9, 0.01);
    in_the_air.iter().for_each(|particle| assert_near(particle.velocity.y.into(), -G, 1e-3));
    assert!(positions(&world).all(|position| position.y > 18.0));
}

#[test]
fn a_moving_body_that_no_window_could_hold_is_refused() {
    let mut world = sized(400.0, 80.0).build();
    let mut slab = Body::new(BodyKind::Static, rect(0.0, 0.0, 400.0, 40.0));
    world.add_body(&slab).unwrap();
    slab.kind = BodyKind::Kinematic;
    assert!(world.add_body(&slab).unwrap_err().to_string().contains("may sweep at most 2400000 grid cells"));
}

#[test]
fn a_body_that_is_added_just_after_a_restore_leaves_no_wall_where_it_was_before() {
    let mut world = tank().obstacle(rect(1.0, -1.0, 1.3, 2.0)).water(rect(0.0, 0.0, 1.0, 0.6)).build();
    let (bytes, mut twin) = (world.snapshot().unwrap(), sized(1.0, 1.0).build());
    world.set_body_pose(id(&world, 0), [2.0, 0.5], 0.0).unwrap();
    advance(&mut world, 0.2);
    for world in [&mut world, &mut twin] {
        world.restore(&bytes).unwrap();
        world.add_body(&dynamic(Shape::circle([3.5, 3.5], 0.1), |_| {})).unwrap();
        advance(world, 0.2);
    }
    assert_eq!(world.state_hash(), twin.state_hash());
}
