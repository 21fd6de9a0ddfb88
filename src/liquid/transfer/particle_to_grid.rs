//! Particle to grid (P2G): the bilinear scatter of momentum, mass and density.
//!
//! The particles are [scattered](super::scatter) into accumulators. A second pass, four cells at a time, folds each
//! accumulator's lanes onto the nodes that they stand for.
//!
//! Each thread owns some rows, and goes through the particles that reach them in the order of their list. So every sum
//! has one order, however the rows are shared.

use std::ops::Range;

use glam::dvec2;
use smallvec::SmallVec;
use wide::f32x4;

use super::{
    narrow_band::{Extent, words_across},
    scatter::Accumulators,
};
use crate::{
    geometry::Aabb,
    liquid::{
        grid::{
            layout::Layout,
            mac_grid::MacGrid,
            plane::Plane,
            quad::{Quad, Quads},
            rect::Rect,
        },
        particles::list::ParticleList,
    },
    workers::{self, Band},
};

/// The weight of a face's neighbours in its velocity: enough to give an empty face theirs, and too little to smooth any
/// other.
pub(crate) const NEIGHBOUR_WEIGHT: f32 = 1e-5;

/// The fewest particles that are worth a thread.
const MIN_PART: usize = 2048;

/// How many particles of a pool tell which rows to give to each thread.
const SAMPLES: usize = 128;

/// Scratch, which is all zero between substeps.
pub(crate) struct ParticleToGrid {
    /// For the density, and for the faces of each axis.
    accumulators: [Vec<f32x4>; 3],
    /// For each node, whether its density was added to: as a byte, and then as a bit. The bits are left as they are.
    is_occupied: Vec<u8>,
    occupied_bits: Vec<u64>,
}

impl ParticleToGrid {
    pub fn new(layout: Layout) -> Self {
        Self {
            accumulators: [(); 3].map(|()| vec![f32x4::ZERO; layout.cells()]),
            is_occupied: vec![0; layout.cells()],
            occupied_bits: vec![0; layout.rows * words_across(layout)],
        }
    }

    /// Each list of particles comes with its relative density, and all lie in these `cells`. The planes are scratch, which
    /// must be zero outside the active quads and is left so.
    pub fn transfer<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a ParticleList, f32)> + Clone + Sync,
        cells: Rect,
        grid: &mut MacGrid,
        mut spare: [&mut Plane; 3],
    ) {
        let layout = grid.layout;
        let (mut nodes, mut is_occupied) =
            (self.accumulators.each_mut().map(|each| Band::new(each)), Band::new(&mut self.is_occupied));
        let (extent, mut bits) = (Extent::around(cells, layout), Band::new(&mut self.occupied_bits));
        let parts = share_rows(lists.clone().map(|(list, _)| list), layout).map(|rows| {
            let end = rows.end * layout.stride;
            let ([density, faces @ ..], is_occupied) =
                (nodes.each_mut().map(|each| each.take_until(end).items), is_occupied.take_until(end).items);
            (
                Accumulators { first_row: rows.start, density, faces, is_occupied },
                bits.take_until(rows.end * words_across(layout)).items,
                rows,
            )
        });
        workers::run(parts, |(mut accumulators, bits, rows)| {
            // A particle reaches from a cell and a half below itself to a cell above.
            let [bottom, top] =
                [rows.start, rows.end + 4].map(|row| ((layout.origin[1] + row) as f64 - 3.0) * layout.cell);
            let region = Aabb { min: dvec2(f64::NEG_INFINITY, bottom), max: dvec2(f64::INFINITY, top) };
            for (list, relative_density) in lists.clone() {
                for run in list.runs_near(region) {
                    accumulators.scatter(run, relative_density, layout);
                }
            }
            extent.pack(rows.start, accumulators.is_occupied, bits);
        });
        grid.set_active(|active| extent.spread(&self.occupied_bits, active));
        spare.iter_mut().for_each(|plane| plane.clear(&grid.retired));
        self.fold(grid, &mut spare);
        let (MacGrid { active, density, velocity: [across, up], mass, .. }, [momentum @ .., passed_up]) =
            (grid, &spare);
        active.update([density, across, up], |quad, [density, ..]| {
            let smoothed = |plane: &Plane| plane.at(quad) + NEIGHBOUR_WEIGHT * plane.neighbour_sum(quad);
            let velocity = |axis: usize| smoothed(momentum[axis]) / smoothed(&mass[axis]).fast_max(f32x4::splat(1e-20));
            [density + passed_up.before(1, quad), velocity(0), velocity(1)]
        });
    }

    /// Leaves the momentum in the first two `spare` planes, and in the last the density that is for the row above.
    fn fold(&mut self, grid: &mut MacGrid, [across, up, passed_up]: &mut [&mut Plane; 3]) {
        let MacGrid { layout, active, density, mass: [mass_across, mass_up], .. } = grid;
        let mut planes =
            [density, passed_up, mass_across, mass_up, across, up].map(|plane| Band::new(plane.quads_mut()));
        let mut nodes = self.accumulators.each_mut().map(|each| Band::new(each.as_chunks_mut().0));
        let parts = active.parts(|quad: Quad| quad.cell() / layout.stride).map(|quads| {
            let end = quads.end_index();
            (
                quads,
                nodes.each_mut().map(|each| each.take_until(end)),
                planes.each_mut().map(|plane| plane.take_until(end).items),
            )
        });
        workers::run(parts, |(quads, nodes, planes)| fold(quads, nodes, planes));
    }
}

/// The rows of a window for each thread, which hold about as many of the particles in these `lists`. Those at a border
/// are looked at twice, so there are no more parts than threads.
fn share_rows<'a>(
    lists: impl Iterator<Item = &'a ParticleList> + Clone,
    layout: Layout,
) -> impl Iterator<Item = Range<usize>> {
    let count: usize = lists.clone().map(ParticleList::len).sum();
    let (parts, mut rows) = (workers::thread_count(count, MIN_PART), SmallVec::<[usize; 2 * SAMPLES]>::new());
    if parts > 1 {
        let samples = lists.flat_map(|list| list.motions().iter().step_by(count.div_ceil(SAMPLES)));
        rows.extend(samples.map(|&motion| layout.locator().cell_of(motion)[1] - layout.origin[1]));
        rows.sort_unstable();
    }
    let start =
        move |part: usize| if part == 0 { 0 } else { *rows.get(rows.len() * part / parts).unwrap_or(&layout.rows) };
    (0..parts).map(move |part| start(part)..start(part + 1))
}

/// What a quad passes to its right is zero unless that quad is active too, so nothing is left over at the gaps in the list.
#[inline(never)] // Alone, its loop keeps all that it needs in registers.
fn fold(quads: Quads, nodes: [Band<[f32x4; 4]>; 3], planes: [&mut [[f32; 4]]; 6]) {
    let (first, length, mut from_left) = (nodes[0].first, nodes[0].items.len(), [f32x4::ZERO; 6]);
    let (mut nodes, mut planes) =
        (nodes.map(|each| &mut each.items[..length]), planes.map(|plane| &mut plane[..length]));
    for index in quads.map(|quad| quad.index().wrapping_sub(first)) {
        let mut join = |which: usize, own: f32x4, right: f32x4| {
            planes[which][index] = (own + shifted(std::mem::replace(&mut from_left[which], right), right)).to_array();
        };
        let mut take = |which: usize| f32x4::transpose(std::mem::take(&mut nodes[which][index]));
        let [own, right, above, above_right] = take(0);
        join(0, own, right);
        join(1, above, above_right);
        for axis in 0..2 {
            let lanes = take(1 + axis);
            join(2 + axis, lanes[0], lanes[1]);
            join(4 + axis, lanes[2], lanes[3]);
        }
    }
}

/// `lanes` moved one to the right, with the last of `previous` coming in.
#[inline(always)]
fn shifted(previous: f32x4, lanes: f32x4) -> f32x4 {
    let ([.., last], [a, b, c, _]) = (previous.to_array(), lanes.to_array());
    f32x4::new([last, a, b, c])
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::{liquid::particles::motion::Motion, random::jitter};

    #[test]
    fn the_scatter_matches_its_scalar_twin_and_forgets_the_last_substep() {
        let size = dvec2(9.0, 7.5);
        let layout = Layout::new(size, 0.5);
        let (mut scatter, mut grid, mut scratch) =
            (ParticleToGrid::new(layout), MacGrid::new(layout), [(); 3].map(|()| Plane::new(layout)));
        for (seed, count) in [(0, 400), (1000, 3), (2000, 40)] {
            let random = |i| Motion::new((jitter(i) * 0.9999 + 1.0) / 2.0 * size, jitter(i + 500));
            let particles: Vec<Motion> = (seed..seed + count).map(random).collect();
            let list = ParticleList::from_arrays(particles.clone(), vec![0; particles.len()], Vec::new());
            scatter.transfer([(&list, 1.0)].into_iter(), layout.interior(), &mut grid, scratch.each_mut());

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
