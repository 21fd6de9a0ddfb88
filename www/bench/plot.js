// Time against particles, on logarithmic axes, as the text of an SVG.

/** @typedef {{ name: string, points: { particles: number, milliseconds: number }[] }} Series */

const COLOURS = ["#5fd0f5", "#ffd896", "#ff8f7a"];

/** The plot's size in pixels, which suits a column of text. */
const WIDTH = 560;
const HEIGHT = 340;

/** Its margins in pixels. The left and the bottom one hold the labels of the axes, and the top one the legend. */
const LEFT = 78;
const RIGHT = 24;
const TOP = 20;
const BOTTOM = 48;

/** The height of each row of the legend, in pixels: a line of its text. */
const ROW = 20;

/** @param {Series[]} series Their names must be plain words. */
export function plot(series) {
  const times = series.flatMap(({ points }) => points.map(({ milliseconds }) => Math.log10(milliseconds)));
  const [least, most] = [Math.floor(Math.min(0, ...times)), Math.ceil(Math.max(2, ...times))];
  // Two names to a row, and the dashed line is one of them.
  const top = TOP + ROW * Math.ceil((series.length + 1) / 2);
  const x = (/** @type {number} */ particles) =>
    Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * Math.log(particles / 8000)) / Math.log(250_000 / 8000));
  const y = (/** @type {number} */ milliseconds) =>
    Math.round(top + ((HEIGHT - top - BOTTOM) * (most - Math.log10(milliseconds))) / (most - least));
  /** @type {(x: number, y: number, anchor: string, words: string, fill?: string) => string} */
  const text = (x, y, anchor, words, fill = "#9aabc6") =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${words}</text>`;
  const level = (/** @type {number} */ milliseconds) => `M${LEFT} ${y(milliseconds)}H${WIDTH - RIGHT}`;
  /** @type {(index: number, words: string, colour: string, stroke: string) => string} */
  const legend = (index, words, colour, stroke) => {
    const [x, y] = [RIGHT + (index % 2) * (WIDTH / 2 - RIGHT), TOP + ROW * Math.floor(index / 2)];
    return `<path d="M${x} ${y}h25" stroke="${colour}" ${stroke}/>${text(x + 32, y + 5, "start", words, colour)}`;
  };

  const decades = Array.from({ length: most - least + 1 }, (_, index) => Number(`1e${least + index}`));
  const lines = series.flatMap(({ name, points }, index) => {
    const places = points.map(({ particles, milliseconds }) => [x(particles), y(milliseconds)]);
    const colour = COLOURS[index];
    if (places.length === 0) return [];
    return [
      `<path d="M${places.join("L")}" fill="none" stroke="${colour}" stroke-width="2.5"/>`,
      ...places.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="4" fill="${colour}"/>`),
      legend(index, name, colour, 'stroke-width="2.5"'),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="system-ui, sans-serif" font-size="14">`,
    `<rect width="${WIDTH}" height="${HEIGHT}" rx="10" fill="#182236"/>`,
    `<path d="${decades.map(level).join("")}" stroke="#33435f"/>`,
    `<path d="${level(1000 / 60)}" stroke="#9aabc6" stroke-dasharray="5 5"/>`,
    legend(series.length, "a frame at 60 Hz", "#9aabc6", 'stroke-dasharray="5 5"'),
    ...decades.map((decade) => text(LEFT - 8, y(decade) + 5, "end", `${decade} ms`)),
    ...[10, 20, 40, 100, 200].map((count) => text(x(1000 * count), HEIGHT - 28, "middle", `${count},000`)),
    text((WIDTH + LEFT) / 2, HEIGHT - 9, "middle", "particles"),
    ...lines,
    "</svg>\n",
  ].join("\n");
}
