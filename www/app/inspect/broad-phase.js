// The broad-phase view: bounding circles, candidate pairs and contacts, and who touches whom.

import { byId, element } from "../dom.js";
import { formatCount } from "../readout.js";
import { plus } from "../vector.js";

/** @import { Tank } from "../tank.js" */
/** @import { Sketch } from "../sketch.js" */

/** The most bodies for which there is a table. A wider one would not fit its panel. */
const SMALL_SCENE = 12;

const MARKS = { apart: "·", near: "○", touching: "●" };

/**
 * @param {Float64Array} numbers
 * @param {number} width
 */
const records = (numbers, width) =>
  Array.from({ length: numbers.length / width }, (_, index) => numbers.subarray(width * index, width * (index + 1)));

export class BroadPhaseView {
  #tank;
  #tableShows = "";

  /** @param {Tank} tank */
  constructor(tank) {
    this.#tank = tank;
  }

  probes() {
    return { broadPhase: { names: SMALL_SCENE } };
  }

  /** @param {Sketch} sketch */
  draw(sketch) {
    const found = this.#tank.report?.findings.broadPhase;
    if (!found) return;
    const [circles, pairs, contacts] = [records(found.circles, 3), records(found.pairs, 2), records(found.contacts, 6)];
    const paired = new Set(found.pairs);
    for (const isPaired of [false, true]) {
      const chosen = circles.filter((_, index) => paired.has(index) === isPaired);
      sketch.circles(
        isPaired ? "bound paired" : "bound",
        chosen.map((circle) => [circle, circle[2]]),
      );
    }
    sketch.lines(
      "pair",
      pairs.map(([a, b]) => [circles[a], circles[b]]),
    );
    sketch.lines(
      "contact",
      contacts.map((contact) => [
        contact.subarray(2),
        plus(contact.subarray(2), contact.subarray(4), -9 / sketch.scale),
      ]),
    );
    sketch.dots(
      "contact",
      contacts.map((contact) => contact.subarray(2)),
      2.5,
    );

    const isSmall = circles.length <= SMALL_SCENE;
    if (isSmall) circles.forEach((circle, index) => sketch.label("", circle, String(index + 1)));
    this.#tell(circles.length, pairs.length, contacts, isSmall);
    this.#fillTable(isSmall ? found.names : [], pairs, contacts);
  }

  /**
   * @param {number} bodies
   * @param {number} pairs
   * @param {Float64Array[]} contacts
   * @param {boolean} isSmall
   */
  #tell(bodies, pairs, contacts, isSmall) {
    const touching = new Set(contacts.filter(([, b]) => b < bodies).map(([a, b]) => a * bodies + b)).size;
    const text =
      bodies < 2
        ? "Drop in a few bodies, or pick the Boats scene. Only those whose circles overlap are tested with GJK."
        : `${bodies} bodies make ${formatCount((bodies * (bodies - 1)) / 2)} pairs. ` +
          `Candidates, whose circles overlap and of which at least one can be pushed: ${pairs}. ` +
          `Found touching by GJK: ${touching}. ` +
          (isSmall
            ? `${MARKS.near} is a candidate and ${MARKS.touching} touches.`
            : `Up to ${SMALL_SCENE} bodies get a table.`);
    const story = byId("broad-story", HTMLElement);
    if (story.textContent !== text) story.textContent = text;
  }

  /**
   * @param {string[]} bodyNames
   * @param {Float64Array[]} pairs
   * @param {Float64Array[]} contacts
   */
  #fillTable(bodyNames, pairs, contacts) {
    const bodies = bodyNames.length;
    // The last column is the ground.
    /** @type {(keyof typeof MARKS)[][]} */
    const states = Array.from({ length: bodies }, () => Array(bodies + 1).fill("apart"));
    for (const [list, state] of /** @type {const} */ ([
      [pairs, "near"],
      [contacts, "touching"],
    ])) {
      for (const [a, b] of bodies > 0 ? list : []) {
        states[a][b] = state;
        if (b < bodies) states[b][a] = state;
      }
    }
    const names = bodyNames.map((name, index) => `${index + 1} ${name}`);
    if (`${names}${states}` === this.#tableShows) return;
    this.#tableShows = `${names}${states}`;

    const headings = ["Body", ...names.map((_, index) => String(index + 1)), "Ground"];
    const rows = states.map((row, a) => {
      const cells = row.map((state, b) => element("td", [a === b ? "" : MARKS[state]], { class: state, title: state }));
      return element("tr", [element("th", [names[a]], { scope: "row" }), ...cells]);
    });
    const head = element(
      "tr",
      headings.map((text) => element("th", [text], { scope: "col" })),
    );
    byId("touch-table", HTMLElement).replaceChildren(...(bodies > 0 ? [head, ...rows] : []));
  }
}
