//! What one picture needs of a world, as plain lists that can be sent to another thread as bytes.
//!
//! The bytes never leave the program that made them, so they have no version. They are the lists in a fixed
//! order, each after a block that holds its length, and each padded to whole blocks.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{body_shape::BodyShape, chart::Readings, finish::Finish, motion::Motion};
use crate::{
    geometry::{Form, Pose, rotation},
    tint,
};

/// The unit of a frame's bytes. It is aligned for any list, so each is read where it lies.
pub(crate) type Block = f32x4;

/// All that moves.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    /// One for each of the world's materials, in its order.
    pub materials: Vec<Particles<'a>>,
    /// In order of id.
    pub bodies: Cow<'a, [MovingBody]>,
    /// The corners of the bodies' outlines, each in its body's own coordinates.
    pub corners: Cow<'a, [[f64; 2]]>,
    pub joints: Cow<'a, [ShownJoint]>,
    /// Empty if there is no chart.
    pub readings: Readings<'a>,
    /// Against gravity.
    pub up: Vec2,
}

/// The particles of one material. A step may reorder them, but each keeps its id.
pub(crate) struct Particles<'a> {
    pub style: Style,
    pub motions: &'a [Motion],
    pub ids: Cow<'a, [u32]>,
    /// Empty if none is dyed.
    pub tints: &'a [f32x4],
}

/// How a material is drawn. Flags are 0 or 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    pub finish: Finish,
    pub is_beads: u64,
    /// Whether it has no colour of its own, so that its dots can show their speed.
    pub is_uncoloured: u64,
}

/// A body that moves, or one of its shapes. Lengths are in metres, and flags are 0 or 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MovingBody {
    pub id: u64,
    /// Of its centre of mass, and the cosine and sine of its angle.
    pub position: [f64; 2],
    pub rotation: [f64; 2],
    /// The point that it turns about, and that point's velocity.
    pub pivot: [f64; 2],
    pub velocity: [f64; 2],
    pub angular_velocity: f64,
    pub density: f64,
    pub thickness: f64,
    /// From its centre of mass to its farthest point.
    pub extent: f64,
    /// As `0xrrggbb`, or −1 if it has none of its own.
    pub colour: f64,
    /// How far from its outline the liquid is held off.
    pub padding: f64,
    /// Of a capsule around its two corners, or 0 for a polygon.
    pub radius: f64,
    /// Its part of [`Frame::corners`].
    pub first_corner: u32,
    pub corner_count: u32,
    pub is_dynamic: u32,
    pub is_pinned: u32,
    pub meets_liquid: u32,
    /// If so, its corners are loops that each end on their first, and as many velocities follow them.
    pub is_soft: u32,
}

/// A joint. Pairs are for its bodies `a` and `b`, in the world's coordinates.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShownJoint {
    /// Their ids. The world's is 0.
    pub bodies: [u64; 2],
    /// On a slider's `b`, it is where the translation is 0.
    pub anchors: [[f64; 2]; 2],
    /// Unit vectors that turn with the bodies. A slider's are its axis.
    pub directions: [[f64; 2]; 2],
    /// What it is drawn as, and the radius of the smaller body. Then a slider's limits, which are NaN if it has none, or
    /// whether a distance joint is tied to the world, and its length.
    pub looks: [f64; 4],
}

impl Particles<'_> {
    pub fn flows(&self) -> bool {
        self.style.is_beads == 0 && !self.motions.is_empty()
    }

    /// The red, green and blue of one of them, from 0 to 1.
    #[inline(always)]
    pub fn colour(&self, index: usize) -> f32x4 {
        tint::light(self.tints.get(index).copied().unwrap_or_default(), self.style.finish.tint)
    }
}

impl MovingBody {
    /// Where it stood `lag` seconds ago, had it kept its velocity.
    pub fn pose_before(&self, lag: f64) -> Pose {
        let (pivot, turn) = (DVec2::from(self.pivot), rotation(-self.angular_velocity * lag));
        Pose {
            position: pivot - DVec2::from(self.velocity) * lag + turn.rotate(DVec2::from(self.position) - pivot),
            rotation: turn.rotate(self.rotation.into()),
        }
    }
}

impl<'a> Frame<'a> {
    /// The materials that have particles in the liquid.
    pub fn flowing(&self) -> impl Iterator<Item = &Particles<'a>> + Clone {
        self.materials.iter().filter(|particles| particles.flows())
    }

    pub fn corners_of(&self, body: &MovingBody) -> &[[f64; 2]] {
        &self.corners[body.first_corner as usize..][..body.corner_count as usize]
    }

    /// The loops of a soft body in its own coordinates, as they stood `lag` seconds ago.
    pub fn loops_of(&self, body: &MovingBody, lag: f64) -> Vec<Vec<DVec2>> {
        let velocities = &self.corners[(body.first_corner + body.corner_count) as usize..];
        let (mut loops, mut points, mut first) = (Vec::new(), Vec::new(), None);
        for (corner, &velocity) in self.corners_of(body).iter().zip(velocities) {
            if first.take_if(|first| *first == corner).is_some() {
                loops.push(std::mem::take(&mut points));
            } else {
                first = first.or(Some(corner));
                points.push(DVec2::from(*corner) - DVec2::from(velocity) * lag);
            }
        }
        loops
    }

    /// A body's shape and pose, `lag` seconds ago.
    pub fn shape_of(&self, body: &MovingBody, lag: f64) -> (BodyShape<'static>, Pose) {
        let shape = match body.is_soft {
            0 => BodyShape::Form(Cow::Owned(form(self.corners_of(body), body.radius))),
            _ => BodyShape::Loops(self.loops_of(body, lag)),
        };
        (shape, body.pose_before(lag))
    }

    /// Hands `write` each piece of the bytes and its offset, and returns their length.
    pub fn encode(&self, mut write: impl FnMut(usize, &[u8])) -> usize {
        let (up, Readings { grid, values }) = (self.up.to_array(), &self.readings);
        let shared: [&[u8]; 6] = [
            cast_slice(&self.bodies),
            cast_slice(&self.corners),
            cast_slice(&self.joints),
            bytes_of(grid),
            cast_slice(values),
            bytes_of(&up),
        ];
        let by_material = self.materials.iter().flat_map(|Particles { style, motions, ids, tints }| {
            [bytes_of(style), cast_slice(motions), cast_slice(ids), cast_slice(tints)]
        });
        shared.into_iter().chain(by_material).fold(0, |offset, list| {
            write(offset, bytes_of(&(list.len() as u32)));
            write(offset + size_of::<Block>(), list);
            offset + size_of::<Block>() + list.len().next_multiple_of(size_of::<Block>())
        })
    }

    /// The frame that [`Self::encode`] wrote. No bytes at all are an empty one.
    pub fn decode(blocks: &'a [Block]) -> Self {
        let mut lists = Lists(blocks);
        let (bodies, corners, joints) = (lists.take().into(), lists.take().into(), lists.take().into());
        let readings =
            Readings { grid: lists.take().first().copied().unwrap_or_default(), values: lists.take().into() };
        let up = lists.take::<[f32; 2]>().first().map_or(Vec2::Y, |&up| up.into());
        let mut materials = Vec::new();
        while let [style] = *lists.take() {
            materials.push(Particles { style, motions: lists.take(), ids: lists.take().into(), tints: lists.take() });
        }
        Self { materials, bodies, corners, joints, readings, up }
    }
}

/// A capsule around two corners, or a polygon through more.
pub(crate) fn form(corners: &[[f64; 2]], radius: f64) -> Form {
    match *corners {
        [from, to] => Form::Rounded { from: from.into(), to: to.into(), radius },
        _ => Form::Outline(corners.iter().copied().map(DVec2::from).collect()),
    }
}

/// The lists that have yet to be read.
struct Lists<'a>(&'a [Block]);

impl<'a> Lists<'a> {
    /// The next, or an empty one after the last.
    fn take<T: Pod>(&mut self) -> &'a [T] {
        let Some((&header, rest)) = self.0.split_first() else { return &[] };
        let length = bytemuck::cast::<_, [u32; 4]>(header)[0] as usize;
        let (list, rest) = rest.split_at(length.div_ceil(size_of::<Block>()));
        self.0 = rest;
        cast_slice(&cast_slice::<_, u8>(list)[..length])
    }
}
