//! Any number of threads gives the bits of one.

use meniscus::{Drain, ErrorKind, Material, Shape, World};

use crate::support::*;

fn hashes(build: impl Fn() -> World, seconds: f64) {
    let [one, others @ ..] = [1, 2, 3, 8].map(|threads| {
        let mut world = build();
        world.set_thread_count(threads).unwrap();
        advance(&mut world, seconds);
        assert_eq!(world.thread_count(), threads);
        world.state_hash()
    });
    assert_eq!(others, [one; 3]);
}

#[test]
fn a_dam_break_with_spray_is_the_same_on_any_number() {
    hashes(|| tank().spacing(0.007).thrown(Material::Water, rect(1.7, 0.0, 3.7, 2.0), [3.0, 0.0]).build(), 0.3);
}

#[test]
fn so_is_a_scene_with_every_material_bodies_and_fish() {
    let busy = || {
        let liquids = tank().spacing(0.01).solid(Shape::circle([2.0, 0.0], 0.5)).water(rect(0.0, 0.0, 4.0, 0.7));
        liquids
            .fill(Material::Oil, rect(0.0, 0.7, 1.5, 1.4))
            .fill(Material::Honey, rect(1.5, 0.7, 2.0, 1.4))
            .fill(Material::Sand, rect(2.0, 0.7, 2.5, 1.4))
            .fill(Material::Beads, rect(3.0, 2.0, 3.2, 2.2))
            .body(rect(3.0, 0.6, 3.5, 0.9), |body| body.velocity.y = -2.0)
            .fish(rect(0.0, 0.0, 4.0, 1.5), 100)
            .tap([3.8, 1.0], 0.2, |tap| tap.color = Some([255, 0, 0]))
            .build()
    };
    hashes(busy, 0.2);
}

#[test]
fn so_is_what_a_drain_has_taken() {
    let draining = || {
        let mut scene = tank().spacing(0.01).water(rect(0.0, 0.0, 2.0, 1.0));
        scene.0.drains.push(Drain::new(rect(1.0, 0.0, 1.2, 0.2)));
        scene.build()
    };
    hashes(draining, 0.2);
}

#[test]
fn a_count_out_of_range_is_refused() {
    let mut world = tank().build();
    for count in [0, 33] {
        let error = world.set_thread_count(count).unwrap_err();
        assert_eq!((error.kind(), error.path(), world.thread_count()), (ErrorKind::Invalid, "threads", 1));
    }
}
