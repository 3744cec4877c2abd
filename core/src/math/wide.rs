//! Arithmetic of 128 bits. A 32-bit processor has no routines for it, so the compiler would write a kilobyte of
//! code in each place that divides.

#[inline(never)]
pub(crate) const fn wide_div(dividend: u128, divisor: u128) -> u128 {
    dividend / divisor
}

pub(crate) const fn wide_div_ceil(dividend: u128, divisor: u128) -> u128 {
    if dividend == 0 { 0 } else { wide_div(dividend - 1, divisor) + 1 }
}

/// Rounds towards zero, as `/` does.
pub(crate) const fn wide_div_signed(dividend: i128, divisor: i128) -> i128 {
    let size = wide_div(dividend.unsigned_abs(), divisor.unsigned_abs()) as i128;
    if (dividend < 0) == (divisor < 0) { size } else { -size }
}

/// The root of a `number`, rounded down. The library's is faster, and takes a kilobyte more.
#[cfg_attr(not(smallest), inline)]
pub(crate) const fn square_root(number: u64) -> u64 {
    if cfg!(smallest) { root_bit_by_bit(number) } else { number.isqrt() }
}

const fn root_bit_by_bit(mut rest: u64) -> u64 {
    let (mut root, mut bit) = (0, 1 << 62);
    while bit != 0 {
        let trial = root + bit;
        root >>= 1;
        if rest >= trial {
            (rest, root) = (rest - trial, root + bit);
        }
        bit >>= 2;
    }
    root
}

/// The root of a `number`, rounded down, by Newton's method from that of its highest bits.
pub(crate) const fn wide_sqrt(number: u128) -> u128 {
    let shift = (64_u32.saturating_sub(number.leading_zeros())).div_ceil(2);
    let mut root =
        (square_root((number >> (2 * shift)) as u64) as u128 + (shift > 0) as u128) << shift;
    while shift > 0 && wide_div(number, root) < root {
        root = root.midpoint(wide_div(number, root));
    }
    root
}

#[inline(never)]
pub(crate) const fn wide_mul(one: i128, other: i128) -> i128 {
    one * other
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn they_equal_the_operators(one: i128, other: i128, shifts in [0..127_u32, 0..127]) {
            let (one, other) = (one >> shifts[0], (other >> shifts[1]) | 1);
            let (size, other_size) = (one.unsigned_abs(), other.unsigned_abs());
            prop_assert_eq!(wide_div_signed(one, other), one / other);
            prop_assert_eq!(wide_div_ceil(size, other_size), size.div_ceil(other_size));
            let square = size.isqrt().pow(2);
            for number in [size, square, square.saturating_sub(1)] {
                prop_assert_eq!(wide_sqrt(number), number.isqrt());
                prop_assert_eq!(root_bit_by_bit(number as u64), (number as u64).isqrt());
            }
        }
    }
}
