// Whether a picture file reaches its end. Browsers draw what there is of one that was cut short, and say nothing.

/**
 * @param {Uint8Array} bytes
 * @param {number[]} marker
 * @param {number} from
 */
function holds(bytes, marker, from) {
  for (let at = bytes.indexOf(marker[0], from); at >= 0; at = bytes.indexOf(marker[0], at + 1)) {
    if (marker.every((byte, step) => bytes[at + step] === byte)) return true;
  }
  return false;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} type
 */
export function isWhole(bytes, type) {
  if (type === "image/png") return holds(bytes, [...new TextEncoder().encode("IEND")], 8);
  if (type === "image/webp") return bytes.length >= new DataView(bytes.buffer).getUint32(4, true);
  // A JPEG's own end comes after its first scan. The segments before that may hold a thumbnail's.
  let at = 2;
  while (bytes[at] === 0xff && ![0xda, 0xff].includes(bytes[at + 1])) at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  return at < bytes.length && holds(bytes, [0xff, 0xd9], at);
}
