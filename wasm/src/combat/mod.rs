//! A battle with its scripts and effects, for `js/combat/`.
//!
//! A kind, a pattern or an effect is its index, a team is its bit, and a handle is its bits, with 0 for nobody. Lists
//! are the engine's flat records, which the C library has too.

#![expect(missing_docs, reason = "the methods without are those of `Battle` or `LoadedBattle`")]

mod actors;
mod bullets;

use bytemuck::Pod;
use pyrotick::combat::{AsRules, Battle, FlatEvent, FlatQuery, Team};
use pyrotick::{Clock, Emitter, Fx, Rect, Shape, ShiftOrigin, Sprites, Vec2};
use pyrotick_formats::{LoadedBattle, RulesFile};
use wasm_bindgen::prelude::*;

use crate::draw::easel;
use crate::draw::instances::LazyAtlas;
use crate::tiles::Tiles;
use crate::{Pictures, steering};

/// A [`LoadedBattle`] among any tiles of the game's own.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Game {
    loaded: LoadedBattle,
    tiles: Tiles,
    /// While the game asks it how many ticks are due.
    clock: Option<Clock>,
    lost_events: u64,
    atlas: LazyAtlas,
    /// The last list, after its length.
    records: Vec<u32>,
}

/// Reads rules only to learn which files they [ask for](Pictures::missing).
#[wasm_bindgen(js_name = lookThroughRules)]
pub fn look_through_rules(bytes: &[u8], files: &mut Pictures) {
    _ = RulesFile::parse_with("", bytes, &mut |name| files.find(name));
}

fn teams(bits: u8) -> Team {
    Team::from_bits(bits)
}

/// From a box and the radius that it is grown by. Without those, a list is of everywhere.
fn query(teams: u8, area: &[f64]) -> Option<FlatQuery> {
    let &[left, top, right, bottom, radius] = area else { return None };
    let area = Rect::new(left, top, right, bottom);
    Some(FlatQuery { teams: teams.into(), area, radius: Fx::new(radius) })
}

/// Replaces a list, and returns its address.
fn fill<T: Pod>(records: &mut Vec<u32>, items: impl Iterator<Item = T>) -> *const u32 {
    records.clear();
    records.push(0);
    for item in items {
        records.extend_from_slice(bytemuck::cast_slice(&[item]));
        records[0] += 1;
    }
    records.as_ptr()
}

fn among<'a, B: AsRef<[u32]>>(battle: Battle<'a, B>, tiles: &'a Tiles) -> Battle<'a, B> {
    match tiles.map() {
        Some(map) => battle.among_tiles(map),
        None => battle,
    }
}

impl Game {
    fn battle(&self) -> Battle<'_, &[u32]> {
        among(self.loaded.battle(), &self.tiles)
    }

    fn battle_mut(&mut self) -> Battle<'_, &mut [u32]> {
        among(self.loaded.battle_mut(), &self.tiles)
    }

    fn shapes(&self) -> Vec<Shape<'_>> {
        self.loaded.file().as_rules().shapes().chain(self.loaded.effects().shapes()).collect()
    }

    fn show<T>(&self, draw: impl FnOnce(&dyn Sprites) -> T) -> T {
        let (battle, fraction) = (self.battle(), self.clock.map_or(Fx::ONE, |it| it.fraction()));
        draw(&(battle.during_tick(fraction), self.loaded.effects().during_tick(fraction)))
    }
}

#[wasm_bindgen]
impl Game {
    /// An empty battle under the rules in a file's contents. Errors call it `name`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &[u8], files: &mut Pictures) -> Result<Self, JsError> {
        let file = RulesFile::parse_with(name, bytes, &mut |name| files.find(name))?;
        Ok(Self {
            loaded: LoadedBattle::new(&file)?,
            tiles: Tiles::default(),
            clock: None,
            lost_events: 0,
            atlas: LazyAtlas::default(),
            records: Vec::new(),
        })
    }

    /// The names of the teams, the kinds of actors, those of bullets, the patterns, the effects, the kinds of events
    /// or their causes.
    pub fn names(&self, list: u8) -> Vec<String> {
        let (file, rules) = (self.loaded.file(), self.loaded.file().as_rules());
        let names = match list {
            0 => rules.team_names().into(),
            1 => rules.actor_kinds().iter().map(|kind| kind.label()).collect(),
            2 => rules.bullet_kinds().iter().map(|kind| kind.label()).collect(),
            3 => rules.named_patterns().iter().map(|&(name, _)| name).collect(),
            4 => file.effect_names().iter().map(String::as_str).collect(),
            5 => FlatEvent::NAMES.into(),
            _ => Vec::from(FlatEvent::CAUSES),
        };
        names.into_iter().map(Into::into).collect()
    }

    /// A line for each thing that the files do without, and for each pool that has been too small.
    pub fn warnings(&self) -> Vec<String> {
        let mut lines =
            Vec::from_iter(self.loaded.file().warnings().iter().map(ToString::to_string));
        let lost = (self.lost_events, "events were lost for lack of room; raise `events`");
        let troubles = self.loaded.scripts().troubles_with(&self.loaded.battle());
        let troubles = troubles.into_iter().chain([lost]).filter(|&(count, _)| count > 0);
        lines.extend(troubles.map(|(count, trouble)| format!("{count} {trouble}")));
        for (file, effect) in
            self.loaded.file().effects().iter().zip(self.loaded.effects().members())
        {
            lines.extend(file.drop_warnings(effect.layer_counts()).iter().map(ToString::to_string));
        }
        lines
    }

    /// How many bullets, actors, scripts, events and particles have found no room.
    pub fn dropped(&self) -> f64 {
        let troubles = self.loaded.scripts().troubles_with(&self.loaded.battle());
        let particles = self.loaded.effects().members().iter().map(|effect| effect.dropped());
        (troubles.iter().map(|&(count, _)| count).chain(particles).sum::<u64>() + self.lost_events)
            as f64
    }

    /// The background as `0xRRGGBBAA`.
    pub fn background(&self) -> u32 {
        u32::from_be_bytes(self.loaded.file().background().to_array())
    }

    #[wasm_bindgen(js_name = tickRate)]
    pub fn tick_rate(&self) -> u32 {
        self.loaded.file().as_rules().ticks_per_second()
    }

    pub fn tick(&self) -> f64 {
        self.battle().tick() as f64
    }

    /// Its left, top, right and bottom.
    pub fn field(&self) -> Vec<f64> {
        let Rect { min, max } = self.battle().field();
        [min.x, min.y, max.x, max.y].map(Fx::to_f64).into()
    }

    #[wasm_bindgen(js_name = setField)]
    pub fn set_field(&mut self, left: f64, top: f64, right: f64, bottom: f64) {
        self.battle_mut().set_field(Rect::new(left, top, right, bottom));
    }

    #[wasm_bindgen(js_name = shiftOrigin)]
    pub fn shift_origin(&mut self, x: f64, y: f64) {
        self.loaded.shift_origin(Vec2::new(x, y));
    }

    #[wasm_bindgen(js_name = setTimeScale)]
    pub fn set_time_scale(&mut self, of_teams: u8, scale: f64) {
        self.battle_mut().set_time_scale(teams(of_teams), scale);
    }

    #[wasm_bindgen(js_name = setRank)]
    pub fn set_rank(&mut self, rank: f64) {
        self.loaded.scripts_mut().set_rank(Fx::new(rank));
    }

    /// A number under `limit`, from the battle's own generator.
    pub fn random(&mut self, limit: u32) -> u32 {
        self.battle_mut().random().below(limit)
    }

    /// Replaces the tile map.
    #[wasm_bindgen(js_name = setTiles)]
    pub fn set_tiles(&mut self, cells: Vec<u8>, columns: u32, size: f64, x: f64, y: f64) {
        self.tiles = Tiles::new(cells, columns, size, [x, y]);
    }

    /// Changes one tile of that, and returns whether it has it.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, column: u32, row: u32, is_solid: bool) -> bool {
        self.tiles.set(column, row, is_solid)
    }

    /// Whether a point is in a wall.
    #[wasm_bindgen(js_name = isSolid)]
    pub fn is_solid(&self, x: f64, y: f64) -> bool {
        self.battle().tiles().is_some_and(|tiles| tiles.is_solid((x, y)))
    }

    pub fn restart(&mut self, seed: u64) {
        self.loaded.restart(seed);
        (self.clock, self.lost_events) = (None, 0);
    }

    /// How many ticks are due after so much time. It is then drawn between its last two.
    #[wasm_bindgen(js_name = ticksDue)]
    pub fn ticks_due(&mut self, seconds: f64) -> u32 {
        let clock = Clock::new(self.tick_rate());
        self.clock.get_or_insert(clock).advance(seconds)
    }

    pub fn step(&mut self) {
        let report = match self.tiles.map() {
            Some(map) => self.loaded.step_with_tiles(map),
            None => self.loaded.step(),
        };
        self.lost_events += u64::from(report.lost_events);
    }

    /// Lists the events of the last step.
    pub fn events(&mut self) -> *const u32 {
        fill(&mut self.records, self.loaded.battle().flat_events())
    }

    /// Starts one of the effects, and returns its emitter.
    #[wasm_bindgen(js_name = fireEffect)]
    pub fn fire_effect(&mut self, effect: usize, x: f64, y: f64) -> Option<u64> {
        self.loaded.effects_mut()[effect].fire((x, y)).map(Emitter::to_bits)
    }

    /// Calls a method of that emitter.
    pub fn steer(
        &mut self,
        effect: usize,
        emitter: u64,
        method: u8,
        first: f64,
        second: f64,
    ) -> bool {
        steering::steer(&mut self.loaded.effects_mut()[effect], emitter, method, [first, second])
    }

    pub fn checksum(&self) -> u64 {
        self.loaded.checksum()
    }

    pub fn save(&self) -> Vec<u32> {
        self.loaded.save()
    }

    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), JsError> {
        Ok(self.loaded.restore(snapshot)?)
    }

    /// Draws over the picture of the [`easel`].
    pub fn draw(&self, left: f64, top: f64, zoom: f64) {
        self.show(|sprites| easel::draw(sprites, [left, top, zoom]));
    }

    /// Lists the sprites that reach into a rectangle, for WebGL.
    pub fn list(&self, left: f64, top: f64, right: f64, bottom: f64) -> Result<Vec<u32>, JsError> {
        self.show(|sprites| self.atlas.list(&self.shapes(), sprites, [left, top, right, bottom]))
    }

    /// The picture that those show.
    pub fn atlas(&self) -> Result<Vec<u8>, JsError> {
        self.atlas.paint(&self.shapes())
    }
}
