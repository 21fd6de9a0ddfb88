//! The outlines of the terrain, and of liquid that is thinner than the grid.

use meniscus::{DVec2, Material, Operation, ParticleBatch, ParticleEdit, Shape, Vec2, World};
use proptest::{collection::vec, prelude::*};

use crate::{arbitrary::shape, support::*};

fn sides(loops: &[Vec<Vec2>]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let closed = loops.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    closed.map(|(from, to)| (from.as_dvec2(), to.as_dvec2()))
}

fn area(loops: &[Vec<Vec2>]) -> f64 {
    sides(loops).map(|(from, to)| from.perp_dot(to)).sum::<f64>() / 2.0
}

fn winding(loops: &[Vec<Vec2>], point: DVec2) -> i32 {
    let crossing = sides(loops).filter(|(from, to)| (from.y <= point.y) != (to.y <= point.y));
    let to_the_right = crossing.filter(|(from, to)| ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y));
    to_the_right.map(|(from, to)| if to.y > from.y { 1 } else { -1 }).sum()
}

/// What a material's loops hold, over what there is of it.
fn share_held(world: &World, material: Material) -> f64 {
    let count = world.particles().filter(|each| each.material == material).count();
    area(&world.outlines(Some(material)).unwrap()) / (count as f64 * world.spacing().powi(2))
}

#[test]
fn a_lone_particle_has_a_loop_of_its_own_area_anywhere() {
    for step in (0..50).map(f64::from) {
        let (mut world, at) = (sized(1.0, 1.0).build(), DVec2::new(0.5, 0.001) + step * DVec2::new(0.0013, 0.0203));
        world.add_particles(&ParticleBatch::new([at])).unwrap();
        let loops = world.outlines(None).unwrap();
        assert_eq!((loops.len(), winding(&loops, at)), (1, 1), "at {at}");
        assert_near(area(&loops), 0.0004, 0.00006);
    }
}

#[test]
fn a_thin_stream_keeps_its_amount() {
    for rate in [0.01, 0.05, 0.15, 0.4] {
        let mut world = tank().tap([2.0, 3.8], rate, |_| {}).build();
        for _ in 0..4 {
            advance(&mut world, 0.4);
            assert_near(share_held(&world, Material::Water), 1.0, 0.2);
        }
    }
}

#[test]
fn both_liquids_of_a_mixture_keep_their_amounts() {
    for percent in [2, 10, 30, 50] {
        let mut world = sized(2.0, 2.0).water(rect(0.0, 0.0, 2.0, 1.0)).build();
        advance(&mut world, 0.1);
        let is_chosen = |id: &u32| xxhash_rust::xxh3::xxh3_64(&id.to_le_bytes()) % 100 < percent;
        let mut edit = ParticleEdit::default();
        edit.material = Some(Material::Oil);
        world.set_particles(&Vec::from_iter((0..5000).filter(is_chosen)), &edit).unwrap();
        for _ in 0..3 {
            assert_near(share_held(&world, Material::Oil), 1.0, 0.2);
            assert_near(share_held(&world, Material::Water), 1.0, 0.2);
            world.blast(meniscus::Blast::new([0.7, 0.3], 0.6, 4.0)).unwrap();
            advance(&mut world, 1.0);
        }
    }
}

#[test]
fn a_settled_pool_is_one_smooth_loop() {
    let mut world = sized(2.0, 2.0).water(rect(0.0, 0.0, 1.0, 1.0)).build();
    advance(&mut world, 30.0);
    let loops = world.outlines(None).unwrap();
    assert_eq!(loops.len(), 1);
    assert_near(area(&loops), 1.0, 0.01);
    // One for each cell along its 5 m, and some more where it crosses a row.
    assert_below(loops[0].len() as f64, 150.0);
    for point in loops[0].iter().filter(|point| point.y > 0.0 && (0.001..1.999).contains(&point.x)) {
        assert_near(point.y.into(), 0.5, world.spacing());
    }
}

#[test]
fn loops_of_spray_never_overlap() {
    let mut world = sized(2.0, 2.0).thrown(Material::Water, rect(0.0, 0.0, 0.6, 1.0), [6.0, 0.0]).build();
    advance(&mut world, 0.8);
    let loops = world.outlines(None).unwrap();
    let windings: Vec<i32> = positions(&world).map(|at| winding(&loops, at)).collect();
    assert!(loops.len() > 10 && windings.iter().all(|count| (0..=1).contains(count)));
    assert_below(0.95 * windings.len() as f64, windings.iter().sum::<i32>().into());
}

#[test]
fn the_ground_closes_along_the_edges_and_a_cave_runs_clockwise() {
    let mut world = sized(4.0, 2.9).solid(rect(-9.0, -9.0, 9.0, 0.0)).build();
    assert_eq!(world.terrain_outlines(), Ok(Vec::new()));
    world.edit_terrain(&Operation::Add(rect(-9.0, -9.0, 9.0, 2.0))).unwrap();
    let ground = world.terrain_outlines().unwrap();
    assert!(ground.len() == 1 && ground[0].len() <= 5);
    assert_near(area(&ground), 8.0, 1e-4);
    world.edit_terrain(&Operation::Cut(Shape::circle([2.0, 1.0], 0.6))).unwrap();
    let loops = world.terrain_outlines().unwrap();
    assert_eq!(loops.len(), 2);
    assert_near(area(&loops[1..]), -0.36 * std::f64::consts::PI, 0.02);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_terrain_is_what_its_loops_hold(
        shapes in vec((shape(DVec2::new(4.0, 2.7)), any::<bool>()), 1..8),
        field in 2..70usize,
        points in vec([0.0..4.0, 0.0..2.7], 300),
    ) {
        let mut scene = sized(4.0, 2.7);
        let operation = |(shape, adds)| if adds { Operation::Add(shape) } else { Operation::Cut(shape) };
        (scene.0.field, scene.0.terrain) = (field, shapes.into_iter().map(operation).collect());
        let world = scene.build();
        let loops = world.terrain_outlines().unwrap();
        for point in points.into_iter().map(DVec2::from).filter(|&point| world.distance(point).abs() > 0.002) {
            prop_assert_eq!(winding(&loops, point), i32::from(world.distance(point) < 0.0), "at {}", point);
        }
        for middle in sides(&loops).map(|(from, to)| from.midpoint(to)) {
            let is_on_edge = middle.min(world.size() - middle).min_element() < 1e-5;
            prop_assert!(world.distance(middle) < 0.002 && (is_on_edge || world.distance(middle) > -0.002), "at {}", middle);
        }
    }
}
