//! The calls that concern how a world is drawn. They change nothing in its motion.

use super::state::World;
use crate::Look;
#[cfg(meniscus_js)]
use crate::{BodyId, Color, Error};

impl World {
    /// How its scene asks to be drawn.
    pub fn look(&self) -> Look {
        self.look
    }

    #[cfg(meniscus_js)]
    pub(crate) fn set_look(&mut self, look: Look) {
        self.look = look;
        self.plumbing_revision += 1;
    }

    #[cfg(meniscus_js)]
    pub(crate) fn set_body_color(&mut self, id: BodyId, color: Option<Color>) -> Result<(), Error> {
        self.bodies.get_mut(id)?.set_color(color);
        self.plumbing_revision += 1;
        Ok(())
    }
}
