use core::fmt;
use core::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Fx};

/// What formulas reckon in: 32 whole and 32 fractional bits. Every result saturates.
///
/// An `i32` or a float converts to one. So does an [`Fx`], but its 0.7 is too coarse for
/// `10 * $rank` to reach 7.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Number(i64);

const UNIT: i64 = 1 << 32;

impl Number {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(UNIT);

    pub(super) const HALF_TURN: Self = Self::from_int(180);
    pub(super) const TURN: Self = Self::from_int(360);

    /// The nearest number to `value`, or 0 for NaN. In a `const` it links no float routines.
    pub const fn new(value: f64) -> Self {
        Self((value * UNIT as f64 + 0.5_f64.copysign(value)) as i64)
    }

    /// A whole number.
    pub const fn from_int(value: i32) -> Self {
        Self(value as i64 * UNIT)
    }

    /// `dividend / divisor`, or 0 if that is 0: a fraction without floats.
    pub fn ratio(dividend: i32, divisor: i32) -> Self {
        Self::from_int(dividend).quotient(Self::from_int(divisor)).unwrap_or_default()
    }

    /// The number `bits / 2³²`.
    pub const fn from_bits(bits: i64) -> Self {
        Self(bits)
    }

    /// This number times 2³².
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// The nearest `f64`.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    fn nearest(bits: i128) -> Self {
        Self(bits.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    pub(super) fn quotient(self, divisor: Self) -> Option<Self> {
        // The usual divisor is whole, and then needs no slow division of 128 bits.
        if divisor.0 % UNIT == 0 && divisor.0 > 0 {
            return Some(Self(self.0 / (divisor.0 / UNIT)));
        }
        (i128::from(self.0) << 32).checked_div(divisor.0.into()).map(Self::nearest)
    }

    /// What is left of this number, with its sign.
    pub(super) fn remainder(self, divisor: Self) -> Option<Self> {
        (divisor != Self::ZERO).then(|| Self(self.0.wrapping_rem(divisor.0)))
    }

    /// Truncates to a count, up to about a billion. What falls short of a whole number only by
    /// rounding, as ten times 0.7 does, counts as that number.
    pub(super) fn count(self) -> i32 {
        let size = self.0.unsigned_abs();
        let whole = ((size + (size >> 28) + (1 << 12)) >> 32).min(1 << 30) as i32;
        if self.0 < 0 { -whole } else { whole }
    }

    /// These degrees from 0 to 360, where only whole turns forwards give 360.
    pub(super) fn wrapped(self) -> Self {
        match self.to_bits() {
            bits if bits > Self::TURN.0 => Self((bits - 1) % Self::TURN.0 + 1),
            bits if bits < 0 => Self(bits.rem_euclid(Self::TURN.0)),
            _ => self,
        }
    }

    pub(super) fn degrees_of(angle: Angle) -> Self {
        Self(i64::from(angle.to_bits()) * 360)
    }

    #[inline]
    pub(super) fn to_angle(self) -> Angle {
        Angle::from_bits((self.0 / 360) as u32)
    }
}

impl From<i32> for Number {
    fn from(value: i32) -> Self {
        Self::from_int(value)
    }
}

impl From<Fx> for Number {
    fn from(value: Fx) -> Self {
        Self(i64::from(value.to_bits()) << 16)
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        Self::new(value)
    }
}

impl From<f32> for Number {
    #[inline]
    fn from(value: f32) -> Self {
        Self::new(value.into())
    }
}

impl Add for Number {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Number {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul for Number {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = i128::from(self.0) * i128::from(other.0);
        Self::nearest((product + (1 << 31) + (product >> 127)) >> 32)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&fixed::types::I32F32::from_bits(self.0), formatter)
    }
}
