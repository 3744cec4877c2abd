//! The tiles and the colliders that a game has given a world.

use pyrotick::{Collider, Fx, TileMap, Vec2};

use crate::platform::{Block, Memory};
use crate::status::Outcome;

/// A copy of a caller's list. Its block serves the next one too, as bare metal cannot give that back.
struct Copied<T: 'static> {
    block: Block<T>,
    len: usize,
}

impl<T> Default for Copied<T> {
    fn default() -> Self {
        Self { block: Block::default(), len: 0 }
    }
}

impl<T: Copy> Copied<T> {
    fn replace(
        &mut self,
        memory: &mut Memory,
        len: usize,
        items: impl Iterator<Item = T>,
    ) -> Outcome {
        let mut items = items.peekable();
        if let Some(&blank) = items.peek().filter(|_| len > self.block.len()) {
            self.block = memory.block(len, blank)?;
        }
        self.block.iter_mut().zip(items).for_each(|(to, from)| *to = from);
        self.len = len;
        Ok(())
    }

    fn items(&self) -> &[T] {
        &self.block[..self.len]
    }
}

#[derive(Default)]
pub(crate) struct Walls {
    cells: Copied<u8>,
    /// The columns of the cells, the width of a tile, and the top left corner.
    grid: Option<(u32, Fx, Vec2)>,
    colliders: Copied<Collider>,
}

impl Walls {
    pub(crate) fn set_tiles(
        &mut self,
        memory: &mut Memory,
        cells: &[u8],
        grid: Option<(u32, Fx, Vec2)>,
    ) -> Outcome {
        self.cells.replace(memory, cells.len(), cells.iter().copied()).map(|()| self.grid = grid)
    }

    pub(crate) fn cell_mut(&mut self, column: u32, row: u32) -> Option<&mut u8> {
        let (columns, ..) = self.grid.filter(|&(columns, ..)| column < columns)?;
        let index = row.checked_mul(columns)?.checked_add(column)?;
        self.cells.block[..self.cells.len].get_mut(index as usize)
    }

    pub(crate) fn set_colliders(
        &mut self,
        memory: &mut Memory,
        count: usize,
        colliders: impl Iterator<Item = Collider>,
    ) -> Outcome {
        self.colliders.replace(memory, count, colliders)
    }

    pub(super) fn tiles(&self) -> Option<TileMap<'_>> {
        let (columns, size, corner) = self.grid?;
        Some(TileMap::exact(self.cells.items(), columns, size, corner))
    }

    /// The colliders, with these `tiles`.
    pub(super) fn for_particles<'a>(&'a self, tiles: Option<TileMap<'a>>) -> pyrotick::World<'a> {
        let world = pyrotick::World::new().colliders(self.colliders.items());
        tiles.map_or(world, |tiles| world.tiles(tiles))
    }
}
