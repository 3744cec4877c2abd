//! Shapes on their way through a step.

use crate::combat::pool::{Body, StateMut};
use crate::combat::rules::{ActorKind, Team};
use crate::math::{Fx, Rect, Vec2};
use crate::spatial::{Footprint, Solid, swept};

/// A shape on its way through a step.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// At the start of the step.
    pub(crate) solid: Solid,
    pub(crate) motion: Vec2,
}

impl Sweep {
    pub(crate) fn bounds(&self) -> Rect {
        swept(self.solid.bounds(), self.motion)
    }

    /// The share of the step after which it first touches an actor, who is moving too.
    #[inline]
    pub(crate) fn first_touch(&self, body: &Body, kind: &ActorKind<'_>) -> Option<Fx> {
        let motion = self.motion - body.motion();
        let shapes = kind.shapes().iter();
        shapes.filter_map(|shape| self.solid.first_touch(motion, &shape.at(body.previous))).min()
    }
}

/// All that an actor's hitboxes cover in this step.
pub(crate) fn way_of(state: &StateMut<'_, '_, '_>, body: &Body) -> Rect {
    let Rect { min, max } = state.actor_plans[body.kind as usize].bounds;
    swept(Rect { min: min + body.previous, max: max + body.previous }, body.motion())
}

pub(crate) fn footprint(state: &StateMut<'_, '_, '_>, body: &Body) -> Footprint {
    let kind = state.kind_of(body);
    let teams = if body.is_active() && !kind.is_pickup() { kind.team } else { Team::NONE };
    Footprint { bounds: way_of(state, body).grown(kind.graze), groups: teams.0.into() }
}
