//! The terrain's operations, kept so that more can follow.
//!
//! A long run of edits would make a list too slow to open again. So now and then the list is replaced by one
//! mask of its result, twice as fine as the field if a mask can be.

use glam::{DVec2, dvec2};

use super::{Field, TooIntricate, csg::Csg};
use crate::{
    Mask, Operation, Pixels, Shape,
    geometry::{FULL_COVER, Region},
    limits,
    snapshot::WithText,
};

/// Edits after which the list is replaced by a mask. It bounds the time that a saved scene takes to open.
const MAX_EDITS: usize = 512;

/// Earlier edits that one may overlap before the list is replaced. Outlines that cross cost the square of their count.
const MAX_OVERLAPS: usize = 64;

/// The most points in a shape that cannot add much to the time that a scene takes to open.
const SIMPLE_SHAPE_POINTS: usize = 8;

/// Pixels by which that mask reaches beyond the world, so that its own border is not taken for a surface.
const MASK_MARGIN: f64 = 12.0;

pub(crate) struct Terrain {
    pub operations: WithText<Vec<Operation>>,
    /// Samples of the field along the longer side.
    pub resolution: usize,
    pub(super) size: DVec2,
    pub(super) csg: Csg,
    /// How many of the operations are not edits.
    pub(super) settled: usize,
}

impl Terrain {
    pub fn new(operations: Vec<Operation>, size: DVec2, resolution: usize) -> Result<(Self, Field), TooIntricate> {
        let csg = Csg::new(operations.iter().map(Operation::parts), size.length())?;
        let field = Field::new(&csg, size, resolution)?;
        Ok((Self { settled: operations.len(), operations: WithText::new(operations), resolution, size, csg }, field))
    }

    /// The field at another resolution.
    #[cfg(meniscus_js)]
    pub fn resample(&mut self, resolution: usize) -> Result<Field, TooIntricate> {
        self.csg.renew_budget();
        let field = Field::new(&self.csg, self.size, resolution)?;
        self.resolution = resolution;
        Ok(field)
    }

    /// Applies one more operation. Returns what becomes of `field`, or nothing if the terrain is as it was.
    pub fn edit(&mut self, operation: &Operation, field: &Field) -> Result<Option<Field>, TooIntricate> {
        let (shape, adds) = operation.parts();
        let bounds = Region::new(shape).bounds();
        let Some(csg) = self.csg.with(shape, adds)? else { return Ok(None) };
        let points: usize = self.operations.iter().chain([operation]).map(|each| each.parts().0.point_count()).sum();
        let is_full = self.operations.len() >= limits::SHAPES || points > limits::TOTAL_POINTS;
        // Opening a scene measures buried outlines too, which an edit does not. So a large edit tries that.
        let all = || self.operations.iter().chain([operation]).map(Operation::parts);
        let is_tangled = || {
            shape.point_count() > SIMPLE_SHAPE_POINTS
                && !Csg::new(all(), self.size.length()).is_ok_and(|csg| csg.was_quick())
        };
        let mut settled = self.settled;
        let must = is_full || is_tangled();
        if must
            || self.operations.len() >= self.settled + MAX_EDITS
            || csg.count_in(bounds, self.settled) > MAX_OVERLAPS
        {
            match self.flatten(&csg).and_then(|mask| Self::new(vec![mask], self.size, self.resolution)) {
                Ok((terrain, field)) => {
                    *self = terrain;
                    return Ok(Some(field));
                }
                Err(TooIntricate) if must => return Err(TooIntricate),
                Err(TooIntricate) => settled = self.operations.len(),
            }
            csg.renew_budget();
        }
        let field = field.after_change(&csg, self.size, bounds)?;
        self.operations.get_mut().push(operation.clone());
        (self.csg, self.settled) = (csg, settled);
        Ok(Some(field))
    }

    fn flatten(&self, csg: &Csg) -> Result<Operation, TooIntricate> {
        let across = (2.0 * self.resolution as f64).clamp(256.0, limits::MASK_SIDE as f64 - 2.0 * MASK_MARGIN - 2.0);
        let pixel = self.size.max_element() / across;
        let pixels = (self.size / pixel).ceil() + 2.0 * MASK_MARGIN;
        let mut values = Vec::new();
        for row in (0..pixels.y as usize).rev() {
            let mut previous = None;
            for column in 0..pixels.x as usize {
                let point = (dvec2(column as f64, row as f64) + 0.5 - pixels / 2.0) * pixel + self.size / 2.0;
                let distance = csg.distance(point, 3.0 * pixel, previous.map(|distance| (distance, pixel)))?;
                values.push(((0.5 - distance / pixel / 2.0).clamp(0.0, 1.0) * f64::from(FULL_COVER)).round() as u8);
                previous = Some(distance);
            }
        }
        let shape =
            Shape::Mask(Mask::new(self.size / 2.0, pixels * pixel, Pixels { columns: pixels.x as usize, values }));
        if shape.point_count() > limits::TOTAL_POINTS { Err(TooIntricate) } else { Ok(Operation::Add(shape)) }
    }
}
