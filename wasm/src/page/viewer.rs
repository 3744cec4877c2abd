//! The player, for the page.

use pyrotick::script::Repertoire;
use pyrotick::{AsEffect, Color, Vec2};
use pyrotick_formats::{Error, parse_color};
use pyrotick_player::{
    Buttons, Command, LedOptions, Lens, Options, Painter, Player, Replay, Source, TICK_RATE,
};
use wasm_bindgen::prelude::*;

use super::files;
use crate::Pictures;
use crate::draw::easel;

/// The page plays each keystroke and any link, so one zero too many must not freeze the tab.
const MAX_CAPACITY: u32 = 1_000_000;

/// For the same reason, the most seconds that a prewarm may simulate, summed over its particles.
const MAX_PREWARM: u64 = 2_000_000;

/// By this tick most scenes show what they are about.
const POSTER_TICK: u64 = 11 * TICK_RATE as u64 / 4;

const BUTTONS: [(&str, Buttons); 10] = [
    ("grab", Buttons::GRAB),
    ("burst", Buttons::BURST),
    ("left", Buttons::LEFT),
    ("right", Buttons::RIGHT),
    ("up", Buttons::UP),
    ("down", Buttons::DOWN),
    ("fire", Buttons::FIRE),
    ("slow", Buttons::SLOW),
    ("bomb", Buttons::BOMB),
    ("all", Buttons::ALL),
];

/// Why a file was refused, or a warning.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Problem {
    /// The cause and the mend.
    #[wasm_bindgen(readonly)]
    pub message: String,
    /// The line, unless the whole file is at fault.
    #[wasm_bindgen(readonly)]
    pub line: Option<usize>,
    /// The column.
    #[wasm_bindgen(readonly)]
    pub column: Option<usize>,
    /// All of that in a line, as the command prints it.
    #[wasm_bindgen(readonly)]
    pub text: String,
}

impl Problem {
    fn of(error: &Error) -> Self {
        Self {
            message: error.message().into(),
            line: error.place().map(|place| place.line),
            column: error.place().map(|place| place.column),
            text: error.to_string(),
        }
    }
}

/// What [`Player::take_finished_game`] gives.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct FinishedGame {
    /// Its number among the games of this viewer.
    #[wasm_bindgen(readonly)]
    pub number: u32,
    /// The file of its replay.
    #[wasm_bindgen(readonly)]
    pub replay: Vec<u8>,
}

/// A [`Player`] and its [`Painter`] in JavaScript's types.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Viewer {
    player: Player,
    painter: Painter,
    /// The RGBA bytes that a picture of their size starts from, in place of a background.
    backdrop: Vec<u8>,
}

fn within_limit(source: Source) -> Result<Source, Error> {
    let Ok(file) = source.effect(&Options::default()) else { return Ok(source) };
    let message = match (file.as_effect().room(), file.as_effect().prewarm_cost()) {
        (room, _) if room > MAX_CAPACITY => format!(
            "needs room for {room} particles, and this page stops at {MAX_CAPACITY}; \
             emit fewer, or set `capacity`"
        ),
        (_, cost) if cost > MAX_PREWARM => format!(
            "has a `prewarm` of {cost} seconds over all its particles, and this page stops at \
             {MAX_PREWARM}; emit fewer, or shorten it"
        ),
        _ => return Ok(source),
    };
    Err(Error::new(source.name(), message))
}

impl Viewer {
    fn load(&mut self, source: Result<Source, Error>, is_edit: bool) -> Option<Problem> {
        let how = if is_edit { Player::revise } else { Player::load };
        how(&mut self.player, source.and_then(within_limit));
        self.player.error().map(Problem::of)
    }
}

#[wasm_bindgen]
#[expect(missing_docs, reason = "the methods without are those of `Player`")]
impl Viewer {
    /// Plays the first scene of the gallery.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (first, _) = Source::gallery().next().unwrap_or_default();
        let player = Player::new(Source::built_in(first)?, Options::default())?;
        Ok(Self { player, painter: Painter::new(None), backdrop: Vec::new() })
    }

    /// The names of the built-in scenes.
    pub fn gallery() -> Vec<String> {
        Source::gallery().map(|(name, _)| name.into()).collect()
    }

    /// The file of a built-in scene, if it has one.
    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(name: &str) -> Option<String> {
        match Source::built_in(name).ok()? {
            Source::Pattern(file) => Some(file.text().into()),
            source => Some(source.effect(&Options::default()).ok()?.to_toml()),
        }
    }

    /// The rules file of the arena.
    #[wasm_bindgen(js_name = arenaRules)]
    pub fn arena_rules() -> String {
        pyrotick_scenes::arena::TOML.into()
    }

    /// Plays a built-in scene, or says why not.
    #[wasm_bindgen(js_name = loadBuiltIn)]
    pub fn load_built_in(&mut self, name: &str) -> Option<Problem> {
        self.load(Source::built_in(name), false)
    }

    /// Plays a file, or says why the last good one plays on. An edit of that may keep its particles.
    #[wasm_bindgen(js_name = loadFile)]
    pub fn load_file(
        &mut self,
        name: &str,
        bytes: &[u8],
        pictures: &mut Pictures,
        flip_y: bool,
        is_edit: bool,
    ) -> Option<Problem> {
        self.load(files::read(name, bytes, pictures, flip_y), is_edit)
    }

    /// Whether a Particle Designer file is playing.
    #[wasm_bindgen(js_name = isImported)]
    pub fn is_imported(&self) -> bool {
        matches!(self.player.source(), Source::Effect(file) if file.is_imported())
    }

    /// Whether that format leaves open which way is up.
    #[wasm_bindgen(js_name = canFlip)]
    pub fn can_flip(&self) -> bool {
        matches!(self.player.source(), Source::Effect(file) if file.can_flip())
    }

    /// The warnings of what is playing.
    pub fn warnings(&self) -> Vec<Problem> {
        self.player.source().warnings().iter().map(Problem::of).collect()
    }

    /// Whether a file is meant as a compiled one.
    #[wasm_bindgen(js_name = isCompiled)]
    pub fn is_compiled(name: &str, bytes: &[u8]) -> bool {
        pyrotick_formats::Ptk::is_meant(name, bytes)
    }

    /// Whether a file is meant as a replay. One that is but cannot be played is an error.
    #[wasm_bindgen(js_name = isReplay)]
    pub fn is_replay(name: &str, bytes: &[u8]) -> Result<bool, JsError> {
        let replay = Replay::is_meant(name, bytes).then(|| Replay::parse(name, bytes));
        Ok(replay.transpose().map_err(|error| JsError::new(error.message()))?.is_some())
    }

    /// The file of the game that [`Player::replay`] gives.
    pub fn replay(&self) -> Option<Vec<u8>> {
        self.player.replay().map(|replay| replay.to_bytes())
    }

    #[wasm_bindgen(js_name = takeFinishedGame)]
    pub fn take_finished_game(&mut self) -> Option<FinishedGame> {
        let (number, replay) = self.player.take_finished_game()?;
        Some(FinishedGame { number, replay: replay.to_bytes() })
    }

    /// The scene's own line of numbers, such as a game's score.
    pub fn details(&self) -> String {
        self.player.scene().details()
    }

    /// A line for each limit that the scene has met.
    pub fn troubles(&self) -> Vec<String> {
        self.player.scene().troubles()
    }

    #[wasm_bindgen(js_name = isGame)]
    pub fn is_game(&self) -> bool {
        self.player.is_game()
    }

    /// Whether the scene has the pointer as its target.
    #[wasm_bindgen(js_name = isPattern)]
    pub fn is_pattern(&self) -> bool {
        matches!(self.player.source(), Source::Pattern(_) | Source::Rules(_))
    }

    /// Whether the rank can change anything, which only a script lets it.
    #[wasm_bindgen(js_name = hasRank)]
    pub fn has_rank(&self) -> bool {
        match self.player.source() {
            Source::Rules(file) => file.script(0).is_some(),
            source => matches!(source, Source::Pattern(_)),
        }
    }

    pub fn rank(&self) -> f64 {
        self.player.rank()
    }

    #[wasm_bindgen(js_name = setRank)]
    pub fn set_rank(&mut self, rank: f64) {
        self.player.set_rank(rank);
    }

    #[wasm_bindgen(js_name = changeRank)]
    pub fn change_rank(&mut self, tenths: i8) {
        self.player.obey(Command::ChangeRank(tenths));
    }

    /// One line about what is playing.
    pub fn description(&self) -> String {
        let source = self.player.source();
        let description = match source {
            Source::Effect(file) => file.description(),
            Source::Pattern(file) => file.description(),
            Source::Rules(file) => file.description(),
            _ => Source::gallery().find(|(name, _)| *name == source.name()).unwrap_or_default().1,
        };
        description.into()
    }

    #[wasm_bindgen(js_name = togglePause)]
    pub fn toggle_pause(&mut self) {
        self.player.obey(Command::TogglePause);
    }

    pub fn step(&mut self) {
        self.player.obey(Command::Step);
    }

    pub fn rewind(&mut self, ticks: u32) {
        self.player.obey(Command::Rewind(ticks));
    }

    #[wasm_bindgen(js_name = slowDown)]
    pub fn slow_down(&mut self) {
        self.player.obey(Command::SlowDown);
    }

    pub fn reseed(&mut self) {
        self.player.obey(Command::Reseed);
    }

    /// Starts again, with the same seed unless it is given one.
    pub fn restart(&mut self, seed: Option<u64>) {
        match seed {
            Some(seed) => self.player.restart(seed),
            None => self.player.obey(Command::Restart),
        }
    }

    pub fn seek(&mut self, tick: f64) {
        self.player.go_to(tick as u64);
    }

    /// Runs a scene that has just started to a moment that makes a good still, and pauses there.
    #[wasm_bindgen(js_name = goToPoster)]
    pub fn go_to_poster(&mut self) {
        let (mut most, mut last_full) = (0, 1);
        for tick in 1..=POSTER_TICK {
            self.step();
            let status = self.player.scene().status();
            let count = status.particles + status.bullets;
            most = most.max(count);
            last_full = if 10 * count > 9 * most { tick } else { last_full };
            // A burst that has all but died away was at its best early on.
            let is_fading = tick == POSTER_TICK && count < most / 4;
            if status.is_finished || is_fading {
                return self
                    .player
                    .seek(tick.div_ceil(if is_fading { 8 } else { 3 }).min(last_full));
            }
        }
    }

    /// Puts the pointer at (`x`, `y`) of a picture of that size.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f64, y: f64, width: usize, height: usize) {
        let camera = self.painter.camera(self.player.scene(), [width, height]);
        self.player.point_at(Some(camera.to_world(Vec2::new(x, y))));
    }

    /// Says that the pointer is nowhere.
    #[wasm_bindgen(js_name = pointAway)]
    pub fn point_away(&mut self) {
        self.player.point_at(None);
    }

    /// Says that the button of that name is down, or up.
    #[wasm_bindgen(js_name = setButton)]
    pub fn set_button(&mut self, name: &str, is_down: bool) -> Result<(), JsError> {
        let Some((_, button)) = BUTTONS.into_iter().find(|(known, _)| *known == name) else {
            return Err(Error::unknown(name, "button", BUTTONS.map(|(known, _)| known)).into());
        };
        self.player.set_buttons(button, is_down);
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.player.advance(seconds)
    }

    /// Draws the scene, and returns where the pixels are.
    pub fn draw(&mut self, width: usize, height: usize) -> Result<*const u8, JsError> {
        let (scene, size) = (self.player.scene(), [width, height]);
        easel::paint(size, |bytes| {
            if self.backdrop.len() != bytes.len() {
                return self.painter.rgba(scene, self.player.fraction(), bytes, size);
            }
            bytes.copy_from_slice(&self.backdrop);
            self.painter.rgba_over(scene, self.player.fraction(), bytes, size);
        })
    }

    /// The point of the scene at the top left corner of a picture of that size, its zoom, and the width and
    /// height of the scene's frame.
    pub fn camera(&self, width: usize, height: usize) -> Vec<f64> {
        let scene = self.player.scene();
        let camera = self.painter.camera(scene, [width, height]);
        let view = [camera.offset().x, camera.offset().y, camera.zoom()].map(|part| part.to_f64());
        view.into_iter().chain(scene.frame().map(f64::from)).collect()
    }

    /// Sets the [`Lens`].
    pub fn look(&mut self, zoom: f64, x: f64, y: f64) {
        self.painter.lens =
            ([zoom, x, y] != [1.0, 0.0, 0.0]).then_some(Lens { zoom, shift: [x, y] });
    }

    /// Puts scenes on that picture, or else on that colour, or else on their own.
    #[wasm_bindgen(js_name = setBackground)]
    pub fn set_background(&mut self, color: &str, rgba: Vec<u8>) {
        (self.painter.background, self.backdrop) = (parse_color(color), rgba);
    }

    /// Shows scenes on so many LEDs across and down, or as their files say, or else with none.
    #[wasm_bindgen(js_name = setLeds)]
    pub fn set_leds(&mut self, size: &[u32], is_off: bool) {
        self.player.set_leds(LedOptions {
            size: size.first_chunk().copied(),
            background: None,
            is_off,
        });
    }

    #[wasm_bindgen(js_name = hideLayers)]
    pub fn hide_layers(&mut self, layers: Vec<usize>) {
        self.player.hide_layers(layers);
    }

    /// Three numbers for each layer: its particles, its drops, and the pixels that it fills.
    pub fn layers(&self) -> Vec<f64> {
        let layers = self.player.scene().layers().into_iter();
        layers
            .flat_map(|(counts, fill)| [counts.len as f64, counts.dropped as f64, fill.pixels])
            .collect()
    }

    /// Whether an effect is playing, and whether that never ends.
    #[wasm_bindgen(js_name = isEndless)]
    pub fn is_endless(&self) -> Option<bool> {
        Some(self.player.source().effect(&Options::default()).ok()?.as_effect().is_endless())
    }

    /// Whether the scene is on a light background.
    #[wasm_bindgen(js_name = isLight)]
    pub fn is_light(&self) -> bool {
        let [red, green, blue, alpha] = Color::to_f32(self.painter.background(self.player.scene()));
        (0.3 * red + 0.6 * green + 0.1 * blue) * alpha > 0.55
    }

    pub fn tick(&self) -> f64 {
        self.player.scene().status().tick as f64
    }

    /// The first and the last tick that can be returned to.
    pub fn history(&self) -> Vec<f64> {
        vec![self.player.first_tick() as f64, *self.player.history().end() as f64]
    }

    pub fn seed(&self) -> u64 {
        self.player.seed()
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.player.is_paused()
    }

    pub fn hud(&self, step_seconds: f64, draw_seconds: f64) -> String {
        self.player.hud(step_seconds, draw_seconds)
    }
}
