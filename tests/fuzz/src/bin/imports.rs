//! Any bytes as a file of Particle Designer or libGDX.

#![no_main]

use pyrotick_formats::EffectFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(file) = EffectFile::parse("file", bytes).ok().filter(EffectFile::is_imported) {
        fuzz::rewrite_and_play(&file);
    }
});
