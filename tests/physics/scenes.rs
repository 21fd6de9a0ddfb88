use meniscus::{DVec2, Material, Scene, Shape, World};
use proptest::prelude::*;

use crate::{
    arbitrary::{scene, tap},
    support::*,
};

fn refusal(text: &str) -> String {
    Scene::from_json(text).and_then(|scene| World::new(&scene)).err().expect("it was accepted").to_string()
}

/// The refusal of a 4 m tank with these further keys.
fn with(keys: &str) -> String {
    refusal(&format!(r#"{{"size": [4, 4], {keys}}}"#))
}

fn of_shape(shape: &str) -> String {
    with(&format!(r#""liquids": [{{"shape": {shape}}}]"#))
}

#[test]
fn the_defaults_are_those_of_the_format() {
    let disc = r#"{"type": "circle", "center": [1, 1], "radius": 1}"#;
    let text = format!(
        r#"{{"size": [2, 5], "liquids": [{{"shape": {disc}}}], "bodies": [{{"kind": "static", "shape": {disc}}}]}}"#
    );
    let scene = Scene::from_json(&text).unwrap();
    assert_eq!((scene.gravity, scene.spacing, scene.field), (DVec2::new(0.0, -9.81), 0.025, 32));
    assert_eq!((scene.liquids[0].material, scene.liquids[0].velocity), (Material::Water, DVec2::ZERO));
    assert_eq!((scene.bodies[0].density, scene.bodies[0].friction, scene.bodies[0].restitution), (500.0, 0.5, 0.1));
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_read() {
    assert_eq!(Scene::from_json("\u{feff}{\r\n\"size\": [4, 4]\r\n}\r\n").unwrap(), Scene::new([4.0, 4.0]));
}

#[test]
fn a_syntax_error_gives_its_line_and_column() {
    assert_eq!(refusal("{\n  \"size\": [4, 4],\n}"), "scene: not valid JSON: trailing comma at line 3 column 1");
}

#[test]
fn a_common_mistake_in_the_text_is_named() {
    let quotes = "quotes must be straight and double (\"), got";
    let cases = [
        ("{\n  // metres\n  \"size\": [4, 4] }", "comments are not allowed, got one at line 2 column 3".into()),
        (r#"{"size": [4, 4] /* metres */}"#, "comments are not allowed, got one at line 1 column 17".into()),
        ("{“size”: [4, 4]}", format!("{quotes} “ at line 1 column 2")),
        ("{'size': [4, 4]}", format!("{quotes} ' at line 1 column 2")),
        (r#"{"size”: [4, 4], "field": 8}"#, format!("{quotes} ” at line 1 column 7")),
        ("{\"title\": \"Pool”,\n\"size\": [4, 4]}", format!("{quotes} ” at line 1 column 16")),
        ("{size: [4, 4]}", "keys must be in double quotes, got a bare one at line 1 column 2".into()),
        (r#"{"gravity": [0, −9]}"#, "expected value, got − (U+2212) at line 1 column 17".into()),
        (r#"{"size": [NaN, 4]}"#, "expected value, got NaN at line 1 column 11".into()),
        (r#"{"size": [-Infinity]}"#, "invalid number, got Infinity at line 1 column 12".into()),
        ("```json\n{}\n```", "expected value, got ```json at line 1 column 1".into()),
        ("<!doctype html>", "expected an object, got HTML or XML at line 1 column 1".into()),
        ("tank.json", "expected the text of a file, got its name or address at line 1 column 1".into()),
        // Curly quotes may be in a string, and a column counts characters.
        (r#"{"title": "“Pool”"x}"#, "expected `,` or `}` at line 1 column 19".into()),
        ("", "EOF while parsing a value at line 1 column 1".into()),
    ];
    for (text, expected) in cases {
        assert_eq!(refusal(text), format!("scene: not valid JSON: {expected}"));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// `Debug` tells −0 from 0, which `==` does not.
    #[test]
    fn a_scene_comes_back_from_its_text_with_the_same_bits(
        (tap, mut scene) in scene().prop_flat_map(|scene| (tap(scene.size), Just(scene))),
    ) {
        scene.taps.push(tap);
        prop_assert_eq!(format!("{:?}", Scene::from_json(&scene.to_json()).unwrap()), format!("{scene:?}"));
    }

    #[test]
    fn no_text_panics_the_explaining_of_its_mistake(text in "\\{?[\"“”'/*:,a1é−😀 \r\n\\\\{}]{0,12}") {
        prop_assert!(Scene::from_json(&text).is_err());
    }
}

#[test]
fn an_error_names_its_path_and_what_is_allowed() {
    let cases = [
        (refusal("[]"), "scene: must be an object, got a list of 0"),
        (refusal("{}"), "size: is required"),
        (refusal(r#"{"size": [4, 0]}"#), "size[1]: must be from 0.001 to 100000, got 0"),
        (refusal(r#"{"size": [4, "4"]}"#), "size[1]: must be a finite number, got \"4\""),
        (with(r#""version": 2, "new": 1"#), "version: 2 is newer than this Meniscus reads, which is 1"),
        (with(r#""version": 0"#), "version: must be 1, got 0"),
        (with(r#""size": [1, 1]"#), "size: must be given once, got it twice"),
        (with(r#""gravity": [0, 1, 2]"#), "gravity: must be two numbers, [x, y], got a list of 3"),
        (
            with(r#""gravity": [0, -2000]"#),
            "gravity: must be at most 1000 m/s², got 2000; if that is in pixels, divide it and every length by the pixels per metre",
        ),
        (with(r#""spacing": null"#), "spacing: must be a finite number, got null"),
        (with(r#""field": 2.5"#), "field: must be a whole number from 2 to 4096, got 2.5"),
        (with(r#""field": 4097"#), "field: must be from 2 to 4096, got 4097"),
        (
            with(r#""materials": [{"name": "tar", "density": 10}]"#),
            "materials[0].density: must be from 50 to 20000, got 10",
        ),
        (with(r#""materials": [{"name": ""}]"#), "materials[0].name: must not be empty"),
        (
            with(r##""materials": [{"name": "oil", "color": "#12345"}]"##),
            r##"materials[0].color: must be a colour such as "#ff8800" or "#f80", got "#12345""##,
        ),
        (
            with(r#""taps": [{"position": [1, 1], "rate": 1, "direction": [0, 0]}]"#),
            "taps[0].direction: must point somewhere, got [0, 0]",
        ),
        (
            with(r#""taps": [{"position": [1, 1], "rate": 1, "material": "tea"}], "materials": [{"name": "tar"}]"#),
            r#"taps[0].material: must be "water" or "beads" or "oil" or "honey" or "sand" or "tar", got "tea""#,
        ),
        (with(r#""maxParticles": 3e6"#), "maxParticles: must be from 0 to 2000000, got 3000000"),
        (with(r#""terrain": [{"op": "xor"}]"#), "terrain[0].op: must be \"add\" or \"cut\", got \"xor\""),
        (
            of_shape(r#"{"type": "circle", "center": [1, 1], "radius": -1}"#),
            "liquids[0].shape.radius: must be greater than 0, got -1",
        ),
        (
            of_shape(r#"{"type": "circle", "centre": [1, 1]}"#),
            "liquids[0].shape.centre: unknown key; the keys are type, center, radius",
        ),
        (
            of_shape(r#"{"type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}"#),
            "liquids[0].shape.points: must not cross itself, but the sides from points 0 and 2 meet",
        ),
        (
            of_shape(r#"{"type": "polygon", "points": [[0, 0], [1, 1], [2, 2]]}"#),
            "liquids[0].shape.points: must enclose an area, but all lie on one line",
        ),
    ];
    for (found, expected) in cases {
        assert_eq!(found, expected);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let discs = vec![r#"{"op": "add", "shape": {"type": "circle", "center": [1, 1], "radius": 1}}"#; 4097].join(",");
    let cases = [
        (with(r#""spacing": 1e-9"#), "64000000 grid cells"),
        (with(r#""field": 2049"#), "4194304 samples"),
        (refusal(r#"{"size": [1000, 1], "spacing": 0.03}"#), "32768 spacings"),
        (with(&format!(r#""terrain": [{discs}]"#)), "at most 4096 entries"),
        (
            of_shape(&format!(r#"{{"type": "polygon", "points": [{}]}}"#, vec!["[0, 0]"; 1025].join(","))),
            "at most 1024 points",
        ),
        (refusal(&"[".repeat(100_000)), "nested at most 16 deep"),
        (refusal(&format!("[{}0]", "0,".repeat(1_000_000))), "at most 1000000 values"),
        (refusal(&" ".repeat((128 << 20) + 1)), "at most 134217728 bytes"),
    ];
    for (found, expected) in cases {
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn terrain_with_millions_of_crossings_is_refused() {
    let tangle = (0..4096).fold(tank(), |tank, i| tank.solid(Shape::circle([2.0 + f64::from(i) * 1e-4, 2.0], 1.0)));
    assert!(World::new(&tangle.0).err().unwrap().to_string().starts_with("terrain: is too intricate"));
}

#[test]
fn a_scene_built_in_rust_meets_the_same_checks() {
    let error = World::new(&tank().water(Shape::circle([f64::NAN, 1.0], 1.0)).0).err().unwrap();
    assert_eq!(error.to_string(), "liquids[0].shape.center[0]: must be from -1000000 to 1000000, got NaN");
}

#[test]
fn the_pages_scenes_hold_what_they_promise() {
    let count = |text| World::new(&Scene::from_json(text).unwrap()).unwrap().particle_count();
    assert!(count(include_str!("../../www/scenes/ring.json")) >= 20_000);
    assert_eq!(count(include_str!("../../www/scenes/classic.json")), 10_000);
    assert_eq!(count(include_str!("../../www/scenes/dam-break.json")), 40_000);
    assert_eq!(count(include_str!("../../www/scenes/upright/dam-break.json")), 40_000);
}
