//! The local maxima of the open space. A sealed region can be full only if its highest cell is, so the search for such
//! regions starts from these.

use glam::DVec2;

use crate::liquid::grid::{layout::Layout, plane::Plane};

/// The directions of gravity for which they are known.
const DOWNS: [[isize; 2]; 8] = [[0, -1], [0, 1], [-1, 0], [1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/// An open cell from which no open face leads higher, or to an earlier cell at the same height.
#[derive(Clone, Copy)]
pub(crate) struct Peak {
    pub cell: usize,
    /// A bit for each of [`DOWNS`] with which that is so.
    directions: u8,
}

impl Peak {
    /// If an open `cell` is one for any direction.
    pub(super) fn at(cell: usize, layout: Layout, [across, up]: &[Plane; 2]) -> Option<Self> {
        let ways = [([-1, 0], across[cell]), ([0, -1], up[cell]), ([1, 0], across[cell + 1])];
        let ways = ways.into_iter().chain([([0, 1], up[cell + layout.stride])]).filter(|&(_, open)| open > 0.0);
        let leads_on = |[x, y]: [isize; 2], down: [isize; 2]| (x * down[0] + y * down[1], x + y) < (0, 0);
        let is_peak = DOWNS.map(|down| !ways.clone().any(|(way, _)| leads_on(way, down)));
        let directions = is_peak.into_iter().rev().fold(0, |bits, is_peak| bits << 1 | u8::from(is_peak));
        (directions != 0).then_some(Self { cell, directions })
    }

    pub(super) fn moved_to(self, cell: usize) -> Self {
        Self { cell, ..self }
    }
}

/// The cells of those `peaks` that are such under the direction nearest to `gravity`.
pub(crate) fn highest_cells(peaks: &[Peak], gravity: DVec2) -> impl Iterator<Item = usize> {
    let along = |index: usize| DVec2::from(DOWNS[index].map(|part| part as f64)).normalize().dot(gravity);
    let nearest = (1..DOWNS.len()).fold(0, |best, next| if along(next) > along(best) { next } else { best });
    peaks.iter().filter(move |peak| peak.directions >> nearest & 1 == 1).map(|peak| peak.cell)
}
