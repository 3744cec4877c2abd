//! What a viewer draws in place of a game: the effect's tiles, a counter at its target, and a score.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_9X15_BOLD;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Dimensions, DrawTarget, Drawable, Pixel, Point, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use pyrotick::{Batch, Blend, Canvas, Color, Fx, Look, Shape, Sprite, TileMap, Vec2};

const SQUARES: Look = Look::new(Shape::SQUARE, Blend::ALPHA);

/// A grey that shows on dark and on light.
const STONE: Color = Color::hex(0x8890a4);

pub(crate) fn draw_tiles(canvas: &mut Canvas<'_>, map: &TileMap<'_>) {
    let side = map.tile_size();
    for (size, alpha) in [(side, 50), (side * 7 / 8, 40)] {
        let tile = |position| Sprite { position, size, color: STONE.with_alpha(alpha) };
        canvas.draw(&Batch::new(SQUARES, &Vec::from_iter(map.solid_tiles().map(tile))));
    }
}

/// Writes `count` to the right of `place`, at a size that suits a frame of that `height`.
pub(crate) fn draw_counter(canvas: &mut Canvas<'_>, place: Vec2, count: u32, height: u32) {
    let size = Fx::from((height / 200).max(1));
    draw_text(canvas, place + (size * 13, 0), &count.to_string(), size, Color::hex(0xc8ccd8));
}

/// Writes a line from the middle of its left edge, in dots of that `size`. A letter is 9 dots wide.
pub(crate) fn draw_text(canvas: &mut Canvas<'_>, place: Vec2, text: &str, size: Fx, color: Color) {
    let (mut dots, style) =
        (Dots(Vec::new()), MonoTextStyle::new(&FONT_9X15_BOLD, BinaryColor::On));
    let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Middle).draw(&mut dots);
    let dot = |Point { x, y }| Sprite {
        position: place + (Vec2::from((x, y)) + (0.5, 0.5)) * size,
        size,
        color,
    };
    canvas.draw(&Batch::new(SQUARES, &Vec::from_iter(dots.0.into_iter().map(dot))));
}

/// The pixels of a text.
struct Dots(Vec<Point>);

impl Dimensions for Dots {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::with_center(Point::zero(), Size::new_equal(1_000))
    }
}

impl DrawTarget for Dots {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|Pixel(point, _)| point));
        Ok(())
    }
}
