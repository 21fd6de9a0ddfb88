// The constants of nature that the page goes by.

/** Metres per second squared. */
export const EARTH_GRAVITY = 9.81;

/** Kilograms per cubic metre. */
export const WATER_DENSITY = 1000;

/** Pascals, at sea level. */
export const STANDARD_ATMOSPHERE = 101_325;

/**
 * The speed at which the Froude number is 1, on Earth. A given share of it looks the same in a world of any size.
 * @param {number} length Metres.
 */
export const froudeSpeed = (length) => Math.sqrt(EARTH_GRAVITY * length);
