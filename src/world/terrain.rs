//! The calls of a world that change its terrain, and outline it.

use super::state::World;
use crate::{
    Error, Operation, Vec2,
    field::TooIntricate,
    geometry::Region,
    scene::{Check, Path},
};

/// Cells of the field: how far from an edit the blend of its samples can move a surface.
const EDIT_REACH: f64 = 2.0;

/// Spacings: how far a side of an outline may stray from the surface. No gap shows between it and a particle.
const OUTLINE_TOLERANCE: f64 = 0.05;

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
        let operations = self.terrain.operations.len();
        if let Some(field) = self.terrain.edit(operation, &self.solids.field)? {
            // A list that has not grown was replaced by a mask, which moves every surface a little.
            if self.terrain.operations.len() > operations {
                self.bodies.wake_in(Region::new(operation.parts().0).bounds().grown(EDIT_REACH * field.cell()));
            } else {
                self.bodies.wake_all();
            }
            let earlier = self.solids.replace_field(field);
            self.liquid.note_terrain_change(&earlier, &self.solids, &mut self.bodies);
        }
        Ok(())
    }

    /// The terrain's outline, in the form of [`World::outlines`]: closed loops with the solid on their left, which run
    /// along the world's edges where it meets those. They follow the zero of [`World::distance`], which is the surface
    /// that particles meet, to about a twentieth of a spacing.
    ///
    /// ```
    /// # use meniscus::{Operation, Scene, Shape, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// world.edit_terrain(&Operation::Add(Shape::circle([2.0, 2.0], 1.0)))?;
    /// let loops = world.terrain_outlines()?;
    /// assert!(loops.len() == 1 && loops[0].iter().all(|point| world.distance(point.as_dvec2()).abs() < 1e-5));
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// There is no memory to work in.
    pub fn terrain_outlines(&self) -> Result<Vec<Vec<Vec2>>, Error> {
        self.solids.field.outlines(self.solids.size, OUTLINE_TOLERANCE * self.solids.spacing)
    }

    /// Measures the terrain again with `samples` along the longer side.
    #[cfg(meniscus_js)]
    pub(crate) fn set_field_resolution(&mut self, samples: usize) -> Result<(), Error> {
        crate::scene::check_field(samples, self.solids.size, Path::Root("field"))?;
        let earlier = self.solids.replace_field(self.terrain.resample(samples)?);
        self.bodies.wake_all();
        self.liquid.note_terrain_change(&earlier, &self.solids, &mut self.bodies);
        Ok(())
    }
}
