//! Effect files for [`pyrotick`]: TOML and Particle Designer's `.plist` and `.pex` in, and TOML or `const` Rust out.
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
//! `PatternFile` does the same for BulletML. A bad file gives an [`Error`] that names the place, the cause and the mend.

#![forbid(unsafe_code)]

mod any_effect;
#[cfg(feature = "bulletml")]
mod bulletml;
mod color;
#[cfg(feature = "particle-designer")]
mod designer;
mod document;
mod effect;
mod error;
mod image;
mod input;
mod toml_text;
mod toml_tree;
#[cfg(any(feature = "bulletml", feature = "particle-designer"))]
mod xml;

pub use any_effect::{AnyEffect, Effects};
#[cfg(feature = "bulletml")]
pub use bulletml::{PatternFile, decode_xml};
pub use color::parse_color;
pub use effect::{EffectFile, FORMAT_VERSION, Fit};
pub use error::{Error, Place, Warning};
pub use image::{Attachment, Find};
pub use input::{MAX_FILE_BYTES, decode, read_file};
