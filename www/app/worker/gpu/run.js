// A world on the GPU, with copies of its liquid. The rest of the worker cannot wait for the device, so it reads those.
// They are also all that is left of the liquid if the device is lost.

import { finish, GpuWorld, isBehind, queueStep, toThinnedScene } from "../../../lib/gpu/internal.js";
import { STEP, toEmptyScene } from "../../../lib/internal.js";
import { withSpacing } from "../../draft.js";

/** @import { Scene } from "../../../lib/index.js" */

/** @typedef {{ steps: number, commands: number }} Clock A simulation's counts of its steps and of its commands. */

/** @typedef {Clock & { scene: Scene }} Backup The world as it was then, with as few particles as the CPU holds. */

/** Steps between backups. One takes a few milliseconds, and liquid goes far in more than a second. */
const BACKUP_INTERVAL = Math.round(1 / STEP);

/** About the most particles in one, however many the CPU could hold. More would show as a stutter in every second. */
const MOST_IN_BACKUP = 60_000;

export class GpuRun {
  world;
  /** @type {Backup} */
  backup;
  /** The particles here for each of the set-up's. */
  #gain;
  /**
   * Every particle, as of the last call that asked for them all.
   * @type {Scene["particles"]}
   */
  #particles;
  /** The step at which a backup was last asked for. */
  #asked;
  /**
   * What went wrong with a call that nobody waits for.
   * @type {unknown}
   */
  #failure;

  /**
   * @param {Scene} scene
   * @param {Backup} backup The same, as the CPU has it.
   * @param {number} cpuSpacing
   */
  static async start(scene, backup, cpuSpacing) {
    return new GpuRun(await GpuWorld.create(scene), backup, cpuSpacing);
  }

  /** @param {Scene} scene It rejects if the engine refuses that. */
  static async check(scene) {
    (await GpuWorld.create(scene)).free();
  }

  /**
   * @param {GpuWorld} world
   * @param {Backup} backup
   * @param {number} cpuSpacing No backup is much finer.
   */
  constructor(world, backup, cpuSpacing) {
    this.world = world;
    this.backup = backup;
    this.#asked = backup.steps;
    this.#gain = (cpuSpacing / world.spacing) ** 2;
  }

  /** Whether the device has as many steps to do as it may. It throws if that has failed. */
  get isBehind() {
    if (this.#failure) throw this.#failure;
    return isBehind(this.world);
  }

  /** The particles that its liquid would be at the set-up's spacing. */
  get cpuParticleCount() {
    return this.world.particleCount / this.#gain;
  }

  /** @param {Clock} clock Before the step. */
  step(clock) {
    if (clock.steps - this.#asked >= BACKUP_INTERVAL) this.watch(this.backUp(clock));
    queueStep(this.world, STEP);
  }

  /** @param {Promise<unknown>} call If it fails, so does the next frame. */
  watch(call) {
    call.catch((error) => (this.#failure ??= error));
  }

  /** @param {Clock} clock */
  async backUp(clock) {
    const { world } = this;
    const stride = Math.round(Math.max(1, this.#gain, world.particleCount / MOST_IN_BACKUP));
    this.#asked = clock.steps;
    const spacing = world.spacing * Math.sqrt(stride);
    this.backup = { ...clock, scene: withSpacing(await toThinnedScene(world, stride), spacing) };
  }

  /** Waits for the device to do all that it has been given. */
  finish() {
    return finish(this.world);
  }

  /** Fetches every particle, for `fineScene`. That takes several frames' time. */
  async fetchParticles() {
    this.#particles = undefined;
    try {
      this.#particles = (await this.world.toScene()).particles ?? [];
    } catch (error) {
      // There are more than a scene holds.
      if (Object(error).kind !== "limit") throw error;
    }
  }

  /**
   * The world as it now stands, with the backup's liquid. It needs nothing of the device.
   * @returns {Scene}
   */
  coarseScene() {
    const { spacing, maxParticles, liquids, particles } = this.backup.scene;
    return { ...toEmptyScene(this.world), spacing, maxParticles, liquids, particles };
  }

  /**
   * The same with every particle, if those have been fetched.
   * @returns {Scene | undefined}
   */
  fineScene() {
    const [particles, { world }] = [this.#particles, this];
    return particles && withSpacing({ ...toEmptyScene(world), particles }, world.spacing);
  }
}
