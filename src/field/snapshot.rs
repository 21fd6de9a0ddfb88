//! The terrain in a snapshot.
//!
//! Its operations are in the lasting part. The surface and the samples are in the solvers' part: they were updated edit
//! by edit, so measuring the operations again would give other last digits.

use glam::DVec2;

use super::{csg::Csg, edge::Edge, sdf::Field, terrain::Terrain};
use crate::{
    Error, Operation, limits,
    scene::{check_terrain, from_text},
    snapshot::{Reader, WithText, Writer, all_within, are_equal, damaged, require},
};

/// Metres. No point of a shape that is within the limits is farther out.
const MAX_COORDINATE: f64 = 4.0 * limits::COORDINATE;

/// The most parts in a surface. The budget of work allows fewer.
const MAX_EDGES: usize = 1 << 24;

/// The operations, from their `text` in the lasting part.
pub(crate) fn read_operations(text: &str) -> Result<Vec<Operation>, Error> {
    // The scene format writes nothing for an empty list.
    let operations = if text.is_empty() { Vec::new() } else { from_text(text, "terrain", &[]).map_err(damaged)? };
    check_terrain(&operations).map_err(damaged)?;
    Ok(operations)
}

impl Terrain {
    pub fn write_solver_state(&self, field: &Field, out: &mut impl Writer) {
        let Self { operations: _, resolution: _, size: _, csg, settled } = self;
        out.usize(*settled);
        out.list(csg.surface(), |out, edge| out.record(&edge.to_numbers()));
        out.f32s(field.samples().0);
    }

    /// The terrain of these `operations`, or nothing if that is just what is `present`.
    pub fn read_solver_state(
        reader: &mut Reader,
        operations: &str,
        size: DVec2,
        resolution: usize,
        present: Option<(&Self, &Field)>,
    ) -> Result<Option<(Self, Field)>, Error> {
        let settled = reader.usize_below(limits::SHAPES + 1, "a count of terrain operations")?;
        let surface = reader
            .list(MAX_EDGES, |reader| reader.record(MAX_COORDINATE, "the terrain's surface").map(Edge::from_numbers))?;
        let cell = Field::cell_for(size, resolution);
        let count: usize = Field::dimensions(size, cell).iter().product();
        let samples = reader.bytes(count * size_of::<f32>())?;
        let is_same = |(terrain, field): (&Self, &Field)| {
            (terrain.size, terrain.resolution, terrain.settled) == (size, resolution, settled)
                && terrain.operations.has_text(operations, &[])
                && terrain.csg.surface() == surface
                && are_equal(bytemuck::cast_slice(field.samples().0), samples)
        };
        if present.is_some_and(is_same) {
            return Ok(None);
        }
        let (operations, samples) = (read_operations(operations)?, Reader(samples).array::<f32>(count)?);
        require(settled <= operations.len(), "a count of terrain operations")?;
        require(all_within(&samples, size.length() as f32), "a distance to the terrain")?;
        let csg = Csg::with_known_surface(operations.iter().map(Operation::parts), size.length(), surface);
        let terrain = Self { operations: WithText::new(operations), resolution, size, csg, settled };
        Ok(Some((terrain, Field::from_samples(samples, size, cell))))
    }
}
