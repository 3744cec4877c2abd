use core::fmt;

use super::error::LoadError;
use super::file::{Aligned, Compiled};
use super::header::{HEADER_BYTES, Header, MAGIC};

/// Gathers compiled files of up to `BYTES` from a stream, such as a serial port, with no protocol around them.
///
/// A whole header always starts a new file, so one that follows noise or half of another is not lost.
///
/// ```
/// use pyrotick::compiled::{LoadError, Receiver};
///
/// let mut receiver = Receiver::<1_024>::new();
/// assert!(b"rate = 50".iter().all(|&byte| receiver.push(byte).is_none()));
/// assert_eq!(receiver.fall_silent(), Some(LoadError::NotCompiled));
/// ```
#[derive(Clone)]
pub struct Receiver<const BYTES: usize> {
    file: Aligned<[u8; BYTES]>,
    /// The last bytes that came.
    window: [u8; HEADER_BYTES],
    /// The bytes that have come since a file began, or since the last ended.
    len: usize,
    /// The length of the file that is coming, or 0 between files.
    expected: usize,
}

impl<const BYTES: usize> Receiver<BYTES> {
    /// One that has had no bytes. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { file: Aligned([0; BYTES]), window: [0; HEADER_BYTES], len: 0, expected: 0 }
    }

    /// Takes the next byte. Returns a file once it is whole, and an error once one is known to be bad.
    pub fn push(&mut self, byte: u8) -> Option<Result<Compiled<'_>, LoadError>> {
        self.window.copy_within(1.., 0);
        self.window[HEADER_BYTES - 1] = byte;
        if let Some(place) = self.file.0.get_mut(self.len) {
            *place = byte;
        }
        // A line end that a terminal puts after a file is not the start of another.
        self.len =
            self.len.saturating_add(usize::from(self.len > 0 || !byte.is_ascii_whitespace()));
        if let Ok(header) = Header::new(&self.window) {
            self.len = self.len.saturating_sub(HEADER_BYTES);
            let before = self.give_up();
            (self.len, self.expected) = (HEADER_BYTES, header.len.max(HEADER_BYTES + 1));
            self.file.0.iter_mut().zip(self.window).for_each(|(place, byte)| *place = byte);
            return before.map(Err);
        }
        if self.len != self.expected || self.len == 0 {
            return None;
        }
        let len = core::mem::take(&mut self.len);
        self.expected = 0;
        let bytes = self.file.0.get(..len).ok_or(LoadError::TooLong { len, room: BYTES });
        Some(bytes.and_then(Compiled::new))
    }

    /// Call this when no byte has come for a while. Returns what is wrong with any that made no file, and
    /// forgets them.
    pub fn fall_silent(&mut self) -> Option<LoadError> {
        self.window = [0; HEADER_BYTES];
        self.give_up()
    }

    fn give_up(&mut self) -> Option<LoadError> {
        match (core::mem::take(&mut self.len), core::mem::take(&mut self.expected)) {
            (0, _) => None,
            (len, 0) if self.file.0[..len.min(BYTES)].starts_with(&MAGIC) => {
                Header::new(&self.file.0[..len.min(BYTES)]).err()
            }
            (_, 0) => Some(LoadError::NotCompiled),
            (len, expected) => Some(LoadError::Cut { len, expected }),
        }
    }
}

impl<const BYTES: usize> Default for Receiver<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const BYTES: usize> fmt::Debug for Receiver<BYTES> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Receiver({} of {} bytes)", self.len, self.expected)
    }
}
