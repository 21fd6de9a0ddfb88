//! Whether a world comes to rest when it is left alone.

use meniscus::{Body, BodyKind, Material, Recipe, Shape, World};

use super::play::assert_sound;
use crate::support::*;

/// Takes away whatever drives the world or could bounce or spin for ever, and gives it gravity. A pool is calm below a
/// tenth of the speed √(gravity × the longer side), or in a tiny world what two frames of gravity add. A few drops,
/// which are all surface, need only be slower than a fall through one spacing.
pub fn calm_down(world: &mut World) -> Result<(), String> {
    let is_tireless = |body: &Body| {
        body.kind == BodyKind::Kinematic
            || body.pin.is_some()
            || body.restitution == 1.0
            || body.friction == 0.0
            || !body.collides.terrain
            || body.gravity_scale != 1.0
    };
    world.joints().collect::<Vec<_>>().into_iter().for_each(|id| world.remove_joint(id).unwrap());
    let bodies: Vec<_> = world.bodies().zip(world.to_scene().bodies).collect();
    bodies.into_iter().filter(|(_, body)| is_tireless(body)).for_each(|(id, _)| world.remove_body(id).unwrap());
    world.taps().collect::<Vec<_>>().into_iter().for_each(|id| world.remove_tap(id).unwrap());
    let mut own = Recipe::new("own");
    own.restitution = Some(0.1);
    assert_eq!(world.set_material(&own).unwrap(), Material::Custom(0));
    let longer = world.size().max_element();
    let gravity = (G * longer / 4.0).clamp(G, 1000.0);
    world.set_gravity([0.0, -gravity]).unwrap();

    let brisk = (gravity * longer).sqrt();
    let calm = (0.1 * brisk).max(2.0 * gravity * FRAME);
    // Nothing resists rolling, so a ball may rock in a bowl for ever.
    let is_ball = |body: &Body| {
        [&body.shape].into_iter().chain(&body.more_shapes).any(|shape| matches!(shape, Shape::Circle { .. }))
    };
    let limits: Vec<f64> =
        world.to_scene().bodies.iter().map(|body| if is_ball(body) { calm.max(brisk) } else { calm }).collect();
    let unrest = |world: &World| {
        let drops = if world.particle_count() < 200 { (2.0 * gravity * world.spacing()).sqrt() } else { 0.0 };
        let liquid = if world.particle_count() > 0 { rms_speed(world) / drops.max(calm) } else { 0.0 };
        states(world).zip(&limits).map(|(body, limit)| body.velocity.length() / limit).fold(liquid, f64::max)
    };
    let mut quiet = 0;
    for _ in 0..300 {
        world.step((longer / brisk / 3.0).clamp(0.03, 10.0)).unwrap();
        quiet = if unrest(world) < 1.0 { quiet + 1 } else { 0 };
        if quiet == 3 {
            assert_sound(world);
            return Ok(());
        }
    }
    Err(format!("restless at {:.2} times the limit", unrest(world)))
}
