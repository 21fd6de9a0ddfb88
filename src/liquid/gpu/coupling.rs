//! Two-way coupling with bodies that the host moves, though it hears of the liquid's forces a frame or two late.
//!
//! Applied late and no more, those forces would fling a light body about: the added-mass instability. So the device
//! solves for the body's velocity along with the pressure, as the CPU does, and keeps its *slip*: by how much that
//! velocity differs from the host's. Meanwhile the host goes on with a prediction of the liquid's push. When a report
//! comes, the host absorbs what its prediction missed, and the device takes as much off the slip. No impulse is lost or
//! counted twice, and the liquid always meets the body at the velocity that it has given it.
//!
//! The host's pose is late too, and buoyancy that answers a late pose feeds the rocking of a light body. So the device
//! also adds up the slip, as the body's *lead*, and has it that far ahead. The host catches up with that, so a lid
//! that lands on trapped water does not stay pressed into it. It does so by split impulses, and the lead shrinks even
//! if a rope holds the body back. A real velocity would pass the rope's pull to the liquid, and keep the body bobbing.
//!
//! A light body under a load also needs [mass scaling](super::mass_scaling).

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use wide::f32x4;

use super::{bodies::DeviceBodies, mass_scaling::MassScaling};
use crate::{
    BodyId, Error,
    bodies::{Bodies, InverseMass, RigidBody, Twist, WATER_DENSITY},
    device::Context,
    limits,
    liquid::{
        grid::substep::Substep,
        pressure::buoyancy_correction::{FacetSums, Immersion},
    },
    solids::Solids,
};

/// Seconds over which the prediction follows the reports. It is a little longer than they are late. A quicker one would
/// repeat a blow, and throw a light body back out of the water.
const PREDICTION_TIME: f64 = 0.06;

/// Seconds in which the host makes up a lead. It is e times as long as reports are late, which damps that critically.
const CATCH_UP_TIME: f64 = 0.12;

/// What the device reports of one body, as in `kernels/shared/facet.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Coupling {
    /// The velocity that the liquid gave it during the slice.
    gain: [f32; 3],
    facet_count: u32,
    /// Jᵀp, over the slice.
    impulse: [f32; 3],
    /// These are of its last substep. They are the [`FacetSums`].
    wet_facets: f32,
    full_buoyancy: [f32; 3],
    lift: f32,
    areas: [f32; 4],
    /// Not one of the sums: by how much the device has it ahead of the host.
    lead: [f32; 3],
    beside_walls: f32,
}

/// What the host predicted for one body during a slice.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    id: BodyId,
    gain: Twist,
    /// Of its ballast's weight.
    ballast_impulse: Twist,
    gravity_step: DVec2,
    mass_scale: f64,
}

/// What the host has heard of one body.
struct Hearsay {
    slot: u32,
    /// The predictions. The acceleration is for its true mass.
    acceleration: Twist,
    force: Twist,
    immersion: Immersion,
    is_wet: bool,
    /// The part of its slip that has been reported, and then the part that has been absorbed without the device's knowing.
    reported: Twist,
    absorbed: Twist,
    /// The pseudo-velocity that makes up its lead.
    catch_up: Twist,
    mass_scaling: MassScaling,
}

#[derive(Default)]
pub(super) struct Couplings {
    heard: BTreeMap<BodyId, Hearsay>,
    /// For each body that moves, in the present slice.
    pub forecasts: Vec<Forecast>,
}

impl Couplings {
    /// Gives each new body a slot, with no slip, and starts the sums of a slice.
    pub fn begin_slice(&mut self, context: &mut Context, bodies: &Bodies, solids: &Solids) -> Result<(), Error> {
        self.heard.retain(|&id, _| bodies.get(id).is_ok());
        if self.heard.len() < bodies.moving_in_liquid().count() {
            let mut is_taken = vec![false; limits::SHAPES];
            self.heard.values().for_each(|heard| is_taken[heard.slot as usize] = true);
            let mut free = (0..limits::SHAPES).filter(|&slot| !is_taken[slot]);
            for (_, body) in bodies.moving_in_liquid() {
                if let Some(slot) = (!self.heard.contains_key(&body.id)).then(|| free.next()).flatten() {
                    context.write("slips", slot, &[[0f32; 4]]);
                    context.write("leads", slot, &[[0f32; 4]]);
                    self.heard.insert(body.id, Hearsay::new(slot as u32, solids));
                }
            }
        }
        let (gain, ballast_impulse, gravity_step) = Default::default();
        self.forecasts.clear();
        for (_, body) in bodies.moving_in_liquid() {
            let mass_scale = self.heard.get_mut(&body.id).map_or(1.0, |heard| {
                heard.mass_scaling.begin_slice(body, heard.acceleration);
                heard.mass_scaling.scale
            });
            self.forecasts.push(Forecast { id: body.id, gain, ballast_impulse, gravity_step, mass_scale });
        }
        context.reserve("couplings", self.forecasts.len() * size_of::<Coupling>())?;
        context.clear("couplings");
        Ok(())
    }

    /// Gives the bodies the slip that has been reported, and their scaled mass. It comes before their own substep.
    pub fn begin_substep(&mut self, bodies: &mut Bodies) {
        for (&id, heard) in &mut self.heard {
            if let Ok(body) = bodies.get_mut(id) {
                body.add_velocity(as_far_as_free(heard.reported, body));
                heard.absorbed = heard.absorbed + std::mem::take(&mut heard.reported);
                body.catch_up = as_far_as_free(heard.catch_up, body);
                heard.mass_scaling.begin_substep(body);
            }
        }
    }

    /// It comes after their own substep, of so many `seconds`.
    pub fn end_substep(&mut self, bodies: &mut Bodies, seconds: f64) {
        for (&id, heard) in &mut self.heard {
            if let Ok(body) = bodies.get_mut(id) {
                heard.mass_scaling.end_substep(body, seconds);
            }
        }
    }

    /// Stands in for the pressure solve: pushes the bodies as predicted, and notes what the device's own solve needs.
    pub fn push(&mut self, on_device: &mut DeviceBodies, bodies: &mut Bodies, solids: &Solids, substep: Substep) {
        let (seconds, cell_mass) = (substep.exact_seconds, WATER_DENSITY * solids.cell() * solids.cell());
        for ((index, entry), forecast) in on_device.moving_mut().zip(&mut self.forecasts) {
            let body = &mut bodies.all[index];
            let Some(heard) = self.heard.get_mut(&body.id) else { continue };
            forecast.gravity_step = substep.gravity * seconds;
            let (velocity, InverseMass { linear, angular }, ballast) =
                heard.immersion.correct(body, forecast.mass_scale, solids, forecast.gravity_step);
            let acceleration = as_far_as_free(heard.acceleration, body) * forecast.mass_scale.recip();
            (entry.slot, entry.origin, entry.catch_up) = (heard.slot, body.origin.as_vec2(), lanes(heard.catch_up));
            (entry.solve_velocity, entry.own_velocity) = (lanes(velocity), lanes(body.velocity));
            (entry.absorbed, entry.predicted) =
                (lanes(std::mem::take(&mut heard.absorbed)), lanes(acceleration * seconds));
            entry.inverse_mass = lanes(Twist { linear: DVec2::splat(linear), angular } * cell_mass);
            (forecast.gain, forecast.ballast_impulse) =
                (forecast.gain + acceleration * seconds, forecast.ballast_impulse + ballast);
            if heard.is_wet {
                body.set_velocity(body.velocity + acceleration * seconds);
                (body.wetted_fraction, body.liquid_acceleration) = (heard.immersion.wetted_fraction, acceleration);
                body.liquid_force = body.liquid_force + heard.force;
            }
        }
    }

    /// Takes what the device reports of a slice of so many `seconds`.
    pub fn hear(
        &mut self,
        reports: &[Coupling],
        forecasts: &[Forecast],
        seconds: f64,
        bodies: &Bodies,
        solids: &Solids,
    ) {
        for (report, forecast) in reports.iter().zip(forecasts) {
            let (Some(heard), Ok(body)) = (self.heard.get_mut(&forecast.id), bodies.get(forecast.id)) else { continue };
            let (gain, per_second) = (twist(report.gain), seconds.max(1e-6).recip());
            heard.reported = heard.reported + (gain - forecast.gain);
            heard.catch_up = twist(report.lead) * CATCH_UP_TIME.recip();
            heard.is_wet = report.wet_facets > 0.0;
            heard.immersion = Immersion::new(report.facet_sums(), forecast.gravity_step.as_vec2(), solids);
            let (pushed, share) = (gain * (per_second * forecast.mass_scale), -libm::expm1(-seconds / PREDICTION_TIME));
            let acceleration = heard.acceleration + (pushed - heard.acceleration) * share;
            heard.acceleration = if heard.is_wet { acceleration } else { Twist::default() };
            let impulse = twist(report.impulse) * (WATER_DENSITY * solids.cell() * solids.cell());
            heard.force = body.force_behind(pushed, (impulse + forecast.ballast_impulse) * per_second);
        }
    }
}

impl Hearsay {
    fn new(slot: u32, solids: &Solids) -> Self {
        let (acceleration, force, reported, absorbed, catch_up, mass_scaling) = Default::default();
        let immersion = Immersion::new(Coupling::zeroed().facet_sums(), glam::Vec2::ZERO, solids);
        Self { slot, acceleration, force, immersion, is_wet: false, reported, absorbed, catch_up, mass_scaling }
    }
}

impl Coupling {
    fn facet_sums(&self) -> FacetSums {
        let ([outline, wet, in_liquid, mass], [x, y, moment]) = (self.areas, self.full_buoyancy);
        FacetSums {
            outline: outline + 1e-6,
            wet,
            full_buoyancy: f32x4::new([x, y, moment, 0.0]),
            lift: self.lift,
            is_beside_wall: self.beside_walls > 0.0,
            relative_density: (mass + 1e-6) / (in_liquid + 1e-6),
        }
    }
}

/// Without the parts that a `body` cannot take. It may have been pinned since.
fn as_far_as_free(change: Twist, body: &RigidBody) -> Twist {
    let [linear, angular] =
        [body.inverse_mass.linear, body.inverse_mass.angular].map(|inverse| f64::from(inverse > 0.0));
    InverseMass { linear, angular }.response(change)
}

fn lanes(twist: Twist) -> [f32; 3] {
    [twist.linear.x, twist.linear.y, twist.angular].map(|lane| lane as f32)
}

/// What is not finite counts as nothing.
fn twist(lanes: [f32; 3]) -> Twist {
    let [x, y, angular] = lanes.map(|lane| if lane.is_finite() { lane.into() } else { 0.0 });
    Twist { linear: DVec2::new(x, y), angular }
}
