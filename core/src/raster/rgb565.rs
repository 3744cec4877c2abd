//! Pixels of 16 bits, as small displays take them. They are blended one at a time, in as few instructions as can be.

use super::format::Format;
use super::overlay::pixel_by_pixel;
use super::paint::{Brush, Tile};
use crate::simd::{Lanes, One};
use crate::sprite::color::weight;
use crate::sprite::pieces::{Content, Piece};
use crate::sprite::{BlendKind, Color};

pub(super) const RGB565: Format = format::<{ cfg!(target_endian = "big") }>("rgb565");
pub(super) const RGB565_BE: Format = format::<true>("rgb565_be");

const fn format<const IS_BIG_ENDIAN: bool>(name: &'static str) -> Format {
    Format {
        name,
        clear: |bytes, color| fill_pairs(bytes, write::<IS_BIG_ENDIAN>(color.to_rgb565())),
        paint: |bytes, viewport, batch| {
            let pixels = bytes.as_chunks_mut().0;
            viewport
                .paint(batch, Brush565::<IS_BIG_ENDIAN> { pixels, blend: batch.look.blend.kind });
        },
        overlay: |bytes, piece, _| overlay::<IS_BIG_ENDIAN>(bytes.as_chunks_mut().0, piece),
        settle: None,
    }
}

fn read<const IS_BIG_ENDIAN: bool>(bytes: [u8; 2]) -> u16 {
    if IS_BIG_ENDIAN { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
}

fn write<const IS_BIG_ENDIAN: bool>(pixel: u16) -> [u8; 2] {
    if IS_BIG_ENDIAN { pixel.to_be_bytes() } else { pixel.to_le_bytes() }
}

/// Fills by blocks of words, as a small processor would otherwise store each byte on its own.
fn fill_pairs(bytes: &mut [u8], [first, second]: [u8; 2]) {
    let (head, blocks, tail) = bytemuck::pod_align_to_mut::<u8, [u32; 8]>(bytes);
    let [even, odd] = if head.len() % 2 == 0 { [first, second] } else { [second, first] };
    let word = u32::from_ne_bytes([even, odd, even, odd]);
    for [a, b, c, d, e, f, g, h] in blocks {
        [*a, *b, *c, *d, *e, *f, *g, *h] = [word; 8];
    }
    for (at, byte) in head.iter_mut().chain(tail).enumerate() {
        *byte = if at % 2 == 0 { first } else { second };
    }
}

/// A sprite's colour, ready to blend. Its channels are in eighths of a pixel's own levels.
struct Ink {
    /// Red over blue, in 16 bits each, so that one multiply serves both.
    red_and_blue: u32,
    green: u32,
    /// Out of 256.
    opacity: i32,
    is_light: bool,
}

impl Ink {
    #[inline(never)]
    fn new(color: Color, opacity: i32, blend: BlendKind) -> Self {
        // Each is `level * 8 * most / 255`, rounded down, so that rounding it again gives the nearest.
        let eighths = |level: u8, most: u32| (u32::from(level) * most * 32_897) >> 20;
        let [red, green, blue, _] = color.to_array();
        let red_and_blue = eighths(red, 31) << 16 | eighths(blue, 31);
        Self { red_and_blue, green: eighths(green, 63), opacity, is_light: blend == BlendKind::Add }
    }

    /// Blends it over a pixel of which it covers `coverage` out of 256.
    #[inline(never)]
    fn over(&self, under: u16, coverage: One) -> u16 {
        let (weight, under) = (One(self.opacity).weigh(coverage).0 as u32, u32::from(under));
        let kept = if self.is_light { 0 } else { (256 - weight) << 3 };
        let red_and_blue =
            (under >> 11 << 16 | under & 31) * kept + self.red_and_blue * weight + 0x0400_0400;
        let green = (under >> 5 & 63) * kept + self.green * weight + 0x400;
        let pixel = red_and_blue >> 27 << 11 | green >> 11 << 5 | red_and_blue << 16 >> 27;
        if !self.is_light {
            return pixel as u16;
        }
        let add = |channel: u32| ((under & channel) + (pixel & channel)).min(channel);
        (add(0xf800) | add(0x07e0) | add(0x001f)) as u16
    }
}

struct Brush565<'a, const IS_BIG_ENDIAN: bool> {
    pixels: &'a mut [[u8; 2]],
    blend: BlendKind,
}

impl<const IS_BIG_ENDIAN: bool> Brush for Brush565<'_, IS_BIG_ENDIAN> {
    #[inline(always)]
    fn paint(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32) {
        let ink = Ink::new(color, opacity, self.blend);
        // Where it is opaque, what is under it does not matter.
        let solid =
            (!ink.is_light && opacity == 256).then(|| write::<IS_BIG_ENDIAN>(color.to_rgb565()));
        tile.for_each_row(self.pixels, mask, |row, mask| {
            for (pixel, &coverage) in row.iter_mut().zip(mask) {
                *pixel = match (coverage, solid) {
                    (0, _) => continue,
                    (255, Some(solid)) => solid,
                    _ => write::<IS_BIG_ENDIAN>(
                        ink.over(read::<IS_BIG_ENDIAN>(*pixel), weight(One(coverage.into()))),
                    ),
                };
            }
        });
    }
}

fn overlay<const IS_BIG_ENDIAN: bool>(pixels: &mut [[u8; 2]], piece: &Piece<'_>) {
    let ink = Ink::new(piece.color, piece.opacity, piece.blend);
    pixel_by_pixel(pixels, piece, |under, value| {
        let under = read::<IS_BIG_ENDIAN>(under);
        write::<IS_BIG_ENDIAN>(match piece.content {
            Content::Coverage => ink.over(under, value),
            Content::Texels => (piece.over_rgb565)(piece.blend, under, value),
        })
    });
}
