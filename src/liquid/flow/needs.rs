//! How much memory the flow's grids take, so that it can be asked for before they are made.

use glam::DVec2;

use super::{Flow, Substep, mixture::Traits, plane::Layout};
use crate::{bodies::Bodies, limits, liquid::Stock, solids::Solids};

/// Bytes for each cell, rounded up. `tests/node/memory.test.js` holds them to what is really allocated.
const WATER: u64 = 196;
const BODIES: u64 = 24;
const TAPS: u64 = 16;
const DYE: u64 = 40;
const MIXTURE: u64 = 36;
const STRESS: u64 = 200;
const WALLS: u64 = 64;

/// Bytes that the sort takes for each particle.
const SORTING: u64 = 12;

/// For `stocks`, which are those that flow or are about to.
pub(crate) fn bytes_needed(
    stocks: &mut dyn Iterator<Item = &Stock>,
    solids: &Solids,
    bodies: &Bodies,
    has_taps: bool,
    gravity: DVec2,
) -> u64 {
    let layout = Layout::new(solids.size, solids.cell());
    let substep = Substep::new(limits::SLICE, 0.0, gravity, solids, bodies);
    let (mut water, mut dye, mut mixture, mut stress, mut particles) = (0, 0, 0, 0, 0);
    for stock in stocks {
        water = WATER + BODIES * u64::from(bodies.movers().next().is_some()) + TAPS * u64::from(has_taps);
        // A tap has reserved its tints before it pours any.
        if stock.particles.tints.capacity() > 0 {
            dye = DYE;
        }
        if Traits::of(stock, layout.cell, substep).has_stress() {
            (mixture, stress) = (MIXTURE, STRESS);
        } else if stock.heft() != 1.0 {
            mixture = MIXTURE;
        }
        particles += stock.particles.motions.capacity() as u64;
    }
    (water + dye + mixture + stress) * padded_cells(layout) + SORTING * particles
}

impl Flow {
    /// What the next substep takes for a moment, if it has to measure the walls again.
    pub(crate) fn bytes_to_follow(&self, solids: &Solids) -> u64 {
        if self.walls.revision == solids.revision() { 0 } else { WALLS * padded_cells(self.grid.layout) }
    }
}

fn padded_cells(layout: Layout) -> u64 {
    (layout.cells() + 2 * layout.stride) as u64
}
