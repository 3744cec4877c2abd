//! What a step reports. Events hold copies, as the parties may be gone by the time they are read.

use crate::combat::pool::{ActorId, BulletId, Entry, Side};
use crate::combat::rules::{ActorKind, BulletKind, Power, Rules};
use crate::math::{Fx, Vec2};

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
    /// [`Actor::hurt`](crate::combat::Actor::hurt).
    Game,
}

/// A bullet at the moment of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot<'a> {
    /// Its handle.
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
    /// Its handle.
    pub id: ActorId,
    /// Its kind, which tells its team and race.
    pub kind: &'a ActorKind<'a>,
    /// The game's own number on it.
    pub data: u32,
    /// Where it was at the end of the step.
    pub position: Vec2,
}

impl Side {
    fn party<'a>(self, rules: &Rules<'a>) -> Party<'a> {
        let Self { serial, kind, data, position } = self;
        Party { id: ActorId(serial), kind: &rules.actor_kinds[kind as usize], data, position }
    }
}

impl Entry {
    pub(crate) fn shot<'a>(&self, rules: &Rules<'a>) -> Shot<'a> {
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

    pub(crate) fn event<'a>(&self, rules: &Rules<'a>) -> Event<'a> {
        let (target, source) = (|| self.target.party(rules), || self.source.party(rules));
        let blow = |cause, position| {
            let blow = Blow { cause, target: target(), position, damage: self.amount };
            if self.what & Self::FATAL == 0 { Event::Hit(blow) } else { Event::Kill(blow) }
        };
        match self.what & !Self::FATAL {
            Self::SHOT => blow(Cause::Shot(self.shot(rules)), self.source.position),
            Self::RAM => {
                let between = self.source.position.lerp(self.target.position, Fx::ONE / 2);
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
