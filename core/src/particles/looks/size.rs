//! The size of a particle over its life.

use super::appearance::{Appearance, Sample};
use super::curve::way_to_end;
use crate::math::{Fx, round_shift};
use crate::particles::definition::{BLEND_BITS, Ease, Layer, SizeKey, SizeSettings, limits};
use crate::particles::lane_math::{Purpose, bits, pick, times};
use crate::particles::state::{Needs, Region, Segment, Sizes};
use crate::simd::Lanes;

/// # Size
impl<'a> Layer<'a> {
    /// Makes particles this wide.
    pub const fn size(self, px: f64) -> Self {
        self.size_between(px, px)
    }

    /// Gives each particle a random width.
    pub const fn size_between(mut self, min: f64, max: f64) -> Self {
        self.size.start = self.range("size", limits::SIZE, min, max);
        self
    }

    /// Adds or takes up to this much from each size, which stops at 0.
    pub const fn size_variance(mut self, px: f64) -> Self {
        self.size.variance = self.number("size_variance", limits::SIZE, px);
        self
    }

    /// Changes each particle's size evenly over its life, to this.
    pub const fn size_end(self, px: f64) -> Self {
        self.size_end_between(px, px)
    }

    /// Gives each particle a random size to end with, whatever it began with.
    pub const fn size_end_between(mut self, min: f64, max: f64) -> Self {
        self.size.end = Some(self.range("size_end", limits::SIZE, min, max));
        self
    }

    /// Like [`size_variance`](Self::size_variance), for the size at the end.
    pub const fn size_end_variance(mut self, px: f64) -> Self {
        self.size.end_variance = self.number("size_end_variance", limits::SIZE, px);
        self
    }

    /// Multiplies the size by a curve over each particle's life.
    pub const fn size_over_life(mut self, keys: &'a [SizeKey]) -> Self {
        let mut index = 0;
        while index < keys.len() {
            let problem = keys[index].0.check(&keys[index.saturating_sub(1)].0, keys.len());
            self.first_problem.note("size_over_life", problem);
            index += 1;
        }
        self.size.keys = keys;
        self
    }

    /// Eases the size from each key of its curve to the next, or with no curve, to its
    /// [end](Self::size_end).
    pub const fn size_ease(mut self, ease: Ease) -> Self {
        self.size.ease = ease;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let SizeSettings { variance, end, start: _, end_variance: _, keys: _, ease: _ } = layer.size;
    Needs::NONE.and_if(variance.to_bits() != 0 || end.is_some(), Needs::GENERAL_PATH)
}

pub(crate) fn bake(layer: &Layer<'_>, region: &mut Region<&mut [u32]>) {
    let peak = layer.size.peak_factor();
    let [min, max] =
        layer.size.start.map(|size| round_shift((size * peak).to_bits().into(), 8) as i32);
    region.plan.sizes = Sizes { min, width: max - min };

    let peak = u64::from(peak.to_bits().max(1).unsigned_abs());
    let share_of_peak = |factor: i32| ((((factor as u64) << BLEND_BITS) + peak / 2) / peak) as i32;
    let keys = &mut layer.size.keys.iter().map(|key| key.0);
    Segment::bake(region.size_curve, keys, Fx::ONE.to_bits(), &share_of_peak);
}

impl Appearance<'_> {
    /// A particle's size at the peak of the curve, in 256ths of a pixel.
    #[inline(always)]
    pub(crate) fn peak_size<L: Lanes>(&self, seed: L) -> L {
        let least = seed.splat(self.sizes.min);
        if self.sizes.width == 0 {
            least
        } else {
            least + (((seed & 0x7ff) * self.sizes.width) >> 11)
        }
    }

    #[inline(always)]
    pub(crate) fn size_at<L: Lanes>(&self, peak: L, age: L) -> L {
        let (from, to, way) = self.size_curve.at(age);
        (peak * (from + (((to - from) * way) >> BLEND_BITS))).shift_down(8 + BLEND_BITS - 16)
    }

    /// The size with its variance and its end, for the general path. The `peak_factor` of the curve is out
    /// of 256.
    #[inline(always)]
    pub(crate) fn varied_size<L: Lanes>(&self, sample: &Sample<L>, age: L, peak_factor: i32) -> L {
        let (SizeSettings { start, variance, end, end_variance, keys, ease }, seed) =
            (self.layer.size, sample.seed);
        let mut peak = self.peak_size(seed);
        if end.is_some() || variance != Fx::ZERO {
            let more = times(seed.splat((start[1] - start[0]).to_bits()), (seed & 0x7ff) << 4);
            let mut size = varied(more + start[0].to_bits(), variance, seed, Purpose::SizeVariance);
            if let Some(end) = end {
                let end = pick(bits(end), seed, Purpose::SizeEnd as u32);
                let end = varied(end, end_variance, seed, Purpose::SizeEndVariance);
                size = size + times(end - size, way_to_end(sample.lived, ease, keys.len()));
            }
            peak = ((size >> 8) * peak_factor) >> 8;
        }
        self.size_at(peak, age)
    }
}

/// `size`, give or take `variance`, and not under 0.
#[inline(always)]
fn varied<L: Lanes>(size: L, variance: Fx, seed: L, purpose: Purpose) -> L {
    (size + pick(bits([-variance, variance]), seed, purpose as u32)).max(seed.splat(0))
}
