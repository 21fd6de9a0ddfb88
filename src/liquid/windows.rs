//! The windows through which pools see the world's grid, and the scratch that goes with each shape of window.
//!
//! A pool takes any window that holds it. No result depends on which, so they are a cache like any other.

use super::{
    footprint,
    grid::{layout::Layout, rect::Rect},
    scratch::SolverScratch,
    solid::{corner_distances::MAX_DISTANCE, cut_cells::BORDER, solid_grid::SolidGrid},
};
use crate::{Error, headroom, limits, scene::Path, solids::Solids};

/// Cells. A world with no more than this, about 4 MB, is all one window.
const SMALL_WORLD: usize = 1 << 14;

/// So is one that is no more than this many times as large as a pool, which would soon spread over it.
const WORLD_OVER_POOL: usize = 4;

/// Cells: the least side of a window. Drops that fly together share one of this size, for several frames.
const MIN_SIDE: usize = 64;

/// How many windows are kept, about 120 MB of the smallest. A pool looks through them all in each substep.
const MAX_WINDOWS: usize = 1024;

/// Cells in those that no pool is using, about 6 MB. A drop may come back to one, or a pool wake.
const MAX_IDLE_CELLS: usize = 1 << 18;

struct Window {
    solid_grid: SolidGrid,
    /// The slice in which it was last used.
    last_used: u64,
    /// Whether it was far from every solid and edge, and so is true of any other such place.
    is_clear: bool,
}

struct Workspace {
    scratch: SolverScratch,
    /// How much memory has been found for it.
    bytes_per_cell: u64,
}

#[derive(Default)]
pub(super) struct Windows {
    all: Vec<Window>,
    workspaces: Vec<Workspace>,
    /// How many slices have begun.
    pub slice: u64,
}

impl Windows {
    pub fn clear(&mut self) {
        self.all.clear();
    }

    /// The memory that has been found for scratch which has yet to take a substep, and so to allocate it.
    pub fn unspent_bytes(&self) -> u64 {
        let unused = self.workspaces.iter().filter(|each| each.scratch.grid.active.is_empty());
        unused.map(|each| footprint::on_demand_bytes(each.bytes_per_cell, each.scratch.grid.layout)).sum()
    }

    /// The memory that [opening](Self::open) one for these `cells` would take.
    pub fn missing_bytes(&self, cells: Rect, solids: &Solids, bytes_per_cell: u64) -> u64 {
        let world = Layout::of(solids);
        let needed = cells.grown(BORDER).intersection(world.rect());
        let found = self.find(needed).map(|index| self.all[index].solid_grid.layout());
        let layout = found.unwrap_or_else(|| roomy_window(needed, world));
        let granted = self.workspace_for(layout).map_or(0, |index| self.workspaces[index].bytes_per_cell);
        let cut_cells = if found.is_some() { 0 } else { footprint::KEPT_CUT_CELLS };
        (bytes_per_cell.saturating_sub(granted) + cut_cells) * footprint::padded_cells(layout)
    }

    fn find(&self, needed: Rect) -> Option<usize> {
        self.all.iter().position(|window| window.solid_grid.layout().rect().covers(needed))
    }

    fn workspace_for(&self, layout: Layout) -> Option<usize> {
        self.workspaces.iter().position(|each| each.scratch.grid.layout.has_shape_of(layout))
    }

    /// Takes note that the solids look different from these `cells`.
    pub fn invalidate(&mut self, cells: Rect) {
        for window in self.all.iter_mut().filter(|window| window.solid_grid.layout().rect().overlaps(cells)) {
            window.solid_grid.invalidate(cells);
            window.is_clear = false;
        }
    }

    /// A window that is true of these `cells`, and its scratch. It makes sure of so many `bytes_per_cell` for that.
    pub fn open(
        &mut self,
        cells: Rect,
        solids: &Solids,
        bytes_per_cell: u64,
    ) -> Result<(&mut SolidGrid, &mut SolverScratch), Error> {
        let (world, path) = (Layout::of(solids), Path::Root("step"));
        let needed = cells.grown(BORDER).intersection(world.rect());
        let index = match self.find(needed) {
            Some(index) => index,
            None => self.add(roomy_window(needed, world), solids, path)?,
        };
        let layout = self.all[index].solid_grid.layout();
        let found = self.workspace_for(layout);
        let Window { solid_grid, last_used, .. } = &mut self.all[index];
        *last_used = self.slice;
        if solid_grid.stale_cells() > 0 {
            headroom::ensure(footprint::cut_cell_bytes(solid_grid.stale_cells()), path)?;
            solid_grid.refresh(solids);
        }

        let granted = found.map_or(0, |index| self.workspaces[index].bytes_per_cell);
        if bytes_per_cell > granted {
            headroom::ensure((bytes_per_cell - granted) * footprint::padded_cells(layout), path)?;
        }
        let index = found.unwrap_or_else(|| {
            self.workspaces.push(Workspace { scratch: SolverScratch::new(layout), bytes_per_cell });
            self.workspaces.len() - 1
        });
        let workspace = &mut self.workspaces[index];
        (workspace.bytes_per_cell, workspace.scratch.grid.layout) = (granted.max(bytes_per_cell), layout);
        Ok((solid_grid, &mut workspace.scratch))
    }

    /// Returns its place. Drops that fall through open air all use one window, which is moved from each to the next.
    fn add(&mut self, layout: Layout, solids: &Solids, path: Path) -> Result<usize, Error> {
        let is_clear = is_clear(layout, solids);
        let can_move = |window: &Window| is_clear && window.is_clear && window.solid_grid.layout().has_shape_of(layout);
        if let Some(index) = self.all.iter().position(can_move) {
            self.all[index].solid_grid.move_to(layout);
            return Ok(index);
        }
        self.make_room_for(layout);
        headroom::ensure(footprint::cut_cell_bytes(layout.cells()), path)?;
        self.all.push(Window { solid_grid: SolidGrid::new(layout, solids), last_used: 0, is_clear });
        Ok(self.all.len() - 1)
    }

    /// Drops the windows that a new one covers, those that have been idle the longest, and the scratch that none needs.
    fn make_room_for(&mut self, layout: Layout) {
        self.all.retain(|window| !layout.rect().covers(window.solid_grid.layout().rect()));
        let is_idle = |window: &Window| window.last_used + 1 < self.slice;
        while let Some(oldest) = (0..self.all.len()).min_by_key(|&index| self.all[index].last_used) {
            let idle =
                self.all.iter().filter(|window| is_idle(window)).map(|window| window.solid_grid.layout().cells());
            if self.all.len() < MAX_WINDOWS && idle.sum::<usize>() <= MAX_IDLE_CELLS {
                break;
            }
            // If all are in use, it is the newest that goes. Otherwise each would be gone just before its turn.
            let last = self.all.len() - 1;
            self.all.swap_remove(if is_idle(&self.all[oldest]) { oldest } else { last });
        }
        let in_use = || self.all.iter().filter(|window| !is_idle(window)).map(|window| window.solid_grid.layout());
        self.workspaces
            .retain(|each| in_use().chain([layout]).any(|layout| each.scratch.grid.layout.has_shape_of(layout)));
    }
}

/// Whether a window's cut cells are those of open space.
fn is_clear(layout: Layout, solids: &Solids) -> bool {
    let [min, max] = [layout.corner(0), layout.corner(layout.cells() - 1) + layout.cell];
    let room = (min.distance(max) / 2.0 * solids.field.steepness()) + (MAX_DISTANCE + 1.0) * layout.cell;
    min.min(solids.size - max).min_element() > BORDER as f64 * layout.cell
        && solids.distance(min.midpoint(max), room) >= room
}

/// A window around the `needed` cells, with room to grow. Its sides are of a few lengths only, so that many windows can
/// share their scratch.
fn roomy_window(needed: Rect, world: Layout) -> Layout {
    if world.cells() <= SMALL_WORLD.max(WORLD_OVER_POOL * needed.area()).min(limits::WINDOW_CELLS) {
        return world;
    }
    let [columns, rows] = [0, 1].map(|axis| {
        let (length, most) = (needed.size()[axis], world.rect().end[axis]);
        let roomy = (length + length / 8 + 8).max(MIN_SIDE);
        let step = 1 << (roomy.ilog2() - 1);
        // Rows that were a power of two apart would share their places in the processor's cache.
        let side = (roomy.next_multiple_of(step) + 4).min(most);
        let start = needed.start[axis].saturating_sub((side - length) / 2).min(most - side);
        (if axis == 0 { start / 4 * 4 } else { start }, side)
    });
    let roomy = Layout { origin: [columns.0, rows.0], stride: columns.1, rows: rows.1, cell: world.cell };
    if roomy.cells() <= 2 * limits::WINDOW_CELLS { roomy } else { Layout::window(needed, world.cell) }
}
