//! Copies what a picture needs out of a world. Nothing in `raster` sees the world but through this.

use glam::DVec2;

use crate::{
    BodyKind, Material, Properties, World,
    bodies::RigidBody,
    liquid::{ParticleSet, PressureChart, VorticityChart, thickening},
    raster::{Dimensions, Frame, Look, MovingBody, Particles, Quantity, Style, TexelGrid},
};

pub(crate) fn dimensions(world: &World) -> Dimensions {
    Dimensions { size: world.size(), spacing: world.spacing() }
}

/// All that moves, with the readings of a chart if one is shown.
pub(crate) fn frame(world: &World, chart: Option<Quantity>) -> Frame<'_> {
    let mut frame =
        Frame { materials: world.liquid.state.particles.sets.iter().map(particles).collect(), ..Frame::default() };
    for body in world.bodies.moving() {
        let moving = moving_body(world, body, frame.corners.to_mut());
        frame.bodies.to_mut().push(moving);
    }
    if let Some(quantity) = chart {
        frame.readings = readings(world, &frame, quantity).into();
    }
    frame
}

fn particles(set: &ParticleSet) -> Particles<'_> {
    let (look, is_beads) = (Look::of(set.properties), set.material == Material::Beads);
    let is_plain_beads = is_beads && set.properties.color == Properties::by_default(Material::Beads, 0.0).color;
    Particles {
        style: Style { look, is_beads: is_beads.into(), is_uncoloured: (look.is_water() || is_plain_beads).into() },
        motions: bytemuck::cast_slice(set.list.motions()),
        ids: set.list.ids[..].into(),
        tints: &set.list.tints,
    }
}

fn moving_body(world: &World, body: &RigidBody, corners: &mut Vec<[f64; 2]>) -> MovingBody {
    let (outline, first_corner) = (body.hull.form.core(), corners.len() as u32);
    corners.extend(outline.core.iter().map(DVec2::to_array));
    MovingBody {
        id: body.id.0,
        position: body.pose.position.into(),
        rotation: body.pose.rotation.into(),
        pivot: body.origin.into(),
        velocity: body.velocity.linear.into(),
        angular_velocity: body.velocity.angular,
        density: body.density,
        thickness: body.hull.thickness,
        bounding_radius: body.hull.circle.radius,
        padding: thickening(body, &world.solids),
        radius: outline.radius,
        first_corner,
        corner_count: outline.core.len() as u32,
        is_dynamic: (body.kind == BodyKind::Dynamic).into(),
        is_pinned: body.is_pinned.into(),
    }
}

fn readings(world: &World, frame: &Frame, quantity: Quantity) -> Vec<f32> {
    let (texels, state) = (TexelGrid::new(dimensions(world)), &world.liquid.state);
    match quantity {
        Quantity::Pressure => {
            let chart = PressureChart::new(state, &world.solids);
            texels.sample_near_liquid(frame, |point| chart.at(point))
        }
        Quantity::Vorticity => {
            let chart = VorticityChart::new(state, &world.solids);
            texels.sample_near_liquid(frame, |point| chart.at(point))
        }
    }
}

/// The share of each texel that is outside the terrain and the static bodies, without the border.
pub(crate) fn open_shares(world: &World) -> Vec<f32> {
    let grid = TexelGrid::new(dimensions(world));
    let ([columns, rows], texel) = (grid.size, world.size().x / grid.size[0] as f64);
    let mut shares = vec![0.0; columns * rows];
    for (row, distances) in shares.chunks_exact_mut(columns).enumerate() {
        world.solids.scan(|column| grid.center(column, row), texel, (-texel / 2.0, texel / 2.0), distances);
        distances.iter_mut().for_each(|distance| *distance = 0.5 + *distance / texel as f32);
    }
    shares
}

/// For each static body: its id, a radius, a count of points, and the points that the radius is swept along.
#[cfg(meniscus_js)]
pub(crate) fn static_outlines(world: &World) -> Vec<f64> {
    let mut numbers = Vec::new();
    for body in world.bodies.all.iter().filter(|body| !body.moves()) {
        let outline = body.hull.form.core();
        numbers.extend([body.id.0 as f64, outline.radius, outline.core.len() as f64]);
        numbers.extend(outline.core.iter().flat_map(|&point| body.pose.to_world(point).to_array()));
    }
    numbers
}

/// For each tap's mouth: its middle, the way that it points, and its width.
#[cfg(meniscus_js)]
pub(crate) fn tap_mouths(world: &World) -> Vec<f64> {
    let numbers = world.liquid.state.taps.values().map(|emitter| &emitter.tap).flat_map(|tap| {
        let crate::liquid::Mouth { direction, columns, .. } = crate::liquid::Mouth::new(tap, world.spacing());
        [tap.position.x, tap.position.y, direction.x, direction.y, columns * world.spacing()]
    });
    numbers.collect()
}

/// Changes whenever the terrain, the static bodies, the taps or the drains do.
#[cfg(meniscus_js)]
pub(crate) fn scenery_revision(world: &World) -> u64 {
    world.solids.revision() + world.plumbing_revision
}

#[cfg(test)]
mod tests;
