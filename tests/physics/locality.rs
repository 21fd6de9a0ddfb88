//! Nothing in one place depends on what happens far away, or on the size of the world.

use meniscus::{BodyKind, DVec2, Drain, Material, Particle, Shape, Stir, World};

use crate::support::*;

/// The particles left of `x`, in the order of their ids.
fn left_of(world: &World, x: f32) -> Vec<Particle> {
    let mut particles: Vec<Particle> = world.particles().filter(|particle| particle.position.x < x).collect();
    particles.sort_by_key(|particle| particle.id);
    particles
}

fn after(seconds: f64, tank: Tank) -> World {
    let mut world = tank.build();
    advance(&mut world, seconds);
    world
}

fn colliding_drops() -> Tank {
    let drop = |tank: Tank, side: f64| {
        tank.thrown(Material::Water, Shape::circle([4.0 + 0.6 * side, 4.0], 0.4), [-3.0 * side, 0.0])
    };
    drop(drop(sized(10.0, 8.0).weightless(), -1.0), 1.0)
}

fn creeping_box(tank: Tank, x: f64, y: f64) -> Tank {
    tank.body(rect(x, y, x + 0.2, y + 0.2), |body| (body.kind, body.velocity.y) = (BodyKind::Kinematic, 0.01))
}

#[test]
fn two_drops_splash_alike_with_a_kinematic_body_far_away_or_near() {
    let alone = after(0.6, colliding_drops());
    assert!(rms_speed(&alone) > 2.0);
    assert!(after(0.6, creeping_box(colliding_drops(), 9.4, 0.4)).particles().eq(alone.particles()));
    // This one is in their pool, and they never touch it.
    assert_near(rms_speed(&after(0.6, creeping_box(colliding_drops(), 2.7, 3.9))) / rms_speed(&alone), 1.0, 0.01);
}

#[test]
fn a_wave_is_the_same_in_a_world_of_any_size() {
    let wave = |width, height| {
        let tank = sized(width, height).obstacle(rect(2.0, -1.0, 2.2, 1.9));
        after(4.0, tank.water(Shape::polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 0.6], [0.0, 0.9]])))
    };
    let small = wave(3.0, 2.0);
    assert!(rms_speed(&small) > 0.05);
    assert!(wave(3.0, 40.0).particles().eq(small.particles()));
    assert!(wave(40.0, 2.0).particles().eq(small.particles()));
}

/// Each of these once changed the substeps, the tolerance or the solver of all the liquid in a world.
#[test]
fn a_dam_break_takes_no_notice_of_what_goes_on_in_another_tank() {
    let tanks = || sized(9.0, 2.0).spacing(0.03).obstacle(rect(2.0, -1.0, 6.0, 3.0)).water(rect(0.0, 0.0, 1.0, 1.0));
    let alone = left_of(&after(1.5, tanks()), 2.0);
    let pool = || tanks().water(rect(6.0, 0.0, 9.0, 1.0));
    let raft =
        (0..20).map(f64::from).fold(pool(), |tank, i| tank.body(Shape::circle([6.1 + 0.14 * i, 1.1], 0.06), |_| {}));
    let others = [
        tanks().thrown(Material::Water, rect(6.0, 0.0, 8.0, 1.0), [200.0, 50.0]),
        tanks().fill(Material::Honey, rect(6.0, 0.0, 8.0, 1.5)).fill(Material::Sand, rect(8.0, 0.0, 9.0, 1.5)),
        tanks().tap([7.0, 1.5], 1.0, |tap| tap.color = Some([255, 0, 0])),
        pool().body(rect(7.0, 0.7, 8.0, 0.8), |body| (body.kind, body.angular_velocity) = (BodyKind::Kinematic, 20.0)),
        raft,
    ];
    for (index, tank) in others.into_iter().enumerate() {
        assert!(left_of(&after(1.5, tank), 2.0) == alone, "{index}");
    }
}

/// The two share only the bodies' substeps, and neither needs more than one a frame.
#[test]
fn pools_that_both_have_bodies_are_still_solved_apart() {
    let tanks = || sized(9.0, 2.0).spacing(0.04).obstacle(rect(2.0, -1.0, 6.0, 3.0)).water(rect(0.0, 0.0, 2.0, 0.8));
    let floating = || tanks().body(rect(0.6, 0.9, 1.4, 1.3), |_| {});
    let alone = after(2.0, floating());
    let together = after(2.0, creeping_box(floating().fill(Material::Honey, rect(6.0, 0.0, 9.0, 1.0)), 7.0, 0.5));
    assert_below(state(&alone, 1).position.y, 1.0);
    assert!(left_of(&together, 2.0) == left_of(&alone, 2.0) && state(&together, 1) == state(&alone, 1));
}

#[test]
fn pools_that_rush_together_meet_at_any_speed() {
    for speed in [5.0, 60.0, 250.0] {
        let block =
            |tank: Tank, x: f64, way: f64| tank.thrown(Material::Water, rect(x, 0.0, x + 8.0, 1.0), [way * speed, 0.0]);
        let mut world = block(block(sized(30.0, 1.0).spacing(0.05).weightless().slack(), 1.0, 1.0), 21.0, -1.0).build();
        let count = world.particle_count() as u32;
        advance(&mut world, 8.4 / speed);
        let crossed = world.particles().filter(|each| (each.id < count / 2) != (each.position.x < 15.0));
        assert!(crossed.count() < count as usize / 10, "{speed}");
    }
}

#[test]
fn dye_and_ids_stay_with_their_particles_as_pools_part_and_merge() {
    let mut tank = sized(8.0, 1.0).spacing(0.04).weightless().slack().water(rect(0.2, 0.1, 1.0, 0.9));
    tank = tank.thrown(Material::Water, rect(1.2, 0.3, 1.6, 0.7), [2.0, 0.0]).water(rect(7.0, 0.2, 7.6, 0.8));
    tank.0.liquids[1].color = Some([255, 0, 0]);
    let mut world = tank.build();
    let looks = |world: &World| left_of(world, 8.0).iter().map(|each| (each.id, each.color)).collect::<Vec<_>>();
    let before = looks(&world);
    advance(&mut world, 2.5);
    assert!(looks(&world) == before);
    assert!(world.particles().all(|each| (each.color == [255, 0, 0]) == (6.1..6.7).contains(&each.position.x)));
}

#[test]
fn a_drain_shares_its_rate_among_pools() {
    let mut tank = sized(8.0, 1.0).obstacle(rect(1.0, -1.0, 7.0, 2.0)).water(rect(0.0, 0.0, 8.0, 0.5));
    tank.0.drains.push(Drain::new(rect(0.0, 0.0, 8.0, 1.0)));
    tank.0.drains[0].rate = Some(0.2);
    let mut world = tank.build();
    for _ in 0..60 {
        world.stir(Stir::new([0.5, 0.3], DVec2::X * 80.0, 0.3)).unwrap();
        world.step(FRAME).unwrap();
    }
    assert_near(world.particle_count() as f64 * 4e-4, 0.8, 1e-3);
}
