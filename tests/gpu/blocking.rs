//! A `GpuWorld` with the calls of a `World`, each of which waits for its answer.

use std::cell::{RefCell, RefMut};

use meniscus::{
    Blast, Body, BodyId, BodyState, Contents, DVec2, Drain, DrainId, Error, GpuWorld, Liquid, LiquidLoad, Material,
    Operation, Particle, Push, Recipe, Scene, Shape, Stir, Tap, TapId,
};
use pollster::block_on;

pub struct World(RefCell<GpuWorld>);

macro_rules! calls {
    ($wait:path: $(fn $name:ident(&$($mut:ident)?; $($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        impl World {
            $(pub fn $name(&$($mut)? self, $($argument: $type),*) -> $result {
                $wait(self.gpu().$name($($argument),*))
            })*
        }
    };
}

calls! { block_on:
    fn step(&mut; seconds: f64) -> Result<(), Error>;
    fn add_liquid(&mut; liquid: &Liquid) -> Result<(), Error>;
    fn fill(&mut; liquid: &Liquid) -> Result<usize, Error>;
    fn remove_liquid(&mut; shape: &Shape, material: Option<Material>) -> Result<usize, Error>;
    fn measure(&; shape: &Shape) -> Result<Vec<f64>, Error>;
    fn inside(&; shape: &Shape) -> Result<Contents, Error>;
    fn pressure(&; point: [f64; 2]) -> Result<f64, Error>;
    fn liquid_load(&; id: BodyId) -> Result<LiquidLoad, Error>;
    fn drained(&; id: DrainId) -> Result<Vec<f64>, Error>;
}

calls! { std::convert::identity:
    fn set_gravity(&mut; gravity: impl Into<DVec2>) -> Result<(), Error>;
    fn stir(&mut; stir: Stir) -> Result<(), Error>;
    fn push_liquid(&mut; push: &Push) -> Result<(), Error>;
    fn blast(&mut; blast: Blast) -> Result<(), Error>;
    fn set_material(&mut; recipe: &Recipe) -> Result<Material, Error>;
    fn distance(&; point: impl Into<DVec2>) -> f64;
    fn edit_terrain(&mut; operation: &Operation) -> Result<(), Error>;
    fn add_body(&mut; body: &Body) -> Result<BodyId, Error>;
    fn body(&; id: BodyId) -> Result<BodyState, Error>;
    fn set_body_pose(&mut; id: BodyId, position: impl Into<DVec2>, angle: f64) -> Result<(), Error>;
    fn set_body_velocity(&mut; id: BodyId, velocity: impl Into<DVec2>, spin: f64) -> Result<(), Error>;
    fn add_tap(&mut; tap: &Tap) -> Result<TapId, Error>;
    fn set_tap(&mut; id: TapId, tap: &Tap) -> Result<(), Error>;
    fn remove_tap(&mut; id: TapId) -> Result<(), Error>;
    fn add_drain(&mut; drain: &Drain) -> Result<DrainId, Error>;
}

impl World {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        block_on(GpuWorld::new(scene)).map(RefCell::new).map(Self)
    }

    pub fn gpu(&self) -> RefMut<'_, GpuWorld> {
        self.0.borrow_mut()
    }

    pub fn particles(&self) -> impl Iterator<Item = Particle> + use<> {
        block_on(self.gpu().read()).unwrap().into_iter()
    }

    pub fn particle_count(&self) -> usize {
        self.particles().count()
    }

    pub fn crushed_count(&self) -> usize {
        self.particle_count();
        self.gpu().crushed_count()
    }

    pub fn to_scene(&self) -> Scene {
        block_on(self.gpu().to_scene()).unwrap()
    }

    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.gpu().bodies().collect::<Vec<_>>().into_iter()
    }

    pub fn taps(&self) -> impl Iterator<Item = TapId> + use<> {
        self.gpu().taps().collect::<Vec<_>>().into_iter()
    }

    pub fn tap(&self, id: TapId) -> Result<Tap, Error> {
        self.gpu().tap(id).copied()
    }
}
