//! The calls of a world that concern its taps and drains.

use super::state::World;
use crate::{
    Drain, DrainId, Error, Tap, TapId,
    liquid::{Emitter, Sink, check_total_points},
    scene::{Check, Path},
};

const TAP: Path = Path::Root("tap");
const DRAIN: Path = Path::Root("drain");

impl World {
    /// Adds a tap.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many taps.
    pub fn add_tap(&mut self, tap: &Tap) -> Result<TapId, Error> {
        let id = self.liquid.state.taps.add(Emitter::new(self.checked_tap(tap)?), TAP)?;
        self.plumbing_revision += 1;
        Ok(TapId(id))
    }

    /// Replaces a tap's definition, without a gap in its stream.
    ///
    /// # Errors
    /// The id is stale, or a value is out of range.
    pub fn set_tap(&mut self, id: TapId, tap: &Tap) -> Result<(), Error> {
        self.liquid.state.taps.get_mut(id.0)?.tap = self.checked_tap(tap)?;
        self.plumbing_revision += 1;
        Ok(())
    }

    /// Removes a tap.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_tap(&mut self, id: TapId) -> Result<(), Error> {
        self.plumbing_revision += 1;
        self.liquid.state.taps.remove(id.0)
    }

    /// The ids of the taps, oldest first.
    pub fn taps(&self) -> impl Iterator<Item = TapId> + '_ {
        self.liquid.state.taps.ids().map(TapId)
    }

    /// A tap's definition.
    ///
    /// # Errors
    /// The id is stale.
    pub fn tap(&self, id: TapId) -> Result<&Tap, Error> {
        self.liquid.state.taps.get(id.0).map(|emitter| &emitter.tap)
    }

    /// Adds a drain.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many drains.
    pub fn add_drain(&mut self, drain: &Drain) -> Result<DrainId, Error> {
        let sink = self.checked_drain(drain, None)?;
        let selection = sink.selection.clone();
        let id = self.liquid.state.drains.add(sink, DRAIN)?;
        self.liquid.disturb_selected(&selection, &self.solids, &mut self.bodies);
        self.plumbing_revision += 1;
        Ok(DrainId(id))
    }

    /// Replaces a drain's definition. It goes on counting what it has [drained](World::drained).
    ///
    /// # Errors
    /// The id is stale, or a value is out of range.
    pub fn set_drain(&mut self, id: DrainId, drain: &Drain) -> Result<(), Error> {
        let mut new = self.checked_drain(drain, Some(id))?;
        let old = self.liquid.state.drains.get_mut(id.0)?;
        (new.remainder, new.taken) = (old.remainder, old.taken);
        let selection = new.selection.clone();
        *old = new;
        self.liquid.disturb_selected(&selection, &self.solids, &mut self.bodies);
        self.plumbing_revision += 1;
        Ok(())
    }

    /// Removes a drain.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_drain(&mut self, id: DrainId) -> Result<(), Error> {
        self.plumbing_revision += 1;
        self.liquid.state.drains.remove(id.0)
    }

    /// The ids of the drains, oldest first.
    pub fn drains(&self) -> impl Iterator<Item = DrainId> + '_ {
        self.liquid.state.drains.ids().map(DrainId)
    }

    /// A drain's definition.
    ///
    /// # Errors
    /// The id is stale.
    pub fn drain(&self, id: DrainId) -> Result<&Drain, Error> {
        self.liquid.state.drains.get(id.0).map(|sink| &**sink.drain)
    }

    /// The square metres of each material that a drain has taken, by its [index](crate::Material::index).
    ///
    /// # Errors
    /// The id is stale.
    pub fn drained(&self, id: DrainId) -> Result<Vec<f64>, Error> {
        let (state, spacing) = (&self.liquid.state, self.solids.spacing);
        let counts = &state.drains.get(id.0)?.taken[..state.particles.sets.len()];
        Ok(counts.iter().map(|&count| count as f64 * spacing * spacing).collect())
    }

    pub(crate) fn checked_tap(&self, tap: &Tap) -> Result<Tap, Error> {
        tap.check(TAP)?;
        self.check_material(Some(tap.material), TAP).map(|()| *tap)
    }

    fn checked_drain(&self, drain: &Drain, replaced: Option<DrainId>) -> Result<Sink, Error> {
        drain.check(DRAIN)?;
        let others = self.liquid.state.drains.entries.iter().filter(|other| Some(DrainId(other.id)) != replaced);
        check_total_points(others.map(|other| &**other.value.drain).chain([drain]), DRAIN)?;
        self.check_material(drain.material, DRAIN).map(|()| Sink::new(drain))
    }
}
