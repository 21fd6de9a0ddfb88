//! Reactions: their rates, their reach, and what they keep awake.

use meniscus::{BodyKind, Material, ParticleEdit, Reaction, Scene, Vec2, World};

use crate::support::*;

const AGENT: Material = Material::Custom(0);
const PRODUCT: Material = Material::Custom(1);
const WATER: Material = Material::Water;

/// With two materials that are just like water.
fn laboratory() -> Tank {
    sized(2.0, 1.0).spacing(0.025).recipe("agent", |_| {}).recipe("product", |_| {})
}

/// Still and weightless, with water and the agent as the squares of a chessboard.
fn mixture(reactions: &[Reaction]) -> World {
    let mut tank = laboratory().weightless().water(rect(0.0, 0.0, 2.0, 1.0));
    tank.0.reactions = reactions.to_vec();
    let mut world = World::new(&Scene::from_json(&tank.0.to_json()).unwrap()).unwrap();
    let black = world.particles().filter(|each| (each.position / 0.025).floor().element_sum() % 2.0 == 1.0);
    let mut edit = ParticleEdit::default();
    edit.material = Some(AGENT);
    assert_eq!(world.set_particles(&black.map(|each| each.id).collect::<Vec<_>>(), &edit).unwrap(), 1600);
    world
}

fn count(world: &World, material: Material) -> f64 {
    world.particles().filter(|each| each.material == material).count() as f64
}

#[test]
fn a_mixture_reacts_at_its_rate_whatever_the_step() {
    for steps in [1, 60, 400] {
        let mut world = mixture(&[Reaction::new([WATER, AGENT], [Some(PRODUCT), Some(AGENT)], 0.7)]);
        (0..steps).for_each(|_| world.step(1.0 / f64::from(steps)).unwrap());
        // Three standard deviations of 1,600 tosses.
        assert_near(count(&world, PRODUCT) / 1600.0, 1.0 - libm::exp(-0.7), 0.0375);
        assert_eq!((count(&world, AGENT), world.particle_count()), (1600.0, 3200));
    }
}

#[test]
fn reactions_that_compete_win_by_their_shares_and_both_sides_react_at_once() {
    let mut world = mixture(&[
        Reaction::new([WATER, AGENT], [Some(PRODUCT), None], 3e6),
        Reaction::new([AGENT, WATER], [None, Some(Material::Beads)], 1e6),
    ]);
    world.step(FRAME).unwrap();
    assert_eq!((world.particle_count(), count(&world, WATER) + count(&world, AGENT)), (1600, 0.0));
    assert_near(count(&world, Material::Beads) / 1600.0, 0.25, 0.0325);
}

#[test]
fn poison_spreads_through_a_pool_but_through_no_wall_however_thin() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let wall = laboratory().body(rect(1.0, -1.0, 1.002, 2.0), |body| body.kind = kind);
        let mut tank = wall.fill(AGENT, rect(0.0, 0.0, 0.1, 0.1)).water(rect(0.0, 0.0, 2.0, 0.4));
        tank.0.reactions.push(Reaction::new([WATER, AGENT], [Some(AGENT); 2], 1000.0));
        let mut world = tank.build();
        advance(&mut world, 3.0);
        assert!(world.particles().all(|each| each.material == if each.position.x < 1.0 { AGENT } else { WATER }));
    }
}

#[test]
fn in_a_splash_just_those_react_that_have_a_partner_in_reach_and_in_sight() {
    let tank = laboratory()
        .obstacle(rect(1.0, 0.1, 1.002, 0.5))
        .body(rect(0.4, 0.15, 0.8, 0.152), |body| body.kind = BodyKind::Kinematic)
        .fill(AGENT, rect(0.0, 0.2, 0.3, 0.9))
        .fill(AGENT, rect(1.5, 0.0, 2.0, 0.6))
        .water(rect(0.0, 0.0, 1.0, 0.8));
    let (mut world, mut hidden, mut reacted) = (tank.build(), 0, 0);
    for _ in 0..40 {
        advance(&mut world, 0.05);
        let mut trial = self::tank().build();
        trial.restore(&world.snapshot().unwrap()).unwrap();
        trial.set_reactions(&[Reaction::new([WATER, AGENT], [Some(PRODUCT), Some(AGENT)], 1e9)]).unwrap();
        // Too short for any to move.
        trial.step(1e-7).unwrap();
        let agents: Vec<_> =
            trial.particles().filter(|each| each.material == AGENT).map(|each| each.position).collect();
        for particle in trial.particles().filter(|each| each.material != AGENT) {
            let within = |reach: f32| agents.iter().filter(move |at| at.distance(particle.position) < reach * 0.025);
            let is_seen = |at: &Vec2| trial.raycast(particle.position.as_dvec2(), at.as_dvec2()).unwrap().is_none();
            if particle.material == PRODUCT {
                assert!(within(1.501).any(is_seen), "{particle:?}");
                reacted += 1;
            } else {
                assert!(!within(1.499).any(is_seen), "{particle:?}");
                hidden += within(1.499).count().min(1);
            }
        }
    }
    assert!(reacted > 1000 && hidden > 20, "{reacted} reacted, and {hidden} were hidden");
}

#[test]
fn a_pool_stays_awake_for_a_slow_reaction_and_sleeps_once_it_has_none() {
    let mut world = laboratory().water(rect(0.0, 0.0, 1.0, 0.3)).fill(AGENT, rect(1.0, 0.0, 2.0, 0.3)).build();
    let is_asleep_after = |world: &mut World, seconds: f64| {
        advance(world, seconds);
        let before: Vec<_> = world.particles().collect();
        advance(world, 0.1);
        world.particles().eq(before)
    };
    assert!(is_asleep_after(&mut world, 4.0));
    world.set_reactions(&[Reaction::new([WATER, AGENT], [Some(PRODUCT), Some(AGENT)], 1e-6)]).unwrap();
    assert!(!is_asleep_after(&mut world, 4.0));
    world.set_reactions(&[Reaction::new([WATER, AGENT], [Some(PRODUCT), Some(AGENT)], 50.0)]).unwrap();
    assert!(is_asleep_after(&mut world, 5.0) && count(&world, PRODUCT) >= 12.0);
}

#[test]
fn a_restored_world_rolls_the_same_dice_and_idle_reactions_change_no_particle() {
    let mut world = mixture(&[Reaction::new([WATER, AGENT], [Some(Material::Honey), None], 2.0)]);
    advance(&mut world, 0.2);
    let mut other = tank().build();
    other.restore(&world.snapshot().unwrap()).unwrap();
    [&mut world, &mut other].into_iter().for_each(|each| advance(each, 0.2));
    assert_eq!(world.state_hash(), other.state_hash());

    let mut dams = [(); 2].map(|()| laboratory().water(rect(0.0, 0.0, 0.5, 0.8)).build());
    dams[1].set_reactions(&[Reaction::new([WATER, AGENT], [Some(Material::Sand), None], 9.0)]).unwrap();
    dams.iter_mut().for_each(|each| advance(each, 0.5));
    assert!(dams[0].particles().eq(dams[1].particles()));
}

#[test]
fn a_bad_reaction_is_refused_by_name_and_changes_nothing() {
    let good = Reaction::new([WATER, AGENT], [None; 2], 1.0);
    let mut world = mixture(&[good]);
    for (bad, message) in [
        (vec![good, Reaction::new([WATER, AGENT], [None; 2], -1.0)], "reactions[1].rate: must be from 0 to"),
        (vec![Reaction::new([WATER, Material::Beads], [None; 2], 1.0)], "reactions[0].between[1]: must not be beads"),
        (vec![Reaction::new([WATER; 2], [None, Some(AGENT)], 1.0)], "reactions[0].become: must be the same twice"),
        (
            vec![Reaction::new([WATER, AGENT], [None, Some(Material::Custom(9))], 1.0)],
            "reactions[0].material: must have a recipe",
        ),
        (vec![good; 65], "reactions: must have at most 64 entries"),
    ] {
        let error = world.set_reactions(&bad).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(world.reactions(), [good]);
    }
}
