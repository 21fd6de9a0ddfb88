//! How white each particle is drawn. The physics knows nothing of it, so it follows the particles from one frame
//! to the next by their ids.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

/// The foam of one material's particles.
#[derive(Default)]
pub(super) struct Foam {
    /// From 0 to 1, in the order of the last ids that were followed.
    pub amounts: Vec<f32>,
    ids: Vec<u32>,
    /// Scratch: the foam of those that are no longer where they were in the list.
    displaced: HashMap<u32, f32, BuildHasherDefault<FibonacciHasher>>,
}

impl Foam {
    /// Puts the amounts in the order of `ids`. A particle that is new has none.
    ///
    /// Most steps leave most particles in their places, and most have no foam, so few pass through the map.
    pub fn follow(&mut self, ids: &[u32]) {
        if self.ids == ids {
            return;
        }
        self.displaced.clear();
        for (index, (&id, amount)) in self.ids.iter().zip(&mut self.amounts).enumerate() {
            if *amount > 0.0 && ids.get(index) != Some(&id) {
                self.displaced.insert(id, std::mem::take(amount));
            }
        }
        self.amounts.resize(ids.len(), 0.0);
        if !self.displaced.is_empty() {
            for (index, (id, amount)) in ids.iter().zip(&mut self.amounts).enumerate() {
                if self.ids.get(index) != Some(id) {
                    *amount = self.displaced.get(id).copied().unwrap_or(0.0);
                }
            }
        }
        ids.clone_into(&mut self.ids);
    }
}

/// Knuth's multiplicative hash. The default one takes several times as long, which a frame would feel.
#[derive(Default)]
struct FibonacciHasher(u64);

impl Hasher for FibonacciHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, id: u32) {
        self.0 = (self.0 ^ u64::from(id)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn foam_stays_with_its_particle_through_sorts_removals_and_additions() {
        let amount_of = |id: u32| if id.is_multiple_of(3) { 0.0 } else { id as f32 / 100.0 };
        let mut foam = Foam::default();
        foam.follow(&[1, 2, 3, 4, 5, 6, 7]);
        foam.amounts = (1..8).map(amount_of).collect();
        for ids in [&[7, 2, 4, 3, 6, 5, 1][..], &[7, 1, 4, 3, 5], &[7, 1, 4, 3, 5, 30, 60], &[60, 4]] {
            foam.follow(ids);
            assert_eq!(foam.amounts, ids.iter().copied().map(amount_of).collect::<Vec<_>>());
        }
        foam.follow(&[60, 7]);
        assert_eq!(foam.amounts, [0.0, 0.0]);
    }
}
