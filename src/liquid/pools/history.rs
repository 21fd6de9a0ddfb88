//! What a pool's substep hands to its next. Pools merge and split between slices, and hand this on by place.

use super::warm_start::WarmStart;
use crate::liquid::{material::stress::PrescribedCell, pressure::energy_limit::EnergyLimiter};

#[derive(Default)]
pub(crate) struct History {
    /// The Δt in the warm start's pressure. No substep reads it, but it takes that pressure back to pascals.
    pub last_seconds: f32,
    /// The length of the longest substep of late.
    pub recent_seconds: f32,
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

    /// Gives each part of it to that one of the `heirs` which `heir_at` names for its cell. An heir takes the numbers
    /// that have no place from the first history that gives it anything.
    pub fn bequeath<T: AsMut<Self>>(&self, heirs: &mut [T], heir_at: impl Fn(usize) -> Option<usize>) {
        let (WarmStart { quads, stresses, separated_cells }, heir_at) = (&self.warm_start, &heir_at);
        self.share(quads, heirs, |quad| heir_at(quad.cell as usize), |heir| &mut heir.warm_start.quads);
        self.share(stresses, heirs, |quad| heir_at(quad.cell as usize), |heir| &mut heir.warm_start.stresses);
        self.share(separated_cells, heirs, |&cell| heir_at(cell), |heir| &mut heir.warm_start.separated_cells);
        self.share(&self.inflow, heirs, |&(cell, _)| heir_at(cell), |heir| &mut heir.inflow);
    }

    /// Gives away one of its lists, in runs that have the same heir.
    fn share<Item: Copy>(
        &self,
        mut items: &[Item],
        heirs: &mut [impl AsMut<Self>],
        heir_of: impl Fn(&Item) -> Option<usize>,
        list_of: impl Fn(&mut Self) -> &mut Vec<Item>,
    ) {
        while let Some(index) = items.first().map(&heir_of) {
            let run;
            (run, items) = items.split_at(items.iter().take_while(|item| heir_of(item) == index).count());
            if let Some(heir) = index.map(|index| heirs[index].as_mut()) {
                if heir.is_empty() {
                    heir.take_numbers_from(self);
                }
                list_of(heir).extend_from_slice(run);
            }
        }
    }

    fn take_numbers_from(&mut self, other: &Self) {
        (self.last_seconds, self.recent_seconds) = (other.last_seconds, other.recent_seconds);
        (self.substep_count, self.energy_limiter) = (other.substep_count, other.energy_limiter);
    }
}
