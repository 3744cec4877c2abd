//! Small particles on a display of one bit.
//!
//! A dither lights a pixel for some share of the places that a faint particle could be at, so one that covers only a
//! few pixels blinks as it moves. Here it becomes a solid dot instead, whose size follows from its light alone.

use super::color::brightness;
use crate::math::{Fx, Rect, Vec2};
use crate::raster::Camera;
use crate::sprite::{Batch, Blend, BlendKind, Color, Look, Shape, ShapeKind, Sprite, Sprites};

/// A sprite that is wider than this on the display covers enough of the pattern to be steady.
const MOST_SIDE: Fx = Fx::from_int(8);

/// These three are in pixels at full contrast: the least light that shows, the least for a dot of 2 x 2, and the
/// least that is left to the dither.
const FAINTEST: Fx = Fx::new(0.06);
const LARGE_DOT: Fx = Fx::new(2.5);
const DITHERED: Fx = Fx::from_int(6);

pub(super) struct Dots<'a> {
    pub(super) sprites: &'a dyn Sprites,
    pub(super) camera: Camera,
    pub(super) background: Color,
}

impl Dots<'_> {
    /// The dot for the sprite at `index`, unless that is to be drawn as it is.
    fn dot(&self, batch: &Batch<'_>, index: usize) -> Option<Sprite> {
        let (sprite, zoom) = (batch.sprites[index], self.camera.zoom());
        let extent = batch.extent(index) * zoom;
        if extent.x.max(extent.y) * 2 > MOST_SIDE {
            return None;
        }
        let [own, under] = [sprite.color, self.background].map(|color| brightness(color) as i32);
        let contrast = match batch.look.blend.kind() {
            BlendKind::Alpha => own - under,
            BlendKind::Multiply => (own - 0xffff) / 256 * under / 256,
            _ => own.min(0xffff - under),
        };
        let alpha = match batch.look.blend.kind() {
            BlendKind::Premultiplied => 255,
            _ => i32::from(sprite.color.alpha()),
        };
        let side = sprite.size * zoom;
        let area = side * side * batch.look.shape.aspect() * filled(batch.look.shape.kind());
        let light = area * Fx::from_bits(contrast.abs() * alpha / 255);
        let pixels = match light {
            _ if light >= DITHERED => return None,
            _ if light < FAINTEST => return Some(Sprite::EMPTY),
            _ => 1 + i32::from(light >= LARGE_DOT),
        };
        // The middle of a pixel for a dot of one, and a corner between four for a dot of two.
        let snap = |at: Fx| {
            let half = pixels << 15;
            Fx::from_bits(
                (at.to_bits().saturating_add((1 << 15) - half) & !0xffff).saturating_add(half),
            )
        };
        let Vec2 { x, y } = self.camera.to_screen(sprite.position);
        let color = if contrast > 0 { Color::WHITE } else { Color::BLACK };
        Some(Sprite::new(
            self.camera.to_world((snap(x), snap(y))),
            Fx::from_int(pixels) / zoom,
            color,
        ))
    }
}

/// About how much of its box a shape covers.
const fn filled(kind: ShapeKind) -> Fx {
    match kind {
        ShapeKind::Rectangle => Fx::ONE,
        ShapeKind::Disc => const { Fx::new(0.785) },
        ShapeKind::Glow => const { Fx::new(0.2) },
        _ => const { Fx::new(0.4) },
    }
}

impl Sprites for Dots<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.sprites.batches_in(view, buffer, &mut |batch| {
            // The pieces of a trail overlap, and show as one line.
            if batch.look.shape.kind() == ShapeKind::Ribbon {
                return visit(batch);
            }
            for index in 0..batch.sprites.len() {
                match self.dot(&batch, index) {
                    Some(dot) if dot == Sprite::EMPTY => {}
                    Some(dot) => {
                        visit(Batch::new(const { Look::new(Shape::SQUARE, Blend::ALPHA) }, &[dot]))
                    }
                    None => visit(batch.part(index, &batch.sprites[index..=index])),
                }
            }
        });
    }
}
