//! What a step reports. Events hold copies, as the parties may be gone by the time they are read.

use bytemuck::{Pod, Zeroable};

use super::actor::Body;
use super::magazine::Round;
use super::state::Serial;
use super::{ActorId, ActorKind, BulletId, BulletKind, Power, Rules};
use crate::math::Vec2;
use crate::store::{Block, words_of};

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An actor was hit, fatally or not.
    Hit(Blow<'a>),
    /// The hit just before this event was fatal.
    Kill(Blow<'a>),
    /// A bullet came near an actor.
    #[non_exhaustive]
    Graze {
        /// The bullet, where it came near.
        shot: Shot<'a>,
        /// The actor.
        target: Party<'a>,
    },
    /// A pickup was taken.
    #[non_exhaustive]
    Pickup {
        /// The pickup.
        pickup: Party<'a>,
        /// Who took it.
        taker: Party<'a>,
    },
    /// A bullet left the field, or its life ended.
    BulletExpired(Shot<'a>),
    /// A living actor left the field, or its life ended.
    ActorExpired(Party<'a>),
    /// An actor that was killed or picked up has given its slot back.
    Buried(Party<'a>),
    /// An actor's power has run out.
    #[non_exhaustive]
    PowerEnded {
        /// The actor.
        actor: Party<'a>,
        /// The power.
        power: Power,
    },
}

/// One hit on an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow<'a> {
    /// What hit it.
    pub cause: Cause<'a>,
    /// The actor.
    pub target: Party<'a>,
    /// Where the bullet was as it touched, the nearest point of a laser, or between two bodies.
    pub position: Vec2,
    /// The damage, which may be more than the health that was left.
    pub damage: u32,
}

/// What hit an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A bullet or a laser.
    Shot(Shot<'a>),
    /// Another actor's body.
    Ram(Party<'a>),
    /// [`Actor::hurt`](super::Actor::hurt).
    Game,
}

/// A bullet at the moment of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// Its name.
    pub id: BulletId,
    /// Its kind.
    pub kind: &'a BulletKind<'a>,
    /// The game's own number on it.
    pub data: u32,
    /// The actor that fired it, if one did.
    pub owner: Option<ActorId>,
    /// Where it was.
    pub position: Vec2,
    /// Its velocity in px/s.
    pub velocity: Vec2,
}

/// An actor at the moment of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party<'a> {
    /// Its name.
    pub id: ActorId,
    /// Its kind, which tells its team and race.
    pub kind: &'a ActorKind<'a>,
    /// The game's own number on it.
    pub data: u32,
    /// Where it was at the end of the step.
    pub position: Vec2,
}

/// A bullet or an actor in an [`Entry`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Side {
    serial: Serial,
    kind: u32,
    data: u32,
    position: Vec2,
}

impl Side {
    pub(super) fn of(body: &Body) -> Self {
        Self { serial: body.serial, kind: body.kind, data: body.data, position: body.position }
    }

    fn party<'a>(self, rules: &Rules<'a>) -> Party<'a> {
        let Self { serial, kind, data, position } = self;
        Party { id: ActorId(serial), kind: &rules.actor_kinds[kind as usize], data, position }
    }
}

/// An event as it is kept.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub(super) what: u32,
    /// The damage, or the power.
    pub(super) amount: u32,
    pub(super) target: Side,
    /// The bullet or the other actor.
    pub(super) source: Side,
    pub(super) owner: Serial,
    pub(super) velocity: Vec2,
}

impl Entry {
    pub(super) const SHOT: u32 = 0;
    pub(super) const RAM: u32 = 1;
    pub(super) const HURT: u32 = 2;
    pub(super) const GRAZE: u32 = 3;
    pub(super) const PICKUP: u32 = 4;
    pub(super) const BULLET_EXPIRED: u32 = 5;
    pub(super) const ACTOR_EXPIRED: u32 = 6;
    pub(super) const BURIED: u32 = 7;
    pub(super) const POWER_ENDED: u32 = 8;
    /// Added to one of the first three.
    pub(super) const FATAL: u32 = 16;

    pub(super) fn of_actor(what: u32, target: &Body) -> Self {
        Self { what, target: Side::of(target), ..Self::zeroed() }
    }

    pub(super) fn of_bullet(what: u32, round: &Round, position: Vec2) -> Self {
        let Round { serial, tag, data, owner, velocity, .. } = *round;
        let source = Side { serial, kind: tag.kind() as u32, data, position };
        Self { what, source, owner, velocity, ..Self::zeroed() }
    }

    pub(super) fn shot<'a>(&self, rules: &Rules<'a>) -> Shot<'a> {
        let Side { serial, kind, data, position } = self.source;
        Shot {
            id: BulletId(serial),
            kind: &rules.bullet_kinds[kind as usize],
            data,
            owner: Some(ActorId(self.owner)).filter(|&owner| owner != ActorId::NOBODY),
            position,
            velocity: self.velocity * rules.tick_rate,
        }
    }

    pub(super) fn event<'a>(&self, rules: &Rules<'a>) -> Event<'a> {
        let (target, source) = (|| self.target.party(rules), || self.source.party(rules));
        let blow = |cause, position| {
            let blow = Blow { cause, target: target(), position, damage: self.amount };
            if self.what & Self::FATAL == 0 { Event::Hit(blow) } else { Event::Kill(blow) }
        };
        match self.what & !Self::FATAL {
            Self::SHOT => blow(Cause::Shot(self.shot(rules)), self.source.position),
            Self::RAM => {
                let between = self.source.position.lerp(self.target.position, crate::Fx::ONE / 2);
                blow(Cause::Ram(source()), between)
            }
            Self::HURT => blow(Cause::Game, self.target.position),
            Self::GRAZE => Event::Graze { shot: self.shot(rules), target: target() },
            Self::PICKUP => Event::Pickup { pickup: source(), taker: target() },
            Self::BULLET_EXPIRED => Event::BulletExpired(self.shot(rules)),
            Self::ACTOR_EXPIRED => Event::ActorExpired(target()),
            Self::BURIED => Event::Buried(target()),
            _ => Event::PowerEnded { actor: target(), power: Power(self.amount) },
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tally {
    pub(super) len: u32,
    pub(super) read: u32,
    pub(super) lost: u32,
}

/// The events of the last step. They are output, not state: nothing depends on them.
pub(super) struct Log<B: Block> {
    pub(super) tally: B::Ref<Tally>,
    pub(super) entries: B::Ref<[Entry]>,
}

impl Log<&[u32]> {
    pub(super) const fn words(capacity: u32) -> usize {
        words_of::<Tally>(1) + words_of::<Entry>(capacity as usize)
    }
}

impl<B: Block> Log<B> {
    #[inline]
    pub(super) fn take(block: &mut B, capacity: u32) -> Self {
        Self { tally: block.take_one(), entries: block.take(capacity as usize) }
    }
}

impl Log<&mut [u32]> {
    pub(super) fn clear(&mut self) {
        *self.tally = Tally::zeroed();
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry) {
        match self.entries.get_mut(self.tally.len as usize) {
            Some(place) => (*place, self.tally.len) = (entry, self.tally.len + 1),
            None => self.tally.lost = self.tally.lost.saturating_add(1),
        }
    }
}
