//! The body of [`Particles`](super::Particles): all its logic, generic over neither its effect's
//! owner nor its block's, and so compiled once.

use core::ops::Range;

use bytemuck::Zeroable;

use super::appearance::{self, Appearance};
use super::birth::{Launch, Nursery, Source};
use super::layer::Emission;
use super::layout::{Header, Plan, Region, Slot};
use super::motion::{Motion, shifted};
use super::pool::Pool;
use super::schedule::{Births, Schedule, Track};
use super::{Effect, Error, Layer, Problem, Report, WhenFull};
use crate::math::{Fx, Rect, Vec2};
use crate::random::{Random, Stream};
use crate::sprite::{Batch, Sprite};
use crate::store::{Block, Handle};

/// An effect and a view of its state.
pub(super) struct Simulation<'a, B: Block> {
    pub(super) effect: &'a Effect<'a>,
    pub(super) header: B::Ref<Header>,
    pub(super) slots: B::Ref<[Slot]>,
    pub(super) regions: B,
}

impl<'a, B: Block> Simulation<'a, B> {
    /// Opens a block that [`lay_out`] has prepared for `effect`.
    pub(super) fn open(effect: &'a Effect<'a>, mut block: B) -> Self {
        let (header, slots) = (block.take_one(), block.take(effect.emitters as usize));
        Self { effect, header, slots, regions: block }
    }

    pub(super) fn slot_of(&self, handle: Handle) -> Option<usize> {
        let index = handle.index as usize;
        handle.names(self.slots.get(index)?.generation).then_some(index)
    }
}

pub(super) fn layers<'a, B: Block>(
    effect: &'a Effect<'a>,
    mut regions: B,
) -> impl Iterator<Item = (&'a Layer<'a>, Region<B>)> {
    effect.layers.iter().map(move |layer| (layer, Region::take(&mut regions)))
}

/// Checks `effect`, and writes its empty state into `block`, whatever that held.
#[inline(never)] // Inlined, its frame would stay on the stack of a firmware's main loop.
pub(super) fn lay_out(effect: &Effect<'_>, block: &mut [u32], tick_rate: u32) -> Result<(), Error> {
    effect.validate()?;
    if !(1..=1_000).contains(&tick_rate) {
        let problem = Problem::OutOfRange("from 1 to 1000 per second");
        return Err(Error::Setting { layer: None, name: "tick_rate", problem });
    }
    let needed = effect.words();
    if block.len() < needed {
        return Err(Error::BlockTooSmall { needed, given: block.len() });
    }
    let mut simulation = Simulation::open(effect, block);
    simulation.header.tick_rate = tick_rate;
    simulation.slots.fill(Slot::zeroed());
    simulation.restart(0)
}

impl Simulation<'_, &mut [u32]> {
    /// Goes back to the empty state, but for the generations, which keep old handles stale.
    pub(super) fn restart(&mut self, seed: u64) -> Result<(), Error> {
        let tick_rate = self.header.tick_rate;
        *self.header = Header { random: Random::new(seed), tick_rate, ..Header::zeroed() };
        self.stop_all();
        let mut regions = &mut *self.regions;
        for (index, layer) in self.effect.layers.iter().enumerate() {
            let too_fast =
                |name| Error::Setting { layer: Some(index), name, problem: Problem::TooFast };
            let plan = Block::take_one::<Plan>(&mut &mut *regions);
            plan.extent = self.effect.extent(index);
            plan.len = 0;
            plan.schedule = Schedule::new(layer, tick_rate);
            plan.launch = Launch::new(layer, tick_rate).map_err(too_fast)?;
            plan.motion = Motion::new(layer, tick_rate).map_err(too_fast)?;
            appearance::bake(layer, &mut Region::take(&mut regions));
        }
        Ok(())
    }

    pub(super) fn stop_all(&mut self) {
        for slot in self.slots.iter_mut().filter(|slot| slot.generation.is_live()) {
            slot.generation.advance();
        }
    }

    pub(super) fn for_each_plan(&mut self, change: &mut dyn FnMut(&mut Plan)) {
        layers(self.effect, &mut *self.regions).for_each(|(_, region)| change(region.plan));
    }

    pub(super) fn shift_origin(&mut self, origin: Vec2) {
        for slot in &mut *self.slots {
            slot.path = slot.path.map(|place| place - origin);
        }
        for (_, region) in layers(self.effect, &mut *self.regions) {
            region.plan.motion.shift_bounds(origin);
            let (len, capacity) = (region.plan.len as usize, region.plan.extent.capacity as usize);
            for (column, by) in region.columns.chunks_mut(capacity.max(1)).zip(origin.to_bits()) {
                for place in &mut column[..len] {
                    *place = shifted(*place as i32, by) as u32;
                }
            }
        }
    }

    pub(super) fn fire(&mut self, position: Vec2) -> Option<Handle> {
        let index = self.slots.iter().position(|slot| !slot.generation.is_live())?;
        let slot = &mut self.slots[index];
        slot.generation.advance();
        slot.stream = Stream::new(&mut self.header.random);
        slot.path = [position; 2];
        let handle = Handle { index: index as u32, generation: slot.generation };
        self.header.is_playing = 1;

        let prewarm_ticks = crate::limits::ticks(self.effect.prewarm_micros, self.header.tick_rate);
        let mut last_age = 0;
        for (number, (layer, mut region)) in (0..).zip(layers(self.effect, &mut *self.regions)) {
            region.tracks[index] = Track::zeroed();
            last_age = last_age.max(region.plan.schedule.last_age);
            let mut scope =
                Scope { slots: index..index + 1, first_particle: region.plan.len, ticks_left: 1 };
            for age in 0..prewarm_ticks {
                self.slots[index].age = age;
                let lost = step_layer(layer, number, &mut region, self.slots, &mut scope);
                self.header.dropped = self.header.dropped.saturating_add(lost);
            }
        }
        self.slots[index].set_age(prewarm_ticks, last_age);
        Some(handle)
    }

    pub(super) fn burst(&mut self, position: Vec2, count: u32) {
        let stream = Stream::new(&mut self.header.random);
        self.header.is_playing = 1;
        let births = Births::newborn(0, count);
        for (number, (layer, region)) in (0..).zip(layers(self.effect, &mut *self.regions)) {
            let source =
                Source { stream: stream.branch(number), path: [position; 2], owner: NO_OWNER };
            let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns, 0);
            let (replaced, skip) = match layer.when_full {
                WhenFull::DropNew => (0, 0),
                WhenFull::ReplaceOldest => make_room(&mut pool, births.count()),
            };
            let lost = replaced + nursery.deliver(&mut pool, &source, &births, skip);
            self.header.dropped = self.header.dropped.saturating_add(lost);
        }
    }

    /// Runs `ticks` ticks, over which moved emitters make their way evenly.
    pub(super) fn run(&mut self, ticks: u32) -> Report {
        let mut report = Report { ticks, dropped: 0, finished: false };
        for ticks_left in (1..=ticks).rev() {
            let mut scope = Scope { slots: 0..self.slots.len(), first_particle: 0, ticks_left };
            let (mut is_playing, mut last_age) = (false, 0);
            for (number, (layer, mut region)) in (0..).zip(layers(self.effect, &mut *self.regions))
            {
                let lost = step_layer(layer, number, &mut region, self.slots, &mut scope);
                report.dropped = report.dropped.saturating_add(lost);
                is_playing |= region.plan.len > 0;
                last_age = last_age.max(region.plan.schedule.last_age);
            }
            for slot in self.slots.iter_mut().filter(|slot| slot.generation.is_live()) {
                slot.path[0] = slot.next_position(ticks_left);
                slot.set_age((slot.age + 1).min(u32::MAX - 1), last_age);
                is_playing |= slot.generation.is_live();
            }
            report.finished |= self.header.is_playing != 0 && !is_playing;
            self.header.is_playing = is_playing.into();
            self.header.tick += 1;
        }
        self.header.dropped = self.header.dropped.saturating_add(report.dropped);
        report
    }
}

impl<'a> Simulation<'a, &'a [u32]> {
    pub(super) fn len(&self) -> usize {
        layers(self.effect, self.regions).map(|(_, region)| region.plan.len as usize).sum()
    }

    pub(super) fn batches(
        &self,
        lag: i32,
        view: Rect,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        let mut single = [Sprite::EMPTY];
        let buffer = if buffer.is_empty() { &mut single } else { buffer };
        for (layer, region) in layers(self.effect, self.regions) {
            Appearance::new(layer, &region, lag, view).batches(buffer, visit);
        }
    }
}

/// The owner of particles that no emitter counts as its own.
const NO_OWNER: u32 = u32::MAX;

impl Slot {
    /// Frees the slot if the emitter has outlived every layer's schedule.
    fn set_age(&mut self, age: u32, last_age: u32) {
        self.age = age;
        if age > last_age {
            self.generation.advance();
        }
    }

    fn next_position(&self, ticks_left: u32) -> Vec2 {
        let [from, to] = self.path;
        if ticks_left == 1 {
            to
        } else {
            from.lerp(to, Fx::from_bits((65_536 / ticks_left) as i32))
        }
    }

    /// What marks this emitter's particles: its index, and enough of its stream to tell them from
    /// those of the slot's earlier tenants.
    fn owner(&self, index: usize) -> u32 {
        self.stream.0 << 14 | index as u32
    }
}

/// What takes part in a tick: everything, or one emitter that is being prewarmed.
struct Scope {
    slots: Range<usize>,
    /// It moves down when earlier particles are replaced.
    first_particle: u32,
    ticks_left: u32,
}

fn open_region<'a>(
    layer: &'a Layer<'a>,
    plan: &'a mut Plan,
    words: &'a mut [u32],
    first_particle: u32,
) -> (Nursery<'a>, &'a Schedule, Pool<'a>) {
    let Plan { extent, len, schedule, launch, motion, .. } = plan;
    let pool = Pool {
        words,
        capacity: extent.capacity as usize,
        start: first_particle as usize,
        end: len,
    };
    (Nursery { layer, extent, launch, motion }, schedule, pool)
}

/// Removes the oldest particles until `due` more fit. Returns how many went, and how many of those
/// due would be replaced at once by the rest.
fn make_room(pool: &mut Pool<'_>, due: u64) -> (u64, u64) {
    let excess = due.saturating_sub(pool.room().into());
    let replaced = excess.min((*pool.end).into());
    pool.remove_oldest(replaced as u32);
    (replaced, excess - replaced)
}

/// One tick of the layer with that `number`. Returns how many particles a full pool cost.
fn step_layer(
    layer: &Layer<'_>,
    number: u32,
    region: &mut Region<&mut [u32]>,
    slots: &[Slot],
    scope: &mut Scope,
) -> u64 {
    let (nursery, schedule, mut pool) =
        open_region(layer, region.plan, region.columns, scope.first_particle);
    nursery.motion.step(&mut pool, layer.depth.as_ref());
    if layer.life_micros.is_none() {
        pool.keep_young();
    }

    let live = || scope.slots.clone().filter(|&index| slots[index].generation.is_live());
    let is_population = matches!(layer.emission, Emission::Population(_));
    let earliest = nursery.launch.earliest_birth();
    let (mut lost, mut skip) = (0, 0);
    if nursery.extent.has_owner() {
        region.tallies.fill(0);
        for &owner in pool.last_column() {
            let index = owner as usize % (1 << 14);
            if slots.get(index).is_some_and(|slot| slot.owner(index) == owner) {
                region.tallies[index] += 1;
            }
        }
    } else if !is_population && layer.when_full == WhenFull::ReplaceOldest {
        // A dry run, so that the survivors move once however many emitters there are.
        let due = |index: usize| {
            schedule.volleys(&mut { region.tracks[index] }, slots[index].age, earliest)
        };
        (lost, skip) = make_room(&mut pool, live().map(|index| due(index).count()).sum());
        scope.first_particle = pool.start as u32;
    }

    for index in live() {
        let (slot, track) = (&slots[index], &mut region.tracks[index]);
        let births = if is_population {
            let alive = region.tallies.get(index).copied().unwrap_or(pool.len());
            schedule.refill(track, slot.age, alive, pool.room())
        } else {
            schedule.volleys(track, slot.age, earliest)
        };
        if births.count() > 0 {
            let path = [slot.path[0], slot.next_position(scope.ticks_left)];
            let source =
                Source { stream: slot.stream.branch(number), path, owner: slot.owner(index) };
            let skipped = skip.min(births.count());
            skip -= skipped;
            lost += nursery.deliver(&mut pool, &source, &births, skipped);
        }
    }
    lost
}
