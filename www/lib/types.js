// The shapes of the data that a world takes and gives. Metres, seconds, kilograms, radians; y points up.

/**
 * A URL, a `Response`, bytes or a `WebAssembly.Module`. Node's types have no name for the last, hence `object`.
 * @typedef {string | URL | Response | ArrayBuffer | ArrayBufferView | object} Source
 */

/**
 * Two numbers, x and y.
 * @typedef {readonly number[] | Float32Array | Float64Array} Vec2
 */

/**
 * @typedef {{ type: "circle", center: Vec2, radius: number }
 *   | { type: "box", center: Vec2, size: Vec2, angle?: number }
 *   | { type: "capsule", from: Vec2, to: Vec2, radius: number }
 *   | { type: "polygon", points: readonly Vec2[] }
 *   | Mask} Shape
 */

/**
 * A picture stretched over a box, for terrain, fills and drains. What is more than half covered is inside.
 * @typedef {object} Mask
 * @property {"mask"} type
 * @property {Vec2} center
 * @property {Vec2} size
 * @property {number} [angle]
 * @property {readonly string[]} cover Rows from the top, with a digit from `0` to `f` for each pixel.
 * @property {readonly string[]} [colors] Dyes for a fill: rows with `rrggbb` or `------` for each pixel.
 */

/** @typedef {{ op: "add" | "cut", shape: Shape }} Operation */

/**
 * Particles of one material. Each list is little-endian values in Base64.
 * @typedef {object} Swarm
 * @property {string} [material]
 * @property {string} positions Two 32-bit floats each.
 * @property {string} [velocities] Two 32-bit floats each.
 * @property {string} [ids] An unsigned 32-bit integer each.
 * @property {string} [dyes] Four bytes each: red, green, blue and how much.
 */

/**
 * @typedef {object} Liquid
 * @property {Shape} shape Filled with one particle per `spacing`² of its free area.
 * @property {string} [material] `water` unless given: `beads`, `oil`, `honey`, `sand` or one's own.
 * @property {Vec2} [velocity]
 * @property {string} [color] A dye, as `#rrggbb` or `#rgb`.
 */

/**
 * New particles of one material, each at a position of its own.
 * @typedef {object} ParticleBatch
 * @property {readonly number[] | Float32Array | Float64Array} positions x0, y0, x1, y1…
 * @property {readonly number[] | Float32Array | Float64Array} [velocities] Laid out the same. At rest unless given.
 * @property {string} [material] Water unless given.
 * @property {string} [color] A dye.
 */

/** @typedef {readonly number[] | Uint32Array} ParticleIds */

/**
 * A change to some particles. What is left out stays as it is.
 * @typedef {object} ParticleEdit
 * @property {string} [material] What they become. They keep their ids, and any dye.
 * @property {string | null} [color] A dye in place of what they have, or null for none.
 * @property {Vec2} [velocity]
 */

/**
 * A new material, or a change to the one of that name. What is left out stays as it was, or for a new
 * material as water is by default.
 * @typedef {object} Material
 * @property {string} name
 * @property {number} [density] kg/m³, from 50 to 20,000.
 * @property {number} [viscosity] Pa·s, from 0 to 1e12.
 * @property {number} [friction] Between its grains and against solids, from 0 to 2.
 * @property {number} [tension] Of its surface, in N/m, from 0 to 1e15.
 * @property {number} [restitution] Of a lone drop or a bead, from 0 to 1.
 * @property {number} [damping] The rate at which it loses speed while it bears weight, in 1/s, from 0 to 1,000.
 * @property {string} [color] As `#rrggbb` or `#rgb`.
 */

/**
 * What two materials turn into where they touch.
 * @typedef {object} Reaction
 * @property {readonly string[]} between Two materials, but not beads.
 * @property {readonly (string | null)[]} become What a particle of each becomes. With null, it vanishes.
 * @property {number} rate Per second. A particle that touches for a time reacts with probability 1 − exp(−rate × time).
 */

/**
 * Trapped air that does not start at the pressure of the atmosphere.
 * @typedef {object} AirPocket
 * @property {Vec2} point Any point in it.
 * @property {number} pressure Pascals above a vacuum.
 */

/**
 * @typedef {object} Tap
 * @property {Vec2} position The middle of its mouth.
 * @property {number} rate Square metres per second. The stream leaves at `rate / width`.
 * @property {Vec2} [direction] Downward unless given.
 * @property {number} [width] Six spacings unless given.
 * @property {string} [material] Water unless given.
 * @property {string} [color] A dye.
 */

/**
 * @typedef {object} Drain
 * @property {Shape} shape It takes the particles that are inside this.
 * @property {number} [rate] The most that it takes, in square metres per second.
 * @property {string} [material] The only material that it takes.
 */

/**
 * Fish. In a capsule they face from its `from` toward its `to`.
 * @typedef {object} School
 * @property {Shape} shape They are spread over the part of it that is free of solids.
 * @property {number} count A world holds at most 10,000.
 */

/**
 * One `shape`, or several `shapes` as one body.
 * @typedef {BodyOptions & (OneShape | SeveralShapes)} Body
 */

/** @typedef {{ shape: Shape, shapes?: undefined }} OneShape */

/**
 * They may overlap, or lie apart. Such a body has no `shape`. The index signature, which asks for none, lets a program
 * that has no such bodies read any body's `shape` as a `Shape`.
 * @typedef {{ shapes: readonly Shape[], [key: `${string}shape`]: Shape }} SeveralShapes
 */

/**
 * @typedef {object} BodyOptions
 * @property {"static" | "kinematic" | "dynamic" | "soft"} [kind] Dynamic unless given. A soft body is jelly, whose one
 *   `shape` may be a mask. It takes no pin, no joint and no fixed rotation.
 * @property {string} [name]
 * @property {Vec2} [position] Where its centre of mass goes.
 * @property {number} [angle] Turns the shape as written about its centre of mass.
 * @property {Vec2} [velocity]
 * @property {number} [angularVelocity]
 * @property {number} [density] 500 unless given. Water has 1000.
 * @property {number} [friction] 0.5 unless given.
 * @property {number} [restitution] 0.1 unless given.
 * @property {number} [stiffness] A soft body's Young's modulus, from 100 to 1e9 Pa: 100,000 unless given.
 * @property {boolean} [fixedRotation] Whether a dynamic body never turns.
 * @property {number} [gravityScale] The multiple of gravity that it feels: 1 unless given.
 * @property {number} [linearDamping] The rate at which it loses speed, in 1/s.
 * @property {number} [angularDamping] The rate at which it loses spin, in 1/s.
 * @property {readonly ("liquid" | "bodies" | "terrain")[]} [collides] All three unless given. Terrain includes the edges.
 * @property {string} [group] Bodies of one group pass through each other.
 * @property {Pin} [pin]
 * @property {string} [color] As `#rrggbb` or `#rgb`.
 */

/**
 * Ties body `a` to body `b`, or to the world if that is null. Calls name bodies by id, and scenes by their index in
 * `bodies`. Points are in world coordinates, and angles, translations and speeds are of `a` relative to `b`.
 * @typedef {{ a: number, b?: number | null, breakForce?: number } & (Revolute | Prismatic | Distance | Weld)} Joint
 */

/**
 * A hinge.
 * @typedef {object} Revolute
 * @property {"revolute"} type
 * @property {Vec2} anchor
 * @property {number} [angle] Where it stands now, as its limits count: 0 unless given.
 * @property {readonly number[]} [limits] The least angle and the greatest.
 * @property {{ speed: number, torque: number }} [motor] Radians per second, and the most newton metres.
 */

/**
 * A slider.
 * @typedef {object} Prismatic
 * @property {"prismatic"} type
 * @property {Vec2} anchor
 * @property {Vec2} axis
 * @property {number} [translation] Where it stands now, as its limits count: 0 unless given.
 * @property {readonly number[]} [limits] The least translation and the greatest.
 * @property {{ speed: number, force: number }} [motor] Metres per second, and the most newtons.
 */

/**
 * A rod, a rope or a spring.
 * @typedef {object} Distance
 * @property {"distance"} type
 * @property {Vec2} anchorA
 * @property {Vec2} anchorB
 * @property {number} [length] As far as the anchors are apart, unless given.
 * @property {boolean} [rope] Whether it may go slack.
 * @property {{ frequency: number, damping?: number }} [spring] Hertz, and the damping ratio.
 */

/** @typedef {{ type: "weld", anchor: Vec2 }} Weld */

/**
 * @typedef {object} LiquidLoad
 * @property {[number, number]} force Newtons.
 * @property {number} torque Newton metres, about the centre of mass.
 * @property {number} submerged The share of its area that is under liquid.
 */

/**
 * An axle that holds one point of a dynamic body to the world.
 * @typedef {object} Pin
 * @property {Vec2} [point] The centre of mass unless given.
 * @property {number} [speed] Radians per second, if a motor drives it.
 * @property {number} [torque] The most that the motor can give. Without one, nothing can slow it.
 */

/**
 * @typedef {object} BodyState
 * @property {string | undefined} name
 * @property {[number, number]} position The centre of mass.
 * @property {number} angle
 * @property {[number, number]} velocity
 * @property {number} angularVelocity
 */

/**
 * How a scene is drawn.
 * @typedef {object} Look
 * @property {"tiles" | "cavern" | "dusk" | "meadow" | "paper" | "neon"} [theme] `tiles` unless given.
 * @property {"lit" | "flat"} [shading] `lit` unless given. Flat liquid is exactly its material's or its dye's colour.
 * @property {string} [backdrop] A colour in place of the theme's, as `#rrggbb` or `#rgb`.
 * @property {string} [terrain] The same.
 */

/**
 * @typedef {object} Scene
 * @property {Vec2} size Width and height. The four edges are walls.
 * @property {number} [version] 1.
 * @property {Vec2} [gravity] [0, −9.81] unless given.
 * @property {number} [spacing] Between particles at rest: the longer side / 200 unless given.
 * @property {number} [field] Distance samples along the longer side: 32 unless given.
 * @property {readonly Operation[]} [terrain] Applied in order.
 * @property {readonly Liquid[]} [liquids]
 * @property {readonly Body[]} [bodies]
 * @property {readonly Joint[]} [joints]
 * @property {readonly Material[]} [materials]
 * @property {readonly Reaction[]} [reactions]
 * @property {number} [atmosphere] Pascals, of the air that reaches the top edge: 101325 at sea level. With 0, the
 *   default, air is empty space. Otherwise each pocket that is cut off from that edge follows Boyle's law.
 * @property {readonly AirPocket[]} [air]
 * @property {readonly Tap[]} [taps]
 * @property {readonly Drain[]} [drains]
 * @property {readonly Swarm[]} [particles] Placed before the liquids are filled.
 * @property {readonly School[]} [fish]
 * @property {string} [title]
 * @property {Look} [look]
 * @property {number} [maxParticles] Where taps stop: 2,000,000 unless given.
 */

/**
 * @typedef {object} Stir
 * @property {Vec2} position Where the stroke ends.
 * @property {Vec2} velocity What particles are dragged toward.
 * @property {number} radius How far from the stroke it reaches.
 * @property {Vec2} [from] Where the stroke starts: `position` unless given.
 * @property {number} [rate] Per second: 30 unless given.
 */

/**
 * @typedef {object} Blast
 * @property {Vec2} position
 * @property {number} radius
 * @property {number} speed What it adds at its middle. That falls evenly to nothing at the rim.
 */

/**
 * A force on the particles in a shape. It needs `force` or `acceleration`; both add up.
 * @typedef {object} Push
 * @property {Shape} shape
 * @property {Vec2} [force] Newtons in all, shared among the particles by mass.
 * @property {Vec2} [acceleration] For each particle, however many there are.
 * @property {string} [material] The only material that it acts on.
 */

/**
 * A change between a pair that includes a dynamic body.
 * @typedef {object} ContactEvent
 * @property {"begin" | "end"} type A pair also ends when one of it is removed.
 * @property {number} a The id of the older body.
 * @property {number | null} b The other's, or null for the terrain or one of the world's edges.
 * @property {[number, number]} point Where they met, or last touched.
 * @property {[number, number]} normal A unit vector from `a` toward `b`.
 * @property {number} speed How fast they came together along the normal. It is 0 at an end.
 */

/**
 * What a refused call throws. `path` names the value, as in `liquids[2].shape.radius`.
 * @typedef {Error & { kind?: "syntax" | "newer-version" | "invalid" | "limit" | "stale-id" | "out-of-memory"
 *   | "unsupported" | "device-lost" | "internal", path?: string }} MeniscusError
 */

/**
 * @typedef {object} Contents
 * @property {Uint32Array} particles Their ids.
 * @property {number[]} bodies Their ids, oldest first.
 */

/**
 * @typedef {object} RayFilter
 * @property {readonly number[]} [ignore] The ids of bodies that the ray passes through.
 * @property {boolean} [liquid] Whether all materials but beads stop it too.
 * @property {boolean} [edges] Whether the world's edges do.
 */

/**
 * @typedef {object} RayHit
 * @property {[number, number]} point
 * @property {[number, number]} normal Out of what it met.
 * @property {number} distance From the start of the ray.
 * @property {number | null} body Its id, or null for anything else.
 * @property {string} [material] Only if it met liquid: that of the nearest particle.
 * @property {true} [edge] Only if it met an edge of the world.
 */

/**
 * @typedef {object} Collision
 * @property {boolean} overlapping Shapes that only touch are not.
 * @property {number} distance Negative by the depth of an overlap.
 * @property {[number, number]} normal A unit vector from A toward B.
 * @property {[number, number]} pointA On the outline of A.
 * @property {[number, number]} pointB On the outline of B: `pointA + distance × normal`.
 */

export {};
