//! A rules file at play.

use pyrotick::combat::{AsRules, Battle, OwnedBattle, Report};
use pyrotick::script::Scripts;
use pyrotick::{
    Batch, Fx, Particles, Rect, ShiftOrigin, SnapshotError, Sprite, Sprites, TileMap, Vec2, World,
};

use super::RulesFile;
use crate::effect::{Effects, zeroed_block};
use crate::error::Error;

/// A battle with the scripts and the effects of its [`RulesFile`], as one `Send + Sync + 'static` value. It
/// steps, draws and rolls back as one.
///
/// ```
/// use pyrotick_formats::{LoadedBattle, RulesFile};
///
/// let file = RulesFile::parse("game.toml", br#"
///     teams = ["heroes", "foes"]
///     bullet.orb = { team = "foes", speed = 90 }
///     actor.turret = { team = "foes", guns = { bullet = "orb", ring = 12, every = 0.5 } }
/// "#)?;
/// let mut game = LoadedBattle::new(&file)?;
/// game.battle_mut().spawn_named("turret", (400, 300));
/// game.step();
/// assert_eq!(game.battle().bullet_count(), 12);
/// # Ok::<(), pyrotick_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LoadedBattle {
    battle: OwnedBattle<RulesFile, Vec<u32>>,
    scripts: Scripts<RulesFile, Vec<u32>>,
    effects: Effects,
}

impl LoadedBattle {
    /// An empty battle with seed 0.
    ///
    /// # Errors
    ///
    /// There is not the memory for it, or an effect is too fast for the file's `tick_rate`.
    pub fn new(file: &RulesFile) -> Result<Self, Error> {
        let (name, rules, room) = (file.name(), file.as_rules(), file.room());
        let refuse = |error: pyrotick::Error| Error::new(name, error.to_string());
        let effects = file.effects().iter().map(|effect| {
            let particles = Particles::with_tick_rate(
                effect.clone().into(),
                effect.try_block()?,
                rules.ticks_per_second(),
            );
            particles.map_err(|error| Error::new(effect.name(), error.to_string()))
        });
        let mut loaded = Self {
            battle: OwnedBattle::new(file.clone(), zeroed_block(name, rules.words())?)
                .map_err(refuse)?,
            scripts: Scripts::new(file.clone(), room, zeroed_block(name, room.words())?)
                .map_err(refuse)?,
            effects: Effects::new(effects.collect::<Result<_, _>>()?),
        };
        loaded.restart(0);
        Ok(loaded)
    }

    /// Its file.
    pub fn file(&self) -> &RulesFile {
        self.scripts.repertoire()
    }

    /// The battle, to look at.
    pub fn battle(&self) -> Battle<'_, &[u32]> {
        self.battle.get()
    }

    /// The battle, to spawn, fire and read events in. Step it with [`step`](Self::step) here.
    pub fn battle_mut(&mut self) -> Battle<'_, &mut [u32]> {
        self.battle.get_mut()
    }

    /// The running scripts.
    pub fn scripts(&self) -> &Scripts<RulesFile, Vec<u32>> {
        &self.scripts
    }

    /// The same, to set their rank.
    pub fn scripts_mut(&mut self) -> &mut Scripts<RulesFile, Vec<u32>> {
        &mut self.scripts
    }

    /// The running effects, by their [numbers](RulesFile::effect_number).
    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    /// The same, to fire them.
    pub fn effects_mut(&mut self) -> &mut Effects {
        &mut self.effects
    }

    /// Goes back to an empty battle at tick 0, with this seed.
    pub fn restart(&mut self, seed: u64) {
        self.battle_mut().restart(seed);
        self.scripts.restart();
        self.effects.restart(seed);
    }

    /// Runs one tick of the battle with its scripts, fires the effects that its events ask for, and steps those
    /// among the same walls.
    pub fn step(&mut self) -> Report {
        step(&mut self.battle.get_mut(), &mut self.scripts, &mut self.effects)
    }

    /// Like [`step`](Self::step), with `map` [in place of](Battle::with_tiles) the file's tiles.
    pub fn step_with_tiles(&mut self, map: TileMap<'_>) -> Report {
        step(&mut self.battle.get_mut().with_tiles(map), &mut self.scripts, &mut self.effects)
    }

    /// The battle and then its effects, as they were `fraction` of the way through the last step.
    pub fn during_tick(&self, fraction: impl Into<Fx>) -> impl Sprites {
        Moment(self, fraction.into())
    }

    /// A hash of the battle and its scripts. Effects never change it.
    pub fn checksum(&self) -> u64 {
        self.scripts.checksum_with(&self.battle())
    }

    /// How many words [`save`](Self::save) would give now.
    pub fn snapshot_len(&self) -> usize {
        2 + self.battle().snapshot_len() + self.scripts.snapshot_len() + self.effects.snapshot_len()
    }

    /// A snapshot of the battle, its scripts and its effects.
    pub fn save(&self) -> Vec<u32> {
        let mut snapshot = vec![0; self.snapshot_len()];
        let (lengths, rest) = snapshot.split_at_mut(2);
        let (battle, rest) = rest.split_at_mut(self.battle().snapshot_len());
        let (scripts, effects) = rest.split_at_mut(self.scripts.snapshot_len());
        lengths.copy_from_slice(&[battle.len() as u32, scripts.len() as u32]);
        // Each has just the room that it asked for.
        _ = (self.battle().save(battle), self.scripts.save(scripts), self.effects.save(effects));
        snapshot
    }

    /// Goes back to the state that was saved at the front of `snapshot`. Effects that have been changed since
    /// start empty.
    ///
    /// # Errors
    ///
    /// As [`Battle::restore`]. Nothing is changed.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let [battle_len, scripts_len, rest @ ..] = snapshot else {
            return Err(SnapshotError::Damaged);
        };
        let (battle, rest) =
            rest.split_at_checked(*battle_len as usize).ok_or(SnapshotError::Damaged)?;
        let (scripts, effects) =
            rest.split_at_checked(*scripts_len as usize).ok_or(SnapshotError::Damaged)?;
        self.scripts.check_snapshot(scripts)?;
        self.battle_mut().restore(battle)?;
        if self.effects.restore(effects).is_err() {
            self.effects.restart(0);
        }
        self.scripts.restore(scripts)
    }
}

fn step(
    battle: &mut Battle<'_, &mut [u32]>,
    scripts: &mut Scripts<RulesFile, Vec<u32>>,
    effects: &mut Effects,
) -> Report {
    let report = scripts.step(battle);
    battle.effects().for_each(|(effect, position)| _ = effects.fire(effect, position));
    effects.step_in(&battle.tiles().map_or(World::new(), |tiles| World::new().tiles(tiles)));
    report
}

struct Moment<'a>(&'a LoadedBattle, Fx);

impl Sprites for Moment<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let Self(loaded, fraction) = *self;
        (loaded.battle().during_tick(fraction), loaded.effects.during_tick(fraction))
            .batches_in(view, buffer, visit);
    }
}

impl Sprites for LoadedBattle {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        Moment(self, Fx::ONE).batches_in(view, buffer, visit);
    }
}

impl ShiftOrigin for LoadedBattle {
    fn shift_origin(&mut self, origin: Vec2) {
        pyrotick::shift_origin(
            origin,
            &mut [&mut self.battle, &mut self.scripts, &mut self.effects],
        );
    }
}
