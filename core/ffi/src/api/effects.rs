//! Effects

use pyrotick::ParticleEventKind;

use super::emitters::PyroEmitter;
use super::numbers::{PyroColor, PyroRect, PyroVec2, color_number};
use super::worlds::PyroWorld;
use super::{change, look_at};
use crate::pointers::{self, Record, Records, give, required};
use crate::status::PyroStatus;
use crate::world::Running;

/// How one effect stands.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroEffectInfo {
    /// How many particles and fires it has lost for lack of room.
    pub dropped: u64,
    /// The picture that it was made for.
    pub frame: PyroRect,
    /// Where in that it is meant to be fired.
    pub origin: PyroVec2,
    /// What it is meant to be shown on.
    pub background: PyroColor,
    /// How many of its particles are alive.
    pub particles: u32,
    /// How many can be.
    pub capacity: u32,
    /// Whether it is not emitting, and none is alive.
    pub is_finished: bool,
}

impl Record for PyroEffectInfo {}

/// What has happened to a particle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum PyroParticleEventKind {
    /// It has run into a collider.
    #[default]
    PYRO_COLLISION = 0,
    /// It has reached its target.
    PYRO_ARRIVAL = 1,
    /// Its life is over, or a collider has killed it.
    PYRO_DEATH = 2,
}

/// An event of a particle whose layer has a `report`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroParticleEvent {
    /// What has happened.
    pub kind: PyroParticleEventKind,
    /// The number of its effect.
    pub effect: u32,
    /// The number of its layer, from 0.
    pub layer: u32,
    /// Where it happened.
    pub position: PyroVec2,
    /// How fast it came there.
    pub velocity: PyroVec2,
}

impl Record for PyroParticleEvent {}

fn change_effect(world: PyroWorld, effect: u32, edit: impl FnOnce(&mut Running)) -> PyroStatus {
    change(world, |world| world.effect_mut(effect).map(edit))
}

/// Starts a copy of an effect, or gives `PYRO_FULL` while all its emitters are busy. One that ends by itself needs no
/// clean-up. `emitter` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_fire(
    world: PyroWorld,
    effect: u32,
    position: PyroVec2,
    mut emitter: Option<&mut PyroEmitter>,
) -> PyroStatus {
    give(emitter.as_deref_mut(), PyroEmitter::default());
    change(world, |world| {
        let full =
            || failure!(PYRO_FULL, "all emitters of effect {effect} are busy; raise `emitters`");
        let fired = world.effect_mut(effect)?.fire(position).ok_or_else(full)?;
        give(emitter, PyroEmitter::new(effect, fired));
        Ok(())
    })
}

/// Makes `count` particles of each layer that has no parent, at once and with no emitter.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_burst(
    world: PyroWorld,
    effect: u32,
    position: PyroVec2,
    count: u32,
) -> PyroStatus {
    change_effect(world, effect, |effect| effect.burst(position, count))
}

/// Ends all emitters of an effect. Its particles live on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_stop(world: PyroWorld, effect: u32) -> PyroStatus {
    change_effect(world, effect, Running::stop_all)
}

/// Removes all particles of an effect. Its emitters go on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_clear(world: PyroWorld, effect: u32) -> PyroStatus {
    change_effect(world, effect, Running::clear)
}

/// Replaces the gravity of all its layers, in px/s each second.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_set_gravity(
    world: PyroWorld,
    effect: u32,
    gravity: PyroVec2,
) -> PyroStatus {
    change_effect(world, effect, |effect| effect.set_gravity(gravity))
}

/// Replaces the wind of all its layers.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_set_wind(
    world: PyroWorld,
    effect: u32,
    wind: PyroVec2,
) -> PyroStatus {
    change_effect(world, effect, |effect| effect.set_wind(wind))
}

/// Replaces the bounds of all its layers, outside which particles die.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_effect_set_bounds(
    world: PyroWorld,
    effect: u32,
    bounds: PyroRect,
) -> PyroStatus {
    change_effect(world, effect, |effect| effect.set_bounds(bounds.into()))
}

/// Tells how an effect stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_effect_info(
    world: PyroWorld,
    effect: u32,
    info: *mut PyroEffectInfo,
    info_size: usize,
) -> PyroStatus {
    look_at(world, |world| {
        let running = world.effect(effect)?;
        let effect = running.effect();
        let frame = pyrotick::Vec2::from(effect.frame_size());
        let all = PyroEffectInfo {
            dropped: running.dropped(),
            frame: PyroRect { min: PyroVec2::default(), max: frame.into() },
            origin: effect.origin_point().into(),
            background: color_number(effect.background_color()),
            particles: running.len() as u32,
            capacity: running.capacity() as u32,
            is_finished: running.is_finished(),
        };
        // SAFETY: by the header's contract.
        unsafe { pointers::write(info, info_size, "info", all) }
    })
}

/// Lists the events of all effects in the last step or advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_particle_events(
    world: PyroWorld,
    events: *mut PyroParticleEvent,
    event_size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> PyroStatus {
    use PyroParticleEventKind::*;
    look_at(world, |world| {
        let all = (0..).zip(world.effects.members()).flat_map(|(effect, running)| {
            running.events().map(move |event| PyroParticleEvent {
                kind: match event.kind {
                    ParticleEventKind::Collision => PYRO_COLLISION,
                    ParticleEventKind::Arrival => PYRO_ARRIVAL,
                    _ => PYRO_DEATH,
                },
                effect,
                layer: event.layer as u32,
                position: event.position.into(),
                velocity: event.velocity.into(),
            })
        });
        // SAFETY: by the header's contract.
        unsafe { Records::new(events, event_size, capacity, "events") }?
            .fill(all, required(count, "count")?)
    })
}
