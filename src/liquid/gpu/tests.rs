//! Each phase on the grid beside its twin on the CPU, in one substep of a small world. Where the two solve only to a
//! tolerance, the device is then given the CPU's answer, so that the next phase is compared closely again.

use std::{collections::HashMap, mem::take};

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use pollster::block_on;

use super::{
    kernels::{FILL_GHOST_FACES, UPDATE_VELOCITY},
    liquid::GpuLiquid,
    particles::Particle,
    pressure::Budget,
};
use crate::{
    Body, BodyKind, Liquid, Material, Operation, Recipe, Scene, Shape, World,
    device::Gpu,
    liquid::{
        Environment, External,
        grid::{layout::Layout, plane::Plane, substep::Substep},
        pools::pool::Pool,
        scratch::SolverScratch,
        solid::solid_grid::SolidGrid,
        solver::Solver,
    },
    random::jitter,
};

const SECONDS: f64 = 1.0 / 60.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cell {
    velocity: [f32; 2],
    coefficient: [f32; 2],
    density: f32,
    fill: f32,
    face_fractions: [u16; 2],
    volumes: [u16; 2],
}

/// A pool over a mound and around a thin plate, under a round drop. Its grid has several of every kind of tile.
fn pool(adjust: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::new([2.7, 1.9]);
    scene.spacing = 0.02;
    scene.terrain.push(Operation::Add(Shape::circle([0.7, -0.2], 0.6)));
    let plate = Shape::Box { center: [2.2, 0.4].into(), size: [0.5, 0.01].into(), angle: 0.4 };
    scene.bodies.push(Body::new(BodyKind::Static, plate));
    scene.liquids.extend([Shape::rect([0.0, 0.0], [2.7, 1.21]), Shape::circle([1.9, 1.6], 0.2)].map(Liquid::new));
    adjust(&mut scene);
    let mut scene = World::new(&scene).unwrap().to_scene();
    for swarm in &mut scene.particles {
        for ((position, velocity), &id) in swarm.positions.iter_mut().zip(&mut swarm.velocities).zip(&swarm.ids) {
            *velocity = Vec2::new(libm::sinf(5.0 * position.y), libm::sinf(4.0 * position.x)) * 0.03;
            *position += jitter(id).as_vec2() * 0.004;
        }
    }
    scene
}

fn with_oil(scene: &mut Scene) {
    scene.materials.push(Recipe { viscosity: Some(0.0), ..Recipe::new("oil") });
    scene.liquids.insert(0, Liquid { material: Material::Oil, ..Liquid::new(Shape::circle([1.3, 1.0], 0.3)) });
}

fn with_bodies(scene: &mut Scene) {
    let raft = Shape::Box { center: [0.7, 1.15].into(), size: [0.5, 0.25].into(), angle: 0.2 };
    scene.bodies.push(Body::new(BodyKind::Dynamic, raft));
    let ball = Body::new(BodyKind::Kinematic, Shape::circle([1.6, 0.5], 0.17));
    scene.bodies.push(Body { velocity: DVec2::new(0.02, 0.01), ..ball });
}

/// One world on both engines, with the cells classified.
struct Twins {
    cpu: World,
    pool: Pool,
    solid_grid: SolidGrid,
    scratch: SolverScratch,
    substep: Substep,
    host: World,
    gpu: GpuLiquid,
}

impl Twins {
    fn new(scene: &Scene) -> Self {
        let [mut cpu, mut host] = [(); 2].map(|()| World::new(scene).unwrap());
        let (layout, gravity) = (Layout::of(&cpu.solids), scene.gravity);
        let substep = Substep::new(SECONDS, 0.05, gravity, layout.cell);

        let World { liquid: system, solids, bodies, stopwatch, .. } = &mut host;
        let mut gpu = GpuLiquid::new(block_on(Gpu::shared()).unwrap(), system, 20_000, solids, bodies).unwrap();
        let mut world = Environment { solids, bodies, gravity, external: External::none(), stopwatch };
        world.bodies.update_joint_graph();
        gpu.begin_slice(system, &world, false, SECONDS).unwrap();
        gpu.advance_bodies(&mut world, substep).unwrap();
        gpu.begin_substep(system, solids, substep).unwrap();
        // The twins find the cells that separate in different ways, so these scenes have none.
        gpu.context.write("substep", 0, &[gpu.substep.without_separation()]);
        gpu.find_liquid();

        let bodies = cpu.bodies.moving_in_liquid().map(|(index, _)| index).collect();
        let mut pool = Pool { sets: take(&mut cpu.liquid.state.particles.sets), bodies, substep, ..Pool::default() };
        cpu.bodies.update_joint_graph();
        cpu.bodies.begin_substep(&cpu.solids, gravity, SECONDS, External::none().apply_forces);
        pool.find_reach(std::iter::empty(), &cpu.bodies.all, &cpu.solids, SECONDS);
        let (solid_grid, scratch) = (SolidGrid::new(layout, &cpu.solids), SolverScratch::new(layout));
        let mut twins = Self { cpu, pool, solid_grid, scratch, substep, host, gpu };
        twins.on_cpu(|solver, world| {
            solver.particle_to_grid();
            solver.rasterize_bodies(&world.bodies, &world.solids);
            solver.find_free_surface();
            solver.classify_cells();
            solver.couple_bodies(&world.bodies, &world.solids);
        });
        twins
    }

    fn on_cpu(&mut self, phases: impl FnOnce(&mut Solver, &mut World)) {
        let Self { cpu, pool, solid_grid, scratch, substep, .. } = self;
        phases(&mut Solver { pool, solid_grid, scratch, substep: *substep }, cpu);
    }

    /// Both solves.
    fn solve(&mut self) {
        self.on_cpu(|solver, world| {
            solver.apply_stress();
            solver.project(&mut world.bodies);
            solver.correct_density();
        });
        assert!(self.scratch.warm.surface.separated_cells().is_empty());
        let mut solver = self.gpu.solver();
        solver.project(Budget::FIRST);
        solver.apply_pressure_impulses();
        solver.correct_density();
    }

    /// Both updates of the velocity, from the CPU's solutions.
    fn update_velocity(&mut self) {
        self.solve();
        let (mut solutions, half) = (self.read::<f32>("solutions"), self.gpu.world.cell_count());
        for (cell, at) in self.cells() {
            solutions[self.slot(at)] = self.scratch.warm.pressure[cell];
            solutions[half + self.slot(at)] = self.scratch.density_potential[cell];
        }
        self.gpu.context.write("solutions", 0, &solutions);
        self.gpu.context.run(&UPDATE_VELOCITY, self.gpu.world.tiles());
        self.gpu.context.run(&FILL_GHOST_FACES, self.gpu.solids.ghost_workgroups());
        self.on_cpu(|solver, world| solver.update_velocity(&mut world.bodies, &world.solids));
    }

    fn read<T: Pod>(&mut self, name: &str) -> Vec<T> {
        let bytes = self.gpu.context.buffer(name).size() as usize / size_of::<T>() * size_of::<T>();
        bytemuck::pod_collect_to_vec(&block_on(self.gpu.context.read(&[(name, 0..bytes)])).unwrap())
    }

    /// The CPU's index of every cell that is near a particle, and its coordinates.
    fn cells(&self) -> Vec<(usize, [usize; 2])> {
        let grid = &self.scratch.grid;
        grid.active
            .cells()
            .filter(|&cell| grid.density[cell] > 0.0)
            .map(|cell| (cell, grid.layout.coordinates(cell)))
            .collect()
    }

    fn index(&self, [column, row]: [usize; 2]) -> usize {
        row * self.gpu.world.stride() + column
    }

    fn slot(&self, [column, row]: [usize; 2]) -> usize {
        4 * (row / 2 * self.gpu.world.stride() / 2 + column / 2) + row % 2 * 2 + column % 2
    }

    #[track_caller]
    fn assert_alike(&self, cpu: impl Fn(usize) -> f32, gpu: impl Fn([usize; 2]) -> f32, tolerance: f32) {
        let pairs: Vec<_> = self.cells().into_iter().map(|(cell, at)| (cpu(cell), gpu(at), at)).collect();
        let largest = pairs.iter().fold(0.0, |most: f32, pair| most.max(pair.0.abs()));
        let worst =
            pairs.iter().max_by(|one, other| (one.0 - one.1).abs().total_cmp(&(other.0 - other.1).abs())).unwrap();
        assert!(
            largest > 0.0 && (worst.0 - worst.1).abs() <= tolerance * largest,
            "{worst:?}, where the largest is {largest}"
        );
    }

    #[track_caller]
    fn assert_in_grid(&self, plane: &Plane, grid: &[Cell], part: impl Fn(Cell) -> f32, tolerance: f32) {
        self.assert_alike(|cell| plane[cell], |at| part(grid[self.index(at)]), tolerance);
    }
}

fn from_unorm(value: u16) -> f32 {
    f32::from(value) / f32::from(u16::MAX)
}

#[test]
fn the_sort_puts_every_particle_into_the_run_of_its_cell() {
    let mut twins = Twins::new(&pool(with_oil));
    let (particles, runs) = (twins.read::<Particle>("particles"), twins.read::<u32>("runs"));
    let mut found = HashMap::new();
    for (cell, run) in runs.into_iter().enumerate() {
        found.extend(
            particles[run as usize % (1 << 22)..][..run as usize >> 22].iter().map(|particle| (particle.id, cell)),
        );
    }
    let layout = twins.scratch.grid.layout;
    let cell_of = |position: Vec2| twins.index(layout.cell_at(position.as_dvec2()));
    let expected =
        twins.pool.sets.iter().flat_map(|set| set.iter()).map(|particle| (particle.id, cell_of(particle.position)));
    assert!(found == expected.collect() && found.len() > 6000);
}

#[test]
fn particle_to_grid_gives_the_density_the_velocity_and_the_mixture() {
    let mut twins = Twins::new(&pool(with_oil));
    let (grid, mixtures) = (twins.read::<Cell>("grid"), twins.read::<[f32; 4]>("mixtures"));
    let cpu = &twins.scratch.grid;
    twins.assert_in_grid(&cpu.density, &grid, |cell| cell.density, 1e-4);
    // The two give a face or a cell that is next to empty its neighbours' values in different ways.
    for axis in 0..2 {
        let mass = |at| cpu.mass[axis][cpu.layout.index(at)];
        twins.assert_alike(
            |cell| cpu.velocity[axis][cell] * cpu.mass[axis][cell],
            |at| grid[twins.index(at)].velocity[axis] * mass(at),
            1e-4,
        );
    }
    let (mixture, density) = (&cpu.materials.get().unwrap().relative_density, &cpu.density);
    twins.assert_alike(
        |cell| mixture[cell] * density[cell],
        |at| mixtures[twins.index(at)][0] * density[cpu.layout.index(at)],
        1e-3,
    );
}

#[test]
fn the_bodies_are_cut_into_the_same_cells() {
    let mut twins = Twins::new(&pool(with_bodies));
    let (grid, cut_cells) = (twins.read::<Cell>("grid"), &twins.solid_grid.cut_cells);
    for axis in 0..2 {
        twins.assert_in_grid(&cut_cells.face_fraction[axis], &grid, |cell| from_unorm(cell.face_fractions[axis]), 1e-3);
    }
    twins.assert_in_grid(&cut_cells.volume_fraction, &grid, |cell| from_unorm(cell.volumes[0]), 1e-3);
    twins.assert_in_grid(&cut_cells.max_density, &grid, |cell| from_unorm(cell.volumes[1]), 1e-3);
}

#[test]
fn the_free_surface_has_the_same_fill_and_coefficients() {
    let mut twins = Twins::new(&pool(with_oil));
    let (grid, SolverScratch { warm, projection, .. }) = (twins.read::<Cell>("grid"), &twins.scratch);
    twins.assert_in_grid(&warm.surface.fill_fraction, &grid, |cell| cell.fill.abs(), 1e-3);
    for axis in 0..2 {
        twins.assert_in_grid(&projection.cells.face_coefficient[axis], &grid, |cell| cell.coefficient[axis], 5e-3);
    }
}

#[test]
fn the_solves_have_the_same_matrix_and_find_the_same_pressure() {
    for adjust in [with_oil, with_bodies] {
        let mut twins = Twins::new(&pool(adjust));
        twins.solve();
        let (matrix, solutions) = (twins.read::<f32>("matrix"), twins.read::<f32>("solutions"));
        let (iterations, cpu) =
            (twins.read::<u32>("iteration_count")[0], &twins.scratch.projection.pcg.multigrid.fine.matrix);
        for (offset, plane) in [(0, &cpu.off_diagonal[0]), (4, &cpu.off_diagonal[1]), (8, &cpu.dirichlet)] {
            twins.assert_alike(
                |cell| plane[cell],
                |at| matrix[twins.slot(at) / 4 * 12 + offset + twins.slot(at) % 4],
                5e-3,
            );
        }
        twins.assert_alike(|cell| twins.scratch.warm.pressure[cell], |at| solutions[twins.slot(at)], 5e-3);
        assert!((2..10).contains(&iterations), "{iterations} iterations");
        // This one stops after two iterations, on a hierarchy that pairs other cells.
        let potentials = &solutions[twins.gpu.world.cell_count()..];
        twins.assert_alike(|cell| twins.scratch.density_potential[cell], |at| potentials[twins.slot(at)], 0.1);
    }
}

#[test]
fn a_body_takes_the_same_impulse_once_that_is_reported() {
    let mut twins = Twins::new(&pool(with_bodies));
    twins.solve();
    let gained = twins.cpu.bodies.all[1].liquid_acceleration * SECONDS;
    let [x, y, spin, _] = twins.read::<[f32; 4]>("slips")[0].map(f64::from);
    assert!(
        gained.linear.y > 0.1 && gained.linear.distance(DVec2::new(x, y)) < 0.01 * gained.linear.y,
        "{gained:?} {x} {y}"
    );
    assert!((spin / gained.angular - 1.0).abs() < 0.02, "{gained:?} {spin}");
    assert_eq!(twins.host.bodies.all[1].liquid_acceleration.linear, DVec2::ZERO);
}

#[test]
fn the_faces_and_the_ghost_faces_have_the_same_updates() {
    let mut twins = Twins::new(&pool(with_bodies));
    twins.update_velocity();
    let (updates, cpu) = (twins.read::<[[f32; 2]; 2]>("updates"), &twins.scratch);
    for (axis, part) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        // Weighted by how much the particles read each.
        let mass = &cpu.grid.mass[axis];
        let on_device = |at| updates[twins.index(at)][part][axis] * mass[cpu.grid.layout.index(at)];
        twins.assert_alike(|cell| cpu.updates.get(axis, cell)[part] * mass[cell], on_device, 0.01);
    }
}

#[test]
fn advection_and_drift_move_each_particle_alike() {
    let mut twins = Twins::new(&pool(with_oil));
    twins.update_velocity();
    twins.on_cpu(|solver, world| solver.advect(&world.solids));
    twins.gpu.advect();
    let moved = twins.read::<Particle>("unsorted");
    let moved: HashMap<_, _> = moved
        .iter()
        .take(twins.gpu.particle_count())
        .map(|particle| (particle.id, particle.motion.map(Vec2::from)))
        .collect();
    for particle in twins.pool.sets.iter().flat_map(|set| set.iter()) {
        let [position, velocity] = moved[&particle.id];
        assert!(
            position.distance(particle.position) < 5e-5 && velocity.distance(particle.velocity) < 2e-3,
            "{particle:?} {position} {velocity}"
        );
    }
}

#[test]
fn tension_gives_the_same_jump_in_pressure() {
    let mut twins =
        Twins::new(&pool(|scene| scene.materials.push(Recipe { tension: Some(30.0), ..Recipe::new("water") })));
    twins.on_cpu(|solver, _| solver.apply_stress());
    let (jumps, cpu) =
        (twins.read::<[f32; 2]>("pressure_jumps"), twins.scratch.stress.get().unwrap().pressure_jump().unwrap());
    for axis in 0..2 {
        // The CPU also takes a free drop's net error off it.
        twins.assert_alike(|cell| cpu[axis][cell], |at| jumps[twins.index(at)][axis], 0.03);
    }
}
