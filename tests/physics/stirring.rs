use meniscus::{DVec2, Material, Stir, World};

use crate::support::*;

/// One bead, at rest in the middle of a weightless tank.
fn bead() -> (World, DVec2) {
    (tank().weightless().thrown(Material::Beads, rect(2.0, 2.0, 2.02, 2.02), [0.0, 0.0]).build(), DVec2::splat(2.01))
}

fn speed_after(stirs: &[Stir], seconds: f64) -> f64 {
    let mut world = bead().0;
    stirs.iter().for_each(|stir| world.stir(*stir).unwrap());
    world.step(seconds).unwrap();
    mean(&world, |bead| bead.velocity.x)
}

#[test]
fn the_middle_takes_up_the_stated_share_and_calls_add_up() {
    let stir = Stir::new(bead().1, [0.1, 0.0], 1.0);
    for seconds in [0.001, FRAME, 0.1] {
        assert_near(speed_after(&[stir], seconds), 0.1 * -(-30.0 * seconds).exp_m1(), 1e-5);
        assert_near(speed_after(&[stir, stir], seconds), 0.1 * -(-60.0 * seconds).exp_m1(), 1e-5);
    }
}

#[test]
fn the_drag_fades_to_the_rim_and_covers_the_whole_segment() {
    let at = |offset: f64| speed_after(&[Stir::new(bead().1 + DVec2::Y * offset, [1.0, 0.0], 0.5)], FRAME);
    assert!(at(0.0) > at(0.25) && at(0.25) > at(0.49) && at(0.49) > 0.0 && at(0.51) == 0.0);

    let mut stroke = Stir::new([4.0, 2.01], [1.0, 0.0], 0.5);
    stroke.from = Some(DVec2::new(0.0, 2.01));
    assert_near(speed_after(&[stroke], FRAME), at(0.0), 1e-6);
}

#[test]
fn a_stir_waits_through_a_zero_step_and_ends_with_the_next() {
    let (mut world, place) = bead();
    world.stir(Stir::new(place, [1.0, 0.0], 1.0)).unwrap();
    world.step(0.0).unwrap();
    assert_eq!(rms_speed(&world), 0.0);
    advance(&mut world, 0.5);
    assert_near(rms_speed(&world), -(-0.5f64).exp_m1(), 1e-5);
}

#[test]
fn any_finite_velocity_is_capped() {
    let (mut world, place) = bead();
    let mut stir = Stir::new(place, [f64::MAX, f64::MAX], 1.0);
    stir.rate = f64::MAX;
    world.stir(stir).unwrap();
    world.step(1e-4).unwrap();
    assert_near(rms_speed(&world), 1000.0, 0.01);
}

#[test]
fn hard_stirring_in_the_ring_pushes_nothing_into_the_terrain() {
    for speed in [15.0, 150.0] {
        let mut world = ring().water(rect(0.0, 0.0, 10.0, 3.5)).build();
        let count = world.particle_count();
        for frame in 0..180 {
            let (sin, cos) = libm::sincos(f64::from(frame) * FRAME * speed / 3.0);
            world.stir(Stir::new([5.0 + 3.0 * cos, 5.0 + 3.0 * sin], [-speed * sin, speed * cos], 0.8)).unwrap();
            world.step(FRAME).unwrap();
            assert!(positions(&world).all(|position| world.distance(position) > 0.0));
        }
        assert!((1.0..speed).contains(&rms_speed(&world)));
        assert_eq!(world.particle_count(), count);
    }
}
