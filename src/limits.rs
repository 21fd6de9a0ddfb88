//! The bounds on what the engine accepts. `docs/architecture.md` lists them for users.

/// Bytes of scene text.
pub const SCENE_BYTES: usize = 128 << 20;
/// Numbers, strings, lists and objects in one scene.
pub const SCENE_VALUES: usize = 1_000_000;
/// Lists and objects inside one another.
pub const NESTING: usize = 16;

/// The shortest side of a world, in metres.
pub const LEAST_SIDE: f64 = 1e-3;
/// The longest side of a world, in metres.
pub const MOST_SIDE: f64 = 1e5;
/// Any coordinate or length of a shape, in metres.
pub const COORDINATE: f64 = 1e6;
/// Spacings along the longer side. An `f32` position is then within a five-hundredth of a spacing.
pub const SPACINGS_ACROSS: f64 = 32_768.0;
/// Cells of the liquid's grid, each two spacings wide. Only those near liquid that moves take any memory to speak of.
pub const GRID_CELLS: f64 = 64_000_000.0;
/// Cells in the rectangle around one pool. A larger one is solved in parts.
pub const WINDOW_CELLS: usize = 2_400_000;
/// Samples along the longer side of the distance field.
pub const FIELD: usize = 4096;
/// Samples in the whole of it.
pub const FIELD_SAMPLES: usize = 1 << 22;

pub const PARTICLES: usize = 2_000_000;
/// The same on the GPU, and the cells of its grid. Each takes 32 bytes of a buffer, and WebGPU promises 128 MiB for one.
#[cfg(feature = "gpu")]
pub const GPU_PARTICLES: usize = 1 << 22;
#[cfg(feature = "gpu")]
pub const GPU_CELLS: usize = 1 << 22;
/// Particle places that the fills of one scene may cover, counting overlaps each time.
pub const FILL_SITES: u64 = 32_000_000;
/// Terrain operations, fills, and bodies: this many of each.
pub const SHAPES: usize = 4096;
/// Points in a polygon, or in all the shapes of one body.
pub const POLYGON_POINTS: usize = 1024;
/// Shapes in one body.
pub const BODY_SHAPES: usize = 64;
/// Sides of the outline around them.
pub const BODY_OUTLINE_SIDES: usize = 4096;
/// Sides of the outline of a soft body, once it has been simplified.
pub const SOFT_OUTLINE_SIDES: usize = 1024;
/// Joints in a world.
pub const JOINTS: usize = 8192;
/// Pixels along a side of a mask.
pub const MASK_SIDE: usize = 1024;
/// Points in all terrain, all fills, and all bodies: this many in each. A mask counts one for every 64
/// pixels, for every two rows, and for every four sides of its outline.
pub const TOTAL_POINTS: usize = 65_536;
/// Grid cells under the bounding box of each convex piece of a body, times its corners, summed.
pub const BODY_COVER: f64 = 200_000_000.0;
/// Bodies that one looks ahead to in a substep, the nearest first. Only a fast one in a crowd of small ones has more.
/// Those that it may touch already, and those that cannot be pushed, are tested however many they are.
pub const NEIGHBOURS: usize = 32;
/// Bodies that one is pushed out of at a time. Only a heap spawned in one spot has more.
pub const OVERLAPS: usize = 16;
/// The same for the convex pieces of two bodies. Only intricate ones that were put inside one another have more.
pub const PIECE_OVERLAPS: usize = 8;
/// Points of contact in a substep, which bounds their memory. The most bodies need fewer, even at both limits above.
pub const CONTACTS: usize = 500_000;
/// Contact events in one step. Any more are left out.
pub const CONTACT_EVENTS: usize = 65_536;
/// Bytes in a name.
pub const NAME_BYTES: usize = 1024;
/// Materials in a world, the built-in ones included.
pub const MATERIALS: usize = 32;
/// Reactions in a world.
pub const REACTIONS: usize = 64;
/// Pockets of air in a scene.
pub const AIR_POCKETS: usize = 65_536;
/// Fish in a world, and schools in a scene.
pub const FISH: usize = 10_000;
/// Taps, and drains: this many of each.
pub const TAPS_OR_DRAINS: usize = 256;
/// Particles across the mouth of a tap. A wider one is narrowed to this.
pub const TAP_COLUMNS: f64 = 512.0;
/// Particles that all the taps may pour in one substep, unless a row for each is more.
pub const POURED: usize = 16_384;

/// Metres per second.
pub const SPEED: f64 = 1000.0;
/// Radians per second.
pub const SPIN: f64 = 10_000.0;
/// Newtons, or newton seconds.
pub const FORCE: f64 = 1e30;
/// Kilograms per cubic metre.
pub const DENSITY: f64 = 1e6;
/// The same, for the lightest material and for the heaviest.
pub const LEAST_LIQUID_DENSITY: f64 = 50.0;
pub const MOST_LIQUID_DENSITY: f64 = 20_000.0;
/// Pascals: the Young's modulus of the softest body and of the stiffest.
pub const LEAST_STIFFNESS: f64 = 100.0;
pub const MOST_STIFFNESS: f64 = 1e9;
/// Pascal seconds.
pub const VISCOSITY: f64 = 1e12;
/// The coefficient of friction of a material.
pub const GRAIN_FRICTION: f64 = 2.0;
/// Pascals, of the atmosphere or a pocket of air.
pub const PRESSURE: f64 = 1e9;
/// Newtons per metre.
pub const TENSION: f64 = 1e15;
/// Per second, of a material or a body; or the damping ratio of a spring.
pub const DAMPING: f64 = 1000.0;
/// Square metres per second, of a tap or a drain; or per second, of a reaction.
pub const RATE: f64 = 1e9;
/// Metres per second squared.
pub const GRAVITY: f64 = 1000.0;
/// The multiple of gravity that a body may feel.
pub const GRAVITY_SCALE: f64 = 1000.0;
/// Hertz, of a spring.
pub const FREQUENCY: f64 = 10_000.0;
/// Seconds in one call of `step`.
pub const STEP: f64 = 10.0;
/// A step is cut into slices of about this many seconds at most, so a long step acts like many frames.
pub const SLICE: f64 = 1.0 / 60.0;
/// Substeps in one of those.
pub const SUBSTEPS_PER_SLICE: f64 = 16.0;
/// Threads that share a step, the calling one included.
#[cfg(feature = "threads")]
pub const THREADS: usize = 32;
/// Calls of `stir` between two steps.
pub const STIRS: usize = 4096;
/// The same, of `push_liquid`.
pub const PUSHES: usize = 256;
