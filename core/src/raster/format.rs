//! The kinds of pixel that a canvas can hold.

use core::marker::PhantomData;

use super::overlay::{self, Layout};
use super::paint::{VectorBrush, Viewport};
use crate::simd::{Lanes, One, widest};
use crate::sprite::blend::{BlendFormula, BlendKind, Light, Paint, TranslucentLight};
use crate::sprite::color::weight;
use crate::sprite::pieces::{Content, Piece};
use crate::sprite::{Batch, Color};

/// A kind of pixel. Only a canvas's constructor names one, so a program links only those it uses.
pub(super) struct Format {
    pub(super) name: &'static str,
    pub(super) clear: fn(&mut [u8], Color),
    pub(super) paint: fn(&mut [u8], &mut Viewport<'_>, &Batch<'_>),
    pub(super) overlay: fn(&mut [u8], &Piece<'_>, holds_only_light: bool),
    /// For a kind that adds up light in another form while it has nothing else: brings that to its own.
    pub(super) settle: Option<fn(&mut [u8], &Viewport<'_>)>,
}

pub(super) const XRGB: Format = Format {
    name: "xrgb",
    overlay: |bytes, piece, _| match (piece.content, piece.blend) {
        (Content::Texels, BlendKind::Add) => overlay::lights(bytes, piece, true),
        (Content::Texels, _) => overlay::texels(bytes, piece, Layout::Xrgb),
        (_, BlendKind::Alpha) => overlay::coverage::<Paint>(bytes, piece, true),
        _ => overlay::coverage::<Light>(bytes, piece, true),
    },
    settle: None,
    clear: |bytes, color| fill_words(bytes, color.to_xrgb().to_ne_bytes()),
    paint: |bytes, viewport, batch| match batch.look.blend.kind {
        BlendKind::Alpha => paint_vectors::<Paint>(bytes, viewport, batch, true),
        _ => paint_vectors::<Light>(bytes, viewport, batch, true),
    },
};

pub(super) const RGBA_PREMULTIPLIED: Format = Format {
    name: "rgba_premultiplied",
    overlay: |bytes, piece, _| match (piece.content, piece.blend) {
        (Content::Texels, _) => overlay::texels(bytes, piece, Layout::Premultiplied),
        (_, BlendKind::Alpha) => overlay::coverage::<Paint>(bytes, piece, false),
        _ => overlay::coverage::<TranslucentLight>(bytes, piece, false),
    },
    settle: None,
    clear: |bytes, color| {
        let opaque = One(color.with_alpha(255).packed());
        fill_words(bytes, opaque.dim(weight(One(color.alpha().into()))).0.to_le_bytes());
    },
    paint: |bytes, viewport, batch| match batch.look.blend.kind {
        BlendKind::Alpha => paint_vectors::<Paint>(bytes, viewport, batch, false),
        _ => paint_vectors::<TranslucentLight>(bytes, viewport, batch, false),
    },
};

/// Fills the first pixels and copies those, as a processor copies long blocks without reading what they replace.
pub(super) fn fill_words(bytes: &mut [u8], pixel: [u8; 4]) {
    let (pattern, rest) = bytes.split_at_mut(bytes.len().min(1 << 14));
    pattern.as_chunks_mut().0.fill(pixel);
    for block in rest.chunks_mut(1 << 14) {
        block.copy_from_slice(&pattern[..block.len()]);
    }
}

#[inline(never)]
pub(super) fn paint_vectors<K: BlendFormula>(
    bytes: &mut [u8],
    viewport: &mut Viewport<'_>,
    batch: &Batch<'_>,
    is_xrgb: bool,
) {
    let pixels = bytes.as_chunks_mut().0;
    widest!(lanes => {
        let brush = &mut VectorBrush { lanes, pixels, is_xrgb, kernel: PhantomData::<K> };
        // For the sake of the download, all blends share one copy of what places the sprites.
        #[cfg(target_arch = "wasm32")]
        let brush: &mut dyn super::paint::Brush = brush;
        viewport.paint_swiftly(lanes, batch, brush);
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Fx, Vec2};
    use crate::raster::straight::{StraightLight, StraightPaint};
    use crate::sprite::{Blend, Look, Shape, Sprite};

    fn assert_same_at_every_width<K: BlendFormula>(under: &[u8], batch: &Batch<'_>) {
        let viewport = || Viewport::new(29, 20);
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
            assert_same_at_every_width::<StraightPaint>(&under, &batch);
            assert_same_at_every_width::<StraightLight>(&under, &batch);
        }
    }
}
