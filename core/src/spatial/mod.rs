//! Finding what touches what: a grid for the broad phase, swept shapes for the narrow one, and
//! tile maps.

mod cell_rect;
mod geometry;
mod grid;
mod tile_map;
mod walls;

pub(crate) use self::geometry::{Solid, swept, union};
pub(crate) use self::grid::{Footprint, Grid};
pub use self::tile_map::TileMap;
pub(crate) use self::walls::Stop;
pub use self::walls::WallHit;
