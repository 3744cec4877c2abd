use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, PixelColor, Rgb555, Rgb565,
    Rgb666, Rgb888,
};

use crate::sprite::Color;
use embedded_graphics_core::pixelcolor::raw::RawU16;

/// A kind of pixel that a [`Screen`](super::Screen) can draw to. Those with fewer than 256 greys
/// are dithered. Implement it for a display that has colours of its own.
pub trait DisplayColor: PixelColor {
    /// What stands for an RGB565 `pixel` at that `place` on the display.
    fn from_rgb565(pixel: u16, place: Point) -> Self;
}

macro_rules! converted {
    ($($color:ty),*) => {$(
        impl DisplayColor for $color {
            #[inline]
            fn from_rgb565(pixel: u16, _: Point) -> Self {
                Rgb565::from(RawU16::new(pixel)).into()
            }
        }
    )*};
}
converted!(Rgb555, Bgr555, Rgb565, Bgr565, Rgb666, Bgr666, Rgb888, Bgr888, Gray8);

impl DisplayColor for BinaryColor {
    #[inline]
    fn from_rgb565(pixel: u16, place: Point) -> Self {
        (dither(pixel, place, 1) == 1).into()
    }
}

impl DisplayColor for Gray2 {
    #[inline]
    fn from_rgb565(pixel: u16, place: Point) -> Self {
        Self::new(dither(pixel, place, 3))
    }
}

impl DisplayColor for Gray4 {
    #[inline]
    fn from_rgb565(pixel: u16, place: Point) -> Self {
        Self::new(dither(pixel, place, 15))
    }
}

/// The brightness of `pixel`, from 0 to `white`.
///
/// The pattern is Bayer's, fixed to the display. Spreading each error to the neighbours would make
/// still parts of the picture crawl, and strips depend on each other.
#[inline]
fn dither(pixel: u16, place: Point, white: u32) -> u8 {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    if pixel == 0 {
        return 0;
    }
    let [red, green, blue, _] = Color::from_rgb565(pixel).to_array().map(u32::from);
    let brightness = 77 * red + 151 * green + 29 * blue;
    let rank = u32::from(ORDER[place.y as usize % 4][place.x as usize % 4]);
    ((brightness * white + (rank << 12) + (1 << 11)) >> 16) as u8
}
