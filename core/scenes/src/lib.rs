//! The built-in effects of Pyrotick, its BulletML [`patterns`], and its game, the [`shooter`]. None needs a heap.
//!
//! Each effect is a constant, made at build time from its TOML file in `effects/`.
//!
//! ```
//! use pyrotick::Particles;
//! use pyrotick_scenes::FIREWORKS;
//!
//! let mut show = Particles::new(FIREWORKS, [0; FIREWORKS.words()])?;
//! show.fire(FIREWORKS.origin_point());
//! show.step();
//! assert_eq!(show.len(), 40);
//! # Ok::<(), pyrotick::Error>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

pub mod patterns;
pub mod shooter;

use pyrotick::Effect;

include!(concat!(env!("OUT_DIR"), "/constants.rs"));

/// A built-in effect.
///
/// No part of the API: only Pyrotick's own crates may use it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What the `pyrotick` command calls it.
    pub name: &'static str,
    /// One line about it.
    pub description: &'static str,
    /// The effect itself.
    pub effect: &'static Effect<'static>,
}

/// Every built-in effect, in the order of the gallery.
///
/// No part of the API: only Pyrotick's own crates may use it.
#[doc(hidden)]
pub static EFFECTS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/list.rs"));

/// The name and the commented file of each, apart, so that a program links only the form that it uses.
///
/// No part of the API: only Pyrotick's own crates may use it.
#[doc(hidden)]
pub static TOML: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/texts.rs"));
