//! What a pool's substep hands to its next. Pools merge and split between slices, and each inherits from those whose
//! liquid it holds.

use wide::f32x4;

use super::warm_start::WarmStart;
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

    /// Replaces `heirs` by those of `count` pools that `pool_at` names for any of its own cells.
    pub fn find_heirs(&self, heirs: &mut Vec<usize>, count: usize, pool_at: impl Fn([usize; 2]) -> Option<usize>) {
        let quads = &self.warm_start.quads;
        let fullest = quads.iter().fold(f32x4::ZERO, |most, quad| most.fast_max(quad.fill_fraction.into()));
        let least = f32x4::splat(OWN_FILL * horizontal_max(fullest).min(1.0));
        // The first and the last of each quad, since no more than one wall passes through it.
        let own_cells = quads.iter().flat_map(|quad| {
            let ([column, row], lanes) =
                (quad.cell.coordinates(), f32x4::from(quad.fill_fraction).simd_ge(least).to_bitmask());
            lanes.checked_ilog2().map(|last| [lanes.trailing_zeros(), last].map(|lane| [column + lane as usize, row]))
        });
        heirs.clear();
        for heir in
            own_cells.flatten().chain(self.inflow.iter().map(|(cell, _)| cell.coordinates())).filter_map(pool_at)
        {
            if !heirs.contains(&heir) {
                heirs.push(heir);
                if heirs.len() == count {
                    break;
                }
            }
        }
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
