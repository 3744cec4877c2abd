use core::fmt;

use super::format::{self, Format};
use super::paint::Viewport;
use super::{Camera, MaskCache, linear};
use crate::sprite::warp::Window;
use crate::sprite::{BUFFER_LEN, Color, Sprite, Sprites};

/// The most pixels in a row or a column, and the lowest band.
pub(crate) const MAX_SIDE: usize = 1 << 21;

/// Your pixels, borrowed to draw on: a whole frame, or any band of its rows.
///
/// Rows are `width` pixels long with no gaps, and the canvas is as tall as the whole rows that the
/// slice holds. Drawing goes over what is there and is clipped at every edge.
///
/// ```
/// use pyrotick::{Batch, Blend, Canvas, Color, Look, Shape, Sprite};
///
/// let dot = [Sprite::new((2, 9), 2, Color::hex(0xff8000))];
/// let mut strip = [0; 4 * 2];
/// let mut canvas = Canvas::xrgb(&mut strip, 4).at_row(9);
/// canvas.draw(&Batch::new(Look::new(Shape::SQUARE, Blend::ALPHA), &dot));
/// assert_eq!(strip, [0, 0xff8000, 0xff8000, 0, 0, 0, 0, 0]);
/// ```
pub struct Canvas<'a> {
    bytes: &'a mut [u8],
    format: &'static Format,
    viewport: Viewport<'a>,
}

impl<'a> Canvas<'a> {
    /// A canvas of `0x00RRGGBB` pixels, as minifb and softbuffer show them.
    pub fn xrgb(pixels: &'a mut [u32], width: usize) -> Self {
        Self::new(pixels, width, &format::XRGB)
    }

    /// A canvas of R, G, B and A bytes with straight alpha, as PNG files and web canvases hold them.
    /// It blends a pixel at a time, and so is slower than the premultiplied kind.
    pub fn rgba(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<4>().0, width, &format::RGBA)
    }

    /// A canvas of R, G, B and A bytes with premultiplied alpha, as GPUs and compositors like them.
    pub fn rgba_premultiplied(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<4>().0, width, &format::RGBA_PREMULTIPLIED)
    }

    /// A canvas of 16-bit pixels with red in the highest five bits, as small displays take them.
    pub fn rgb565(pixels: &'a mut [u16], width: usize) -> Self {
        Self::new(pixels, width, &format::RGB565)
    }

    /// Like [`rgb565`](Self::rgb565), with each pixel as two bytes, the high one first. That is the
    /// order on the wire of SPI displays, so DMA can send the bytes as they are.
    pub fn rgb565_be(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<2>().0, width, &format::RGB565_BE)
    }

    /// A canvas of amounts of red, green and blue light, with no gamma.
    pub(crate) fn linear(pixels: &'a mut [[u16; 3]], width: usize) -> Self {
        Self::new(pixels, width, &linear::LINEAR)
    }

    fn new<P: bytemuck::Pod>(pixels: &'a mut [P], width: usize, format: &'static Format) -> Self {
        let width = if width > MAX_SIDE { 0 } else { width };
        let rows = pixels.len().checked_div(width).unwrap_or(0).min(MAX_SIDE);
        let viewport = Viewport {
            width: width as i32,
            left: 0,
            top: 0,
            rows: rows as i32,
            camera: Camera::default(),
            masks: None,
        };
        Self { bytes: bytemuck::cast_slice_mut(&mut pixels[..rows * width]), format, viewport }
    }

    /// Makes this canvas the band of a frame that begins at row `top`. It gets exactly the pixels
    /// that those rows of the whole frame would, so a frame can be drawn in strips or on threads.
    #[must_use]
    pub fn at_row(mut self, top: usize) -> Self {
        self.viewport.top = top.min(MAX_SIDE) as i32;
        self
    }

    /// Makes this canvas the part of a frame that begins at column `left`, as
    /// [`at_row`](Self::at_row) does for rows.
    #[must_use]
    pub fn at_column(mut self, left: usize) -> Self {
        self.viewport.left = left.min(MAX_SIDE) as i32;
        self
    }

    /// Looks through `camera`.
    #[must_use]
    pub fn with_camera(mut self, camera: Camera) -> Self {
        self.set_camera(camera);
        self
    }

    /// Looks through `camera` from now on.
    pub fn set_camera(&mut self, camera: Camera) {
        self.viewport.camera = camera;
    }

    /// Keeps masks in `cache`, which draws many small sprites about twice as fast.
    #[must_use]
    pub fn with_cache(mut self, cache: &'a mut MaskCache<impl AsMut<[u32]>>) -> Self {
        self.viewport.masks = cache.open();
        self
    }

    /// Sets every pixel to `color`. A canvas without alpha ignores the colour's.
    pub fn clear(&mut self, color: Color) {
        (self.format.clear)(self.bytes, color);
    }

    /// Draws `sprites` over the pixels, back to front.
    pub fn draw(&mut self, sprites: &(impl Sprites + ?Sized)) {
        let Viewport { left, top, width, rows, camera, .. } = self.viewport;
        let view = camera.view([left, top], [left + width, top + rows]);
        sprites.batches_in(view, &mut [Sprite::EMPTY; BUFFER_LEN], &mut |batch| {
            let Some(warp_kernels) = batch.warp_kernels else {
                return (self.format.paint)(self.bytes, &mut self.viewport, &batch);
            };
            let Viewport { left, top, width, rows, camera: Camera { offset, zoom }, .. } =
                self.viewport;
            let window =
                Window { offset, zoom, first: [left, top], end: [left + width, top + rows] };
            (warp_kernels.paint)(&batch, &window, &mut |piece| {
                (self.format.overlay)(self.bytes, width as usize, piece);
            });
        });
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Viewport { width, top, rows, camera, .. } = &self.viewport;
        formatter
            .debug_struct("Canvas")
            .field("format", &self.format.name)
            .field("width", width)
            .field("rows", &(*top..top + rows))
            .field("camera", camera)
            .finish_non_exhaustive()
    }
}
