//! Particles to images. Drawing one point per particle is slow without a good GPU; uploading a small
//! image and shading it in one pass is fast everywhere. Rows run from the top down, as on a canvas.

mod blur;
mod bodies;
mod chart;
mod coats;
mod dots;
mod frame;
mod light;
mod look;
mod pool;
mod sprites;

#[cfg(meniscus_js)]
pub(crate) use self::{
    chart::Chart,
    pool::PoolImage,
    sprites::{Showing, Sprites},
};

use glam::{DVec2, Vec2, vec2};
use wide::{f32x4, i16x8, i32x4, u8x16};

use crate::{
    bodies::Rigid,
    geometry::{Pose, Silhouette},
    lanes::{LANES, tent_share, unit, whole},
    liquid::Motion,
    solids::Solids,
};

/// Maps the world onto an image.
#[derive(Clone, Copy)]
struct Projection {
    per_metre: Vec2,
    /// The place of the world's origin.
    origin: Vec2,
    /// How many seconds ago the picture shows.
    lag: f32,
}

impl Projection {
    /// The world fills `size` texels, after a `border`. Texel centres lie on whole numbers.
    fn new(solids: &Solids, size: [usize; 2], border: usize, lag: f32) -> Self {
        let size = vec2(size[0] as f32, size[1] as f32);
        Self {
            per_metre: size / solids.size.as_vec2() * vec2(1.0, -1.0),
            origin: vec2(0.0, size.y) + border as f32 - 0.5,
            lag,
        }
    }

    fn point(self, point: DVec2) -> DVec2 {
        self.origin.as_dvec2() + point * self.per_metre.as_dvec2()
    }

    /// Puts `body` into `silhouette`, and returns where it stood.
    fn outline(self, body: &Rigid, silhouette: &mut Silhouette) -> Pose {
        let pose = body.pose_after(body.velocity * -f64::from(self.lag));
        silhouette.set(&body.hull.form, self.per_metre.x.into(), |point| self.point(pose.to_world(point)));
        pose
    }

    fn place(self, motion: &Motion) -> Vec2 {
        self.origin + (Vec2::from(motion.position) - Vec2::from(motion.velocity) * self.lag) * self.per_metre
    }
}

/// The speed that looks fast in this world: that of a fall from half its longer side, on Earth.
fn brisk_speed(solids: &Solids) -> f32 {
    (9.81 * solids.size.max_element()).sqrt() as f32
}

/// Four channels from 0 to 1 as bytes.
#[inline(always)]
fn pack(channels: f32x4) -> [u8; 4] {
    let words: i32x4 = bytemuck::cast(whole(unit(channels) * 255.0));
    let halves = i16x8::from_i32x8_saturate(bytemuck::cast([words, words]));
    bytemuck::cast::<_, [[u8; 4]; 4]>(u8x16::narrow_i16x8(halves, halves))[0]
}

/// The colour a `share` of the way along evenly spaced ones.
#[inline(always)]
fn along_ramp(ramp: &[f32x4; 5], share: f32) -> f32x4 {
    let along = between(4.0 * share, 0.0, 3.999);
    let (below, above) = (ramp[along as usize], ramp[along as usize + 1]);
    below + (above - below) * (along - along.floor())
}

/// Unlike `clamp`, this compiles to two plain instructions in wasm.
#[inline(always)]
fn between(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}

#[cfg(test)]
mod tests {
    use super::{
        chart::Chart,
        pool::PoolImage,
        sprites::{Showing, Sprites},
    };
    use crate::{Body, BodyKind, Liquid, Material, Scene, Shape, World, liquid::Gauge};

    fn pool(velocity: [f64; 2]) -> World {
        let mut scene = Scene::new([4.0, 2.0]);
        scene.liquids.push(Liquid { velocity: velocity.into(), ..Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])) });
        scene.bodies.push(Body::new(BodyKind::Static, Shape::rect([3.0, -1.0], [5.0, 3.0])));
        World::new(&scene).unwrap()
    }

    /// The colour and the sheen at a point of the world, after `seconds` of painting.
    fn painted(world: &mut World, seconds: f64) -> impl Fn(f64, f64) -> [[u8; 4]; 2] + use<> {
        charted(world, seconds, None)
    }

    fn charted(world: &mut World, seconds: f64, chart: Option<Chart>) -> impl Fn(f64, f64) -> [[u8; 4]; 2] + use<> {
        let mut image = PoolImage::new(&world.solids);
        for frame in 0..=(seconds * 60.0) as u32 {
            image.paint(world, f64::from(frame) / 60.0, 0.0, chart);
        }
        move |x, y| {
            let [columns, rows] = image.size();
            let texel = ((1.0 - y / 2.0) * rows as f64) as usize * columns + (x / 4.0 * columns as f64) as usize;
            [image.texels()[texel], image.texels()[columns * rows + texel]]
        }
    }

    #[test]
    fn the_painted_surface_lies_on_the_real_one_and_meets_the_walls() {
        let at = painted(&mut pool([0.0, 0.0]), 0.0);
        for x in [0.001, 1.5, 2.999] {
            assert!(at(x, 0.001)[0][3] > 200 && at(x, 0.99)[0][3] > 128 && at(x, 1.03)[0][3] < 128, "at x = {x}");
        }
    }

    #[test]
    fn deep_water_is_darker_and_only_fast_water_foams() {
        let still = painted(&mut pool([0.0, 0.0]), 0.5);
        assert!(still(1.5, 0.1)[0][1] + 30 < still(1.5, 0.95)[0][1]);
        assert_eq!(still(1.5, 0.95)[1][2], 0);
        assert!(painted(&mut pool([6.0, 0.0]), 0.5)(1.5, 0.95)[1][2] > 60);
    }

    #[test]
    fn oil_on_water_changes_colour_within_two_texels_and_only_sand_is_opaque_and_grainy() {
        let mut world = pool([0.0, 0.0]);
        let mut add = |material, low, high| {
            world.add_liquid(&Liquid { material, ..Liquid::new(Shape::rect(low, high)) }).unwrap()
        };
        add(Material::Oil, [0.0, 1.0], [1.0, 1.5]);
        add(Material::Sand, [2.0, 1.0], [3.0, 1.5]);
        let at = painted(&mut world, 0.0);
        let ([water, _], [oil, _]) = (at(0.5, 0.97), at(0.5, 1.03));
        assert!(water[2] > water[0] + 80 && oil[0] > oil[2] + 80, "{water:?} {oil:?}");
        assert!(at(2.5, 1.3)[1][3] == 0 && at(0.5, 1.3)[1][3] > 20 && at(0.5, 0.5)[1][3] > 80);
        let pixels = Sprites::default().paint([400, 200], &world, Showing::Liquid, 0.0).unwrap().to_vec();
        assert!(pixels[400 * 70..][..190].iter().all(|&pixel| pixel == 0));
        assert!(pixels[400 * 70 + 210..][..80].windows(2).filter(|pair| pair[0] != pair[1]).count() > 60);
        assert!(Sprites::default().paint([400, 200], &world, Showing::Chart, 0.0).is_none());
    }

    #[test]
    fn the_gauges_read_the_weight_of_water_and_twice_the_rate_of_turning() {
        let mut world = pool([0.0, 0.0]);
        world.step(1.0).unwrap();
        let read = |world: &World, gauge, x, y| world.liquids.flow.as_ref().unwrap().read(gauge, [x, y].into());
        assert!((read(&world, Gauge::Pressure, 1.5, 0.2) / (9810.0 * 0.8) - 1.0).abs() < 0.02);
        let at = charted(&mut world, 0.0, Some(Chart { gauge: Gauge::Pressure, range: 1e4 }));
        assert!(at(1.5, 0.05)[0][0] > 240 && at(1.5, 0.95)[0][0] < 100);

        for motion in &mut world.liquids.stocks[0].particles.motions {
            motion.velocity = [0.5 - motion.position[1], motion.position[0] - 1.5];
        }
        world.step(1e-3).unwrap();
        assert!((read(&world, Gauge::Vorticity, 1.5, 0.5) - 2.0).abs() < 0.1);
    }

    #[test]
    fn particles_that_lag_out_of_the_picture_do_no_harm() {
        let mut world = pool([700.0, -700.0]);
        PoolImage::new(&world.solids).paint(&mut world, 0.0, 1.0, None);
        let mut dots = Sprites::default();
        assert!(dots.paint([40, 20], &world, Showing::Dots, 1.0).unwrap().iter().all(|&dot| dot == 0));
    }

    #[test]
    fn water_meets_a_moving_body_and_the_body_is_painted_where_it_is() {
        let mut world = pool([0.0, 0.0]);
        let plank = Body::new(BodyKind::Kinematic, Shape::rect([1.0, 0.5], [2.0, 0.52]));
        world.add_body(&plank).unwrap();
        world.step(0.5).unwrap();
        assert!(painted(&mut world, 0.0)(1.5, 0.53)[0][3] > 200);
        let mut sprites = Sprites::default();
        let pixels = sprites.paint([400, 200], &world, Showing::Liquid, 0.0).unwrap();
        let covered = pixels.iter().map(|pixel| f64::from(pixel.to_le_bytes()[3]) / 255.0).sum::<f64>();
        assert!((covered - 200.0).abs() < 10.0 && pixels[400 * 148 + 150] >> 24 > 250, "{covered} pixels");
    }

    #[test]
    fn dots_cover_the_water_and_turn_from_blue_to_warm_with_speed() {
        let colour = |velocity| {
            let world = pool(velocity);
            let pixels = Sprites::default().paint([400, 200], &world, Showing::Dots, 0.0).unwrap().to_vec();
            assert!(pixels[..400 * 98].iter().all(|&pixel| pixel == 0));
            pixels[400 * 150 + 100].to_le_bytes()
        };
        let ([slow_red, _, slow_blue, _], [fast_red, _, fast_blue, _]) = (colour([0.0, 0.0]), colour([9.0, 0.0]));
        assert!(slow_blue > slow_red && fast_red > fast_blue);
    }
}
