//! What the GPU engine lacks is refused by name, and changes nothing.

use meniscus::{Body, BodyKind, Error, ErrorKind, Material, Recipe, Scene, Tap};

use crate::{World, support::*};

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, path: &str, words: &str) {
    let error = result.err().expect("it was accepted");
    assert!(
        error.kind() == ErrorKind::Unsupported && error.path() == path && error.to_string().contains(words),
        "{error}"
    );
}

#[test]
fn a_scene_is_refused_for_each_thing_that_is_lacking() {
    let disc = r#""shape": { "type": "circle", "center": [1, 1], "radius": 0.3 }"#;
    let cases = [
        (r#""atmosphere": 101325"#.to_owned(), "atmosphere", "air"),
        (
            r#""reactions": [{ "between": ["water", "oil"], "become": ["oil", "oil"], "rate": 1 }]"#.into(),
            "reactions",
            "reactions",
        ),
        (format!(r#""fish": [{{ {disc}, "count": 3 }}]"#), "fish", "fish"),
        (format!(r#""bodies": [{{ {disc}, "kind": "soft" }}]"#), "bodies[0].kind", "soft bodies"),
        (format!(r#""liquids": [{{ {disc} }}, {{ {disc}, "material": "beads" }}]"#), "liquids[1].material", "beads"),
        (format!(r#""liquids": [{{ {disc}, "material": "sand" }}]"#), "liquids[0].material", r#""sand" has friction"#),
        (
            r#""taps": [{ "position": [1, 1], "rate": 0, "material": "honey" }]"#.into(),
            "taps[0].material",
            r#""honey" has 800"#,
        ),
        (
            format!(r#""materials": [{{ "name": "water", "viscosity": 2 }}], "liquids": [{{ {disc} }}]"#),
            "liquids[0].material",
            "viscosity over 1 Pa·s",
        ),
    ];
    for (keys, path, words) in cases {
        assert_refused(
            World::new(&Scene::from_json(&format!(r#"{{ "size": [2, 2], {keys} }}"#)).unwrap()),
            path,
            words,
        );
    }
    let stored = tank().fill(Material::Sand, rect(0.0, 0.0, 0.1, 0.1));
    assert_refused(
        World::new(&meniscus::World::new(&stored.0).unwrap().to_scene()),
        "particles[0].material",
        "granular",
    );
    assert_refused(
        World::new(&sized(0.1, 0.1).spacing(1e-4).fill(Material::Oil, rect(0.0, 0.0, 0.01, 0.01)).0),
        "liquids[0].material",
        "at this spacing",
    );
}

#[test]
fn so_is_a_call_and_the_world_goes_on() {
    let mut world = sized(1.0, 1.0)
        .water(rect(0.0, 0.0, 1.0, 0.2))
        .tap([0.5, 0.8], 0.0, |tap| tap.material = Material::Oil)
        .build();
    let (mut tap, mut thick) = (Tap::new([0.5, 0.8], 0.1), Recipe::new("honey"));
    (tap.material, thick.viscosity) = (Material::Beads, Some(5000.0));
    assert_refused(world.add_tap(&tap), "material", "beads");
    assert_refused(world.set_tap(world.taps().next().unwrap(), &tap), "material", "beads");
    assert_refused(world.fill(&liquid(Material::Sand, rect(0.0, 0.5, 1.0, 0.6))), "material", "granular");
    assert_refused(world.add_body(&Body::new(BodyKind::Soft, rect(0.2, 0.5, 0.4, 0.7))), "kind", "soft");
    assert_eq!(world.set_material(&thick), Ok(Material::Honey));
    for name in ["water", "oil"] {
        thick.name = name.into();
        assert_refused(world.set_material(&thick), "material", "viscosity");
    }
    advance(&mut world, 0.1);
    assert_eq!((world.particle_count(), world.taps().count(), world.bodies().count()), (500, 1, 0));
}

#[test]
fn a_grid_past_the_limit_is_refused_before_it_is_made() {
    let error = World::new(&tank().spacing(0.0005).water(rect(0.0, 0.0, 4.0, 4.0)).0).err().unwrap();
    assert_eq!(error.to_string(), "spacing: must give at most 4194304 grid cells on the GPU, got 16128256");
}
