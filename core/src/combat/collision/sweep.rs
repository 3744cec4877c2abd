//! Shapes on their way through a step.

use crate::combat::pool::{Body, StateMut};
use crate::combat::rules::{ActorKind, Team};
use crate::math::{Fx, Rect, Vec2};
use crate::spatial::{Footprint, Solid, swept, union};

/// What can touch actors in a step.
pub(crate) trait Swept {
    /// All that it covers.
    fn bounds(&self) -> Rect;

    /// The share of its way after which it first comes within `margin` of an actor, who is moving too.
    fn first_touch(&self, body: &Body, kind: &ActorKind<'_>, margin: Fx) -> Option<Fx>;
}

/// A shape on its way through a whole step.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// At the start of the way.
    pub(crate) solid: Solid,
    pub(crate) motion: Vec2,
}

impl Sweep {
    /// For an actor that starts at `start` and moves by `motion` meanwhile.
    #[inline]
    fn meets(
        &self,
        body: &Body,
        kind: &ActorKind<'_>,
        margin: Fx,
        [start, motion]: [Vec2; 2],
    ) -> Option<Fx> {
        let (solid, motion) = (self.solid.grown(margin), self.motion - motion);
        kind.shapes()
            .iter()
            .filter_map(|shape| solid.first_touch(motion, &body.solid(shape, start)))
            .min()
    }
}

impl Swept for Sweep {
    fn bounds(&self) -> Rect {
        swept(self.solid.bounds(), self.motion)
    }

    #[inline]
    fn first_touch(&self, body: &Body, kind: &ActorKind<'_>, margin: Fx) -> Option<Fx> {
        self.meets(body, kind, margin, [body.previous, body.motion()])
    }
}

/// A shape on its way through a part of a step, as from one bounce to the next.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) sweep: Sweep,
    /// The shares of the step at which it begins and ends.
    pub(crate) times: [Fx; 2],
}

impl Swept for Leg {
    fn bounds(&self) -> Rect {
        self.sweep.bounds()
    }

    fn first_touch(&self, body: &Body, kind: &ActorKind<'_>, margin: Fx) -> Option<Fx> {
        let [from, to] = self.times.map(|time| body.motion() * time);
        self.sweep.meets(body, kind, margin, [body.previous + from, to - from])
    }
}

/// The box around an actor's hitboxes, from its position.
#[inline]
pub(crate) fn bounds_of(state: &StateMut<'_, '_, '_>, body: &Body) -> Rect {
    if body.is_plain() {
        return state.actor_plans[body.kind as usize].bounds;
    }
    let shapes = state.kind_of(body).shapes().iter();
    shapes.map(|shape| body.solid(shape, Vec2::ZERO).bounds()).reduce(union).unwrap_or_default()
}

/// All that an actor's hitboxes cover in this step.
pub(crate) fn way_of(state: &StateMut<'_, '_, '_>, body: &Body) -> Rect {
    let Rect { min, max } = bounds_of(state, body);
    swept(Rect { min: min + body.previous, max: max + body.previous }, body.motion())
}

pub(crate) fn footprint(state: &StateMut<'_, '_, '_>, body: &Body) -> Footprint {
    let kind = state.kind_of(body);
    let teams = if body.is_active() && !kind.is_pickup() { kind.team } else { Team::NONE };
    Footprint { bounds: way_of(state, body).grown(kind.graze), groups: teams.0.into() }
}
