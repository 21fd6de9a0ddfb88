//! Shapes as the kernels see them: runs of edges. It is the host's side of `kernels/shared/outline.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};

use crate::{
    field::outline_of_form,
    geometry::{Form, polygon},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Outline {
    first_edge: u32,
    edge_count: u32,
    radius: f32,
    is_closed: u32,
}

/// The two ends of each.
#[derive(Default)]
pub(crate) struct Edges(pub Vec<[Vec2; 2]>);

impl Edges {
    pub fn add_form(&mut self, form: &Form) -> Outline {
        let Form::Rounded { from, to, radius } = *form else { return self.add_loops(&[outline_of_form(form)]) };
        self.0.push([from.as_vec2(), to.as_vec2()]);
        Outline { first_edge: self.0.len() as u32 - 1, edge_count: 1, radius: radius as f32, is_closed: 0 }
    }

    /// They have the inside on their left.
    pub fn add_loops(&mut self, loops: &[Vec<DVec2>]) -> Outline {
        let first_edge = self.0.len() as u32;
        self.0.extend(
            loops.iter().flat_map(|points| polygon::sides(points)).map(|(from, to)| [from.as_vec2(), to.as_vec2()]),
        );
        Outline { first_edge, edge_count: self.0.len() as u32 - first_edge, radius: 0.0, is_closed: 1 }
    }

    pub fn perimeter(&self, outline: Outline) -> f64 {
        let edges = &self.0[outline.first_edge as usize..][..outline.edge_count as usize];
        let length: f32 = edges.iter().map(|[from, to]| from.distance(*to)).sum();
        f64::from(length) * if outline.is_closed == 1 { 1.0 } else { 2.0 }
            + std::f64::consts::TAU * f64::from(outline.radius)
    }
}
