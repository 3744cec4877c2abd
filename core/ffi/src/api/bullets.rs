//! Bullets and BulletML

use pyrotick::Fx;
use pyrotick::combat::{ActorId, Battle, Bullet, BulletId, FlatBullet, Muzzle};
use pyrotick::script::{Repertoire, ShooterId};

use super::battles::{PyroQuery, change_battle};
use super::numbers::{Flag, PyroFixed, PyroTeams, PyroVec2, teams};
use super::worlds::PyroWorld;
use super::{change, found, item, look_at};
use crate::pointers::{self, Record, Records, give, required};
use crate::status::{Outcome, PyroStatus};

/// Where a pattern is fired from, and by whom.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PyroMuzzle {
    /// The actor that fires it, or 0.
    pub owner: u32,
    /// Where it is, if it has no owner or `is_placed`. Else it is at its owner's centre.
    pub position: PyroVec2,
    /// How far the pattern is turned in degrees, if it has no owner or `is_turned`. Else that is its owner's facing,
    /// except for BulletML.
    pub degrees: PyroFixed,
    /// A number of the game's own for every bullet.
    pub data: u32,
    /// See `position`.
    pub is_placed: Flag,
    /// See `degrees`.
    pub is_turned: Flag,
}

impl Record for PyroMuzzle {}

impl PyroMuzzle {
    fn within(&self, battle: &Battle<'_, impl AsRef<[u32]>>) -> Outcome<Muzzle> {
        let (owner, is_owned) = (ActorId::from_bits(self.owner), self.owner != 0);
        found(!is_owned || battle.actor(owner).is_some(), "muzzle's owner")?;
        let mut muzzle = Muzzle::of(owner).data(self.data);
        if !is_owned || self.is_placed.is_set() {
            muzzle = muzzle.at(self.position);
        }
        if !is_owned || self.is_turned.is_set() {
            muzzle = muzzle.facing(self.degrees.to_angle());
        }
        Ok(muzzle)
    }
}

/// How a bullet stands.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroBulletInfo {
    /// Its handle.
    pub id: u32,
    /// The number of its kind.
    pub kind: u32,
    /// The game's own number on it.
    pub data: u32,
    /// Where it is, or where a beam starts.
    pub position: PyroVec2,
    /// Its velocity.
    pub velocity: PyroVec2,
    /// The way that it faces, in degrees.
    pub direction: PyroFixed,
    /// The actor that fired it, or 0.
    pub owner: u32,
    /// What a hit of it does, before any bonus.
    pub damage: u32,
    /// Its size over its kind's.
    pub scale: PyroFixed,
    /// How far a beam reaches.
    pub length: PyroFixed,
    /// Its age.
    pub age_ticks: u32,
}

impl Record for PyroBulletInfo {}

impl From<Bullet<'_>> for PyroBulletInfo {
    fn from(bullet: Bullet<'_>) -> Self {
        let flat = FlatBullet::from(bullet);
        Self {
            id: flat.subject.id,
            kind: flat.subject.kind,
            data: flat.subject.data,
            position: flat.subject.position.into(),
            velocity: flat.velocity.into(),
            direction: flat.direction.into(),
            owner: flat.owner,
            damage: flat.damage,
            scale: flat.scale.into(),
            length: flat.length.into(),
            age_ticks: flat.age_ticks,
        }
    }
}

fn edit(world: PyroWorld, bullet: u32, edit: impl FnOnce(&mut Bullet<'_>)) -> PyroStatus {
    change_battle(world, |battle| {
        found(battle.edit_bullet(BulletId::from_bits(bullet), edit), "bullet")
    })
}

/// Fires a pattern: one volley now, or else what is due at that `tick`.
unsafe fn fire(
    world: PyroWorld,
    pattern: u32,
    (muzzle, size): (*const PyroMuzzle, usize),
    tick: Option<u32>,
    fired: Option<&mut u32>,
) -> PyroStatus {
    change_battle(world, |battle| {
        // SAFETY: by the header's contract.
        let muzzle = unsafe { pointers::read(muzzle, size, "muzzle") }?.within(battle)?;
        let (_, pattern) = item(battle.rules().named_patterns(), pattern, "pattern")?;
        let volley = match tick {
            Some(tick) => battle.fire_timed(pattern, muzzle, tick),
            None => battle.fire(pattern, muzzle),
        };
        give(fired, volley.fired);
        Ok(())
    })
}

/// Fires one volley of a pattern of the rules. `fired` gets how many bullets there was room for, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_fire_pattern(
    world: PyroWorld,
    pattern: u32,
    muzzle: *const PyroMuzzle,
    muzzle_size: usize,
    fired: Option<&mut u32>,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe { fire(world, pattern, (muzzle, muzzle_size), None, fired) }
}

/// Fires what is due of a pattern after so many ticks, by its `every`. Call it before each step, with a count of
/// your own: such as how long a button has been held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_fire_timed(
    world: PyroWorld,
    pattern: u32,
    muzzle: *const PyroMuzzle,
    muzzle_size: usize,
    tick: u32,
    fired: Option<&mut u32>,
) -> PyroStatus {
    // SAFETY: by the header's contract.
    unsafe { fire(world, pattern, (muzzle, muzzle_size), Some(tick), fired) }
}

/// Adds one bullet of that kind, or gives `PYRO_FULL`. `bullet` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_shoot(
    world: PyroWorld,
    kind: u32,
    position: PyroVec2,
    velocity: PyroVec2,
    mut bullet: Option<&mut u32>,
) -> PyroStatus {
    give(bullet.as_deref_mut(), 0);
    change_battle(world, |battle| {
        let shot = battle.shoot(
            item(battle.rules().bullet_kinds(), kind, "kind of bullet")?,
            position,
            velocity,
        );
        let full = || failure!(PYRO_FULL, "there is no room for another bullet; raise `bullets`");
        shot.map(|id| give(bullet, id.to_bits())).ok_or_else(full)
    })
}

/// Lists the bullets that answer a query, or all for NULL, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_list_bullets(
    world: PyroWorld,
    query: *const PyroQuery,
    query_size: usize,
    bullets: *mut PyroBulletInfo,
    bullet_size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> PyroStatus {
    look_at(world, |world| {
        let (battle, count) = (world.battle()?, required(count, "count")?);
        // SAFETY: by the header's contract.
        let (query, list) = unsafe {
            (
                pointers::read_any(query, query_size, "query")?,
                Records::new(bullets, bullet_size, capacity, "bullets")?,
            )
        };
        let is_asked = |bullet: &Bullet<'_>| query.teams().has(bullet.kind().team());
        match query.area() {
            Some(area) => list.fill(battle.bullets_answering(&area).map(Into::into), count),
            None => list.fill(battle.bullets().filter(is_asked).map(Into::into), count),
        }
    })
}

/// Sets its velocity, and turns it to face that way.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_bullet_set_velocity(
    world: PyroWorld,
    bullet: u32,
    velocity: PyroVec2,
) -> PyroStatus {
    edit(world, bullet, |bullet| bullet.set_velocity(velocity))
}

/// Removes it at once, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_bullet_remove(world: PyroWorld, bullet: u32) -> PyroStatus {
    edit(world, bullet, |bullet| bullet.remove())
}

/// Removes the bullets of these teams that touch a circle, but for the `uncancellable`. A `radius` of 0 takes them
/// everywhere. `removed` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_cancel_bullets(
    world: PyroWorld,
    of_teams: PyroTeams,
    centre: PyroVec2,
    radius: PyroFixed,
    removed: Option<&mut u32>,
) -> PyroStatus {
    change_battle(world, |battle| {
        let count = match radius.bits {
            0 => battle.cancel(teams(of_teams), drop),
            _ => battle.cancel_in_circle(teams(of_teams), centre, radius, drop),
        };
        give(removed, count as u32);
        Ok(())
    })
}

/// Runs the top actions of a script once, or gives `PYRO_FULL`. With an owner they follow it, and end with its death.
/// `shooter` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyro_start_script(
    world: PyroWorld,
    script: u32,
    muzzle: *const PyroMuzzle,
    muzzle_size: usize,
    mut shooter: Option<&mut u32>,
) -> PyroStatus {
    give(shooter.as_deref_mut(), 0);
    change(world, |world| {
        // SAFETY: by the header's contract.
        let muzzle =
            unsafe { pointers::read(muzzle, muzzle_size, "muzzle") }?.within(&world.battle()?)?;
        let scripts = &mut world.combat_mut()?.scripts;
        if scripts.repertoire().script(script as usize).is_none() {
            return Err(failure!(PYRO_INVALID, "there is no script {script}"));
        }
        let full = || {
            failure!(PYRO_FULL, "script {script} has no top action, or there is no room to run it")
        };
        scripts
            .start(script as usize, muzzle)
            .map(|id| give(shooter, id.to_bits()))
            .ok_or_else(full)
    })
}

/// Ends the top actions of a shooter. Its bullets go on.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_stop_script(world: PyroWorld, shooter: u32) -> PyroStatus {
    change(world, |world| {
        found(world.combat_mut()?.scripts.stop(ShooterId::from_bits(shooter)), "shooter")
    })
}

/// Gives `PYRO_OK` until the top actions of a shooter have ended, and then `PYRO_STALE`.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_check_script(world: PyroWorld, shooter: u32) -> PyroStatus {
    look_at(world, |world| {
        found(world.combat()?.scripts.is_running(ShooterId::from_bits(shooter)), "shooter")
    })
}

/// Sets BulletML's `$rank`, which is 0.5 at first. Patterns expect 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn pyro_set_rank(world: PyroWorld, rank: PyroFixed) -> PyroStatus {
    change(world, |world| world.combat_mut().map(|combat| combat.scripts.set_rank(Fx::from(rank))))
}
