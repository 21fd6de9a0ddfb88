//! Makes a case from a seed. What a seed gives changes with this file and with `arbitrary.rs`.

use meniscus::{AirPocket, BodyKind, DVec2, Drain, Material, Operation, Reaction, Scene, School, Shape};
use proptest::{
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

use super::{
    case::{Call, Case, MATERIALS, Poison},
    in_scene::JOINTED_BODIES,
};
use crate::{arbitrary::*, support::*};

/// Rounds of abuse in a case, each followed by a step.
const ROUNDS: usize = 24;

/// Calls that add, change or remove particles one by one.
const PARTICLE_EDITS: usize = 5;

/// From this seed on, a case has joints and reactions too, and bodies with several shapes and with filters.
pub const FIRST_SEED_WITH_JOINTS: u64 = 1_000_000;

/// From this one on, it has soft bodies instead.
pub const FIRST_SEED_WITH_JELLY: u64 = 2_000_000;

/// The case of this `seed`, under an atmosphere, with some pockets that start at other pressures.
pub fn case_with_air(seed: u64) -> Case {
    let (mut dice, mut case) = (Dice::new(!seed), case(seed));
    case.scene.atmosphere = dice.roll(select(vec![1e-300, 1.0, 3e3, 101_325.0, 101_325.0, 101_325.0, 1e9]));
    for _ in 0..dice.roll(0..3) {
        let point = DVec2::from(dice.roll([-0.1..1.1, -0.1..1.1])) * case.scene.size;
        case.scene.air.push(AirPocket::new(point, dice.roll(select(vec![0.0, 5e4, 3e5, 1e9]))));
    }
    case
}

pub fn case(seed: u64) -> Case {
    let mut dice = Dice::new(seed);
    let mut case = Case { scene: dice.scene(), calls: Vec::new() };
    for _ in 0..ROUNDS {
        let poisons = vec![Poison::NaN, Poison::Infinity, Poison::NegativeInfinity];
        let poison = dice.one_in(6).then(|| dice.roll(select(poisons)));
        let mut calls = dice.abuse(&case);
        if let Some(value) = poison {
            calls = vec![Call::Poisoned { call: Box::new(calls.remove(0)), number: dice.roll(0..100usize), value }];
        }
        case.calls.extend(calls);
        let seconds =
            if dice.one_in(2000) { 10.0 } else { dice.roll(select(vec![0.0, 1e-9, 1e-3, FRAME, FRAME, 0.1])) };
        case.calls.push(Call::Step(seconds));
    }
    // Fish change nothing else, and they come last so that their dice change nothing either.
    case.scene.fish.push(School::new(Shape::rect(DVec2::ZERO, case.scene.size), 8));
    let school = School::new(dice.roll(shape(case.scene.size)), 4);
    case.calls.insert(dice.roll(0..case.calls.len()), Call::AddFish(school));
    for _ in 0..PARTICLE_EDITS {
        let mut call = dice.particle_edit(case.scene.size);
        if dice.one_in(6) {
            call = Call::Poisoned { call: Box::new(call), number: dice.roll(0..100usize), value: Poison::NaN };
        }
        case.calls.insert(dice.roll(0..case.calls.len()), call);
    }
    if seed >= FIRST_SEED_WITH_JELLY {
        dice.add_jelly(&mut case);
    } else if seed >= FIRST_SEED_WITH_JOINTS {
        dice.add_machinery(&mut case);
    }
    case
}

struct Dice(TestRunner);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..seeded(1) }))
    }

    fn roll<S: Strategy>(&mut self, strategy: S) -> S::Value {
        strategy.new_tree(&mut self.0).unwrap().current()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.roll(0..count) == 0
    }

    /// Half are of everyday sizes. Some are sealed, or full to the brim.
    fn scene(&mut self) -> Scene {
        let mut scene = self.roll(scene());
        while scene.size.max_element() > 2000.0 || self.one_in(2) && !(0.2..10.0).contains(&scene.size.max_element()) {
            scene = self.roll(self::scene());
        }
        let (size, all) = (scene.size, Shape::rect(-scene.size, 2.0 * scene.size));
        (scene.spacing, scene.max_particles) =
            (size.max_element() / self.roll(select(vec![2.9, 11.3, 17.3, 24.0])), 700);
        if self.one_in(4) {
            scene.terrain = vec![Operation::Add(all.clone()), Operation::Cut(Shape::circle(size / 2.0, 0.45 * size.y))];
        }
        if self.one_in(3) {
            scene.liquids.push(liquid(self.roll(material()), all));
        }
        scene
    }

    fn add_machinery(&mut self, case: &mut Case) {
        let size = case.scene.size;
        case.scene.bodies.extend((0..4).map(|_| self.roll(body_with_options(size))));
        for _ in 0..self.roll(0..4) {
            let reactant = || material().prop_filter("beads touch nothing", |&each| each != Material::Beads);
            let (between, [one, other]) =
                (self.roll([reactant(), reactant()]), self.roll([(); 2].map(|()| prop::option::of(material()))));
            let products = [one, if between[0] == between[1] { one } else { other }];
            case.scene.reactions.push(Reaction::new(between, products, self.roll(select(vec![0.0, 1e-300, 3.0, 1e9]))));
        }
        // So that every joint finds a body, and none can be poisoned in vain.
        case.scene.bodies.push(dynamic(self.roll(shape(size)), |_| {}));
        for round in 0..ROUNDS {
            let joint = self.roll(joint(size, JOINTED_BODIES));
            let call = match self.roll(0..12) {
                _ if round < 2 => [Call::RemoveOldestBody, Call::RemoveJoint][round].clone(),
                0 => Call::SetJoint(joint),
                1 => Call::AddBody(self.roll(body_with_options(size))),
                2 => Call::Poisoned { call: Box::new(Call::AddJoint(joint)), number: round, value: Poison::NaN },
                _ => Call::AddJoint(joint),
            };
            case.calls.insert(self.roll(0..case.calls.len()), call);
        }
    }

    fn add_jelly(&mut self, case: &mut Case) {
        let Scene { size, spacing, .. } = case.scene;
        case.scene.bodies.extend((0..3).map(|_| self.roll(soft_body(size, spacing))));
        for _ in 0..ROUNDS / 2 {
            let (point, way) =
                ((DVec2::from(self.roll([0.0..1.0, 0.0..1.0])) * size).into(), self.roll(vector(1000.0)));
            let call = match self.roll(0..4) {
                0 => Call::AddBody(self.roll(soft_body(size, spacing))),
                1 => Call::SetBodyPose { position: point, angle: way.x },
                2 => Call::SetBodyVelocity { velocity: way.into(), spin: 10.0 * way.y },
                _ => Call::ApplyImpulse { impulse: (way * self.roll(select(vec![1.0, 1e9]))).into(), point },
            };
            case.calls.insert(self.roll(0..case.calls.len()), call);
        }
    }

    fn particle_edit(&mut self, size: DVec2) -> Call {
        let [from, to] = [(); 2].map(|()| (DVec2::from(self.roll([-0.1..1.1, -0.1..1.1])) * size).into());
        let (velocity, material) = (self.roll(vector(1000.0)).into(), self.roll(0..MATERIALS.len()));
        let (shape, every) = (self.roll(shape(size)), self.roll(1..4u32));
        match self.roll(0..5) {
            0 => Call::AddParticles { from, to, count: 60, velocity, material },
            1 => Call::AddParticles { from, to: from, count: 20, velocity, material },
            2 => Call::RemoveParticles { shape, every },
            _ => Call::SetParticles {
                shape,
                every,
                material: (!self.one_in(4)).then_some(material),
                color: self.one_in(2).then_some([255, 0, 0]),
                velocity: self.one_in(3).then_some(velocity),
            },
        }
    }

    /// A call or a few of one kind, to follow those of `so_far`.
    fn abuse(&mut self, so_far: &Case) -> Vec<Call> {
        let (size, longer) = (so_far.scene.size, so_far.scene.size.max_element());
        let (point, way) = (DVec2::from(self.roll([0.0..1.0, 0.0..1.0])) * size, self.roll(vector(1000.0)));
        let (share, shape) = (self.roll(0.01..1.0), self.roll(shape(size)));
        let (position, radius) = (point.into(), longer * share);
        let call = match (self.roll(0..15), has_body(so_far, BodyKind::Dynamic)) {
            (0, _) => {
                let stir = |turn| Call::Stir { position, velocity: (way * f64::from(turn)).into(), radius };
                return (0..8).map(stir).collect();
            }
            (1, _) => Call::Blast { position, radius, speed: way.length() },
            (2, _) => Call::SetGravity(way.into()),
            (3, _) => Call::SetGravity((-gravity_after(so_far)).into()),
            (4, _) => Call::AddLiquid(liquid(self.roll(material()), shape)),
            (5, _) if self.one_in(8) => Call::EditTerrain(Operation::Add(Shape::circle(point, 2.0 * longer))),
            (5, _) => Call::EditTerrain(Operation::Add(shape)),
            (6, _) => Call::EditTerrain(Operation::Cut(shape)),
            (7, _) => {
                let add = |_| {
                    let mut body = self.roll(body(size));
                    body.position = Some(point);
                    Call::AddBody(body)
                };
                return (0..3).map(add).collect();
            }
            (8, _) => {
                let mut tap = self.roll(tap(size));
                tap.position = point;
                Call::AddTap(tap)
            }
            (9, _) if self.one_in(4) => Call::AddDrain(Drain::new(shape)),
            (10, _) => Call::PushLiquid { shape, force: (way * 1e9).into() },
            (11, true) => Call::SetBodyPose { position, angle: 1e3 * share },
            (12, true) => Call::SetBodyVelocity { velocity: way.into(), spin: 1e4 * share },
            (13, true) => Call::ApplyImpulse { impulse: (way * 1e9).into(), point: position },
            (14, _) if has_body(so_far, BodyKind::Kinematic) => Call::MoveBody { position, angle: 10.0 * share },
            _ => {
                let mut own = self.roll(recipe());
                own.restitution = Some(share);
                Call::SetMaterial(own)
            }
        };
        vec![call]
    }
}

fn has_body(case: &Case, kind: BodyKind) -> bool {
    let added = case.calls.iter().filter_map(|call| if let Call::AddBody(body) = call { Some(body) } else { None });
    case.scene.bodies.iter().chain(added).any(|body| body.kind == kind)
}

fn gravity_after(case: &Case) -> DVec2 {
    let set = |call: &Call| if let Call::SetGravity(gravity) = *call { Some(gravity.into()) } else { None };
    case.calls.iter().rev().find_map(set).unwrap_or(case.scene.gravity)
}
