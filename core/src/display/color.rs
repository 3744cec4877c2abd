use embedded_graphics_core::geometry::Point;
use embedded_graphics_core::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, IntoStorage, PixelColor,
    Rgb555, Rgb565, Rgb666, Rgb888,
};

use crate::sprite::Color;

/// A kind of pixel that a [`Screen`](super::Screen) can draw to. Those with fewer than 256 greys
/// are dithered. Implement it for a display that has colours of its own:
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use embedded_graphics::prelude::*;
/// use pyrotick::display::DisplayColor;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Ink {
///     Black,
///     Red,
/// }
///
/// impl PixelColor for Ink {
///     type Raw = ();
/// }
///
/// impl DisplayColor for Ink {
///     fn from_rgb565(color: Rgb565, _: Point) -> Self {
///         if color.r() > Rgb565::MAX_R / 2 { Self::Red } else { Self::Black }
///     }
/// }
/// # assert_eq!(Ink::from_rgb565(Rgb565::RED, Point::zero()), Ink::Red);
/// ```
///
/// Rust does not let you implement it for a type from a driver's crate. If that converts from one
/// of these, draw to the display's `color_converted()` instead.
pub trait DisplayColor: PixelColor {
    /// Whether a pixel is only on or off. Small particles are then drawn as solid dots, as dithering would make
    /// them blink.
    const IS_ONE_BIT: bool = false;

    /// What stands for `color` at that `place` on the display.
    fn from_rgb565(color: Rgb565, place: Point) -> Self;
}

macro_rules! converted {
    ($($color:ty),*) => {$(
        impl DisplayColor for $color {
            #[inline]
            fn from_rgb565(color: Rgb565, _: Point) -> Self {
                color.into()
            }
        }
    )*};
}
converted!(Rgb555, Bgr555, Rgb565, Bgr565, Rgb666, Bgr666, Rgb888, Bgr888, Gray8);

impl DisplayColor for BinaryColor {
    const IS_ONE_BIT: bool = true;

    #[inline]
    fn from_rgb565(color: Rgb565, place: Point) -> Self {
        (dither(color, place, 1) == 1).into()
    }
}

impl DisplayColor for Gray2 {
    #[inline]
    fn from_rgb565(color: Rgb565, place: Point) -> Self {
        Self::new(dither(color, place, 3))
    }
}

impl DisplayColor for Gray4 {
    #[inline]
    fn from_rgb565(color: Rgb565, place: Point) -> Self {
        Self::new(dither(color, place, 15))
    }
}

/// How bright `color` looks, from 0 to 65,535.
#[inline]
pub(super) fn brightness(color: Color) -> u32 {
    let [red, green, blue, _] = color.to_array().map(u32::from);
    77 * red + 151 * green + 29 * blue
}

/// The brightness of `color`, from 0 to `white`.
///
/// The pattern is Bayer's, fixed to the display. Spreading each error to the neighbours would make
/// still parts of the picture crawl, and strips depend on each other.
#[inline]
fn dither(color: Rgb565, place: Point, white: u32) -> u8 {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let pixel = color.into_storage();
    if pixel == 0 {
        return 0;
    }
    let brightness = brightness(Color::from_rgb565(pixel));
    let rank = u32::from(ORDER[place.y as usize % 4][place.x as usize % 4]);
    ((brightness * white + (rank << 12) + (1 << 11)) >> 16) as u8
}
