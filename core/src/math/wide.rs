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

#[inline(never)]
pub(crate) const fn wide_mul(one: i128, other: i128) -> i128 {
    one * other
}
