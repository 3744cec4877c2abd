//! Text as documents whose values remember where they were written.

mod color;
mod document;
mod numbers;
pub(crate) mod toml;
#[cfg(any(feature = "bulletml", feature = "particle-designer"))]
pub(crate) mod xml;

pub(crate) use self::color::has_alpha;
pub use self::color::parse_color;
pub(crate) use self::document::{Entry, Kind, Table, Value, tidy};

/// The name of the element that XML starts with, without its prefix. It takes
/// no parser, so that even a damaged file is told by its format.
pub(crate) fn first_element(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    loop {
        let tag = rest.strip_prefix('<')?;
        let after = match tag.strip_prefix("!--") {
            Some(comment) => comment.split_once("-->").map(|(_, after)| after),
            None if tag.starts_with("!DOCTYPE bulletml") => return Some("bulletml"),
            None if tag.starts_with(['!', '?']) => Some(tag),
            None => {
                let name = tag
                    .split(|letter: char| letter.is_whitespace() || "/>".contains(letter))
                    .next();
                return name?.rsplit(':').next();
            }
        };
        // A file that is cut off before its first element is XML all the same.
        let Some(next) = after.and_then(|after| Some(&after[after.find('<')?..])) else {
            return Some("");
        };
        rest = next;
    }
}
