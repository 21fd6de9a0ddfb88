// Picture files for the tests. Each shows an L: a bar down the left, and a foot along the bottom.

import { createCanvas } from "@napi-rs/canvas";

export function picture(format, { ink = "#d22", paper = "#fff", width = 200, height = 300 } = {}) {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  if (paper) Object.assign(context, { fillStyle: paper }).fillRect(0, 0, width, height);
  context.fillStyle = ink;
  context.fillRect(40, 40, 40, 220);
  context.fillRect(40, 220, 120, 40);
  return canvas.encodeSync(format);
}

/** A JPEG whose camera noted that it is to be shown a quarter turn clockwise. */
export function rotatedPhoto() {
  const exif = Buffer.from(
    "ffe10022457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000",
    "hex",
  );
  return Buffer.concat([picture("jpeg").subarray(0, 2), exif, picture("jpeg").subarray(2)]);
}

export const svg = (more = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 3"><path d="M.4 .4h.4v1.8h.8v.4H.4z" fill="#d22"/>${more}</svg>`;
