//! The calls of a world that concern its taps and drains.

use super::World;
use crate::{
    Drain, DrainId, Error, Shape, Tap, TapId, limits,
    liquid::Outlet,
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
        self.liquids.taps.add(self.checked_tap(tap)?, TAP).map(TapId)
    }

    /// Replaces a tap's definition, without a gap in its stream.
    ///
    /// # Errors
    /// The id is stale, or a value is out of range.
    pub fn set_tap(&mut self, id: TapId, tap: &Tap) -> Result<(), Error> {
        self.liquids.taps.set(id.0, self.checked_tap(tap)?)
    }

    /// Removes a tap.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_tap(&mut self, id: TapId) -> Result<(), Error> {
        self.liquids.taps.remove(id.0)
    }

    /// The ids of the taps, oldest first.
    pub fn taps(&self) -> impl Iterator<Item = TapId> + '_ {
        self.liquids.taps.all.iter().map(|tap| TapId(tap.id))
    }

    /// A tap's definition.
    ///
    /// # Errors
    /// The id is stale.
    pub fn tap(&self, id: TapId) -> Result<&Tap, Error> {
        self.liquids.taps.get(id.0)
    }

    /// Adds a drain.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many drains.
    pub fn add_drain(&mut self, drain: &Drain) -> Result<DrainId, Error> {
        self.liquids.drains.add(self.checked_drain(drain, None)?, DRAIN).map(DrainId)
    }

    /// Replaces a drain's definition.
    ///
    /// # Errors
    /// The id is stale, or a value is out of range.
    pub fn set_drain(&mut self, id: DrainId, drain: &Drain) -> Result<(), Error> {
        self.liquids.drains.set(id.0, self.checked_drain(drain, Some(id))?)
    }

    /// Removes a drain.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_drain(&mut self, id: DrainId) -> Result<(), Error> {
        self.liquids.drains.remove(id.0)
    }

    /// The ids of the drains, oldest first.
    pub fn drains(&self) -> impl Iterator<Item = DrainId> + '_ {
        self.liquids.drains.all.iter().map(|drain| DrainId(drain.id))
    }

    /// A drain's definition.
    ///
    /// # Errors
    /// The id is stale.
    pub fn drain(&self, id: DrainId) -> Result<&Drain, Error> {
        self.liquids.drains.get(id.0).map(|outlet| &outlet.drain)
    }

    pub(crate) fn checked_tap(&self, tap: &Tap) -> Result<Tap, Error> {
        tap.check(TAP)?;
        self.check_material(Some(tap.material), TAP).map(|()| *tap)
    }

    fn checked_drain(&self, drain: &Drain, replaced: Option<DrainId>) -> Result<Outlet, Error> {
        drain.check(DRAIN)?;
        let others = self.liquids.drains.all.iter().filter(|other| Some(DrainId(other.id)) != replaced);
        let shapes = others.map(|other| &other.definition.drain.shape).chain([&drain.shape]);
        if shapes.map(Shape::point_count).sum::<usize>() > limits::TOTAL_POINTS {
            return Err(Error::limit(
                DRAIN,
                format_args!("a world holds at most {} points in all its drains", limits::TOTAL_POINTS),
            ));
        }
        self.check_material(drain.material, DRAIN).map(|()| Outlet::new(drain))
    }
}
