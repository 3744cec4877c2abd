//! The recent past of a scene: a snapshot now and then, and the input of every tick since.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::scene::{Input, Scene, TICK_RATE};

/// Going back runs at most this many ticks.
const TICKS_PER_STRETCH: usize = 30;

/// The past is forgotten beyond either of these.
const MAX_STRETCHES: usize = 60 * TICK_RATE as usize / TICKS_PER_STRETCH;
const MAX_WORDS: usize = 16 << 20;

#[derive(Debug)]
struct Stretch {
    first_tick: u64,
    /// A scene of over [`MAX_WORDS`] has none, since a copy of it might not fit in memory.
    snapshot: Option<Vec<u32>>,
    inputs: Vec<Input>,
}

impl Stretch {
    fn starting_at(scene: &dyn Scene) -> Self {
        let snapshot = (scene.snapshot_len() <= MAX_WORDS).then(|| scene.save());
        Self { first_tick: scene.status().tick, snapshot, inputs: Vec::new() }
    }
}

#[derive(Debug)]
pub(crate) struct History {
    earlier: VecDeque<Stretch>,
    last: Stretch,
}

impl History {
    pub(crate) fn starting_at(scene: &dyn Scene) -> Self {
        Self { earlier: VecDeque::new(), last: Stretch::starting_at(scene) }
    }

    pub(crate) fn ticks(&self) -> RangeInclusive<u64> {
        let first = self.earlier.front().unwrap_or(&self.last);
        let last = self.last.first_tick + self.last.inputs.len() as u64;
        if first.snapshot.is_some() { first.first_tick..=last } else { last..=last }
    }

    /// The input that led on from `tick`, if that is remembered.
    pub(crate) fn input_at(&self, tick: u64) -> Option<Input> {
        let index = usize::try_from(tick.checked_sub(*self.ticks().start())?).ok()?;
        let stretch = self.earlier.get(index / TICKS_PER_STRETCH).unwrap_or(&self.last);
        stretch.inputs.get((tick - stretch.first_tick) as usize).copied()
    }

    /// Notes that `scene` is about to step with `input`, in place of whatever followed before.
    pub(crate) fn record(&mut self, scene: &dyn Scene, input: Input) {
        let tick = scene.status().tick;
        while let Some(stretch) = self.earlier.pop_back_if(|_| self.last.first_tick > tick) {
            self.last = stretch;
        }
        self.last.inputs.truncate((tick - self.last.first_tick) as usize);
        if self.last.inputs.len() == TICKS_PER_STRETCH {
            self.earlier.push_back(std::mem::replace(&mut self.last, Stretch::starting_at(scene)));
            let words = |earlier: &VecDeque<Stretch>| -> usize {
                earlier.iter().flat_map(|stretch| &stretch.snapshot).map(Vec::len).sum()
            };
            // The ticks that can be returned to have no gap.
            if self.earlier.back().into_iter().chain([&self.last]).any(|it| it.snapshot.is_none()) {
                self.earlier.clear();
            }
            while self.earlier.len() > MAX_STRETCHES || words(&self.earlier) > MAX_WORDS {
                self.earlier.pop_front();
            }
        }
        self.last.inputs.push(input);
    }

    /// Puts `scene` as it was at the nearest tick to `tick` that is remembered.
    pub(crate) fn seek(&self, scene: &mut dyn Scene, tick: u64) {
        let (first, last) = self.ticks().into_inner();
        let index = (tick.clamp(first, last) - first) as usize;
        let stretch = self.earlier.get(index / TICKS_PER_STRETCH).unwrap_or(&self.last);
        let Some(snapshot) = &stretch.snapshot else { return };
        scene.restore(snapshot);
        let ticks = (tick.clamp(first, last) - stretch.first_tick) as usize;
        stretch.inputs[..ticks].iter().for_each(|input| scene.step(input));
    }
}
