//! Water against terrain and static bodies, as they stand and as they are edited.

use meniscus::{Body, BodyKind, DVec2, Material, Operation, Pin, Shape};

use crate::support::*;

#[test]
fn a_concave_cup_keeps_its_water() {
    let cup = [[1.0, 3.0], [1.2, 1.0], [2.8, 1.0], [3.0, 3.0], [2.97, 3.0], [2.77, 1.03], [1.23, 1.03], [1.03, 3.0]];
    let mut world = tank()
        .obstacle(Shape::polygon(cup))
        .water(Shape::polygon([[1.22, 1.02], [2.78, 1.02], [2.84, 1.6], [1.11, 2.1]]))
        .build();
    advance(&mut world, 5.0);
    assert!(positions(&world).all(|position| position.y > 1.03 && (1.03..2.97).contains(&position.x)));
}

#[test]
fn particles_with_no_room_left_are_counted() {
    let mut world = tank().spacing(0.1).water(rect(0.0, 0.0, 4.0, 1.0)).build();
    world.add_body(&Body::new(BodyKind::Static, rect(-1.0, -1.0, 5.0, 5.0))).unwrap();
    world.step(FRAME).unwrap();
    assert_eq!((world.particle_count(), world.crushed_count()), (0, 400));
}

#[test]
fn a_new_body_pushes_no_water_through_a_wall() {
    let wall = || rect(1.85, -1.0, 2.15, 5.0);
    for tank in
        [tank().solid(wall()), tank().obstacle(wall()), tank().body(wall(), |body| body.kind = BodyKind::Kinematic)]
    {
        let mut world = tank.water(rect(0.0, 0.0, 2.0, 1.0)).build();
        world.add_body(&Body::new(BodyKind::Static, rect(1.0, -1.0, 1.9, 2.0))).unwrap();
        assert!(positions(&world).all(|position| position.x < 1.86));
    }
}

#[test]
fn an_overfull_sealed_tank_is_squeezed_evenly() {
    let mut world = tank().spacing(0.08).water(rect(0.0, 0.0, 4.0, 4.0)).build();
    world.add_body(&Body::new(BodyKind::Static, Shape::circle([2.0, 2.0], 1.2))).unwrap();
    advance(&mut world, 10.0);
    assert_near(mean(&world, |particle| particle.position.y), 2.0, 0.05);
    assert_below(rms_speed(&world), 0.01);
}

#[test]
fn a_stroke_through_a_pool_moves_water_aside_and_launches_none() {
    let mut world = tank().field(128).water(rect(0.0, 0.0, 4.0, 1.5)).build();
    for step in 0..40 {
        let at = |step: i32| DVec2::new(0.5 + 0.07 * f64::from(step), 1.7 - 0.035 * f64::from(step));
        world.edit_terrain(&Operation::Add(Shape::Capsule { from: at(step), to: at(step + 1), radius: 0.12 })).unwrap();
        assert!(positions(&world).all(|position| world.distance(position) >= 0.0));
        advance(&mut world, FRAME);
        assert_below(front(&world, |particle| particle.velocity.y), 1.5);
    }
    advance(&mut world, 3.0);
    assert_eq!(world.particle_count(), 15_000);
    assert_near(volume_error(&world, 0.02), 0.0, 0.01);
    assert_below(front(&world, |particle| particle.position.y), 2.1);

    world.edit_terrain(&Operation::Add(rect(-1.0, -1.0, 5.0, 5.0))).unwrap();
    assert_eq!((world.particle_count(), world.crushed_count()), (0, 15_000));
}

#[test]
fn terrain_added_into_a_tank_with_room_crushes_nothing_and_pushes_nothing_through_its_walls() {
    let shapes = [
        Shape::circle([2.0, 0.5], 0.8),
        rect(-0.1, -0.1, 1.1, 1.1),
        rect(0.5, -0.1, 3.5, 0.7),
        rect(-0.2, -0.2, 2.2, 2.2),
    ];
    for (shape, is_walled) in shapes.iter().flat_map(|shape| [(shape, false), (shape, true)]) {
        let tank = tank().spacing(0.04).water(rect(0.0, 0.0, 3.4, 2.0));
        let mut world = if is_walled { tank.solid(rect(3.4, -1.0, 3.5, 5.0)) } else { tank }.build();
        let count = world.particle_count();
        world.edit_terrain(&Operation::Add(shape.clone())).unwrap();
        assert_eq!((world.particle_count(), world.crushed_count()), (count, 0), "{shape:?}");
        assert!(positions(&world).all(|at| world.distance(at) >= 0.0 && (!is_walled || at.x < 3.4)), "{shape:?}");
    }
}

#[test]
fn a_body_that_is_put_elsewhere_takes_its_pin_and_displaces_water() {
    let mut pin = Pin::default();
    pin.point = Some(DVec2::new(1.0, 3.0));
    let tank = tank()
        .body(rect(1.0, 2.9, 2.0, 3.1), |body| body.pin = Some(pin))
        .body(rect(3.0, 3.0, 3.5, 3.5), |body| body.kind = BodyKind::Static);
    let mut world = tank.water(rect(0.0, 0.0, 4.0, 1.0)).build();
    world.set_body_pose(id(&world, 0), [2.0, 2.5], -std::f64::consts::FRAC_PI_2).unwrap();
    world.set_body_pose(id(&world, 1), [1.0, 0.6], 0.0).unwrap();
    assert!(world.inside(&rect(0.76, 0.36, 1.24, 0.84)).unwrap().particles.is_empty());
    advance(&mut world, 1.0);
    assert_below(state(&world, 0).position.distance([2.0, 2.5].into()), 1e-6);
    assert_below(world.to_scene().bodies[0].pin.unwrap().point.unwrap().distance([2.0, 3.0].into()), 1e-9);
    assert_eq!(world.particle_count(), 10_000);
}

#[test]
fn no_jet_gets_through_a_foil_or_a_wall_of_terrain() {
    let tank = || sized(2.0, 2.0).spacing(0.03);
    for speed in [6.0, 500.0] {
        for tank in [tank().solid(rect(1.0, -1.0, 1.15, 3.0)), tank().obstacle(rect(1.0, -1.0, 1.0001, 3.0))] {
            let mut world = tank.thrown(Material::Water, rect(0.1, 0.7, 0.7, 1.3), [speed, speed / 7.0]).build();
            let farthest = (0..15).map(|_| {
                world.step(FRAME).unwrap();
                positions(&world).fold(0.0, |farthest, position| position.x.max(farthest))
            });
            let farthest = farthest.fold(0.0, f64::max);
            assert!((0.95..1.0).contains(&farthest), "at {speed} m/s it reached {farthest}");
        }
    }
}

#[test]
fn a_leaning_foil_holds_a_head_of_water() {
    let face = |y: f64| 0.71 + 0.37 * y;
    let foil = [[face(-1.0), -1.0], [face(-1.0) + 0.005, -1.0], [face(3.0) + 0.005, 3.0], [face(3.0), 3.0]];
    let pool = Shape::polygon([[0.0, 0.0], [face(0.0), 0.0], [face(1.0), 1.0], [0.0, 1.0]]);
    let mut world = sized(2.0, 1.5).obstacle(Shape::polygon(foil)).water(pool).build();
    advance(&mut world, 3.0);
    assert!(positions(&world).all(|position| position.x < face(position.y)));
    assert_near(volume_error(&world, 0.02), 0.0, 0.01);
}
