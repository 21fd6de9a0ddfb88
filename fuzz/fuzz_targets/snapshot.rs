//! The snapshot decoder. The input's length and checksum are put right first, or hardly any would get past them.

#![no_main]

use meniscus::{Scene, World};
use xxhash_rust::xxh3::xxh3_64;

const STORED: &[u8] = include_bytes!("../../tests/fixtures/snapshot-1.bin");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    if bytes.len() >= 24 {
        let length = bytes.len() as u64;
        bytes[16..24].copy_from_slice(&length.to_le_bytes());
        let checksum = xxh3_64(&bytes[16..]);
        bytes[8..16].copy_from_slice(&checksum.to_le_bytes());
    }
    let mut world = World::new(&Scene::new([1.0, 1.0])).unwrap();
    world.restore(STORED).unwrap();
    let before = world.state_hash();
    if let Err(error) = world.restore(&bytes) {
        assert!(error.to_string().len() > error.path().len() + 2);
        return assert_eq!(world.state_hash(), before);
    }
    // If it is small enough to be quick, it runs and can be saved.
    if (world.size() / world.spacing()).max_element() < 200.0 {
        for _ in 0..2 {
            world.step(1.0 / 60.0).unwrap();
        }
        let size = world.size().as_vec2();
        assert!(world.particles().all(|particle| particle.position.min(size - particle.position).min_element() >= 0.0));
        world.snapshot().unwrap();
        world.to_scene().to_json();
    }
});
