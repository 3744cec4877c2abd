//! One tick of gameplay.

use pyrotick::combat::{Actor, ActorKind, Battle, Blow, Event, Party};
use pyrotick::script::{Script, Scripts};
use pyrotick::{Error, SnapshotError, Vec2};

use super::boss::{self, PHASES, SCRIPT_ROOM, SCRIPTS};
use super::cast::{FOES, HERO, RULES};
use super::progress::{Progress, Screen};
use super::waves::{Badge, WAVES};
use super::{Controls, SECOND};

/// How many words of blocks a [`Game`] asks for in all.
pub const GAME_WORDS: usize = RULES.words() + SCRIPT_ROOM.words();

/// How long an ending ignores the trigger, which may still be held, and how long it lasts.
pub(super) const ENDING_DEAF_TICKS: u32 = 2 * SECOND;
const ENDING_TICKS: u32 = 8 * SECOND;

/// A snapshot starts with the progress and a hash of it, and the length of the battle's part.
const HEAD_WORDS: usize = Progress::WORDS + 2;

/// Something to be shown, and where. Gameplay never hears back.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    /// A hit on an enemy, and whether it found its weakness.
    Hit {
        is_strong: bool,
    },
    Kill {
        race: u8,
        is_heavy: bool,
    },
    Graze,
    Cancel,
    Pickup,
    Wreck,
}

pub(super) type Cues<'a> = &'a mut dyn FnMut(Cue, Vec2);

/// The gameplay, with no particles.
#[derive(Clone, Debug)]
pub struct Game<B: AsRef<[u32]> + AsMut<[u32]>> {
    pub(super) battle: Battle<'static, B>,
    scripts: Scripts<&'static [Script<'static>], B>,
    pub(super) progress: Progress,
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Game<B> {
    /// A game at its title, with seed 0. `block_of` is asked for blocks, each by its length in words.
    ///
    /// # Errors
    ///
    /// A block is too small.
    pub fn new(mut block_of: impl FnMut(usize) -> B) -> Result<Self, Error> {
        let battle = Battle::new(RULES, block_of(RULES.words()))?;
        let scripts = Scripts::new(SCRIPTS, SCRIPT_ROOM, block_of(SCRIPT_ROOM.words()))?;
        let mut game = Self { battle, scripts, progress: Progress::new() };
        game.restart(0);
        Ok(game)
    }

    /// Goes back to the title and tick 0, with this seed.
    pub fn restart(&mut self, seed: u64) {
        self.battle.restart(seed);
        self.scripts.restart();
        self.progress = Progress::new();
        self.launch_ship();
    }

    /// Runs one tick, of which there are 60 to the second.
    pub fn step(&mut self, controls: Controls) {
        self.step_with_cues(controls, &mut |_, _| {});
    }

    pub(super) fn step_with_cues(&mut self, controls: Controls, cues: Cues<'_>) {
        self.turn_screen(controls);
        if self.screen() == Screen::Playing {
            self.send_foes();
        }
        if self.screen() != Screen::Title {
            self.progress.stage_tick = self.progress.stage_tick.saturating_add(1);
        }
        self.fly_ship(controls, cues);
        self.steer_foes(cues);
        self.run_script();
        self.scripts.step(&mut self.battle);
        while let Some(event) = self.battle.next_event() {
            self.react(event, cues);
        }
        self.progress.set_controls(controls);
        self.progress.tick = self.progress.tick.saturating_add(1);
        self.progress.screen_tick = self.progress.screen_tick.saturating_add(1);
    }

    fn turn_screen(&mut self, controls: Controls) {
        let Progress { tick, screen_tick, .. } = self.progress;
        let is_pressed = controls.fire && !self.progress.controls().fire;
        match self.screen() {
            Screen::Title if controls != Controls::NONE => self.progress.show(Screen::Playing),
            Screen::GameOver | Screen::Victory
                if is_pressed && screen_tick >= ENDING_DEAF_TICKS =>
            {
                let seed = self.battle.random().bits();
                self.restart(seed);
                self.progress.tick = tick;
                self.progress.show(Screen::Playing);
            }
            _ => {}
        }
    }

    fn send_foes(&mut self) {
        let tick = self.progress.stage_tick;
        for (number, wave) in (0..).zip(WAVES) {
            for (member, place) in wave.due(tick) {
                let jitter = self.battle.random().between(-8, 8);
                let badge = Badge { wave: number, member, hit_at: 0 };
                if let Some(foe) = self.battle.spawn(wave.kind, place + (0, jitter)) {
                    self.battle.edit_actor(foe, |foe| foe.set_data(badge.to_data()));
                }
            }
        }
        if tick == boss::ENTRANCE {
            self.begin_phase(boss::GATE);
        }
    }

    fn begin_phase(&mut self, place: Vec2) {
        let phase = PHASES.get(self.progress.phase as usize);
        if let Some(boss) = phase.and_then(|phase| self.battle.spawn(&phase.kind, place)) {
            self.battle.edit_actor(boss, |boss| boss.set_data(Badge::BOSS.to_data()));
            self.progress.boss = boss;
        }
    }

    fn run_script(&mut self) {
        let script = PHASES.get(self.progress.phase as usize).and_then(|phase| phase.script);
        if let Some(script) = script.filter(|_| self.scripts.shooter_count() == 0) {
            self.scripts.start(script, self.progress.boss);
        }
    }

    fn steer_foes(&mut self, cues: Cues<'_>) {
        let ship = self.ship_position().unwrap_or_default();
        let phase = PHASES.get(self.progress.phase as usize);
        self.battle.edit_actors(|actor| {
            if actor.kind().team() != FOES {
                return;
            }
            match (Badge::from_data(actor.data()).wave(), phase) {
                (Some(wave), _) => wave.steer(actor, ship),
                (None, Some(phase)) => phase.steer(actor),
                (None, None) => burn(actor, cues),
            }
        });
    }

    fn react(&mut self, event: Event<'_>, cues: Cues<'_>) {
        match event {
            Event::Hit(blow) if blow.target.kind.team() == FOES => self.flinch(&blow, cues),
            Event::Kill(blow) if blow.target.kind.team() == HERO => {
                self.lose_ship(blow.target.position, cues);
            }
            Event::Kill(blow) => self.reward_kill(&blow.target, cues),
            Event::Graze { shot, .. } => {
                self.progress.grazes = self.progress.grazes.saturating_add(1);
                self.progress.award(50);
                cues(Cue::Graze, self.ship_position().unwrap_or(shot.position));
            }
            Event::Pickup { pickup, .. } => {
                self.progress.award(1_000);
                cues(Cue::Pickup, pickup.position);
            }
            Event::ActorExpired(actor) if actor.id == self.progress.boss => {
                self.end_phase(actor.position, cues);
            }
            // Any earlier phase has been replaced by now.
            Event::Buried(actor) if actor.id == self.progress.boss => {
                cues(Cue::Wreck, actor.position);
                if self.screen() == Screen::Playing {
                    self.progress.award(20_000 * self.progress.lives + 5_000 * self.progress.bombs);
                    self.progress.show(Screen::Victory);
                }
            }
            _ => {}
        }
    }

    fn flinch(&mut self, blow: &Blow<'_>, cues: Cues<'_>) {
        self.battle.edit_actor(blow.target.id, |foe| {
            let badge = Badge { hit_at: foe.age_ticks() as u16, ..Badge::from_data(foe.data()) };
            foe.set_data(badge.to_data());
        });
        self.progress.award(blow.damage);
        cues(Cue::Hit { is_strong: blow.damage > 10 }, blow.position);
    }

    fn reward_kill(&mut self, foe: &Party<'_>, cues: Cues<'_>) {
        let (badge, race) = (Badge::from_data(foe.data), foe.kind.race_number());
        let is_heavy = badge.wave().is_none_or(|wave| wave.is_heavy());
        cues(Cue::Kill { race, is_heavy }, foe.position);
        let (points, reward) = match badge.wave() {
            Some(wave) => (wave.points(), wave.reward_of(badge.member)),
            None => (25_000, PHASES.get(self.progress.phase as usize).and_then(|it| it.reward)),
        };
        self.progress.award(points);
        if let Some(reward) = reward {
            self.drop_box(reward, foe.position);
        }
        if foe.id == self.progress.boss {
            self.end_phase(foe.position, cues);
        }
    }

    fn drop_box(&mut self, reward: &ActorKind<'_>, place: Vec2) {
        if let Some(reward) = self.battle.spawn(reward, place) {
            self.battle.edit_actor(reward, |reward| reward.set_velocity((-110, 0)));
        }
    }

    fn end_phase(&mut self, place: Vec2, cues: Cues<'_>) {
        let cancelled = self.battle.cancel(FOES, |shot| cues(Cue::Cancel, shot.position));
        self.progress.award(10 * cancelled as u32);
        self.progress.phase += 1;
        self.begin_phase(place);
    }
}

/// Lets explosions wander over the boss as it dies.
fn burn(boss: &Actor<'_>, cues: Cues<'_>) {
    let age = boss.age_ticks();
    if age.is_multiple_of(6) {
        let mut dice = pyrotick::Random::new(age.into());
        let place = boss.position() + Vec2::polar(dice.between(20, 110), dice.angle());
        cues(Cue::Kill { race: dice.below(3) as u8, is_heavy: age.is_multiple_of(36) }, place);
    }
}

/// # Its state
impl<B: AsRef<[u32]> + AsMut<[u32]>> Game<B> {
    /// How many ticks have run.
    pub fn tick(&self) -> u32 {
        self.progress.tick
    }

    /// What it is showing.
    pub fn screen(&self) -> Screen {
        self.progress.screen()
    }

    /// Whether an ending has been shown for long enough.
    pub fn is_finished(&self) -> bool {
        matches!(self.screen(), Screen::GameOver | Screen::Victory)
            && self.progress.screen_tick >= ENDING_TICKS
    }

    /// The score.
    pub fn score(&self) -> u32 {
        self.progress.score
    }

    /// How many bullets have nearly hit.
    pub fn grazes(&self) -> u32 {
        self.progress.grazes
    }

    /// The ships that are left, with the one that is flying.
    pub fn lives(&self) -> u32 {
        self.progress.lives
    }

    /// The bombs that are left.
    pub fn bombs(&self) -> u32 {
        self.progress.bombs
    }

    /// Its bullets and actors.
    ///
    /// No part of the API: only Pyrotick's own crates may use it.
    #[doc(hidden)]
    pub fn battle(&self) -> &Battle<'static, B> {
        &self.battle
    }

    /// The gameplay checksum, which is the same on every target.
    pub fn checksum(&self) -> u64 {
        self.progress.hashed(self.scripts.checksum_with(&self.battle))
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        HEAD_WORDS + self.battle.snapshot_len() + self.scripts.snapshot_len()
    }

    /// Copies the state into `snapshot`, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len).
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        let (needed, given) = (self.snapshot_len(), snapshot.len());
        let snapshot = snapshot.get_mut(..needed).ok_or(SnapshotError::too_small(needed, given))?;
        let battle = self.battle.save(&mut snapshot[HEAD_WORDS..])?;
        let (progress, seals) = snapshot[..HEAD_WORDS].split_at_mut(self.progress.words().len());
        progress.copy_from_slice(self.progress.words());
        seals.copy_from_slice(&[self.progress.hashed(1) as u32, battle as u32]);
        self.scripts.save(&mut snapshot[HEAD_WORDS + battle..])?;
        Ok(needed)
    }

    /// Goes back to the state that was saved at the front of `snapshot`.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged, or is of another version. Nothing is changed.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let (&[progress @ .., hash, battle_words], rest) =
            snapshot.split_first_chunk::<HEAD_WORDS>().ok_or(SnapshotError::Damaged)?;
        let progress: Progress = bytemuck::cast(progress);
        if progress.hashed(1) as u32 != hash {
            return Err(SnapshotError::Damaged);
        }
        let (battle, scripts) =
            rest.split_at_checked(battle_words as usize).ok_or(SnapshotError::Damaged)?;
        self.scripts.check_snapshot(scripts)?;
        self.battle.restore(battle)?;
        self.scripts.restore(scripts)?;
        self.progress = progress;
        Ok(())
    }
}
