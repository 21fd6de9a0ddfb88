//! Grid to particle (G2P): the bilinear gather of a particle's displacement and its change of velocity.
//!
//! With α the FLIP ratio, a particle's velocity becomes α v + (u_new − α u_old), which is α of FLIP and 1 − α of PIC.
//! The term in brackets is worked out on the faces, so that one interpolation serves both.

use wide::f32x4;

use crate::liquid::grid::{
    layout::{Layout, Location},
    quad::{Quad, QuadList},
};

/// For each face of the active quads: how far it moves a particle, in metres, and u_new − α u_old. The two lie side by
/// side, so that one load fetches both for two faces. All other faces are zero.
pub(crate) struct FaceUpdates {
    faces: [Vec<[f32; 2]>; 2],
    stride: usize,
}

impl FaceUpdates {
    pub fn new(layout: Layout) -> Self {
        Self { faces: [0, 1].map(|_| vec![[0.0; 2]; layout.cells()]), stride: layout.stride }
    }

    #[inline(always)]
    pub fn get(&self, axis: usize, face: usize) -> [f32; 2] {
        self.faces[axis][face]
    }

    #[inline(always)]
    pub fn set(&mut self, axis: usize, face: usize, update: [f32; 2]) {
        self.faces[axis][face] = update;
    }

    /// By the [index](Quad::index) of each quad.
    pub fn quads_mut(&mut self, axis: usize) -> &mut [[[f32; 2]; 4]] {
        self.faces[axis].as_chunks_mut().0
    }

    /// As it holds them for one quad.
    #[inline(always)]
    pub fn interleaved(displacement: f32x4, change: f32x4) -> [[f32; 2]; 4] {
        bytemuck::cast([displacement.unpack_lo(change), displacement.unpack_hi(change)])
    }

    #[inline(always)]
    pub fn add_displacement(&mut self, axis: usize, quad: Quad, metres: f32x4) {
        for ([displacement, _], more) in self.faces[axis][quad.cells()].iter_mut().zip(metres.to_array()) {
            *displacement += more;
        }
    }

    pub fn clear(&mut self, quads: &QuadList) {
        for faces in &mut self.faces {
            quads.iter().for_each(|quad| faces[quad.cells()].fill([0.0; 2]));
        }
    }

    pub fn interpolator(&self) -> Interpolator<'_> {
        let length = self.faces[0].len() - self.stride;
        Interpolator { rows: self.faces.each_ref().map(|faces| [&faces[..length], &faces[self.stride..][..length]]) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Interpolator<'a> {
    /// For each axis, its faces and those above them.
    rows: [[&'a [[f32; 2]]; 2]; 2],
}

impl Interpolator<'_> {
    /// The displacement in x and y, then the change of velocity in x and y: the lanes of a particle's motion.
    #[inline(always)]
    pub fn at(self, location: &Location) -> f32x4 {
        let [x, y, center_x, center_y] = location.offsets.to_array();
        let for_x = self.between_rows(0, location.faces[0], center_y);
        let for_y = self.between_rows(1, location.faces[1], y);
        let (left, right) = (for_x.unpack_lo(for_y), for_x.unpack_hi(for_y));
        left + (right - left) * f32x4::new([x, center_x, x, center_x])
    }

    /// The updates of a face and the one to its right, blended a share of the way `up` to those above.
    #[inline(always)]
    fn between_rows(self, axis: usize, face: usize, up: f32) -> f32x4 {
        let (below, above) = (two_faces(self.rows[axis][0], face), two_faces(self.rows[axis][1], face));
        below + (above - below) * f32x4::splat(up)
    }
}

#[inline(always)]
fn two_faces(row: &[[f32; 2]], first: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&row[first..first + 2]))
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};

    use super::*;
    use crate::{liquid::particles::motion::Motion, random::jitter};

    #[test]
    fn the_gather_is_exact_for_a_bilinear_field() {
        let size = dvec2(5.0, 3.0);
        let layout = Layout::new(size, 0.5);
        let field = |p: DVec2| [p.x + 2.0 * p.y, 3.0 - p.x * p.y, p.y - p.x, 0.5 * p.x * p.y];
        let mut updates = FaceUpdates::new(layout);
        for (axis, middle) in [dvec2(0.0, 0.25), dvec2(0.25, 0.0)].into_iter().enumerate() {
            for face in 0..layout.cells() {
                let value = field(layout.corner(face) + middle);
                updates.set(axis, face, [value[axis] as f32, value[2 + axis] as f32]);
            }
        }
        for position in (0..200).map(|i| (jitter(i) + 1.0) / 2.0 * size).chain([DVec2::ZERO, size]) {
            let location = layout.locator().locate(Motion::new(position, DVec2::ZERO));
            let found = updates.interpolator().at(&location).to_array();
            assert!(
                found.into_iter().zip(field(position)).all(|(found, exact)| (f64::from(found) - exact).abs() < 1e-4)
            );
        }
    }
}
