//! A part of a grid's cell, in one word.

use bytemuck::{Pod, Zeroable};

use crate::simd::Lanes;

/// A cell is 2⁷ dots wide and high.
pub(crate) const DOT_BITS: u32 = 7;
const LAST_DOT: i32 = (1 << DOT_BITS) - 1;

/// A rectangle in a cell, as the dots that it leaves free at the left, top, right and bottom: a byte
/// each, from the lowest.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CellRect(u32);

impl CellRect {
    pub(crate) const WHOLE: Self = Self(0);
    pub(crate) const EMPTY: Self = Self(u32::from_le_bytes([LAST_DOT as u8; 4]));

    /// The part of a rectangle of dots that lies in the cell of that column and row.
    #[inline(always)]
    pub(crate) fn new([min, max]: [[i32; 2]; 2], cell: [i32; 2]) -> Self {
        let before = |axis: usize| min[axis] - (cell[axis] << DOT_BITS);
        let after = |axis: usize| (cell[axis] << DOT_BITS) + LAST_DOT - max[axis];
        let free = [before(0), before(1), after(0), after(1)];
        Self(u32::from_le_bytes(free.map(|dots| dots.max(0) as u8)))
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        let (own, other) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        Self(u32::from_le_bytes([0, 1, 2, 3].map(|side| own[side].min(other[side]))))
    }

    fn area(self) -> i32 {
        let [left, top, right, bottom] = self.0.to_le_bytes().map(i32::from);
        (LAST_DOT + 1 - left - right) * (LAST_DOT + 1 - top - bottom)
    }

    /// Takes an empty place in `pair`, or else joins the one that grows the least by it.
    #[inline(always)]
    pub(crate) fn add_to(self, pair: &mut [Self; 2]) {
        if pair[1] == Self::EMPTY {
            *pair = [self, pair[0]];
        } else {
            let growth = |rect: Self| rect.union(self).area() - rect.area();
            let rect = &mut pair[usize::from(growth(pair[1]) < growth(pair[0]))];
            *rect = rect.union(self);
        }
    }

    /// Whether a dot lies in either of two rectangles.
    #[inline(always)]
    pub(crate) fn is_in_either<L: Lanes>([first, second]: [L; 2], [x, y]: [L; 2]) -> L::Mask {
        // A side's free dots and the way to the opposite edge reach 128 if the dot is among the free.
        let from_corner = (x & LAST_DOT) | (y & LAST_DOT) << 8;
        let ways = (from_corner ^ (LAST_DOT * 0x0101)) | from_corner << 16;
        let (first, second) = ((first + ways) >> DOT_BITS, (second + ways) >> DOT_BITS);
        !(first & 0x0101_0101).min(second & 0x0101_0101).greater(x.splat(0))
    }
}
