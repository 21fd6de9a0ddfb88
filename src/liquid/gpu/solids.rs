//! The static solids on the device. The host works out their cut cells as for the CPU, and sends those that change.

use bytemuck::{Pod, Zeroable};

use super::{
    particles::WORKGROUP,
    uniforms::{FieldLayout, WorldUniform},
};
use crate::{
    BodyId, Error,
    bodies::Bodies,
    device::Context,
    field::Field,
    geometry::{Aabb, Pose},
    headroom,
    liquid::{
        caches::CHANGE_REACH,
        footprint::cut_cell_bytes,
        grid::{layout::Layout, rect::Rect},
        solid::{
            body_raster::influence,
            corner_distances::MAX_DISTANCE,
            cut_cells::{BORDER, CutCells},
        },
    },
    scene::Path,
    solids::Solids,
};

/// As in `kernels/transfer/fill_ghost_faces.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GhostFace {
    face: [u32; 2],
    source: [u32; 2],
    along: [u32; 2],
    across_weights: [f32; 2],
    along_weight: f32,
    axis: u32,
    is_repeated: u32,
    is_repeat: u32,
}

/// A static body that the liquid meets, and the region that it has any effect on.
type Obstacle = (BodyId, Pose, Aabb);

/// The solids as the device last saw them.
pub(super) struct DeviceSolids {
    pub cut_cells: CutCells,
    revision: u64,
    field: Field,
    obstacles: Vec<Obstacle>,
    /// What every cell's clearance depends on.
    steepness: Option<f64>,
}

impl DeviceSolids {
    pub fn new(
        context: &mut Context,
        world: &mut WorldUniform,
        solids: &Solids,
        bodies: &Bodies,
    ) -> Result<Self, Error> {
        let layout = Layout::of(solids);
        headroom::ensure(cut_cell_bytes(layout.cells()), Path::Root("scene"))?;
        context.allocate("uncovered", 8 * world.cell_count())?;
        context.allocate("clearances", 4 * world.cell_count())?;
        let (cut_cells, field) = (CutCells::new(layout, solids), solids.field.clone());
        let new = Self {
            cut_cells,
            revision: solids.revision(),
            field,
            obstacles: obstacles(bodies, solids),
            steepness: steepness(solids),
        };
        new.send(context, world, layout.rect(), solids)?;
        Ok(new)
    }

    /// Catches up with the host's `solids`, and returns whether those had changed.
    pub fn follow(
        &mut self,
        context: &mut Context,
        world: &mut WorldUniform,
        solids: &Solids,
        bodies: &Bodies,
    ) -> Result<bool, Error> {
        if self.revision == solids.revision() {
            return Ok(false);
        }
        let (reach, obstacles) = (MAX_DISTANCE * solids.cell(), obstacles(bodies, solids));
        let only_in = |one: &[Obstacle], other: &[Obstacle]| {
            let is_new = |(id, pose, _): &&Obstacle| {
                other.binary_search_by_key(id, |each| each.0).ok().is_none_or(|at| other[at].1 != *pose)
            };
            one.iter().filter(is_new).fold(Aabb::EMPTY, |all, obstacle| all.union(obstacle.2))
        };
        let moved = only_in(&obstacles, &self.obstacles).union(only_in(&self.obstacles, &obstacles));
        let is_local = self.steepness == steepness(solids);
        let changed = if is_local {
            moved.grown(reach).union(solids.field.difference_from(&self.field, reach))
        } else {
            Aabb::EVERYWHERE
        };
        let cells = Layout::cells_under(changed, solids).grown(CHANGE_REACH).intersection(self.cut_cells.layout.rect());
        headroom::ensure(cut_cell_bytes(cells.grown(BORDER).area()), Path::Root("edit"))?;
        self.cut_cells.patch(cells, solids);
        self.send(context, world, cells, solids)?;
        (self.revision, self.field, self.obstacles, self.steepness) =
            (solids.revision(), solids.field.clone(), obstacles, steepness(solids));
        Ok(true)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// For the kernel that has a thread for each ghost face.
    pub fn ghost_workgroups(&self) -> [usize; 2] {
        [self.cut_cells.ghost_faces.len().div_ceil(WORKGROUP), 1]
    }

    /// Sends these `cells`, every ghost face, and the field of the `solids` with its own as the earlier one.
    fn send(&self, context: &mut Context, world: &mut WorldUniform, cells: Rect, solids: &Solids) -> Result<(), Error> {
        let CutCells {
            layout, face_fraction: [across, up], volume_fraction, max_density, clearance, thickening, ..
        } = &self.cut_cells;
        let unorm = |value: f32| (value * f32::from(u16::MAX)).round() as u16;
        let per_metre = (MAX_DISTANCE * layout.cell).recip() as f32;
        for row in cells.range(1) {
            let (indices, first) =
                (cells.range(0).map(|column| layout.index([column, row])), row * world.stride() + cells.start[0]);
            let uncovered =
                indices.clone().map(|cell| [across, up, volume_fraction, max_density].map(|plane| unorm(plane[cell])));
            context.write("uncovered", first, &uncovered.collect::<Vec<_>>());
            let clearances = indices.map(|cell| [clearance[cell] * per_metre, thickening[cell]].map(unorm));
            context.write("clearances", first, &clearances.collect::<Vec<_>>());
        }
        context.upload("ghost_faces", &self.ghost_faces())?;

        let samples = [solids.field.samples().0, self.field.samples().0];
        context.upload("field_samples", &samples.concat())?;
        world.fields = [FieldLayout::new(&solids.field, 0), FieldLayout::new(&self.field, samples[0].len())];
        world.has_obstacles = solids.has_obstacles().into();
        context.upload("world", &[*world])
    }

    /// Padded to whole workgroups, with entries that do nothing.
    fn ghost_faces(&self) -> Vec<GhostFace> {
        let CutCells { layout, ghost_faces: ghosts, .. } = &self.cut_cells;
        let at = |cell: usize| layout.coordinates(cell).map(|at| at as u32);
        let key = |index: usize| ghosts.get(index).map(|ghost| (ghost.face, ghost.axis));
        let on_device = ghosts.iter().enumerate().map(|(index, ghost)| GhostFace {
            face: at(ghost.face),
            source: at(ghost.source),
            along: at(ghost.along.0),
            across_weights: ghost.across,
            along_weight: ghost.along.1,
            axis: ghost.axis as u32,
            is_repeated: (key(index) == key(index + 1)).into(),
            is_repeat: (key(index) == key(index.wrapping_sub(1))).into(),
        });
        let idle = std::iter::repeat(GhostFace { is_repeat: 1, ..GhostFace::zeroed() });
        on_device.chain(idle).take(ghosts.len().next_multiple_of(WORKGROUP)).collect()
    }
}

/// In order of id.
fn obstacles(bodies: &Bodies, solids: &Solids) -> Vec<Obstacle> {
    let met = bodies.all.iter().filter(|body| !body.moves() && body.collides.liquid);
    met.map(|body| (body.id, body.pose, influence(body, solids))).collect()
}

fn steepness(solids: &Solids) -> Option<f64> {
    solids.has_obstacles().then(|| solids.steepness_bound())
}
