//! The neighbour search of reactions: a counting sort by cell of the particles that others may react with. The three
//! cells of a row around a particle are then one run, which is tested four at a time.

use glam::vec2;
use wide::{f32x4, u32x4};

use crate::{
    Material,
    liquid::{
        grid::{
            layout::{Layout, Locator},
            rect::Rect,
        },
        particles::{motion::Motion, set::ParticleSet},
        solid::{colliders::Colliders, cut_cells::CutCells},
    },
};

/// Spacings. Particles touch within this, which on a lattice takes in the eight neighbours. It is less than a cell.
const TOUCH: f32 = 1.5;

/// Past so many particles of one cell, where four are usual, no further block is looked at. It bounds the work in a crush.
const MAX_NEIGHBOURS: u32 = 32;

/// How many are tested in one go. That covers the usual run of twelve, so the loop's branch is seldom mispredicted.
const BLOCK: usize = 16;

/// A set of materials, with a bit for each index.
pub(super) type Materials = u32;

pub(super) fn bit(material: Material) -> Materials {
    1 << material.index()
}

/// Scratch.
pub(super) struct Partners {
    /// The pool's cells, and a ring around them.
    window: Layout,
    locator: Locator,
    /// The cell of each particle, in the order of their lists.
    cells: Vec<u32>,
    /// For each cell, where its run starts; and then where the last one ends.
    starts: Vec<u32>,
    /// The particles, in the order of their cells.
    x: Vec<f32>,
    y: Vec<f32>,
    materials: Vec<Materials>,
}

impl Partners {
    pub fn new(layout: Layout) -> Self {
        let (cells, x, y, materials) = Default::default();
        Self {
            window: layout,
            locator: layout.locator(),
            cells,
            starts: Vec::with_capacity(layout.cells() + 1),
            x,
            y,
            materials,
        }
    }

    /// Takes in the particles of the `sought` materials. All the `sets` must lie in these `cells`, of this `side`.
    #[inline(never)]
    pub fn sort(&mut self, sets: &[ParticleSet], sought: Materials, cells: Rect, side: f64) {
        self.window = Layout::window(cells.grown(1), side);
        self.locator = self.window.locator();
        let sets = sets.iter().filter(|set| bit(set.material) & sought != 0);
        self.cells.resize(sets.clone().map(|set| set.list.len()).sum(), 0);
        let mut cells = &mut self.cells[..];
        for set in sets.clone() {
            let (own, rest) = cells.split_at_mut(set.list.len());
            self.locator.find_cells(set.list.motions(), own);
            cells = rest;
        }

        self.starts.clear();
        self.starts.resize(self.window.cells() + 1, 0);
        let starts = &mut self.starts[..];
        let (quads, rest) = self.cells.as_chunks::<4>();
        for &four in quads {
            for cell in four {
                starts[cell as usize] += 1;
            }
        }
        rest.iter().for_each(|&cell| starts[cell as usize] += 1);
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }

        // A block can be read from any particle on.
        let length = end as usize + BLOCK;
        self.x.resize(length, 0.0);
        self.y.resize(length, 0.0);
        self.materials.resize(length, 0);
        self.materials[end as usize..].fill(0);
        let mut first = 0;
        for set in sets {
            self.place(set.list.motions(), first, bit(set.material));
            first += set.list.len();
        }
    }

    /// Fills the runs from their ends with these `motions`, whose cells are those from `first` on.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn place(&mut self, motions: &[Motion], first: usize, material: Materials) {
        let (starts, x) = (&mut self.starts[..], &mut self.x[..]);
        let (y, materials) = (&mut self.y[..x.len()], &mut self.materials[..x.len()]);
        let mut next_in = |cell: u32| {
            starts[cell as usize] -= 1;
            starts[cell as usize] as usize
        };
        let mut put =
            |place: usize, position: [f32; 2]| ([x[place], y[place]], materials[place]) = (position, material);
        let ((quads, rest), (cell_quads, last_cells)) =
            (motions.as_chunks::<4>(), self.cells[first..][..motions.len()].as_chunks::<4>());
        // Four at a time and the loads first, so that those need not wait to learn where the stores go.
        for (four, &[a, b, c, d]) in quads.iter().zip(cell_quads) {
            let places = [next_in(a), next_in(b), next_in(c), next_in(d)];
            let positions = [four[0].position, four[1].position, four[2].position, four[3].position];
            for lane in 0..4 {
                put(places[lane], positions[lane]);
            }
        }
        rest.iter().zip(last_cells).for_each(|(motion, &cell)| put(next_in(cell), motion.position));
    }

    /// Which of the `wanted` materials a particle touches, with no solid between.
    #[inline(never)]
    pub fn touched_by(
        &self,
        motion: Motion,
        wanted: Materials,
        cut_cells: &CutCells,
        colliders: &mut Colliders,
    ) -> Materials {
        let (reach, mut lanes) = (TOUCH * colliders.solids.spacing as f32, u32x4::ZERO);
        self.search(motion, reach, |_, materials| lanes |= materials);
        let near = lanes.to_array().into_iter().fold(0, |all, each| all | each) & wanted;
        let clearance = cut_cells.clearance[cut_cells.layout.index(self.locator.cell_of(motion))];
        if (reach < clearance && colliders.has_no_edge_or_moving_body_near(motion.position(), reach.into()))
            || near == 0
        {
            return near;
        }
        self.in_sight_of(motion, reach, near, colliders)
    }

    /// The same for a particle near a solid, whose way to each neighbour has to be tested.
    #[inline(never)]
    fn in_sight_of(&self, motion: Motion, reach: f32, wanted: Materials, colliders: &mut Colliders) -> Materials {
        let mut unseen = wanted;
        self.search(motion, reach, |first, materials| {
            self.strike_off_seen(motion, first, materials, &mut unseen, colliders)
        });
        wanted & !unseen
    }

    /// Takes out of `unseen` those of the four `materials` from `first` on that no solid hides.
    #[inline(never)]
    fn strike_off_seen(
        &self,
        motion: Motion,
        first: usize,
        materials: u32x4,
        unseen: &mut Materials,
        colliders: &mut Colliders,
    ) {
        for (other, material) in (first..).zip(materials.to_array()) {
            if material & *unseen != 0
                && !colliders.is_blocked(motion.position(), vec2(self.x[other], self.y[other]).as_dvec2())
            {
                *unseen &= !material;
            }
        }
    }

    /// Has `visit` see those around a particle, four at a time: the place of the first, and their materials. One has none
    /// if it is out of `reach`, or in the very same place.
    #[inline(always)]
    fn search(&self, motion: Motion, reach: f32, mut visit: impl FnMut(usize, u32x4)) {
        let (cell, stride) = (self.window.index(self.locator.cell_of(motion)), self.window.stride);
        let [x, y, reach_squared] = [motion.position[0], motion.position[1], reach * reach].map(f32x4::splat);
        for row in 0..3 {
            let starts = &self.starts[cell - stride - 1 + row * stride..][..4];
            let (mut first, mut column) = (starts[0], 0);
            while first < starts[3] {
                let place = first as usize;
                let (xs, ys, materials) = (block(&self.x, place), block(&self.y, place), block(&self.materials, place));
                for quad in 0..BLOCK / 4 {
                    let (dx, dy) = (f32x4::new(xs[quad]) - x, f32x4::new(ys[quad]) - y);
                    let squared = dx * dx + dy * dy;
                    let is_near = squared.simd_lt(reach_squared) & squared.simd_ne(f32x4::ZERO);
                    visit(place + 4 * quad, u32x4::new(materials[quad]) & bytemuck::cast::<_, u32x4>(is_near));
                }
                first += BLOCK as u32;
                // In a crush, it goes on to the next cell.
                while column < 3 && first >= starts[column] + MAX_NEIGHBOURS {
                    column += 1;
                    first = first.max(starts[column]);
                }
            }
        }
    }
}

#[inline(always)]
fn block<T>(items: &[T], first: usize) -> &[[T; 4]] {
    items[first..][..BLOCK].as_chunks().0
}
