//! The colour of a particle over its life.

use super::appearance::{Appearance, Sample};
use super::curve::way_to_end;
use crate::math::Fx;
use crate::particles::definition::{
    BLEND_BITS, ColorKey, ColorSettings, Coloring, Ease, Layer, limits,
};
use crate::particles::lane_math::{Purpose, UNIT, UNIT_BITS, draw, pick, wave};
use crate::particles::state::{Needs, Region, Segment, turn_per_count};
use crate::random::scramble;
use crate::simd::{Lanes, One};
use crate::sprite::Color;
use crate::sprite::color::{fade, tint, weight};

/// # Colour
impl<'a> Layer<'a> {
    /// Gives particles this colour.
    pub const fn color(mut self, color: Color) -> Self {
        self.color.start = Coloring::Plain(color);
        self
    }

    /// Gives each particle a random mix of two colours.
    pub const fn color_between(mut self, one: Color, other: Color) -> Self {
        self.color.start = Coloring::Between(one, other);
        self
    }

    /// Gives each particle random amounts of red, green and blue.
    pub const fn color_random(mut self) -> Self {
        self.color.start = Coloring::Random;
        self
    }

    /// Gives each particle one of up to 64 colours.
    pub const fn palette(mut self, colors: &'a [Color]) -> Self {
        self.first_problem.note("palette", limits::COUNT.check_len(colors.len()));
        self.color.start = Coloring::Palette(colors);
        self
    }

    /// Gives each particle the colour at a random place on a gradient through up to 64 colours.
    pub const fn gradient(mut self, colors: &'a [Color]) -> Self {
        self.first_problem.note("gradient", limits::COUNT.check_len(colors.len()));
        self.color.start = Coloring::Gradient(colors);
        self
    }

    /// Adds or takes up to this much from each channel of each particle's colour, alpha included.
    pub const fn color_variance(mut self, most: Color) -> Self {
        self.color.variance = most;
        self
    }

    /// Changes each particle's colour evenly over its life, to this.
    ///
    /// [`Color::TRANSPARENT`] is black, so to fade without darkening, give the same colour
    /// [`with_alpha(0)`](Color::with_alpha).
    pub const fn color_end(mut self, color: Color) -> Self {
        self.color.end = Some(color);
        self
    }

    /// Like [`color_variance`](Self::color_variance), for the colour at the end.
    pub const fn color_end_variance(mut self, most: Color) -> Self {
        self.color.end_variance = most;
        self
    }

    /// Multiplies the colour, alpha included, by a gradient over each particle's life.
    pub const fn color_over_life(mut self, keys: &'a [ColorKey]) -> Self {
        let mut index = 0;
        while index < keys.len() {
            let problem = keys[index].0.check(&keys[index.saturating_sub(1)].0, keys.len());
            self.first_problem.note("color_over_life", problem);
            index += 1;
        }
        self.color.keys = keys;
        self
    }

    /// Eases the colour from each key of its curve to the next, or with no curve, to its
    /// [end](Self::color_end).
    pub const fn color_ease(mut self, ease: Ease) -> Self {
        self.color.ease = ease;
        self
    }

    /// Turns each particle's hue by up to this much either way, and keeps its brightness and saturation.
    pub const fn hue_variance(mut self, degrees: f64) -> Self {
        self.color.hue_variance = self.number("hue_variance", limits::HUE, degrees);
        self
    }

    /// Dims each particle by up to `depth`, from 0 to 1, about `rate` times a second.
    pub const fn twinkle(mut self, depth: f64, rate: f64) -> Self {
        self.color.twinkle = [
            self.number("twinkle", limits::SHARE, depth),
            self.number("twinkle", limits::FREQUENCY, rate),
        ];
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let ColorSettings {
        start,
        variance,
        end,
        twinkle,
        hue_variance,
        end_variance: _,
        keys: _,
        ease: _,
    } = layer.color;
    let is_listed = matches!(start, Coloring::Palette(_) | Coloring::Gradient(_));
    Needs::NONE
        .and_if(
            is_listed || hue_variance.to_bits() != 0 || variance.packed() != 0 || end.is_some(),
            Needs::GENERAL_PATH,
        )
        .and_if(twinkle[0].to_bits() != 0, Needs::CLOCK)
}

pub(crate) fn bake(layer: &Layer<'_>, region: &mut Region<&mut [u32]>) {
    // On the fast path, a colour that all particles share is multiplied in once, here.
    let shared = match layer.color.start {
        Coloring::Plain(color) if !region.plan.extent.needs.takes_general_path() => color,
        _ => Color::WHITE,
    };
    let tinted = |color| tint(One(color), One(shared.packed())).0;
    let keys = &mut layer.color.keys.iter().map(|key| key.0);
    Segment::bake(region.color_curve, keys, Color::WHITE.packed(), &tinted);
}

impl Appearance<'_> {
    #[inline(always)]
    pub(crate) fn gradient_at<L: Lanes>(&self, age: L) -> L {
        let (from, to, way) = self.color_curve.at(age);
        from.mix(to, (way + 8) >> (BLEND_BITS - 8))
    }
}

impl Coloring<'_> {
    /// A particle's own colour, in the two random ways that the fast path has.
    #[inline(always)]
    pub(crate) fn basic<L: Lanes>(&self, seed: L) -> L {
        match *self {
            Self::Between(one, other) => L::mix(
                seed.splat(one.packed()),
                seed.splat(other.packed()),
                weight(scramble(seed) & 255),
            ),
            _ => scramble(seed) | Color::BLACK.packed(),
        }
    }
}

/// A particle's colour before its layer's gradient, when it has `lived` that share of [`UNIT`].
#[cfg_attr(not(smallest), inline(always))]
pub(crate) fn own_color<L: Lanes>(layer: &Layer<'_>, seed: L, lived: L) -> L {
    let start = match layer.color.start {
        Coloring::Palette(colors) => ((scramble(seed).shift_down(16) * colors.len() as i32) >> 16)
            .gather(bytemuck::cast_slice(colors)),
        Coloring::Gradient(colors) => {
            let place = scramble(seed).shift_down(16) * (colors.len() as i32 - 1);
            let [from, to] = (place >> 16).gather_pairs(bytemuck::cast_slice(colors));
            from.mix(to, (place >> 8) & 255)
        }
        Coloring::Plain(color) => seed.splat(color.packed()),
        coloring => coloring.basic(seed),
    };
    let start = varied_color(start, layer.color.variance, seed, Purpose::ColorVariance);
    let Some(end) = layer.color.end else { return start };
    let end = varied_color(
        seed.splat(end.packed()),
        layer.color.end_variance,
        seed,
        Purpose::ColorEndVariance,
    );
    let way = way_to_end(lived, layer.color.ease, layer.color.keys.len());
    start.mix(end, weight(way >> (UNIT_BITS - 8)))
}

/// Each channel of `color`, give or take that of `variance`.
#[cfg_attr(not(smallest), inline(always))]
fn varied_color<L: Lanes>(color: L, variance: Color, seed: L, purpose: Purpose) -> L {
    if variance == Color::TRANSPARENT {
        return color;
    }
    let (luck, mut varied) = (draw(seed, purpose as u32), seed.splat(0));
    for (shift, most) in [0, 8, 16, 24].into_iter().zip(variance.to_array()) {
        let change = ((((luck >> shift) & 255) * 2 - 255) * i32::from(most) + 128) >> 8;
        varied = varied | ((((color >> shift) & 255) + change).clamp(0, 255) << shift);
    }
    varied
}

/// The colour that the particle with that `seed` was born with, for its children to inherit.
pub(crate) fn birth_color(layer: &Layer<'_>, seed: u32) -> Color {
    Color::from_packed(own_color(layer, One(seed as i32), One(0)).0)
}

/// A layer's twinkling at one tick rate.
#[derive(Clone, Copy)]
pub(crate) struct Twinkle {
    /// How much of the light a dip takes, out of 256.
    depth: i32,
    pace: [i32; 2],
}

impl Twinkle {
    pub(crate) fn new(layer: &Layer<'_>, tick_rate: u32) -> Option<Self> {
        let [depth, rate] = layer.color.twinkle;
        (depth != Fx::ZERO).then(|| Self {
            depth: depth.to_bits() >> 8,
            pace: [rate * 250, rate * 470].map(|degrees| turn_per_count(degrees, tick_rate)),
        })
    }

    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(&self, color: L, sample: &Sample<L>) -> L {
        let pace = pick(self.pace, sample.seed, Purpose::TwinklePace as u32);
        let phase = draw(sample.seed, Purpose::TwinklePhase as u32) + pace * sample.clock;
        let dip = (wave(phase) + UNIT) >> 1;
        fade(color, color.splat(256) - ((dip * self.depth) >> UNIT_BITS))
    }
}
