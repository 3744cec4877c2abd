use minifb::Window;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, VIRTUAL_KEY, VK_LBUTTON, VK_MENU, VK_RBUTTON,
};

use crate::view::input::System;

pub(crate) struct Platform;

impl Platform {
    pub(crate) fn open() -> Result<Self, String> {
        Ok(Self)
    }

    pub(crate) fn has_focus(window: &mut Window) -> bool {
        window.is_active()
    }
}

fn is_down(key: VIRTUAL_KEY) -> bool {
    // SAFETY: The call takes any number, and touches no memory of ours.
    unsafe { GetAsyncKeyState(key.into()) < 0 }
}

impl System for Platform {
    /// minifb reports no Alt key here, and keeps Alt+F4 from the system.
    fn is_alt_down(&self) -> bool {
        is_down(VK_MENU)
    }

    /// minifb does not capture the mouse. Both buttons are asked, as a user may have swapped them.
    fn is_mouse_released(&self) -> bool {
        !is_down(VK_LBUTTON) && !is_down(VK_RBUTTON)
    }
}
