//! Worlds

use core::ffi::{c_char, c_void};

use pyrotick::{Color, Vec2};

use super::numbers::{PyroColor, PyroRect, PyroTime, PyroVec2, color_number};
use super::{change, look_at};
use crate::platform;
use crate::pointers::{self, Record, required};
use crate::status::{PyroStatus, call};
use crate::world::World;

/// A handle to a set of effects, perhaps with a battle, that step, draw and roll back as one. Zero is no world.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroWorld {
    /// It is not given to another world until 4 billion more have been created.
    pub id: u32,
}

/// How a world starts.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroSetup {
    /// The seed of all its randomness.
    pub seed: u64,
    /// On bare metal, where all of the world lies until it is destroyed. A library with a heap leaves it alone.
    pub memory: *mut c_void,
    /// Its length in bytes. If that is too little, the message of `PYRO_NO_MEMORY` asks for more.
    pub memory_length: usize,
    /// Ticks to the second, up to 1,000: 60 by default. Rules bring their own.
    pub tick_rate: u32,
}

impl Record for PyroSetup {}

/// How a world stands.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroWorldInfo {
    /// How many ticks its battle has run, or else its first effect.
    pub tick: u64,
    /// How many particles, bullets, actors and events it has lost for lack of room. `pyro_warnings` says which.
    pub dropped: u64,
    /// The field of its rules, or else the frame of its first effect.
    pub frame: PyroRect,
    /// What that is meant to be shown on.
    pub background: PyroColor,
    /// Ticks to the second.
    pub tick_rate: u32,
    /// How many effects it has.
    pub effects: u32,
    /// How many particles are alive.
    pub particles: u32,
    /// How many bullets fly.
    pub bullets: u32,
    /// How many actors there are.
    pub actors: u32,
    /// It changes whenever the atlas has to be painted anew.
    pub atlas_revision: u32,
    /// How many bytes of `PyroSetup.memory` are taken.
    pub memory_used: u32,
    /// Whether no effect is emitting, and no particle is alive.
    pub is_finished: bool,
}

impl Record for PyroWorldInfo {}

/// The library's version, in the form of `PYRO_VERSION`. It works with its own header and any older one.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_version() -> u32 {
    const fn number(digits: &str) -> u32 {
        let Ok(number) = u32::from_str_radix(digits, 10) else { panic!() };
        number
    }
    const {
        10_000 * number(env!("CARGO_PKG_VERSION_MAJOR"))
            + 100 * number(env!("CARGO_PKG_VERSION_MINOR"))
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}

/// Why this thread's last call that failed did so. It is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_message() -> *const c_char {
    platform::kept_text()
}

/// Creates an empty world. `setup` may be NULL, except on bare metal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_create_world(
    setup: *const PyroSetup,
    setup_size: usize,
    world: Option<&mut PyroWorld>,
) -> PyroStatus {
    call(|| {
        let world = required(world, "world")?;
        *world = PyroWorld::default();
        // SAFETY: by the header's contract.
        let setup = unsafe { pointers::read_any(setup, setup_size, "setup") }?;
        let tick_rate = match setup.tick_rate {
            0 => 60,
            rate @ ..=1_000 => rate,
            rate => {
                return Err(failure!(PYRO_INVALID, "`tick_rate` is {rate}; it must be up to 1000"));
            }
        };
        let make = |memory| World::new(memory, setup.seed, tick_rate);
        // SAFETY: the caller lends that memory until it destroys the world.
        world.id = unsafe { platform::create((setup.memory.cast(), setup.memory_length), make) }?;
        Ok(())
    })
}

/// Frees a world and all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_destroy_world(world: PyroWorld) -> PyroStatus {
    call(|| platform::destroy(world.id))
}

/// Goes back to tick 0 with this seed, and with nothing playing. Its files and walls stay. Handles of emitters,
/// actors and bullets start again, so keep none.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_restart(world: PyroWorld, seed: u64) -> PyroStatus {
    change(world, |world| {
        world.restart(seed);
        Ok(())
    })
}

/// Runs one tick of the battle, fires the effects that its events ask for, and runs one tick of every effect.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_step(world: PyroWorld) -> PyroStatus {
    change(world, |world| {
        world.step();
        Ok(())
    })
}

/// Runs the ticks that are due after so much time, in a world that has no battle. After a stall that is at most a
/// quarter of a second's worth. It is then drawn between its last two ticks, so motion is smooth at any frame rate.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_advance(world: PyroWorld, elapsed: PyroTime) -> PyroStatus {
    change(world, |world| world.advance(elapsed.into()))
}

/// Like `pyro_advance`, but leaves it to you to call `pyro_step` so many times. Give a battle its input before each
/// of those, and read its events after.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_ticks_due(
    world: PyroWorld,
    elapsed: PyroTime,
    ticks: Option<&mut u32>,
) -> PyroStatus {
    change(world, |world| {
        let ticks = required(ticks, "ticks")?;
        *ticks = world.ticks_due(elapsed.into());
        Ok(())
    })
}

/// Makes `origin` the new (0, 0), for a game that travels further than 32,000 px. Set your own walls anew.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_shift_origin(world: PyroWorld, origin: PyroVec2) -> PyroStatus {
    change(world, |world| {
        world.shift_origin(origin.into());
        Ok(())
    })
}

/// Tells how a world stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_world_info(
    world: PyroWorld,
    info: *mut PyroWorldInfo,
    info_size: usize,
) -> PyroStatus {
    look_at(world, |world| {
        let effects = world.effects.members();
        let mut all = PyroWorldInfo {
            tick: effects.first().map_or(0, |effect| effect.tick()),
            dropped: effects
                .iter()
                .map(|it| it.dropped())
                .fold(world.lost_events, u64::saturating_add),
            background: color_number(Color::BLACK),
            tick_rate: world.tick_rate,
            effects: effects.len() as u32,
            particles: world.effects.particle_count() as u32,
            atlas_revision: world.atlas_revision,
            memory_used: world.memory.used() as u32,
            is_finished: effects.iter().all(|effect| effect.is_finished()),
            ..PyroWorldInfo::default()
        };
        if let Some(battle) = world.summary() {
            (all.frame, all.background) = (battle.field.into(), color_number(battle.background));
            (all.tick, all.dropped) = (battle.tick, all.dropped.saturating_add(battle.dropped));
            (all.bullets, all.actors) = (battle.bullets as u32, battle.actors as u32);
        } else if let Some(first) = effects.first().map(|running| running.effect()) {
            all.frame.max = Vec2::from(first.frame_size()).into();
            all.background = color_number(first.background_color());
        }
        // SAFETY: by the header's contract.
        unsafe { pointers::write(info, info_size, "info", all) }
    })
}

/// Gives a line for each thing that a world's files do without, such as a missing texture, and for each pool that
/// has been too small, with the key to raise. It is empty if all is well.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_warnings(world: PyroWorld, text: Option<&mut *const c_char>) -> PyroStatus {
    look_at(world, |world| super::loading::give_text(text, "text", &|text| world.warn(text)))
}
