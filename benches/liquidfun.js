// The dam break in LiquidFun: the SIMD build of the npm package liquidfun-wasm.

/// <reference types="liquidfun-wasm" />

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { COLUMN, FRAME, TANK } from "../www/bench/dam-break.js";

const require = createRequire(import.meta.url);
const BUILD = "liquidfun-wasm/dist/umd/Box2D.simd";

export async function liquidFun() {
  const b2 = await require(`${BUILD}.js`)({ wasmBinary: readFileSync(require.resolve(`${BUILD}.wasm`)) });
  return damBreak.bind(undefined, b2);
}

/**
 * @param {typeof Box2D & EmscriptenModule} b2
 * @param {number} spacing
 * @param {number} [iterations] Per frame. Without it, as many as LiquidFun recommends.
 * @returns {import("../www/bench/dam-break.js").Simulation & { iterations: number }}
 */
function damBreak(b2, spacing, iterations) {
  const world = new b2.b2World(new b2.b2Vec2(0, -9.81));
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} side
   */
  const square = (x, y, side) => {
    const shape = new b2.b2PolygonShape();
    shape.SetAsBox(side / 2, side / 2, new b2.b2Vec2(x, y), 0);
    return shape;
  };

  const tank = world.CreateBody(new b2.b2BodyDef());
  const middle = TANK / 2;
  for (const away of [-1.5 * TANK, 1.5 * TANK]) {
    tank.CreateFixture(square(middle + away, middle, 2 * TANK), 0);
    tank.CreateFixture(square(middle, middle + away, 2 * TANK), 0);
  }

  const definition = new b2.b2ParticleSystemDef();
  // LiquidFun sets its particles three quarters of a diameter apart.
  definition.radius = spacing / 1.5;
  definition.dampingStrength = 0.2;
  const system = world.CreateParticleSystem(definition);
  const group = new b2.b2ParticleGroupDef();
  // Its lattice has points on whole spacings, so the column is moved to match ours.
  group.shape = square((COLUMN - spacing) / 2, (COLUMN - spacing) / 2, COLUMN);
  group.position = new b2.b2Vec2(spacing / 2, spacing / 2);
  system.CreateParticleGroup(group);

  const perFrame = iterations ?? world.CalculateReasonableParticleIterations(FRAME);
  return {
    iterations: perFrame,
    step: () => world.Step(FRAME, 1, 1, perFrame),
    positions() {
      const first = b2.getPointer(system.GetPositionBuffer()) / 4;
      return b2.HEAPF32.slice(first, first + 2 * system.GetParticleCount());
    },
    bytes: () => b2.HEAPF32.buffer.byteLength,
  };
}
