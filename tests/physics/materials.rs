use meniscus::{BodyKind, DVec2, Material, Recipe, Shape, Stir, World};
use proptest::{prelude::*, sample::select};

use crate::support::*;

fn of(world: &World, material: Material) -> impl Iterator<Item = DVec2> {
    world.particles().filter(move |particle| particle.material == material).map(|particle| particle.position.as_dvec2())
}

fn share(world: &World, material: Material, holds: impl Fn(DVec2) -> bool) -> f64 {
    of(world, material).filter(|&position| holds(position)).count() as f64 / of(world, material).count() as f64
}

/// The farthest particle from the middle, over the radius of a disc of the same area. A square has 1.25.
fn sprawl(world: &World, spacing: f64) -> f64 {
    let middle = positions(world).sum::<DVec2>() / world.particle_count() as f64;
    let radius = (world.particle_count() as f64 / std::f64::consts::PI).sqrt() * spacing;
    positions(world).map(|position| position.distance(middle)).fold(0.0, f64::max) / radius
}

#[test]
fn oil_and_water_part_again_after_a_shaking() {
    let mut world =
        sized(1.5, 2.0).fill(Material::Oil, rect(0.0, 0.0, 1.5, 0.5)).water(rect(0.0, 0.5, 1.5, 1.0)).build();
    for shake in 0..8 {
        world.set_gravity([if shake % 2 == 0 { 25.0 } else { -25.0 }, 5.0]).unwrap();
        advance(&mut world, 0.4);
    }
    assert_below(share(&world, Material::Oil, |position| position.y > 1.3), 0.9);
    world.set_gravity([0.0, -G]).unwrap();
    advance(&mut world, 40.0);
    assert_below(share(&world, Material::Oil, |position| position.y < 0.48), 0.01);
    assert_below(rms_speed(&world), 0.02);
    assert_near(volume_error(&world, 0.02), 0.0, 0.01);
}

#[test]
fn a_body_floats_by_the_liquid_that_it_is_in() {
    for (density, centre) in [(400.0, 1.22), (900.0, 0.62)] {
        let mut world = sized(2.0, 2.0)
            .body(rect(0.75, centre - 0.05, 1.25, centre + 0.15), |body| body.density = density)
            .water(rect(0.0, 0.0, 2.0, 0.6))
            .fill(Material::Oil, rect(0.0, 0.6, 2.0, 1.2))
            .build();
        let [water, oil] =
            [Material::Water, Material::Oil].map(|material| of(&world, material).count() as f64 * 4e-4 / 2.0);
        advance(&mut world, 25.0);
        // Half of it lies in each of two layers, and what it displaces raises the line between them.
        let line = if density < 800.0 { water + oil } else { water } + 0.5 * 0.1 / 2.0;
        assert_near(state(&world, 0).position.y, line, 0.02);
    }
}

#[test]
fn a_film_runs_down_a_slope_at_nusselts_speed() {
    let slope: f64 = 0.15;
    for (viscosity, depth) in [(400.0, 0.4), (800.0, 0.2), (4000.0, 0.3), (4000.0, 0.34)] {
        let mut tank = sized(10.0, 0.6).recipe("honey", |honey| honey.viscosity = Some(viscosity));
        tank.0.gravity = DVec2::new(libm::sin(slope), -libm::cos(slope)) * G;
        let mut world = tank.fill(Material::Honey, rect(0.0, 0.0, 10.0, depth)).build();
        advance(&mut world, 1.2);
        let middle: Vec<_> = world.particles().filter(|particle| (particle.position.x - 5.0).abs() < 0.5).collect();
        let speed = middle.iter().map(|particle| f64::from(particle.velocity.x)).sum::<f64>() / middle.len() as f64;
        assert_near(speed / (1400.0 * G * libm::sin(slope) * depth * depth / (3.0 * viscosity)), 1.0, 0.06);
    }
}

#[test]
fn honey_of_any_viscosity_falls_freely_and_spins_as_long_as_water() {
    let spin_left = |viscosity| {
        let mut tank = tank().weightless().recipe("honey", |honey| honey.viscosity = Some(viscosity));
        for place in (0..2500).map(|i| DVec2::new(f64::from(i % 50), f64::from(i / 50)) * 0.02 - 0.49) {
            if place.length() < 0.5 {
                tank = tank.thrown(Material::Honey, Shape::circle(place + 2.0, 0.005), place.perp().into());
            }
        }
        let mut world = tank.build();
        let spin = |world: &World| mean(world, |particle| (particle.position - 2.0).perp_dot(particle.velocity));
        let before = spin(&world);
        advance(&mut world, 2.0);
        spin(&world) / before
    };
    let without = spin_left(0.0);
    assert!(without > 0.97);
    for viscosity in [800.0, 1e12] {
        assert!((without - 0.015..1.0).contains(&spin_left(viscosity)));
        let tank = tank().recipe("honey", |honey| honey.viscosity = Some(viscosity));
        let mut world = tank.fill(Material::Honey, Shape::circle([2.0, 3.5], 0.4)).build();
        advance(&mut world, 0.5);
        assert_near(mean(&world, |particle| particle.velocity.y), -G / 2.0, 0.02);
    }
}

#[test]
fn a_thick_liquid_left_alone_only_slows_down() {
    for viscosity in [1e3, 3e4, 1e12] {
        let tank = sized(2.0, 2.0).recipe("honey", |honey| honey.viscosity = Some(viscosity));
        let mut world = tank.fill(Material::Honey, rect(0.7, 0.0, 1.3, 0.6)).build();
        advance(&mut world, 1.0);
        for _ in 0..900 {
            advance(&mut world, FRAME);
            assert_below(rms_speed(&world), 0.15);
        }
    }
    let mut world = sized(2.0, 2.0).weightless().fill(Material::Honey, rect(0.7, 0.84, 1.3, 1.16)).build();
    advance(&mut world, 10.0);
    assert_below((positions(&world).sum::<DVec2>() / world.particle_count() as f64).distance(DVec2::ONE), 0.04);
}

#[test]
fn a_block_of_pitch_stands_still_and_a_softer_one_creeps_by_its_viscosity() {
    let fastest = |viscosity, block: Shape| {
        let tank = sized(3.0, 2.0).recipe("honey", |honey| honey.viscosity = Some(viscosity));
        let mut world = tank.fill(Material::Honey, block).build();
        advance(&mut world, 1.0);
        let speeds = (0..120).map(|_| {
            advance(&mut world, FRAME);
            rms_speed(&world)
        });
        speeds.fold(0.0, f64::max)
    };
    // It creeps at about a tenth of density × gravity × height² / viscosity.
    for block in
        [rect(1.0, 0.0, 2.0, 1.0), rect(1.01, 0.0, 1.43, 1.61), Shape::polygon([[0.5, 0.0], [2.5, 0.0], [1.2, 1.1]])]
    {
        assert_below(fastest(1e8, block), 1e-3);
    }
    let [soft, stiff] = [1e5, 1e6].map(|viscosity| fastest(viscosity, rect(1.0, 0.0, 2.0, 1.0)));
    assert_near(soft / stiff, 10.0, 1.0);
}

#[test]
fn a_feather_lies_still_on_honey_and_a_ball_on_water_does_not_wind_itself_up() {
    for (material, shape, density) in [
        (Material::Honey, rect(0.85, 0.62, 1.15, 0.82), 1.0),
        (Material::Water, Shape::circle([1.0, 0.72], 0.1), 200.0),
    ] {
        let tank = sized(2.0, 2.0).spacing(0.025).body(shape, |body| body.density = density);
        let mut world = tank.fill(material, rect(0.0, 0.0, 2.0, 0.6)).build();
        advance(&mut world, 15.0);
        assert_below(state(&world, 0).velocity.length() + 0.1 * state(&world, 0).angular_velocity.abs(), 0.02);
    }
}

#[test]
fn steps_of_uneven_length_do_not_melt_sand_and_a_ceiling_does_not_hold_it() {
    let mut world = sized(2.0, 2.0)
        .fill(Material::Sand, rect(0.0, 0.0, 0.6, 0.6))
        .fill(Material::Sand, rect(1.5, 1.98, 2.0, 2.0))
        .build();
    advance(&mut world, 3.0);
    let height = front(&world, |particle| particle.position.y);
    assert_below(height, 0.6);
    for short in [4e-3, 1e-4, 1e-7, 0.03].repeat(150) {
        world.step(FRAME).and_then(|()| world.step(short)).unwrap();
    }
    assert_near(front(&world, |particle| particle.position.y), height, 0.005);
}

#[test]
fn honey_clings_to_a_wall_and_a_ceiling_where_water_falls_off() {
    let height = |material| {
        let mut world =
            sized(2.0, 2.0).fill(material, rect(0.0, 1.2, 0.1, 1.6)).fill(material, rect(0.7, 1.9, 1.5, 2.0)).build();
        advance(&mut world, 0.6);
        mean(&world, |particle| particle.position.y)
    };
    assert!(height(Material::Honey) > 1.65 && height(Material::Water) < 0.4);
}

/// Faxén (1946) gives the speed of a cylinder midway between two endless walls.
#[test]
fn a_ball_sinks_through_honey_at_faxens_speed_at_any_step() {
    for (radius, density, viscosity) in [(0.11, 5000.0, 800.0), (0.15, 7800.0, 2400.0), (0.22, 4000.0, 800.0)] {
        let [coarse, fine] = [30, 120].map(|steps_in_half_a_second| {
            let tank = sized(1.6, 3.0).recipe("honey", |honey| honey.viscosity = Some(viscosity));
            let tank = tank.body(Shape::circle([0.8, 1.5], radius), |body| body.density = density);
            let mut world = tank.fill(Material::Honey, rect(0.0, 0.0, 1.6, 2.6)).build();
            let [from, _, to] = [(); 3].map(|()| {
                (0..steps_in_half_a_second).for_each(|_| world.step(0.5 / f64::from(steps_in_half_a_second)).unwrap());
                state(&world, 0).position.y
            });
            from - to
        });
        let blockage: f64 = radius / 0.8;
        let walls = -libm::log(blockage) - 0.9157 + 1.7244 * blockage.powi(2) - 1.7302 * blockage.powi(4);
        assert_near(coarse / ((density - 1400.0) * G * radius * radius / (4.0 * viscosity) * walls), 1.0, 0.1);
        assert_near(coarse / fine, 1.0, 0.05);
    }
}

#[test]
fn a_thread_of_honey_folds_where_water_runs_straight() {
    let sway = |material| {
        let mut world = sized(2.0, 2.0)
            .spacing(0.01)
            .tap([1.0, 1.5], 0.1, |tap| (tap.material, tap.width) = (material, Some(0.12)))
            .build();
        let offsets = (0..60).map(|_| {
            advance(&mut world, 0.05);
            let slice: Vec<f64> = positions(&world)
                .filter(|at| (0.34..0.38).contains(&at.y) && (at.x - 1.0).abs() < 0.3)
                .map(|at| at.x - 1.0)
                .collect();
            slice.iter().sum::<f64>() / slice.len().max(1) as f64
        });
        let (left, right) =
            offsets.fold((0.0, 0.0), |(left, right): (f64, f64), offset| (left.min(offset), right.max(offset)));
        right.min(-left)
    };
    assert!(
        sway(Material::Honey) > 0.03 && sway(Material::Water) < 0.015,
        "{} {}",
        sway(Material::Honey),
        sway(Material::Water)
    );
}

/// Degrees, of the right flank of a heap between a quarter and three quarters of its height.
fn flank(world: &World) -> f64 {
    let top = of(world, Material::Sand).map(|position| position.y).fold(0.0, f64::max);
    let area_above =
        |share: f64| of(world, Material::Sand).filter(|position| (position.y / top - share).abs() < 0.1).count();
    let width = |share: f64| area_above(share) as f64 * 4e-4 / (0.2 * top);
    libm::atan2(0.5 * top, width(0.25) - width(0.75)).to_degrees()
}

#[test]
fn sand_heaps_more_steeply_with_friction_and_then_does_not_creep() {
    let slopes = [0.25, 0.5, 0.8].map(|friction| {
        let tank = sized(5.0, 1.5).recipe("sand", |sand| sand.friction = Some(friction));
        let mut world = tank.fill(Material::Sand, rect(0.0, 0.0, 0.8, 1.0)).build();
        advance(&mut world, 6.0);
        let before = mean(&world, |particle| particle.position.x);
        advance(&mut world, 30.0);
        assert_near(mean(&world, |particle| particle.position.x), before, 1e-3);
        // Over a second, since the grains around a clump twitch for a moment when it is parted.
        let speeds = (0..60).map(|_| world.step(FRAME).map(|()| rms_speed(&world)).unwrap());
        assert_below(speeds.sum::<f64>() / 60.0, 1e-3);
        flank(&world)
    });
    assert!(
        slopes[0] + 5.0 < slopes[1] && slopes[1] + 5.0 < slopes[2] && (25.0..36.0).contains(&slopes[1]),
        "{slopes:?}"
    );
}

#[test]
fn sand_carries_stone_and_steel() {
    for (density, sideways) in [(2600.0, 1e-3), (7800.0, 0.02)] {
        let tank = sized(2.0, 2.0).body(rect(0.8, 1.0, 1.2, 1.2), |body| body.density = density);
        let mut world = tank.fill(Material::Sand, rect(0.0, 0.0, 2.0, 1.0)).build();
        advance(&mut world, 3.0);
        let settled = state(&world, 0).position;
        advance(&mut world, 10.0);
        assert_near(settled.y, 1.1, 0.04);
        assert_near(state(&world, 0).position.y, settled.y, 2e-3);
        assert_near(state(&world, 0).position.x, settled.x, sideways);
    }
}

#[test]
fn sand_sinks_and_is_no_stronger_under_deep_water() {
    let mut world =
        sized(3.0, 4.0).fill(Material::Sand, rect(0.0, 0.6, 0.6, 1.6)).water(rect(0.0, 0.0, 3.0, 3.8)).build();
    advance(&mut world, 15.0);
    assert_below(share(&world, Material::Sand, |position| position.y > 0.7), 0.002);
    assert_below(flank(&world), 36.0);
}

#[test]
fn a_rough_belt_drags_sand_and_honey_along_but_not_water() {
    let speed = |material| {
        let belt = rect(-20.0, -1.0, 20.0, 0.2);
        let tank = sized(6.0, 1.0).body(belt, |body| (body.kind, body.velocity) = (BodyKind::Kinematic, DVec2::X));
        let mut world = tank.fill(material, rect(2.0, 0.2, 3.0, 0.4)).build();
        advance(&mut world, 0.8);
        mean(&world, |particle| particle.velocity.x)
    };
    assert!(speed(Material::Sand) > 0.9 && speed(Material::Honey) > 0.9 && speed(Material::Water) < 0.1);
}

#[test]
fn a_weightless_square_becomes_round_and_stays_where_it_is() {
    for (spacing, side) in [(0.02, 1.0), (0.01, 0.4)] {
        let mut world =
            sized(2.0, 2.0).spacing(spacing).weightless().water(Shape::rect([0.5; 2], [0.5 + side; 2])).build();
        assert!(sprawl(&world, spacing) > 1.2);
        advance(&mut world, 8.0);
        assert_near(sprawl(&world, spacing), 1.0, 0.035);
        assert_near(mean(&world, |particle| particle.position.x), 0.5 + side / 2.0, spacing);
    }
}

#[test]
fn a_drop_rings_at_rayleighs_period() {
    let (radius, tension): (f64, f64) = (0.4, 20.0);
    let oval = (0..64).map(|i| f64::from(i) / 64.0 * std::f64::consts::TAU);
    let oval = Shape::polygon(
        oval.map(|angle| [1.0 + 1.1 * radius * libm::cos(angle), 1.0 + radius / 1.1 * libm::sin(angle)]),
    );
    let mut world = sized(2.0, 2.0)
        .spacing(0.01)
        .weightless()
        .recipe("water", |water| water.tension = Some(tension))
        .water(oval)
        .build();
    let stretches: Vec<f64> = (0..240)
        .map(|_| {
            advance(&mut world, FRAME);
            mean(&world, |particle| (particle.position - 1.0).powf(2.0).dot([1.0, -1.0].into()))
        })
        .collect();
    let tallest = (0..240).min_by(|&a, &b| stretches[a].total_cmp(&stretches[b])).unwrap();
    let period = std::f64::consts::TAU * (1000.0 * radius * radius * radius / (6.0 * tension)).sqrt();
    assert_near(2.0 * (tallest + 1) as f64 * FRAME / period, 1.0, 0.1);
}

#[test]
fn drops_merge_and_a_film_beads_to_the_height_that_its_tension_holds() {
    let pair =
        sized(2.0, 2.0).weightless().water(Shape::circle([0.75, 1.0], 0.26)).water(Shape::circle([1.25, 1.0], 0.26));
    let mut world = pair.recipe("water", |water| water.tension = Some(20.0)).build();
    advance(&mut world, 15.0);
    assert_near(sprawl(&world, 0.02), 1.0, 0.05);

    for left in [0.6, 0.61] {
        let film = sized(3.0, 0.5).spacing(0.01).recipe("water", |water| water.tension = Some(50.0));
        let mut world = film.water(rect(left, 0.0, 2.4, 0.05)).build();
        advance(&mut world, 15.0);
        assert_near(front(&world, |particle| particle.position.y), (2.0 * 50.0 / (1000.0 * G)).sqrt(), 0.02);
    }
}

#[test]
fn dye_mixes_when_it_is_stirred_and_not_before() {
    let mut tank = sized(2.0, 2.0).water(rect(0.0, 0.0, 1.0, 1.0)).water(rect(1.0, 0.0, 2.0, 1.0));
    (tank.0.liquids[0].color, tank.0.liquids[1].color) = (Some([30, 120, 255]), Some([255, 230, 30]));
    let mut world = tank.build();
    advance(&mut world, 5.0);
    assert!(world.particles().all(|particle| [[30, 120, 255], [255, 230, 30]].contains(&particle.color)));
    for frame in 0..1800 {
        let way = DVec2::new(libm::cos(f64::from(frame) / 20.0), libm::sin(f64::from(frame) / 13.0));
        world.stir(Stir::new(DVec2::new(1.0, 0.5) + way * DVec2::new(0.8, 0.4), way.perp() * 4.0, 0.3)).unwrap();
        world.step(FRAME).unwrap();
    }
    let is_green = |[red, green, blue]: [u8; 3]| green > red.saturating_add(30) && green > blue.saturating_add(30);
    assert!(mean(&world, |particle| is_green(particle.color).into()) > 0.95);
}

#[test]
fn a_material_can_be_made_and_changed_while_the_world_runs() {
    let mut world = sized(1.0, 2.0).water(rect(0.0, 0.0, 1.0, 0.5)).build();
    let mut recipe = Recipe::new("quicksilver");
    recipe.density = Some(13_500.0);
    let own = world.set_material(&recipe).unwrap();
    assert_eq!((own, own.index(), world.material_names()[5]), (Material::Custom(0), 5, "quicksilver"));
    world.add_liquid(&liquid(own, rect(0.1, 0.6, 0.7, 1.0))).unwrap();
    advance(&mut world, 15.0);
    assert!(share(&world, own, |position| position.y < 0.3) > 0.98);
    recipe.density = Some(100.0);
    assert_eq!(world.set_material(&recipe), Ok(own));
    advance(&mut world, 15.0);
    assert!(share(&world, own, |position| position.y > 0.45) > 0.98);
    let unknown = world.add_liquid(&liquid(Material::Custom(1), rect(0.0, 1.5, 1.0, 2.0))).unwrap_err();
    assert_eq!(unknown.to_string(), "material: must have a recipe, but Custom(1) has none");
}

#[test]
fn a_drop_and_a_bead_bounce_by_their_restitution() {
    for (name, material) in [("water", Material::Water), ("beads", Material::Beads)] {
        let tank =
            tank().weightless().recipe(name, |recipe| (recipe.restitution, recipe.tension) = (Some(0.4), Some(0.0)));
        let mut world = tank.thrown(material, Shape::circle([2.01, 1.01], 0.005), [0.0, -3.0]).build();
        advance(&mut world, 0.6);
        assert_near(mean(&world, |particle| particle.velocity.y), 1.2, 0.02);
    }
}

#[test]
fn light_grains_that_drift_out_of_a_heavy_liquid_are_not_packed_together() {
    let mut world = sized(1.2, 1.6)
        .spacing(0.03)
        .recipe("sand", |recipe| (recipe.density, recipe.friction) = (Some(50.0), Some(2.0)))
        .recipe("honey", |recipe| (recipe.density, recipe.tension) = (Some(20_000.0), Some(1e15)))
        .fill(Material::Sand, rect(0.0, 0.0, 0.8, 0.7))
        .fill(Material::Honey, rect(0.2, 0.8, 0.7, 1.5))
        .build();
    for _ in 0..4 {
        advance(&mut world, 3.0);
        let near = |center: DVec2| positions(&world).filter(|other| other.distance(center) < 0.03).count();
        // A lattice at rest has three or so this near to each.
        let most = positions(&world).map(near).max();
        assert!(most < Some(16), "{most:?} particles lie within a spacing of one");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_allowed_pair_of_materials_keeps_its_volume_and_loses_its_speed(recipes in [recipe(), recipe()], density in select(vec![50.0, 3000.0])) {
        let mut tank = sized(1.2, 1.6).spacing(0.03).body(Shape::circle([0.9, 1.3], 0.15), |body| body.density = density);
        tank.0.materials.extend(recipes.into_iter().zip(["oil", "honey"]).map(|(mut recipe, name)| {
            recipe.name = name.into();
            recipe
        }));
        let mut world = tank.fill(Material::Oil, rect(0.0, 0.0, 0.8, 0.7)).fill(Material::Honey, rect(0.2, 0.8, 0.7, 1.5)).build();
        advance(&mut world, 12.0);
        // The fall is worth 4 m/s.
        prop_assert!(rms_speed(&world) < 0.35, "{}", rms_speed(&world));
        prop_assert!(volume_error(&world, 0.03).abs() < 0.06, "{}", volume_error(&world, 0.03));
    }
}
