//! The bullets: columns of words, oldest first.

use bytemuck::{Pod, Zeroable};

use super::state::Serial;
use crate::math::{Angle, Fx, Vec2};
use crate::simd::{Lanes, Mask, One, widest};
use crate::store::{Block, words_of};

/// One bullet, gathered from the columns, which are its words in order.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Round {
    pub(crate) position: Vec2,
    /// In pixels a tick, as is the speed.
    pub(crate) velocity: Vec2,
    pub(crate) tag: Tag,
    pub(crate) serial: Serial,
    /// Kept beside the velocity, so that steering gathers no rounding and a bullet at rest has one.
    pub(crate) heading: Angle,
    pub(crate) speed: Fx,
    pub(crate) owner: Serial,
    pub(crate) data: u32,
}

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const VX: usize = 2;
pub(super) const VY: usize = 3;
pub(super) const TAG: usize = 4;
const SERIAL: usize = 5;
const HEADING: usize = 6;
const SPEED: usize = 7;
pub(super) const COLUMNS: usize = words_of::<Round>(1);

impl Round {
    pub(super) fn set_course(&mut self, heading: Angle, speed: Fx) {
        (self.heading, self.speed, self.velocity) = (heading, speed, Vec2::polar(speed, heading));
    }
}

/// A bullet's kind in 8 bits, four flags, and its age in ticks in the highest 20.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tag(pub(super) u32);

impl Tag {
    /// It waits to be packed away.
    pub(super) const SPENT: u32 = 1 << 8;
    pub(super) const GRAZED: u32 = 1 << 9;
    /// It steers or has a life, and so needs a look on every tick.
    pub(super) const CARED_FOR: u32 = 1 << 10;
    pub(super) const OUT_OF_TIME: u32 = 1 << 11;
    pub(super) const AGE_SHIFT: u32 = 12;

    pub(super) fn kind(self) -> usize {
        (self.0 & 255) as usize
    }

    pub(super) fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    pub(super) fn age(self) -> u32 {
        self.0 >> Self::AGE_SHIFT
    }
}

/// The actors that a piercing bullet has hit. Its last hit spends it, and so needs no place.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pierced {
    bullet: Serial,
    pub(super) actors: [Serial; 15],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Counts {
    pub(super) last: Serial,
    /// Spent bullets keep their places until the next packing.
    pub(super) end: u32,
    pub(super) spent: u32,
    pub(super) piercing: u32,
}

pub(crate) struct Magazine<B: Block> {
    pub(super) counts: B::Ref<Counts>,
    pub(super) pierced: B::Ref<[Pierced]>,
    pub(super) words: B::Ref<[u32]>,
    pub(super) capacity: usize,
}

impl Magazine<&[u32]> {
    pub(super) const fn words(capacity: u32, piercing: u32) -> usize {
        words_of::<Counts>(1) + words_of::<Pierced>(piercing as usize) + COLUMNS * capacity as usize
    }
}

impl<B: Block> Magazine<B> {
    #[inline]
    pub(super) fn take(block: &mut B, capacity: u32, piercing: u32) -> Self {
        let (counts, pierced) = (block.take_one(), block.take(piercing as usize));
        let capacity = capacity as usize;
        Self { counts, pierced, words: block.take(COLUMNS * capacity), capacity }
    }

    pub(crate) fn end(&self) -> usize {
        self.counts.end as usize
    }

    pub(super) fn len(&self) -> usize {
        (self.counts.end - self.counts.spent) as usize
    }

    #[inline(always)]
    pub(super) fn column(&self, column: usize) -> &[u32] {
        &self.words[column * self.capacity..][..self.end()]
    }

    #[inline(always)]
    pub(super) fn tag(&self, index: usize) -> Tag {
        Tag(self.words[TAG * self.capacity + index])
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Round {
        let word = |column| self.words[column * self.capacity + index];
        bytemuck::cast(core::array::from_fn::<_, COLUMNS, _>(word))
    }

    /// The bullet at `index`, unless it is spent.
    #[inline(always)]
    pub(super) fn live(&self, index: usize) -> Option<Round> {
        (!self.tag(index).has(Tag::SPENT)).then(|| self.get(index))
    }

    pub(super) fn find(&self, serial: Serial) -> Option<usize> {
        let last = self.counts.last;
        let rank = |&other: &u32| Serial(other).rank(last);
        let index = self.column(SERIAL).binary_search_by_key(&serial.rank(last), rank).ok()?;
        (!self.tag(index).has(Tag::SPENT)).then_some(index)
    }

    /// For a walk in order of age: moves `from` past the bullet of that number and all older ones,
    /// and returns whether it is there, spent or not.
    #[inline(always)]
    pub(crate) fn seek(&self, serial: Serial, from: &mut usize) -> bool {
        let (serials, last) = (self.column(SERIAL), self.counts.last);
        if serials.get(*from) != Some(&serial.0) {
            let rest = serials.get(*from..).unwrap_or_default();
            let is_older = |&other: &u32| Serial(other).rank(last) < serial.rank(last);
            let Some(next) = rest.first().filter(|next| is_older(next)) else { return false };
            // Numbers rise by one at least, so it lies no farther on than it is higher.
            let reach = (serial.0.wrapping_sub(*next) as usize).min(rest.len());
            *from += rest[..reach].partition_point(is_older);
            if serials.get(*from) != Some(&serial.0) {
                return false;
            }
        }
        *from += 1;
        true
    }

    /// The heading and the speed of the bullet at `index`.
    #[inline(always)]
    pub(crate) fn course(&self, index: usize) -> (Angle, Fx) {
        let word = |column| self.words[column * self.capacity + index];
        (Angle::from_bits(word(HEADING)), Fx::from_bits(word(SPEED) as i32))
    }

    pub(super) fn find_pierced(&self, bullet: Serial) -> Option<usize> {
        let (last, records) = (self.counts.last, &self.pierced[..self.counts.piercing as usize]);
        records.binary_search_by_key(&bullet.rank(last), |record| record.bullet.rank(last)).ok()
    }
}

impl Magazine<&mut [u32]> {
    pub(super) fn clear(&mut self) {
        *self.counts = Counts::zeroed();
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, round: Round) {
        for (column, word) in bytemuck::cast::<_, [u32; COLUMNS]>(round).into_iter().enumerate() {
            self.words[column * self.capacity + index] = word;
        }
    }

    pub(super) fn flag(&mut self, index: usize, flags: u32) {
        self.words[TAG * self.capacity + index] |= flags;
    }

    /// Removes a live bullet.
    pub(crate) fn spend(&mut self, index: usize) {
        self.flag(index, Tag::SPENT);
        self.counts.spent += 1;
    }

    #[inline(always)]
    pub(crate) fn steer(&mut self, index: usize, heading: Angle, speed: Fx, velocity: Vec2) {
        let [vx, vy] = velocity.to_bits().map(|part| part as u32);
        let words = [heading.to_bits(), speed.to_bits() as u32, vx, vy];
        for (column, word) in [HEADING, SPEED, VX, VY].into_iter().zip(words) {
            self.words[column * self.capacity + index] = word;
        }
    }

    fn is_full(&self, pierces: bool) -> bool {
        self.end() == self.capacity
            || (pierces && self.counts.piercing as usize == self.pierced.len())
    }

    /// Adds a bullet and gives it its number, if there is room or packing makes some.
    pub(super) fn push(&mut self, round: Round, pierces: bool) -> Option<Serial> {
        if self.is_full(pierces) {
            self.pack();
        }
        self.append(round, pierces)
    }

    pub(super) fn append(&mut self, mut round: Round, pierces: bool) -> Option<Serial> {
        if self.is_full(pierces) {
            return None;
        }
        round.serial = self.counts.last.advance();
        self.set(self.end(), round);
        self.counts.end += 1;
        if pierces {
            let record = Pierced { bullet: round.serial, ..Pierced::zeroed() };
            self.pierced[self.counts.piercing as usize] = record;
            self.counts.piercing += 1;
        }
        Some(round.serial)
    }

    /// Closes the gaps that spent bullets have left.
    pub(crate) fn pack(&mut self) {
        if self.counts.spent == 0 {
            return;
        }
        let mut piercing = 0;
        for index in 0..self.counts.piercing as usize {
            self.pierced[piercing] = self.pierced[index];
            piercing += usize::from(self.find(self.pierced[index].bullet).is_some());
        }
        let first = self.column(TAG).iter().position(|&tag| Tag(tag).has(Tag::SPENT)).unwrap_or(0);
        let (_, end) = widest!(lanes => {
            let cursor = self.pack_vectors(lanes, (first, first));
            self.pack_vectors(One(0), cursor)
        });
        *self.counts =
            Counts { end: end as u32, spent: 0, piercing: piercing as u32, ..*self.counts };
    }

    #[inline(always)]
    fn pack_vectors<L: Lanes>(
        &mut self,
        lanes: L,
        (mut read, mut written): (usize, usize),
    ) -> (usize, usize) {
        let end = self.end();
        let mut columns = self.words.chunks_exact_mut(self.capacity);
        let mut columns: [_; COLUMNS] =
            core::array::from_fn(|_| &mut columns.next().unwrap_or_default()[..end]);
        while read + L::LEN <= end && written <= read {
            let spent = lanes.load(columns[TAG], read) & Tag::SPENT as i32;
            let kept = !spent.greater(lanes.splat(0));
            for column in &mut columns {
                lanes.load(column, read).store_chosen(kept, column, written);
            }
            (read, written) = (read + L::LEN, written + kept.count());
        }
        (read, written)
    }
}
