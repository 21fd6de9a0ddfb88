//! Worlds, through their frames' bytes, to fields and dots.

use glam::{DVec2, dvec2};

use crate::{
    Body, BodyKind, Liquid, Material, Scene, Shape, World,
    geometry::Aabb,
    liquid::{PressureChart, VorticityChart},
    raster::{Block, Chart, Frame, LiquidView, Quantity, Rasterizer, Scenery, Shot},
};

/// The whole of a pool, at 100 pixels to a metre.
const WHOLE: Shot = Shot {
    region: Aabb { min: DVec2::ZERO, max: dvec2(4.0, 2.0) },
    size: [400, 200],
    most_texels: 90_000,
    has_sharp_dye: true,
    view: LiquidView::Lit,
    time: 0.0,
    lag: 0.0,
};

fn pool(velocity: [f64; 2]) -> World {
    let mut scene = Scene::new([4.0, 2.0]);
    scene.liquids.push(Liquid { velocity: velocity.into(), ..Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])) });
    scene.bodies.push(Body::new(BodyKind::Static, Shape::rect([3.0, -1.0], [5.0, 3.0])));
    World::new(&scene).unwrap()
}

fn scenery(world: &World) -> Scenery {
    let field = &world.solids.field;
    Scenery::new(world.size(), field.samples().0.into(), field.cell(), &super::static_outlines(world))
}

struct Studio {
    rasterizer: Rasterizer,
    blocks: Vec<Block>,
}

/// What the fields hold at one point.
#[derive(Clone, Copy, Debug)]
struct Texel {
    level: f32,
    daylight: f32,
    colour: [u8; 4],
    foam: u8,
    sheen: u8,
}

impl Studio {
    fn new(world: &World, chart: Option<Quantity>) -> Self {
        let frame = super::frame(world, chart);
        let mut blocks = vec![Block::ZERO; frame.encode(|_, _| {}) / size_of::<Block>()];
        frame.encode(|at, bytes| bytemuck::cast_slice_mut(&mut blocks)[at..][..bytes.len()].copy_from_slice(bytes));
        Self { rasterizer: Rasterizer::new(scenery(world), world.spacing()), blocks }
    }

    /// The level is blended, and the rest is the nearest texel's.
    fn fields(&mut self, shot: Shot) -> impl Fn(f64, f64) -> Texel + use<> {
        let (fields, _) = self.rasterizer.rasterize(&Frame::decode(&self.blocks), shot).unwrap().unwrap();
        let (grid, shapes, colours, effects) =
            (fields.grid(), fields.shapes.clone(), fields.colours.clone(), fields.effects.clone());
        move |x, y| {
            let place = dvec2(x - grid.corner[0], grid.corner[1] - y) / grid.texel - 0.5;
            let index = |place: DVec2| place.y as usize * grid.columns() + place.x as usize;
            let level = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].iter().map(|&corner| {
                let weight = (1.0 - (place.fract() - corner).abs()).element_product();
                shapes[index(place + corner)].to_array()[0] * weight as f32
            });
            let nearest = index(place + 0.5);
            let [.., foam, sheen] = effects[nearest];
            Texel { level: level.sum(), daylight: shapes[nearest].to_array()[3], colour: colours[nearest], foam, sheen }
        }
    }

    fn dots(&mut self, shot: Shot) -> Vec<u32> {
        self.rasterizer.rasterize(&Frame::decode(&self.blocks), shot).unwrap();
        self.rasterizer.paint_dots().unwrap().to_vec()
    }
}

fn fields(world: &World) -> impl Fn(f64, f64) -> Texel + use<> {
    Studio::new(world, None).fields(WHOLE)
}

fn charted(world: &World, quantity: Quantity, range: f32) -> impl Fn(f64, f64) -> Texel + use<> {
    Studio::new(world, Some(quantity)).fields(Shot { view: LiquidView::Chart(Chart { quantity, range }), ..WHOLE })
}

#[test]
fn the_surface_lies_on_the_real_one_and_climbs_the_walls_a_little() {
    let at = fields(&pool([0.0, 0.0]));
    assert!(at(1.5, 0.99).level > 0.5 && at(1.5, 1.015).level < 0.5);
    for x in [0.001, 2.999] {
        assert!(at(x, 0.001).level > 0.8 && at(x, 1.015).level > 0.5 && at(x, 1.06).level < 0.5, "at x = {x}");
    }
}

#[test]
fn deep_water_is_darker_and_only_fast_water_foams() {
    let after_half_a_second = |velocity| {
        let mut studio = Studio::new(&pool(velocity), None);
        (0..=30).map(|frame| studio.fields(Shot { time: f64::from(frame) / 60.0, ..WHOLE })).last().unwrap()
    };
    let still = after_half_a_second([0.0, 0.0]);
    assert!(still(1.5, 0.1).daylight < 0.3 * still(1.5, 0.95).daylight);
    assert_eq!(still(1.5, 0.95).foam, 0);
    assert!(after_half_a_second([6.0, 0.0])(1.5, 0.95).foam > 100);
}

#[test]
fn a_close_view_measures_only_what_it_shows_and_agrees_with_the_whole() {
    let mut studio = Studio::new(&pool([0.0, 0.0]), None);
    let whole = studio.fields(WHOLE);
    let close = Shot { region: Aabb { min: dvec2(1.3, 0.1), max: dvec2(1.7, 0.3) }, ..WHOLE };
    let (part, all) = (studio.fields(close)(1.5, 0.2), whole(1.5, 0.2));
    assert!((part.level - all.level).abs() < 0.01 && (part.daylight - all.daylight).abs() < 0.03, "{part:?} {all:?}");
    let frame = Frame::decode(&studio.blocks);
    assert!(studio.rasterizer.rasterize(&frame, close).unwrap().unwrap().0.grid().count() < 2000);
    let beside = Shot { region: Aabb { min: dvec2(5.0, 0.0), max: dvec2(9.0, 2.0) }, ..WHOLE };
    assert!(studio.rasterizer.rasterize(&frame, beside).unwrap().is_none());
}

#[test]
fn oil_on_water_changes_colour_within_two_texels_and_only_sand_has_grains() {
    let mut world = pool([0.0, 0.0]);
    let mut add =
        |material, low, high| world.add_liquid(&Liquid { material, ..Liquid::new(Shape::rect(low, high)) }).unwrap();
    add(Material::Oil, [0.0, 1.0], [1.0, 1.5]);
    add(Material::Sand, [2.0, 1.0], [3.0, 1.5]);
    let at = fields(&world);
    let (water, oil) = (at(0.5, 0.97).colour, at(0.5, 1.03).colour);
    assert!(water[2] > water[0] + 80 && oil[0] > oil[2] + 80, "{water:?} {oil:?}");
    assert!(at(2.5, 1.3).sheen == 0 && at(0.5, 1.3).sheen > 120);
    let mut studio = Studio::new(&world, None);
    let pixels = studio.dots(WHOLE);
    assert!(pixels[400 * 70..][..90].iter().all(|&pixel| pixel == 0));
    assert!(pixels[400 * 70 + 210..][..80].windows(2).filter(|pair| pair[0] != pair[1]).count() > 60);
    assert_eq!(studio.dots(Shot { view: LiquidView::Flat, ..WHOLE })[400 * 70 + 250], 0);
}

#[test]
fn liquid_has_exactly_its_dye_s_colour() {
    let mut world = pool([0.0, 0.0]);
    let color = Some([0xff, 0x5a, 0x1f]);
    world.add_liquid(&Liquid { color, ..Liquid::new(Shape::rect([1.0, 1.2], [2.0, 1.6])) }).unwrap();
    let at = fields(&world);
    assert_eq!([at(1.5, 1.4).colour, at(1.01, 1.59).colour], [[0xff, 0x5a, 0x1f, 0]; 2]);
    assert_eq!(at(1.5, 0.5).colour, [0x1a, 0x8c, 0xd8, 0xff]);
}

#[test]
fn a_stream_one_particle_thick_is_whole_and_a_lone_particle_is_a_droplet() {
    let mut world = pool([0.0, 0.0]);
    world.add_liquid(&Liquid::new(Shape::rect([1.0, 1.5], [2.0, 1.52]))).unwrap();
    world.add_liquid(&Liquid::new(Shape::rect([0.5, 1.5], [0.52, 1.52]))).unwrap();
    let at = fields(&world);
    assert!((110..190).all(|x| at(f64::from(x) / 100.0, 1.51).level > 0.5));
    let mut studio = Studio::new(&world, None);
    let pixels = studio.dots(WHOLE);
    assert!(
        studio.rasterizer.dots().iter().any(|dot| (dot.center[0] - 50.5).abs() + (dot.center[1] - 48.5).abs() < 0.1)
    );
    assert!(at(0.51, 1.51).level < 0.5 && pixels[400 * 49 + 50] >> 24 > 100);
}

#[test]
fn the_gauges_read_the_weight_of_water_and_twice_the_rate_of_turning() {
    let mut world = pool([0.0, 0.0]);
    world.step(1.0).unwrap();
    assert!(
        (PressureChart::new(&world.liquid.state, &world.solids).at([1.5, 0.2].into()) / (9810.0 * 0.8) - 1.0).abs()
            < 0.02
    );
    let at = charted(&world, Quantity::Pressure, 1e4);
    assert!(at(1.5, 0.05).colour[0] > 240 && at(1.5, 0.95).colour[0] < 100);

    for motion in world.liquid.state.particles.sets[0].list.motions_mut() {
        motion.velocity = [0.5 - motion.position[1], motion.position[0] - 1.5];
    }
    world.step(1e-3).unwrap();
    assert!((VorticityChart::new(&world.liquid.state, &world.solids).at([1.5, 0.5].into()) - 2.0).abs() < 0.1);
    let [red, _, blue, _] = charted(&world, Quantity::Vorticity, 4.0)(1.5, 0.5).colour;
    assert!(red > 220 && blue < 70, "half way to the anticlockwise end is orange, not {red} and {blue}");
}

#[test]
fn particles_that_lag_out_of_the_picture_do_no_harm() {
    let mut studio = Studio::new(&pool([700.0, -700.0]), None);
    for view in [LiquidView::Lit, LiquidView::Dots] {
        assert!(studio.dots(Shot { view, lag: 1.0, ..WHOLE }).iter().all(|&dot| dot == 0));
    }
}

#[test]
fn water_meets_a_moving_body_and_the_body_is_listed_unless_it_is_hidden_or_out_of_view() {
    let mut world = pool([0.0, 0.0]);
    let plank = Body::new(BodyKind::Kinematic, Shape::rect([1.0, 0.5], [2.0, 0.52]));
    let id = world.add_body(&plank).unwrap();
    world.step(0.5).unwrap();
    assert!(fields(&world)(1.5, 0.53).level > 0.8);
    let Studio { mut rasterizer, blocks } = Studio::new(&world, None);
    let frame = Frame::decode(&blocks);
    assert_eq!(rasterizer.bodies(&frame, WHOLE)[..5], [1.5, 0.51, 1.0, 0.0, 15.0]);
    assert!(
        rasterizer
            .bodies(&frame, Shot { region: Aabb { min: dvec2(2.1, 0.0), max: dvec2(4.0, 2.0) }, ..WHOLE })
            .is_empty()
    );
    rasterizer.hidden = vec![id.0];
    assert!(rasterizer.bodies(&frame, WHOLE).is_empty());
}

#[test]
fn a_joint_lags_with_its_body_and_is_hidden_with_it() {
    let mut world = pool([0.0, 0.0]);
    let id = world.add_body(&Body::new(BodyKind::Dynamic, Shape::rect([1.0, 1.4], [2.0, 1.6]))).unwrap();
    let rod = crate::JointKind::Distance(crate::Distance::new([2.0, 1.5], [3.0, 1.5]));
    world.add_joint(&crate::Joint::new(id, None, rod)).unwrap();
    world.set_body_velocity(id, [1.0, 0.0], std::f64::consts::PI).unwrap();
    let Studio { mut rasterizer, blocks } = Studio::new(&world, None);
    let frame = Frame::decode(&blocks);
    // Half a second ago, it was half a metre to the left and a quarter turn back.
    let (found, expected) = (rasterizer.joints(&frame, 0.5), [0.0, 1.0, 1.0, 1.0, 0.0, -1.0, 3.0, 1.5, 1.0, 0.0]);
    assert!(found.len() == 14 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    rasterizer.hidden = vec![id.0];
    assert_eq!(rasterizer.joints(&frame, 0.5), [0.0, 1.0]);
}

#[test]
fn a_body_that_the_liquid_passes_through_changes_nothing_about_it_even_if_it_is_hidden() {
    let plain = fields(&pool([0.0, 0.0]));
    for kind in [BodyKind::Kinematic, BodyKind::Static] {
        let (mut world, mut ghost) = (pool([0.0, 0.0]), Body::new(kind, Shape::rect([1.0, 0.3], [2.0, 0.6])));
        ghost.collides.liquid = false;
        let id = world.add_body(&ghost).unwrap();
        let mut studio = Studio::new(&world, None);
        studio.rasterizer.hidden = vec![id.0];
        let at = studio.fields(WHOLE);
        for y in [0.3, 0.45, 0.6] {
            assert_eq!(at(1.5, y).level, plain(1.5, y).level, "{kind:?} at {y}");
        }
    }
}

#[test]
fn a_hidden_body_leaves_a_hole_of_its_own_shape() {
    for kind in [BodyKind::Kinematic, BodyKind::Static] {
        let mut world = pool([0.0, 0.0]);
        let id = world.add_body(&Body::new(kind, Shape::rect([1.0, 0.3], [2.0, 0.613]))).unwrap();
        world.step(1.0).unwrap();
        let mut studio = Studio::new(&world, None);
        studio.rasterizer.hidden = vec![id.0];
        let at = studio.fields(WHOLE);
        for x in (105..195).map(|x| f64::from(x) / 100.0) {
            assert!(at(x, 0.613).level > 0.5 && at(x, 0.6).level < 0.5 && at(x, 0.45).level < 0.5, "{kind:?} at {x}");
        }
    }
}

#[test]
fn water_meets_a_wall_that_is_put_in_later() {
    let mut world = pool([0.0, 0.0]);
    let mut studio = Studio::new(&world, None);
    assert!(studio.fields(WHOLE)(1.999, 1.015).level < 0.5);
    world.add_body(&Body::new(BodyKind::Static, Shape::rect([2.0, 0.99], [2.5, 2.0]))).unwrap();
    studio.rasterizer.set_scenery(scenery(&world));
    assert!(studio.fields(WHOLE)(1.999, 1.015).level > 0.5);
}

#[test]
fn dots_cover_the_water_and_turn_from_blue_to_warm_with_speed() {
    let colour = |velocity| {
        let pixels = Studio::new(&pool(velocity), None).dots(Shot { view: LiquidView::Dots, ..WHOLE });
        assert!(pixels[..400 * 98].iter().all(|&pixel| pixel == 0));
        pixels[400 * 150 + 100].to_le_bytes()
    };
    let ([slow_red, _, slow_blue, _], [fast_red, _, fast_blue, _]) = (colour([0.0, 0.0]), colour([9.0, 0.0]));
    assert!(slow_blue > slow_red && fast_red > fast_blue);
}

#[test]
fn beads_on_one_spot_are_drawn_as_a_heap_and_a_fill_of_them_as_it_is() {
    let mut scene = Scene::new([4.0, 2.0]);
    scene.liquids.push(Liquid { material: Material::Beads, ..Liquid::new(Shape::rect([1.5, 0.5], [2.5, 1.5])) });
    let mut world = World::new(&scene).unwrap();
    let covered = |world: &World, view| {
        let pixels = Studio::new(world, None).dots(Shot { view, ..WHOLE });
        pixels.iter().filter(|&&pixel| pixel > 0).count()
    };
    assert_eq!(covered(&world, LiquidView::Lit), covered(&world, LiquidView::Dots));
    let spread = covered(&world, LiquidView::Lit);
    world
        .liquid
        .state
        .particles
        .sets
        .iter_mut()
        .flat_map(|set| set.list.motions_mut())
        .for_each(|motion| motion.position = [2.0, 0.01]);
    assert!(covered(&world, LiquidView::Dots) < 20 && covered(&world, LiquidView::Lit) > spread / 3);
}
