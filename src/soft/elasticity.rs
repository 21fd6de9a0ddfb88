//! The material of a soft body, and one linearly implicit step of it.
//!
//! It is an incompressible neo-Hookean solid, whose modulus dips and then rises with the strain as rubber's does. In the
//! plane, a deformation gradient F is the sum of a conformal part w, which turns and scales, and an anticonformal part
//! s, which shears. Both are linear in the nodes. The ratio of areas is J = |w|² − |s|², and where J = 1 the energy per
//! area is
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

/// The viscous stress over the elastic one, which in a gel is much the same at any frequency: hysteretic damping. A wobble
/// loses a fifth of its height in each period.
const LOSS_FACTOR: f64 = 0.08;

/// Seconds: the least viscosity over shear modulus that this may come to.
const MIN_RETARDATION_TIME: f64 = 0.0005;

/// Seconds: the most, within which a load is taken up.
const MAX_RETARDATION_TIME: f64 = 0.1;

/// Per second: mass-proportional damping, for wobbles whose periods are long. It does not act on the mean motion.
const MASS_DAMPING: f64 = 1.5;

/// The bulk modulus is this many times the shear modulus,
const BULK_BY_SHEAR: f64 = 1000.0;

/// and this many pascals more. So the softest jelly keeps its area under its weight too.
const MIN_BULK_MODULUS: f64 = 1e7;

/// The bulk modulus stiffens along with the shear, by up to this factor.
const MAX_BULK_STIFFENING: f64 = 30.0;

/// Seconds in which an error of area is undone. It comes from taking straight steps, and any sooner would fling the nodes.
const AREA_RELAXATION_TIME: f64 = 0.005;

/// The share of its shear modulus that it loses as it is strained. A solid that keeps its area is otherwise hard to
/// squash: it must spread as fast as it sinks.
const SOFTENING: f64 = 0.5;

/// The |s|² at which it has lost half of that, which is a strain of a tenth.
const SOFTENING_STRAIN: f64 = 0.01;

/// The |s|² at which it has its whole modulus again, which is a stretch of 1.6. It stiffens on, as a gel's chains straighten.
const STIFFENING_STRAIN: f64 = 0.25;

/// A corner of an element that has less than this share of its area resists, and ever harder toward none.
const BARRIER_ONSET: f64 = 0.5;

/// The sign of each node in the hourglass mode, which an element's one point does not see.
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

impl Material {
    /// With a Young's modulus of `stiffness`.
    pub fn new(stiffness: f64, mass: f64) -> Self {
        Self { shear_modulus: stiffness / 4.0, mass }
    }
}

/// The two sides that meet at each corner of an element with these `values` at the nodes. For positions, their cross
/// product is the area that the element would have if it were all like that corner.
pub(super) fn corner_sides(element: &Element, values: &[DVec2]) -> [[DVec2; 2]; 4] {
    let at = element.nodes.map(|node| values[node]);
    CORNERS.map(|[own, next, last]| [at[next] - at[own], at[last] - at[own]])
}

/// G times the `values` at an element's nodes, for each of some `gradients`.
#[inline(always)]
fn measure(element: &Element, gradients: &[[DVec2; 4]; 4], values: &[DVec2]) -> [f64; 4] {
    let [a, b, c, d] = element.nodes.map(|node| values[node]);
    let sum = |by: &[DVec2; 4]| ((by[0] * a + by[1] * b) + (by[2] * c + by[3] * d)).element_sum();
    [sum(&gradients[0]), sum(&gradients[1]), sum(&gradients[2]), sum(&gradients[3])]
}

/// One element's part of the step, without the factor Δt.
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
        for (node, share) in lattice.mass_shares.iter().enumerate() {
            matrix.add(node, node, DMat2::IDENTITY * (mass * share * (1.0 + MASS_DAMPING * seconds)));
            impulses[node] += self.velocities[node] * (mass * share);
        }
        // Newmark's method keeps a wobble that the substep resolves. One that is too fast for it must die instead of
        // ringing, so it goes over into backward Euler as the square of the phase that the slowest wobble gains.
        let phase = shear_modulus / mass * seconds * seconds;
        let implicitness = self.retardation_time() / seconds + phase / (1.0 + phase);
        for element in &lattice.elements {
            let terms = self.terms(element, implicitness);
            for (row, &node) in element.nodes.iter().enumerate() {
                impulses[node] += terms.forces[row] * seconds;
                (0..=row)
                    .for_each(|column| matrix.add(node, element.nodes[column], terms.blocks[row][column] * seconds));
            }
        }
        matrix.factorize();
        let node_mass = mass / lattice.nodes.len() as f64;
        mobility.typical = (node_mass + 4.0 * shear_modulus * seconds * seconds).recip();
    }

    /// Seconds: viscosity over shear modulus. It makes the viscous stress the loss factor times the elastic one.
    fn retardation_time(&self) -> f64 {
        let (mut strain, mut rate) = (0.0, 0.0);
        for element in &self.lattice.elements {
            let gradients = self.shear_gradients(element);
            let square = |values| measure(element, &gradients, values).iter().map(|part| part * part).sum::<f64>();
            strain += element.area * square(self.positions);
            rate += element.area * square(self.velocities);
        }
        if rate > 0.0 {
            (LOSS_FACTOR * (strain / rate).sqrt()).clamp(MIN_RETARDATION_TIME, MAX_RETARDATION_TIME)
        } else {
            MIN_RETARDATION_TIME
        }
    }

    /// Of the two parts of s, and those of the hourglass mode.
    #[inline(always)]
    fn shear_gradients(&self, element: &Element) -> [[DVec2; 4]; 4] {
        let bending = 12f64.sqrt().recip() / self.lattice.side;
        [
            element.gradients.map(|slope| dvec2(slope.x, -slope.y) / 2.0),
            element.gradients.map(|slope| dvec2(slope.y, slope.x) / 2.0),
            HOURGLASS.map(|sign| dvec2(sign * bending, 0.0)),
            HOURGLASS.map(|sign| dvec2(0.0, sign * bending)),
        ]
    }

    fn bulk_modulus(&self) -> f64 {
        BULK_BY_SHEAR * self.material.shear_modulus + MIN_BULK_MODULUS
    }

    /// The shear's force is taken after `implicitness` of the substep.
    #[inline(always)]
    fn terms(&self, element: &Element, implicitness: f64) -> Terms {
        let (seconds, mut terms) = (self.seconds, Terms { blocks: [[DMat2::ZERO; 4]; 4], forces: [DVec2::ZERO; 4] });
        let (positions, gradients) = (element.nodes.map(|node| self.positions[node]), self.shear_gradients(element));
        let (strains, rates) =
            (measure(element, &gradients, self.positions), measure(element, &gradients, self.velocities));
        let square = strains.iter().map(|part| part * part).sum::<f64>();
        let (strain, softening) = (square / STIFFENING_STRAIN, SOFTENING * square / (square + SOFTENING_STRAIN));
        let modulus = 4.0 * self.material.shear_modulus * (1.0 - softening) * element.area;
        let stiffening = strain * strain;
        // Newmark's β, which is just enough to be stable at any stiffness.
        let beta = (1.0 - implicitness.min(1.0)) * (1.0 - implicitness.min(1.0)) / 4.0;
        let mut steepest = [DVec2::ZERO; 4];
        for ((gradient, part), rate) in gradients.into_iter().zip(strains).zip(rates) {
            let force = part * (1.0 + stiffening) - beta * seconds * rate;
            terms.add(gradient, modulus * force, modulus * seconds * (implicitness + beta + stiffening));
            (0..4).for_each(|node| steepest[node] += gradient[node] * part);
        }
        terms.add(steepest, 0.0, modulus * seconds * 4.0 * strain / STIFFENING_STRAIN);

        let along = |axis: usize| (0..4).map(|node| positions[node] * element.gradients[node][axis]).sum::<DVec2>();
        let (along_x, along_y, bulk) =
            (along(0), along(1), self.bulk_modulus() * (1.0 + stiffening.min(MAX_BULK_STIFFENING)) * element.area);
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
