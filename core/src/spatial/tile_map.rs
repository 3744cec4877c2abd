//! A grid of solid and empty tiles, and where a way runs into it.

use crate::math::{Fx, Vec2};

/// Square tiles in rows from the top, each solid or empty. All around them is empty.
///
/// It only borrows the cells, so a game keeps them as it likes, edits them, and makes a map for each step.
/// Running into it costs time in line with the tiles on the way, however many there are in all.
///
/// ```
/// use pyrotick::TileMap;
///
/// let cells = [0, 0, 0, 1, 1, 1];
/// let map = TileMap::new(&cells, 3, 16.0).at(100.0, 0.0);
/// assert!(map.is_solid((140, 20)) && !map.is_solid((140, 10)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TileMap<'a> {
    pub(crate) cells: &'a [u8],
    pub(crate) columns: u32,
    pub(crate) tile_size: Fx,
    pub(crate) corner: Vec2,
}

impl<'a> TileMap<'a> {
    /// A map of that many `columns`, in which each of the `cells` but 0 is solid. Its top left corner is at
    /// (0, 0), and a tile is `tile_size` px wide, but no less than a quarter.
    pub const fn new(cells: &'a [u8], columns: u32, tile_size: f64) -> Self {
        Self { cells, columns, tile_size: Fx::new(tile_size), corner: Vec2::ZERO }
    }

    /// Puts its top left corner there.
    pub const fn at(mut self, x: f64, y: f64) -> Self {
        self.corner = Vec2::new(x, y);
        self
    }

    /// A map with all of its settings, from a caller that has no floats.
    #[doc(hidden)]
    pub const fn exact(cells: &'a [u8], columns: u32, tile_size: Fx, corner: Vec2) -> Self {
        Self { cells, columns, tile_size, corner }
    }

    pub(crate) const fn corner(&self) -> Vec2 {
        self.corner
    }

    /// The width of a tile, in pixels.
    pub const fn tile_size(&self) -> Fx {
        self.tile_size
    }

    /// Whether `point` is in a solid tile.
    pub fn is_solid(&self, point: impl Into<Vec2>) -> bool {
        self.is_solid_cell(self.offset_of(point.into()).map(|part| part.div_euclid(self.side())))
    }

    /// The centre of each solid tile, to draw the map with.
    pub fn solid_tiles(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let Self { cells, columns, tile_size, corner } = *self;
        let solid = (0_u32..).zip(cells).filter(move |(_, cell)| **cell != 0 && columns > 0);
        solid.map(move |(index, _)| {
            let cell = [index % columns, index / columns];
            let centre = |axis: usize| (Fx::from(cell[axis]) + Fx::ONE / 2) * tile_size;
            corner + Vec2 { x: centre(0), y: centre(1) }
        })
    }

    pub(super) fn side(&self) -> i64 {
        self.tile_size.max(Fx::ONE / 4).to_bits().into()
    }

    pub(super) fn offset_of(&self, point: Vec2) -> [i64; 2] {
        [0, 1].map(|axis| i64::from(point.to_bits()[axis]) - i64::from(self.corner.to_bits()[axis]))
    }

    /// How many columns and rows it has.
    pub(super) fn size(&self) -> [i64; 2] {
        let rows = self.cells.len().div_ceil(self.columns.max(1) as usize);
        [self.columns.into(), rows as i64]
    }

    /// The map as it lies once `origin` has become (0, 0).
    pub(crate) fn shifted(self, origin: Vec2) -> Self {
        Self { corner: self.corner - origin, ..self }
    }

    pub(super) fn is_solid_cell(&self, [column, row]: [i64; 2]) -> bool {
        let columns = i64::from(self.columns);
        let index = usize::try_from(row.saturating_mul(columns).saturating_add(column)).ok();
        (0..columns).contains(&column)
            && index.and_then(|at| self.cells.get(at)).is_some_and(|&cell| cell != 0)
    }

    /// The share of `way` at which a point first goes from an empty tile into a solid one, and the normal
    /// of that side. One that starts inside a wall leaves it freely.
    pub(crate) fn sweep(&self, from: Vec2, way: Vec2) -> Option<(Fx, Vec2)> {
        let (side, start, way) = (self.side(), self.offset_of(from), way.to_bits().map(i64::from));
        let mut cell = start.map(|part| part.div_euclid(side));
        let last = [0, 1].map(|axis| (start[axis] + way[axis]).div_euclid(side));
        let mut was_solid = self.is_solid_cell(cell);
        while cell != last {
            let crossing = |axis: usize| {
                let edge = (cell[axis] + i64::from(way[axis] > 0)) * side;
                if cell[axis] == last[axis] {
                    i64::MAX
                } else {
                    ((edge - start[axis]) << 16) / way[axis]
                }
            };
            let axis = usize::from(crossing(1) < crossing(0));
            let (time, step) = (crossing(axis), way[axis].signum());
            cell[axis] += step;
            let is_solid = self.is_solid_cell(cell);
            if is_solid && !was_solid {
                let mut normal = [0; 2];
                normal[axis] = -(step as i32) << 16;
                return Some((Fx::from_bits(time as i32), Vec2::from_bits(normal)));
            }
            was_solid = is_solid;
        }
        None
    }
}
