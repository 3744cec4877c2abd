//! The scalar path: the plain meaning of every operation on lanes.

use super::operators::operators;
use super::{EVEN, HALVES, Lanes, Mask, Word, word_at};

/// A single lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct One(pub(crate) i32);

operators!([] One, i32, [0], wrapping_add wrapping_sub wrapping_mul);

impl Lanes for One {
    const LEN: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: i32) -> Self {
        Self(value)
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn load<W: Word>(self, words: &[W], at: usize) -> Self {
        Self(bytemuck::cast(words[at]))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8], at: usize) -> Self {
        Self(bytes[at].into())
    }

    #[inline(always)]
    fn load_records(self, words: &[u32]) -> [Self; 4] {
        [0, 1, 2, 3].map(|at| self.load(words, at))
    }

    #[inline(always)]
    fn indices(self) -> Self {
        Self(0)
    }

    #[inline(always)]
    fn gather(self, words: &[u32]) -> Self {
        Self(word_at(words, self.0) as i32)
    }

    #[inline(always)]
    fn gather_pairs(self, words: &[u32]) -> [Self; 2] {
        [self.gather(words), (self + 1).gather(words)]
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn store<W: Word>(self, words: &mut [W], at: usize) {
        words[at] = bytemuck::cast(self.0);
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8], at: usize) {
        bytes[at] = self.0 as u8;
    }

    #[inline(always)]
    fn store_chosen(self, _: bool, words: &mut [u32], at: usize) {
        self.store(words, at);
    }

    #[inline(always)]
    fn store_records([a, b, c, d]: [Self; 4], words: &mut [u32]) {
        (words[3], words[2], words[1], words[0]) = (d.0 as u32, c.0 as u32, b.0 as u32, a.0 as u32);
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
    fn greater(self, other: Self) -> bool {
        self.0 > other.0
    }

    #[inline(always)]
    fn select(mask: bool, if_set: Self, otherwise: Self) -> Self {
        if mask { if_set } else { otherwise }
    }

    #[inline(always)]
    fn bits(mask: bool) -> u64 {
        mask.into()
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self((self.0 as u32 >> bits) as i32)
    }

    #[inline(always)]
    fn mul_halves(self, other: Self) -> Self {
        ((self * other) & 0xffff) | ((self >> 16) * (other & !0xffff))
    }

    #[inline(always)]
    fn add_bytes(self, other: Self) -> Self {
        // Every other byte has an empty neighbour to carry into, and a carry becomes 255.
        let add = |a: Self, b: Self| {
            let sum = (a & 0x00ff_00ff) + (b & 0x00ff_00ff);
            (sum | (((sum >> 8) & 0x0001_0001) * 255)) & 0x00ff_00ff
        };
        add(self, other) | (add(self >> 8, other >> 8) << 8)
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn dim(self, weight: Self) -> Self {
        let even = (self & EVEN) * weight + HALVES;
        let odd = ((self >> 8) & EVEN) * weight + HALVES;
        ((even >> 8) & EVEN) | (odd & !EVEN)
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn mix(self, other: Self, weight: Self) -> Self {
        let (even, odd) = (self & EVEN, (self >> 8) & EVEN);
        let even = (even << 8) + ((other & EVEN) - even) * weight + HALVES;
        let odd = (self & !EVEN) + (((other >> 8) & EVEN) - odd) * weight + HALVES;
        ((even >> 8) & EVEN) | (odd & !EVEN)
    }

    #[inline(always)]
    fn weigh(self, other: Self) -> Self {
        (self * other + 128) >> 8
    }

    #[inline(always)]
    fn divide(self, divisor: Self) -> Self {
        Self((self.0 as u32 / (divisor.0 as u32).max(1)) as i32)
    }

    #[inline(always)]
    fn headroom(self) -> Self {
        Self(1 << (self.0.leading_zeros() - 1))
    }
}

impl Mask for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.into()
    }
}
