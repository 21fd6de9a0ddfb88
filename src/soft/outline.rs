//! The outline of a soft body as it stands, in the body's own frame, and the questions that can be asked of it.

use std::{f32::consts::FRAC_1_SQRT_2, ops::Range};

use glam::DVec2;
use wide::f32x4;

use super::{lattice::Lattice, quadratic::first_root};
use crate::{
    geometry::{Aabb, Hit, along_segment},
    lanes::saturate,
};

/// So many edges in a row share a bounding box, and a SIMD register.
const RUN: usize = 4;

/// As a share of an edge: how far past its ends a path still meets it, so that none slips between two.
const EDGE_OVERLAP: f64 = 0.02;

/// The cosines and the sines of the first quarter of 16 directions, along which the outline is bounded.
const COMPASS: [[f32; 4]; 2] =
    [[1.0, 0.923_879_5, FRAC_1_SQRT_2, 0.382_683_4], [0.0, 0.382_683_4, FRAC_1_SQRT_2, 0.923_879_5]];

/// As a share of its radius: more than an `f32` loses of a point on it.
const ROUNDING: f64 = 1e-6;

/// As a share of its radius: the distance from it below which an offset is all rounding, and gives no normal.
const MIN_OFFSET: f64 = 1e-9;

/// A point of the material on the outline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutlinePoint {
    pub edge: u32,
    /// How far along it, from 0 to 1.
    pub share: f32,
}

impl OutlinePoint {
    pub fn new(edge: usize, share: f64) -> Self {
        Self { edge: edge as u32, share: share as f32 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct NearestOnOutline {
    pub at: OutlinePoint,
    /// Negative inside.
    pub distance: f64,
    /// A unit vector out of the body.
    pub normal: DVec2,
}

/// A run of edges, one in each lane. Pairs are x and y.
#[derive(Clone)]
struct EdgeQuad {
    from: [f32x4; 2],
    along: [f32x4; 2],
    /// One over the square of the length.
    per_square: f32x4,
}

impl EdgeQuad {
    /// The last edge fills the lanes that are left.
    fn new(edges: &[[DVec2; 2]]) -> Self {
        let mut rows = [f32x4::ZERO; RUN];
        for (lane, row) in rows.iter_mut().enumerate() {
            let [from, to] = edges[lane.min(edges.len() - 1)];
            *row = f32x4::new([from.x as f32, from.y as f32, (to.x - from.x) as f32, (to.y - from.y) as f32]);
        }
        let [x, y, across, up] = f32x4::transpose(rows);
        Self { from: [x, y], along: [across, up], per_square: f32x4::ONE / (across * across + up * up + 1e-30) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// The ends of each edge, with the body on its left.
    pub edges: Vec<[DVec2; 2]>,
    /// The same before the last substep.
    pub previous_edges: Vec<[DVec2; 2]>,
    /// For each run of edges, a box that holds both.
    runs: Vec<Aabb>,
    quads: Vec<EdgeQuad>,
    /// How far both reach along each of the [`COMPASS`]'s directions.
    supports: [f32x4; 4],
    /// From the origin to its farthest point, and the same before the last substep.
    pub radius: f64,
    pub previous_radius: f64,
}

/// How far a point is along each of 16 directions.
#[inline(always)]
fn along_compass(point: DVec2) -> [f32x4; 4] {
    let (x, y, cosines, sines) = (point.x as f32, point.y as f32, f32x4::new(COMPASS[0]), f32x4::new(COMPASS[1]));
    let (first, second) = (cosines * x + sines * y, cosines * y - sines * x);
    [first, second, -first, -second]
}

fn outward(&[from, to]: &[DVec2; 2]) -> DVec2 {
    (from - to).perp().normalize_or(DVec2::Y)
}

/// The greatest length of any. In wasm `f64::max` is a call.
pub(super) fn longest(vectors: impl Iterator<Item = DVec2>) -> f64 {
    vectors.map(DVec2::length_squared).fold(0.0, |most, each| if each > most { each } else { most }).sqrt()
}

impl Outline {
    /// Moves it to where the nodes have these `positions`. Unless it `has_moved` there, it has always been there.
    pub(super) fn place(&mut self, lattice: &Lattice, positions: &[DVec2], has_moved: bool) {
        std::mem::swap(&mut self.edges, &mut self.previous_edges);
        self.edges.clear();
        self.edges.extend(lattice.edges.iter().map(|edge| [edge.start.gather(positions); 2]));
        for (index, edge) in lattice.edges.iter().enumerate() {
            self.edges[index][1] = self.edges[edge.next][0];
        }
        if !has_moved {
            self.previous_edges.clone_from(&self.edges);
        }
        let runs = self.edges.chunks(RUN).zip(self.previous_edges.chunks(RUN));
        self.runs.clear();
        self.runs.extend(runs.map(|(now, then)| Aabb::around(now.iter().chain(then).flatten().copied())));
        self.quads.clear();
        self.quads.extend(self.edges.chunks(RUN).map(EdgeQuad::new));
        self.supports = [f32x4::splat(f32::MIN); 4];
        for edge in self.edges.iter().chain(&self.previous_edges) {
            self.supports.iter_mut().zip(along_compass(edge[0])).for_each(|(most, each)| *most = most.fast_max(each));
        }
        let radius = longest(self.edges.iter().map(|edge| edge[0]));
        (self.previous_radius, self.radius) = (if has_moved { self.radius } else { radius }, radius);
    }

    /// Whether a path plainly stayed `margin` from it while it made its last move. If not, it still may have.
    #[inline(always)]
    pub fn is_passed_by(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let (from, to, mut clearance) = (along_compass(from), along_compass(to), f32x4::ZERO);
        for quad in 0..4 {
            clearance = clearance.fast_max(from[quad].fast_min(to[quad]) - self.supports[quad]);
        }
        clearance.simd_gt(f32x4::splat((margin + ROUNDING * self.radius) as f32)).any()
    }

    pub fn normal(&self, edge: usize) -> DVec2 {
        outward(&self.edges[edge])
    }

    fn run(&self, run: usize) -> Range<usize> {
        RUN * run..self.edges.len().min(RUN * (run + 1))
    }

    /// At least the edges that reach into a `region`, or did before the last substep.
    #[inline(always)]
    pub fn edges_in(&self, region: Aabb) -> impl Iterator<Item = usize> {
        (0..self.runs.len()).filter(move |&run| self.runs[run].overlaps(region)).flat_map(|run| self.run(run))
    }

    /// By the winding number, so where the body overlaps itself is inside too.
    fn contains(&self, point: DVec2) -> bool {
        let mut winding = 0;
        for run in (0..self.runs.len())
            .filter(|&run| self.runs[run].overlaps(Aabb { min: point, max: point.with_x(f64::INFINITY) }))
        {
            for &[from, to] in &self.edges[self.run(run)] {
                let rises = to.y > point.y;
                if (from.y > point.y) != rises && rises == ((to - from).perp_dot(point - from) > 0.0) {
                    winding += if rises { 1 } else { -1 };
                }
            }
        }
        winding > 0
    }

    /// Its nearest point, if that is within `reach` or `point` is inside.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<NearestOnOutline> {
        let is_inside = self.contains(point);
        let nearest = self.nearest_on(self.nearest_edge(point, if is_inside { f64::INFINITY } else { reach })?, point);
        if is_inside {
            return Some(NearestOnOutline { distance: -nearest.distance, normal: -nearest.normal, ..nearest });
        }
        Some(nearest).filter(|nearest| nearest.distance < reach)
    }

    /// To the precision of an `f32`, unless none is within `reach`.
    #[inline(always)]
    fn nearest_edge(&self, point: DVec2, reach: f64) -> Option<usize> {
        let [x, y] = point.as_vec2().to_array().map(f32x4::splat);
        let (mut least, mut firsts) = (f32x4::splat(f32::MAX), f32x4::ZERO);
        for (run, (bounds, quad)) in self.runs.iter().zip(&self.quads).enumerate() {
            if bounds.distance_squared(point) <= reach * reach {
                let (across, up) = (x - quad.from[0], y - quad.from[1]);
                let share = saturate((across * quad.along[0] + up * quad.along[1]) * quad.per_square);
                let (across, up) = (across - share * quad.along[0], up - share * quad.along[1]);
                let square = across * across + up * up;
                firsts = square.simd_lt(least).select(f32x4::splat((RUN * run) as f32), firsts);
                least = least.fast_min(square);
            }
        }
        let (least, firsts) = (least.to_array(), firsts.to_array());
        let lane = (1..RUN).fold(0, |best, lane| if least[lane] < least[best] { lane } else { best });
        (least[lane] < f32::MAX).then(|| (firsts[lane] as usize + lane).min(self.edges.len() - 1))
    }

    /// The nearest point of one `edge`, as if `point` were outside.
    #[inline(always)]
    pub fn nearest_on(&self, edge: usize, point: DVec2) -> NearestOnOutline {
        let [from, to] = self.edges[edge];
        let share = along_segment(from, to, point);
        let offset = point - (from + (to - from) * share);
        let distance = offset.length();
        let normal = if distance > MIN_OFFSET * self.radius { offset / distance } else { self.normal(edge) };
        NearestOnOutline { at: OutlinePoint::new(edge, share), distance, normal }
    }

    /// Where the path `from`–`to` first enters, or ends within `margin` of doing so, as the outline stands.
    pub fn sweep(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        if let Some((share, edge)) = self.first_crossing(&self.edges, from, to) {
            return Some(Hit { share, normal: self.normal(edge) });
        }
        let NearestOnOutline { normal, .. } = self.nearest(to, margin)?;
        let share = if self.contains(from) { 0.0 } else { 1.0 };
        (normal.dot(to - from) < 0.0).then_some(Hit { share, normal })
    }

    /// The share of a path after which it first entered, and the edge there, if it was taken while the outline made its
    /// last move.
    pub fn sweep_moving(&self, from: DVec2, to: DVec2) -> Option<(f64, usize)> {
        self.first_crossing(&self.previous_edges, from, to)
    }

    /// While each edge goes from where it is in `starts` to where it is now.
    fn first_crossing(&self, starts: &[[DVec2; 2]], from: DVec2, to: DVec2) -> Option<(f64, usize)> {
        let (mut first, path) = (None, Aabb { min: from.min(to), max: from.max(to) });
        for run in (0..self.runs.len()).filter(|&run| self.runs[run].overlaps(path)) {
            for edge in self.run(run) {
                let ([start_then, end_then], [start, end]) = (starts[edge], self.edges[edge]);
                let (side_then, side, offset_then, offset) =
                    (end_then - start_then, end - start, from - start_then, to - start);
                // The height above the edge, times its length, is a quadratic in time.
                let (before, after) = (offset_then.perp_dot(side_then), offset.perp_dot(side));
                if before < 0.0 || after >= 0.0 || !Aabb::around([start_then, end_then, start, end]).overlaps(path) {
                    continue;
                }
                let curve = (offset - offset_then).perp_dot(side - side_then);
                let time = first_root(before, after - before - curve, curve);
                let (side, offset) = (side_then.lerp(side, time), offset_then.lerp(offset, time));
                let share = offset.dot(side) / side.length_squared();
                if (-EDGE_OVERLAP..=1.0 + EDGE_OVERLAP).contains(&share)
                    && first.is_none_or(|(earliest, _)| time < earliest)
                {
                    first = Some((time, edge));
                }
            }
        }
        first
    }
}
