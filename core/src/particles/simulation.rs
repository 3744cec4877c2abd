//! The body of [`Particles`](crate::Particles): all its logic, generic over neither its effect's
//! owner nor its block's, and so compiled once.

use core::ops::Range;

use bytemuck::Zeroable;

use crate::error::{Error, Problem};
use crate::limits::ticks;
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::particles::definition::World;
use crate::particles::definition::{Effect, Layer, Passes, Scope, View, WhenFull, layers};
use crate::particles::spawn::{emit, make_room, spawn};
use crate::particles::state::Control;
use crate::particles::state::{
    BirthSource, Births, Header, Launch, Needs, Physics, Plan, Region, Schedule, Slot, State,
    Track, shifted,
};
use crate::particles::{looks, motion};
use crate::random::{Random, Stream};
use crate::sprite::{Batch, Color, Sprite};
use crate::store::{Block, Handle};
use core::cell::Cell;

/// What happened during a [`step`](crate::Particles::step) or an [`advance`](crate::Particles::advance).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Report {
    /// How many ticks ran.
    pub ticks: u32,
    /// How many particles a full pool dropped or replaced.
    pub dropped: u64,
    /// Whether the last emitter has stopped and the last particle has died. It is reported once,
    /// until something is fired again.
    pub finished: bool,
}

/// The numbers of one layer of a running effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct LayerCounts {
    /// How many of its particles are alive.
    pub len: usize,
    /// How many can be. [`Layer::capacity`](crate::Layer::capacity) changes that.
    pub capacity: usize,
    /// How many it has dropped or replaced for lack of room since the start.
    pub dropped: u64,
}

/// An effect and a view of its state.
pub(crate) struct Simulation<'a, B: Block> {
    pub(crate) effect: &'a Effect<'a>,
    pub(crate) state: State<B>,
}

/// What a tick has found.
struct Ticked {
    /// The age after which an emitter has nothing left to do.
    last_age: u32,
    /// How many particles were dropped or replaced.
    lost: u64,
}

impl<'a, B: Block> Simulation<'a, B> {
    /// Opens a block that [`lay_out`] has prepared for `effect`.
    pub(crate) fn open(effect: &'a Effect<'a>, mut block: B) -> Self {
        let (header, slots) = (block.take_one(), block.take(effect.emitters as usize));
        let [control_words, event_words] = effect.extra_words();
        let (extras, layer_count) = (block.take(control_words + event_words), effect.layers.len());
        Self {
            effect,
            state: State { header, slots, extras, control_words, regions: block, layer_count },
        }
    }

    pub(crate) fn slot_of(&self, handle: Handle) -> Option<usize> {
        let index = handle.index as usize;
        handle.is_for(self.state.slots.get(index)?.generation).then_some(index)
    }
}

#[cfg_attr(not(smallest), inline(always))]
fn check_room(effect: &Effect<'_>, given: usize, tick_rate: u32) -> Result<(), Error> {
    let needed = effect.checked_words()?;
    if !(1..=1_000).contains(&tick_rate) {
        let problem = Problem::OutOfRange("from 1 to 1000 per second");
        return Err(Error::Setting { layer: None, name: "tick_rate", problem });
    }
    if given < needed { Err(Error::BlockTooSmall { needed, given }) } else { Ok(()) }
}

#[inline(always)]
fn too_fast(index: usize) -> impl Fn(&'static str) -> Error + Copy {
    move |name| Error::Setting { layer: Some(index), name, problem: Problem::TooFast }
}

impl Effect<'_> {
    /// Whether it would start in a block of so many `words`. Ask this before you give up a block that is playing.
    ///
    /// # Errors
    ///
    /// That of [`Particles::with_tick_rate`](crate::Particles::with_tick_rate).
    pub fn check_start(&self, words: usize, tick_rate: u32) -> Result<(), Error> {
        check_room(self, words, tick_rate)?;
        let (mut layers, mut outcome) = (self.layers.iter().enumerate(), Ok(()));
        self.for_each_extent(&mut |extent| {
            if let (Some((index, layer)), Ok(())) = (layers.next(), outcome) {
                let launch = Launch::new(layer, extent.needs, tick_rate).map(drop);
                outcome =
                    launch.and(Physics::new(layer, tick_rate).map(drop)).map_err(too_fast(index));
            }
        });
        outcome
    }
}

/// Checks `effect`, and writes its empty state into `block`, whatever that held.
#[inline(never)] // Inlined, its frame would stay on the stack of a firmware's main loop.
pub(crate) fn lay_out(effect: &Effect<'_>, block: &mut [u32], tick_rate: u32) -> Result<(), Error> {
    check_room(effect, block.len(), tick_rate)?;
    let mut simulation = Simulation::open(effect, block);
    simulation.state.header.tick_rate = tick_rate;
    simulation.state.slots.fill(Slot::zeroed());
    simulation.state.extras.fill(0);
    let mut regions = &mut *simulation.state.regions;
    effect.for_each_extent(&mut |extent| {
        Block::take_one::<Plan>(&mut &mut *regions).extent = extent;
        Region::take(&mut regions);
    });
    simulation.restart(0)
}

impl Simulation<'_, &mut [u32]> {
    /// Goes back to the empty state, but for the generations, which keep old handles stale.
    pub(crate) fn restart(&mut self, seed: u64) -> Result<(), Error> {
        let tick_rate = self.state.header.tick_rate;
        *self.state.header = Header { random: Random::new(seed), tick_rate, ..Header::zeroed() };
        self.stop_all();
        self.forget_events();
        let mut regions = &mut *self.state.regions;
        for (index, layer) in self.effect.layers.iter().enumerate() {
            let too_fast = too_fast(index);
            let plan = Block::take_one::<Plan>(&mut &mut *regions);
            (plan.start, plan.len, plan.dropped) = (0, 0, 0);
            plan.schedule = Schedule::new(layer, tick_rate);
            plan.launch = Launch::new(layer, plan.extent.needs, tick_rate).map_err(too_fast)?;
            plan.physics = Physics::new(layer, tick_rate).map_err(too_fast)?;
            looks::bake(layer, &mut Region::take(&mut regions));
        }
        Ok(())
    }

    fn forget_events(&mut self) {
        if let Some(counts) = self.state.extras[self.state.control_words..].first_chunk_mut() {
            *counts = [0, 0];
        }
    }

    pub(crate) fn stop_all(&mut self) {
        for slot in self.state.slots.iter_mut().filter(|slot| slot.generation.is_live()) {
            slot.generation.advance();
        }
    }

    pub(crate) fn for_each_plan(&mut self, change: &mut dyn FnMut(&mut Plan)) {
        layers(self.effect, &mut *self.state.regions).for_each(|(_, region)| change(region.plan));
    }

    pub(crate) fn shift_origin(&mut self, origin: Vec2) {
        self.state.controls_mut().iter_mut().for_each(|control| control.target -= origin);
        for slot in &mut *self.state.slots {
            slot.position -= origin;
            slot.path = slot.path.map(|place| place - origin);
        }
        for (_, mut region) in layers(self.effect, &mut *self.state.regions) {
            if let Some(general) = self.effect.kernels.general {
                (general.shift_origin)(&mut region, origin);
            }
            region.plan.physics.shift_bounds(origin);
            let (len, capacity) = (region.plan.len as usize, region.plan.extent.capacity as usize);
            for (column, by) in region.columns.chunks_mut(capacity.max(1)).zip(origin.to_bits()) {
                for place in &mut column[..len] {
                    *place = shifted(*place as i32, by) as u32;
                }
            }
        }
    }

    pub(crate) fn fire(&mut self, position: Vec2) -> Option<Handle> {
        let Some(index) = self.state.slots.iter().position(|slot| !slot.generation.is_live())
        else {
            self.state.header.refused = self.state.header.refused.saturating_add(1);
            return None;
        };
        let slot = &mut self.state.slots[index];
        slot.generation.advance();
        slot.stream = Stream::new(&mut self.state.header.random);
        (slot.age, slot.position, slot.path) = (0, position, [position; 2]);
        (slot.turn, slot.rate, slot.tint, slot.scale) =
            (Angle::RIGHT, Fx::ONE, Color::WHITE, Fx::ONE);
        let handle = Handle { index: index as u32, generation: slot.generation };
        self.state.header.is_playing = 1;
        if let Some(control) = self.state.controls_mut().get_mut(index) {
            *control = Control { target: position + self.effect.target, speed: Fx::ONE };
        }
        for (_, region) in layers(self.effect, &mut *self.state.regions) {
            region.tracks[index] = Track::zeroed();
            region.plan.start = region.plan.len;
        }
        self.prewarm(index);
        self.for_each_plan(&mut |plan| plan.start = 0);
        Some(handle)
    }

    /// Runs the emitter at `index` alone, through the ticks before the present.
    fn prewarm(&mut self, index: usize) {
        let all = ticks(self.effect.prewarm_micros, self.state.header.tick_rate);
        let mut last_age = 0;
        for age in 0..all {
            self.state.slots[index].age = age;
            last_age = self.tick(None, index..index + 1, Fx::ONE, all - age).last_age;
        }
        self.state.slots[index].set_age(all, last_age);
    }

    pub(crate) fn burst(&mut self, position: Vec2, count: u32) {
        let State { header, regions, .. } = &mut self.state;
        let (stream, births) = (Stream::new(&mut header.random), &Births::newborn(0, count));
        header.is_playing = 1;
        let scope = Scope::without_emitters(self.effect, header.tick as u32, header.tick_rate);
        let all = (0..).zip(layers(self.effect, &mut **regions));
        for (number, (layer, region)) in all.filter(|(_, (layer, _))| layer.family.parent.is_none())
        {
            let (baked, _, mut pool) = scope.open(layer, region.plan, region.columns);
            let (replaced, skip) = match layer.when_full {
                WhenFull::DropNew => (0, 0),
                WhenFull::ReplaceOldest => make_room(&mut pool, births.count()),
            };
            let source = BirthSource::at(stream.branch(number), position);
            let lost = replaced + spawn(&baked, &mut pool, &source, births, skip);
            region.plan.count_dropped(lost);
        }
        if let Some(families) = self.effect.kernels.families {
            (families.on_birth)(regions, &scope);
        }
    }

    /// Runs `ticks` ticks. Moved emitters make their way evenly from one frame to the next, which come
    /// these `fractions` of a tick after the first tick begins and after the last one ends.
    pub(crate) fn run(
        &mut self,
        ticks: u32,
        fractions: [Fx; 2],
        world: Option<&World<'_>>,
    ) -> Report {
        self.forget_events();
        let (mut dropped, mut finished) = (0_u64, false);
        let [late, later] = fractions.map(|fraction| fraction.to_bits() as u32);
        for number in 1..=ticks {
            let (elapsed, all) = ((number << 16) - late, (ticks << 16) + later - late);
            let progress =
                if elapsed == all { 1 << 16 } else { (u64::from(elapsed) << 16) / u64::from(all) };
            let progress = Fx::from_bits(progress as i32);
            let Ticked { last_age, lost } =
                self.tick(world, 0..self.state.slots.len(), progress, 0);
            dropped = dropped.saturating_add(lost);
            if let Some(end_spent) = self.effect.kernels.end_spent {
                end_spent(self.effect, &mut self.state);
            }
            let mut is_playing = false;
            for slot in self.state.slots.iter_mut().filter(|slot| slot.generation.is_live()) {
                slot.position = slot.next_position(progress);
                slot.set_age((slot.age + 1).min(u32::MAX - 1), last_age);
                is_playing |= slot.generation.is_live();
            }
            if !is_playing {
                self.for_each_plan(&mut |plan| is_playing |= plan.len > 0);
            }
            finished |= self.state.header.is_playing != 0 && !is_playing;
            self.state.header.is_playing = is_playing.into();
            self.state.header.tick += 1;
        }
        self.state.slots.iter_mut().for_each(|slot| slot.path[0] = slot.path[1]);
        Report { ticks, dropped, finished }
    }

    /// Runs one tick for the `active` slots, with the other arguments as a [`Scope`] has them.
    fn tick(
        &mut self,
        world: Option<&World<'_>>,
        active: Range<usize>,
        progress: Fx,
        ticks_ago: u32,
    ) -> Ticked {
        if let Some(aim) = self.effect.kernels.aim {
            aim(&mut self.state);
        }
        let (effect, State { header, slots, extras, regions, .. }) = (self.effect, &mut self.state);
        let (tick, tick_rate) = ((header.tick as u32).wrapping_sub(ticks_ago), header.tick_rate);
        let extras = Cell::from_mut(&mut **extras).as_slice_of_cells();
        let scope =
            &Scope { effect, world, extras, slots, active, progress, ticks_ago, tick, tick_rate };
        let (mut last_age, mut lost) = (0, 0_u64);
        for (number, (layer, mut region)) in (0..).zip(layers(effect, &mut **regions)) {
            if let Some(emit_early) = effect.kernels.emit_early {
                emit_early(layer, number, &mut region, scope, &mut lost);
            }
            let (baked, _, mut pool) = scope.open(layer, region.plan, region.columns);
            motion::step(&baked, &mut pool);
            if layer.family.parent.is_some() {
                continue;
            }
            // The births of a family wait until all of it has moved.
            if !layer.is_whole_ticks && !region.plan.extent.needs.has(Needs::PARENT) {
                lost = lost.saturating_add(emit(layer, number, &mut region, scope));
            }
            let lingering = if layer.lingers(region.plan.extent.needs) {
                longest_life_ticks(layer, tick_rate)
            } else {
                0
            };
            last_age = last_age.max(region.plan.schedule.last_age.saturating_add(lingering));
        }
        if let Some(families) = effect.kernels.families {
            lost = lost.saturating_add((families.on_tick)(regions, scope));
        }
        Ticked { last_age, lost }
    }
}

impl<'a> Simulation<'a, &'a [u32]> {
    pub(crate) fn layer_counts(&self) -> impl Iterator<Item = LayerCounts> + use<'a> {
        layers(self.effect, self.state.regions).map(|(_, Region { plan, .. })| LayerCounts {
            len: plan.len as usize,
            capacity: plan.extent.capacity as usize,
            dropped: plan.dropped,
        })
    }

    /// The whole of the world, `lag` 256ths of a tick ago.
    pub(crate) fn view(&self, lag: i32) -> View {
        let Header { tick, tick_rate, .. } = *self.state.header;
        View {
            area: Rect::EVERYWHERE,
            tick: tick as u32,
            lag,
            tick_rate,
            passes: Passes::ALL,
            adjust_sprites: None,
        }
    }

    pub(crate) fn batches(
        &self,
        view: &View,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        for (layer, region) in layers(self.effect, self.state.regions) {
            looks::list(&self.effect.kernels, layer, &region, view, buffer, visit);
        }
    }

    /// Like [`batches`](Self::batches), of the layer at `index` alone.
    pub(crate) fn batches_of(
        &self,
        index: usize,
        view: &View,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        if let Some((layer, region)) = layers(self.effect, self.state.regions).nth(index) {
            looks::list(&self.effect.kernels, layer, &region, view, buffer, visit);
        }
    }
}

/// How long an emitter has to outlast its last birth, to carry its particles or to guide them.
fn longest_life_ticks(layer: &Layer<'_>, tick_rate: u32) -> u32 {
    let life = |[_, life]: [u64; 2]| ticks(life.min(u32::MAX.into()) as u32, tick_rate);
    layer.lives_micros().map_or(u32::MAX, life)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_checksum_notices_one_flipped_bit(
            (column, particle, bit) in (0..7_usize, 0..20_usize, 0..32_u32),
            ticks in 1..30_u32,
        ) {
            const EFFECT: Effect = Effect::new(&[Layer::new().burst(20).color_random()]);
            let mut block = [0; EFFECT.words()];
            lay_out(&EFFECT, &mut block, 60).unwrap();
            let mut simulation = Simulation::open(&EFFECT, &mut block[..]);
            simulation.fire(Vec2::ZERO);
            simulation.run(ticks, [Fx::ZERO; 2], None);
            let checksum = |block: &[u32]| Simulation::open(&EFFECT, block).state.checksum();
            let before = checksum(&block);
            let region = Region::take(&mut Simulation::open(&EFFECT, &mut block[..]).state.regions);
            region.columns[column * EFFECT.room() as usize + particle] ^= 1_u32 << bit;
            prop_assert_ne!(checksum(&block), before);
        }
    }
}
