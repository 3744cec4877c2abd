//! Text as boxes, so that it scales with the camera like all else.

use core::convert::Infallible;
use core::fmt::{self, Display, Write};

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{Dimensions, DrawTarget, Pixel, Point, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;
use pyrotick::{Color, Fx, Vec2};

use super::brush::{Brush, blend, faded};

/// A font at a size, in a colour that may change from top to bottom.
#[derive(Clone, Copy)]
pub(super) struct Type {
    font: &'static MonoFont<'static>,
    /// The side of one of the font's dots, in pixels.
    dot: i32,
    /// Dots between letters, beyond the font's own.
    tracking: i32,
    colors: [Color; 2],
}

impl Type {
    pub(super) const fn small(color: Color) -> Self {
        Self { font: &ascii::FONT_7X13_BOLD, dot: 1, tracking: 1, colors: [color; 2] }
    }

    pub(super) const fn medium(color: Color) -> Self {
        Self { font: &ascii::FONT_9X18_BOLD, dot: 1, tracking: 2, colors: [color; 2] }
    }

    pub(super) const fn banner(dot: i32, top: Color, bottom: Color) -> Self {
        Self { font: &ascii::FONT_9X18_BOLD, dot, tracking: 1, colors: [top, bottom] }
    }

    pub(super) fn faded(self, share: Fx) -> Self {
        Self { colors: self.colors.map(|color| faded(color, share)), ..self }
    }

    /// In dots.
    fn advance(&self) -> i32 {
        self.font.character_size.width as i32 + self.tracking
    }

    fn width_of(&self, text: &dyn Display) -> i32 {
        let mut letters = 0;
        spell(text, |_| letters += 1);
        (letters * self.advance() - self.tracking) * self.dot
    }
}

fn spell(text: &dyn Display, visit: impl FnMut(char)) {
    struct Letters<F>(F);
    impl<F: FnMut(char)> Write for Letters<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().for_each(&mut self.0);
            Ok(())
        }
    }
    // Letters never fails.
    _ = write!(Letters(visit), "{text}");
}

impl Brush<'_> {
    /// Writes a line that starts at `x`, with the middle of its capitals at `y`.
    pub(super) fn write(&mut self, style: Type, (x, y): (i32, i32), text: impl Display) {
        let corner = Vec2::from((x, y - style.dot * style.font.character_size.height as i32 / 2));
        let mut pen = Pen { brush: self, style, corner };
        let letters = MonoTextStyle::new(style.font, BinaryColor::On);
        spell(&text, |letter| {
            if pen.brush.sees(pen.corner, 18 * style.dot) {
                let mut bytes = [0; 4];
                let letter = letter.encode_utf8(&mut bytes);
                let Ok(_) = letters.draw_string(letter, Point::zero(), Baseline::Top, &mut pen);
            }
            pen.corner.x += style.advance() * style.dot;
        });
    }

    pub(super) fn write_centred(&mut self, style: Type, (x, y): (i32, i32), text: impl Display) {
        self.write(style, (x - style.width_of(&text) / 2, y), text);
    }
}

/// Draws the letter whose top left is at `corner`.
struct Pen<'a, 'b> {
    brush: &'a mut Brush<'b>,
    style: Type,
    corner: Vec2,
}

impl Pen<'_, '_> {
    fn run(&mut self, start: Point, length: i32) {
        let Type { dot, colors: [top, bottom], .. } = self.style;
        // Large letters show their rows, like the lines of a screen.
        let height = dot - i32::from(dot > 3);
        let color = blend(top, bottom, Fx::from(start.y - 4) / 9);
        let corner = self.corner + (start.x * dot, start.y * dot);
        self.brush.bar(corner, (length * dot, height), color);
    }
}

impl Dimensions for Pen<'_, '_> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(Point::zero(), Size::new(u8::MAX.into(), u8::MAX.into()))
    }
}

impl DrawTarget for Pen<'_, '_> {
    type Color = BinaryColor;
    type Error = Infallible;

    /// Dots that follow each other in a row become one box, which has no seams at any zoom.
    fn draw_iter<I>(&mut self, dots: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        let mut dots = dots.into_iter().map(|Pixel(point, _)| point).peekable();
        while let Some(start) = dots.next() {
            let mut length = 1;
            while dots.next_if_eq(&(start + Point::new(length, 0))).is_some() {
                length += 1;
            }
            self.run(start, length);
        }
        Ok(())
    }
}
