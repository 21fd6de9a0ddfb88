//! The material of a soft body, and one linearly implicit step of it.
//!
//! It is an incompressible neo-Hookean solid with Kelvin–Voigt damping. In the plane, a deformation gradient F is the
//! sum of a conformal part w, which turns and scales, and an anticonformal part s, which shears. Both are linear in the
//! nodes. The ratio of areas is J = |w|² − |s|², and where J = 1 the energy per area is
//!
//! ```text
//! μ/2 (|F|² − 2) = 2μ |s|²        with μ = E / 4, so that a bar under a stress σ strains by σ / E
//! ```
//!
//! That is quadratic however the element has turned, so it needs no polar decomposition. Each element takes s and J at one
//! point, which keeps it from locking, and its hourglass mode has the stiffness of a beam in bending.
//!
//! Every term is some measure g of an element, with a gradient G by its nodes and a force σ + k ġ, where ġ = G·u is the
//! rate at the new velocities u. So the step is
//!
//! ```text
//! (M + Δt Σ k G Gᵀ) u = M u_before − Δt Σ σ G
//! ```

use glam::{DMat2, DVec2, dvec2};

use super::{
    lattice::{Element, Lattice},
    mobility::Mobility,
};

/// Seconds: viscosity over shear modulus. Ripples die at once, and a wobble of 5 Hz in about two seconds.
const RETARDATION_TIME: f64 = 0.003;

/// Per second: the mass-proportional part of the Rayleigh damping, for the slow wobbles that the viscosity leaves. It
/// does not act on the mean motion.
const MASS_DAMPING: f64 = 2.5;

/// The bulk modulus is this many times the shear modulus, and this many pascals more. So the softest jelly keeps its area
/// under its weight too.
const BULK_BY_SHEAR: f64 = 1000.0;
const MIN_BULK_MODULUS: f64 = 1e7;

/// Seconds in which an error of area is undone. It comes from taking straight steps, and any sooner would fling the nodes.
const AREA_RELAXATION_TIME: f64 = 0.005;

/// The |s|² at which it is twice as stiff, which is a stretch of 1.6. Like any gel, it stiffens as its chains straighten.
const STIFFENING_STRAIN: f64 = 0.25;

/// A corner of an element that has less than this share of its area resists, and ever harder toward none.
const BARRIER_ONSET: f64 = 0.5;

/// As a share of the bulk term of an element: the least mass that a node has in the matrix, which rounding would
/// otherwise leave singular for a body that is very light or very stiff.
const MIN_MASS_RATIO: f64 = 1e-9;

const HOURGLASS: [f64; 4] = [1.0, -1.0, -1.0, 1.0];

/// Each corner of an element: its node, and the next and the last one anticlockwise.
const CORNERS: [[usize; 3]; 4] = [[0, 1, 2], [1, 3, 0], [2, 0, 3], [3, 2, 1]];

#[derive(Clone, Copy)]
pub(super) struct Material {
    /// Pascals.
    pub shear_modulus: f64,
    /// Of the whole body, in kilograms.
    pub mass: f64,
}

/// The two sides that meet at each corner of an element with these `values` at the nodes. For positions, their cross
/// product is the area that the element would have if it were all like that corner.
pub(super) fn corner_sides(element: &Element, values: &[DVec2]) -> [[DVec2; 2]; 4] {
    let at = element.nodes.map(|node| values[node]);
    CORNERS.map(|[own, next, last]| [at[next] - at[own], at[last] - at[own]])
}

/// One element's part of the step, without the factor Δt.
#[derive(Default)]
struct Terms {
    /// On and below the diagonal.
    blocks: [[DMat2; 4]; 4],
    forces: [DVec2; 4],
}

impl Terms {
    #[inline(always)]
    fn add(&mut self, gradient: [DVec2; 4], force: f64, per_rate: f64) {
        for (row, own) in gradient.into_iter().enumerate() {
            self.forces[row] -= own * force;
            for (block, other) in self.blocks[row][..=row].iter_mut().zip(gradient) {
                *block += DMat2::from_cols(own * (other.x * per_rate), own * (other.y * per_rate));
            }
        }
    }
}

/// The step of one body.
pub(super) struct Step<'a> {
    pub lattice: &'a Lattice,
    pub material: Material,
    pub positions: &'a [DVec2],
    pub velocities: &'a [DVec2],
    pub seconds: f64,
}

impl Step<'_> {
    /// Factorises the matrix into the `mobility`, and adds the right-hand side to the `impulses`.
    pub fn assemble(&self, mobility: &mut Mobility, impulses: &mut [DVec2]) {
        let Self { lattice, material: Material { shear_modulus, mass }, seconds, .. } = *self;
        let matrix = &mut mobility.matrix;
        matrix.reset(&lattice.first_neighbours);
        let least_mass = MIN_MASS_RATIO * self.bulk_modulus() * seconds * (AREA_RELAXATION_TIME + seconds);
        for (node, share) in lattice.mass_shares.iter().enumerate() {
            matrix.add(node, node, DMat2::IDENTITY * (mass * share * (1.0 + MASS_DAMPING * seconds) + least_mass));
            impulses[node] += self.velocities[node] * (mass * share);
        }
        // Newmark's method keeps a wobble that the substep resolves. One that is too fast for it must die instead of
        // ringing, so it goes over into backward Euler as the square of the phase that the slowest wobble gains.
        let phase = shear_modulus / mass * seconds * seconds;
        let implicitness = RETARDATION_TIME / seconds + phase / (1.0 + phase);
        for element in &lattice.elements {
            let terms = self.terms(element, implicitness);
            for (row, &node) in element.nodes.iter().enumerate() {
                impulses[node] += terms.forces[row] * seconds;
                (0..=row).for_each(|column| matrix.add(node, element.nodes[column], terms.blocks[row][column] * seconds));
            }
        }
        matrix.factorize();
        let node_mass = mass / lattice.nodes.len() as f64;
        mobility.typical = (node_mass + least_mass + 4.0 * shear_modulus * seconds * seconds).recip();
    }

    fn bulk_modulus(&self) -> f64 {
        BULK_BY_SHEAR * self.material.shear_modulus + MIN_BULK_MODULUS
    }

    /// The shear's force is taken after `implicitness` of the substep.
    #[inline(always)]
    fn terms(&self, element: &Element, implicitness: f64) -> Terms {
        let (seconds, mut terms) = (self.seconds, Terms { blocks: [[DMat2::ZERO; 4]; 4], ..Terms::default() });
        let [positions, velocities] = [self.positions, self.velocities].map(|all| element.nodes.map(|node| all[node]));
        let measure = |gradient: &[DVec2; 4], at: &[DVec2; 4]| (0..4).map(|node| gradient[node].dot(at[node])).sum::<f64>();

        // The two parts of s, and those of the hourglass mode.
        let bending = (12.0 * self.lattice.element_area).sqrt().recip();
        let gradients = [
            element.gradients.map(|slope| dvec2(slope.x, -slope.y) / 2.0),
            element.gradients.map(|slope| dvec2(slope.y, slope.x) / 2.0),
            HOURGLASS.map(|sign| dvec2(sign * bending, 0.0)),
            HOURGLASS.map(|sign| dvec2(0.0, sign * bending)),
        ];
        let strains = gradients.map(|gradient| measure(&gradient, &positions));
        let strain = strains.iter().map(|part| part * part).sum::<f64>() / STIFFENING_STRAIN;
        let (modulus, stiffening) = (4.0 * self.material.shear_modulus * element.area, strain * strain);
        // Newmark's β, which is just enough to be stable at any stiffness.
        let beta = (1.0 - implicitness.min(1.0)) * (1.0 - implicitness.min(1.0)) / 4.0;
        let mut steepest = [DVec2::ZERO; 4];
        for (gradient, part) in gradients.into_iter().zip(strains) {
            let force = part * (1.0 + stiffening) - beta * seconds * measure(&gradient, &velocities);
            terms.add(gradient, modulus * force, modulus * seconds * (implicitness + beta + stiffening));
            (0..4).for_each(|node| steepest[node] += gradient[node] * part);
        }
        terms.add(steepest, 0.0, modulus * seconds * 4.0 * strain / STIFFENING_STRAIN);

        let along = |axis: usize| (0..4).map(|node| positions[node] * element.gradients[node][axis]).sum::<DVec2>();
        let (along_x, along_y, bulk) = (along(0), along(1), self.bulk_modulus() * element.area);
        let gradient = element.gradients.map(|slope| (along_x * slope.y - along_y * slope.x).perp());
        terms.add(gradient, bulk * (along_x.perp_dot(along_y) - 1.0), bulk * (AREA_RELAXATION_TIME + seconds));

        let per_area = self.lattice.element_area.recip();
        for ([own, next, last], [ahead, behind]) in CORNERS.into_iter().zip(corner_sides(element, self.positions)) {
            let ratio = ahead.perp_dot(behind) * per_area;
            if ratio < BARRIER_ONSET {
                let mut gradient = [DVec2::ZERO; 4];
                (gradient[next], gradient[last]) = (-behind.perp() * per_area, ahead.perp() * per_area);
                gradient[own] = -gradient[next] - gradient[last];
                let (excess, modulus) = (BARRIER_ONSET / ratio - 1.0, modulus * (1.0 + stiffening));
                let slope = 2.0 * excess * BARRIER_ONSET / (ratio * ratio);
                terms.add(gradient, -modulus * excess * excess, modulus * seconds * slope);
            }
        }
        terms
    }
}
