//! The shapes that the engine draws in any pose. Each points along +u, and fits between ±1.
//!
//! They are worked out in 16 bits, which hold ±8. A shape gets u and v within ±2, and keeps all else in range.

use super::Shape;
use super::edge::{Rectangle, Smoothed};
use super::pieces::{Content, Patch};
use crate::simd::Halves;

/// Figures measure in 4,096ths.
pub(super) const BITS: u32 = 12;
pub(super) const ONE: i16 = 1 << BITS;
/// Just under 2.
pub(super) const TWO: i16 = 2 * ONE - 1;

const fn q(value: f64) -> i16 {
    (value * ONE as f64) as i16
}

/// A number from -1 to 1, as [`Halves::times`] takes it.
const fn factor(value: f64) -> i16 {
    (value * 32_768.0) as i16
}

/// `a * factor`, for a positive factor that is written as a decimal.
macro_rules! times {
    ($a:expr, $factor:literal) => {{
        let a = $a;
        a * const { $factor as i16 } + a.times(a.splat(const { factor($factor % 1.0) }))
    }};
}

/// Of an `a` under 4 and a `b` under 2.
#[inline(always)]
fn product<H: Halves>(a: H, b: H) -> H {
    (a << 1).times(b << 2)
}

/// `a - b`, for an `a` that is a constant.
#[inline(always)]
fn from<H: Halves>(a: i16, b: H) -> H {
    b.splat(a) - b
}

/// The square of a point's distance from the centre, up to `most`.
#[inline(always)]
fn squared<H: Halves>(u: H, v: H, most: i16) -> H {
    (product(u, u) + product(v, v)).min(u.splat(most))
}

/// About how far inside the unit circle a point is, which is exact at the rim.
#[inline(always)]
fn in_circle<H: Halves>(u: H, v: H) -> H {
    from(ONE, squared(u, v, i16::MAX)) >> 1
}

/// Mirrors the points that lie clockwise of the line at an angle, given as its cosine and sine.
#[inline(always)]
fn fold<H: Halves>((u, v): (H, H), [cos, sin]: [i16; 2]) -> (H, H) {
    let (cos, sin) = (u.splat(cos), u.splat(sin));
    let twice_beyond = (v.times(cos) - u.times(sin)).max(u.splat(0)) << 1;
    (u + twice_beyond.times(sin), v - twice_beyond.times(cos))
}

/// Folds a figure of five like parts into the half of one that lies from 0° to 36°.
#[inline(always)]
fn fifth<H: Halves>(u: H, v: H) -> (H, H) {
    let point = fold((u, v.abs()), const { [factor(-0.309_017), factor(0.951_057)] });
    let (u, v) = fold(point, const { [factor(0.809_017), factor(0.587_785)] });
    (u, v.abs())
}

/// A shape with a sharp edge.
pub(super) trait Figure: Copy {
    const IS_SHADED: bool = false;

    /// About how far inside the edge a point is. It has to be right only near the edge.
    fn depth<H: Halves>(self, u: H, v: H) -> H;

    /// How far out of the shadow a point is, if it is shaded.
    #[inline(always)]
    fn shade<H: Halves>(u: H, _v: H) -> H {
        u.splat(ONE)
    }
}

/// Declares each figure, and the function that fills a patch with it.
macro_rules! figures {
    ($($fill:ident: $figure:ident;)*) => {$(
        #[derive(Clone, Copy)]
        struct $figure;

        pub(super) fn $fill(_: &Shape<'_>, patch: &mut Patch<'_>) -> Content {
            patch.fill(Smoothed::new($figure, patch.warp))
        }
    )*};
}
figures! {
    disc: Disc;
    ring: Ring;
    triangle: Triangle;
    star: Star;
    flower: Flower;
    snowflake: Snowflake;
    petal: Petal;
    leaf: Leaf;
}

/// Fills a patch of one of the shapes that also have masks, and so do not name this file.
pub(super) fn fill_basic(shape: &Shape<'_>, patch: &mut Patch<'_>) -> Content {
    match shape.outline.id == Shape::DISC.outline.id {
        true => disc(shape, patch),
        false => patch.fill(Rectangle::new(patch.warp)),
    }
}

impl Figure for Disc {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        in_circle(u, v)
    }
}

impl Figure for Ring {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        // The hole's radius is 0.8, where `in_circle` is 0.18.
        let outer = in_circle(u, v);
        outer.min(times!(from(q(0.18), outer), 1.25))
    }
}

/// A ring with a hole of any size.
#[derive(Clone, Copy)]
struct Band {
    hole_squared: i16,
    /// A sixteenth of what turns a difference of squares into a distance from the edge of the hole.
    slope: i16,
}

pub(super) fn band(shape: &Shape<'_>, patch: &mut Patch<'_>) -> Content {
    let one = i32::from(ONE);
    let hole = one - (shape.thickness.to_bits() >> (16 - BITS)).clamp(0, one);
    let hole_squared = if hole == 0 { -ONE } else { ((hole * hole) >> BITS) as i16 };
    let slope = ((one << 10) / hole.max(one / 32 + 1)) as i16;
    patch.fill(Smoothed::new(Band { hole_squared, slope }, patch.warp))
}

impl Figure for Band {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        let beyond_hole = (squared(u, v, TWO) - self.hole_squared).clamp(-q(0.499), q(0.499));
        in_circle(u, v).min((beyond_hole << 4).times(u.splat(self.slope)))
    }
}

impl Figure for Triangle {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        (u + ONE).min(times!((from(ONE, u) >> 1) - v.abs(), 0.894))
    }
}

impl Figure for Star {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        let (u, v) = fifth(u, v);
        times!(from(ONE, u), 0.391) - times!(v, 0.92)
    }
}

impl Figure for Flower {
    const IS_SHADED: bool = true;

    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        let (along, aside) = fifth(u, v);
        let petal = in_circle(
            times!(along - q(0.56), 2.27).min(u.splat(TWO)),
            times!(aside, 2.9).min(u.splat(TWO)),
        );
        let heart = from(const { q(0.09) }, squared(u, v, TWO));
        times!(petal, 0.38).max(times!(heart, 1.67))
    }

    #[inline(always)]
    fn shade<H: Halves>(u: H, v: H) -> H {
        let squared = squared(u, v, ONE / 2);
        // A bright eye in a dark throat.
        let eye = from(const { q(0.035) }, squared).max(u.splat(0)) * 60;
        (times!(squared, 2.2) + q(0.05)).max(eye)
    }
}

impl Figure for Snowflake {
    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        const HALF_WIDTH: i16 = q(0.065);
        let (u, v) = fold((u.abs(), v.abs()), const { [factor(0.866_025), factor(0.5)] });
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
    const IS_SHADED: bool = true;

    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        // An egg that narrows to its base, with a notch in its tip.
        let narrowing =
            (times!(product(u, u), 0.32) - times!(u, 0.62) + q(1.52)).min(u.splat(3 * ONE));
        let egg = in_circle(u, product(narrowing, v).clamp(-TWO, TWO));
        times!(egg, 0.8).min(times!(v.abs(), 0.8) + times!(from(q(0.76), u), 0.6))
    }

    #[inline(always)]
    fn shade<H: Halves>(u: H, v: H) -> H {
        times!(u, 0.5) + times!(v.abs(), 0.4) + q(0.62)
    }
}

impl Figure for Leaf {
    const IS_SHADED: bool = true;

    #[inline(always)]
    fn depth<H: Halves>(self, u: H, v: H) -> H {
        // The blade runs from -0.72 to 1, and is widest before its middle.
        let along = times!(u - q(0.14), 1.163).clamp(-q(1.25), q(1.25));
        let half_width =
            product(from(ONE, product(along, along)), from(q(0.47), times!(along, 0.17)));
        let stalk = from(q(0.04), v.abs()).min(u + ONE).min(from(0, u));
        times!(half_width - v.abs(), 0.85).max(stalk)
    }

    #[inline(always)]
    fn shade<H: Halves>(_: H, v: H) -> H {
        // A dark midrib, and one half in the shadow of the fold.
        let v = v.clamp(-q(0.1), q(0.1));
        let half = (v * 16).clamp(-q(0.2), q(0.2)) + q(0.8);
        half.min(v.abs() * 12 - q(0.1))
    }
}
