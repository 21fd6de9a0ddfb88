//! The particles: liquids and sand, which flow through a grid, and beads, which fly alone.

pub(crate) mod beads;
mod blast;
mod drains;
pub(crate) mod dye;
mod evict;
mod fill;
mod fittings;
mod flow;
mod outline;
mod particles;
mod push;
mod selection;
mod space;
mod stir;
mod stock;
mod swarms;
mod taps;
mod tiles;

#[cfg(any(test, meniscus_js))]
pub(crate) use flow::{Gauge, padding};
use glam::DVec2;
pub(crate) use outline::outlines;
pub use particles::Particle;
pub(crate) use particles::Particles;
pub(crate) use push::Pending;
pub(crate) use selection::Selection;

pub(crate) use drains::Outlet;
pub use fittings::{DrainId, TapId};
pub(crate) use stock::{Stock, flowing, flowing_mut};
#[cfg(meniscus_js)]
pub(crate) use taps::Mouth;

use self::{
    fittings::{Fitting, Fittings},
    flow::{Flow, Pace},
    space::Space,
    tiles::Tiles,
};
use crate::{
    Blast, Error, Liquid, Material, Recipe, Stir, Tap,
    bodies::Bodies,
    geometry::Region,
    headroom, limits,
    profile::{Phase, Stopwatch},
    scene::Path,
    solids::Solids,
};

pub(crate) struct Liquids {
    /// One for each material, in index order.
    pub stocks: Vec<Stock>,
    pub taps: Fittings<Tap>,
    pub drains: Fittings<Outlet>,
    /// The taps that the page's pointers hold, by hand. They are no part of the scene.
    spouts: Vec<Fitting<Tap>>,
    /// The most particles that there may be.
    pub most: usize,
    /// Made when something first flows, so that a world of beads needs no grid.
    pub flow: Option<Flow>,
    pace: Pace,
    tiles: Tiles,
    /// Room for [`Space`] to work in.
    scratch: Vec<u32>,
    next_id: u32,
    crushed: usize,
    /// The bytes that have been found for the flow.
    granted: u64,
}

impl Liquids {
    pub fn new(spacing: f64, most: usize) -> Self {
        Self {
            stocks: Material::NAMED.iter().map(|&(name, material)| Stock::new(material, name, spacing)).collect(),
            taps: Fittings::new("tap"),
            drains: Fittings::new("drain"),
            spouts: Vec::new(),
            most,
            flow: None,
            pace: Pace::default(),
            tiles: Tiles::default(),
            scratch: Vec::new(),
            next_id: 0,
            crushed: 0,
            granted: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.stocks.iter().map(|stock| stock.particles.len()).sum()
    }

    pub fn any_flows(&self) -> bool {
        self.stocks.iter().any(Stock::flows)
    }

    pub fn crushed(&self) -> usize {
        self.crushed
    }

    pub fn particles(&self) -> impl Iterator<Item = Particle> + '_ {
        self.stocks.iter().flat_map(Stock::iter)
    }

    pub fn set_material(&mut self, recipe: &Recipe, spacing: f64, path: Path) -> Result<Material, Error> {
        let index = self.stocks.iter().position(|stock| stock.recipe.name == recipe.name).unwrap_or(self.stocks.len());
        if index == limits::MATERIALS {
            let problem = format!("a world has at most {} materials, the built-in ones included", limits::MATERIALS);
            return Err(Error::limit(path, problem));
        }
        if index == self.stocks.len() {
            self.stocks.push(Stock::new(Material::from_index(index), &recipe.name, spacing));
        }
        let stock = &mut self.stocks[index];
        stock.recipe.merge(recipe);
        stock.properties = stock.properties.with(recipe);
        Ok(stock.material)
    }

    /// Fills each of `liquids` in turn, or none of them if that would pass a limit.
    pub fn fill(&mut self, liquids: &[Liquid], solids: &Solids, bodies: &Bodies, path: Path) -> Result<(), Error> {
        let counts = (self.count(), self.most);
        self.tiles.update(bodies, solids);
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        let present = self.stocks.iter().flat_map(|stock| stock.particles.positions());
        let regions: Vec<Region> = liquids.iter().map(|liquid| Region::new(&liquid.shape)).collect();
        let plan = fill::plan(&regions, &mut space, present, counts, path)?;
        let mut added = [0; limits::MATERIALS];
        for ((liquid, region), sites) in liquids.iter().zip(&regions).zip(&plan) {
            let (index, dyed) = (liquid.material.index(), liquid.color.is_some() || region.has_colors());
            added[index] += sites.count();
            self.stocks[index].particles.reserve(added[index], dyed, path)?;
        }
        for ((liquid, region), sites) in liquids.iter().zip(&regions).zip(plan) {
            let particles = &mut self.stocks[liquid.material.index()].particles;
            for position in sites.positions(solids.spacing) {
                particles.push(
                    self.next_id,
                    position,
                    liquid.velocity,
                    liquid.color.or_else(|| region.color(position)).map(dye::tint),
                );
                self.next_id = self.next_id.wrapping_add(1);
            }
            if liquid.material != Material::Beads {
                self.pace.raise(liquid.velocity.length() as f32);
            }
        }
        Ok(())
    }

    /// Takes note of a change in the solids or the bodies, and moves particles out of their way.
    pub fn make_room(&mut self, solids: &Solids, bodies: &Bodies) {
        if self.count() > 0 {
            self.tiles.update(bodies, solids);
            let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
            for stock in &mut self.stocks {
                self.crushed += evict::evict(&mut stock.particles, &mut space);
            }
        }
    }

    pub fn stir(&mut self, stirs: &[Stir], seconds: f64) {
        for stock in &mut self.stocks {
            for each in stirs {
                let fastest = stir::drag(&mut stock.particles, each, seconds);
                self.pace.raise(if stock.flows() { fastest } else { 0.0 });
            }
        }
    }

    pub fn blast(&mut self, blast: &Blast, solids: &Solids, bodies: &Bodies) {
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        for stock in &mut self.stocks {
            let flows = stock.flows();
            let fastest = blast::throw(&mut stock.particles, blast, flows, &mut space);
            self.pace.raise(if flows { fastest } else { 0.0 });
        }
    }

    /// Finds the memory that a step of `seconds` will take. A steady step needs none.
    pub fn prepare(&mut self, solids: &Solids, bodies: &Bodies, gravity: DVec2, seconds: f64) -> Result<(), Error> {
        let path = Path::Root("step");
        let poured = self.reserve_for_taps(solids, seconds, path)?;
        let mut stocks = self
            .stocks
            .iter()
            .filter(|stock| stock.flows() || stock.material != Material::Beads && poured[stock.material.index()] > 0);
        let needed = flow::bytes_needed(&mut stocks, solids, bodies, self.has_taps(), gravity);
        let more =
            needed.saturating_sub(self.granted) + self.flow.as_ref().map_or(0, |flow| flow.bytes_to_follow(solids));
        if more > 0 {
            headroom::ensure(more, path)?;
        }
        self.granted = needed;
        Ok(())
    }

    /// Substeps per second that the flow needs.
    pub fn substep_rate(&self, solids: &Solids, gravity: DVec2) -> f64 {
        let rates =
            flowing(&self.stocks).map(|stock| flow::substep_rate(stock, self.pace.general.into(), solids, gravity));
        rates.fold(0.0, f64::max)
    }

    /// The first half of a substep: solves for the new velocity of the flow, and of the bodies in it.
    pub fn press(
        &mut self,
        solids: &Solids,
        bodies: &mut Bodies,
        gravity: DVec2,
        seconds: f64,
        stopwatch: &mut Stopwatch,
    ) {
        // Once more when the last particle has gone, so that taps do not find the grid still full.
        if self.any_flows() || self.flow.as_ref().is_some_and(Flow::is_occupied) {
            let flow = self.flow.get_or_insert_with(|| Flow::new(solids));
            flow.sort(&mut self.stocks, &mut Space::new(solids, bodies, &self.tiles, &mut self.scratch));
            stopwatch.lap(Phase::Sort);
            let substep = flow::Substep::new(seconds, self.pace.fastest, gravity, solids, bodies);
            self.pace = flow.solve(&self.stocks, solids, bodies, substep, stopwatch);
        }
    }

    /// The second half, once the bodies have moved: moves all that flows.
    pub fn carry(&mut self, solids: &Solids, bodies: &Bodies, stopwatch: &mut Stopwatch) {
        if self.count() > 0 || self.has_taps() {
            self.tiles.update(bodies, solids);
        }
        stopwatch.lap(Phase::Immersion);
        if let Some(flow) = &mut self.flow {
            self.crushed +=
                flow.carry(&mut self.stocks, &mut Space::new(solids, bodies, &self.tiles, &mut self.scratch));
        }
        stopwatch.lap(Phase::ToParticles);
    }

    pub fn move_beads(&mut self, solids: &Solids, bodies: &Bodies, gravity: DVec2, seconds: f64) {
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        self.crushed += beads::advance(&mut self.stocks[Material::Beads.index()], &mut space, gravity, seconds);
    }

    pub fn mix_dye(&mut self, seconds: f64) {
        if let Some(flow) = &mut self.flow {
            flow.mix_dye(&mut self.stocks, seconds);
        }
    }
}
