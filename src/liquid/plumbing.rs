//! Taps and drains at work.

use glam::{DVec2, Vec2};

use super::{Flow, Liquids, Stock, dye, space::Space};
use crate::{
    Drain, Error, Material, Tap,
    bodies::Bodies,
    geometry::{Aabb, Region},
    limits,
    scene::Path,
    solids::Solids,
};

/// The width of a tap that is given none, in spacings.
const WIDTH: f64 = 6.0;

/// Steps of this size around a circle never bunch.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// Names one tap in one world. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TapId(pub(crate) u64);

/// Names one drain in one world. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrainId(pub(crate) u64);

/// A tap or a drain.
pub(crate) struct Fitting<T> {
    pub id: u64,
    pub definition: T,
    /// The part of a row that a tap has yet to pour, or of a particle that a drain may yet take.
    owed: f64,
}

/// All the taps, or all the drains, oldest first.
pub(crate) struct Fittings<T> {
    pub all: Vec<Fitting<T>>,
    noun: &'static str,
    last_id: u64,
}

impl<T> Fittings<T> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self { all: Vec::new(), noun, last_id: 0 }
    }

    pub fn add(&mut self, definition: T, path: Path) -> Result<u64, Error> {
        if self.all.len() == limits::FITTINGS {
            return Err(Error::new(path, format_args!("a world holds at most {} {}s", limits::FITTINGS, self.noun)));
        }
        self.last_id += 1;
        self.all.push(Fitting { id: self.last_id, definition, owed: 0.0 });
        Ok(self.last_id)
    }

    pub fn get(&self, id: u64) -> Result<&T, Error> {
        Ok(&self.all[self.index_of(id)?].definition)
    }

    pub fn set(&mut self, id: u64, definition: T) -> Result<(), Error> {
        self.index_of(id).map(|index| self.all[index].definition = definition)
    }

    pub fn remove(&mut self, id: u64) -> Result<(), Error> {
        self.index_of(id).map(|index| drop(self.all.remove(index)))
    }

    fn index_of(&self, id: u64) -> Result<usize, Error> {
        self.all.iter().position(|fitting| fitting.id == id).ok_or_else(|| Error::stale(self.noun, id))
    }
}

/// A drain, with its shape ready to be tested.
pub(crate) struct Outlet {
    pub drain: Drain,
    region: Region,
    bounds: Aabb,
    /// The index of the material that it last took first.
    first: usize,
}

impl Outlet {
    pub fn new(drain: &Drain) -> Self {
        let region = Region::new(&drain.shape);
        Self { drain: drain.clone(), bounds: region.bounds(), region, first: 0 }
    }
}

/// A tap's mouth: a row of places, a spacing apart.
pub(crate) struct Mouth {
    pub columns: f64,
    /// A unit vector.
    pub way: DVec2,
    /// Metres per second.
    speed: f64,
}

impl Mouth {
    pub fn new(tap: &Tap, spacing: f64) -> Self {
        let columns = tap.width.map_or(WIDTH, |width| (width / spacing).round()).clamp(1.0, limits::TAP_COLUMNS);
        let way = (tap.direction / tap.direction.abs().max_element()).normalize();
        Self { columns, way, speed: (tap.rate / (columns * spacing)).min(limits::SPEED) }
    }
}

impl Liquids {
    pub fn has_taps(&self) -> bool {
        self.taps.all.len() + self.spouts.len() > 0
    }

    /// Gives a hand a tap, moves the one that it has, or takes that away.
    #[cfg(target_arch = "wasm32")]
    pub fn set_spout(&mut self, hand: u32, tap: Option<Tap>) {
        let index = self.spouts.iter().position(|spout| spout.id == u64::from(hand));
        let owed = index.map_or(0.0, |index| self.spouts.remove(index).owed);
        self.spouts.extend(tap.map(|definition| Fitting { id: hand.into(), definition, owed }));
    }

    /// Each place in a mouth lets out a particle whenever the last has gone a spacing, so a stream has the
    /// density of liquid at rest. They take turns, or a falling stream would part into rungs.
    pub fn pour(&mut self, solids: &Solids, bodies: &Bodies, gravity: DVec2, seconds: f64) {
        let (spacing, mut room) = (solids.spacing, self.most - self.count());
        let allowance = limits::POURED as f64 / (self.taps.all.len() + self.spouts.len()) as f64;
        let mut space = Space::new(solids, bodies, &self.tiles, &mut self.scratch);
        for Fitting { definition: tap, owed, .. } in
            self.taps.all.iter_mut().chain(&mut self.spouts).filter(|tap| tap.definition.rate > 0.0)
        {
            let Mouth { columns, way, speed } = Mouth::new(tap, spacing);
            let (stock, travel) = (&mut self.stocks[tap.material.index()], speed * seconds / spacing);
            let mut flow =
                (tap.material != Material::Beads).then(|| self.flow.get_or_insert_with(|| Flow::new(solids)));
            flow.iter_mut().for_each(|flow| flow.open_taps(solids, bodies));
            let is_thick = stock.is_thick(spacing);
            let gravity = if is_thick { DVec2::ZERO } else { gravity };
            for column in (0..columns as u32).map(f64::from) {
                let start = tap.position + way.perp() * (column - (columns - 1.0) / 2.0) * spacing;
                // A mouth on the world's edge pours from just inside it.
                let margin = solids.size.min(DVec2::splat(spacing)) / 4.0;
                let inside = start.clamp(margin, solids.size - margin);
                let start = if inside.distance(start) < spacing / 2.0 { inside } else { start };
                if room == 0 || !space.admits(start) {
                    continue;
                }
                if let Some(flow) = flow.as_mut().filter(|_| is_thick) {
                    flow.hold(start, way * speed, solids.size);
                }
                let due = (*owed + column * GOLDEN).fract() + travel;
                for row in 0..due.min((allowance / columns).max(1.0)) as u32 {
                    let age = ((due.fract() + f64::from(row)) * spacing / speed).min(seconds);
                    let place = start + (way * speed + gravity * age / 2.0) * age;
                    let is_open = room > 0 && space.nudge(start, place) == place;
                    if is_open && flow.as_mut().is_none_or(|flow| flow.claim(place, speed)) {
                        stock.particles.push(
                            self.next_id,
                            place,
                            way * speed + gravity * age,
                            tap.color.map(dye::tint),
                        );
                        (self.next_id, room) = (self.next_id.wrapping_add(1), room - 1);
                        self.pace = self.pace.max(if flow.is_some() { speed as f32 } else { 0.0 });
                    }
                }
            }
            *owed = (*owed + travel).fract();
        }
    }

    pub fn drain(&mut self, spacing: f64, seconds: f64) {
        for Fitting { definition: outlet, owed, .. } in &mut self.drains.all {
            let due = outlet.drain.rate.map(|rate| *owed + rate * seconds / (spacing * spacing));
            *owed = due.map_or(0.0, f64::fract);
            // The materials take turns to go first.
            let mut after = (1..=self.stocks.len()).map(|step| (outlet.first + step) % self.stocks.len());
            let first = after.find(|&index| self.stocks[index].particles.len() > 0).unwrap_or(0);
            let (most, (later, sooner)) = (due.map_or(usize::MAX, |due| due as usize), self.stocks.split_at_mut(first));
            let taken = take(sooner, outlet, most);
            if taken + take(later, outlet, most - taken) > 0 {
                outlet.first = first;
            }
        }
    }

    /// Takes at once all that `drain` would, whatever its rate, and returns how many particles that was.
    pub fn remove(&mut self, drain: &Drain) -> usize {
        take(&mut self.stocks, &Outlet::new(drain), usize::MAX)
    }
}

fn take(stocks: &mut [Stock], outlet: &Outlet, most: usize) -> usize {
    let (low, high) = (outlet.bounds.min.as_vec2(), outlet.bounds.max.as_vec2());
    let mut taken = 0;
    for stock in stocks.iter_mut().filter(|stock| outlet.drain.material.is_none_or(|only| only == stock.material)) {
        for index in (0..stock.particles.len()).rev() {
            let position = Vec2::from(stock.particles.motions[index].position);
            let is_near =
                (position.y <= high.y) & (position.y >= low.y) & (position.x >= low.x) & (position.x <= high.x);
            if is_near && taken < most && outlet.region.contains(position.as_dvec2()) {
                stock.particles.swap_remove(index);
                taken += 1;
            }
        }
    }
    taken
}
