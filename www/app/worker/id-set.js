// A set of particles' ids, in a tenth of the memory of a `Set`.

/**
 * @param {Uint32Array} ids They are sorted in place.
 * @returns {(id: number) => boolean} Whether one is among them.
 */
export function idSet(ids) {
  ids.sort();
  return (id) => {
    let [low, high] = [0, ids.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = ids[middle] < id ? [middle + 1, high] : [low, middle];
    }
    return ids[low] === id;
  };
}
