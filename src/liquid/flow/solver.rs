//! Conjugate gradients, preconditioned by multigrid. It takes a handful of iterations at any grid size.

use wide::f32x4;

use super::{
    coupling::Coupling,
    multigrid::{Level, Multigrid},
    plane::{Layout, Plane, total},
};

/// A right-hand side whose square is below this is zero. It keeps the sums out of the denormal range.
const NEGLIGIBLE: f32 = 1e-20;

pub(super) struct Solver {
    /// Its fine level holds the matrix. The `rhs` there is the residual, so a solve uses it up.
    pub multigrid: Multigrid,
    direction: Plane,
}

impl Solver {
    pub fn new(layout: Layout) -> Self {
        Self { multigrid: Multigrid::new(layout), direction: Plane::new(layout) }
    }

    /// Three planes that hold nothing between solves, for other phases to work in. They are zero outside the
    /// active quads, and whoever borrows them must leave them so.
    pub fn scratch(&mut self) -> [&mut Plane; 3] {
        [&mut self.direction, &mut self.multigrid.fine.solution, &mut self.multigrid.fine.scratch]
    }

    /// Improves `x` until the residual is `tolerance` times the right-hand side, or for `most`
    /// iterations, and returns how many it took. `x` must be zero where there is no unknown. The `bodies` add
    /// the terms that the multigrid leaves out.
    pub fn solve(&mut self, x: &mut Plane, bodies: &Coupling, tolerance: f32, most: usize) -> usize {
        let Self { multigrid, direction } = self;
        let start = dot(&multigrid.fine.quads, &multigrid.fine.rhs, &multigrid.fine.rhs);
        let goal = (start * tolerance * tolerance).max(NEGLIGIBLE);

        // The guess is only a first direction, so a stale one is scaled down and does no harm.
        for &quad in &multigrid.fine.quads {
            direction.set(quad, x.at(quad));
            x.set(quad, f32x4::ZERO);
        }
        let slope = dot(&multigrid.fine.quads, &multigrid.fine.rhs, direction);
        let mut residual =
            if slope > NEGLIGIBLE { line_search(&mut multigrid.fine, bodies, direction, slope, x) } else { start };

        let mut last_slope = f32::INFINITY;
        for iteration in 0..most {
            if residual <= goal {
                return iteration;
            }
            multigrid.cycle();
            let level = &mut multigrid.fine;
            let slope = dot(&level.quads, &level.rhs, &level.solution);
            if slope <= NEGLIGIBLE {
                return iteration;
            }
            let kept = f32x4::splat(slope / last_slope);
            for &quad in &level.quads {
                direction.set(quad, level.solution.at(quad) + kept * direction.at(quad));
            }
            residual = line_search(level, bodies, direction, slope, x);
            last_slope = slope;
        }
        most
    }
}

/// Moves `x` to the best point along `direction`, and returns the square of the new residual.
fn line_search(level: &mut Level, bodies: &Coupling, direction: &Plane, slope: f32, x: &mut Plane) -> f32 {
    let mut curvature = f32x4::ZERO;
    for &quad in &level.quads {
        let image = level.apply(direction, quad);
        level.scratch.set(quad, image);
        curvature += image * direction.at(quad);
    }
    let curvature = total(curvature) + bodies.apply(direction, &mut level.scratch);
    let length = f32x4::splat(if curvature > 1e-6 * slope { slope / curvature } else { 0.0 });
    let mut squares = f32x4::ZERO;
    for &quad in &level.quads {
        x.set(quad, x.at(quad) + length * direction.at(quad));
        let residual = level.rhs.at(quad) - length * level.scratch.at(quad);
        level.rhs.set(quad, residual);
        squares += residual * residual;
    }
    total(squares)
}

fn dot(quads: &[usize], a: &Plane, b: &Plane) -> f32 {
    total(quads.iter().fold(f32x4::ZERO, |sum, &quad| sum + a.at(quad) * b.at(quad)))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;

    /// A square pool of `side` cells, open at the top, whose floor takes a unit of flow in every column.
    fn pool(side: usize) -> (Solver, Layout) {
        let layout = Layout::new(DVec2::splat(side as f64), 1.0);
        let mut solver = Solver::new(layout);
        let fine = &mut solver.multigrid.fine;
        fine.quads.extend((0..layout.cells()).step_by(4));
        for (row, column) in (1..=side).flat_map(|row| (1..=side).map(move |column| (row, column))) {
            let cell = row * layout.stride + column;
            fine.links[0][cell] = f32::from(column > 1);
            fine.links[1][cell] = f32::from(row > 1);
            fine.leak[cell] = f32::from(row == side);
            fine.rhs[cell] = f32::from(row == 1);
        }
        solver.multigrid.prepare();
        (solver, layout)
    }

    #[test]
    fn hydrostatic_pressure_takes_a_few_iterations_at_any_depth() {
        for side in [3, 30, 301] {
            let (mut solver, layout) = pool(side);
            let mut pressure = Plane::new(layout);
            let iterations = solver.solve(&mut pressure, &Coupling::default(), 1e-4, 100);
            assert!(iterations <= 12, "{iterations} iterations at a depth of {side}");
            for row in 1..=side {
                let depth = (side + 1 - row) as f32;
                assert!((pressure[row * layout.stride + 2] / depth - 1.0).abs() < 2e-3);
            }
        }
    }

    #[test]
    fn a_guess_of_the_right_shape_needs_no_iterations() {
        let (mut solver, layout) = pool(30);
        let mut pressure = Plane::new(layout);
        for (row, column) in (1..=30).flat_map(|row| (1..=30).map(move |column| (row, column))) {
            pressure[row * layout.stride + column] = 7.0 * (31 - row) as f32;
        }
        assert_eq!(solver.solve(&mut pressure, &Coupling::default(), 1e-4, 100), 0);
        assert!((pressure[layout.stride + 1] - 30.0).abs() < 1e-3);
    }
}
