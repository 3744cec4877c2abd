//! Battles

use pyrotick::combat::{ActorId, Blast, FlatEvent, FlatQuery, FlatSubject};

use super::numbers::{PyroFixed, PyroRect, PyroTeams, PyroVec2, teams};
use super::worlds::PyroWorld;
use super::{change, look_at};
use crate::pointers::{self, Record, Records, give, required};
use crate::status::{Outcome, PyroStatus};

/// An actor or a bullet. In an event that has none, it is all zeros.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroSubject {
    /// Its handle, which is never 0.
    pub id: u32,
    /// The number of its kind.
    pub kind: u32,
    /// The game's own number on it.
    pub data: u32,
    /// Where it is.
    pub position: PyroVec2,
}

impl From<FlatSubject> for PyroSubject {
    fn from(FlatSubject { id, kind, data, position, .. }: FlatSubject) -> Self {
        Self { id, kind, data, position: position.into() }
    }
}

/// What has happened in a battle. Later versions may add more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum PyroBattleEventKind {
    /// `actor` has taken `amount` of damage, fatal or not.
    #[default]
    PYRO_HIT = 0,
    /// The hit just before this event was fatal. It has the same fields.
    PYRO_KILL = 1,
    /// `bullet` has passed close by `actor`.
    PYRO_GRAZE = 2,
    /// `actor` has picked up `other`.
    PYRO_PICKUP = 3,
    /// `bullet` has left the field, or come to the end of its life.
    PYRO_BULLET_EXPIRED = 4,
    /// The same of `actor`.
    PYRO_ACTOR_EXPIRED = 5,
    /// `actor` was killed or picked up, and is now gone.
    PYRO_BURIED = 6,
    /// The power of the number `amount` has ended for `actor`.
    PYRO_POWER_ENDED = 7,
    /// `bullet` has met a wall. `amount` is 1 if it has bounced.
    PYRO_BULLET_AT_WALL = 8,
    /// `actor` has met a wall.
    PYRO_ACTOR_AT_WALL = 9,
    /// `bullet` has burst into others, or into a blast.
    PYRO_BULLET_BURST = 10,
}

/// What a hit or a kill came of. Later versions may add more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum PyroCause {
    /// The event is neither.
    #[default]
    PYRO_NO_CAUSE = 0,
    /// The event's `bullet`.
    PYRO_BY_SHOT = 1,
    /// The body of the event's `other`.
    PYRO_BY_RAM = 2,
    /// `pyro_actor_hurt`.
    PYRO_BY_GAME = 3,
    /// A blast.
    PYRO_BY_BLAST = 4,
}

/// An event of a battle. What its kind has no use for is zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroBattleEvent {
    /// What has happened.
    pub kind: PyroBattleEventKind,
    /// What a hit or a kill came of.
    pub cause: PyroCause,
    /// See `kind`.
    pub amount: u32,
    /// The actor that did the damage or owns the bullet, or 0.
    pub by: u32,
    /// Where it happened.
    pub position: PyroVec2,
    /// The actor that it happened to.
    pub actor: PyroSubject,
    /// The actor that rammed it, or the pickup.
    pub other: PyroSubject,
    /// The bullet.
    pub bullet: PyroSubject,
    /// The bullet's velocity.
    pub velocity: PyroVec2,
    /// The column of a wall's tile.
    pub column: u32,
    /// The row of that.
    pub row: u32,
    /// The way out of that.
    pub normal: PyroVec2,
}

impl Record for PyroBattleEvent {}

impl From<FlatEvent> for PyroBattleEvent {
    fn from(event: FlatEvent) -> Self {
        use {PyroBattleEventKind::*, PyroCause::*};
        // With these lengths, a new name in the engine does not compile until it is here too.
        const KINDS: [PyroBattleEventKind; FlatEvent::NAMES.len()] = [
            PYRO_HIT,
            PYRO_KILL,
            PYRO_GRAZE,
            PYRO_PICKUP,
            PYRO_BULLET_EXPIRED,
            PYRO_ACTOR_EXPIRED,
            PYRO_BURIED,
            PYRO_POWER_ENDED,
            PYRO_BULLET_AT_WALL,
            PYRO_ACTOR_AT_WALL,
            PYRO_BULLET_BURST,
        ];
        const CAUSES: [PyroCause; FlatEvent::CAUSES.len()] =
            [PYRO_NO_CAUSE, PYRO_BY_SHOT, PYRO_BY_RAM, PYRO_BY_GAME, PYRO_BY_BLAST];
        Self {
            kind: KINDS[event.what as usize],
            cause: CAUSES[event.cause as usize],
            amount: event.amount,
            by: event.by,
            position: event.position.into(),
            actor: event.actor.into(),
            other: event.other.into(),
            bullet: event.bullet.into(),
            velocity: event.velocity.into(),
            column: event.tile[0],
            row: event.tile[1],
            normal: event.normal.into(),
        }
    }
}

/// What is of some teams, and has a hitbox that touches an area.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroQuery {
    /// The teams: all by default.
    pub teams: PyroTeams,
    /// A box. If it and `radius` are all zeros, that is everywhere.
    pub area: PyroRect,
    /// How far the box is grown. One of no size becomes a circle.
    pub radius: PyroFixed,
}

impl Record for PyroQuery {}

impl PyroQuery {
    pub(super) fn teams(&self) -> pyrotick::combat::Team {
        teams(if self.teams == 0 { u32::MAX } else { self.teams })
    }

    pub(super) fn area(&self) -> Option<FlatQuery> {
        let (teams, area, radius) =
            (self.teams().to_bits().into(), self.area.into(), self.radius.into());
        let is_everywhere = (self.area, self.radius) == Default::default();
        (!is_everywhere).then_some(FlatQuery { teams, area, radius })
    }
}

/// Damage to all that a circle touches, unless a wall is between their centres.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroBlast {
    /// The teams that it hurts.
    pub teams: PyroTeams,
    /// Its centre.
    pub position: PyroVec2,
    /// Up to 8,000 px.
    pub radius: PyroFixed,
    /// What it does at its centre.
    pub damage: u32,
    /// The share of that which it loses by its rim, from 0 to 1.
    pub falloff: PyroFixed,
    /// How far it pushes actors away, in px.
    pub knockback: PyroFixed,
    /// The actor that its events name, or 0.
    pub by: u32,
}

impl Record for PyroBlast {}

pub(super) fn change_battle(
    world: PyroWorld,
    edit: impl FnOnce(&mut pyrotick::combat::Battle<'_, &mut [u32]>) -> Outcome,
) -> PyroStatus {
    change(world, |world| edit(&mut world.battle_mut()?))
}

/// Lists the events of the last step. Their order is the same on every target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_battle_events(
    world: PyroWorld,
    events: *mut PyroBattleEvent,
    event_size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> PyroStatus {
    look_at(world, |world| {
        // SAFETY: by the header's contract.
        let events = unsafe { Records::new(events, event_size, capacity, "events") }?;
        events.fill(world.battle()?.flat_events().map(Into::into), required(count, "count")?)
    })
}

/// Moves or resizes the field, outside which bullets and actors are recycled.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_set_field(world: PyroWorld, field: PyroRect) -> PyroStatus {
    change_battle(world, |battle| {
        battle.set_field(field.into());
        Ok(())
    })
}

/// Makes time run this fast for some teams, from 0 to 1, while the others run on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_set_time_scale(
    world: PyroWorld,
    of_teams: PyroTeams,
    scale: PyroFixed,
) -> PyroStatus {
    change_battle(world, |battle| {
        battle.set_time_scale(teams(of_teams), scale);
        Ok(())
    })
}

/// Gives a number under `limit` from the battle's own generator, which snapshots hold and peers agree on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_random(
    world: PyroWorld,
    limit: u32,
    number: Option<&mut u32>,
) -> PyroStatus {
    change_battle(world, |battle| {
        required(number, "number").map(|number| *number = battle.random().below(limit))
    })
}

/// Hurts what a blast reaches now, at the start of the next step. `reached` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_blast(
    world: PyroWorld,
    blast: *const PyroBlast,
    blast_size: usize,
    reached: Option<&mut u32>,
) -> PyroStatus {
    change_battle(world, |battle| {
        // SAFETY: by the header's contract.
        let given = unsafe { pointers::read(blast, blast_size, "blast") }?;
        let blast = Blast::exact(
            given.radius.into(),
            given.damage,
            given.falloff.into(),
            given.knockback.into(),
        );
        blast.validate().map_err(|error| failure!(PYRO_INVALID, "the blast's {error}"))?;
        give(
            reached,
            battle.blast(&blast, teams(given.teams), given.position, ActorId::from_bits(given.by))
                as u32,
        );
        Ok(())
    })
}
