use core::fmt;

use super::format::{self, Format};
use super::paint::Viewport;
use super::{Camera, MaskCache, PixelRect, linear, rgb565, straight};
use crate::math::Bounds;
use crate::sprite::pieces::WarpKernels;
use crate::sprite::warp::Window;
use crate::sprite::{BUFFER_LEN, Batch, BlendKind, Color, Sprite, Sprites};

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
    ///
    /// It is slower than the premultiplied kind, and least so in the first [`draw`](Self::draw) after it is
    /// cleared to [`Color::TRANSPARENT`]. To make that the only one, draw a tuple.
    pub fn rgba(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<4>().0, width, &straight::RGBA)
    }

    /// A canvas of R, G, B and A bytes with premultiplied alpha, as GPUs and compositors like them.
    pub fn rgba_premultiplied(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<4>().0, width, &format::RGBA_PREMULTIPLIED)
    }

    /// A canvas of 16-bit pixels with red in the highest five bits, as small displays take them.
    pub fn rgb565(pixels: &'a mut [u16], width: usize) -> Self {
        Self::new(pixels, width, &rgb565::RGB565)
    }

    /// Like [`rgb565`](Self::rgb565), with each pixel as two bytes, the high one first. That is the
    /// order on the wire of SPI displays, so DMA can send the bytes as they are.
    pub fn rgb565_be(bytes: &'a mut [u8], width: usize) -> Self {
        Self::new(bytes.as_chunks_mut::<2>().0, width, &rgb565::RGB565_BE)
    }

    /// A canvas of amounts of red, green and blue light, with no gamma.
    pub(crate) fn linear(pixels: &'a mut [[u16; 3]], width: usize) -> Self {
        Self::new(pixels, width, &linear::LINEAR)
    }

    fn new<P: bytemuck::Pod>(pixels: &'a mut [P], width: usize, format: &'static Format) -> Self {
        let width = if width > MAX_SIDE { 0 } else { width };
        let rows = pixels.len().checked_div(width).unwrap_or(0).min(MAX_SIDE);
        let viewport = Viewport::new(width as i32, rows as i32);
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
        self.start_on(color);
    }

    /// Clears a canvas whose pixels already are `color` outside of `area`, such as what the last frame
    /// [`touched`](Self::touched).
    pub fn clear_within(&mut self, area: PixelRect, color: Color) {
        let (width, rows) = (self.viewport.width as usize, self.viewport.rows as usize);
        let (pixel_len, [right, bottom]) = (self.bytes.len() / (width * rows).max(1), area.end());
        for row in area.top..bottom.min(rows) {
            let [first, end] =
                [area.left, right].map(|edge| (row * width + edge.min(width)) * pixel_len);
            (self.format.clear)(&mut self.bytes[first..end], color);
        }
        self.start_on(color);
    }

    fn start_on(&mut self, color: Color) {
        self.viewport.touched = Bounds::NONE;
        self.viewport.holds_only_light = color == Color::TRANSPARENT;
    }

    /// A rectangle that holds every pixel that has been drawn on since the canvas was made or cleared. Only
    /// that, with the last frame's, has to be cleared and shown again.
    ///
    /// ```
    /// use pyrotick::{Batch, Blend, Canvas, Color, Look, PixelRect, Shape, Sprite};
    ///
    /// let (mut pixels, mut last) = ([0; 64 * 64], PixelRect::EMPTY);
    /// for x in [10, 13] {
    ///     let mut canvas = Canvas::xrgb(&mut pixels, 64);
    ///     canvas.clear_within(last, Color::BLACK);
    ///     let sprite = Sprite::new((x, 20), 4, Color::WHITE);
    ///     canvas.draw(&Batch::new(Look::new(Shape::SQUARE, Blend::ALPHA), &[sprite]));
    ///     let to_upload = last.union(canvas.touched());
    ///     assert_eq!(to_upload, PixelRect::new(8, 18, x - 6, 4));
    ///     last = canvas.touched();
    /// }
    /// ```
    pub fn touched(&self) -> PixelRect {
        self.viewport.touched()
    }

    /// Draws `sprites` over the pixels, back to front.
    pub fn draw(&mut self, sprites: &(impl Sprites + ?Sized)) {
        let Viewport { left, top, width, rows, camera, .. } = self.viewport;
        let view = camera.view([left, top], [left + width, top + rows]);
        sprites.batches_in(view, &mut [Sprite::EMPTY; BUFFER_LEN], &mut |batch| match batch
            .look
            .shape
            .outline
            .split_by_size
        {
            Some(split) if batch.warp_kernels.is_none() => {
                split(&batch, camera.zoom, &mut |part| self.paint(&part));
            }
            _ => self.paint(&batch),
        });
        self.settle();
    }

    #[inline(never)]
    fn paint(&mut self, batch: &Batch<'_>) {
        if batch.look.blend.kind != BlendKind::Add {
            self.settle();
        }
        match batch.warp_kernels {
            Some(warp_kernels) => self.paint_pieces(batch, warp_kernels),
            None => (self.format.paint)(self.bytes, &mut self.viewport, batch),
        }
    }

    #[inline(never)] // Inlined, it would take stack from programs that only have masks.
    fn paint_pieces(&mut self, batch: &Batch<'_>, warp_kernels: &WarpKernels) {
        let Viewport { left, top, width, rows, camera: Camera { offset, zoom }, .. } =
            self.viewport;
        let address = self.bytes.as_ptr().cast();
        let window =
            Window { offset, zoom, first: [left, top], end: [left + width, top + rows], address };
        let (overlay, holds_only_light) = (self.format.overlay, self.viewport.holds_only_light);
        (warp_kernels.paint)(batch, &window, &mut self.viewport.touched, &mut |piece| {
            overlay(self.bytes, piece, holds_only_light);
        });
    }

    #[inline(never)]
    fn settle(&mut self) {
        if let (true, Some(settle)) = (self.viewport.holds_only_light, self.format.settle) {
            settle(self.bytes, &self.viewport);
        }
        self.viewport.holds_only_light = false;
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
