//! Viscosity and the friction of sand, solved together and implicitly.
//!
//! The unknown is the shear stress s, in the units of pressure: `s[0]` = τxx = −τyy at each cell's centre,
//! and `s[1]` = τxy at its bottom left corner. With D the strain and M the faces' masses, it must satisfy
//!
//! ```text
//! u = u₀ − M⁻¹Dᵀs          s = viscosity · Du + strength · Du / |Du|, or |s| ≤ strength where Du = 0
//! ```
//!
//! Each iteration raises s by a safe step along Du, and pulls it back onto that law. Whether or not it has
//! converged, the force is the divergence of a symmetric stress, so it cannot slow a fall or a spin, and no
//! viscosity makes it unstable. It starts from the last substep's stress. A heap therefore settles on the
//! stress that holds it exactly, and does not creep as a very thick liquid would.
//!
//! Shear alone would let a stretched thread of honey swell instead of pulling back. So in a thick liquid a
//! change of pressure is solved for too, in the same way, and the pressure solve then only finishes it.
//!
//! The steps are those of Chebyshev polynomials of the fourth kind (Lottes, 2023), whose error is never
//! below −⅓ of the start's. A faster method with a larger overshoot would ring from substep to substep.

use wide::f32x4;

use super::{
    Substep,
    grips::Grips,
    memory::Memory,
    plane::{Layout, Plane, largest},
};
use crate::lanes::unit;

/// Each iteration makes a rigid material about 0.3 cells a substep stiffer, as a speed of sound.
/// A thin liquid gets only the first number of them.
const ITERATIONS: (usize, usize) = (2, 24);

/// The lists of sites.
const GRAINY: usize = 0;
const THICK: usize = 1;
const THIN: usize = 2;

/// The share of the largest stable step that is taken.
const MARGIN: f32 = 0.95;

/// The share of that which goes to the pressure, where it is solved for.
const BULK: f32 = 0.3;

/// How one of the two stresses answers strain, in each cell.
pub(super) struct Law {
    pub viscosity: Plane,
    /// The stress at which it starts to slip.
    pub strength: Plane,
}

/// What a solve works on. Everything counts only in the grid's active quads.
pub(super) struct Problem {
    pub laws: [Law; 2],
    /// u₀, and M⁻¹. A face in a solid has that solid's velocity, and no mobility.
    pub start: [Plane; 2],
    pub mobility: [Plane; 2],
    /// At least the mobility, with that of any body that the face belongs to. It is zero on a face with
    /// nothing to hold on to.
    pub looseness: [Plane; 2],
    /// 1 in the cells whose pressure is solved for.
    pub is_bulk: Plane,
    pub grips: Grips,
}

impl Problem {
    pub fn new(layout: Layout) -> Self {
        Self {
            laws: [0, 1].map(|_| Law { viscosity: Plane::new(layout), strength: Plane::new(layout) }),
            start: Plane::pair(layout),
            mobility: Plane::pair(layout),
            looseness: Plane::pair(layout),
            is_bulk: Plane::new(layout),
            grips: Grips::default(),
        }
    }
}

pub(super) struct Stress {
    /// The result, in the active quads.
    pub velocity: [Plane; 2],
    /// The change of pressure, which is zero outside `bulky`; its last change, and its step.
    bulk: [Plane; 3],
    bulky: Vec<usize>,
    /// These three are zero outside `sites`.
    stress: [Plane; 2],
    change: [Plane; 2],
    /// The square of the trial stress over the strength.
    strained: [Plane; 2],
    trial: [Plane; 2],
    memory: [Memory; 2],
    /// Zero where there is no stress to solve for.
    step: [Plane; 2],
    /// The quads with any stress: those with strength, then those of thick and of thin liquids.
    sites: [Vec<usize>; 3],
    /// The quads with faces that the first two push, and the rest with any that are pushed.
    faces: [Vec<usize>; 2],
    is_stiff: Vec<bool>,
    stride: usize,
}

/// What the four faces around each stress hold: two on the x axis, then two on the y axis.
#[inline(always)]
pub(super) fn faces_around(faces: &[Plane; 2], kind: usize, quad: usize) -> [f32x4; 4] {
    let [x, y] = faces;
    if kind == 0 {
        [x.after(0, quad), x.at(quad), y.at(quad), y.after(1, quad)]
    } else {
        [x.at(quad), x.before(1, quad), y.at(quad), y.before(0, quad)]
    }
}

/// Du.
#[inline(always)]
fn strain(velocity: &[Plane; 2], kind: usize, quad: usize) -> f32x4 {
    let [a, b, c, d] = faces_around(velocity, kind, quad);
    (a - b) + (c - d)
}

/// −Dᵀs.
#[inline(always)]
pub(super) fn force([normal, shear]: &[Plane; 2], axis: usize, quad: usize) -> f32x4 {
    let stretch = normal.at(quad) - normal.before(axis, quad);
    (shear.after(1 - axis, quad) - shear.at(quad)) + if axis == 0 { stretch } else { -stretch }
}

impl Stress {
    pub fn new(layout: Layout) -> Self {
        let pair = || Plane::pair(layout);
        let (sites, faces) = Default::default();
        Self {
            velocity: pair(),
            bulk: [0; 3].map(|_| Plane::new(layout)),
            bulky: Vec::new(),
            stress: pair(),
            change: pair(),
            strained: pair(),
            trial: pair(),
            memory: [0, 1].map(|_| Memory::new(layout)),
            step: pair(),
            sites,
            faces,
            is_stiff: vec![false; layout.cells() / 4],
            stride: layout.stride,
        }
    }

    pub fn solve(&mut self, problem: &mut Problem, active: &[usize], retired: &[usize], substep: Substep) {
        for plane in [&mut self.stress, &mut self.change, &mut self.strained, &mut self.step].into_iter().flatten() {
            plane.clear(retired);
        }
        self.forget(retired);
        let stiffness = self.prepare(problem, active, substep);
        let wanted = if self.sites[GRAINY].is_empty() { 3.0 * stiffness.sqrt() } else { f32::INFINITY };
        self.push(problem, true);
        for iteration in 1..=(wanted.ceil() as usize).clamp(ITERATIONS.0, ITERATIONS.1) {
            let kept = (2.0 * iteration as f32 - 3.0) / (2.0 * iteration as f32 + 1.0);
            let (kept, length) = (f32x4::splat(kept), f32x4::splat(2.0 * (1.0 + kept)));
            let with_thin = iteration <= ITERATIONS.0;
            self.press(kept, length);
            for list in THICK..=if with_thin { THIN } else { THICK } {
                self.flow::<0>(list, problem, kept, length);
                self.flow::<1>(list, problem, kept, length);
            }
            self.try_step::<0>(problem, kept, length);
            self.try_step::<1>(problem, kept, length);
            self.slip::<0>(problem, length);
            self.slip::<1>(problem, length);
            self.push(problem, with_thin);
        }
        for (memory, stress) in self.memory.iter_mut().zip(&self.stress) {
            self.sites.iter().for_each(|sites| memory.learn(stress, sites, substep));
        }
    }

    pub fn forget(&mut self, quads: &[usize]) {
        self.memory.iter_mut().for_each(|memory| memory.forget(quads));
    }

    /// Adds the change of pressure that went into the result.
    pub fn hand_over(&self, pressure: &mut Plane) {
        self.bulky.iter().for_each(|&quad| pressure.set(quad, pressure.at(quad) + self.bulk[0].at(quad)));
    }

    fn press(&mut self, kept: f32x4, length: f32x4) {
        let [pressure, change, step] = &mut self.bulk;
        for &quad in &self.bulky {
            let [right, left, below, above] = faces_around(&self.velocity, 0, quad);
            let rise = kept * change.at(quad) + length * step.at(quad) * ((left - right) + (below - above));
            change.set(quad, rise);
            pressure.set(quad, pressure.at(quad) + rise);
        }
    }

    /// Finds the steps and the lists. Returns the largest viscosity over its step.
    fn prepare(&mut self, problem: &Problem, active: &[usize], substep: Substep) -> f32 {
        let mut stiffest: f32 = 0.0;
        self.sites.iter_mut().flat_map(|list| list.drain(..)).for_each(|quad| self.is_stiff[quad / 4] = false);
        self.bulk.iter_mut().for_each(|plane| plane.clear(&self.bulky));
        self.bulky.clear();
        for &quad in active {
            let (is_bulk, [a, b, c, d]) = (problem.is_bulk.at(quad), faces_around(&problem.looseness, 0, quad));
            let mut any = is_bulk.simd_gt(f32x4::ZERO) & ((a + b) + (c + d)).simd_gt(f32x4::splat(1e-3));
            if any.any() {
                self.bulk[2].set(quad, any & (f32x4::splat(MARGIN * BULK / 2.0) / ((a + b) + (c + d))));
                self.bulky.push(quad);
            }
            let (mut stiffness, mut strength) = (f32x4::ZERO, f32x4::ZERO);
            let share = (1.0 - unit(problem.is_bulk.around(quad) + problem.is_bulk.at_cells(quad)) * BULK) * MARGIN;
            for (kind, law) in problem.laws.iter().enumerate() {
                let [a, b, c, d] = faces_around(&problem.looseness, kind, quad);
                let resistance = law.viscosity.at(quad) + law.strength.at(quad);
                let is_site = a.fast_min(b).fast_min(c.fast_min(d)).fast_min(resistance).simd_gt(f32x4::ZERO);
                // Gershgorin's bound on DM⁻¹Dᵀ. The two kinds of stress meet only where the masses differ.
                let bound =
                    ((a + b) + (c + d)) * 2.0 + ((a - c).abs() + (a - d).abs()) + ((b - c).abs() + (b - d).abs());
                let is_site = is_site & bound.simd_gt(f32x4::splat(1e-3));
                let step = is_site & (share / bound);
                // The stress stays in its cell while the liquid moves on. Left to a lighter one, it would fling it.
                let lighter =
                    (step / self.step[kind].at(quad).fast_max(f32x4::splat(1e-20)) * 1.02).fast_min(f32x4::ONE);
                self.stress[kind].set(quad, self.memory[kind].recall(quad, lighter, substep));
                self.step[kind].set(quad, step);
                self.change[kind].set(quad, f32x4::ZERO);
                self.strained[kind].set(quad, f32x4::ZERO);
                let [a, b, c, d] = faces_around(&problem.mobility, kind, quad);
                let heaviest = a.fast_min(b).fast_min(c.fast_min(d));
                stiffness = stiffness.fast_max(is_site & (law.viscosity.at(quad) * heaviest * 8.0));
                strength = strength.fast_max(is_site & law.strength.at(quad));
                any |= is_site;
            }
            if any.any() {
                let (stiffness, is_grainy) = (largest(stiffness), largest(strength) > 0.0);
                let list = if is_grainy {
                    GRAINY
                } else if stiffness > 0.5 || self.bulky.last() == Some(&quad) {
                    THICK
                } else {
                    THIN
                };
                self.sites[list].push(quad);
                (self.is_stiff[quad / 4], stiffest) = (list != THIN, stiffest.max(stiffness));
            }
        }
        self.list_faces(problem, active);
        stiffest
    }

    fn list_faces(&mut self, problem: &Problem, active: &[usize]) {
        self.faces.iter_mut().for_each(Vec::clear);
        for &quad in active {
            (0..2).for_each(|axis| self.velocity[axis].set(quad, problem.start[axis].at(quad)));
            let [normal, shear] = &self.step;
            let near = (normal.at(quad) + normal.before(0, quad) + normal.before(1, quad))
                + (shear.at(quad) + shear.after(0, quad) + shear.after(1, quad));
            let around = [quad, quad + 4, quad.wrapping_sub(4), quad + self.stride, quad.wrapping_sub(self.stride)];
            if around.iter().any(|other| self.is_stiff.get(other / 4) == Some(&true)) {
                self.faces[0].push(quad);
            } else if near.simd_gt(f32x4::ZERO).any() {
                self.faces[1].push(quad);
            }
        }
    }

    /// Works out the velocities from the stress.
    fn push(&mut self, problem: &mut Problem, with_thin: bool) {
        for quads in &self.faces[..1 + usize::from(with_thin)] {
            for &quad in quads {
                for axis in 0..2 {
                    let force =
                        force(&self.stress, axis, quad) + (self.bulk[0].before(axis, quad) - self.bulk[0].at(quad));
                    let change = problem.mobility[axis].at(quad) * force;
                    self.velocity[axis].set(quad, problem.start[axis].at(quad) + change);
                }
            }
        }
        problem.grips.push(&self.stress, &mut self.velocity);
    }

    /// The stress after a step along the strain, and the step's size.
    #[inline(always)]
    fn stepped(&self, kind: usize, quad: usize, kept: f32x4, length: f32x4) -> (f32x4, f32x4) {
        let step = self.step[kind].at(quad) * length;
        (
            self.stress[kind].at(quad) + kept * self.change[kind].at(quad) + step * strain(&self.velocity, kind, quad),
            step,
        )
    }

    #[inline(always)]
    fn accept(&mut self, kind: usize, quad: usize, stress: f32x4) {
        // Far from any strain, a stress would dwindle into the denormal range.
        let stress = stress & stress.abs().simd_gt(f32x4::splat(1e-15));
        self.change[kind].set(quad, stress - self.stress[kind].at(quad));
        self.stress[kind].set(quad, stress);
    }

    /// A whole iteration, where nothing has any strength.
    fn flow<const KIND: usize>(&mut self, list: usize, problem: &Problem, kept: f32x4, length: f32x4) {
        for index in 0..self.sites[list].len() {
            let quad = self.sites[list][index];
            let ((trial, step), viscosity) =
                (self.stepped(KIND, quad, kept, length), problem.laws[KIND].viscosity.at(quad));
            self.accept(KIND, quad, trial * viscosity / (viscosity + step + 1e-20));
        }
    }

    fn try_step<const KIND: usize>(&mut self, problem: &Problem, kept: f32x4, length: f32x4) {
        for &quad in &self.sites[GRAINY] {
            let ((trial, _), strength) = (self.stepped(KIND, quad, kept, length), problem.laws[KIND].strength.at(quad));
            let share = (trial.abs() / (strength + 1e-12)).fast_min(f32x4::splat(2.0)) & strength.simd_gt(f32x4::ZERO);
            self.trial[KIND].set(quad, trial);
            self.strained[KIND].set(quad, share * share);
        }
    }

    /// Pulls the trial back onto the law. The other kind of stress lies around this one, and uses up the
    /// same share of the strength here as it does there.
    fn slip<const KIND: usize>(&mut self, problem: &Problem, length: f32x4) {
        for index in 0..self.sites[GRAINY].len() {
            let (quad, law) = (self.sites[GRAINY][index], &problem.laws[KIND]);
            let (trial, strength, viscosity) =
                (self.trial[KIND].at(quad), law.strength.at(quad), law.viscosity.at(quad));
            let other = if KIND == 0 { self.strained[1].at_corners(quad) } else { self.strained[0].at_cells(quad) };
            let size = (trial * trial + other * strength * strength * 0.25 + 1e-24).sqrt();
            let all = viscosity + self.step[KIND].at(quad) * length + 1e-12;
            let held = size * viscosity + strength.fast_min(size) * (all - viscosity);
            self.accept(KIND, quad, trial * held / (size * all));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};

    use super::{super::plane::tests::noise, *};

    #[test]
    fn any_stress_leaves_momentum_and_spin_alone_and_a_huge_viscosity_leaves_little_else() {
        let layout = Layout::new(DVec2::splat(14.0), 1.0);
        let active: Vec<usize> = (0..layout.cells()).step_by(4).collect();
        let inside = |cell: usize| (layout.corner(cell) - 7.0).length() < 5.0;
        let mut problem = Problem::new(layout);
        problem.start = [noise(layout, 0), noise(layout, 1)];
        for cell in (0..layout.cells()).filter(|&cell| inside(cell)) {
            for axis in 0..2 {
                let mobility = 1.0 + (cell % 3 + axis) as f32 / 2.0;
                (problem.mobility[axis][cell], problem.looseness[axis][cell]) = (mobility, mobility);
                problem.laws[axis].viscosity[cell] = 1e6;
            }
        }
        let mut stress = Stress::new(layout);
        stress.solve(&mut problem, &active, &[], Substep { seconds: 1.0, recent: 1.0, ..Substep::default() });

        let totals = |velocity: &[Plane; 2]| {
            let faces = (0..layout.cells()).filter(|&cell| inside(cell)).flat_map(|cell| [(0, cell), (1, cell)]);
            faces.fold((DVec2::ZERO, 0.0, 0.0), |(momentum, spin, shear), (axis, face)| {
                let own = DVec2::AXES[axis] * f64::from(velocity[axis][face] / problem.mobility[axis][face]);
                let place = layout.corner(face) + [dvec2(0.0, 0.5), dvec2(0.5, 0.0)][axis];
                let strain = strain(velocity, axis, face).to_array()[0] * f32::from(stress.step[axis][face] > 0.0);
                (momentum + own, spin + place.perp_dot(own), shear + strain.abs())
            })
        };
        let (before, after) = (totals(&problem.start), totals(&stress.velocity));
        assert!(before.0.distance(after.0) < 1e-4 && (before.1 - after.1).abs() < 1e-3, "{before:?} {after:?}");
        assert!(after.2 < 0.05 * before.2, "{before:?} {after:?}");
    }
}
