//! The shape of a body, as the picture cuts it out of the liquid.

use std::borrow::Cow;

use glam::DVec2;

use crate::geometry::{Form, Pose};

/// One part of a rigid body, or the whole of a soft one.
pub(crate) enum BodyShape<'a> {
    Form(Cow<'a, Form>),
    Loops(Vec<Vec<DVec2>>),
}

impl<'a> BodyShape<'a> {
    /// That of a static body, which is in the world's coordinates.
    pub fn in_place(form: &'a Form) -> (Self, Pose) {
        (Self::Form(Cow::Borrowed(form)), Pose::IDENTITY)
    }
}
