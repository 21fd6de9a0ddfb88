//! The liquid's outline: marching squares over its [surface](super::surface).

use glam::Vec2;

use super::{
    grid::sparse::SparseGrid,
    particles::set::ParticleSet,
    pressure::free_surface::HALF_FULL,
    surface::{KERNEL_RADIUS, REFINEMENT, Surface, node_point},
};
use crate::{
    Error, Material,
    geometry::contour::{Crossing, Node},
    scene::Path,
    solids::Solids,
};

/// Cells. A hole that is smaller than this, with no other material in it, is only a gap between particles.
const PINHOLE: f32 = 3.0;

/// Closed loops with one material on their left, or all that flow.
pub(crate) fn outlines(sets: &[ParticleSet], only: Option<Material>, solids: &Solids) -> Result<Vec<Vec<Vec2>>, Error> {
    let (mut own, mut others, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
    for set in sets {
        if only.map_or(set.flows(), |only| only == set.material) {
            own.push(set.list.motions());
            boxes.extend(set.list.chunk_bounds());
        } else if set.flows() && only != Some(Material::Beads) {
            others.push(set.list.motions());
        }
    }
    if boxes.is_empty() {
        return Ok(Vec::new());
    }
    let surface = &Surface::new(&own, &others, &boxes, solids, Path::Root("outlines"))?;
    let traced = SparseGrid::new(surface.nodes.map(|count| REFINEMENT * count), 0);
    let mut tracer = Tracer { surface, size: solids.size.as_vec2(), traced, loops: Vec::new() };
    // A loop crosses a row of the coarse grid into the bulk, or else a row of the fine one beside a detail.
    for node @ [column, row] in surface.coarse.written() {
        if surface.coarse[node] > HALF_FULL && surface.coarse[[column - 1, row]] <= HALF_FULL {
            tracer.search([REFINEMENT * (column - 1), REFINEMENT * row], REFINEMENT);
        }
    }
    for &detail in &surface.details {
        let [column, row] = surface.fine_center(detail).to_array().map(|at| at as usize - KERNEL_RADIUS);
        (1..=2 * KERNEL_RADIUS).for_each(|up| tracer.search([column, row + up], 2 * KERNEL_RADIUS + 1));
    }
    Ok(tracer.loops)
}

struct Tracer<'a> {
    surface: &'a Surface,
    /// The world's.
    size: Vec2,
    /// For each fine node, a bit for each way in which a loop has passed it.
    traced: SparseGrid<u8>,
    loops: Vec<Vec<Vec2>>,
}

impl Tracer<'_> {
    /// Traces the new loops that cross so many `steps` to the right of a fine node.
    fn search(&mut self, [first, row]: Node, steps: usize) {
        let mut was_wet = self.surface.level_at_node([first, row]) > 0.0;
        for column in first + 1..=first + steps {
            let is_wet = self.surface.level_at_node([column, row]) > 0.0;
            let (inside, way) =
                if is_wet { ([column, row], Crossing::LEFT) } else { ([column - 1, row], Crossing::RIGHT) };
            if is_wet != was_wet && self.traced[inside] >> way & 1 == 0 {
                self.trace(Crossing { inside, way });
            }
            was_wet = is_wet;
        }
    }

    fn trace(&mut self, start: Crossing) {
        let (surface, mut points, mut has_other_material) = (self.surface, Vec::<Vec2>::new(), false);
        let [low, high] = surface.corners;
        start.trace(&|node| surface.level_at_node(node).into(), &mut |crossing, share| {
            self.traced[crossing.inside] |= 1 << crossing.way;
            let (from, to) = (node_point(crossing.inside), node_point(crossing.outside()));
            let at = from + (to - from) * share as f32;
            // The bulk is smooth, so it needs points only on the lines of its own grid, and where it meets an edge.
            let across = 1 - crossing.way % 2;
            let is_on_line =
                crossing.inside[across] % REFINEMENT == 0 || [low[across], high[across]].contains(&at[across]);
            let details = [crossing.inside, crossing.outside()].map(|node| surface.fine[node]);
            has_other_material |= details[1] < 0.0;
            let point = (at - low) / (high - low) * self.size;
            if (is_on_line || details != [0.0; 2]) && points.last() != Some(&point) {
                points.push(point);
            }
        });
        if points.first() == points.last() {
            points.pop();
        }
        let turned = points.windows(2).map(|side| (side[0] - points[0]).perp_dot(side[1] - points[0]));
        let cells = turned.sum::<f32>() / 2.0 / surface.cell.element_product();
        if cells > 0.0 || cells < if has_other_material { 0.0 } else { -PINHOLE } {
            self.loops.push(points);
        }
    }
}
