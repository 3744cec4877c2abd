//! The built-in effects of Pyrotick, its BulletML [`patterns`], and its games, the [`shooter`] and the [`arena`]. None needs a heap.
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

pub mod arena;
pub mod patterns;
pub mod shooter;

use pyrotick::Effect;

include!(concat!(env!("OUT_DIR"), "/constants.rs"));

/// A built-in effect.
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

/// Every built-in effect, in the order of the gallery, for a program that offers them by name. It links
/// them all. A later release may add more, anywhere in the list.
///
/// ```
/// let snow = pyrotick_scenes::EFFECTS.iter().find(|built_in| built_in.name == "snow").unwrap();
/// assert_eq!(*snow.effect, pyrotick_scenes::SNOW);
/// ```
pub static EFFECTS: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/list.rs"));

/// The name and the commented TOML of each built-in effect, up to those of [`FIRMWARE_TOML`]. They are apart from
/// [`EFFECTS`], so that a program links only the form that it uses.
pub static TOML: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/texts.rs"));

/// The same of the effects for LEDs and for 240 x 240 displays, which a web page has no use for.
#[doc(hidden)]
pub static FIRMWARE_TOML: &[(&str, &str)] =
    include!(concat!(env!("OUT_DIR"), "/firmware_texts.rs"));

/// The `data:` URL of each picture in [`TOML`], with its size and its RGBA bytes, for a program that has no
/// decoder.
#[doc(hidden)]
pub static PICTURES: &[(&str, [u32; 2], &[u8])] =
    include!(concat!(env!("OUT_DIR"), "/pictures.rs"));
