//! Where scripts lie in the caller's block, and their snapshots.

use bytemuck::{Pod, Zeroable};

use super::glide::Glide;
use super::thread::{Course, Thread};
use super::{Number, Repertoire, Room, repertoire};
use crate::combat::Serial;
use crate::math::Vec2;
use crate::store::{Block, Checksum, Saved, as_words, words_of};

/// What scripts have needed, and how often they have met a limit, since the last restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
#[non_exhaustive]
pub struct Tally {
    /// The most room for bullets that the battle has needed.
    pub peak_bullets: u32,
    /// The most room for [scripts](Room::scripts) that was needed.
    pub peak_scripts: u32,
    /// The most [cells](Room::depth) that a stack has held.
    pub peak_depth: u32,
    /// Shots that the battle had no room for.
    pub dropped_bullets: u32,
    /// Shots and shooters whose scripts there was no room for. They are dropped whole.
    pub dropped_scripts: u32,
    /// Scripts that were stopped, as they ran through the [budget](Room::budget) of a tick.
    pub runaways: u32,
    /// Times that a script had to go on a tick later, as others had used up the budget.
    pub postponed: u32,
    /// Scripts that were stopped, as their stack was full.
    pub overflows: u32,
    /// Divisions and remainders by zero. Each gave 0.
    pub divisions_by_zero: u32,
}

pub(super) fn count(counter: &mut u32) {
    *counter = counter.saturating_add(1);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub(super) rank: Number,
    pub(super) pinned_rand: Number,
    pub(super) is_rand_pinned: u32,
    pub(super) tick: u32,
    pub(super) last_shooter: Serial,
    pub(super) shooters: u32,
    pub(super) cues: u32,
    pub(super) tally: Tally,
}

/// The body that the top actions of a pattern share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shooter {
    pub(super) serial: Serial,
    /// How many of the cues are its own.
    pub(super) threads: u32,
    pub(super) owner: Serial,
    pub(super) data: u32,
    /// Not 0 if its position counts from its owner's: 1, or [`OF_KIND`](Self::OF_KIND) and more.
    pub(super) is_carried: u32,
    pub(super) position: Vec2,
    pub(super) course: Course,
}

impl Shooter {
    /// With the number of its script added, this marks one that its owner's kind has started. Checksums
    /// cover the whole record, which therefore cannot grow.
    pub(super) const OF_KIND: u32 = 2;
}

/// All that a tick reads of a script that sleeps. Threads are large and stay in their slots, and
/// only these are kept in order: first those of each shooter, then the bullets', oldest first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cue {
    pub(super) bullet: Serial,
    /// The tick at which its thread next has work.
    pub(super) due: u32,
    pub(super) glide: Glide,
    pub(super) slot: u32,
}

impl Cue {
    /// Without the slot, which only says where the thread is kept.
    fn state(&self) -> &[u32] {
        &as_words(self)[..words_of::<Self>(1) - 1]
    }
}

/// Slots from `fresh` on have never been used, and the first `freed` of the list are free again.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slots {
    fresh: u32,
    freed: u32,
}

pub(super) struct Pool<B: Block> {
    pub(super) header: B::Ref<Header>,
    pub(super) shooters: B::Ref<[Shooter]>,
    pub(super) cues: B::Ref<[Cue]>,
    slots: B::Ref<Slots>,
    free_list: B::Ref<[u32]>,
    pub(super) threads: B::Ref<[Thread]>,
    pub(super) stacks: B::Ref<[Number]>,
    pub(super) depth: usize,
}

pub(super) const fn words(room: &Room) -> usize {
    let each = words_of::<Cue>(1) + 1 + words_of::<Thread>(1);
    words_of::<Header>(1)
        + words_of::<Shooter>(room.shooters as usize)
        + words_of::<Slots>(1)
        + room.scripts as usize * (each + words_of::<Number>(room.depth as usize))
}

impl<B: Block> Pool<B> {
    #[inline]
    pub(super) fn open(room: &Room, mut block: B) -> Self {
        let (scripts, depth) = (room.scripts as usize, room.depth as usize);
        Self {
            header: block.take_one(),
            shooters: block.take(room.shooters as usize),
            cues: block.take(scripts),
            slots: block.take_one(),
            free_list: block.take(scripts),
            threads: block.take(scripts),
            stacks: block.take(scripts * depth),
            depth,
        }
    }

    pub(super) fn live_shooters(&self) -> &[Shooter] {
        &self.shooters[..self.header.shooters as usize]
    }

    /// Where the cues of the shooter at `index` begin.
    pub(super) fn first_cue(&self, index: usize) -> usize {
        self.shooters[..index].iter().map(|shooter| shooter.threads as usize).sum()
    }
}

impl Pool<&mut [u32]> {
    /// Writes the empty state, but for the rank and a pinned `$rand`.
    pub(super) fn clear(&mut self) {
        let Header { rank, pinned_rand, is_rand_pinned, .. } = *self.header;
        *self.header = Header { rank, pinned_rand, is_rand_pinned, ..Header::zeroed() };
        *self.slots = Slots::zeroed();
    }

    pub(super) fn vacancies(&self) -> usize {
        self.cues.len() - self.header.cues as usize
    }

    /// Adds a thread behind all others, where there is a vacancy, and returns its slot.
    #[inline]
    pub(super) fn push(&mut self, bullet: Serial, thread: Thread) -> usize {
        let slot = if let Some(last) = self.slots.freed.checked_sub(1) {
            self.slots.freed = last;
            self.free_list[last as usize]
        } else {
            self.slots.fresh += 1;
            self.slots.fresh - 1
        };
        self.threads[slot as usize] = thread;
        self.cues[self.header.cues as usize] =
            Cue { bullet, due: thread.clock, slot, ..Cue::zeroed() };
        self.header.cues += 1;
        self.header.tally.peak_scripts = self.header.tally.peak_scripts.max(self.header.cues);
        slot as usize
    }

    /// Gives back the slot of a cue that is being dropped.
    #[inline]
    pub(super) fn free(&mut self, cue: Cue) {
        self.free_list[self.slots.freed as usize] = cue.slot;
        self.slots.freed += 1;
    }

    /// Drops the cues in `gap`, whose slots have been given back or are named elsewhere.
    pub(super) fn close(&mut self, gap: core::ops::Range<usize>) {
        self.cues.copy_within(gap.end..self.header.cues as usize, gap.start);
        self.header.cues -= gap.len() as u32;
    }

    /// Removes the shooter at `index` and its threads.
    pub(super) fn stop(&mut self, index: usize) {
        let first = self.first_cue(index);
        let cues = first..first + self.shooters[index].threads as usize;
        cues.clone().for_each(|at| self.free(self.cues[at]));
        self.close(cues);
        self.shooters.copy_within(index + 1..self.header.shooters as usize, index);
        self.header.shooters -= 1;
    }

    /// Takes over the parts of a snapshot that has been unsealed.
    pub(super) fn restore(&mut self, mut parts: &[u32]) {
        *self.header = *parts.take_one::<Header>();
        let shooters = self.header.shooters as usize;
        self.shooters[..shooters].copy_from_slice(Block::take(&mut parts, shooters));
        *self.slots = Slots { fresh: self.header.cues, freed: 0 };
        for slot in 0..self.header.cues as usize {
            let [bullet, due] = *parts.take_one::<[u32; 2]>();
            self.cues[slot] =
                Cue { bullet: Serial(bullet), due, glide: *parts.take_one(), slot: slot as u32 };
            self.threads[slot] = *parts.take_one::<Thread>();
            let cells = self.threads[slot].top.into();
            self.stacks[slot * self.depth..][..cells]
                .copy_from_slice(Block::take(&mut parts, cells));
        }
    }
}

/// The state of scripts, with the settings that it is only good for.
pub(super) struct Record<'a> {
    pub(super) pool: Pool<&'a [u32]>,
    pub(super) room: &'a Room,
    pub(super) repertoire: &'a dyn Repertoire,
}

impl Saved for Record<'_> {
    fn shape(&self) -> u64 {
        let mut shape = Checksum::new();
        shape.words(&[self.room.scripts, self.room.shooters, self.room.depth, self.room.budget]);
        for script in repertoire::all(self.repertoire) {
            shape.record(&script.program.hash);
            shape.record(&script.scale);
            script.kinds.iter().for_each(|kind| shape.record(&kind.name.hash));
        }
        shape.finish()
    }

    fn parts(&self, visit: &mut dyn FnMut(&[u32])) {
        let pool = &self.pool;
        visit(as_words(pool.header));
        visit(bytemuck::cast_slice(pool.live_shooters()));
        for cue in &pool.cues[..pool.header.cues as usize] {
            let thread = &pool.threads[cue.slot as usize];
            let stack = &pool.stacks[cue.slot as usize * pool.depth..][..thread.top.into()];
            visit(cue.state());
            visit(as_words(thread));
            visit(bytemuck::cast_slice(stack));
        }
    }
}
