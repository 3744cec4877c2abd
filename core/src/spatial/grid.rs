//! The broad phase, built anew in every step over just the area that the items cover.
//!
//! A cell lists its items. It also has two [`CellRect`]s that cover them all, so most points are ruled
//! out a vector at a time, by two words each.

use bytemuck::{Pod, Zeroable};

use super::cell_rect::{CellRect, DOT_BITS};
use super::geometry::{meet, union};
use crate::math::{Fx, Rect, Vec2};
use crate::simd::{Lanes, Mask, One};
use crate::store::{Block, words_of};

/// What an item covers during a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Footprint {
    pub(crate) bounds: Rect,
    /// A bit for each of up to eight groups that the item is in. With none, it takes no part.
    pub(crate) groups: u32,
}

const CELLS_PER_ITEM: usize = 8;
const LISTINGS_PER_ITEM: usize = 6;

/// The cell that every group is all over, for points that one cell cannot speak for.
const ANYWHERE: i32 = 0;

/// The empty cell that stands for all beyond the grid.
const NOWHERE: i32 = 1;

/// The others follow by rows.
const FIRST_CELL: i32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    footprints: &'a [Footprint],
    /// The groups of each cell's items.
    groups: &'a [u8],
    /// Two for each cell.
    rects: &'a [u32],
    /// For each cell and one more, where its items begin in `listings`.
    starts: &'a [u32],
    listings: &'a [u16],
    /// Items that cover too many cells to be listed in each.
    giants: &'a [u16],
    layout: Layout,
}

#[derive(Clone, Copy)]
struct Layout {
    area: Rect,
    /// From the bits of a length to dots.
    shift: u32,
    columns: i32,
}

impl Layout {
    /// The finest that covers `area` in the cells that there are. An item of the mean size still
    /// spans few, which bounds the work of listing them.
    fn covering(area: Rect, mean_size: u32, most_cells: usize) -> Self {
        let shift = mean_size.next_power_of_two().ilog2().max(4) + 16 - DOT_BITS;
        let mut layout = Self { area, shift, columns: 0 };
        loop {
            layout.columns = layout.cell(area.max)[0] + 1;
            if layout.cell_count() <= most_cells {
                return layout;
            }
            layout.shift += 1;
        }
    }

    fn cell_count(&self) -> usize {
        self.index(self.cell(self.area.max)) + 1
    }

    /// How many dots from the corner a place in the area is.
    #[inline(always)]
    fn dots<L: Lanes>(&self, place: L, axis: usize) -> L {
        (place - self.area.min.to_bits()[axis]).shift_down(self.shift)
    }

    /// The dot of the area that is nearest to a point.
    #[inline(always)]
    fn dot(&self, point: Vec2) -> [i32; 2] {
        let [point, min, max] = [point, self.area.min, self.area.max].map(Vec2::to_bits);
        let along = |axis: usize| self.dots(One(point[axis]).clamp(min[axis], max[axis]), axis).0;
        [along(0), along(1)]
    }

    /// The column and the row of that dot's cell.
    #[inline(always)]
    fn cell(&self, point: Vec2) -> [i32; 2] {
        self.dot(point).map(|dots| dots >> DOT_BITS)
    }

    #[inline(always)]
    fn index(&self, [column, row]: [i32; 2]) -> usize {
        (row * self.columns + column + FIRST_CELL) as usize
    }

    #[inline(always)]
    fn for_each_cell(&self, bounds: &Rect, mut visit: impl FnMut(usize, [i32; 2])) {
        let ([left, top], [right, bottom]) = (self.cell(bounds.min), self.cell(bounds.max));
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                visit(self.index([column, row]), [column, row]);
            }
        }
    }
}

const fn most_cells(items: usize) -> usize {
    16 + CELLS_PER_ITEM * items
}

/// The lengths in words of the groups, the rectangles, the starts, the listings and the giants.
const fn parts(items: usize) -> [usize; 5] {
    let (cells, listings) = (most_cells(items), 16 + LISTINGS_PER_ITEM * items);
    [cells / 4, 2 * cells, cells + 1, listings / 2, items.div_ceil(2)]
}

impl<'a> Grid<'a> {
    pub(crate) const fn words(items: u32) -> usize {
        let [groups, rects, starts, listings, giants] = parts(items as usize);
        words_of::<Footprint>(items as usize) + groups + rects + starts + listings + giants
    }

    /// The grid of `footprints`. A cell tells of all that is within `margin` of any point in it.
    pub(crate) fn build(
        mut scratch: &'a mut [u32],
        footprints: impl ExactSizeIterator<Item = Footprint>,
        margin: Fx,
    ) -> Self {
        // By the items that there are, not that there is room for, so that time follows the former.
        let places = Block::take::<Footprint>(&mut scratch, footprints.len());
        places.iter_mut().zip(footprints).for_each(|(place, footprint)| *place = footprint);
        let footprints = &*places;
        let [groups, rects, starts, listings, giants] =
            parts(footprints.len()).map(|words| Block::take::<u32>(&mut scratch, words));
        let [listings, giants]: [&mut [u16]; 2] = [listings, giants].map(bytemuck::cast_slice_mut);

        let present = || (0..=u16::MAX).zip(footprints).filter(|(_, print)| print.groups != 0);
        let (mut area, mut sizes, mut count) = (None, 0_u64, 0);
        for (_, Footprint { bounds, .. }) in present() {
            area = Some(union(*bounds, area.unwrap_or(*bounds)));
            let size = bounds.max - bounds.min;
            (sizes, count) = (sizes + size.x.max(size.y).floor() as u64, count + 1);
        }
        let area = area.unwrap_or_default().grown(margin);
        let mean_size = sizes.checked_div(count).unwrap_or(0) as u32;
        let layout = Layout::covering(area, mean_size, most_cells(footprints.len()));

        let cells = layout.cell_count();
        let starts = &mut starts[..=cells];
        let groups: &mut [u8] = &mut bytemuck::cast_slice_mut(groups)[..cells];
        let pairs: &mut [[CellRect; 2]] = &mut bytemuck::cast_slice_mut(rects)[..cells];
        starts.fill(0);
        groups.fill(0);
        pairs.fill([CellRect::EMPTY; 2]);
        (groups[ANYWHERE as usize], pairs[ANYWHERE as usize]) = (u8::MAX, [CellRect::WHOLE; 2]);

        // A counting sort by cell: count, sum, and then fill each cell from its end.
        let (mut room, mut giant_count) = (listings.len(), 0);
        for (index, footprint) in present() {
            let bounds = &footprint.bounds.grown(margin);
            let dots = [layout.dot(bounds.min), layout.dot(bounds.max)];
            let span = |axis: usize| (dots[1][axis] >> DOT_BITS) - (dots[0][axis] >> DOT_BITS) + 1;
            let covered = (span(0) * span(1)) as usize;
            let is_listed = covered <= room && span(0).max(span(1)) <= 8;
            if is_listed {
                room -= covered;
            } else {
                (giants[giant_count], giant_count) = (index, giant_count + 1);
            }
            layout.for_each_cell(bounds, |cell, place| {
                groups[cell] |= footprint.groups as u8;
                CellRect::new(dots, place).add_to(&mut pairs[cell]);
                starts[cell] += u32::from(is_listed);
            });
        }
        let mut sum = 0;
        for start in &mut *starts {
            sum += *start;
            *start = sum;
        }
        let giants = &giants[..giant_count];
        for (index, Footprint { bounds, .. }) in present() {
            if giants.binary_search(&index).is_err() {
                layout.for_each_cell(&bounds.grown(margin), |cell, _| {
                    starts[cell] -= 1;
                    listings[starts[cell] as usize] = index;
                });
            }
        }
        Self { footprints, groups, rects, starts, listings, giants, layout }
    }

    /// The cell of each point, or [`ANYWHERE`] where it `is_vague`, and whether an item may be within
    /// the margin of it. None if they are all beyond the grid.
    #[inline(always)]
    pub(crate) fn probe<L: Lanes>(
        &self,
        [x, y]: [L; 2],
        is_vague: L::Mask,
    ) -> Option<(L, L::Mask)> {
        let layout = &self.layout;
        let ([left, top], [right, bottom]) = (layout.area.min.to_bits(), layout.area.max.to_bits());
        let is_beyond = x.is_outside([left, right]) | y.is_outside([top, bottom]);
        if !(is_vague | !is_beyond).any() {
            return None;
        }
        let dot @ [x, y] = [layout.dots(x, 0), layout.dots(y, 1)];
        let cell = (y >> DOT_BITS) * layout.columns + (x >> DOT_BITS) + FIRST_CELL;
        let cell = L::select(is_beyond, x.splat(NOWHERE), cell);
        let cell = L::select(is_vague, x.splat(ANYWHERE), cell);
        Some((cell, CellRect::is_in_either((cell << 1).gather_pairs(self.rects), dot)))
    }

    /// The groups in a cell that [`probe`](Self::probe) gave.
    #[inline(always)]
    pub(crate) fn groups_in(&self, cell: u32) -> u8 {
        self.groups[cell as usize]
    }

    /// Calls `visit` once with each item of `groups` whose footprint meets `bounds`, in no set order.
    #[inline(always)]
    pub(crate) fn for_each_near(&self, bounds: &Rect, groups: u8, mut visit: impl FnMut(usize)) {
        let near = |index: u16| {
            let print = &self.footprints[usize::from(index)];
            (meet(&print.bounds, bounds) & (groups & print.groups as u8 != 0)).then_some(print)
        };
        self.layout.for_each_cell(bounds, |cell, place| {
            for &index in &self.listings[self.starts[cell] as usize..self.starts[cell + 1] as usize]
            {
                let Some(Footprint { bounds: other, .. }) = near(index) else { continue };
                // Of the cells that the two share, only the top left one reports them.
                let (x, y) = (other.min.x.max(bounds.min.x), other.min.y.max(bounds.min.y));
                if self.layout.cell(Vec2 { x, y }) == place {
                    visit(index.into());
                }
            }
        });
        for &index in self.giants.iter().filter(|&&index| near(index).is_some()) {
            visit(index.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::simd::widest;

    proptest! {
        #[test]
        fn a_probe_finds_every_item_within_the_margin(
            boxes in prop::collection::vec([-400..400, -400..400, 0..90, 0..90], 1..40),
            unit in prop_oneof![Just(1 << 16), 1..60 << 16],
            margin in 0..20 << 16,
        ) {
            let bounds = |&[x, y, width, height]: &[i32; 4]| Rect {
                min: Vec2::from_bits([x * unit, y * unit]),
                max: Vec2::from_bits([(x + width) * unit, (y + height) * unit]),
            };
            let footprints = boxes.iter().map(|sides| Footprint { bounds: bounds(sides), groups: 4 });
            let (mut scratch, margin) = ([0xdead_beef; Grid::words(40)], Fx::from_bits(margin));
            let grid = Grid::build(&mut scratch, footprints, margin);
            for Rect { min, max } in boxes.iter().map(|sides| bounds(sides).grown(margin)) {
                for [x, y] in [[min.x, min.y], [min.x, max.y], [max.x, min.y], [max.x, max.y]] {
                    let is_found = widest!(lanes => {
                        let point = [lanes.splat(x.to_bits()), lanes.splat(y.to_bits())];
                        grid.probe(point, lanes.greater(lanes)).is_some_and(|(_, is_near)| is_near.any())
                    });
                    let (cell, is_near) = grid.probe([One(x.to_bits()), One(y.to_bits())], false).unwrap();
                    prop_assert_eq!((is_found, is_near, grid.groups[cell.0 as usize]), (true, true, 4));
                }
            }
        }
    }

    #[test]
    fn a_probe_rules_out_the_gap_between_two_items_of_a_cell() {
        let square = |at: f64| Rect { min: Vec2::new(at, at), max: Vec2::new(at + 4.0, at + 4.0) };
        let footprints = [0.0, 10.0].map(|at| Footprint { bounds: square(at), groups: 1 });
        let mut scratch = [0; Grid::words(2)];
        let grid = Grid::build(&mut scratch, footprints.into_iter(), Fx::ZERO);
        for (x, y) in (-2..17).flat_map(|x| (-2..17).map(move |y| (x, y))) {
            let probe = grid.probe([One(x << 16), One(y << 16)], false);
            let is_inside =
                [0..=4, 10..=14].iter().any(|span| span.contains(&x) && span.contains(&y));
            assert_eq!(probe.is_some_and(|(_, is_near)| is_near), is_inside, "at {x}, {y}");
        }
    }
}
