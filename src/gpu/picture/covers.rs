//! The bodies that the liquid meets, as the tiles of the picture that each comes near.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, dvec2};

use super::kernels::COVER_BODIES;
use crate::{
    Error, World,
    device::Context,
    geometry::{Form, Pose},
    liquid::gpu::{Edges, Outline, TILE},
    raster::{Frame, frame::form, open_space::BODY_SOFTNESS, texels::TexelGrid},
};

/// Tiles in a row of the dispatch. WebGPU allows 65,535.
const MOST_ACROSS: usize = 4096;

/// As in `kernels/fields/cover_bodies.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct BodyTile {
    outline: Outline,
    /// Its top left texel.
    first: [i32; 2],
    /// Metres by which the liquid is held off the outline.
    padding: f32,
    is_hidden: u32,
}

pub(super) struct Covers<'a> {
    grid: TexelGrid,
    /// The ids of the bodies that are left out of the picture, in rising order.
    hidden: &'a [u64],
    tiles: Vec<BodyTile>,
    edges: Edges,
}

impl<'a> Covers<'a> {
    /// With the moving bodies as they stood `lag` seconds before the `frame`.
    pub fn new((world, frame): (&World, &Frame), grid: TexelGrid, lag: f32, hidden: &'a [u64]) -> Self {
        let mut covers = Self { grid, hidden, tiles: Vec::new(), edges: Edges::default() };
        for body in world.bodies.all.iter().filter(|body| !body.moves() && body.collides.liquid) {
            body.hull.parts.iter().for_each(|part| covers.add(body.id.0, part.clone(), body.pose, 0.0));
        }
        for body in frame.bodies.iter().filter(|body| body.meets_liquid != 0) {
            covers.add(body.id, form(frame.corners_of(body), body.radius), body.pose_before(lag.into()), body.padding);
        }
        covers
    }

    fn add(&mut self, id: u64, part: Form, pose: Pose, padding: f64) {
        let (grid, part) = (self.grid, part.moved(|point| pose.to_world(point)));
        let bounds = part.bounds().grown(padding + f64::from(BODY_SOFTNESS) * grid.texel);
        let size = dvec2(grid.columns() as f64, grid.rows() as f64);
        let in_texels = |point: DVec2| ((point - DVec2::from(grid.corner)) * dvec2(1.0, -1.0) / grid.texel).min(size);
        let first = in_texels(dvec2(bounds.min.x, bounds.max.y)).to_array().map(|at| at as usize);
        let end = in_texels(dvec2(bounds.max.x, bounds.min.y)).ceil().to_array().map(|at| at as usize);
        if first[0] >= end[0] || first[1] >= end[1] {
            return;
        }
        let (outline, is_hidden) = (self.edges.add_form(&part), self.hidden.binary_search(&id).is_ok().into());
        for row in (first[1]..end[1]).step_by(TILE) {
            self.tiles.extend((first[0]..end[0]).step_by(TILE).map(|column| BodyTile {
                outline,
                first: [column as i32, row as i32],
                padding: padding as f32,
                is_hidden,
            }));
        }
    }

    /// Fills the device's `covers`.
    pub fn send(mut self, context: &mut Context) -> Result<(), Error> {
        let workgroups = [self.tiles.len().min(MOST_ACROSS), self.tiles.len().div_ceil(MOST_ACROSS)];
        // The last row is made up with tiles that lie off the picture.
        let spare = BodyTile { first: [-(TILE as i32); 2], ..BodyTile::zeroed() };
        self.tiles.resize(workgroups[0] * workgroups[1], spare);
        context.upload("cover_tiles", &self.tiles)?;
        context.upload("cover_edges", &self.edges.0)?;
        context.reserve("covers", 2 * size_of::<u32>() * self.grid.count())?;
        context.clear("covers");
        context.run(&COVER_BODIES, workgroups);
        Ok(())
    }
}
