//! From particles to sprites.

use bytemuck::{Pod, Zeroable};

use super::Layer;
use super::curve::{AGE_BITS, BLEND_BITS, Curve, Segment};
use super::layer::{Coloring, Depth};
use super::layout::Region;
use super::motion::travel;
use super::pool::{AGEING, FULL_LIFE, LIFE, LIFE_BITS, SEED, VX, VY, X, Y};
use crate::math::{Fx, Rect, round_shift};
use crate::random::scramble;
use crate::simd::{Lanes, Mask, One, widest};
use crate::sprite::color::{fade, mix, tint, weight};
use crate::sprite::{Batch, Color, Sprite};

/// The range of a layer's sizes at the peak of its curve, in 256ths of a pixel. The curve is kept
/// as shares of that peak, so that their product fits in 32 bits.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sizes {
    min: i32,
    width: i32,
}

/// Works out a layer's sizes and curves.
pub(super) fn bake(layer: &Layer<'_>, region: &mut Region<&mut [u32]>) {
    let peak = layer.peak_size_factor();
    let [min, max] = layer.size.map(|size| round_shift((size * peak).to_bits().into(), 8) as i32);
    region.plan.sizes = Sizes { min, width: max - min };

    let peak = u64::from(peak.to_bits().max(1).unsigned_abs());
    let share_of_peak = |factor: i32| ((((factor as u64) << BLEND_BITS) + peak / 2) / peak) as i32;
    let size_keys = &mut layer.size_keys.iter().map(|key| key.0);
    Segment::bake(region.size_curve, size_keys, Fx::ONE.to_bits(), &share_of_peak);

    // A colour that all particles share is multiplied in once, here.
    let shared = match layer.coloring {
        Coloring::Plain(color) if !region.plan.extent.needs.is_rich() => color,
        _ => Color::WHITE,
    };
    let tinted = |color| tint(One(color), One(shared.packed())).0;
    let color_keys = &mut layer.color_keys.iter().map(|key| key.0);
    Segment::bake(region.color_curve, color_keys, Color::WHITE.packed(), &tinted);
}

/// What is drawn, and when.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) area: Rect,
    /// The moment: this many ticks have run, less `lag` 256ths of one.
    pub(super) tick: u32,
    pub(super) lag: i32,
    pub(super) tick_rate: u32,
    pub(super) passes: Passes,
}

/// Some of the things that a layer's particles are drawn as, which lie back to front in this order.
#[derive(Clone, Copy)]
pub(super) struct Passes(u8);

impl Passes {
    pub(super) const TRAILS: Self = Self(1);
    pub(super) const GLOWS: Self = Self(2);
    pub(super) const PARTICLES: Self = Self(4);
    pub(super) const ALL: Self = Self(7);

    pub(super) fn has(self, pass: Self) -> bool {
        self.0 & pass.0 != 0
    }
}

/// One layer's particles, as they look at one moment.
#[derive(Clone, Copy)]
pub(super) struct Appearance<'a> {
    pub(super) layer: &'a Layer<'a>,
    pub(super) places: [&'a [u32]; 2],
    pub(super) velocities: [&'a [u32]; 2],
    lives: &'a [u32],
    ageings: &'a [u32],
    /// Any column where no look is random, as its words then decide nothing.
    pub(super) seeds: &'a [u32],
    sizes: Sizes,
    size_curve: Curve<'a>,
    color_curve: Curve<'a>,
    coloring: Coloring<'a>,
    depth: Option<Depth>,
    wind: [i32; 2],
    pub(super) lag: i32,
    /// The least and the greatest y of a particle that may be seen.
    rows: [i32; 2],
}

impl<'a> Appearance<'a> {
    pub(super) fn new(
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
            size_curve: Curve::new(region.size_curve, layer.size_ease),
            color_curve: Curve::new(region.color_curve, layer.color_ease),
            coloring: layer.coloring,
            depth: layer.depth,
            wind: plan.motion.wind,
            lag,
            rows: [(view.min.y - reach).to_bits(), (view.max.y + reach).to_bits()],
        }
    }

    /// Streams the sprites through `buffer`, which must not be empty.
    pub(super) fn batches(&self, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let mut next = 0;
        while next < self.lives.len() {
            let words = bytemuck::cast_slice_mut(buffer);
            let count = widest!(double lanes => self.fill(lanes, &mut next, words));
            if count > 0 {
                visit(Batch::new(self.layer.look, &buffer[..count]));
            }
        }
    }

    /// Lists sprites from particle `next` on until `words` is full, and returns how many.
    #[inline(always)]
    fn fill<L: Lanes>(&self, lanes: L, next: &mut usize, words: &mut [u32]) -> usize {
        let count = self.fill_vectors(lanes, next, words);
        if L::LEN == 1 {
            return count;
        }
        count + self.fill_vectors(One(0), next, &mut words[4 * count..])
    }

    #[inline(always)]
    fn fill_vectors<L: Lanes>(self, lanes: L, next: &mut usize, words: &mut [u32]) -> usize {
        let (mut at, mut count) = (*next, 0);
        while at + L::LEN <= self.lives.len() && 4 * (count + L::LEN) <= words.len() {
            if L::LEN == 1 {
                let Some(hidden) = self.hidden_from(at) else {
                    at = self.lives.len();
                    break;
                };
                at += hidden;
            }
            let y = self.place(lanes, at, 1);
            let hidden = y.splat(self.rows[0]).greater(y) | y.greater(y.splat(self.rows[1]));
            if (!hidden).any() {
                let [size, color] = self.size_and_color(lanes, at);
                L::store_records(
                    [self.place(lanes, at, 0), y, size, color],
                    &mut words[4 * count..],
                );
                count += L::LEN;
            }
            at += L::LEN;
        }
        *next = at;
        count
    }

    /// How many particles from `at` on are plainly outside the rows, unless all are.
    #[inline(always)]
    fn hidden_from(&self, at: usize) -> Option<usize> {
        let ys = &self.places[1][at..];
        if self.lag == 0 {
            first_within(ys, self.rows)
        } else {
            first_passing(ys, &self.velocities[1][at..], self.wind[1], self.rows)
        }
    }

    /// The last step moved by the present velocity, so going back along it is exact.
    #[inline(always)]
    fn place<L: Lanes>(&self, lanes: L, at: usize, axis: usize) -> L {
        let place = lanes.load(self.places[axis], at);
        if self.lag == 0 {
            return place;
        }
        let way = travel(lanes.load(self.velocities[axis], at)) + self.wind_at(lanes, at, axis);
        place - way.scale(lanes.splat(self.lag))
    }

    #[inline(always)]
    pub(super) fn wind_at<L: Lanes>(&self, lanes: L, at: usize, axis: usize) -> L {
        let wind = lanes.splat(self.wind[axis]);
        match &self.depth {
            Some(depth) => wind.scale(depth.nearness(lanes.load(self.seeds, at))),
            None => wind,
        }
    }

    #[inline(always)]
    fn size_and_color<L: Lanes>(&self, lanes: L, at: usize) -> [L; 2] {
        let (lived, seed) = (self.lived(lanes, at), lanes.load(self.seeds, at));
        let age = lived >> (LIFE_BITS - AGE_BITS);
        let mut color = self.gradient_at(age);
        if !matches!(self.coloring, Coloring::Plain(_)) {
            color = tint(color, self.coloring.basic(seed));
        }
        self.finish(self.size_at(self.peak_size(seed), age), color, seed, lived)
    }

    /// Out of [`FULL_LIFE`], and negative before its birth.
    #[inline(always)]
    pub(super) fn lived<L: Lanes>(&self, lanes: L, at: usize) -> L {
        let lived = lanes.splat(FULL_LIFE) - lanes.load(self.lives, at);
        if self.lag == 0 {
            lived
        } else {
            lived - lanes.load(self.ageings, at).scale(lanes.splat(self.lag))
        }
    }

    /// In 256ths of a pixel.
    #[inline(always)]
    pub(super) fn peak_size<L: Lanes>(&self, seed: L) -> L {
        let least = seed.splat(self.sizes.min);
        if self.sizes.width == 0 {
            least
        } else {
            least + (((seed & 0x7ff) * self.sizes.width) >> 11)
        }
    }

    #[inline(always)]
    pub(super) fn size_at<L: Lanes>(&self, peak: L, age: L) -> L {
        let (from, to, way) = self.size_curve.at(age);
        (peak * (from + (((to - from) * way) >> BLEND_BITS))).shift_down(8 + BLEND_BITS - 16)
    }

    #[inline(always)]
    pub(super) fn gradient_at<L: Lanes>(&self, age: L) -> L {
        let (from, to, way) = self.color_curve.at(age);
        mix(from, to, (way + 8) >> (BLEND_BITS - 8))
    }

    /// Sets a particle back to its depth, and hides it before its birth.
    #[inline(always)]
    pub(super) fn finish<L: Lanes>(&self, mut size: L, mut color: L, seed: L, lived: L) -> [L; 2] {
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

impl Coloring<'_> {
    /// A particle's own colour, in the two random ways that a plain layer has.
    #[inline(always)]
    pub(super) fn basic<L: Lanes>(&self, seed: L) -> L {
        match *self {
            Self::Between(one, other) => mix(
                seed.splat(one.packed()),
                seed.splat(other.packed()),
                weight(scramble(seed) & 255),
            ),
            _ => scramble(seed) | Color::BLACK.packed(),
        }
    }
}

// Each strip of a frame passes over most particles, so these loops have the registers to themselves.

#[inline(never)]
fn first_within(ys: &[u32], [top, bottom]: [i32; 2]) -> Option<usize> {
    let height = bottom.wrapping_sub(top) as u32;
    let mut rest = ys.iter();
    rest.find(|y| y.wrapping_sub(top as u32) <= height)?;
    Some(ys.len() - rest.len() - 1)
}

/// The first particle that is within a tick's travel of the rows.
#[inline(never)]
fn first_passing(
    ys: &[u32],
    velocities: &[u32],
    wind: i32,
    [top, bottom]: [i32; 2],
) -> Option<usize> {
    // All is halved, so that it cannot overflow.
    let middle = top / 4 + bottom / 4;
    let reach = top.abs_diff(bottom) / 4 + wind.unsigned_abs() / 2 + 8;
    ys.iter().zip(velocities).position(|(&y, &velocity)| {
        (y as i32 >> 1).abs_diff(middle) <= reach + ((velocity as i32).unsigned_abs() >> 9)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::particles::{ColorKey, Ease, Effect, Particles, SizeKey, layout};

    const SIZES: [SizeKey; 4] = [
        SizeKey::new(0.1, 0.0),
        SizeKey::new(0.4, 2.0),
        SizeKey::new(0.4, 1.0),
        SizeKey::new(0.9, 0.2),
    ];
    const COLORS: [ColorKey; 3] = [
        ColorKey::new(0.0, Color::WHITE),
        ColorKey::new(0.3, Color::rgba(255, 9, 130, 200)),
        ColorKey::new(1.0, Color::TRANSPARENT),
    ];
    const BASE: Layer = Layer::new().rate(200.0).life_between(0.1, 0.6).wind(70.0, -9.0);
    const LAYERS: [Layer; 4] = [
        BASE,
        BASE.life_forever().size_between(0.0, 2_000.0),
        BASE.color_random().depth_between(1.0, 9.0),
        BASE.color_between(Color::hex(0xff8000), Color::rgba(0, 99, 255, 40)),
    ];

    proptest! {
        #[test]
        fn sprites_are_the_same_at_every_width(
            layer in prop::sample::select(&LAYERS),
            ease in prop::sample::select(&[Ease::Linear, Ease::In, Ease::Out, Ease::Smooth]),
            (seed, prewarm) in (any::<u64>(), 0.1..0.8),
            lag in prop_oneof![Just(0), 0..=256],
        ) {
            let layer = layer.size_over_life(&SIZES).size_ease(ease);
            let layers = [layer.color_over_life(&COLORS).color_ease(ease)];
            let effect = Effect::new(&layers).prewarm(prewarm);
            let mut particles = Particles::new(effect, vec![0; effect.words()]).unwrap();
            particles.restart(seed);
            particles.fire((-3, 4));
            let (len, block) = (particles.len(), particles.into_block());
            let region = Region::take(&mut &block[layout::shared_words(effect.emitters)..]);
            let view = View { area: Rect::EVERYWHERE, tick: 0, lag, tick_rate: 60, passes: Passes::ALL };
            let appearance = Appearance::new(&layers[0], &region, &view);

            let (mut scalar, mut vector) = (vec![0; 4 * len], vec![1; 4 * len]);
            appearance.fill(One(0), &mut 0, &mut scalar);
            widest!(lanes => appearance.fill(lanes, &mut 0, &mut vector));
            prop_assert!(len > 16);
            prop_assert_eq!(scalar, vector);
        }
    }
}
