//! Whatever a valid scene holds, nothing panics, leaves the world, enters the terrain or goes missing.

use meniscus::{Body, BodyKind, DVec2, Material, Operation, Scene, Shape, Stir, World};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::*;

/// Shapes in and around a world of `size`, from specks and slivers to ones far larger than it.
fn shape(size: DVec2) -> impl Strategy<Value = Shape> {
    let point = move || (-0.2..1.2, -0.2..1.2).prop_map(move |(x, y)| DVec2::new(x, y) * size);
    let share = || prop_oneof![5 => 0.02..0.5, 1 => select(vec![1e-300, 1e-5, 3.0])];
    let length = move || share().prop_map(move |share| share * size.max_element());
    prop_oneof![
        (point(), length()).prop_map(|(center, radius)| Shape::Circle { center, radius }),
        (point(), length(), length(), 0.0..7.0).prop_map(|(center, x, y, angle)| Shape::Box {
            center,
            size: [x, y].into(),
            angle
        }),
        (point(), point(), length()).prop_map(|(from, to, radius)| Shape::Capsule { from, to, radius: radius / 4.0 }),
        vec(point(), 3).prop_map(|points| Shape::Polygon { points }),
    ]
}

fn vector(most: f64) -> impl Strategy<Value = DVec2> {
    (select(vec![0.0, 1e-30, 1e-3, 0.01, 0.7]), -1.0..1.0, -1.0..1.0)
        .prop_map(move |(share, x, y)| DVec2::new(x, y) * share * most)
}

fn scene() -> impl Strategy<Value = Scene> {
    let scales = select(vec![0.001, 0.3, 4.0, 1000.0]);
    (scales, select(vec![[1.0, 1.0], [1.7, 1.0], [1.0, 90.0], [30.0, 1.0]])).prop_flat_map(|(scale, aspect)| {
        let size = DVec2::from(aspect) * scale;
        let across = select(vec![1.0, 2.9, 17.3, 60.0]);
        let terrain = vec((shape(size), any::<bool>()), 0..4);
        let liquids =
            vec((shape(size), select(vec![Material::Water, Material::Water, Material::Beads]), vector(1000.0)), 1..4);
        (across, 2..70usize, vector(1000.0), terrain, vec(shape(size), 0..3), liquids).prop_map(
            move |(across, field, gravity, terrain, bodies, liquids)| {
                let mut tank = Tank(Scene::new(size)).spacing(size.max_element() / across);
                (tank.0.field, tank.0.gravity) = (field, gravity);
                let operation = |(shape, adds)| if adds { Operation::Add(shape) } else { Operation::Cut(shape) };
                tank.0.terrain.extend(terrain.into_iter().map(operation));
                let tank = bodies.into_iter().fold(tank, Tank::obstacle);
                liquids
                    .into_iter()
                    .fold(tank, |tank, (shape, material, velocity)| tank.thrown(material, shape, velocity.into()))
                    .0
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_scene_breaks_the_engine(
        (scene, intruder) in scene().prop_flat_map(|scene| (shape(scene.size), Just(scene)).prop_map(|(a, b)| (b, a))),
        steps in vec((select(vec![5e-324, 1e-40, 1e-7, 0.004, FRAME, 0.05]), vector(1000.0)), 6),
    ) {
        let mut world = World::new(&scene).unwrap();
        let count = world.particle_count();
        for (index, (seconds, velocity)) in steps.into_iter().enumerate() {
            if index == 3 {
                world.add_body(&Body::new(BodyKind::Static, intruder.clone())).unwrap();
            }
            world.stir(Stir::new(scene.size / 2.0, velocity, scene.size.x / 3.0)).unwrap();
            world.step(seconds).unwrap();
            prop_assert_eq!(world.particle_count() + world.crushed_count(), count);
            for particle in world.particles() {
                let position = particle.position.as_dvec2();
                prop_assert!(position.cmpge(DVec2::ZERO).all() && position.cmple(scene.size).all(), "{particle:?}");
                prop_assert!(world.distance(position) >= 0.0 && particle.velocity.length() <= 1000.01, "{particle:?}");
            }
        }
    }

    #[test]
    fn no_damage_to_a_scene_file_panics(cuts in vec((0.0..1.0, 0..12usize, "[-0-9eE.,:\"\\[\\]{} a-z]{0,4}"), 1..3)) {
        let mut text = include_str!("../../www/scenes/ring.json").to_owned();
        for (place, removed, inserted) in cuts {
            let start = (place * text.len() as f64) as usize;
            text.replace_range(start..(start + removed).min(text.len()), &inserted);
        }
        if let Err(error) = Scene::from_json(&text) {
            prop_assert!(error.to_string().contains(": "));
        }
    }
}
