//! All the state of a game that is not in its battle.

use bytemuck::{Pod, Zeroable};
use pyrotick::combat::ActorId;
use pyrotick::{Fx, Vec2};

use super::Controls;

/// What a game is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// The title, which any control ends.
    Title,
    /// The stage.
    Playing,
    /// The last ship is lost.
    GameOver,
    /// The boss is beaten.
    Victory,
}

/// How long a bomb's blast spreads, and how fast in pixels a tick.
pub(super) const BLAST_TICKS: u32 = 60;
const BLAST_SPEED: u32 = 18;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Progress {
    /// Ticks since the seed was set, since the stage began, and since the screen changed.
    pub(super) tick: u32,
    pub(super) stage_tick: u32,
    pub(super) screen_tick: u32,
    screen: u32,
    /// Those of the last tick.
    controls: u32,
    pub(super) score: u32,
    pub(super) grazes: u32,
    /// With the ship that is flying.
    pub(super) lives: u32,
    pub(super) bombs: u32,
    pub(super) ship: ActorId,
    /// Ticks until a lost ship is replaced.
    pub(super) wreck_ticks: u32,
    /// Ticks for which the trigger has been held.
    pub(super) trigger_ticks: u32,
    /// What is left of the last bomb's blast.
    pub(super) blast_ticks: u32,
    pub(super) blast_centre: Vec2,
    pub(super) boss: ActorId,
    /// How many of the boss's phases are over.
    pub(super) phase: u32,
}

impl Progress {
    pub(super) const WORDS: usize = size_of::<Self>() / 4;

    pub(super) fn new() -> Self {
        Self { lives: 3, bombs: 3, ..Self::zeroed() }
    }

    pub(super) fn screen(&self) -> Screen {
        match self.screen {
            0 => Screen::Title,
            1 => Screen::Playing,
            2 => Screen::GameOver,
            _ => Screen::Victory,
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        (self.screen, self.screen_tick) = (screen as u32, 0);
    }

    pub(super) fn controls(&self) -> Controls {
        let [buttons, x, y, _] = self.controls.to_le_bytes();
        Controls::from_bytes([buttons, x, y]).unwrap_or_default()
    }

    pub(super) fn set_controls(&mut self, controls: Controls) {
        let [buttons, x, y] = controls.to_bytes();
        self.controls = u32::from_le_bytes([buttons, x, y, 0]);
    }

    /// Points count only while the stage is being played.
    pub(super) fn award(&mut self, points: u32) {
        if self.screen() == Screen::Playing {
            self.score = self.score.saturating_add(points);
        }
    }

    pub(super) fn blast_radius(&self) -> Option<Fx> {
        (self.blast_ticks > 0).then(|| ((BLAST_TICKS - self.blast_ticks) * BLAST_SPEED).into())
    }

    pub(super) fn words(&self) -> &[u32] {
        bytemuck::cast_slice(core::slice::from_ref(self))
    }

    /// `hash` with this state mixed in.
    pub(super) fn hashed(&self, hash: u64) -> u64 {
        self.words().iter().fold(hash, |hash, &word| mix(hash, word.into()))
    }
}

/// One to one in each argument, so no single change can go unseen.
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(27) ^ value).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
