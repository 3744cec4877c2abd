//! Files

use core::ffi::{CStr, c_char, c_void};

use pyrotick::Fx;
use pyrotick::combat::AsRules;

use super::numbers::{Flag, PyroFixed};
use super::worlds::PyroWorld;
use super::{item, look_at};
use crate::platform::{self, Changes, Source};
use crate::pointers::{self, Record, give, required};
use crate::status::{Outcome, PyroStatus, Writing, call};
use crate::world::{AddedScript, World};

/// Reads a file from a game's own archive, and returns NULL if that has none of this `path`. The bytes have to last
/// until the next call of it, or the end of the loading. It must not throw.
pub type PyroReadFile = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        path: *const c_char,
        length: *mut usize,
    ) -> *const c_void,
>;

/// Where a file comes from, and what is to be otherwise than it says. With NULL for this, it and the files that it
/// names are read from the disk.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroSource {
    /// Its contents, if you have them. Files that it names then come only from `read`. On bare metal this is
    /// required, and is a `.ptk`, which is used where it lies: keep it, 4-aligned, as long as the world.
    pub bytes: *const c_void,
    /// How many `bytes` there are.
    pub length: usize,
    /// What reads files in place of the disk.
    pub read: PyroReadFile,
    /// What `read` is given.
    pub context: *mut c_void,
    /// For an effect, how many copies can play at once. Bare metal cannot change an effect, by this or the rest.
    pub emitters: u32,
    /// For an effect, the room for particles. For BulletML, the room for all running scripts.
    pub capacity: u32,
    /// For an effect, more room in each layer, for `pyro_burst` and `pyro_emitter_set_rate`.
    pub spare: u32,
    /// For an effect or BulletML, a factor for every length and speed.
    pub scale: PyroFixed,
    /// For an effect, lets each emitter have its own tint, scale and speed.
    pub adjustable: Flag,
    /// For a Particle Designer file, turns its motion upside down.
    pub flip_y: Flag,
}

impl Record for PyroSource {}

/// The lists of names in rules.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum PyroList {
    /// The teams, whose numbers are 1, 2, 4 and so on: each is a `PyroTeams`.
    PYRO_TEAMS = 0,
    /// The kinds of actors.
    PYRO_ACTOR_KINDS = 1,
    /// The kinds of bullets.
    PYRO_BULLET_KINDS = 2,
    /// The patterns for a game to fire.
    PYRO_PATTERNS = 3,
    /// The effects of the rules, which are the first of the world.
    PYRO_EFFECTS = 4,
}

/// Lets `load` have the caller's source, if there is such a world.
unsafe fn load(
    world: PyroWorld,
    (name, source, size): (*const c_char, *const PyroSource, usize),
    load: impl FnOnce(&Source<'_>) -> Outcome,
) -> PyroStatus {
    call(|| {
        platform::look_at(world.id, |_| Ok(()))?;
        // SAFETY: by the header's contract, which covers the pointers within it too.
        let (source, name, bytes) = unsafe {
            let source = pointers::read_any(source, size, "source")?;
            let is_given = !source.bytes.is_null() || source.length > 0;
            let bytes =
                is_given.then(|| pointers::array(source.bytes.cast(), source.length, "bytes"));
            let name = pointers::text(name, "name")?;
            (source, name, bytes.transpose()?)
        };
        let reader = |path: &CStr| {
            let mut length = 0;
            // SAFETY: the function is the caller's, which promises that much at what it returns.
            unsafe {
                let bytes = source.read?(source.context, path.as_ptr(), &raw mut length);
                pointers::array(bytes.cast(), length, "read").ok().filter(|_| !bytes.is_null())
            }
        };
        let changes = Changes {
            emitters: source.emitters,
            capacity: source.capacity,
            spare: source.spare,
            scale: source.scale.into(),
            is_adjustable: source.adjustable.is_set(),
            flips_y: source.flip_y.is_set(),
        };
        load(&Source { name, bytes, reader: source.read.map(|_| &reader as _), changes })
    })
}

/// Refuses any changes but those that are `taken`.
fn check_changes(source: &Source<'_>, taken: Changes) -> Outcome {
    (source.changes == taken).then_some(()).ok_or_else(|| {
        failure!(PYRO_INVALID, "{}: its source sets a field that is only for effects", source.name)
    })
}

pub(super) fn give_text(
    place: Option<&mut *const c_char>,
    name: &str,
    write: Writing<'_>,
) -> Outcome {
    let place = required(place, name)?;
    platform::keep_text(write);
    *place = platform::kept_text();
    Ok(())
}

/// Adds the effect that the `pyrotick` command calls so, such as "fire". Effects are numbered from 0,
/// and drawn in that order. Nothing plays until `pyro_fire`. `effect` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_add_built_in(
    world: PyroWorld,
    name: *const c_char,
    source: *const PyroSource,
    source_size: usize,
    effect: Option<&mut u32>,
) -> PyroStatus {
    let add = |source: &Source<'_>| {
        let loaded = source.built_in()?;
        platform::change(world.id, |world| {
            world.add_effect(source.name, |_| Ok(loaded)).map(|number| give(effect, number))
        })
    };
    // SAFETY: by the header's contract.
    unsafe { load(world, (name, source, source_size), add) }
}

/// Like `pyro_add_built_in`, for a file: TOML, `.ptk`, Particle Designer's or libGDX's. The `name` is its
/// path, and is what messages call it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_add_effect(
    world: PyroWorld,
    name: *const c_char,
    source: *const PyroSource,
    source_size: usize,
    effect: Option<&mut u32>,
) -> PyroStatus {
    let add = |source: &Source<'_>| {
        let (name, file) = (source.name, source.open_effect()?);
        platform::change(world.id, |world| {
            let number = world.add_effect(name, |memory| memory.load_effect(name, file));
            number.map(|number| give(effect, number))
        })
    };
    // SAFETY: by the header's contract.
    unsafe { load(world, (name, source, source_size), add) }
}

/// Carries on with another file in place of an effect, as when that has been saved. Its emitters and particles
/// stay. Bare metal does not get the old one's memory back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_replace_effect(
    world: PyroWorld,
    effect: u32,
    name: *const c_char,
    source: *const PyroSource,
    source_size: usize,
) -> PyroStatus {
    let replace = |source: &Source<'_>| {
        let (name, file) = (source.name, source.open_effect()?);
        platform::change(world.id, |world| {
            world.replace_effect(effect, name, |memory| memory.load_effect(name, file))
        })
    };
    // SAFETY: by the header's contract.
    unsafe { load(world, (name, source, source_size), replace) }
}

/// Gives an empty world a battle under a rules file, with the effects and the BulletML that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_load_rules(
    world: PyroWorld,
    name: *const c_char,
    source: *const PyroSource,
    source_size: usize,
) -> PyroStatus {
    let set = |source: &Source<'_>| {
        check_changes(source, Changes::default())?;
        let (name, file) = (source.name, source.open_rules()?);
        platform::change(world.id, |world| {
            world.set_rules(name, |memory| memory.load_rules(name, file))
        })
    };
    // SAFETY: by the header's contract.
    unsafe { load(world, (name, source, source_size), set) }
}

/// Adds a BulletML file that fires bullets of that kind, for `pyro_start_script`. Do so while no script runs.
/// Bare metal takes the room for scripts anew each time, so there let the rules name them if they are several.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_add_script(
    world: PyroWorld,
    name: *const c_char,
    source: *const PyroSource,
    source_size: usize,
    bullet_kind: u32,
    script: Option<&mut u32>,
) -> PyroStatus {
    let add = |source: &Source<'_>| {
        let (script, Changes { capacity, scale, .. }) =
            (required(script, "script")?, source.changes);
        check_changes(source, Changes { capacity, scale, ..Changes::default() })?;
        let file = source.open_script()?;
        platform::change(world.id, |world| {
            item(world.battle()?.rules().bullet_kinds(), bullet_kind, "kind of bullet")?;
            let scale = PyroFixed::from(scale).or(Fx::ONE);
            let added = AddedScript { file, kind: bullet_kind as usize, scale };
            world.add_script(source.name, added, capacity).map(|number| *script = number)
        })
    };
    // SAFETY: by the header's contract.
    unsafe { load(world, (name, source, source_size), add) }
}

/// What each item of a `PyroList` is called, and the name of the one at `number`.
fn name_in(world: &World, list: u32, number: usize) -> Outcome<(&'static str, Option<&str>)> {
    let loaded = &world.combat()?.rules;
    let rules = loaded.as_rules();
    Ok(match list {
        0 => ("team", rules.team_names().get(number).copied()),
        1 => ("kind of actor", rules.actor_kinds().get(number).map(|kind| kind.label())),
        2 => ("kind of bullet", rules.bullet_kinds().get(number).map(|kind| kind.label())),
        3 => ("pattern", rules.named_patterns().get(number).map(|(name, _)| *name)),
        4 => ("effect", platform::effects_of(loaded).nth(number).map(|(name, _)| name)),
        _ => return Err(failure!(PYRO_INVALID, "`list` is {list}, which is no PyroList")),
    })
}

/// Gives the number of a name in a `PyroList` of the rules. Numbers go by the order of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_find(
    world: PyroWorld,
    list: u32,
    name: *const c_char,
    number: Option<&mut u32>,
) -> PyroStatus {
    look_at(world, |world| {
        // SAFETY: by the header's contract.
        let name = unsafe { pointers::text(name, "name") }?;
        let (number, (called, _)) = (required(number, "number")?, name_in(world, list, 0)?);
        let names = (0..).map_while(|number| name_in(world, list, number).ok()?.1);
        let found = names.clone().position(|known| known == name);
        let index = found.ok_or_else(|| platform::unknown_name(name, called, names))? as u32;
        *number = if list == PyroList::PYRO_TEAMS as u32 { 1 << index } else { index };
        Ok(())
    })
}

/// Gives the name of a number in a `PyroList` of the rules, or `PYRO_INVALID` past the last.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_name(
    world: PyroWorld,
    list: u32,
    number: u32,
    name: Option<&mut *const c_char>,
) -> PyroStatus {
    look_at(world, |world| {
        let index = match list == PyroList::PYRO_TEAMS as u32 {
            true if number.is_power_of_two() => number.trailing_zeros(),
            true => u32::MAX,
            false => number,
        };
        let (called, found) = name_in(world, list, index as usize)?;
        let found = found.ok_or_else(|| failure!(PYRO_INVALID, "there is no {called} {number}"))?;
        give_text(name, "name", &|text| text.write_str(found))
    })
}
