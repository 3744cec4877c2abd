//! One buffer of pixels for every canvas, as each copies its picture out at once.
//!
//! It keeps track of the tiles that are not blank. Only those are cleared, and only those need copying.

use std::cell::RefCell;

use pyrotick::{
    Batch, Camera, Canvas, Color, Fx, MaskCache, PixelRect, Rect, Sprite, Sprites, Vec2,
};
use wasm_bindgen::prelude::*;

const MAX_SIDE: usize = 8_192;
/// With this, a row of the largest picture has the 32 tiles that a JavaScript integer holds.
const TILE: [usize; 2] = [256, 64];
const ROWS: usize = MAX_SIDE / TILE[1];
/// So many sprites leave few tiles blank, and finding those would cost more than it saves.
const MOST_MARKED: usize = 4_000;

/// For each row of tiles, a bit for each tile that may have been drawn on.
type Marks = [u32; ROWS];

struct Easel {
    pixels: Vec<u8>,
    size: [usize; 2],
    marks: Marks,
    masks: Option<MaskCache<Vec<u32>>>,
}

thread_local! {
    static EASEL: RefCell<Easel> =
        const { RefCell::new(Easel { pixels: Vec::new(), size: [0; 2], marks: [0; ROWS], masks: None }) };
}

impl Easel {
    fn start(&mut self, size: [usize; 2]) -> Result<(), JsError> {
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(JsError::new(
                "the canvas is larger than the limit of 8192 x 8192 for a frame",
            ));
        }
        let [width, height] = self.size;
        for row in 0..height {
            let mut marks = self.marks[row / TILE[1]];
            while marks != 0 {
                let first = marks.trailing_zeros() as usize;
                let end = first + (marks >> first).trailing_ones() as usize;
                let [left, right] = [first, end].map(|at| row * width + width.min(at * TILE[0]));
                self.pixels[4 * left..4 * right].fill(0);
                marks &= u32::MAX.unbounded_shl(end as u32);
            }
        }
        let len = 4 * size[0] * size[1];
        if self.pixels.len() < len {
            // Growing it would copy it, and then round its room up.
            self.pixels = Vec::new();
            self.pixels = vec![0; len];
        }
        (self.size, self.marks) = (size, [0; ROWS]);
        Ok(())
    }
}

/// Marks the tiles from the pixel `first` to the pixel `last`, as far as they lie in a picture of that `size`.
fn mark(marks: &mut Marks, size: [usize; 2], first: [i32; 2], last: [i32; 2]) {
    if (0..2).any(|axis| last[axis] < 0 || first[axis].max(0) >= size[axis] as i32) {
        return;
    }
    let [[left, top], [right, bottom]] = [first, last].map(|pixel| {
        [0, 1].map(|axis| (pixel[axis].max(0) as usize).min(size[axis] - 1) / TILE[axis])
    });
    for row in marks.iter_mut().take(bottom + 1).skip(top) {
        *row |= (u32::MAX << left) & (u32::MAX >> (31 - right));
    }
}

/// Sprites that tell of each batch as it is drawn.
struct Watched<'a>(&'a dyn Sprites, RefCell<&'a mut dyn FnMut(&Batch<'_>)>);

impl Sprites for Watched<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.0.batches_in(view, buffer, &mut |batch| {
            self.1.borrow_mut()(&batch);
            visit(batch);
        });
    }
}

/// Starts a blank picture, and returns the address of its RGBA bytes.
#[wasm_bindgen(js_name = startPicture)]
pub fn start_picture(width: usize, height: usize) -> Result<*const u8, JsError> {
    EASEL.with_borrow_mut(|easel| easel.start([width, height]).map(|()| easel.pixels.as_ptr()))
}

/// The address of a word for each row of its tiles, with a bit for each that may have been drawn on.
#[wasm_bindgen(js_name = pictureMarks)]
pub fn picture_marks() -> *const u32 {
    EASEL.with_borrow(|easel| easel.marks.as_ptr())
}

/// Draws over the picture, with (`left`, `top`) in the corner.
pub(crate) fn draw(sprites: &dyn Sprites, [left, top, zoom]: [f64; 3]) {
    let camera = Camera::new(Vec2::new(left, top), Fx::new(zoom));
    EASEL.with_borrow_mut(|Easel { pixels, size, marks, masks }| {
        let masks = masks.get_or_insert_with(|| MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]));
        let bytes = &mut pixels[..4 * size[0] * size[1]];
        let mut canvas = Canvas::rgba(bytes, size[0]).with_camera(camera).with_cache(masks);
        if marks.iter().all(|&row| row == 0) {
            // Light is drawn faster on a canvas that knows that it is blank.
            canvas.clear_within(PixelRect::EMPTY, Color::TRANSPARENT);
        }
        let mut count = 0;
        let watch = &mut |batch: &Batch<'_>| {
            count += batch.sprites.len();
            for (index, sprite) in batch.sprites.iter().enumerate().filter(|_| count <= MOST_MARKED)
            {
                let [first, last] = camera.pixels_around(sprite.position, batch.extent(index));
                mark(marks, *size, first, last);
            }
        };
        canvas.draw(&Watched(sprites, RefCell::new(watch)));
        if count > MOST_MARKED {
            let PixelRect { left, top, width, height } = canvas.touched();
            let corners = [[left, top], [left + width, top + height]];
            let [first, last] = corners.map(|corner| corner.map(|edge| edge as i32));
            mark(marks, *size, first, last);
        }
    });
}

/// Lets `paint` fill all the RGBA bytes of a picture of that size, and returns their address.
#[cfg(feature = "page")]
pub(crate) fn paint(size: [usize; 2], paint: impl FnOnce(&mut [u8])) -> Result<*const u8, JsError> {
    EASEL.with_borrow_mut(|easel| {
        // What the last picture has left is painted over, and the page draws in no other way.
        easel.start(size)?;
        paint(&mut easel.pixels[..4 * size[0] * size[1]]);
        Ok(easel.pixels.as_ptr())
    })
}
