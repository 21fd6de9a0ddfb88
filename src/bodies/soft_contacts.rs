//! Where a soft body touches the ground, other bodies and itself.
//!
//! Each corner of its outline is held off the plane of the nearest surface, and the corners of other bodies off its
//! edges. The plane is found from a *probe* a little inside the corner. That stays outside what the corner only rests
//! on, so the normal does not flip at a thin wall, or where two corners meet.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use super::rigid_body::RigidBody;
use crate::{
    geometry::{Aabb, Hit, ManifoldPoint, Nearest, along_segment},
    soft::{Deformation, NearestOnOutline, OutlinePoint},
    solids::Solids,
};

/// The most places along one edge at which a peak of the terrain is looked for.
const MAX_SAMPLES: f64 = 16.0;

/// As a share of the thinner one's thickness. Two soft bodies that overlap by more were put inside one another.
const DEEP_OVERLAP: f64 = 0.3;

/// So were two of which one has this share of its probes inside the other.
const MERGED_SHARE: f64 = 0.3;

/// The share of its speed that a soft body may lose at once, on the side away from what it has struck.
const SUDDEN_SHARE: f64 = 0.25;

/// What touches, in the bits of a feature above its index and its plane.
const CORNER: u64 = 0;
const EDGE: u64 = 1 << 30;
const OTHERS_CORNER: u64 = 1 << 31;

/// The last plane of a corner: the one that it is heading for. The others are numbered by the way that they face.
const AHEAD: u64 = 8;

/// In the high half of a feature, it follows the world's four edges.
const TERRAIN: u64 = 4 << 32;

/// The sine of 22.5°.
const HALF_OCTANT: f64 = 0.3827;

/// A point of contact.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Names it from one substep to the next, among those of its pair.
    pub feature: u64,
    pub manifold_point: ManifoldPoint,
    /// For each of the two that is soft.
    pub on_outlines: [Option<OutlinePoint>; 2],
}

impl Touch {
    /// The same for the pair in the other order.
    fn swapped(self) -> Self {
        let ManifoldPoint { normal, .. } = self.manifold_point;
        Self {
            feature: self.feature ^ OTHERS_CORNER,
            manifold_point: ManifoldPoint { normal: -normal, ..self.manifold_point },
            on_outlines: [self.on_outlines[1], self.on_outlines[0]],
        }
    }
}

/// A corner of either kind of body, in world coordinates.
#[derive(Clone, Copy)]
struct Corner {
    index: usize,
    point: DVec2,
    probe: DVec2,
    on_outline: Option<OutlinePoint>,
}

/// The nearest surface to a point, and where that is if it is soft.
type Surface = (Nearest, Option<OutlinePoint>);

impl Corner {
    /// Against the plane of a `surface` that was measured `from` some point.
    fn touch(&self, plane: u64, from: DVec2, (Nearest { distance, normal }, on_other): Surface) -> Touch {
        let separation = distance + (self.point - from).dot(normal);
        Touch {
            feature: CORNER | (self.index as u64) << 4 | plane,
            manifold_point: ManifoldPoint { point: self.point, normal: -normal, separation },
            on_outlines: [self.on_outline, on_other],
        }
    }

    /// Against the `nearest` surface within `margin`. In a hollow there is a second, which is the nearest to a point that
    /// is lifted off the first by up to `lift`.
    fn find(
        &self,
        margin: f64,
        lift: f64,
        nearest: &dyn Fn(DVec2, f64) -> Option<Surface>,
        found: &mut dyn FnMut(Touch),
    ) {
        let reach = margin + self.point.distance(self.probe);
        let Some(first) = nearest(self.probe, reach) else { return };
        let mut report = |from: DVec2, surface: Surface| {
            let touch = self.touch(octant(surface.0.normal), from, surface);
            if touch.manifold_point.separation < margin {
                found(touch);
            }
        };
        report(self.probe, first);
        let lifted = self.probe + first.0.normal * lift.min(reach);
        let is_other = |(second, _): &Surface| {
            second.normal.dot(first.0.normal) < FRAC_1_SQRT_2 - 0.01
                && second.distance > (lifted - self.probe).dot(second.normal).max(0.0)
        };
        if let Some(second) = nearest(lifted, reach).filter(is_other) {
            report(lifted, second);
        }
    }

    /// A fast corner may reach a surface that is not its nearest. It would `hit` this one along its `path`.
    fn ahead(&self, path: DVec2, Hit { share, normal }: Hit) -> Touch {
        self.touch(AHEAD, self.probe + path * share, (Nearest { distance: 0.0, normal }, None))
    }
}

/// Which of the eight points of the compass a unit vector is nearest to.
fn octant(direction: DVec2) -> u64 {
    let side = |along: f64| if along.abs() < HALF_OCTANT { 1 } else { 2 * u64::from(along > 0.0) };
    let place = 3 * side(direction.x) + side(direction.y);
    place - u64::from(place > 4)
}

fn corners<'a>(body: &'a RigidBody, soft: &'a Deformation) -> impl Iterator<Item = Corner> + 'a {
    soft.outline.edges.iter().enumerate().map(|(index, edge)| Corner {
        index,
        point: body.pose.to_world(edge[0]),
        probe: body.pose.to_world(soft.probe(index)),
        on_outline: Some(OutlinePoint::new(index, 0.0)),
    })
}

fn in_world(body: &RigidBody, NearestOnOutline { at, distance, normal }: NearestOnOutline) -> Surface {
    (Nearest { distance, normal: body.pose.rotation.rotate(normal) }, Some(at))
}

/// Calls `found` with each touch of the ground within `margin`. The high half of its feature is the world's edge, or
/// [`TERRAIN`].
pub(super) fn with_ground(
    (body, soft): (&RigidBody, &Deformation),
    solids: &Solids,
    margin: f64,
    seconds: f64,
    found: &mut dyn FnMut(Touch),
) {
    let (circle, field) = (body.circle(), &solids.field);
    if circle.center.min(solids.size - circle.center).min_element() < circle.radius + margin {
        for corner in corners(body, soft) {
            let (near, far) = (corner.point, solids.size - corner.point);
            let edges = [(near.x, DVec2::X), (near.y, DVec2::Y), (far.x, DVec2::NEG_X), (far.y, DVec2::NEG_Y)];
            for (edge, (distance, normal)) in (0..).zip(edges).filter(|(_, (distance, _))| *distance < margin) {
                found(corner.touch(edge << 32, corner.point, (Nearest { distance, normal }, None)));
            }
        }
    }
    if !field.has_terrain() || field.distance(circle.center) >= (circle.radius + margin) * field.steepness() {
        return;
    }
    let mut found = |touch: Touch| found(Touch { feature: TERRAIN | touch.feature, ..touch });
    for corner in corners(body, soft) {
        corner.find(
            margin,
            soft.lattice.side / 2.0,
            &|point, reach| Some((field.nearest(point, reach)?, None)),
            &mut found,
        );
        let path = body.velocity_at(corner.probe) * seconds;
        if path.length() > field.cell() / 2.0
            && field.distance(corner.probe) > 0.0
            && let Some(hit) = field.sweep(corner.probe, corner.probe + path, solids.contact_distance())
        {
            found(corner.ahead(path, hit));
        }
        peak_under_edge((body, soft), corner, solids, margin).into_iter().for_each(&mut found);
    }
}

/// Where the terrain comes nearer to the edge that starts at a `corner` than to either of its ends.
fn peak_under_edge(
    (body, soft): (&RigidBody, &Deformation),
    corner: Corner,
    solids: &Solids,
    margin: f64,
) -> Option<Touch> {
    let (field, edge) = (&solids.field, corner.index);
    let (end, depth) = (body.pose.to_world(soft.outline.edges[edge][1]), soft.lattice.probe_depth);
    let length = corner.point.distance(end);
    if field.distance(corner.point.midpoint(end)) >= (length / 2.0 + margin) * field.steepness() {
        return None;
    }
    let inset = body.pose.rotation.rotate(soft.outline.normal(edge)) * -depth;
    let count = (2.0 * length / field.cell()).ceil().min(MAX_SAMPLES) as usize;
    let distance = |share: f64| (field.distance(corner.point.lerp(end, share) + inset), share);
    let (least, share) =
        (1..count).map(|step| distance(step as f64 / count as f64)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let point = corner.point.lerp(end, share);
    let sample = Corner { point, probe: point + inset, on_outline: Some(OutlinePoint::new(edge, share)), ..corner };
    let is_peak = least < distance(0.0).0.min(distance(1.0).0) - depth / 100.0;
    let nearest = field.nearest(sample.probe, margin + depth).filter(|_| is_peak)?;
    Some(sample.touch(EDGE, sample.probe, (nearest, None)))
}

/// Replaces `touches` with those within `margin` between two bodies, of which at least one is soft. Returns whether they
/// are deep inside one another.
pub(super) fn between([a, b]: [&RigidBody; 2], margin: f64, seconds: f64, touches: &mut Vec<Touch>) -> bool {
    let margin = if a.soft.is_some() && b.soft.is_some() {
        margin.min(margin_between_soft([a, b], margin, seconds))
    } else {
        margin
    };
    touches.clear();
    corners_against(a, b, margin, seconds, &mut |touch| touches.push(touch));
    corners_against(b, a, margin, seconds, &mut |touch| touches.push(touch.swapped()));
    let deep = DEEP_OVERLAP * a.hull.thickness.min(b.hull.thickness);
    let is_deep = touches.iter().any(|touch| touch.manifold_point.separation < -deep);
    if a.soft.is_some() && b.soft.is_some() && (is_deep || is_merged(a, b)) {
        // The nearest ways out would lead in all directions, and only dent them. So they part as two rigid bodies do.
        let (from, to) = (a.pose.position, b.pose.position);
        let manifold_point =
            ManifoldPoint { point: from.midpoint(to), normal: (to - from).normalize_or(DVec2::Y), separation: -deep };
        touches.clear();
        touches.push(Touch { feature: EDGE, manifold_point, on_outlines: [None; 2] });
        return true;
    }
    is_deep
}

/// Two soft bodies that travel together need not look as far ahead as each could go by itself, which is the `whole`.
fn margin_between_soft([a, b]: [&RigidBody; 2], whole: f64, seconds: f64) -> f64 {
    let own = |body: &RigidBody| body.velocity.angular.abs() * body.max_extent() + body.wobble_speed();
    (a.velocity.linear.distance(b.velocity.linear) + own(a) + own(b)) * seconds + SUDDEN_SHARE * whole
}

/// Whether much of the outline of `body` is inside the `other`, as when two of one shape lie in nearly one place and no
/// corner is deep.
fn is_merged(body: &RigidBody, other: &RigidBody) -> bool {
    let (center, is_inside) = (body.pose.position, |corner: &Corner| other.nearest(corner.probe, 0.0).is_some());
    body.soft.as_deref().filter(|_| other.circle().is_near_path(center, center, 0.0)).is_some_and(|soft| {
        corners(body, soft).filter(is_inside).count() as f64 > MERGED_SHARE * soft.lattice.edge_count() as f64
    })
}

/// The corners of `body` against the surface of the `other`.
fn corners_against(body: &RigidBody, other: &RigidBody, margin: f64, seconds: f64, found: &mut dyn FnMut(Touch)) {
    let reach = other.circle();
    match (body.soft.as_deref(), other.soft.as_deref()) {
        (Some(soft), other_soft) => {
            let nearest = |point: DVec2, reach: f64| match other_soft {
                Some(soft) => Some(in_world(other, soft.outline.nearest(other.pose.to_local(point), reach)?)),
                None => Some((other.nearest(point, reach)?, None)),
            };
            for corner in corners(body, soft).filter(|corner| reach.is_near_path(corner.point, corner.point, margin)) {
                corner.find(margin, soft.lattice.side / 2.0, &nearest, found);
                let path = (body.velocity_at(corner.probe) - other.velocity_at(corner.probe)) * seconds;
                if other_soft.is_none()
                    && path.length() > soft.lattice.side / 4.0
                    && other.nearest(corner.probe, 0.0).is_none()
                    && let Some(hit) = other.sweep(corner.probe, corner.probe + path, soft.lattice.probe_depth / 10.0)
                {
                    found(corner.ahead(path, hit));
                }
            }
        }
        (None, Some(soft)) => rigid_corners_against(body, (other, soft), margin, found),
        (None, None) => {}
    }
}

fn rigid_corners_against(
    body: &RigidBody,
    (other, soft): (&RigidBody, &Deformation),
    margin: f64,
    found: &mut dyn FnMut(Touch),
) {
    let nearest =
        |point: DVec2, reach: f64| Some(in_world(other, soft.outline.nearest(other.pose.to_local(point), reach)?));
    let (reach, mut index) = (other.circle(), 0);
    for piece in &body.pieces {
        let middle = piece.core.iter().sum::<DVec2>() / piece.core.len() as f64;
        // A circle's two ends are one.
        for &point in &piece.core[usize::from(piece.core[0] == piece.core[piece.core.len() - 1])..] {
            index += 1;
            if !reach.is_near_path(point, point, margin + piece.radius) {
                continue;
            }
            if piece.radius > 0.0 {
                disc_against(index, (point, piece.radius), (other, soft), margin, found);
            } else {
                let probe = point + ((middle - point) / 2.0).clamp_length_max(soft.lattice.probe_depth);
                Corner { index, point, probe, on_outline: None }.find(margin, soft.lattice.side / 2.0, &nearest, found);
            }
        }
    }
}

/// A disc lies in a dent, so it touches every edge that it is in front of.
fn disc_against(
    index: usize,
    (center, radius): (DVec2, f64),
    (other, soft): (&RigidBody, &Deformation),
    margin: f64,
    found: &mut dyn FnMut(Touch),
) {
    let (local, outline) = (other.pose.to_local(center), &soft.outline);
    let mut report = |name: u64, nearest: NearestOnOutline| {
        let surface = in_world(other, nearest);
        let corner = Corner { index, point: center - surface.0.normal * radius, probe: center, on_outline: None };
        found(corner.touch(name << 32, center, surface));
    };
    match outline.nearest(local, radius + margin) {
        Some(nearest) if nearest.distance <= 0.0 => report(0, nearest),
        Some(_) => {
            for edge in outline.edges_in(Aabb::around([local]).grown(radius + margin)) {
                let ([from, to], normal) = (outline.edges[edge], outline.normal(edge));
                let (share, distance) = (along_segment(from, to, local), (local - from).dot(normal));
                if share > 0.0 && share < 1.0 && distance > 0.0 && distance < radius + margin {
                    report(1 + edge as u64, NearestOnOutline { at: OutlinePoint::new(edge, share), distance, normal });
                }
            }
        }
        None => {}
    }
}

/// Calls `found` with each touch between two parts of one body that could meet in so many `seconds`.
pub(super) fn with_itself((body, soft): (&RigidBody, &Deformation), seconds: f64, found: &mut dyn FnMut(Touch)) {
    let (outline, depth) = (&soft.outline, soft.lattice.probe_depth);
    let reach = 2.0 * (soft.max_speed() * seconds + depth);
    for corner in corners(body, soft) {
        let probe = soft.probe(corner.index);
        let outward = outline.edges[corner.index][0] - probe;
        let faces_it = |edge: usize| {
            let [from, to] = outline.edges[edge];
            (to - from).perp_dot(outward) > 0.0
                && (probe - from).perp_dot(to - from) > 0.0
                && !soft.are_neighbours(corner.index, edge)
                && soft.next_edge(edge) != corner.index
        };
        let facing = outline.edges_in(Aabb::around([probe]).grown(reach)).filter(|&edge| faces_it(edge));
        let nearest =
            facing.map(|edge| outline.nearest_on(edge, probe)).min_by(|a, b| a.distance.total_cmp(&b.distance));
        if let Some(nearest) = nearest.filter(|nearest| nearest.distance < reach) {
            found(corner.touch(0, corner.probe, in_world(body, nearest)));
        }
    }
}
