//! Compiled files: effects, rules and patterns that a firmware can load as it runs.
//!
//! `pyrotick convert SOURCE -o x.ptk` writes one. Loading takes no heap and no float routines, and a program that
//! loads nothing links none of this.
//!
//! ```
//! use pyrotick::Particles;
//! use pyrotick::compiled::{Compiled, LoadError, Storage};
//!
//! fn play(bytes: &[u8], block: &mut [u32]) -> Result<(), LoadError> {
//!     let mut storage = Storage::<4, 4, 16>::new();
//!     let effect = Compiled::new(bytes)?.effect(&mut storage)?;
//!     let mut particles = Particles::new(effect, block)?;
//!     particles.fire(effect.origin_point());
//!     particles.step();
//!     Ok(())
//! }
//! # assert_eq!(play(b"rate = 50", &mut []), Err(LoadError::NotCompiled));
//! ```

mod allowed;
mod error;
mod header;
mod storage;

mod reader;
mod writer;

#[macro_use]
mod value;

mod schema;

mod features;
mod file;
mod receiver;

#[doc(inline)]
pub use crate::particles::linking::Feature;
pub use error::LoadError;
pub use features::Features;
pub use file::{Aligned, Compiled};
pub use header::{Kind, VERSION};
pub use receiver::Receiver;
pub use schema::{CompiledPattern, CompiledRules};
pub use storage::{Arena, Needs, Storage, Table};

/// What `pyrotick-formats` writes files with. It is no part of the API, and can change in any release.
#[doc(hidden)]
pub mod writing {
    pub use crate::compiled::file::{Contents, write};
    pub use crate::compiled::header::seal;
    pub use crate::compiled::schema::fields;
    pub use crate::compiled::writer::{Rescale, Sink};
}
