//! Particles that pile up as grains in a grid, one to a cell.
//!
//! A grain only ever asks whether a cell next to its own is taken, which costs a small processor far less than a
//! disc does. It glides between cells, and comes to rest in the middle of one, so that on LEDs it lights just that.

use crate::math::Vec2;
use crate::particles::definition::{BakedLayer, Layer, limits};
use crate::particles::state::{LIFE, Needs, Pool, SEED, VX, X};

/// Which cells are taken is worked out on the stack in each tick, in 512 bytes.
const MOST_CELLS: i32 = limits::GRAIN_CELLS.whole[1];

/// # Grains
impl Layer<'_> {
    /// Makes the particles pile up like sand, within their [`bounds`](Self::bounds), as grains in a grid of cells that
    /// are `cell_px` wide. It has up to 64 x 64, and a grain moves at most one of them in a tick.
    pub const fn grains(mut self, cell_px: f64) -> Self {
        self.grain_cell = self.number("grains", limits::GRAIN, cell_px);
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.has_grains(), Needs::PREVIOUS.and(Needs::LATE_CULL))
}

/// How many particles of a valid layer can be alive, as far as its grid goes.
pub(crate) const fn most_alive(layer: &Layer<'_>) -> u32 {
    if !layer.has_grains() {
        return u32::MAX;
    }
    let [across, down] = layer.grain_grid();
    (across * down) as u32
}

struct Grid {
    taken: [u32; (MOST_CELLS * MOST_CELLS / 32) as usize],
    corner: [i32; 2],
    cell: i32,
    cells: [i32; 2],
}

impl Grid {
    /// Whether a grain could not be in that cell. All that is outside the grid is wall.
    fn is_taken(&self, [column, row]: [i32; 2]) -> bool {
        let index = (row * MOST_CELLS + column) as usize;
        column as u32 >= self.cells[0] as u32
            || row as u32 >= self.cells[1] as u32
            || self.taken[index / 32] & 1 << (index % 32) != 0
    }

    fn set(&mut self, [column, row]: [i32; 2], is_taken: bool) {
        let index = (row * MOST_CELLS + column) as usize;
        let word = &mut self.taken[index / 32];
        *word = *word & !(1 << (index % 32)) | u32::from(is_taken) << (index % 32);
    }

    /// The first free cell on a square spiral about that one. There has to be one.
    fn free_cell_near(&self, mut cell: [i32; 2]) -> [i32; 2] {
        let (mut side, mut along) = (2, 0);
        while self.is_taken(cell) {
            cell[side % 2] += if side & 2 == 0 { -1 } else { 1 };
            (side, along) = if along + 1 == side / 2 { (side + 1, 0) } else { (side, along + 1) };
        }
        cell
    }

    /// The grain at `place`, or at the nearest place within the grid.
    fn locate(&self, place: Vec2) -> Grain {
        let (mut grain, place) = (Grain { cell: [0; 2], offset: [0; 2] }, place.to_bits());
        for (axis, at) in place.into_iter().enumerate() {
            let within = at
                .saturating_sub(self.corner[axis])
                .clamp(0, self.cells[axis].saturating_mul(self.cell) - 1);
            grain.cell[axis] = (within as u32 / self.cell as u32) as i32;
            grain.offset[axis] = within - grain.cell[axis] * self.cell - self.cell / 2;
        }
        grain
    }

    fn place_of(&self, Grain { cell, offset }: Grain) -> Vec2 {
        let along = |axis: usize| {
            self.corner[axis] + (cell[axis] * self.cell + self.cell / 2 + offset[axis])
        };
        Vec2::from_bits([along(0), along(1)])
    }

    /// Moves `grain` that `way` along an `axis`, which is at most a cell. Returns whether it has been stopped.
    fn shift(&mut self, grain: &mut Grain, axis: usize, way: i32) -> bool {
        let (mut offset, step) = (grain.offset[axis] + way, way.signum());
        let half = self.cell / 2;
        while offset * step > 0 {
            let next = grain.beside(axis, step);
            if self.is_taken(next) {
                grain.offset[axis] = 0;
                return true;
            }
            if (-half..self.cell - half).contains(&offset) {
                break;
            }
            self.set(grain.cell, false);
            self.set(next, true);
            (grain.cell, offset) = (next, offset - step * self.cell);
        }
        grain.offset[axis] = offset;
        false
    }
}

#[derive(Clone, Copy)]
struct Grain {
    cell: [i32; 2],
    /// From the middle of that.
    offset: [i32; 2],
}

impl Grain {
    fn beside(&self, axis: usize, step: i32) -> [i32; 2] {
        let mut cell = self.cell;
        cell[axis] += step;
        cell
    }
}

pub(crate) fn step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let (cell, previous) =
        (baked.layer.grain_cell.to_bits(), baked.extent.needs.index_of(Needs::PREVIOUS));
    let (Some(previous), true) = (previous, baked.layer.has_grains()) else { return };
    // A game can change the bounds, so they are not known to suit.
    let edges = [0, 1].map(|axis| baked.physics.edges(axis));
    let cells = edges.map(|[min, max]| baked.layer.grain_cells(min, max).min(MOST_CELLS));
    if cells.contains(&0) {
        return;
    }
    let mut grid = Grid { taken: [0; _], corner: edges.map(|[min, _]| min), cell, cells };
    let is_alive = |pool: &mut Pool<'_>, index| *pool.word(LIFE, index) as i32 >= 0;
    let mut free = cells[0] * cells[1];
    for index in pool.indices() {
        if is_alive(pool, index) && free > 0 {
            let from = pool.pair(previous, index);
            let mut grain = grid.locate(from);
            // It was born where an older one is.
            if grid.is_taken(grain.cell) {
                grain.cell = grid.free_cell_near(grain.cell);
                let place = grid.place_of(grain);
                pool.set_pair(X, index, place + (pool.pair(X, index) - from));
                pool.set_pair(previous, index, place);
            }
            grid.set(grain.cell, true);
            free -= 1;
        }
    }

    let gravity = baked.physics.gravity;
    let down = usize::from(gravity[1].abs() >= gravity[0].abs());
    let (aside, fall) = (1 - down, gravity[down].signum());
    // Friction holds a grain on a level surface until that is tilted by about 18°.
    let is_steep = gravity[aside].abs() > gravity[down].abs() / 3;
    let fastest = cell.saturating_mul(256);
    for index in pool.indices() {
        if !is_alive(pool, index) {
            continue;
        }
        let from = pool.pair(previous, index);
        let (way, mut grain) = ((pool.pair(X, index) - from).to_bits(), grid.locate(from));
        let mut velocity = pool.pair(VX, index).to_bits().map(|part| part.clamp(-fastest, fastest));
        let mut way_aside = way[aside].clamp(-cell, cell);
        if grid.shift(&mut grain, down, way[down].clamp(-cell, cell)) {
            velocity[down] = 0;
            let leaning = [grain.offset[aside], gravity[aside], *pool.word(SEED, index) as i32 | 1];
            let side = leaning.into_iter().find(|&it| it != 0).unwrap_or(1).signum();
            let has_room = |&side: &i32| {
                let beside = Grain { cell: grain.beside(aside, side), ..grain };
                fall != 0
                    && !grid.is_taken(beside.cell)
                    && !grid.is_taken(beside.beside(down, fall))
            };
            let creep = cell / 4;
            // A grain that slid up a steep slope would only be pulled back.
            let sides = if is_steep { [gravity[aside].signum(); 2] } else { [side, -side] };
            if let Some(side) = sides.into_iter().find(has_room) {
                (way_aside, velocity[aside]) = (side * creep, 0);
            } else if !is_steep {
                (way_aside, velocity[aside]) = ((-grain.offset[aside]).clamp(-creep, creep), 0);
            }
        }
        if grid.shift(&mut grain, aside, way_aside) {
            velocity[aside] = 0;
        }
        pool.set_pair(X, index, grid.place_of(grain));
        pool.set_pair(VX, index, Vec2::from_bits(velocity));
    }
}
