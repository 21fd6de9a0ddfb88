//! What a scene or a call may not ask of the GPU engine. `docs/gpu.md` has the same as a table.

use crate::{
    Body, BodyKind, Error, Material, Properties, Recipe, Scene, World,
    liquid::gpu::{GpuLiquid, check_cells, check_material, unsupported},
    scene::{Check, Path},
};

pub(super) const SCENE: Path = Path::Root("scene");

/// All that can be told without building its world.
pub(super) fn check_scene(scene: &Scene) -> Result<(), Error> {
    scene.check(SCENE)?;
    let lacking = [
        ("atmosphere", "pressure in the air", scene.atmosphere > 0.0),
        ("air", "pockets of air", !scene.air.is_empty()),
        ("reactions", "reactions", !scene.reactions.is_empty()),
        ("fish", "fish", scene.fish.iter().any(|school| school.count > 0)),
    ];
    if let Some((key, what, _)) = lacking.into_iter().find(|&(.., is_asked)| is_asked) {
        return Err(unsupported(SCENE.key(key), what));
    }
    scene.bodies.iter().enumerate().try_for_each(|(index, body)| check_body(body, SCENE.key("bodies").index(index)))?;
    check_cells(scene.size, scene.spacing, SCENE.key("spacing"))?;

    let names = Material::names_after(&scene.materials);
    let uses: [(&str, Vec<Material>); 3] = [
        ("liquids", scene.liquids.iter().map(|liquid| liquid.material).collect()),
        ("particles", scene.particles.iter().map(|swarm| swarm.material).collect()),
        ("taps", scene.taps.iter().map(|tap| tap.material).collect()),
    ];
    for (key, materials) in uses {
        for (index, material) in materials.into_iter().enumerate() {
            let name = names[material.index()];
            let recipes = scene.materials.iter().filter(|recipe| recipe.name == name);
            let properties = recipes.fold(Properties::by_default(material, scene.spacing), Properties::with);
            check_material(material, name, &properties, scene.spacing, SCENE.key(key).index(index).key("material"))?;
        }
    }
    Ok(())
}

pub(crate) fn check_body(body: &Body, path: Path) -> Result<(), Error> {
    if body.kind == BodyKind::Soft { Err(unsupported(path.key("kind"), "soft bodies")) } else { Ok(()) }
}

/// For a fill or a tap, whose path is `owner`.
pub(crate) fn check_use(world: &World, material: Material, owner: Path) -> Result<(), Error> {
    world.check_material(Some(material), owner)?;
    let (name, properties) = (world.material_names()[material.index()], world.material(material)?);
    check_material(material, name, &properties, world.spacing(), owner.key("material"))
}

/// A material may be anything until it is used.
pub(super) fn check_recipe(world: &World, liquid: &GpuLiquid, recipe: &Recipe) -> Result<(), Error> {
    let (root, names) = (Path::Root("material"), world.material_names());
    recipe.check(root)?;
    let is_used = |&material: &Material| {
        liquid.may_hold(material) || world.liquid.state.taps.values().any(|each| each.tap.material == material)
    };
    match names.iter().position(|&name| name == recipe.name).map(Material::from_index).filter(is_used) {
        Some(material) => {
            check_material(material, &recipe.name, &world.material(material)?.with(recipe), world.spacing(), root)
        }
        None => Ok(()),
    }
}
