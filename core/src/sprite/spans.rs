//! Which pixels of each row a sprite covers, so that the empty corners of its box are never visited.

use super::warp::{UNIT_BITS, Warp};
use crate::math::Inverse;

/// Columns are solved for with this many bits of a fraction.
const BITS: u32 = 16;

/// Half the width of a unit circle, out of 256, at the wider side of each 32nd of the way to its top.
static CHORDS: [u16; 32] = {
    let (mut chords, mut at) = ([0; 32], 0);
    while at < 32 {
        chords[at] = (256 * 256 - 64 * at * at - 1).isqrt() as u16 + 1;
        at += 1;
    }
    chords
};

/// The part of a row in which one of a sprite's coordinates is within its limit.
struct Slab {
    /// Its middle, from the anchor's column, and how far that moves with each row.
    middle: i64,
    slope: i64,
    half_width: i64,
}

impl Slab {
    fn new(warp: &Warp, axis: usize, row: i32) -> Self {
        let [across, down] = warp.steps[axis];
        // A coordinate that stays the same along a row gives a slab that holds all of the row or none.
        let inverse = Inverse::of(across.unsigned_abs());
        let columns = |way: i32| inverse.times(if across < 0 { way } else { -way }, BITS);
        let slope = columns(down);
        Self {
            middle: columns(warp.at_anchor[axis]) + slope * i64::from(row - warp.anchor[1]),
            slope,
            half_width: inverse.times(warp.limit[axis], BITS),
        }
    }
}

/// The pixels of one row that a sprite may touch.
pub(super) struct Span {
    pub(super) row: i32,
    pub(super) first: i32,
    pub(super) end: i32,
    /// The u and the v of the first.
    pub(super) place: [i32; 2],
}

/// Solves for the span of each row in turn, from where the slabs of u and of v cross.
struct Solver {
    slabs: [Slab; 2],
    /// Turns the high half of v into an index of [`CHORDS`] with 16 bits of a fraction, or is 0 if the sprite is not round.
    chords_per_v: u32,
}

impl Solver {
    fn new(warp: &Warp) -> Self {
        let top = warp.pixels[0][1];
        let chords = || Inverse::of(warp.limit[1] as u32).times(4 * CHORDS.len() as i32, 30) as u32;
        Self {
            slabs: [Slab::new(warp, 0, top), Slab::new(warp, 1, top)],
            chords_per_v: if warp.is_round { chords() } else { 0 },
        }
    }

    /// The first and the end of the next row's `columns` that are within the limits, where the anchor's column has that `v`.
    #[inline(always)]
    fn next(&mut self, [left, right]: [i32; 2], v: i32) -> [i32; 2] {
        let [u_slab, v_slab] = &mut self.slabs;
        let mut half_width = u_slab.half_width;
        if self.chords_per_v != 0 {
            let chord = ((v.unsigned_abs() >> (UNIT_BITS - 12)) * self.chords_per_v) >> 16;
            half_width =
                (half_width >> 8) * CHORDS.get(chord as usize).map_or(0, |&it| i64::from(it));
        }
        let first =
            ((u_slab.middle - half_width).max(v_slab.middle - v_slab.half_width) >> BITS) + 1;
        let end = ((u_slab.middle + half_width).min(v_slab.middle + v_slab.half_width) >> BITS) + 1;
        u_slab.middle += u_slab.slope;
        v_slab.middle += v_slab.slope;
        let (first, end) = (first.max(left.into()), end.min(right.into()));
        if first < end { [first as i32, end as i32] } else { [0; 2] }
    }
}

/// `start`, after that many steps. Far from a sprite its u and v wrap round, and they come back within it.
#[inline(always)]
fn stepped(start: i32, step: i32, count: i32) -> i32 {
    start.wrapping_add(step.wrapping_mul(count))
}

impl Warp {
    /// Calls `visit` with each span that is not empty, from the top down.
    #[inline(always)]
    pub(super) fn for_each_span(&self, mut visit: impl FnMut(Span)) {
        let Self {
            pixels: [[left, top], [right, bottom]],
            anchor: [x, y],
            steps: [u_steps, v_steps],
            ..
        } = *self;
        let (columns, mut solver) =
            ([left - x, right - x], (!self.is_narrow).then(|| Solver::new(self)));
        for row in top..bottom {
            let u = stepped(self.at_anchor[0], u_steps[1], row - y);
            let v = stepped(self.at_anchor[1], v_steps[1], row - y);
            let [first, end] = match &mut solver {
                Some(solver) => solver.next(columns, v),
                None => self.search(columns, row - y),
            };
            if first < end {
                let place = [stepped(u, u_steps[0], first), stepped(v, v_steps[0], first)];
                visit(Span { row, first: x + first, end: x + end, place });
            }
        }
    }

    /// Like [`Solver::next`], by trying the pixels from both ends. For a few, that is quicker than setting up.
    #[inline(always)]
    fn search(&self, [mut first, mut end]: [i32; 2], row: i32) -> [i32; 2] {
        for axis in 0..2 {
            // All is quartered, so that it does not wrap round in the corners.
            let ([across, down], limit) = (self.steps[axis], self.limit[axis] >> 2);
            let lowest = stepped((self.at_anchor[axis] >> 2) + limit, down >> 2, row);
            let is_outside =
                |column| stepped(lowest, across >> 2, column) as u32 > 2 * limit as u32;
            while first < end && is_outside(first) {
                first += 1;
            }
            while first < end && is_outside(end - 1) {
                end -= 1;
            }
        }
        [first, end]
    }
}
