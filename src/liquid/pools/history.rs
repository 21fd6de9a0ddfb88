//! What a pool's substep hands to its next. Pools merge and split between slices, and each inherits from those whose
//! liquid it holds.

use wide::f32x4;

use super::warm_start::{WarmQuad, WarmStart};
use crate::{
    lanes::horizontal_max,
    liquid::{grid::rect::Rect, material::stress::PrescribedCell, pressure::energy_limit::EnergyLimiter},
};

/// As a share of its fullest cell: a cell that is this full is the pool's own. Others may lie beyond a wall.
const OWN_FILL: f32 = 0.5;

#[derive(Default)]
pub(crate) struct History {
    /// The Δt in the warm start's pressure. No substep reads it, but it takes that pressure back to pascals.
    pub last_seconds: f32,
    /// The length of the longest substep of late.
    pub recent_seconds: f32,
    /// For how long the pool has been at rest.
    pub rest_seconds: f32,
    /// It says when to sort, and seeds the jitter.
    pub substep_count: u32,
    pub energy_limiter: EnergyLimiter,
    /// The cells that taps of viscous liquid hold at their own velocity.
    pub inflow: Vec<PrescribedCell>,
    pub warm_start: WarmStart,
}

impl History {
    /// Whether it has no place, and so can be handed to no pool.
    pub fn is_empty(&self) -> bool {
        self.warm_start.quads.is_empty() && self.inflow.is_empty()
    }

    pub fn clear(&mut self) {
        self.take_numbers_from(&Self::default());
        self.inflow.clear();
        self.warm_start.clear();
    }

    /// Replaces `heirs` by the pools that `pool_at` names for any of its own cells, in order. Each of the `pools` is given
    /// as the cells outside which it is never named.
    pub fn find_heirs(
        &self,
        heirs: &mut Vec<usize>,
        pools: impl ExactSizeIterator<Item = Rect>,
        pool_at: impl Fn([usize; 2]) -> Option<usize>,
    ) {
        let (quads, mut fullest) = (&self.warm_start.quads, 0.0f32);
        for quad in quads {
            fullest = fullest.max(horizontal_max(quad.fill_fraction.into())).min(1.0);
            if fullest == 1.0 {
                break;
            }
        }
        // Of the first and the last of its own in a quad, since no more than one wall passes through that.
        let pools_in = |quad: &WarmQuad| {
            let lanes = f32x4::from(quad.fill_fraction).simd_ge(f32x4::splat(OWN_FILL * fullest)).to_bitmask();
            let ([column, row], ends) =
                (quad.cell.coordinates(), lanes.checked_ilog2().map(|last| [lanes.trailing_zeros(), last]));
            ends.into_iter().flatten().map(move |lane| [column + lane as usize, row]).filter_map(&pool_at)
        };
        heirs.clear();
        // A large pool sheds a few drops at a time, and need not be read through to find those.
        if pools.len() < quads.len() {
            let inherits = |&(pool, cells): &(usize, Rect)| {
                self.warm_start.quads_in(cells).flat_map(pools_in).any(|each| each == pool)
            };
            heirs.extend(pools.enumerate().filter(inherits).map(|(pool, _)| pool));
        } else {
            heirs.extend(quads.iter().flat_map(pools_in));
        }
        heirs.extend(self.inflow.iter().filter_map(|(cell, _)| pool_at(cell.coordinates())));
        heirs.sort_unstable();
        heirs.dedup();
    }

    /// Takes on what an `ancestor` holds in these `cells`. The numbers that have no place come from the first.
    pub fn inherit(&mut self, ancestor: &Self, cells: Rect) {
        if self.is_empty() {
            self.take_numbers_from(ancestor);
        }
        self.rest_seconds = self.rest_seconds.min(ancestor.rest_seconds);
        self.inflow.extend(ancestor.inflow.iter().filter(|(cell, _)| cells.holds(cell.coordinates())));
        self.warm_start.extend_from(&ancestor.warm_start, cells);
    }

    fn take_numbers_from(&mut self, other: &Self) {
        (self.last_seconds, self.recent_seconds) = (other.last_seconds, other.recent_seconds);
        (self.substep_count, self.energy_limiter) = (other.substep_count, other.energy_limiter);
        self.rest_seconds = other.rest_seconds;
    }
}
