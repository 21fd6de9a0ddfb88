//! Where liquid can flow, on a coarse grid of tiles. It is a cache of the static solids, measured as it is needed.
//!
//! The cells of a tile fall into *parts*: the connected components that walls leave of it. A face is a wall if both its
//! ends lie in a solid, so any wall that is a cell thick parts the liquid on its two sides. A set of cells is a `u64`
//! with a bit for each, row by row.

use std::ops::Range;

use glam::{DVec2, dvec2};
use wide::u32x4;

use crate::{
    liquid::{
        air::finder::top_row,
        grid::{layout::Layout, rect::Rect},
        solid::{
            corner_distances::{MIN_WALL_THICKNESS, thickening},
            cut_cells::FACE_TOLERANCE,
        },
    },
    solids::Solids,
};

/// The side of a tile, in cells: two quads.
pub(crate) const TILE: usize = 8;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Cells, rounded up. Every corner of a tile's cells is this near to its middle.
const TILE_RADIUS: f64 = 5.7;

/// In the table. No part has this index.
const UNMEASURED: u32 = 0;

/// A bit in the table, for a tile that is all one part.
const IS_WHOLE: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
pub(super) struct Part {
    /// The column and the row of its tile.
    pub tile: [u16; 2],
    pub cells: u64,
    /// For each axis, the cells of the whole tile whose face before them is open.
    open: [u64; 2],
    /// How many parts of its tile there are, from it on.
    count: u8,
    /// The cells that have no open face are one part, which has no neighbours. Particles may yet lie in a crack there.
    pub is_closed: bool,
}

impl Part {
    pub fn tile(&self) -> [usize; 2] {
        self.tile.map(usize::from)
    }
}

pub(super) struct TileMap {
    /// Of the whole world.
    pub layout: Layout,
    pub tiles: Rect,
    /// Whether thin walls count as thickened, as they do for the grid. They must where they may hold air.
    pub is_airtight: bool,
    /// For each tile, its first part. The others follow that.
    table: Vec<u32>,
    /// Those of tiles that have been forgotten stay until all are.
    pub parts: Vec<Part>,
}

/// The bit of a cell in its tile.
#[inline(always)]
pub(super) fn cell_bit([column, row]: [usize; 2]) -> u64 {
    1 << (row % TILE * TILE + column % TILE)
}

/// Those cells of a `tile` that lie in `cells`.
pub(super) fn cells_within(tile: [usize; 2], cells: Rect) -> u64 {
    let own = Rect::between(tile, tile).refined(TILE).intersection(cells);
    let row = own.range(0).fold(0, |bits, column| bits | cell_bit([column, 0]));
    own.range(1).fold(0, |bits, at| bits | (row * cell_bit([0, at])))
}

impl TileMap {
    pub fn new(layout: Layout, is_airtight: bool) -> Self {
        let tiles = layout.rect().coarsened(TILE);
        Self { layout, tiles, is_airtight, table: vec![UNMEASURED; tiles.area()], parts: vec![Part::default()] }
    }

    /// Has the tiles measured again that hold any of these `cells`.
    pub fn forget(&mut self, cells: Rect) {
        for [column, row] in cells.coarsened(TILE).intersection(self.tiles).iter() {
            self.table[row * self.tiles.end[0] + column] = UNMEASURED;
        }
    }

    pub fn forget_all(&mut self) {
        for part in self.parts.drain(1..) {
            self.table[part.tile()[1] * self.tiles.end[0] + part.tile()[0]] = UNMEASURED;
        }
    }

    #[inline(always)]
    pub fn parts_of(&mut self, tile: [usize; 2], solids: &Solids) -> Range<usize> {
        let index = tile[1] * self.tiles.end[0] + tile[0];
        if self.table[index] == UNMEASURED {
            let first = self.parts.len();
            self.measure(tile, solids);
            self.table[index] = first as u32 | if self.parts.len() == first + 1 { IS_WHOLE } else { 0 };
        }
        self.known_parts_of(tile)
    }

    /// None, if it has not been measured.
    #[inline(always)]
    pub fn known_parts_of(&self, [column, row]: [usize; 2]) -> Range<usize> {
        let first = (self.table[row * self.tiles.end[0] + column] & !IS_WHOLE) as usize;
        first..first + usize::from(self.parts[first].count)
    }

    /// The places in its table of the tiles that hold four cells.
    #[inline(always)]
    pub fn indices(&self, columns: u32x4, rows: u32x4) -> u32x4 {
        (rows >> TILE.ilog2()) * u32x4::splat(self.tiles.end[0] as u32) + (columns >> TILE.ilog2())
    }

    /// The part of the tile at such a place, if it has been measured and has no other.
    #[inline(always)]
    pub fn only_part(&self, index: u32) -> Option<usize> {
        let entry = self.table[index as usize];
        (entry & IS_WHOLE != 0).then_some((entry & !IS_WHOLE) as usize)
    }

    /// The part that holds a cell, if its tile has been measured.
    #[inline(always)]
    pub fn part_at(&self, cell: [usize; 2]) -> Option<usize> {
        self.known_parts_of(cell.map(|at| at / TILE)).find(|&part| self.parts[part].cells & cell_bit(cell) != 0)
    }

    /// The tile before or after a `part`'s own along an `axis`.
    pub fn beside(&self, part: usize, axis: usize, step: isize) -> Option<[usize; 2]> {
        let mut tile = self.parts[part].tile();
        tile[axis] = tile[axis].wrapping_add_signed(step);
        self.tiles.holds(tile).then_some(tile)
    }

    /// Whether a part reaches the world's top edge.
    pub fn is_at_top(&self, part: usize, solids: &Solids) -> bool {
        let (part, top) = (&self.parts[part], Rect { start: [0, top_row(solids)], ..self.layout.rect() });
        part.cells & cells_within(part.tile(), top) != 0
    }

    /// Whether an open face joins two parts of tiles that are neighbours along an `axis`.
    pub fn are_joined(&self, one: usize, other: usize, axis: usize) -> bool {
        let [mut before, mut after] = [&self.parts[one], &self.parts[other]];
        if before.tile[axis] > after.tile[axis] {
            (before, after) = (after, before);
        }
        let rim =
            if axis == 0 { before.cells >> (TILE - 1) & FIRST_COLUMN } else { before.cells >> (TILE * (TILE - 1)) };
        rim & after.cells & after.open[axis] != 0
    }

    /// Appends the parts of a tile.
    #[inline(never)]
    fn measure(&mut self, tile: [usize; 2], solids: &Solids) {
        let [own, right, above, opposite] = self.open_corners(tile, solids);
        let inside =
            Rect { start: [1, 1], end: (solids.size / solids.cell()).ceil().to_array().map(|at| at as usize + 1) };
        let [in_world, after_first_column, after_first_row] =
            [[1, 1], [2, 1], [1, 2]].map(|start| cells_within(tile, Rect { start, ..inside }));
        let open = [(own | above) & after_first_column, (own | right) & after_first_row];
        let (first, tile) = (self.parts.len(), tile.map(|at| at as u16));
        let mut left = (own | right | above | opposite) & in_world;
        let closed = !left;
        while left != 0 {
            let cells = flood(1 << left.trailing_zeros(), open);
            self.parts.push(Part { tile, cells, open, count: 0, is_closed: false });
            left &= !cells;
        }
        match &mut self.parts[first..] {
            // No particle is outside the world, so a tile at its edge can be all one part too.
            [only] if closed & in_world == 0 => only.cells = u64::MAX,
            _ if closed == 0 => {}
            _ => self.parts.push(Part { tile, cells: closed, open, count: 0, is_closed: true }),
        }
        self.parts[first..].iter_mut().rev().zip(1..).for_each(|(part, count)| part.count = count);
    }

    /// The cells whose bottom left, bottom right, top left and top right corners lie outside the solids.
    fn open_corners(&self, tile: [usize; 2], solids: &Solids) -> [u64; 4] {
        let cell = self.layout.cell;
        let place = |column: usize, row: usize| {
            let corner = dvec2((tile[0] * TILE + column) as f64, (tile[1] * TILE + row) as f64) - 1.0;
            (corner * cell).clamp(DVec2::ZERO, solids.size)
        };
        let most_added = if self.is_airtight { MIN_WALL_THICKNESS / 2.0 } else { 0.0 };
        let reach = (TILE_RADIUS * solids.field.steepness() + FACE_TOLERANCE + most_added) * cell;
        let distance = solids.distance(place(TILE / 2, TILE / 2), reach);
        if distance.abs() >= reach {
            return [if distance > 0.0 { u64::MAX } else { 0 }; 4];
        }
        let is_open = |column, row| {
            let distance = solids.distance(place(column, row), (0.25 + most_added) * cell);
            let is_near = self.is_airtight && (0.0..(FACE_TOLERANCE + most_added) * cell).contains(&distance);
            let added = if is_near { thickening(place(column, row), cell, solids) } else { 0.0 };
            distance > (FACE_TOLERANCE + added) * cell
        };
        let rows: [u64; TILE + 1] =
            std::array::from_fn(|row| (0..=TILE).map(|column| u64::from(is_open(column, row)) << column).sum());
        [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[right, up]| (0..TILE).map(|row| (rows[row + up] >> right & 0xff) << (row * TILE)).sum())
    }
}

/// All the cells of a tile that `open` faces join to these.
fn flood(mut cells: u64, open: [u64; 2]) -> u64 {
    let [across, up] = [open[0] & !FIRST_COLUMN, open[1]];
    loop {
        let grown = cells | cells << 1 & across | (cells & across) >> 1 | cells << TILE & up | (cells & up) >> TILE;
        if std::mem::replace(&mut cells, grown) == grown {
            return cells;
        }
    }
}
