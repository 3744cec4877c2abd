//! The shapes that the engine draws in any pose. Each points along +u, and fits between ±1.

use super::Shape;
use super::color::{mix, tint};
use super::warp::{Picture, TexelRows, UNIT_BITS, Warp};
use crate::simd::Lanes;

/// Figures measure in 4,096ths.
const BITS: u32 = 12;
const ONE: i32 = 1 << BITS;

const fn q(value: f64) -> i32 {
    (value * ONE as f64) as i32
}

/// `a * factor`, for a factor that is written as a decimal.
macro_rules! times {
    ($a:expr, $factor:literal) => {
        (($a * const { q($factor) }) >> BITS)
    };
}

#[inline(always)]
fn product<L: Lanes>(a: L, b: L) -> L {
    (a * b) >> BITS
}

#[inline(always)]
fn coarse<L: Lanes>(place: L) -> L {
    (place >> (UNIT_BITS - BITS)).clamp(-2 * ONE, 2 * ONE)
}

/// `a - b`, for an `a` that is a constant.
#[inline(always)]
fn from<L: Lanes>(a: i32, b: L) -> L {
    b.splat(a) - b
}

/// About how far inside the unit circle a point is, which is exact at the rim.
#[inline(always)]
fn in_circle<L: Lanes>(u: L, v: L) -> L {
    from(ONE * ONE, u * u + v * v) >> (BITS + 1)
}

/// Mirrors the points that lie clockwise of the line at an angle, given as its cosine and sine.
#[inline(always)]
fn fold<L: Lanes>((u, v): (L, L), [cos, sin]: [i32; 2]) -> (L, L) {
    let beyond = ((v * cos - u * sin) >> BITS).max(u.splat(0));
    (u + ((beyond * sin) >> (BITS - 1)), v - ((beyond * cos) >> (BITS - 1)))
}

/// Folds a figure of five like parts into the half of one that lies from 0° to 36°.
#[inline(always)]
fn fifth<L: Lanes>(u: L, v: L) -> (L, L) {
    let point = fold((u, v.abs()), const { [q(-0.309_017), q(0.951_057)] });
    let (u, v) = fold(point, const { [q(0.809_017), q(0.587_785)] });
    (u, v.abs())
}

/// A shape with a sharp edge.
trait Figure: Copy {
    /// About how far inside the edge a point is. It has to be right only near the edge.
    fn depth<L: Lanes>(self, u: L, v: L) -> L;

    /// How far out of the shadow a point is, if that varies.
    #[inline(always)]
    fn shade<L: Lanes>(_u: L, _v: L) -> Option<L> {
        None
    }
}

/// Smooths a figure's edge. One that is small or squeezed is sampled at four points in each pixel.
#[derive(Clone, Copy)]
struct Smoothed<F>(F);

impl<F: Figure> Picture for Smoothed<F> {
    #[inline(always)]
    fn texel<L: Lanes>(&self, u: L, v: L, warp: &Warp) -> L {
        let [thin, thick] =
            [warp.thickness[0].min(warp.thickness[1]), warp.thickness[0].max(warp.thickness[1])];
        let mut coverage = u.splat(2);
        if thin >= 16 * 16 && 2 * thick <= 3 * thin {
            coverage = edge(self.0, u, v, (thin + thick) / 2);
        } else {
            // In eighths of a pixel, with no two in a row or a column.
            for [x, y] in [[1, 3], [3, -1], [-1, -3], [-3, 1]] {
                let [du, dv] = warp.steps.map(|[across, down]| (across * x + down * y) >> 3);
                coverage = coverage + edge(self.0, u + du, v + dv, 2 * thick.min(2 * thin));
            }
            coverage = coverage >> 2;
        }
        let texel = warp.ink_at(coverage);
        match F::shade(coarse(u), coarse(v)) {
            Some(shade) => {
                mix(tint(texel, u.splat(warp.shadow)), texel, shade.clamp(0, ONE) >> (BITS - 8))
            }
            None => texel,
        }
    }
}

/// Coverage out of 256, over a ramp that is a pixel wide if `sharpness` is the figure's thickness.
#[inline(always)]
fn edge<F: Figure, L: Lanes>(figure: F, u: L, v: L, sharpness: i32) -> L {
    let depth = figure.depth(coarse(u), coarse(v)).clamp(-ONE, ONE);
    (((depth * sharpness) >> 8) + 128).clamp(0, 256)
}

/// A shape that is given as its coverage, out of [`ONE`].
trait Haze: Copy {
    fn density<L: Lanes>(u: L, v: L) -> L;
}

#[derive(Clone, Copy)]
struct Soft<H>(H);

impl<H: Haze> Picture for Soft<H> {
    #[inline(always)]
    fn texel<L: Lanes>(&self, u: L, v: L, warp: &Warp) -> L {
        warp.ink_at((H::density(coarse(u), coarse(v)) + 8) >> (BITS - 8))
    }
}

#[derive(Clone, Copy)]
struct Rectangle;

impl Picture for Rectangle {
    #[inline(always)]
    fn texel<L: Lanes>(&self, u: L, v: L, warp: &Warp) -> L {
        warp.ink_at(warp.square(u, v))
    }
}

#[derive(Clone, Copy)]
struct Disc;

impl Figure for Disc {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        in_circle(u, v)
    }
}

#[derive(Clone, Copy)]
struct Glow;

impl Haze for Glow {
    #[inline(always)]
    fn density<L: Lanes>(u: L, v: L) -> L {
        let inside = (in_circle(u, v) << 1).max(u.splat(0));
        product(product(inside, inside), inside)
    }
}

/// Fills a tile of one of the shapes that also have masks, and so do not name this file.
pub(super) fn fill_basic(shape: &Shape<'_>, tile: TexelRows<'_>) {
    match shape.outline.id {
        id if id == Shape::DISC.outline.id => tile.fill(Smoothed(Disc)),
        id if id == Shape::GLOW.outline.id => tile.fill(Soft(Glow)),
        _ => tile.fill(Rectangle),
    }
}

/// Declares each figure, and the function that fills a tile with it.
macro_rules! figures {
    ($($fill:ident: $wrapper:ident($figure:ident);)*) => {$(
        #[derive(Clone, Copy)]
        struct $figure;

        pub(super) fn $fill(_: &Shape<'_>, tile: TexelRows<'_>) {
            tile.fill($wrapper($figure));
        }
    )*};
}
figures! {
    ring: Smoothed(Ring);
    triangle: Smoothed(Triangle);
    star: Smoothed(Star);
    flower: Smoothed(Flower);
    snowflake: Smoothed(Snowflake);
    petal: Smoothed(Petal);
    leaf: Smoothed(Leaf);
    streak: Soft(Streak);
    ribbon: Soft(Ribbon);
    halo: Soft(Halo);
}

impl Figure for Ring {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        // The hole's radius is 0.8, where `in_circle` is 0.18.
        let outer = in_circle(u, v);
        outer.min(times!(from(q(0.18), outer), 1.25))
    }
}

/// A ring with a hole of any size.
#[derive(Clone, Copy)]
struct Band {
    hole_squared: i32,
    /// Turns a difference of squares into a distance from the edge of the hole.
    slope: i32,
}

pub(super) fn band(shape: &Shape<'_>, tile: TexelRows<'_>) {
    let hole = ONE - (shape.thickness.to_bits() >> (16 - BITS)).clamp(0, ONE);
    let hole_squared = if hole == 0 { -ONE } else { (hole * hole) >> BITS };
    tile.fill(Smoothed(Band { hole_squared, slope: ONE * ONE / (2 * hole).max(ONE / 16) }));
}

impl Figure for Band {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        let beyond_hole = (((u * u + v * v) >> BITS) - self.hole_squared).min(u.splat(ONE));
        in_circle(u, v).min((beyond_hole * self.slope) >> BITS)
    }
}

impl Figure for Triangle {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        (u + ONE).min(times!((from(ONE, u) >> 1) - v.abs(), 0.894))
    }
}

impl Figure for Star {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        let (u, v) = fifth(u, v);
        times!(from(ONE, u), 0.391) - times!(v, 0.92)
    }
}

impl Figure for Flower {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        let (along, aside) = fifth(u, v);
        let petal = in_circle(
            times!(along - q(0.56), 2.27).min(u.splat(2 * ONE)),
            times!(aside, 2.9).min(u.splat(2 * ONE)),
        );
        let heart = from(const { q(0.09) }, product(u, u) + product(v, v));
        times!(petal, 0.38).max(times!(heart, 1.67))
    }

    #[inline(always)]
    fn shade<L: Lanes>(u: L, v: L) -> Option<L> {
        let squared = product(u, u) + product(v, v);
        // A bright eye in a dark throat.
        let eye = from(const { q(0.035) }, squared) * 60;
        Some((times!(squared, 2.2) + q(0.05)).max(eye))
    }
}

impl Figure for Snowflake {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        const HALF_WIDTH: i32 = q(0.065);
        let (u, v) = fold((u.abs(), v.abs()), const { [q(0.866_025), q(0.5)] });
        let v = v.abs();
        let arm = from(HALF_WIDTH, v).min(times!(from(ONE, u) - v, 0.707));
        // Two pairs of twigs leave each arm at 60°.
        let (across, along) = (times!(u, 0.866) - (v >> 1), (u >> 1) + times!(v, 0.866));
        let inner = from(HALF_WIDTH, (across - q(0.33)).abs()).min(from(q(0.53), along));
        let outer = from(q(0.055), (across - q(0.57)).abs()).min(from(q(0.57), along));
        arm.max(inner).max(outer)
    }
}

impl Figure for Petal {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        // An egg that narrows to its base, with a notch in its tip.
        let narrowing =
            (times!(product(u, u), 0.32) - times!(u, 0.62) + q(1.52)).min(u.splat(3 * ONE));
        let egg = in_circle(u, product(v, narrowing).clamp(-2 * ONE, 2 * ONE));
        times!(egg, 0.8).min(times!(v.abs(), 0.8) + times!(from(q(0.76), u), 0.6))
    }

    #[inline(always)]
    fn shade<L: Lanes>(u: L, v: L) -> Option<L> {
        Some(times!(u, 0.5) + times!(v.abs(), 0.4) + q(0.62))
    }
}

impl Figure for Leaf {
    #[inline(always)]
    fn depth<L: Lanes>(self, u: L, v: L) -> L {
        // The blade runs from -0.72 to 1, and is widest before its middle.
        let along = times!(u - q(0.14), 1.163).clamp(-5 * ONE / 4, 5 * ONE / 4);
        let half_width =
            product(from(ONE, product(along, along)), from(q(0.47), times!(along, 0.17)));
        let stalk = from(q(0.04), v.abs()).min(u + ONE).min(from(0, u));
        times!(half_width - v.abs(), 0.85).max(stalk)
    }

    #[inline(always)]
    fn shade<L: Lanes>(_: L, v: L) -> Option<L> {
        // A dark midrib, and one half in the shadow of the fold.
        let half = (v * 16).clamp(-q(0.2), q(0.2)) + q(0.8);
        Some(half.min(v.abs() * 12 - q(0.1)))
    }
}

/// 1 along the middle, and falling smoothly to 0 at the sides.
#[inline(always)]
fn profile<L: Lanes>(v: L) -> L {
    let inside = from(ONE, product(v, v)).max(v.splat(0));
    product(inside, inside)
}

impl Haze for Streak {
    #[inline(always)]
    fn density<L: Lanes>(u: L, v: L) -> L {
        // Half of a round glow in front of 0.6, and a long half behind it.
        let along = times!(u - q(0.6), 2.5).max(times!(from(q(0.6), u), 0.625)).min(u.splat(ONE));
        let inside = (in_circle(along, v) << 1).max(u.splat(0));
        product(inside, inside)
    }
}

impl Haze for Ribbon {
    #[inline(always)]
    fn density<L: Lanes>(u: L, v: L) -> L {
        product(from(ONE, u.abs()).max(u.splat(0)), profile(v))
    }
}

impl Haze for Halo {
    #[inline(always)]
    fn density<L: Lanes>(u: L, v: L) -> L {
        // Brightest at a radius of 0.85, with a long fall inwards and a short one outwards.
        let squared = (product(u, u) + product(v, v)).min(u.splat(ONE));
        let rise = times!(squared, 1.39);
        let wave = product(product(rise, rise), rise)
            .min(times!(from(ONE, squared), 3.6))
            .min(u.splat(ONE));
        product(wave, from(2 * ONE, wave))
    }
}

pub(super) fn texture(shape: &Shape<'_>, tile: TexelRows<'_>) {
    if let Some(texture) = shape.texture {
        let sampler = texture.sampler(tile.frame, tile.warp);
        tile.fill(sampler);
    }
}
