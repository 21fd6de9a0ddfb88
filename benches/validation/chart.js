// A study's curves, as the text of an SVG.

import { init } from "echarts";

/** @import { Curve, Study } from "./support.js" */

/** From the coarsest spacing to the finest, and then the reference. They are the benchmark's. */
const COLOURS = ["#ff8f7a", "#ffd896", "#5fd0f5", "#ffffff"];
const [INK, RULE, PAPER] = ["#9aabc6", "#33435f", "#182236"];

/**
 * @param {Study} study
 * @param {Curve[]} curves One for each of its counts.
 */
export function chart({ axes, counts, reference }, curves) {
  const drawing = init(null, null, { renderer: "svg", ssr: true, width: 560, height: 320 });
  const [xAxis, yAxis] = axes.map((name, axis) => ({
    ...{ name, nameLocation: "middle", nameGap: axis === 0 ? 26 : 40, nameTextStyle: { color: INK } },
    ...{ axisLabel: { color: INK }, axisLine: { show: false }, splitLine: { lineStyle: { color: RULE } } },
  }));
  const line = { type: "line", showSymbol: false };
  const manner = reference.isMeasured
    ? { type: "scatter", symbolSize: 8 }
    : { ...line, lineStyle: { type: "dashed", width: 1 } };
  drawing.setOption({
    ...{ animation: false, backgroundColor: PAPER, color: COLOURS, xAxis, yAxis },
    textStyle: { fontFamily: "system-ui, sans-serif" },
    grid: { left: 64, right: 20, top: 44, bottom: 46 },
    legend: { top: 10, itemWidth: 14, textStyle: { color: INK } },
    series: [
      ...curves.map((data, index) => ({ ...line, name: `${counts[index]} across`, data, lineStyle: { width: 1.6 } })),
      { ...manner, name: reference.name, data: reference.curve },
    ],
  });
  const svg = drawing.renderToSVGString();
  drawing.dispose();
  return `${svg}\n`;
}
