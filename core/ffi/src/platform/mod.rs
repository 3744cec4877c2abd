//! Where worlds, their blocks and their files are kept. Both platforms have the same items.

#[cfg_attr(feature = "std", path = "hosted/mod.rs")]
#[cfg_attr(not(feature = "std"), path = "bare/mod.rs")]
mod chosen;

use core::ffi::CStr;

use pyrotick::Fx;

pub(crate) use self::chosen::*;
use crate::status::Failure;

/// Gives the contents of the file at a path, which last until it is called again.
pub(crate) type Reader<'a> = &'a dyn Fn(&CStr) -> Option<&'static [u8]>;

/// A file to load.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) name: &'a str,
    /// On bare metal they last as long as the world, and else as long as the call.
    pub(crate) bytes: Option<&'static [u8]>,
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "a `.ptk` names no other file"))]
    pub(crate) reader: Option<Reader<'a>>,
    pub(crate) changes: Changes,
}

/// What a caller wants otherwise than a file has it. Zero changes nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Changes {
    pub(crate) emitters: u32,
    pub(crate) capacity: u32,
    pub(crate) spare: u32,
    pub(crate) scale: Fx,
    pub(crate) is_adjustable: bool,
    pub(crate) flips_y: bool,
}

fn no_such_world() -> Failure {
    failure!(PYRO_STALE, "the world has been destroyed, or was never created")
}
