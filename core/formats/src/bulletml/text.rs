//! From the bytes of a pattern to text that a strict XML parser takes.

use std::ops::Range;

use crate::input;

/// Like [`decode`](crate::input::decode), but XML that is not Unicode is read in the encoding that it
/// declares, or else as EUC-JP or Shift_JIS if it is valid in one.
pub fn decode_xml(bytes: &[u8]) -> String {
    let legacy = || {
        let is_xml = bytes.trim_ascii_start().starts_with(b"<");
        // EUC-JP first: nearly all of it is valid Shift_JIS too, but not the other way round.
        let mut encodings =
            declared(bytes).into_iter().chain(["euc-jp", "shift_jis"]).filter(|_| is_xml);
        encodings.find_map(|label| decode_in(label, bytes))
    };
    let text = input::unicode(bytes).or_else(legacy);
    text.map_or_else(|| input::decode(bytes), |text| input::tidy(&text))
}

fn declared(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.split(|&byte| byte == b'>').next()?;
    let mut words = declaration.split(|byte| b"\"'= \t\r\n".contains(byte));
    words.find(|word| *word == b"encoding")?;
    str::from_utf8(words.find(|word| !word.is_empty())?).ok()
}

/// The text, if it is valid in the encoding of that `label`, and that has ASCII in its usual bytes.
#[cfg(not(all(feature = "js", target_arch = "wasm32")))]
fn decode_in(label: &str, bytes: &[u8]) -> Option<String> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
    let encoding = encoding.filter(|encoding| encoding.is_ascii_compatible())?;
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

/// A browser follows the same standard, and has the tables already.
#[cfg(all(feature = "js", target_arch = "wasm32"))]
fn decode_in(label: &str, bytes: &[u8]) -> Option<String> {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor, catch)]
        fn new(label: &str) -> Result<TextDecoder, JsValue>;
        #[wasm_bindgen(method)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
    }
    let text = TextDecoder::new(label).ok()?.decode(bytes);
    (text.trim_start().starts_with('<') && !text.contains('\u{fffd}')).then_some(text)
}

/// What lies inside each comment.
pub(super) fn comments(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find("<!--")? + "<!--".len();
        at = start + text[start..].find("-->")?;
        Some(start..at)
    })
}

/// `text` with its comments emptied, as people rule lines of dashes in them, which XML forbids.
/// Everything keeps its offset.
pub(super) fn without_comments(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    for comment in comments(text) {
        strict += &text[strict.len()..comment.start];
        strict.extend(std::iter::repeat_n(' ', comment.len()));
    }
    strict += &text[strict.len()..];
    strict
}
