//! Random draws, fractions, waves and directions on lanes, with 32-bit multiplies only.

use crate::math::Fx;
pub(crate) use crate::math::{UNIT, UNIT_BITS, direction};
use crate::random::scramble;
use crate::simd::{Lanes, Mask, One};

/// `amount * factor / UNIT`, for a factor from `-UNIT` to `UNIT`.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn times<L: Lanes>(amount: L, factor: L) -> L {
    (amount >> UNIT_BITS) * factor + (((amount & (UNIT - 1)) * factor + UNIT / 2) >> UNIT_BITS)
}

/// What a random draw of a particle decides. Changing a number here changes how every effect looks.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// The high half of the draw decides the direction, and the low half the speed.
    Throw = 1,
    /// The high half of the draw decides x, and the low half y.
    Velocity,
    Life,
    AreaFirst,
    AreaSecond,
    LifeVariance = 32,
    Outward,
    Floor,
    Delay,
    StartAge,
    SizeVariance = 64,
    SizeEnd,
    SizeEndVariance,
    ColorVariance,
    ColorEndVariance,
    TwinklePhase,
    TwinklePace,
    Rotation,
    RotationEnd,
    Spin,
    TumblePhase,
    TumblePace,
    Deformation,
    Frame,
    Hue,
    Beam,
    /// Each force of a layer has four purposes of its own, from this one on.
    FirstForce = 256,
    /// Each property has four purposes for its curves, from this one on.
    FirstCurve = 512,
}

/// 32 random bits of a particle's own, as [`Stream::draw`](crate::random::Stream::draw) gives. Different
/// purposes are independent.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn draw<L: Lanes>(seed: L, purpose: u32) -> L {
    scramble(seed + scramble(One(purpose as i32)).0)
}

/// A particle's own value in a range that is less than 2³¹ wide.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn pick<L: Lanes>([min, max]: [i32; 2], seed: L, purpose: u32) -> L {
    if min == max {
        return seed.splat(min);
    }
    times(seed.splat(max.wrapping_sub(min)), draw(seed, purpose).shift_down(32 - UNIT_BITS)) + min
}

pub(crate) fn bits(range: [Fx; 2]) -> [i32; 2] {
    range.map(Fx::to_bits)
}

/// An angle as a triangle wave, which has the sine's zeros and peaks.
#[inline(always)]
fn triangle<L: Lanes>(angle: L) -> L {
    angle.splat(UNIT) - (((angle - (1 << 30)) + (1 << 14)) >> 15).abs()
}

/// The sine of an angle of 2³² to the turn, within 0.0002.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn sine<L: Lanes>(angle: L) -> L {
    let x = triangle(angle);
    let squared = (x * x + UNIT / 2) >> UNIT_BITS;
    let mut sum = x.splat(142);
    for coefficient in [2_603, 21_165, 51_472] {
        sum = x.splat(coefficient) - ((sum * squared + UNIT / 2) >> UNIT_BITS);
    }
    (sum * x + UNIT / 2) >> UNIT_BITS
}

#[inline(always)]
pub(crate) fn cosine<L: Lanes>(angle: L) -> L {
    sine(angle + (1 << 30))
}

/// `vector` turned clockwise. It is exactly as it was where the angle is 0, and costs little then.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn rotated<L: Lanes>(vector @ [x, y]: [L; 2], angle: L) -> [L; 2] {
    let is_turned = angle.greater(x.splat(0)) | x.splat(0).greater(angle);
    if !is_turned.any() {
        return vector;
    }
    let (cos, sin) = (cosine(angle), sine(angle));
    [
        L::select(is_turned, times(x, cos) - times(y, sin), x),
        L::select(is_turned, times(x, sin) + times(y, cos), y),
    ]
}

/// Within 6% of the sine, at a fifth of the cost.
#[inline(always)]
pub(crate) fn wave<L: Lanes>(angle: L) -> L {
    let x = triangle(angle);
    (x * (x.splat(2 * UNIT) - x.abs())) >> UNIT_BITS
}

/// The length of a vector whose `direction` is known, up to the largest number that there is.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn length<L: Lanes>(vector: [L; 2], direction: [L; 2]) -> L {
    let half = times(vector[0] >> 1, direction[0]) + times(vector[1] >> 1, direction[1]);
    half.clamp(0, i32::MAX >> 1) << 1
}

/// Degrees in Q16.16 as an angle.
#[inline(always)]
pub(crate) fn angle_of<L: Lanes>(degrees: L) -> L {
    degrees * 182 + times(degrees, degrees.splat(1_456))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;

    use super::*;
    use crate::simd::{Broad, widest};

    fn real(value: One) -> f64 {
        f64::from(value.0) / f64::from(UNIT)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn waves_are_within_their_bounds(angle in prop_oneof![any::<i32>(), (0..4).prop_map(|n| n << 30)]) {
            let exact = (f64::from(angle) / 2_f64.powi(32) * TAU).sin();
            prop_assert!((real(sine(One(angle))) - exact).abs() < 2e-4);
            prop_assert!((real(wave(One(angle))) - exact).abs() < 0.06);
        }

        #[test]
        fn headroom_fills_31_bits_at_every_width(value in 1..=i32::MAX, shift in 0..31_u32, is_full: bool) {
            let value = (if is_full { i32::MAX } else { value } >> shift).max(1);
            let mut factors = [0_u32; Broad::LEN];
            widest!(broad lanes => lanes.splat(value).headroom().store(&mut factors, 0));
            prop_assert_eq!(factors[0] as i32, One(value).headroom().0);
            prop_assert_eq!((u64::from(factors[0]) * value as u64).ilog2(), 30);
        }

        #[test]
        fn a_direction_is_within_its_bound(x: i32, y: i32, shifts in (1..32_u32, 1..32_u32)) {
            let (x, y) = (x >> shifts.0, y >> shifts.1);
            let (unit, exact) = (direction([One(x), One(y)]), f64::from(x).hypot(y.into()));
            for (part, value) in unit.into_iter().zip([x, y]) {
                prop_assert!((real(part) - f64::from(value) / exact.max(1.0)).abs() < 3e-4);
            }
            prop_assert!((f64::from(length([One(x), One(y)], unit).0) - exact).abs() < 4.0 + 3e-4 * exact);
        }
    }
}
