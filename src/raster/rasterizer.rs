//! Turns each frame of one world into fields and dots. It keeps what only the picture needs: foam, and hidden bodies.

use glam::{DVec2, Vec2, dvec2};

use super::{
    bitmap::Bitmap,
    bodies,
    body_shape::BodyShape,
    chart::Chart,
    dots::{Dot, DotKind, Dots, colour_at_speed},
    foam::Foam,
    frame::{Frame, Particles},
    heaps::Heaps,
    joints,
    liquid_fields::LiquidFields,
    open_space::Scenery,
    projection::{Dimensions, Projection},
    spray::Spray,
    texels::TexelGrid,
};
use crate::{Error, geometry::Aabb, headroom, scene::Path};

/// Texels beyond the view that are measured too, so that the blurs are right at its edge.
const MARGIN: f64 = 8.0;

/// The most seconds that foam is brought forward at once. A longer gap was a jump, not a splash.
const LONGEST_FOAM_STEP: f64 = 0.1;

/// The radius of a particle's dot, in spacings. Dots at rest then just fail to touch.
pub(crate) const DOT_RADIUS: f32 = 0.45;

/// The least radius of a bead, as a share of the world's unit. They fly apart, so they must be larger to be seen.
const LEAST_BEAD: f64 = 0.002;

/// How the liquid is shown.
#[derive(Clone, Copy)]
pub(crate) enum LiquidView {
    /// With foam, bubbles and grains.
    Lit,
    /// In exactly its own colours.
    Flat,
    Chart(Chart),
    Dots,
}

/// What one picture shows.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    pub region: Aabb,
    /// Pixels.
    pub size: [usize; 2],
    /// About how many texels the fields may have.
    pub most_texels: usize,
    /// Whether dye keeps the grain of its particles, for a renderer that smooths it along its swirls.
    pub has_sharp_dye: bool,
    pub view: LiquidView,
    /// The frame's, in simulated seconds, and how many seconds before that to show.
    pub time: f64,
    pub lag: f32,
}

impl Shot {
    pub fn projection(&self) -> Projection {
        let Aabb { min, max } = self.region;
        Projection::new(dvec2(min.x, max.y), (max.x - min.x) / self.size[0] as f64, self.lag)
    }

    /// The texels over the part of a `world` that is in view, if any is.
    pub fn grid(&self, world: Dimensions) -> Option<TexelGrid> {
        let (region, whole) = (self.region, Aabb { min: DVec2::ZERO, max: world.size });
        // The renderers smooth the surface over a pixel. Were that several texels, it would reach all through the air.
        let finest = world.spacing.max((region.max.x - region.min.x) / self.size[0] as f64);
        let texel = TexelGrid::texel_for((region.max - region.min).min(whole.max), finest, self.most_texels);
        let Aabb { min, max } = region.grown(MARGIN * texel);
        region
            .overlaps(whole)
            .then(|| TexelGrid::covering(Aabb { min: min.max(whole.min), max: max.min(whole.max) }, texel))
    }
}

/// Moves the foam's `time` on to `now`, and returns the seconds that it ages by. A splash that runs backward foams too.
pub(crate) fn foam_step(time: &mut Option<f64>, now: f64) -> f32 {
    time.replace(now).map_or(0.0, |last| (now - last).abs().min(LONGEST_FOAM_STEP)) as f32
}

pub(crate) struct Rasterizer {
    /// The ids of the bodies that are left out, in rising order.
    pub hidden: Vec<u64>,
    world: Dimensions,
    scenery: Scenery,
    fields: LiquidFields,
    /// One for each material, and the time that it is of.
    foam: Vec<Foam>,
    time: Option<f64>,
    heaps: Heaps,
    dots: Dots,
    bitmap: Bitmap,
}

impl Rasterizer {
    pub fn new(scenery: Scenery, spacing: f64) -> Self {
        let projection = Projection::new(DVec2::ZERO, 1.0, 0.0);
        Self {
            hidden: Vec::new(),
            world: Dimensions { size: scenery.size, spacing },
            scenery,
            fields: LiquidFields::default(),
            foam: Vec::new(),
            time: None,
            heaps: Heaps::default(),
            dots: Dots { list: Vec::new(), projection, size: Vec2::ZERO, spacing: 0.0 },
            bitmap: Bitmap::default(),
        }
    }

    /// It must be of the same size.
    pub fn set_scenery(&mut self, scenery: Scenery) {
        (self.scenery, self.fields.open.measured_on) = (scenery, None);
    }

    /// Lists the [dots](Self::dots), and returns the fields, unless no liquid is to be seen. With those comes the root
    /// mean square of a chart's readings.
    pub fn rasterize(&mut self, frame: &Frame, shot: Shot) -> Result<Option<(&LiquidFields, f32)>, Error> {
        let (count, projection) = (frame.materials.iter().map(|each| each.motions.len()).sum(), shot.projection());
        self.dots.list.clear();
        let room = self.dots.list.try_reserve(count);
        room.map_err(|_| headroom::shortage((count * size_of::<Dot>()) as u64, Path::Root("picture")))?;
        (self.dots.projection, self.dots.spacing) = (projection, self.world.spacing as f32 * projection.per_metre);
        self.dots.size = Vec2::new(shot.size[0] as f32, shot.size[1] as f32);

        let is_dotted = matches!(shot.view, LiquidView::Dots);
        let grid = shot.grid(self.world).filter(|_| !is_dotted && frame.flowing().next().is_some());
        let typical = grid.map(|grid| self.rasterize_liquid(frame, shot, grid)).transpose()?;
        for particles in frame.materials.iter().filter(|each| !each.motions.is_empty() && (is_dotted || !each.flows()))
        {
            self.add_dots(particles, frame.up, shot);
        }
        Ok(typical.map(|typical| (&self.fields, typical)))
    }

    pub fn dots(&self) -> &[Dot] {
        &self.dots.list
    }

    /// The same dots as RGBA bytes with premultiplied alpha, at the picture's size.
    pub fn paint_dots(&mut self) -> Result<&[u32], Error> {
        self.bitmap.clear(self.dots.size.to_array().map(|side| side as usize))?;
        self.dots.paint(&mut self.bitmap);
        Ok(self.bitmap.pixels())
    }

    /// Those that are in view and not hidden, as [`bodies::describe`] lays them out.
    pub fn bodies(&self, frame: &Frame, shot: Shot) -> Vec<f64> {
        let mut numbers = Vec::new();
        for body in frame.bodies.iter().filter(|body| self.hidden.binary_search(&body.id).is_err()) {
            bodies::describe(&mut numbers, frame, body, shot.region, shot.lag);
        }
        numbers
    }

    /// The way up, and then those of no hidden body, as [`joints::describe`] lays them out.
    pub fn joints(&self, frame: &Frame, lag: f32) -> Vec<f64> {
        let mut numbers = vec![frame.up.x.into(), frame.up.y.into()];
        for joint in frame.joints.iter() {
            if joint.bodies.iter().all(|id| self.hidden.binary_search(id).is_err()) {
                joints::describe(&mut numbers, frame, joint, lag);
            }
        }
        numbers
    }

    fn rasterize_liquid(&mut self, frame: &Frame, shot: Shot, grid: TexelGrid) -> Result<f32, Error> {
        let elapsed = foam_step(&mut self.time, shot.time);
        self.foam.resize_with(frame.materials.len(), Foam::default);
        for (particles, foam) in frame.materials.iter().zip(&mut self.foam).filter(|(each, _)| each.flows()) {
            foam.follow(&particles.ids);
        }
        self.fields.measure((self.world, &self.scenery, frame), &self.foam, grid, shot.lag)?;

        let mut typical = 0.0;
        if let LiquidView::Chart(chart) = shot.view {
            typical = self.fields.colour_by(frame, chart);
        } else {
            self.fields.colour(frame, shot.has_sharp_dye);
            let (reference_speed, is_lit) = (self.world.reference_speed(), matches!(shot.view, LiquidView::Lit));
            let spray = Spray { fields: &self.fields, reference_speed, elapsed, is_lit };
            for (particles, foam) in frame.materials.iter().zip(&mut self.foam).filter(|(each, _)| each.flows()) {
                spray.add(particles, &mut foam.amounts, &mut self.dots);
            }
        }
        let is_hidden = |id: &u64| self.hidden.binary_search(id).is_ok();
        for (_, form) in self.scenery.bodies.iter().filter(|(id, _)| is_hidden(id)) {
            self.fields.cut_out(BodyShape::in_place(form));
        }
        for body in frame.bodies.iter().filter(|body| body.meets_liquid != 0 && is_hidden(&body.id)) {
            self.fields.cut_out(frame.shape_of(body, shot.lag.into()));
        }
        Ok(typical)
    }

    /// Draws each particle as itself.
    fn add_dots(&mut self, particles: &Particles, up: Vec2, shot: Shot) {
        let is_beads = !particles.flows();
        let least = if is_beads { LEAST_BEAD * self.world.unit() / self.world.spacing } else { 0.0 };
        let (radius, per_speed) = (DOT_RADIUS.max(least as f32), self.world.reference_speed().recip());
        let (is_lit, is_flat) = (matches!(shot.view, LiquidView::Lit), matches!(shot.view, LiquidView::Flat));
        if is_lit {
            self.heaps.measure(self.world, particles.motions, shot.region.grown(0.2 * self.world.unit()));
        }
        for (index, (motion, &id)) in particles.motions.iter().zip(particles.ids.iter()).enumerate() {
            let speed = Vec2::from(motion.velocity).length() * per_speed;
            let colour = if is_flat { particles.colour(index) } else { colour_at_speed(particles, index, speed) };
            let (kind, aside) =
                if is_lit { (DotKind::Bead, self.heaps.offset(motion, id, up)) } else { (DotKind::Plain, Vec2::ZERO) };
            self.dots.add(kind, self.dots.place(motion, aside), Vec2::ZERO, radius, colour, 1.0);
        }
    }
}
