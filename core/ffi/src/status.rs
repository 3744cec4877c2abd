//! How a call fails: with a status, and a message that is kept for `pyro_message`.

use core::fmt::{self, Write};

use pyrotick::SnapshotError;

use crate::platform;

/// How a call went. With any but `PYRO_OK`, `pyro_message` tells the cause, and nothing has been done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum PyroStatus {
    /// It is done.
    PYRO_OK = 0,
    /// An argument is NULL or out of range, or the world cannot do that.
    PYRO_INVALID = 1,
    /// The world, emitter, actor, bullet or shooter is gone. For all but a world, that is ordinary.
    PYRO_STALE = 2,
    /// A buffer is too short. Any count has been set to what it takes.
    PYRO_SHORT = 3,
    /// A pool has no room. That is ordinary, and is counted as dropped.
    PYRO_FULL = 4,
    /// A file is missing or not valid. The message is that of the `pyrotick` command.
    PYRO_BAD_FILE = 5,
    /// A snapshot is damaged, or is of another world's files or another version.
    PYRO_BAD_SNAPSHOT = 6,
    /// There is not enough memory.
    PYRO_NO_MEMORY = 7,
    /// A fault of the library's own. Destroy the world, and please report it.
    PYRO_BUG = 8,
}

/// A status whose message has been kept.
#[derive(Debug)]
pub(crate) struct Failure(PyroStatus);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: PyroStatus, message: fmt::Arguments<'_>) -> Self {
        platform::keep_text(&|text| text.write_fmt(message));
        Self(status)
    }
}

/// `failure!(STATUS, "format", arguments)`
macro_rules! failure {
    ($status:ident, $($message:tt)*) => {
        $crate::status::Failure::new($crate::status::PyroStatus::$status, format_args!($($message)*))
    };
}

impl From<SnapshotError> for Failure {
    fn from(error: SnapshotError) -> Self {
        match error {
            SnapshotError::TooSmall { .. } => failure!(PYRO_SHORT, "{error}"),
            _ => failure!(PYRO_BAD_SNAPSHOT, "{error}"),
        }
    }
}

/// Runs the body of an exported function.
pub(crate) fn call(body: impl FnOnce() -> Outcome) -> PyroStatus {
    platform::catch_panic(body).map_or_else(|Failure(status)| status, |()| PyroStatus::PYRO_OK)
}

/// Writes the text that a call gives back.
pub(crate) type Writing<'a> = &'a dyn Fn(&mut dyn Write) -> fmt::Result;
