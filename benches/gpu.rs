//! The GPU engine outside a browser, beside the CPU's: `cargo bench --features gpu,threads -- [PARTICLES…]`.
//!
//! It is the dam break of `www/bench/dam-break.js`, for the same eight seconds.

use std::time::Instant;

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

/// By the clock, until the device has finished.
async fn run(world: &mut GpuWorld) -> Result<f64, Error> {
    let start = Instant::now();
    for _ in 0..FRAMES {
        world.step(FRAME).await?;
    }
    world.pressure([0.0, 0.0]).await?;
    Ok(milliseconds_a_frame(start))
}

async fn measure_gpu(scene: &Scene) -> Result<(), Error> {
    // The first world has the kernels compiled.
    GpuWorld::new(scene).await?.step(2.0 * FRAME).await?;
    let mut world = GpuWorld::new(scene).await?;
    let (time, (adapter, cost, traffic), count) = (run(&mut world).await?, world.cost(), world.particle_count());
    let (dispatches, bytes) = (cost.dispatches / u64::from(FRAMES), cost.bytes / count as u64);
    println!(
        "{count} particles on {adapter}: {time:.2} ms and {dispatches} dispatches a frame, {bytes} bytes a particle"
    );
    let [megabytes, atomics] = [traffic.bytes, traffic.atomics].map(|total| total as f64 / 1e6 / f64::from(FRAMES));
    println!("  by the model of its traffic: {megabytes:.0} MB moved and {atomics:.1} million atomics a frame");

    let mut timed = GpuWorld::with_timestamps(scene).await?;
    run(&mut timed).await?;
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
    for &count in if asked.is_empty() { &COUNTS[..] } else { &asked } {
        let scene = dam_break(count);
        pollster::block_on(measure_gpu(&scene))?;
        if std::env::args().all(|argument| argument != "--gpu-only") {
            measure_cpu(&scene).unwrap_or_else(|error| println!("  not on the CPU: {error}"));
        }
    }
    Ok(())
}
