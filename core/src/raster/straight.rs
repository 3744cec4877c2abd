//! Pixels with straight alpha.
//!
//! Paint has a blend of its own, as going through premultiplied bytes would wreck the colours of faint pixels.
//! All else is premultiplied, blended and straightened again. Over an opaque pixel, both give what the other
//! kinds of canvas do.
//!
//! Premultiplying exactly undoes straightening. So light that falls on a blank canvas is simply added up, and
//! straightened once, when the first paint comes or the drawing ends. The pixels are the same.

use super::format::{Format, paint_vectors};
use super::overlay::{self, Layout};
use super::paint::Viewport;
use crate::simd::{EVEN, HALVES, Lanes, Mask, One, widest};
use crate::sprite::blend::{BlendFormula, BlendKind, Ink, Light, with_enough_alpha};
use crate::sprite::pieces::Content;

pub(super) const RGBA: Format = Format {
    name: "rgba",
    clear: |bytes, color| super::format::fill_words(bytes, color.to_array()),
    paint: |bytes, viewport, batch| match batch.look.blend.kind {
        BlendKind::Alpha => paint_vectors::<StraightPaint>(bytes, viewport, batch, false),
        _ if viewport.holds_only_light => paint_vectors::<Light>(bytes, viewport, batch, false),
        _ => paint_vectors::<StraightLight>(bytes, viewport, batch, false),
    },
    overlay: |bytes, piece, holds_only_light| match (piece.content, piece.blend) {
        (Content::Texels, _) if holds_only_light => overlay::lights(bytes, piece, false),
        (Content::Texels, _) => overlay::texels(bytes, piece, Layout::Straight),
        (_, BlendKind::Alpha) => overlay::coverage::<StraightPaint>(bytes, piece, false),
        _ if holds_only_light => overlay::coverage::<Light>(bytes, piece, false),
        _ => overlay::coverage::<StraightLight>(bytes, piece, false),
    },
    settle: Some(settle),
};

/// Straightens the light that has been added up.
fn settle(bytes: &mut [u8], viewport: &Viewport<'_>) {
    let (area, pixels) = (viewport.touched(), bytes.as_chunks_mut().0);
    for row in area.top..area.top + area.height {
        let row = &mut pixels[row * viewport.width as usize + area.left..][..area.width];
        let rest = widest!(lanes => straighten_vectors(lanes, row));
        straighten_vectors(One(0), rest);
    }
}

/// Returns the last few, which fill no vector.
#[inline(always)]
fn straighten_vectors<L: Lanes>(lanes: L, pixels: &mut [[u8; 4]]) -> &mut [[u8; 4]] {
    let mut vectors = pixels.chunks_exact_mut(L::LEN);
    for pixels in &mut vectors {
        let light = lanes.load(pixels, 0);
        if light.greater(lanes.splat(0)).any() {
            straighten(light).store(pixels, 0);
        }
    }
    vectors.into_remainder()
}

/// A premultiplied pixel's red, green and blue at full strength, with enough alpha for them.
#[inline(always)]
pub(super) fn straighten<L: Lanes>(pixel: L) -> L {
    let alpha = with_enough_alpha(pixel).shift_down(24);
    let factor = pixel.splat(255 << 16).divide(alpha.max(pixel.splat(1)));
    let mut straight = alpha << 24;
    for shift in [0, 8, 16] {
        straight = straight | (((((pixel >> shift) & 255) * factor + (1 << 15)) >> 16) << shift);
    }
    straight
}

/// Each channel times the alpha, to the nearest level.
#[inline(always)]
pub(super) fn premultiply<L: Lanes>(pixel: L) -> L {
    let alpha = pixel.shift_down(24);
    let alpha = alpha | (alpha << 16);
    let even = (pixel & EVEN).mul_halves(alpha) + HALVES;
    let odd = (((pixel >> 8) & 255) | (255 << 16)).mul_halves(alpha) + HALVES;
    (((even + ((even >> 8) & EVEN)) >> 8) & EVEN) | ((odd + ((odd >> 8) & EVEN)) & !EVEN)
}

pub(super) struct StraightPaint;

impl BlendFormula for StraightPaint {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L {
        let (cover, alpha) = (ink.opacity.weigh(coverage), under.shift_down(24));
        // The new alpha, in 256ths of a level, and the share of it that is the sprite's.
        let total = (alpha << 8) + cover.mul_halves(alpha ^ 255);
        let share = ((cover << 16) - (cover << 8) + (total >> 1)).divide(total.max(total.splat(1)));
        (under.mix(ink.solid, share) & 0x00ff_ffff) | ((total + 128) >> 8 << 24)
    }
}

pub(super) struct StraightLight;

impl BlendFormula for StraightLight {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn prepare<L: Lanes>(ink: Ink<L>) -> Ink<L> {
        Light::prepare(ink)
    }

    #[inline(always)]
    fn blend<L: Lanes>(under: L, ink: Ink<L>, coverage: L) -> L {
        let light = ink.solid.dim(coverage);
        let lit = straighten(premultiply(under).add_bytes(light));
        L::select(light.greater(light.splat(0)), lit, under)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn premultiplying_undoes_straightening() {
        for (alpha, level) in
            (0..256).flat_map(|alpha| (0..=alpha).map(move |level| (alpha, level)))
        {
            let pixel = One(alpha << 24 | level << 16 | (alpha - level) << 8 | level);
            assert_eq!(premultiply(straighten(pixel)), pixel);
            let exact = 255.0 * f64::from(level) / f64::from(alpha.max(1));
            assert!((f64::from(straighten(pixel).0 & 255) - exact).abs() < 0.51);
        }
    }
}
