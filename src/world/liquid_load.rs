//! What the liquid does to one body.

use glam::DVec2;

use super::state::World;
use crate::{
    BodyId, Error,
    bodies::Twist,
    geometry::{Aabb, Pose, polygon},
    liquid::{Probe, thickening},
};

/// The fewest level lines through a body that find how much of it is under liquid, and the most.
const LEVELS: [f64; 2] = [16.0, 128.0];

/// The most places on one side of an outline at which the pressure is read.
const MAX_SAMPLES: f64 = 4096.0;

/// The liquid's mean push on a body in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiquidLoad {
    /// Newtons.
    pub force: DVec2,
    /// Newton metres, anticlockwise about the centre of mass.
    pub torque: f64,
    /// The share of its area that is under liquid, from 0 to 1.
    pub submerged: f64,
}

impl World {
    /// The liquid's push on a body of any kind, from pressure and viscosity. Beads are left out.
    ///
    /// A static body takes no part in the solve, so its load is read off the pressure that the step ended with. So is that
    /// of a kinematic one in a pool that sleeps.
    ///
    /// ```
    /// # use meniscus::{Body, BodyKind, Liquid, Scene, Shape, World};
    /// let mut scene = Scene::new([2.0, 2.0]);
    /// scene.bodies.push(Body::new(BodyKind::Kinematic, Shape::rect([0.75, 0.3], [1.25, 0.5])));
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [2.0, 0.8])));
    /// let mut world = World::new(&scene)?;
    /// world.step(0.2)?;
    /// let load = world.liquid_load(world.bodies().next().unwrap())?;
    /// assert!((load.force.y / (0.1 * 1000.0 * 9.81) - 1.0).abs() < 0.05 && load.submerged == 1.0);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The id is stale.
    pub fn liquid_load(&self, id: BodyId) -> Result<LiquidLoad, Error> {
        Ok(LoadGauge::new(self, id)?.read(&(&self.liquid.state, &self.solids)))
    }
}

/// A body as it stands, with all that its load is worked out from but the liquid.
pub(crate) struct LoadGauge {
    /// None, if the liquid does not meet it.
    outlines: Vec<Vec<DVec2>>,
    /// What the solves have given it, if it took part in any.
    solved: Option<Twist>,
    origin: DVec2,
    /// At its centre of mass, with its x along the surface of liquid at rest.
    level: Pose,
    spacing: f64,
    cell: f64,
    thickening: f64,
}

impl LoadGauge {
    pub fn new(World { bodies, solids, gravity, .. }: &World, id: BodyId) -> Result<Self, Error> {
        let body = bodies.get(id)?;
        let was_solved = body.collides.liquid && (body.is_dynamic() || body.liquid_load != Twist::default());
        Ok(Self {
            outlines: if body.collides.liquid { body.outlines() } else { Vec::new() },
            solved: was_solved.then_some(body.liquid_load),
            origin: body.origin,
            level: Pose { position: body.pose.position, rotation: gravity.normalize_or(DVec2::NEG_Y).perp() },
            spacing: solids.spacing,
            cell: solids.cell(),
            thickening: thickening(body, solids),
        })
    }

    /// Holds every point that it reads.
    #[cfg(feature = "gpu")]
    pub fn bounds(&self) -> Aabb {
        let points = self.outlines.iter().flatten().copied().chain([self.level.position]);
        Aabb::around(points).grown(2.0 * self.cell + self.thickening)
    }

    pub fn read(self, liquid: &impl Probe) -> LiquidLoad {
        if self.outlines.is_empty() {
            return LiquidLoad::default();
        }
        let load = self.solved.unwrap_or_else(|| self.integrate_pressure(liquid));
        let torque = load.angular - (self.level.position - self.origin).perp_dot(load.linear);
        LiquidLoad { force: load.linear, torque, submerged: self.submerged_share(liquid) }
    }

    /// Around the body's outlines, with the moment about its origin. The cells that a body cuts have no good pressure,
    /// so it is extrapolated from one cell and two cells off.
    fn integrate_pressure(&self, liquid: &impl Probe) -> Twist {
        let mut load = Twist::default();
        for (from, to) in self.outlines.iter().flat_map(|points| polygon::sides(points)) {
            let count = (from.distance(to) / self.spacing).ceil().clamp(1.0, MAX_SAMPLES);
            let inward = (to - from).perp() / count;
            let stand_off = inward.normalize_or_zero() * self.cell;
            for index in 0..count as usize {
                let point = from.lerp(to, (index as f64 + 0.5) / count);
                let [near, far] = [1.0, 2.0].map(|cells| liquid.pressure_at(point - stand_off * cells));
                let pressure = f64::from(if far > 0.0 { (2.0 * near - far).max(0.0) } else { near });
                load = load + Twist::of_impulse(inward * pressure, point - self.origin);
            }
        }
        load
    }

    /// A level chord through the body counts as under liquid if there is any just beyond either of its ends. So a boat's
    /// dry inside and a wall that it leans on do not lift it out.
    fn submerged_share(self, liquid: &impl Probe) -> f64 {
        let Self { mut outlines, level, .. } = self;
        outlines.iter_mut().flatten().for_each(|point| *point = level.to_local(*point));
        let bounds = Aabb::around(outlines.iter().flatten().copied());
        let count = ((bounds.max.y - bounds.min.y) / self.spacing).ceil().clamp(LEVELS[0], LEVELS[1]);
        let beyond = self.cell + self.thickening;
        let (mut whole, mut wet, mut ends) = (0.0, 0.0, Vec::new());
        for index in 0..count as usize {
            let y = bounds.min.y + (bounds.max.y - bounds.min.y) * (index as f64 + 0.5) / count;
            let wetness = |x: f64| f64::from(liquid.wetness_at(level.to_world(DVec2::new(x, y))));
            ends.clear();
            ends.extend(outlines.iter().flat_map(|points| polygon::crossings(points, y)));
            ends.sort_unstable_by(f64::total_cmp);
            for chord in ends.chunks_exact(2) {
                whole += chord[1] - chord[0];
                wet += (chord[1] - chord[0]) * wetness(chord[0] - beyond).max(wetness(chord[1] + beyond));
            }
        }
        if whole > 0.0 { wet / whole } else { 0.0 }
    }
}
