//! The list that holds the taps, or the drains, and gives out their ids.

use crate::{Error, limits, scene::Path};

pub(crate) struct Entry<T> {
    pub id: u64,
    pub value: T,
}

pub(crate) struct IdList<T> {
    /// Oldest first.
    pub entries: Vec<Entry<T>>,
    pub last_id: u64,
    /// What errors call one of them.
    noun: &'static str,
}

impl<T> IdList<T> {
    pub fn new(noun: &'static str) -> Self {
        Self { entries: Vec::new(), last_id: 0, noun }
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|entry| entry.id)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|entry| &entry.value)
    }

    pub fn add(&mut self, value: T, path: Path) -> Result<u64, Error> {
        if self.entries.len() == limits::TAPS_OR_DRAINS {
            let problem = format_args!("a world holds at most {} {}s", limits::TAPS_OR_DRAINS, self.noun);
            return Err(Error::limit(path, problem));
        }
        self.last_id += 1;
        self.entries.push(Entry { id: self.last_id, value });
        Ok(self.last_id)
    }

    pub fn get(&self, id: u64) -> Result<&T, Error> {
        Ok(&self.entries[self.index_of(id)?].value)
    }

    pub fn get_mut(&mut self, id: u64) -> Result<&mut T, Error> {
        self.index_of(id).map(|index| &mut self.entries[index].value)
    }

    pub fn remove(&mut self, id: u64) -> Result<(), Error> {
        self.index_of(id).map(|index| drop(self.entries.remove(index)))
    }

    fn index_of(&self, id: u64) -> Result<usize, Error> {
        self.entries.iter().position(|entry| entry.id == id).ok_or_else(|| Error::stale(self.noun, id))
    }
}
