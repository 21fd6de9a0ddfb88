//! A scene and the calls that are played on it, as plain data that a file can hold.

use meniscus::{
    Blast, Body, BodyId, BodyKind, DVec2, Drain, Error, Joint, JointKind, Liquid, Material, Operation, ParticleBatch,
    ParticleEdit, Push, Recipe, Scene, School, Shape, Stir, Tap, World,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::in_scene;

/// In index order.
pub const MATERIALS: [Material; 6] =
    [Material::Water, Material::Beads, Material::Oil, Material::Honey, Material::Sand, Material::Custom(0)];

#[derive(Clone, Debug)]
pub struct Case {
    pub scene: Scene,
    pub calls: Vec<Call>,
}

/// The calls that act on a body act on the newest dynamic or soft one, or `MoveBody` on the newest kinematic one, if there is
/// any.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[expect(clippy::large_enum_variant, reason = "a case has only some dozens of calls")]
pub enum Call {
    Step(f64),
    Stir {
        position: [f64; 2],
        velocity: [f64; 2],
        radius: f64,
    },
    Blast {
        position: [f64; 2],
        radius: f64,
        speed: f64,
    },
    SetGravity([f64; 2]),
    AddLiquid(#[serde(with = "in_scene")] Liquid),
    EditTerrain(#[serde(with = "in_scene")] Operation),
    AddBody(#[serde(with = "in_scene")] Body),
    AddTap(#[serde(with = "in_scene")] Tap),
    AddDrain(#[serde(with = "in_scene")] Drain),
    AddFish(#[serde(with = "in_scene")] School),
    /// `a` counts round the dynamic bodies, and `b` round all the others.
    AddJoint(#[serde(with = "in_scene")] Joint<usize>),
    /// These two act on the oldest joint, if there is any.
    SetJoint(#[serde(with = "in_scene")] Joint<usize>),
    RemoveJoint,
    RemoveOldestBody,
    SetMaterial(#[serde(with = "in_scene")] Recipe),
    /// So many in a row, with the material of this index.
    AddParticles {
        from: [f64; 2],
        to: [f64; 2],
        count: u32,
        velocity: [f64; 2],
        material: usize,
    },
    /// These two name the particles in a shape whose ids are multiples of `every`.
    SetParticles {
        #[serde(with = "in_scene")]
        shape: Shape,
        every: u32,
        material: Option<usize>,
        color: Option<[u8; 3]>,
        velocity: Option<[f64; 2]>,
    },
    RemoveParticles {
        #[serde(with = "in_scene")]
        shape: Shape,
        every: u32,
    },
    PushLiquid {
        #[serde(with = "in_scene")]
        shape: Shape,
        force: [f64; 2],
    },
    SetBodyPose {
        position: [f64; 2],
        angle: f64,
    },
    MoveBody {
        position: [f64; 2],
        angle: f64,
    },
    SetBodyVelocity {
        velocity: [f64; 2],
        spin: f64,
    },
    ApplyImpulse {
        impulse: [f64; 2],
        point: [f64; 2],
    },
    /// A call that must be refused, because `value` takes the place of one of its numbers. JSON has no other way to
    /// hold a number that is not finite.
    Poisoned {
        call: Box<Call>,
        number: usize,
        value: Poison,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Poison {
    NaN,
    Infinity,
    #[serde(rename = "-Infinity")]
    NegativeInfinity,
}

impl Case {
    /// With a line for each call.
    pub fn to_json(&self) -> String {
        let calls: Vec<String> = self.calls.iter().map(|call| serde_json::to_string(call).unwrap()).collect();
        format!("{{\"scene\":{},\n\"calls\":[\n{}\n]}}\n", self.scene.to_json(), calls.join(",\n"))
    }

    pub fn from_json(text: &str) -> Self {
        let file: Value = serde_json::from_str(text).unwrap();
        Self {
            scene: Scene::from_json(&file["scene"].to_string()).unwrap(),
            calls: Vec::deserialize(&file["calls"]).unwrap(),
        }
    }
}

impl Call {
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        match *self {
            Self::Step(seconds) => world.step(seconds),
            Self::Stir { position, velocity, radius } => world.stir(Stir::new(position, velocity, radius)),
            Self::Blast { position, radius, speed } => world.blast(Blast::new(position, radius, speed)),
            Self::SetGravity(gravity) => world.set_gravity(gravity),
            Self::AddLiquid(ref liquid) => world.add_liquid(liquid),
            Self::EditTerrain(ref operation) => world.edit_terrain(operation),
            Self::AddBody(ref body) => world.add_body(body).map(drop),
            Self::AddTap(ref tap) => world.add_tap(tap).map(drop),
            Self::AddDrain(ref drain) => world.add_drain(drain).map(drop),
            Self::AddFish(ref school) => world.add_fish(school),
            Self::AddJoint(joint) => {
                with_bodies(world, joint).map_or(Ok(()), |joint| world.add_joint(&joint).map(drop))
            }
            Self::SetJoint(joint) => {
                let both = world.joints().next().zip(with_bodies(world, joint));
                both.map_or(Ok(()), |(id, joint)| world.set_joint(id, &joint))
            }
            Self::RemoveJoint => {
                let oldest = world.joints().next();
                oldest.map_or(Ok(()), |id| world.remove_joint(id))
            }
            Self::RemoveOldestBody => {
                let oldest = world.bodies().next();
                oldest.map_or(Ok(()), |id| world.remove_body(id))
            }
            Self::SetMaterial(ref recipe) => world.set_material(recipe).map(drop),
            Self::AddParticles { from, to, count, velocity, material } => {
                let place = |index| DVec2::from(from).lerp(to.into(), f64::from(index) / f64::from(count));
                let mut batch = ParticleBatch::new((0..count).map(place));
                (batch.velocities, batch.material) = (Some(vec![velocity.into(); count as usize]), MATERIALS[material]);
                world.add_particles(&batch).map(drop)
            }
            Self::SetParticles { ref shape, every, material, color, velocity } => {
                let mut edit = ParticleEdit::default();
                (edit.material, edit.color) = (material.map(|index| MATERIALS[index]), Some(color));
                edit.velocity = velocity.map(DVec2::from);
                world.set_particles(&named(world, shape, every)?, &edit).map(drop)
            }
            Self::RemoveParticles { ref shape, every } => {
                world.remove_particles(&named(world, shape, every)?).map(drop)
            }
            Self::PushLiquid { ref shape, force } => world.push_liquid(&Push::force(shape.clone(), force)),
            Self::SetBodyPose { position, angle } => {
                newest(world, BodyKind::Dynamic).map_or(Ok(()), |id| world.set_body_pose(id, position, angle))
            }
            Self::MoveBody { position, angle } => {
                newest(world, BodyKind::Kinematic).map_or(Ok(()), |id| world.move_body(id, position, angle))
            }
            Self::SetBodyVelocity { velocity, spin } => {
                newest(world, BodyKind::Dynamic).map_or(Ok(()), |id| world.set_body_velocity(id, velocity, spin))
            }
            Self::ApplyImpulse { impulse, point } => newest(world, BodyKind::Dynamic)
                .map_or(Ok(()), |id| world.apply_impulse(id, impulse, Some(point.into()))),
            Self::Poisoned { ref call, number, value } => {
                let mut call = call.clone();
                let mut numbers = call.numbers();
                let chosen = number % numbers.len();
                *numbers[chosen] = match value {
                    Poison::NaN => f64::NAN,
                    Poison::Infinity => f64::INFINITY,
                    Poison::NegativeInfinity => f64::NEG_INFINITY,
                };
                call.apply(world)
            }
        }
    }

    /// Those that a poison may take the place of.
    fn numbers(&mut self) -> Vec<&mut f64> {
        match self {
            Self::Step(seconds) => vec![seconds],
            Self::Stir { position: [x, y], velocity: [u, v], radius } => vec![x, y, u, v, radius],
            Self::Blast { position: [x, y], radius, speed } => vec![x, y, radius, speed],
            Self::SetGravity([x, y]) => vec![x, y],
            Self::AddLiquid(Liquid { shape, .. })
            | Self::EditTerrain(Operation::Add(shape) | Operation::Cut(shape))
            | Self::AddFish(School { shape, .. })
            | Self::AddDrain(Drain { shape, .. }) => numbers_of(shape),
            Self::AddBody(Body { shape, position, angle, density, .. }) => numbers_of(shape)
                .into_iter()
                .chain(position.iter_mut().flat_map(axes))
                .chain([angle, density])
                .collect(),
            Self::AddTap(Tap { position, rate, .. }) => axes(position).into_iter().chain([rate]).collect(),
            Self::SetMaterial(Recipe { density, viscosity, friction, tension, restitution, damping, .. }) => {
                [density, viscosity, friction, tension, restitution, damping].into_iter().flatten().collect()
            }
            Self::AddParticles { from: [x, y], velocity: [u, v], .. } => vec![x, y, u, v],
            Self::SetParticles { shape, velocity, .. } => {
                numbers_of(shape).into_iter().chain(velocity.iter_mut().flatten()).collect()
            }
            Self::RemoveParticles { shape, .. } => numbers_of(shape),
            Self::PushLiquid { shape, force } => numbers_of(shape).into_iter().chain(force).collect(),
            Self::SetBodyPose { position: [x, y], angle } | Self::MoveBody { position: [x, y], angle } => {
                vec![x, y, angle]
            }
            Self::SetBodyVelocity { velocity: [x, y], spin } => vec![x, y, spin],
            Self::ApplyImpulse { impulse: [u, v], point: [x, y] } => vec![u, v, x, y],
            Self::AddJoint(joint) | Self::SetJoint(joint) => match &mut joint.kind {
                JointKind::Revolute(hinge) => axes(&mut hinge.anchor).into_iter().chain([&mut hinge.angle]).collect(),
                JointKind::Prismatic(slider) => {
                    [&mut slider.anchor, &mut slider.axis].into_iter().flat_map(axes).collect()
                }
                JointKind::Distance(link) => axes(&mut link.anchor_b).into_iter().chain(&mut link.length).collect(),
                JointKind::Weld(weld) => axes(&mut weld.anchor).into_iter().chain(&mut joint.break_force).collect(),
                _ => unreachable!("rough play has no other joints"),
            },
            Self::EditTerrain(_) | Self::RemoveJoint | Self::RemoveOldestBody | Self::Poisoned { .. } => {
                unreachable!("{self:?} cannot be poisoned")
            }
        }
    }
}

/// With a repeat of each, and an id that no particle has.
fn named(world: &World, shape: &Shape, every: u32) -> Result<Vec<u32>, Error> {
    let ids = world.inside(shape)?.particles.into_iter().filter(|id| id % every == 0);
    Ok(ids.flat_map(|id| [id; 2]).chain([u32::MAX]).collect())
}

fn newest(world: &World, kind: BodyKind) -> Option<BodyId> {
    let bodies = world.bodies().zip(world.to_scene().bodies);
    bodies
        .filter(|(_, body)| body.kind == kind || (body.kind, kind) == (BodyKind::Soft, BodyKind::Dynamic))
        .map(|(id, _)| id)
        .last()
}

fn with_bodies(world: &World, joint: Joint<usize>) -> Option<Joint<BodyId>> {
    let round = |ids: Vec<BodyId>, count: usize| count.checked_rem(ids.len()).map(|index| ids[index]);
    let dynamic = world.bodies().zip(world.to_scene().bodies).filter(|(_, body)| body.kind == BodyKind::Dynamic);
    let a = round(dynamic.map(|(id, _)| id).collect(), joint.a)?;
    let b = joint.b.and_then(|b| round(world.bodies().filter(|&id| id != a).collect(), b));
    let mut named = Joint::new(a, b, joint.kind);
    named.break_force = joint.break_force;
    Some(named)
}

fn axes(vector: &mut DVec2) -> [&mut f64; 2] {
    [&mut vector.x, &mut vector.y]
}

fn numbers_of(shape: &mut Shape) -> Vec<&mut f64> {
    match shape {
        Shape::Circle { center, radius } => axes(center).into_iter().chain([radius]).collect(),
        Shape::Box { center, size, angle } => [center, size].into_iter().flat_map(axes).chain([angle]).collect(),
        Shape::Capsule { from, to, radius } => [from, to].into_iter().flat_map(axes).chain([radius]).collect(),
        Shape::Polygon { points } => points.iter_mut().flat_map(axes).collect(),
        _ => unreachable!("rough play has no masks"),
    }
}
