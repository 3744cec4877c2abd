mod revising;

use std::ops::RangeInclusive;

use pyrotick::{Clock, Fx, Vec2};
use pyrotick_formats::Error;

use crate::history::History;
use crate::pattern_scene::DEFAULT_RANK;
use crate::replay::Replay;
use crate::scene::{Buttons, Input, Scene, TICK_RATE};
use crate::source::{Options, Source};

/// How long a finished scene rests before it starts again.
const REST_TICKS: u32 = TICK_RATE / 2;

/// Room in each layer for the bursts that a person fires.
const SPARE_ROOM: u32 = 600;

/// The slowest speed is one in this many.
const MAX_SLOWNESS: u32 = 16;

/// Something that a person asks of a [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Pauses, or goes on.
    TogglePause,
    /// Pauses, and runs one tick.
    Step,
    /// Pauses, and goes back this many ticks.
    Rewind(u32),
    /// Halves the speed, and goes back to full speed after the slowest.
    SlowDown,
    /// Starts again with the same seed.
    Restart,
    /// Starts again with the next seed.
    Reseed,
    /// Changes the rank of patterns by this many tenths.
    ChangeRank(i8),
}

/// Runs a scene in real time for a person who watches, steers and edits it.
#[derive(Debug)]
pub struct Player {
    source: Source,
    options: Options,
    scene: Box<dyn Scene>,
    history: History,
    clock: Clock,
    is_paused: bool,
    slowness: u32,
    hidden_layers: Vec<usize>,
    /// Presses stay in it until a tick has seen them, however short they were.
    input: Input,
    rested_ticks: u32,
    error: Option<Error>,
    /// The last game that a person played before the scene that is running.
    played: Option<Replay>,
    /// How many games a person has finished, and whether the one that is running is the last of them.
    finished_count: u32,
    is_counted: bool,
    /// The last of them, until [`take_finished_game`](Self::take_finished_game) is called.
    finished: Option<Replay>,
}

impl Player {
    /// Starts to play `source`.
    ///
    /// # Errors
    ///
    /// As [`Source::start`].
    pub fn new(source: Source, mut options: Options) -> Result<Self, Error> {
        options.fit.spare = Some(SPARE_ROOM);
        let scene = source.start(&options)?;
        Ok(Self {
            history: History::starting_at(&*scene),
            scene,
            source,
            options,
            clock: Clock::new(TICK_RATE),
            is_paused: false,
            slowness: 1,
            hidden_layers: Vec::new(),
            input: Input::default(),
            rested_ticks: 0,
            error: None,
            played: None,
            finished_count: 0,
            is_counted: false,
            finished: None,
        })
    }

    /// Plays another source. If it is broken, the last good one plays on and
    /// [`error`](Self::error) says why.
    pub fn load(&mut self, source: Result<Source, Error>) {
        match source.and_then(|source| Ok((source.start(&self.options)?, source))) {
            Ok((scene, source)) => {
                self.keep_replay();
                (self.scene, self.source, self.error) = (scene, source, None);
                self.scene.hide_layers(&self.hidden_layers);
                self.begin();
            }
            Err(error) => self.error = Some(error),
        }
    }

    /// Like [`load`](Self::load), for a new version of what is playing. An effect keeps its living
    /// particles, unless the change could then not be seen.
    pub fn edit(&mut self, source: Result<Source, Error>) {
        let file = source.as_ref().ok().and_then(|source| source.effect(&self.options).ok());
        match (source, file) {
            (Ok(source), Some(file)) if self.scene.retune(&file) => self.go_on_as(source),
            (source, _) => self.load(source),
        }
    }

    /// Takes `source` as that of the scene, which has been retuned to it.
    fn go_on_as(&mut self, source: Source) {
        (self.source, self.error) = (source, None);
        self.begin();
    }

    /// Does what `command` says.
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::TogglePause => self.is_paused = !self.is_paused,
            Command::Step => {
                self.is_paused = true;
                self.step();
            }
            Command::Rewind(ticks) => {
                self.seek(self.scene.status().tick.saturating_sub(ticks.into()));
            }
            Command::SlowDown => {
                self.slowness = if self.slowness < MAX_SLOWNESS { 2 * self.slowness } else { 1 }
            }
            Command::Restart => self.restart(self.options.seed),
            Command::Reseed => self.restart(self.options.seed.wrapping_add(1)),
            Command::ChangeRank(tenths) => {
                self.set_rank(((10.0 * self.rank()).round() + f64::from(tenths)) / 10.0);
            }
        }
    }

    /// Starts again with `seed`.
    pub fn restart(&mut self, seed: u64) {
        self.keep_replay();
        self.options.seed = seed;
        self.scene.restart(seed);
        self.begin();
    }

    fn keep_replay(&mut self) {
        if self.scene.status().is_played {
            self.look_for_ending();
            self.played = self.replay();
        }
    }

    fn look_for_ending(&mut self) {
        let finished = self.scene.replay().filter(|replay| replay.has_ending);
        self.finished_count += u32::from(finished.is_some() && !self.is_counted);
        self.is_counted = finished.is_some();
        self.finished = finished.or(self.finished.take());
    }

    /// The last game that a person played, or else the one that is running. What was rewound is not
    /// in it, and a game that was only started does not take the place of an earlier one.
    pub fn replay(&self) -> Option<Replay> {
        let running = self.scene.replay();
        let is_false_start = running.as_ref().is_some_and(Replay::is_false_start);
        let earlier = self.played.as_ref().filter(|earlier| {
            !self.scene.status().is_played || is_false_start && !earlier.is_false_start()
        });
        earlier.cloned().or(running)
    }

    /// A game that a person has played to its end, and its number from 1. While its ending shows,
    /// it is given again each second under that number, that much longer.
    pub fn take_finished_game(&mut self) -> Option<(u32, Replay)> {
        Some((self.finished_count, self.finished.take()?))
    }

    fn begin(&mut self) {
        (self.rested_ticks, self.is_counted) = (0, false);
        self.history = History::starting_at(&*self.scene);
    }

    /// The ticks that [`seek`](Self::seek) can return to: up to a minute of them.
    pub fn history(&self) -> RangeInclusive<u64> {
        self.history.ticks()
    }

    /// Pauses at `tick`, or as near as the history reaches. Playing on drops what came after it.
    pub fn seek(&mut self, tick: u64) {
        (self.is_paused, self.rested_ticks) = (true, 0);
        self.history.seek(&mut *self.scene, tick);
    }

    /// Says where the pointer is in the scene's frame, if it is anywhere.
    pub fn point_at(&mut self, pointer: Option<Vec2>) {
        self.input.pointer = pointer;
    }

    /// The rank that patterns play at.
    pub fn rank(&self) -> f64 {
        self.input.rank.map_or(self.options.rank.unwrap_or(DEFAULT_RANK), |rank| rank.to_f64())
    }

    /// Sets that, from 0 to 1, for the next tick and on.
    pub fn set_rank(&mut self, rank: f64) {
        self.input.rank = Some(rank.clamp(0.0, 1.0).into());
    }

    /// Says that `buttons` are down, or up. A pause ends at a press that starts a game, and a
    /// paused game forgets any other press that is over before its next tick.
    pub fn set_buttons(&mut self, buttons: Buttons, are_down: bool) {
        let is_paused_game = self.is_paused && self.is_game();
        let Input { held, pressed, .. } = &mut self.input;
        if are_down {
            let is_trigger = buttons.without(*held).has(Buttons::FIRE | Buttons::GRAB);
            (*pressed, *held) = (*pressed | buttons.without(*held), *held | buttons);
            self.is_paused &= !(is_trigger && self.scene.yields_to(&self.input));
        } else {
            *held = held.without(buttons);
            if is_paused_game {
                *pressed = pressed.without(buttons);
            }
        }
    }

    /// Lets time pass, with bounded catch-up, and returns how many ticks ran.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        if self.is_paused {
            return 0;
        }
        let ticks = self.clock.advance(seconds / f64::from(self.slowness));
        (0..ticks).for_each(|_| self.step());
        ticks
    }

    fn step(&mut self) {
        if self.scene.yields_to(&self.input) {
            self.obey(Command::Restart);
            // To the new game, whatever is down has just been pressed.
            self.input.pressed = self.input.pressed | self.input.held;
        }
        self.history.record(&*self.scene, self.input);
        self.scene.step(&self.input);
        self.input.pressed = Buttons::NONE;
        let status = self.scene.status();
        if status.is_played && status.tick.is_multiple_of(TICK_RATE.into()) {
            self.look_for_ending();
        }
        self.rested_ticks = if status.is_finished { self.rested_ticks + 1 } else { 0 };
        if self.rested_ticks > REST_TICKS {
            self.obey(Command::Restart);
        }
    }

    /// The scene, to draw.
    pub fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    /// How far through the last tick to draw the scene.
    pub fn fraction(&self) -> Fx {
        if self.is_paused { Fx::ONE } else { self.clock.fraction() }
    }

    /// Whether the scene takes a game's buttons.
    pub fn is_game(&self) -> bool {
        matches!(self.source, Source::Shooter | Source::Arena)
    }

    /// What is playing.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The seed that is playing.
    pub fn seed(&self) -> u64 {
        self.source.replay().map_or(self.options.seed, Replay::seed)
    }

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Why the last [`load`](Self::load) failed, if it did.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// The lines of the HUD, given how long a step and a frame's drawing take.
    pub fn hud(&self, step_seconds: f64, draw_seconds: f64) -> String {
        let status = self.scene.status();
        let pace = match (self.is_paused, self.slowness) {
            (true, _) => "  paused".into(),
            (false, 1) => String::new(),
            (false, slowness) => format!("  1/{slowness} speed"),
        };
        let own = match self.source {
            Source::Pattern(_) | Source::Rules(_) => {
                format!("\nrank {:.2}  {}", self.rank(), self.scene.details())
            }
            _ => String::new(),
        };
        format!(
            "{}  seed {}  tick {}{pace}\nlive {} of {}  dropped {}{own}\nstep {:.3} ms  draw {:.2} ms",
            self.source.name(),
            self.seed(),
            status.tick,
            status.particles + status.bullets,
            status.capacity,
            status.dropped,
            step_seconds * 1e3,
            draw_seconds * 1e3,
        )
    }
}
