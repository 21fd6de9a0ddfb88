//! The compartments of the static solids, on the device. They tell a tap when its tank is full, and the solves where the
//! liquid is sealed in.

use glam::DVec2;

use super::{kernels::FILL_COMPARTMENTS, solids::DeviceSolids, uniforms::WorldUniform};
use crate::{
    Error,
    bodies::Bodies,
    device::Context,
    liquid::{grid::layout::Layout, solid::compartments::Compartments},
    solids::Solids,
};

/// Finding them takes a pass over the whole grid. While the solids keep changing, a larger grid than this has it done
/// only once in several slices, so that it comes to this many cells for each.
const CELLS_PER_SLICE: usize = 1 << 16;

/// With less liquid than this share of its room, a compartment has air in it.
const LEAST_SEALING_SHARE: f32 = 0.75;

/// As in `kernels/shared/sealed.wgsl`.
const SURVEY_BYTES: usize = 32;

pub(super) struct DeviceCompartments {
    found: Compartments,
    /// That of the solids which they were found in, and how many slices ago.
    revision: u64,
    age: usize,
    /// Whether the device has them. It needs them only for a tap or a full tank.
    are_sent: bool,
    /// Whether any may be full to the brim in this slice.
    pub may_be_sealed: bool,
}

impl DeviceCompartments {
    pub fn new(solids: &DeviceSolids) -> Self {
        Self {
            found: Compartments::new(&solids.cut_cells),
            revision: solids.revision(),
            age: 0,
            are_sent: false,
            may_be_sealed: false,
        }
    }

    /// Call once a slice.
    pub fn follow(&mut self, solids: &DeviceSolids) {
        self.age = self.age.saturating_add(1);
        if self.revision != solids.revision() && self.age >= solids.cut_cells.layout.cells() / CELLS_PER_SLICE {
            *self = Self::new(solids);
        }
    }

    /// Makes ready for a slice that starts with at `most` so many particles. If it `has_taps`, the device works out how
    /// many more each compartment can take.
    pub fn begin_slice(
        &mut self,
        (context, world): (&mut Context, &WorldUniform),
        most: usize,
        has_taps: bool,
        bodies: &Bodies,
        solids: &Solids,
    ) -> Result<(), Error> {
        let rooms = self.rooms(bodies, solids);
        self.may_be_sealed = rooms[1..].iter().any(|&room| most as f32 >= LEAST_SEALING_SHARE * room);
        if (has_taps || self.may_be_sealed) && !self.are_sent {
            let (layout, mut labels) = (Layout::of(solids), vec![0; world.cell_count()]);
            for [column, row] in layout.rect().iter() {
                labels[row * world.stride() + column] =
                    self.found.of(layout.index([column, row])).map_or(0, |label| label as u32 + 1);
            }
            context.upload("compartments", &labels)?;
            context.allocate("surveys", rooms.len() * SURVEY_BYTES)?;
            self.are_sent = true;
        }
        if has_taps {
            context.upload("rooms", &rooms.iter().map(|room| room.max(0.0) as i32).collect::<Vec<_>>())?;
            context.run(&FILL_COMPARTMENTS, world.tiles());
        }
        Ok(())
    }

    /// How many particles fill each beside the bodies that float in it, counted from 1.
    fn rooms(&self, bodies: &Bodies, solids: &Solids) -> Vec<f32> {
        let layout = Layout::of(solids);
        let mut rooms: Vec<f32> = [0.0].into_iter().chain(self.found.capacities(layout.rect())).collect();
        for (_, body) in bodies.moving_in_liquid().filter(|(_, body)| body.has_finite_mass()) {
            let inside = body.pose.to_world(body.hull.interior_point).clamp(DVec2::ZERO, solids.size);
            if let Some(compartment) = self.found.of(layout.index(layout.cell_at(inside))) {
                rooms[compartment + 1] -= (body.hull.area / (solids.spacing * solids.spacing)) as f32;
            }
        }
        rooms
    }
}
