//! The particle decoder. Each list is any bytes in Base64, or any text in place of that.

#![no_main]

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

type List<'a> = Option<Result<&'a [u8], &'a str>>;

libfuzzer_sys::fuzz_target!(|swarms: Vec<(u8, [List; 4])>| {
    let swarms = swarms.into_iter().map(|(material, lists)| {
        let material = ["water", "beads", "oil", "honey", "sand"][usize::from(material) % 5];
        let mut swarm = json!({ "material": material });
        for (key, list) in ["positions", "velocities", "ids", "dyes"].into_iter().zip(lists) {
            if let Some(list) = list {
                swarm[key] = list.map_or_else(String::from, |bytes| STANDARD.encode(bytes)).into();
            }
        }
        swarm
    });
    let terrain = json!([{ "op": "add", "shape": { "type": "circle", "center": [2, 0], "radius": 1 } }]);
    let scene = json!({ "size": [4, 4], "terrain": terrain, "particles": swarms.collect::<Vec<_>>() });
    meniscus_fuzz::try_text(&scene.to_string());
});
