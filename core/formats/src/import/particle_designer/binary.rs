//! Binary property lists, which is what a built app has, as the XML that they were made of.

use std::io::Cursor;

use plist::Value;
use plist::stream::{BinaryReader, Event};

use crate::error::Error;
use crate::input::MAX_FILE_BYTES;

const MAX_DEPTH: usize = 128;

/// About what the tags of a value take.
const TAG_BYTES: usize = 64;

/// The XML of `bytes`, if they are a binary property list.
///
/// # Errors
///
/// It is damaged, or over a limit. The error calls it `name`.
pub fn plist_as_xml(name: &str, bytes: &[u8]) -> Result<Option<String>, Error> {
    if !bytes.starts_with(b"bplist0") {
        return Ok(None);
    }
    // One object can be used many times, so a small file can stand for any amount.
    let (mut depth, mut length) = (0, 0);
    let events = BinaryReader::new(Cursor::new(bytes)).take_while(|event| {
        match event {
            Ok(Event::StartArray(_) | Event::StartDictionary(_)) => depth += 1,
            Ok(Event::EndCollection) => depth -= 1,
            Ok(Event::String(text)) => length += text.len(),
            Ok(Event::Data(data)) => length += data.len(),
            _ => {}
        }
        length += TAG_BYTES;
        depth <= MAX_DEPTH && length <= MAX_FILE_BYTES
    });
    let mut xml = Vec::new();
    let written = Value::from_events(events).and_then(|value| value.to_writer_xml(&mut xml));
    let message = match written {
        Ok(()) => return Ok(Some(String::from_utf8_lossy(&xml).into())),
        Err(_) if depth > MAX_DEPTH => {
            format!("is nested deeper than the limit of {MAX_DEPTH} for a property list")
        }
        Err(_) if length > MAX_FILE_BYTES => {
            "holds more than the limit of 16 MiB for a file".into()
        }
        Err(error) => format!(
            "is a binary property list that is cut off or damaged ({error}); save or copy it again"
        ),
    };
    Err(Error::new(name, message))
}
