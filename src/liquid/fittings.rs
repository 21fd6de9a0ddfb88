//! The lists of taps and of drains, and their ids.

use crate::{Error, limits, scene::Path};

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
    pub(super) owed: f64,
}

/// All the taps, or all the drains, oldest first.
pub(crate) struct Fittings<T> {
    pub all: Vec<Fitting<T>>,
    /// Changes whenever they do.
    pub revision: u64,
    noun: &'static str,
    last_id: u64,
}

impl<T> Fittings<T> {
    pub(super) fn new(noun: &'static str) -> Self {
        Self { all: Vec::new(), revision: 0, noun, last_id: 0 }
    }

    pub fn add(&mut self, definition: T, path: Path) -> Result<u64, Error> {
        if self.all.len() == limits::FITTINGS {
            return Err(Error::limit(path, format_args!("a world holds at most {} {}s", limits::FITTINGS, self.noun)));
        }
        self.last_id += 1;
        self.revision += 1;
        self.all.push(Fitting { id: self.last_id, definition, owed: 0.0 });
        Ok(self.last_id)
    }

    pub fn get(&self, id: u64) -> Result<&T, Error> {
        Ok(&self.all[self.index_of(id)?].definition)
    }

    pub fn set(&mut self, id: u64, definition: T) -> Result<(), Error> {
        self.revision += 1;
        self.index_of(id).map(|index| self.all[index].definition = definition)
    }

    pub fn remove(&mut self, id: u64) -> Result<(), Error> {
        self.revision += 1;
        self.index_of(id).map(|index| drop(self.all.remove(index)))
    }

    fn index_of(&self, id: u64) -> Result<usize, Error> {
        self.all.iter().position(|fitting| fitting.id == id).ok_or_else(|| Error::stale(self.noun, id))
    }
}
