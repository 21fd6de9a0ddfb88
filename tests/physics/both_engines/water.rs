//! Water alone.

use meniscus::{Material, Particle, Scene, Shape, Swarm};

use crate::{World, support::*};

/// A fine lattice is stretched until there are whole cells between its columns.
#[test]
fn stretched_water_does_not_collapse_into_its_gaps() {
    let mut world = tank().spacing(0.01).water(rect(0.0, 0.0, 2.0, 2.0)).build();
    advance(&mut world, 1.5);
    assert_near(volume_error(&world, 0.01), 0.0, 0.005);
}

#[test]
fn a_dam_break_splashes_to_the_ceiling_and_gains_no_energy() {
    let mut world = tank().recipe("water", |water| water.damping = Some(0.0)).water(rect(0.0, 0.0, 2.0, 2.0)).build();
    let mut highest: f64 = 0.0;
    for frame in 0..180 {
        world.step(FRAME).unwrap();
        highest = highest.max(front(&world, |particle| particle.position.y));
        // As in any leapfrog method, a velocity belongs to the middle of the step that it made.
        let height = |particle: Particle| particle.position.y - particle.velocity.y * FRAME as f32 / 2.0;
        let energy = mean(&world, |particle| G as f32 * height(particle) + particle.velocity.length_squared() / 2.0);
        assert_below(energy, 1.005 * G);
        assert!(frame > 40 || energy > 0.94 * G, "{energy} J/kg is left at frame {frame}");
    }
    assert!(highest > 3.5, "the splash reached {highest} m");
}

/// Measured by J. C. Martin and W. J. Moyce (1952), as tabulated by the Ocellaris project: the front Z
/// of a column twice as high as wide, in widths, at times T = t √(2g / width). The delay for the lifting
/// of their gate is the one that the Lethe project uses.
#[test]
fn the_surge_front_follows_martin_and_moyce() {
    const GATE_DELAY: f64 = 0.175;
    const T: [f64; 15] = [0.41, 0.84, 1.19, 1.43, 1.63, 1.83, 1.98, 2.2, 2.32, 2.51, 2.65, 2.83, 2.98, 3.11, 3.33];
    const Z: [f64; 15] = [1.11, 1.22, 1.44, 1.67, 1.89, 2.11, 2.33, 2.56, 2.78, 3.0, 3.22, 3.44, 3.67, 3.89, 4.11];
    for width in [0.057, 1.0] {
        let column = Tank(Scene::new([6.0 * width, 3.0 * width])).spacing(width / 50.0);
        let mut world = column.water(rect(0.0, 0.0, width, 2.0 * width)).build();
        let mut now = GATE_DELAY;
        for (time, measured) in T.into_iter().zip(Z) {
            world.step((time - now) / (2.0 * G / width).sqrt()).unwrap();
            now = time;
            assert_near((front(&world, |particle| particle.position.x) / width + 0.01) / measured, 1.0, 0.1);
        }
    }
}

#[test]
fn a_sealed_tank_full_to_the_brim_stays_still_even_when_thrown() {
    for velocity in [[0.0, 0.0], [3.0, 1.0]] {
        let mut world = tank().spacing(0.04).thrown(Material::Water, rect(0.0, 0.0, 4.0, 4.0), velocity).build();
        advance(&mut world, 5.0);
        assert_below(rms_speed(&world), 0.05);
        assert_near(mean(&world, |particle| particle.position.y), 2.0, 0.01);
    }
}

#[test]
fn water_falls_freely_off_a_flat_or_a_domed_ceiling() {
    for tank in [tank(), tank().bowl()] {
        let mut world = tank.water(rect(0.0, 3.0, 4.0, 4.0)).build();
        let top = front(&world, |particle| particle.position.y);
        advance(&mut world, 0.4);
        assert_near(mean(&world, |particle| particle.velocity.y), -G * 0.4, 0.02);
        assert_near(top - front(&world, |particle| particle.position.y), G * 0.08, 0.05);
    }
}

#[test]
fn water_leaves_a_wall_and_slips_along_one_without_loss() {
    let mut world = tank().weightless().thrown(Material::Water, rect(0.0, 0.0, 1.0, 1.0), [2.0, 0.0]).build();
    advance(&mut world, 1.0);
    assert_near(mean(&world, |particle| particle.velocity.x), 2.0, 0.01);
    assert_near(mean(&world, |particle| particle.position.x), 2.5, 0.01);
}

#[test]
fn ids_follow_their_particles_through_a_sort() {
    let mut world = tank().weightless().slack().thrown(Material::Water, rect(0.5, 0.5, 1.5, 1.5), [1.0, 0.5]).build();
    let start: std::collections::HashMap<_, _> =
        world.particles().map(|particle| (particle.id, particle.position)).collect();
    advance(&mut world, 1.0);
    assert_eq!(start.len(), 2500);
    assert!(
        world.particles().all(|particle| (particle.position - start[&particle.id]).distance([1.0, 0.5].into()) < 0.01)
    );
}

#[test]
fn a_pool_lies_still_in_its_corners_wherever_in_a_cell_its_surface_is() {
    for depth in [0.96, 1.0] {
        let mut world = sized(4.0, 2.0).spacing(0.04).water(rect(0.0, 0.0, 4.0, depth)).build();
        for _ in 0..120 {
            world.step(FRAME).unwrap();
            let fastest = world.particles().map(|particle| particle.velocity.length()).fold(0.0, f32::max);
            assert!(fastest < 0.02, "{fastest} m/s in a pool {depth} m deep");
        }
    }
}

/// Straight steps would carry every particle outward, and a full drum has no room for that.
#[test]
fn water_that_spins_in_a_full_drum_stays_evenly_spread_and_gains_no_speed() {
    let still = tank().spacing(0.04).bowl().undamped().water(rect(0.0, 0.0, 4.0, 4.0));
    let mut scene = still.build().to_scene();
    let Swarm { positions, velocities, .. } = &mut scene.particles[0];
    *velocities = positions.iter().map(|&position| (position - 2.0).perp() * 3.0).collect();
    let mut world = World::new(&scene).unwrap();
    let spread = |world: &World| mean(world, |particle| (particle.position - 2.0).length());
    let (radius, speed) = (spread(&world), rms_speed(&world));
    advance(&mut world, 3.0);
    assert_near(spread(&world) / radius, 1.0, 0.005);
    assert_near(rms_speed(&world) / speed, 0.9, 0.1);
}

#[test]
fn a_dam_break_keeps_its_volume_within_a_hundredth() {
    let mut world = tank().water(rect(0.0, 0.0, 2.0, 2.0)).build();
    advance(&mut world, 4.0);
    for _ in 0..4 {
        advance(&mut world, 0.5);
        assert_near(volume_error(&world, 0.02), 0.0, 0.01);
    }
    assert_eq!(world.particle_count(), 10_000);
}

#[test]
fn a_pool_over_terrain_lies_still_under_the_weight_of_its_depth() {
    let mut world = sized(2.0, 1.5).solid(Shape::circle([1.0, 0.0], 0.6)).water(rect(0.0, 0.0, 2.0, 1.0)).build();
    advance(&mut world, 4.0);
    assert_below(rms_speed(&world), 0.005);
    assert_near(front(&world, |particle| particle.position.y), 0.99, 0.01);
    assert_near(world.pressure([0.2, 0.3]).unwrap(), 700.0 * G, 10.0 * G);
    assert_eq!(world.pressure([0.2, 1.3]), Ok(0.0));
}
