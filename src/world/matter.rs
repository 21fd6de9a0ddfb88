//! The calls of a world that concern its particles and their materials.

use super::state::World;
use crate::{
    Drain, Error, Liquid, Material, Particle, Properties, Recipe, Shape, Vec2,
    geometry::Aabb,
    liquid::{self, Selection},
    scene::{Check, Path, known},
};

impl World {
    /// Fills the part of a shape that holds no terrain, body or particle.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many particles.
    pub fn add_liquid(&mut self, liquid: &Liquid) -> Result<(), Error> {
        self.fill(liquid).map(drop)
    }

    /// The same, and returns how many particles it made.
    ///
    /// # Errors
    /// A value is out of range, or the world would hold too many particles.
    pub fn fill(&mut self, liquid: &Liquid) -> Result<usize, Error> {
        self.fill_up_to(self.liquid.state.particles.max_count, liquid)
    }

    /// The same, with another limit on the particles than the scene's.
    pub(crate) fn fill_up_to(&mut self, most: usize, liquid: &Liquid) -> Result<usize, Error> {
        let (root, before) = (Path::Root("liquid"), self.particle_count());
        liquid.check(root)?;
        self.check_material(Some(liquid.material), root)?;
        self.liquid.fill(most, std::slice::from_ref(liquid), &self.solids, &mut self.bodies, root)?;
        Ok(self.particle_count() - before)
    }

    /// Removes the particles inside a shape, or only those of one material, and returns how many.
    ///
    /// # Errors
    /// The shape is not valid, or the material is not one of this world's.
    pub fn remove_liquid(&mut self, shape: &Shape, material: Option<Material>) -> Result<usize, Error> {
        let (root, drain) = (Path::Root("liquid"), Drain { material, ..Drain::new(shape.clone()) });
        drain.check(root)?;
        self.check_material(material, root)?;
        Ok(self.liquid.remove(&Selection::new(shape, material), &self.solids, &mut self.bodies))
    }

    /// How many particles there are, of all materials.
    pub fn particle_count(&self) -> usize {
        self.liquid.state.particles.count()
    }

    /// Every particle. A step may change their order, but each keeps its id.
    pub fn particles(&self) -> impl Iterator<Item = Particle> + '_ {
        self.liquid.state.particles.iter()
    }

    /// A sensor: the square metres of each material in a shape, by its [index](Material::index).
    ///
    /// ```
    /// # use meniscus::{Liquid, Material, Scene, Shape, World};
    /// let mut scene = Scene::new([4.0, 4.0]);
    /// scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [4.0, 1.0])));
    /// let amounts = World::new(&scene)?.measure(&Shape::rect([0.0, 0.0], [2.0, 4.0]))?;
    /// assert!((amounts[Material::Water.index()] - 2.0).abs() < 1e-9);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The shape is not valid.
    pub fn measure(&self, shape: &Shape) -> Result<Vec<f64>, Error> {
        shape.check(Path::Root("shape"))?;
        let (selection, spacing) = (Selection::new(shape, None), self.solids.spacing);
        Ok(self.liquid.state.particles.sets.iter().map(|set| selection.count(set) as f64 * spacing * spacing).collect())
    }

    /// The outline of one material, or of all but beads, as closed loops whose last point joins the first. The
    /// liquid is on their left, so a pool runs anticlockwise and a hole clockwise. Even one particle has a loop, or
    /// in another material a hole, so the loops hold about the true amount.
    ///
    /// # Errors
    /// The material is not one of this world's, or there is no memory to work in.
    pub fn outlines(&self, material: Option<Material>) -> Result<Vec<Vec<Vec2>>, Error> {
        self.check_material(material, Path::Root("material"))?;
        liquid::outlines(&self.liquid.state.particles.sets, material, &self.solids)
    }

    /// How many particles have vanished because terrain or a body left no room for them nearby.
    pub fn crushed_count(&self) -> usize {
        self.liquid.state.particles.crushed_count as usize
    }

    /// Makes a material, or changes the one of that name along with the particles made of it.
    ///
    /// # Errors
    /// A value is out of range, or the world would have too many materials.
    pub fn set_material(&mut self, recipe: &Recipe) -> Result<Material, Error> {
        let root = Path::Root("material");
        recipe.check(root)?;
        let particles = &mut self.liquid.state.particles;
        let before: Vec<Properties> = particles.sets.iter().map(|set| set.properties).collect();
        let material = particles.set_material(recipe, self.solids.spacing, root)?;
        let now = particles.sets[material.index()].properties;
        if before.get(material.index()).is_some_and(|&before| Properties { color: now.color, ..before } != now) {
            self.liquid.disturb(Aabb::EVERYWHERE, &self.solids, &mut self.bodies);
        }
        Ok(material)
    }

    /// The present properties of a material.
    ///
    /// # Errors
    /// It is not one of this world's.
    pub fn material(&self, material: Material) -> Result<Properties, Error> {
        self.check_material(Some(material), Path::Root("material"))?;
        Ok(self.liquid.state.particles.sets[material.index()].properties)
    }

    /// The names of the built-in materials and then of one's own, in [index](Material::index) order.
    pub fn material_names(&self) -> Vec<&str> {
        self.liquid.state.particles.material_names()
    }

    /// `owner` is the path to what has the material.
    pub(crate) fn check_material(&self, material: Option<Material>, owner: Path) -> Result<(), Error> {
        known(material, self.liquid.state.particles.sets.len(), owner)
    }
}
