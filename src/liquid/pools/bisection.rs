//! Cuts a pool that sprawls. Its window is a rectangle, which a waterfall into a lake or a sky full of spray would
//! leave nearly empty. Each side of a cut takes the other for air during one slice, so it goes where there is least.

use super::tile_map::TILE;
use crate::{limits, liquid::grid::rect::Rect};

/// Cells. A pool within a smaller rectangle, which takes about 30 MB, is never cut.
const MIN_CELLS: usize = 1 << 17;

/// A larger one sprawls if it has more cells there than this for each particle. A full rectangle has a quarter.
const MAX_CELLS_PER_PARTICLE: usize = 4;

/// A tile with no more particles than this, an eighth of its fill, has only spray or a thread. No pressure crosses it.
const THIN: u32 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Occupancy {
    /// Around those that are wet.
    pub tiles: Rect,
    pub particles: usize,
}

impl Occupancy {
    pub fn add(&mut self, tile: [usize; 2], particles: u32) {
        self.tiles = self.tiles.union(Rect::between(tile, tile));
        self.particles += particles as usize;
    }
}

/// Before one column or row of tiles.
pub(super) struct Cut {
    axis: usize,
    line: usize,
}

impl Cut {
    /// Where to cut a pool that has these `counts` of particles in its tiles, if it should be. It is cut through thick
    /// liquid only if it would otherwise pass the limit on a window, and so is one that `has_chamber`.
    pub fn find(
        whole: Occupancy,
        has_chamber: bool,
        counts: impl Iterator<Item = ([usize; 2], u32)> + Clone,
    ) -> Option<Self> {
        let cells = whole.tiles.area() * TILE * TILE;
        let must = cells > limits::WINDOW_CELLS;
        if !must && (has_chamber || cells <= MIN_CELLS.max(MAX_CELLS_PER_PARTICLE * whole.particles)) {
            return None;
        }
        let candidates = (0..2).flat_map(|axis| {
            let (start, length) = (whole.tiles.start[axis], whole.tiles.size()[axis]);
            let mut thickest = vec![0; length];
            for (tile, count) in counts.clone().filter(|&(_, count)| count > 0) {
                thickest[tile[axis] - start] = count.max(thickest[tile[axis] - start]);
            }
            // Each side keeps an eighth or more, so the cuts soon come to an end.
            (length.div_ceil(8)..length - length / 8).map(move |line| {
                let thickness = thickest[line - 1].min(thickest[line]).max(THIN);
                let larger_side = line.max(length - line) * whole.tiles.size()[1 - axis];
                ((thickness, larger_side, std::cmp::Reverse(length)), Self { axis, line: start + line })
            })
        });
        let ((thickness, ..), cut) = candidates.min_by_key(|&(cost, _)| cost)?;
        (must || thickness == THIN).then_some(cut)
    }

    pub fn is_before(&self, tile: [usize; 2]) -> bool {
        tile[self.axis] < self.line
    }
}
