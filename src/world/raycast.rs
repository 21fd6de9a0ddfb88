//! Rays, and what stops them.

use glam::DVec2;

use super::state::World;
use crate::{
    BodyId, Error, ErrorKind, Material,
    geometry::Hit,
    limits, liquid,
    scene::{Path, at_most, within_reach},
};

/// Where a ray is first stopped. It is on terrain, unless it has a `body`, a `material` or an `edge`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// On the surface.
    pub point: DVec2,
    /// A unit vector out of what it met.
    pub normal: DVec2,
    /// Metres from the start of the ray.
    pub distance: f64,
    /// The body, if it met one.
    pub body: Option<BodyId>,
    /// That of the nearest particle, if it met liquid.
    pub material: Option<Material>,
    /// Whether it met an edge of the world.
    pub edge: bool,
}

/// What stops a ray. By default, that is the terrain and every body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayFilter {
    /// Bodies that it passes through.
    pub ignore: Vec<BodyId>,
    /// Whether all materials but beads stop it too, at their [outline](World::outlines). A ray that starts in one hits
    /// at once, with a normal that faces it.
    pub liquid: bool,
    /// Whether the world's edges do. All that lies beyond them is then solid.
    pub edges: bool,
}

impl World {
    /// The first terrain or body on the way from `from` to `to`. A ray that starts inside one hits it at
    /// once. Liquid and the world's edges do not stop it.
    ///
    /// # Errors
    /// A point is out of range.
    pub fn raycast(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Result<Option<RayHit>, Error> {
        self.raycast_with(from, to, &RayFilter::default())
    }

    /// The same, with a choice of what stops it.
    ///
    /// ```
    /// # use meniscus::{Liquid, Material, RayFilter, Scene, Shape, World};
    /// let mut scene = Scene::new([4.0, 4.0]);
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])));
    /// let mut filter = RayFilter::default();
    /// filter.liquid = true;
    /// let hit = World::new(&scene)?.raycast_with([2.0, 3.0], [2.0, 0.0], &filter)?.unwrap();
    /// assert!(hit.material == Some(Material::Water) && (hit.distance - 2.0).abs() < 1e-3);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A point is out of range, a body's id is stale, or there is no memory to work in.
    pub fn raycast_with(
        &self,
        from: impl Into<DVec2>,
        to: impl Into<DVec2>,
        filter: &RayFilter,
    ) -> Result<Option<RayHit>, Error> {
        let (from, to) = (from.into(), to.into());
        within_reach(from, Path::Root("from"))?;
        within_reach(to, Path::Root("to"))?;
        self.check_ignored(&filter.ignore)?;
        let (margin, span) = (10.0 * self.solids.tolerance(), self.span_in_world(from, to));
        let (mut first, mut body, mut material, mut edge) = (None, None, None, false);
        let is_first = |hit: &Hit, first: Option<Hit>| first.is_none_or(|first| hit.share < first.share);
        // Terrain and liquid exist only inside the world, so the ray is cut to that.
        let of_whole = |hit: Hit, [enter, leave]: [f64; 2]| Hit { share: enter + hit.share * (leave - enter), ..hit };
        if let Some(span) = span {
            let (field, [start, end]) = (&self.solids.field, span.map(|share| from.lerp(to, share)));
            let within = field.nearest(start, 0.0).map(|nearest| Hit { share: 0.0, normal: nearest.normal });
            first = within.or_else(|| field.sweep(start, end, margin)).map(|hit| of_whole(hit, span));
        }
        for each in &self.bodies.all {
            if each.circle().is_near_path(from, to, margin) && !filter.ignore.contains(&each.id) {
                let within = each.nearest(from, 0.0).map(|nearest| Hit { share: 0.0, normal: nearest.normal });
                if let Some(hit) = within.or_else(|| each.sweep(from, to, margin)).filter(|hit| is_first(hit, first)) {
                    (first, body) = (Some(hit), Some(each.id));
                }
            }
        }
        if let Some(hit) = self.cast_at_edges(from, to).filter(|hit| filter.edges && is_first(hit, first)) {
            (first, body, edge) = (Some(hit), None, true);
        }
        if let Some([enter, leave]) = span.filter(|_| filter.liquid) {
            let span = [enter, first.map_or(leave, |hit| hit.share.clamp(enter, leave))];
            let [start, end] = span.map(|share| from.lerp(to, share));
            if let Some((hit, found)) = liquid::raycast(&self.liquid.state.particles.sets, start, end, &self.solids)?
                && is_first(&of_whole(hit, span), first)
            {
                (first, body, edge, material) = (Some(of_whole(hit, span)), None, false, Some(found));
            }
        }
        Ok(first.map(|Hit { share, normal }| RayHit {
            point: from.lerp(to, share),
            normal,
            distance: from.distance(to) * share,
            body,
            material,
            edge,
        }))
    }

    fn check_ignored(&self, ids: &[BodyId]) -> Result<(), Error> {
        let path = Path::Root("ignore");
        at_most(ids.len(), limits::SHAPES, "entries", path)?;
        let Some(index) = ids.iter().position(|&id| self.bodies.get(id).is_err()) else { return Ok(()) };
        let problem = format_args!("must be a body in this world, got {}", ids[index]);
        Err(Error::of_kind(ErrorKind::StaleId, path.index(index), problem))
    }

    /// The shares of the way at which a ray enters the world, and leaves it.
    fn span_in_world(&self, from: DVec2, to: DVec2) -> Option<[f64; 2]> {
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            let (start, travel, side) = (from[axis], to[axis] - from[axis], self.solids.size[axis]);
            if travel != 0.0 {
                let (a, b) = (-start / travel, (side - start) / travel);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if !(0.0..=side).contains(&start) {
                return None;
            }
        }
        (enter <= leave).then_some([enter, leave])
    }

    fn cast_at_edges(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let way_in = from.max(DVec2::ZERO).min(self.solids.size) - from;
        let mut first = way_in.try_normalize().map(|normal| Hit { share: 0.0, normal });
        for (axis, unit) in DVec2::AXES.into_iter().enumerate() {
            let travel = to[axis] - from[axis];
            let (room, normal) =
                if travel < 0.0 { (from[axis], unit) } else { (self.solids.size[axis] - from[axis], 0.0 - unit) };
            if travel != 0.0 && (0.0..=travel.abs()).contains(&room) {
                first = Hit::earlier(first, Some(Hit { share: room / travel.abs(), normal }));
            }
        }
        first
    }
}
