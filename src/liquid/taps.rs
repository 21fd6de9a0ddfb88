//! Taps at work.

use glam::DVec2;

use super::{Flow, Liquids, dye, fittings::Fitting, space::Space};
use crate::{Error, Material, Tap, bodies::Bodies, limits, scene::Path, solids::Solids};

/// The width of a tap that is given none, in spacings.
const WIDTH: f64 = 6.0;

/// Steps of this size around a circle never bunch.
const GOLDEN: f64 = 0.618_033_988_749_895;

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
    #[cfg(meniscus_js)]
    pub fn set_spout(&mut self, hand: u32, tap: Option<Tap>) {
        let index = self.spouts.iter().position(|spout| spout.id == u64::from(hand));
        let owed = index.map_or(0.0, |index| self.spouts.remove(index).owed);
        self.spouts.extend(tap.map(|definition| Fitting { id: hand.into(), definition, owed }));
    }

    /// Makes room for all that could be poured in `seconds`, and returns those counts by material.
    pub(super) fn reserve_for_taps(
        &mut self,
        solids: &Solids,
        seconds: f64,
        path: Path,
    ) -> Result<[usize; limits::MATERIALS], Error> {
        let (mut counts, room) = ([0; limits::MATERIALS], self.most - self.count());
        let most = limits::POURED as f64 * limits::SUBSTEPS_PER_SLICE * (seconds / limits::SLICE).ceil();
        for Fitting { definition: tap, .. } in self.taps.all.iter().chain(&self.spouts) {
            let Mouth { columns, speed, .. } = Mouth::new(tap, solids.spacing);
            let (index, poured) = (tap.material.index(), columns * (speed * seconds / solids.spacing).ceil());
            counts[index] = room.min(counts[index] + poured.min(most).min(room as f64) as usize);
            self.stocks[index].particles.reserve(counts[index], tap.color.is_some(), path)?;
        }
        Ok(counts)
    }

    /// Each place in a mouth lets out a particle whenever the last has gone a spacing, so a stream has the
    /// density of liquid at rest. They take turns, or a falling stream would part into rungs.
    pub fn pour(&mut self, solids: &Solids, bodies: &Bodies, gravity: DVec2, seconds: f64) {
        let (spacing, mut room) = (solids.spacing, self.most - self.count());
        let allowance = limits::POURED as f64
            / self.taps.all.iter().chain(&self.spouts).filter(|tap| tap.definition.rate > 0.0).count() as f64;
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
                        self.pace.raise(if flow.is_some() { speed as f32 } else { 0.0 });
                    }
                }
            }
            *owed = (*owed + travel).fract();
        }
    }
}
