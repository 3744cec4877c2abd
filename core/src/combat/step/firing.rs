//! From a pattern to bullets.

use crate::combat::pool::{ActorId, BulletRecord, StateMut};
use crate::combat::rules::{Aim, Pattern, Team};
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;

/// Where a pattern is fired from, and by whom. A position or an [`ActorId`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Muzzle {
    pub(crate) position: Option<Vec2>,
    pub(crate) owner: ActorId,
    pub(crate) direction: Angle,
    pub(crate) data: u32,
}

impl Muzzle {
    /// A muzzle at `position` that nobody owns.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self::of(ActorId::NOBODY).at(position)
    }

    /// A muzzle at the centre of `owner`. It fires nothing once that is gone.
    pub const fn of(owner: ActorId) -> Self {
        Self { position: None, owner, direction: Angle::RIGHT, data: 0 }
    }

    /// Fires from here, wherever its owner is.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = Some(position.into());
        self
    }

    /// Turns the whole pattern by this much. An aimed one turns only while it has no target.
    pub const fn facing(mut self, direction: Angle) -> Self {
        self.direction = direction;
        self
    }

    /// Puts a number of the game's own on every bullet.
    pub const fn data(mut self, data: u32) -> Self {
        self.data = data;
        self
    }
}

impl From<ActorId> for Muzzle {
    fn from(owner: ActorId) -> Self {
        Self::of(owner)
    }
}

impl From<Vec2> for Muzzle {
    fn from(position: Vec2) -> Self {
        Self::new(position)
    }
}

impl<X: Into<Fx>, Y: Into<Fx>> From<(X, Y)> for Muzzle {
    fn from(position: (X, Y)) -> Self {
        Self::new(position)
    }
}

impl<T: Into<Fx>> From<[T; 2]> for Muzzle {
    fn from(position: [T; 2]) -> Self {
        Self::new(position)
    }
}

/// What came of firing a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Volley {
    /// The bullets that were made: the first of the pattern.
    pub fired: u32,
    /// Those that there was no room for, or all if the pattern was [refused](crate::combat::Battle::refused).
    pub dropped: u32,
}

pub(crate) fn fire_timed(
    state: &mut StateMut<'_, '_, '_>,
    pattern: &Pattern<'_>,
    muzzle: Muzzle,
    tick: u32,
) -> Volley {
    let number = pattern.volley_at(tick, state.rules.tick_rate);
    number.and_then(|number| fire(state, pattern, muzzle, number)).unwrap_or_default()
}

/// Fires the volley of that `number`, unless its muzzle is gone.
pub(crate) fn fire(
    state: &mut StateMut<'_, '_, '_>,
    pattern: &Pattern<'_>,
    muzzle: Muzzle,
    number: u32,
) -> Option<Volley> {
    let kind = state.rules.bullet_index(pattern.kind.name.hash);
    let Some(kind) = kind.filter(|_| pattern.validate().is_ok()) else {
        let dropped = pattern.shots().max(1);
        state.count_refused(dropped);
        return Some(Volley { fired: 0, dropped });
    };
    let of_owner = || state.find_actor(muzzle.owner.0).ok().map(|at| state.bodies[at].position);
    let position = muzzle.position.or_else(of_owner)? + pattern.offset;

    let is_aimed = pattern.aimed_at != Team::NONE;
    let target = is_aimed.then(|| state.nearest_actor(position, pattern.aimed_at, false)).flatten();
    let aim = target.map_or(muzzle.direction, |at| (state.bodies[at].position - position).angle());
    let heading = aim + pattern.direction + pattern.spiral * number as i32;
    let first = Aim { position, heading, speed: pattern.speed };

    let (stream, shots) = (Stream::new(&mut state.header.random), pattern.shots());
    let mut fired = 0;
    while fired < shots {
        let Aim { position, heading, speed } = pattern.shot(first, fired, stream);
        let mut record = BulletRecord {
            owner: muzzle.owner.0,
            data: muzzle.data,
            ..state.new_bullet(kind, position)
        };
        record.set_course(heading, state.pace().per_tick(speed));
        if state.load(record).is_none() {
            break;
        }
        fired += 1;
    }
    state.count_dropped(shots - fired);
    Some(Volley { fired, dropped: shots - fired })
}
