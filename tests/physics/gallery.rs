use std::path::Path;

use meniscus::{DVec2, Scene, World};

use crate::support::*;

#[test]
fn every_scene_of_the_gallery_runs_for_thirty_seconds_and_loses_nothing() {
    let files: Vec<_> = std::fs::read_dir("www/scenes").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 12);
    std::thread::scope(|threads| files.iter().for_each(|file| drop(threads.spawn(|| run(file)))));
}

fn run(file: &Path) {
    let scene = Scene::from_json(&std::fs::read_to_string(file).unwrap()).unwrap();
    let mut world = World::new(&scene).unwrap();
    let count = world.particle_count();
    for second in 1..=30 {
        world.step(1.0).unwrap();
        for particle in world.particles() {
            let position = particle.position.as_dvec2();
            let is_inside = position.cmpge(DVec2::ZERO).all() && position.cmple(scene.size).all();
            assert!(is_inside && world.distance(position) >= 0.0 && particle.velocity.is_finite(), "{file:?}");
        }
        assert!(states(&world).all(|body| body.position.is_finite()), "{file:?}");
        assert!(second != 2 || rms_speed(&world) > 0.05, "{file:?} is dull");
    }
    assert_eq!(world.crushed_count(), 0, "{file:?}");
    assert!(world.particle_count() == count || !scene.drains.is_empty(), "{file:?}");
}
