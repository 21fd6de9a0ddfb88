// Rounds shares so that they still add up.

/**
 * By the largest remainder method. A share may be negative.
 * @param {number[]} shares They add up to 1.
 * @returns {number[]} Whole percentages that add up to 100.
 */
export function wholePercentages(shares) {
  const whole = shares.map((share) => Math.floor(100 * share));
  const remainders = shares.map((share, index) => ({ index, remainder: 100 * share - whole[index] }));
  const missing = whole.reduce((rest, each) => rest - each, 100);
  for (const { index } of remainders.sort((a, b) => b.remainder - a.remainder).slice(0, missing)) whole[index]++;
  return whole;
}
