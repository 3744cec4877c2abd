//! What each system has to be asked or told directly, as minifb 0.29 gets it wrong there.

#![expect(unsafe_code, reason = "the systems' interfaces are C and Objective-C")]

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11.rs")]
mod system;

pub(super) use system::Platform;
