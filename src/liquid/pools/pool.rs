//! One pool, during one slice.

use glam::{DVec2, Vec2};

use super::{
    claims::Component,
    history::History,
    rest::{AFLOAT_ALLOWANCE, MIN_TIME_TO_SLEEP, Speeds, rest_speed, time_to_sleep},
};
use crate::{
    bodies::RigidBody,
    geometry::Aabb,
    limits,
    liquid::{
        air::state::Air,
        grid::{cfl::MaxSpeed, layout::Layout, rect::Rect, substep::Substep},
        material::tension,
        particles::{
            motion::Motion,
            set::{ParticleSet, flowing, flowing_mut},
        },
        solid::body_raster::{SUBMERGED, influence},
        sources::taps::Emitter,
    },
    solids::Solids,
};

/// Cells: how far from its particles a substep touches the grid. The narrow band is 3, and a quad 4 more.
pub(crate) const BAND: usize = 8;

/// The most cells that a substep works on. A pool may outgrow the limit within a slice, and is cut only in the next.
pub(crate) const MAX_REACH_CELLS: usize = 2 * limits::WINDOW_CELLS;

#[derive(Default)]
pub(crate) struct Pool {
    /// One for each of the world's, with the particles that are in this pool.
    pub sets: Vec<ParticleSet>,
    /// The places among all bodies of the moving ones that it may meet, in order.
    pub bodies: Vec<usize>,
    /// Whether it may meet any, and so takes the bodies' substeps.
    pub meets_bodies: bool,
    /// The places among all taps of those that pour into it, in order.
    pub taps: Vec<usize>,
    /// It is the same for all the pools that one was cut into.
    pub whole: usize,
    /// Whether it has neither particles nor taps, and is there only for the air.
    pub is_dry: bool,
    pub air: Air,
    /// They hold every pocket that it may have. There are none without an atmosphere, or around spray.
    pub air_cells: Rect,
    pub max_speed: MaxSpeed,
    /// While it has been at rest in this slice, the mean speed that it must stay under.
    pub rest_speed: Option<f32>,
    pub history: History,
    /// The substep that it is taking.
    pub substep: Substep,
    /// In that, the cells that hold its particles, and all that it may touch.
    pub cells: Rect,
    pub reach: Rect,
    /// The seconds for which its dye has yet to diffuse.
    pub undiffused: f32,
    /// And its particles to react.
    pub unreacted: f64,
    /// For each set, its particles as they were before that moved them. It is kept up only while any body moves, or the pool
    /// is at rest.
    pub starts: Vec<Vec<Motion>>,
}

impl Pool {
    /// Leaves it empty, as this `component`, with the materials of these `sets`. It must have no particles.
    pub(super) fn reset(&mut self, sets: &[ParticleSet], component: &Component) {
        (self.whole, self.max_speed, self.meets_bodies) = (component.whole as usize, component.max_speed(), false);
        (self.is_dry, self.air_cells) = (component.first_particle.is_none(), Rect::EMPTY);
        self.sets.truncate(sets.len());
        self.sets.iter_mut().zip(sets).for_each(|(own, set)| own.properties = set.properties);
        self.sets.extend(sets[self.sets.len()..].iter().map(|set| ParticleSet::new(set.material, set.properties)));
        self.starts.resize_with(sets.len(), Vec::new);
        self.bodies.clear();
        self.taps.clear();
        self.history.clear();
    }

    /// Substeps per second that it needs, with cells of this side.
    pub fn substep_rate(&self, cell: f64, gravity: DVec2) -> f64 {
        let capillary = flowing(&self.sets).map(|set| tension::substep_rate(&set.properties, cell, gravity));
        capillary.fold(self.max_speed.substep_rate(cell, gravity), f64::max)
    }

    /// Works out its cells and its reach for a substep of `seconds`. That takes in all that its `taps` pour, and the
    /// whole of any body that is near, whose buoyancy is measured against its outline.
    pub fn find_reach<'a>(
        &mut self,
        taps: impl Iterator<Item = &'a Emitter>,
        bodies: &[RigidBody],
        solids: &Solids,
        seconds: f64,
    ) {
        let under = |region: Aabb| Layout::cells_under(region, solids);
        self.cells = under(self.bounds());
        let own_taps = taps.enumerate().filter(|(index, _)| self.taps.binary_search(index).is_ok());
        let sweeps = own_taps.map(|(_, emitter)| under(emitter.sweep(solids.spacing, seconds)));
        let wet = sweeps.fold(self.cells, Rect::union).grown(BAND);
        let near = self.bodies.iter().map(|&index| under(influence(&bodies[index], solids)).grown(1));
        let with_bodies = near.filter(|near| near.overlaps(wet)).fold(wet, Rect::union);
        let world = Layout::of(solids).rect();
        // What does not fit is left out: the air first, then the bodies, and then the taps.
        let choices = [with_bodies.union(self.air_cells), with_bodies, wet].map(|reach| reach.intersection(world));
        let fitting = choices.into_iter().find(|reach| reach.area() <= MAX_REACH_CELLS);
        let least = if self.cells.is_empty() { wet } else { self.cells.grown(BAND) };
        self.reach = fitting.unwrap_or(least.intersection(world));
    }

    /// Whether air is more than empty space to it.
    pub fn has_air(&self) -> bool {
        !self.air_cells.is_empty()
    }

    fn bounds(&mut self) -> Aabb {
        flowing_mut(&mut self.sets).fold(Aabb::EMPTY, |all, set| all.union(set.list.bounds()))
    }

    pub fn keep_starts(&mut self) {
        for (starts, set) in self.starts.iter_mut().zip(&self.sets) {
            starts.clear();
            starts.extend_from_slice(set.list.motions());
        }
    }

    /// Stands still for a substep.
    pub fn wait(&mut self) {
        self.keep_starts();
        self.history.clear();
        self.rest_speed = None;
    }

    /// Decides whether it is at rest at the start of a slice, when its particles have these `speeds`.
    pub(super) fn check_rest(&mut self, speeds: Speeds, bodies: &[RigidBody], solids: &Solids, gravity: DVec2) {
        let speed = rest_speed(&self.sets, solids.cell(), gravity.length()) as f32;
        let is_at_rest =
            speeds.are_within(speed) && self.taps.is_empty() && self.are_bodies_at_rest(bodies, speed, gravity);
        self.rest_speed = is_at_rest.then_some(speed);
    }

    fn are_bodies_at_rest(&self, bodies: &[RigidBody], rest_speed: f32, gravity: DVec2) -> bool {
        self.bodies.iter().map(|&index| &bodies[index]).all(|body| {
            // Jelly that has sunk still gives way to the liquid, and so trembles with it too.
            let is_afloat =
                body.wetted_fraction > 0.0 && (body.wetted_fraction < SUBMERGED.into() || body.soft.is_some());
            body.is_at_rest(gravity.length(), if is_afloat { (AFLOAT_ALLOWANCE * rest_speed).into() } else { 0.0 })
        })
    }

    /// The same after a substep. Drift and the density correction move particles that have no velocity.
    pub fn check_travel(&mut self) {
        let Some(rest_speed) = self.rest_speed else { return };
        let (mut sum, mut count, mut farthest) = (0.0, 0.0, 0.0f32);
        for (end, start) in
            self.sets.iter().zip(&self.starts).flat_map(|(set, starts)| set.list.motions().iter().zip(starts))
        {
            let travel = (Vec2::from(end.position) - Vec2::from(start.position)).abs().max_element();
            (sum, count, farthest) = (sum + travel, count + 1.0, farthest.max(travel));
        }
        let travel = Speeds { mean: sum / count, in_tile: 0.0, fastest: farthest };
        self.rest_speed.take_if(|_| !travel.are_within(rest_speed * self.substep.seconds));
    }

    /// Counts a slice of `seconds` that has ended. Returns whether it has now been at rest for long enough to sleep.
    pub fn count_rest(&mut self, bodies: &[RigidBody], solids: &Solids, gravity: DVec2, seconds: f64) -> bool {
        let count: usize = self.sets.iter().map(|set| set.list.len()).sum();
        if count + self.air.pockets.len() == 0
            || self.rest_speed.is_none_or(|speed| !self.are_bodies_at_rest(bodies, speed, gravity))
        {
            self.history.rest_seconds = 0.0;
            return false;
        }
        self.history.rest_seconds += seconds as f32;
        if count == 0 {
            return f64::from(self.history.rest_seconds) >= MIN_TIME_TO_SLEEP;
        }
        let (bounds, area) = (self.bounds(), count as f64 * solids.spacing * solids.spacing);
        let length = (bounds.max - bounds.min).max_element() + solids.spacing;
        f64::from(self.history.rest_seconds) >= time_to_sleep(&self.sets, length, area, gravity.length())
    }
}
