//! The record of an actor.

use bytemuck::{Pod, Zeroable};

use super::handles::Serial;
use crate::combat::rules::{ActorKind, Hitbox, Power, Scale, Tint, Upgrade};
use crate::math::{Angle, Fx, Vec2};
use crate::spatial::Solid;
use crate::store::words_of;

/// The state of an actor. Its deadlines are ages.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    pub(crate) serial: Serial,
    pub(crate) kind: u32,
    pub(crate) data: u32,
    pub(crate) health: u32,
    /// What the next step takes from its health.
    pub(crate) harm: u32,
    pub(crate) position: Vec2,
    /// Where its way through the next step begins, and where that through the last one did.
    pub(crate) start: Vec2,
    pub(crate) previous: Vec2,
    /// The velocity, in pixels a tick.
    pub(crate) velocity: Vec2,
    /// The steps that it has been through.
    pub(crate) age: u32,
    /// The age at which the actor has arrived, and from which its guns count. It is
    /// [`Self::ON_ENTRY`] while the actor waits outside the field.
    pub(crate) arrives_at: u32,
    pub(crate) safe_until: u32,
    /// The age at which a killed actor gives its slot back, or 0 while it lives.
    pub(crate) gone_at: u32,
    pub(crate) powers_until: [u32; Power::COUNT],
    pub(crate) extra: BodyExtra,
    /// The low bits of the count of steps when it was last hit, or 0. It is only for looks, and no checksum covers it.
    pub(crate) hit_at: u32,
}

/// The part of an actor that a checksum only covers when it is not all zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BodyExtra {
    pub(crate) facing: Angle,
    pub(crate) scale: Scale,
    pub(crate) tint: Tint,
    /// How far it has yet to be knocked back.
    pub(crate) knockback: Vec2,
    /// A bit for each side of a wall that stopped it in the last step.
    pub(crate) walls: u32,
    /// That of its shots.
    pub(crate) upgrade: Upgrade,
}

impl Body {
    /// An age that nobody reaches.
    pub(crate) const ON_ENTRY: u32 = u32::MAX;

    /// The words at its front, which a checksum always covers.
    pub(crate) const HASHED_WORDS: usize = words_of::<Self>(1) - words_of::<BodyExtra>(1) - 1;

    /// Whether its hitboxes are just as its kind has them.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        (self.extra.facing, self.extra.scale) == (Angle::RIGHT, Scale::ONE)
    }

    /// One of its hitboxes, when it is at `position`.
    #[inline]
    pub(crate) fn solid(&self, hitbox: &Hitbox, position: Vec2) -> Solid {
        if self.is_plain() { hitbox.at(position) } else { self.posed_solid(hitbox, position) }
    }

    #[inline(never)]
    fn posed_solid(&self, hitbox: &Hitbox, position: Vec2) -> Solid {
        hitbox.scaled(self.extra.scale).turned(position, self.extra.facing)
    }

    /// Whether any of its hitboxes, where it is now, touches `area`.
    pub(crate) fn touches(&self, kind: &ActorKind<'_>, area: &Solid) -> bool {
        kind.shapes().iter().any(|shape| self.solid(shape, self.position).overlaps(area))
    }

    pub(crate) fn knock_back(&mut self, kind: &ActorKind<'_>, way: Vec2) {
        self.extra.knockback += way * (Fx::ONE - kind.steadiness);
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.gone_at == 0
    }

    pub(crate) fn is_active(&self) -> bool {
        self.is_alive() && self.age >= self.arrives_at
    }

    pub(crate) fn is_vulnerable(&self) -> bool {
        self.is_active() && self.age >= self.safe_until
    }

    /// Its age once the step that is running and `ticks` more have ended.
    pub(crate) fn after_step(&self, ticks: u32) -> u32 {
        self.age.saturating_add(ticks).saturating_add(1)
    }

    /// How far it has moved in the step that is running, or else in the last.
    pub(crate) fn motion(&self) -> Vec2 {
        self.start - self.previous
    }
}
