//! Scenes as image files.

mod exports;
mod film;
mod gif_file;
mod png_file;

pub(crate) use exports::{Numbered, sheet};
pub(crate) use film::Film;
pub(crate) use gif_file::write_gif;
pub(crate) use png_file::{write_apng, write_png};
