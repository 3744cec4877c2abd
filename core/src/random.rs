//! Seeded randomness that is the same on every target.
//!
//! Every value is a hash of a seed and a counter, so no draw disturbs another.

use core::convert::Infallible;

use bytemuck::{Pod, Zeroable};
use rand_core::{SeedableRng, TryRng};

use crate::math::{Angle, Fx};
use crate::simd::{Lanes, One};

/// 2⁶⁴ over the golden ratio: steps of this size visit every value, far apart.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A small, fast generator for games: SplitMix64. It is not for secrets.
///
/// It implements the `rand_core` traits, so all of `rand` works with it too.
///
/// ```
/// use pyrotick::Random;
///
/// let mut dice = Random::new(7);
/// let roll = 1 + dice.below(6);
/// assert_eq!(roll, 1 + Random::new(7).below(6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, packed(4))]
pub struct Random {
    counter: u64,
}

impl Random {
    /// The generator for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { counter: seed }
    }

    /// 64 random bits.
    pub const fn bits(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(GOLDEN);
        let mut bits = self.counter;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    const fn word(&mut self) -> u32 {
        (self.bits() >> 32) as u32
    }

    /// A whole number from 0 up to `limit`, which is left out; 0 if `limit` is 0.
    pub const fn below(&mut self, limit: u32) -> u32 {
        ((self.word() as u64 * limit as u64) >> 32) as u32
    }

    /// A number between `a` and `b`.
    pub fn between(&mut self, a: impl Into<Fx>, b: impl Into<Fx>) -> Fx {
        let (a, b) = (a.into().to_bits(), b.into().to_bits());
        Fx::from_bits(a.min(b).wrapping_add_unsigned(self.below(a.abs_diff(b))))
    }

    /// Any direction.
    pub const fn angle(&mut self) -> Angle {
        Angle::from_bits(self.word())
    }
}

impl TryRng for Random {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.bits())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

impl SeedableRng for Random {
    type Seed = [u8; 8];

    fn from_seed(seed: [u8; 8]) -> Self {
        Self::new(u64::from_le_bytes(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::new(seed)
    }
}

/// Mixes every bit into every other, one to one, with 32-bit multiplies only.
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn scramble<L: Lanes>(bits: L) -> L {
    let bits = (bits ^ bits.shift_down(16)) * 0x7feb_352d;
    let bits = (bits ^ bits.shift_down(15)) * 0x846c_a68b_u32 as i32;
    bits ^ bits.shift_down(16)
}

/// The root of a tree of random values: an emitter has one, and so do its layers and their births.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Stream(pub(crate) u32);

impl Stream {
    pub(crate) const fn new(random: &mut Random) -> Self {
        Self(random.word())
    }

    /// The `number`th stream under this one. The number is scrambled first, or two streams would
    /// be one sequence at two offsets.
    #[inline(always)]
    pub(crate) fn branch(self, number: u32) -> Self {
        Self(scramble(scramble(One(number as i32)) + self.0 as i32).0 as u32)
    }

    /// 32 random bits, which a constant `purpose` keeps apart from this stream's other draws.
    #[inline(always)]
    pub(crate) fn draw(self, purpose: u32) -> u32 {
        self.branch(purpose).0
    }
}
