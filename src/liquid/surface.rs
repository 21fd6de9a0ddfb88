//! The liquid's surface as a level set of the density of its particles, for outlines and rays.
//!
//! The bulk is scattered to a grid like the solver's, which smooths over its particles. That would lose whatever is
//! thinner than a cell. So a *stray*, which is a particle with no bulk near it, goes on a finer grid instead, with a
//! kernel whose contour holds the area of one particle. One of another material inside the bulk is taken out of it in the
//! same way. The surface is where the sum of both grids is half of rest density.

use glam::{DVec2, Vec2};

use super::{
    grid::sparse::SparseGrid, particles::motion::Motion, pressure::free_surface::HALF_FULL, probe::bilinear_weights,
};
use crate::{
    Error,
    geometry::{Aabb, contour::Node},
    headroom,
    scene::Path,
    solids::Solids,
};

/// Fine nodes to a cell, so two to a spacing.
pub(super) const REFINEMENT: usize = 4;

/// Fine nodes: the radius of a stray's kernel, (1 − r²/R²)², which is one spacing.
pub(super) const KERNEL_RADIUS: usize = 2;

/// The height of that kernel, as a share of rest density. At 1.08 the contour of a lone one holds a spacing squared.
/// The rest makes up for the chords that it is drawn with.
const KERNEL_PEAK: f32 = 1.2;

/// Where two kernels overlap, the share of the lower that is added. Their full sum would fill too much between them.
const BLEND: f32 = 0.3;

/// Of rest density: a node with more is in the bulk. A stream that is three particles wide just has such nodes.
const BULK: f32 = 0.8;

/// Of rest density: another material's particle where there is more is inside the bulk, and not merely against it.
const ENGULFED: f32 = 0.6;

/// Cells of empty grid around the particles, so that every contour closes.
const MARGIN: f32 = 3.0;

/// Points on its grids are in cells from their first node. The cells fill the world exactly, with a coarse node in the
/// middle of each.
pub(super) struct Surface {
    pub coarse: SparseGrid<f32>,
    pub fine: SparseGrid<f32>,
    /// The points of the particles that are on the fine grid.
    pub details: Vec<Vec2>,
    /// Columns and rows of the coarse one.
    pub nodes: Node,
    /// The world's bottom left corner, and its top right.
    pub corners: [Vec2; 2],
    /// Metres.
    pub cell: Vec2,
}

impl Surface {
    /// Of the particles in the runs of `own`, among those of `others`. `boxes` hold all of the first.
    pub fn new(
        own: &[&[Motion]],
        others: &[&[Motion]],
        boxes: &[Aabb],
        solids: &Solids,
        path: Path,
    ) -> Result<Self, Error> {
        let cells = (solids.size / solids.cell()).round().max(DVec2::ONE);
        let cell = solids.size / cells;
        let bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let corner = MARGIN + 0.5 - (bounds.min / cell).floor().as_vec2();
        let nodes = ((bounds.max / cell).as_vec2() + corner + MARGIN + 1.0).to_array().map(|count| count as usize);
        let most_bytes = |scale: usize| {
            let size = |each: &Aabb| ((each.max - each.min) / cell + 2.0).to_array().map(|side| scale * side as usize);
            grid_bytes(nodes, scale, &mut boxes.iter().map(size))
        };
        // As much again is for the loops.
        headroom::ensure(2 * most_bytes(1), path)?;
        let mut surface = Self {
            coarse: SparseGrid::new(nodes, 0.0),
            fine: SparseGrid::new(nodes.map(|count| REFINEMENT * count), 0.0),
            details: Vec::new(),
            nodes,
            corners: [corner, corner + cells.as_vec2()],
            cell: cell.as_vec2(),
        };
        let weight = (solids.spacing * solids.spacing / cell.element_product()) as f32;
        surface.visit(own, |surface, at| surface.scatter(at, weight));
        let stray = |surface: &mut Self, at| surface.details.extend((!surface.is_near_bulk(at)).then_some(at));
        let engulfed = |surface: &mut Self, at| surface.details.extend((surface.bulk(at) > ENGULFED).then_some(at));
        for sign in [1.0, -1.0] {
            let first = surface.details.len();
            if sign > 0.0 {
                surface.visit(own, stray)
            } else {
                surface.visit(others, engulfed)
            }
            let count = surface.details.len() - first;
            let apart = grid_bytes(nodes, REFINEMENT, &mut (0..count).map(|_| [1; 2]));
            headroom::ensure(apart.min(most_bytes(REFINEMENT)), path)?;
            for index in first..first + count {
                surface.refine(surface.details[index], sign * weight);
            }
        }
        Ok(surface)
    }

    /// Calls `each` with the point of every particle in these `runs`.
    fn visit(&mut self, runs: &[&[Motion]], each: impl Fn(&mut Self, Vec2)) {
        for &run in runs {
            for motion in run.iter().filter(|motion| !motion.is_removed()) {
                each(self, self.to_grid(motion.position.into()));
            }
        }
    }

    pub fn to_grid(&self, point: Vec2) -> Vec2 {
        point / self.cell + self.corners[0]
    }

    /// The nearest point that is so many cells inside the world's edges.
    #[inline(always)]
    fn inset(&self, at: Vec2, cells: f32) -> Vec2 {
        at.max(self.corners[0] + cells).min(self.corners[1] - cells)
    }

    /// What would fall outside the world is kept inside, so that the liquid meets the edges.
    #[inline(never)]
    fn scatter(&mut self, at: Vec2, weight: f32) {
        for (node, share) in stencil(self.inset(at, 0.5)) {
            self.coarse[node] += weight * share;
        }
    }

    /// Moves the `weight` of a particle from the coarse grid to the fine one.
    #[inline(never)]
    fn refine(&mut self, at: Vec2, weight: f32) {
        self.scatter(at, -weight);
        let (middle, radius) = (self.fine_center(at), KERNEL_RADIUS as f32);
        let peak = KERNEL_PEAK * weight * (REFINEMENT * REFINEMENT) as f32 / (radius * radius);
        for row in (middle.y as usize + 1 - KERNEL_RADIUS..).take(2 * KERNEL_RADIUS) {
            for column in (middle.x as usize + 1 - KERNEL_RADIUS..).take(2 * KERNEL_RADIUS) {
                let falloff = 1.0 - middle.distance_squared(Vec2::new(column as f32, row as f32)) / (radius * radius);
                if falloff > 0.0 {
                    let (node, own) = (&mut self.fine[[column, row]], peak * falloff * falloff);
                    *node = if own.abs() > node.abs() { own + BLEND * *node } else { *node + BLEND * own };
                }
            }
        }
    }

    /// In fine nodes: the middle of the kernel of a particle, which rests on an edge of the world and is not cut by it.
    pub fn fine_center(&self, at: Vec2) -> Vec2 {
        self.inset(at, 0.25) * REFINEMENT as f32
    }

    #[inline(always)]
    fn is_near_bulk(&self, at: Vec2) -> bool {
        let [column, row] = (self.inset(at, 0.5) + 0.5).to_array().map(|at| at as usize);
        self.coarse[[column, row]] > BULK
            || (0..9).any(|each| self.coarse[[column + each % 3 - 1, row + each / 3 - 1]] > BULK)
    }

    /// The coarse grid's density, at any point.
    #[inline(never)]
    fn bulk(&self, at: Vec2) -> f32 {
        self.interpolate(&self.coarse, self.inset(at, 0.5), 1)
    }

    /// On a `grid` that has so many nodes to a cell.
    fn interpolate(&self, grid: &SparseGrid<f32>, at: Vec2, scale: usize) -> f32 {
        let last = Vec2::from(self.nodes.map(|count| (count - 1) as f32));
        if at.min(last - at).min_element() <= 0.0 {
            return 0.0;
        }
        stencil(at * scale as f32).iter().map(|&(node, share)| grid[node] * share).sum()
    }

    /// Above zero in the liquid. Beyond an edge of the world, it is as on that edge.
    #[inline(never)]
    pub fn level(&self, at: Vec2) -> f32 {
        self.bulk(at) + self.interpolate(&self.fine, self.inset(at, 0.0), REFINEMENT) - HALF_FULL
    }

    /// The same at a fine node, but −∞ outside the world.
    pub fn level_at_node(&self, node: Node) -> f32 {
        let at = node_point(node);
        if self.inset(at, 0.0) == at { self.bulk(at) + self.fine[node] - HALF_FULL } else { f32::NEG_INFINITY }
    }
}

/// The most that a density and a mark take, with `scale` nodes to a cell, if they are written in rectangles of these `sizes`.
#[inline(never)]
fn grid_bytes(nodes: Node, scale: usize, sizes: &mut dyn Iterator<Item = [usize; 2]>) -> u64 {
    SparseGrid::<[u8; 5]>::most_bytes(nodes.map(|count| scale * count), sizes)
}

/// Of a fine node.
pub(super) fn node_point(node: Node) -> Vec2 {
    Vec2::from(node.map(|at| at as f32)) / REFINEMENT as f32
}

#[inline(always)]
fn stencil(at: Vec2) -> [(Node, f32); 4] {
    bilinear_weights([at.x as usize, at.y as usize], (at - at.floor()).into())
}
