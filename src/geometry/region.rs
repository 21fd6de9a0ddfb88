//! Any shape, as terrain, fills and drains see it. Unlike a body's, it may be a mask.

use glam::DVec2;

use super::{Aabb, Form, PlacedMask, Shape, slabs::Slabs};

/// A polygon with no more points than this is tested side by side.
const FEW_POINTS: usize = 16;

#[derive(Clone)]
pub(crate) enum Region {
    /// With the slabs of a polygon that has many points.
    Form(Form, Option<Slabs>),
    Stencil(Box<PlacedMask>),
}

impl Region {
    pub fn new(shape: &Shape) -> Self {
        match shape {
            Shape::Mask(mask) => Self::Stencil(Box::new(PlacedMask::new(mask))),
            _ => {
                let form = shape.form();
                let slabs = match &form {
                    Form::Outline(points) if points.len() > FEW_POINTS => Some(Slabs::new(points)),
                    _ => None,
                };
                Self::Form(form, slabs)
            }
        }
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Form(form, _) => form.bounds(),
            Self::Stencil(stencil) => stencil.bounds(),
        }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        match self {
            Self::Form(Form::Outline(points), Some(slabs)) => slabs.contains(points, point),
            Self::Form(form, _) => form.contains(point),
            Self::Stencil(stencil) => stencil.contains(point),
        }
    }

    pub fn has_colors(&self) -> bool {
        matches!(self, Self::Stencil(stencil) if stencil.has_colors())
    }

    /// The dye that a mask gives to a point.
    pub fn color(&self, point: DVec2) -> Option<[u8; 3]> {
        if let Self::Stencil(stencil) = self { stencil.color(point) } else { None }
    }

    /// The most that `contains` costs, in distances to a segment.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Form(Form::Outline(points), _) => 1 + points.len() as u64 / 4,
            Self::Form(Form::Rounded { .. }, _) => 1,
            Self::Stencil(_) => 8,
        }
    }
}
