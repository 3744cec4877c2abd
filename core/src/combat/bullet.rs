//! A bullet, as a game sees it.

use crate::combat::pool::{ActorId, BulletId, BulletRecord, Pace, State, in_range};
use crate::combat::rules::BulletKind;
use crate::math::{Angle, Fx, Vec2};
use crate::store::Block;

/// A bullet or a laser, as it is now.
///
/// It is a copy. Changes count when they are made within
/// [`Battle::edit_bullet`](crate::combat::Battle::edit_bullet) or `edit_bullets`.
#[derive(Clone, Copy, Debug)]
pub struct Bullet<'a> {
    pub(crate) record: BulletRecord,
    kind: &'a BulletKind<'a>,
    pace: Pace,
    is_warning: bool,
    pub(crate) is_removed: bool,
}

impl<'a> Bullet<'a> {
    #[inline]
    pub(crate) fn of(state: &State<'_, 'a, impl Block>, record: BulletRecord) -> Self {
        Self {
            record,
            kind: &state.rules.bullet_kinds[record.tag.kind()],
            pace: state.pace(),
            is_warning: state.bullet_plans[record.tag.kind()].is_warning(record.tag.age()),
            is_removed: false,
        }
    }

    /// Its handle.
    pub fn id(&self) -> BulletId {
        BulletId(self.record.serial)
    }

    /// Its kind.
    pub fn kind(&self) -> &'a BulletKind<'a> {
        self.kind
    }

    /// Where it is. For a laser, where it starts.
    pub fn position(&self) -> Vec2 {
        self.record.position
    }

    /// Its velocity in px/s.
    pub fn velocity(&self) -> Vec2 {
        self.record.velocity * self.pace.0
    }

    /// The way that it faces, and travels unless its speed is negative.
    pub fn direction(&self) -> Angle {
        self.record.heading
    }

    /// Its speed in px/s.
    pub fn speed(&self) -> Fx {
        self.record.speed * self.pace.0
    }

    /// The actor that fired it, if one did. That may be gone by now.
    pub fn owner(&self) -> Option<ActorId> {
        Some(ActorId(self.record.owner)).filter(|&owner| owner != ActorId::NOBODY)
    }

    /// The game's own number on it.
    pub fn data(&self) -> u32 {
        self.record.data
    }

    /// How many steps it has been through, up to 1,048,575.
    pub fn age_ticks(&self) -> u32 {
        self.record.tag.age()
    }

    /// Whether it is a laser that does not burn yet.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// Puts it somewhere else, meeting nothing on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.record.position = in_range(position.into());
    }

    /// Sets its velocity in px/s, and turns it to face that way.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        let velocity = velocity.into();
        self.record.velocity = self.pace.velocity_per_tick(velocity);
        self.record.speed = self.record.velocity.length().min(self.pace.per_tick(Fx::MAX));
        if velocity != Vec2::ZERO {
            self.record.heading = velocity.angle();
        }
    }

    /// Turns it, and keeps its speed.
    pub fn set_direction(&mut self, direction: Angle) {
        self.record.set_course(direction, self.record.speed);
    }

    /// Sets its speed in px/s, and keeps its direction.
    pub fn set_speed(&mut self, speed: impl Into<Fx>) {
        self.record.set_course(self.record.heading, self.pace.per_tick(speed.into()));
    }

    /// Puts a number of the game's own on it, which its events carry.
    pub fn set_data(&mut self, data: u32) {
        self.record.data = data;
    }

    /// Recycles it at once, with no event.
    pub fn remove(&mut self) {
        self.is_removed = true;
    }
}
