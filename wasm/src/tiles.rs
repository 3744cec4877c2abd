//! A tile map that JavaScript has given to effects or to a battle.

use pyrotick::TileMap;

#[derive(Debug, Default)]
pub(crate) struct Tiles {
    cells: Vec<u8>,
    /// The columns of the cells, the width of a tile, and the top left corner.
    grid: Option<(u32, f64, [f64; 2])>,
}

impl Tiles {
    pub(crate) fn new(cells: Vec<u8>, columns: u32, size: f64, corner: [f64; 2]) -> Self {
        Self { cells, grid: Some((columns, size, corner)) }
    }

    pub(crate) fn map(&self) -> Option<TileMap<'_>> {
        self.grid.map(|(columns, size, [x, y])| TileMap::new(&self.cells, columns, size).at(x, y))
    }

    /// Changes one tile, and returns whether the map has it.
    pub(crate) fn set(&mut self, column: u32, row: u32, is_solid: bool) -> bool {
        let columns = self.grid.map(|(columns, ..)| columns).filter(|&columns| column < columns);
        let index = columns.and_then(|columns| row.checked_mul(columns)?.checked_add(column));
        let cell = index.and_then(|at| self.cells.get_mut(at as usize));
        cell.map(|cell| *cell = is_solid.into()).is_some()
    }
}
