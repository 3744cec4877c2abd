//! The record of an actor.

use bytemuck::{Pod, Zeroable};

use super::handles::Serial;
use crate::combat::rules::Power;
use crate::math::Vec2;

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
}

impl Body {
    /// An age that nobody reaches.
    pub(crate) const ON_ENTRY: u32 = u32::MAX;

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
