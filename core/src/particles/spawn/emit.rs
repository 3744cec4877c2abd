//! The births that an effect's emitters make in a tick, and who loses when a pool is full.

use super::spawner::spawn;
use crate::math::Fx;
use crate::particles::definition::{BakedLayer, Emission, Layer, Scope, WhenFull, limits};
use crate::particles::state::{Pool, Region, Schedule, Slot, Track};

/// # Room
impl Layer<'_> {
    /// Makes room for this many particles, in place of the most that the emitters can have alive.
    /// Where there is no such most, because particles live for ever, the default is 4,096.
    pub const fn capacity(mut self, count: u32) -> Self {
        self.first_problem.note("capacity", limits::CAPACITY.check(count as f64));
        self.capacity = Some(count);
        self
    }

    /// Chooses who loses when there is no room.
    pub const fn when_full(mut self, choice: WhenFull) -> Self {
        self.when_full = choice;
        self
    }
}

/// Makes the births of every emitter in `scope`, and returns how many particles were lost.
pub(crate) fn emit(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    scope: &Scope<'_>,
) -> u64 {
    let (baked, schedule, mut pool) = scope.open(layer, region.plan, region.columns);
    let slots = scope.slots;
    let is_population = matches!(layer.emission, Emission::Population(_));
    let earliest = baked.launch.earliest_birth;
    let (mut lost, mut skip) = (0, 0);
    if is_population && baked.extent.has_owner() {
        count_the_living(region.tallies, &pool, slots);
    } else if !is_population && layer.when_full == WhenFull::ReplaceOldest {
        // A dry run, so that the survivors move once however many emitters there are.
        let due = |index: usize| {
            let (slot, track) = (&slots[index], &mut { region.tracks[index] });
            let schedule = own_schedule(&baked, schedule, slot, track, region.tallies.get(index));
            schedule.volleys(track, slot.age, earliest)
        };
        (lost, skip) = make_room(&mut pool, scope.emitters().map(|index| due(index).count()).sum());
    }

    for index in scope.emitters() {
        let (slot, track) = (&slots[index], &mut region.tracks[index]);
        let is_usual = slot.rate == Fx::ONE && baked.kernels().retime.is_none();
        let alive = region.tallies.get(index);
        let schedule =
            if is_usual { schedule } else { &own_schedule(&baked, schedule, slot, track, alive) };
        let births = if is_population {
            let alive = alive.copied().unwrap_or(pool.len());
            schedule.refill(track, slot.age, alive, pool.room())
        } else {
            schedule.volleys(track, slot.age, earliest)
        };
        if births.count() > 0 && scope.matters_to(baked.extent) {
            let skipped = skip.min(births.count());
            skip -= skipped;
            let source = slot.source(index, number, scope.progress);
            lost += spawn(&baked, &mut pool, &source, &births, skipped);
        }
    }
    region.plan.start = pool.start as u32;
    region.plan.count_dropped(lost);
    lost
}

/// Counts the particles of each emitter, in a pool that has their owners.
#[inline(always)]
pub(super) fn count_the_living(tallies: &mut [u32], pool: &Pool<'_>, slots: &[Slot]) {
    tallies.fill(0);
    for index in pool.last_column().iter().filter_map(|&owner| Slot::of_owner(slots, owner)) {
        tallies[index] += 1;
    }
}

/// The schedule of one emitter in this tick.
#[cold]
pub(super) fn own_schedule(
    baked: &BakedLayer<'_>,
    schedule: &Schedule,
    slot: &Slot,
    track: &mut Track,
    alive: Option<&u32>,
) -> Schedule {
    let schedule = schedule.at_rate(baked.layer, slot.rate);
    baked.kernels().retime.map_or(schedule, |retime| retime(baked, &schedule, slot, track, alive))
}

/// Removes the oldest particles until `due` more fit. Returns how many went, and how many of those
/// due would be replaced at once by the rest.
pub(crate) fn make_room(pool: &mut Pool<'_>, due: u64) -> (u64, u64) {
    let excess = due.saturating_sub(pool.room().into());
    let replaced = excess.min((*pool.end).into());
    pool.remove_oldest(replaced as u32);
    (replaced, excess - replaced)
}
