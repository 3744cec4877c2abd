//! Integer lanes, so that a kernel is written once and runs at any width.
//!
//! A kernel is a plain function over `L: Lanes`. With [`One`] it is the scalar path; with [`Wide`]
//! it is AVX2, NEON or simd128, and with [`Broad`] two of those. All arithmetic wraps, so every width
//! gives the same bits.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use bytemuck::Pod;

mod halves;
mod one;
mod operators;
#[cfg(not(target_os = "none"))]
mod twin;
#[cfg_attr(
    not(all(
        feature = "simd",
        any(
            all(target_arch = "wasm32", target_feature = "simd128"),
            all(any(unix, windows), any(target_arch = "x86_64", target_arch = "aarch64"))
        )
    )),
    path = "no_wide.rs"
)]
mod wide;

pub(crate) use halves::{Halves, Packing};
pub(crate) use one::One;
pub(crate) use wide::{Wide, enter, wide};

/// The lanes for long kernels. Where code has to be small, they are only [`Wide`].
#[cfg(not(any(target_arch = "wasm32", target_os = "none")))]
pub(crate) type Broad = twin::Twin<Wide>;
#[cfg(any(target_arch = "wasm32", target_os = "none"))]
pub(crate) type Broad = Wide;

#[inline(always)]
pub(crate) fn broaden(lanes: Wide) -> Broad {
    #[cfg(not(any(target_arch = "wasm32", target_os = "none")))]
    let lanes = twin::Twin(lanes, lanes);
    lanes
}

/// Two vectors even in a download, for the kernels that every particle runs through. A browser sets up
/// each constant anew in every turn of a loop, so fewer turns are worth their size there.
#[inline(always)]
pub(crate) fn double(lanes: Wide) -> impl Lanes {
    #[cfg(not(target_os = "none"))]
    let lanes = twin::Twin(lanes, lanes);
    lanes
}

/// The instructions that stepping and blending use here: `"avx2"`, `"neon"`, `"simd128"` or
/// `"scalar"`.
pub fn vector_path() -> &'static str {
    if wide().is_some() { wide::NAME } else { "scalar" }
}

/// Evaluates `$body` with `$lanes` bound to the widest lanes that the processor has, or
/// after `broad` to [`Broad`] ones, or after `double` to those of [`double`].
///
/// Only code that is inlined into `$body` is compiled for those instructions, so kernels and all
/// that they call are `#[inline(always)]`.
macro_rules! widest {
    ($lanes:ident => $body:expr) => {
        $crate::simd::widest!($lanes as core::convert::identity => $body)
    };
    (broad $lanes:ident => $body:expr) => {
        $crate::simd::widest!($lanes as $crate::simd::broaden => $body)
    };
    (double $lanes:ident => $body:expr) => {
        $crate::simd::widest!($lanes as $crate::simd::double => $body)
    };
    ($lanes:ident as $convert:path => $body:expr) => {
        match $crate::simd::wide() {
            Some(wide) => $crate::simd::enter(
                wide,
                #[inline(always)]
                || {
                    let $lanes = $convert(wide);
                    $body
                },
            ),
            None => {
                let $lanes = $crate::simd::One(0);
                $body
            }
        }
    };
}
pub(crate) use widest;

/// Every other byte of a lane. Each then has 16 bits of room, so one multiply serves two of them.
pub(crate) const EVEN: i32 = 0x00ff_00ff;
/// What rounds both of those products.
pub(crate) const HALVES: i32 = 0x0080_0080;

/// Four bytes in memory that make one lane.
pub(crate) trait Word: Pod {}

impl Word for u32 {}
/// Pixels, which callers need not align.
impl Word for [u8; 4] {}

/// The operators of lanes, with other lanes or with one number for all.
pub(crate) trait Operators<T>:
    Sized
    + Add<T, Output = Self>
    + Sub<T, Output = Self>
    + Mul<T, Output = Self>
    + BitAnd<T, Output = Self>
    + BitOr<T, Output = Self>
    + BitXor<T, Output = Self>
{
}

/// One or more `i32`s that are worked on together. `>>` keeps the sign.
///
/// Having a value proves that the processor runs its instructions, so even the constructors take
/// one, and ignore what it holds.
pub(crate) trait Lanes:
    Copy + Operators<Self> + Operators<i32> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    const LEN: usize;
    type Mask: Mask;

    fn splat(self, value: i32) -> Self;
    /// `LEN` words from `at`.
    fn load<W: Word>(self, words: &[W], at: usize) -> Self;
    /// `LEN` bytes from `at`, one to a lane.
    fn load_bytes(self, bytes: &[u8], at: usize) -> Self;
    /// The four fields of `LEN` records.
    fn load_records(self, words: &[u32]) -> [Self; 4];
    /// The numbers from 0 up to `LEN`.
    fn indices(self) -> Self;

    /// The words at the indices in the lanes, or 0 where there is none.
    fn gather(self, words: &[u32]) -> Self;
    /// As `gather`, with the word after each too.
    fn gather_pairs(self, words: &[u32]) -> [Self; 2];
    /// As `gather_pairs` from both `rows`, at `LEN` `indices` that have to be within them.
    #[inline(always)]
    fn load_pairs(self, rows: [&[u32]; 2], indices: &[u32]) -> [[Self; 2]; 2] {
        let at = self.load(indices, 0);
        [at.gather_pairs(rows[0]), at.gather_pairs(rows[1])]
    }

    fn store<W: Word>(self, words: &mut [W], at: usize);
    /// The low byte of each lane.
    fn store_bytes(self, bytes: &mut [u8], at: usize);
    /// Stores the chosen lanes, in order, from `at`. The rest of the `LEN` words become garbage.
    fn store_chosen(self, chosen: Self::Mask, words: &mut [u32], at: usize);
    /// Stores `LEN` records of four words, one from each of `fields`.
    fn store_records(fields: [Self; 4], words: &mut [u32]);

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self;
    /// A bit for each lane, with the first lowest.
    fn bits(mask: Self::Mask) -> u64;
    /// `>>` that takes the lanes as unsigned.
    fn shift_down(self, bits: u32) -> Self;
    /// The products of the two 16-bit halves of each lane.
    fn mul_halves(self, other: Self) -> Self;
    /// The sums of the four bytes of each lane, each stopping at 255.
    fn add_bytes(self, other: Self) -> Self;
    /// Each of the four bytes times `weight / 256`, rounded. A weight is from 0 to 256.
    fn dim(self, weight: Self) -> Self;
    /// Each of the four bytes `weight / 256` of the way to that of `other`, rounded.
    fn mix(self, other: Self, weight: Self) -> Self;
    /// The product of two weights, rounded.
    fn weigh(self, other: Self) -> Self;
    /// The quotients, rounded down, of lanes from 0 to 2²⁴ by ones from 1 to 2¹⁶.
    fn divide(self, divisor: Self) -> Self;
    /// The power of two that brings a lane over 0 up to 31 bits.
    fn headroom(self) -> Self;

    /// Hints that what lies at `address`, if anything does, will soon be used.
    #[inline(always)]
    fn prefetch(self, _address: *const [u8; 4]) {}

    /// Each lane through a function that has no form on lanes.
    #[inline(always)]
    fn map(self, mut function: impl FnMut(i32) -> i32) -> Self {
        let mut words = [0_u32; Broad::LEN];
        self.store(&mut words, 0);
        words[..Self::LEN].iter_mut().for_each(|word| *word = function(*word as i32) as u32);
        self.load(&words, 0)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.max(self.splat(0) - self)
    }

    #[inline(always)]
    fn clamp(self, min: i32, max: i32) -> Self {
        self.max(self.splat(min)).min(self.splat(max))
    }

    /// Negated where `other` is negative. Where that is 0, `self` must be too.
    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        let sign = other >> 31;
        (self ^ sign) - sign
    }

    /// Whether it is under `min` or over `max`, which must be in order.
    #[inline(always)]
    fn is_outside(self, [min, max]: [i32; 2]) -> Self::Mask {
        // One unsigned comparison, made signed by moving both sides half way round.
        (self + i32::MIN.wrapping_sub(min)).greater(self.splat(max.wrapping_sub(min) ^ i32::MIN))
    }

    /// `self * factor / 256`, rounded alike for both signs, for a `factor` from 0 to 256 and any `self`.
    #[cfg_attr(not(smallest), inline(always))]
    fn scale(self, factor: Self) -> Self {
        (self >> 8) * factor + (((self & 255) * factor + 128 + (self >> 31)) >> 8)
    }
}

/// How much of `len` is whole vectors.
#[inline(always)]
pub(crate) fn whole_vectors<L: Lanes>(len: usize) -> usize {
    len - len % L::LEN
}

#[inline(always)]
fn word_at(words: &[u32], index: i32) -> u32 {
    words.get(index as usize).copied().unwrap_or(0)
}

/// A yes or no for each lane.
pub(crate) trait Mask: Copy + BitOr<Output = Self> + core::ops::Not<Output = Self> {
    fn any(self) -> bool;
    fn count(self) -> usize;
}
