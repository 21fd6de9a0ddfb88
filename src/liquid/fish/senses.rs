//! What the fish feel of the liquid. It is counted from the particles, so it is the same whether a pool is awake or not,
//! and only in the tiles where a fish is about to feel. The cells are about half as long as a fish. Where that is many
//! particles, a sample of them is counted.

use glam::{UVec2, Vec2, uvec2};

use super::{boid::fish_length, spatial_hash::SpatialHash};
use crate::{
    liquid::{
        grid::layout::PARTICLES_PER_CELL,
        particles::{
            chunks::CHUNK,
            set::{ParticleSet, flowing},
        },
    },
    random::jitter,
    solids::Solids,
};

/// The side of a tile, in cells.
const TILE: u32 = 4;

/// The fewest particles of a full cell that a sample has. With fewer, it would now and then miss half of them.
const MIN_SAMPLE: f32 = 8.0;

/// A chunk of particles that is spread over more tiles than this is read without asking whether any is wanted.
const MAX_TILES_TESTED: u32 = 32;

/// The four cells around a point, from the first.
const CORNERS: [UVec2; 4] = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];

/// The places of the kinds of matter in [`Contents::fills`].
const THIN: usize = 0;
const VISCOUS: usize = 1;
const GRANULAR: usize = 2;

/// What is in a cell, or around a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    /// The sum of each particle's velocity times the share of the cell that it fills.
    flux: Vec2,
    /// The share of the cell that each kind of matter fills.
    fills: [f32; 3],
}

impl Contents {
    /// The share that can be swum in.
    pub fn liquid(&self) -> f32 {
        self.fills[THIN] + self.fills[VISCOUS]
    }

    pub fn viscous(&self) -> f32 {
        self.fills[VISCOUS]
    }

    pub fn granular(&self) -> f32 {
        self.fills[GRANULAR]
    }

    /// The mean of all its particles.
    pub fn velocity(&self) -> Vec2 {
        let fill = self.liquid() + self.granular();
        if fill > 0.0 { self.flux / fill } else { Vec2::ZERO }
    }
}

/// Scratch.
#[derive(Default)]
pub(super) struct Senses {
    pub cells_per_metre: f32,
    /// One particle in this many is counted. It divides a chunk.
    stride: usize,
    /// The share of a cell that each of those stands for.
    share: f32,
    wanted: SpatialHash,
    /// By their numbers in that.
    tiles: Vec<[Contents; (TILE * TILE) as usize]>,
}

impl Senses {
    /// Forgets all, and makes room for at `most` so many points. One that is wanted with all around it counts as four.
    pub fn reset(&mut self, most: usize, solids: &Solids) {
        // In the liquid's own cells, of which a fish spans at least two.
        let side = (fish_length(solids) / solids.cell() / 2.0).floor() as f32;
        let particles = PARTICLES_PER_CELL * side * side;
        self.cells_per_metre = (side * solids.cell() as f32).recip();
        self.stride = 1 << ((particles / MIN_SAMPLE) as usize).clamp(1, CHUNK).ilog2();
        self.share = self.stride as f32 / particles;
        self.wanted.reset(most);
    }

    /// The grid begins one cell outside the world. What is farther out counts as in that cell, which is empty.
    fn cell_of(&self, point: Vec2) -> UVec2 {
        (point * self.cells_per_metre + 1.0).as_uvec2()
    }

    /// The first of the four cells whose centres are around a point, and how far the point is past its centre.
    fn stencil(&self, point: Vec2) -> (UVec2, Vec2) {
        let at = point * self.cells_per_metre + 0.5;
        (at.as_uvec2(), at - at.floor())
    }

    /// Asks for [`Self::at`].
    pub fn want(&mut self, point: Vec2) {
        self.wanted.insert(self.cell_of(point) / TILE);
    }

    /// Asks for [`Self::around`].
    pub fn want_around(&mut self, point: Vec2) {
        let (first, _) = self.stencil(point);
        for corner in CORNERS {
            self.wanted.insert((first + corner) / TILE);
        }
    }

    /// Counts the particles in the tiles that are wanted.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    pub fn gather(&mut self, sets: &[ParticleSet], spacing: f64) {
        self.tiles.clear();
        self.tiles.resize(self.wanted.count(), Default::default());
        for set in flowing(sets) {
            let fluid = if set.is_viscous(spacing) { VISCOUS } else { THIN };
            let kind = if set.properties.is_granular() { GRANULAR } else { fluid };
            for (index, (bounds, chunk)) in set.list.chunks().enumerate() {
                if !self.may_want(bounds.min.as_vec2(), bounds.max.as_vec2()) {
                    continue;
                }
                // Neighbours in a list are mostly in one tile.
                let (mut tile, mut number) = (UVec2::MAX, 0);
                // A start by chance keeps the sample from falling in step with the rows of a fill.
                let first = (jitter(index as u32).x.abs() * CHUNK as f64) as usize % self.stride;
                for motion in chunk.get(first..).unwrap_or_default().iter().step_by(self.stride) {
                    let cell = self.cell_of(motion.position.into());
                    if cell / TILE != tile {
                        (tile, number) = (cell / TILE, self.wanted.find(cell / TILE));
                    }
                    if let Some(cells) = self.tiles.get_mut(number) {
                        let contents = &mut cells[place_in_tile(cell)];
                        contents.flux += Vec2::from(motion.velocity) * self.share;
                        contents.fills[kind] += self.share;
                    }
                }
            }
        }
    }

    fn may_want(&self, low: Vec2, high: Vec2) -> bool {
        let (first, last) = (self.cell_of(low) / TILE, self.cell_of(high) / TILE);
        (last - first + 1).element_product() > MAX_TILES_TESTED
            || cells_between(first, last).any(|tile| self.wanted.find(tile) != usize::MAX)
    }

    /// In the cell that holds a point.
    pub fn at(&self, point: Vec2) -> Contents {
        self.in_cell(self.cell_of(point))
    }

    /// Interpolated between the four cells around a point.
    pub fn around(&self, point: Vec2) -> Contents {
        let ((first, offset), mut sum) = (self.stencil(point), Contents::default());
        for corner in CORNERS {
            let weight = (1.0 - corner.as_vec2() - offset).abs().element_product();
            let Contents { flux, fills } = self.in_cell(first + corner);
            sum.flux += flux * weight;
            sum.fills.iter_mut().zip(fills).for_each(|(sum, fill)| *sum += fill * weight);
        }
        sum
    }

    fn in_cell(&self, cell: UVec2) -> Contents {
        self.tiles.get(self.wanted.find(cell / TILE)).map_or_else(Contents::default, |cells| cells[place_in_tile(cell)])
    }
}

fn place_in_tile(cell: UVec2) -> usize {
    (cell.y % TILE * TILE + cell.x % TILE) as usize
}

/// Row by row, with both corners.
pub(super) fn cells_between(first: UVec2, last: UVec2) -> impl Iterator<Item = UVec2> {
    std::iter::successors(Some(first), move |cell| {
        let next = if cell.x < last.x { uvec2(cell.x + 1, cell.y) } else { uvec2(first.x, cell.y + 1) };
        (next.y <= last.y).then_some(next)
    })
}
