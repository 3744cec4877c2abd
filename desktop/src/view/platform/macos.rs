use minifb::Window;
use objc2::msg_send;
use objc2::runtime::AnyObject;

use crate::view::input::System;

pub(crate) struct Platform;

impl Platform {
    pub(crate) fn open() -> Result<Self, String> {
        Ok(Self)
    }

    /// minifb's `is_active` is inverted here, and does not change when the focus leaves either.
    pub(crate) fn has_focus(window: &mut Window) -> bool {
        if !window.is_open() {
            return false;
        }
        let window = window.get_window_handle().cast::<AnyObject>();
        // SAFETY: The handle is the `NSWindow` of an open window, and this is the main thread.
        unsafe { msg_send![window, isKeyWindow] }
    }
}

impl System for Platform {}
