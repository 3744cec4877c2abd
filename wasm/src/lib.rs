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
#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "toml")]
mod pictures;
#[cfg(any(feature = "controls", not(feature = "toml")))]
pub mod simulation;
#[cfg(any(feature = "controls", feature = "combat"))]
pub mod steering;
mod tiles;
#[cfg(feature = "controls")]
pub mod world;

#[cfg(feature = "toml")]
pub use pictures::Pictures;
#[cfg(any(feature = "combat", feature = "effects"))]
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
