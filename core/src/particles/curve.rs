//! Values that change over a particle's life.

use bytemuck::{Pod, Zeroable};

use super::Problem;
use super::limits::{KEY_TIME, KEYS, SIZE_FACTOR, either};
use crate::math::Fx;
use crate::simd::{Lanes, Mask};
use crate::sprite::Color;

/// A particle's age as a share of its life has this many bits.
pub(super) const AGE_BITS: u32 = 16;

/// The way from one key to the next has this many bits.
pub(super) const BLEND_BITS: u32 = 12;
const WHOLE_WAY: i32 = 1 << BLEND_BITS;

/// A value at one moment of a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    age: u16,
    pub(super) value: i32,
    problem: Option<&'static Problem>,
}

impl Key {
    const fn new(time: f64, value: i32, value_problem: Option<Problem>) -> Self {
        // A reference keeps the keys small in flash.
        let problem = match (KEY_TIME.check(time), value_problem) {
            (Some(Problem::NotANumber), _) | (_, Some(Problem::NotANumber)) => {
                Some(&Problem::NotANumber)
            }
            (Some(_), _) => Some(const { &KEY_TIME.problem() }),
            (_, Some(_)) => Some(const { &SIZE_FACTOR.problem() }),
            (None, None) => None,
        };
        Self { age: (time * u16::MAX as f64 + 0.5) as u16, value, problem }
    }

    /// What is wrong with this key, in a curve of `count` keys, after `earlier`.
    pub(super) const fn check(&self, earlier: &Self, count: usize) -> Option<Problem> {
        let order = if earlier.age > self.age { Some(Problem::Reversed) } else { None };
        either(either(self.problem.copied(), order), KEYS.check(count as f64))
    }
}

/// One key of [`Layer::size_over_life`](super::Layer::size_over_life).
///
/// ```
/// use pyrotick::{Layer, SizeKey};
///
/// const SHRINKING: Layer =
///     Layer::new().size_over_life(&[SizeKey::new(0.0, 1.0), SizeKey::new(1.0, 0.0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeKey(pub(super) Key);

impl SizeKey {
    /// At `time`, from 0 at birth to 1 at death, a particle is `factor` times its size.
    pub const fn new(time: f64, factor: f64) -> Self {
        Self(Key::new(time, Fx::new(factor).to_bits(), SIZE_FACTOR.check(factor)))
    }
}

/// One key of [`Layer::color_over_life`](super::Layer::color_over_life).
///
/// ```
/// use pyrotick::{Color, ColorKey, Layer};
///
/// const FADING: Layer = Layer::new().color_over_life(&[
///     ColorKey::new(0.5, Color::WHITE),
///     ColorKey::new(1.0, Color::WHITE.with_alpha(0)),
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColorKey(pub(super) Key);

impl ColorKey {
    /// At `time`, from 0 at birth to 1 at death, a particle's colour is multiplied by `color`.
    pub const fn new(time: f64, color: Color) -> Self {
        Self(Key::new(time, color.packed(), None))
    }
}

/// How a curve gets from one key to the next, as `t` goes from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At an even pace: `t`.
    #[default]
    Linear,
    /// Slowly at first: `t²`.
    In,
    /// Slowly at the end: `1 - (1 - t)²`.
    Out,
    /// Slowly at both ends: smoothstep, `3t² - 2t³`.
    Smooth,
}

impl Ease {
    #[inline(always)]
    pub(super) fn apply<L: Lanes>(self, way: L) -> L {
        let squared = way * way;
        match self {
            Self::Linear => way,
            Self::In => squared >> BLEND_BITS,
            Self::Out => (way << 1) - (squared >> BLEND_BITS),
            Self::Smooth => ((squared >> 8) * (way.splat(3 * WHOLE_WAY) - (way << 1))) >> 16,
        }
    }
}

/// The stretch of a curve from one key to the next, with its division done.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Segment {
    start: i32,
    end: i32,
    slope: i32,
    from: i32,
    to: i32,
}

impl Segment {
    /// The segments of a curve of that many keys. Even a constant has one.
    pub(super) const fn count(keys: usize) -> usize {
        if keys > 2 { keys - 1 } else { 1 }
    }

    /// Fills `segments` from `keys`, whose values go through `convert`. No keys mean `neutral`.
    pub(super) fn bake(
        segments: &mut [Self],
        keys: &mut dyn Iterator<Item = Key>,
        neutral: i32,
        convert: &dyn Fn(i32) -> i32,
    ) {
        let mut key = keys.next().unwrap_or(Key { age: 0, value: neutral, problem: None });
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
pub(super) struct Curve<'a> {
    first: Segment,
    later: &'a [Segment],
    end: i32,
    ease: Ease,
}

impl<'a> Curve<'a> {
    pub(super) fn new(segments: &'a [Segment], ease: Ease) -> Self {
        let end = segments[segments.len() - 1].end;
        Self { first: segments[0], later: &segments[1..], end, ease }
    }

    /// The values of the keys on either side of `age`, and the eased way between them.
    #[inline(always)]
    pub(super) fn at<L: Lanes>(&self, age: L) -> (L, L, L) {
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
