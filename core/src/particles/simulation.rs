//! The body of [`Particles`](super::Particles): all its logic, generic over neither its effect's
//! owner nor its block's, and so compiled once.

use core::ops::Range;

use bytemuck::Zeroable;

use super::appearance::{self, Appearance, Passes, View};
use super::birth::{Delivery, Launch, Source};
use super::emission::{make_room, open_region, step_layer};
use super::layout::{Extent, Header, Plan, Region, Slot};
use super::motion::{Motion, shifted};
use super::schedule::{Births, Schedule, Track};
use super::{Effect, Error, Layer, LayerCounts, Problem, Report, WhenFull};
use crate::limits::ticks;
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::random::{Random, Stream};
use crate::sprite::{Batch, Color, Sprite};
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
    let needed = effect.checked_words()?;
    if !(1..=1_000).contains(&tick_rate) {
        let problem = Problem::OutOfRange("from 1 to 1000 per second");
        return Err(Error::Setting { layer: None, name: "tick_rate", problem });
    }
    if block.len() < needed {
        return Err(Error::BlockTooSmall { needed, given: block.len() });
    }
    let mut simulation = Simulation::open(effect, block);
    simulation.header.tick_rate = tick_rate;
    simulation.slots.fill(Slot::zeroed());
    let mut regions = &mut *simulation.regions;
    effect.for_each_extent(&mut |extent| {
        Block::take_one::<Plan>(&mut &mut *regions).extent = extent;
        Region::take(&mut regions);
    });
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
            (plan.start, plan.len, plan.dropped) = (0, 0, 0);
            plan.schedule = Schedule::new(layer, tick_rate);
            plan.launch = Launch::new(layer, plan.extent.needs, tick_rate).map_err(too_fast)?;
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
            slot.position -= origin;
            slot.path = slot.path.map(|place| place - origin);
        }
        for (_, mut region) in layers(self.effect, &mut *self.regions) {
            if let Some(engine) = self.effect.engine {
                (engine.shift_origin)(&mut region, origin);
            }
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
        let Some(index) = self.slots.iter().position(|slot| !slot.generation.is_live()) else {
            self.header.refused = self.header.refused.saturating_add(1);
            return None;
        };
        let slot = &mut self.slots[index];
        slot.generation.advance();
        slot.stream = Stream::new(&mut self.header.random);
        (slot.age, slot.position, slot.path) = (0, position, [position; 2]);
        (slot.turn, slot.rate, slot.tint, slot.scale) =
            (Angle::RIGHT, Fx::ONE, Color::WHITE, Fx::ONE);
        let handle = Handle { index: index as u32, generation: slot.generation };
        self.header.is_playing = 1;
        for (_, region) in layers(self.effect, &mut *self.regions) {
            region.tracks[index] = Track::zeroed();
            region.plan.start = region.plan.len;
        }
        self.prewarm(index);
        self.for_each_plan(&mut |plan| plan.start = 0);
        Some(handle)
    }

    /// Runs the emitter at `index` alone, through the ticks before the present.
    fn prewarm(&mut self, index: usize) {
        let (now, tick_rate) = (self.header.tick as u32, self.header.tick_rate);
        let (all, mut last_age) = (ticks(self.effect.prewarm_micros, tick_rate), 0);
        for age in 0..all {
            self.slots[index].age = age;
            let (ticks_ago, slots) = (all - age, index..index + 1);
            let tick = now.wrapping_sub(ticks_ago);
            last_age =
                self.tick(&Scope { slots, progress: Fx::ONE, ticks_ago, tick, tick_rate }).last_age;
        }
        self.slots[index].set_age(all, last_age);
    }

    pub(super) fn burst(&mut self, position: Vec2, count: u32) {
        let stream = Stream::new(&mut self.header.random);
        self.header.is_playing = 1;
        let (births, tick, tick_rate) =
            (&Births::newborn(0, count), self.header.tick as u32, self.header.tick_rate);
        let all = (0..).zip(layers(self.effect, &mut *self.regions));
        for (number, (layer, region)) in all.filter(|(_, (layer, _))| layer.rich.parent.is_none()) {
            let (nursery, _, mut pool) = open_region(layer, region.plan, region.columns);
            let (replaced, skip) = match layer.when_full {
                WhenFull::DropNew => (0, 0),
                WhenFull::ReplaceOldest => make_room(&mut pool, births.count()),
            };
            let engine = self.effect.engine.filter(|_| nursery.extent.needs.is_rich());
            let delivery =
                Delivery { nursery: &nursery, pool: &mut pool, births, skip, tick, tick_rate };
            let lost =
                replaced + delivery.make(&Source::at(stream.branch(number), position), engine);
            region.plan.count_dropped(lost);
        }
        if let Some(engine) = self.effect.engine {
            let scope = Scope { slots: 0..0, progress: Fx::ONE, ticks_ago: 0, tick, tick_rate };
            (engine.breed_newborn)(self, &scope);
        }
    }

    /// Runs `ticks` ticks. Moved emitters make their way evenly from one frame to the next, which come
    /// these `fractions` of a tick after the first tick begins and after the last one ends.
    pub(super) fn run(&mut self, ticks: u32, fractions: [Fx; 2]) -> Report {
        let (mut dropped, mut finished) = (0_u64, false);
        let [late, later] = fractions.map(|fraction| fraction.to_bits() as u32);
        for number in 1..=ticks {
            let (elapsed, all) = ((number << 16) - late, (ticks << 16) + later - late);
            let progress =
                if elapsed == all { 1 << 16 } else { (u64::from(elapsed) << 16) / u64::from(all) };
            let scope = Scope {
                slots: 0..self.slots.len(),
                progress: Fx::from_bits(progress as i32),
                ticks_ago: 0,
                tick: self.header.tick as u32,
                tick_rate: self.header.tick_rate,
            };
            let (Ticked { last_age, lost }, mut is_playing) = (self.tick(&scope), false);
            dropped = dropped.saturating_add(lost);
            for slot in self.slots.iter_mut().filter(|slot| slot.generation.is_live()) {
                slot.position = slot.next_position(&scope);
                slot.set_age((slot.age + 1).min(u32::MAX - 1), last_age);
                is_playing |= slot.generation.is_live();
            }
            if !is_playing {
                self.for_each_plan(&mut |plan| is_playing |= plan.len > 0);
            }
            finished |= self.header.is_playing != 0 && !is_playing;
            self.header.is_playing = is_playing.into();
            self.header.tick += 1;
        }
        self.slots.iter_mut().for_each(|slot| slot.path[0] = slot.path[1]);
        Report { ticks, dropped, finished }
    }

    pub(super) fn dropped(&mut self) -> u64 {
        let mut all = 0_u64;
        self.for_each_plan(&mut |plan| all = all.saturating_add(plan.dropped));
        all
    }

    fn tick(&mut self, scope: &Scope) -> Ticked {
        if let Some(engine) = self.effect.engine {
            return (engine.tick)(self, scope);
        }
        let (mut last_age, mut lost) = (0, 0_u64);
        for (number, (layer, mut region)) in (0..).zip(layers(self.effect, &mut *self.regions)) {
            lost = lost.saturating_add(step_layer(layer, number, &mut region, self.slots, scope));
            last_age = last_age.max(region.plan.schedule.last_age);
        }
        Ticked { last_age, lost }
    }
}

/// What a tick has found.
pub(super) struct Ticked {
    /// The age after which an emitter has nothing left to do.
    pub(super) last_age: u32,
    /// How many particles were dropped or replaced.
    pub(super) lost: u64,
}

impl<'a> Simulation<'a, &'a [u32]> {
    pub(super) fn layer_counts(&self) -> impl Iterator<Item = LayerCounts> + use<'a> {
        layers(self.effect, self.regions).map(|(_, Region { plan, .. })| LayerCounts {
            len: plan.len as usize,
            capacity: plan.extent.capacity as usize,
            dropped: plan.dropped,
        })
    }

    /// The whole of the world, `lag` 256ths of a tick ago.
    pub(super) fn view(&self, lag: i32) -> View {
        let Header { tick, tick_rate, .. } = *self.header;
        View { area: Rect::EVERYWHERE, tick: tick as u32, lag, tick_rate, passes: Passes::ALL }
    }

    pub(super) fn batches(
        &self,
        view: &View,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        for (layer, region) in layers(self.effect, self.regions) {
            batches_of(self.effect, layer, &region, view, buffer, visit);
        }
    }
}

#[inline(always)]
pub(super) fn batches_of(
    effect: &Effect<'_>,
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut dyn FnMut(Batch<'_>),
) {
    let mut single = [Sprite::EMPTY];
    let buffer = if buffer.is_empty() { &mut single } else { buffer };
    match effect.engine.filter(|_| region.plan.extent.needs.is_rich()) {
        Some(engine) => (engine.batches)(layer, region, view, buffer, visit),
        None => Appearance::new(layer, region, view).batches(buffer, visit),
    }
}

/// What takes part in a tick: everything, or one emitter that is being prewarmed.
pub(super) struct Scope {
    pub(super) slots: Range<usize>,
    /// How much of its way from one frame to the next an emitter has come at the end of this tick.
    pub(super) progress: Fx,
    /// How long before the present a prewarm is.
    pub(super) ticks_ago: u32,
    /// The number of this tick, from 0.
    pub(super) tick: u32,
    pub(super) tick_rate: u32,
}

impl Scope {
    /// Whether a layer's births in this tick can still show in the present.
    #[inline(always)]
    pub(super) fn matters_to(&self, extent: &Extent) -> bool {
        // Each generation's life can be rounded up by a tick or two.
        const SLACK_TICKS: u32 = 12;
        self.ticks_ago <= SLACK_TICKS
            || self.ticks_ago - SLACK_TICKS <= ticks(extent.lasting_micros, self.tick_rate)
    }
}
