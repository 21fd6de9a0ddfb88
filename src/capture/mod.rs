//! Copies what a picture needs out of a world. Nothing in `raster` sees the world but through this.

mod joints;

use glam::DVec2;

use crate::{
    Material, Properties, World,
    bodies::RigidBody,
    geometry::Form,
    liquid::{ParticleSet, PressureChart, VorticityChart, thickening},
    raster::{Finish, Frame, MovingBody, Particles, Quantity, Readings, Style},
    soft::{Deformation, OutlinePoint},
};

/// All that moves, with the readings of a chart if one is shown.
pub(crate) fn frame(world: &World, chart: Option<Quantity>) -> Frame<'_> {
    let materials = world.liquid.state.particles.sets.iter().map(particles).collect();
    let mut frame = Frame { materials, up: (-world.gravity()).normalize_or(DVec2::Y).as_vec2(), ..Frame::default() };
    for body in world.bodies.moving() {
        for part in &body.hull.parts {
            let moving = moving_body(world, body, part, frame.corners.to_mut());
            frame.bodies.to_mut().push(moving);
        }
        if let Some(soft) = &body.soft {
            let moving = soft_body(world, body, soft, frame.corners.to_mut());
            frame.bodies.to_mut().push(moving);
        }
    }
    for joint in &world.bodies.joints.all {
        frame.joints.to_mut().push(joints::shown_joint(world, world.bodies.definition_of(joint)));
    }
    if let Some(quantity) = chart {
        frame.readings = readings(world, &frame, quantity);
    }
    frame
}

fn particles(set: &ParticleSet) -> Particles<'_> {
    let (finish, is_beads) = (Finish::of(set.properties), set.material == Material::Beads);
    let is_plain_beads = is_beads && set.properties.color == Properties::by_default(Material::Beads, 0.0).color;
    Particles {
        style: Style { finish, is_beads: is_beads.into(), is_uncoloured: (finish.is_water() || is_plain_beads).into() },
        motions: bytemuck::cast_slice(set.list.motions()),
        ids: set.list.ids[..].into(),
        tints: &set.list.tints,
    }
}

/// One `part` of it.
fn moving_body(world: &World, body: &RigidBody, part: &Form, corners: &mut Vec<[f64; 2]>) -> MovingBody {
    let (outline, first_corner) = (part.core(), corners.len() as u32);
    corners.extend(outline.core.iter().map(DVec2::to_array));
    MovingBody {
        radius: outline.radius,
        first_corner,
        corner_count: outline.core.len() as u32,
        ..without_shape(world, body)
    }
}

/// Its loops as they stand, each closed by its first corner again, and then the velocities of those corners.
fn soft_body(world: &World, body: &RigidBody, soft: &Deformation, corners: &mut Vec<[f64; 2]>) -> MovingBody {
    let (first, edges) = (corners.len(), soft.loops().iter().flat_map(|run| run.clone().chain([run.start])));
    corners.extend(edges.clone().map(|edge| soft.outline.edges[edge][0].to_array()));
    let corner_count = (corners.len() - first) as u32;
    corners.extend(edges.map(|edge| soft.embedding(OutlinePoint::new(edge, 0.0)).gather(&soft.velocities).to_array()));
    MovingBody { first_corner: first as u32, corner_count, is_soft: 1, ..without_shape(world, body) }
}

fn without_shape(world: &World, body: &RigidBody) -> MovingBody {
    MovingBody {
        id: body.id.0,
        position: body.pose.position.into(),
        rotation: body.pose.rotation.into(),
        pivot: body.origin.into(),
        velocity: body.velocity.linear.into(),
        angular_velocity: body.velocity.angular,
        density: body.density,
        thickness: body.hull.thickness,
        extent: body.hull.circle.center.length() + body.circle().radius,
        colour: colour_of(body),
        padding: thickening(body, &world.solids),
        radius: 0.0,
        first_corner: 0,
        corner_count: 0,
        is_dynamic: body.is_dynamic().into(),
        is_soft: 0,
        is_pinned: body.is_pinned.into(),
        meets_liquid: body.collides.liquid.into(),
    }
}

/// As `0xrrggbb`, or −1 if it has none of its own.
fn colour_of(body: &RigidBody) -> f64 {
    body.definition.color.map_or(-1.0, |[red, green, blue]| u32::from_be_bytes([0, red, green, blue]).into())
}

fn readings(world: &World, frame: &Frame, quantity: Quantity) -> Readings<'static> {
    let (state, particles) = (&world.liquid.state, frame.flowing().map(|each| each.motions).collect::<Vec<_>>());
    // A texel beyond the world reads what the edge does.
    let inside = |point: DVec2| point.clamp(DVec2::ZERO, world.size());
    match quantity {
        Quantity::Pressure => {
            let chart = PressureChart::new(state, &world.solids);
            Readings::sample(&particles, world.spacing(), &|point| chart.at(inside(point)))
        }
        Quantity::Vorticity => {
            let chart = VorticityChart::new(state, &world.solids);
            Readings::sample(&particles, world.spacing(), &|point| chart.at(inside(point)))
        }
    }
}

/// For each part of each static body: its id, its colour, whether the liquid meets it, a radius, a count of points,
/// and the points that the radius is swept along.
pub(crate) fn static_outlines(world: &World) -> Vec<f64> {
    let mut numbers = Vec::new();
    for body in world.bodies.all.iter().filter(|body| !body.moves()) {
        for outline in body.hull.parts.iter().map(Form::core) {
            let meets_liquid = body.collides.liquid.into();
            numbers.extend([
                body.id.0 as f64,
                colour_of(body),
                meets_liquid,
                outline.radius,
                outline.core.len() as f64,
            ]);
            numbers.extend(outline.core.iter().flat_map(|&point| body.pose.to_world(point).to_array()));
        }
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
