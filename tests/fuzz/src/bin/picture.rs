//! Any bytes as the file of a texture.

#![no_main]

use pyrotick_formats::{Attachment, EffectFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let find = &mut |_: &str| Ok(Some(Attachment::File(bytes.into())));
    if let Err(error) = EffectFile::parse_with("file", b"texture = 'a'\ntexture_aspect = 1", find) {
        assert!(error.message().contains("limit"), "{error}");
    }
});
