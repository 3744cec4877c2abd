//! Pixels that hold amounts of light, for LEDs.
//!
//! Gamma is applied to a sprite's colour and alpha before it is shared among pixels. Applied after,
//! it would leave a sprite that is halfway between two of them with 44% of its light.

use super::format::Format;
use super::overlay::pixel_by_pixel;
use super::paint::{Brush, Tile};
use super::straight::straighten;
use crate::simd::One;
use crate::sprite::Color;
use crate::sprite::blend::BlendKind;
use crate::sprite::pieces::Piece;

const FULL: u32 = u16::MAX as u32;

/// The light of each level, at a monitor's gamma of 2.2.
static LIGHT: [u16; 256] = {
    let mut table = [0; 256];
    let mut level = 1;
    while level < 256 {
        let x = level as f64 / 255.0;
        // By Newton's method, as a `const` has no `powf`.
        let (mut fifth_root, mut round) = (1.0, 0);
        while round < 16 {
            let squared = fifth_root * fifth_root;
            fifth_root = (4.0 * fifth_root + x / (squared * squared)) / 5.0;
            round += 1;
        }
        table[level] = (x * x * fifth_root * FULL as f64 + 0.5) as u16;
        level += 1;
    }
    table
};

fn light_of(color: Color) -> [u16; 4] {
    color.to_array().map(|level| LIGHT[usize::from(level)])
}

pub(super) const LINEAR: Format = Format {
    name: "linear",
    overlay: |bytes, piece, _| {
        let pixels = bytemuck::cast_slice_mut(bytes);
        pixel_by_pixel(pixels, piece, |under, value| overlay(under, piece.texel(value), piece));
    },
    clear: |bytes, color| {
        let [light @ .., _] = light_of(color);
        bytemuck::cast_slice_mut(bytes).fill(light);
    },
    paint: |bytes, viewport, batch| {
        let pixels = bytemuck::cast_slice_mut(bytes);
        viewport.paint(batch, LinearBrush { pixels, blend: batch.look.blend.kind });
    },
    settle: None,
};

fn overlay(under: [u16; 3], texel: One, piece: &Piece<'_>) -> [u16; 3] {
    let [color @ .., brightest] = straighten(texel).0.to_le_bytes();
    // The sprite's own alpha has gamma. The rest of a texel's is a share of area.
    let own = u32::from(piece.color.alpha().max(brightest));
    let share = |alpha: u32| u32::from(LIGHT[own as usize]) * alpha / own.max(1);
    let (hidden, lit) = (share(texel.0 as u32 >> 24), share(brightest.into()));
    [0, 1, 2].map(|at| {
        let (under, light) =
            (u32::from(under[at]), u32::from(LIGHT[usize::from(color[at])]) * lit / FULL);
        let (kept, added) = match piece.blend {
            BlendKind::Alpha | BlendKind::Premultiplied => (FULL - hidden, light),
            BlendKind::Add => (FULL, light),
            BlendKind::Multiply => ((FULL - hidden + light).min(FULL), 0),
            BlendKind::Screen => (FULL - light, light),
        };
        (under * kept / FULL + added).min(FULL) as u16
    })
}

/// The share `kept` of the light `under`, with some `added`. Both are out of 65,536.
#[inline(always)]
fn mix(under: u16, kept: u32, added: u32) -> u16 {
    ((u32::from(under) * kept).saturating_add(added) >> 16) as u16
}

struct LinearBrush<'a> {
    pixels: &'a mut [[u16; 3]],
    blend: BlendKind,
}

impl Brush for LinearBrush<'_> {
    fn paint(&mut self, tile: Tile, mask: &[u8], color: Color, opacity: i32) {
        let [light @ .., strength] = light_of(color).map(u32::from);
        // Opacity is below alpha where a sprite is too small for its mask. That is a share of area.
        let alpha = u32::from(color.alpha());
        let strength = strength * opacity as u32 / (alpha + (alpha >> 7)).max(1);
        let hiding = if self.blend == BlendKind::Alpha { u32::MAX } else { 0 };
        tile.for_each_row(self.pixels, mask, |row, mask| {
            for (pixel, &coverage) in row.iter_mut().zip(mask) {
                if coverage == 0 {
                    continue;
                }
                let share = (strength * u32::from(coverage) * 257 + FULL) >> 16;
                let weight = share + (share >> 15);
                let kept = (1 << 16) - (weight & hiding);
                // A build for size would not unroll a loop over the channels.
                pixel[0] = mix(pixel[0], kept, light[0] * weight);
                pixel[1] = mix(pixel[1], kept, light[1] * weight);
                pixel[2] = mix(pixel[2], kept, light[2] * weight);
            }
        });
    }
}
