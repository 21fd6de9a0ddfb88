//! The particles in a shape, of one material or of all.

use glam::Vec2;

use super::{motion::Motion, set::ParticleSet};
use crate::{
    Material, Shape,
    geometry::{Aabb, Region},
};

pub(crate) struct Selection {
    pub region: Region,
    low: Vec2,
    high: Vec2,
    pub only: Option<Material>,
}

impl Selection {
    pub fn new(shape: &Shape, only: Option<Material>) -> Self {
        let region = Region::new(shape);
        let bounds = region.bounds();
        Self { region, low: bounds.min.as_vec2(), high: bounds.max.as_vec2(), only }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.low.as_dvec2(), max: self.high.as_dvec2() }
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
        self.selected(set).count()
    }

    pub fn has_any(&self, sets: &[ParticleSet]) -> bool {
        sets.iter().any(|set| self.selected(set).next().is_some())
    }

    fn selected<'a>(&self, set: &'a ParticleSet) -> impl Iterator<Item = &'a Motion> {
        let near = self.selects(set.material).then(|| set.list.near(self.bounds()));
        near.into_iter().flatten().filter(|motion| self.contains(motion))
    }
}
