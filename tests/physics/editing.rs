//! Masks, edits of a running world, and the way back to a scene.

use meniscus::{DVec2, Drain, Mask, Material, Operation, Pin, Pixels, Scene, Shape, Swarm, World};
use proptest::{collection::vec, prelude::*};

use crate::support::*;

/// A disc of radius 1 around (2, 2), in 48 × 48 soft pixels.
fn soft_disc() -> Mask {
    let cover = |pixel: u32| {
        let distance = (DVec2::new((pixel % 48).into(), (pixel / 48).into()) - 23.5).length() - 16.0;
        ((0.5 - distance / 2.0).clamp(0.0, 1.0) * 15.0).round() as u8
    };
    Mask::new([2.0, 2.0], [3.0, 3.0], Pixels { columns: 48, values: (0..48 * 48).map(cover).collect() })
}

fn lattice() -> impl Iterator<Item = DVec2> {
    (0..1600).map(|i| DVec2::new(f64::from(i % 40), f64::from(i / 40)) * 0.0987 + 0.06)
}

fn reopened(world: &World) -> World {
    World::new(&Scene::from_json(&world.to_scene().to_json()).unwrap()).unwrap()
}

#[test]
fn a_masks_distance_is_exact_to_a_tenth_of_a_pixel_near_and_far() {
    let world = tank().solid(Shape::Mask(soft_disc())).field(256).build();
    for point in lattice().filter(|point| point.distance(DVec2::splat(2.0)) > 0.1) {
        assert_near(world.distance(point), point.distance(DVec2::splat(2.0)) - 1.0, 0.1 * 3.0 / 48.0);
    }
}

#[test]
fn a_mask_fills_its_area_in_its_colours_with_its_first_row_on_top() {
    let mut mask = soft_disc();
    mask.colors = Some(Pixels { columns: 2, values: vec![Some([255, 0, 0]), None, Some([0, 255, 0]), None] });
    let world = tank().water(Shape::Mask(mask)).build();
    assert_near(world.particle_count() as f64 * 4e-4, std::f64::consts::PI, 0.01);
    let plain = world.material(Material::Water).unwrap().color;
    for particle in world.particles() {
        let left = if particle.position.y > 2.0 { [255, 0, 0] } else { [0, 255, 0] };
        assert_eq!(particle.color, if particle.position.x < 2.0 { left } else { plain });
    }
}

#[test]
fn thousands_of_edits_keep_their_shape_and_a_scene_that_opens() {
    let mut world = tank().spacing(0.1).field(64).solid(rect(-1.0, -1.0, 5.0, 1.0)).build();
    for edit in 0..5000 {
        let way = DVec2::new(libm::cos(f64::from(edit) * 0.37), libm::sin(f64::from(edit) * 0.37));
        let disc = Shape::circle(DVec2::new(2.0, 2.8) + way * 0.3, 0.3);
        world.edit_terrain(&if edit % 3 == 0 { Operation::Cut(disc) } else { Operation::Add(disc) }).unwrap();
    }
    assert!(world.to_scene().terrain.len() < 600);
    assert!([0.01, 2.0, 3.99].iter().all(|&x| (world.distance([x, 1.1]) - 0.1).abs() < 0.004));
    let again = reopened(&world);
    lattice().for_each(|point| assert_near(again.distance(point), world.distance(point), 1e-4));
}

#[test]
fn a_heap_of_buried_outlines_still_opens() {
    let mut world = tank().spacing(0.2).build();
    for turn in 0..8 {
        let corner = |point: i32| {
            let angle = f64::from(point) * std::f64::consts::TAU / 1024.0 + 0.37 * f64::from(turn);
            DVec2::new(libm::cos(angle), libm::sin(angle)) * if point % 2 == 0 { 0.2 } else { 1.8 } + 2.0
        };
        world.edit_terrain(&Operation::Cut(rect(0.0, 0.0, 4.0, 4.0))).unwrap();
        world.edit_terrain(&Operation::Add(Shape::polygon((0..1024).map(corner)))).unwrap();
    }
    assert_eq!(reopened(&world).distance([2.0, 2.0]), world.distance([2.0, 2.0]));
}

#[test]
fn a_moment_opens_as_it_was_and_goes_on_alike() {
    let mut tank =
        tank()
            .spacing(0.04)
            .bowl()
            .recipe("tar", |tar| tar.viscosity = Some(50.0))
            .tap([2.0, 3.0], 0.1, |tap| tap.color = Some([200, 0, 90]));
    tank = tank
        .body(rect(1.0, 2.5, 1.6, 2.6), |body| body.pin = Some(Pin::default()))
        .body(Shape::circle([2.6, 2.5], 0.15), |body| body.name = Some("<ball>".into()));
    tank = tank
        .fill(Material::Custom(0), rect(1.0, 0.0, 2.0, 1.0))
        .fill(Material::Beads, rect(2.0, 2.0, 2.2, 2.2))
        .water(rect(0.0, 0.0, 4.0, 1.5));
    (tank.0.title, tank.0.drains) = (
        Some("A \"title\" ☂".into()),
        vec![Drain::new(Shape::Mask(Mask::new([3.5, 2.0], [0.2, 0.2], soft_disc().cover)))],
    );
    let mut world = tank.build();
    world.set_gravity([1.0, -9.0]).unwrap();
    advance(&mut world, 2.0);

    let mut again = reopened(&world);
    assert_eq!(
        (again.to_scene().title, again.gravity(), again.material_names()),
        (world.to_scene().title, world.gravity(), world.material_names())
    );
    assert_eq!(again.particle_count(), world.particle_count());
    for (a, b) in again.particles().zip(world.particles()) {
        assert_eq!((a.id, a.material, a.position, a.velocity), (b.id, b.material, b.position, b.velocity));
        assert!(a.color.iter().zip(b.color).all(|(a, b)| a.abs_diff(b) <= 2));
    }
    advance(&mut world, 0.2);
    advance(&mut again, 0.2);
    for (a, b) in states(&again).zip(states(&world)) {
        assert!(
            a.name == b.name && a.position.distance(b.position) < 0.01 && (a.angle - b.angle).abs() < 0.05,
            "{a:?} {b:?}"
        );
    }
    let mut ids: Vec<u32> = again.particles().map(|particle| particle.id).collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]) && ids.len().abs_diff(world.particle_count()) < 8);
}

#[test]
fn a_heap_of_sand_opens_standing() {
    let mut world = sized(2.0, 1.0).fill(Material::Sand, rect(0.0, 0.0, 0.6, 0.8)).build();
    advance(&mut world, 4.0);
    let mut again = reopened(&world);
    advance(&mut again, 2.0);
    assert_near(mean(&again, |particle| particle.position.x), mean(&world, |particle| particle.position.x), 0.003);
}

#[test]
fn stored_particles_in_a_solid_are_moved_out_and_those_outside_the_world_refused() {
    let mut scene = tank().solid(rect(-1.0, -1.0, 5.0, 1.0)).0;
    scene.particles.push(Swarm::default());
    scene.particles[0].positions = vec![[2.0, 0.9].into(), [0.0, 4.0].into()];
    let world = World::new(&scene).unwrap();
    assert!(world.particle_count() == 2 && positions(&world).all(|position| position.y > 1.0 && position.y < 4.0));
    scene.particles[0].positions[1].x = f32::NAN;
    assert_eq!(
        World::new(&scene).err().unwrap().to_string(),
        "particles[0].positions[1][0]: must be from 0 to 4, got NaN"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_give_the_field_that_a_scene_of_them_would(edits in vec((0.0..4.0, 0.0..4.0, 0.1..1.2, 0..6u8), 1..12)) {
        let mut scene = tank().spacing(0.2).0;
        let mut world = World::new(&scene).unwrap();
        for (x, y, size, kind) in edits {
            let shape = match kind / 2 {
                0 => Shape::circle([x, y], size),
                1 => Shape::Box { center: [x, y].into(), size: [size, 2.0].into(), angle: x },
                _ => Shape::Mask(Mask::new([x, y], [size * 3.0, 2.0], soft_disc().cover)),
            };
            scene.terrain.push(if kind % 2 == 0 { Operation::Add(shape) } else { Operation::Cut(shape) });
            world.edit_terrain(scene.terrain.last().unwrap()).unwrap();
        }
        let whole = World::new(&scene).unwrap();
        prop_assert!(lattice().all(|point| (whole.distance(point) - world.distance(point)).abs() < 1e-5));
    }
}
