//! What a step reports. Events hold copies, as the parties may be gone by the time they are read.

use crate::combat::pool::{ActorId, BulletId, Entry, Serial, Subject};
use crate::combat::rules::{ActorKind, BulletKind, Power, Rules};
use crate::math::{Fx, Vec2};
use crate::spatial::WallHit;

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
    /// A bullet met a wall, or a beam now ends at another tile than before.
    #[non_exhaustive]
    BulletAtWall {
        /// The bullet as it touched, before any bounce. A beam is at its end.
        shot: Shot<'a>,
        /// The wall.
        wall: WallHit,
        /// Whether it bounced. If not, a shot is gone and the head of a curved laser has stopped.
        bounced: bool,
    },
    /// An actor ran into a wall, on a side where none stopped it in the step before.
    #[non_exhaustive]
    ActorAtWall {
        /// The actor.
        actor: Party<'a>,
        /// The wall.
        wall: WallHit,
    },
    /// A bullet that [splits](BulletKind::splits), has a blast or has an `end_effect` came to its end.
    Burst(Shot<'a>),
}

impl Event<'_> {
    /// Where it happened. At a wall, that is 1 px out of it, so that particles are not born inside.
    pub fn position(&self) -> Vec2 {
        match self {
            Self::Hit(blow) => blow.position,
            Self::Kill(Blow { target: actor, .. })
            | Self::Pickup { pickup: actor, .. }
            | Self::ActorExpired(actor)
            | Self::Buried(actor)
            | Self::PowerEnded { actor, .. } => actor.position,
            Self::Graze { shot, .. } | Self::BulletExpired(shot) | Self::Burst(shot) => {
                shot.position
            }
            Self::BulletAtWall { wall, .. } | Self::ActorAtWall { wall, .. } => {
                wall.position + wall.normal
            }
        }
    }

    /// The numbers of the effects that its kinds ask for.
    pub fn effects(&self) -> impl Iterator<Item = usize> + use<> {
        let effects = match self {
            Self::Hit(Blow { cause: Cause::Shot(shot), target, .. }) => {
                [shot.kind.hit_effect, target.kind.hit_effect]
            }
            Self::Hit(blow) => [blow.target.kind.hit_effect, None],
            Self::Kill(Blow { target: actor, .. }) | Self::Pickup { pickup: actor, .. } => {
                [actor.kind.death_effect, None]
            }
            Self::BulletAtWall { shot, .. } => [shot.kind.wall_effect, None],
            Self::Burst(shot) => [shot.kind.end_effect, None],
            _ => [None; 2],
        };
        effects.into_iter().flatten().map(|effect| effect as usize)
    }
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
    /// Who did it: the owner of a bullet, the other in a ram, or whom a hurt or a blast named. That may be
    /// gone by now.
    pub by: Option<ActorId>,
}

/// What hit an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// A bullet or a laser.
    Shot(Shot<'a>),
    /// Another actor's body.
    Ram(Party<'a>),
    /// [`Battle::hurt`](crate::combat::Battle::hurt) or [`Actor::hurt`](crate::combat::Actor::hurt).
    Game,
    /// A [`Blast`](crate::combat::Blast), of the game's or of a bullet's.
    Blast,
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

impl Subject {
    fn party<'a>(self, rules: &Rules<'a>) -> Party<'a> {
        let Self { serial, kind, data, position } = self;
        Party { id: ActorId(serial), kind: &rules.actor_kinds[kind as usize], data, position }
    }
}

impl Entry {
    fn owner(&self) -> Option<ActorId> {
        (self.owner != Serial::NOBODY).then_some(ActorId(self.owner))
    }

    pub(crate) fn shot<'a>(&self, rules: &Rules<'a>) -> Shot<'a> {
        let Subject { serial, kind, data, position } = self.source;
        Shot {
            id: BulletId(serial),
            kind: &rules.bullet_kinds[kind as usize],
            data,
            owner: self.owner(),
            position,
            velocity: self.velocity * rules.tick_rate,
        }
    }

    pub(crate) fn event<'a>(&self, rules: &Rules<'a>) -> Event<'a> {
        let (target, source) = (|| self.target.party(rules), || self.source.party(rules));
        let blow = |cause, position| {
            let blow =
                Blow { cause, target: target(), position, damage: self.amount, by: self.owner() };
            if self.what & Self::FATAL == 0 { Event::Hit(blow) } else { Event::Kill(blow) }
        };
        match self.what & !Self::FATAL {
            Self::SHOT => blow(Cause::Shot(self.shot(rules)), self.source.position),
            Self::RAM => {
                let between = self.source.position.lerp(self.target.position, Fx::ONE / 2);
                blow(Cause::Ram(source()), between)
            }
            Self::HURT => blow(Cause::Game, self.target.position),
            Self::BLAST => blow(Cause::Blast, self.target.position),
            Self::BULLET_AT_WALL => Event::BulletAtWall {
                shot: self.shot(rules),
                wall: self.target.wall(),
                bounced: self.amount != 0,
            },
            Self::ACTOR_AT_WALL => Event::ActorAtWall { actor: target(), wall: self.source.wall() },
            Self::BURST => Event::Burst(self.shot(rules)),
            Self::GRAZE => Event::Graze { shot: self.shot(rules), target: target() },
            Self::PICKUP => Event::Pickup { pickup: source(), taker: target() },
            Self::BULLET_EXPIRED => Event::BulletExpired(self.shot(rules)),
            Self::ACTOR_EXPIRED => Event::ActorExpired(target()),
            Self::BURIED => Event::Buried(target()),
            _ => Event::PowerEnded { actor: target(), power: Power(self.amount) },
        }
    }
}
