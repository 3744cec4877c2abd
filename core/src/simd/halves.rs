//! Lanes of 16 bits, of which a vector holds twice as many. The rasterizer works out coverage in them.

use core::ops::{Shl, Shr};

use super::operators::operators;
use super::{Lanes, One, Operators};

/// One or more `i16`s that are worked on together. Arithmetic wraps, and `>>` keeps the sign.
pub(crate) trait Halves:
    Copy + Operators<Self> + Operators<i16> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    fn splat(self, value: i16) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    /// `self * other / 2¹⁵`, rounded. Processors disagree when both are -2¹⁵, so one must not be.
    fn times(self, other: Self) -> Self;

    #[inline(always)]
    fn clamp(self, min: i16, max: i16) -> Self {
        self.max(self.splat(min)).min(self.splat(max))
    }
}

/// Lanes that can be packed into [`Halves`], and back.
pub(crate) trait Packing: Lanes {
    type Halves: Halves;
    /// How many vectors of lanes one of halves holds.
    const PARTS: usize;

    /// The high 16 bits of each lane of the first `PARTS` vectors.
    fn pack(parts: [Self; 2]) -> Self::Halves;
    /// One of those vectors again, from halves that are not negative.
    fn unpack(halves: Self::Halves, part: usize) -> Self;
}

/// A single half: the plain meaning of every operation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneHalf(i16);

operators!([] OneHalf, i16, [0], wrapping_add wrapping_sub wrapping_mul);

impl Halves for OneHalf {
    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(((i32::from(self.0) * i32::from(other.0) + (1 << 14)) >> 15) as i16)
    }
}

impl Packing for One {
    type Halves = OneHalf;
    const PARTS: usize = 1;

    #[inline(always)]
    fn pack([only, _]: [Self; 2]) -> OneHalf {
        OneHalf((only.0 >> 16) as i16)
    }

    #[inline(always)]
    fn unpack(half: OneHalf, _: usize) -> Self {
        Self(half.0.into())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::simd::{Wide, widest};

    /// Every operation that the rasterizer adds to those of plain lanes, on each of `words`.
    #[inline(always)]
    fn results<L: Packing>(
        lanes: L,
        words: &[u32],
        [other, weight]: [i32; 2],
    ) -> [[u32; 2 * Wide::LEN]; 8] {
        let mut results = [[0; 2 * Wide::LEN]; 8];
        let (other, weight) = (lanes.splat(other), lanes.splat(weight));
        for at in (0..2 * Wide::LEN).step_by(L::PARTS * L::LEN) {
            let parts = [lanes.load(words, at), lanes.load(words, at + (L::PARTS - 1) * L::LEN)];
            let (one, two) = (L::pack(parts), L::pack([other | 1 << 16; 2]));
            let halves = [one.times(two), one.abs() + (one >> 3) * two, one.clamp(-900, 70) << 6];
            for (part, word) in parts.into_iter().enumerate().take(L::PARTS) {
                let [times, sum, clamped] =
                    [0, 1, 2].map(|it| L::unpack(halves[it] & i16::MAX, part));
                let sign = L::unpack((halves[0] >> 1) & i16::MAX, part);
                let (dimmed, mixed) = (word.dim(weight), word.mix(other, weight));
                let weighed = (word & 511).min(lanes.splat(256)).weigh(weight);
                let quotient = word.shift_down(8).divide((other & 0xffff) + 1);
                for (row, result) in results
                    .iter_mut()
                    .zip([times, sum, clamped, sign, dimmed, mixed, weighed, quotient])
                {
                    result.store(row, at + part * L::LEN);
                }
            }
        }
        results
    }

    proptest! {
        #[test]
        fn halves_and_weights_are_the_same_at_every_width(
            words in prop::collection::vec(prop_oneof![9 => any::<u32>(), 1 => Just(1 << 31)], 2 * Wide::LEN),
            (other, weight) in (any::<i32>(), prop_oneof![0..=256, Just(256)]),
        ) {
            let vector = widest!(lanes => results(lanes, &words, [other, weight]));
            prop_assert_eq!(results(One(0), &words, [other, weight]), vector);
        }
    }
}
