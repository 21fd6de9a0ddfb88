//! Conjugate gradients, preconditioned by multigrid (MGPCG). It takes a handful of iterations at any grid size.

use wide::f32x4;

use super::{
    body_coupling::BodyCoupling,
    multigrid::{Level, Multigrid},
    pocket_coupling::PocketCoupling,
};
use crate::{
    lanes::horizontal_sum,
    liquid::grid::{layout::Layout, plane::Plane},
};

/// A squared norm below this is zero. It keeps the sums out of the denormal range.
pub(crate) const NEGLIGIBLE: f32 = 1e-20;

/// The longest step along a direction, as a multiple of it. A direction that asks for more lies in the null space.
pub(crate) const MAX_STEP: f32 = 1e6;

/// As a share of the right-hand side's norm: the least residual that is asked for, which rounding still allows.
const MIN_RESIDUAL: f32 = 1e-5;

/// When to stop.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// The norm of the residual over that of the right-hand side.
    pub residual: f32,
    pub max_iterations: usize,
    /// A squared norm to take in place of that one, where it is mostly a known pressure that drives no flow.
    pub reference: Option<f32>,
}

/// Scratch.
pub(crate) struct Pcg {
    /// Its fine level holds the matrix. The `rhs` there is the residual, so a solve uses it up.
    pub multigrid: Multigrid,
    direction: Plane,
}

impl Pcg {
    pub fn new(layout: Layout) -> Self {
        Self { multigrid: Multigrid::new(layout), direction: Plane::new(layout) }
    }

    /// Three planes that hold nothing between solves, for other phases to work in. They are zero outside the active
    /// quads, and whoever borrows them must leave them so.
    pub fn spare_planes(&mut self) -> [&mut Plane; 3] {
        self.rhs_and_spare_planes().1
    }

    pub fn rhs_and_spare_planes(&mut self) -> (&mut Plane, [&mut Plane; 3]) {
        let Level { rhs, solution, scratch, .. } = &mut self.multigrid.fine;
        (rhs, [&mut self.direction, solution, scratch])
    }

    /// Solves for `x`, which holds a warm start and must be zero where there is no unknown. The `bodies` add the terms
    /// that the multigrid leaves out, and the `pockets` their own unknowns. Returns how many iterations it took.
    pub fn solve(
        &mut self,
        x: &mut Plane,
        bodies: &BodyCoupling,
        pockets: &mut PocketCoupling,
        tolerance: Tolerance,
    ) -> usize {
        let Self { multigrid, direction } = self;
        let Level { matrix, rhs, .. } = &multigrid.fine;
        // The warm start is only a first direction, so a stale one is scaled down and does no harm.
        let zero = f32x4::ZERO;
        let sums = matrix.quads.update_and_sum([&mut *direction, &mut *x], (zero, zero), |quad, [_, guess], sums| {
            *sums = (sums.0 + rhs.at(quad) * rhs.at(quad), sums.1 + rhs.at(quad) * guess);
            [guess, zero]
        });
        pockets.unknowns.iter_mut().for_each(|each| each.direction = std::mem::take(&mut each.change));
        let initial = horizontal_sum(sums.0) + pockets.sum(|each| each.residual * each.residual);
        let r_dot_z = horizontal_sum(sums.1) + pockets.sum(|each| each.residual * each.direction);
        let least = if tolerance.reference.is_some() { initial * MIN_RESIDUAL * MIN_RESIDUAL } else { 0.0 };
        let reference = tolerance.reference.unwrap_or(initial);
        let goal = (reference * tolerance.residual * tolerance.residual).max(least).max(NEGLIGIBLE);
        let mut residual = if r_dot_z > NEGLIGIBLE {
            line_search(&mut multigrid.fine, bodies, pockets, direction, r_dot_z, x)
        } else {
            initial
        };

        let mut last_r_dot_z = f32::INFINITY;
        for iteration in 0..tolerance.max_iterations {
            if residual <= goal {
                return iteration;
            }
            // z = M⁻¹r, and d = z + βd.
            let r_dot_z = pockets.restrict(&mut multigrid.fine.rhs) + multigrid.v_cycle();
            let level = &mut multigrid.fine;
            pockets.prolong(&mut level.rhs, &mut level.solution);
            if r_dot_z <= NEGLIGIBLE {
                return iteration;
            }
            let beta = r_dot_z / last_r_dot_z;
            pockets.unknowns.iter_mut().for_each(|each| each.direction = each.preconditioned + beta * each.direction);
            let beta = f32x4::splat(beta);
            level.matrix.quads.update([&mut *direction], |quad, [last]| [level.solution.at(quad) + beta * last]);
            residual = line_search(level, bodies, pockets, direction, r_dot_z, x);
            last_r_dot_z = r_dot_z;
        }
        tolerance.max_iterations
    }
}

/// x += αd and r −= αAd, with α = r·z / d·Ad. Returns the new r·r.
fn line_search(
    level: &mut Level,
    bodies: &BodyCoupling,
    pockets: &mut PocketCoupling,
    direction: &Plane,
    r_dot_z: f32,
    x: &mut Plane,
) -> f32 {
    let Level { matrix, rhs, scratch: product, .. } = level;
    let curvature = matrix.quads.update_and_sum([&mut *product], f32x4::ZERO, |quad, _, curvature| {
        let product = matrix.apply(direction, quad);
        *curvature += product * direction.at(quad);
        [product]
    });
    let curvature =
        horizontal_sum(curvature) + pockets.apply(direction, product) + bodies.apply(direction, product, pockets);
    let alpha = if curvature > MAX_STEP.recip() * r_dot_z { r_dot_z / curvature } else { 0.0 };
    for each in &mut pockets.unknowns {
        (each.change, each.residual) = (each.change + alpha * each.direction, each.residual - alpha * each.product);
    }
    let alpha = f32x4::splat(alpha);
    pockets.sum(|each| each.residual * each.residual)
        + horizontal_sum(matrix.quads.update_and_sum([x, rhs], f32x4::ZERO, |quad, [x, residual], squares| {
            let residual = residual - alpha * product.at(quad);
            *squares += residual * residual;
            [x + alpha * direction.at(quad), residual]
        }))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;

    const TIGHT: Tolerance = Tolerance { residual: 1e-4, max_iterations: 100, reference: None };

    /// A square pool of `side` cells, open at the top, whose floor takes a unit of flow in every column.
    fn pool(side: usize) -> (Pcg, Layout) {
        let layout = Layout::new(DVec2::splat(side as f64), 1.0);
        let mut pcg = Pcg::new(layout);
        let fine = &mut pcg.multigrid.fine;
        (0..layout.cells()).step_by(4).for_each(|cell| fine.matrix.quads.push(cell));
        for (row, column) in (1..=side).flat_map(|row| (1..=side).map(move |column| (row, column))) {
            let cell = row * layout.stride + column;
            fine.matrix.off_diagonal[0][cell] = f32::from(column > 1);
            fine.matrix.off_diagonal[1][cell] = f32::from(row > 1);
            fine.matrix.dirichlet[cell] = f32::from(row == side);
            fine.rhs[cell] = f32::from(row == 1);
        }
        pcg.multigrid.build_hierarchy();
        (pcg, layout)
    }

    #[test]
    fn hydrostatic_pressure_takes_a_few_iterations_at_any_depth() {
        for side in [3, 30, 301] {
            let (mut pcg, layout) = pool(side);
            let mut pressure = Plane::new(layout);
            let iterations = pcg.solve(&mut pressure, &BodyCoupling::default(), &mut PocketCoupling::default(), TIGHT);
            assert!(iterations <= 12, "{iterations} iterations at a depth of {side}");
            for row in 1..=side {
                let depth = (side + 1 - row) as f32;
                assert!((pressure[row * layout.stride + 2] / depth - 1.0).abs() < 2e-3);
            }
        }
    }

    #[test]
    fn a_guess_of_the_right_shape_needs_no_iterations() {
        let (mut pcg, layout) = pool(30);
        let mut pressure = Plane::new(layout);
        for (row, column) in (1..=30).flat_map(|row| (1..=30).map(move |column| (row, column))) {
            pressure[row * layout.stride + column] = 7.0 * (31 - row) as f32;
        }
        assert_eq!(pcg.solve(&mut pressure, &BodyCoupling::default(), &mut PocketCoupling::default(), TIGHT), 0);
        assert!((pressure[layout.stride + 1] - 30.0).abs() < 1e-3);
    }
}
