//! Division and roots by multiplying, for drawing. A Cortex-M0 has no divider, and takes hundreds of
//! instructions over a quotient of 64 bits.

/// One over a positive number, to about one part in 2¹⁵. That of a power of two is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inverse {
    /// From 2¹⁴ to 2¹⁵.
    mantissa: i32,
    /// The inverse is the mantissa over 2 to this power.
    exponent: u32,
}

impl Inverse {
    /// Takes 0 as 1.
    pub(crate) fn of(number: u32) -> Self {
        let zeros = leading_zeros(number | 1);
        // From 2¹⁵ up to 2¹⁶.
        let top = (number.max(1) << zeros >> 16) as i32;
        // A line's guess, and two steps of Newton's method.
        let mut mantissa = 46_261 - ((top * 15_420) >> 15);
        for _ in 0..2 {
            let error = ((1 << 30) - top * mantissa) >> 11;
            mantissa += (mantissa * error + (1 << 18)) >> 19;
        }
        Self { mantissa, exponent: 46 - zeros }
    }

    /// One over the square root of `number`, which is taken as at least 1.
    pub(crate) fn of_root(number: u32) -> Self {
        let zeros = leading_zeros(number | 1) & !1;
        // From 2¹⁴ up to 2¹⁶.
        let top = number.max(1) << zeros >> 16;
        // A parabola's guess, and two steps of Newton's method.
        let slope = 53_821 - ((top * 26_843) >> 16);
        let mut mantissa = 43_755 - ((top * slope) >> 16) as i32;
        for _ in 0..2 {
            let root = (top * mantissa as u32) >> 14;
            let error = ((1 << 30) - root as i32 * mantissa) >> 11;
            mantissa += (mantissa * error + (1 << 19)) >> 20;
        }
        Self { mantissa: mantissa.min(1 << 15), exponent: 30 - zeros / 2 }
    }

    /// `number` times this inverse, times 2 to the power of `bits`, which is at most 30. It is rounded down.
    pub(crate) fn times(self, number: i32, bits: u32) -> i64 {
        let (high, low) = ((number >> 16) * self.mantissa, (number & 0xffff) * self.mantissa);
        ((i64::from(high) << 32) + (i64::from(low) << 16)) >> (self.exponent + 16 - bits)
    }

    /// Like [`times`](Self::times) in 32 bits, for a `number` within ±2¹⁵ and any `bits`. It stops at ±2³⁰.
    pub(crate) fn times_short(self, number: i32, bits: u32) -> i32 {
        let product = number * self.mantissa;
        match bits.checked_sub(self.exponent) {
            Some(more) => product.clamp(-(1 << 30 >> more), 1 << 30 >> more) << more,
            None => product >> (self.exponent - bits),
        }
    }

    /// `number` times this inverse, rounded. The result must be under 2¹⁵.
    #[inline(always)]
    pub(crate) fn rounded(self, number: i32) -> i32 {
        if self.exponent < 17 {
            return (number * self.mantissa + (1 << self.exponent >> 1)) >> self.exponent;
        }
        let product = (number >> 15) * self.mantissa + (((number & 0x7fff) * self.mantissa) >> 15);
        ((product >> (self.exponent - 16)) + 1) >> 1
    }
}

/// Of a number that is not 0. Small processors have no instruction for it, and the standard routine is slower.
#[inline(always)]
fn leading_zeros(number: u32) -> u32 {
    static OF_NIBBLES: [u8; 16] = [4, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    if cfg!(not(target_os = "none")) {
        return number.leading_zeros();
    }
    let skip = |(number, zeros): (u32, u32), bits: u32| {
        if number >> (32 - bits) == 0 { (number << bits, zeros + bits) } else { (number, zeros) }
    };
    let (number, zeros) = skip(skip(skip((number, 0), 16), 8), 4);
    zeros + u32::from(OF_NIBBLES[number as usize >> 28])
}

/// `number` times a `factor` in Q16.16, rounded, and stopping at ±2³⁰.
pub(crate) fn scaled(number: i32, factor: i32) -> i32 {
    const MOST: i32 = 1 << 30;
    // Nearly every length is this short, and then 32 bits are enough.
    if i32::from(number as i16) == number {
        return (factor >> 16) * number + (((((factor & 0xffff) * number) >> 15) + 1) >> 1);
    }
    ((i64::from(number) * i64::from(factor) + (1 << 15)) >> 16).clamp((-MOST).into(), MOST.into())
        as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inverses_are_near_those_of_floats() {
        let spread = (0..200_000_u32).map(|at| at.wrapping_mul(0x9e37_79b1) >> (at % 32));
        for number in (1..70_000).chain(spread).chain([u32::MAX]).filter(|&number| number > 0) {
            let value = |inverse: Inverse| inverse.times(1 << 30, 30) as f64 / 2_f64.powi(60);
            let (plain, root) = (value(Inverse::of(number)), value(Inverse::of_root(number)));
            assert!((plain * f64::from(number) - 1.0).abs() < 6e-5, "{number}");
            assert!((root * f64::from(number).sqrt() - 1.0).abs() < 6e-5, "{number}");
        }
        assert!(
            (0..32).all(|bits| Inverse::of(1 << bits).times(-5 << 8, 24) == (-5 << 32) >> bits)
        );
    }
}
