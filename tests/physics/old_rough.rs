//! Rough play: a random scene, and then random abuse of every call. Nothing may panic, turn non-finite or end up in a
//! solid, and when the abuse ends, everything calms down.
//!
//! `SEEDS=0..10000 cargo test --test physics rough` runs more seeds, or any one that failed.

use std::{
    ops::Range,
    panic::catch_unwind,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use meniscus::{
    Blast, Body, BodyKind, DVec2, Drain, Error, ErrorKind, Material, Operation, Push, Recipe, Scene, Shape, Stir, World,
};
use proptest::{
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

use crate::{arbitrary::*, support::*};

const QUICK: Range<u64> = 0..120;
/// Seeds that each showed a kind of failure of its own.
const FINDINGS: [u64; 5] = [653, 748, 5919, 6561, 6847];
const MOVES: usize = 24;

#[test]
fn rough_play_breaks_nothing_and_calms_down() {
    let seeds: Vec<u64> = std::env::var("SEEDS").map_or(QUICK.chain(FINDINGS).collect(), |text| {
        let (first, end) = text.split_once("..").expect("SEEDS must be a range, such as 0..10000");
        (first.parse().unwrap()..end.parse().unwrap()).collect()
    });
    let (next, failed) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while let Some(&seed) = seeds.get(next.fetch_add(1, Ordering::Relaxed)) {
            if catch_unwind(|| Play::new(seed).run()).is_err() {
                eprintln!("that was seed {seed}");
                failed.lock().unwrap().push(seed);
            }
        }
    };
    thread::scope(|threads| {
        (0..thread::available_parallelism().map_or(1, usize::from)).for_each(|_| drop(threads.spawn(work)))
    });
    assert_eq!(*failed.lock().unwrap(), [0u64; 0], "these seeds failed");
}

struct Dice(TestRunner);

impl Dice {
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
}

struct Play {
    dice: Dice,
    world: World,
}

impl Play {
    fn new(seed: u64) -> Self {
        let mut dice = Dice(TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..seeded(1) }));
        Self { world: World::new(&dice.scene()).unwrap(), dice }
    }

    fn run(mut self) {
        for _ in 0..MOVES {
            let poison =
                self.dice.one_in(6).then(|| self.dice.roll(select(vec![f64::NAN, f64::INFINITY, -f64::INFINITY])));
            let before = self.world.state_hash();
            match self.abuse(poison) {
                Ok(()) => assert!(poison.is_none(), "{poison:?} was accepted"),
                Err(error) => {
                    assert!(poison.is_some() || error.kind() == ErrorKind::Limit, "{error}");
                    assert_eq!(self.world.state_hash(), before, "a refused call changed the world");
                }
            }
            self.inspect();
            let seconds = if self.dice.one_in(2000) {
                10.0
            } else {
                self.dice.roll(select(vec![0.0, 1e-9, 1e-3, FRAME, FRAME, 0.1]))
            };
            self.world.step(seconds).unwrap();
            self.inspect();
        }
        World::new(&Scene::from_json(&self.world.to_scene().to_json()).unwrap()).unwrap();
        self.calm_down();
    }

    /// One call. A `poison` takes the place of one of its numbers.
    fn abuse(&mut self, poison: Option<f64>) -> Result<(), Error> {
        let Self { dice, world } = self;
        let (size, longer) = (world.size(), world.size().max_element());
        let (mut point, mut way) = (DVec2::from(dice.roll([0.0..1.0, 0.0..1.0])) * size, dice.roll(vector(1000.0)));
        let (mut number, mut shape) = (dice.roll(0.01..1.0), dice.roll(shape(size)));
        if let Some(poison) = poison {
            // Whichever of them a call takes, it gets the poison.
            (point[dice.roll(0..2usize)], way[dice.roll(0..2usize)], number) = (poison, poison, poison);
            shape = Shape::circle(point, longer);
        }
        let dynamic = world.bodies().zip(world.to_scene().bodies).filter(|(_, body)| body.kind == BodyKind::Dynamic);
        match (dice.roll(0..15), dynamic.last().map(|(id, _)| id)) {
            (0, _) => (0..8).try_for_each(|turn| world.stir(Stir::new(point, way * f64::from(turn), longer * number))),
            (1, _) => world.blast(Blast::new(point, longer * number, way.length())),
            (2, _) => world.set_gravity(way),
            (3, _) => world.set_gravity(-world.gravity() * (number + 1.0).floor()),
            (4, _) => world.add_liquid(&liquid(dice.roll(material()), shape)),
            (5, _) => world.edit_terrain(&Operation::Add(if dice.one_in(8) {
                Shape::circle(point, 2.0 * longer)
            } else {
                shape
            })),
            (6, _) => world.edit_terrain(&Operation::Cut(shape)),
            (7, _) => (0..3).try_for_each(|_| {
                let mut body = dice.roll(body(size));
                body.position = Some(point);
                world.add_body(&body).map(drop)
            }),
            (8, _) => {
                let mut tap = dice.roll(tap(size));
                tap.position = point;
                world.add_tap(&tap).map(drop)
            }
            (9, _) if dice.one_in(4) => world.add_drain(&Drain::new(shape)).map(drop),
            (10, _) => world.push_liquid(&Push::force(shape, way * 1e9)),
            (11, Some(id)) => world.set_body_pose(id, point, 1e3 * number),
            (12, Some(id)) => world.set_body_velocity(id, way, 1e4 * number),
            (13, Some(id)) => world.apply_impulse(id, way * 1e9, Some(point)),
            _ => {
                let mut own = dice.roll(recipe());
                own.restitution = Some(number);
                world.set_material(&own).map(drop)
            }
        }
    }

    fn inspect(&self) {
        let world = &self.world;
        for body in states(world) {
            assert!((body.position + body.velocity + body.angle + body.angular_velocity).is_finite(), "{body:?}");
        }
        assert!(world.contact_events().iter().all(|event| (event.point + event.normal + event.speed).is_finite()));
        assert!(world.outlines(None).unwrap().iter().flatten().all(|point| point.is_finite()));
        for particle in world.particles() {
            let at = particle.position.as_dvec2();
            assert!(at.cmpge(DVec2::ZERO).all() && at.cmple(world.size()).all(), "outside: {particle:?}");
            assert!(particle.velocity.length() <= 1000.01, "too fast: {particle:?}");
            assert_eq!(world.raycast(at, at).unwrap(), None, "in a solid: {particle:?}");
        }
    }

    /// Takes away whatever drives the world or could bounce or spin for ever, and gives it gravity. A pool is calm
    /// below a tenth of the speed √(gravity × the longer side), or in a tiny world what two frames of gravity add. A few drops, which are all surface, need only be slower
    /// than a fall through one spacing.
    fn calm_down(&mut self) {
        let world = &mut self.world;
        let is_tireless = |body: &Body| {
            body.kind == BodyKind::Kinematic || body.pin.is_some() || body.restitution == 1.0 || body.friction == 0.0
        };
        let bodies: Vec<_> = world.bodies().zip(world.to_scene().bodies).collect();
        bodies.into_iter().filter(|(_, body)| is_tireless(body)).for_each(|(id, _)| world.remove_body(id).unwrap());
        world.taps().collect::<Vec<_>>().into_iter().for_each(|id| world.remove_tap(id).unwrap());
        let mut own = Recipe::new("own");
        own.restitution = Some(0.1);
        assert_eq!(world.set_material(&own).unwrap(), Material::Custom(0));
        let longer = world.size().max_element();
        let gravity = (G * longer / 4.0).clamp(G, 1000.0);
        world.set_gravity([0.0, -gravity]).unwrap();

        let brisk = (gravity * longer).sqrt();
        let calm = (0.1 * brisk).max(2.0 * gravity * FRAME);
        // Nothing resists rolling, so a ball may rock in a bowl for ever.
        let is_ball = |body: &Body| matches!(body.shape, Shape::Circle { .. });
        let limits: Vec<f64> =
            world.to_scene().bodies.iter().map(|body| if is_ball(body) { calm.max(brisk) } else { calm }).collect();
        let unrest = |world: &World| {
            let drops = if world.particle_count() < 200 { (2.0 * gravity * world.spacing()).sqrt() } else { 0.0 };
            let liquid = if world.particle_count() > 0 { rms_speed(world) / drops.max(calm) } else { 0.0 };
            states(world).zip(&limits).map(|(body, limit)| body.velocity.length() / limit).fold(liquid, f64::max)
        };
        let mut quiet = 0;
        for _ in 0..300 {
            world.step((longer / brisk / 3.0).clamp(0.03, 10.0)).unwrap();
            quiet = if unrest(world) < 1.0 { quiet + 1 } else { 0 };
            if quiet == 3 {
                return self.inspect();
            }
        }
        let path = std::env::temp_dir().join(format!("restless-{:016x}.json", world.state_hash()));
        std::fs::write(&path, world.to_scene().to_json()).unwrap();
        panic!("restless at {:.2} times the limit: {}", unrest(world), path.display());
    }
}
