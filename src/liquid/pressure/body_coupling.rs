//! Two-way coupling: the rigid bodies' part in the pressure solve (Batty, Bertails and Bridson, 2007).
//!
//! With J the facets' areas and M a body's mass in cells of water, a pressure p changes the body's velocity by M⁻¹Jᵀp,
//! and so the flow out of the cells around it by JM⁻¹Jᵀp. That term is part of the matrix. Applied afterwards instead,
//! pressure would fling a light body about: the added-mass instability.

use std::ops::Range;

use glam::DVec2;
use wide::f32x4;

use super::{
    buoyancy_correction::Immersion,
    free_surface::{FreeSurface, LiquidCells},
    multigrid::Level,
    pocket_coupling::PocketCoupling,
    soft_coupling::SoftCoupling,
};
use crate::{
    bodies::{Bodies, RigidBody, Twist, WATER_DENSITY},
    lanes::horizontal_sum,
    liquid::{
        grid::{mac_grid::MacGrid, plane::Plane, substep::Substep},
        solid::{body_raster::BodyRaster, facet::Facet},
    },
    solids::Solids,
};

/// A Dirichlet term for each cell of a body's area, against 1 for a face to the air. Water that a body seals in would
/// otherwise have no pressure that solves the system. It acts on the change since the last substep, so a steady load
/// leaks nothing.
pub(crate) const COMPLIANCE: f32 = 1e-3;

/// As a share of that: the least that is left of a cell's Dirichlet term when rounding would take it all.
const MIN_COMPLIANCE: f32 = COMPLIANCE / 100.0;

/// Cells: the deepest water whose pressure counts as a steady load. No pool is deeper.
pub(crate) const MAX_DEPTH: f32 = 5000.0;

/// The preconditioner knows of a body only by the diagonal of JM⁻¹Jᵀ, times this. That halves the iterations in a raft,
/// whose crevices have little else to conduct through.
pub(crate) const PRECONDITIONER_WEIGHT: f32 = 1.5;

/// A body with fewer facets than this, about a dozen cells across, has too little suction to be worth solving again for.
const SMALL_BODY_FACETS: usize = 80;

/// How many bodies in one pool make a raft, with crevices between them.
const RAFT_BODIES: usize = 16;

/// A facet of a liquid cell.
struct WetFacet {
    cell: usize,
    jacobian: f32x4,
    /// What was added to the cell's diagonal for the preconditioner's sake, and is not in the true matrix.
    preconditioning: f32,
}

/// All of one body's facets in one pocket of air.
struct AirFacet {
    label: usize,
    jacobian: f32x4,
}

/// Velocities are x, y, spin and 0.
struct CoupledBody {
    /// Its place among all bodies.
    index: usize,
    /// Its runs of the facets, of the wet ones, and of those in pockets.
    facets: Range<usize>,
    wet_facets: Range<usize>,
    air_facets: Range<usize>,
    /// What the pockets give it.
    air_impulse: f32x4,
    /// Without any pressure.
    velocity: f32x4,
    /// M⁻¹.
    inverse_mass: f32x4,
    wetted_fraction: f64,
    /// What shear stress gave it.
    stress_impulse: f32x4,
    /// Of its ballast's weight, in newton seconds.
    ballast_impulse: Twist,
}

/// Scratch. Its bodies are those of the raster, in the same order.
#[derive(Default)]
pub(crate) struct BodyCoupling {
    bodies: Vec<CoupledBody>,
    facets: Vec<Facet>,
    /// For each of those, the pressure there before this substep.
    last_pressures: Vec<f32>,
    wet_facets: Vec<WetFacet>,
    air_facets: Vec<AirFacet>,
    pub(super) soft: SoftCoupling,
}

impl BodyCoupling {
    /// Takes the bodies' velocities and facets, once for each substep. `pressure` is the warm start.
    pub fn begin(
        &mut self,
        raster: Option<&BodyRaster>,
        bodies: &Bodies,
        solids: &Solids,
        liquid: (&MacGrid, &FreeSurface, &LiquidCells),
        (pressure, pockets): (&Plane, &PocketCoupling),
        substep: Substep,
    ) {
        self.bodies.clear();
        self.facets.clear();
        self.last_pressures.clear();
        self.soft.begin(raster, bodies, solids.cell());
        let Some(raster) = raster else { return };
        let gravity_step = substep.gravity * substep.exact_seconds;
        let (least, most) = (pockets.vacuum(), MAX_DEPTH * gravity_step.length() as f32 + pockets.highest());
        self.facets.extend(&raster.facets);
        self.last_pressures.extend(raster.facets.iter().map(|facet| pressure[facet.cell].clamp(least, most)));
        self.bodies.extend(raster.bodies.iter().map(|immersed| {
            let (facets, pressures) = (raster.facets_of(immersed), &self.last_pressures[immersed.facets.clone()]);
            let immersion = Immersion::measure(facets, pressures, liquid, gravity_step.as_vec2(), solids);
            let body = &bodies.all[immersed.index];
            // The plane has the pockets' pressures only in the narrow band.
            let far = facets.iter().filter(|facet| pockets.has_air() && !liquid.0.active.contains(facet.cell));
            let air_impulse = far.filter_map(|facet| Some(facet.jacobian * pockets.shown_at(facet.cell)?)).sum();
            CoupledBody {
                air_impulse,
                ..CoupledBody::new(immersed.index, immersed.facets.clone(), body, immersion, solids, gravity_step)
            }
        }));
    }

    /// The velocity of one of the raster's bodies if the pressure stayed as it was, and its M⁻¹.
    pub fn predict(&self, index: usize, pressure: &Plane) -> (f32x4, f32x4) {
        let body = &self.bodies[index];
        let facets = &self.facets[body.facets.clone()];
        let impulse: f32x4 = facets.iter().map(|facet| facet.jacobian * pressure[facet.cell]).sum();
        (body.velocity + (impulse + body.air_impulse) * body.inverse_mass, body.inverse_mass)
    }

    pub fn apply_stress_impulse(&mut self, index: usize, impulse: f32x4) {
        let body = &mut self.bodies[index];
        body.velocity += impulse * body.inverse_mass;
        body.stress_impulse = impulse;
    }

    /// Adds the bodies to the matrix and its right-hand side, for the cells that are now liquid.
    pub fn assemble(&mut self, system: &mut Level, is_liquid: &Plane, pockets: &mut PocketCoupling) {
        self.wet_facets.clear();
        self.air_facets.clear();
        for body in &mut self.bodies {
            let first = self.wet_facets.len();
            let velocity = if pockets.has_air() {
                body.assemble_pockets(&self.facets[body.facets.clone()], is_liquid, pockets, &mut self.air_facets)
            } else {
                body.velocity
            };
            let facets = self.facets[body.facets.clone()].iter().zip(&self.last_pressures[body.facets.clone()]);
            for (&Facet { cell, jacobian, area, .. }, last_pressure) in facets {
                if is_liquid[cell] > 0.0 {
                    let preconditioning =
                        PRECONDITIONER_WEIGHT * horizontal_sum(jacobian * jacobian * body.inverse_mass);
                    system.matrix.dirichlet[cell] += COMPLIANCE * area + preconditioning;
                    system.rhs[cell] += COMPLIANCE * area * last_pressure - horizontal_sum(jacobian * velocity);
                    self.wet_facets.push(WetFacet { cell, jacobian, preconditioning });
                }
            }
            body.wet_facets = first..self.wet_facets.len();
        }
        self.soft.assemble(system, is_liquid, pockets);
    }

    /// Turns the preconditioner's matrix times `x`, in `product`, into the true one's. Returns the change in x·product.
    pub fn apply(&self, x: &Plane, product: &mut Plane, pockets: &mut PocketCoupling) -> f32 {
        let (mut added, mut removed) = (f32x4::ZERO, 0.0);
        for body in &self.bodies {
            let air_facets = &self.air_facets[body.air_facets.clone()];
            let of_pocket = |facet: &AirFacet| facet.jacobian * pockets.unknowns[facet.label].direction;
            let impulse = air_facets.iter().map(of_pocket).fold(self.wet_impulse(body, x), |sum, more| sum + more);
            let change = impulse * body.inverse_mass;
            for facet in air_facets {
                pockets.unknowns[facet.label].product += horizontal_sum(facet.jacobian * change);
            }
            for facet in &self.wet_facets[body.wet_facets.clone()] {
                let preconditioning = facet.preconditioning * x[facet.cell];
                product[facet.cell] += horizontal_sum(facet.jacobian * change) - preconditioning;
                removed += preconditioning * x[facet.cell];
            }
            added += impulse * change;
        }
        horizontal_sum(added) - removed + self.soft.apply(x, product, pockets)
    }

    /// Takes the pressures that a solve has found for the `pockets`.
    pub fn take_air_pressure(&mut self, pockets: &PocketCoupling) {
        self.soft.take_air_pressure(pockets);
        for body in &mut self.bodies {
            let facets = self.air_facets[body.air_facets.clone()].iter();
            body.air_impulse = facets.map(|facet| facet.jacobian * pockets.unknowns[facet.label].solved()).sum();
        }
    }

    /// Whether any body in the liquid can be pushed.
    pub fn has_dynamic_body(&self) -> bool {
        self.wet_facets.iter().any(|facet| facet.preconditioning > 0.0)
    }

    pub fn is_raft(&self) -> bool {
        self.bodies.len() >= RAFT_BODIES
    }

    /// Takes the bodies out of the preconditioner again, for a solve in which they stand still.
    pub fn hold_bodies_still(&self, system: &mut Level) {
        let rigid = self.wet_facets.iter().map(|facet| (facet.cell, facet.preconditioning));
        for (cell, preconditioning) in rigid.chain(self.soft.preconditioning()) {
            system.matrix.dirichlet[cell] = (system.matrix.dirichlet[cell] - preconditioning).max(MIN_COMPLIANCE);
        }
    }

    /// Jᵀp.
    fn impulse(&self, body: &CoupledBody, pressure: &Plane) -> f32x4 {
        self.wet_impulse(body, pressure) + body.air_impulse
    }

    fn wet_impulse(&self, body: &CoupledBody, pressure: &Plane) -> f32x4 {
        let facets = &self.wet_facets[body.wet_facets.clone()];
        facets.iter().fold(f32x4::ZERO, |sum, facet| sum + facet.jacobian * pressure[facet.cell])
    }

    fn velocity(&self, body: &CoupledBody, pressure: &Plane) -> f32x4 {
        body.velocity + self.impulse(body, pressure) * body.inverse_mass
    }

    /// Calls `visit` with each cell beside a body, the flow out of it that the body makes, and whether that body is
    /// large or of infinite mass.
    pub fn for_each_outflow(&self, pressure: &Plane, mut visit: impl FnMut(usize, f32, bool)) {
        for body in &self.bodies {
            let velocity = self.velocity(body, pressure);
            let matters = body.facets.len() >= SMALL_BODY_FACETS || horizontal_sum(body.inverse_mass) == 0.0;
            for facet in &self.facets[body.facets.clone()] {
                visit(facet.cell, horizontal_sum(facet.jacobian * velocity), matters);
            }
        }
    }

    /// Gives the bodies their new velocities, and notes the force on each. A `cell` is so many metres wide.
    pub fn apply_pressure_impulses(&self, bodies: &mut Bodies, pressure: &Plane, cell: f64, substep: Substep) {
        let per_second = substep.exact_seconds.max(1e-6).recip();
        self.soft.apply_pressure_impulses(bodies, pressure, per_second);
        let is_pushed = |body: &&CoupledBody| {
            body.stress_impulse != f32x4::ZERO || body.wet_facets.len() + body.air_facets.len() > 0
        };
        for coupled in self.bodies.iter().filter(is_pushed) {
            let body = &mut bodies.all[coupled.index];
            // It may lie in several pools, if one was cut.
            body.wetted_fraction = (body.wetted_fraction + coupled.wetted_fraction).min(1.0);
            let impulse =
                twist(self.impulse(coupled, pressure) + coupled.stress_impulse) * (WATER_DENSITY * cell * cell);
            let mut force = (impulse + coupled.ballast_impulse) * per_second;
            if body.has_finite_mass() {
                let before = body.velocity;
                body.set_velocity(twist(self.velocity(coupled, pressure)));
                let acceleration = (body.velocity - before) * per_second;
                body.liquid_acceleration = body.liquid_acceleration + acceleration;
                force = body.force_behind(acceleration, force);
            }
            body.liquid_force = body.liquid_force + force;
        }
    }
}

fn twist(lanes: f32x4) -> Twist {
    let [x, y, angular, _] = lanes.to_array().map(f64::from);
    Twist { linear: DVec2::new(x, y), angular }
}

impl CoupledBody {
    fn new(
        index: usize,
        facets: Range<usize>,
        body: &RigidBody,
        immersion: Immersion,
        solids: &Solids,
        gravity_step: DVec2,
    ) -> Self {
        let (velocity, inverse_mass, ballast_impulse) = immersion.correct(body, 1.0, solids, gravity_step);
        let cell_mass = WATER_DENSITY * solids.cell() * solids.cell();
        let lanes =
            |linear: DVec2, angular: f64| f32x4::new([linear.x, linear.y, angular, 0.0].map(|lane| lane as f32));
        Self {
            index,
            facets,
            wet_facets: 0..0,
            air_facets: 0..0,
            air_impulse: f32x4::ZERO,
            velocity: lanes(velocity.linear, velocity.angular),
            inverse_mass: lanes(DVec2::splat(inverse_mass.linear * cell_mass), inverse_mass.angular * cell_mass),
            wetted_fraction: immersion.wetted_fraction,
            stress_impulse: f32x4::ZERO,
            ballast_impulse,
        }
    }

    /// Appends its `air_facets`, and adds them to the pockets' rows. Returns its velocity if those kept their pressures.
    fn assemble_pockets(
        &mut self,
        facets: &[Facet],
        is_liquid: &Plane,
        pockets: &mut PocketCoupling,
        air_facets: &mut Vec<AirFacet>,
    ) -> f32x4 {
        let first = air_facets.len();
        for &Facet { cell, jacobian, .. } in facets.iter().filter(|facet| is_liquid[facet.cell] == 0.0) {
            let Some(label) = pockets.label(cell) else { continue };
            match air_facets[first..].iter_mut().find(|facet| facet.label == label) {
                Some(facet) => facet.jacobian += jacobian,
                None => air_facets.push(AirFacet { label, jacobian }),
            }
        }
        self.air_facets = first..air_facets.len();
        let own = &air_facets[first..];
        let impulse: f32x4 = own.iter().map(|facet| facet.jacobian * pockets.unknowns[facet.label].pressure).sum();
        let velocity = self.velocity + impulse * self.inverse_mass;
        for &AirFacet { label, jacobian } in own {
            pockets.unknowns[label].residual -= horizontal_sum(jacobian * velocity);
            pockets.unknowns[label].preconditioning += horizontal_sum(jacobian * jacobian * self.inverse_mass);
        }
        velocity
    }
}
