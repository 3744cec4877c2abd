//! A platform with a heap and threads.

mod files;
mod memory;
mod worlds;

use std::cell::RefCell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pyrotick::{Canvas, MaskCache, Sprites};

pub(crate) use self::files::*;
pub(crate) use self::memory::*;
pub(crate) use self::worlds::*;
use crate::status::{Outcome, Writing};

thread_local! {
    static TEXT: RefCell<String> = RefCell::new("\0".into());
    static MASKS: RefCell<MaskCache<Vec<u32>>> =
        RefCell::new(MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]));
}

/// Replaces this thread's text.
pub(crate) fn keep_text(write: Writing<'_>) {
    // The old text stays until the new one is whole, as a caller may have passed it back as a name.
    let mut text = String::new();
    _ = write(&mut text);
    // A destructor of the caller's may run after the thread's text has gone.
    _ = TEXT.try_with(|kept| kept.replace(text.replace('\0', "\u{fffd}") + "\0"));
}

pub(crate) fn kept_text() -> *const c_char {
    TEXT.try_with(|kept| kept.borrow().as_ptr().cast()).unwrap_or(c"".as_ptr())
}

pub(crate) fn catch_panic(body: impl FnOnce() -> Outcome) -> Outcome {
    // A world that a panic has left half changed is poisoned, and refused from then on.
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(failure!(PYRO_BUG, "Pyrotick has a fault of its own: {cause}"))
    })
}

pub(crate) fn draw(canvas: Canvas<'_>, sprites: &dyn Sprites) {
    MASKS.with_borrow_mut(|masks| canvas.with_cache(masks).draw(sprites));
}
