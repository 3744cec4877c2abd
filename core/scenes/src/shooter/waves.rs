//! Who comes when, and how they fly.

use pyrotick::combat::{Actor, ActorKind};
use pyrotick::{Angle, Fx, Vec2};

use self::Flight::{Dive, Hold, Swoop, Weave};
use super::SECOND;
use super::cast::{
    DART, DREADNOUGHT, FAN_BOX, GEODE, GUNSHIP, LANES_BOX, MOTH, QUEEN, SHARD, SHIELD_BOX, WASP,
};

/// The ticks of the stage at which the hive, the forge and the prism take over.
pub(super) const ACTS: [u32; 3] = [0, 35 * SECOND, 72 * SECOND];

pub(super) const WAVES: &[Wave] = &[
    Wave::of(&MOTH, 0.3, 150, Weave(50)).file(7, 0.35, 0),
    Wave::of(&MOTH, 2.5, 360, Weave(-50)).file(7, 0.35, 0).dropping(&FAN_BOX),
    Wave::of(&WASP, 6.0, 110, Dive).file(4, 0.5, 95),
    Wave::of(&MOTH, 9.0, 50, Swoop(-34)).file(8, 0.25, 0),
    Wave::of(&MOTH, 10.0, 458, Swoop(34)).file(8, 0.25, 0),
    Wave::of(&QUEEN, 13.0, 254, Hold(760, 9)).dropping(&LANES_BOX),
    Wave::of(&MOTH, 16.0, 70, Weave(30)).file(6, 0.5, 0),
    Wave::of(&MOTH, 16.0, 438, Weave(-30)).file(6, 0.5, 0),
    Wave::of(&WASP, 21.0, 440, Dive).file(6, 0.35, -74),
    Wave::of(&QUEEN, 24.0, 140, Hold(780, 8)).file(2, 0.9, 228),
    Wave::of(&MOTH, 27.0, 254, Weave(150)).file(12, 0.3, 0),
    // The forge.
    Wave::of(&DART, 36.5, 254, Swoop(0)).file(5, 0.2, -46),
    Wave::of(&DART, 36.7, 300, Swoop(0)).file(4, 0.2, 46),
    Wave::of(&GUNSHIP, 39.0, 130, Hold(800, 7)).file(2, 0.5, 248).dropping(&FAN_BOX),
    Wave::of(&DART, 43.0, 40, Swoop(-26)).file(7, 0.25, 0),
    Wave::of(&DART, 44.5, 468, Swoop(26)).file(7, 0.25, 0),
    Wave::of(&GUNSHIP, 47.0, 90, Hold(820, 7)).file(3, 0.8, 164).dropping(&LANES_BOX),
    Wave::of(&DART, 52.0, 460, Swoop(0)).file(9, 0.3, -52),
    Wave::of(&DREADNOUGHT, 56.0, 254, Hold(780, 13)).dropping(&SHIELD_BOX),
    Wave::of(&DART, 61.0, 40, Swoop(-10)).file(5, 0.8, 0),
    Wave::of(&DART, 61.4, 468, Swoop(10)).file(5, 0.8, 0),
    Wave::of(&DART, 67.0, 60, Swoop(0)).file(8, 0.25, 56),
    // The prism.
    Wave::of(&SHARD, 73.5, 254, Weave(140)).file(6, 0.4, 0),
    Wave::of(&SHARD, 73.7, 254, Weave(-140)).file(6, 0.4, 0).dropping(&FAN_BOX),
    Wave::of(&GEODE, 78.0, 254, Hold(740, 8)),
    Wave::of(&SHARD, 81.0, 50, Swoop(-34)).file(6, 0.4, 0),
    Wave::of(&SHARD, 83.0, 458, Swoop(34)).file(6, 0.4, 0),
    Wave::of(&GEODE, 86.0, 130, Hold(790, 9)).file(2, 0.6, 248),
    Wave::of(&MOTH, 90.0, 254, Weave(90)).file(8, 0.3, 0),
    Wave::of(&GUNSHIP, 94.0, 70, Hold(840, 6)).file(2, 0.0, 368),
    Wave::of(&GEODE, 95.0, 254, Hold(740, 7)).dropping(&LANES_BOX),
    Wave::of(&WASP, 99.0, 100, Dive).file(4, 0.4, 102),
];

#[derive(Clone, Copy)]
enum Flight {
    /// Crosses the field, swinging this far down and up.
    Weave(i32),
    /// Crosses it fast, turning this many degrees a second clockwise.
    Swoop(i32),
    /// Hovers, and then flies at the ship.
    Dive,
    /// Stays at this x for this many seconds.
    Hold(i32, u32),
}

/// Enemies of one kind that come in from the right, one after another.
pub(super) struct Wave {
    pub(super) kind: &'static ActorKind<'static>,
    first_tick: u32,
    count: u32,
    gap_ticks: u32,
    y: i32,
    y_step: i32,
    flight: Flight,
    /// What the last of them leaves behind.
    reward: Option<&'static ActorKind<'static>>,
}

const fn ticks(seconds: f64) -> u32 {
    (seconds * SECOND as f64 + 0.5) as u32
}

impl Wave {
    const fn of(kind: &'static ActorKind<'_>, second: f64, y: i32, flight: Flight) -> Self {
        let first_tick = ticks(second);
        Self { kind, first_tick, count: 1, gap_ticks: 0, y, y_step: 0, flight, reward: None }
    }

    const fn file(self, count: u32, gap_seconds: f64, y_step: i32) -> Self {
        Self { count, gap_ticks: ticks(gap_seconds), y_step, ..self }
    }

    const fn dropping(self, reward: &'static ActorKind<'_>) -> Self {
        Self { reward: Some(reward), ..self }
    }

    /// The number and the place of each member that comes at this tick of the stage.
    pub(super) fn due(&self, tick: u32) -> impl Iterator<Item = (u8, Vec2)> {
        let x = if matches!(self.flight, Hold(..)) { 1_070 } else { 1_000 };
        (0..self.count)
            .filter(move |member| self.first_tick + member * self.gap_ticks == tick)
            .map(move |member| (member as u8, (x, self.y + self.y_step * member as i32).into()))
    }

    pub(super) fn reward_of(&self, member: u8) -> Option<&'static ActorKind<'static>> {
        self.reward.filter(|_| u32::from(member) + 1 == self.count)
    }

    /// What a kill is worth.
    pub(super) fn points(&self) -> u32 {
        if self.is_heavy() { 3_000 } else { 200 }
    }

    pub(super) fn is_heavy(&self) -> bool {
        matches!(self.flight, Hold(..))
    }

    pub(super) fn steer(&self, foe: &mut Actor<'_>, ship: Vec2) {
        let (age, position) = (foe.age_ticks() as i32, foe.position());
        let velocity = match self.flight {
            Weave(swing) => {
                let hurry = 5 * (50 - age).max(0);
                (-150 - hurry, (Angle::degrees(1.9) * age).cos() * 2 * swing).into()
            }
            Swoop(turn) => {
                let turned = Angle::degrees(1.0 / SECOND as f64) * (turn * age.min(200));
                Vec2::polar(250, Angle::LEFT + turned)
            }
            Dive if age < 80 => (5 * (age - 80), 0).into(),
            Dive if age == 80 => Vec2::polar(300, (ship - position).angle()),
            Dive => return,
            Hold(x, seconds) => match age - (seconds * SECOND) as i32 {
                ..0 => ((-position.x + x) * 2, (Angle::degrees(1.5) * age).cos() * 22).into(),
                late => (Fx::from(4 * late), 0).into(),
            },
        };
        foe.set_velocity(velocity);
    }
}

/// What the game keeps in an enemy's [`data`](Actor::data).
#[derive(Clone, Copy)]
pub(super) struct Badge {
    /// Its place in [`WAVES`]. The boss's is beyond them.
    pub(super) wave: u8,
    pub(super) member: u8,
    /// Its age when it was last hit, or 0.
    pub(super) hit_at: u16,
}

impl Badge {
    pub(super) const BOSS: Self = Self { wave: u8::MAX, member: 0, hit_at: 0 };

    pub(super) fn from_data(data: u32) -> Self {
        Self { wave: data as u8, member: (data >> 8) as u8, hit_at: (data >> 16) as u16 }
    }

    pub(super) fn to_data(self) -> u32 {
        u32::from(self.wave) | u32::from(self.member) << 8 | u32::from(self.hit_at) << 16
    }

    pub(super) fn wave(self) -> Option<&'static Wave> {
        WAVES.get(usize::from(self.wave))
    }
}
