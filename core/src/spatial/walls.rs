//! Where a ray or a moving box runs into a tile map.
//!
//! A box is the bits from its least corner to its greatest, both included, so one that rests against a
//! wall is not in it. Its leading edges are walked from one line of the grid to the next, in whole numbers.

use super::tile_map::TileMap;
use crate::math::{Fx, Rect, Vec2, saturate};

/// Where something meets a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallHit {
    /// The column and the row of the solid tile.
    pub tile: [u32; 2],
    /// The way out of the side that was met: 1 px long, and along x or y.
    pub normal: Vec2,
    /// The point of the tile that is nearest to the centre of what met it.
    pub position: Vec2,
}

/// The end of a way that a wall cuts short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// The part of the way that is free, and its share of the whole.
    pub(crate) moved: Vec2,
    pub(crate) time: Fx,
    pub(crate) wall: WallHit,
}

/// From and to, both included, for x and for y.
type Spans = [[i64; 2]; 2];

impl TileMap<'_> {
    /// The first solid tile on the line `from` one point `to` another, which may be the one that it starts in.
    ///
    /// ```
    /// use pyrotick::{TileMap, Vec2};
    ///
    /// let hit = TileMap::new(&[0, 0, 1], 3, 16.0).cast_ray((4, 8), (100, 8)).unwrap();
    /// assert_eq!((hit.tile, hit.position, hit.normal), ([2, 0], Vec2::new(32.0, 8.0), Vec2::new(-1.0, 0.0)));
    /// ```
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<WallHit> {
        let from = from.into();
        self.sweep_box(from, Vec2::ZERO, to.into() - from).map(|stop| stop.wall)
    }

    /// Moves an upright box along `way`, up to the first wall. One whose centre is in a wall cannot move.
    /// One that only reaches into walls goes as if it were cut to fit, so that it gets no deeper.
    pub(crate) fn sweep_box(&self, centre: Vec2, half: Vec2, way: Vec2) -> Option<Stop> {
        if self.is_plainly_open(centre, half, way) {
            return None;
        }
        let (side, start, way) =
            (self.side(), self.offset_of(centre), way.to_bits().map(i64::from));
        let half = half.to_bits().map(i64::from);
        let spans =
            [0, 1].map(|axis| [start[axis] - half[axis], start[axis] + (half[axis] - 1).max(0)]);
        let home = start.map(|part| part.div_euclid(side));
        if self.is_solid_cell(home) {
            let axis = usize::from(way[1].abs() > way[0].abs());
            return Some(self.stop(centre, [0; 2], way, axis, home));
        }
        let spans = self.cut_to_fit(spans, start);
        let (moved, axis, cell) = self.walk(spans, start, way)?;
        Some(self.stop(centre, moved, way, axis, cell))
    }

    /// A quick test that a box meets no wall on its way, as most do not. It says no to a long way unseen.
    #[inline]
    pub(crate) fn is_plainly_open(&self, centre: Vec2, half: Vec2, way: Vec2) -> bool {
        let (side, start) = (self.side() as u32, self.offset_of(centre));
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (half, way) = (i64::from(half.to_bits()[axis]), i64::from(way.to_bits()[axis]));
            // What lies before the map is taken to be in its first column or row.
            [start[axis] - half + way.min(0), start[axis] + half + way.max(0)]
                .map(|end| end.clamp(0, u32::MAX.into()) as u32 / side)
        });
        (right - left).max(bottom - top) < 4
            && (top..=bottom).all(|row| {
                (left..=right).all(|column| !self.is_solid_cell([column.into(), row.into()]))
            })
    }

    /// The centre of each solid tile that reaches into `area`.
    pub(crate) fn solid_tiles_in(&self, area: Rect) -> impl Iterator<Item = Vec2> {
        let [min, max] = [area.min, area.max].map(|corner| self.offset_of(corner));
        let cells = self.solid_cells(self.cells_of([0, 1].map(|axis| [min[axis], max[axis]])));
        cells.map(|cell| self.point(cell.map(|part| part * self.side() + self.side() / 2)))
    }

    /// Returns how far the box gets, the axis on which it is stopped, and the tile.
    fn walk(
        &self,
        spans: Spans,
        centre: [i64; 2],
        way: [i64; 2],
    ) -> Option<([i64; 2], usize, [i64; 2])> {
        let (side, size, steps) = (self.side(), self.size(), way.map(i64::signum));
        let edges = [0, 1].map(|axis| spans[axis][usize::from(way[axis] > 0)]);
        // The column and the row that the leading edges enter next. Those before the map are skipped.
        let mut next = [0, 1].map(|axis| {
            let cell = edges[axis].div_euclid(side) + steps[axis];
            if way[axis] > 0 { cell.max(0) } else { cell.min(size[axis] - 1) }
        });
        loop {
            let free = [0, 1].map(|axis| match steps[axis] {
                _ if !(0..size[axis]).contains(&next[axis]) => i64::MAX,
                1 => next[axis] * side - 1 - edges[axis],
                -1 => edges[axis] - (next[axis] + 1) * side,
                _ => i64::MAX,
            });
            let axis = match [0, 1].map(|axis| free[axis] < way[axis].abs()) {
                [false, false] => return None,
                [true, true] => usize::from(free[1] * way[0].abs() < free[0] * way[1].abs()),
                [_, crosses] => usize::from(crosses),
            };
            let other = 1 - axis;
            let mut moved = [0; 2];
            moved[axis] = steps[axis] * free[axis];
            moved[other] =
                steps[other] * (free[axis] * way[other].abs() / way[axis].abs()).min(free[other]);

            let mut strip =
                self.cells_of([0, 1].map(|axis| spans[axis].map(|end| end + moved[axis])));
            strip[axis] = [next[axis]; 2];
            // At a corner both edges cross at once, and the second has to see the line that the first has entered.
            match steps[other] {
                1 => strip[other][1] = strip[other][1].max(next[other] - 1),
                -1 => strip[other][0] = strip[other][0].min(next[other] + 1),
                _ => {}
            }
            let middle = (centre[other] + moved[other]).div_euclid(side);
            if let Some(cell) =
                self.solid_cells(strip).min_by_key(|cell| (cell[other] - middle).abs())
            {
                return Some((moved, axis, cell));
            }
            next[axis] += steps[axis];
        }
    }

    /// `spans`, with each solid tile in them cut off on the side where that loses least.
    fn cut_to_fit(&self, mut spans: Spans, centre: [i64; 2]) -> Spans {
        for cell in self.solid_cells(self.cells_of(spans)) {
            let cuts = [0, 1].map(|axis| {
                let (first, [from, to]) = (cell[axis] * self.side(), spans[axis]);
                match (centre[axis] - first).div_euclid(self.side()) {
                    ..0 => (to - first, [from, to.min(first - 1)]),
                    0 => (i64::MAX, [from, to]),
                    _ => (first + self.side() - 1 - from, [from.max(first + self.side()), to]),
                }
            });
            let axis = usize::from(cuts[1].0 < cuts[0].0);
            spans[axis] = cuts[axis].1;
        }
        spans
    }

    fn stop(
        &self,
        centre: Vec2,
        moved: [i64; 2],
        way: [i64; 2],
        axis: usize,
        cell: [i64; 2],
    ) -> Stop {
        let mut normal = [0; 2];
        normal[axis] = if way[axis] < 0 { 1 << 16 } else { -1 << 16 };
        let time = (moved[axis] << 16).checked_div(way[axis]).unwrap_or(0);
        let moved = Vec2::from_bits(moved.map(saturate));
        let (end, side) = (self.offset_of(centre + moved), self.side());
        let mut nearest =
            [0, 1].map(|axis| end[axis].clamp(cell[axis] * side, (cell[axis] + 1) * side));
        if end[axis].div_euclid(side) != cell[axis] {
            nearest[axis] = (cell[axis] + i64::from(way[axis] < 0)) * side;
        }
        let wall = WallHit {
            tile: cell.map(|part| part as u32),
            normal: Vec2::from_bits(normal),
            position: self.point(nearest),
        };
        Stop { moved, time: Fx::from_bits(time as i32), wall }
    }

    fn point(&self, offset: [i64; 2]) -> Vec2 {
        let corner = self.corner().to_bits();
        Vec2::from_bits([0, 1].map(|axis| saturate(offset[axis] + i64::from(corner[axis]))))
    }

    fn cells_of(&self, spans: Spans) -> Spans {
        spans.map(|span| span.map(|end| end.div_euclid(self.side())))
    }

    fn solid_cells(&self, cells: Spans) -> impl Iterator<Item = [i64; 2]> {
        let size = self.size();
        let [columns, rows] =
            [0, 1].map(|axis| cells[axis][0].max(0)..size[axis].min(cells[axis][1] + 1));
        let all = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
        all.filter(|&cell| self.is_solid_cell(cell))
    }
}
