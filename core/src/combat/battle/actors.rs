//! Adding, finding, changing and hurting actors.

use super::Battle;
use crate::combat::actor::Actor;
use crate::combat::collision::blast_hurt;
use crate::combat::pool::{ActorId, Body, Entry, Hurt, StateMut};
use crate::combat::rules::{ActorKind, Blast, Team, hash_of};
use crate::combat::step::actors;
use crate::math::Vec2;

/// # Finding actors
impl<'a, B: AsRef<[u32]>> Battle<'a, B> {
    /// The actor of that handle, while it holds its slot.
    pub fn actor(&self, id: ActorId) -> Option<Actor<'a>> {
        let state = self.read();
        state.find_actor(id.0).ok().map(|index| Actor::of(&state, index))
    }

    /// Every actor, oldest first, with the arriving and the dying.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = Actor<'a>> {
        let state = self.read();
        (0..state.actors().len()).map(move |index| Actor::of(&state, index))
    }

    /// The oldest actor that is younger than `id`, or the oldest of all after [`ActorId::NOBODY`]:
    /// for a loop that changes the battle as it goes.
    pub fn actor_after(&self, id: ActorId) -> Option<Actor<'a>> {
        let state = self.read();
        let next = || state.find_actor(id.0).map_or_else(|next| next, |index| index + 1);
        let index = if id == ActorId::NOBODY { 0 } else { next() };
        (index < state.actors().len()).then(|| Actor::of(&state, index))
    }
}

/// # Changing actors
impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// Adds an actor. There is none if the pool is full or the rules do not list `kind`, and both are
    /// [counted](Self::dropped).
    ///
    /// Only the name of `kind` counts. For a tougher one, use [`Actor::set_health`].
    pub fn spawn(&mut self, kind: &ActorKind<'_>, position: impl Into<Vec2>) -> Option<ActorId> {
        self.spawn_hashed(kind.name.hash, position.into())
    }

    /// Like [`spawn`](Self::spawn), with the name of the kind.
    pub fn spawn_named(&mut self, kind: &str, position: impl Into<Vec2>) -> Option<ActorId> {
        self.spawn_hashed(hash_of(kind), position.into())
    }

    fn spawn_hashed(&mut self, name: u64, position: Vec2) -> Option<ActorId> {
        let kind = self.rules.actor_index(name);
        self.write().count_refused(kind.is_none().into());
        actors::spawn(&mut self.write(), kind?, position).map(ActorId)
    }

    /// Hits `target` at the start of the next step, if it can be hit then, in an event of its own that
    /// names who it was [`by`](crate::combat::Blow::by). Returns whether there is such an actor.
    pub fn hurt(&mut self, target: ActorId, damage: u32, by: ActorId) -> bool {
        let mut state = self.write();
        let hurt =
            Hurt { what: Entry::HURT, target: target.0, by: by.0, damage, knockback: Vec2::ZERO };
        state.find_actor(target.0).map(|index| state.queue_hurt(index, hurt)).is_ok()
    }

    /// [Hurts](Self::hurt) each actor of `teams` that a `blast` at `centre` reaches now, and returns how many
    /// those are. One that is not valid is [refused](Self::refused).
    pub fn blast(
        &mut self,
        blast: &Blast,
        teams: Team,
        centre: impl Into<Vec2>,
        by: ActorId,
    ) -> usize {
        let (mut state, source, mut count) = (self.write(), (centre.into(), by.0), 0);
        if blast.validate().is_err() {
            state.count_refused(1);
            return 0;
        }
        for target in 0..state.actors().len() {
            if let Some(hurt) = blast_hurt(&state, blast, source, teams, target) {
                state.queue_hurt(target, hurt);
                count += 1;
            }
        }
        count
    }

    /// Makes an actor one of another kind, and so perhaps of another team, as for a change of
    /// polarity, weapon or phase. It keeps its handle, place, health, age, powers and data. The timers
    /// of guns run on, unless you [restart](Actor::restart_guns) them. One that was spawned immortal has 1
    /// health until you [set](Actor::set_health) more.
    ///
    /// Returns whether there is such an actor, and the rules list `kind`.
    pub fn change_kind(&mut self, id: ActorId, kind: &ActorKind<'_>) -> bool {
        let kind = self.rules.actor_index(kind.name.hash);
        let state = self.write();
        let (Some(kind), Ok(index)) = (kind, state.find_actor(id.0)) else { return false };
        state.bodies[index].kind = kind as u32;
        true
    }

    /// Lets `edit` change the actor of that handle. Returns whether there is one.
    ///
    /// ```
    /// # use pyrotick::combat::*;
    /// # const SHIP: ActorKind = ActorKind::new("ship", Team::new(0));
    /// # const RULES: Rules = Rules::new(&[], &[SHIP]);
    /// # let mut battle = Battle::new(RULES, [0; RULES.words()])?;
    /// let ship = battle.spawn(&SHIP, (100, 300)).unwrap();
    /// battle.edit_actor(ship, |ship| ship.set_velocity((120, 0)));
    /// battle.step();
    /// assert_eq!(battle.actor(ship).unwrap().position(), (102, 300).into());
    /// # Ok::<(), pyrotick::Error>(())
    /// ```
    pub fn edit_actor(&mut self, id: ActorId, edit: impl FnOnce(&mut Actor<'a>)) -> bool {
        let mut state = self.write();
        let Ok(index) = state.find_actor(id.0) else { return false };
        if !edit_actor(&mut state, index, edit) {
            state.retain_actors(index, &mut |_, other| other != index);
        }
        true
    }

    /// Lets `edit` change each actor, oldest first.
    pub fn edit_actors(&mut self, mut edit: impl FnMut(&mut Actor<'a>)) {
        self.write().retain_actors(0, &mut |state, index| edit_actor(state, index, &mut edit));
    }
}

/// Returns whether the actor stays.
fn edit_actor<'a>(
    state: &mut StateMut<'_, 'a, '_>,
    index: usize,
    edit: impl FnOnce(&mut Actor<'a>),
) -> bool {
    let mut actor = Actor::of(state, index);
    let Body { serial, kind, .. } = actor.body;
    edit(&mut actor);
    // It may have been overwritten with another, even of another battle.
    state.bodies[index] = Body { serial, kind, ..actor.body };
    !actor.is_removed
}
