//! Any shape, as terrain, fills and drains see it. Unlike a body's, it may be a mask.

use glam::DVec2;

use super::{Aabb, Form, PlacedMask, Shape};

#[derive(Clone)]
pub(crate) enum Region {
    Form(Form),
    Stencil(Box<PlacedMask>),
}

impl Region {
    pub fn new(shape: &Shape) -> Self {
        match shape {
            Shape::Mask(mask) => Self::Stencil(Box::new(PlacedMask::new(mask))),
            _ => Self::Form(shape.form()),
        }
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Form(form) => form.bounds(),
            Self::Stencil(stencil) => stencil.bounds(),
        }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        match self {
            Self::Form(form) => form.contains(point),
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

    /// About what `contains` costs, in distances to a segment.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Form(Form::Outline(points)) => 1 + points.len() as u64 / 4,
            Self::Form(Form::Rounded { .. }) => 1,
            Self::Stencil(_) => 8,
        }
    }
}
