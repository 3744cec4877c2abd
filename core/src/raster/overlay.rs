//! Blends pieces of premultiplied texels into each kind of pixel.

use crate::simd::{Lanes, Mask, One, widest};
use crate::sprite::Color;
use crate::sprite::blend::{BlendKind, with_enough_alpha};
use crate::sprite::color::{dim, weight};
use crate::sprite::warp::Piece;

const OPAQUE: i32 = 0xff << 24;

/// Calls `blend` with each pixel of rows of that `width` under a texel that is not empty.
#[inline(always)]
pub(super) fn pixel_by_pixel<P: Copy>(
    pixels: &mut [P],
    width: usize,
    piece: &Piece<'_>,
    blend: impl Fn(P, One) -> P,
) {
    let (mut first, mut texels) = (piece.corner[1] * width + piece.corner[0], piece.texels);
    while let Some((row, rest)) = texels.split_at_checked(piece.stride) {
        for (pixel, &texel) in pixels[first..][..piece.width].iter_mut().zip(row) {
            if texel != 0 {
                *pixel = blend(*pixel, One(texel as i32));
            }
        }
        (first, texels) = (first + width, rest);
    }
}

/// Into 0RGB pixels, or else premultiplied RGBA.
pub(super) fn vectors<const IS_XRGB: bool>(bytes: &mut [u8], width: usize, piece: &Piece<'_>) {
    let pixels = bytes.as_chunks_mut().0;
    // Light is the commonest blend and by far the shortest, so it has a loop with no other in it.
    if piece.blend == BlendKind::Add && cfg!(not(target_arch = "wasm32")) {
        return widest!(lanes => {
            rows::<_, IS_XRGB>(lanes, pixels, width, &Piece { blend: BlendKind::Add, ..*piece });
        });
    }
    widest!(lanes => rows::<_, IS_XRGB>(lanes, pixels, width, piece));
}

#[inline(always)]
fn rows<L: Lanes, const IS_XRGB: bool>(
    lanes: L,
    pixels: &mut [[u8; 4]],
    width: usize,
    piece: &Piece<'_>,
) {
    // What lies in the padding is off the sprite, unless the canvas's edge has cut it off.
    let length = if piece.corner[0] + piece.stride <= width { piece.stride } else { piece.width };
    let mut first = piece.corner[1] * width + piece.corner[0];
    for texels in piece.texels.chunks_exact(piece.stride) {
        let row = &mut pixels[first..][..length];
        let whole = length - length % L::LEN;
        run::<L, IS_XRGB>(lanes, row, texels, piece);
        if whole < length {
            run::<One, IS_XRGB>(One(0), &mut row[whole..], &texels[whole..], piece);
        }
        first += width;
    }
}

#[inline(always)]
fn run<L: Lanes, const IS_XRGB: bool>(
    lanes: L,
    pixels: &mut [[u8; 4]],
    texels: &[u32],
    piece: &Piece<'_>,
) {
    for (pixels, texels) in pixels.chunks_exact_mut(L::LEN).zip(texels.chunks_exact(L::LEN)) {
        let (under, texel) = (lanes.load(pixels, 0), lanes.load(texels, 0));
        let is_drawn = texel.greater(texel.splat(0)) | texel.splat(0).greater(texel);
        if piece.blend == BlendKind::Add || is_drawn.any() {
            let blended = if IS_XRGB {
                let swapped = (texel & 0xff00_ff00_u32 as i32)
                    | ((texel >> 16) & 255)
                    | ((texel & 255) << 16);
                piece.blend.over(under | OPAQUE, swapped) & !OPAQUE
            } else {
                with_enough_alpha(piece.blend.over(under, texel))
            };
            L::select(is_drawn, blended, under).store(pixels, 0);
        }
    }
}

/// The red, green and blue of a premultiplied pixel at full strength, and its alpha.
pub(super) fn straighten(pixel: One) -> [u8; 4] {
    let [red, green, blue, alpha] = with_enough_alpha(pixel).0.to_le_bytes().map(u32::from);
    let full = |channel: u32| ((channel * 255 + alpha / 2) / alpha.max(1)) as u8;
    [full(red), full(green), full(blue), alpha as u8]
}

pub(super) fn straight(bytes: &mut [u8], width: usize, piece: &Piece<'_>) {
    pixel_by_pixel(bytes.as_chunks_mut().0, width, piece, |under: [u8; 4], texel| {
        let under = dim(One(i32::from_le_bytes(under) | OPAQUE), weight(One(under[3].into())));
        straighten(BlendKind::over(piece.blend, under, texel))
    });
}

#[inline(always)]
pub(super) fn rgb565(
    bytes: &mut [u8],
    width: usize,
    piece: &Piece<'_>,
    read: impl Fn([u8; 2]) -> u16,
    write: impl Fn(u16) -> [u8; 2],
) {
    pixel_by_pixel(bytes.as_chunks_mut().0, width, piece, |under, texel| {
        let under = One(Color::from_rgb565(read(under)).packed());
        write(Color::from_packed((piece.over)(piece.blend, under, texel).0).to_rgb565())
    });
}
