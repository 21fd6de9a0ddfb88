//! Snapshots: a restored world goes on bit for bit, and bad bytes change nothing.

use std::fs;

use meniscus::{
    Body, BodyKind, Drain, ErrorKind, Material, Operation, Particle, Pin, Push, Recipe, Scene, School, Shading, Shape,
    Stir, Tap, Theme, World,
};
use proptest::{collection::vec, prelude::*};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    rough::{Call, Case, cases, check_all, generated, jointed, play, with_air, with_jelly},
    support::*,
};

/// Where the header's fields lie.
const CHECKSUM: usize = 8;
const LENGTH: usize = 16;
const FORMAT_VERSION: usize = 24;
const SOLVER_VERSION: usize = 28;
const CONTENT: usize = 32;

/// As the stored snapshots were made: its first body and tap are gone, so that its ids are not those of a new world.
fn busy() -> World {
    let mut world = World::new(&Scene::from_json(include_str!("../fixtures/snapshot-1.json")).unwrap()).unwrap();
    let tap = world.taps().next().unwrap();
    world.remove_tap(tap).unwrap();
    world.remove_body(id(&world, 0)).unwrap();
    world.edit_terrain(&Operation::Cut(Shape::circle([1.0, 0.4], 0.15))).unwrap();
    advance(&mut world, 0.75);
    world.stir(Stir::new([0.3, 0.2], [2.0, 1.0], 0.3)).unwrap();
    world.push_liquid(&Push::acceleration(rect(0.0, 0.0, 1.0, 1.0), [5.0, 0.0])).unwrap();
    world
}

fn restored(bytes: &[u8]) -> World {
    let mut world = sized(1.0, 1.0).build();
    world.restore(bytes).unwrap();
    world
}

/// All that a program can see of a world, with the sign of every zero, and all that it cannot.
fn everything(world: &World) -> impl PartialEq + use<> {
    let bits = |each: Particle| (each.id, [each.position, each.velocity].map(|pair| pair.to_array().map(f32::to_bits)));
    let ids = (Vec::from_iter(world.bodies()), Vec::from_iter(world.taps()), Vec::from_iter(world.drains()));
    let joints = (Vec::from_iter(world.joints().map(|id| (id, world.joint(id)))), world.broken_joints().to_vec());
    let loads = Vec::from_iter(world.bodies().map(|id| world.liquid_load(id)));
    let bodies =
        (joints, loads, Vec::from_iter(states(world)), world.contact_events().to_vec(), Vec::from_iter(world.fish()));
    (Vec::from_iter(world.particles().map(bits)), world.crushed_count(), ids, bodies, world.state_hash())
}

/// Puts the length and the checksum right, as someone who makes up bytes would.
fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len() as u64;
    bytes[LENGTH..FORMAT_VERSION].copy_from_slice(&length.to_le_bytes());
    let checksum = xxh3_64(&bytes[LENGTH..]);
    bytes[CHECKSUM..LENGTH].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn of_another_release(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes[SOLVER_VERSION..CONTENT].fill(0xff);
    sealed(bytes)
}

/// Two worlds follow the one that is played. One is now and then made anew from a snapshot, so it has only what that
/// holds. The other now and then runs ahead and is rolled back, so it is full of caches and scratch from a future that
/// never was. State that a snapshot lacks shows as a difference in either.
fn play_with_restores(case: &Case) {
    let mut followers = [0, 1].map(|_| World::new(&case.scene).unwrap());
    let mut calls = case.calls.iter();
    play(case, |world, to_come| {
        let call = calls.next().unwrap();
        for (index, follower) in followers.iter_mut().enumerate() {
            let _ = call.apply(follower);
            assert!(everything(follower) == everything(world), "follower {index} differs after {call:?}");
        }
        let dice = world.state_hash();
        if dice.is_multiple_of(3) {
            followers[0] = restored(&world.snapshot().unwrap());
        }
        if (dice >> 8).is_multiple_of(5) {
            let bytes = followers[1].snapshot().unwrap();
            let is_brief = |call: &&Call| !matches!(call, Call::Step(seconds) if *seconds > 1.0);
            for call in to_come.iter().rev().filter(is_brief).take(5) {
                let _ = call.apply(&mut followers[1]);
            }
            followers[1].restore(&bytes).unwrap();
            assert!(followers[1].snapshot().unwrap() == bytes, "a restored world has another snapshot");
        }
    });
}

#[test]
fn rough_play_goes_on_bit_for_bit_from_a_restore_at_any_moment() {
    check_all(&cases(0..24), play_with_restores);
    check_all(&jointed(0..12), play_with_restores);
    check_all(&with_air(generated(0..12)), play_with_restores);
    check_all(&with_jelly(0..3), play_with_restores);
}

#[test]
#[ignore = "slow: ./build.sh test full runs it"]
fn so_do_many_more_seeds() {
    check_all(&generated(24..300), play_with_restores);
}

#[test]
fn every_scene_of_the_gallery_goes_on_bit_for_bit_in_one_world_that_becomes_each_in_turn() {
    let mut other = busy();
    for file in gallery_files() {
        let mut scene = Scene::from_json(&fs::read_to_string(&file).unwrap()).unwrap();
        scene.spacing = scene.spacing.max(scene.size.max_element() / 80.0);
        let mut world = World::new(&scene).unwrap();
        for _ in 0..4 {
            other.restore(&world.snapshot().unwrap()).unwrap();
            [&mut world, &mut other].into_iter().for_each(|each| advance(each, 0.3));
            assert!(everything(&world) == everything(&other), "{}", file.display());
            advance(&mut other, 0.1);
        }
    }
}

#[test]
fn a_tap_pours_the_same_into_a_world_that_was_rolled_back_to_before_it_had_liquid() {
    let mut scene = Scene::new([1.0, 1.0]);
    scene.spacing = 0.04;
    scene.taps.push(Tap::new([0.5, 0.5], 0.5));
    let (mut plain, mut rolled) = (World::new(&scene).unwrap(), World::new(&scene).unwrap());
    let dry = rolled.snapshot().unwrap();
    rolled.add_liquid(&liquid(Material::Honey, rect(0.0, 0.0, 1.0, 1.0))).unwrap();
    advance(&mut rolled, 0.2);
    rolled.restore(&dry).unwrap();
    [&mut plain, &mut rolled].into_iter().for_each(|each| each.step(FRAME).unwrap());
    assert!(plain.particle_count() > 0 && everything(&plain) == everything(&rolled));
}

#[test]
fn a_world_at_the_edge_of_what_is_allowed_takes_its_own_snapshot_back() {
    for (material, gravity) in
        [Material::Water, Material::Honey, Material::Sand].into_iter().flat_map(|each| [(each, 0.0), (each, G)])
    {
        let filled = tank().spacing(0.2).slack().fill(material, Shape::circle([2.0, 1.0], 0.9));
        let mut world = filled.body(rect(1.8, 0.8, 2.2, 1.2), |body| body.angle = 1e300).build();
        world.set_gravity([0.0, -gravity]).unwrap();
        for seconds in [FRAME, 1e-12, 1e-30, f64::MIN_POSITIVE, FRAME] {
            world.step(seconds).unwrap();
            assert!(everything(&restored(&world.snapshot().unwrap())) == everything(&world), "{material:?} {seconds}");
        }
    }
}

#[test]
fn a_drain_follows_its_material_by_name_into_a_world_that_numbers_them_otherwise() {
    let with_drain = |names: [&str; 2]| {
        let mut world = tank().build();
        let materials = names.map(|name| world.set_material(&Recipe::new(name)).unwrap());
        let mut drain = Drain::new(rect(0.0, 0.0, 1.0, 1.0));
        drain.material = Some(materials[usize::from(names[1] == "tar")]);
        world.add_drain(&drain).unwrap();
        world
    };
    let (world, mut other) = (with_drain(["tar", "ink"]), with_drain(["ink", "tar"]));
    other.restore(&world.snapshot().unwrap()).unwrap();
    assert_eq!(other.to_scene(), world.to_scene());
}

#[test]
fn ids_are_kept_and_the_next_ones_are_rewound() {
    let mut world = busy();
    let bytes = world.snapshot().unwrap();
    let add = |world: &mut World| {
        world.add_liquid(&liquid(Material::Oil, Shape::circle([0.6, 1.3], 0.1))).unwrap();
        let body = world.add_body(&dynamic(Shape::circle([0.2, 1.3], 0.05), |_| {})).unwrap();
        let tap = world.add_tap(&Tap::new([1.0, 1.0], 0.0)).unwrap();
        let drain = world.add_drain(&Drain::new(Shape::circle([1.0, 1.0], 0.1))).unwrap();
        (body, tap, drain, world.particles().map(|particle| particle.id).max())
    };
    let first = add(&mut world);
    world.restore(&bytes).unwrap();
    assert_eq!(world.body(first.0).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(add(&mut world), first);
    assert_eq!(add(&mut restored(&of_another_release(bytes))), first);
}

#[test]
fn worlds_that_will_part_ways_hash_differently_at_once() {
    let changes: [&dyn Fn(&mut World); 13] = [
        &|_| {},
        &|world| world.set_gravity([0.0, -9.0]).unwrap(),
        &|world| world.edit_terrain(&Operation::Add(Shape::circle([0.1, 1.4], 0.1))).unwrap(),
        &|world| _ = world.set_material(&Recipe::new("other")).unwrap(),
        &|world| world.stir(Stir::new([1.0, 1.0], [1.0, 0.0], 0.1)).unwrap(),
        &|world| world.push_liquid(&Push::force(rect(0.0, 0.0, 1.0, 1.0), [1.0, 0.0])).unwrap(),
        &|world| world.apply_force(id(world, 0), [1.0, 0.0], None).unwrap(),
        &|world| world.set_body_pin(id(world, 0), Some(Pin::default())).unwrap(),
        &|world| _ = world.add_tap(&Tap::new([1.0, 1.0], 0.1)).unwrap(),
        &|world| _ = world.add_drain(&Drain::new(Shape::circle([1.0, 1.4], 0.01))).unwrap(),
        &|world| {
            let body = world.add_body(&Body::new(BodyKind::Static, Shape::circle([9.0, 9.0], 0.1))).unwrap();
            world.remove_body(body).unwrap();
        },
        &|world| world.add_fish(&School::new(Shape::circle([1.0, 1.4], 0.01), 1)).unwrap(),
        &|world| *world = World::new(&world.to_scene()).unwrap(),
    ];
    let bytes = busy().snapshot().unwrap();
    let mut hashes = Vec::from(changes.map(|change| {
        let mut world = restored(&bytes);
        change(&mut world);
        world.state_hash()
    }));
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), changes.len());
}

#[test]
fn another_release_keeps_the_ids_and_goes_on_as_from_the_scene() {
    let world = busy();
    let mut later = restored(&of_another_release(world.snapshot().unwrap()));
    let mut from_scene = World::new(&world.to_scene()).unwrap();
    assert!(later.bodies().eq(world.bodies()) && later.taps().eq(world.taps()) && later.drains().eq(world.drains()));
    assert!(!from_scene.bodies().eq(world.bodies()));
    let drained = |world: &World| world.drained(world.drains().next().unwrap()).unwrap();
    assert!(drained(&later) == drained(&world) && drained(&world) != drained(&from_scene));
    assert_eq!(later.to_scene(), from_scene.to_scene());
    [&mut later, &mut from_scene].into_iter().for_each(|each| advance(each, 0.5));
    assert!(positions(&later).eq(positions(&from_scene)) && states(&later).eq(states(&from_scene)));
}

/// It fails if the solvers' part changes its layout and not its version.
#[test]
fn the_stored_snapshot_of_the_newest_solvers_opens_with_its_pool_asleep() {
    let mut world = restored(include_bytes!("../fixtures/snapshot-3.bin"));
    let left_pool = |world: &World| world.particles().filter(|each| each.position.x < 0.6).collect::<Vec<_>>();
    let before = left_pool(&world);
    advance(&mut world, 0.5);
    assert_eq!((before.len(), world.crushed_count()), (48, 0));
    assert_eq!(left_pool(&world), before);
}

#[test]
fn the_stored_snapshots_of_earlier_solvers_open() {
    let pools = restored(include_bytes!("../fixtures/snapshot-1-solver-3.bin"));
    assert_eq!(pools.particles().filter(|each| each.position.x < 0.6).count(), 48);
    let mut world = restored(include_bytes!("../fixtures/snapshot-1-solver-2.bin"));
    assert_eq!(world.bodies().map(|id| id.to_string()).collect::<Vec<_>>(), ["2", "3", "4", "5"]);
    advance(&mut world, 0.5);
    assert_eq!(world.crushed_count(), 0);
}

/// It fails if the lasting part is no longer read.
#[test]
fn the_stored_snapshot_of_format_1_opens_whole() {
    let mut world = restored(include_bytes!("../fixtures/snapshot-1.bin"));
    let scene = world.to_scene();
    assert_eq!((scene.title.as_deref(), scene.terrain.len(), scene.field), (Some("A bit of everything"), 2, 12));
    assert_eq!(world.bodies().map(|id| id.to_string()).collect::<Vec<_>>(), ["2", "3", "4", "5"]);
    assert_eq!(format!("{:?} {:?}", world.taps().next(), world.drains().next()), "Some(TapId(2)) Some(DrainId(1))");
    assert_eq!((world.material_names()[5], state(&world, 0).name.as_deref()), ("slime", Some("crate")));
    assert_eq!(scene.bodies[3].pin.and_then(|pin| pin.point), Some([0.9, 0.9].into()));
    let counts: Vec<usize> = scene.particles.iter().map(|swarm| swarm.positions.len()).collect();
    assert_eq!(counts, [98, 5, 6, 42, 13]);
    assert_near(mean(&world, |particle| particle.position.y), 0.282_038, 1e-6);
    assert_eq!(world.particles().next().unwrap().color, [0xf5, 0x38, 0x4e]);
    advance(&mut world, 0.5);
    assert_eq!(world.crushed_count(), 0);
}

#[test]
fn the_stored_snapshot_of_format_2_has_its_fish_and_its_look_in_any_release() {
    let bytes = include_bytes!("../fixtures/snapshot-2.bin");
    for mut world in [restored(bytes), restored(&of_another_release(bytes.to_vec()))] {
        let (look, color) = (world.look(), world.to_scene().bodies[1].color);
        assert_eq!((look.theme, look.shading, color), (Theme::Dusk, Shading::Flat, Some([0xff, 0x5a, 0x1f])));
        let first = world.fish().next().unwrap();
        assert_eq!(
            [first.position, first.velocity].map(|pair| pair.to_array()),
            [[0.23291016, 0.28890714], [0.18442045, 0.04914014]]
        );
        advance(&mut world, 0.5);
        assert_eq!(world.fish().len(), 3);
    }
}

#[test]
fn the_stored_snapshot_of_format_3_has_its_joints_and_what_was_drained_in_any_release() {
    let bytes = include_bytes!("../fixtures/snapshot-3.bin");
    for mut world in [restored(bytes), restored(&of_another_release(bytes.to_vec()))] {
        assert_eq!(world.joints().map(|id| id.to_string()).collect::<Vec<_>>(), ["2", "3"]);
        assert_near(world.drained(world.drains().next().unwrap()).unwrap()[Material::Water.index()], 0.04, 1e-9);
        assert_eq!(world.to_scene().bodies[0].more_shapes.len(), 1);
        // The gate's motor takes it on to its limit, with the ball on its rope.
        advance(&mut world, 4.0);
        assert_near(state(&world, 0).angle, 0.7, 1e-3);
        assert!(state(&world, 1).position.y > 1.0);
    }
}

#[test]
fn cut_damaged_and_foreign_bytes_are_refused_by_their_cause_and_change_nothing() {
    let (bytes, mut world) = (busy().snapshot().unwrap(), tank().water(rect(0.0, 0.0, 0.2, 0.2)).build());
    let before = everything(&world);
    let mut refusal = |bytes: &[u8]| world.restore(bytes).unwrap_err();
    for length in 1..bytes.len() {
        assert!(refusal(&bytes[..length]).to_string().starts_with("snapshot: is cut short"), "{length}");
    }
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << (index % 8);
        let error = refusal(&flipped);
        assert!(index < FORMAT_VERSION || error.to_string() == "snapshot: is damaged: its checksum does not match");
        assert_eq!((error.kind(), error.path()), (ErrorKind::Invalid, "snapshot"));
    }
    let mut newer = bytes.clone();
    newer[FORMAT_VERSION] += 1;
    assert_eq!(refusal(&sealed(newer)).kind(), ErrorKind::NewerVersion);
    let longer = [&bytes[..], &[0]].concat();
    let expected = "snapshot: must be the bytes that snapshot() gave, got";
    for (bad, message) in [
        (&longer[..], format!("snapshot: must be {} bytes long, got {}", bytes.len(), longer.len())),
        (&sealed(longer.clone()), "snapshot: is damaged: there are bytes left over".into()),
        (b"", format!("{expected} none; were they transferred?")),
        (b"\x89PNG\r\n\x1a\n", format!("{expected} bytes of another kind")),
        (b" { \"size\": [4, 4] }", format!("{expected} JSON text; make a new world from a scene")),
    ] {
        assert_eq!(refusal(bad).to_string(), message);
    }
    assert!(everything(&world) == before);
}

#[test]
fn made_up_bytes_with_a_right_checksum_are_refused_or_run() {
    let mut stocked = busy();
    stocked.add_fish(&School::new(rect(0.0, 0.0, 2.0, 1.0), 20)).unwrap();
    let original = stocked.snapshot().unwrap();
    let extremes = [f64::NAN, f64::INFINITY, 1e300, -1e29, 1e14, -1.0, 0.0, 1e-300];
    let patch = prop_oneof![
        vec(any::<u8>(), 1..5),
        prop::sample::select(extremes.to_vec()).prop_map(|number| number.to_le_bytes().to_vec()),
        prop::sample::select(extremes.to_vec()).prop_map(|number| (number as f32).to_le_bytes().to_vec()),
    ];
    let outcomes = std::cell::Cell::new([0; 2]);
    proptest!(seeded(1000), |(patches in vec((CONTENT..original.len() - 8, patch), 1..3), is_foreign: bool)| {
        let mut bytes = original.clone();
        patches.iter().for_each(|(at, patch)| bytes[*at..][..patch.len()].copy_from_slice(patch));
        let mut world = restored(&original);
        let is_accepted = world.restore(&if is_foreign { of_another_release(bytes) } else { sealed(bytes) }).is_ok();
        if is_accepted {
            world.step(2.0 * FRAME).unwrap();
            let fish = world.fish().map(|fish| fish.position.as_dvec2());
            prop_assert!(positions(&world).chain(fish).all(|at| at.min(world.size() - at).min_element() >= 0.0));
        } else {
            prop_assert!(world.snapshot().unwrap() == original);
        }
        outcomes.update(|[refused, accepted]| [refused + usize::from(!is_accepted), accepted + usize::from(is_accepted)]);
    });
    assert!(outcomes.get().iter().all(|&count| count > 150), "{outcomes:?}");
}
