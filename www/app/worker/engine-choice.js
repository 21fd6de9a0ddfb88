// Chooses the engine that the scene runs on. Every request passes through here.
//
// A world always begins on the CPU, from a set-up that opens anywhere. If its draft asks for the GPU, and that is fit,
// it moves there before the page sees it, and gets more particles. It moves back when the GPU refuses a request or
// fails, and the request is then made again. `Simulation` does the moving.

import { isAlive } from "../../lib/internal.js";
import { sceneOf, withSpacing } from "../draft.js";
import { MOST_GPU_SPACINGS, MOST_PARTICLES } from "../limits.js";
import { GROWTH } from "./gpu/capacity.js";
import { obstacleIn } from "./gpu/obstacles.js";
import { judgeGpu, LEAST_GAIN } from "./gpu/verdict.js";

/** @import { Scene } from "../../lib/index.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Obstacle } from "./gpu/obstacles.js" */
/** @import { Verdict } from "./gpu/verdict.js" */
/** @import { Simulation } from "./simulation.js" */

/**
 * Where the scene now runs.
 * @typedef {object} Choice
 * @property {"cpu" | "gpu"} engine
 * @property {Obstacle} [obstacle] Why not on the GPU, if it was meant to.
 * @property {boolean} [hasMoved] Whether it was running there until now.
 */

/** The most particles that a scene is given unasked. Pouring then has room for more. */
const MOST_UNASKED = 1_500_000;

/** A world counts as at least this full. The GPU's grid covers all of it, and costs time where it is dry too. */
const LEAST_FILL = 0.15;

/** The share of its capacity that is left to a GPU that has just fallen behind, besides what its speed shows. */
const RELIEF = 0.85;

/** The requests that may take an undo step, unless an edit has begun. That needs every particle. */
const TAKE_UNDO_STEP = [
  ...["apply", "refineField", "blast", "drop", "retitle", "reset", "undo", "redo"].map((name) => `edits.${name}`),
  ...["press", "turn", "togglePin", "setColor", "setMotorSpeed", "remove"].map((name) => `selection.${name}`),
  "joining.release",
  "engineChoice.setParticleCount",
];

/** Those that end an edit, and may write the liquid into the set-up. Any other makes do with a backup of a second ago. */
const END_EDIT = ["edits.commit", "selection.release"];

export class EngineChoice {
  /** Called when the world has moved to the CPU in mid-run, and all in it has other ids. */
  onMove = () => {};

  #simulation;
  #edits;
  /**
   * Reached when the GPU is first wanted. Once it is against the GPU, it stands for the rest of the visit.
   * @type {Verdict | undefined}
   */
  #verdict;
  /** @type {Choice | undefined} */
  #news;

  /**
   * @param {Simulation} simulation
   * @param {Edits} edits
   */
  constructor(simulation, edits) {
    this.#simulation = simulation;
    this.#edits = edits;
  }

  /** The latest choice, if one has been made since the last call. */
  takeNews() {
    const news = this.#news;
    this.#news = undefined;
    return news;
  }

  /**
   * @template T
   * @param {string} name A request's part and method.
   * @param {() => T} call It changes nothing if it is refused.
   */
  async serve(name, call) {
    let result;
    try {
      if (this.#simulation.gpu) await this.#prepareGpuFor(name);
      result = await call();
    } catch (error) {
      await this.#fallBack(error);
      result = await call();
    }
    await this.#placeNewWorld();
    return result;
  }

  /**
   * Gives the scene about `wanted` particles, and returns how many it will be. More than the CPU takes are for the GPU,
   * and a scene that is there stays until it is to have no more than its set-up.
   * @param {number} wanted
   */
  async setParticleCount(wanted) {
    const [simulation, edits] = [this.#simulation, this.#edits];
    const isForGpu = wanted > MOST_PARTICLES || (simulation.gpu && wanted > simulation.cpuParticleCount);
    if (!isForGpu) return edits.setParticleCount(wanted);
    const obstacle = simulation.gpu ? undefined : await this.#obstacleTo(sceneOf(edits.draft));
    if (!obstacle) return edits.setParticleCount(wanted, "gpu");
    const count = edits.setParticleCount(MOST_PARTICLES);
    if (count > 0) this.#news = { engine: "cpu", obstacle };
    return count;
  }

  /**
   * Gives fewer particles to the scenes whose count is the device's, from now on. If the visitor has not changed the
   * one on show, it starts again, and this returns true.
   * @param {number} speed The share of real time at which it runs on the GPU.
   */
  slowDown(speed) {
    const [verdict, { draft }, { gpu }] = [this.#verdict, this.#edits, this.#simulation];
    if (!gpu || draft.gpuSpacing !== "auto" || !verdict || "obstacle" in verdict) return false;
    const capacity = RELIEF * speed ** GROWTH * Math.min(verdict.capacity, gpu.world.particleCount);
    this.#verdict = { ...verdict, capacity };
    return this.#edits.replaceUntouched(draft.scene, draft.scene);
  }

  /** @param {string} name A request's. */
  async #prepareGpuFor(name) {
    const [simulation, { isEditing, isBlasting }] = [this.#simulation, this.#edits];
    const takesUndoStep = !isEditing && TAKE_UNDO_STEP.includes(name) && !(isBlasting && name === "edits.blast");
    const readsLiquid = takesUndoStep || (isEditing && END_EDIT.includes(name)) || name === "edits.moment";
    if (readsLiquid) await Promise.all([simulation.backUp(), takesUndoStep && simulation.gpu?.fetchParticles()]);
    if (name === "playback.step") await simulation.gpu?.finish();
  }

  /** @param {unknown} error It is thrown again unless the CPU would do better. */
  async #fallBack(error) {
    const [simulation, obstacle] = [this.#simulation, obstacleIn(error)];
    if (!simulation.gpu || !obstacle) throw error;
    // If that fails too, there is the backup before.
    if (obstacle.cause === "unsupported") await simulation.backUp().catch(() => {});
    else this.#learnFrom(obstacle);
    if (!isAlive(simulation.world)) throw error;
    simulation.moveToCpu();
    this.onMove();
    this.#news = { engine: "cpu", obstacle, hasMoved: true };
  }

  async #placeNewWorld() {
    const [beginning, { gpuSpacing }] = [this.#simulation.takeBeginning(), this.#edits.draft];
    if (!beginning) return;
    const { scene, fineScene } = beginning;
    // Particles that are listed one by one have no other spacing.
    if (!scene || !(fineScene || (gpuSpacing && !scene.particles?.length))) {
      this.#news ??= { engine: "cpu" };
      return;
    }
    const obstacle = await this.#withGpu(async ({ capacity, GpuRun }) => {
      const spacing = typeof gpuSpacing === "number" ? gpuSpacing : this.#spacingFor(capacity);
      const finer = fineScene ?? (spacing && withSpacing(scene, spacing));
      if (!finer) return { cause: "slow" };
      await this.#simulation.moveToGpu(GpuRun, finer, scene);
    });
    this.#news = obstacle ? { engine: "cpu", obstacle } : { engine: "gpu" };
  }

  /**
   * What would keep a scene off the GPU. Only the engine knows all that it lacks, so the scene is tried on it.
   * @param {Scene} scene
   */
  #obstacleTo(scene) {
    return this.#withGpu(({ GpuRun }) => GpuRun.check(scene));
  }

  /**
   * Does something that needs the GPU, or tells why it could not be done.
   * @param {(verdict: Exclude<Verdict, { obstacle: Obstacle }>) => Promise<Obstacle | void>} action
   * @returns {Promise<Obstacle | void>}
   */
  async #withGpu(action) {
    const verdict = (this.#verdict ??= await judgeGpu());
    if ("obstacle" in verdict) return verdict.obstacle;
    try {
      return await action(verdict);
    } catch (error) {
      // The CPU has taken the same scene, so anything else that is refused is a matter of size.
      const obstacle = obstacleIn(error) ?? { cause: "unsupported", lack: "room for a scene this large" };
      this.#learnFrom(obstacle);
      return obstacle;
    }
  }

  /** @param {Obstacle} obstacle A device that was lost is left alone, and one that was full gets half as much. */
  #learnFrom(obstacle) {
    const verdict = this.#verdict;
    if (obstacle.cause === "lost") this.#verdict = { obstacle };
    else if (obstacle.cause === "memory" && verdict && "capacity" in verdict)
      this.#verdict = { ...verdict, capacity: Math.min(verdict.capacity, MOST_UNASKED) / 2 };
  }

  /**
   * The spacing at which the world that has just begun fills the GPU, unless that would hardly be finer.
   * @param {number} capacity
   */
  #spacingFor(capacity) {
    const { particleCount, size, spacing } = this.#simulation.world;
    const area = Math.max(particleCount * spacing ** 2, LEAST_FILL * size[0] * size[1]);
    const fitting = Math.sqrt(area / Math.min(capacity, MOST_UNASKED));
    const finer = Math.max(fitting, Math.max(...size) / MOST_GPU_SPACINGS);
    return (spacing / finer) ** 2 >= LEAST_GAIN ? finer : undefined;
  }
}
