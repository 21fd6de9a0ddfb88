//! What every target asks of a scene's text.

use meniscus::{DVec2, Scene, World};

/// It is refused with a reason. Or else it is written and read back unchanged, and if it is small enough to be quick,
/// it runs and can be saved.
pub fn try_text(text: &str) {
    let scene = match Scene::from_json(text) {
        Ok(scene) => scene,
        Err(error) => return assert!(error.to_string().len() > error.path().len() + 2),
    };
    assert_eq!(Scene::from_json(&scene.to_json()).as_ref(), Ok(&scene));
    let mut scene = scene;
    scene.spacing = scene.spacing.max(scene.size.max_element() / 24.0);
    (scene.field, scene.max_particles) = (scene.field.min(24), scene.max_particles.min(2000));
    let Ok(mut world) = World::new(&scene) else { return };
    for _ in 0..2 {
        world.step(1.0 / 60.0).unwrap();
    }
    for particle in world.particles() {
        let at = particle.position.as_dvec2();
        assert!(at.cmpge(DVec2::ZERO).all() && at.cmple(scene.size).all() && world.distance(at) >= 0.0, "{particle:?}");
        assert!(particle.velocity.is_finite(), "{particle:?}");
    }
    Scene::from_json(&world.to_scene().to_json()).unwrap();
}
