//! The WebAssembly behind the npm package and the page. `wasm/build` compiles it once for each download, with only
//! the features that that needs.
//!
//! Only the JavaScript in `js/` and `page/` calls this, and checks the types of its arguments.
//! Pixels, sprites and records are returned as addresses, which it views in place.

// Each module leaves out some of what the others share.
#![cfg_attr(not(all(feature = "combat", feature = "effects", feature = "page")), allow(dead_code))]

#[cfg(feature = "combat")]
pub mod combat;
pub mod draw;
#[cfg(feature = "toml")]
mod pictures;
#[cfg(any(feature = "controls", not(feature = "toml")))]
pub mod simulation;
#[cfg(any(feature = "controls", feature = "combat"))]
pub mod steering;
mod tiles;
#[cfg(feature = "page")]
pub mod viewer;
#[cfg(feature = "controls")]
pub mod world;

#[cfg(feature = "toml")]
pub use pictures::Pictures;
#[cfg(feature = "toml")]
use wasm_bindgen::prelude::*;

/// It is half the size of the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The message for a `name` that is not among the `known` ones of some `kind`, with any guess.
#[cfg(any(feature = "combat", feature = "effects"))]
#[wasm_bindgen(js_name = unknownName)]
pub fn unknown_name(name: &str, kind: &str, known: Vec<String>) -> String {
    pyrotick_formats::Error::unknown(name, kind, known.iter().map(String::as_str)).message().into()
}

/// The name of each built-in effect, followed by its text.
#[cfg(feature = "page")]
#[wasm_bindgen]
pub fn gallery() -> Vec<String> {
    pyrotick_scenes::TOML.iter().flat_map(|&(name, text)| [name.into(), text.into()]).collect()
}

/// The text of a file, however it was saved.
#[cfg(feature = "page")]
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    pyrotick_formats::frontend::decode_xml(bytes)
}

/// The text of a Particle Designer file with its motion upside down.
#[cfg(feature = "page")]
#[wasm_bindgen(js_name = flipText)]
pub fn flip_text(name: &str, text: &str) -> Result<String, JsError> {
    Ok(pyrotick_formats::frontend::flip_text(name, text)?)
}

/// The size of the largest file that is read.
#[cfg(feature = "page")]
#[wasm_bindgen(js_name = maxFileBytes)]
pub fn max_file_bytes() -> usize {
    pyrotick_formats::frontend::MAX_FILE_BYTES
}
