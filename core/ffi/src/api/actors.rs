//! Actors

use pyrotick::Fx;
use pyrotick::combat::{Actor, ActorId, FlatActor, Power, Upgrade};

use super::battles::{PyroQuery, change_battle};
use super::numbers::{
    PyroColor, PyroFixed, PyroTeams, PyroVec2, color, color_number, color_or_white, teams,
};
use super::worlds::PyroWorld;
use super::{found, item, look_at};
use crate::pointers::{self, Record, Records, give, required};
use crate::status::PyroStatus;

/// How an actor stands.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroActorInfo {
    /// Its handle.
    pub id: u32,
    /// The number of its kind.
    pub kind: u32,
    /// The game's own number on it.
    pub data: u32,
    /// Where it is.
    pub position: PyroVec2,
    /// The velocity that it was given.
    pub velocity: PyroVec2,
    /// The way that it faces, in degrees.
    pub facing: PyroFixed,
    /// Its size over its kind's.
    pub scale: PyroFixed,
    /// What its coats are multiplied by.
    pub tint: PyroColor,
    /// What is left of its health.
    pub health: u32,
    /// Its age.
    pub age_ticks: u32,
    /// Bit n is set while it is under power n.
    pub powers: u32,
    /// Whether it has not been killed.
    pub is_alive: bool,
    /// Whether it is still in the `arrival` of its kind.
    pub is_arriving: bool,
    /// Whether the next step cannot hurt it.
    pub is_invulnerable: bool,
}

impl Record for PyroActorInfo {}

impl From<Actor<'_>> for PyroActorInfo {
    fn from(actor: Actor<'_>) -> Self {
        let flat = FlatActor::from(actor);
        Self {
            id: flat.subject.id,
            kind: flat.subject.kind,
            data: flat.subject.data,
            position: flat.subject.position.into(),
            velocity: flat.velocity.into(),
            facing: flat.facing.into(),
            scale: flat.scale.into(),
            tint: color_number(flat.tint),
            health: flat.health,
            age_ticks: flat.age_ticks,
            powers: flat.powers,
            is_alive: actor.is_alive(),
            is_arriving: actor.is_arriving(),
            is_invulnerable: actor.is_invulnerable(),
        }
    }
}

/// What a bullet of an `upgradable` kind has of its own. A field of zero is as the kind has it.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroUpgrade {
    /// Its damage.
    pub damage: u32,
    /// How many it hits, up to 16.
    pub pierce: u32,
    /// A factor for its size, up to 16.
    pub scale: PyroFixed,
    /// What its coats are multiplied by.
    pub tint: PyroColor,
}

impl Record for PyroUpgrade {}

fn edit(world: PyroWorld, actor: u32, edit: impl FnOnce(&mut Actor<'_>)) -> PyroStatus {
    change_battle(world, |battle| {
        found(battle.edit_actor(ActorId::from_bits(actor), edit), "actor")
    })
}

/// Adds an actor of that kind, or gives `PYRO_FULL`. Its handle is never 0. `actor` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_spawn(
    world: PyroWorld,
    kind: u32,
    position: PyroVec2,
    mut actor: Option<&mut u32>,
) -> PyroStatus {
    give(actor.as_deref_mut(), 0);
    change_battle(world, |battle| {
        let spawned =
            battle.spawn(item(battle.rules().actor_kinds(), kind, "kind of actor")?, position);
        let full = || failure!(PYRO_FULL, "there is no room for another actor; raise `actors`");
        spawned.map(|id| give(actor, id.to_bits())).ok_or_else(full)
    })
}

/// Tells how an actor stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_actor_info(
    world: PyroWorld,
    actor: u32,
    info: *mut PyroActorInfo,
    info_size: usize,
) -> PyroStatus {
    look_at(world, |world| match world.battle()?.actor(ActorId::from_bits(actor)) {
        // SAFETY: by the header's contract.
        Some(actor) => unsafe { pointers::write(info, info_size, "info", actor.into()) },
        None => found(false, "actor"),
    })
}

/// Lists the living actors that answer a query, oldest first. With NULL for that, it lists the dying too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_list_actors(
    world: PyroWorld,
    query: *const PyroQuery,
    query_size: usize,
    actors: *mut PyroActorInfo,
    actor_size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> PyroStatus {
    look_at(world, |world| {
        let (battle, count, is_all) = (world.battle()?, required(count, "count")?, query.is_null());
        // SAFETY: by the header's contract.
        let (query, list) = unsafe {
            (
                pointers::read_any(query, query_size, "query")?,
                Records::new(actors, actor_size, capacity, "actors")?,
            )
        };
        let is_asked = |actor: &Actor<'_>| {
            is_all || actor.is_alive() && query.teams().has(actor.kind().team())
        };
        match query.area() {
            Some(area) => list.fill(battle.actors_answering(&area).map(Into::into), count),
            None => list.fill(battle.actors().filter(is_asked).map(Into::into), count),
        }
    })
}

/// Finds the living actor of these teams whose centre is nearest to a point, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_nearest_actor(
    world: PyroWorld,
    of_teams: PyroTeams,
    point: PyroVec2,
    actor: Option<&mut u32>,
) -> PyroStatus {
    look_at(world, |world| {
        let nearest =
            world.battle()?.nearest_actor(teams(of_teams), point).map(|it| it.id().to_bits());
        required(actor, "actor").map(|actor| *actor = nearest.unwrap_or(0))
    })
}

/// Moves it. The next step collides it on the way, and slides it along walls.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_move_to(
    world: PyroWorld,
    actor: u32,
    position: PyroVec2,
) -> PyroStatus {
    edit(world, actor, |actor| actor.move_to(position))
}

/// Puts it somewhere else, and meets nothing on the way.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_teleport(
    world: PyroWorld,
    actor: u32,
    position: PyroVec2,
) -> PyroStatus {
    edit(world, actor, |actor| actor.teleport(position))
}

/// Makes every step move it at this velocity.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_velocity(
    world: PyroWorld,
    actor: u32,
    velocity: PyroVec2,
) -> PyroStatus {
    edit(world, actor, |actor| actor.set_velocity(velocity))
}

/// Pushes it this far in all, on top of its own motion.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_knock_back(world: PyroWorld, actor: u32, way: PyroVec2) -> PyroStatus {
    edit(world, actor, |actor| actor.knock_back(way))
}

/// Turns it, with its hitboxes, its coats and what it fires.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_facing(
    world: PyroWorld,
    actor: u32,
    degrees: PyroFixed,
) -> PyroStatus {
    edit(world, actor, |actor| actor.set_facing(degrees.to_angle()))
}

/// Multiplies its hitboxes and coats by 0 to 16.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_scale(
    world: PyroWorld,
    actor: u32,
    factor: PyroFixed,
) -> PyroStatus {
    edit(world, actor, |actor| actor.set_scale(factor))
}

/// Multiplies the colours of its coats.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_tint(world: PyroWorld, actor: u32, tint: PyroColor) -> PyroStatus {
    edit(world, actor, |actor| actor.set_tint(color(tint)))
}

/// Sets its health, which neither kills nor revives.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_health(world: PyroWorld, actor: u32, health: u32) -> PyroStatus {
    edit(world, actor, |actor| actor.set_health(health))
}

/// Puts a number of the game's own on it, which its events carry.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_data(world: PyroWorld, actor: u32, data: u32) -> PyroStatus {
    edit(world, actor, |actor| actor.set_data(data))
}

/// Makes it one of another kind, whose guns start anew. It keeps its handle, place, health and data.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_set_kind(world: PyroWorld, actor: u32, kind: u32) -> PyroStatus {
    change_battle(world, |battle| {
        let (actor, kind) =
            (ActorId::from_bits(actor), item(battle.rules().actor_kinds(), kind, "kind of actor")?);
        found(
            battle.change_kind(actor, kind) && battle.edit_actor(actor, Actor::restart_guns),
            "actor",
        )
    })
}

/// Upgrades the bullets that it fires from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_actor_set_upgrade(
    world: PyroWorld,
    actor: u32,
    upgrade: *const PyroUpgrade,
    upgrade_size: usize,
) -> PyroStatus {
    change_battle(world, |battle| {
        // SAFETY: by the header's contract.
        let given = unsafe { pointers::read(upgrade, upgrade_size, "upgrade") }?;
        let upgrade = Upgrade::NONE.scale(given.scale.or(Fx::ONE)).tint(color_or_white(given.tint));
        let upgrade = if given.damage == 0 { upgrade } else { upgrade.damage(given.damage) };
        let upgrade = if given.pierce == 0 { upgrade } else { upgrade.pierce(given.pierce) };
        found(
            battle.edit_actor(ActorId::from_bits(actor), |actor| actor.set_upgrade(upgrade)),
            "actor",
        )
    })
}

/// Makes shots pass through it for this long.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_make_invulnerable(
    world: PyroWorld,
    actor: u32,
    seconds: PyroFixed,
) -> PyroStatus {
    edit(world, actor, |actor| actor.make_invulnerable(seconds))
}

/// Puts it under a power, from 0 to 7, for this long. No time ends that, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_grant(
    world: PyroWorld,
    actor: u32,
    power: u32,
    seconds: PyroFixed,
) -> PyroStatus {
    change_battle(world, |battle| {
        if power > 7 {
            return Err(failure!(PYRO_INVALID, "`power` is {power}; it must be from 0 to 7"));
        }
        found(
            battle.edit_actor(ActorId::from_bits(actor), |actor| {
                actor.grant(Power::new(power), seconds)
            }),
            "actor",
        )
    })
}

/// Hits it at the start of the next step. The event names the actor that it was `by`, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_hurt(
    world: PyroWorld,
    actor: u32,
    damage: u32,
    by: u32,
) -> PyroStatus {
    change_battle(world, |battle| {
        found(battle.hurt(ActorId::from_bits(actor), damage, ActorId::from_bits(by)), "actor")
    })
}

/// Removes it at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_actor_remove(world: PyroWorld, actor: u32) -> PyroStatus {
    edit(world, actor, |actor| actor.remove())
}
