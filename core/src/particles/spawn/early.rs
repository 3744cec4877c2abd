//! Births that come before a tick's motion: a first burst, a top-up, and a rate in whole ticks.

use super::emit::{count_the_living, own_schedule};
use super::spawner::spawn;
use crate::error::Problem;
use crate::math::Fx;
use crate::particles::definition::{Cycles, Layer, Scope, limits};
use crate::particles::state::{Births, Needs, Region, Schedule, Track};

/// # Beside a rate
impl Layer<'_> {
    /// Emits this many more particles at once, as the [`rate`](Self::rate) starts.
    pub const fn first_burst(mut self, count: u32) -> Self {
        self.first_problem.note("first_burst", limits::CAPACITY.check(count as f64));
        self.first_burst = count;
        self
    }

    /// Tops each emitter's particles up to the `fewest` while its [`rate`](Self::rate) runs, and skips any
    /// birth beyond the `most`. Unlike one that finds no room, that is no loss.
    pub const fn alive(mut self, fewest: u32, most: u32) -> Self {
        let problem = if fewest > most {
            Some(Problem::Reversed)
        } else {
            limits::CAPACITY.check(most as f64)
        };
        self.first_problem.note("alive", problem);
        self.alive = [fewest, most];
        self
    }

    /// Counts a [`rate`](Self::rate) as cocos and libGDX do, for imported effects. Births come at the start of
    /// a tick and wait for room, and a particle dies as its age reaches its life.
    pub const fn whole_ticks(mut self) -> Self {
        self.is_whole_ticks = true;
        self
    }
}

pub(crate) const fn is_used(layer: &Layer<'_>) -> bool {
    layer.key_of_early_births().is_some()
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(is_used(layer), Needs::GENERAL_PATH)
}

/// Leaves the number of each emitter's particles in the region's tallies, for the births that come later.
pub(crate) fn emit(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    scope: &Scope<'_>,
    all_lost: &mut u64,
) {
    if !is_used(layer) {
        return;
    }
    let (baked, usual, mut pool) = scope.open(layer, region.plan, region.columns);
    if layer.counts_the_living() {
        count_the_living(region.tallies, &pool, scope.slots);
    }
    let mut lost = 0;
    for index in scope.emitters() {
        let (slot, track) = (&scope.slots[index], &mut region.tracks[index]);
        let schedule = own_schedule(&baked, usual, slot, &mut { *track }, None);
        if !schedule.is_emitting(slot.age) {
            continue;
        }
        let alive = region.tallies.get_mut(index).filter(|_| layer.counts_the_living());
        let (living, room) = (alive.as_deref().map_or(0, |&alive| alive), pool.room());
        let at_rate = |count: u32| {
            ((u64::from(count) * slot.rate.max(Fx::ZERO).to_bits() as u64) >> 16) as u32
        };
        let places = layer.alive[1].saturating_sub(living);
        let burst =
            if slot.age == schedule.first_age { at_rate(layer.first_burst).min(places) } else { 0 };
        let mut count = burst;
        if layer.is_whole_ticks {
            // An emitter that counts its own particles skips the births that it has no place for.
            let most = if alive.is_some() { u32::MAX } else { room.saturating_sub(burst) };
            count = count.saturating_add(schedule.saved_up(track, most));
        }
        if !Cycles::of(&baked).is_pause(slot.age - schedule.first_age) {
            count = count.max(at_rate(layer.alive[0]).saturating_sub(living).min(room));
        }
        count = count.min(places);
        if let Some(alive) = alive {
            *alive += count.min(room);
        }
        let source = slot.source(index, number, scope.progress);
        for count in [burst, count - burst].into_iter().filter(|&count| count > 0) {
            lost += spawn(&baked, &mut pool, &source, &Births::newborn(track.births, count), 0);
            track.births = track.births.wrapping_add(count);
        }
    }
    region.plan.count_dropped(lost);
    *all_lost = all_lost.saturating_add(lost);
}

impl Schedule {
    /// How many births a tick has, up to the number of `places`. The track holds time that has been saved up,
    /// and as in cocos none is while there is no place.
    fn saved_up(&self, track: &mut Track, places: u32) -> u32 {
        if places == 0 {
            return 0;
        }
        let saved = track.until_next_volley.saturating_add(self.tick);
        let count = (saved / self.period).min(places.into());
        track.until_next_volley = saved - count * self.period;
        count as u32
    }
}
