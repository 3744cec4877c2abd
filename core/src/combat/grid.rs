//! The broad phase, built anew in every step over just the area that the actors cover.
//!
//! It has two levels. Fine cells hold only the teams that are near, so most bullets are ruled out by
//! one byte. Coarse cells list their actors.

use bytemuck::{Pod, Zeroable};

use super::Team;
use super::geometry::{meet, union};
use crate::math::{Fx, Rect, Vec2};
use crate::simd::Lanes;
use crate::store::{Block, words_of};

/// What an actor covers during a step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Footprint {
    pub(super) bounds: Rect,
    /// None if it takes no part.
    pub(super) teams: u32,
}

const FINE_CELLS_PER_ACTOR: usize = 96;
const LISTINGS_PER_ACTOR: usize = 6;

/// A coarse cell is this many halvings above a fine one.
const COARSENESS: u32 = 2;

/// The fine cell that every team is near, for bullets that one cell cannot speak for.
pub(super) const ANYWHERE: i32 = 0;
/// One of the outermost cells, which no team is near.
pub(super) const NOWHERE: i32 = 1;

pub(super) struct Grid<'a> {
    footprints: &'a [Footprint],
    /// [`ANYWHERE`], then the cells by rows. The outermost are empty, and stand for all beyond.
    pub(super) teams_near: &'a [u8],
    /// For each coarse cell and one more, where its actors begin in `listings`.
    starts: &'a [u32],
    listings: &'a [u16],
    /// Actors that cover too many cells to be listed in each.
    giants: &'a [u16],
    layout: Layout,
}

/// Cells are measured in whole pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    corner: [i32; 2],
    fine_shift: u32,
    fine: [i32; 2],
    coarse: [i32; 2],
}

fn pixels(point: Vec2) -> [i32; 2] {
    [point.x.floor(), point.y.floor()]
}

impl Layout {
    /// The finest that covers `area` in the cells that there are. An actor of the mean size still
    /// spans few, which bounds the work of marking them.
    fn covering(area: Rect, mean_size: u32, [most_fine, most_coarse]: [usize; 2]) -> Self {
        let (min, max) = (pixels(area.min), pixels(area.max));
        let mut fine_shift =
            mean_size.next_power_of_two().ilog2().saturating_sub(COARSENESS).max(2);
        loop {
            let fine = [0, 1].map(|axis| ((max[axis] - min[axis]) >> fine_shift) + 3);
            let coarse = fine.map(|cells| ((cells - 1) >> COARSENESS) + 1);
            let count = |[across, down]: [i32; 2]| (across * down) as usize;
            if count(fine) <= most_fine && count(coarse) <= most_coarse {
                let corner = min.map(|edge| edge - (1 << fine_shift));
                return Self { corner, fine_shift, fine, coarse };
            }
            fine_shift += 1;
        }
    }

    /// Whether a point lies in the outermost cells, which are empty, or beyond them.
    #[inline(always)]
    pub(super) fn is_far<L: Lanes>(&self, x: L, y: L) -> L::Mask {
        let inner = |axis: usize| {
            let [first, end] =
                [1, self.fine[axis] - 1].map(|cell| self.corner[axis] + (cell << self.fine_shift));
            [first, end - 1]
        };
        (x >> 16).is_outside(inner(0)) | (y >> 16).is_outside(inner(1))
    }

    /// The index in `teams_near` of the fine cell of a point.
    #[inline(always)]
    pub(super) fn fine_index<L: Lanes>(&self, x: L, y: L) -> L {
        let column = (((x >> 16) - self.corner[0]) >> self.fine_shift).clamp(0, self.fine[0] - 1);
        let row = (((y >> 16) - self.corner[1]) >> self.fine_shift).clamp(0, self.fine[1] - 1);
        row * self.fine[0] + column + 1
    }

    /// The column and the row of the cell of a point, among cells that many halvings above the fine.
    #[inline(always)]
    fn cell(&self, point: Vec2, coarseness: u32) -> [usize; 2] {
        let along = |axis: usize| {
            let fine = (pixels(point)[axis] - self.corner[axis]) >> self.fine_shift;
            (fine.min(self.fine[axis] - 1).max(0) >> coarseness) as usize
        };
        [along(0), along(1)]
    }

    #[inline(always)]
    fn for_each_coarse(&self, bounds: &Rect, mut visit: impl FnMut(usize, [usize; 2])) {
        let [left, top] = self.cell(bounds.min, COARSENESS);
        let [right, bottom] = self.cell(bounds.max, COARSENESS);
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                visit(row * self.coarse[0] as usize + column, [column, row]);
            }
        }
    }
}

/// The lengths in words of the fine cells, the starts, the listings and the giants.
const fn parts(actors: usize) -> [usize; 4] {
    let fine = 64 + FINE_CELLS_PER_ACTOR * actors;
    [fine / 4, 8 + fine / 12, (16 + LISTINGS_PER_ACTOR * actors) / 2, actors.div_ceil(2)]
}

impl<'a> Grid<'a> {
    pub(super) const fn words(actors: u32) -> usize {
        let [fine, starts, listings, giants] = parts(actors as usize);
        words_of::<Footprint>(actors as usize) + fine + starts + listings + giants
    }

    /// The grid of `footprints`. A cell tells of all that is within `margin` of any point in it.
    pub(super) fn build(
        mut scratch: &'a mut [u32],
        footprints: impl ExactSizeIterator<Item = Footprint>,
        margin: Fx,
    ) -> Self {
        // By the actors that there are, not that there is room for, so that time follows the former.
        let [fine, starts, listings, giants] = parts(footprints.len());
        let places = Block::take::<Footprint>(&mut scratch, footprints.len());
        places.iter_mut().zip(footprints).for_each(|(place, footprint)| *place = footprint);
        let footprints = &*places;
        let teams_near: &mut [u8] =
            bytemuck::cast_slice_mut(Block::take::<u32>(&mut scratch, fine));
        let starts = Block::take::<u32>(&mut scratch, starts);
        let [listings, giants]: [&mut [u16]; 2] = [listings, giants]
            .map(|words| bytemuck::cast_slice_mut(Block::take::<u32>(&mut scratch, words)));

        let present = || (0..=u16::MAX).zip(footprints).filter(|(_, print)| print.teams != 0);
        let (mut area, mut sizes, mut count) = (None, 0_u64, 0);
        for (_, Footprint { bounds, .. }) in present() {
            area = Some(union(*bounds, area.unwrap_or(*bounds)));
            let size = bounds.max - bounds.min;
            (sizes, count) = (sizes + size.x.max(size.y).floor() as u64, count + 1);
        }
        let area = area.unwrap_or_default().grown(margin);
        let mean_size = sizes.checked_div(count).unwrap_or(0) as u32;
        let layout = Layout::covering(area, mean_size, [teams_near.len() - 8, starts.len() - 1]);

        mark(&layout, teams_near, present().map(|(_, print)| print), margin);

        // A counting sort by cell: count, sum, and then fill each cell from its end.
        let starts = &mut starts[..=(layout.coarse[0] * layout.coarse[1]) as usize];
        starts.fill(0);
        let (mut room, mut giant_count) = (listings.len(), 0);
        for (index, footprint) in present() {
            let bounds = &footprint.bounds.grown(margin);
            let [min, max] = [bounds.min, bounds.max].map(|corner| layout.cell(corner, COARSENESS));
            match room.checked_sub((max[0] - min[0] + 1) * (max[1] - min[1] + 1)) {
                Some(left) if (max[0] - min[0]).max(max[1] - min[1]) < 8 => {
                    room = left;
                    layout.for_each_coarse(bounds, |cell, _| starts[cell] += 1);
                }
                _ => (giants[giant_count], giant_count) = (index, giant_count + 1),
            }
        }
        let mut sum = 0;
        for start in &mut *starts {
            sum += *start;
            *start = sum;
        }
        let giants = &giants[..giant_count];
        for (index, Footprint { bounds, .. }) in present() {
            if giants.binary_search(&index).is_err() {
                layout.for_each_coarse(&bounds.grown(margin), |cell, _| {
                    starts[cell] -= 1;
                    listings[starts[cell] as usize] = index;
                });
            }
        }
        Self { footprints, teams_near, starts, listings, giants, layout }
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether an actor may be within `reach` of `point`. The reach is at most the grid's margin, and
    /// the point is in a cell that some team is near.
    #[inline(always)]
    pub(super) fn is_any_near(&self, point: [i32; 2], reach: Fx) -> bool {
        let Layout { corner, fine_shift, coarse, .. } = self.layout;
        let along = |axis: usize| ((point[axis] >> 16) - corner[axis]) >> (fine_shift + COARSENESS);
        let cell = (along(1) * coarse[0] + along(0)) as usize;
        let (first, end) = (self.starts[cell] as usize, self.starts[cell + 1] as usize);
        let moved = |by: i32| Vec2::from_bits(point.map(|place| place.wrapping_add(by)));
        let bounds = Rect { min: moved(-reach.to_bits()), max: moved(reach.to_bits()) };
        let meets = |index: u16| meet(&self.footprints[usize::from(index)].bounds, &bounds);
        // The first and the last of the cell's actors, as the length of a loop could not be predicted.
        let is_listed = first < end
            && (end - first > 2) | meets(self.listings[first]) | meets(self.listings[end - 1]);
        is_listed | self.giants.iter().any(|&index| meets(index))
    }

    /// Calls `visit` once with each actor of `teams` whose footprint meets `bounds`, in no set order.
    #[inline(always)]
    pub(super) fn for_each_near(&self, bounds: &Rect, teams: Team, mut visit: impl FnMut(usize)) {
        let near = |index: u16| {
            let print = &self.footprints[usize::from(index)];
            (meet(&print.bounds, bounds) & teams.has(Team(print.teams as u8))).then_some(print)
        };
        self.layout.for_each_coarse(bounds, |cell, place| {
            for &index in &self.listings[self.starts[cell] as usize..self.starts[cell + 1] as usize]
            {
                let Some(Footprint { bounds: other, .. }) = near(index) else { continue };
                // Of the cells that the two share, only the top left one reports them.
                let (x, y) = (other.min.x.max(bounds.min.x), other.min.y.max(bounds.min.y));
                if self.layout.cell(Vec2 { x, y }, COARSENESS) == place {
                    visit(index.into());
                }
            }
        });
        for &index in self.giants.iter().filter(|&&index| near(index).is_some()) {
            visit(index.into());
        }
    }
}

/// Fills in the fine cells. `teams_near` has a few bytes to spare, so that a short run is one write.
fn mark<'f>(
    layout: &Layout,
    teams_near: &mut [u8],
    footprints: impl Iterator<Item = &'f Footprint>,
    margin: Fx,
) {
    let width = layout.fine[0] as usize;
    teams_near[..=width * layout.fine[1] as usize].fill(0);
    teams_near[ANYWHERE as usize] = u8::MAX;
    for footprint in footprints {
        let Rect { min, max } = footprint.bounds.grown(margin);
        let ([left, top], [right, bottom]) = (layout.cell(min, 0), layout.cell(max, 0));
        for column in (left..right + 1).step_by(8) {
            let beyond = 8 * 7_usize.saturating_sub(right - column);
            let run = u64::from_le_bytes([footprint.teams as u8; 8]) >> beyond;
            for row in top..bottom + 1 {
                if let Some(cells) = teams_near[1 + row * width + column..].first_chunk_mut() {
                    *cells = (u64::from_le_bytes(*cells) | run).to_le_bytes();
                }
            }
        }
    }
}
