use core::cmp::Ordering;
use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};
use fixed::types::I16F16;

/// A number with 16 whole and 16 fractional bits: -32,768 to 32,768 in steps of 1/65,536.
///
/// Sums are exact, products are rounded to the nearest step, and quotients towards zero. Every
/// result saturates, division by zero included, and so does an operand of another type.
///
/// ```
/// use pyrotick::Fx;
///
/// assert_eq!(Fx::from(1.5) * 3, 4.5);
/// assert!(Fx::from(200).clamp(-150, 150) < 151);
/// assert_eq!(Fx::from(30_000) + 30_000, Fx::MAX);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fx(I16F16);

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(I16F16::ZERO);
    /// 1.
    pub const ONE: Self = Self(I16F16::ONE);
    /// -32,768.
    pub const MIN: Self = Self(I16F16::MIN);
    /// One step under 32,768.
    pub const MAX: Self = Self(I16F16::MAX);

    /// The nearest number to `value`, or 0 for NaN. In a `const` it links no float routines.
    pub const fn new(value: f64) -> Self {
        Self::from_bits((value * 65_536.0 + 0.5_f64.copysign(value)) as i32)
    }

    /// A whole number.
    pub const fn from_int(value: i32) -> Self {
        Self::from_bits(saturate((value as i64) << 16))
    }

    /// The number `bits / 65,536`.
    pub const fn from_bits(bits: i32) -> Self {
        Self(I16F16::from_bits(bits))
    }

    /// This number times 65,536.
    pub const fn to_bits(self) -> i32 {
        self.0.to_bits()
    }

    /// The nearest `f32`.
    pub const fn to_f32(self) -> f32 {
        self.to_bits() as f32 / 65_536.0
    }

    /// The same number as an `f64`.
    pub const fn to_f64(self) -> f64 {
        self.to_bits() as f64 / 65_536.0
    }

    /// The largest whole number that is not above this one.
    pub const fn floor(self) -> i32 {
        self.to_bits() >> 16
    }

    /// The nearest whole number; halves go away from zero.
    pub const fn round(self) -> i32 {
        round_shift(self.to_bits() as i64, 16) as i32
    }

    /// The distance from zero.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The lesser of the two.
    #[must_use]
    #[inline]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Ord::min(self, other.into())
    }

    /// The greater of the two.
    #[must_use]
    #[inline]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Ord::max(self, other.into())
    }

    /// The nearest number from `min` to `max`, or `max` if that is the lesser.
    #[must_use]
    #[inline]
    pub fn clamp(self, min: impl Into<Self>, max: impl Into<Self>) -> Self {
        self.max(min).min(max)
    }

    /// The square root, rounded down, or 0 for a negative number.
    #[must_use]
    pub const fn sqrt(self) -> Self {
        // `saturating_sqrt` panics on a negative number.
        match self.0.checked_sqrt() {
            Some(root) => Self(root),
            None => Self::ZERO,
        }
    }

    /// The number that lies `fraction` of the way from this one to `end`.
    #[must_use]
    pub const fn lerp(self, end: Self, fraction: Self) -> Self {
        let start = self.to_bits() as i64;
        let way = (end.to_bits() as i64 - start) * fraction.to_bits() as i64;
        Self::from_bits(saturate(start + round_shift(way, 16)))
    }
}

/// The sign, the whole part and the ten-thousandths, rounded.
#[cfg(any(test, feature = "defmt"))]
pub(crate) fn decimal(number: Fx) -> (&'static str, u32, u32) {
    let size = number.to_bits().unsigned_abs();
    let (whole, fraction) = (size >> 16, ((size & 0xffff) * 10_000 + (1 << 15)) >> 16);
    let sign = if number < Fx::ZERO { "-" } else { "" };
    if fraction == 10_000 { (sign, whole + 1, 0) } else { (sign, whole, fraction) }
}

/// The nearest `i32`.
pub(crate) const fn saturate(value: i64) -> i32 {
    if value > i32::MAX as i64 {
        i32::MAX
    } else if value < i32::MIN as i64 {
        i32::MIN
    } else {
        value as i32
    }
}

/// `value / 2^bits` to the nearest whole number. Halves go away from zero, so no sign is favoured.
#[inline(always)]
pub(crate) const fn round_shift(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fx {
            #[inline]
            fn from(value: $integer) -> Self {
                Self(I16F16::saturating_from_num(value))
            }
        }
    )*};
}
from_integers!(i8, i16, i32, u8, u16, u32, usize);

impl From<f32> for Fx {
    #[inline]
    fn from(value: f32) -> Self {
        Self::new(value.into())
    }
}

impl From<f64> for Fx {
    #[inline]
    fn from(value: f64) -> Self {
        Self::new(value)
    }
}

impl From<Fx> for f64 {
    #[inline]
    fn from(value: Fx) -> Self {
        value.to_f64()
    }
}

impl<T: Into<Self>> Add<T> for Fx {
    type Output = Self;

    fn add(self, other: T) -> Self {
        Self(self.0.saturating_add(other.into().0))
    }
}

impl<T: Into<Self>> Sub<T> for Fx {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0.saturating_sub(other.into().0))
    }
}

impl<T: Into<Self>> Mul<T> for Fx {
    type Output = Self;

    // `fixed` floors its products, which pulls everything that is scaled up and to the left.
    fn mul(self, other: T) -> Self {
        let product = i64::from(self.to_bits()) * i64::from(other.into().to_bits());
        Self::from_bits(saturate(round_shift(product, 16)))
    }
}

impl<T: Into<Self>> Div<T> for Fx {
    type Output = Self;

    fn div(self, other: T) -> Self {
        let dividend = i64::from(self.to_bits()) << 16;
        let quotient = dividend.checked_div(other.into().to_bits().into());
        Self::from_bits(saturate(quotient.unwrap_or(dividend.signum() * i64::MAX)))
    }
}

impl Neg for Fx {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl<T: Into<Self>> AddAssign<T> for Fx {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Self>> SubAssign<T> for Fx {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl<T: Into<Self>> MulAssign<T> for Fx {
    fn mul_assign(&mut self, other: T) {
        *self = *self * other;
    }
}

impl<T: Into<Self>> DivAssign<T> for Fx {
    fn div_assign(&mut self, other: T) {
        *self = *self / other;
    }
}

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, Add::add)
    }
}

macro_rules! compare_with {
    ($($number:ty),*) => {$(
        /// With the nearest `Fx` to the number, as in arithmetic.
        impl PartialEq<$number> for Fx {
            #[inline]
            fn eq(&self, other: &$number) -> bool {
                *self == Self::from(*other)
            }
        }

        impl PartialOrd<$number> for Fx {
            #[inline]
            fn partial_cmp(&self, other: &$number) -> Option<Ordering> {
                Some(self.cmp(&Self::from(*other)))
            }
        }
    )*};
}
compare_with!(i32, f64);

impl fmt::Display for Fx {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_logged_to_four_places() {
        for bits in [0, 1, -1, 65_535, -98_304, 205_887, i32::MIN, i32::MAX] {
            let (sign, whole, fraction) = decimal(Fx::from_bits(bits));
            let exact = f64::from(bits) / 65_536.0;
            assert_eq!(format!("{sign}{whole}.{fraction:04}"), format!("{exact:.4}"));
        }
    }
}
