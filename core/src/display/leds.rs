use super::View;
use crate::particles::Effect;
use crate::raster::{Camera, Canvas};
use crate::sprite::{Color, Sprites};

/// The way that the data line runs through a matrix, seen from the front.
///
/// ```
/// use pyrotick::Wiring;
///
/// // In at the bottom left, up the first column, and down the second.
/// const PANEL: Wiring = Wiring::COLUMNS.serpentine().starting_at_bottom();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Wiring {
    is_by_columns: bool,
    is_serpentine: bool,
    starts_right: bool,
    starts_at_bottom: bool,
}

impl Wiring {
    /// From the top left corner, along each row in turn.
    pub const ROWS: Self = Self {
        is_by_columns: false,
        is_serpentine: false,
        starts_right: false,
        starts_at_bottom: false,
    };

    /// From the top left corner, down each column in turn.
    pub const COLUMNS: Self = Self { is_by_columns: true, ..Self::ROWS };

    /// Every other row or column runs backwards.
    pub const fn serpentine(self) -> Self {
        Self { is_serpentine: true, ..self }
    }

    /// The first LED is on the right.
    pub const fn starting_right(self) -> Self {
        Self { starts_right: true, ..self }
    }

    /// The first LED is at the bottom.
    pub const fn starting_at_bottom(self) -> Self {
        Self { starts_at_bottom: true, ..self }
    }

    /// The column and row of each LED, in order.
    fn places(self, width: usize, height: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
        let flip = |at: usize, len: usize, is_flipped| if is_flipped { len - 1 - at } else { at };
        let (lines, len) = if self.is_by_columns { (width, height) } else { (height, width) };
        (0..lines).flat_map(move |line| {
            (0..len).map(move |at| {
                let at = flip(at, len, self.is_serpentine && line % 2 == 1);
                let (x, y) = if self.is_by_columns { (line, at) } else { (at, line) };
                [flip(x, width, self.starts_right), flip(y, height, self.starts_at_bottom)]
            })
        })
    }
}

/// A picture for a matrix of LEDs, or for a strip, which is one row. It takes 6 bytes an LED.
///
/// Colours get a monitor's gamma of 2.2 before they are shared among LEDs, so a particle keeps its
/// brightness as it glides from one to the next. Apply no gamma of your own.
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
    light: [[[u16; 3]; WIDTH]; HEIGHT],
    view: View,
    background: Color,
    brightness: u8,
}

impl<const WIDTH: usize, const HEIGHT: usize> Default for Leds<WIDTH, HEIGHT> {
    /// Shows the world as it is, on black: for sprites that have no effect, such as a battle's.
    fn default() -> Self {
        Self::showing(View::Camera(Camera::default()), Color::BLACK)
    }
}

impl<const WIDTH: usize, const HEIGHT: usize> Leds<WIDTH, HEIGHT> {
    /// Shows the [`frame`](Effect::frame) of `effect` on its background, as large as fits.
    pub const fn new(effect: &Effect<'_>) -> Self {
        Self::showing(View::of(effect), effect.background_color())
    }

    const fn showing(view: View, background: Color) -> Self {
        Self { light: [[[0; 3]; WIDTH]; HEIGHT], view, background, brightness: u8::MAX }
    }

    /// Looks through `camera` from now on, and no longer at the effect's frame.
    pub const fn set_camera(&mut self, camera: Camera) {
        self.view = View::Camera(camera);
    }

    /// Draws on `color` from now on.
    pub const fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Dims all colours alike, so that no channel exceeds `cap`. The current falls in proportion.
    pub const fn set_brightness(&mut self, cap: u8) {
        self.brightness = cap;
    }

    /// Replaces the picture with one of `sprites`.
    pub fn draw(&mut self, sprites: &dyn Sprites) {
        let camera = self.view.camera([WIDTH as u32, HEIGHT as u32]);
        let mut canvas = Canvas::linear(self.light.as_flattened_mut(), WIDTH).with_camera(camera);
        canvas.clear(self.background);
        canvas.draw(sprites);
    }

    /// The red, green and blue of each LED in the order of its `wiring`, as a `smart-leds` driver
    /// takes them.
    pub fn colors(&self, wiring: Wiring) -> impl Iterator<Item = [u8; 3]> + Clone {
        wiring.places(WIDTH, HEIGHT).map(|[x, y]| self.color_at(x, y))
    }

    /// The red, green and blue of the LED in that column and row, or black if there is none. Map
    /// your own list of places through it for rings, tiled panels or any other wiring.
    pub fn color_at(&self, x: usize, y: usize) -> [u8; 3] {
        let light = self.light.get(y).and_then(|row| row.get(x)).unwrap_or(&[0; 3]);
        light.map(|light| ((u32::from(light) * u32::from(self.brightness) + (1 << 15)) >> 16) as u8)
    }
}
