//! Sources as other files. The command and the page both export through this, and so give the same bytes.

mod convert;
mod film;
mod gif_file;
mod png_file;
mod render;

use pyrotick_formats::Error;

pub use self::convert::{Conversion, convert};
pub use self::png_file::write_png;
pub use self::render::{DEFAULT_TICKS, Pictures, Render, Shot};

/// Why there is no export.
#[derive(Debug)]
pub enum Refusal {
    /// The settings make no sense together.
    Settings(String),
    /// The source cannot be played or converted.
    Source(Error),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Source(error)
    }
}
