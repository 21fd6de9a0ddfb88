//! The GPU engine outside a browser, beside the CPU's: `cargo bench --features gpu,threads --bench gpu -- [PARTICLES…]`.
//!
//! It is the dam break of `www/bench/dam-break.js`, for the same eight seconds. `--gpu-only` leaves out the CPU.
//! `--count=FRAMES` only counts the work of so many frames, which is all that a software adapter is good for.

use std::{num::NonZeroU32, time::Instant};

use meniscus::{Error, GpuWorld, Liquid, Scene, Shape, World};

const COUNTS: [f64; 3] = [1e5, 1e6, 4e6];
const FRAMES: u32 = 480;
const FRAME: f64 = 1.0 / 60.0;
const PHASES: [&str; 10] =
    ["sort", "to grid", "stress", "pressure", "density", "velocity", "advection", "raster", "bodies", "other"];

fn dam_break(count: f64) -> Scene {
    let mut scene = Scene::new([4.0, 4.0]);
    scene.spacing = 2.0 / count.sqrt().round();
    scene.liquids.push(Liquid::new(Shape::rect([0.0, 0.0], [2.0, 2.0])));
    scene
}

fn milliseconds_a_frame(start: Instant) -> f64 {
    1e3 * start.elapsed().as_secs_f64() / f64::from(FRAMES)
}

/// Until the device has finished.
async fn run(world: &mut GpuWorld, frames: u32) -> Result<(), Error> {
    for _ in 0..frames {
        world.step(FRAME).await?;
    }
    world.pressure([0.0, 0.0]).await.map(drop)
}

fn print_counts(world: &GpuWorld, frames: u32) {
    let ((adapter, cost, traffic), count) = (world.cost(), world.particle_count());
    let (dispatches, bytes) = (cost.dispatches / u64::from(frames), cost.bytes / count as u64);
    let [megabytes, atomics] = [traffic.bytes, traffic.atomics].map(|total| total as f64 / 1e6 / f64::from(frames));
    println!("{count} particles on {adapter}: {dispatches} dispatches a frame, and {bytes} bytes a particle");
    println!("  by the model of its traffic: {megabytes:.0} MB moved and {atomics:.1} million atomics a frame");
}

async fn count_work(scene: &Scene, frames: u32) -> Result<(), Error> {
    let mut world = GpuWorld::new(scene).await?;
    run(&mut world, frames).await.map(|()| print_counts(&world, frames))
}

async fn measure_gpu(scene: &Scene) -> Result<(), Error> {
    // The first world has the kernels compiled.
    GpuWorld::new(scene).await?.step(2.0 * FRAME).await?;
    let mut world = GpuWorld::new(scene).await?;
    let start = Instant::now();
    run(&mut world, FRAMES).await?;
    let time = milliseconds_a_frame(start);
    print_counts(&world, FRAMES);
    println!("  by the clock: {time:.2} ms a frame");

    let mut timed = GpuWorld::with_timestamps(scene).await?;
    run(&mut timed, FRAMES).await?;
    let phases = PHASES.into_iter().zip(timed.cost().1.milliseconds.into_iter().flatten());
    let phases: Vec<_> = phases.map(|(name, total)| format!("{name} {:.2}", total / f64::from(FRAMES))).collect();
    println!("  by phase, on the device: {}", phases.join(", "));
    Ok(())
}

fn measure_cpu(scene: &Scene) -> Result<(), Error> {
    let mut world = World::new(scene)?;
    #[cfg(feature = "threads")]
    world.set_thread_count(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)))?;
    let start = Instant::now();
    (0..FRAMES).try_for_each(|_| world.step(FRAME))?;
    println!("  on the CPU, with {} threads: {:.1} ms a frame", world.thread_count(), milliseconds_a_frame(start));
    Ok(())
}

fn main() -> Result<(), Error> {
    let asked: Vec<f64> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let counted = std::env::args().find_map(|argument| argument.strip_prefix("--count=")?.parse::<NonZeroU32>().ok());
    for &count in if asked.is_empty() { &COUNTS[..] } else { &asked } {
        let scene = dam_break(count);
        if let Some(frames) = counted {
            pollster::block_on(count_work(&scene, frames.get()))?;
            continue;
        }
        pollster::block_on(measure_gpu(&scene))?;
        if std::env::args().all(|argument| argument != "--gpu-only") {
            measure_cpu(&scene).unwrap_or_else(|error| println!("  not on the CPU: {error}"));
        }
    }
    Ok(())
}
