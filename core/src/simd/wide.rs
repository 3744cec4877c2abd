//! The vector path: lanes on `fearless_simd`.

use fearless_simd::Level;
use fearless_simd::prelude::*;

use super::operators::operators;
use super::{EVEN, Halves, Lanes, Mask, Packing, Word, word_at};

#[cfg(target_arch = "x86_64")]
mod target {
    pub(super) use fearless_simd::x86::Avx2 as Token;
    pub(super) type Choice = fearless_simd::mask32x8<Token>;
    pub(crate) const NAME: &str = "avx2";
    pub(super) const DETECT: fn(super::Level) -> Option<Token> = super::Level::as_avx2;

    use core::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn prefetch(_avx2: Avx2, address: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn with_sign_of(_avx2: Avx2, size: __m256i, sign: __m256i) -> __m256i {
            _mm256_sign_epi32(size, sign)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn times(_avx2: Avx2, one: __m256i, other: __m256i) -> __m256i {
            _mm256_mulhrs_epi16(one, other)
        }
    );
}

#[cfg(target_arch = "aarch64")]
mod target {
    pub(super) use fearless_simd::aarch64::Neon as Token;
    pub(super) type Choice = fearless_simd::mask32x4<Token>;
    pub(crate) const NAME: &str = "neon";
    pub(super) const DETECT: fn(super::Level) -> Option<Token> = super::Level::as_neon;

    use core::arch::aarch64::{int16x8_t, vqrdmulhq_s16};

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn times(_neon: Neon, one: int16x8_t, other: int16x8_t) -> int16x8_t {
            vqrdmulhq_s16(one, other)
        }
    );
}

#[cfg(target_arch = "wasm32")]
mod target {
    pub(super) use fearless_simd::wasm32::WasmSimd128 as Token;
    pub(super) type Choice = fearless_simd::mask32x4<Token>;
    pub(crate) const NAME: &str = "simd128";
    pub(super) const DETECT: fn(super::Level) -> Option<Token> = super::Level::as_wasm_simd128;

    use core::arch::wasm32::{i16x8_q15mulr_sat, v128};

    #[inline(always)]
    pub(super) fn times(_: Token, one: v128, other: v128) -> v128 {
        i16x8_q15mulr_sat(one, other)
    }
}

pub(super) use target::NAME;
use target::{Choice, Token};

type Signed = <Token as Simd>::i32s;
type Unsigned = <Token as Simd>::u32s;
type Floats = <Token as Simd>::f32s;
type Shorts = <Token as Simd>::i16s;
type UnsignedShorts = <Token as Simd>::u16s;
type Octets = <Token as Simd>::u8s;

/// As many lanes as a vector register holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide(Signed);

/// Wide lanes, if this processor has them.
#[inline(always)]
pub(crate) fn wide() -> Option<Wide> {
    let token = target::DETECT(Level::new())?;
    Some(Wide(Signed::load_array(token, [0; Signed::LEN])))
}

/// Runs `kernel`, compiled for the instructions of `lanes`.
#[inline(always)]
pub(crate) fn enter<R>(lanes: Wide, kernel: impl FnOnce() -> R) -> R {
    lanes.0.token().vectorize(kernel)
}

operators!([] Wide, i32, [0], add sub mul);

impl Lanes for Wide {
    const LEN: usize = Signed::LEN;
    type Mask = Choice;

    #[inline(always)]
    fn splat(self, value: i32) -> Self {
        Self(Signed::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn load<W: Word>(self, words: &[W], at: usize) -> Self {
        let bytes = bytemuck::cast_slice(&words[at..at + Self::LEN]);
        Self(Octets::from_slice(self.0.token(), bytes).bitcast())
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8], at: usize) -> Self {
        let mut padded = [0; Octets::LEN];
        padded[..Self::LEN].copy_from_slice(&bytes[at..at + Self::LEN]);
        Self(Octets::load_array(self.0.token(), padded).widen().0.widen().0.bitcast())
    }

    #[inline(always)]
    fn load_records(self, words: &[u32]) -> [Self; 4] {
        let words = &words[..4 * Self::LEN];
        let (ac_low, bd_low) = self.load(words, 0).0.deinterleave(self.load(words, Self::LEN).0);
        let (ac_high, bd_high) =
            self.load(words, 2 * Self::LEN).0.deinterleave(self.load(words, 3 * Self::LEN).0);
        let ((a, c), (b, d)) = (ac_low.deinterleave(ac_high), bd_low.deinterleave(bd_high));
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    fn indices(self) -> Self {
        self.load(&[0_u32, 1, 2, 3, 4, 5, 6, 7], 0)
    }

    #[inline(always)]
    fn gather(self, words: &[u32]) -> Self {
        let mut gathered = [0; Self::LEN];
        for (word, &index) in gathered.iter_mut().zip(self.0.as_slice()) {
            *word = word_at(words, index);
        }
        self.load(&gathered, 0)
    }

    #[inline(always)]
    fn gather_pairs(self, words: &[u32]) -> [Self; 2] {
        // Each pair is one load, unless one of them is at the very end.
        let last = words.len().min(1 << 30).saturating_sub(2);
        if words.len() < 2
            || (self.splat(0).greater(self) | self.greater(self.splat(last as i32))).any()
        {
            return [self.gather(words), (self + 1).gather(words)];
        }
        let (mut pairs, bytes) =
            ([0_u64; Self::LEN], bytemuck::cast_slice::<_, u8>(&words[..last + 2]));
        for (pair, &index) in pairs.iter_mut().zip(self.0.as_slice()) {
            // The index is already this small. Saying so spares each load its check.
            let at = 4 * (index as u32 as usize).min(last);
            *pair = bytes[at..].first_chunk().map_or(0, |pair| u64::from_ne_bytes(*pair));
        }
        self.split_pairs(&pairs)
    }

    #[inline(always)]
    fn load_pairs(self, [first, second]: [&[u32]; 2], indices: &[u32]) -> [[Self; 2]; 2] {
        // With both rows of one length, one check serves both loads of an index.
        let len = first.len().min(second.len());
        let (rows, mut pairs) = ([&first[..len], &second[..len]], [[0_u64; Self::LEN]; 2]);
        for (lane, &index) in indices[..Self::LEN].iter().enumerate() {
            let at = index as usize;
            for (pairs, row) in pairs.iter_mut().zip(rows) {
                pairs[lane] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&row[at..at + 2]));
            }
        }
        [self.split_pairs(&pairs[0]), self.split_pairs(&pairs[1])]
    }

    #[inline(always)]
    fn store<W: Word>(self, words: &mut [W], at: usize) {
        self.0.to_bytes().store_slice(bytemuck::cast_slice_mut(&mut words[at..at + Self::LEN]));
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8], at: usize) {
        let halves = self.0.narrow(self.0);
        let octets: Octets = halves.narrow(halves).bitcast();
        bytes[at..at + Self::LEN].copy_from_slice(&octets.as_slice()[..Self::LEN]);
    }

    #[inline(always)]
    fn store_chosen(self, chosen: Choice, words: &mut [u32], at: usize) {
        Self(self.0.compress(chosen)).store(words, at);
    }

    #[inline(always)]
    fn store_records([a, b, c, d]: [Self; 4], words: &mut [u32]) {
        let words = &mut words[..4 * Self::LEN];
        let ((ac_low, ac_high), (bd_low, bd_high)) = (a.0.interleave(c.0), b.0.interleave(d.0));
        let (first, second) = ac_low.interleave(bd_low);
        let (third, fourth) = ac_high.interleave(bd_high);
        Self(first).store(words, 0);
        Self(second).store(words, Self::LEN);
        Self(third).store(words, 2 * Self::LEN);
        Self(fourth).store(words, 3 * Self::LEN);
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Choice {
        self.0.simd_gt(other.0)
    }

    #[inline(always)]
    fn select(mask: Choice, if_set: Self, otherwise: Self) -> Self {
        Self(mask.select(if_set.0, otherwise.0))
    }

    #[inline(always)]
    fn bits(mask: Choice) -> u64 {
        mask.to_bitmask()
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self((self.0.bitcast::<Unsigned>() >> bits).bitcast())
    }

    #[inline(always)]
    fn mul_halves(self, other: Self) -> Self {
        (self.halves() * other.halves()).lanes()
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        Self(self.0.bitcast::<Octets>().saturating_add(other.0.bitcast::<Octets>()).bitcast())
    }

    #[inline(always)]
    fn dim(self, weight: Self) -> Self {
        let (weight, [even, odd]) = (weight.in_both_halves(), self.bytes());
        ((even << 7).times(weight) | ((odd << 7).times(weight) << 8)).lanes()
    }

    #[inline(always)]
    fn mix(self, other: Self, weight: Self) -> Self {
        // A whole weight fits only as a negative number.
        let (weight, from, to) = (weight.in_both_halves() * -128, self.bytes(), other.bytes());
        let (even, odd) = ((from[0] - to[0]).times(weight), (from[1] - to[1]).times(weight));
        (self.halves() + even + (odd << 8)).lanes()
    }

    #[inline(always)]
    fn weigh(self, other: Self) -> Self {
        // One short of 2¹⁵ is near enough to leave any weight as it is.
        (self << 7).min(self.splat(i16::MAX.into())).halves().times(other.halves()).lanes()
    }

    #[inline(always)]
    fn divide(self, divisor: Self) -> Self {
        // Floats hold both exactly, and a quotient is never so near the next whole number that it rounds up to it.
        Self((self.0.to_float::<Floats>() / divisor.0.to_float::<Floats>()).to_int())
    }

    #[inline(always)]
    fn headroom(self) -> Self {
        // A float's exponent tells the highest bit. Without the bit below that, it cannot round up.
        let highest = (self & ((self >> 1) ^ -1)).0.to_float::<Floats>();
        let exponent = self.splat(2 * 127 + 30) - (Self(highest.bitcast()) >> 23);
        Self((exponent << 23).0.bitcast::<Floats>().to_int())
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn prefetch(self, address: *const [u8; 4]) {
        target::prefetch(self.0.token(), address.cast());
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        let token = self.0.token();
        Self(target::with_sign_of(token, self.0.into(), other.0.into()).simd_into(token))
    }
}

impl Wide {
    #[inline(always)]
    fn halves(self) -> WideHalves {
        WideHalves(self.0.bitcast())
    }

    /// The first word of each pair, and the second.
    #[inline(always)]
    fn split_pairs(self, pairs: &[u64; Self::LEN]) -> [Self; 2] {
        let words: &[u32] = bytemuck::cast_slice(pairs);
        let (first, second) = self.load(words, 0).0.deinterleave(self.load(words, Self::LEN).0);
        [Self(first), Self(second)]
    }

    /// The low half of each lane, twice.
    #[inline(always)]
    fn in_both_halves(self) -> WideHalves {
        let order = (self.indices() & 3) * 0x0404_0404 + 0x0100_0100;
        WideHalves(
            self.0
                .bitcast::<Octets>()
                .swizzle_dyn_within_blocks(order.0.bitcast::<Octets>())
                .bitcast(),
        )
    }

    /// The even bytes and the odd ones.
    #[inline(always)]
    fn bytes(self) -> [WideHalves; 2] {
        [(self & EVEN).halves(), WideHalves((self.0.bitcast::<UnsignedShorts>() >> 8).bitcast())]
    }
}

/// Two vectors of lanes in one: the first in the low halves, and the second in the high ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideHalves(Shorts);

operators!([] WideHalves, i16, [0], add sub mul);

impl WideHalves {
    #[inline(always)]
    fn lanes(self) -> Wide {
        Wide(self.0.bitcast())
    }
}

impl Halves for WideHalves {
    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        Self(Shorts::splat(self.0.token(), value))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let token = self.0.token();
        Self(target::times(token, self.0.into(), other.0.into()).simd_into(token))
    }
}

impl Packing for Wide {
    type Halves = WideHalves;
    const PARTS: usize = 2;

    #[inline(always)]
    fn pack([first, second]: [Self; 2]) -> WideHalves {
        (first.shift_down(16) | (second & !0xffff)).halves()
    }

    #[inline(always)]
    fn unpack(halves: WideHalves, part: usize) -> Self {
        if part == 0 { halves.lanes() & 0xffff } else { halves.lanes().shift_down(16) }
    }
}

impl Mask for Choice {
    #[inline(always)]
    fn any(self) -> bool {
        self.any_true()
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.to_bitmask().count_ones() as usize
    }
}
