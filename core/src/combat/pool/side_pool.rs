//! Records that only some bullets have, beside the columns that all have.

use bytemuck::{Pod, Zeroable};

use super::handles::Serial;
use crate::combat::rules::{Rules, Upgrade};
use crate::limits::ticks;
use crate::math::{Angle, Fx, Vec2};
use crate::store::{Block, words_of};

/// The side pools, by what their records are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// A [`Pierced`].
    Pierced,
    /// An [`Extra`].
    Extra,
    /// A laser's [`Burn`]s.
    Burns,
    /// Where the head of a curved laser was on each of the last ticks, the latest first.
    Path,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Pierced, Self::Extra, Self::Burns, Self::Path];

    /// How many records there is room for, and the words of each with its bullet's number.
    #[inline]
    pub(crate) const fn room(self, rules: &Rules<'_>) -> (usize, usize) {
        const fn or(given: Option<u32>, default: u32) -> u32 {
            if let Some(count) = given { count } else { default }
        }
        let survey = &rules.survey;
        let (count, words) = match self {
            Self::Pierced => {
                (or(rules.piercing, if survey.pierces { 128 } else { 0 }), words_of::<Pierced>(1))
            }
            Self::Extra => {
                let beams = if survey.has_beams { rules.lasers } else { 0 };
                (
                    or(rules.extras, if survey.has_extras { rules.bullets } else { beams }),
                    words_of::<Extra>(1),
                )
            }
            Self::Burns => {
                (if survey.has_intervals { rules.lasers } else { 0 }, words_of::<Burn>(16))
            }
            Self::Path => match survey.tail_micros {
                Some(micros) => (rules.lasers, words_of::<Vec2>(path_len(micros, rules.tick_rate))),
                None => (0, 0),
            },
        };
        (count as usize, 1 + words)
    }
}

/// How many places a curved laser keeps behind its head.
pub(crate) const fn path_len(tail_micros: u32, tick_rate: u32) -> usize {
    let ticks = ticks(tail_micros, tick_rate);
    if ticks == 0 { 1 } else { ticks as usize }
}

/// The actors that a piercing bullet has hit. Its last hit spends it, and so needs no place.
pub(crate) type Pierced = [Serial; 15];

/// What a bullet has beyond its columns. A bullet with no such record has one of zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extra {
    pub(crate) upgrade: Upgrade,
    pub(crate) bounces: u32,
    /// From where its velocity alone would have brought it in the step of its last bounce, to where it got.
    pub(crate) detour: Vec2,
    /// What the game has added to a beam's length, and what a wall or an actor has taken from that.
    pub(crate) lengthened: Fx,
    pub(crate) shortened: Fx,
    /// For a beam, a number for the tile that it ends at, or 0. For any other, its age after its `detour`.
    pub(crate) last_wall: u32,
    /// From the owner of an anchored beam to its start.
    pub(crate) anchor: Vec2,
    /// 1 for a beam that does not go with its owner, as another bullet has made it.
    pub(crate) is_loose: u32,
    /// The facing of its owner that a beam has turned with so far.
    pub(crate) owner_facing: Angle,
    /// One more than the ticks since the head of a curved laser stopped, or 0.
    pub(crate) stopped: u32,
}

/// An actor that a laser has hit, and the laser's age at which it can again.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Burn {
    pub(crate) actor: Serial,
    pub(crate) until: u32,
}

/// Records in the order of their bullets, each after its bullet's number.
pub(crate) struct SidePool<W> {
    /// The room for them all.
    pub(super) words: W,
    pub(super) stride: usize,
    pub(super) len: usize,
    /// The number of the youngest bullet.
    pub(super) last: Serial,
}

impl<W: AsRef<[u32]>> SidePool<W> {
    pub(super) fn is_full(&self) -> bool {
        self.len * self.stride == self.words.as_ref().len()
    }

    fn bullet(&self, index: usize) -> Serial {
        Serial(self.words.as_ref()[index * self.stride])
    }

    /// The index of the record of `bullet`, or else where that would go.
    #[inline]
    fn search(&self, bullet: Serial) -> Result<usize, usize> {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            if self.bullet(middle).rank(self.last) < bullet.rank(self.last) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        if low < self.len && self.bullet(low) == bullet { Ok(low) } else { Err(low) }
    }
}

impl<'a> SidePool<&'a [u32]> {
    /// All the records, with their bullets' numbers.
    pub(crate) fn used(self) -> &'a [u32] {
        &self.words[..self.len * self.stride]
    }

    /// The record of `bullet`, as so many `T`s.
    #[inline]
    pub(crate) fn get<T: Pod>(self, bullet: Serial) -> Option<&'a [T]> {
        Some(self.record(self.search(bullet).ok()?))
    }

    /// The same for a walk in order of age, which goes on from the index `cursor`.
    #[inline]
    pub(crate) fn seek<T: Pod>(self, bullet: Serial, cursor: &mut usize) -> Option<&'a [T]> {
        while *cursor < self.len && self.bullet(*cursor).rank(self.last) < bullet.rank(self.last) {
            *cursor += 1;
        }
        (*cursor < self.len && self.bullet(*cursor) == bullet).then(|| self.record(*cursor))
    }

    #[inline]
    fn record<T: Pod>(&self, index: usize) -> &'a [T] {
        bytemuck::cast_slice(&self.words[index * self.stride + 1..(index + 1) * self.stride])
    }
}

impl<'a> SidePool<&'a mut [u32]> {
    pub(crate) fn get_mut<T: Pod>(self, bullet: Serial) -> Option<&'a mut [T]> {
        let start = self.search(bullet).ok()? * self.stride;
        Some(bytemuck::cast_slice_mut(&mut self.words[start + 1..start + self.stride]))
    }

    /// Gives `bullet` a record of zeros, in place of any that it has. Returns the new length, if there is room.
    pub(super) fn reset(self, bullet: Serial) -> Option<usize> {
        let is_youngest =
            self.len == 0 || (bullet == self.last && self.bullet(self.len - 1) != bullet);
        let found = if is_youngest { Err(self.len) } else { self.search(bullet) };
        let (Ok(index) | Err(index)) = found;
        let start = index * self.stride;
        if found.is_err() {
            if self.is_full() {
                return None;
            }
            self.words.copy_within(start..self.len * self.stride, start + self.stride);
        }
        self.words[start] = bullet.0;
        self.words[start + 1..start + self.stride].fill(0);
        Some(self.len + usize::from(found.is_err()))
    }

    /// Keeps the records whose bullets `stays` says so of, and returns the new length.
    pub(super) fn retain(self, mut stays: impl FnMut(Serial) -> bool) -> usize {
        let mut kept = 0;
        for index in 0..self.len {
            if stays(self.bullet(index)) {
                if kept < index {
                    self.words.copy_within(
                        index * self.stride..(index + 1) * self.stride,
                        kept * self.stride,
                    );
                }
                kept += 1;
            }
        }
        kept
    }
}

/// The room of all four, end to end.
pub(crate) struct SidePools<B: Block> {
    pub(super) words: B::Ref<[u32]>,
    /// Where each ends, and the length of its records.
    pub(super) ends: [usize; 4],
    pub(super) strides: [usize; 4],
}

impl SidePools<&[u32]> {
    #[inline]
    pub(super) const fn layout(rules: &Rules<'_>) -> ([usize; 4], [usize; 4]) {
        let (mut ends, mut strides, mut end, mut index) = ([0; 4], [0; 4], 0, 0);
        while index < Side::ALL.len() {
            let (count, stride) = Side::ALL[index].room(rules);
            end += count * stride;
            (ends[index], strides[index], index) = (end, stride, index + 1);
        }
        (ends, strides)
    }
}

impl<B: Block> SidePools<B> {
    #[inline]
    pub(super) fn take(block: &mut B, rules: &Rules<'_>) -> Self {
        let (ends, strides) = SidePools::layout(rules);
        Self { words: block.take(ends[3]), ends, strides }
    }

    #[inline]
    pub(super) fn range(&self, side: Side) -> core::ops::Range<usize> {
        (side as usize).checked_sub(1).map_or(0, |before| self.ends[before])
            ..self.ends[side as usize]
    }
}
