//! The kinds of pixel that a canvas can hold.

use core::marker::PhantomData;

use super::overlay;
use super::paint::{PixelBrush, VectorBrush, Viewport};
use crate::simd::{One, widest};
use crate::sprite::blend::{BlendFormula, BlendKind, Ink, Light, Paint, TranslucentLight};
use crate::sprite::color::{dim, mix, weight};
use crate::sprite::warp::Piece;
use crate::sprite::{Batch, Color};

/// A kind of pixel. Only a canvas's constructor names one, so a program links only those it uses.
pub(super) struct Format {
    pub(super) name: &'static str,
    pub(super) clear: fn(&mut [u8], Color),
    pub(super) paint: fn(&mut [u8], &mut Viewport<'_>, &Batch<'_>),
    /// Takes the bytes of rows of some width.
    pub(super) overlay: fn(&mut [u8], usize, &Piece<'_>),
}

pub(super) const XRGB: Format = Format {
    name: "xrgb",
    overlay: overlay::vectors::<true>,
    clear: |bytes, color| bytemuck::cast_slice_mut(bytes).fill(color.to_xrgb()),
    paint: |bytes, viewport, batch| match batch.look.blend.kind {
        BlendKind::Alpha => paint_vectors::<Paint>(bytes, viewport, batch, true),
        _ => paint_vectors::<Light>(bytes, viewport, batch, true),
    },
};

pub(super) const RGBA_PREMULTIPLIED: Format = Format {
    name: "rgba_premultiplied",
    overlay: overlay::vectors::<false>,
    clear: |bytes, color| {
        let opaque = One(color.with_alpha(255).packed());
        bytes
            .as_chunks_mut()
            .0
            .fill(dim(opaque, weight(One(color.alpha().into()))).0.to_le_bytes());
    },
    paint: |bytes, viewport, batch| match batch.look.blend.kind {
        BlendKind::Alpha => paint_vectors::<Paint>(bytes, viewport, batch, false),
        _ => paint_vectors::<TranslucentLight>(bytes, viewport, batch, false),
    },
};

#[inline(never)]
fn paint_vectors<K: BlendFormula>(
    bytes: &mut [u8],
    viewport: &mut Viewport<'_>,
    batch: &Batch<'_>,
    is_xrgb: bool,
) {
    let pixels = bytes.as_chunks_mut().0;
    widest!(lanes => {
        let brush = VectorBrush { lanes, pixels, is_xrgb, kernel: PhantomData::<K> };
        viewport.paint_swiftly(lanes, batch, brush);
    });
}

pub(super) const RGBA: Format = Format {
    name: "rgba",
    overlay: overlay::straight,
    clear: |bytes, color| bytes.as_chunks_mut().0.fill(color.to_array()),
    paint: |bytes, viewport, batch| {
        let blend = match batch.look.blend.kind {
            BlendKind::Alpha => paint_straight,
            _ => light_straight,
        };
        viewport.paint(batch, PixelBrush { pixels: bytes.as_chunks_mut().0, blend });
    },
};

// Straight alpha has blends of its own: going through premultiplied bytes would wreck the colours
// of faint pixels. Over an opaque pixel they give what the others do.

fn paint_straight(under: [u8; 4], ink: Ink<One>, coverage: One) -> [u8; 4] {
    let (cover, alpha) = (ink.weight_at(coverage).0, i32::from(under[3]));
    let total = cover * 255 + alpha * (256 - cover);
    let Some(share) = (cover * 255 * 256 + total / 2).checked_div(total) else { return under };
    let color = mix(One(i32::from_le_bytes(under)), ink.solid, One(share));
    Color::from_packed(color.0).with_alpha(((total + 128) >> 8) as u8).to_array()
}

fn light_straight(under: [u8; 4], ink: Ink<One>, coverage: One) -> [u8; 4] {
    let light = Light::prepare(ink);
    if under[3] == 255 {
        return Light::blend(One(i32::from_le_bytes(under)), light, coverage).0.to_le_bytes();
    }
    // Premultiplied, in 255ths of a level.
    let (light, alpha) = (light.solid.0.to_le_bytes(), i32::from(under[3]));
    let lit = [0, 1, 2].map(|at| {
        (i32::from(under[at]) * alpha + i32::from(light[at]) * coverage.0).min(255 * 255)
    });
    let brightest = lit[0].max(lit[1]).max(lit[2]).max(alpha * 255);
    if brightest < 128 {
        return under;
    }
    let [red, green, blue] = lit.map(|channel| ((channel * 255 + brightest / 2) / brightest) as u8);
    [red, green, blue, ((brightest + 127) / 255) as u8]
}

pub(super) const RGB565: Format = Format {
    name: "rgb565",
    overlay: |bytes, width, piece| {
        overlay::rgb565(bytes, width, piece, u16::from_ne_bytes, u16::to_ne_bytes)
    },
    clear: |bytes, color| fill_pairs(bytes, color.to_rgb565().to_ne_bytes()),
    paint: |bytes, viewport, batch| {
        paint_rgb565(bytes, viewport, batch, u16::from_ne_bytes, u16::to_ne_bytes);
    },
};

pub(super) const RGB565_BE: Format = Format {
    name: "rgb565_be",
    overlay: |bytes, width, piece| {
        overlay::rgb565(bytes, width, piece, u16::from_be_bytes, u16::to_be_bytes)
    },
    clear: |bytes, color| fill_pairs(bytes, color.to_rgb565().to_be_bytes()),
    paint: |bytes, viewport, batch| {
        paint_rgb565(bytes, viewport, batch, u16::from_be_bytes, u16::to_be_bytes);
    },
};

/// Fills by blocks of words, as a small processor would otherwise store each byte on its own.
fn fill_pairs(bytes: &mut [u8], [first, second]: [u8; 2]) {
    let (head, blocks, tail) = bytemuck::pod_align_to_mut::<u8, [u32; 8]>(bytes);
    let [even, odd] = if head.len() % 2 == 0 { [first, second] } else { [second, first] };
    let word = u32::from_ne_bytes([even, odd, even, odd]);
    for [a, b, c, d, e, f, g, h] in blocks {
        [*a, *b, *c, *d, *e, *f, *g, *h] = [word; 8];
    }
    for (bytes, pair) in [(head, [first, second]), (tail, [even, odd])] {
        bytes.iter_mut().enumerate().for_each(|(at, byte)| *byte = pair[at % 2]);
    }
}

#[inline(always)]
fn paint_rgb565(
    bytes: &mut [u8],
    viewport: &mut Viewport<'_>,
    batch: &Batch<'_>,
    read: impl Fn([u8; 2]) -> u16,
    write: impl Fn(u16) -> [u8; 2],
) {
    let kernel = batch.look.blend.pixel;
    // The opacity times the coverage at which what is under a sprite no longer matters.
    let hiding = if batch.look.blend.kind == BlendKind::Alpha { 256 * 255 } else { -1 };
    let blend = |under, ink: Ink<One>, coverage| {
        if ink.opacity * coverage == One(hiding) {
            return write(Color::from_packed(ink.solid.0).to_rgb565());
        }
        let under = One(Color::from_rgb565(read(under)).packed());
        write(Color::from_packed(kernel(under, ink, coverage).0).to_rgb565())
    };
    viewport.paint(batch, PixelBrush { pixels: bytes.as_chunks_mut().0, blend });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Fx, Vec2};
    use crate::raster::Camera;
    use crate::sprite::{Blend, Look, Shape, Sprite};

    fn assert_same_at_every_width<K: BlendFormula>(under: &[u8], batch: &Batch<'_>) {
        let viewport = || Viewport {
            width: 29,
            left: 0,
            top: 0,
            rows: 20,
            camera: Camera::default(),
            masks: None,
        };
        let (mut vector, mut scalar) = (under.to_vec(), under.to_vec());
        paint_vectors::<K>(&mut vector, &mut viewport(), batch, false);
        let pixels = scalar.as_chunks_mut().0;
        viewport().paint(
            batch,
            VectorBrush { lanes: One(0), pixels, is_xrgb: false, kernel: PhantomData::<K> },
        );
        assert_eq!(vector, scalar);
    }

    proptest! {
        #[test]
        fn blends_are_the_same_at_every_width(
            under in prop::collection::vec(any::<u8>(), 29 * 20 * 4),
            sprites in prop::collection::vec((-9.0..38.0, -9.0..29.0, 0.0..30.0, any::<i32>()), 12),
        ) {
            let sprite = |&(x, y, size, color)| Sprite::new(Vec2::new(x, y), Fx::new(size), Color::from_packed(color));
            let sprites: Vec<_> = sprites.iter().map(sprite).collect();
            let batch = Batch::new(Look::new(Shape::DISC, Blend::ALPHA), &sprites);
            assert_same_at_every_width::<Paint>(&under, &batch);
            assert_same_at_every_width::<Light>(&under, &batch);
            assert_same_at_every_width::<TranslucentLight>(&under, &batch);
        }
    }
}
