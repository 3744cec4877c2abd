//! The bullets: columns of words, oldest first.

use bytemuck::{Pod, Zeroable};

use super::handles::Serial;
use super::side_pool::{Side, SidePool, SidePools};
use crate::combat::rules::Rules;
use crate::math::{Angle, Fx, Vec2};
use crate::simd::{Lanes, Mask, One, widest};
use crate::store::{Block, close_gap, words_of};

/// One bullet, gathered from the columns, which are its words in order.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BulletRecord {
    pub(crate) position: Vec2,
    /// The velocity is in pixels a tick, as is the speed.
    pub(crate) velocity: Vec2,
    pub(crate) tag: Tag,
    pub(crate) serial: Serial,
    /// The heading is kept beside the velocity, so that steering gathers no rounding and a bullet at rest has one.
    pub(crate) heading: Angle,
    pub(crate) speed: Fx,
    pub(crate) owner: Serial,
    pub(crate) data: u32,
}

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const VX: usize = 2;
pub(crate) const VY: usize = 3;
pub(crate) const TAG: usize = 4;
const SERIAL: usize = 5;
pub(crate) const COLUMNS: usize = words_of::<BulletRecord>(1);

impl BulletRecord {
    pub(crate) fn set_course(&mut self, heading: Angle, speed: Fx) {
        (self.heading, self.speed, self.velocity) = (heading, speed, Vec2::polar(speed, heading));
    }

    /// The way that it goes, which is backwards with a negative speed.
    pub(crate) fn travel(&self) -> Angle {
        self.heading + if self.speed < Fx::ZERO { Angle::LEFT } else { Angle::RIGHT }
    }

    /// Mirrors its course in a wall of that `normal`.
    pub(crate) fn reflect(&mut self, normal: Vec2) {
        self.heading =
            if normal.x == Fx::ZERO { -self.heading } else { Angle::LEFT - self.heading };
        self.velocity = mirrored(self.velocity, normal);
    }
}

/// `way`, mirrored in a wall of that `normal`.
pub(crate) fn mirrored(Vec2 { x, y }: Vec2, normal: Vec2) -> Vec2 {
    if normal.x == Fx::ZERO { Vec2 { x, y: -y } } else { Vec2 { x: -x, y } }
}

/// A bullet's kind in 8 bits, four flags, and its age in ticks in the highest 20.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tag(pub(crate) u32);

impl Tag {
    /// The bullet waits to be packed away.
    pub(crate) const SPENT: u32 = 1 << 8;
    pub(crate) const GRAZED: u32 = 1 << 9;
    /// The bullet steers or has a life, and so needs a look on every tick.
    pub(crate) const NEEDS_STEERING: u32 = 1 << 10;
    pub(crate) const OUT_OF_TIME: u32 = 1 << 11;
    pub(crate) const AGE_SHIFT: u32 = 12;

    pub(crate) fn kind(self) -> usize {
        (self.0 & 255) as usize
    }

    pub(crate) fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    pub(crate) fn is_spent(self) -> bool {
        self.has(Self::SPENT)
    }

    pub(crate) fn age(self) -> u32 {
        self.0 >> Self::AGE_SHIFT
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Counts {
    pub(crate) last: Serial,
    /// Spent bullets keep their places until the next packing.
    pub(crate) end: u32,
    pub(crate) spent: u32,
    /// Those of the spent whose places are made up for by the [`slack`].
    released: u32,
    /// The records in each side pool, with those of spent bullets until the next release.
    sides: [u32; 4],
}

pub(crate) struct BulletPool<B: Block> {
    pub(crate) counts: B::Ref<Counts>,
    sides: SidePools<B>,
    pub(crate) words: B::Ref<[u32]>,
    capacity: usize,
    /// From one column to the next.
    pub(crate) stride: usize,
}

const LONG_RUN: usize = 64;

/// Places beyond the capacity. Packing moves nearly every bullet however few are spent, so these let it
/// wait for several steps.
const fn slack(capacity: usize) -> usize {
    if capacity >= 512 { 64 } else { 0 }
}

/// Columns that lie a round number of words apart compete for the same few lines of a cache.
const fn stride(capacity: u32) -> usize {
    let places = capacity as usize + slack(capacity as usize);
    places + if places >= 512 && places.is_multiple_of(256) { 16 } else { 0 }
}

/// The columns that steering reads and writes.
pub(crate) struct Steering<'a> {
    pub(crate) tags: &'a [Tag],
    pub(crate) serials: &'a [u32],
    pub(crate) headings: &'a mut [u32],
    pub(crate) speeds: &'a mut [u32],
    pub(crate) velocities: [&'a mut [u32]; 2],
}

impl BulletPool<&[u32]> {
    pub(crate) const fn words(rules: &Rules<'_>) -> usize {
        words_of::<Counts>(1) + SidePools::layout(rules).0[3] + COLUMNS * stride(rules.bullets)
    }
}

impl<B: Block> BulletPool<B> {
    #[inline]
    pub(crate) fn take(block: &mut B, rules: &Rules<'_>) -> Self {
        let (counts, sides) = (block.take_one(), SidePools::take(block, rules));
        let (stride, capacity) = (stride(rules.bullets), rules.bullets as usize);
        Self { counts, sides, words: block.take(COLUMNS * stride), capacity, stride }
    }

    pub(crate) fn end(&self) -> usize {
        self.counts.end as usize
    }

    /// How much of the capacity is taken: by the living, and by those spent since the last release.
    pub(crate) fn taken(&self) -> usize {
        (self.counts.end - self.counts.released) as usize
    }

    pub(crate) fn len(&self) -> usize {
        (self.counts.end - self.counts.spent) as usize
    }

    #[inline(always)]
    pub(crate) fn column(&self, column: usize) -> &[u32] {
        &self.words[column * self.stride..][..self.end()]
    }

    #[inline(always)]
    pub(crate) fn tag(&self, index: usize) -> Tag {
        Tag(self.words[TAG * self.stride + index])
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> BulletRecord {
        let word = |column| self.words[column * self.stride + index];
        bytemuck::cast(core::array::from_fn::<_, COLUMNS, _>(word))
    }

    /// The bullet at `index`, unless it is spent.
    #[inline(always)]
    pub(crate) fn live(&self, index: usize) -> Option<BulletRecord> {
        (!self.tag(index).is_spent()).then(|| self.get(index))
    }

    pub(crate) fn find(&self, serial: Serial) -> Option<usize> {
        let last = self.counts.last;
        let rank = |&other: &u32| Serial(other).rank(last);
        let index = self.column(SERIAL).binary_search_by_key(&serial.rank(last), rank).ok()?;
        (!self.tag(index).is_spent()).then_some(index)
    }

    /// For a walk in order of age: the index of the live bullet of that number, or else where to go on
    /// from for younger ones. It is `from` or later.
    #[inline]
    pub(crate) fn seek(&self, serial: Serial, from: usize) -> Result<usize, usize> {
        let (rest, last) = (&self.column(SERIAL)[from..], self.counts.last);
        let if_live = |index| if self.tag(index).is_spent() { Err(index) } else { Ok(index) };
        if rest.first() == Some(&serial.0) {
            return if_live(from);
        }
        let is_older = |&other: &u32| Serial(other).rank(last) < serial.rank(last);
        // Numbers rise by one at least, so it lies no farther on than it is higher.
        let next = rest.first().filter(|next| is_older(next));
        let reach = next.map_or(0, |&next| serial.0.wrapping_sub(next) as usize).min(rest.len());
        let gap = rest[..reach].partition_point(is_older);
        if rest.get(gap) == Some(&serial.0) { if_live(from + gap) } else { Err(from + gap) }
    }

    #[inline]
    pub(crate) fn side(&self, side: Side) -> SidePool<&[u32]> {
        let (len, stride) =
            (self.counts.sides[side as usize] as usize, self.sides.strides[side as usize]);
        SidePool {
            words: &self.sides.words[self.sides.range(side)],
            stride,
            len,
            last: self.counts.last,
        }
    }

    pub(crate) fn is_side_full(&self, side: Side) -> bool {
        self.side(side).is_full()
    }
}

impl BulletPool<&mut [u32]> {
    pub(crate) fn clear(&mut self) {
        *self.counts = Counts::zeroed();
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, record: BulletRecord) {
        for (column, word) in bytemuck::cast::<_, [u32; COLUMNS]>(record).into_iter().enumerate() {
            self.words[column * self.stride + index] = word;
        }
    }

    pub(crate) fn flag(&mut self, index: usize, flags: u32) {
        self.words[TAG * self.stride + index] |= flags;
    }

    pub(crate) fn unflag(&mut self, index: usize, flags: u32) {
        self.words[TAG * self.stride + index] &= !flags;
    }

    /// Removes a live bullet.
    pub(crate) fn spend(&mut self, index: usize) {
        self.flag(index, Tag::SPENT);
        self.counts.spent += 1;
    }

    #[inline(always)]
    pub(crate) fn steering(&mut self) -> Steering<'_> {
        let (end, stride) = (self.end(), self.stride);
        let mut rest = &mut self.words[VX * stride..];
        let mut next = || &mut Block::take::<u32>(&mut rest, stride)[..end];
        let (vx, vy, tags, serials, headings, speeds) =
            (next(), next(), next(), next(), next(), next());
        Steering {
            tags: bytemuck::cast_slice(tags),
            serials,
            headings,
            speeds,
            velocities: [vx, vy],
        }
    }

    pub(crate) fn side_mut(&mut self, side: Side) -> SidePool<&mut [u32]> {
        let (SidePool { stride, len, last, .. }, range) = (self.side(side), self.sides.range(side));
        SidePool { words: &mut self.sides.words[range], stride, len, last }
    }

    /// Gives `bullet` a record of zeros in a side pool. Returns whether there was room.
    pub(crate) fn reset(&mut self, side: Side, bullet: Serial) -> bool {
        let len = self.side_mut(side).reset(bullet);
        len.map(|len| self.counts.sides[side as usize] = len as u32).is_some()
    }

    /// Adds a bullet and gives it its number, if there is room.
    #[inline]
    pub(crate) fn append(&mut self, mut record: BulletRecord) -> Option<Serial> {
        if self.taken() == self.capacity {
            return None;
        }
        record.serial = self.counts.last.advance();
        self.set(self.end(), record);
        self.counts.end += 1;
        Some(record.serial)
    }

    /// Takes over the counts, the side records and the columns at the front of `parts`.
    pub(super) fn restore(&mut self, parts: &mut &[u32]) {
        *self.counts = *parts.take_one::<Counts>();
        for side in Side::ALL {
            let len = self.side(side).used().len();
            self.side_mut(side).words[..len].copy_from_slice(Block::take(parts, len));
        }
        let end = self.end();
        for column in self.words.chunks_exact_mut(self.stride.max(1)) {
            column[..end].copy_from_slice(Block::take(parts, end));
        }
    }

    /// Makes the room of spent bullets free for others. This may move any bullet.
    pub(crate) fn release(&mut self) {
        if self.counts.spent == self.counts.released {
            return;
        }
        for side in Side::ALL {
            // The side pools are taken out for the while, so that the columns can be searched.
            let (SidePool { stride, len, last, .. }, range) =
                (self.side(side), self.sides.range(side));
            let (words, mut from) = (core::mem::take(&mut self.sides.words), 0);
            let len = SidePool { words: &mut words[range], stride, len, last }.retain(|bullet| {
                let found = self.seek(bullet, from);
                let (Ok(index) | Err(index)) = found;
                from = index;
                found.is_ok()
            });
            (self.sides.words, self.counts.sides[side as usize]) = (words, len as u32);
        }
        self.counts.released = self.counts.spent;
        if self.counts.spent as usize > slack(self.capacity) {
            self.pack();
        }
    }

    /// Closes the gaps that spent bullets have left.
    fn pack(&mut self) {
        // Long runs are fastest copied whole, and short ones sifted.
        let first = self.next_spent(0);
        if self.counts.spent as usize * LONG_RUN < self.end() - first {
            self.pack_runs(first);
        } else {
            widest!(lanes => {
                let cursor = self.pack_vectors(lanes, (first, first));
                self.pack_vectors(One(0), cursor);
            });
        }
        let end = self.len() as u32;
        *self.counts = Counts { end, spent: 0, released: 0, ..*self.counts };
    }

    /// The first spent bullet from `at` on, or else the end.
    fn next_spent(&self, mut at: usize) -> usize {
        let tags = self.column(TAG);
        let is_live = |tags: u32| !Tag(tags).is_spent();
        let groups = tags[at..].as_chunks::<16>().0.iter();
        at += 16
            * groups
                .take_while(|group| is_live(group.iter().fold(0, |all, tag| all | tag)))
                .count();
        at + tags[at..].iter().take_while(|&&tag| is_live(tag)).count()
    }

    fn pack_runs(&mut self, mut spent: usize) {
        for gap in 1..=self.counts.spent as usize {
            let run = spent + 1..self.next_spent(spent + 1);
            spent = run.end;
            close_gap(self.words, self.stride, run, gap);
        }
    }

    #[inline(always)]
    fn pack_vectors<L: Lanes>(
        &mut self,
        lanes: L,
        (mut read, mut written): (usize, usize),
    ) -> (usize, usize) {
        let end = self.end();
        let mut columns = self.words.chunks_exact_mut(self.stride);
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
