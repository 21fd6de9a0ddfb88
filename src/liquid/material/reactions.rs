//! Reactions: once a slice, each particle that touches a partner may turn into its product.
//!
//! All are judged by the materials as they were, so the order of particles and of reactions changes no outcome's
//! probability. Each reaction is a Poisson process. Where several compete for a particle, their rates add up, and each
//! wins by its share.

use super::partners::{Materials, Partners, bit};
use crate::{
    Material, Reaction,
    liquid::{
        grid::{layout::Layout, rect::Rect},
        particles::set::ParticleSet,
        solid::{colliders::Colliders, cut_cells::CutCells},
    },
    random::{CHANCES, chance, whole_chance},
};

/// How many particles roll their dice at a time, before those of them that may react look for partners.
const BATCH: usize = u64::BITS as usize;

/// One side of a reaction, as a particle of one material sees it.
#[derive(Clone, Copy)]
struct Channel {
    reactant: Material,
    partner: Materials,
    product: Option<Material>,
    rate: f64,
}

impl Channel {
    /// It multiplies, because a branch would be mispredicted.
    #[inline(always)]
    fn rate_among(&self, partners: Materials) -> f64 {
        self.rate * f64::from(u8::from(self.partner & partners != 0))
    }
}

/// A world's reactions.
#[derive(Default)]
pub(crate) struct Reactions {
    list: Vec<Reaction>,
    /// Those sides of them that change anything, in the order of their reactants.
    channels: Vec<Channel>,
    /// Counts the slices in which there were any. With a particle's id, it seeds the dice.
    pub clock: u32,
}

impl Reactions {
    pub fn list(&self) -> &[Reaction] {
        &self.list
    }

    /// They must have passed their checks.
    pub fn set(&mut self, list: &[Reaction]) {
        self.list = list.to_vec();
        self.channels.clear();
        for &Reaction { between, products, rate } in list {
            for side in 0..if between[0] == between[1] { 1 } else { 2 } {
                let (reactant, product) = (between[side], products[side]);
                if rate > 0.0 && product != Some(reactant) {
                    let place = self.channels.partition_point(|each| each.reactant.index() <= reactant.index());
                    self.channels.insert(place, Channel { reactant, partner: bit(between[1 - side]), product, rate });
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.channels.is_empty()
    }

    pub fn can_make(&self, material: Material) -> bool {
        self.channels.iter().any(|channel| channel.product == Some(material))
    }

    /// None if the set does not flow.
    fn channels_of(&self, set: &ParticleSet) -> Channels<'_> {
        let mut runs = self.channels.chunk_by(|one, other| one.reactant == other.reactant);
        Channels(runs.find(|run| run[0].reactant == set.material && set.flows()).unwrap_or_default())
    }
}

/// Those of one reactant.
#[derive(Clone, Copy)]
struct Channels<'a>(&'a [Channel]);

impl Channels<'_> {
    fn partners(self) -> Materials {
        self.0.iter().fold(0, |all, channel| all | channel.partner)
    }

    /// That of a particle which touches these `partners`.
    fn rate(self, partners: Materials) -> f64 {
        self.0.iter().fold(0.0, |sum, channel| sum + channel.rate_among(partners))
    }

    /// What happens to such a particle in so many `seconds`, for a `roll` from 0 to 1.
    fn outcome(self, partners: Materials, seconds: f64, roll: f64) -> Option<Channel> {
        let rate = self.rate(partners);
        if roll >= rate * seconds {
            return None;
        }
        let mut left = roll / probability(rate, seconds) * rate;
        self.0.iter().copied().find(|channel| {
            left -= channel.rate_among(partners);
            left < 0.0
        })
    }
}

/// That a Poisson process has an event in so many `seconds`. It is less than the `rate` times those.
fn probability(rate: f64, seconds: f64) -> f64 {
    1.0 - libm::exp(-rate * seconds)
}

/// Scratch.
pub(crate) struct Reactor {
    partners: Partners,
    /// The place in its list of each particle that reacts, in order.
    places: Vec<u32>,
    /// For each of those, its material and its product.
    changes: Vec<(Material, Option<Material>)>,
}

impl Reactor {
    pub fn new(layout: Layout) -> Self {
        Self { partners: Partners::new(layout), places: Vec::new(), changes: Vec::new() }
    }

    /// Has the particles of one pool, which lie in these `cells`, react for so many `seconds`. Returns whether one was
    /// found to touch a partner. Only in a pool that `is_at_rest` is every particle looked at for that.
    pub fn react(
        &mut self,
        sets: &mut [ParticleSet],
        reactions: &Reactions,
        (cells, cut_cells, colliders): (Rect, &CutCells, &mut Colliders),
        seconds: f64,
        is_at_rest: bool,
    ) -> bool {
        let present = sets.iter().filter(|set| set.flows()).fold(0, |all, set| all | bit(set.material));
        let sought = sets.iter().fold(0, |all, set| all | reactions.channels_of(set).partners()) & present;
        if sought == 0 {
            return false;
        }
        self.partners.sort(sets, sought, cells, cut_cells.layout.cell);

        let mut is_reacting = false;
        for set in &*sets {
            let (channels, motions) = (reactions.channels_of(set), set.list.motions());
            let wanted = channels.partners() & present;
            if wanted == 0 {
                continue;
            }
            let highest = probability(channels.rate(present), seconds);
            let mut touched_by = |place: usize| self.partners.touched_by(motions[place], wanted, cut_cells, colliders);
            for (batch, ids) in set.list.ids.chunks(BATCH).enumerate() {
                // Most rolls are too high for any reaction, and need no search.
                let mut candidates = rolls_below(highest, ids, reactions.clock);
                while candidates != 0 {
                    let index = candidates.trailing_zeros() as usize;
                    candidates &= candidates - 1;
                    let (place, roll) = (batch * BATCH + index, chance(ids[index], reactions.clock));
                    let touched = touched_by(place);
                    is_reacting |= touched != 0;
                    if let Some(channel) = channels.outcome(touched, seconds, roll) {
                        self.places.push(place as u32);
                        self.changes.push((set.material, channel.product));
                    }
                }
            }
            is_reacting = is_reacting || is_at_rest && (0..motions.len()).any(|place| touched_by(place) != 0);
        }
        self.convert(sets);
        is_reacting
    }

    /// Moves each particle that reacts to the end of its product's list, without its dye.
    #[inline(never)]
    fn convert(&mut self, sets: &mut [ParticleSet]) {
        for (&place, &(reactant, product)) in self.places.iter().zip(&self.changes) {
            let list = &sets[reactant.index()].list;
            let (id, motion) = (list.ids[place as usize], list.motions()[place as usize]);
            product.into_iter().for_each(|product| sets[product.index()].list.push_motion(id, motion, None));
        }
        let mut first = 0;
        for changes in self.changes.chunk_by(|one, other| one.0 == other.0) {
            let list = &mut sets[changes[0].0.index()].list;
            list.remove(&self.places[first..][..changes.len()]);
            list.close_gaps();
            first += changes.len();
        }
        if !self.changes.is_empty() {
            sets.iter_mut().for_each(|set| set.list.measure());
        }
        self.places.clear();
        self.changes.clear();
    }
}

/// A bit for each of a batch of `ids` whose roll is below a `probability`.
#[inline(never)] // Alone and without branches, its loop keeps all that it needs in registers.
fn rolls_below(probability: f64, ids: &[u32], clock: u32) -> u64 {
    let (limit, mut bits) = ((probability * CHANCES as f64).ceil() as u64, 0);
    for &id in ids.iter().rev() {
        bits = 2 * bits + u64::from(whole_chance(id, clock) < limit);
    }
    bits
}
