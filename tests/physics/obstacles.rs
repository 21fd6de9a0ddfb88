use meniscus::{Body, BodyKind, DVec2, Material, Shape};

use crate::support::*;

#[test]
fn nothing_tunnels_through_terrain_or_a_foil_at_any_speed() {
    for material in [Material::Water, Material::Beads] {
        for speed in [5.0, 60.0, 980.0] {
            for tank in [tank().solid(rect(2.0, -1.0, 2.25, 5.0)), tank().obstacle(rect(2.0, -1.0, 2.0001, 5.0))] {
                let mut world = tank.thrown(material, rect(0.4, 1.5, 1.0, 2.1), [speed, speed / 7.0]).build();
                let mut farthest: f64 = 0.0;
                for _ in 0..40 {
                    world.step(FRAME).unwrap();
                    farthest = positions(&world).fold(farthest, |farthest, position| farthest.max(position.x));
                }
                assert!((1.9..2.0).contains(&farthest), "{material:?} at {speed} m/s reached {farthest}");
            }
        }
    }
}

#[test]
fn a_foil_at_any_lean_holds_a_head_of_water_still() {
    for lean in [0.0, 0.37, 1.0] {
        let face = |y: f64| 1.51 + lean * y;
        let foil = Shape::polygon([
            [face(-1.0), -1.0],
            [face(-1.0) + 0.005, -1.0],
            [face(5.0) + 0.005, 5.0],
            [face(5.0), 5.0],
        ]);
        let pool = Shape::polygon([[0.0, 0.0], [face(0.0), 0.0], [face(1.48), 1.48], [0.0, 1.48]]);
        let mut world = tank().obstacle(foil).water(pool).build();
        advance(&mut world, 8.0);
        assert!(positions(&world).all(|position| position.x < face(position.y)));
        assert_near(volume_error(&world, 0.02), 0.0, 0.01);
        assert_below(rms_speed(&world), 0.008);
    }
}

#[test]
fn a_corner_stays_sharp_in_the_coarsest_field() {
    let mut tank = tank().weightless().obstacle(rect(2.0, 1.0, 3.0, 2.0));
    tank.0.field = 2;
    // Two rows of beads, a centimetre above and below the level of the corner.
    let mut world = tank.thrown(Material::Beads, rect(1.0, 1.98, 1.2, 2.02), [2.0, 0.0]).build();
    advance(&mut world, 1.0);
    for bead in world.particles() {
        assert_near(bead.velocity.x.into(), if bead.position.y > 2.0 { 2.0 } else { -1.4 }, 1e-5);
    }
}

#[test]
fn angle_and_position_act_on_the_centre_of_mass() {
    let mut world = tank().weightless().build();
    let mut body = Body::new(BodyKind::Static, Shape::polygon([[0.0, 0.0], [3.0, 0.0], [0.0, 0.6]]));
    let as_written = world.add_body(&body).unwrap();
    assert!(world.body(as_written).unwrap().position.abs_diff_eq(DVec2::new(1.0, 0.2), 1e-12));
    world.remove_body(as_written).unwrap();

    (body.position, body.angle) = (Some(DVec2::new(2.0, 1.5)), std::f64::consts::FRAC_PI_2);
    world.add_body(&body).unwrap();
    world.add_liquid(&meniscus::Liquid::new(rect(0.0, 0.0, 4.0, 4.0))).unwrap();
    let is_wet = |x, y| positions(&world).any(|position| position.distance(DVec2::new(x, y)) < 0.02);
    assert!(!is_wet(2.15, 3.0) && !is_wet(1.7, 0.6) && is_wet(1.7, 3.0) && is_wet(1.0, 0.2));
}

#[test]
fn a_new_body_pushes_water_aside_and_a_removed_one_lets_it_back() {
    let mut world = tank().spacing(0.04).water(rect(0.0, 0.0, 4.0, 1.0)).build();
    advance(&mut world, 0.1);
    let id = world.add_body(&Body::new(BodyKind::Static, rect(1.6, -1.0, 2.4, 0.8))).unwrap();
    assert!(!positions(&world).any(|position| (1.6..2.4).contains(&position.x) && position.y < 0.8));
    advance(&mut world, 25.0);
    assert_near(front(&world, |particle| particle.position.y), 1.16, 0.05);

    world.remove_body(id).unwrap();
    advance(&mut world, 25.0);
    assert_near(mean(&world, |particle| particle.position.y), 0.5, 0.015);
    assert_eq!((world.particle_count(), world.crushed_count()), (2500, 0));
    assert_eq!(world.remove_body(id).unwrap_err().to_string(), "id: must be a body in this world, got 1");
}

#[test]
fn water_runs_through_a_sieve_of_fine_pegs() {
    let sieve = (0..58).fold(tank(), |tank, peg| tank.obstacle(Shape::circle([0.07 * f64::from(peg), 1.0], 0.01)));
    let mut world = sieve.water(rect(0.0, 1.0, 4.0, 1.3)).build();
    advance(&mut world, 5.0);
    assert_below(front(&world, |particle| particle.position.y), 1.0);
}

#[test]
fn a_cup_of_foil_holds_water_at_its_corners() {
    let cup = tank()
        .obstacle(rect(0.69, 0.69, 1.31, 0.7))
        .obstacle(rect(0.69, 0.7, 0.7, 1.3))
        .obstacle(rect(1.3, 0.7, 1.31, 1.3));
    let mut world = cup.water(rect(0.7, 0.7, 1.3, 1.1)).build();
    advance(&mut world, 10.0);
    assert_near(mean(&world, |particle| particle.position.y), 0.9, 0.01);
}

#[test]
fn a_cup_that_is_moved_and_tilted_frame_by_frame_keeps_all_its_water() {
    for (wall, seconds) in [(0.06, FRAME), (0.01, 2.0 * FRAME)] {
        let (left, right, floor) = (1.6 + wall, 2.4 - wall, 1.0 + wall);
        let outside = [[1.6, 2.4], [1.6, 1.0], [2.4, 1.0], [2.4, 2.4]];
        let cup = Shape::polygon(outside.into_iter().chain([[right, 2.4], [right, floor], [left, floor], [left, 2.4]]));
        let tank = tank().body(cup, |body| body.kind = meniscus::BodyKind::Kinematic);
        let mut world = tank.water(rect(left, floor, right, 1.6)).build();
        let (start, count) = (state(&world, 0).position, world.particle_count());
        for step in 1..=(5.0 / seconds) as u32 {
            let swing = libm::sin(f64::from(step) * seconds);
            let offset = meniscus::DVec2::new(swing, 0.5) * swing * swing;
            world.move_body(id(&world, 0), start + offset, 0.3 * offset.x).unwrap();
            world.step(seconds).unwrap();
        }
        assert_eq!(positions(&world).filter(|position| position.y > 1.0).count(), count);
    }
}
