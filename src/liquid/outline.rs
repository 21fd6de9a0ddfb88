//! The liquid's outline: marching squares over the density of its particles, at half that of rest.

use glam::{DVec2, Vec2};

use super::{
    grid::sparse::SparseGrid,
    particles::{motion::Motion, set::ParticleSet},
    pressure::free_surface::HALF_FULL,
};
use crate::{Error, headroom, scene::Path, solids::Solids};

/// A hole smaller than this many cells is only a gap between particles.
const PINHOLE: f32 = 3.0;

/// A column and a row.
type Node = [usize; 2];

/// Densities at the middles of cells that fill the world exactly. A ring of empty nodes lies outside it, so
/// every contour closes.
struct Density {
    values: SparseGrid<f32>,
    cells: Vec2,
    size: Vec2,
}

/// Closed loops with the liquid on their left.
pub(crate) fn outlines<'a>(
    sets: impl Iterator<Item = &'a ParticleSet> + Clone,
    solids: &Solids,
) -> Result<Vec<Vec<Vec2>>, Error> {
    let mut density = Density::new(solids);
    // A density and a mark for each cell, and as much again for the loops.
    let bounds = sets.clone().flat_map(|set| set.list.chunk_bounds());
    let regions =
        bounds.map(|bounds| ((bounds.max - bounds.min) / solids.cell() + 2.0).to_array().map(|side| side as usize));
    headroom::ensure(SparseGrid::<[u8; 10]>::most_bytes(density.nodes(), regions), Path::Root("outlines"))?;
    let weight = (solids.spacing * solids.spacing) as f32 / density.cell().element_product();
    for set in sets {
        set.list.motions().iter().for_each(|motion| density.add(motion, weight));
    }
    // Every loop crosses some row from air into liquid. This marks the crossings that are traced already.
    let mut traced = SparseGrid::new(density.nodes(), false);
    let mut loops = Vec::new();
    for node @ [column, row] in density.values.written() {
        if density.is_wet(node) && !density.is_wet([column - 1, row]) && !traced[node] {
            let points = density.trace(node, &mut traced);
            let turned = points.iter().zip(&points[1..]).map(|(&a, &b)| (a - points[0]).perp_dot(b - points[0]));
            if !(-PINHOLE..=0.0).contains(&(turned.sum::<f32>() / 2.0 / density.cell().element_product())) {
                loops.push(points);
            }
        }
    }
    Ok(loops)
}

fn nodes_around(cells: Vec2) -> [usize; 2] {
    cells.to_array().map(|count| count as usize + 2)
}

impl Density {
    fn new(solids: &Solids) -> Self {
        let cells = (solids.size / solids.cell()).round().max(DVec2::ONE).as_vec2();
        Self { values: SparseGrid::new(nodes_around(cells), 0.0), cells, size: solids.size.as_vec2() }
    }

    fn nodes(&self) -> [usize; 2] {
        nodes_around(self.cells)
    }

    fn cell(&self) -> Vec2 {
        self.size / self.cells
    }

    /// What would fall outside the world is kept inside, so that the liquid meets the edges.
    fn add(&mut self, motion: &Motion, weight: f32) {
        let at = (Vec2::from(motion.position) / self.cell() + 0.5).max(Vec2::ONE).min(self.cells);
        let (column, row, past) = (at.x as usize, at.y as usize, at.fract());
        for (row, weight) in [(row, weight * (1.0 - past.y)), (row + 1, weight * past.y)] {
            self.values[[column, row]] += weight * (1.0 - past.x);
            self.values[[column + 1, row]] += weight * past.x;
        }
    }

    fn is_wet(&self, node: Node) -> bool {
        self.values[node] > HALF_FULL
    }

    /// Walks from the crossing just left of `start` until it is back there. A crossing is a wet node and the way
    /// to a dry neighbour.
    fn trace(&self, start: Node, traced: &mut SparseGrid<bool>) -> Vec<Vec2> {
        // Anticlockwise from the left.
        const STEPS: [[isize; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];
        let beside = |node: Node, way: usize| [0, 1].map(|axis| node[axis].wrapping_add_signed(STEPS[way % 4][axis]));
        let (mut wet, mut way, mut points) = (start, 0, Vec::new());
        while way != 0 || !std::mem::replace(&mut traced[wet], true) {
            let dry = beside(wet, way);
            points.push(self.crossing(wet, dry));
            let [ahead, diagonal] = [wet, dry].map(|node| beside(node, way + 1));
            (wet, way) = match (self.is_wet(ahead), self.is_wet(diagonal)) {
                (false, _) => (wet, (way + 1) % 4),
                (true, false) => (ahead, way),
                (true, true) => (diagonal, (way + 3) % 4),
            };
        }
        points
    }

    fn crossing(&self, wet: Node, dry: Node) -> Vec2 {
        let place = |node: Node| (Vec2::from(node.map(|at| at as f32)) - 0.5) * self.cell();
        let (from, to) = (place(wet), place(dry));
        let inside = to.max(Vec2::ZERO).min(self.size);
        let share = (self.values[wet] - HALF_FULL) / (self.values[wet] - self.values[dry]);
        if inside == to { from + (to - from) * share } else { inside }
    }
}
