//! The colliders, the tiles and the force that JavaScript lends an effect.

use std::cell::RefCell;

use pyrotick::{Collider, ParticleRun, World};
use wasm_bindgen::prelude::*;

use crate::tiles::Tiles;

#[wasm_bindgen]
extern "C" {
    /// The way to a game's force, which `js/world.js` makes.
    #[derive(Debug)]
    pub type GameForce;

    /// Lets it change the velocities of `count` particles at `address`.
    #[wasm_bindgen(method)]
    fn act(this: &GameForce, tag: u8, address: *mut f32, count: usize);
}

/// A [`World`] that owns its parts.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Level {
    colliders: Vec<Collider>,
    tiles: Tiles,
    force: Option<GameForce>,
    /// The place, the velocity and the share lived of each particle that the force is given.
    run: RefCell<Vec<[f32; 5]>>,
}

impl Level {
    pub(crate) fn lend<T>(&self, step: impl FnOnce(&World<'_>) -> T) -> T {
        let force = |run: &mut ParticleRun<'_>| self.apply_force(run);
        let world = World::new().colliders(&self.colliders).force(&force);
        step(&self.tiles.map().map_or(world, |map| world.tiles(map)))
    }

    fn apply_force(&self, run: &mut ParticleRun<'_>) {
        let (Some(force), mut numbers) = (&self.force, self.run.borrow_mut()) else { return };
        numbers.clear();
        numbers.extend((0..run.len()).map(|index| {
            let ([x, y], [vx, vy]) = (run.position(index).to_f32(), run.velocity(index).to_f32());
            [x, y, vx, vy, run.lived(index).to_f32()]
        }));
        force.act(run.tag(), numbers.as_mut_ptr().cast(), run.len());
        // A float has fewer bits than a velocity, so one that is left alone is not written back.
        for (index, &[_, _, vx, vy, _]) in numbers.iter().enumerate() {
            if [vx, vy] != run.velocity(index).to_f32() {
                run.set_velocity(index, (vx, vy));
            }
        }
    }
}

#[wasm_bindgen]
impl Level {
    /// One with nothing in it.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the colliders. Each has five numbers: 0 for a line, 1 for a box or 2 for a circle, and its own.
    #[wasm_bindgen(js_name = setColliders)]
    pub fn set_colliders(&mut self, numbers: &[f64]) {
        let collider = |&[kind, a, b, c, d]: &[f64; 5]| match kind as u8 {
            0 => Collider::line(a, b, c, d),
            1 => Collider::rectangle(a, b, c, d),
            _ => Collider::circle(a, b, c),
        };
        self.colliders = numbers.as_chunks().0.iter().map(collider).collect();
    }

    /// Replaces the tile map.
    #[wasm_bindgen(js_name = setTiles)]
    pub fn set_tiles(&mut self, cells: Vec<u8>, columns: u32, size: f64, x: f64, y: f64) {
        self.tiles = Tiles::new(cells, columns, size, [x, y]);
    }

    /// Changes one tile, and returns whether the map has it.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, column: u32, row: u32, is_solid: bool) -> bool {
        self.tiles.set(column, row, is_solid)
    }

    /// Replaces the force.
    #[wasm_bindgen(js_name = setForce)]
    pub fn set_force(&mut self, force: Option<GameForce>) {
        self.force = force;
    }
}
