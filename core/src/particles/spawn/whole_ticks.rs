//! Births as cocos has them: before the tick's motion, and only saved up for while there is room.

use super::spawner::spawn;
use crate::particles::definition::{Layer, Scope};
use crate::particles::state::{Births, Needs, Region, Schedule, Track};

/// # Imported timing
impl Layer<'_> {
    /// Counts a [`rate`](Self::rate) as cocos does, for imported effects. Births come at the start of
    /// a tick and wait for room, and a particle dies as its age reaches its life.
    pub const fn whole_ticks(mut self) -> Self {
        self.is_whole_ticks = true;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.is_whole_ticks, Needs::GENERAL_PATH)
}

pub(crate) fn emit_early(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    scope: &Scope<'_>,
) {
    if !layer.is_whole_ticks {
        return;
    }
    let (baked, schedule, mut pool) = scope.open(layer, region.plan, region.columns);
    for index in scope.emitters() {
        let slot = &scope.slots[index];
        let schedule = schedule.at_rate(layer, slot.rate);
        let births = schedule.saved_up(&mut region.tracks[index], slot.age, pool.room());
        spawn(&baked, &mut pool, &slot.source(index, number, scope.progress), &births, 0);
    }
}

impl Schedule {
    /// The births of a tick as cocos counts them. The track holds time that has been saved up.
    fn saved_up(&self, track: &mut Track, age: u32, room: u32) -> Births {
        if room == 0 || !self.is_emitting(age) {
            return Births::default();
        }
        let saved = track.until_next_volley.saturating_add(self.tick);
        let births = Births::newborn(track.births, (saved / self.period).min(room.into()) as u32);
        track.until_next_volley = saved - births.count * self.period;
        track.births = track.births.wrapping_add(births.count as u32);
        births
    }
}
