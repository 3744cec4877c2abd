//! A battle with its scripts.

use core::fmt::{self, Write};
use core::slice;

use pyrotick::combat::{AsRules, Battle, OwnedBattle, Report};
use pyrotick::script::{Repertoire, Room, Script, Scripts};
use pyrotick::{
    Batch, Color, Fx, Rect, ShiftOrigin, SnapshotError, Sprite, Sprites, TileMap, Vec2,
};

use crate::platform::{self, Block, List, LoadedRules, LoadedScript, Memory};
use crate::status::{Failure, Outcome};

/// The room for scripts that are added to rules which have none.
const ROOM: Room = Room::new().scripts(1_024).shooters(64).depth(32);

pub(super) fn no_rules() -> Failure {
    failure!(PYRO_INVALID, "the world has no battle; load its rules first")
}

/// BulletML that the game has added.
#[derive(Clone)]
pub(crate) struct AddedScript {
    pub(crate) file: LoadedScript,
    /// The index of the kind that it fires.
    pub(crate) kind: usize,
    pub(crate) scale: Fx,
}

/// The scripts of the rules, and then those that were added.
#[derive(Clone)]
pub(crate) struct AllScripts {
    rules: LoadedRules,
    own_count: usize,
    added: List<AddedScript>,
}

impl Repertoire for AllScripts {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        let Some(index) = number.checked_sub(self.own_count) else {
            return self.rules.script(number);
        };
        let AddedScript { file, kind, scale } = self.added.get(index)?;
        let kinds = slice::from_ref(self.rules.as_rules().bullet_kinds().get(*kind)?);
        Some(Script::new(platform::program_of(file), kinds).exact_scale(*scale))
    }
}

pub(crate) struct Combat {
    pub(crate) rules: LoadedRules,
    pub(crate) scripts: Scripts<AllScripts, Block<u32>>,
    room: Room,
    battle: OwnedBattle<LoadedRules, Block<u32>>,
}

fn among<'a, B: AsRef<[u32]>>(battle: Battle<'a, B>, tiles: Option<TileMap<'a>>) -> Battle<'a, B> {
    match tiles {
        Some(map) => battle.among_tiles(map),
        None => battle,
    }
}

impl Combat {
    pub(super) fn new(memory: &mut Memory, name: &str, rules: LoadedRules) -> Outcome<Self> {
        let refuse = |error| failure!(PYRO_BAD_FILE, "{name}: {error}");
        let own_count = (0..).take_while(|&number| rules.script(number).is_some()).count();
        let all = AllScripts { rules: rules.clone(), own_count, added: List::new() };
        let (room, block) = (platform::room_of(&rules), memory.block(rules.as_rules().words(), 0)?);
        Ok(Self {
            battle: OwnedBattle::new(rules.clone(), block).map_err(refuse)?,
            scripts: Scripts::new(all, room, memory.block(room.words(), 0)?).map_err(refuse)?,
            room,
            rules,
        })
    }

    /// Adds a script, perhaps with room for another `count` of running ones, and returns its number.
    pub(super) fn add_script(
        &mut self,
        memory: &mut Memory,
        name: &str,
        script: AddedScript,
        count: u32,
    ) -> Outcome<u32> {
        if !self.scripts.is_empty() {
            return Err(failure!(
                PYRO_INVALID,
                "{name}: cannot be added while scripts are running"
            ));
        }
        let mut all = self.scripts.repertoire().clone();
        let number = all.own_count + all.added.len();
        let room = if number == 0 { ROOM } else { self.room };
        let room = if count == 0 { room } else { room.scripts(count) };
        platform::push(&mut all.added, script)?;
        let scripts = Scripts::new(all, room, memory.block(room.words(), 0)?);
        let mut scripts = scripts.map_err(|error| failure!(PYRO_INVALID, "{name}: {error}"))?;
        scripts.set_rank(self.scripts.rank());
        (self.scripts, self.room) = (scripts, room);
        Ok(number as u32)
    }

    pub(super) fn battle<'a>(&'a self, tiles: Option<TileMap<'a>>) -> Battle<'a, &'a [u32]> {
        among(self.battle.get(), tiles)
    }

    pub(super) fn battle_mut<'a>(
        &'a mut self,
        tiles: Option<TileMap<'a>>,
    ) -> Battle<'a, &'a mut [u32]> {
        among(self.battle.get_mut(), tiles)
    }
}

/// How a battle stands.
pub(crate) struct Summary {
    pub(crate) field: Rect,
    pub(crate) background: Color,
    pub(crate) tick: u64,
    pub(crate) dropped: u64,
    pub(crate) bullets: usize,
    pub(crate) actors: usize,
}

/// What every world does with a battle. It does so through this trait's table, which only the loading of rules
/// names, so that a firmware that loads none links no bullet code.
pub(super) trait Linked: ShiftOrigin + Send + Sync {
    fn get(&self) -> &Combat;
    fn get_mut(&mut self) -> &mut Combat;
    fn summary(&self) -> Summary;
    /// Those of the rules.
    fn tiles(&self) -> Option<TileMap<'_>>;
    fn restart(&mut self, seed: u64);
    /// Calls `fire` with the effects that the step's events ask for.
    fn step(&mut self, tiles: Option<TileMap<'_>>, fire: &mut dyn FnMut(usize, Vec2)) -> Report;
    fn draw(
        &self,
        tiles: Option<TileMap<'_>>,
        fraction: Fx,
        view: Rect,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    );
    fn checksum(&self) -> u64;
    /// The words of the battle's snapshot, and those of the scripts'.
    fn snapshot_lens(&self) -> [usize; 2];
    fn save(&self, parts: [&mut [u32]; 2]) -> Result<(), SnapshotError>;
    fn check_snapshot(&self, parts: [&[u32]; 2]) -> Result<(), SnapshotError>;
    fn restore(&mut self, parts: [&[u32]; 2]) -> Result<(), SnapshotError>;
    fn warn(&self, text: &mut dyn Write) -> fmt::Result;
}

impl ShiftOrigin for Combat {
    fn shift_origin(&mut self, origin: Vec2) {
        pyrotick::shift_origin(origin, &mut [&mut self.battle, &mut self.scripts]);
    }
}

impl Linked for Combat {
    fn get(&self) -> &Combat {
        self
    }

    fn get_mut(&mut self) -> &mut Combat {
        self
    }

    fn summary(&self) -> Summary {
        let battle = self.battle.get();
        Summary {
            field: battle.field(),
            background: platform::background_of(&self.rules),
            tick: battle.tick(),
            dropped: battle.dropped(),
            bullets: battle.bullet_count(),
            actors: battle.actors().len(),
        }
    }

    fn tiles(&self) -> Option<TileMap<'_>> {
        self.battle.get().tiles()
    }

    fn restart(&mut self, seed: u64) {
        self.battle.get_mut().restart(seed);
        self.scripts.restart();
    }

    fn step(&mut self, tiles: Option<TileMap<'_>>, fire: &mut dyn FnMut(usize, Vec2)) -> Report {
        let mut battle = among(self.battle.get_mut(), tiles);
        let report = self.scripts.step(&mut battle);
        battle.effects().for_each(|(effect, position)| fire(effect, position));
        report
    }

    fn draw(
        &self,
        tiles: Option<TileMap<'_>>,
        fraction: Fx,
        view: Rect,
        buffer: &mut [Sprite],
        visit: &mut dyn FnMut(Batch<'_>),
    ) {
        self.battle(tiles).during_tick(fraction).batches_in(view, buffer, visit);
    }

    fn checksum(&self) -> u64 {
        self.scripts.checksum_with(&self.battle.get())
    }

    fn snapshot_lens(&self) -> [usize; 2] {
        [self.battle.get().snapshot_len(), self.scripts.snapshot_len()]
    }

    fn save(&self, [battle, scripts]: [&mut [u32]; 2]) -> Result<(), SnapshotError> {
        self.battle.get().save(battle).and(self.scripts.save(scripts)).map(drop)
    }

    fn check_snapshot(&self, [battle, scripts]: [&[u32]; 2]) -> Result<(), SnapshotError> {
        self.battle.get().check_snapshot(battle).and(self.scripts.check_snapshot(scripts))
    }

    fn restore(&mut self, [battle, scripts]: [&[u32]; 2]) -> Result<(), SnapshotError> {
        self.battle.get_mut().restore(battle).and(self.scripts.restore(scripts))
    }

    fn warn(&self, text: &mut dyn Write) -> fmt::Result {
        platform::warn_of_rules(text, &self.rules)?;
        let added = &self.scripts.repertoire().added;
        added.iter().try_for_each(|script| platform::warn_of_script(text, &script.file))?;
        let counts = self.scripts.troubles_with(&self.battle.get());
        let mut troubles = counts.iter().filter(|(count, _)| *count > 0);
        troubles.try_for_each(|(count, trouble)| writeln!(text, "{count} {trouble}"))
    }
}
