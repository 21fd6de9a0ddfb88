//! Rays that skip bodies, and stop at liquid or the edges.

use meniscus::{DVec2, ErrorKind, Material, ParticleBatch, RayFilter, Shape};

use crate::support::*;

fn filter(liquid: bool, edges: bool) -> RayFilter {
    let mut filter = RayFilter::default();
    (filter.liquid, filter.edges) = (liquid, edges);
    filter
}

#[test]
fn a_ray_passes_through_the_bodies_that_it_ignores() {
    let bodies = tank().body(Shape::circle([1.0, 2.0], 0.3), |_| {}).obstacle(rect(2.0, 1.0, 2.5, 3.0));
    let mut world = bodies.solid(rect(3.0, -9.0, 9.0, 9.0)).build();
    let (ids, mut skip) = (Vec::from_iter(world.bodies()), RayFilter::default());
    for (count, x) in [1.0, 2.0, 3.0].into_iter().enumerate() {
        skip.ignore = ids[..count].to_vec();
        let hit = world.raycast_with([1.0, 2.0], [4.0, 2.0], &skip).unwrap().unwrap();
        assert_eq!((hit.body, hit.material, hit.edge), (ids.get(count).copied(), None, false));
        assert_near(hit.point.x, x, 1e-6);
    }
    world.remove_body(ids[1]).unwrap();
    let error = world.raycast_with([1.0, 2.0], [4.0, 2.0], &skip).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::StaleId, "ignore[1]"));
}

#[test]
fn the_edges_stop_a_ray_only_if_asked() {
    let world = sized(4.0, 2.0).build();
    let cast = |from: [f64; 2], to: [f64; 2]| {
        let hit = world.raycast_with(from, to, &filter(false, true)).unwrap();
        hit.map(|hit| (hit.point.to_array(), hit.normal.to_array(), hit.edge))
    };
    assert_eq!(cast([1.0, 1.0], [5.0, 5.0]), Some(([2.0, 2.0], [0.0, -1.0], true)));
    assert_eq!(cast([1.0, 1.0], [-1.0, 1.0]), Some(([0.0, 1.0], [1.0, 0.0], true)));
    assert_eq!(cast([5.0, 1.0], [1.0, 1.0]), Some(([5.0, 1.0], [-1.0, 0.0], true)));
    assert_eq!([cast([0.0, 1.0], [3.0, 1.0]), cast([1.0, 1.0], [1.0, 1.0])], [None; 2]);
    assert_eq!(world.raycast([1.0, 1.0], [5.0, 5.0]), Ok(None));
}

#[test]
fn a_ray_meets_a_settled_pool_on_its_outline_with_a_normal_that_points_up() {
    let mut world = sized(2.0, 9.0).water(rect(0.0, 0.0, 1.0, 1.0)).build();
    advance(&mut world, 30.0);
    let outline = &world.outlines(None).unwrap()[0];
    let distance_to_outline = |point: DVec2| {
        let sides = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| (a.as_dvec2(), (b - a).as_dvec2()));
        let nearest = sides.map(|(a, side)| a + side * ((point - a).dot(side) / side.length_squared()).clamp(0.0, 1.0));
        nearest.map(|at| at.distance(point)).fold(f64::INFINITY, f64::min)
    };
    for x in (0..=40).map(|step| f64::from(step) / 20.0) {
        let hit = world.raycast_with([1.0, 12.0], [x, 0.45], &filter(true, false)).unwrap().unwrap();
        assert_eq!((hit.material, hit.body, hit.edge), (Some(Material::Water), None, false));
        assert_below(distance_to_outline(hit.point), world.spacing() / 4.0);
        assert_below(0.9, hit.normal.y);
    }
    let within = world.raycast_with([1.0, 0.2], [2.0, 0.2], &filter(true, true)).unwrap().unwrap();
    assert_eq!((within.distance, within.normal), (0.0, DVec2::NEG_X));
    assert_eq!(world.raycast([1.0, 2.0], [1.0, 0.1]), Ok(None));
}

#[test]
fn one_drop_stops_a_ray_but_not_a_bead_nor_what_lies_behind_a_wall() {
    let scene = tank().obstacle(rect(2.0, 0.0, 2.1, 1.5)).fill(Material::Oil, rect(3.0, 0.0, 4.0, 3.0));
    let mut world = scene.fill(Material::Beads, rect(0.3, 0.0, 0.6, 3.0)).build();
    let drop = world.add_particles(&ParticleBatch::new([[1.013, 2.0]])).unwrap();
    let cast =
        |world: &meniscus::World, y| world.raycast_with([0.1, y], [9.0, y], &filter(true, true)).unwrap().unwrap();
    let hit = cast(&world, 2.0);
    assert!(hit.material == Some(Material::Water) && hit.normal.x < -0.99);
    assert_near(hit.point.x, 1.013 - 0.02 / std::f64::consts::PI.sqrt(), 0.002);
    assert_eq!((cast(&world, 1.0).body, cast(&world, 1.0).material), (Some(id(&world, 0)), None));
    world.remove_particles(&drop).unwrap();
    assert_eq!(cast(&world, 2.0).material, Some(Material::Oil));
    assert_near(cast(&world, 2.0).point.x, 3.0, 1e-4);
}
