//! The calls of a world that change its terrain.

use super::state::World;
use crate::{
    Error, Operation,
    field::TooIntricate,
    scene::{Check, Path},
};

impl From<TooIntricate> for Error {
    fn from(_: TooIntricate) -> Self {
        Self::limit("terrain", "is too intricate to measure; use fewer overlapping shapes or a lower field")
    }
}

impl World {
    /// Adds a shape to the terrain or cuts one out of it, and moves particles out of its way. There is no
    /// limit on the number of edits.
    ///
    /// # Errors
    /// The shape is not valid, or the terrain would be too intricate.
    pub fn edit_terrain(&mut self, operation: &Operation) -> Result<(), Error> {
        operation.check(Path::Root("edit"))?;
        if let Some(field) = self.terrain.edit(operation, &self.solids.field)? {
            self.solids.set_field(field);
            self.liquid.depenetrate(&self.solids, &self.bodies);
        }
        Ok(())
    }

    /// Measures the terrain again with `samples` along the longer side.
    #[cfg(meniscus_js)]
    pub(crate) fn set_field_resolution(&mut self, samples: usize) -> Result<(), Error> {
        crate::scene::number_in(samples as f64, 2.0, crate::limits::FIELD as f64, Path::Root("field"))?;
        self.solids.set_field(self.terrain.resample(samples)?);
        self.liquid.depenetrate(&self.solids, &self.bodies);
        Ok(())
    }
}
