//! One tick of one layer: its particles move, and its emitters make more.

use super::birth::{Delivery, Nursery, Source};
use super::layer::Emission;
use super::layout::{Plan, Region, Slot};
use super::pool::Pool;
use super::rich::Engine;
use super::schedule::Schedule;
use super::simulation::Scope;
use super::{Layer, WhenFull};
use crate::math::{Fx, Vec2};

/// An owner holds the index of a slot in this many bits.
const INDEX_BITS: u32 = 14;

impl Slot {
    /// Frees the slot if the emitter has outlived every layer's schedule.
    pub(super) fn set_age(&mut self, age: u32, last_age: u32) {
        self.age = age;
        if age > last_age {
            self.generation.advance();
        }
    }

    /// Where the emitter is at the end of the tick of `scope`.
    pub(super) fn next_position(&self, scope: &Scope) -> Vec2 {
        let [from, to] = self.path;
        if scope.progress == Fx::ONE { to } else { from.lerp(to, scope.progress) }
    }

    /// What marks this emitter's particles: its index, and enough of its stream to tell them from
    /// those of the slot's earlier tenants.
    fn owner(&self, index: usize) -> u32 {
        self.stream.0 << INDEX_BITS | index as u32
    }

    /// The index of the emitter that `owner` marks, if that is still there.
    pub(super) fn of_owner(slots: &[Self], owner: u32) -> Option<usize> {
        let index = owner as usize % (1 << INDEX_BITS);
        let slot = slots.get(index)?;
        (slot.generation.is_live() && slot.owner(index) == owner).then_some(index)
    }

    /// This emitter, which is at `index`, as the layer of that `number` sees it.
    #[inline(always)]
    pub(super) fn source(&self, index: usize, number: u32, scope: &Scope) -> Source {
        let Self { turn, tint, scale, .. } = *self;
        let path = [self.position, self.next_position(scope)];
        Source {
            stream: self.stream.branch(number),
            path,
            owner: self.owner(index),
            turn,
            tint,
            scale,
        }
    }
}

#[inline(always)]
pub(super) fn open_region<'a>(
    layer: &'a Layer<'a>,
    plan: &'a mut Plan,
    words: &'a mut [u32],
) -> (Nursery<'a>, &'a Schedule, Pool<'a>) {
    let Plan { extent, start, len, schedule, launch, motion, .. } = plan;
    let pool = Pool { words, capacity: extent.capacity as usize, start: *start as usize, end: len };
    (Nursery { layer, extent, launch, motion }, schedule, pool)
}

/// Removes the oldest particles until `due` more fit. Returns how many went, and how many of those
/// due would be replaced at once by the rest.
pub(super) fn make_room(pool: &mut Pool<'_>, due: u64) -> (u64, u64) {
    let excess = due.saturating_sub(pool.room().into());
    let replaced = excess.min((*pool.end).into());
    pool.remove_oldest(replaced as u32);
    (replaced, excess - replaced)
}

/// One tick of the plain layer with that `number`. Returns how many particles were lost.
pub(super) fn step_layer(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &Scope,
) -> u64 {
    let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns);
    nursery.motion.step(&mut pool, layer.depth.as_ref());
    if layer.life_micros.is_none() {
        pool.keep_young();
    }
    emit(layer, number, region, slots, scope, None)
}

/// Makes the births of every emitter in `scope`, and returns how many particles were lost.
#[inline(always)]
pub(super) fn emit(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &Scope,
    engine: Option<&Engine>,
) -> u64 {
    let (nursery, schedule, mut pool) = open_region(layer, region.plan, region.columns);
    let live = || scope.slots.clone().filter(|&index| slots[index].generation.is_live());
    let is_population = matches!(layer.emission, Emission::Population(_));
    let earliest = nursery.launch.earliest_birth();
    let (mut lost, mut skip) = (0, 0);
    if is_population && nursery.extent.has_owner() {
        region.tallies.fill(0);
        for index in pool.last_column().iter().filter_map(|&owner| Slot::of_owner(slots, owner)) {
            region.tallies[index] += 1;
        }
    } else if !is_population && layer.when_full == WhenFull::ReplaceOldest {
        // A dry run, so that the survivors move once however many emitters there are.
        let due = |index: usize| {
            let Slot { rate, age, .. } = slots[index];
            schedule.at_rate(layer, rate).volleys(&mut { region.tracks[index] }, age, earliest)
        };
        (lost, skip) = make_room(&mut pool, live().map(|index| due(index).count()).sum());
    }

    for index in live() {
        let (slot, track) = (&slots[index], &mut region.tracks[index]);
        let schedule =
            if slot.rate == Fx::ONE { schedule } else { &schedule.at_rate(layer, slot.rate) };
        let births = if is_population {
            let alive = region.tallies.get(index).copied().unwrap_or(pool.len());
            schedule.refill(track, slot.age, alive, pool.room())
        } else {
            schedule.volleys(track, slot.age, earliest)
        };
        if births.count() > 0 && scope.matters_to(nursery.extent) {
            let skipped = skip.min(births.count());
            skip -= skipped;
            let Scope { tick, tick_rate, .. } = *scope;
            let delivery = Delivery {
                nursery: &nursery,
                pool: &mut pool,
                births: &births,
                skip: skipped,
                tick,
                tick_rate,
            };
            lost += delivery.make(&slot.source(index, number, scope), engine);
        }
    }
    region.plan.start = pool.start as u32;
    region.plan.count_dropped(lost);
    lost
}
