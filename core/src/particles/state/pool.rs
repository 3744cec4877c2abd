//! The particles of one layer: columns of words, oldest first.

use crate::math::Vec2;
use crate::store::close_gap;

/// The columns that every layer has. Positions are Q16.16 pixels, and velocities Q8.24 pixels a tick.
pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const VX: usize = 2;
pub(crate) const VY: usize = 3;

/// What is left of a particle's life, out of [`FULL_LIFE`]. It is dead once this is negative.
pub(crate) const LIFE: usize = 4;

/// What each tick takes from [`LIFE`].
pub(crate) const AGEING: usize = 5;
pub(crate) const BASIC_COLUMNS: usize = 6;

/// Where there is one, the first extra column: all that differs between particles' looks is worked
/// out from it. The last, where there is one, identifies the emitter that a particle came from.
pub(crate) const SEED: usize = BASIC_COLUMNS;
pub(crate) const LIFE_BITS: u32 = 30;
pub(crate) const FULL_LIFE: i32 = (1 << LIFE_BITS) - 1;

/// Immortal particles age too, by too little to show and only in their first tick, so that a
/// moment between two ticks can tell whether they are born yet.
pub(crate) const IMMORTAL_AGEING: i32 = 256;

/// A layer's columns, to change.
pub(crate) struct Pool<'a> {
    pub(crate) words: &'a mut [u32],
    pub(crate) capacity: usize,
    /// Particles before this one are out of reach, so that prewarming one emitter moves no others.
    pub(crate) start: usize,
    pub(crate) end: &'a mut u32,
}

impl Pool<'_> {
    pub(crate) fn len(&self) -> u32 {
        *self.end - self.start as u32
    }

    pub(crate) fn room(&self) -> u32 {
        self.capacity as u32 - *self.end
    }

    /// This pool, with only the particles from `start` on within reach.
    pub(crate) fn tail(&mut self, start: usize) -> Pool<'_> {
        Pool { words: self.words, capacity: self.capacity, start, end: self.end }
    }

    /// The basic columns of the particles within reach, and the whole of the extra ones.
    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn split(&mut self) -> ([&mut [u32]; BASIC_COLUMNS], &mut [u32]) {
        let (start, end) = (self.start, *self.end as usize);
        let mut rest = &mut *self.words;
        let mut next = || {
            let column;
            (column, rest) = core::mem::take(&mut rest).split_at_mut(self.capacity);
            &mut column[start..end]
        };
        ([next(), next(), next(), next(), next(), next()], rest)
    }

    /// The last column of the particles within reach.
    pub(crate) fn last_column(&self) -> &[u32] {
        &self.words[self.words.len() - self.capacity..][self.start..*self.end as usize]
    }

    /// Adds a particle, for which there must be room.
    #[inline(always)]
    pub(crate) fn push(&mut self, basic: [i32; BASIC_COLUMNS], extras: &[u32]) {
        let mut at = *self.end as usize;
        let (words, capacity) = (&mut *self.words, self.capacity);
        let mut put = |&word: &u32| {
            words[at] = word;
            at += capacity;
        };
        bytemuck::cast_slice(&basic).iter().for_each(&mut put);
        extras.iter().for_each(put);
        *self.end += 1;
    }

    /// How much of its life the particle at `index` has lived, and how much a tick takes, out of
    /// [`FULL_LIFE`].
    pub(crate) fn lived(&self, index: usize) -> [i64; 2] {
        let [life, ageing] = [LIFE, AGEING]
            .map(|column| i64::from(self.words[column * self.capacity + index] as i32));
        [i64::from(FULL_LIFE) - life, ageing]
    }

    /// The indices of the particles within reach.
    pub(crate) fn indices(&self) -> core::ops::Range<usize> {
        self.start..*self.end as usize
    }

    /// Takes back the ageing of immortal particles that have had their first tick.
    pub(crate) fn keep_young(&mut self) {
        for life in self.split().0[LIFE].iter_mut().filter(|life| **life as i32 >= 0) {
            *life = (FULL_LIFE - IMMORTAL_AGEING) as u32;
        }
    }

    /// Removes the oldest of all, within reach or not.
    pub(crate) fn remove_oldest(&mut self, count: u32) {
        if count > 0 {
            close_gap(
                self.words,
                self.capacity,
                count as usize..*self.end as usize,
                count as usize,
            );
            self.start = self.start.saturating_sub(count as usize);
            *self.end -= count;
        }
    }

    /// One column of the particles within reach.
    pub(crate) fn column(&mut self, index: usize) -> &mut [u32] {
        &mut self.words[index * self.capacity..][self.start..*self.end as usize]
    }

    /// Copies a pair of columns over another, for the particles within reach.
    pub(crate) fn copy_pair(&mut self, from: usize, to: usize) {
        for axis in 0..2 {
            let first = (from + axis) * self.capacity;
            let within = first + self.start..first + *self.end as usize;
            self.words.copy_within(within, (to + axis) * self.capacity + self.start);
        }
    }

    /// Exchanges two pairs of columns, for the particles within reach.
    pub(crate) fn swap_pairs(&mut self, one: usize, other: usize) {
        for index in self.start..*self.end as usize {
            let (first, second) = (self.pair(one, index), self.pair(other, index));
            self.set_pair(one, index, second);
            self.set_pair(other, index, first);
        }
    }

    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn word(&mut self, column: usize, index: usize) -> &mut u32 {
        &mut self.words[column * self.capacity + index]
    }

    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn pair(&self, column: usize, index: usize) -> Vec2 {
        let at = column * self.capacity + index;
        Vec2::from_bits([self.words[at] as i32, self.words[at + self.capacity] as i32])
    }

    #[cfg_attr(not(smallest), inline(always))]
    pub(crate) fn set_pair(&mut self, column: usize, index: usize, pair: Vec2) {
        let at = column * self.capacity + index;
        [self.words[at], self.words[at + self.capacity]] = pair.to_bits().map(|part| part as u32);
    }
}
