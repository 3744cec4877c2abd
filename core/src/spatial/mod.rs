//! Finding what touches what: a grid for the broad phase, and swept shapes for the narrow one.

mod cell_rect;
mod geometry;
mod grid;

pub(crate) use self::geometry::{Solid, swept, union};
pub(crate) use self::grid::{Footprint, Grid};
