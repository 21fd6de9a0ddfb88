//! The kernels that work on particles, beside their twins on the CPU. The same calls are made on both engines, and each
//! particle is compared by its id.

use std::collections::HashMap;

use meniscus::{
    Blast, Body, BodyKind, Mask, Material, Operation, Particle, Pixels, Push, Scene, Shape, Stir, Swarm, Vec2,
};

use crate::{World, support::*};

/// Makes the `calls` on a world of each engine, and gives what they return and the particles that they leave.
macro_rules! on_both {
    ($scene:expr, |$world:ident| $calls:expr) => {{
        let scene: &Scene = $scene;
        let (mut cpu, mut gpu) = (meniscus::World::new(scene).unwrap(), World::new(scene).unwrap());
        let ($world, other) = (&mut cpu, &mut gpu);
        let (expected, $world) = ($calls, other);
        assert_eq!($calls, expected);
        (cpu.particles().collect::<Vec<_>>(), gpu.particles().collect::<Vec<_>>())
    }};
}

/// To within so many metres, and metres per second.
#[track_caller]
fn assert_alike((cpu, gpu): (Vec<Particle>, Vec<Particle>), metres: f32, speed: f32) {
    let gpu: HashMap<_, _> = gpu.into_iter().map(|particle| (particle.id, particle)).collect();
    assert!(!cpu.is_empty() && cpu.len() == gpu.len());
    for (one, other) in cpu.iter().map(|particle| (particle, gpu[&particle.id])) {
        let is_near = one.position.distance(other.position) <= metres && one.velocity.distance(other.velocity) <= speed;
        assert!(is_near && (one.material, one.color) == (other.material, other.color), "{one:?} {other:?}");
    }
}

/// Drops that lie too far apart to be a liquid, wherever the solids leave room, each with a velocity of its own.
fn spray(tank: Tank, speed: f32) -> Scene {
    let (mut scene, mut drops) = (tank.weightless().slack().0, Swarm::default());
    let solids = meniscus::World::new(&scene).unwrap();
    for index in 0..225 {
        let position = Vec2::new((index % 15) as f32, (index / 15) as f32) * 0.133 + 0.07;
        if solids.distance(position.as_dvec2()) > 0.03
            && solids.inside(&Shape::circle(position.as_dvec2(), 0.05)).unwrap().bodies.is_empty()
        {
            drops.positions.push(position);
            drops.velocities.push(Vec2::new(libm::cosf(2.4 * index as f32), libm::sinf(2.4 * index as f32)) * speed);
        }
    }
    scene.particles.push(drops);
    scene
}

fn hook() -> Shape {
    Shape::polygon([[0.3, 1.1], [1.1, 1.2], [1.0, 1.7], [0.8, 1.7], [0.85, 1.4], [0.3, 1.35]])
}

fn layers() -> Scene {
    let mut tank =
        sized(2.0, 2.0).weightless().water(rect(0.0, 0.0, 2.0, 0.6)).fill(Material::Oil, rect(0.0, 0.6, 2.0, 1.0));
    tank.0.liquids[0].color = Some([200, 30, 90]);
    tank.0
}

#[test]
fn paths_are_swept_against_the_edges_the_terrain_and_static_bodies() {
    // The CPU measures how deep a path would end in one convex piece, so for a concave body its rebound differs.
    let wedge = Shape::polygon([[0.3, 1.1], [1.1, 1.2], [0.8, 1.7]]);
    let capsule = Shape::Capsule { from: [1.4, 1.2].into(), to: [1.7, 1.6].into(), radius: 0.08 };
    let scene = spray(sized(2.0, 2.0).solid(Shape::circle([1.2, 0.3], 0.5)).obstacle(wedge).obstacle(capsule), 15.0);
    let (cpu, gpu) = on_both!(&scene, |world| world.step(FRAME));
    assert!(cpu.iter().filter(|drop| drop.velocity.length() < 14.0).count() > 30);
    assert_alike((cpu, gpu), 1e-4, 0.01);
}

#[test]
fn and_against_a_body_that_moves_and_turns() {
    let scene = spray(
        sized(2.0, 2.0).body(hook(), |body| {
            (body.kind, body.velocity, body.angular_velocity) = (BodyKind::Kinematic, [4.0, -9.0].into(), 5.0)
        }),
        1.0,
    );
    let (cpu, gpu) = on_both!(&scene, |world| world.step(FRAME));
    assert!(cpu.iter().filter(|drop| drop.velocity.length() > 3.0).count() > 4);
    assert_alike((cpu, gpu), 1e-3, 0.02);
}

#[test]
fn a_new_solid_moves_particles_the_same_way_out() {
    let particles = on_both!(&spray(sized(2.0, 2.0), 0.0), |world| {
        world.edit_terrain(&Operation::Add(Shape::circle([1.2, 0.6], 0.35))).unwrap();
        world
            .add_body(&Body::new(
                BodyKind::Static,
                Shape::Box { center: [0.6, 1.5].into(), size: [0.6, 0.4].into(), angle: 0.3 },
            ))
            .unwrap();
    });
    assert_alike(particles, 1e-4, 0.0);
}

#[test]
fn stirs_pushes_and_blasts_give_the_same_velocities() {
    let mut stir = Stir::new([1.5, 1.0], [0.5, -0.2], 0.3);
    stir.from = Some([0.3, 0.4].into());
    let particles = on_both!(&spray(sized(2.0, 2.0), 0.1), |world| {
        world.stir(stir).unwrap();
        world.push_liquid(&Push::force(hook(), [40.0, 10.0])).unwrap();
        world.push_liquid(&Push::acceleration(Shape::circle([1.0, 1.0], 0.4), [0.0, 9.0])).unwrap();
        world.step(FRAME).unwrap();
    });
    assert_alike(particles, 1e-5, 1e-4);
    assert_alike(on_both!(&layers(), |world| world.blast(Blast::new([1.0, 0.5], 0.4, 3.0))), 1e-5, 1e-4);
}

#[test]
fn every_kind_of_shape_selects_the_same_particles() {
    let mask =
        Mask::new([1.003, 0.503], [0.9, 0.7], Pixels { columns: 3, values: vec![15, 0, 15, 15, 15, 0, 0, 9, 15] });
    let capsule = Shape::Capsule { from: [0.2, 0.3].into(), to: [0.7, 0.9].into(), radius: 0.13 };
    let notched = Shape::polygon([[1.2, 0.103], [1.9, 0.2], [1.5, 0.5], [1.8, 0.9], [1.3, 0.8]]);
    for (shape, material) in
        [(Shape::Mask(mask), None), (capsule, Some(Material::Oil)), (notched, Some(Material::Water))]
    {
        let particles = on_both!(&layers(), |world| (world.measure(&shape), world.remove_liquid(&shape, material)));
        assert!(particles.0.len() < 4900);
        assert_alike(particles, 0.0, 0.0);
    }
}

#[test]
fn a_fill_takes_the_same_sites() {
    let mut scene = meniscus::World::new(&sized(2.0, 2.0).water(Shape::circle([1.0, 1.0], 0.5)).0).unwrap().to_scene();
    scene.particles[0]
        .positions
        .iter_mut()
        .for_each(|position| *position = Vec2::new(0.8, 0.6).rotate(*position - 1.0) * 1.2 + 1.0);
    let (cpu, gpu) = on_both!(&scene, |world| world.fill(&liquid(Material::Oil, rect(0.2, 0.2, 1.2, 1.5))));
    let sites = |particles: Vec<Particle>| {
        let mut sites: Vec<_> =
            particles.iter().map(|particle| particle.position.to_array().map(f32::to_bits)).collect();
        sites.sort_unstable();
        sites
    };
    assert!(cpu.len() > 3000 && sites(cpu) == sites(gpu));
}

#[test]
fn the_questions_that_fetch_every_particle_have_the_same_answers() {
    let (cpu, gpu) = (meniscus::World::new(&layers()).unwrap(), World::new(&layers()).unwrap());
    let area = |loops: Vec<Vec<Vec2>>| {
        loops
            .iter()
            .flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)))
            .map(|(a, b)| a.perp_dot(*b) / 2.0)
            .sum::<f32>()
    };
    let outlines = pollster::block_on(gpu.gpu().outlines(Some(Material::Oil))).unwrap();
    assert_near(area(outlines).into(), area(cpu.outlines(Some(Material::Oil)).unwrap()).into(), 1e-4);
    let mut filter = meniscus::RayFilter::default();
    filter.liquid = true;
    let hit = pollster::block_on(gpu.gpu().raycast_with([1.0, 1.9], [1.0, 0.0], &filter)).unwrap().unwrap();
    assert!(hit.material == Some(Material::Oil) && (hit.distance - 0.9).abs() < 1e-3);
    assert_alike(
        (cpu.particles().collect(), meniscus::World::new(&gpu.to_scene()).unwrap().particles().collect()),
        0.0,
        0.0,
    );
}
