use std::path::Path;

use meniscus::{DVec2, Scene, World};

use crate::support::*;

#[test]
fn every_scene_of_the_gallery_gets_going_and_loses_nothing() {
    run_all(2);
}

#[test]
#[ignore = "slow: ./build.sh test full runs it"]
fn every_scene_of_the_gallery_runs_for_thirty_seconds_and_loses_nothing() {
    run_all(30);
}

fn run_all(seconds: u32) {
    let files = gallery_files();
    assert!(files.len() >= 12);
    std::thread::scope(|threads| files.iter().for_each(|file| drop(threads.spawn(move || run(file, seconds)))));
}

fn run(file: &Path, seconds: u32) {
    let scene = Scene::from_json(&std::fs::read_to_string(file).unwrap()).unwrap();
    let mut world = World::new(&scene).unwrap();
    let count = world.particle_count();
    for second in 1..=seconds {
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
