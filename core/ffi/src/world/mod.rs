//! What a handle stands for: effects, perhaps a battle, and walls, which step, draw and roll back as one.

mod combat;
mod snapshots;
mod walls;

use core::fmt::{self, Write};
use core::time::Duration;

use pyrotick::combat::{AsRules, Battle};
use pyrotick::display::LedPanel;
use pyrotick::{
    AsEffect, Batch, Clock, Fx, ParticleSet, Particles, Rect, Shape, ShiftOrigin, Sprite, Sprites,
    TileMap, Vec2, Wiring,
};

pub(crate) use self::combat::{AddedScript, Combat};
use self::combat::{Linked, Summary};
pub(crate) use self::walls::Walls;
use crate::platform::{self, Block, Boxed, List, LoadedEffect, LoadedRules, Memory};
use crate::status::Outcome;

pub(crate) type Running = Particles<LoadedEffect, Block<u32>>;

pub(crate) struct Leds {
    pub(crate) panel: LedPanel<Block<[u16; 3]>>,
    pub(crate) wiring: Wiring,
    pub(crate) has_white: bool,
    pub(crate) is_green_first: bool,
}

pub(crate) struct World {
    pub(crate) memory: Memory,
    pub(crate) effects: ParticleSet<List<Running>>,
    pub(crate) walls: Walls,
    pub(crate) leds: Option<Leds>,
    combat: Option<Boxed<dyn Linked>>,
    seed: u64,
    pub(crate) tick_rate: u32,
    /// While the game asks it how many ticks are due.
    clock: Option<Clock>,
    /// Counts the changes to its shapes.
    pub(crate) atlas_revision: u32,
    /// The events that have found no room since it started.
    pub(crate) lost_events: u64,
}

fn start(
    memory: &mut Memory,
    name: &str,
    effect: LoadedEffect,
    tick_rate: u32,
) -> Outcome<Running> {
    let block = memory.block(effect.as_effect().words(), 0)?;
    let running = Particles::with_tick_rate(effect, block, tick_rate);
    running.map_err(|error| failure!(PYRO_BAD_FILE, "{name}: {error}"))
}

impl World {
    pub(crate) fn new(memory: Memory, seed: u64, tick_rate: u32) -> Self {
        Self {
            memory,
            effects: ParticleSet::default(),
            walls: Walls::default(),
            leds: None,
            combat: None,
            seed,
            tick_rate,
            clock: None,
            atlas_revision: 0,
            lost_events: 0,
        }
    }

    /// Adds the effect that `load` gives, and returns its number.
    pub(crate) fn add_effect(
        &mut self,
        name: &str,
        load: impl FnOnce(&mut Memory) -> Outcome<LoadedEffect>,
    ) -> Outcome<u32> {
        let number = self.effects.members().len() as u32;
        self.memory.attempt(|memory| {
            let effect = load(memory)?;
            let mut running = start(memory, name, effect, self.tick_rate)?;
            running.restart(self.seed.wrapping_add(number.into()));
            platform::push(self.effects.collection_mut(), running)
        })?;
        self.atlas_revision += 1;
        Ok(number)
    }

    /// Carries on with the effect that `load` gives in place of another.
    pub(crate) fn replace_effect(
        &mut self,
        number: u32,
        name: &str,
        load: impl FnOnce(&mut Memory) -> Outcome<LoadedEffect>,
    ) -> Outcome {
        self.effect(number)?;
        let old = &mut self.effects[number as usize];
        *old = self.memory.attempt(|memory| {
            let effect = load(memory)?;
            let block = memory.block(effect.as_effect().words(), 0)?;
            old.retuned(effect, block).map_err(|error| failure!(PYRO_BAD_FILE, "{name}: {error}"))
        })?;
        self.atlas_revision += 1;
        Ok(())
    }

    /// Takes on the rules that `load` gives, with their effects and their tick rate.
    pub(crate) fn set_rules(
        &mut self,
        name: &str,
        load: impl FnOnce(&mut Memory) -> Outcome<LoadedRules>,
    ) -> Outcome {
        if self.combat.is_some() || !self.effects.members().is_empty() {
            return Err(failure!(
                PYRO_INVALID,
                "{name}: rules have to be the first thing in a world"
            ));
        }
        let (combat, effects, tick_rate) = self.memory.attempt(|memory| {
            let (rules, mut effects) = (load(memory)?, List::new());
            let tick_rate = rules.as_rules().ticks_per_second();
            for (name, effect) in platform::effects_of(&rules) {
                platform::push(&mut effects, start(memory, name, effect, tick_rate)?)?;
            }
            let combat = Combat::new(memory, name, rules)?;
            Ok((memory.boxed(combat)?, effects, tick_rate))
        })?;
        self.combat = Some(combat);
        (self.effects, self.tick_rate) = (ParticleSet::new(effects), tick_rate);
        self.atlas_revision += 1;
        self.restart(self.seed);
        Ok(())
    }

    pub(crate) fn add_script(
        &mut self,
        name: &str,
        script: AddedScript,
        room: u32,
    ) -> Outcome<u32> {
        let combat = self.combat.as_mut().ok_or_else(combat::no_rules)?.get_mut();
        self.memory.attempt(|memory| combat.add_script(memory, name, script, room))
    }

    pub(crate) fn effect(&self, number: u32) -> Outcome<&Running> {
        let all = self.effects.members();
        let unknown =
            || failure!(PYRO_INVALID, "there is no effect {number}: the world has {}", all.len());
        all.get(number as usize).ok_or_else(unknown)
    }

    pub(crate) fn effect_mut(&mut self, number: u32) -> Outcome<&mut Running> {
        self.effect(number)?;
        Ok(&mut self.effects[number as usize])
    }

    /// How its battle stands, if it has one.
    pub(crate) fn summary(&self) -> Option<Summary> {
        self.combat.as_ref().map(|combat| combat.summary())
    }

    fn any_combat(&self) -> Option<&Combat> {
        self.combat.as_ref().map(|combat| combat.get())
    }

    pub(crate) fn combat(&self) -> Outcome<&Combat> {
        self.any_combat().ok_or_else(combat::no_rules)
    }

    pub(crate) fn combat_mut(&mut self) -> Outcome<&mut Combat> {
        Ok(self.combat.as_mut().ok_or_else(combat::no_rules)?.get_mut())
    }

    /// The battle among the world's walls.
    pub(crate) fn battle(&self) -> Outcome<Battle<'_, &[u32]>> {
        Ok(self.combat()?.battle(self.walls.tiles()))
    }

    pub(crate) fn battle_mut(&mut self) -> Outcome<Battle<'_, &mut [u32]>> {
        let combat = self.combat.as_mut().ok_or_else(combat::no_rules)?.get_mut();
        Ok(combat.battle_mut(self.walls.tiles()))
    }

    /// The game's own tiles, or else those of the rules.
    pub(crate) fn tiles(&self) -> Option<TileMap<'_>> {
        self.walls.tiles().or_else(|| self.combat.as_ref()?.tiles())
    }

    pub(crate) fn restart(&mut self, seed: u64) {
        self.combat.iter_mut().for_each(|combat| combat.restart(seed));
        self.effects.restart(seed);
        (self.seed, self.clock, self.lost_events) = (seed, None, 0);
    }

    /// Runs a tick of the battle, fires the effects that its events ask for, and steps them all.
    pub(crate) fn step(&mut self) {
        let mut tiles = self.walls.tiles();
        if let Some(combat) = &mut self.combat {
            let fire = &mut |effect, position| _ = self.effects.fire(effect, position);
            self.lost_events += u64::from(combat.step(tiles, fire).lost_events);
            tiles = tiles.or_else(|| combat.tiles());
        }
        self.effects.step_in(&self.walls.for_particles(tiles));
        self.count_lost_events();
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) -> Outcome {
        if self.combat.is_some() {
            return Err(failure!(
                PYRO_INVALID,
                "a battle's events are those of one tick; ask how many ticks are due, and step"
            ));
        }
        self.clock = None;
        self.effects.advance_in(elapsed, &self.walls.for_particles(self.walls.tiles()));
        self.count_lost_events();
        Ok(())
    }

    fn count_lost_events(&mut self) {
        let lost = self.effects.members().iter().map(|effect| u64::from(effect.lost_events()));
        self.lost_events += lost.sum::<u64>();
    }

    pub(crate) fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        self.clock.get_or_insert(Clock::new(self.tick_rate)).advance(elapsed)
    }

    pub(crate) fn shift_origin(&mut self, origin: Vec2) {
        self.combat.iter_mut().for_each(|combat| combat.shift_origin(origin));
        self.effects.shift_origin(origin);
    }

    pub(crate) fn checksum(&self) -> u64 {
        self.combat.as_ref().map_or_else(|| self.effects.checksum(), |combat| combat.checksum())
    }

    /// Every shape that it can draw.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        let of_rules = self.any_combat().map(|combat| combat.rules.as_rules().shapes());
        of_rules.into_iter().flatten().chain(self.effects.shapes())
    }

    /// Writes a line for each thing that its files do without, and for what it has lost as it ran.
    pub(crate) fn warn(&self, text: &mut dyn Write) -> fmt::Result {
        self.combat.iter().try_for_each(|combat| combat.warn(text))?;
        for (number, effect) in self.effects.members().iter().enumerate() {
            platform::warn_of_effect(text, number, effect.source(), effect.layer_counts())?;
            if let refused @ 1.. = effect.refused() {
                writeln!(
                    text,
                    "effect {number}: {refused} fires found no free emitter; raise `emitters`"
                )?;
            }
        }
        match self.lost_events {
            0 => Ok(()),
            lost => writeln!(text, "{lost} events were lost for lack of room; raise `events`"),
        }
    }
}

impl Sprites for World {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let fraction = self.clock.map(|clock| clock.fraction());
        if let Some(combat) = &self.combat {
            combat.draw(self.walls.tiles(), fraction.unwrap_or(Fx::ONE), view, buffer, visit);
        }
        match fraction {
            Some(fraction) => self.effects.during_tick(fraction).batches_in(view, buffer, visit),
            None => self.effects.batches_in(view, buffer, visit),
        }
    }
}
