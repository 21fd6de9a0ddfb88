// The weights that the field inspector shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { wholePercentages } from "../../www/app/inspect/percentages.js";

test("bilinear weights show as percentages that add up to 100, past the outermost samples too", () => {
  for (let x = -0.5; x <= 1.5; x += 0.025) {
    for (let y = -0.5; y <= 1.5; y += 0.025) {
      const weights = [(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y];
      const [a, b, c, d] = wholePercentages(weights);
      assert.equal(a + b + c + d, 100);
      [a, b, c, d].forEach((whole, index) => assert.ok(Math.abs(whole - 100 * weights[index]) < 1));
    }
  }
});
