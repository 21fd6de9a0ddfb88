//! Particle to grid (P2G): the bilinear scatter of momentum, mass and density.
//!
//! A particle adds its weights with aligned stores, into accumulators that belong to the nodes on its left. A second
//! pass, four cells at a time, folds each accumulator's lanes onto the nodes that they stand for.

use wide::f32x4;

use crate::{
    lanes::hoisted,
    liquid::{
        grid::{
            layout::{Layout, PARTICLES_PER_CELL},
            mac_grid::MacGrid,
            plane::Plane,
            quad::{QuadList, QuadSet},
            rect::Rect,
        },
        particles::motion::Motion,
    },
};

/// The weight of a face's neighbours in its velocity: enough to give an empty face theirs, and too little to smooth any
/// other.
const NEIGHBOUR_WEIGHT: f32 = 1e-5;

/// The narrow band around an occupied node runs from one node before it to this many after, which holds all the faces
/// of the cells that it can make liquid.
const BAND_AFTER: usize = 3;

/// So that many rows are active, with the node's own and the one before.
const BAND_ROWS: u8 = BAND_AFTER as u8 + 2;

/// What particles have handed to a node and its neighbours.
#[derive(Clone, Copy, Default)]
struct Accumulator {
    /// For this node, the one to its right, the one above, and above right.
    density: f32x4,
    /// For each axis: the mass for this face and the one to its right, and then the momentum for both.
    faces: [f32x4; 2],
}

/// Scratch, which is all zero between substeps.
pub(crate) struct ParticleToGrid {
    accumulators: Vec<Accumulator>,
    /// 1 for each node whose density was added to, after [`BAND_AFTER`] spare bytes.
    is_occupied: Vec<u8>,
    /// For each quad of a row, how many more rows of the band it has.
    rows_left: Vec<u8>,
    /// For each quad of a row, the density that the row below passed up.
    from_below: Vec<f32x4>,
}

impl ParticleToGrid {
    pub fn new(layout: Layout) -> Self {
        Self {
            accumulators: vec![Accumulator::default(); layout.cells()],
            is_occupied: vec![0; layout.cells() + layout.stride + 8],
            rows_left: vec![0; layout.stride / 4],
            from_below: vec![f32x4::ZERO; layout.stride / 4],
        }
    }

    /// Each list of particles comes with its relative density, and all lie in these `cells`. The `momentum` planes are scratch, which must be zero
    /// outside the active quads and is left so.
    pub fn transfer<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a [Motion], f32)>,
        cells: Rect,
        grid: &mut MacGrid,
        mut momentum: [&mut Plane; 2],
    ) {
        let layout = grid.layout;
        lists.for_each(|(particles, relative_density)| self.scatter(particles, relative_density, layout));
        grid.set_active(|active| self.find_narrow_band(cells, layout, active));
        momentum.iter_mut().for_each(|plane| plane.clear(&grid.retired));
        self.fold(grid, &mut momentum);
        for (axis, momentum) in momentum.into_iter().enumerate() {
            normalize(&grid.active, momentum, &grid.mass[axis], &mut grid.velocity[axis]);
        }
    }

    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn scatter(&mut self, particles: &[Motion], relative_density: f32, layout: Layout) {
        let (locator, stride) = (layout.locator(), layout.stride);
        let (nodes, is_occupied) = (&mut self.accumulators[..], &mut self.is_occupied[BAND_AFTER..]);
        let [mass, volume, is_left, is_below] = hoisted([
            f32x4::splat(relative_density),
            f32x4::splat(PARTICLES_PER_CELL.recip()),
            f32x4::new([1.0, 0.0, 1.0, 0.0]),
            f32x4::new([1.0, 1.0, 0.0, 0.0]),
        ]);
        for particle in particles {
            let at = locator.locate(*particle);
            let [x, y, center_x, center_y] = at.offsets.to_array();
            let across = |x: f32| (is_left - f32x4::splat(x)).abs();
            let up = (is_below - f32x4::splat(center_y)).abs();
            nodes[at.center].density += across(center_x) * up * volume;
            let mut add_to_faces = |axis: usize, x: f32, y: f32| {
                let ([one, other, ..], velocity) = (is_below.to_array(), particle.velocity[axis]);
                let both_rows = across(x) * f32x4::new([one, other, velocity, velocity]) * mass;
                let above = both_rows * f32x4::splat(y);
                nodes[at.faces[axis] + stride].faces[axis] += above;
                nodes[at.faces[axis]].faces[axis] += both_rows - above;
            };
            add_to_faces(0, x, center_y);
            add_to_faces(1, center_x, y);
            is_occupied[at.center] = 1;
        }
    }

    /// It looks only around the `cells` that hold the particles.
    fn find_narrow_band(&mut self, cells: Rect, layout: Layout, active: &mut QuadSet) {
        if cells.is_empty() {
            return;
        }
        // A particle's node is its cell's, or the one before.
        let [[left, bottom], [right, top]] =
            [cells.start, cells.end].map(|corner| [0, 1].map(|axis| corner[axis] - 1 - layout.origin[axis]));
        let stride = layout.stride;
        let columns = left.saturating_sub(1) / 4..=(right + BAND_AFTER).min(stride - 1) / 4;
        let rows = bottom.saturating_sub(1)..=(top + BAND_AFTER).min(layout.rows - 1);
        let is_near_any = |row: usize, column: usize| self.is_occupied[row * stride + 4 * column..][..8] != [0; 8];
        for column in columns.clone() {
            self.rows_left[column] = if is_near_any(*rows.start(), column) { BAND_ROWS - 1 } else { 0 };
        }
        for row in rows {
            for (column, rows_left) in (*columns.start()..).zip(&mut self.rows_left[columns.clone()]) {
                *rows_left = if is_near_any(row + 1, column) { BAND_ROWS } else { rows_left.saturating_sub(1) };
                if *rows_left > 0 {
                    active.insert(row * stride + 4 * column);
                }
            }
        }
        (bottom..=top).for_each(|row| self.is_occupied[BAND_AFTER + row * stride..][left..=right].fill(0));
    }

    /// What a quad passes to its right or upward is zero unless that quad is active too, so nothing is left over at the
    /// gaps in the list.
    fn fold(&mut self, grid: &mut MacGrid, momentum: &mut [&mut Plane; 2]) {
        let mut from_left = [f32x4::ZERO; 6];
        for quad in &grid.active {
            let [a, b, c, d] = &mut self.accumulators[quad.cells()] else { continue };
            let mut join = |which: usize, own: f32x4, right: f32x4| {
                own + shifted(std::mem::replace(&mut from_left[which], right), right)
            };
            let from_below = &mut self.from_below[quad.coordinates()[0] / 4];
            let [own, right, above, above_right] = f32x4::transpose([a.density, b.density, c.density, d.density]);
            grid.density.set(quad, join(0, own, right) + std::mem::replace(from_below, join(1, above, above_right)));
            for (axis, momentum) in momentum.iter_mut().enumerate() {
                let lanes = f32x4::transpose([a.faces[axis], b.faces[axis], c.faces[axis], d.faces[axis]]);
                grid.mass[axis].set(quad, join(2 + axis, lanes[0], lanes[1]));
                momentum.set(quad, join(4 + axis, lanes[2], lanes[3]));
            }
            (*a, *b, *c, *d) = Default::default();
        }
    }
}

/// `lanes` moved one to the right, with the last of `previous` coming in.
#[inline(always)]
fn shifted(previous: f32x4, lanes: f32x4) -> f32x4 {
    let ([.., last], [a, b, c, _]) = (previous.to_array(), lanes.to_array());
    f32x4::new([last, a, b, c])
}

fn normalize(quads: &QuadList, momentum: &Plane, mass: &Plane, velocity: &mut Plane) {
    for quad in quads {
        let smoothed = |plane: &Plane| plane.at(quad) + NEIGHBOUR_WEIGHT * plane.neighbour_sum(quad);
        velocity.set(quad, smoothed(momentum) / smoothed(mass).fast_max(f32x4::splat(1e-20)));
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};

    use super::*;
    use crate::random::jitter;

    #[test]
    fn the_scatter_matches_its_scalar_twin_and_forgets_the_last_substep() {
        let size = dvec2(9.0, 7.5);
        let layout = Layout::new(size, 0.5);
        let (mut scatter, mut grid, mut scratch) =
            (ParticleToGrid::new(layout), MacGrid::new(layout), Plane::pair(layout));
        for (seed, count) in [(0, 400), (1000, 3), (2000, 40)] {
            let random = |i| Motion::new((jitter(i) * 0.9999 + 1.0) / 2.0 * size, jitter(i + 500));
            let particles: Vec<Motion> = (seed..seed + count).map(random).collect();
            scatter.transfer([(&particles[..], 1.0)].into_iter(), layout.interior(), &mut grid, scratch.each_mut());

            for cell in 0..layout.cells() {
                let sum = |node: DVec2, value: &dyn Fn(&Motion) -> f64| -> f64 {
                    let apart = |particle: &Motion| (particle.position() - layout.corner(cell)) / layout.cell - node;
                    particles.iter().map(|p| (1.0 - apart(p).abs()).max(DVec2::ZERO).element_product() * value(p)).sum()
                };
                assert!((f64::from(grid.density[cell]) - sum(dvec2(0.5, 0.5), &|_| 0.25)).abs() < 1e-5);
                for (axis, node) in [dvec2(0.0, 0.5), dvec2(0.5, 0.0)].into_iter().enumerate() {
                    let mass = sum(node, &|_| 1.0);
                    let momentum = sum(node, &|particle| particle.velocity()[axis]);
                    assert!((f64::from(grid.velocity[axis][cell]) * mass - momentum).abs() < 1e-3);
                }
            }
        }
    }
}
