//! Small displays and LEDs, and the tilt sensor beside them.
//!
//! | hardware | use |
//! |---|---|
//! | a display with an `embedded-graphics` driver, in colour, grey or one bit | [`Screen::draw`] |
//! | an RGB565 display that you send bytes to | [`Screen::send`] |
//! | the same, with DMA running while you draw | [`Changes`] and [`Canvas::rgb565_be`](crate::Canvas::rgb565_be) |
//! | a strip or matrix with a `smart-leds` driver | [`Leds`], or a [`LedPanel`] if its size is not known until the program runs |
//! | an accelerometer | [`gravity_from_tilt`] |

mod changes;
mod color;
mod dots;
mod leds;
mod screen;
mod tilt;

pub use changes::Changes;
pub use color::DisplayColor;
pub use leds::{LedPanel, LedPlace, Leds, LightArray, PowerLimit, Wiring};
pub use screen::Screen;
pub use tilt::gravity_from_tilt;

use crate::math::{Rect, Vec2};
use crate::particles::Effect;
use crate::raster::Camera;

/// What a display shows: an effect's frame, or else what a camera sees.
#[derive(Clone, Copy, Debug)]
enum View {
    Frame([u32; 2]),
    Camera(Camera),
}

impl View {
    const fn of(effect: &Effect<'_>) -> Self {
        Self::Frame(effect.frame_size())
    }

    fn camera(self, pixels: [u32; 2]) -> Camera {
        match self {
            Self::Frame(frame) => Camera::fit(Rect { min: Vec2::ZERO, max: frame.into() }, pixels),
            Self::Camera(camera) => camera,
        }
    }
}
