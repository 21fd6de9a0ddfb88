use std::f64::consts::SQRT_2;

use meniscus::{DVec2, Shape, collide};

use crate::support::*;

fn square(x: f64, y: f64, side: f64) -> Shape {
    Shape::Box { center: [x, y].into(), size: [side, side].into(), angle: 0.0 }
}

fn capsule(from: [f64; 2], to: [f64; 2], radius: f64) -> Shape {
    Shape::Capsule { from: from.into(), to: to.into(), radius }
}

/// The kinds of pair on which GJK and EPA are known to go wrong.
#[test]
fn hard_pairs_get_exact_answers_in_both_orders() {
    let many_sided = Shape::polygon((0..500).map(|i| libm::sincos(f64::from(i) * std::f64::consts::TAU / 500.0)));
    let diamond =
        Shape::Box { center: [1.0 + SQRT_2, 0.3].into(), size: [2.0, 2.0].into(), angle: std::f64::consts::FRAC_PI_4 };
    let collinear = Shape::polygon([[1.0, -1.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [3.0, 1.0], [3.0, -1.0]]);
    let pairs = [
        ("edges touch", square(0.0, 0.0, 2.0), square(2.0, 0.0, 2.0), 0.0),
        ("edges touch, after rounding", square(0.1, 0.0, 0.2), square(0.1 + 0.2, 0.05, 0.2), 0.0),
        ("corners touch", square(0.0, 0.0, 2.0), square(2.0, 2.0, 2.0), 0.0),
        ("a corner touches an edge", square(0.0, 0.0, 2.0), diamond, 0.0),
        ("a circle touches an edge", square(0.0, 0.0, 2.0), Shape::circle([0.0, 2.0], 1.0), 0.0),
        ("the origin is on a simplex edge", square(0.0, 0.0, 2.0), square(0.5, 0.0, 2.0), -1.5),
        ("the origin is on a diagonal", square(0.0, 0.0, 2.0), square(1.0, 1.0, 2.0), -1.0),
        ("the shallow axis is not the diagonal's", rect(-2.0, -1.0, 2.0, 1.0), rect(0.0, 0.0, 4.0, 2.0), -1.0),
        ("identical", square(0.0, 0.0, 10.0), square(0.0, 0.0, 10.0), -10.0),
        ("concentric circles", Shape::circle([1.0, 1.0], 2.0), Shape::circle([1.0, 1.0], 0.5), -2.5),
        ("one inside the other", square(0.0, 0.0, 10.0), Shape::polygon([[1.0, 1.0], [2.0, 1.0], [1.0, 2.0]]), -4.0),
        ("a circle centred on a corner", Shape::circle([1.0, 1.0], 1.0), square(0.0, 0.0, 2.0), -1.0),
        ("crossing capsules", capsule([-1.0, 0.0], [1.0, 0.0], 0.25), capsule([0.0, -2.0], [0.0, 2.0], 0.25), -1.5),
        ("capsules on one line", capsule([0.0, 0.0], [2.0, 0.0], 0.5), capsule([1.0, 0.0], [3.0, 0.0], 0.25), -0.75),
        ("parallel capsules", capsule([0.0, 0.0], [2.0, 0.0], 0.5), capsule([1.0, 2.0], [3.0, 2.0], 0.5), 1.0),
        ("collinear and repeated points", square(0.5, 0.0, 2.0), collinear, -0.5),
        ("a hair of overlap", square(0.0, 0.0, 2.0), square(2.0 - 1e-9, 0.3, 2.0), -1e-9),
        ("a sliver", rect(-50.0, 0.0, 50.0, 1e-4), square(7.0, 0.4, 1.0), -0.1001),
        ("huge against tiny", rect(-1e4, -1e4, 1e4, 0.0), square(3.0, 4e-4, 1e-3), -1e-4),
        ("far from the origin", square(9e5, 9e5, 2.0), square(9e5 + 5.0, 9e5 + 6.0, 2.0), 5.0),
        (
            "many sides, concentric",
            many_sided,
            Shape::circle([0.0, 0.0], 1.0),
            -1.0 - libm::cos(std::f64::consts::PI / 500.0),
        ),
    ];
    for (name, a, b, distance) in pairs {
        for found in [collide(&a, &b).unwrap(), collide(&b, &a).unwrap()] {
            assert!((found.distance - distance).abs() < 1e-11, "{name}: {found:?}");
            assert_eq!(found.overlapping, distance < 0.0, "{name}");
            assert!((found.normal.length() - 1.0).abs() < 1e-12, "{name}: {found:?}");
            assert!((found.point_b - found.point_a).abs_diff_eq(found.normal * distance, 1e-9), "{name}: {found:?}");
        }
    }
}

#[test]
fn collide_refuses_a_concave_polygon_and_names_the_corner() {
    let dart = Shape::polygon([[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [1.0, 1.0]]);
    let error = collide(&square(0.0, 0.0, 1.0), &dart).unwrap_err();
    assert_eq!(error.to_string(), "b.points: must be convex, but the outline turns inward at point 3");
}

#[test]
fn inside_lists_the_particles_and_bodies_of_a_concave_shape() {
    let bodies =
        tank().body(square(1.5, 2.0, 0.5), |_| {}).body(square(2.6, 2.0, 0.5), |_| {}).obstacle(square(0.5, 2.0, 0.4));
    let world = bodies.water(rect(0.0, 0.0, 4.0, 1.0)).build();
    let cup = Shape::polygon([
        [0.4, 0.5],
        [2.4, 0.5],
        [2.4, 3.0],
        [2.0, 3.0],
        [2.0, 0.8],
        [0.8, 0.8],
        [0.8, 3.0],
        [0.4, 3.0],
    ]);
    let found = world.inside(&cup).unwrap();
    assert_eq!(found.particles.len(), 100 * 15 + 2 * 20 * 10);
    assert_eq!(found.bodies, [id(&world, 1), id(&world, 2)]);
}

#[test]
fn a_ray_stops_at_the_first_terrain_or_body() {
    let turned = tank()
        .solid(rect(-9.0, -9.0, 9.0, 1.0))
        .body(square(2.0, 2.0, 1.0), |body| body.angle = 0.25 * std::f64::consts::PI);
    let world = turned.water(rect(0.0, 0.0, 1.0, 2.0)).build();
    let cast = |from: [f64; 2], to: [f64; 2]| world.raycast(from, to).unwrap();

    let on_body = cast([2.2, 9.0], [2.2, -9.0]).unwrap();
    assert!(on_body.body == Some(id(&world, 0)) && on_body.normal.abs_diff_eq(DVec2::ONE / SQRT_2, 1e-9));
    assert_near(on_body.point.y, 1.8 + 0.5 * SQRT_2, 1e-6);
    let on_terrain = cast([-2.5, 5.0], [3.5, -3.0]).unwrap();
    assert!(on_terrain.body.is_none() && on_terrain.point.abs_diff_eq(DVec2::new(0.5, 1.0), 1e-6));
    assert_near(on_terrain.distance, 5.0, 1e-6);

    assert_eq!([cast([2.0, 2.0], [9.0, 9.0]), cast([1.0, 0.5], [1.0, 3.0])].map(|hit| hit.unwrap().distance), [0.0; 2]);
    assert_eq!([cast([0.5, 3.0], [0.5, 1.1]), cast([-1.0, 3.0], [-1.0, 0.0]), cast([3.0, 3.0], [3.0, 3.0])], [None; 3]);
}
