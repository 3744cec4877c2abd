use core::fmt;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::primitives::Rectangle;

use super::dots::Dots;
use super::{Changes, DisplayColor, View};
use crate::particles::Effect;
use crate::raster::{Camera, Canvas};
use crate::sprite::{Color, Sprites};

/// Draws frames to a display a strip at a time, so the display may be larger than your RAM. Only
/// the rectangle that has changed since the last frame is drawn.
///
/// ```
/// # use embedded_graphics_core::{draw_target::DrawTarget, pixelcolor::BinaryColor};
/// use pyrotick::{Effect, Layer, Particles, Screen};
///
/// const SPRAY: Effect = Effect::new(&[Layer::new()]).frame(128, 64);
///
/// fn play<D: DrawTarget<Color = BinaryColor>>(oled: &mut D) -> Result<(), D::Error> {
///     let mut spray = Particles::new(SPRAY, [0; SPRAY.words()]).expect("a valid effect");
///     let mut screen = Screen::new(&SPRAY);
///     spray.fire(SPRAY.origin_point());
///     loop {
///         spray.step();
///         screen.draw(&spray, oled)?;
///     }
/// }
/// ```
#[derive(Clone)]
pub struct Screen<B = [u16; 1_024]> {
    buffer: B,
    view: View,
    background: Color,
    changes: Changes,
}

impl Screen {
    /// Shows the [`frame`](Effect::frame) of `effect` on its background, as large as fits the
    /// display. It holds a buffer of 2 KB.
    pub const fn new(effect: &Effect<'_>) -> Self {
        Self::with_buffer(effect, [0; 1_024])
    }
}

impl Default for Screen {
    /// Shows the world as it is, on black: for sprites that have no effect, such as a battle's.
    fn default() -> Self {
        let view = View::Camera(Camera::default());
        Self { buffer: [0; 1_024], view, background: Color::BLACK, changes: Changes::new() }
    }
}

impl<B: AsMut<[u16]>> Screen<B> {
    /// Like [`new`](Screen::new), with a `buffer` of your own for the pixels of a strip. Its length
    /// changes speed, never pixels; eight rows are enough.
    pub const fn with_buffer(effect: &Effect<'_>, buffer: B) -> Self {
        let background = effect.background_color();
        Self { buffer, view: View::of(effect), background, changes: Changes::new() }
    }

    /// Looks through `camera` from now on, and no longer at the effect's frame.
    pub const fn set_camera(&mut self, camera: Camera) {
        self.view = View::Camera(camera);
    }

    /// Draws on `color` from now on. If that is a change, the next frame covers the whole display.
    pub fn set_background(&mut self, color: Color) {
        if core::mem::replace(&mut self.background, color) != color {
            self.invalidate();
        }
    }

    /// Makes the next frame cover the whole display, as it must after something else has drawn
    /// there, or the display has been turned.
    pub const fn invalidate(&mut self) {
        self.changes = Changes::new();
    }

    /// Draws a frame of `sprites` to an `embedded-graphics` display, and returns the rectangle that
    /// it covered.
    ///
    /// # Errors
    ///
    /// The display's first. The next frame then covers all of it.
    pub fn draw<D>(&mut self, sprites: &dyn Sprites, display: &mut D) -> Result<Rectangle, D::Error>
    where
        D: DrawTarget<Color: DisplayColor>,
    {
        let Rectangle { top_left: corner, size } = display.bounding_box();
        // The far edges of a translated display may lie beyond what a `Point` can hold.
        let room = Size::new(i32::MAX.abs_diff(corner.x), i32::MAX.abs_diff(corner.y));
        let size = size.component_min(room);
        let dots = D::Color::IS_ONE_BIT.then(|| Dots {
            sprites,
            camera: self.view.camera([size.width, size.height]),
            background: self.background,
        });
        let sprites = dots.as_ref().map_or(sprites, |dots| dots);
        let changed = self.send(sprites, size, |strip, bytes| {
            let strip = Rectangle::new(strip.top_left + corner, strip.size);
            let (mut next, left) = (strip.top_left, strip.top_left.x);
            let right = left + strip.size.width as i32;
            let colors = bytes.as_chunks().0.iter().map(move |&pixel| {
                let place = next;
                next = if place.x + 1 < right {
                    Point::new(place.x + 1, place.y)
                } else {
                    Point::new(left, place.y + 1)
                };
                D::Color::from_rgb565(RawU16::new(u16::from_be_bytes(pixel)).into(), place)
            });
            display.fill_contiguous(&strip, colors)
        })?;
        Ok(Rectangle::new(changed.top_left + corner, changed.size))
    }

    /// Draws a frame of `sprites` for a display of that width and height, and returns the
    /// rectangle that it covered. `write` gets each strip, from the top down, as its place and its
    /// big-endian RGB565 bytes.
    ///
    /// ```
    /// use pyrotick::{Screen, Sprites};
    ///
    /// # struct Lcd;
    /// # struct BusError;
    /// # impl Lcd {
    /// #     fn set_window(&mut self, _: i32, _: i32, _: u32, _: u32) -> Result<(), BusError> { Ok(()) }
    /// #     fn write(&mut self, _: &[u8]) -> Result<(), BusError> { Ok(()) }
    /// # }
    /// fn show(sprites: &dyn Sprites, screen: &mut Screen, lcd: &mut Lcd) -> Result<(), BusError> {
    ///     screen.send(sprites, [240, 240], |strip, bytes| {
    ///         let (corner, size) = (strip.top_left, strip.size);
    ///         lcd.set_window(corner.x, corner.y, size.width, size.height)?;
    ///         lcd.write(bytes)
    ///     })?;
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// The first from `write`. The next frame then covers the whole display.
    pub fn send<E>(
        &mut self,
        sprites: &dyn Sprites,
        size: impl Into<Size>,
        mut write: impl FnMut(Rectangle, &[u8]) -> Result<(), E>,
    ) -> Result<Rectangle, E> {
        let size = size.into();
        let camera = self.view.camera([size.width, size.height]);
        let changed = self.changes.update(sprites, camera, size);
        let mut single = [0];
        let buffer = self.buffer.as_mut();
        let buffer = if buffer.is_empty() { &mut single } else { buffer };
        for strip in strips(changed, buffer.len()) {
            let (width, rows) = (strip.size.width as usize, strip.size.height as usize);
            let bytes = bytemuck::cast_slice_mut(&mut buffer[..width * rows]);
            let mut canvas = Canvas::rgb565_be(bytes, width)
                .at_column(strip.top_left.x as usize)
                .at_row(strip.top_left.y as usize)
                .with_camera(camera);
            canvas.clear(self.background);
            if self.changes.may_show_in(strip) {
                canvas.draw(sprites);
            }
            write(strip, bytes).inspect_err(|_| self.changes = Changes::new())?;
        }
        Ok(changed)
    }
}

/// Cuts `area` into strips of at most that many `pixels`, in reading order.
pub(super) fn strips(area: Rectangle, pixels: usize) -> impl Iterator<Item = Rectangle> {
    let (pixels, Size { width, height }) = (u32::try_from(pixels).unwrap_or(u32::MAX), area.size);
    let columns = width.min(pixels).max(1);
    let rows = pixels / columns;
    let (mut x, mut y) = (0, 0);
    core::iter::from_fn(move || {
        let size = Size::new(columns.min(width - x), rows.min(height - y));
        let strip = Rectangle::new(area.top_left + Point::new(x as i32, y as i32), size);
        (x, y) = if x + columns < width { (x + columns, y) } else { (0, y + size.height) };
        (size.height > 0).then_some(strip)
    })
}

impl<B> fmt::Debug for Screen<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Screen")
            .field("view", &self.view)
            .field("background", &self.background)
            .finish_non_exhaustive()
    }
}
