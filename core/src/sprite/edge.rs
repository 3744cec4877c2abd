//! Smooth edges, for the shapes that have sharp ones.

use super::Color;
use super::color::tint;
use super::figures::{BITS, Figure, ONE, TWO};
use super::pieces::{Content, Picture};
use super::warp::{UNIT_BITS, Warp};
use crate::simd::{Halves, Lanes, One};

/// Turns how far inside an edge a point is into coverage, out of 256.
#[derive(Clone, Copy)]
struct Ramp {
    /// Depths are cut off here, and multiplied by `scale`, which leaves the slope nine bits.
    deepest: i16,
    scale: i16,
    slope: i16,
}

impl Ramp {
    /// One that is a pixel wide, where a depth of 1, which has that many `bits`, is `thickness` sixteenths of one.
    fn new(thickness: i32, bits: u32) -> Self {
        let slope = thickness.max(8) << (19 - bits);
        let shift = (slope.ilog2() - 8).min(13);
        Self { deepest: 1 << 14 >> shift, scale: 1 << shift, slope: (slope >> shift) as i16 }
    }

    #[cfg_attr(not(smallest), inline(always))]
    fn coverage<H: Halves>(self, depth: H) -> H {
        let depth = depth.clamp(-self.deepest, self.deepest) * self.scale;
        (depth.times(depth.splat(self.slope)) + 128).clamp(0, 256)
    }
}

/// All of a sprite's box.
#[derive(Clone, Copy)]
pub(super) struct Rectangle([Ramp; 2]);

impl Rectangle {
    pub(super) fn new(warp: &Warp) -> Self {
        Self([Ramp::new(warp.thickness[0], Self::BITS), Ramp::new(warp.thickness[1], Self::BITS)])
    }
}

impl Picture for Rectangle {
    const BITS: u32 = 13;

    #[cfg_attr(not(smallest), inline(always))]
    fn coverage<H: Halves>(&self, u: H, v: H) -> H {
        let one = u.splat(1 << Self::BITS);
        (self.0[0].coverage(one - u.abs()) << 6).times(self.0[1].coverage(one - v.abs()) << 1)
    }
}

/// A figure with a smooth edge. One that is small or squeezed is sampled at four points in each pixel.
#[derive(Clone, Copy)]
pub(super) struct Smoothed<F> {
    figure: F,
    ramp: Ramp,
    /// The u and the v of those points, from the pixel's centre.
    samples: Option<[[i16; 2]; 4]>,
    ink: i32,
    /// The ink times the colour itself, so that shadows get deeper and not grey.
    shadow: i32,
}

impl<F: Figure> Smoothed<F> {
    #[inline(always)]
    pub(super) fn new(figure: F, warp: &Warp) -> Self {
        let (ramp, samples) = sampling(warp);
        let shade = One(warp.color.packed()).dim(One(205)) | Color::BLACK.packed();
        Self { figure, ramp, samples, ink: warp.ink, shadow: tint(One(warp.ink), shade).0 }
    }
}

fn sampling(warp: &Warp) -> (Ramp, Option<[[i16; 2]; 4]>) {
    let [across, down] = warp.thickness;
    let (thin, thick) = (across.min(down), across.max(down));
    if thin >= 16 * 16 && 2 * thick <= 3 * thin {
        return (Ramp::new((thin + thick) / 2, BITS), None);
    }
    // In eighths of a pixel, with no two in a row or a column.
    let eighths = warp.steps.map(|steps| steps.map(|step| step >> 3));
    let samples = [[1, 3], [3, -1], [-1, -3], [-3, 1]].map(|[x, y]| {
        eighths.map(|[across, down]| ((across * x + down * y) >> (UNIT_BITS - BITS)) as i16)
    });
    (Ramp::new(2 * thick.min(2 * thin), BITS), Some(samples))
}

impl<F: Figure> Picture for Smoothed<F> {
    const BITS: u32 = BITS;
    const CONTENT: Content = if F::IS_SHADED { Content::Texels } else { Content::Coverage };

    #[cfg_attr(not(smallest), inline(always))]
    fn coverage<H: Halves>(&self, u: H, v: H) -> H {
        let mut sum = u.splat(0);
        for &[right, down] in self.samples.as_ref().map_or(&[[0; 2]][..], |samples| samples) {
            let depth =
                self.figure.depth((u + right).clamp(-TWO, TWO), (v + down).clamp(-TWO, TWO));
            sum = sum + self.ramp.coverage(depth);
        }
        if self.samples.is_some() { (sum + 2) >> 2 } else { sum }
    }

    #[inline(always)]
    fn shade<H: Halves>(&self, u: H, v: H) -> H {
        F::shade(u.clamp(-TWO, TWO), v.clamp(-TWO, TWO)).clamp(0, ONE) >> (BITS - 8)
    }

    #[inline(always)]
    fn value<L: Lanes>(&mut self, _: usize, _: [L; 2], coverage: L, shade: L) -> L {
        if !F::IS_SHADED {
            return coverage;
        }
        shade.splat(self.shadow).mix(shade.splat(self.ink), shade).dim(coverage)
    }
}
