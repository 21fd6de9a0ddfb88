//! The liquid's outline: marching squares over the density of its particles, at half that of rest.

use glam::{DVec2, Vec2};

use super::{
    particles::{list::Motion, set::ParticleSet},
    pressure::free_surface::HALF_FULL,
};
use crate::solids::Solids;

/// A hole smaller than this many cells is only a gap between particles.
const PINHOLE: f32 = 3.0;

/// Densities at the middles of cells that fill the world exactly. A ring of empty nodes lies outside it, so
/// every contour closes.
struct Density {
    values: Vec<f32>,
    cells: Vec2,
    stride: usize,
    size: Vec2,
}

/// Closed loops with the liquid on their left.
pub(crate) fn outlines<'a>(sets: impl Iterator<Item = &'a ParticleSet>, solids: &Solids) -> Vec<Vec<Vec2>> {
    let mut density = Density::new(solids);
    let weight = (solids.spacing * solids.spacing) as f32 / density.cell().element_product();
    for set in sets {
        set.list.motions.iter().for_each(|motion| density.add(motion, weight));
    }
    // Every loop crosses some row from air into liquid. This marks the crossings that are traced already.
    let mut traced = vec![false; density.values.len()];
    let mut loops = Vec::new();
    for node in 1..traced.len() {
        if density.is_wet(node) && !density.is_wet(node - 1) && !traced[node] {
            let points = density.trace(node, &mut traced);
            let turned = points.iter().zip(&points[1..]).map(|(&a, &b)| (a - points[0]).perp_dot(b - points[0]));
            if !(-PINHOLE..=0.0).contains(&(turned.sum::<f32>() / 2.0 / density.cell().element_product())) {
                loops.push(points);
            }
        }
    }
    loops
}

impl Density {
    fn new(solids: &Solids) -> Self {
        let cells = (solids.size / solids.cell()).round().max(DVec2::ONE).as_vec2();
        let stride = cells.x as usize + 2;
        Self { values: vec![0.0; stride * (cells.y as usize + 2)], cells, stride, size: solids.size.as_vec2() }
    }

    fn cell(&self) -> Vec2 {
        self.size / self.cells
    }

    /// What would fall outside the world is kept inside, so that the liquid meets the edges.
    fn add(&mut self, motion: &Motion, weight: f32) {
        let at = (Vec2::from(motion.position) / self.cell() + 0.5).max(Vec2::ONE).min(self.cells);
        let (node, past) = (at.y as usize * self.stride + at.x as usize, at.fract());
        for (first, weight) in [(node, weight * (1.0 - past.y)), (node + self.stride, weight * past.y)] {
            self.values[first] += weight * (1.0 - past.x);
            self.values[first + 1] += weight * past.x;
        }
    }

    fn is_wet(&self, node: usize) -> bool {
        self.values[node] > HALF_FULL
    }

    /// Walks from the crossing just left of `start` until it is back there. A crossing is a wet node and the way
    /// to a dry neighbour.
    fn trace(&self, start: usize, traced: &mut [bool]) -> Vec<Vec2> {
        // Anticlockwise from the left.
        let steps = [-1, -(self.stride as isize), 1, self.stride as isize];
        let (mut wet, mut way, mut points) = (start, 0, Vec::new());
        while way != 0 || !std::mem::replace(&mut traced[wet], true) {
            let dry = wet.wrapping_add_signed(steps[way]);
            points.push(self.crossing(wet, dry));
            let [ahead, diagonal] = [wet, dry].map(|node| node.wrapping_add_signed(steps[(way + 1) % 4]));
            (wet, way) = match (self.is_wet(ahead), self.is_wet(diagonal)) {
                (false, _) => (wet, (way + 1) % 4),
                (true, false) => (ahead, way),
                (true, true) => (diagonal, (way + 3) % 4),
            };
        }
        points
    }

    fn crossing(&self, wet: usize, dry: usize) -> Vec2 {
        let place =
            |node: usize| (Vec2::new((node % self.stride) as f32, (node / self.stride) as f32) - 0.5) * self.cell();
        let (from, to) = (place(wet), place(dry));
        let inside = to.max(Vec2::ZERO).min(self.size);
        let share = (self.values[wet] - HALF_FULL) / (self.values[wet] - self.values[dry]);
        if inside == to { from + (to - from) * share } else { inside }
    }
}
