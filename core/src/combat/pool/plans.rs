//! Kinds at one tick rate.

use bytemuck::{Pod, Zeroable};

use super::units::Pace;
use crate::combat::rules::{ActorKind, BulletKind};
use crate::limits::ticks;
use crate::math::{Fx, Rect};
use crate::spatial::union;

/// A kind of bullet at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BulletPlan {
    pub(crate) reach: Fx,
    pub(crate) margin: Fx,
    pub(crate) life_ticks: u32,
    pub(crate) warning_ticks: u32,
    pub(crate) steer_ticks: u32,
    /// The change of speed in a tick, in 256ths of the unit of a speed, as a slow change would otherwise be rounded by much.
    pub(crate) acceleration: u32,
    pub(crate) final_speed: Fx,
    pub(crate) curve: i32,
    pub(crate) homing: i32,
}

impl BulletPlan {
    pub(crate) fn new(kind: &BulletKind<'_>, pace: Pace) -> Self {
        let reach = kind.hitbox.reach();
        let coats = kind.coats.unwrap_or_default().iter();
        let seen = coats.map(|coat| coat.size * coat.stretch.max(Fx::ONE) / 2).fold(reach, Fx::max);
        let or_never =
            |micros: Option<u32>| micros.map_or(u32::MAX, |micros| ticks(micros, pace.0));
        let acceleration = ((kind.acceleration.to_bits() as u64) << 8) / u64::from(pace.0 * pace.0);
        Self {
            reach,
            margin: kind.margin.unwrap_or(if kind.life_micros.is_some() { Fx::MAX } else { seen }),
            life_ticks: or_never(kind.life_micros),
            warning_ticks: kind.laser.map_or(0, |laser| ticks(laser.warning_micros, pace.0)),
            steer_ticks: or_never(kind.steer_micros),
            acceleration: acceleration.min(u32::MAX.into()) as u32,
            final_speed: pace.per_tick(kind.final_speed),
            curve: pace.turn(kind.curve),
            homing: pace.turn(kind.homing),
        }
    }

    /// Whether such a bullet is a laser that does not burn yet, when it is `age` ticks old.
    pub(crate) fn is_warning(&self, age: u32) -> bool {
        self.warning_ticks > 0 && age <= self.warning_ticks
    }

    /// Whether such a bullet does more than fly straight until it hits or leaves.
    pub(crate) fn needs_steering(&self) -> bool {
        self.life_ticks != u32::MAX || self.acceleration != 0 || self.curve != 0 || self.homing != 0
    }
}

/// A kind of actor at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ActorPlan {
    /// The box around the actor's hitboxes, from its position.
    pub(crate) bounds: Rect,
    pub(crate) margin: Fx,
    pub(crate) arrival_ticks: u32,
    pub(crate) life_ticks: u32,
}

impl ActorPlan {
    pub(crate) fn new(kind: &ActorKind<'_>, pace: Pace) -> Self {
        let shapes = kind.shapes().iter().map(|hitbox| hitbox.solid.bounds());
        let bounds @ Rect { min, max } = shapes.reduce(union).unwrap_or_default();
        let reach = (-min.x).max(-min.y).max(max.x).max(max.y);
        let may_roam = kind.life_micros.is_some() || kind.is_confined;
        Self {
            bounds,
            margin: kind.margin.unwrap_or(if may_roam { Fx::MAX } else { reach }),
            arrival_ticks: ticks(kind.arrival_micros, pace.0),
            life_ticks: kind.life_micros.map_or(u32::MAX, |micros| ticks(micros, pace.0)),
        }
    }
}
