//! The ranges of a joint's values. The world that it goes into checks what its bodies are.

use super::{
    Check, Distance, Figure, Joint, JointKind, Path,
    ranges::{direction, finite, length, number_in, positive, within_reach},
};
use crate::{Error, limits};

impl Check for Joint<u64> {
    fn check(&self, path: Path) -> Result<(), Error> {
        if Some(self.a) == self.b {
            let problem = format_args!("must be another body than a, or null for the world, got {}", self.a);
            return Err(Error::invalid(path.key("b"), problem));
        }
        positive(self.break_force.unwrap_or(1.0), limits::FORCE, path.key("breakForce"))?;
        let motor = |speed: f64, max_speed: f64, effort: f64, name: &str| {
            number_in(speed, -max_speed, max_speed, path.key("motor").key("speed"))?;
            number_in(effort, 0.0, limits::FORCE, path.key("motor").key(name))
        };
        match self.kind {
            JointKind::Revolute(hinge) => {
                within_reach(hinge.anchor, path.key("anchor"))?;
                finite(hinge.angle, path.key("angle"))?;
                in_order(hinge.limits, path.key("limits"))?;
                hinge.motor.map_or(Ok(()), |given| motor(given.speed, limits::SPIN, given.torque, "torque"))
            }
            JointKind::Prismatic(slider) => {
                within_reach(slider.anchor, path.key("anchor"))?;
                direction(slider.axis, path.key("axis"))?;
                number_in(slider.translation, -limits::COORDINATE, limits::COORDINATE, path.key("translation"))?;
                in_order(slider.limits, path.key("limits"))?;
                slider.motor.map_or(Ok(()), |given| motor(given.speed, limits::SPEED, given.force, "force"))
            }
            JointKind::Distance(distance) => distance.check(path),
            JointKind::Weld(weld) => within_reach(weld.anchor, path.key("anchor")),
        }
    }
}

impl Check for Distance {
    fn check(&self, path: Path) -> Result<(), Error> {
        within_reach(self.anchor_a, path.key("anchorA"))?;
        within_reach(self.anchor_b, path.key("anchorB"))?;
        let metres = self.length.unwrap_or(self.anchor_a.distance(self.anchor_b));
        if let Some(spring) = self.spring {
            positive(spring.frequency, limits::FREQUENCY, path.key("spring").key("frequency"))?;
            number_in(spring.damping, 0.0, limits::DAMPING, path.key("spring").key("damping"))?;
            number_in(metres, 0.0, limits::COORDINATE, path.key("length"))
        } else if metres == 0.0 && self.length.is_none() {
            Err(Error::invalid(path.key("anchorB"), "must be apart from anchorA; a revolute joint ties one point"))
        } else {
            length(metres, path.key("length"))
        }
    }
}

fn in_order(limits: Option<[f64; 2]>, path: Path) -> Result<(), Error> {
    let [low, high] = limits.unwrap_or_default();
    number_in(low, -limits::COORDINATE, limits::COORDINATE, path.index(0))?;
    number_in(high, -limits::COORDINATE, limits::COORDINATE, path.index(1))?;
    if low <= high {
        return Ok(());
    }
    Err(Error::invalid(path, format_args!("must have the low one first, got [{}, {}]", Figure(low), Figure(high))))
}
