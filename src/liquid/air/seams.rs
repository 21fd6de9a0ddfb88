//! Air leaks through a dry seam, where a loose body lies against another solid.
//!
//! The grid closes every gap of less than half a cell. Were those airtight, a leaning plank would rest on a cushion, and
//! suction would glue a heap of crates together. So only two kinds of body seal: a kinematic one, and a plug, which fills
//! a bore from side to side.

use glam::Vec2;

use super::components::Components;
use crate::{
    bodies::{Bodies, RigidBody},
    liquid::{
        grid::layout::Layout,
        pressure::free_surface::FreeSurface,
        solid::{body_raster::BodyRaster, facet::SeamFacet},
    },
};

/// The cosine of the angle between two facets' normals, below which they are on opposite sides of a plug,
const OPPOSED: f32 = -0.9;

/// and above which neighbours follow one another along the outline, and do not lie back to back in a thin wall.
const ALIGNED: f32 = 0.1;

/// Cells. A smaller facet has no normal to speak of.
const MIN_AREA: f32 = 0.1;

/// Scratch.
#[derive(Default)]
pub(crate) struct Seams {
    /// One body's dry facets in its seams and at their ends, in order, each with its cell and its normal. That is zero once
    /// a flood has reached it.
    facets: Vec<(usize, Vec2)>,
    stack: Vec<(usize, Vec2)>,
}

impl Seams {
    /// Joins the `components` at the ends of each seam that leaks.
    pub fn leak(
        &mut self,
        components: &mut Components,
        raster: &BodyRaster,
        bodies: &Bodies,
        surface: &FreeSurface,
        layout: Layout,
    ) {
        for immersed in &raster.bodies {
            let facets = &raster.seam_facets[immersed.seam_facets.clone()];
            if is_airtight(&bodies.all[immersed.index], facets) {
                continue;
            }
            let dry = facets.iter().filter(|facet| facet.is_closed || !surface.is_full(facet.cell));
            self.facets.extend(dry.filter(is_large).map(|facet| (facet.cell, facet.normal)));
            self.facets.sort_unstable_by_key(|&(cell, _)| cell);
            (0..self.facets.len()).for_each(|start| self.flood(start, components, layout));
            self.facets.clear();
        }
    }

    fn flood(&mut self, start: usize, components: &mut Components, layout: Layout) {
        let (Self { facets, stack }, mut first) = (self, None);
        let take = |(cell, normal): &mut (usize, Vec2)| (*cell, std::mem::take(normal));
        stack.extend((facets[start].1 != Vec2::ZERO).then(|| take(&mut facets[start])));
        while let Some((cell, normal)) = stack.pop() {
            if let Some(run) = components.run_at(layout.coordinates(cell)) {
                components.join(*first.get_or_insert(run), run);
            }
            for middle in [cell.saturating_sub(layout.stride), cell, cell + layout.stride] {
                let from = facets.partition_point(|&(other, _)| other + 1 < middle);
                let around = facets[from..].iter_mut().take_while(|(other, _)| *other <= middle + 1);
                stack.extend(around.filter(|(_, other)| other.dot(normal) > ALIGNED).map(take));
            }
        }
    }
}

fn is_large(facet: &&SeamFacet) -> bool {
    facet.area > MIN_AREA
}

/// A plug has closed `facets` on opposite sides. Its bore is static, unless a joint guides it.
fn is_airtight(body: &RigidBody, facets: &[SeamFacet]) -> bool {
    let closed = facets.iter().filter(|facet| facet.is_closed);
    let in_bore = closed.filter(is_large).filter(|facet| facet.is_beside_wall || body.is_jointed);
    let normals = in_bore.map(|facet| facet.normal);
    !body.is_dynamic() || normals.clone().any(|one| normals.clone().any(|other| one.dot(other) < OPPOSED))
}
