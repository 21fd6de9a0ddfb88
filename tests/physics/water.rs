use std::f64::consts::PI;

use meniscus::{Material, Shape, World};

use crate::support::*;

#[test]
fn a_dam_break_keeps_its_volume_throughout_and_comes_to_rest_within_a_minute() {
    let mut world = tank().water(rect(0.0, 0.0, 2.0, 2.0)).build();
    for _ in 0..32 {
        advance(&mut world, 0.25);
        assert_near(volume_error(&world, 0.02), 0.0, 0.015);
    }
    advance(&mut world, 52.0);
    assert_below(rms_speed(&world), 0.02);
    assert_near(mean(&world, |particle| particle.position.y), 0.5, 0.005);
    assert_eq!(world.particle_count(), 10_000);
}

/// Measured by L. Lobovsky, E. Botia-Vera, F. Castellana, J. Mas-Soler and A. Souto-Iglesias (2014), as digitised by the
/// PySPH project. Lengths are in the column's height H, times in √(H / g) and pressures in ρ g H. Water that slips along
/// walls has no eddy in the corner, which spreads the two sensors' readings, so the first window takes their mean.
#[test]
fn the_load_on_the_far_wall_follows_lobovsky() {
    let tank = sized(5.367, 4.0).spacing(1.0 / 80.0).recipe("water", |water| water.damping = Some(0.0));
    let mut world = tank.water(rect(0.0, 0.0, 2.0, 1.0)).build();
    let readings: Vec<(f64, [f64; 3])> = (1..135)
        .map(|frame| {
            world.step(FRAME).unwrap();
            let read = |height| world.pressure([5.355, height]).unwrap() / (1000.0 * G);
            (f64::from(frame) * FRAME * G.sqrt(), [0.04, 0.1, 0.267].map(read))
        })
        .collect();
    let mean_of = |sensor: usize, from: f64, to: f64| {
        let within = || readings.iter().filter(|(time, _)| (from..to).contains(time));
        within().map(|(_, pressures)| pressures[sensor]).sum::<f64>() / within().count() as f64
    };
    assert_near(readings.iter().find(|(_, pressures)| pressures[0] > 0.3).unwrap().0 / 2.43, 1.0, 0.1);
    assert_near((mean_of(1, 3.5, 5.6) + mean_of(2, 3.5, 5.6)) / 2.0 / 0.555, 1.0, 0.15);
    assert_near(mean_of(1, 5.8, 6.9) / 0.77, 1.0, 0.15);
}

#[test]
fn a_pool_sloshes_at_the_period_of_linear_wave_theory() {
    let tilted = Shape::polygon([[0.0, 0.0], [4.0, 0.0], [4.0, 0.9], [0.0, 1.1]]);
    let mut world = tank().water(tilted).build();
    let mut crossings = Vec::new();
    let mut was_left = true;
    for frame in 0..600 {
        world.step(FRAME).unwrap();
        let is_left = mean(&world, |particle| particle.position.x) < 2.0;
        if std::mem::replace(&mut was_left, is_left) != is_left {
            crossings.push(f64::from(frame) * FRAME);
        }
    }
    let wavenumber = PI / 4.0;
    let period = 2.0 * PI / (G * wavenumber * wavenumber.tanh()).sqrt();
    assert_near((crossings[4] - crossings[0]) / 2.0 / period, 1.0, 0.03);
}

/// The share of a standing wave's height that is left after nine periods, and how many seconds those take.
fn standing_wave(tank: Tank) -> (f64, f64) {
    let surface = (0..=40).rev().map(|i| [f64::from(i) / 20.0, 1.0 + 0.08 * libm::cos(f64::from(i) * PI / 40.0)]);
    let mut world = tank.water(Shape::polygon([[0.0, 0.0], [2.0, 0.0]].into_iter().chain(surface))).build();
    let period = 2.0 * PI / (G * PI / 2.0 * (PI / 2.0).tanh()).sqrt();
    let swing = |world: &mut World| {
        let offsets = (0..(period / FRAME) as usize).map(|_| {
            world.step(FRAME).unwrap();
            mean(world, |particle| particle.position.x)
        });
        let (least, most) = offsets.fold((f64::MAX, f64::MIN), |(least, most), x| (least.min(x), most.max(x)));
        most - least
    };
    let first = swing(&mut world);
    advance(&mut world, 8.0 * period);
    (swing(&mut world) / first, 9.0 * period)
}

/// Half of a wave's energy is in its motion, so a drag takes its height at half the rate.
#[test]
fn a_standing_wave_lasts_without_damping_and_dies_at_half_its_rate() {
    let damped = |damping| standing_wave(sized(2.0, 2.0).recipe("water", |water| water.damping = Some(damping)));
    let (undamped, seconds) = damped(0.0);
    assert!((0.7..1.0).contains(&undamped), "{undamped}");
    assert_near(-libm::log(damped(0.2).0 / undamped) / seconds, 0.1, 0.015);
}

#[test]
fn damping_slows_each_material_that_slides_and_none_that_flies_or_is_weightless() {
    let damped = || sized(20.0, 4.0).recipe("water", |water| water.damping = Some(2.0));
    let speed = |world: &World, material, at: f32| {
        let near = world.particles().filter(|each| each.material == material && (each.position.x - at).abs() < 1.0);
        let speeds: Vec<f64> = near.map(|each| each.velocity.x.into()).collect();
        speeds.iter().sum::<f64>() / speeds.len() as f64
    };
    let mut sliding = damped()
        .recipe("own", |own| own.damping = Some(0.0))
        .thrown(Material::Water, rect(0.0, 0.0, 10.0, 0.2), [1.0, 0.0])
        .thrown(Material::Custom(0), rect(10.0, 0.0, 20.0, 0.2), [1.0, 0.0])
        .build();
    advance(&mut sliding, 0.5);
    assert_near(speed(&sliding, Material::Water, 5.0), libm::exp(-1.0), 0.02);
    assert_near(speed(&sliding, Material::Custom(0), 15.0), 1.0, 0.02);

    for tank in [damped(), damped().weightless()] {
        let mut flying = tank.thrown(Material::Water, Shape::circle([1.0, 3.5], 0.3), [3.0, 0.0]).build();
        advance(&mut flying, 0.7);
        assert_near(mean(&flying, |particle| particle.velocity.x), 3.0, 0.01);
    }
}

#[test]
fn the_pressure_is_the_weight_of_what_lies_above_in_each_pool_and_comes_back_with_a_snapshot() {
    let tanks = sized(8.0, 2.0).obstacle(rect(2.0, -1.0, 6.0, 3.0)).water(rect(0.0, 0.0, 8.0, 1.0));
    // Its tension gives the second pool shorter substeps than the first.
    let tanks = tanks.recipe("oil", |oil| oil.tension = Some(150.0)).fill(Material::Oil, rect(6.0, 1.0, 8.0, 1.5));
    let mut world = tanks.build();
    assert_eq!(world.pressure([1.0, 0.5]), Ok(0.0));
    advance(&mut world, 1.0);
    let mut restored = tank().build();
    restored.restore(&world.snapshot().unwrap()).unwrap();
    for (point, kilograms) in [([1.0, 0.5], 500.0), ([1.999, 0.3], 700.0), ([7.0, 1.25], 200.0), ([7.0, 0.1], 1300.0)] {
        assert_near(world.pressure(point).unwrap(), kilograms * G, 10.0 * G);
        assert_eq!(restored.pressure(point), world.pressure(point));
    }
    for point in [[1.0, 1.5], [4.0, 0.5], [1.0, -0.5], [8.0, 2.0], [1e6, 1e6]] {
        assert_eq!(world.pressure(point), Ok(0.0));
    }
    assert_eq!(world.pressure([f64::NAN, 0.0]).unwrap_err().path(), "point[0]");
}

#[test]
fn still_water_stays_still_and_level_at_any_depth_and_on_any_floor() {
    let beach = Shape::polygon([[-1.0, -1.0], [9.0, -1.0], [9.0, 2.6], [-1.0, -0.3]]);
    let pools = [
        (tank(), 0.2),
        (tank(), 3.6),
        (tank().solid(Shape::circle([2.0, 0.0], 1.3)), 1.0),
        (tank().solid(beach), 1.0),
        (tank().bowl(), 3.0),
        (tank().obstacle(Shape::Box { center: [2.0, 0.7].into(), size: [1.0, 0.6].into(), angle: 0.5 }), 1.6),
    ];
    for (tank, depth) in pools {
        // A fill meets a sloping shore a little off level, and it takes this damping to still that wave in the time.
        let tank = tank.recipe("water", |water| water.damping = Some(0.36));
        let mut world = tank.water(rect(0.0, 0.0, 4.0, depth)).build();
        advance(&mut world, 10.0);
        assert_below(rms_speed(&world), 0.005);
        assert_near(front(&world, |particle| particle.position.y) + 0.01, depth, 0.02);
    }
}

/// In the first two the surface runs through the cells' centres, where the least error makes one liquid or air.
#[test]
fn no_particle_stirs_in_a_pool_at_rest_in_a_valley() {
    for (slope, spacing) in [(0.8, 0.02), (0.5, 0.02), (1.3, 0.025), (0.25, 0.03)] {
        let rim = 0.3 + 3.0 * slope;
        let valley = Shape::polygon([[-1.0, -1.0], [5.0, -1.0], [5.0, rim], [2.0, 0.3], [-1.0, rim]]);
        let mut world = sized(4.0, 3.0).spacing(spacing).solid(valley).water(rect(0.0, 0.0, 4.0, 1.3)).build();
        advance(&mut world, 5.0);
        for _ in 0..300 {
            world.step(FRAME).unwrap();
            assert_below(world.particles().map(|each| each.velocity.length()).fold(0.0, f32::max).into(), 0.05);
        }
    }
}

#[test]
fn settled_water_leaves_no_gap_along_a_curved_wall() {
    let mut world = tank().bowl().water(rect(0.0, 0.0, 2.0, 4.0)).build();
    advance(&mut world, 15.0);
    let deep = || positions(&world).filter(|position| position.y < 1.5);
    // The arc of the bowl below that height, as a band two spacings wide.
    let expected = 2.0 * (0.5f64 / 1.78).acos() * 1.78 * 0.04 / (0.02 * 0.02);
    assert_near(deep().filter(|&position| world.distance(position) < 0.04).count() as f64 / expected, 1.0, 0.12);
}

#[test]
fn gravity_may_point_any_way() {
    let mut sideways = tank().spacing(0.04).water(rect(0.0, 0.0, 4.0, 1.0));
    sideways.0.gravity = [G, 0.0].into();
    let mut world = sideways.build();
    advance(&mut world, 40.0);
    assert_near(mean(&world, |particle| particle.position.x), 3.5, 0.02);
}

#[test]
fn one_long_step_is_the_same_as_its_frames_and_a_zero_step_is_nothing() {
    let [mut long, mut framed] = [0, 1].map(|_| tank().spacing(0.05).water(rect(0.0, 0.0, 2.0, 2.0)).build());
    long.step(0.0).unwrap();
    long.step(1.0).unwrap();
    advance(&mut framed, 1.0);
    assert!(long.particles().eq(framed.particles()));
}

#[test]
fn a_puddle_thinner_than_a_particle_comes_to_rest() {
    let mut world = tank().water(rect(0.0, 0.0, 0.1, 0.5)).build();
    advance(&mut world, 30.0);
    assert_below(rms_speed(&world), 0.002);
}
