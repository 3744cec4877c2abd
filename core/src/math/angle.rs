use core::f64::consts::{FRAC_PI_2, TAU};
use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use super::{Fx, round_shift, saturate};
use crate::simd::Lanes;

/// A direction, in 2³² steps to the turn. 0 is +x, angles grow clockwise on screen, and they wrap.
///
/// ```
/// use pyrotick::{Angle, Fx};
///
/// assert_eq!(Angle::degrees(30.0).sin(), Fx::from(0.5));
/// assert_eq!(Angle::degrees(-90.0), Angle::UP);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(u32);

const TURN: f64 = (1_u64 << 32) as f64;
const QUARTER: u32 = 1 << 30;

impl Angle {
    pub(crate) fn from_fixed_degrees(degrees: Fx) -> Self {
        Self::from_bits(((i64::from(degrees.to_bits()) << 16) / 360) as u32)
    }

    /// 0°.
    pub const RIGHT: Self = Self(0);
    /// 90°.
    pub const DOWN: Self = Self(QUARTER);
    /// 180°.
    pub const LEFT: Self = Self(2 * QUARTER);
    /// 270°.
    pub const UP: Self = Self(3 * QUARTER);

    /// The fractional bits of [`Self::unit`].
    pub(crate) const UNIT_BITS: u32 = 30;

    /// The nearest angle, or 0 for NaN. In a `const` it links no float routines.
    pub const fn degrees(degrees: f64) -> Self {
        Self((degrees % 360.0 / 360.0 * TURN + 0.5_f64.copysign(degrees)) as i64 as u32)
    }

    /// The nearest angle to that many radians, or 0 for NaN.
    pub const fn radians(radians: f64) -> Self {
        Self::degrees(radians.to_degrees())
    }

    /// The angle that is `bits / 2³²` of a turn.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// This angle in 2³² steps to the turn.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// This angle from 0 up to 360.
    pub const fn to_degrees(self) -> f64 {
        self.0 as f64 / TURN * 360.0
    }

    /// This angle from 0 to 360, for a caller that has no floats.
    #[doc(hidden)]
    pub const fn fixed_degrees(self) -> Fx {
        Fx::from_bits(round_shift(self.0 as i64 * 360, 16) as i32)
    }

    /// This angle from 0 up to 2π.
    pub const fn to_radians(self) -> f64 {
        self.0 as f64 / TURN * TAU
    }

    /// The sine, within one step of [`Fx`] (0.000016).
    pub fn sin(self) -> Fx {
        Fx::from_bits(round_shift(sine(self.0).into(), Self::UNIT_BITS - 16) as i32)
    }

    /// The cosine, within one step of [`Fx`] (0.000016).
    pub fn cos(self) -> Fx {
        (self + Self::DOWN).sin()
    }

    /// The cosine and the sine, within 5 millionths.
    #[inline]
    pub(crate) fn unit(self) -> [i32; 2] {
        [sine(self.0.wrapping_add(QUARTER)), sine(self.0)]
    }

    /// The x and y parts of a length in this direction, in the length's own unit.
    #[inline]
    pub(crate) fn project(self, length: i32) -> [i32; 2] {
        let part =
            |unit: i32| saturate(round_shift(i64::from(unit) * i64::from(length), Self::UNIT_BITS));
        let [cos, sin] = self.unit();
        [part(cos), part(sin)]
    }

    /// `length` times the sine of `angle`, for a length up to 2²⁶: what [`Self::project`] gives to
    /// within rounding, with products that fit 32 bits.
    #[inline(always)]
    pub(crate) fn times_sine<L: Lanes>(angle: L, length: L) -> L {
        let in_half = angle & i32::MAX;
        let in_quadrant = angle.splat(QUARTER as i32) - (in_half - QUARTER as i32).abs();
        let [low, high] = (in_quadrant >> 22).gather_pairs(bytemuck::cast_slice(&SINES));
        let height = low + ((((high - low) >> 7) * ((in_quadrant >> 7) & 0x7fff)) >> 8);
        let [[a, b], [c, d]] =
            [[height >> 15, height & 0x7fff], [length.abs() >> 15, length.abs() & 0x7fff]];
        let size = a * c + ((a * d + b * c + ((b * d) >> 15) + (1 << 14)) >> 15);
        let sign = (angle ^ length) >> 31;
        (size ^ sign) - sign
    }

    /// The direction of (`x`, `y`). Folding into one octant keeps axes, diagonals and mirror images
    /// exact.
    pub(super) fn of(x: i32, y: i32) -> Self {
        let (across, down) = (x.unsigned_abs(), y.unsigned_abs());
        let in_quadrant = if down <= across {
            arctangent(down, across)
        } else {
            QUARTER - arctangent(across, down)
        };
        let in_half = if x < 0 { 2 * QUARTER - in_quadrant } else { in_quadrant };
        Self(if y < 0 { in_half.wrapping_neg() } else { in_half })
    }
}

/// A quarter of a sine wave in 256 steps. The last entry doubles the peak, so that a lookup at the
/// peak has a neighbour.
pub(crate) static SINES: [i32; 258] = {
    let mut table = [1 << Angle::UNIT_BITS; 258];
    let mut step = 0;
    while step < 256 {
        let x = step as f64 / 256.0 * FRAC_PI_2;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 24.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = (sum * (1 << Angle::UNIT_BITS) as f64 + 0.5) as i32;
        step += 1;
    }
    table
};

#[inline]
fn sine(angle: u32) -> i32 {
    let in_half = angle % (2 * QUARTER);
    let in_quadrant = in_half.min(2 * QUARTER - in_half);
    let (step, between) = ((in_quadrant >> 22) as usize, in_quadrant % (1 << 22));
    let rise = i64::from(SINES[step + 1] - SINES[step]) * i64::from(between);
    let height = SINES[step] + (rise >> 22) as i32;
    if angle < 2 * QUARTER { height } else { -height }
}

/// The angles whose tangents are 1/2, 1/4, 1/8 and so on.
static HALVING_ANGLES: [i32; 24] = {
    let mut table = [0; 24];
    let mut index = 0;
    while index < table.len() {
        let x = 1.0 / (2 << index) as f64;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 48.0 {
            sum += term / power;
            term *= -x * x;
            power += 2.0;
        }
        table[index] = (sum / TAU * TURN + 0.5) as i32;
        index += 1;
    }
    table
};

/// The angle of a slope from 0 to 1, by CORDIC: shifts and sums only, which any processor has.
fn arctangent(rise: u32, run: u32) -> u32 {
    if rise == 0 {
        return 0;
    }
    if rise == run {
        return QUARTER / 2;
    }
    // As large as leaves room for the growth of the vector while it turns.
    let widen = |part: u32| (part << run.leading_zeros() >> 2) as i32;
    let (mut x, mut y, mut angle) = (widen(run), widen(rise), 0);
    for (shift, turn) in (1..).zip(&HALVING_ANGLES) {
        let side = if y < 0 { -1 } else { 1 };
        (x, y) = (x + side * (y >> shift), y - side * (x >> shift));
        angle += side * turn;
    }
    angle.clamp(0, QUARTER as i32 / 2) as u32
}

impl Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul<i32> for Angle {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u32))
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Debug for Angle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}°", self.fixed_degrees())
    }
}
