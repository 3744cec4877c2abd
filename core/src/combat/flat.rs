//! Events, actors, bullets and queries as records of 32-bit words, for other languages to read in place.
//!
//! A kind is its index in the [rules](crate::combat::Rules::actor_kinds), and a handle is its bits, with 0
//! for nobody. An [`Fx`] is an `i32` of 65,536ths, and an [`Angle`] a `u32` of which 2³² make a turn.

use bytemuck::{Pod, Zeroable};

use crate::combat::actor::Actor;
use crate::combat::battle::Battle;
use crate::combat::bullet::Bullet;
use crate::combat::pool::{Entry, Subject};
use crate::combat::rules::{Rules, Team};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::sprite::Color;

/// An actor or a bullet in a [`FlatEvent`]. It is all zeros if the event has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FlatSubject {
    /// Its handle.
    pub id: u32,
    /// The index of its kind.
    pub kind: u32,
    /// The game's own number on it.
    pub data: u32,
    /// Where it was.
    pub position: Vec2,
}

/// An [`Event`](crate::combat::Event) as plain words. What it has no use for is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FlatEvent {
    /// The index of its name in [`NAMES`](Self::NAMES).
    pub what: u32,
    /// For a hit or a kill, the index of its cause in [`CAUSES`](Self::CAUSES).
    pub cause: u32,
    /// The damage, the power that ended, or 1 for a bounce.
    pub amount: u32,
    /// Who did the damage, or owns the bullet.
    pub by: u32,
    /// Where it happened.
    pub position: Vec2,
    /// The actor that it happened to, or that took a pickup.
    pub actor: FlatSubject,
    /// The actor that rammed it, or the pickup.
    pub other: FlatSubject,
    /// The bullet.
    pub bullet: FlatSubject,
    /// The bullet's velocity in px/s.
    pub velocity: Vec2,
    /// The column and the row of a wall.
    pub tile: [u32; 2],
    /// The way out of that wall.
    pub normal: Vec2,
}

impl FlatEvent {
    /// The kinds of events. New ones only ever come at the end.
    pub const NAMES: &[&str] = &[
        "hit",
        "kill",
        "graze",
        "pickup",
        "bullet-expired",
        "actor-expired",
        "buried",
        "power-ended",
        "bullet-at-wall",
        "actor-at-wall",
        "burst",
    ];

    /// The causes of hits, likewise.
    pub const CAUSES: &[&str] = &["", "shot", "ram", "game", "blast"];

    fn of(entry: &Entry, rules: &Rules<'_>) -> Self {
        let flat = |Subject { serial, kind, data, position }| FlatSubject {
            id: serial.0,
            kind,
            data,
            position,
        };
        let event = Self {
            amount: entry.amount,
            by: entry.owner.0,
            position: entry.event(rules).position(),
            ..Self::zeroed()
        };
        let (actor, source) = (flat(entry.target), flat(entry.source));
        let shot = Self { bullet: source, velocity: entry.velocity * rules.tick_rate, ..event };
        let at_wall = |subject: Subject, event| Self {
            tile: subject.wall().tile,
            normal: subject.wall().normal,
            ..event
        };
        let blow = u32::from(entry.what & Entry::FATAL != 0);
        match entry.what & !Entry::FATAL {
            Entry::SHOT => Self { what: blow, cause: 1, actor, ..shot },
            Entry::RAM => Self { what: blow, cause: 2, actor, other: source, ..event },
            Entry::HURT => Self { what: blow, cause: 3, actor, ..event },
            Entry::BLAST => Self { what: blow, cause: 4, actor, ..event },
            Entry::GRAZE => Self { what: 2, actor, ..shot },
            Entry::PICKUP => Self { what: 3, actor, other: source, ..event },
            Entry::BULLET_EXPIRED => Self { what: 4, ..shot },
            Entry::ACTOR_EXPIRED => Self { what: 5, actor, ..event },
            Entry::BURIED => Self { what: 6, actor, ..event },
            Entry::POWER_ENDED => Self { what: 7, actor, ..event },
            Entry::BULLET_AT_WALL => at_wall(entry.target, Self { what: 8, ..shot }),
            Entry::ACTOR_AT_WALL => at_wall(entry.source, Self { what: 9, actor, ..event }),
            _ => Self { what: 10, ..shot },
        }
    }
}

/// An [`Actor`] as plain words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FlatActor {
    /// Its handle, kind, data and position.
    pub subject: FlatSubject,
    /// The velocity that it was given, in px/s.
    pub velocity: Vec2,
    /// The way that it faces.
    pub facing: Angle,
    /// Its size over its kind's.
    pub scale: Fx,
    /// What its coats are multiplied by.
    pub tint: Color,
    /// What is left of its health.
    pub health: u32,
    /// Its age.
    pub age_ticks: u32,
    /// The sum of 1 if it is alive, 2 if it is arriving, and 4 if it is invulnerable.
    pub flags: u32,
    /// A bit for each power that it is under.
    pub powers: u32,
}

impl From<Actor<'_>> for FlatActor {
    fn from(actor: Actor<'_>) -> Self {
        let (id, kind, body) = (actor.id().to_bits(), actor.body.kind, &actor.body);
        let bits = |flags: &mut dyn DoubleEndedIterator<Item = bool>| {
            flags.rfold(0, |bits, flag| bits << 1 | u32::from(flag))
        };
        Self {
            subject: FlatSubject { id, kind, data: actor.data(), position: actor.position() },
            velocity: actor.velocity(),
            facing: actor.facing(),
            scale: actor.scale(),
            tint: actor.tint(),
            health: actor.health(),
            age_ticks: actor.age_ticks(),
            flags: bits(
                &mut [actor.is_alive(), actor.is_arriving(), actor.is_invulnerable()].into_iter(),
            ),
            powers: bits(&mut body.powers_until.iter().map(|&until| until > body.age)),
        }
    }
}

/// A [`Bullet`] as plain words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct FlatBullet {
    /// Its handle, kind, data and position.
    pub subject: FlatSubject,
    /// Its velocity in px/s.
    pub velocity: Vec2,
    /// The way that it faces.
    pub direction: Angle,
    /// The actor that fired it.
    pub owner: u32,
    /// What a hit of it does, before any bonus.
    pub damage: u32,
    /// Its size over its kind's.
    pub scale: Fx,
    /// How far a beam reaches.
    pub length: Fx,
    /// Its age.
    pub age_ticks: u32,
}

impl From<Bullet<'_>> for FlatBullet {
    fn from(bullet: Bullet<'_>) -> Self {
        let (id, kind) = (bullet.id().to_bits(), bullet.record.tag.kind() as u32);
        Self {
            subject: FlatSubject { id, kind, data: bullet.data(), position: bullet.position() },
            velocity: bullet.velocity(),
            direction: bullet.direction(),
            owner: bullet.record.owner.0,
            damage: bullet.damage(),
            scale: bullet.upgrade().own_scale(),
            length: bullet.length(),
            age_ticks: bullet.age_ticks(),
        }
    }
}

/// A question for [`Battle::find_actors`] or [`find_bullets`](Battle::find_bullets), as plain words: what is of
/// these teams, and touches a box that is grown by a radius. A box of no size makes that a circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct FlatQuery {
    /// The [bits](Team::to_bits) of the teams.
    pub teams: u32,
    /// The box.
    pub area: Rect,
    /// The radius.
    pub radius: Fx,
}

/// Puts as many of `all` into `found` as fit, and counts them all.
fn fill<T>(found: &mut [T], all: impl Iterator<Item: Into<T>>) -> usize {
    let mut places = found.iter_mut();
    all.map(|item| places.next().map(|place| *place = item.into())).count()
}

/// # Flat forms
impl<'a, B: AsRef<[u32]>> Battle<'a, B> {
    /// The [`events`](Self::events) of the last step.
    pub fn flat_events(&self) -> impl ExactSizeIterator<Item = FlatEvent> {
        let state = self.read();
        state.log.entries[..state.log.tally.len as usize]
            .iter()
            .map(|entry| FlatEvent::of(entry, state.rules))
    }

    /// Puts the living actors that answer `query` into `found`, oldest first. Returns how many there are, which
    /// may be more than fit.
    pub fn find_actors(&self, query: &FlatQuery, found: &mut [FlatActor]) -> usize {
        fill(found, self.actors_answering(query))
    }

    /// Like [`find_actors`](Self::find_actors), for bullets.
    pub fn find_bullets(&self, query: &FlatQuery, found: &mut [FlatBullet]) -> usize {
        fill(found, self.bullets_answering(query))
    }

    /// The living actors that answer `query`, oldest first.
    pub fn actors_answering(&self, query: &FlatQuery) -> impl Iterator<Item = Actor<'a>> {
        self.actors_in(Team(query.teams as u8), query.area, query.radius)
    }

    /// The bullets that do.
    pub fn bullets_answering(&self, query: &FlatQuery) -> impl Iterator<Item = Bullet<'a>> {
        self.bullets_in(Team(query.teams as u8), query.area, query.radius)
    }
}
