//! Particles to grid: the bilinear scatter of momentum, mass and density.
//!
//! A particle adds its weights with aligned stores, into slots that belong to the nodes on its left. A
//! second pass, four cells at a time, folds each slot's lanes onto the nodes that they stand for.

use wide::f32x4;

use super::{
    SPACINGS_PER_CELL, Substep,
    mixture::Mixture,
    plane::{Layout, Plane},
};
use crate::liquid::{Stock, flowing, particles::Motion};

/// What particles have handed to a node and its neighbours.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// For this node, the one to its right, the one above, and above right.
    density: f32x4,
    /// For each axis: the mass for this face and the one to its right, and then the momentum for both.
    faces: [f32x4; 2],
}

const CELLS_PER_PARTICLE: f32x4 = f32x4::splat(1.0 / (SPACINGS_PER_CELL * SPACINGS_PER_CELL) as f32);

/// How much a face listens to its neighbours: enough to give an empty face their velocity, and too
/// little to smooth any other.
const HEARSAY: f32x4 = f32x4::splat(1e-5);

/// The particles as the grid sees them. Every plane is zero outside the active quads.
pub(super) struct Grid {
    pub layout: Layout,
    /// The quads near any particle, in order: wide enough for every face of every liquid cell.
    pub active: Vec<usize>,
    /// The quads that were active in the last substep and no longer are.
    pub retired: Vec<usize>,
    /// 1 in liquid at rest.
    pub density: Plane,
    /// Metres per second.
    pub velocity: [Plane; 2],
    /// Absent while there is only plain water.
    pub mixture: Option<Mixture>,
    /// In particles of water.
    mass: [Plane; 2],
    /// All zero between substeps.
    slots: Vec<Slot>,
    /// 1 for each cell whose density slot was written, after [`MARK_LEAD`] spare bytes.
    marks: Vec<u8>,
    /// For each quad of a row, how many more rows its last mark keeps active.
    reach: Vec<u8>,
    was_active: Vec<bool>,
    /// For each quad of a row, the density that the row below passed up. All zero between substeps.
    from_below: Vec<f32x4>,
}

/// A slot reaches the faces of liquid cells from one node before it to three after.
const MARK_LEAD: usize = 3;
const MARK_ROWS: u8 = 5;

impl Grid {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            active: Vec::new(),
            retired: Vec::new(),
            density: Plane::new(layout),
            velocity: Plane::pair(layout),
            mixture: None,
            mass: Plane::pair(layout),
            slots: vec![Slot::default(); layout.cells()],
            marks: vec![0; layout.cells() + layout.stride + 8],
            reach: vec![0; layout.stride / 4],
            was_active: vec![false; layout.cells() / 4],
            from_below: vec![f32x4::ZERO; layout.stride / 4],
        }
    }

    /// Each list of particles comes with its density over that of water.
    pub fn take_from<'a>(&mut self, lists: impl Iterator<Item = (&'a [Motion], f32)>, mut scratch: [&mut Plane; 3]) {
        lists.for_each(|(particles, heft)| self.scatter(particles, heft));
        self.list_active();
        for plane in self.velocity.iter_mut().chain(&mut self.mass).chain([&mut self.density]) {
            plane.clear(&self.retired);
        }
        scratch.iter_mut().for_each(|plane| plane.clear(&self.retired));
        let [across, up, _] = scratch;
        self.fold([across, up]);
        for (axis, momentum) in [across, up].into_iter().enumerate() {
            divide(&self.active, momentum, &self.mass[axis], &mut self.velocity[axis]);
        }
    }

    pub fn measure_mixture(&mut self, stocks: &[Stock], has_stress: bool, substep: Substep) {
        if has_stress || flowing(stocks).any(|stock| stock.heft() != 1.0) {
            let mixture = self.mixture.get_or_insert_with(|| Mixture::new(self.layout));
            mixture.measure(stocks, self.layout, &self.active, &self.density, substep);
        } else {
            self.mixture = None;
        }
    }

    /// In cells of water.
    #[inline(always)]
    pub fn face_mass(&self, axis: usize, quad: usize) -> f32x4 {
        self.mass[axis].at(quad) * CELLS_PER_PARTICLE
    }

    pub fn is_active(&self, quad: usize) -> bool {
        self.was_active[quad / 4]
    }

    /// Whether all four faces of a cell are in active quads, as those of a liquid cell must be.
    pub fn is_surrounded(&self, cell: usize) -> bool {
        [cell, cell + 1, cell + self.layout.stride].into_iter().all(|face| self.is_active(face))
    }

    #[inline(never)]
    fn scatter(&mut self, particles: &[Motion], heft: f32) {
        let (locator, stride) = (self.layout.locator(), self.layout.stride);
        let (slots, marks) = (&mut self.slots[..], &mut self.marks[MARK_LEAD..]);
        let hefts = f32x4::splat(heft);
        for particle in particles {
            let place = locator.place(*particle);
            let [x, y, center_x, center_y] = place.offsets.to_array();
            let across = |x: f32| (f32x4::new([1.0, 0.0, 1.0, 0.0]) - f32x4::splat(x)).abs();
            let up = (f32x4::new([1.0, 1.0, 0.0, 0.0]) - f32x4::splat(center_y)).abs();
            slots[place.center].density += across(center_x) * up * CELLS_PER_PARTICLE;
            let mut hand = |axis: usize, x: f32, y: f32| {
                let velocity = particle.velocity[axis];
                let load = across(x) * f32x4::new([1.0, 1.0, velocity, velocity]) * hefts;
                let above = load * f32x4::splat(y);
                slots[place.faces[axis] + stride].faces[axis] += above;
                slots[place.faces[axis]].faces[axis] += load - above;
            };
            hand(0, x, center_y);
            hand(1, center_x, y);
            marks[place.center] = 1;
        }
    }

    fn list_active(&mut self) {
        let stride = self.layout.stride;
        let marked = |quad: usize| self.marks[quad..quad + 8] != [0; 8];
        for (column, reach) in self.reach.iter_mut().enumerate() {
            *reach = if marked(4 * column) { MARK_ROWS - 1 } else { 0 };
        }
        self.active.clear();
        self.retired.clear();
        for (row, was_active) in self.was_active.chunks_exact_mut(stride / 4).enumerate() {
            for (column, (reach, was_active)) in self.reach.iter_mut().zip(was_active).enumerate() {
                let quad = row * stride + 4 * column;
                *reach = if marked(quad + stride) { MARK_ROWS } else { reach.saturating_sub(1) };
                if *reach > 0 {
                    self.active.push(quad);
                } else if *was_active {
                    self.retired.push(quad);
                }
                *was_active = *reach > 0;
            }
        }
        self.marks.fill(0);
    }

    /// What a quad passes to its right or upward is zero unless that quad is active too, so nothing is
    /// left over at the gaps in the list.
    fn fold(&mut self, mut momentum: [&mut Plane; 2]) {
        let mut from_left = [f32x4::ZERO; 6];
        for &quad in &self.active {
            let [a, b, c, d] = &mut self.slots[quad..quad + 4] else { continue };
            let mut join = |which: usize, own: f32x4, right: f32x4| {
                own + shifted(std::mem::replace(&mut from_left[which], right), right)
            };
            let from_below = &mut self.from_below[quad % self.layout.stride / 4];
            let [own, right, above, above_right] = f32x4::transpose([a.density, b.density, c.density, d.density]);
            self.density.set(quad, join(0, own, right) + std::mem::replace(from_below, join(1, above, above_right)));
            for (axis, momentum) in momentum.iter_mut().enumerate() {
                let lanes = f32x4::transpose([a.faces[axis], b.faces[axis], c.faces[axis], d.faces[axis]]);
                self.mass[axis].set(quad, join(2 + axis, lanes[0], lanes[1]));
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

fn divide(quads: &[usize], momentum: &Plane, mass: &Plane, velocity: &mut Plane) {
    for &quad in quads {
        let heard = |plane: &Plane| plane.at(quad) + HEARSAY * plane.around(quad);
        velocity.set(quad, heard(momentum) / heard(mass).fast_max(f32x4::splat(1e-20)));
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};

    use super::*;
    use crate::liquid::particles::scatter;

    #[test]
    fn the_scatter_matches_its_scalar_twin_and_forgets_the_last_substep() {
        let size = dvec2(9.0, 7.5);
        let layout = Layout::new(size, 0.5);
        let (mut grid, mut scratch) = (Grid::new(layout), [0; 3].map(|_| Plane::new(layout)));
        for (seed, count) in [(0, 400), (1000, 3), (2000, 40)] {
            let random = |i| Motion::new((scatter(i) * 0.9999 + 1.0) / 2.0 * size, scatter(i + 500));
            let particles: Vec<Motion> = (seed..seed + count).map(random).collect();
            grid.take_from([(&particles[..], 1.0)].into_iter(), scratch.each_mut());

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
