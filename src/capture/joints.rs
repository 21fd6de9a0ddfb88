//! Copies what a picture needs of a joint.

use glam::DVec2;

use crate::{BodyId, Joint, JointKind, World, raster::ShownJoint};

/// What it is drawn as. `www/lib/render/joints.js` lists them in the same order.
enum Figure {
    Hinge,
    Motor,
    Weld,
    Slider,
    Rod,
    Rope,
    Spring,
}

pub(super) fn shown_joint(world: &World, joint: Joint<u64>) -> ShownJoint {
    let (bodies, mut size) = ([joint.a, joint.b.unwrap_or(0)], f64::INFINITY);
    let mut directions = [DVec2::X; 2];
    for (id, direction) in bodies.into_iter().zip(&mut directions) {
        if let Some(body) = world.bodies.all.get(world.bodies.all.partition_point(|body| body.id < BodyId(id)))
            && body.id.0 == id
        {
            (*direction, size) = (body.pose.rotation, size.min(body.hull.size()));
        }
    }
    let (figure, anchors, span) = match joint.kind {
        JointKind::Revolute(hinge) => {
            let is_driven = hinge.motor.is_some_and(|motor| motor.speed != 0.0);
            (if is_driven { Figure::Motor } else { Figure::Hinge }, [hinge.anchor; 2], [0.0; 2])
        }
        JointKind::Weld(weld) => (Figure::Weld, [weld.anchor; 2], [0.0; 2]),
        JointKind::Prismatic(slider) => {
            directions = [slider.axis; 2];
            let zero = slider.anchor - slider.axis * slider.translation;
            (Figure::Slider, [slider.anchor, zero], slider.limits.unwrap_or([f64::NAN; 2]))
        }
        JointKind::Distance(link) => {
            let firm = if link.rope { Figure::Rope } else { Figure::Rod };
            let figure = if link.spring.is_some() && !link.rope { Figure::Spring } else { firm };
            (figure, [link.anchor_a, link.anchor_b], [joint.b.is_none().into(), link.length.unwrap_or(0.0)])
        }
    };
    ShownJoint {
        bodies,
        anchors: anchors.map(Into::into),
        directions: directions.map(Into::into),
        looks: [figure as u8 as f64, size, span[0], span[1]],
    }
}
