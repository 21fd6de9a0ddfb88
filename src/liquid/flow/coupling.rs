//! The bodies' part in the pressure solve (Batty, Bertails and Bridson, 2007).
//!
//! With J the facets' areas and M a body's mass in cells of water, a pressure p changes the body's
//! velocity by M⁻¹Jᵀp, and so the flow out of the cells around it by JM⁻¹Jᵀp. That term is part of the
//! matrix. Applied afterwards instead, pressure would fling a light body about.

use std::ops::Range;

use glam::DVec2;
use wide::f32x4;

use super::{
    Substep,
    draft::Draft,
    immersion::Immersion,
    multigrid::Level,
    plane::{Plane, total},
    scatter::Grid,
    surface::Surface,
};
use crate::{
    bodies::{Bodies, Rigid, Twist, WATER_DENSITY},
    solids::Solids,
};

/// The conductance from a cell into a body, per unit of area. Water that a body seals in would otherwise
/// have no pressure that solves the system. It acts on the change since the last substep, so a steady
/// load leaks nothing.
const GIVE: f32 = 1e-3;

/// The deepest water, in cells, whose pressure counts as a steady load.
const DEEPEST: f32 = 5000.0;

/// The preconditioner knows of a body only by its diagonal terms, times this. That halves the iterations
/// in a raft, whose crevices have little else to conduct through.
const HINT: f32 = 1.5;

/// A body with fewer facets than this has too little suction to be worth solving again for.
const SMALL: usize = 80;

/// How many bodies in the water make a raft.
const CROWD: usize = 16;

/// A facet of a liquid cell.
struct Wetted {
    cell: usize,
    area: f32x4,
    /// What was added to the cell's leak for the preconditioner's sake, and is not in the true matrix.
    hint: f32,
}

struct Floater {
    body: usize,
    /// Its run of `wetted`.
    facets: Range<usize>,
    /// Its velocity without any pressure, and M⁻¹.
    velocity: f32x4,
    mobility: f32x4,
    wetness: f64,
    /// Whether stress has pushed it.
    is_struck: bool,
}

#[derive(Default)]
pub(super) struct Coupling {
    floaters: Vec<Floater>,
    wetted: Vec<Wetted>,
    /// For each of the immersion's facets, the pressure there before this substep.
    loads: Vec<f32>,
}

impl Coupling {
    /// Takes the bodies' velocities, once for each substep.
    pub fn begin(
        &mut self,
        immersion: &Immersion,
        bodies: &Bodies,
        solids: &Solids,
        liquid: (&Grid, &Surface),
        pressure: &Plane,
        substep: Substep,
    ) {
        let fall = substep.gravity * substep.exact_seconds;
        let most = DEEPEST * fall.length() as f32;
        self.loads.clear();
        self.loads.extend(immersion.facets.iter().map(|facet| pressure[facet.cell].clamp(0.0, most)));
        self.floaters.clear();
        self.floaters.extend(immersion.bodies.iter().map(|immersed| {
            let (body, facets) = (&bodies.all[immersed.index], &immersion.facets[immersed.facets.clone()]);
            let draft = Draft::measure(facets, &self.loads[immersed.facets.clone()], liquid, fall.as_vec2(), solids);
            Floater::new(immersed.index, body, draft, solids, fall)
        }));
    }

    /// The velocity of one of the immersion's bodies if the pressure stayed as it was, and its M⁻¹.
    pub fn forecast(&self, index: usize, immersion: &Immersion, pressure: &Plane) -> (f32x4, f32x4) {
        let (floater, run) = (&self.floaters[index], &immersion.bodies[index].facets);
        let impulse: f32x4 = immersion.facets[run.clone()].iter().map(|facet| facet.area * pressure[facet.cell]).sum();
        (floater.velocity + impulse * floater.mobility, floater.mobility)
    }

    pub fn strike(&mut self, index: usize, impulse: f32x4) {
        let floater = &mut self.floaters[index];
        floater.velocity += impulse * floater.mobility;
        floater.is_struck = impulse != f32x4::ZERO;
    }

    /// Adds the bodies to the matrix and its right-hand side, for the cells that are now liquid.
    pub fn assemble(&mut self, immersion: &Immersion, surface: &Surface, level: &mut Level) {
        self.wetted.clear();
        for (floater, immersed) in self.floaters.iter_mut().zip(&immersion.bodies) {
            let first = self.wetted.len();
            for (facet, load) in
                immersion.facets[immersed.facets.clone()].iter().zip(&self.loads[immersed.facets.clone()])
            {
                if surface.liquid[facet.cell] > 0.0 {
                    let hint = HINT * total(facet.area * facet.area * floater.mobility);
                    level.leak[facet.cell] += GIVE * facet.size + hint;
                    level.rhs[facet.cell] += GIVE * facet.size * load - total(facet.area * floater.velocity);
                    self.wetted.push(Wetted { cell: facet.cell, area: facet.area, hint });
                }
            }
            floater.facets = first..self.wetted.len();
        }
    }

    /// Turns the preconditioner's `image` of `x` into the true one, and returns the change in their product.
    pub fn apply(&self, x: &Plane, image: &mut Plane) -> f32 {
        let (mut curvature, mut hinted) = (f32x4::ZERO, 0.0);
        for floater in &self.floaters {
            let impulse = self.impulse(floater, x);
            let change = impulse * floater.mobility;
            for facet in &self.wetted[floater.facets.clone()] {
                let hint = facet.hint * x[facet.cell];
                image[facet.cell] += total(facet.area * change) - hint;
                hinted += hint * x[facet.cell];
            }
            curvature += impulse * change;
        }
        total(curvature) - hinted
    }

    /// Whether any body in the liquid can be pushed.
    pub fn is_afloat(&self) -> bool {
        self.wetted.iter().any(|facet| facet.hint > 0.0)
    }

    pub fn is_crowded(&self) -> bool {
        self.floaters.len() >= CROWD
    }

    /// Takes the hints out of the leaks again, for a solve in which the bodies stand still.
    pub fn hold_still(&self, level: &mut Level) {
        for facet in &self.wetted {
            level.leak[facet.cell] = (level.leak[facet.cell] - facet.hint).max(GIVE / 100.0);
        }
    }

    fn impulse(&self, floater: &Floater, pressure: &Plane) -> f32x4 {
        self.wetted[floater.facets.clone()]
            .iter()
            .fold(f32x4::ZERO, |sum, facet| sum + facet.area * pressure[facet.cell])
    }

    fn velocity(&self, floater: &Floater, pressure: &Plane) -> f32x4 {
        floater.velocity + self.impulse(floater, pressure) * floater.mobility
    }

    /// Calls `visit` with each cell beside a body, the flow out of it that the body makes, and whether
    /// that body is large or relentless.
    pub fn for_each_outflow(&self, immersion: &Immersion, pressure: &Plane, mut visit: impl FnMut(usize, f32, bool)) {
        for (floater, immersed) in self.floaters.iter().zip(&immersion.bodies) {
            let velocity = self.velocity(floater, pressure);
            let matters = immersed.facets.len() >= SMALL || total(floater.mobility) == 0.0;
            immersion.facets[immersed.facets.clone()]
                .iter()
                .for_each(|facet| visit(facet.cell, total(facet.area * velocity), matters));
        }
    }

    /// Gives the bodies their new velocities.
    pub fn finish(&self, pressure: &Plane, bodies: &mut Bodies, seconds: f64) {
        for floater in self.floaters.iter().filter(|floater| floater.is_struck || !floater.facets.is_empty()) {
            let body = &mut bodies.all[floater.body];
            body.wetness = floater.wetness;
            if body.yields() {
                let ([x, y, angular, _], before) =
                    (self.velocity(floater, pressure).to_array().map(f64::from), body.velocity);
                body.set_velocity(Twist { linear: DVec2::new(x, y), angular });
                body.buoyed = (body.velocity - before) * seconds.max(1e-6).recip();
            }
        }
    }
}

impl Floater {
    fn new(index: usize, body: &Rigid, draft: Draft, solids: &Solids, fall: DVec2) -> Self {
        let ((velocity, mobility), cell) = (draft.ballast(body, solids, fall), solids.cell());
        let scale = WATER_DENSITY * cell * cell;
        let lanes =
            |linear: DVec2, angular: f64| f32x4::new([linear.x, linear.y, angular, 0.0].map(|lane| lane as f32));
        Self {
            body: index,
            facets: 0..0,
            velocity: lanes(velocity.linear, velocity.angular),
            mobility: lanes(DVec2::splat(mobility.linear * scale), mobility.angular * scale),
            wetness: draft.wetness,
            is_struck: false,
        }
    }
}
