//! Worlds, through their frames' bytes, to pictures.

use crate::{
    Body, BodyKind, Liquid, Material, Scene, Shape, World,
    liquid::{PressureChart, VorticityChart},
    raster::{Block, Chart, Frame, LiquidImage, LiquidView, Quantity, Sprites},
};

fn encoded(world: &World, chart: Option<Quantity>) -> Vec<Block> {
    let frame = super::frame(world, chart);
    let mut blocks = vec![Block::ZERO; frame.encode(|_, _| {}) / size_of::<Block>()];
    frame.encode(|offset, bytes| bytemuck::cast_slice_mut(&mut blocks)[offset..][..bytes.len()].copy_from_slice(bytes));
    blocks
}

fn image_of(world: &World) -> LiquidImage {
    let mut image = LiquidImage::new(super::dimensions(world)).unwrap();
    image.set_solids(&super::open_shares(world));
    image
}

/// At 100 pixels to a metre.
fn sprites(world: &World, view: LiquidView, lag: f32, hidden: &[u64]) -> Option<Vec<u32>> {
    let mut sprites = Sprites::new(super::dimensions(world));
    sprites.hidden = hidden.into();
    sprites.paint([400, 200], &Frame::decode(&encoded(world, None)), view, lag).unwrap().map(<[u32]>::to_vec)
}

fn pool(velocity: [f64; 2]) -> World {
    let mut scene = Scene::new([4.0, 2.0]);
    scene.liquids.push(Liquid { velocity: velocity.into(), ..Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])) });
    scene.bodies.push(Body::new(BodyKind::Static, Shape::rect([3.0, -1.0], [5.0, 3.0])));
    World::new(&scene).unwrap()
}

/// The colour and the effects at a point of the world, after `seconds` of painting.
fn painted(world: &World, seconds: f64) -> impl Fn(f64, f64) -> [[u8; 4]; 2] + use<> {
    charted(world, seconds, None)
}

fn charted(world: &World, seconds: f64, chart: Option<Chart>) -> impl Fn(f64, f64) -> [[u8; 4]; 2] + use<> {
    let (mut image, blocks) = (image_of(world), encoded(world, chart.map(|chart| chart.quantity)));
    for frame in 0..=(seconds * 60.0) as u32 {
        image.paint(&Frame::decode(&blocks), f64::from(frame) / 60.0, 0.0, chart);
    }
    move |x, y| {
        let [columns, rows] = image.size();
        let texel = ((1.0 - y / 2.0) * rows as f64) as usize * columns + (x / 4.0 * columns as f64) as usize;
        [image.texels()[texel], image.texels()[columns * rows + texel]]
    }
}

#[test]
fn the_painted_surface_lies_on_the_real_one_and_meets_the_walls() {
    let at = painted(&pool([0.0, 0.0]), 0.0);
    for x in [0.001, 1.5, 2.999] {
        assert!(at(x, 0.001)[0][3] > 200 && at(x, 0.99)[0][3] > 128 && at(x, 1.03)[0][3] < 128, "at x = {x}");
    }
}

#[test]
fn deep_water_is_darker_and_only_fast_water_foams() {
    let still = painted(&pool([0.0, 0.0]), 0.5);
    assert!(still(1.5, 0.1)[0][1] + 30 < still(1.5, 0.95)[0][1]);
    assert_eq!(still(1.5, 0.95)[1][2], 0);
    assert!(painted(&pool([6.0, 0.0]), 0.5)(1.5, 0.95)[1][2] > 60);
}

#[test]
fn oil_on_water_changes_colour_within_two_texels_and_only_sand_is_opaque_and_grainy() {
    let mut world = pool([0.0, 0.0]);
    let mut add =
        |material, low, high| world.add_liquid(&Liquid { material, ..Liquid::new(Shape::rect(low, high)) }).unwrap();
    add(Material::Oil, [0.0, 1.0], [1.0, 1.5]);
    add(Material::Sand, [2.0, 1.0], [3.0, 1.5]);
    let at = painted(&world, 0.0);
    let ([water, _], [oil, _]) = (at(0.5, 0.97), at(0.5, 1.03));
    assert!(water[2] > water[0] + 80 && oil[0] > oil[2] + 80, "{water:?} {oil:?}");
    assert!(at(2.5, 1.3)[1][3] == 0 && at(0.5, 1.3)[1][3] > 20 && at(0.5, 0.5)[1][3] > 80);
    let pixels = sprites(&world, LiquidView::Shaded, 0.0, &[]).unwrap();
    assert!(pixels[400 * 70..][..190].iter().all(|&pixel| pixel == 0));
    assert!(pixels[400 * 70 + 210..][..80].windows(2).filter(|pair| pair[0] != pair[1]).count() > 60);
    assert!(sprites(&world, LiquidView::Chart, 0.0, &[]).is_none());
}

#[test]
fn the_gauges_read_the_weight_of_water_and_twice_the_rate_of_turning() {
    let mut world = pool([0.0, 0.0]);
    world.step(1.0).unwrap();
    assert!(
        (PressureChart::new(&world.liquid.state, &world.solids).at([1.5, 0.2].into()) / (9810.0 * 0.8) - 1.0).abs()
            < 0.02
    );
    let at = charted(&world, 0.0, Some(Chart { quantity: Quantity::Pressure, range: 1e4 }));
    assert!(at(1.5, 0.05)[0][0] > 240 && at(1.5, 0.95)[0][0] < 100);

    for motion in world.liquid.state.particles.sets[0].list.motions_mut() {
        motion.velocity = [0.5 - motion.position[1], motion.position[0] - 1.5];
    }
    world.step(1e-3).unwrap();
    assert!((VorticityChart::new(&world.liquid.state, &world.solids).at([1.5, 0.5].into()) - 2.0).abs() < 0.1);
    let at = charted(&world, 0.0, Some(Chart { quantity: Quantity::Vorticity, range: 4.0 }));
    let [red, _, blue, _] = at(1.5, 0.5)[0];
    assert!(red > 220 && blue < 70, "half way to the anticlockwise end is orange, not {red} and {blue}");
}

#[test]
fn particles_that_lag_out_of_the_picture_do_no_harm() {
    let world = pool([700.0, -700.0]);
    image_of(&world).paint(&super::frame(&world, None), 0.0, 1.0, None);
    assert!(sprites(&world, LiquidView::Dots, 1.0, &[]).unwrap().iter().all(|&dot| dot == 0));
}

#[test]
fn water_meets_a_moving_body_and_the_body_is_painted_where_it_is_unless_hidden() {
    let mut world = pool([0.0, 0.0]);
    let plank = Body::new(BodyKind::Kinematic, Shape::rect([1.0, 0.5], [2.0, 0.52]));
    let id = world.add_body(&plank).unwrap();
    world.step(0.5).unwrap();
    assert!(painted(&world, 0.0)(1.5, 0.53)[0][3] > 200);
    assert!(sprites(&world, LiquidView::Shaded, 0.0, &[id.0]).is_none());
    let pixels = sprites(&world, LiquidView::Shaded, 0.0, &[]).unwrap();
    let covered = pixels.iter().map(|pixel| f64::from(pixel.to_le_bytes()[3]) / 255.0).sum::<f64>();
    assert!((covered - 200.0).abs() < 10.0 && pixels[400 * 148 + 150] >> 24 > 250, "{covered} pixels");
}

#[test]
fn dots_cover_the_water_and_turn_from_blue_to_warm_with_speed() {
    let colour = |velocity| {
        let world = pool(velocity);
        let pixels = sprites(&world, LiquidView::Dots, 0.0, &[]).unwrap();
        assert!(pixels[..400 * 98].iter().all(|&pixel| pixel == 0));
        pixels[400 * 150 + 100].to_le_bytes()
    };
    let ([slow_red, _, slow_blue, _], [fast_red, _, fast_blue, _]) = (colour([0.0, 0.0]), colour([9.0, 0.0]));
    assert!(slow_blue > slow_red && fast_red > fast_blue);
}
