//! The bodies that the liquid meets, on the device: their outlines, their poses in each substep, and the broad phase.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::{
    outline::{Edges, Outline},
    uniforms::{TILE, WorldUniform},
};
use crate::{
    BodyId, Error,
    bodies::{Bodies, RigidBody},
    device::Context,
    geometry::{Aabb, Pose},
    liquid::{
        grid::{layout::Layout, rect::Rect},
        solid::body_raster::{INFLUENCE, thickening},
    },
    solids::Solids,
};

/// For each cell of a body's thickened perimeter, and once more for its corners. Facets lie within a cell of the outline
/// on either side, and each cell counts at most once.
const FACETS_PER_CELL: f64 = 4.0;
const SPARE_FACETS: f64 = 64.0;

/// Cells: the farthest that the device moves any point of a body by its [lead](super::coupling). The broad phase allows for that much.
pub(super) const MAX_LEAD: f32 = 2.0;

/// Of one, as in `kernels/shared/facet.wgsl`.
const FACET_BYTES: usize = 48;

/// As in `kernels/shared/body.wgsl`. Velocities are x, y and spin. [`super::coupling`] fills in those.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Body {
    /// A position and a rotation: after the substep, and before it.
    pose: [Vec2; 2],
    previous_pose: [Vec2; 2],
    outline: Outline,
    /// What it turns about, before the substep.
    pub origin: Vec2,
    /// From its centre of mass to its farthest point.
    reach: f32,
    thickening: f32,
    /// Before any pressure, with the correction of its buoyancy.
    pub solve_velocity: [f32; 3],
    /// Its place in `slips`.
    pub slot: u32,
    /// The same without that correction.
    pub own_velocity: [f32; 3],
    first_facet: u32,
    /// In cells of water.
    pub inverse_mass: [f32; 3],
    facet_room: u32,
    /// What the host has just taken over of its slip.
    pub absorbed: [f32; 3],
    is_ball: u32,
    /// What the host takes the liquid to give it in this substep.
    pub predicted: [f32; 3],
    moves: u32,
    /// After the substep.
    end_velocity: [f32; 3],
    /// The lowest column and row of the tiles that list it.
    first_tile: [u16; 2],
    /// The rate at which the host is making up its lead.
    pub catch_up: [f32; 3],
    padding: u32,
}

#[derive(Default)]
pub(super) struct DeviceBodies {
    /// Those that move come first.
    pub list: Vec<Body>,
    /// For each of those, its id, its place among all bodies, and the pose that the device last had.
    known: Vec<(BodyId, usize, Pose)>,
    pub moving_count: usize,
}

impl DeviceBodies {
    /// Catches up with what calls have done to the `bodies`, and returns whether any is somewhere new.
    pub fn follow(
        &mut self,
        context: &mut Context,
        world: &WorldUniform,
        bodies: &Bodies,
        solids: &Solids,
    ) -> Result<bool, Error> {
        let met = |moves: bool| {
            bodies.all.iter().enumerate().filter(move |(_, body)| body.collides.liquid && body.moves() == moves)
        };
        let now: Vec<_> = met(true).chain(met(false)).map(|(index, body)| (body.id, index, body.pose)).collect();
        if now == self.known {
            return Ok(false);
        }
        if !now.iter().map(|each| each.0).eq(self.known.iter().map(|each| each.0)) {
            self.list = describe(context, now.iter().map(|each| &bodies.all[each.1]), solids)?;
        }
        (self.known, self.moving_count) = (now, met(true).count());
        self.send(context, world, bodies, solids).map(|()| true)
    }

    /// The place among all bodies of each that moves, with its entry.
    pub fn moving_mut(&mut self) -> impl Iterator<Item = (usize, &mut Body)> {
        self.known.iter().map(|each| each.1).zip(&mut self.list).take(self.moving_count)
    }

    /// Tells the device where they now stand, and where they stood before their last substep.
    pub fn send(
        &mut self,
        context: &mut Context,
        world: &WorldUniform,
        bodies: &Bodies,
        solids: &Solids,
    ) -> Result<(), Error> {
        let lanes = |pose: Pose| [pose.position.as_vec2(), pose.rotation.as_vec2()];
        let tiles: Vec<_> = self.known.iter().map(|each| tiles_near(&bodies.all[each.1], solids)).collect();
        for (((_, index, pose), entry), tiles) in self.known.iter_mut().zip(&mut self.list).zip(&tiles) {
            let body = &bodies.all[*index];
            (*pose, entry.pose, entry.previous_pose) = (body.pose, lanes(body.pose), lanes(body.previous_pose));
            entry.end_velocity = body.velocity.linear.extend(body.velocity.angular).as_vec3().into();
            entry.first_tile = tiles.start.map(|at| at as u16);
        }
        context.upload("bodies", &self.list)?;
        context.upload("body_tiles", &body_tiles(&tiles, world))
    }
}

/// Sends the outlines of these `bodies`, makes room for their facets, and returns their entries without any motion.
fn describe<'a>(
    context: &mut Context,
    bodies: impl Iterator<Item = &'a RigidBody>,
    solids: &Solids,
) -> Result<Vec<Body>, Error> {
    let (mut edges, mut facets, mut list) = (Edges::default(), 0, Vec::new());
    for body in bodies {
        let outline =
            if let [form] = &body.hull.parts[..] { edges.add_form(form) } else { edges.add_loops(&body.hull.outline) };
        let (cells, world_cells) = (edges.perimeter(outline) / solids.cell(), Layout::of(solids).cells());
        let facet_room =
            if body.moves() { ((FACETS_PER_CELL * cells + SPARE_FACETS) as usize).min(world_cells) } else { 0 };
        list.push(Body {
            outline,
            reach: (body.hull.circle.center.length() + body.hull.circle.radius) as f32,
            thickening: thickening(body, solids) as f32,
            first_facet: facets as u32,
            facet_room: facet_room as u32,
            is_ball: body.hull.is_ball().into(),
            moves: body.moves().into(),
            ..Body::zeroed()
        });
        facets += facet_room;
    }
    context.reserve("facets", facets.saturating_mul(FACET_BYTES))?;
    context.upload("edges", &edges.0).map(|()| list)
}

/// Those that a `body` had any effect on during its last substep.
fn tiles_near(body: &RigidBody, solids: &Solids) -> Rect {
    let swept = body.pieces.iter().fold(Aabb::EMPTY, |all, piece| all.union(body.swept_bounds(piece)));
    let region = swept.grown(thickening(body, solids) + (f64::from(INFLUENCE + MAX_LEAD) + 1.0) * solids.cell());
    Layout::cells_under(region, solids).grown(1).coarsened(TILE)
}

/// Turns the tiles of each body into the bodies of each tile, in the form of `kernels/shared/body_tiles.wgsl`.
fn body_tiles(tiles_by_body: &[Rect], world: &WorldUniform) -> Vec<u32> {
    let ([across, up], mut pairs) = (world.tiles(), Vec::new());
    for (tiles, index) in tiles_by_body.iter().zip(0..) {
        pairs.extend(tiles.iter().filter(|&[x, y]| x < across && y < up).map(|[x, y]| (y * across + x, index)));
    }
    // A counting sort. Each cursor runs from the end of its list to its start.
    let mut words = vec![0; across * up + 1 + pairs.len()];
    pairs.iter().for_each(|&(tile, _)| words[tile] += 1);
    let mut end = (across * up + 1) as u32;
    for cursor in &mut words[..=across * up] {
        end += *cursor;
        *cursor = end;
    }
    for &(tile, body) in pairs.iter().rev() {
        words[tile] -= 1;
        let place = words[tile] as usize;
        words[place] = body;
    }
    words
}
