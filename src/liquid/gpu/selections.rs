//! Shapes that pick particles on the device, for drains, removals, sensors and pushes.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::outline::{Edges, Outline};
use crate::{
    Error,
    bodies::WATER_DENSITY,
    device::Context,
    geometry::Region,
    limits,
    liquid::{forces::push::PendingPush, particles::selection, sources::drains::Sink},
};

pub(super) const NO_QUOTA: u32 = u32::MAX;

/// What the device counts for one selection.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    pub by_material: [u32; limits::MATERIALS],
    tickets: u32,
}

/// As in `kernels/shared/selection.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Selection {
    outline: Outline,
    low: Vec2,
    high: Vec2,
    /// A push's: the velocity that each particle gains, and an impulse for all to share, over the mass of one of water.
    gain: Vec2,
    impulse: Vec2,
    /// A bit for each that it selects.
    materials: u32,
    /// The most that it selects in a slice.
    quota: u32,
    /// Whether it removes those.
    takes: u32,
    padding: u32,
}

#[derive(Default)]
pub(super) struct Selections {
    list: Vec<Selection>,
    edges: Edges,
}

impl Selections {
    /// One that `takes` what it selects, or only counts that.
    pub fn one(selection: &selection::Selection, takes: bool) -> Self {
        let mut selections = Self::default();
        selections.add(selection).takes = takes.into();
        selections
    }

    /// For a slice of so many `seconds`, which those that have a rate are given their quota for.
    pub fn of_drains<'a>(sinks: impl Iterator<Item = &'a mut Sink>, spacing: f64, seconds: f64) -> Self {
        let mut selections = Self::default();
        for sink in sinks {
            let quota = sink.quota(spacing, seconds).map_or(NO_QUOTA, |quota| quota.min(limits::GPU_PARTICLES) as u32);
            let added = selections.add(&sink.selection);
            (added.quota, added.takes) = (quota, 1);
        }
        selections
    }

    /// The same for pushes.
    pub fn of_pushes(pushes: &[PendingPush], spacing: f64, seconds: f64) -> Self {
        let (mut selections, mass) = (Self::default(), WATER_DENSITY * spacing * spacing);
        // Past this, every particle in the world would reach the limit on speeds.
        let most = 2.0 * limits::SPEED * limits::GPU_PARTICLES as f64 * limits::MOST_LIQUID_DENSITY / WATER_DENSITY;
        for PendingPush { push, selection } in pushes {
            let added = selections.add(selection);
            added.gain = (push.acceleration * seconds).clamp_length_max(most).as_vec2();
            added.impulse = (push.force * seconds / mass).clamp_length_max(most).as_vec2();
        }
        selections
    }

    fn add(&mut self, selection: &selection::Selection) -> &mut Selection {
        let outline = match &selection.region {
            Region::Form(form, _) => self.edges.add_form(form),
            Region::Stencil(mask) => self.edges.add_loops(&mask.loops()),
        };
        let (low, high) = (selection.bounds().min.as_vec2(), selection.bounds().max.as_vec2());
        let materials = selection.only.map_or(u32::MAX, |material| 1 << material.index());
        let place = self.list.len();
        self.list.push(Selection { outline, low, high, materials, quota: NO_QUOTA, ..Selection::zeroed() });
        &mut self.list[place]
    }

    /// Of their tallies.
    pub fn tally_bytes(&self) -> usize {
        self.list.len() * size_of::<Tally>()
    }

    /// Makes them the device's, with nothing counted yet.
    pub fn send(&self, context: &mut Context) -> Result<(), Error> {
        let count = [self.list.len() as u32, 0, 0, 0];
        context.upload("selections", &[&count[..], bytemuck::cast_slice(&self.list)].concat())?;
        context.upload("selection_edges", &self.edges.0)?;
        context.reserve("tallies", self.tally_bytes())?;
        context.clear("tallies");
        Ok(())
    }
}
