//! A platform with no heap, no threads and no floats. The header allows one call at a time here.

mod files;
mod memory;
mod worlds;

use core::cell::UnsafeCell;
use core::ffi::c_char;
use core::fmt;

use pyrotick::{Canvas, Sprites};

pub(crate) use self::files::*;
pub(crate) use self::memory::*;
pub(crate) use self::worlds::*;
use crate::status::{Outcome, Writing};

/// A value for a `static`, which a Cortex-M0 has no instruction to lock.
struct Global<T>(UnsafeCell<T>);

// SAFETY: the caller makes one call at a time.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    /// `change` must not use this same global.
    unsafe fn with<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: no other call is running, and nothing else in this one has it.
        change(unsafe { &mut *self.0.get() })
    }
}

const TEXT_BYTES: usize = 160;

static TEXT: Global<[u8; TEXT_BYTES]> = Global(UnsafeCell::new([0; TEXT_BYTES]));

/// Keeps as much of a text as fits, with room for its NUL.
struct Clipped(heapless::String<{ TEXT_BYTES - 1 }>);

impl fmt::Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| self.0.push(letter).map_err(|_| fmt::Error))
    }
}

pub(crate) fn keep_text(write: Writing<'_>) {
    let mut text = Clipped(heapless::String::new());
    _ = write(&mut text);
    let keep = |kept: &mut [u8; TEXT_BYTES]| {
        kept.iter_mut().zip(text.0.bytes().chain([0])).for_each(|(to, from)| *to = from);
    };
    // SAFETY: that only copies.
    unsafe { TEXT.with(keep) }
}

pub(crate) fn kept_text() -> *const c_char {
    TEXT.0.get().cast()
}

pub(crate) fn catch_panic(body: impl FnOnce() -> Outcome) -> Outcome {
    body()
}

pub(crate) fn draw(mut canvas: Canvas<'_>, sprites: &dyn Sprites) {
    canvas.draw(sprites);
}

/// No data makes the engine panic. If a fault of its own did, a watchdog or a debugger would find it here.
// A build of the whole workspace unwinds, and has the handler of `std`.
#[cfg(panic = "abort")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
