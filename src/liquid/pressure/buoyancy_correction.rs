//! Corrects a body's weight and inertia for what the grid gets wrong about the volume that it displaces.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::free_surface::{FreeSurface, LiquidCells, WETNESS_OFFSET, WETNESS_SLOPE};
use crate::{
    bodies::{InverseMass, RigidBody, Twist, WATER_DENSITY},
    liquid::{
        grid::mac_grid::MacGrid,
        solid::{
            body_raster::{SUBMERGED, thickening},
            facet::Facet,
        },
    },
    solids::Solids,
};

/// In the solve, a body has at least this share of the inertia of the liquid that it could displace. Its weight stays
/// true. Anything lighter would only make the matrix harder to invert, since its added mass is far larger.
const MIN_MASS_RATIO: f64 = 0.03;

/// Over the facets of one body.
pub(crate) struct FacetSums {
    /// Their area, and that of the wet ones.
    pub outline: f32,
    pub wet: f32,
    /// Of J times the depth below the body's origin.
    pub full_buoyancy: f32x4,
    /// Of the pressure, upward.
    pub lift: f32,
    pub is_beside_wall: bool,
    /// The mean in their liquid cells.
    pub relative_density: f32,
}

/// How a body lies in the liquid, as the grid sees it.
pub(crate) struct Immersion {
    /// The share of its outline that is wet.
    pub wetted_fraction: f64,
    /// The area that it would displace, if still liquid covered every facet.
    displaced_area: f64,
    /// The force and moment of that liquid, over its weight per square metre.
    full_buoyancy: Twist,
    /// The share of that buoyancy which it had in the last substep.
    buoyed_fraction: f64,
    is_beside_wall: bool,
    /// Of the liquid around it.
    density: f64,
}

impl Immersion {
    /// `pressures` are those on the facets in the last substep.
    pub fn measure(
        facets: &[Facet],
        pressures: &[f32],
        (grid, surface, cells): (&MacGrid, &FreeSurface, &LiquidCells),
        gravity_step: Vec2,
        solids: &Solids,
    ) -> Self {
        let down = gravity_step.normalize_or(Vec2::NEG_Y);
        let (mut outline, mut wet, mut full_buoyancy, mut lift) = (1e-6, 0.0, f32x4::ZERO, 0.0);
        for (facet, pressure) in facets.iter().zip(pressures) {
            let underside = -Vec2::from_slice(facet.jacobian.as_array()).dot(down);
            outline += facet.area;
            wet += facet.area * (WETNESS_SLOPE * surface.fill_fraction[facet.cell] - WETNESS_OFFSET).clamp(0.0, 1.0);
            full_buoyancy += facet.jacobian * facet.arm.dot(down);
            lift += underside * pressure;
        }
        let relative_density = grid.materials.get().map_or(1.0, |materials| {
            let weights = || facets.iter().map(|facet| (facet.area * cells.is_liquid[facet.cell], facet.cell));
            let mass: f32 = weights().map(|(weight, cell)| weight * materials.relative_density[cell]).sum();
            (mass + 1e-6) / (weights().map(|(weight, _)| weight).sum::<f32>() + 1e-6)
        });
        let is_beside_wall = facets.iter().any(|facet| facet.is_beside_wall);
        Self::new(
            FacetSums { outline, wet, full_buoyancy, lift, is_beside_wall, relative_density },
            gravity_step,
            solids,
        )
    }

    pub fn new(sums: FacetSums, gravity_step: Vec2, solids: &Solids) -> Self {
        let FacetSums { outline, wet, full_buoyancy, lift, is_beside_wall, relative_density } = sums;
        let ([x, y, moment, _], cell) = (full_buoyancy.to_array(), solids.cell());
        let displaced = -Vec2::new(x, y).dot(gravity_step.normalize_or(Vec2::NEG_Y));
        let full_lift = displaced / cell as f32 * gravity_step.length() * relative_density;
        Self {
            wetted_fraction: (wet / outline).into(),
            displaced_area: f64::from(displaced) * cell,
            full_buoyancy: Twist { linear: DVec2::new(x.into(), y.into()), angular: moment.into() } * cell,
            buoyed_fraction: if full_lift > 0.0 { (lift / full_lift).clamp(0.0, 1.0).into() } else { 0.0 },
            is_beside_wall,
            density: WATER_DENSITY * f64::from(relative_density),
        }
    }

    /// The grid sees a thin body as larger than it is, and one against a wall as smaller. The difference counts as
    /// ballast, liquid that the body carries along, so that it floats by its true volume. Returns its velocity before
    /// any pressure, its inverse mass, and the impulse of the ballast's weight. Its inertia is `mass_scale` times its mass.
    pub fn correct(
        &self,
        body: &RigidBody,
        mass_scale: f64,
        solids: &Solids,
        gravity_step: DVec2,
    ) -> (Twist, InverseMass, Twist) {
        let (thickening, is_submerged) = (thickening(body, solids), self.wetted_fraction > SUBMERGED.into());
        let is_misjudged = thickening > 0.0 || (self.is_beside_wall && is_submerged);
        let extra_area = if is_misjudged { self.displaced_area - body.hull.area } else { 0.0 };
        // A plate can be pressed wholly under with its top still dry. For a boat, that is no measure.
        let is_convex = body.pieces.len() == 1 || body.soft.as_ref().is_some_and(|soft| soft.lattice.is_convex);
        let sunk = if is_convex { self.wetted_fraction.max(self.buoyed_fraction) } else { self.wetted_fraction };
        let ballast = self.density * extra_area * sunk;
        let least_mass = MIN_MASS_RATIO * self.density * (body.hull.area + extra_area.max(0.0));
        let mass = body.mass() * mass_scale;
        let own_share = mass / (mass + ballast.max(0.0)).max(least_mass);
        // A speck turns no more easily than its thickening does.
        let angular = body.inverse_mass.angular.min((mass * thickening * thickening / 2.0).recip());
        let inverse_mass = InverseMass { linear: body.inverse_mass.linear * own_share, angular: angular * own_share };
        let weight_of = |mass: f64| Twist::of_impulse(gravity_step * mass, body.pose.position - body.origin);
        // Under water, the whole buoyancy is known, and so is its error sideways and in turning.
        let weight = if is_misjudged && is_submerged {
            (weight_of(-body.hull.area) - self.full_buoyancy * gravity_step.length()) * (self.density * sunk)
        } else {
            weight_of(ballast)
        };
        let unweighted = body.initial_velocity + (body.velocity - body.initial_velocity) * own_share;
        (unweighted + inverse_mass.response(weight), inverse_mass, weight)
    }
}
