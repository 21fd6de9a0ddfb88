//! Ghost faces: the closed faces that particles near a wall still interpolate from.
//!
//! Such a face takes the velocity of the nearest open cell, less its part along the wall's normal. That is the
//! free-slip boundary condition: water slides along a wall of any slope without drag, and does not drift into it.

use glam::{DVec2, dvec2};

use super::corner_distances::CornerDistances;
use crate::liquid::grid::{layout::Layout, plane::Plane};

/// Cells. A face that is deeper than this in a solid is in no particle's stencil.
const MAX_DEPTH: f32 = 1.5;

/// Cells. A face this near to an edge of the world lies on it, but for rounding.
const ON_EDGE: f64 = 0.01;

/// The cosine of 120°. Normals that differ by more belong to the two sides of a thin wall.
const OPPOSITE: f64 = -0.5;

/// The cells near a face, the nearest first, as steps along its axis and across it.
#[rustfmt::skip]
const NEAR: [[isize; 2]; 16] = [
    [-1, 0], [0, 0],
    [-1, -1], [-1, 1], [0, -1], [0, 1],
    [-2, 0], [1, 0],
    [-2, -1], [-2, 1], [1, -1], [1, 1],
    [-1, -2], [-1, 2], [0, -2], [0, 2],
];

/// A closed face, as a weighted sum of the open faces of one cell.
pub(crate) struct GhostFace {
    pub axis: usize,
    pub face: usize,
    /// The open cell. The sum applies while that is liquid.
    pub source: usize,
    /// A face of that cell on the same axis, and its weight.
    pub along: (usize, f32),
    /// The weights of that cell's two faces on the other axis.
    pub across: [f32; 2],
}

impl GhostFace {
    /// With each of its cells as `renumber` has it.
    pub(super) fn renumbered(self, renumber: impl Fn(usize) -> usize) -> Self {
        let along = (renumber(self.along.0), self.along.1);
        Self { face: renumber(self.face), source: renumber(self.source), along, ..self }
    }
}

/// In the order of their faces. One inside a thin wall is listed twice, once for each side, with the nearer source last.
pub(super) fn find(
    layout: Layout,
    size: DVec2,
    distances: &CornerDistances,
    face_fraction: &[Plane; 2],
    is_open: impl Fn(usize) -> bool,
) -> Vec<GhostFace> {
    let (mut ghosts, mut sources) = (Vec::new(), Vec::new());
    for axis in 0..2 {
        let [along, across] = [layout.steps()[axis], layout.steps()[1 - axis]];
        for face in (0..layout.cells()).filter(|&face| face_fraction[axis][face] == 0.0) {
            if distances.exact[face].max(distances.exact[face + across]) < -MAX_DEPTH {
                continue;
            }
            let middle = layout.corner(face) + DVec2::AXES[1 - axis] * layout.cell / 2.0;
            let toward = |cell: usize| (layout.corner(cell) - middle) / layout.cell + 0.5;
            sources.clear();
            let near = NEAR.iter().map(|&[i, j]| face.wrapping_add_signed(i * along as isize + j * across as isize));
            sources.extend(near.filter(|&cell| cell < layout.cells() && is_open(cell)));
            let Some(&nearest) = sources.first() else { continue };

            let normal = |source: usize| {
                edge_normal(middle, axis, size, layout.cell)
                    .or_else(|| gradient(&distances.thickened, source, layout.stride).try_normalize())
                    .unwrap_or(toward(source).normalize_or(DVec2::Y))
            };
            let opposite = sources.iter().copied().find(|&source| normal(source).dot(normal(nearest)) < OPPOSITE);
            for source in opposite.into_iter().chain([nearest]) {
                let parallel =
                    if toward(source)[axis] > 0.0 { [source, source + along] } else { [source + along, source] };
                let parallel = parallel.into_iter().find(|&face| face_fraction[axis][face] > 0.0);
                // The row of I − nnᵀ for this axis.
                let normal = normal(source).as_vec2();
                let kept = 1.0 - normal[axis] * normal[axis];
                let fractions = [face_fraction[1 - axis][source], face_fraction[1 - axis][source + across]];
                let turned = -normal.x * normal.y / (fractions[0] + fractions[1]).max(1e-6);
                ghosts.push(GhostFace {
                    axis,
                    face,
                    source,
                    along: parallel.map_or((source, 0.0), |face| (face, kept)),
                    across: fractions.map(|fraction| fraction * turned),
                });
            }
        }
    }
    ghosts.sort_by_key(|ghost| ghost.face);
    ghosts
}

/// The axis of the world's edge that closes a face, if one does. In a corner, the face's own axis wins.
fn edge_normal(middle: DVec2, axis: usize, size: DVec2, cell: f64) -> Option<DVec2> {
    let inside = middle.min(size - middle) / cell;
    [axis, 1 - axis].into_iter().find(|&axis| inside[axis] < ON_EDGE).map(|axis| DVec2::AXES[axis])
}

fn gradient(distances: &Plane, cell: usize, stride: usize) -> DVec2 {
    let [a, b, c, d] = [0, 1, stride, stride + 1].map(|step| f64::from(distances[cell + step]));
    dvec2(b - a + d - c, c - a + d - b)
}
