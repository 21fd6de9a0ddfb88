// How many particles an engine can step sixty times a second, from the times that it takes for a few counts.

/** Milliseconds of a step to aim for. The rest of a frame is for the picture, and for a splash. */
const TARGET_STEP = 9;

/** The count grows as this power of the time, since finer particles also take more substeps. */
export const GROWTH = 0.85;

/**
 * @param {number[]} counts Rising. They are tried until one is too slow, so a weak device never meets a large one.
 * @param {(count: number) => number | Promise<number>} timeOf Milliseconds of a step.
 */
export async function capacityOf(counts, timeOf) {
  /** @type {{ count: number, time: number } | undefined} */
  let last;
  for (const count of counts) {
    const time = await timeOf(count);
    // Much of a GPU's time is the same for any count, so a line through two is truer than a proportion.
    if (last && time > TARGET_STEP)
      return last.count + ((count - last.count) * (TARGET_STEP - last.time)) / (time - last.time);
    last = { count, time };
    if (time > TARGET_STEP) break;
  }
  return last ? last.count * (TARGET_STEP / last.time) ** GROWTH : 0;
}
