//! The pictures that JavaScript has for an effect's textures.

use pyrotick_formats::{Attachment, Error};
use pyrotick_scenes::PICTURES;
use wasm_bindgen::prelude::*;

/// The pictures of the built-in effects by the hashes of their URLs, as JavaScript has those already.
static BUILT_IN: [(u64, [u32; 2], &[u8]); PICTURES.len()] = {
    let (mut all, mut index) = ([(0, [0; 2], &[] as &[u8]); _], 0);
    while index < all.len() {
        let (url, size, rgba) = PICTURES[index];
        (all[index], index) = ((hash(url), size, rgba), index + 1);
    }
    all
};

/// FNV-1a.
const fn hash(text: &str) -> u64 {
    let (mut hash, mut rest) = (0xcbf2_9ce4_8422_2325_u64, text.as_bytes());
    while let [byte, others @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), others);
    }
    hash
}

/// Pictures by name.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Pictures {
    all: Vec<(String, Attachment)>,
    /// The names that have been looked for, found or not.
    requested: Vec<String>,
    missing: Vec<String>,
}

impl Pictures {
    /// The picture of that very name, or else of its last part in any case, since a browser tells
    /// nothing of folders.
    pub(crate) fn find(&mut self, name: &str) -> Result<Option<Attachment>, Error> {
        let start =
            name.bytes().rposition(|byte| matches!(byte, b'/' | b'\\')).map_or(0, |at| at + 1);
        // A `data:` URL may be wrapped over many lines.
        let is_url = name.starts_with("data:");
        let bare = || name.bytes().filter(|byte| !(is_url && byte.is_ascii_whitespace()));
        let exact = self.all.iter().find(|(known, _)| known == name || known.bytes().eq(bare()));
        let alike =
            || self.all.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name[start..]));
        self.requested.push(name.into());
        let found = exact.or_else(alike).map(|(_, picture)| picture.clone());
        // Those of the built-in effects are at hand without waiting for the browser to decode them.
        let built_in = || {
            let &(_, size, rgba) = BUILT_IN.iter().find(|(url, ..)| *url == hash(name))?;
            Some(Attachment::Rgba { size, bytes: rgba.into() })
        };
        let found = found.or_else(built_in);
        if found.is_none() {
            self.missing.push(name.into());
        }
        Ok(found)
    }
}

#[wasm_bindgen]
impl Pictures {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds R, G, B and straight alpha bytes.
    #[wasm_bindgen(js_name = addRgba)]
    pub fn add_rgba(&mut self, name: String, width: u32, height: u32, rgba: Vec<u8>) {
        self.all.push((name, Attachment::Rgba { size: [width, height], bytes: rgba }));
    }

    /// The names that have been asked for in vain, as the file writes them.
    pub fn missing(&self) -> Vec<String> {
        self.missing.clone()
    }
}

#[cfg(any(feature = "combat", feature = "page"))]
#[wasm_bindgen]
impl Pictures {
    /// Adds the contents of an image, or of another file that some rules name.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.all.push((name, Attachment::File(bytes)));
    }
}

#[cfg(feature = "page")]
#[wasm_bindgen]
impl Pictures {
    /// The names that an effect has asked for, as its file writes them.
    pub fn requested(&self) -> Vec<String> {
        self.requested.clone()
    }
}
