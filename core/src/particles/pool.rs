//! The particles of one layer: columns of words, oldest first.

/// The columns that every layer has. Positions are Q16.16 pixels, and velocities Q8.24 pixels a tick.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const VX: usize = 2;
pub(super) const VY: usize = 3;
/// What is left of a particle's life, out of [`FULL_LIFE`]. It is dead once this is negative.
pub(super) const LIFE: usize = 4;
/// What each tick takes from [`LIFE`].
pub(super) const AGEING: usize = 5;
pub(super) const BASIC_COLUMNS: usize = 6;

/// Where there is one, the first extra column: all that differs between particles' looks is worked
/// out from it. The last, where there is one, names the emitter that a particle came from.
pub(super) const SEED: usize = BASIC_COLUMNS;

pub(super) const LIFE_BITS: u32 = 30;
pub(super) const FULL_LIFE: i32 = (1 << LIFE_BITS) - 1;

/// Immortal particles age too, by too little to show and only in their first tick, so that a
/// moment between two ticks can tell whether they are born yet.
pub(super) const IMMORTAL_AGEING: i32 = 256;

/// A layer's columns, to change.
pub(super) struct Pool<'a> {
    pub(super) words: &'a mut [u32],
    pub(super) capacity: usize,
    /// Particles before this one are out of reach, so that prewarming one emitter moves no others.
    pub(super) start: usize,
    pub(super) end: &'a mut u32,
}

impl Pool<'_> {
    pub(super) fn len(&self) -> u32 {
        *self.end - self.start as u32
    }

    pub(super) fn room(&self) -> u32 {
        self.capacity as u32 - *self.end
    }

    /// This pool, with only the particles from `start` on within reach.
    pub(super) fn tail(&mut self, start: usize) -> Pool<'_> {
        Pool { words: self.words, capacity: self.capacity, start, end: self.end }
    }

    /// The basic columns of the particles within reach, and the whole of the extra ones.
    #[inline(always)]
    pub(super) fn split(&mut self) -> ([&mut [u32]; BASIC_COLUMNS], &mut [u32]) {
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
    pub(super) fn last_column(&self) -> &[u32] {
        &self.words[self.words.len() - self.capacity..][self.start..*self.end as usize]
    }

    /// Adds a particle, for which there must be room.
    #[inline(always)]
    pub(super) fn push(&mut self, basic: [i32; BASIC_COLUMNS], extras: &[u32]) {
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

    /// Takes back the ageing of immortal particles that have had their first tick.
    pub(super) fn keep_young(&mut self) {
        for life in self.split().0[LIFE].iter_mut().filter(|life| **life as i32 >= 0) {
            *life = (FULL_LIFE - IMMORTAL_AGEING) as u32;
        }
    }

    /// Removes the oldest of all, within reach or not.
    pub(super) fn remove_oldest(&mut self, count: u32) {
        if count > 0 {
            for column in self.words.chunks_exact_mut(self.capacity) {
                column.copy_within(count as usize..*self.end as usize, 0);
            }
            self.start = self.start.saturating_sub(count as usize);
            *self.end -= count;
        }
    }
}
