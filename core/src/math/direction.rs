//! Unit vectors on lanes, with 32-bit multiplies only.

use crate::simd::Lanes;

/// Waves and unit vectors run from `-UNIT` to `UNIT`.
pub(crate) const UNIT_BITS: u32 = 15;
pub(crate) const UNIT: i32 = 1 << UNIT_BITS;

/// The direction of a vector, within 0.0003, or zero for the zero vector.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn direction<L: Lanes>([x, y]: [L; 2]) -> [L; 2] {
    // Doubles both parts until the larger has 31 bits.
    let factor = (x.abs() | y.abs()).max(x.splat(1)).headroom();
    let (x, y) = (((x * factor) >> 16), ((y * factor) >> 16));
    // The square of the length is from 1/4 up to 2, and is brought under 1.
    let squared = (x * x + y * y).shift_down(UNIT_BITS);
    let is_long = squared.greater(x.splat(UNIT - 1));
    let squared = L::select(is_long, (squared + 2) >> 2, squared);

    // One over its root, in 2¹⁴: a parabola's guess, and two steps of Newton's method.
    let slope = x.splat(53_821) - ((squared * 26_843) >> UNIT_BITS);
    let mut root = x.splat(43_755) - ((squared * slope) >> UNIT_BITS);
    for _ in 0..2 {
        let error = x.splat(UNIT) - ((((squared * root) >> 14) * root) >> 14);
        root = root + ((root * error + UNIT) >> (UNIT_BITS + 1));
    }
    let root = L::select(is_long, root, root << 1).min(x.splat(2 * UNIT - 1));
    [
        ((x * root + UNIT / 2) >> UNIT_BITS).clamp(-UNIT, UNIT),
        ((y * root + UNIT / 2) >> UNIT_BITS).clamp(-UNIT, UNIT),
    ]
}
