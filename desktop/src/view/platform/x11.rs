use std::ptr::{self, NonNull};

use minifb::Window;
use x11_dl::xlib::{Display, Xlib};

use crate::view::input::System;

/// A connection of our own to the X server, which lasts as long as the command.
pub(crate) struct Platform {
    xlib: Xlib,
    display: NonNull<Display>,
}

impl Platform {
    /// Readies the system for a window, or says why there can be none. It has to be called before
    /// the process starts a thread.
    pub(crate) fn open() -> Result<Self, String> {
        // minifb crashes if the input method that this names is not running, and one that does run
        // would keep keys to itself.
        // SAFETY: There is no other thread yet to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
        let need = "the window needs X11, or XWayland on a Wayland desktop";
        let xlib = Xlib::open().map_err(|error| format!("{need}: {error}"))?;
        // SAFETY: Xlib wants `XInitThreads` before any other call, and takes null for `$DISPLAY`.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        Ok(Self { xlib, display: NonNull::new(display).ok_or(need)? })
    }

    pub(crate) fn has_focus(window: &mut Window) -> bool {
        window.is_active()
    }
}

impl System for Platform {
    fn is_x11_key_down(&self, keycode: u8) -> bool {
        let mut bits = [0_u8; 32];
        // SAFETY: The display is open, and the call fills exactly 32 bytes.
        unsafe { (self.xlib.XQueryKeymap)(self.display.as_ptr(), bits.as_mut_ptr().cast()) };
        bits[usize::from(keycode / 8)] >> (keycode % 8) & 1 == 1
    }
}
