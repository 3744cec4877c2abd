//! From a path to bytes, and from bytes to text, however they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::Error;

/// The largest file that is read: 16 MiB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Reads a whole file, but never more than [`MAX_FILE_BYTES`].
///
/// # Errors
///
/// The file cannot be read, or is over the limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(&name, format!("cannot be read: {error}")))?;
    check_size(&name, &bytes)?;
    Ok(bytes)
}

pub(crate) fn check_size(name: &str, bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::new(name, "is larger than the limit of 16 MiB for a file"));
    }
    Ok(())
}

/// The text of a file in UTF-8, UTF-16 or else Latin-1, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    tidy(&unicode(bytes).unwrap_or_else(|| bytes.iter().copied().map(char::from).collect()))
}

/// The text, if it is in a Unicode encoding. Without a mark, UTF-16 shows by the zero half of the
/// first character, which is ASCII in all our formats.
pub(crate) fn unicode(bytes: &[u8]) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Some(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf16(u16::from_be_bytes),
        _ => str::from_utf8(bytes).ok().map(String::from),
    }
}

/// Reads `text`, or else that with plain spaces for the no-break ones that a copy from a web page has.
pub(crate) fn read_spaced<T>(
    name: &str,
    text: &str,
    read: &mut dyn FnMut(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    if text.trim().is_empty() {
        return Err(Error::new(name, "is empty"));
    }
    match read(text) {
        Err(_) if text.contains('\u{a0}') => {
            read(&text.chars().map(|it| if it == '\u{a0}' { ' ' } else { it }).collect::<String>())
        }
        outcome => outcome,
    }
}

pub(crate) fn tidy(text: &str) -> String {
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}
