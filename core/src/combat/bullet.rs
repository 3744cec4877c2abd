//! A bullet, as a game sees it.

use crate::combat::pool::{ActorId, BulletId, BulletRecord, Extra, Pace, State, in_range};
use crate::combat::rules::{BulletKind, Form, Upgrade};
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
    /// How far a beam reaches.
    reach: Fx,
    pub(crate) extra: Extra,
    /// The hash of the name of the kind that it is to become.
    pub(crate) next_kind: Option<u64>,
    pub(crate) is_removed: bool,
}

impl<'a> Bullet<'a> {
    #[inline]
    pub(crate) fn of(state: &State<'_, 'a, impl Block>, record: BulletRecord) -> Self {
        let (kind, extra) = (&state.rules.bullet_kinds[record.tag.kind()], state.extra(&record));
        Self {
            record,
            kind,
            extra,
            reach: if kind.is_beam() { state.beam_reach(&record, &extra) } else { Fx::ZERO },
            next_kind: None,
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

    /// Where it is. For a beam, where it starts, and for a curved laser, where its head is.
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

    /// How many ticks of its team's time it has been of its kind, up to 1,048,575.
    pub fn age_ticks(&self) -> u32 {
        self.record.tag.age()
    }

    /// Whether it is a laser that does not burn yet.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// What a hit of it does, before any bonus.
    pub fn damage(&self) -> u32 {
        self.extra.upgrade.own_damage().unwrap_or(self.kind.damage)
    }

    /// What it has of its own.
    pub fn upgrade(&self) -> Upgrade {
        self.extra.upgrade
    }

    /// How many walls it has bounced off.
    pub fn bounces(&self) -> u32 {
        self.extra.bounces
    }

    /// How far a beam reaches, up to any wall or actor that ended it in the last step. Other bullets have 0.
    pub fn length(&self) -> Fx {
        self.reach
    }

    /// Makes a beam this long, from 0 to 4,000 px. Other bullets have no length to set.
    pub fn set_length(&mut self, px: impl Into<Fx>) {
        if let Form::Beam { length, .. } = self.kind.form {
            self.reach = px.into().clamp(0, 4_000);
            self.extra.lengthened = self.reach - length;
        }
    }

    /// Replaces its upgrade. That is [refused](crate::combat::Battle::refused) unless its kind is
    /// [upgradable](BulletKind::upgradable).
    pub fn set_upgrade(&mut self, upgrade: Upgrade) {
        self.extra.upgrade = upgrade.limited();
    }

    /// Makes it a bullet of another kind, and so perhaps of another team, once the edit is over. It keeps
    /// its handle, place, course, owner and data, and its upgrade if that kind takes one. Its age starts anew.
    pub fn set_kind(&mut self, kind: &BulletKind<'_>) {
        self.next_kind = Some(kind.name.hash);
    }

    /// Puts it somewhere else, meeting nothing on the way. A curved laser starts again from there.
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
