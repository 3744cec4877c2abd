//! The WebAssembly behind the npm package and the page. `wasm/build` compiles it twice: as it is
//! for the page, and without the `page` feature for the package, which has to stay small.
//!
//! Only the JavaScript in `js/` and `page/` calls this, and checks the types of its arguments.
//! Pixels and sprites are returned as addresses, which it views in place.

mod easel;
mod pictures;
mod simulation;
#[cfg(feature = "page")]
mod viewer;
mod world;

pub use pictures::Pictures;
pub use simulation::{Run, Simulation};
#[cfg(feature = "page")]
pub use viewer::{FinishedGame, Problem, Viewer};
use wasm_bindgen::prelude::*;
pub use world::{GameForce, Level};

/// The names of the built-in effects.
#[wasm_bindgen(js_name = effectNames)]
pub fn effect_names() -> Vec<String> {
    pyrotick_scenes::BARE_TOML.iter().map(|&(name, _)| name.into()).collect()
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
