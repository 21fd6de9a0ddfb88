//! The particles in a shape, of one material or of all.

use glam::Vec2;

use super::{list::Motion, set::ParticleSet};
use crate::{Material, Shape, geometry::Region};

pub(crate) struct Selection {
    region: Region,
    low: Vec2,
    high: Vec2,
    only: Option<Material>,
}

impl Selection {
    pub fn new(shape: &Shape, only: Option<Material>) -> Self {
        let region = Region::new(shape);
        let bounds = region.bounds();
        Self { region, low: bounds.min.as_vec2(), high: bounds.max.as_vec2(), only }
    }

    pub fn selects(&self, material: Material) -> bool {
        self.only.is_none_or(|only| only == material)
    }

    #[inline(always)]
    pub fn contains(&self, motion: &Motion) -> bool {
        let [x, y] = motion.position;
        (y <= self.high.y) & (y >= self.low.y) & (x >= self.low.x) & (x <= self.high.x)
            && self.region.contains(motion.position())
    }

    pub fn count(&self, set: &ParticleSet) -> usize {
        let motions = if self.selects(set.material) { &set.list.motions[..] } else { &[] };
        motions.iter().filter(|motion| self.contains(motion)).count()
    }
}
