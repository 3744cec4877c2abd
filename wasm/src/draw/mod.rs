//! Sprites as pixels for a 2D canvas, or as instances for WebGL.

#[cfg(any(feature = "controls", feature = "toml"))]
pub mod easel;
pub(crate) mod instances;
