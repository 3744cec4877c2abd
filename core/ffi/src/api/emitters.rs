//! Emitters

use pyrotick::{Effect, Emitter};

use super::numbers::{PyroColor, PyroFixed, PyroVec2, color};
use super::worlds::PyroWorld;
use super::{change, found, look_at};
use crate::pointers::required;
use crate::status::PyroStatus;
use crate::world::Running;

/// A handle to one playing copy of an effect. It is stale once that has stopped emitting, and so are all zeros.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroEmitter {
    /// The number of its effect.
    pub effect: u32,
    /// Which of that one's emitters it is.
    pub slot: u32,
    /// Which use of that.
    pub generation: u32,
}

impl PyroEmitter {
    pub(super) fn new(effect: u32, emitter: Emitter) -> Self {
        let bits = emitter.to_bits();
        Self { effect, slot: bits as u32, generation: (bits >> 32) as u32 }
    }

    fn handle(self) -> Emitter {
        Emitter::from_bits(u64::from(self.generation) << 32 | u64::from(self.slot))
    }
}

fn steer(
    world: PyroWorld,
    emitter: PyroEmitter,
    edit: impl FnOnce(&mut Running, Emitter) -> bool,
) -> PyroStatus {
    change(world, |world| {
        found(edit(world.effect_mut(emitter.effect)?, emitter.handle()), "emitter")
    })
}

/// Whether an effect can do something, and what is said after its number if it cannot.
type Ability = (fn(&Effect<'_>) -> bool, &'static str);

/// Like [`steer`], for what not every effect can do.
fn steer_if(
    world: PyroWorld,
    emitter: PyroEmitter,
    (is_able, lack): Ability,
    edit: impl FnOnce(&mut Running, Emitter) -> bool,
) -> PyroStatus {
    change(world, |world| {
        let (number, running) = (emitter.effect, world.effect_mut(emitter.effect)?);
        if !is_able(running.effect()) {
            return Err(failure!(PYRO_INVALID, "effect {number} {lack}"));
        }
        found(edit(running, emitter.handle()), "emitter")
    })
}

const ADJUSTABLE: Ability = (|effect| effect.is_adjustable(), "is not `adjustable`; load it so");
const TARGETED: Ability = (|effect| effect.has_target(), "has nothing that goes by a target");

/// Tells where it was last sent.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_position(
    world: PyroWorld,
    emitter: PyroEmitter,
    position: Option<&mut PyroVec2>,
) -> PyroStatus {
    look_at(world, |world| {
        let position = required(position, "position")?;
        let place = world.effect(emitter.effect)?.position(emitter.handle());
        found(place.map(|place| *position = place.into()).is_some(), "emitter")
    })
}

/// Moves it over the next step or advance, and leaves its births along the way.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_move_to(
    world: PyroWorld,
    emitter: PyroEmitter,
    position: PyroVec2,
) -> PyroStatus {
    steer(world, emitter, |effect, emitter| effect.move_to(emitter, position))
}

/// Puts it somewhere else, with no births on the way.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_teleport(
    world: PyroWorld,
    emitter: PyroEmitter,
    position: PyroVec2,
) -> PyroStatus {
    steer(world, emitter, |effect, emitter| effect.teleport(emitter, position))
}

/// Ends it. Its particles live on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_stop(world: PyroWorld, emitter: PyroEmitter) -> PyroStatus {
    steer(world, emitter, Running::stop)
}

/// Moves what its particles seek and its beams end at, in an effect that has a target.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_target(
    world: PyroWorld,
    emitter: PyroEmitter,
    target: PyroVec2,
) -> PyroStatus {
    steer_if(world, emitter, TARGETED, |effect, emitter| effect.set_target(emitter, target))
}

/// Makes it emit `factor` times as much, from 0 to 16. Above 1 its effect needs `spare` room.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_rate(
    world: PyroWorld,
    emitter: PyroEmitter,
    factor: PyroFixed,
) -> PyroStatus {
    steer(world, emitter, |effect, emitter| effect.set_rate_factor(emitter, factor))
}

/// Turns its births from now on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_turn(
    world: PyroWorld,
    emitter: PyroEmitter,
    degrees: PyroFixed,
) -> PyroStatus {
    steer(world, emitter, |effect, emitter| effect.set_turn(emitter, degrees.to_angle()))
}

/// Multiplies the colours of its births from now on, in an effect that is `adjustable`.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_tint(
    world: PyroWorld,
    emitter: PyroEmitter,
    tint: PyroColor,
) -> PyroStatus {
    steer_if(world, emitter, ADJUSTABLE, |effect, emitter| effect.set_tint(emitter, color(tint)))
}

/// Likewise their size, area, launch and gravity, by 0 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_scale(
    world: PyroWorld,
    emitter: PyroEmitter,
    factor: PyroFixed,
) -> PyroStatus {
    steer_if(world, emitter, ADJUSTABLE, |effect, emitter| effect.set_scale(emitter, factor))
}

/// Likewise their speed alone.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_emitter_set_speed(
    world: PyroWorld,
    emitter: PyroEmitter,
    factor: PyroFixed,
) -> PyroStatus {
    steer_if(world, emitter, ADJUSTABLE, |effect, emitter| effect.set_speed_factor(emitter, factor))
}
