//! The calls of a world that concern one body.

use glam::{DVec2, Vec2};
use smallvec::SmallVec;

use super::state::World;
use crate::{
    Body, BodyId, BodyKind, BodyState, ContactEvent, Error, Pin,
    geometry::Aabb,
    limits,
    liquid::influence,
    scene::{Check, Path, finite, magnitude, number_in, within_reach},
};

impl World {
    /// Adds a body, and moves the particles that it covers out of its way.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many bodies.
    pub fn add_body(&mut self, body: &Body) -> Result<BodyId, Error> {
        let root = Path::Root("body");
        body.check(root)?;
        let id = self.bodies.add(body, &self.solids, root)?;
        self.note_change(body.kind, &[self.influence_of(id)?]);
        Ok(id)
    }

    /// Removes a body, and its joints.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove_body(&mut self, id: BodyId) -> Result<(), Error> {
        let (before, kind) = (self.influence_of(id)?, self.bodies.remove(id)?);
        self.note_change(kind, &[before]);
        Ok(())
    }

    /// Nothing, for one that the liquid does not meet.
    fn influence_of(&self, id: BodyId) -> Result<Option<Aabb>, Error> {
        self.bodies.get(id).map(|body| body.collides.liquid.then(|| influence(body, &self.solids)))
    }

    /// A body of this `kind` has come to these `regions`, or left them.
    fn note_change(&mut self, kind: BodyKind, regions: &[Option<Aabb>]) {
        if kind == BodyKind::Static {
            self.solids.set_obstacles(self.bodies.static_pieces());
        }
        let regions: SmallVec<[Aabb; 2]> = regions.iter().copied().flatten().collect();
        self.liquid.note_body_change(&regions, &self.solids, &mut self.bodies);
    }

    /// The ids of the bodies, oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.bodies.all.iter().map(|body| body.id)
    }

    /// Where a body is, and how it moves. For a soft body, that is the mean.
    ///
    /// # Errors
    /// The id is stale.
    pub fn body(&self, id: BodyId) -> Result<BodyState, Error> {
        Ok(self.bodies.get(id)?.state())
    }

    /// A body's outline as it stands, as closed loops with the body on their left. A rigid circle has 64 sides, and the shapes of a
    /// compound body have one outline together.
    ///
    /// # Errors
    /// The id is stale.
    pub fn body_outlines(&self, id: BodyId) -> Result<Vec<Vec<Vec2>>, Error> {
        Ok(self
            .bodies
            .get(id)?
            .outlines()
            .iter()
            .map(|points| points.iter().map(|point| point.as_vec2()).collect())
            .collect())
    }

    /// The pairs that began to touch in the last step, and those that parted, in the order in which they did.
    ///
    /// ```
    /// # use meniscus::{Body, BodyKind, Scene, Shape, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// let ball = world.add_body(&Body::new(BodyKind::Dynamic, Shape::circle([2.0, 1.2], 0.2)))?;
    /// world.step(1.0)?;
    /// let landing = world.contact_events()[0];
    /// assert!(landing.began && landing.a == ball && landing.b.is_none() && landing.speed > 4.0);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    pub fn contact_events(&self) -> &[ContactEvent] {
        &self.bodies.events.list
    }

    /// How often the last step left a pair of bodies untested, because they were in too dense a crowd. While it is 0,
    /// no contact was missed.
    pub fn skipped_pair_count(&self) -> usize {
        self.bodies.skipped_pairs as usize
    }

    /// Sets the velocity of a body's centre of mass, and its spin. A pinned body takes only the spin.
    ///
    /// # Errors
    /// The id is stale, the body is static, or a speed is past its limit.
    pub fn set_body_velocity(
        &mut self,
        id: BodyId,
        velocity: impl Into<DVec2>,
        angular_velocity: f64,
    ) -> Result<(), Error> {
        let velocity = velocity.into();
        magnitude(velocity, limits::SPEED, "m/s", Path::Root("velocity"))?;
        number_in(angular_velocity, -limits::SPIN, limits::SPIN, Path::Root("angularVelocity"))?;
        self.bodies.set_velocity(id, velocity, angular_velocity)
    }

    /// Puts a body's centre of mass at `position`, turned by `angle`, and moves particles out of its way. Its
    /// pin goes with it, and its velocity stays.
    ///
    /// # Errors
    /// The id is stale, or a value is out of range.
    pub fn set_body_pose(&mut self, id: BodyId, position: impl Into<DVec2>, angle: f64) -> Result<(), Error> {
        let (position, before) = (check_pose(position.into(), angle)?, self.influence_of(id)?);
        let kind = self.bodies.set_pose(id, position, angle, &self.solids)?;
        self.note_change(kind, &[before, self.influence_of(id)?]);
        Ok(())
    }

    /// Has a kinematic body travel during the next step that takes time, so that its centre of mass ends at `position`
    /// and it is turned by `angle`, which counts whole turns. It pushes what is in its way, and stops there. If the
    /// speed limits keep it from arriving, it goes on in the steps after.
    ///
    /// Another call replaces this one, and setting the body's pose or velocity cancels it.
    ///
    /// ```
    /// # use meniscus::{Body, BodyKind, Scene, Shape, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// let paddle = world.add_body(&Body::new(BodyKind::Kinematic, Shape::circle([1.0, 1.0], 0.2)))?;
    /// world.move_body(paddle, [1.1, 1.0], 0.0)?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.body(paddle)?.position, [1.1, 1.0].into());
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The id is stale, the body is not kinematic, or a value is out of range.
    pub fn move_body(&mut self, id: BodyId, position: impl Into<DVec2>, angle: f64) -> Result<(), Error> {
        self.bodies.set_target(id, check_pose(position.into(), angle)?, angle)
    }

    /// Pins a body where it now stands, changes its pin, or frees it.
    ///
    /// # Errors
    /// The id is stale, the body is not dynamic, or a value is out of range.
    pub fn set_body_pin(&mut self, id: BodyId, pin: Option<Pin>) -> Result<(), Error> {
        pin.unwrap_or_default().check(Path::Root("pin"))?;
        self.bodies.set_pin(id, pin)
    }

    /// Pushes a body with a force in newtons, through the next step that takes time. Calls add up. It
    /// acts at `point`, or else at the centre of mass.
    ///
    /// # Errors
    /// The id is stale, the body is neither dynamic nor soft, or a value is out of range.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<DVec2>, point: Option<DVec2>) -> Result<(), Error> {
        let force = check_push(force.into(), "force", "N", point)?;
        self.bodies.apply_force(id, force, point)
    }

    /// Strikes a body with an impulse in newton seconds, at `point` or else at the centre of mass.
    ///
    /// # Errors
    /// The id is stale, the body is neither dynamic nor soft, or a value is out of range.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<DVec2>, point: Option<DVec2>) -> Result<(), Error> {
        let impulse = check_push(impulse.into(), "impulse", "N·s", point)?;
        self.bodies.apply_impulse(id, impulse, point)
    }
}

fn check_pose(position: DVec2, angle: f64) -> Result<DVec2, Error> {
    within_reach(position, Path::Root("position"))?;
    finite(angle, Path::Root("angle"))?;
    Ok(position)
}

fn check_push(push: DVec2, name: &str, unit: &str, point: Option<DVec2>) -> Result<DVec2, Error> {
    magnitude(push, limits::FORCE, unit, Path::Root(name))?;
    within_reach(point.unwrap_or_default(), Path::Root("point"))?;
    Ok(push)
}
