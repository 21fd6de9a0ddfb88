//! Velocities for the shut faces that particles near a wall still interpolate from.
//!
//! Such a face takes the velocity of the nearest open cell, less its part along the wall's normal.
//! Water then slips along a wall of any slope without drag, and does not drift into it.

use glam::{DVec2, dvec2};

use super::{
    plane::{Layout, Plane},
    walls::Corners,
};

/// How deep in a solid, in cells, a face can still be in a particle's stencil.
const DEEPEST: f32 = 1.5;

/// The cells near a face, the nearest first, as steps along its axis and across it.
const NEAR: [[isize; 2]; 16] = [
    [-1, 0],
    [0, 0],
    [-1, -1],
    [-1, 1],
    [0, -1],
    [0, 1],
    [-2, 0],
    [1, 0],
    [-2, -1],
    [-2, 1],
    [1, -1],
    [1, 1],
    [-1, -2],
    [-1, 2],
    [0, -2],
    [0, 2],
];

/// A shut face, as a weighted sum of the open faces of one cell.
pub(super) struct WallFace {
    pub axis: usize,
    pub face: usize,
    /// The open cell. The sum applies while that is liquid.
    pub owner: usize,
    /// A face of the owner on the same axis, and its weight.
    pub along: (usize, f32),
    /// The weights of the owner's two faces on the other axis.
    pub across: [f32; 2],
}

/// A face inside a thin wall is listed twice, once for each side, with the nearer owner last.
pub(super) fn wall_faces(
    layout: Layout,
    size: DVec2,
    corners: &Corners,
    open: &[Plane; 2],
    is_open: impl Fn(usize) -> bool,
) -> Vec<WallFace> {
    let mut faces = Vec::new();
    let mut owners = Vec::new();
    for axis in 0..2 {
        let [along, across] = [layout.steps()[axis], layout.steps()[1 - axis]];
        for face in (0..layout.cells()).filter(|&face| open[axis][face] == 0.0) {
            if corners.exact[face].max(corners.exact[face + across]) < -DEEPEST {
                continue;
            }
            let middle = layout.corner(face) + DVec2::AXES[1 - axis] * layout.cell / 2.0;
            let toward = |cell: usize| (layout.corner(cell) - middle) / layout.cell + 0.5;
            owners.clear();
            let near = NEAR.iter().map(|&[i, j]| face.wrapping_add_signed(i * along as isize + j * across as isize));
            owners.extend(near.filter(|&cell| cell < layout.cells() && is_open(cell)));
            let Some(&nearest) = owners.first() else { continue };

            let normal = |owner: usize| {
                edge_normal(middle, axis, size, layout.cell)
                    .or_else(|| gradient(&corners.thickened, owner, layout.stride).try_normalize())
                    .unwrap_or(toward(owner).normalize_or(DVec2::Y))
            };
            let opposite = owners.iter().copied().find(|&owner| normal(owner).dot(normal(nearest)) < -0.5);
            for owner in opposite.into_iter().chain([nearest]) {
                let sources = if toward(owner)[axis] > 0.0 { [owner, owner + along] } else { [owner + along, owner] };
                let source = sources.into_iter().find(|&source| open[axis][source] > 0.0);
                let normal = normal(owner).as_vec2();
                let kept = 1.0 - normal[axis] * normal[axis];
                let shares = [open[1 - axis][owner], open[1 - axis][owner + across]];
                let turned = -normal.x * normal.y / (shares[0] + shares[1]).max(1e-6);
                faces.push(WallFace {
                    axis,
                    face,
                    owner,
                    along: source.map_or((owner, 0.0), |source| (source, kept)),
                    across: shares.map(|share| share * turned),
                });
            }
        }
    }
    faces
}

/// The axis of the world's edge that shuts a face, if one does. In a corner, the face's own axis wins.
fn edge_normal(middle: DVec2, axis: usize, size: DVec2, cell: f64) -> Option<DVec2> {
    let inside = middle.min(size - middle) / cell;
    [axis, 1 - axis].into_iter().find(|&axis| inside[axis] < 0.01).map(|axis| DVec2::AXES[axis])
}

fn gradient(distances: &Plane, cell: usize, stride: usize) -> DVec2 {
    let [a, b, c, d] = [0, 1, stride, stride + 1].map(|step| f64::from(distances[cell + step]));
    dvec2(b - a + d - c, c - a + d - b)
}
