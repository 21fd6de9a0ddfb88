//! The mask decoder, as terrain, a fill and a drain. The input is rows of cover, and after a bar, rows of colours.

#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: (&str, [f32; 3], u8)| {
    let (text, [width, height, angle], role) = input;
    let (cover, colors) = text.split_once('|').map_or((text, None), |(cover, colors)| (cover, Some(colors)));
    let rows = |text: &str| json!(text.split('\n').collect::<Vec<_>>());
    let mut shape =
        json!({ "type": "mask", "center": [1, 1], "size": [width, height], "angle": angle, "cover": rows(cover) });
    if let Some(colors) = colors {
        shape["colors"] = rows(colors);
    }
    let mut scene =
        json!({ "size": [2, 2], "liquids": [{ "shape": { "type": "circle", "center": [1, 1], "radius": 0.7 } }] });
    match role % 3 {
        0 => scene["terrain"] = json!([{ "op": "add", "shape": shape }]),
        1 => scene["liquids"] = json!([{ "shape": shape }]),
        _ => scene["drains"] = json!([{ "shape": shape }]),
    }
    meniscus_fuzz::try_text(&scene.to_string());
});
