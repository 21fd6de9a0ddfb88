//! Particles that are added one by one, and changed and removed by id.

use std::collections::BTreeMap;

use meniscus::{Blast, DVec2, ErrorKind, Material, Particle, ParticleBatch, ParticleEdit, Shape, Vec2, World};
use proptest::{collection::vec, prelude::*};

use crate::support::*;

const RED: [u8; 3] = [255, 0, 0];

fn edit(adjust: impl FnOnce(&mut ParticleEdit)) -> ParticleEdit {
    let mut edit = ParticleEdit::default();
    adjust(&mut edit);
    edit
}

fn into(material: Material) -> ParticleEdit {
    edit(|edit| edit.material = Some(material))
}

fn by_id(world: &World) -> BTreeMap<u32, Particle> {
    world.particles().map(|particle| (particle.id, particle)).collect()
}

fn ids_in(world: &World, shape: Shape) -> Vec<u32> {
    world.inside(&shape).unwrap().particles
}

fn twin_of(world: &World) -> World {
    let mut twin = sized(1.0, 1.0).build();
    twin.restore(&world.snapshot().unwrap()).unwrap();
    twin
}

/// Three pools, a metre apart.
fn pools() -> World {
    let mut scene = sized(5.0, 1.0).obstacle(rect(1.0, -1.0, 2.0, 2.0)).obstacle(rect(3.0, -1.0, 4.0, 2.0));
    scene = scene.water(rect(0.0, 0.0, 5.0, 0.3));
    scene.build()
}

fn pool(world: &World, index: u8) -> Vec<Particle> {
    world.particles().filter(|each| (each.position.x / 2.0) as u8 == index).collect()
}

#[test]
fn only_particles_inside_the_world_and_outside_its_solids_are_added() {
    let scene = tank().solid(Shape::circle([1.0, 1.0], 0.5)).obstacle(rect(2.0, 0.0, 2.5, 1.0));
    let mut world = scene.body(Shape::circle([3.0, 3.0], 0.3), |_| {}).build();
    let places = [[1.0, 1.0], [0.5, 3.0], [2.2, 0.5], [3.0, 3.1], [-0.1, 2.0], [1e300, 2.0], [2.0, 2.0]];
    let mut batch = ParticleBatch::new(places);
    batch.velocities = Some((0..7).map(|index| DVec2::X * f64::from(index)).collect());
    (batch.material, batch.color) = (Material::Oil, Some(RED));
    let ids = world.add_particles(&batch).unwrap();
    let found = world.particles().map(|each| (each.id, each.position.x, each.velocity.x, each.material, each.color));
    assert!(found.eq([(ids[0], 0.5, 1.0, Material::Oil, RED), (ids[1], 2.0, 6.0, Material::Oil, RED)]));
    assert_eq!(world.fill(&liquid(Material::Water, rect(0.0, 3.5, 0.2, 3.7))), Ok(100));
}

#[test]
fn a_crowd_is_held_to_twice_rest_density_and_spreads_without_a_burst() {
    let mut world = sized(1.0, 2.0).build();
    let mut heap = ParticleBatch::new([[0.5, 1.5]; 1000]);
    assert_eq!([(); 2].map(|()| world.add_particles(&heap).unwrap().len()), [8, 0]);
    heap.material = Material::Beads;
    assert_eq!(world.add_particles(&heap).unwrap().len(), 1000);

    let mut world = sized(1.0, 2.0).water(rect(0.0, 0.0, 1.0, 0.4)).build();
    let copy = ParticleBatch::new(positions(&world));
    assert_eq!([(); 2].map(|()| world.add_particles(&copy).unwrap().len()), [1000, 0]);
    for _ in 0..300 {
        world.step(FRAME).unwrap();
        // No faster than a fall from its own final height.
        assert_below(rms_speed(&world), (2.0 * G * 0.8).sqrt() / 4.0);
    }
    assert_near(mean(&world, |particle| particle.position.y), 0.4, 0.02);
}

#[test]
fn a_splash_can_be_put_back_nearly_whole() {
    let mut splash = tank().water(rect(0.0, 0.0, 2.0, 2.0)).build();
    advance(&mut splash, 1.5);
    let ids = tank().build().add_particles(&ParticleBatch::new(positions(&splash))).unwrap();
    assert_near(ids.len() as f64, 10_000.0, 100.0);
}

#[test]
fn water_that_is_made_oil_keeps_its_ids_and_rises() {
    let mut world = sized(2.0, 2.0).water(rect(0.0, 0.0, 2.0, 1.0)).build();
    advance(&mut world, 4.0);
    let mut ids = ids_in(&world, Shape::circle([1.0, 0.4], 0.3));
    ids.sort_unstable();
    assert_eq!(world.set_particles(&ids, &into(Material::Oil)), Ok(ids.len()));
    advance(&mut world, 10.0);
    let oil: Vec<Particle> = by_id(&world).into_values().filter(|each| each.material == Material::Oil).collect();
    assert!(oil.iter().map(|each| each.id).eq(ids) && world.particle_count() == 5000);
    assert_below(0.8, oil.iter().map(|each| f64::from(each.position.y)).sum::<f64>() / oil.len() as f64);
}

#[test]
fn a_dye_goes_with_its_particle_until_it_is_taken_away() {
    let mut world = pools();
    let [water, oil] = [Material::Water, Material::Oil].map(|each| world.material(each).unwrap().color);
    let colors = |world: &World| [0, 1, 2].map(|id| by_id(world)[&id].color);
    world.set_particles(&[0, 1], &edit(|edit| edit.color = Some(Some(RED)))).unwrap();
    assert_eq!(colors(&world), [RED, RED, water]);
    world.set_particles(&[1, 2], &into(Material::Oil)).unwrap();
    assert_eq!(colors(&world), [RED, RED, oil]);
    world.set_particles(&[0, 1, 2], &edit(|edit| edit.color = Some(None))).unwrap();
    assert_eq!(colors(&world), [water, oil, oil]);
}

#[test]
fn only_the_pools_that_are_touched_wake() {
    type Call = fn(&mut World, &[u32]) -> usize;
    let calls: [(Call, bool); 5] = [
        (|world, ids| world.remove_particles(ids).unwrap(), true),
        (|world, ids| world.set_particles(ids, &into(Material::Oil)).unwrap(), true),
        (|world, ids| world.set_particles(ids, &edit(|edit| edit.velocity = Some(DVec2::Y))).unwrap(), true),
        (|world, ids| world.set_particles(ids, &edit(|edit| edit.color = Some(Some(RED)))).unwrap(), false),
        (|world, _| world.add_particles(&ParticleBatch::new([[0.5, 0.1], [4.5, 0.1]])).unwrap().len(), true),
    ];
    let mut asleep = pools();
    advance(&mut asleep, 4.0);
    let ids = [0.5, 4.5].map(|x| ids_in(&asleep, Shape::circle([x, 0.1], 0.05))[0]);
    for (call, wakes) in calls {
        let mut world = twin_of(&asleep);
        assert_eq!(call(&mut world, &ids), 2);
        let before = [0, 1, 2].map(|index| pool(&world, index));
        advance(&mut world, 0.1);
        assert_eq!([0, 1, 2].map(|index| pool(&world, index) != before[usize::from(index)]), [wakes, false, wakes]);
    }
}

#[test]
fn removing_by_id_gives_the_bits_of_removing_by_shape() {
    let [mut named, mut shaped] = [(); 2].map(|()| pools());
    for x in [0.3, 2.5, 0.7, 4.2] {
        let shape = Shape::circle([x, 0.15], 0.1);
        assert_eq!(named.remove_particles(&ids_in(&named, shape.clone())), shaped.remove_liquid(&shape, None));
        assert_eq!((named.to_scene(), named.outlines(None)), (shaped.to_scene(), shaped.outlines(None)));
        assert_eq!(named.measure(&shape).unwrap()[0], 0.0);
        assert!(named.snapshot() == shaped.snapshot());
        [&mut named, &mut shaped].into_iter().for_each(|world| advance(world, 0.1));
        assert_eq!(named.state_hash(), shaped.state_hash());
    }
}

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let mut scene = tank().water(rect(0.0, 0.0, 0.2, 0.2));
    scene.0.max_particles = 101;
    let mut world = scene.build();
    let before = world.state_hash();
    type Spoil = fn(&mut ParticleBatch);
    let batches: [(Spoil, ErrorKind, &str); 6] = [
        (|batch| batch.positions[1].y = f64::NAN, ErrorKind::Invalid, "positions[1][1]"),
        (|batch| batch.velocities = Some(vec![DVec2::X]), ErrorKind::Invalid, "velocities"),
        (|batch| batch.velocities = Some(vec![DVec2::X, 2e3 * DVec2::X]), ErrorKind::Invalid, "velocities[1]"),
        (|batch| batch.material = Material::Custom(0), ErrorKind::Invalid, "material"),
        (|batch| batch.positions.resize(2_000_001, DVec2::ZERO), ErrorKind::Limit, "positions"),
        (|batch| batch.color = Some(RED), ErrorKind::Limit, "particles"),
    ];
    for (spoil, kind, path) in batches {
        let mut batch = ParticleBatch::new([[1.0, 1.0], [2.0, 2.0]]);
        spoil(&mut batch);
        let error = world.add_particles(&batch).unwrap_err();
        assert_eq!((error.kind(), error.path()), (kind, path));
    }
    let too_fast = edit(|edit| edit.velocity = Some(DVec2::INFINITY));
    assert_eq!(world.set_particles(&[1], &too_fast).unwrap_err().path(), "velocity[0]");
    assert_eq!(world.set_particles(&[1], &into(Material::Custom(3))).unwrap_err().path(), "material");
    assert_eq!(world.state_hash(), before);
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Steps sort the particles, pools sleep and wake, and a twin that is restored has neither gaps nor an index.
    #[test]
    fn any_calls_change_just_what_they_name(calls in vec((0..9u8, vec(0..2400u32, 0..40), 0..2250u32), 30)) {
        let mut world = pools();
        advance(&mut world, 2.0);
        for (kind, mut ids, first) in calls {
            let (mut expected, mut twin) = (by_id(&world), twin_of(&world));
            ids.extend(if first % 8 == 0 { first..first + 1200 } else { first..first });
            ids.retain(|id| first % 2 == 0 || expected.get(id).is_none_or(|each| each.position.x < 1.5));
            let is_named = |id: &u32| ids.contains(id);
            let (count, material) = (expected.keys().filter(|id| is_named(id)).count(), [Material::Oil, Material::Water][first as usize % 2]);
            let outcomes = [&mut world, &mut twin].map(|world| match kind {
                0 | 1 => world.remove_particles(&ids).ok(),
                2 | 3 => world.set_particles(&ids, &into(material)).ok(),
                4 => world.set_particles(&ids, &edit(|edit| edit.velocity = Some(DVec2::X))).ok(),
                5 => world.blast(Blast::new([0.5, 0.1], 0.2, 2.0)).map(|()| None).unwrap(),
                6 => world.add_liquid(&liquid(material, rect(0.0, 0.2, 0.2, 0.4))).map(|()| None).unwrap(),
                _ => world.step(0.15).map(|()| None).unwrap(),
            });
            prop_assert!(world.state_hash() == twin.state_hash() && world.particles().eq(twin.particles()));
            if kind < 5 {
                prop_assert_eq!(outcomes, [Some(count); 2]);
                expected.retain(|id, _| kind > 1 || !is_named(id));
                for each in expected.values_mut().filter(|each| is_named(&each.id)) {
                    match kind {
                        4 => each.velocity = Vec2::X,
                        _ => (each.material, each.color) = (material, world.material(material).unwrap().color),
                    }
                }
                prop_assert!(by_id(&world) == expected && world.particle_count() == expected.len());
            }
        }
    }
}
