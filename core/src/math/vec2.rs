use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::{Angle, Fx, round_shift, saturate};

/// A position or a displacement, with x to the right and y down.
///
/// Functions take `impl Into<Vec2>`, so pairs, arrays and `mint` types of integers or floats serve.
///
/// ```
/// use pyrotick::{Fx, Vec2};
///
/// assert_eq!((Vec2::from([1.5, 2.0]) * 2).length(), Fx::from(5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Down.
    pub y: Fx,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self { x: Fx::ZERO, y: Fx::ZERO };

    /// The nearest vector to (`x`, `y`). In a `const` it links no float routines.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x: Fx::new(x), y: Fx::new(y) }
    }

    /// The vector of that length and direction, each part within 5 millionths of the length and
    /// one step of [`Fx`].
    pub fn polar(length: impl Into<Fx>, direction: Angle) -> Self {
        Self::from_bits(direction.project(length.into().to_bits()))
    }

    pub(crate) const fn from_bits([x, y]: [i32; 2]) -> Self {
        Self { x: Fx::from_bits(x), y: Fx::from_bits(y) }
    }

    pub(crate) const fn to_bits(self) -> [i32; 2] {
        [self.x.to_bits(), self.y.to_bits()]
    }

    /// The length, rounded down to a step of [`Fx`].
    pub fn length(self) -> Fx {
        Fx::from_bits(saturate(super::wide::square_root(self.length_squared_bits()) as i64))
    }

    pub(crate) fn length_squared_bits(self) -> u64 {
        let [x, y] = self.to_bits().map(|part| u64::from(part.unsigned_abs()));
        x * x + y * y
    }

    /// How far it is to `other`.
    pub fn distance(self, other: impl Into<Self>) -> Fx {
        (self - other).length()
    }

    /// The vector of that length in this direction. The zero vector stays as it is.
    #[must_use]
    pub fn with_length(self, length: impl Into<Fx>) -> Self {
        if self == Self::ZERO { self } else { Self::polar(length, self.angle()) }
    }

    /// The direction, within 0.0001°. That of the zero vector is 0.
    pub fn angle(self) -> Angle {
        Angle::of(self.x.to_bits(), self.y.to_bits())
    }

    /// This vector turned clockwise, each part within 7 millionths of the length and one step.
    #[must_use]
    pub fn rotated(self, angle: Angle) -> Self {
        let [cos, sin] = angle.unit().map(i64::from);
        let [x, y] = self.to_bits().map(i64::from);
        let turned = [x * cos - y * sin, x * sin + y * cos];
        Self::from_bits(turned.map(|part| saturate(round_shift(part, Angle::UNIT_BITS))))
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        let half_product = |a: Fx, b: Fx| i64::from(a.to_bits()) * i64::from(b.to_bits()) / 2;
        let half_sum = half_product(self.x, other.x) + half_product(self.y, other.y);
        Fx::from_bits(saturate(round_shift(half_sum, 15)))
    }

    /// The point that lies `fraction` of the way from this one to `end`.
    #[must_use]
    pub const fn lerp(self, end: Self, fraction: Fx) -> Self {
        Self { x: self.x.lerp(end.x, fraction), y: self.y.lerp(end.y, fraction) }
    }

    /// `[x, y]` as floats.
    #[inline]
    pub const fn to_f32(self) -> [f32; 2] {
        [self.x.to_f32(), self.y.to_f32()]
    }
}

impl<X: Into<Fx>, Y: Into<Fx>> From<(X, Y)> for Vec2 {
    fn from((x, y): (X, Y)) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl<T: Into<Fx>> From<[T; 2]> for Vec2 {
    fn from([x, y]: [T; 2]) -> Self {
        (x, y).into()
    }
}

impl<T: Into<Fx>> From<mint::Point2<T>> for Vec2 {
    fn from(point: mint::Point2<T>) -> Self {
        (point.x, point.y).into()
    }
}

impl<T: Into<Fx>> From<mint::Vector2<T>> for Vec2 {
    fn from(vector: mint::Vector2<T>) -> Self {
        (vector.x, vector.y).into()
    }
}

impl From<Vec2> for mint::Point2<f32> {
    fn from(point: Vec2) -> Self {
        point.to_f32().into()
    }
}

impl From<Vec2> for mint::Vector2<f32> {
    fn from(vector: Vec2) -> Self {
        vector.to_f32().into()
    }
}

impl<T: Into<Self>> Add<T> for Vec2 {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other = other.into();
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<T: Into<Self>> Sub<T> for Vec2 {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        let other = other.into();
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<T: Into<Fx>> Mul<T> for Vec2 {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        let factor = factor.into();
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl<T: Into<Fx>> Div<T> for Vec2 {
    type Output = Self;

    fn div(self, divisor: T) -> Self {
        let divisor = divisor.into();
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<T: Into<Self>> AddAssign<T> for Vec2 {
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<T: Into<Self>> SubAssign<T> for Vec2 {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl<T: Into<Fx>> MulAssign<T> for Vec2 {
    fn mul_assign(&mut self, factor: T) {
        *self = *self * factor;
    }
}

impl<T: Into<Fx>> DivAssign<T> for Vec2 {
    fn div_assign(&mut self, divisor: T) {
        *self = *self / divisor;
    }
}
