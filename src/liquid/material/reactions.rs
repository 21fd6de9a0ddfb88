//! Reactions: once a slice, each particle that touches a partner may turn into its product.
//!
//! All are judged by the materials as they were, so the order of particles and of reactions changes no outcome's odds.
//! Each reaction is a Poisson process. Where several compete for a particle, their rates add up, and each wins by its
//! share.

use glam::Vec2;

use crate::{
    Material, Reaction,
    liquid::{
        grid::layout::Layout,
        particles::{motion::Motion, set::ParticleSet},
        solid::colliders::Colliders,
    },
    random::chance,
};

/// Spacings. Particles touch within this, which on a lattice takes in the eight neighbours. It is less than a cell.
const TOUCH: f32 = 1.5;

/// How many particles of one cell are looked at, where four are usual. It bounds the work in a crush.
const MAX_NEIGHBOURS: usize = 32;

/// A set of materials, with a bit for each index.
type Materials = u32;

/// One side of a reaction, as a particle of one material sees it.
#[derive(Clone, Copy)]
struct Channel {
    reactant: Material,
    partner: Materials,
    product: Option<Material>,
    rate: f64,
}

/// A world's reactions.
#[derive(Default)]
pub(crate) struct Reactions {
    list: Vec<Reaction>,
    /// Those sides of them that change anything.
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
                    self.channels.push(Channel { reactant, partner: bit(between[1 - side]), product, rate });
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

    /// Those that are open to a `reactant` which touches these `partners`.
    fn open_to(&self, reactant: Material, partners: Materials) -> impl Iterator<Item = &Channel> {
        self.channels.iter().filter(move |channel| channel.reactant == reactant && channel.partner & partners != 0)
    }

    fn rate_of(&self, reactant: Material, partners: Materials) -> f64 {
        self.open_to(reactant, partners).map(|channel| channel.rate).sum()
    }

    /// What happens to such a particle in so many `seconds`, for a `roll` from 0 to 1.
    fn outcome(&self, reactant: Material, partners: Materials, seconds: f64, roll: f64) -> Option<&Channel> {
        let rate = self.rate_of(reactant, partners);
        let mut left = roll / (1.0 - libm::exp(-rate * seconds)) * rate;
        self.open_to(reactant, partners).find(|channel| {
            left -= channel.rate;
            left < 0.0
        })
    }
}

fn bit(material: Material) -> Materials {
    1 << material.index()
}

#[derive(Clone, Copy, Default)]
struct Cell {
    materials: Materials,
    /// Its last partner, counted from 1.
    last: u32,
}

#[derive(Clone, Copy)]
struct Partner {
    position: Vec2,
    material: Materials,
    /// The one before it in its cell, counted from 1.
    earlier: u32,
}

/// Scratch: a list for each cell of the particles that others may react with.
pub(crate) struct Reactor {
    /// Zero between calls.
    cells: Vec<Cell>,
    used_cells: Vec<u32>,
    partners: Vec<Partner>,
    /// The material and the place of each particle that reacts, in order, and its product.
    outcomes: Vec<(Material, usize, Option<Material>)>,
}

impl Reactor {
    pub fn new(layout: Layout) -> Self {
        let (used_cells, partners, outcomes) = Default::default();
        Self { cells: vec![Cell::default(); layout.cells()], used_cells, partners, outcomes }
    }

    /// Has the particles of one pool react for so many `seconds`. Returns whether any did. For a pool that `is_at_rest`,
    /// it returns whether any could have.
    pub fn react(
        &mut self,
        sets: &mut [ParticleSet],
        reactions: &Reactions,
        (layout, colliders): (Layout, &mut Colliders),
        seconds: f64,
        is_at_rest: bool,
    ) -> bool {
        let present = sets.iter().filter(|set| set.flows()).fold(0, |all, set| all | bit(set.material));
        let partners_of = |set: &ParticleSet| {
            reactions
                .open_to(set.material, present)
                .filter(|_| set.flows())
                .fold(0, |all, channel| all | channel.partner)
        };
        let (locator, sought) = (layout.locator(), sets.iter().fold(0, |all, set| all | partners_of(set)));
        for set in sets.iter().filter(|set| bit(set.material) & sought != 0) {
            set.list.motions().iter().for_each(|&motion| self.enter(motion, locator.locate(motion).cell, set.material));
        }

        let mut is_reacting = false;
        for set in sets.iter().filter(|set| partners_of(set) != 0) {
            let (wanted, best_odds) = (partners_of(set), reactions.rate_of(set.material, present) * seconds);
            for (place, (&motion, &id)) in set.list.motions().iter().zip(&set.list.ids).enumerate() {
                // Most rolls are too high for any reaction, and need no search.
                let roll = chance(id, reactions.clock);
                if roll >= best_odds && (is_reacting || !is_at_rest) {
                    continue;
                }
                let touched = self.touched_by(motion, locator.locate(motion).cell, wanted, layout.stride, colliders);
                if touched != 0 {
                    is_reacting = true;
                    let outcome = reactions.outcome(set.material, touched, seconds, roll);
                    self.outcomes.extend(outcome.map(|channel| (set.material, place, channel.product)));
                }
            }
        }
        self.used_cells.drain(..).for_each(|cell| self.cells[cell as usize] = Cell::default());
        self.partners.clear();
        self.convert(sets);
        is_reacting
    }

    #[inline(always)]
    fn enter(&mut self, motion: Motion, index: usize, material: Material) {
        let cell = &mut self.cells[index];
        if cell.last == 0 {
            self.used_cells.push(index as u32);
        }
        self.partners.push(Partner { position: motion.position.into(), material: bit(material), earlier: cell.last });
        (cell.materials, cell.last) = (cell.materials | bit(material), self.partners.len() as u32);
    }

    /// Which of the `wanted` materials a particle in this `cell` touches, with no solid between.
    fn touched_by(
        &self,
        motion: Motion,
        cell: usize,
        wanted: Materials,
        stride: usize,
        colliders: &mut Colliders,
    ) -> Materials {
        let position = Vec2::from(motion.position);
        let (reach, mut touched) = (TOUCH * colliders.solids.spacing as f32, 0);
        for row in [cell, cell - stride, cell + stride] {
            for neighbour in &self.cells[row - 1..=row + 1] {
                let mut next = neighbour.last;
                for _ in 0..MAX_NEIGHBOURS {
                    if next == 0 || neighbour.materials & wanted & !touched == 0 {
                        break;
                    }
                    let other = self.partners[next as usize - 1];
                    let is_near =
                        other.position != position && other.position.distance_squared(position) < reach * reach;
                    if other.material & wanted & !touched != 0
                        && is_near
                        && !colliders.is_blocked(motion.position(), other.position.as_dvec2())
                    {
                        touched |= other.material;
                    }
                    next = other.earlier;
                }
            }
        }
        touched
    }

    /// Moves each particle that reacts to the end of its product's list, without its dye.
    fn convert(&mut self, sets: &mut [ParticleSet]) {
        for &(reactant, place, product) in &self.outcomes {
            let list = &sets[reactant.index()].list;
            let (id, motion) = (list.ids[place], list.motions()[place]);
            product.into_iter().for_each(|product| sets[product.index()].list.push_motion(id, motion, None));
        }
        for outcomes in self.outcomes.chunk_by(|one, other| one.0 == other.0) {
            let (reactant, first, _) = outcomes[0];
            let (mut gone, mut places) = (outcomes.iter().peekable(), first..);
            sets[reactant.index()].list.retain_from(first, |_, _, _| {
                let place = places.next();
                gone.next_if(|outcome| Some(outcome.1) == place).is_none()
            });
        }
        if !self.outcomes.is_empty() {
            sets.iter_mut().for_each(|set| set.list.measure());
        }
        self.outcomes.clear();
    }
}
