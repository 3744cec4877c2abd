//! One buffer of pixels for every canvas, as each copies its picture out at once.

use std::cell::RefCell;

use wasm_bindgen::JsError;

const MAX_SIDE: usize = 8_192;

thread_local! {
    static PIXELS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Lets `paint` fill the RGBA bytes of a picture of that size, and returns their address.
pub(crate) fn paint(size: [usize; 2], paint: impl FnOnce(&mut [u8])) -> Result<*const u8, JsError> {
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(JsError::new("the canvas is larger than the limit of 8192 x 8192 for a frame"));
    }
    let len = 4 * size[0] * size[1];
    PIXELS.with_borrow_mut(|pixels| {
        if pixels.len() < len {
            pixels.resize(len, 0);
        }
        paint(&mut pixels[..len]);
        Ok(pixels.as_ptr())
    })
}
