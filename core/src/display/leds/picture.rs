//! Drawing the light of each LED, with its blur and its afterglow.

use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use super::layout::{Layout, Projection, Stretched};
use crate::display::View;
use crate::display::screen::strips;
use crate::math::{Elapsed, Fx, Vec2};
use crate::particles::Effect;
use crate::raster::{Camera, Canvas};
use crate::sprite::{Color, Sprites};

pub(super) type Light = [u16; 3];

/// A picture that is mixed with the last is drawn on the stack, this many LEDs at a time: four rows of 32, with a
/// border for the blur.
const BAND_LEN: usize = if cfg!(target_os = "none") { 34 * 6 } else { 4_096 };

/// All that decides a picture, beside its sprites.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub(super) size: [usize; 2],
    pub(super) layout: Layout,
    pub(super) background: Color,
    pub(super) is_ring: bool,
    /// Out of 255.
    pub(super) blur: u8,
    pub(super) afterglow_millis: u16,
}

impl Picture {
    pub(super) const fn blank(size: [usize; 2]) -> Self {
        let layout = Layout::Kept(View::Camera(Camera::PLAIN));
        Self {
            size,
            layout,
            background: Color::BLACK,
            is_ring: false,
            blur: 0,
            afterglow_millis: 0,
        }
    }

    pub(super) const fn of(effect: &Effect<'_>, size: [usize; 2]) -> Self {
        Self {
            size,
            layout: Layout::of(effect),
            background: effect.background_color(),
            is_ring: effect.wraps_at_its_sides(),
            blur: effect.leds.blur,
            afterglow_millis: effect.leds.afterglow_millis,
        }
    }

    pub(super) fn projection(&self) -> Projection {
        self.layout.projection(self.size.map(|side| side as u32))
    }

    /// Replaces `light` with the picture that is `elapsed` later.
    pub(super) fn draw(&self, light: &mut [Light], sprites: &dyn Sprites, elapsed: Elapsed) {
        let (projection, [width, _]) = (self.projection(), self.size);
        if light.is_empty() {
            return;
        }
        let len = if projection.is_line() { width } else { light.len() };
        let (drawn, copies) = light.split_at_mut(len);
        if self.blur == 0 && self.afterglow_millis == 0 {
            self.paint(Canvas::linear(drawn, width), projection, sprites, [0; 2]);
        } else {
            self.draw_in_bands(drawn, projection, sprites, self.kept_share(elapsed));
        }
        copies.chunks_mut(len).for_each(|row| row.copy_from_slice(drawn));
    }

    /// Draws the sprites as if there were so many more LEDs to the left and above.
    fn paint(
        &self,
        mut canvas: Canvas<'_>,
        projection: Projection,
        sprites: &dyn Sprites,
        border: [usize; 2],
    ) {
        let stretched;
        let (camera, sprites) = match projection {
            Projection::Camera(camera) => (camera, sprites),
            Projection::Stretch(stretch) => {
                stretched = Stretched(sprites, stretch);
                (Camera::PLAIN, &stretched as &dyn Sprites)
            }
        };
        canvas.clear(self.background);
        let laps: &[i32] =
            if self.is_ring && projection.keeps_sides() { &[-1, 1, 0] } else { &[0] };
        for &lap in laps {
            let corner = Vec2::from((lap * self.size[0] as i32, 0)) - border;
            canvas.set_camera(Camera::new(camera.to_world(corner), camera.zoom()));
            canvas.draw(sprites);
        }
    }

    /// The afterglow is the brighter of the old light and the new, and not their sum, so that what stands still is as
    /// bright at any frame rate. The blur acts only on the new, so that it does not spread with each frame.
    #[inline(never)] // Its band would take stack from programs that have neither.
    fn draw_in_bands(
        &self,
        light: &mut [Light],
        projection: Projection,
        sprites: &dyn Sprites,
        kept: u32,
    ) {
        let width = self.size[0];
        let height = light.len() / width;
        let border @ [left, top] =
            [width, height].map(|side| usize::from(self.blur > 0 && side > 1));
        let columns = width.min(BAND_LEN / (1 + 2 * top) - 2 * left);
        let rows = BAND_LEN / (columns + 2 * left) - 2 * top;
        let share = (u32::from(self.blur) + 1) / 4;
        // Rounding to the nearest would keep the faintest light for ever.
        let least_loss = u16::from(kept < 1 << 16);
        let mut band = [[0; 3]; BAND_LEN];
        let whole = Rectangle::new(Point::zero(), Size::new(width as u32, height as u32));
        for Rectangle { top_left, size } in
            strips(whole, columns * if columns < width { 1 } else { rows })
        {
            let ([x, y], stride) =
                ([top_left.x as usize, top_left.y as usize], size.width as usize + 2 * left);
            let band = &mut band[..stride * (size.height as usize + 2 * top)];
            self.paint(
                Canvas::linear(band, stride).at_column(x).at_row(y),
                projection,
                sprites,
                border,
            );
            // Each pass moves the picture by one border, so that it ends in the band's top left corner.
            for step in [left, top * stride].into_iter().filter(|&step| step > 0) {
                blur(band.as_flattened_mut(), 3 * step, share);
            }
            for (row, new) in (y..y + size.height as usize).zip(band.chunks(stride)) {
                let old = &mut light[row * width + x..][..size.width as usize];
                for (old, new) in old.as_flattened_mut().iter_mut().zip(new.as_flattened()) {
                    let faded = ((u32::from(*old) * kept + (1 << 15)) >> 16) as u16;
                    *old = faded.min(old.saturating_sub(least_loss)).max(*new);
                }
            }
        }
    }

    /// The share of its light that an LED keeps for that long, out of 65,536: a 256th after the whole afterglow.
    fn kept_share(&self, elapsed: Elapsed) -> u32 {
        /// The natural logarithm of 256, out of 2¹⁶.
        const DECAY: u64 = Fx::new(8.0 * core::f64::consts::LN_2).to_bits() as u64;
        let afterglow_nanos = 1_000_000 * u64::from(self.afterglow_millis);
        if u64::from(elapsed.nanos) >= 2 * afterglow_nanos {
            return 0;
        }
        // The exponential, as the share that a 4,096th of the time leaves, squared twelve times. These are out of 2³¹.
        let loss = ((u64::from(elapsed.nanos) * DECAY) << 3) / afterglow_nanos;
        let kept = (0..12).fold((1 << 31) - loss, |kept, _| (kept * kept) >> 31);
        ((kept + (1 << 14)) >> 15) as u32
    }
}

/// Replaces each value with a mix of itself and the two that are one and two `step`s on. The middle one of those
/// gives that `share`, out of 256, to each of the others.
fn blur(values: &mut [u16], step: usize, share: u32) {
    let cells = core::cell::Cell::from_mut(values).as_slice_of_cells();
    for ((first, middle), last) in cells.iter().zip(&cells[step..]).zip(&cells[2 * step..]) {
        let sides = u32::from(first.get()) + u32::from(last.get());
        first.set(((sides * share + u32::from(middle.get()) * (256 - 2 * share)) >> 8) as u16);
    }
}
