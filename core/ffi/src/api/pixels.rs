//! Pixels

use pyrotick::{Camera, Canvas, Fx};

use super::look_at;
use super::numbers::{Flag, PyroColor, PyroFixed, PyroRect, PyroVec2, color};
use super::worlds::PyroWorld;
use crate::platform;
use crate::pointers::{self, Record};
use crate::status::PyroStatus;

/// A frame, or a strip of one, and what it shows. A strip gets exactly the pixels that its rows have in the whole.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroCanvas {
    /// The pixels of a row. Rows follow each other with no gaps.
    pub width: u32,
    /// The rows that you give.
    pub height: u32,
    /// For a strip, which row of the frame is its first.
    pub top: u32,
    /// The point of the world at the frame's top left corner.
    pub offset: PyroVec2,
    /// Pixels to 1 px of the world: 1 by default.
    pub zoom: PyroFixed,
    /// What it is cleared to, if it `clears`.
    pub background: PyroColor,
    /// Whether it is cleared first. Else the world is drawn over what is there.
    pub clears: Flag,
}

impl Record for PyroCanvas {}

/// Draws on pixels that each take `items_each` of the caller's `capacity`.
unsafe fn draw<T>(
    world: PyroWorld,
    (canvas, size): (*const PyroCanvas, usize),
    (pixels, capacity): (*mut T, usize),
    items_each: usize,
    open: for<'a> fn(&'a mut [T], usize) -> Canvas<'a>,
) -> PyroStatus {
    look_at(world, |world| {
        // SAFETY: by the header's contract.
        let (given, pixels) = unsafe {
            (pointers::read(canvas, size, "canvas")?, pointers::buffer(pixels, capacity, "pixels")?)
        };
        let [width, height, top] =
            [given.width, given.height, given.top].map(|count| count as usize);
        if width.max(height).max(top) > 1 << 21 || width.min(height) == 0 {
            return Err(failure!(
                PYRO_INVALID,
                "a canvas has 1 to 2097152 rows and columns, not {width} x {height}"
            ));
        }
        let pixels = pointers::front(pixels, height.saturating_mul(width * items_each), "pixels")?;
        let camera = Camera::new(given.offset, given.zoom.or(Fx::ONE));
        let mut canvas = open(pixels, width).at_row(top).with_camera(camera);
        if given.clears.is_set() {
            canvas.clear(color(given.background));
        }
        platform::draw(canvas, world);
        Ok(())
    })
}

/// Sets the `offset` and the `zoom` that show all of `area`, centred and as large as fits, on a screen of that size.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_fit(
    area: PyroRect,
    width: u32,
    height: u32,
    offset: Option<&mut PyroVec2>,
    zoom: Option<&mut PyroFixed>,
) -> PyroStatus {
    crate::status::call(|| {
        let (offset, zoom) =
            (pointers::required(offset, "offset")?, pointers::required(zoom, "zoom")?);
        let camera = Camera::fit(area.into(), [width, height]);
        (*offset, *zoom) = (camera.offset().into(), camera.zoom().into());
        Ok(())
    })
}

/// Draws the battle and then the effects on pixels of 0x00RRGGBB. A firmware links only the formats that it calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_xrgb(
    world: PyroWorld,
    canvas: *const PyroCanvas,
    canvas_size: usize,
    pixels: *mut u32,
    capacity: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe {
        draw(world, (canvas, canvas_size), (pixels, capacity), 1, |all, width| {
            Canvas::xrgb(all, width)
        })
    }
}

/// Likewise on R, G, B and A bytes with straight alpha, as in a PNG.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_rgba(
    world: PyroWorld,
    canvas: *const PyroCanvas,
    canvas_size: usize,
    pixels: *mut u8,
    capacity: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe {
        draw(world, (canvas, canvas_size), (pixels, capacity), 4, |all, width| {
            Canvas::rgba(all, width)
        })
    }
}

/// Likewise on R, G, B and A bytes with premultiplied alpha, as for a texture. It is the faster of the two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_rgba_premultiplied(
    world: PyroWorld,
    canvas: *const PyroCanvas,
    canvas_size: usize,
    pixels: *mut u8,
    capacity: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe {
        draw(world, (canvas, canvas_size), (pixels, capacity), 4, |all, width| {
            Canvas::rgba_premultiplied(all, width)
        })
    }
}

/// Likewise on pixels of 16 bits, with red in the highest five.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_rgb565(
    world: PyroWorld,
    canvas: *const PyroCanvas,
    canvas_size: usize,
    pixels: *mut u16,
    capacity: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe {
        draw(world, (canvas, canvas_size), (pixels, capacity), 1, |all, width| {
            Canvas::rgb565(all, width)
        })
    }
}

/// Likewise with the high byte of each first, as an SPI display takes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_draw_rgb565_be(
    world: PyroWorld,
    canvas: *const PyroCanvas,
    canvas_size: usize,
    pixels: *mut u8,
    capacity: usize,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe {
        draw(world, (canvas, canvas_size), (pixels, capacity), 2, |all, width| {
            Canvas::rgb565_be(all, width)
        })
    }
}
