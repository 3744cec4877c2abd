//! From a pattern to bullets.

use crate::combat::pool::{ActorId, Body, BulletRecord, Serial, StateMut};
use crate::combat::rules::{Aim, BulletKind, Pattern, Upgrade};
use crate::math::{Angle, Fx, Vec2};
use crate::random::Stream;

/// Where a pattern is fired from, and by whom. A position or an [`ActorId`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Muzzle {
    pub(crate) position: Option<Vec2>,
    pub(crate) owner: ActorId,
    /// None for those of its owner.
    pub(crate) direction: Option<Angle>,
    pub(crate) upgrade: Option<Upgrade>,
    pub(crate) data: u32,
    /// Whether it is fired within a step, when its owner has already moved.
    pub(crate) is_gun: bool,
}

impl Muzzle {
    /// A muzzle at `position` that nobody owns.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self::of(ActorId::NOBODY).at(position)
    }

    /// A muzzle at the centre of `owner`. It fires nothing once that is gone.
    pub const fn of(owner: ActorId) -> Self {
        Self { position: None, owner, direction: None, upgrade: None, data: 0, is_gun: false }
    }

    /// Fires from here, wherever its owner is.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = Some(position.into());
        self
    }

    /// Turns the whole pattern by this much, in place of its owner's facing. An aimed one turns only while it has no target.
    pub const fn facing(mut self, direction: Angle) -> Self {
        self.direction = Some(direction);
        self
    }

    /// Gives every bullet this upgrade, in place of its owner's. A kind that is not
    /// [upgradable](crate::combat::BulletKind::upgradable) is then [refused](crate::combat::Battle::refused).
    pub const fn upgraded(mut self, upgrade: Upgrade) -> Self {
        self.upgrade = Some(upgrade);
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
    let kind = state.rules.bullet_index(pattern.kind).filter(|&kind| {
        let is_plain = muzzle.upgrade.is_none_or(|upgrade| upgrade == Upgrade::NONE);
        pattern.validate().is_ok() && (is_plain || state.rules.bullet_kinds[kind].is_upgradable)
    });
    let Some(kind) = kind else {
        let dropped = pattern.shots().max(1);
        state.count_refused(dropped);
        return Some(Volley { fired: 0, dropped });
    };
    let owner = state.actor(muzzle.owner.0);
    let BulletKind { laser, passes_walls, .. } = &state.rules.bullet_kinds[kind];
    let is_anchored = laser.is_anchored;
    // A gun fires from where its actor's way began, as the bullets have the whole step before them.
    let of_owner = |owner: &Body| {
        if muzzle.is_gun && !is_anchored { owner.previous } else { state.firing_position(owner) }
    };
    let position = muzzle.position.or_else(|| owner.map(of_owner))?;
    let (facing, offset) = match owner {
        Some(owner) if !owner.is_plain() => (
            owner.extra.facing,
            pattern.offset.rotated(owner.extra.facing) * owner.extra.scale.get(),
        ),
        _ => (Angle::RIGHT, pattern.offset),
    };
    // A long barrel does not reach through a wall.
    let wall = state
        .tiles()
        .filter(|_| !passes_walls && !is_anchored)
        .and_then(|tiles| tiles.sweep_box(position, Vec2::ZERO, offset));
    let offset = wall.map_or(offset, |stop| stop.moved);
    let muzzle = muzzle.at(position + offset).facing(muzzle.direction.unwrap_or(facing));
    Some(volley(state, (pattern, kind), muzzle, number, StateMut::load))
}

/// Fires `pattern` in the middle of a step, from a bullet that has ended, perhaps on a `victim`.
pub(crate) fn split(
    state: &mut StateMut<'_, '_, '_>,
    pattern: &Pattern<'_>,
    parent: &BulletRecord,
    victim: Option<Serial>,
) {
    let Some(kind) = state.rules.bullet_index(pattern.kind) else { return };
    let muzzle = Muzzle::of(ActorId(parent.owner))
        .at(parent.position + pattern.offset.rotated(parent.travel()))
        .facing(parent.travel())
        .upgraded(state.inherited_upgrade(parent))
        .data(parent.data);
    volley(state, (pattern, kind), muzzle, 0, |state, record, upgrade| {
        let serial = state.append(record, upgrade)?;
        if state.rules.bullet_kinds[kind].is_beam() {
            state.set_loose(state.bullets.end() - 1);
        } else if let Some(victim) = victim {
            state.spare(serial, victim);
        }
        Some(serial)
    });
}

/// Fires from a muzzle that has its place and direction. `add` puts each bullet into the pool.
fn volley<'r, 'a, 'b>(
    state: &mut StateMut<'r, 'a, 'b>,
    (pattern, kind): (&Pattern<'_>, usize),
    muzzle: Muzzle,
    number: u32,
    add: impl Fn(&mut StateMut<'r, 'a, 'b>, BulletRecord, Option<Upgrade>) -> Option<Serial>,
) -> Volley {
    let (position, direction) =
        (muzzle.position.unwrap_or_default(), muzzle.direction.unwrap_or_default());
    let upgrade = muzzle.upgrade.map(Upgrade::limited);
    let aim = state.aim(position, pattern.aimed_at).unwrap_or(direction);
    let heading = aim + pattern.direction + pattern.spiral * number as i32;
    let first = Aim {
        position,
        heading,
        speed: pattern.speed.unwrap_or(state.rules.bullet_kinds[kind].speed),
    };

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
        if add(state, record, upgrade).is_none() {
            break;
        }
        fired += 1;
    }
    state.count_dropped(shots - fired);
    Volley { fired, dropped: shots - fired }
}
