//! Reading a layer's particles at the moment that is drawn.

use super::curve::BakedCurve;
use crate::math::Fx;
use crate::particles::definition::{Coloring, Depth, Layer, View};
use crate::particles::state::{AGEING, FULL_LIFE, LIFE, Region, SEED, Sizes, VX, VY, X, Y};
use crate::simd::Lanes;
use crate::sprite::color::fade;

/// One layer's particles, as they look at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Appearance<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) places: [&'a [u32]; 2],
    pub(crate) velocities: [&'a [u32]; 2],
    pub(crate) lives: &'a [u32],
    pub(crate) ageings: &'a [u32],
    /// The seeds. Where no look is random there are none, and any column stands in.
    pub(crate) seeds: &'a [u32],
    pub(crate) sizes: Sizes,
    pub(crate) size_curve: BakedCurve<'a>,
    pub(crate) color_curve: BakedCurve<'a>,
    pub(crate) coloring: Coloring<'a>,
    pub(crate) depth: Option<Depth>,
    pub(crate) wind: [i32; 2],
    pub(crate) lag: i32,
    /// The least and the greatest y of a particle that may be seen.
    pub(crate) rows: [i32; 2],
}

impl<'a> Appearance<'a> {
    pub(crate) fn new(
        layer: &'a Layer<'a>,
        region: &'a Region<&[u32]>,
        &View { area: view, lag, .. }: &View,
    ) -> Self {
        let plan = region.plan;
        let half_width = Fx::from_bits((plan.sizes.min + plan.sizes.width) << 7);
        let aspect = layer.look.shape.reach();
        let reach = if aspect > Fx::ONE { half_width * aspect } else { half_width };
        Self {
            layer,
            places: [region.column(X), region.column(Y)],
            velocities: [region.column(VX), region.column(VY)],
            lives: region.column(LIFE),
            ageings: region.column(AGEING),
            seeds: region.column(if plan.extent.has_seed() { SEED } else { LIFE }),
            sizes: plan.sizes,
            size_curve: BakedCurve::new(region.size_curve, layer.size.ease),
            color_curve: BakedCurve::new(region.color_curve, layer.color.ease),
            coloring: layer.color.start,
            depth: layer.depth,
            wind: plan.physics.wind,
            lag,
            rows: [(view.min.y - reach).to_bits(), (view.max.y + reach).to_bits()],
        }
    }

    #[inline(always)]
    pub(crate) fn wind_at<L: Lanes>(&self, lanes: L, at: usize, axis: usize) -> L {
        let wind = lanes.splat(self.wind[axis]);
        match &self.depth {
            Some(depth) => wind.scale(depth.nearness(lanes.load(self.seeds, at))),
            None => wind,
        }
    }

    /// Out of [`FULL_LIFE`], and negative before its birth.
    #[inline(always)]
    pub(crate) fn lived<L: Lanes>(&self, lanes: L, at: usize) -> L {
        let lived = lanes.splat(FULL_LIFE) - lanes.load(self.lives, at);
        if self.lag == 0 {
            lived
        } else {
            lived - lanes.load(self.ageings, at).scale(lanes.splat(self.lag))
        }
    }

    /// Sets a particle back to its depth, and hides it before its birth.
    #[inline(always)]
    pub(crate) fn finish<L: Lanes>(&self, mut size: L, mut color: L, seed: L, lived: L) -> [L; 2] {
        if let Some(depth) = &self.depth {
            let nearness = depth.nearness(seed);
            (size, color) = (size.scale(nearness), fade(color, nearness));
        }
        if self.lag != 0 {
            size = L::select(seed.splat(0).greater(lived), seed.splat(0), size);
        }
        [size, color]
    }
}

/// A vector of particles at the moment that is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Sample<L> {
    pub(crate) seed: L,
    /// The share of its life that a particle has lived, out of [`UNIT`].
    pub(crate) lived: L,
    /// The age, in counts of the clock.
    pub(crate) clock: L,
    pub(crate) launch: L,
    pub(crate) heading: L,
    /// How far a particle went in the last tick.
    pub(crate) way: [L; 2],
}
