//! The calls of a world that add particles one by one, and change and remove them by id.

use super::state::World;
use crate::{
    Error, ParticleBatch, ParticleEdit,
    scene::{Check, Path},
};

impl World {
    /// Adds the particles that have room, and returns their ids, in order.
    ///
    /// A particle has room inside the world and outside every solid, unless its cell of the grid, which is two spacings
    /// square, holds eight already. That is twice as many as at rest, so some can be put into a pool. Beads neither count
    /// nor are crowded out.
    ///
    /// ```
    /// # use meniscus::{ParticleBatch, Scene, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// let ids = world.add_particles(&ParticleBatch::new([[1.0, 2.0], [9.0, 2.0], [3.0, 2.0]]))?;
    /// assert_eq!(ids.len(), 2);
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// A value is out of range, the lists differ in length, or the world would hold too many particles.
    pub fn add_particles(&mut self, batch: &ParticleBatch) -> Result<Vec<u32>, Error> {
        let root = Path::Root("particles");
        batch.check(root)?;
        self.check_material(Some(batch.material), root)?;
        self.liquid.add(batch, &self.solids, &self.bodies, root)
    }

    /// Changes the particles that have these ids, and returns how many that is. An id that is gone is skipped, and one
    /// that is repeated counts once. A new material or velocity wakes their pools, and a dye does not.
    ///
    /// The first call after a step indexes the particles that are awake. After that, the cost follows the ids.
    ///
    /// ```
    /// # use meniscus::{Material, ParticleBatch, ParticleEdit, Scene, World};
    /// let mut world = World::new(&Scene::new([4.0, 4.0]))?;
    /// let ids = world.add_particles(&ParticleBatch::new([[1.0, 2.0], [3.0, 2.0]]))?;
    /// let mut edit = ParticleEdit::default();
    /// edit.material = Some(Material::Oil);
    /// assert_eq!(world.remove_particles(&ids[..1])?, 1);
    /// assert_eq!(world.set_particles(&ids, &edit)?, 1);
    /// assert!(world.particles().map(|each| (each.id, each.material)).eq([(ids[1], Material::Oil)]));
    /// # Ok::<(), meniscus::Error>(())
    /// ```
    ///
    /// # Errors
    /// The velocity is out of range, the material is not one of this world's, or there is no memory to work in.
    pub fn set_particles(&mut self, ids: &[u32], edit: &ParticleEdit) -> Result<usize, Error> {
        let root = Path::Root("edit");
        edit.check(root)?;
        self.check_material(edit.material, root)?;
        self.liquid.edit(ids, edit, &self.solids, &mut self.bodies)
    }

    /// Removes the particles that have these ids, wakes their pools, and returns how many there were. It takes ids as
    /// [`World::set_particles`] does, at the same cost.
    ///
    /// # Errors
    /// There is no memory to work in.
    pub fn remove_particles(&mut self, ids: &[u32]) -> Result<usize, Error> {
        self.liquid.remove_by_id(ids, &self.solids, &mut self.bodies)
    }
}
