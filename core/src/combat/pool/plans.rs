//! Kinds at one tick rate.

use bytemuck::{Pod, Zeroable};

use super::side_pool::path_len;
use super::units::Pace;
use crate::combat::rules::{ActorKind, BulletKind, Form, Phase, Rates};
use crate::limits::ticks;
use crate::math::{Fx, Rect};
use crate::spatial::union;

/// [`Rates`] in units of a tick.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TickRates {
    /// The change of speed in a tick, in 256ths of the unit of a speed, as a slow change would otherwise be rounded by much.
    pub(crate) acceleration: u32,
    pub(crate) final_speed: Fx,
    pub(crate) curve: i32,
    pub(crate) homing: i32,
}

impl TickRates {
    fn new(rates: &Rates, pace: Pace) -> Self {
        let acceleration =
            ((rates.acceleration.to_bits() as u64) << 8) / u64::from(pace.0 * pace.0);
        Self {
            acceleration: acceleration.min(u32::MAX.into()) as u32,
            final_speed: pace.per_tick(rates.final_speed),
            curve: pace.turn(rates.curve),
            homing: pace.turn(rates.homing),
        }
    }
}

/// A phase at one tick rate. It follows from a bullet's age which one that is in, so phases take no state.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PhasePlan {
    pub(crate) start_age: u32,
    pub(crate) rates: TickRates,
}

impl PhasePlan {
    pub(crate) fn all(phases: &[Phase], pace: Pace) -> impl Iterator<Item = Self> {
        phases.iter().scan(0, move |age, phase| {
            *age += ticks(phase.after_micros, pace.0);
            Some(Self { start_age: *age, rates: TickRates::new(&phase.rates, pace) })
        })
    }
}

/// A kind of bullet at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BulletPlan {
    pub(crate) reach: Fx,
    pub(crate) margin: Fx,
    pub(crate) life_ticks: u32,
    pub(crate) warning_ticks: u32,
    pub(crate) steer_ticks: u32,
    pub(crate) rates: TickRates,
    /// Where its [`PhasePlan`]s begin, and how many it has.
    pub(crate) first_phase: u32,
    pub(crate) phases: u32,
    /// The places that a curved laser keeps, and otherwise 0.
    pub(crate) path_len: u32,
    /// The ticks from one hit of a laser to its next on the same actor, or 0 if it keeps no count.
    pub(crate) interval_ticks: u32,
    flags: u32,
}

impl BulletPlan {
    /// Only the general path can move such a bullet, even where it meets no wall.
    const GENERAL: u32 = 1;
    const MAY_HAVE_EXTRA: u32 = 2;

    pub(crate) fn new(kind: &BulletKind<'_>, first_phase: usize, pace: Pace) -> Self {
        let reach = kind.hitbox.reach();
        let coats = kind.coats.unwrap_or_default().iter();
        let seen = coats.map(|coat| coat.size * coat.stretch.max(Fx::ONE) / 2).fold(reach, Fx::max);
        let sway = kind.weave.map_or(Fx::ZERO, |weave| weave.amplitude.abs() * 2);
        let or_never =
            |micros: Option<u32>| micros.map_or(u32::MAX, |micros| ticks(micros, pace.0));
        let (warning_ticks, path_len) = match kind.form {
            Form::Shot => (0, 0),
            Form::Beam { warning_micros, .. } => (ticks(warning_micros, pace.0), 0),
            Form::Ribbon { tail_micros } => (0, path_len(tail_micros, pace.0) as u32),
        };
        let may_have_extra = kind.needs_extra() || kind.is_beam();
        let is_general = kind.is_upgradable
            || !matches!(kind.form, Form::Shot)
            || kind.bursts()
            || kind.weave.is_some();
        Self {
            reach,
            margin: kind.margin.unwrap_or(if kind.life_micros.is_some() {
                Fx::MAX
            } else {
                seen + sway
            }),
            life_ticks: or_never(kind.life_micros),
            warning_ticks,
            steer_ticks: or_never(kind.steer_micros),
            rates: TickRates::new(&kind.rates, pace),
            first_phase: first_phase as u32,
            phases: kind.phases.len() as u32,
            path_len,
            interval_ticks: kind
                .laser
                .interval_micros
                .map_or(0, |micros| ticks(micros, pace.0).max(1)),
            flags: (u32::from(is_general) * Self::GENERAL)
                | (u32::from(may_have_extra) * Self::MAY_HAVE_EXTRA),
        }
    }

    /// Whether such a bullet is a laser that does not burn yet, when it is `age` ticks old.
    pub(crate) fn is_warning(&self, age: u32) -> bool {
        self.warning_ticks > 0 && age <= self.warning_ticks
    }

    /// Whether such a bullet does more than fly straight until it hits or leaves.
    pub(crate) fn needs_steering(&self) -> bool {
        let TickRates { acceleration, curve, homing, .. } = self.rates;
        self.life_ticks != u32::MAX
            || acceleration != 0
            || curve != 0
            || homing != 0
            || self.phases != 0
    }

    pub(crate) fn is_general(&self) -> bool {
        self.flags & Self::GENERAL != 0
    }

    pub(crate) fn may_have_extra(&self) -> bool {
        self.flags & Self::MAY_HAVE_EXTRA != 0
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
