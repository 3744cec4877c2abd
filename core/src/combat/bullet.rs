use bytemuck::{Pod, Zeroable};

use super::magazine::Round;
use super::state::{Pace, Serial, State, in_range};
use super::{ActorId, BulletKind};
use crate::math::{Angle, Fx, Vec2};
use crate::store::Block;

/// Names one bullet. Once that is gone, the name is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BulletId(pub(crate) Serial);

impl BulletId {
    /// This name as a number that is never 0.
    pub const fn to_bits(self) -> u32 {
        self.0.0
    }

    /// The name that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(Serial(bits))
    }
}

/// A bullet or a laser, as it is now.
///
/// It is a copy. Changes count when they are made within
/// [`Battle::edit_bullet`](super::Battle::edit_bullet) or `edit_bullets`.
#[derive(Clone, Copy, Debug)]
pub struct Bullet<'a> {
    pub(super) round: Round,
    kind: &'a BulletKind<'a>,
    pace: Pace,
    warning_ticks: u32,
    pub(super) is_removed: bool,
}

impl<'a, B: Block> State<'_, 'a, B> {
    #[inline]
    pub(super) fn bullet(&self, round: Round) -> Bullet<'a> {
        Bullet {
            round,
            kind: &self.rules.bullet_kinds[round.tag.kind()],
            pace: self.pace(),
            warning_ticks: self.bullet_plans[round.tag.kind()].warning_ticks,
            is_removed: false,
        }
    }
}

impl<'a> Bullet<'a> {
    /// Its name.
    pub fn id(&self) -> BulletId {
        BulletId(self.round.serial)
    }

    /// Its kind.
    pub fn kind(&self) -> &'a BulletKind<'a> {
        self.kind
    }

    /// Where it is. For a laser, where it starts.
    pub fn position(&self) -> Vec2 {
        self.round.position
    }

    /// Its velocity in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.round.velocity * self.pace.0
    }

    /// The way that it faces, and travels unless its speed is negative.
    pub fn direction(&self) -> Angle {
        self.round.heading
    }

    /// Its speed in px/s.
    pub fn speed(&self) -> Fx {
        self.round.speed * self.pace.0
    }

    /// The actor that fired it, if one did. That may be gone by now.
    pub fn owner(&self) -> Option<ActorId> {
        Some(ActorId(self.round.owner)).filter(|&owner| owner != ActorId::NOBODY)
    }

    /// The game's own number on it.
    pub fn data(&self) -> u32 {
        self.round.data
    }

    /// How many steps it has been through, up to 1,048,575.
    pub fn age_ticks(&self) -> u32 {
        self.round.tag.age()
    }

    /// Whether it is a laser that does not burn yet.
    pub fn is_warning(&self) -> bool {
        self.warning_ticks > 0 && self.age_ticks() <= self.warning_ticks
    }

    /// Puts it somewhere else, meeting nothing on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.round.position = in_range(position.into());
    }

    /// Sets its velocity in px/s, and turns it to face that way.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        let velocity = velocity.into();
        self.round.velocity = self.pace.velocity_per_tick(velocity);
        self.round.speed = self.round.velocity.length().min(self.pace.per_tick(Fx::MAX));
        if velocity != Vec2::ZERO {
            self.round.heading = velocity.angle();
        }
    }

    /// Turns it, and keeps its speed.
    pub fn set_direction(&mut self, direction: Angle) {
        self.round.set_course(direction, self.round.speed);
    }

    /// Sets its speed in px/s, and keeps its direction.
    pub fn set_speed(&mut self, speed: impl Into<Fx>) {
        self.round.set_course(self.round.heading, self.pace.per_tick(speed.into()));
    }

    /// Puts a number of the game's own on it, which its events carry.
    pub fn set_data(&mut self, data: u32) {
        self.round.data = data;
    }

    /// Recycles it at once, with no event.
    pub fn remove(&mut self) {
        self.is_removed = true;
    }
}
