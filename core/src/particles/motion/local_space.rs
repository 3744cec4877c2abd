//! Local space, in which particles move with their emitter.

use crate::math::Vec2;
use crate::particles::definition::{BakedLayer, Layer, Scope};
use crate::particles::state::{FARTHEST, Needs, Pool, Slot, X};

/// # Local space
impl Layer<'_> {
    /// Makes particles move with their emitter, until that is stopped. An emitter that has finished
    /// emitting can still be moved while they live.
    pub const fn local_space(mut self) -> Self {
        self.is_local = true;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.is_local, Needs::ORIGIN.and(Needs::PREVIOUS))
}

/// Moves particles in local space as far as their emitters have moved, or the targets that they came from.
pub(crate) fn follow_emitters(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let (needs, &Scope { slots, progress, .. }) = (baked.extent.needs, baked.scope);
    let (true, Some(origin), Some(previous)) =
        (baked.layer.is_local, needs.index_of(Needs::ORIGIN), needs.index_of(Needs::PREVIOUS))
    else {
        return;
    };
    for index in pool.start..*pool.end as usize {
        let owner = pool.last_column()[index - pool.start];
        let Some(slot) = Slot::of_owner(slots, owner).map(|at| &slots[at]) else { continue };
        let was = pool.pair(origin, index);
        let [start, now] =
            match baked.scope.control_of(owner).filter(|_| baked.layer.is_from_target) {
                Some(control) => [was, control.target],
                None => [slot.position, slot.next_position(progress)],
            };
        let place = (pool.pair(X, index) + (now - was)).to_bits();
        pool.set_pair(X, index, Vec2::from_bits(place.map(|part| part.clamp(-FARTHEST, FARTHEST))));
        // A teleport is no part of the way that is drawn, or collided along.
        pool.set_pair(previous, index, pool.pair(previous, index) + (start - was));
        pool.set_pair(origin, index, now);
    }
}
