//! Effect files for [`pyrotick`]: TOML and Particle Designer's `.plist` and `.pex` in,
//! and TOML or `const` Rust out.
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
//! `PatternFile` does the same for BulletML. A bad file gives an [`Error`] that names the place,
//! the cause and the mend.
//!
//! # Features
//!
//! All are on by default.
//!
//! | feature | gives |
//! |---|---|
//! | `bulletml` | `PatternFile`. |
//! | `images` | PNG and TIFF textures. Without it, they come as [`Attachment::Rgba`]. |
//! | `particle-designer` | `.plist` and `.pex`. |
//! | `rust` | `to_rust`. |

#![forbid(unsafe_code)]

mod any_effect;
#[cfg(feature = "bulletml")]
mod bulletml;
mod color_text;
#[cfg(feature = "particle-designer")]
mod designer;
mod document;
mod effect;
mod error;
mod image;
mod input;
mod toml_advice;
mod toml_text;
mod toml_tree;
#[cfg(any(feature = "bulletml", feature = "particle-designer"))]
mod xml;

pub use any_effect::{AnyEffect, Effects};
#[cfg(feature = "bulletml")]
pub use bulletml::PatternFile;
pub use effect::{EffectFile, FORMAT_VERSION, Fit};
pub use error::{Error, Place, Warning};
pub use image::{Attachment, Find};

/// What our own viewers need. It is no part of the API, and can change in any release.
#[doc(hidden)]
pub mod frontend {
    #[cfg(feature = "bulletml")]
    pub use crate::bulletml::decode_xml;
    pub use crate::color_text::parse_color;
    pub use crate::effect::lost_comments;
    pub use crate::effect::zeroed_block;
    pub use crate::error::unknown;
    pub use crate::input::{MAX_FILE_BYTES, decode, read_file};
}
