//! Any bytes as a BulletML file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pyrotick_formats::PatternFile::is_meant(bytes);
    fuzz::compile_and_play(bytes);
});
