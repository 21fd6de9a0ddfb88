//! Reads a script on its standard input, as `script.js` writes it, and prints the state's hash after each command.

use std::{error::Error, io};

use meniscus::{Blast, DVec2, Push, Scene, Stir, World};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Script {
    scene: Value,
    commands: Vec<(String, Value)>,
}

/// A scene that holds only `value`, in the list called `key`. That is how the crate reads JSON.
fn holding(key: &str, value: &Value) -> Result<Scene, meniscus::Error> {
    Scene::from_json(&json!({ "size": [1, 1], key: [value] }).to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    let script: Script = serde_json::from_reader(io::stdin())?;
    let mut world = World::new(&Scene::from_json(&script.scene.to_string())?)?;
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    let pair = |value: &Value| DVec2::new(number(&value[0]), number(&value[1]));
    for (name, given) in &script.commands {
        match name.as_str() {
            "step" => world.step(number(given))?,
            "setGravity" => world.set_gravity(pair(given))?,
            "stir" => {
                world.stir(Stir::new(pair(&given["position"]), pair(&given["velocity"]), number(&given["radius"])))?
            }
            "blast" => {
                world.blast(Blast::new(pair(&given["position"]), number(&given["radius"]), number(&given["speed"])))?
            }
            "pushLiquid" => {
                let shape = holding("drains", &json!({ "shape": given["shape"] }))?.drains.remove(0).shape;
                world.push_liquid(&Push::force(shape, pair(&given["force"])))?;
            }
            "addLiquid" => world.add_liquid(&holding("liquids", given)?.liquids[0])?,
            "addFish" => world.add_fish(&holding("fish", given)?.fish[0])?,
            "addBody" => drop(world.add_body(&holding("bodies", given)?.bodies[0])?),
            "editTerrain" => world.edit_terrain(&holding("terrain", given)?.terrain[0])?,
            name => return Err(format!("no command {name}").into()),
        }
        println!("{:016x}", world.state_hash());
    }
    Ok(())
}
