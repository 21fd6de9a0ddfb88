//! The particles of one pool as the grid sees them in one substep.

use wide::f32x4;

use super::{
    cell_material::CellMaterial,
    layout::{Layout, PARTICLES_PER_CELL},
    on_demand::OnDemand,
    plane::Plane,
    quad::{Quad, QuadList, QuadSet},
};

/// Every plane is zero outside the active quads.
pub(crate) struct MacGrid {
    pub layout: Layout,
    /// The narrow band: the quads near any particle, in order. It holds every face of every cell that they can fill.
    pub active: QuadSet,
    /// The quads that were active in the last substep and no longer are.
    pub retired: QuadList,
    /// At the cells' centres. It is 1 in liquid at rest, whatever its material.
    pub density: Plane,
    /// On the faces, in metres per second.
    pub velocity: [Plane; 2],
    /// On the faces, in particles of water.
    pub mass: [Plane; 2],
    /// Absent while there is only plain water, all with the same damping.
    pub materials: OnDemand<CellMaterial<Plane>>,
    /// That damping.
    pub damping: f32,
}

impl MacGrid {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            active: QuadSet::new(layout),
            retired: QuadList::new(layout),
            density: Plane::new(layout),
            velocity: Plane::pair(layout),
            mass: Plane::pair(layout),
            materials: OnDemand::default(),
            damping: 0.0,
        }
    }

    /// Replaces the active quads by those that `fill` puts in an empty list, in order, and zeroes the ones that drop out.
    pub fn set_active(&mut self, fill: impl FnOnce(&mut QuadList)) {
        self.active.replace(&mut self.retired, fill);
        let materials = self.materials.allocated().into_iter().flat_map(CellMaterial::each_mut);
        for plane in self.velocity.iter_mut().chain(&mut self.mass).chain([&mut self.density]).chain(materials) {
            plane.clear(&self.retired);
        }
    }

    /// The part of a `list`, which is in the order of its items' cells, that lies from the first active quad to the last.
    pub fn in_span<'a, T>(&self, list: &'a [T], cell_of: impl Fn(&T) -> usize) -> &'a [T] {
        let span = self.active.span();
        let [start, end] = [span.start, span.end].map(|limit| list.partition_point(|item| cell_of(item) < limit));
        &list[start..end]
    }

    /// In cells of water.
    #[inline(always)]
    pub fn face_mass(&self, axis: usize, quad: Quad) -> f32x4 {
        self.mass[axis].at(quad) * PARTICLES_PER_CELL.recip()
    }

    /// Whether all four faces of a cell are in active quads, as those of a liquid cell must be.
    pub fn has_active_faces(&self, cell: usize) -> bool {
        [cell, cell + 1, cell + self.layout.stride].into_iter().all(|face| self.active.contains(face))
    }
}
