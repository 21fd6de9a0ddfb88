// The page's line to the worker that holds its world. Requests are answered one at a time, in order.

/** @import { WorldFrame } from "../lib/internal.js" */
/** @import { News, Reply, Request, Service } from "./worker/service.js" */

/**
 * An object in the worker, whose methods answer later.
 * @template T
 * @typedef {{ [Key in keyof T as T[Key] extends Function ? Key : never]:
 *   T[Key] extends (...args: infer Args) => infer Result ? (...args: Args) => Promise<Awaited<Result>> : never }} Remote
 */

/** Milliseconds without an answer after which the worker is called silent. Only a vast scene takes that long. */
const PATIENCE = 10_000;

export class Connection {
  /**
   * Called for every reply, before its promise settles.
   * @type {(news: News) => void}
   */
  onNews = () => {};
  /**
   * Called when the worker has not answered for long, and again when it does. One that the browser has ended says
   * nothing of it.
   * @type {(isSilent: boolean) => void}
   */
  onSilence = () => {};
  /**
   * Called once, if the worker cannot load or fails. Every request is refused from then on.
   * @type {(error: Error) => void}
   */
  onFailure = () => {};

  simulation = this.#remote("simulation");
  playback = this.#remote("playback");
  edits = this.#remote("edits");
  selection = this.#remote("selection");
  joining = this.#remote("joining");
  engineChoice = this.#remote("engineChoice");
  /** Whether a request may have changed the world. It is for the one who draws to clear. */
  hasSentChanges = false;

  #worker = new Worker(new URL("./worker/main.js", import.meta.url), { type: "module" });
  /** @type {{ resolve: (result: any) => void, reject: (error: Error) => void }[]} */
  #waiting = [];
  /** @type {Error | undefined} */
  #failure;
  #timer = 0;
  #isSilent = false;
  /** Settles with the last request that may have changed the world. */
  #lastChange = Promise.resolve();
  /** @type {Set<() => void>} */
  #impatient = new Set();

  constructor() {
    this.#worker.addEventListener("message", ({ data }) => this.#receive(data));
    this.#worker.addEventListener("messageerror", () => this.#fail("sent an answer that could not be read"));
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#fail(event.message ? `failed: ${event.message}` : "could not be loaded");
    });
  }

  get hasFailed() {
    return this.#failure !== undefined;
  }

  /** @param {number} threads If the worker is to have more than one, this must come first. */
  startThreads(threads) {
    return this.#request({ part: "engine", method: "startThreads", args: [threads] });
  }

  /** @param {WebAssembly.Module} module The engine, which must come before any scene. It is not used if threads started. */
  init(module) {
    return this.#request({ part: "engine", method: "init", args: [module] });
  }

  /**
   * @param {import("./worker/service.js").FrameRequest} request Its buffer is handed over.
   * @returns {Promise<import("./worker/service.js").Report>}
   */
  nextFrame(request) {
    return this.#request({ part: "frames", method: "next", args: [request] }, request.buffer ? [request.buffer] : []);
  }

  /**
   * How a scene starts, which need not be the one on show.
   * @param {import("../lib/index.js").Scene} scene
   * @param {WorldFrame["view"]} view
   * @returns {Promise<WorldFrame>}
   */
  firstFrame(scene, view) {
    return this.#request({ part: "frames", method: "first", args: [scene, view] });
  }

  /**
   * Waits until every change so far has been answered, or it is plain that none will be.
   * @returns {Promise<void>}
   */
  settled() {
    return new Promise((resolve) => {
      if (this.#isSilent) return resolve();
      this.#impatient.add(resolve);
      this.#lastChange.then(resolve).then(() => this.#impatient.delete(resolve));
    });
  }

  /**
   * @template {"simulation" | "playback" | "edits" | "selection" | "joining" | "engineChoice"} Part
   * @param {Part} part
   * @returns {Remote<Service[Part]>}
   */
  #remote(part) {
    /** @type {(method: string, args: unknown[]) => Promise<unknown>} */
    const call = (method, args) => {
      const answer = this.#request({ part, method, args });
      [this.hasSentChanges, this.#lastChange] = [true, Promise.allSettled([answer]).then(() => {})];
      return answer;
    };
    /** @type {ProxyHandler<any>} */
    const handler = {
      get:
        (_, method) =>
        (/** @type {unknown[]} */ ...args) =>
          call(String(method), args),
    };
    return new Proxy({}, handler);
  }

  /**
   * @param {Request} request
   * @param {Transferable[]} transfer
   * @returns {Promise<any>}
   */
  #request(request, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage(request, transfer);
      if (this.#waiting.push({ resolve, reject }) === 1) this.#watch();
    });
  }

  /** @param {Reply} reply */
  #receive({ result, error, news }) {
    const request = this.#waiting.shift();
    this.#watch();
    this.#setSilent(false);
    if (error) request?.reject(Object.assign(new Error(error.message), { kind: error.kind }));
    else request?.resolve(result);
    this.onNews(news);
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#waiting.length > 0) this.#timer = window.setTimeout(() => this.#setSilent(true), PATIENCE);
  }

  /** @param {boolean} isSilent */
  #setSilent(isSilent) {
    if (isSilent === this.#isSilent) return;
    this.#isSilent = isSilent;
    for (const resolve of isSilent ? this.#impatient : []) resolve();
    this.onSilence(isSilent);
  }

  /** @param {string} problem */
  #fail(problem) {
    if (this.#failure) return;
    const failure = (this.#failure = new Error(`The worker that runs it ${problem}. Reload the page to try again.`));
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
    this.#watch();
    this.onFailure(failure);
  }
}
