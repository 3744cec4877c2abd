//! The shooter, flown by a person, the pilot or a replay, and recorded as it goes.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use pyrotick::{Color, Fx, Rect, Sprite, Sprites, Vec2};
use pyrotick_formats::zeroed_block;
use pyrotick_formats::{Error, Fit};
use pyrotick_scenes::shooter::{Controls, FRAME, Screen, Shooter};

use crate::replay::{CHECK_TICKS, MAX_TICKS, Replay};
use crate::scene::{Buttons, Input, Scene, Status, fitted_frame};

/// The state that is kept beside the game's.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Seat {
    /// 1 once a person has pressed anything.
    is_taken: u32,
    /// The first checked tick at which the replay differed, or 0.
    differs_at: u32,
    /// Where a drag was in the last tick, and how much of it the ship has yet to fly.
    pointer: Vec2,
    slack: Vec2,
}

const SEAT_WORDS: usize = size_of::<Seat>() / 4;

impl Seat {
    fn controls(&mut self, input: &Input) -> Controls {
        // A tap that was over before the tick still counts.
        let down = input.held | input.pressed;
        let axis = |less, more| i8::MAX * (i8::from(down.has(more)) - i8::from(down.has(less)));
        let keys = Controls {
            stick: [axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN)],
            fire: down.has(Buttons::FIRE | Buttons::GRAB),
            slow: down.has(Buttons::SLOW),
            bomb: down.has(Buttons::BOMB | Buttons::BURST),
        };
        let pointer = input.pointer.unwrap_or(self.pointer);
        let moved = pointer - std::mem::replace(&mut self.pointer, pointer);
        if !down.has(Buttons::GRAB) || input.pressed.has(Buttons::GRAB) || keys.stick != [0; 2] {
            self.slack = Vec2::ZERO;
            return keys;
        }
        let controls = keys.steering(self.slack + moved);
        self.slack += moved - controls.motion();
        controls
    }
}

#[derive(Debug)]
pub(crate) struct GameScene {
    shooter: Shooter<Vec<u32>>,
    frame: [u32; 2],
    seat: Seat,
    /// The replay that is being watched.
    script: Option<Arc<Replay>>,
    /// Each tick has its place in it, so a rewind loses nothing and playing on writes over what
    /// followed. It has no checksum of the last tick.
    recording: Replay,
}

/// Puts `item` at `index` of a list that is at least that long.
fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}

impl GameScene {
    pub(crate) fn new(name: &str, fit: &Fit, script: Option<Arc<Replay>>) -> Result<Self, Error> {
        let frame = fitted_frame(name, FRAME.map(f64::from), fit)?;
        let mut failure = None;
        let mut block_of = |words| zeroed_block(name, words).map_err(|error| failure = Some(error));
        let shooter = Shooter::new(fit.capacity, |words| block_of(words).unwrap_or_default());
        if let Some(error) = failure {
            return Err(error);
        }
        Ok(Self {
            shooter: shooter.map_err(|error| Error::new(name, error.to_string()))?,
            frame,
            seat: Seat::zeroed(),
            script,
            recording: Replay::default(),
        })
    }

    fn tick(&self) -> usize {
        self.shooter.game().tick() as usize
    }

    fn controls(&mut self, input: &Input) -> Controls {
        if let Some(script) = &self.script {
            return script.controls.get(self.tick()).copied().unwrap_or_default();
        }
        self.seat.is_taken |= u32::from(self.yields_to(input));
        if self.seat.is_taken == 0 {
            self.shooter.game().pilot()
        } else {
            self.seat.controls(input)
        }
    }

    fn is_at_ending(&self) -> bool {
        matches!(self.shooter.game().screen(), Screen::GameOver | Screen::Victory)
    }

    /// Whether `input` would make the game leave its ending for another round. Only the game knows
    /// when it listens again, so a copy of it is asked.
    fn would_play_again(&self, input: &Input) -> bool {
        let controls = { self.seat }.controls(input);
        self.is_at_ending() && controls.fire && {
            let mut game = self.shooter.game().clone();
            game.step(controls);
            game.screen() == Screen::Playing
        }
    }

    fn caption(&self) -> String {
        match (&self.script, self.seat) {
            (Some(_), Seat { differs_at: 0, .. }) => "REPLAY".into(),
            (Some(_), Seat { differs_at, .. }) => format!("REPLAY DIFFERS AT TICK {differs_at}"),
            (None, Seat { is_taken: 0, .. }) if self.shooter.game().screen() == Screen::Playing => {
                "DEMO: PRESS Z OR TOUCH TO PLAY".into()
            }
            _ => String::new(),
        }
    }
}

impl Scene for GameScene {
    fn frame(&self) -> [u32; 2] {
        self.frame
    }

    fn view(&self) -> Rect {
        Rect::between((0, 0), FRAME)
    }

    fn background(&self) -> Color {
        self.shooter.background()
    }

    fn restart(&mut self, seed: u64) {
        let seed = self.script.as_ref().map_or(seed, |script| script.seed);
        self.shooter.restart(seed);
        (self.seat, self.recording) = (Seat::zeroed(), Replay { seed, ..Replay::default() });
    }

    fn step(&mut self, input: &Input) {
        let controls = self.controls(input);
        self.shooter.step(controls);
        let tick = self.tick();
        if tick <= MAX_TICKS {
            put(&mut self.recording.controls, tick - 1, controls);
            if tick.is_multiple_of(CHECK_TICKS) {
                let checksum = self.checksum();
                put(&mut self.recording.checksums, tick / CHECK_TICKS - 1, checksum);
            }
        }
        let recorded = self.script.as_ref().and_then(|script| script.checksum_at(tick));
        if self.seat.differs_at == 0 && recorded.is_some_and(|recorded| recorded != self.checksum())
        {
            self.seat.differs_at = tick as u32;
        }
    }

    fn status(&self) -> Status {
        let game = self.shooter.game();
        Status {
            tick: game.tick().into(),
            is_finished: match &self.script {
                Some(script) => self.tick() >= script.controls.len(),
                None => game.is_finished(),
            },
            is_played: self.seat.is_taken != 0,
            differs_at: (self.seat.differs_at != 0).then_some(self.seat.differs_at.into()),
            ..Status::of_battle(game.battle(), self.shooter.particles())
        }
    }

    fn details(&self) -> String {
        let game = self.shooter.game();
        format!("score {}  ships {}  bombs {}", game.score(), game.lives(), game.bombs())
    }

    fn checksum(&self) -> u64 {
        self.shooter.game().checksum()
    }

    fn snapshot_len(&self) -> usize {
        self.shooter.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        let mut snapshot = bytemuck::cast_slice(&[self.seat]).to_vec();
        snapshot.resize(SEAT_WORDS + self.shooter.snapshot_len(), 0);
        self.shooter
            .save(&mut snapshot[SEAT_WORDS..])
            .expect("it has the length that was asked for");
        snapshot
    }

    fn restore(&mut self, snapshot: &[u32]) {
        let (seat, rest) = snapshot.split_at(SEAT_WORDS);
        self.seat = bytemuck::cast_slice(seat)[0];
        self.shooter.restore(rest).expect("this scene saved it");
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        match self.script {
            Some(_) => show(&self.shooter.replay_picture(fraction, &self.caption())),
            None => show(&self.shooter.picture(fraction, &self.caption())),
        }
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        crate::scene::for_each_particle(self.shooter.particles(), visit);
    }

    fn for_each_bullet(&self, visit: &mut dyn FnMut(Vec2)) {
        self.shooter.game().battle().bullets().for_each(|bullet| visit(bullet.position()));
    }

    fn yields_to(&self, input: &Input) -> bool {
        // Shift is also part of many shortcuts.
        let is_pressed = input.pressed.without(Buttons::SLOW) != Buttons::NONE;
        match (&self.script, self.seat.is_taken) {
            (Some(_), _) => false,
            (None, 0) => is_pressed,
            (None, _) => self.would_play_again(input),
        }
    }

    fn replay(&self) -> Option<Replay> {
        let Replay { seed, controls, checksums, .. } = &self.recording;
        let ticks = self.tick().min(MAX_TICKS);
        let mut checksums = checksums[..ticks / CHECK_TICKS].to_vec();
        checksums.extend((!ticks.is_multiple_of(CHECK_TICKS)).then(|| self.checksum()));
        Some(Replay {
            seed: *seed,
            controls: controls[..ticks].to_vec(),
            checksums,
            has_ending: self.is_at_ending(),
        })
    }
}
