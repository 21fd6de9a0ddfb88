//! Scene shorthands, and measurements taken from the particles alone.

use std::{collections::HashMap, fs, path::PathBuf};

use meniscus::{
    Body, BodyId, BodyKind, BodyState, DVec2, Liquid, LiquidLoad, Material, Operation, Particle, Recipe, Scene, School,
    Shape, Tap,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::World;

pub const FRAME: f64 = 1.0 / 60.0;
pub const G: f64 = 9.81;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1952), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn rect(x0: f64, y0: f64, x1: f64, y1: f64) -> Shape {
    Shape::rect([x0, y0], [x1, y1])
}

/// Builds a scene a piece at a time. It starts as an empty 4 m tank with a spacing of 2 cm.
pub struct Tank(pub Scene);

pub fn tank() -> Tank {
    Tank(Scene::new([4.0, 4.0]))
}

pub fn sized(width: f64, height: f64) -> Tank {
    Tank(Scene::new([width, height])).spacing(0.02)
}

/// A metre of water in the 4 m tank.
pub fn pool_in_tank() -> Tank {
    tank().water(rect(0.0, 0.0, 4.0, 1.0))
}

/// The same in one a metre wide, for a lid to close.
pub fn cylinder() -> Tank {
    sized(1.0, 3.0).water(rect(0.0, 0.0, 1.0, 1.0))
}

pub fn liquid(material: Material, shape: Shape) -> Liquid {
    let mut liquid = Liquid::new(shape);
    liquid.material = material;
    liquid
}

/// The ends of each range, and values between. Its name is for the caller to give.
pub fn recipe() -> impl Strategy<Value = Recipe> {
    let of = |values: &[f64]| select(values.to_vec()).prop_map(Some);
    let values = (
        of(&[50.0, 900.0, 2e4]),
        of(&[0.0, 0.0, 1.0, 1e3, 1e12]),
        of(&[0.0, 0.0, 1e-9, 0.5, 2.0]),
        of(&[0.0, 10.0, 1e15]),
        of(&[0.0, 1.0]),
    );
    values.prop_map(|values| {
        let mut recipe = Recipe::new("own");
        (recipe.density, recipe.viscosity, recipe.friction, recipe.tension, recipe.restitution) = values;
        recipe
    })
}

/// Every scene of the gallery, wide and upright.
pub fn gallery_files() -> Vec<PathBuf> {
    let entries = ["www/scenes", "www/scenes/upright"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

pub fn ring() -> Tank {
    let mut scene = Scene::from_json(include_str!("../../www/scenes/ring.json")).unwrap();
    scene.liquids.clear();
    Tank(scene).spacing(0.05)
}

impl Tank {
    pub fn spacing(mut self, spacing: f64) -> Self {
        self.0.spacing = spacing;
        self
    }

    pub fn field(mut self, samples: usize) -> Self {
        self.0.field = samples;
        self
    }

    pub fn undamped(self) -> Self {
        self.recipe("water", |water| water.damping = Some(0.0))
    }

    pub fn weightless(mut self) -> Self {
        self.0.gravity = DVec2::ZERO;
        self
    }

    pub fn solid(mut self, shape: Shape) -> Self {
        self.0.terrain.push(Operation::Add(shape));
        self
    }

    /// Water without tension keeps its shape in no gravity.
    pub fn slack(self) -> Self {
        self.recipe("water", |water| water.tension = Some(0.0))
    }

    /// Solid but for a round hole.
    pub fn bowl(self) -> Self {
        let mut tank = self.solid(rect(-9.0, -9.0, 9.0, 9.0));
        tank.0.terrain.push(Operation::Cut(Shape::circle([2.0, 2.0], 1.8)));
        tank
    }

    pub fn obstacle(mut self, shape: Shape) -> Self {
        self.0.bodies.push(Body::new(BodyKind::Static, shape));
        self
    }

    /// A dynamic body, unless `adjust` says otherwise.
    pub fn body(mut self, shape: Shape, adjust: impl FnOnce(&mut Body)) -> Self {
        self.0.bodies.push(dynamic(shape, adjust));
        self
    }

    pub fn recipe(mut self, name: &str, adjust: impl FnOnce(&mut Recipe)) -> Self {
        let mut recipe = Recipe::new(name);
        adjust(&mut recipe);
        self.0.materials.push(recipe);
        self
    }

    pub fn tap(mut self, position: [f64; 2], rate: f64, adjust: impl FnOnce(&mut Tap)) -> Self {
        let mut tap = Tap::new(position, rate);
        adjust(&mut tap);
        self.0.taps.push(tap);
        self
    }

    pub fn fill(self, material: Material, shape: Shape) -> Self {
        self.thrown(material, shape, [0.0, 0.0])
    }

    pub fn water(self, shape: Shape) -> Self {
        self.thrown(Material::Water, shape, [0.0, 0.0])
    }

    pub fn thrown(mut self, material: Material, shape: Shape, velocity: [f64; 2]) -> Self {
        let mut liquid = Liquid::new(shape);
        (liquid.material, liquid.velocity) = (material, velocity.into());
        self.0.liquids.push(liquid);
        self
    }

    pub fn fish(mut self, shape: Shape, count: usize) -> Self {
        self.0.fish.push(School::new(shape, count));
        self
    }

    pub fn build(self) -> World {
        World::new(&self.0).unwrap()
    }
}

pub fn dynamic(shape: Shape, adjust: impl FnOnce(&mut Body)) -> Body {
    let mut body = Body::new(BodyKind::Dynamic, shape);
    adjust(&mut body);
    body
}

pub fn id(world: &World, index: usize) -> BodyId {
    world.bodies().nth(index).unwrap()
}

pub fn state(world: &World, index: usize) -> BodyState {
    world.body(id(world, index)).unwrap()
}

pub fn states(world: &World) -> impl Iterator<Item = BodyState> {
    world.bodies().map(|id| world.body(id).unwrap())
}

pub fn advance(world: &mut World, seconds: f64) {
    for _ in 0..(seconds / FRAME).round() as usize {
        world.step(FRAME).unwrap();
    }
}

pub fn load(world: &World) -> LiquidLoad {
    world.liquid_load(id(world, 0)).unwrap()
}

/// The square metres of all the particles, at a spacing of 2 cm.
pub fn poured(world: &World) -> f64 {
    world.particle_count() as f64 * 0.02 * 0.02
}

pub fn positions(world: &World) -> impl Iterator<Item = DVec2> {
    world.particles().map(|particle| particle.position.as_dvec2())
}

pub fn mean(world: &World, property: impl Fn(Particle) -> f32) -> f64 {
    world.particles().map(|particle| f64::from(property(particle))).sum::<f64>() / world.particle_count() as f64
}

/// The value that all but one particle in 500 stay below.
pub fn front(world: &World, property: impl Fn(Particle) -> f32) -> f64 {
    let mut values: Vec<f32> = world.particles().map(property).collect();
    values.sort_by(f32::total_cmp);
    values[(0.998 * (values.len() - 1) as f64) as usize].into()
}

pub fn rms_speed(world: &World) -> f64 {
    mean(world, |particle| particle.velocity.length_squared()).sqrt()
}

/// The share of volume gained, from the count of particles in bins that lie deep in the liquid.
pub fn volume_error(world: &World, spacing: f64) -> f64 {
    let mut bins: HashMap<(i32, i32), u32> = HashMap::new();
    for bin in positions(world).map(|position| position / (5.0 * spacing)) {
        *bins.entry((bin.x as i32, bin.y as i32)).or_default() += 1;
    }
    let is_deep = |(x, y): (i32, i32)| (0..9).all(|i| bins.get(&(x + i % 3 - 1, y + i / 3 - 1)) > Some(&12));
    let deep: Vec<u32> = bins.iter().filter(|(bin, _)| is_deep(**bin)).map(|(_, count)| *count).collect();
    25.0 * deep.len() as f64 / f64::from(deep.iter().sum::<u32>()) - 1.0
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_below(found: f64, limit: f64) {
    assert!(found < limit, "{found} is not below {limit}");
}
