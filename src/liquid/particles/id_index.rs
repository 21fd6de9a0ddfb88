//! Finds the particles of one list by id: a hash table with chaining.
//!
//! It is brought up to date only when it is asked, and only from the first particle that has changed places. So a step
//! never touches it, and the particles that sleep at the start of a list are entered once.

use super::list::ParticleList;
use crate::{Error, headroom, scene::Path};

/// The end of a chain.
const NONE: u32 = u32::MAX;

/// 2³² over the golden ratio, as in Fibonacci hashing.
const SCRAMBLE: u32 = 0x9e37_79b9;

/// A cache.
#[derive(Default)]
pub(crate) struct IdIndex {
    /// For each bucket, the place of its last particle. There is a power of two of them.
    heads: Vec<u32>,
    /// For each particle of the list, as it was then.
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    bucket: u32,
    /// The place of the one before it in that.
    earlier: u32,
}

impl IdIndex {
    /// Catches up with its `list`.
    pub fn update(&mut self, list: &mut ParticleList, path: Path) -> Result<(), Error> {
        let (count, kept) = (list.len(), list.indexed.min(self.links.len()));
        let buckets = count.next_power_of_two();
        // It is quicker to start again than to take most of them out.
        let starts_again = buckets > self.heads.len() || 2 * kept < self.links.len();
        let found = self.heads.try_reserve(buckets.saturating_sub(self.heads.len()));
        let found = found.and(self.links.try_reserve(count.saturating_sub(self.links.len())));
        found.map_err(|_| headroom::shortage((size_of::<[u32; 3]>() * buckets) as u64, path))?;
        if starts_again {
            self.links.clear();
            self.heads.clear();
            self.heads.resize(buckets, NONE);
        } else {
            self.links.drain(kept..).rev().for_each(|link| self.heads[link.bucket as usize] = link.earlier);
        }
        let (first, heads) = (self.links.len(), &mut self.heads[..]);
        self.links.extend(list.ids[first..].iter().zip(first as u32..).map(|(&id, place)| {
            let bucket = bucket_of(id, heads.len());
            Link { bucket, earlier: std::mem::replace(&mut heads[bucket as usize], place) }
        }));
        list.indexed = count;
        Ok(())
    }

    /// The places in its `list`, in order, of the particles that have any of these `ids`. It must be up to date.
    pub fn find(&self, list: &ParticleList, ids: &[u32]) -> Vec<u32> {
        let mut places = Vec::new();
        for &id in ids {
            // Once ids have wrapped around, two particles can have the same.
            let mut place = self.heads[bucket_of(id, self.heads.len()) as usize];
            while place != NONE {
                if list.ids[place as usize] == id && !list.motions()[place as usize].is_removed() {
                    places.push(place);
                }
                place = self.links[place as usize].earlier;
            }
        }
        places.sort_unstable();
        places
    }
}

/// Consecutive ids have consecutive buckets. Neighbours were often made together, so that keeps to the nearer caches.
#[inline(always)]
fn bucket_of(id: u32, buckets: usize) -> u32 {
    id.wrapping_add((id >> buckets.trailing_zeros()).wrapping_mul(SCRAMBLE)) & (buckets as u32 - 1)
}
