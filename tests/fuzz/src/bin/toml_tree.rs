//! Any bytes as an effect in TOML, with the `toml` crate as the judge of what is TOML.

#![no_main]

use pyrotick_formats::frontend::decode;
use pyrotick_formats::{EffectFile, Error};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    // XML has a target of its own, and no-break spaces are forgiven on purpose.
    if text.trim_start().starts_with('<') || text.contains('\u{a0}') {
        return;
    }
    let objects = |error: &Error| error.message().starts_with("this is not TOML");
    let verdict = text.parse::<toml::Table>();
    match EffectFile::parse("file", bytes) {
        Ok(file) => {
            assert_eq!(file.warnings().iter().any(objects), verdict.is_err(), "{verdict:?}");
            fuzz::rewrite_and_play(&file);
        }
        // Our limit on nesting is the lower one.
        Err(error) if error.message().contains("recursion") => {}
        Err(error) => assert!(!objects(&error) || verdict.is_err(), "{error}"),
    }
});
