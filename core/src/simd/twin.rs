//! Two vectors as one. In a long kernel each operation waits for the one before it, and the
//! processor fills those waits with the other vector's work.

use core::ops::{BitOr, Not};

use super::operators::operators;
use super::{Lanes, Mask, Word};

/// The lanes of the first half, and then those of the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twin<L>(pub(super) L, pub(super) L);

/// The masks of the two halves.
#[derive(Clone, Copy)]
pub(crate) struct Masks<M>(M, M);

operators!([L: Lanes] Twin<L>, i32, [0 1], add sub mul);

macro_rules! on_both_halves {
    ($($method:ident)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0), self.1.$method(other.1))
        }
    )*};
}

impl<L: Lanes> Lanes for Twin<L> {
    const LEN: usize = 2 * L::LEN;
    type Mask = Masks<L::Mask>;

    on_both_halves!(min max mul_halves add_bytes dim weigh divide with_sign_of);

    #[inline(always)]
    fn mix(self, other: Self, weight: Self) -> Self {
        Self(self.0.mix(other.0, weight.0), self.1.mix(other.1, weight.1))
    }

    #[inline(always)]
    fn splat(self, value: i32) -> Self {
        let half = self.0.splat(value);
        Self(half, half)
    }

    #[inline(always)]
    fn load<W: Word>(self, words: &[W], at: usize) -> Self {
        let words = &words[at..at + Self::LEN];
        Self(self.0.load(words, 0), self.0.load(words, L::LEN))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8], at: usize) -> Self {
        Self(self.0.load_bytes(bytes, at), self.0.load_bytes(bytes, at + L::LEN))
    }

    #[inline(always)]
    fn load_records(self, words: &[u32]) -> [Self; 4] {
        let [a, b, c, d] = self.0.load_records(words);
        let [e, f, g, h] = self.0.load_records(&words[4 * L::LEN..]);
        [Self(a, e), Self(b, f), Self(c, g), Self(d, h)]
    }

    #[inline(always)]
    fn indices(self) -> Self {
        Self(self.0.indices(), self.0.indices() + L::LEN as i32)
    }

    #[inline(always)]
    fn gather(self, words: &[u32]) -> Self {
        Self(self.0.gather(words), self.1.gather(words))
    }

    #[inline(always)]
    fn gather_pairs(self, words: &[u32]) -> [Self; 2] {
        let ([a, b], [c, d]) = (self.0.gather_pairs(words), self.1.gather_pairs(words));
        [Self(a, c), Self(b, d)]
    }

    #[inline(always)]
    fn store<W: Word>(self, words: &mut [W], at: usize) {
        let words = &mut words[at..at + Self::LEN];
        self.0.store(words, 0);
        self.1.store(words, L::LEN);
    }

    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8], at: usize) {
        self.0.store_bytes(bytes, at);
        self.1.store_bytes(bytes, at + L::LEN);
    }

    #[inline(always)]
    fn store_chosen(self, chosen: Self::Mask, words: &mut [u32], at: usize) {
        self.0.store_chosen(chosen.0, words, at);
        self.1.store_chosen(chosen.1, words, at + chosen.0.count());
    }

    #[inline(always)]
    fn store_records([a, b, c, d]: [Self; 4], words: &mut [u32]) {
        L::store_records([a.0, b.0, c.0, d.0], words);
        L::store_records([a.1, b.1, c.1, d.1], &mut words[4 * L::LEN..]);
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self::Mask {
        Masks(self.0.greater(other.0), self.1.greater(other.1))
    }

    #[inline(always)]
    fn select(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self {
        Self(L::select(mask.0, if_set.0, otherwise.0), L::select(mask.1, if_set.1, otherwise.1))
    }

    #[inline(always)]
    fn bits(mask: Self::Mask) -> u64 {
        L::bits(mask.0) | L::bits(mask.1) << L::LEN
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0.shift_down(bits), self.1.shift_down(bits))
    }

    #[inline(always)]
    fn headroom(self) -> Self {
        Self(self.0.headroom(), self.1.headroom())
    }
}

impl<M: Mask> BitOr for Masks<M> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl<M: Mask> Not for Masks<M> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<M: Mask> Mask for Masks<M> {
    #[inline(always)]
    fn any(self) -> bool {
        (self.0 | self.1).any()
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.count() + self.1.count()
    }
}
