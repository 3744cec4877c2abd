//! Panels of text over a frame.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use pyrotick::Color;

const FONT: &MonoFont<'_> = &iso_8859_1::FONT_7X13;
const LETTER: [usize; 2] = [7, 15];
const MARGIN: usize = 8;

/// Where a panel goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
}

/// A 0RGB frame, borrowed to write on.
#[derive(Debug)]
pub struct Overlay<'a> {
    pixels: &'a mut [u32],
    size: [usize; 2],
    /// Pixels to a dot of the font. Windows do not tell their DPI, so it goes by their size.
    scale: usize,
}

impl<'a> Overlay<'a> {
    /// An overlay on a frame of that width and height.
    pub fn new(pixels: &'a mut [u32], size: [usize; 2]) -> Self {
        Self { pixels, size, scale: 1 + (size[0] / 1_600).min(size[1] / 1_000) }
    }

    /// Writes `text` on a darkened panel, wrapping lines that are too long for the frame.
    pub fn panel(&mut self, corner: Corner, text: &str, color: Color) {
        self.paragraphs(corner, &[(text, color)]);
    }

    /// Like [`panel`](Self::panel), for several texts that each have a colour. With none, it draws
    /// nothing.
    pub fn paragraphs(&mut self, corner: Corner, texts: &[(impl AsRef<str>, Color)]) {
        let room = self.size.map(|side| side / self.scale);
        let width = (room[0].saturating_sub(4 * MARGIN) / LETTER[0]).max(1);
        let mut lines = Vec::new();
        for (text, color) in texts {
            lines.extend(wrap(text.as_ref(), width).into_iter().map(|line| (line, color)));
        }
        let Some(columns) = lines.iter().map(|(line, _)| line.chars().count()).max() else {
            return;
        };
        let extent = [columns * LETTER[0] + 2 * MARGIN, lines.len() * LETTER[1] + MARGIN];
        let far = |axis: usize| room[axis].saturating_sub(extent[axis] + MARGIN);
        let [left, top] = match corner {
            Corner::TopLeft => [MARGIN; 2],
            Corner::TopRight => [far(0), MARGIN],
            Corner::BottomLeft => [MARGIN, far(1)],
        };
        self.change([left, top], extent, |pixel| (pixel >> 2 & 0x3f3f3f) + 0x101218);
        for (row, (line, color)) in lines.iter().enumerate() {
            let corner =
                Point::new((left + MARGIN) as i32, (top + MARGIN / 2 + 1 + row * LETTER[1]) as i32);
            let text = Text::with_baseline(
                line,
                corner,
                MonoTextStyle::new(FONT, BinaryColor::On),
                Baseline::Top,
            );
            let Ok(_) = text.draw(&mut Pen { overlay: self, color: color.to_xrgb() });
        }
    }

    /// Changes each pixel under a rectangle of dots.
    fn change(&mut self, corner: [usize; 2], extent: [usize; 2], change: impl Fn(u32) -> u32) {
        let [columns, rows] = [0, 1].map(|axis| {
            let edge = |dots: usize| (dots * self.scale).min(self.size[axis]);
            edge(corner[axis])..edge(corner[axis] + extent[axis])
        });
        for row in rows {
            for pixel in &mut self.pixels[row * self.size[0]..][columns.clone()] {
                *pixel = change(*pixel);
            }
        }
    }
}

/// The lines of `text`, broken at spaces where they are longer than `columns`.
fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut line in text.lines() {
        while let Some((limit, _)) = line.char_indices().nth(columns) {
            let (head, rest) =
                line.split_at(line[..limit].rfind(' ').map_or(limit, |space| space + 1));
            lines.push(head);
            line = rest;
        }
        lines.push(line);
    }
    lines
}

struct Pen<'a, 'b> {
    overlay: &'a mut Overlay<'b>,
    color: u32,
}

impl OriginDimensions for Pen<'_, '_> {
    fn size(&self) -> Size {
        let [width, height] = self.overlay.size.map(|side| (side / self.overlay.scale) as u32);
        Size::new(width, height)
    }
}

impl DrawTarget for Pen<'_, '_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        dots: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, _) in dots {
            self.overlay.change([x as usize, y as usize], [1, 1], |_| self.color);
        }
        Ok(())
    }
}
