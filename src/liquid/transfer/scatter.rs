//! The inner loop of particle to grid: each particle adds its bilinear weights with aligned stores, into accumulators
//! that belong to the nodes on its left.

use std::cell::Cell;

use wide::f32x4;

use crate::{
    lanes::hoisted,
    liquid::{
        grid::layout::{Layout, Location, PARTICLES_PER_CELL},
        particles::motion::Motion,
    },
};

/// After a particle that reaches past the rows at hand, so many are taken to be like it.
const RUN_AT_BORDER: usize = 16;

/// What particles have handed to each node of some rows, and to its neighbours.
pub(super) struct Accumulators<'a> {
    /// Of the first of those nodes.
    pub first_row: usize,
    /// For the node itself, the one to its right, the one above, and above right.
    pub density: &'a mut [f32x4],
    /// For each axis: the mass for its face and the one to its right, and then the momentum for both.
    pub faces: [&'a mut [f32x4]; 2],
    /// All ones where the density was added to.
    pub is_occupied: &'a mut [u8],
}

/// The bilinear weights of one material's particles.
#[derive(Clone, Copy)]
struct Weights {
    /// The weights of left and right are the first, plus the second times the offset.
    across: [f32x4; 2],
    /// The same for below and above, times the volume of a particle.
    up: [f32x4; 2],
    mass: f32x4,
}

impl Weights {
    fn new(relative_density: f32) -> Self {
        let volume = PARTICLES_PER_CELL.recip();
        let [left, rightward, below, upward, mass] = hoisted([
            f32x4::new([1.0, 0.0, 1.0, 0.0]),
            f32x4::new([-1.0, 1.0, -1.0, 1.0]),
            f32x4::new([1.0, 1.0, 0.0, 0.0]) * volume,
            f32x4::new([-1.0, -1.0, 1.0, 1.0]) * volume,
            f32x4::splat(relative_density),
        ]);
        Self { across: [left, rightward], up: [below, upward], mass }
    }

    /// What a particle adds to the density, and for each axis to the faces of its own row and of the one above.
    #[inline(always)]
    fn of(self, particle: Motion, at: &Location) -> (f32x4, [[f32x4; 2]; 2]) {
        let [x, y, center_x, center_y] = at.offsets.to_array().map(f32x4::splat);
        let [across, center_across] = [x, center_x].map(|x| self.across[0] + self.across[1] * x);
        let ([one, other, ..], [.., momentum_x, momentum_y]) =
            (self.mass.to_array(), (bytemuck::cast::<_, f32x4>(particle) * self.mass).to_array());
        let to_faces = |momentum: f32, across: f32x4, up: f32x4| {
            let both_rows = across * f32x4::new([one, other, momentum, momentum]);
            [both_rows - both_rows * up, both_rows * up]
        };
        let density = center_across * (self.up[0] + self.up[1] * center_y);
        (density, [to_faces(momentum_x, across, center_y), to_faces(momentum_y, center_across, y)])
    }
}

impl Accumulators<'_> {
    /// Adds the `particles` in their order, as far as they reach these rows of a window.
    pub fn scatter(&mut self, mut particles: &[Motion], relative_density: f32, layout: Layout) {
        let weights = Weights::new(relative_density);
        while !particles.is_empty() {
            let left = &particles[self.scatter_while_within(particles, weights, layout)..];
            let (at_border, rest) = left.split_at(left.len().min(RUN_AT_BORDER));
            self.scatter_at_border(at_border, weights, layout);
            particles = rest;
        }
    }

    /// Returns how many it added before one reached another row.
    #[inline(never)] // Alone, its loop keeps all that it needs in registers.
    fn scatter_while_within(&mut self, particles: &[Motion], weights: Weights, layout: Layout) -> usize {
        let (locator, stride) = (layout.locator().counting_from_row(self.first_row), layout.stride);
        let Some(length) = self.density.len().checked_sub(stride) else { return 0 };
        let (density, is_occupied) = (&mut self.density[..length], &mut self.is_occupied[..length]);
        let faces = self.faces.each_mut().map(|faces| {
            let faces = Cell::from_mut(&mut **faces).as_slice_of_cells();
            [&faces[..length], &faces[stride..][..length]]
        });
        for (done, &particle) in particles.iter().enumerate() {
            let at = locator.locate(particle);
            if at.center >= length || at.faces[0] >= length || at.faces[1] >= length {
                return done;
            }
            let (to_density, to_faces) = weights.of(particle, &at);
            density[at.center] += to_density;
            is_occupied[at.center] = u8::MAX;
            for axis in 0..2 {
                for (row, share) in faces[axis].into_iter().zip(to_faces[axis]) {
                    row[at.faces[axis]].update(|sum| sum + share);
                }
            }
        }
        particles.len()
    }

    fn scatter_at_border(&mut self, particles: &[Motion], weights: Weights, layout: Layout) {
        let (locator, first) = (layout.locator(), self.first_row * layout.stride);
        for &particle in particles {
            let at = locator.locate(particle);
            let ((to_density, to_faces), center) = (weights.of(particle, &at), at.center.wrapping_sub(first));
            if let Some(density) = self.density.get_mut(center) {
                *density += to_density;
                self.is_occupied[center] = u8::MAX;
            }
            for (axis, shares) in to_faces.into_iter().enumerate() {
                for (step, share) in [0, layout.stride].into_iter().zip(shares) {
                    if let Some(sum) = self.faces[axis].get_mut((at.faces[axis] + step).wrapping_sub(first)) {
                        *sum += share;
                    }
                }
            }
        }
    }
}
