//! Corrects a body's weight and inertia for what the grid gets wrong about its size.

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    immersion::{Facet, SUBMERGED, padding},
    scatter::Grid,
    surface::Surface,
};
use crate::{
    bodies::{Mobility, Rigid, Twist, WATER_DENSITY},
    solids::Solids,
};

/// In the solve, a body has at least this share of the inertia of the water that it could displace. Its
/// weight stays true. Anything lighter would only make the matrix harder to invert.
const LEAST_INERTIA: f64 = 0.03;

/// How a body lies in the water, as the grid sees it.
pub(super) struct Draft {
    /// The share of its outline that is wet.
    pub wetness: f64,
    /// The area that still water would lift, if it covered every facet.
    volume: f64,
    /// The force and moment of that water, over its weight per square metre.
    upthrust: Twist,
    /// The share of that lift which it had in the last substep.
    lifted: f64,
    is_beside_wall: bool,
    /// Of the liquid around it.
    density: f64,
}

impl Draft {
    pub fn measure(
        facets: &[Facet],
        loads: &[f32],
        (grid, surface): (&Grid, &Surface),
        fall: Vec2,
        solids: &Solids,
    ) -> Self {
        let (down, cell) = (fall.normalize_or(Vec2::NEG_Y), solids.cell());
        let (mut outline, mut wet, mut upthrust, mut lift) = (1e-6, 0.0, f32x4::ZERO, 0.0);
        for (facet, load) in facets.iter().zip(loads) {
            let underside = -Vec2::from_slice(facet.area.as_array()).dot(down);
            outline += facet.size;
            wet += facet.size * (2.0 * surface.fullness[facet.cell] - 0.5).clamp(0.0, 1.0);
            upthrust += facet.area * facet.arm.dot(down);
            lift += underside * load;
        }
        let [x, y, moment, _] = upthrust.to_array();
        let volume = -Vec2::new(x, y).dot(down);
        let heft = grid.mixture.as_ref().map_or(1.0, |mixture| {
            let weights = || facets.iter().map(|facet| (facet.size * surface.liquid[facet.cell], facet.cell));
            let mass: f32 = weights().map(|(weight, cell)| weight * mixture.cells.heft[cell]).sum();
            (mass + 1e-6) / (weights().map(|(weight, _)| weight).sum::<f32>() + 1e-6)
        });
        let full_lift = volume / cell as f32 * fall.length() * heft;
        Self {
            wetness: (wet / outline).into(),
            volume: f64::from(volume) * cell,
            upthrust: Twist { linear: DVec2::new(x.into(), y.into()), angular: moment.into() } * cell,
            lifted: if full_lift > 0.0 { (lift / full_lift).clamp(0.0, 1.0).into() } else { 0.0 },
            is_beside_wall: facets.iter().any(|facet| facet.is_hemmed),
            density: WATER_DENSITY * f64::from(heft),
        }
    }

    /// The grid sees a thin body as larger than it is, and one against a wall as smaller. The difference
    /// counts as water that the body carries along, so that it floats by its true volume. Returns its
    /// velocity before any pressure, and how it answers one.
    pub fn ballast(&self, body: &Rigid, solids: &Solids, fall: DVec2) -> (Twist, Mobility) {
        let padding = padding(body, solids);
        let is_misjudged = padding > 0.0 || (self.is_beside_wall && self.wetness > SUBMERGED.into());
        let extra = if is_misjudged { self.volume - body.hull.area } else { 0.0 };
        // A plate can be pressed wholly under with its top still dry. For a boat, that is no measure.
        let sunk = if body.pieces.len() == 1 { self.wetness.max(self.lifted) } else { self.wetness };
        let carried = self.density * extra * sunk;
        let mass =
            (body.mass() + carried.max(0.0)).max(LEAST_INERTIA * self.density * (body.hull.area + extra.max(0.0)));
        let own = body.mass() / mass;
        // A speck turns no more easily than its padding does.
        let angular = body.mobility.angular.min((body.mass() * padding * padding / 2.0).recip());
        let mobility = Mobility { linear: body.mobility.linear * own, angular: angular * own };
        let at_center = |mass: f64| Twist::of_impulse(fall * mass, body.pose.position - body.origin);
        // Under water, the whole upthrust is known, and so is its error sideways and in turning.
        let weight = mobility.response(if is_misjudged && self.wetness > SUBMERGED.into() {
            (at_center(-body.hull.area) - self.upthrust * fall.length()) * (self.density * sunk)
        } else {
            at_center(carried)
        });
        (body.initial + (body.velocity - body.initial) * own + weight, mobility)
    }
}
