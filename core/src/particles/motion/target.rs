//! What the game moves: each emitter's target, and a force of the game's own.

use crate::particles::definition::{BakedLayer, Layer, ParticleRun, limits};
use crate::particles::state::{Needs, Pool, State};

/// # The game's part
impl Layer<'_> {
    /// Emits from the emitter's [target](crate::Particles::set_target), as for sparks where a beam ends. In
    /// [local space](Self::local_space) the particles then move with that. A parent's children are born on it still.
    pub const fn emit_from_target(mut self) -> Self {
        self.is_from_target = true;
        self
    }

    /// Measures the places of forces from the emitter's [target](crate::Particles::set_target) as that
    /// moves, and not from where the emitter was.
    pub const fn forces_from_target(mut self) -> Self {
        self.forces_from_target = true;
        self
    }

    /// Passes the particles to the [force of the game's own](crate::World::force), with a `tag` from 0 to
    /// 255 to tell the layer by.
    pub const fn game_force(mut self, tag: u32) -> Self {
        self.first_problem.note("game_force", limits::TAG.check(tag as f64));
        self.game_force = Some(tag as u8);
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE
        .and_if(layer.forces_from_target, Needs::TARGET.and(Needs::FROM_TARGET))
        .and_if(layer.is_from_target, Needs::TARGET)
        .and_if(layer.game_force.is_some(), Needs::GENERAL_PATH)
}

/// Tells each particle where its target is now. One whose emitter has ended keeps the last.
pub(crate) fn follow(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let Some(column) = baked.extent.needs.index_of(Needs::TARGET) else { return };
    for index in pool.indices() {
        if let Some(control) = baked.scope.control_of(pool.last_column()[index - pool.start]) {
            pool.set_pair(column, index, control.target);
        }
    }
}

/// An emitter that is right on its target keeps its turn.
pub(crate) fn aim(state: &mut State<&mut [u32]>) {
    for index in 0..state.slots.len() {
        let (target, slot) = (state.controls()[index].target, &mut state.slots[index]);
        if slot.generation.is_live() && target != slot.path[1] {
            slot.turn = (target - slot.path[1]).angle();
        }
    }
}

pub(crate) fn apply_game_force(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    if let (Some(tag), Some(force)) =
        (baked.layer.game_force, baked.scope.world.and_then(|world| world.force))
    {
        force(&mut ParticleRun {
            pool: pool.tail(pool.start),
            tag,
            tick_rate: baked.scope.tick_rate,
        });
    }
}
