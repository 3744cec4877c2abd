//! Baking a curve, and reading it.

use crate::particles::definition::{AGE_BITS, BLEND_BITS, Ease, Key};
use crate::particles::lane_math::{UNIT, UNIT_BITS};
use crate::particles::state::Segment;
use crate::simd::{Lanes, Mask};

impl Segment {
    /// The segments of a curve of that many keys. Even a constant has one.
    pub(crate) const fn count(keys: usize) -> usize {
        if keys > 2 { keys - 1 } else { 1 }
    }

    /// Fills `segments` from `keys`, whose values go through `convert`. No keys mean `neutral`.
    #[inline(never)]
    pub(crate) fn bake(
        segments: &mut [Self],
        keys: &mut dyn Iterator<Item = Key>,
        neutral: i32,
        convert: &dyn Fn(i32) -> i32,
    ) {
        let mut key = keys.next().unwrap_or(Key::constant(neutral));
        for segment in segments {
            let next = keys.next().unwrap_or(key);
            // Two keys at one time are a jump, which takes the one step of age before that time.
            let length = (next.age - key.age).max(1);
            *segment = Self {
                start: i32::from(next.age) - i32::from(length),
                end: next.age.into(),
                slope: (1_u32 << (BLEND_BITS + AGE_BITS)).div_ceil(length.into()) as i32,
                from: convert(key.value),
                to: convert(next.value),
            };
            key = next;
        }
    }
}

/// A curve, ready to read.
#[derive(Clone, Copy)]
pub(crate) struct BakedCurve<'a> {
    first: Segment,
    later: &'a [Segment],
    end: i32,
    ease: Ease,
}

impl<'a> BakedCurve<'a> {
    pub(crate) fn new(segments: &'a [Segment], ease: Ease) -> Self {
        let end = segments[segments.len() - 1].end;
        Self { first: segments[0], later: &segments[1..], end, ease }
    }

    /// The values of the keys on either side of `age`, and the eased way between them.
    #[inline(always)]
    pub(crate) fn at<L: Lanes>(&self, age: L) -> (L, L, L) {
        let (mut start, mut slope) = (age.splat(self.first.start), age.splat(self.first.slope));
        let (mut from, mut to) = (age.splat(self.first.from), age.splat(self.first.to));
        for segment in self.later {
            let reached = !age.splat(segment.start).greater(age);
            // Neighbours are about the same age, so whole vectors leave here together.
            if !reached.any() {
                break;
            }
            start = L::select(reached, age.splat(segment.start), start);
            slope = L::select(reached, age.splat(segment.slope), slope);
            from = L::select(reached, age.splat(segment.from), from);
            to = L::select(reached, age.splat(segment.to), to);
        }
        let into_segment = age.clamp(self.first.start, self.end) - start;
        (from, to, self.ease.apply((into_segment * slope) >> AGE_BITS))
    }
}

/// How far a size or a colour has come to its end, out of [`UNIT`]. An ease belongs to the curve, if
/// there are `keys` for it to go between.
#[inline(always)]
pub(crate) fn way_to_end<L: Lanes>(lived: L, ease: Ease, keys: usize) -> L {
    const FINER_BITS: u32 = UNIT_BITS - BLEND_BITS;
    if ease == Ease::Linear || keys > 1 {
        return lived;
    }
    (ease.apply(lived >> FINER_BITS) << FINER_BITS).min(lived.splat(UNIT - 1))
}
