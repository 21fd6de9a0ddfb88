//! `cargo run --release --example png [OUT.png]`: drops a ball into a breaking dam, and draws the moment after.

use std::{env, error::Error, fs::File};

use meniscus::{Body, BodyKind, DVec2, Liquid, Scene, Shape, World};

const PIXELS_PER_METRE: f64 = 200.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut scene = Scene::new([4.0, 2.5]);
    scene.spacing = 0.01;
    scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [1.4, 1.8])));
    let mut world = World::new(&scene)?;
    let ball = world.add_body(&Body::new(BodyKind::Dynamic, Shape::circle([2.4, 2.2], 0.2)))?;
    world.step(0.9)?;

    let [width, height] = (world.size() * PIXELS_PER_METRE).to_array().map(|side| side as usize);
    let mut pixels = vec![[13, 19, 32]; width * height];
    let mut disc = |center: DVec2, radius: f64, color: [u8; 3]| {
        let (center, radius) = (center * PIXELS_PER_METRE, radius * PIXELS_PER_METRE);
        let span = |middle: f64, side: usize| (middle - radius) as usize..side.min((middle + radius) as usize + 1);
        for (x, y) in span(center.x, width).flat_map(|x| span(center.y, height).map(move |y| (x, y))) {
            if center.distance(DVec2::new(x as f64, y as f64) + 0.5) < radius {
                pixels[(height - 1 - y) * width + x] = color;
            }
        }
    };
    for particle in world.particles() {
        let whiten = |channel: u8| channel.saturating_add((particle.velocity.length() * 22.0) as u8);
        disc(particle.position.as_dvec2(), world.spacing(), particle.color.map(whiten));
    }
    disc(world.body(ball)?.position, 0.2, [255, 170, 110]);

    let path = env::args_os().nth(1).unwrap_or("splash.png".into());
    let mut encoder = png::Encoder::new(File::create(&path)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    println!("Wrote {} particles to {}", world.particle_count(), path.display());
    Ok(())
}
