//! Rough play: a random scene, and then random abuse of every call. Nothing may panic, turn non-finite or end up in a
//! solid, and when the abuse ends, everything calms down.
//!
//! A case that fails is written to `findings/`, where every later run plays it. `SEEDS=0..10000 cargo test --test
//! physics rough_play` plays other seeds.

mod calm;
mod case;
mod far_away;
mod generate;
mod in_scene;
mod play;
mod suite;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use self::{calm::calm_down, suite::EVERYDAY_SEEDS};
pub use self::{
    case::{Call, Case},
    play::play,
    suite::{cases, check_all, generated, jointed, with_air, with_jelly},
};

#[test]
fn rough_play_breaks_nothing_and_calms_down() {
    check_all(&cases(EVERYDAY_SEEDS), |case| calm_down(&mut play(case, |_, _| {})).unwrap());
}

#[test]
fn rough_play_with_joints_breaks_nothing_and_calms_down() {
    check_all(&jointed(0..60), |case| calm_down(&mut play(case, |_, _| {})).unwrap());
}

#[test]
fn rough_play_with_jelly_breaks_nothing_and_calms_down() {
    check_all(&with_jelly(0..12), |case| calm_down(&mut play(case, |_, _| {})).unwrap());
}

#[test]
fn rough_play_with_air_breaks_nothing_and_calms_down() {
    for seeds in [cases(0..60), jointed(0..10), with_jelly(0..3)] {
        check_all(&with_air(seeds), |case| calm_down(&mut play(case, |_, _| {})).unwrap());
    }
}

#[test]
fn liquid_far_away_changes_nothing() {
    let compared = AtomicUsize::new(0);
    check_all(&cases(0..40), |case| _ = compared.fetch_add(far_away::compare_with_and_without(case), Relaxed));
    // A case has about 60 calls.
    assert!(compared.into_inner() > 1000);
}

#[test]
#[ignore = "slow: ./build.sh test full runs it"]
fn many_more_seeds_break_nothing_and_calm_down() {
    let seeds = generated(EVERYDAY_SEEDS.end..EVERYDAY_SEEDS.end + 500);
    check_all(&seeds, |case| calm_down(&mut play(case, |_, _| {})).unwrap());
}

#[test]
fn a_case_comes_back_from_its_file_with_the_same_bits() {
    for case in EVERYDAY_SEEDS.chain((generate::FIRST_SEED_WITH_JOINTS..).take(20)).map(generate::case) {
        assert_eq!(format!("{:?}", Case::from_json(&case.to_json())), format!("{case:?}"));
    }
}
