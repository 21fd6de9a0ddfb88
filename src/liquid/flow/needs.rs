//! How much memory the flow's grids take, so that it can be asked for before they are made.

use super::{Substep, mixture::Traits, plane::Layout};
use crate::{bodies::Bodies, liquid::Stock, solids::Solids};

/// Bytes for each cell, rounded up. `tests/node/memory.test.js` holds them to what is really allocated.
const WATER: u64 = 196;
const BODIES: u64 = 24;
const TAPS: u64 = 16;
const DYE: u64 = 40;
const MIXTURE: u64 = 36;
const STRESS: u64 = 200;

/// Bytes that the sort takes for each particle.
const SORTING: u64 = 12;

/// For `stocks`, which are those that flow or are about to.
pub(crate) fn bytes_needed(
    stocks: &mut dyn Iterator<Item = &Stock>,
    solids: &Solids,
    bodies: &Bodies,
    has_taps: bool,
    substep: Substep,
) -> u64 {
    let layout = Layout::new(solids.size, solids.cell());
    let (mut wanted, mut particles) = ([false; 4], 0);
    for stock in stocks {
        let has_stress = Traits::of(stock, layout.cell, substep).has_stress();
        let wants = [true, !stock.particles.tints.is_empty(), has_stress || stock.heft() != 1.0, has_stress];
        wanted.iter_mut().zip(wants).for_each(|(wanted, wants)| *wanted |= wants);
        particles += stock.particles.motions.capacity() as u64;
    }
    let plain = WATER + BODIES * u64::from(bodies.movers().next().is_some()) + TAPS * u64::from(has_taps);
    let per_cell: u64 =
        [plain, DYE, MIXTURE, STRESS].into_iter().zip(wanted).map(|(bytes, is)| bytes * u64::from(is)).sum();
    per_cell * (layout.cells() + 2 * layout.stride) as u64 + SORTING * particles
}
