// Dot products that stay on the device. WebGPU has no atomic floats, and one fixed point would not suit a residual that
// shrinks. So each is a Kulisch accumulator: a number of 16 digits in base 4096, to which every workgroup adds the three
// that its own sum has. The order in which they do so makes no difference.

const DIGIT_BITS = 12;
const DIGITS = 16;
// The lowest digit counts in 2 to this power.
const LEAST_EXPONENT = -96;

struct Accumulator {
    digits: array<vec4i, 4>,
}

struct Digits {
    // The place of the lowest.
    first: i32,
    values: vec3i,
}

fn digits_of(term: f32) -> Digits {
    let exponent = i32((bitcast<u32>(term) >> 23u) & 0xffu) - 127;
    let highest = clamp((exponent - LEAST_EXPONENT) / DIGIT_BITS, 2, DIGITS - 1);
    let base = f32(1 << DIGIT_BITS);
    let high = clamp(ldexp(term, -LEAST_EXPONENT - DIGIT_BITS * highest), -base, base);
    let middle = (high - trunc(high)) * base;
    return Digits(highest - 2, vec3i(vec3(round((middle - trunc(middle)) * base), middle, high)));
}

fn value_of(sum: Accumulator) -> f32 {
    let places = vec4(0, 1, 2, 3) * DIGIT_BITS + LEAST_EXPONENT;
    let low = ldexp(vec4f(sum.digits[0]), places) + ldexp(vec4f(sum.digits[1]), places + 4 * DIGIT_BITS);
    let high = ldexp(vec4f(sum.digits[2]), places + 8 * DIGIT_BITS) + ldexp(vec4f(sum.digits[3]), places + 12 * DIGIT_BITS);
    return total(low + high);
}
