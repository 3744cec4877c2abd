//! Blends the pieces of sprites into each kind of pixel.

use super::paint::solid;
use super::straight::{premultiply, straighten};
use crate::simd::{Lanes, One, Wide, widest};
use crate::sprite::blend::{BlendFormula, Ink, with_enough_alpha};
use crate::sprite::pieces::Piece;

const OPAQUE: i32 = 0xff << 24;

/// The kinds of pixel that have four bytes.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Xrgb,
    Premultiplied,
    Straight,
}

/// Calls `blend` with each pixel under a value that is not 0, and that value.
#[inline(always)]
pub(super) fn pixel_by_pixel<P: Copy>(
    pixels: &mut [P],
    piece: &Piece<'_>,
    blend: impl Fn(P, One) -> P,
) {
    for run in piece.runs {
        for (pixel, &value) in pixels[run.first..].iter_mut().zip(piece.values_of::<One>(run)) {
            if value != 0 {
                *pixel = blend(*pixel, One(value as i32));
            }
        }
    }
}

/// Like [`pixel_by_pixel`], a vector at a time. `blend` must leave a pixel as it is where the value is 0.
#[inline(always)]
fn run_by_run<L: Lanes>(lanes: L, bytes: &mut [u8], piece: &Piece<'_>, blend: impl Fn(L, L) -> L) {
    let pixels = bytes.as_chunks_mut::<4>().0;
    for run in piece.runs {
        let values = piece.values_of::<L>(run);
        // Whole vectors may reach on into the next row, but not beyond the last.
        if let Some(pixels) = pixels.get_mut(run.first..run.first + values.len()) {
            for (pixels, values) in pixels.chunks_exact_mut(L::LEN).zip(values.chunks_exact(L::LEN))
            {
                blend(lanes.load(pixels, 0), lanes.load(values, 0)).store(pixels, 0);
            }
            continue;
        }
        for (pixels, values) in
            pixels[run.first..].chunks_mut(L::LEN).zip(values.chunks_exact(L::LEN))
        {
            let mut padded = [[0; 4]; Wide::LEN];
            padded[..pixels.len()].copy_from_slice(pixels);
            blend(lanes.load(&padded, 0), lanes.load(values, 0)).store(&mut padded, 0);
            pixels.copy_from_slice(&padded[..pixels.len()]);
        }
    }
}

/// Blends a piece of coverage.
#[inline(never)]
pub(super) fn coverage<K: BlendFormula>(bytes: &mut [u8], piece: &Piece<'_>, is_xrgb: bool) {
    let solid = solid(piece.color, is_xrgb);
    widest!(lanes => {
        let ink = K::prepare(Ink { solid: lanes.splat(solid), opacity: lanes.splat(piece.opacity) });
        run_by_run(lanes, bytes, piece, #[inline(always)] move |under, coverage| {
            K::blend(under, ink, coverage)
        });
    });
}

/// Adds a piece of texels. That is the commonest blend and by far the shortest, so it has a loop of its own.
pub(super) fn lights(bytes: &mut [u8], piece: &Piece<'_>, is_xrgb: bool) {
    widest!(lanes => run_by_run(lanes, bytes, piece, #[inline(always)] move |under, texel| {
        under.add_bytes(if is_xrgb { with_blue_first(texel) } else { texel } & !OPAQUE)
    }));
}

/// Blends a piece of texels in any way.
pub(super) fn texels(bytes: &mut [u8], piece: &Piece<'_>, layout: Layout) {
    let blend = piece.blend;
    widest!(lanes => run_by_run(lanes, bytes, piece, #[inline(always)] move |under, texel| {
        let is_drawn = texel.greater(texel.splat(0)) | texel.splat(0).greater(texel);
        let (premultiplied, texel) = match layout {
            Layout::Xrgb => (under | OPAQUE, with_blue_first(texel)),
            Layout::Premultiplied => (under, texel),
            Layout::Straight => (premultiply(under), texel),
        };
        let blended = blend.over(premultiplied, texel);
        let blended = match layout {
            Layout::Xrgb => blended & !OPAQUE,
            Layout::Premultiplied => with_enough_alpha(blended),
            Layout::Straight => straighten(blended),
        };
        Lanes::select(is_drawn, blended, under)
    }));
}

#[inline(always)]
fn with_blue_first<L: Lanes>(texel: L) -> L {
    (texel & 0xff00_ff00_u32 as i32) | ((texel >> 16) & 255) | ((texel & 255) << 16)
}
