//! Walls

use pyrotick::{Collider, Fx, Vec2};

use super::numbers::{PyroFixed, PyroTeams, PyroVec2, teams};
use super::worlds::PyroWorld;
use super::{change, look_at};
use crate::pointers::{self, Record};
use crate::status::{Outcome, PyroStatus};

/// Square tiles in rows from the top. All around them is empty.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroTiles {
    /// A byte for each, which is 0 if it is empty.
    pub cells: *const u8,
    /// How many there are across.
    pub columns: u32,
    /// How many there are down.
    pub rows: u32,
    /// The width of one: at least 0.25 px.
    pub size: PyroFixed,
    /// The top left corner of the first.
    pub corner: PyroVec2,
}

impl Record for PyroTiles {}

/// The shapes of colliders.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum PyroShape {
    /// A line from `a` to `b`, which is solid from both sides.
    PYRO_LINE = 0,
    /// An upright box with the opposite corners `a` and `b`.
    PYRO_BOX = 1,
    /// A circle of that `radius` around `a`.
    PYRO_CIRCLE = 2,
}

/// A shape that particles run into.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroCollider {
    /// A `PyroShape`, which says what the rest mean.
    pub shape: u32,
    /// An end, a corner or a centre.
    pub a: PyroVec2,
    /// The other end or corner.
    pub b: PyroVec2,
    /// That of a circle.
    pub radius: PyroFixed,
}

impl Record for PyroCollider {}

/// What a ray has met first.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroRayHit {
    /// Where it has ended, which is the end of the ray if it has met nothing.
    pub position: PyroVec2,
    /// The actor that it has met, or 0.
    pub actor: u32,
    /// The column of the tile that it has met.
    pub column: u32,
    /// The row of that.
    pub row: u32,
    /// The way out of that.
    pub normal: PyroVec2,
    /// Whether it has met a tile.
    pub is_wall: bool,
}

impl Record for PyroRayHit {}

fn collider((number, given): (usize, PyroCollider)) -> Outcome<Collider> {
    let (a, b, radius) = (Vec2::from(given.a), Vec2::from(given.b), Fx::from(given.radius));
    let reach = Vec2 { x: radius, y: radius };
    let placed = match given.shape {
        0 => const { Collider::line(0.0, 0.0, 0.0, 0.0) }.between([a, b]),
        1 => const { Collider::rectangle(0.0, 0.0, 0.0, 0.0) }
            .between([(a.x.min(b.x), a.y.min(b.y)).into(), (a.x.max(b.x), a.y.max(b.y)).into()]),
        2 if radius >= Fx::ZERO => {
            const { Collider::circle(0.0, 0.0, 0.0) }.between([a - reach, a + reach])
        }
        2 => return Err(failure!(PYRO_INVALID, "collider {number} has a negative `radius`")),
        _ => {
            return Err(failure!(PYRO_INVALID, "the `shape` of collider {number} is no PyroShape"));
        }
    };
    placed.map_err(|problem| failure!(PYRO_INVALID, "collider {number} {problem}"))
}

/// Gives the world a copy of a tile map, in place of any in its files. NULL takes it away. Bullets and actors meet
/// it, and so do the particles of layers with a `world` collider. Walls are yours, so no snapshot holds them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_set_tiles(
    world: PyroWorld,
    tiles: *const PyroTiles,
    tiles_size: usize,
) -> PyroStatus {
    change(world, |world| {
        if tiles.is_null() {
            return world.walls.set_tiles(&mut world.memory, &[], None);
        }
        // SAFETY: by the header's contract, which covers the cells too.
        let (tiles, cells) = unsafe {
            let tiles = pointers::read(tiles, tiles_size, "tiles")?;
            let count = (tiles.columns as usize).saturating_mul(tiles.rows as usize);
            let cells = pointers::array(tiles.cells, count, "cells")?;
            (tiles, cells)
        };
        if Fx::from(tiles.size) < Fx::ONE / 4 {
            return Err(failure!(PYRO_INVALID, "the `size` of a tile must be at least 0.25 px"));
        }
        let grid = (tiles.columns, tiles.size.into(), tiles.corner.into());
        world.walls.set_tiles(&mut world.memory, cells, Some(grid))
    })
}

/// Changes one tile of the map from `pyro_set_tiles`.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_set_tile(
    world: PyroWorld,
    column: u32,
    row: u32,
    is_solid: bool,
) -> PyroStatus {
    change(world, |world| {
        let outside = || {
            failure!(
                PYRO_INVALID,
                "no map that was set has a tile in column {column} and row {row}"
            )
        };
        world.walls.cell_mut(column, row).map(|cell| *cell = is_solid.into()).ok_or_else(outside)
    })
}

/// Replaces the shapes that the particles of layers with a `world` collider run into.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_set_colliders(
    world: PyroWorld,
    colliders: *const PyroCollider,
    collider_size: usize,
    count: usize,
) -> PyroStatus {
    change(world, |world| {
        // SAFETY: by the header's contract.
        let given = unsafe { pointers::read_all(colliders, collider_size, count, "colliders") }?;
        let all = given.enumerate().map(collider);
        all.clone().try_for_each(|collider| collider.map(drop))?;
        world.walls.set_colliders(&mut world.memory, count, all.flatten())
    })
}

/// Finds the first tile, or living actor of these teams, on the line from one point to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_cast_ray(
    world: PyroWorld,
    of_teams: PyroTeams,
    from: PyroVec2,
    to: PyroVec2,
    hit: *mut PyroRayHit,
    hit_size: usize,
) -> PyroStatus {
    look_at(world, |world| {
        let mut first = PyroRayHit { position: to, ..PyroRayHit::default() };
        if of_teams != 0
            && let Some(met) = world.battle()?.cast_ray(teams(of_teams), from, to)
        {
            (first.position, first.actor) = (met.position.into(), met.actor.id().to_bits());
        } else if let Some(wall) = world.tiles().and_then(|tiles| tiles.cast_ray(from, to)) {
            (first.position, first.normal) = (wall.position.into(), wall.normal.into());
            ([first.column, first.row], first.is_wall) = (wall.tile, true);
        }
        // SAFETY: by the header's contract.
        unsafe { pointers::write(hit, hit_size, "hit", first) }
    })
}
