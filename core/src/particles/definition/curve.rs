//! Values that change over a particle's life.

use super::limits;
use crate::error::Problem;
use crate::limits::either;
use crate::math::Fx;
use crate::simd::Lanes;
use crate::sprite::Color;

/// A particle's age as a share of its life has this many bits.
pub(crate) const AGE_BITS: u32 = 16;

/// The way from one key to the next has this many bits.
pub(crate) const BLEND_BITS: u32 = 12;
const WHOLE_WAY: i32 = 1 << BLEND_BITS;

/// A value at one moment of a life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) age: u16,
    pub(crate) value: i32,
    pub(crate) problem: Option<&'static Problem>,
}

impl Key {
    /// The one key of a curve that stays at `value`.
    pub(crate) const fn constant(value: i32) -> Self {
        Self { age: 0, value, problem: None }
    }

    const fn new(time: f64, value: i32, value_problem: Option<Problem>) -> Self {
        // A reference keeps the keys small in flash.
        let problem = match (limits::KEY_TIME.check(time), value_problem) {
            (Some(Problem::NotANumber), _) | (_, Some(Problem::NotANumber)) => {
                Some(&Problem::NotANumber)
            }
            (Some(_), _) => Some(const { &limits::KEY_TIME.problem() }),
            (_, Some(_)) => Some(const { &limits::SIZE_FACTOR.problem() }),
            (None, None) => None,
        };
        Self { age: (time * u16::MAX as f64 + 0.5) as u16, value, problem }
    }

    /// What is wrong with this key, in a curve of `count` keys, after `earlier`.
    pub(crate) const fn check(&self, earlier: &Self, count: usize) -> Option<Problem> {
        let order = if earlier.age > self.age { Some(Problem::Reversed) } else { None };
        either(either(self.problem.copied(), order), limits::KEYS.check_len(count))
    }
}

/// One key of [`Layer::size_over_life`](crate::Layer::size_over_life).
///
/// ```
/// use pyrotick::{Layer, SizeKey};
///
/// const SHRINKING: Layer =
///     Layer::new().size_over_life(&[SizeKey::new(0.0, 1.0), SizeKey::new(1.0, 0.0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SizeKey(pub(crate) Key);

impl SizeKey {
    /// At `time`, from 0 at birth to 1 at death, a particle is `factor` times its size.
    pub const fn new(time: f64, factor: f64) -> Self {
        Self(Key::new(time, Fx::new(factor).to_bits(), limits::SIZE_FACTOR.check(factor)))
    }
}

/// One key of [`Layer::color_over_life`](crate::Layer::color_over_life).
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
pub struct ColorKey(pub(crate) Key);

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
    pub(crate) fn apply<L: Lanes>(self, way: L) -> L {
        let squared = way * way;
        match self {
            Self::Linear => way,
            Self::In => squared >> BLEND_BITS,
            Self::Out => (way << 1) - (squared >> BLEND_BITS),
            Self::Smooth => ((squared >> 8) * (way.splat(3 * WHOLE_WAY) - (way << 1))) >> 16,
        }
    }
}
