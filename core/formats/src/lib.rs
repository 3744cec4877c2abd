//! Effect files for [`pyrotick`]: TOML, Particle Designer's files and libGDX's in,
//! and TOML, `const` Rust or a compiled `.ptk` out.
//!
//! ```
//! use pyrotick::Particles;
//! use pyrotick_formats::EffectFile;
//!
//! let file = EffectFile::parse("sparks.toml", b"burst = 40\nspeed = [20, 90]")?;
//! let mut sparks = Particles::new(file.clone(), file.block())?;
//! sparks.fire((80, 60));
//! sparks.step();
//! assert_eq!(sparks.len(), 40);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `PatternFile` does the same for BulletML, and `RulesFile` for the rules of a battle. A bad file gives an [`Error`] that names the place,
//! the cause and the mend.
//!
//! # Features
//!
//! All but `js` and `schema` are on by default.
//!
//! | feature | gives |
//! |---|---|
//! | `bulletml` | `PatternFile`. |
//! | `compiled` | `Ptk`, and reading a `.ptk` as any other file. |
//! | `images` | PNG, JPEG and TIFF textures. Without it, they come as [`Attachment::Rgba`]. |
//! | `js` | In WebAssembly under wasm-bindgen, numbers and legacy encodings are left to JavaScript, for a smaller download. |
//! | `libgdx` | libGDX's `.p`. |
//! | `particle-designer` | `.plist`, `.pex` and Solar2D's `.json`. |
//! | `rules` | `RulesFile` and `LoadedBattle`, for combat. |
//! | `rust` | `to_rust`. |
//! | `schema` | `json_schema` and `rules_schema`. |

#![forbid(unsafe_code)]

// Each module imports only from those that are listed before it.
mod code;
mod error;

mod input;

#[cfg(feature = "compiled")]
mod compiled;
mod image;

mod text;

mod keys;

#[cfg(feature = "bulletml")]
mod bulletml;
mod import;

mod effect;

#[cfg(feature = "rules")]
mod rules;

#[cfg(feature = "bulletml")]
pub use bulletml::PatternFile;
#[cfg(feature = "compiled")]
pub use compiled::Ptk;
pub use effect::{AnyEffect, EffectFile, Effects, Fit, zeroed_block};
pub use error::{Error, Place, Warning};
pub use image::{Attachment, Find};
pub use keys::FORMAT_VERSION;
#[cfg(feature = "schema")]
pub use keys::export::{json_schema, rules_schema};
#[cfg(feature = "rules")]
pub use keys::rules::RULES_VERSION;
#[cfg(feature = "rules")]
pub use rules::{LoadedBattle, RulesFile};
pub use text::parse_color;

/// What only our own viewers and tests need. It is no part of the API, and can change in any release.
#[doc(hidden)]
pub mod frontend {
    #[cfg(feature = "bulletml")]
    pub use crate::bulletml::decode_xml;
    pub use crate::effect::lost_comments;
    #[cfg(feature = "particle-designer")]
    pub use crate::import::particle_designer::{flip_text, plist_as_xml};
    pub use crate::input::{MAX_FILE_BYTES, decode, read_file};
    #[cfg(feature = "schema")]
    pub use crate::keys::export::{manual_tables, rules_tables, table_of_keys, typescript_types};
}
