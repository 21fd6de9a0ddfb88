//! Seeded generators for the property tests.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::{Shape, rotation};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1952), failure_persistence: None, ..ProptestConfig::default() }
}

/// Half of the points lie on a coarse lattice, so that shapes often touch, align and coincide exactly.
pub fn point() -> impl Strategy<Value = DVec2> {
    prop_oneof![
        (0.0..4.0, 0.0..4.0).prop_map(|(x, y)| dvec2(x, y)),
        (0..=8, 0..=8).prop_map(|(i, j)| dvec2(f64::from(i), f64::from(j)) / 2.0),
    ]
}

fn length() -> impl Strategy<Value = f64> {
    prop_oneof![0.05..1.5, Just(0.5), Just(1.0)]
}

/// A simple polygon, nearly always concave.
pub fn star() -> impl Strategy<Value = Vec<DVec2>> {
    (point(), vec(length(), 3..14), any::<bool>()).prop_map(|(center, radii, clockwise)| {
        let turn = if clockwise { -TAU } else { TAU } / radii.len() as f64;
        radii.iter().enumerate().map(|(i, radius)| center + rotation(i as f64 * turn) * *radius).collect()
    })
}

pub fn shape() -> impl Strategy<Value = Shape> {
    let angle = prop_oneof![0.0..TAU, Just(0.0)];
    prop_oneof![
        (point(), length()).prop_map(|(center, radius)| Shape::Circle { center, radius }),
        (point(), length(), length(), angle).prop_map(|(center, x, y, angle)| Shape::Box {
            center,
            size: dvec2(x, y) * 2.0,
            angle
        }),
        (point(), point(), length()).prop_map(|(from, to, radius)| Shape::Capsule { from, to, radius }),
        star().prop_map(|points| Shape::Polygon { points }),
    ]
}
