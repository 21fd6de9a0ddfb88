//! Random scenes and their parts, from the ordinary to the ends of every range.

use meniscus::{
    AngularMotor, Body, BodyKind, DVec2, Distance, Joint, JointKind, LinearMotor, Material, Operation, Pin, Prismatic,
    Revolute, Scene, Shape, Spring, Tap, Weld,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::*;

/// Shapes in and around a world of `size`, from specks and slivers to ones far larger than it.
pub fn shape(size: DVec2) -> impl Strategy<Value = Shape> {
    let point = move || (-0.2..1.2, -0.2..1.2).prop_map(move |(x, y)| DVec2::new(x, y) * size);
    let share = || prop_oneof![5 => 0.02..0.5, 1 => select(vec![1e-300, 1e-5, 3.0])];
    let length = move || share().prop_map(move |share| share * size.max_element());
    prop_oneof![
        (point(), length()).prop_map(|(center, radius)| Shape::Circle { center, radius }),
        (point(), length(), length(), 0.0..7.0).prop_map(|(center, x, y, angle)| Shape::Box {
            center,
            size: [x, y].into(),
            angle
        }),
        (point(), point(), length()).prop_map(|(from, to, radius)| Shape::Capsule { from, to, radius: radius / 4.0 }),
        vec(point(), 3).prop_map(|points| Shape::Polygon { points }),
    ]
}

pub fn vector(most: f64) -> impl Strategy<Value = DVec2> {
    (select(vec![0.0, 1e-30, 1e-3, 0.01, 0.7]), -1.0..1.0, -1.0..1.0)
        .prop_map(move |(share, x, y)| DVec2::new(x, y) * share * most)
}

pub fn body(size: DVec2) -> impl Strategy<Value = Body> {
    let kind = select(vec![BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic]);
    let stuff = select(vec![(1e-300, 0.0, 1.0), (30.0, 0.5, 0.1), (900.0, 1e300, 0.5), (1e6, 1.0, 0.0)]);
    let motor = select(vec![(None, None), (Some(3.0), None), (Some(-1e4), Some(1e300)), (Some(0.0), Some(5.0))]);
    let pin = prop::option::weighted(0.3, (prop::option::of(vector(2.0)), motor));
    (shape(size), kind, stuff, vector(1000.0), vector(1e4), pin).prop_map(
        move |(shape, kind, stuff, velocity, spin, pin)| {
            let mut body = Body::new(kind, shape);
            (body.density, body.friction, body.restitution) = stuff;
            (body.velocity, body.angular_velocity) = (velocity, spin.x);
            body.pin = pin.filter(|_| kind == BodyKind::Dynamic).map(|(point, motor)| {
                let mut pin = Pin::default();
                (pin.point, (pin.speed, pin.torque)) = (point.map(|point| point * size), motor);
                pin
            });
            body
        },
    )
}

/// With several shapes, filters, and the other keys for games.
pub fn body_with_options(size: DVec2) -> impl Strategy<Value = Body> {
    let flags = [0.3, 0.3, 0.8, 0.8, 0.8].map(prop::bool::weighted);
    let motion = select(vec![(1.0, 0.0), (1.0, 0.0), (1.0, 1000.0), (0.0, 0.3), (-1000.0, 0.0)]);
    (body(size), vec(shape(size), 0..3), flags, motion).prop_map(|(mut body, more_shapes, flags, (scale, damping))| {
        let [is_fixed, has_group, liquid, bodies, terrain] = flags;
        (body.more_shapes, body.fixed_rotation) = (more_shapes, is_fixed && body.pin.is_none());
        (body.collides.liquid, body.collides.bodies, body.collides.terrain) = (liquid, bodies, terrain);
        (body.gravity_scale, body.linear_damping, body.angular_damping) = (scale, damping, damping);
        body.group = has_group.then(|| "crew".into());
        body
    })
}

/// From the softest to the stiffest, and at least a tenth of a `spacing` thick.
pub fn soft_body(size: DVec2, spacing: f64) -> impl Strategy<Value = Body> {
    let jelly =
        (body_with_options(size), select(vec![100.0, 1e4, 1e5, 1e5, 1e7, 1e9])).prop_map(|(mut body, stiffness)| {
            (body.kind, body.stiffness, body.pin, body.fixed_rotation) = (BodyKind::Soft, Some(stiffness), None, false);
            body
        });
    jelly.prop_filter("it is too thin", move |body| {
        sized(10.0 * size.x, 10.0 * size.y).spacing(10.0 * spacing).build().add_body(body).is_ok()
    })
}

/// Between any of so many `bodies`, and most likely far from satisfied.
pub fn joint(size: DVec2, bodies: usize) -> impl Strategy<Value = Joint<usize>> {
    let point = move || (-0.2..1.2, -0.2..1.2).prop_map(move |(x, y)| DVec2::new(x, y) * size);
    let limits = || prop::option::of(select(vec![[0.0, 0.0], [-0.3, 0.5], [2.0, 3.0], [-1e6, 1e6]]));
    let motor = || prop::option::of(select(vec![(0.0, 5.0), (2.0, 1e4), (-1000.0, 1e30), (1.0, 0.0)]));
    let length = prop::option::of(select(vec![1e-300, 0.1, 3.0]));
    let spring = prop::option::of(select(vec![(1e-300, 0.0), (2.0, 0.0), (2.0, 0.5), (1e4, 0.0), (1e4, 1000.0)]));
    let kind = prop_oneof![
        (point(), limits(), motor()).prop_map(|(anchor, limits, motor)| {
            let mut hinge = Revolute::new(anchor);
            (hinge.limits, hinge.motor) = (limits, motor.map(|(speed, torque)| AngularMotor { speed, torque }));
            JointKind::Revolute(hinge)
        }),
        (point(), vector(1e300), limits(), motor()).prop_map(|(anchor, axis, limits, motor)| {
            let mut slider = Prismatic::new(anchor, axis + DVec2::X * 5e-324);
            (slider.limits, slider.motor) = (limits, motor.map(|(speed, force)| LinearMotor { speed, force }));
            JointKind::Prismatic(slider)
        }),
        (point(), point(), length, any::<bool>(), spring).prop_map(move |(a, b, length, rope, spring)| {
            let mut link = Distance::new(a, b);
            (link.length, link.rope) = (length.map(|share| share * size.max_element()), rope);
            link.spring = spring.map(|(frequency, damping)| Spring { frequency, damping });
            JointKind::Distance(link)
        }),
        point().prop_map(|anchor| JointKind::Weld(Weld::new(anchor))),
    ];
    let break_force = prop::option::weighted(0.3, select(vec![1e-300, 1e4, 1e30]));
    (0..bodies, prop::option::weighted(0.7, 1..bodies), kind, break_force).prop_map(
        move |(a, on, kind, break_force)| {
            let mut joint = Joint::new(a, on.map(|on| (a + on) % bodies), kind);
            joint.break_force = break_force;
            joint
        },
    )
}

pub fn material() -> impl Strategy<Value = Material> {
    use Material::*;
    select(vec![Water, Water, Water, Beads, Oil, Honey, Sand, Custom(0), Custom(0)])
}

pub fn tap(size: DVec2) -> impl Strategy<Value = Tap> {
    let sizes = (select(vec![0.0, 1e-300, 0.01, 1.0, 1e9]), select(vec![None, Some(1e-300), Some(1e6)]));
    (vector(2.0), vector(1e300), sizes, material(), any::<Option<[u8; 3]>>()).prop_map(
        move |(at, way, (rate, width), material, color)| {
            let mut tap = Tap::new((at + 0.5) * size, rate);
            (tap.direction, tap.width, tap.material, tap.color) = (way + DVec2::X * 5e-324, width, material, color);
            tap
        },
    )
}

pub fn scene() -> impl Strategy<Value = Scene> {
    let scales = select(vec![0.001, 0.3, 4.0, 1000.0]);
    (scales, select(vec![[1.0, 1.0], [1.7, 1.0], [1.0, 90.0], [30.0, 1.0]])).prop_flat_map(|(scale, aspect)| {
        let size = DVec2::from(aspect) * scale;
        let across = select(vec![1.0, 2.9, 17.3, 60.0]);
        let terrain = vec((shape(size), any::<bool>()), 0..4);
        let liquids = vec((shape(size), material(), vector(1000.0)), 1..4);
        (across, 2..70usize, vector(1000.0), terrain, vec(body(size), 0..5), liquids, recipe()).prop_map(
            move |(across, field, gravity, terrain, bodies, liquids, own)| {
                let mut tank = Tank(Scene::new(size)).spacing(size.max_element() / across);
                (tank.0.field, tank.0.gravity) = (field, gravity);
                let operation = |(shape, adds)| if adds { Operation::Add(shape) } else { Operation::Cut(shape) };
                tank.0.terrain.extend(terrain.into_iter().map(operation));
                (tank.0.bodies, tank.0.materials) = (bodies, vec![own]);
                liquids
                    .into_iter()
                    .fold(tank, |tank, (shape, material, velocity)| tank.thrown(material, shape, velocity.into()))
                    .0
            },
        )
    })
}
