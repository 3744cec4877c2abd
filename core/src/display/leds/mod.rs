//! From sprites to the bytes that a driver of LEDs takes.
//!
//! `picture.rs` draws, blurs and fades amounts of light, which `output.rs` then turns into levels.

mod layout;
mod output;
mod panel;
mod picture;
mod wiring;

use core::ops::{Deref, DerefMut};

pub use self::output::PowerLimit;
pub use self::panel::{LedPanel, LedPlace};
use self::picture::Picture;
pub use self::wiring::Wiring;
use crate::particles::Effect;
use crate::raster::Camera;
use crate::sprite::{Color, Sprites};

/// A picture for a matrix of LEDs, or for a strip, which is one row. It takes 6 bytes an LED.
///
/// Colours get a monitor's gamma of 2.2 before they are shared among LEDs, so a particle keeps its
/// brightness as it glides from one to the next. Apply no gamma of your own.
///
/// It is a [`LedPanel`] whose size is known, and has all the methods of that: afterglow, blur, a power limit, colour
/// correction, dithering, RGBW and maps.
///
/// ```
/// use pyrotick::{Effect, Layer, Leds, Particles, Wiring};
/// use smart_leds_trait::{RGB8, SmartLedsWrite};
///
/// const SPARKS: Effect = Effect::new(&[Layer::new().speed(8.0).size(1.0)]).frame(16, 16);
///
/// fn play<D: SmartLedsWrite<Color = RGB8>>(driver: &mut D) -> Result<(), D::Error> {
///     let mut sparks = Particles::new(SPARKS, [0; SPARKS.words()]).expect("a valid effect");
///     let mut leds = Leds::<16, 16>::new(&SPARKS);
///     leds.set_brightness(64);
///     sparks.fire(SPARKS.origin_point());
///     loop {
///         sparks.step();
///         leds.draw(&sparks);
///         driver.write(leds.colors(Wiring::ROWS.serpentine()))?;
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Leds<const WIDTH: usize, const HEIGHT: usize = 1> {
    panel: LedPanel<LightArray<WIDTH, HEIGHT>>,
}

/// The buffer of a [`Leds`].
#[derive(Clone, Debug)]
pub struct LightArray<const WIDTH: usize, const HEIGHT: usize>([[[u16; 3]; WIDTH]; HEIGHT]);

impl<const WIDTH: usize, const HEIGHT: usize> AsRef<[[u16; 3]]> for LightArray<WIDTH, HEIGHT> {
    fn as_ref(&self) -> &[[u16; 3]] {
        self.0.as_flattened()
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> AsMut<[[u16; 3]]> for LightArray<WIDTH, HEIGHT> {
    fn as_mut(&mut self) -> &mut [[u16; 3]] {
        self.0.as_flattened_mut()
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Default for Leds<WIDTH, HEIGHT> {
    /// Shows the world as it is, on black: for sprites that have no effect, such as a battle's.
    fn default() -> Self {
        Self::showing(Picture::blank([WIDTH, HEIGHT]))
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Leds<WIDTH, HEIGHT> {
    const fn showing(picture: Picture) -> Self {
        Self { panel: LedPanel::showing(LightArray([[[0; 3]; WIDTH]; HEIGHT]), picture) }
    }

    /// Shows the [`frame`](Effect::frame) of `effect` on its background: see [`show`](LedPanel::show).
    pub const fn new(effect: &Effect<'_>) -> Self {
        Self::showing(Picture::of(effect, [WIDTH, HEIGHT]))
    }

    /// Looks through `camera` from now on, and no longer at the effect's frame.
    pub const fn set_camera(&mut self, camera: Camera) {
        self.panel.set_camera(camera);
    }

    /// Draws on `color` from now on.
    pub const fn set_background(&mut self, color: Color) {
        self.panel.set_background(color);
    }

    /// Dims all colours alike, so that no channel exceeds `cap`. The current falls in proportion.
    pub const fn set_brightness(&mut self, cap: u8) {
        self.panel.set_brightness(cap);
    }

    /// Draws the next picture, of `sprites`: see [`LedPanel::draw`].
    pub fn draw(&mut self, sprites: &dyn Sprites) {
        self.panel.draw(sprites);
    }

    /// The red, green and blue of each LED in the order of its `wiring`, as a `smart-leds` driver
    /// takes them.
    pub fn colors(&self, wiring: Wiring) -> impl Iterator<Item = [u8; 3]> + Clone {
        self.panel.colors(wiring)
    }

    /// The red, green and blue of one LED: see [`LedPanel::color_at`].
    pub fn color_at(&self, x: usize, y: usize) -> [u8; 3] {
        self.panel.color_at(x, y)
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Deref for Leds<WIDTH, HEIGHT> {
    type Target = LedPanel<LightArray<WIDTH, HEIGHT>>;

    fn deref(&self) -> &Self::Target {
        &self.panel
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> DerefMut for Leds<WIDTH, HEIGHT> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.panel
    }
}
