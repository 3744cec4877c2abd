//! A running battle, as a game holds it.

use core::fmt;

use crate::combat::actor::Actor;
use crate::combat::bullet::Bullet;
use crate::combat::drawing::Moment;
use crate::combat::event::Event;
use crate::combat::pool::{ActorId, Body, BulletId, BulletRecord, State, StateMut, snapshot};
use crate::combat::rules::{ActorKind, BulletKind, Pattern, Rules};
use crate::combat::step;
use crate::combat::step::{Muzzle, Report, Volley, actors, firing};
use crate::error::Error;
use crate::math::{Fx, Rect, ShiftOrigin, Vec2};
use crate::random::Random;
use crate::sprite::{Batch, Sprite, Sprites};
use crate::store::{Saved, SnapshotError};

/// Bullets and actors under some [`Rules`], in a block of memory that you provide.
///
/// `B` owns the block: an array, a `&mut [u32]` or a `Vec<u32>`. Nothing is ever allocated. Finding
/// a bullet or an actor by its handle is a binary search.
#[derive(Clone)]
pub struct Battle<'a, B> {
    rules: Rules<'a>,
    block: B,
}

impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// An empty battle with seed 0, in a `block` of at least [`Rules::words`] words.
    ///
    /// # Errors
    ///
    /// The first bad setting of the rules, or a block that is too small.
    pub fn new(rules: Rules<'a>, block: B) -> Result<Self, Error> {
        rules.validate()?;
        let (needed, given) = (rules.words(), block.as_ref().len());
        if given < needed {
            return Err(Error::BlockTooSmall { needed, given });
        }
        let mut battle = Self { rules, block };
        battle.restart(0);
        Ok(battle)
    }

    #[inline]
    pub(crate) fn read(&self) -> State<'_, 'a, &[u32]> {
        State::open(&self.rules, self.block.as_ref())
    }

    #[inline]
    pub(crate) fn write(&mut self) -> StateMut<'_, 'a, '_> {
        State::open(&self.rules, self.block.as_mut())
    }

    /// Goes back to an empty battle at tick 0, with this seed. Handles start again too, so keep none.
    pub fn restart(&mut self, seed: u64) {
        self.write().restart(seed);
    }

    /// Runs one tick, and replaces the events with its own.
    pub fn step(&mut self) -> Report {
        let mut state = self.write();
        step::begin_step(&mut state);
        let flying = state.bullets.end();
        step::end_step(&mut state, flying);
        step::report(&state)
    }

    /// All the events of the last step.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'a>> {
        let log = self.read().log;
        log.entries[..log.tally.len as usize].iter().map(|entry| entry.event(&self.rules))
    }

    /// The next event of the last step, for a loop that changes the battle as it goes.
    pub fn next_event(&mut self) -> Option<Event<'a>> {
        let State { rules, log, .. } = self.write();
        let entry = log.entries[..log.tally.len as usize].get(log.tally.read as usize)?;
        log.tally.read += 1;
        Some(entry.event(rules))
    }

    /// The field, outside which things are recycled.
    pub fn field(&self) -> Rect {
        self.read().header.field
    }

    /// Moves or resizes the field.
    pub fn set_field(&mut self, field: Rect) {
        self.write().header.field = field;
    }

    /// Moves the field by `way`, to scroll. Its top left corner can then serve as the camera, and
    /// follows a [`shift_origin`](crate::shift_origin) by itself.
    pub fn move_field(&mut self, way: impl Into<Vec2>) {
        let (Rect { min, max }, way) = (self.field(), way.into());
        self.set_field(Rect { min: min + way, max: max + way });
    }

    /// The generator of the random spreads. It is part of the state, so a game can use it too.
    pub fn random(&mut self) -> &mut Random {
        &mut self.write().header.random
    }

    /// How many steps have run.
    pub fn tick(&self) -> u64 {
        self.read().header.tick
    }

    /// How many bullets and actors were asked for and not made: those that a full pool has dropped, and
    /// the [refused](Self::refused).
    pub fn dropped(&self) -> u64 {
        self.read().header.dropped.saturating_add(self.refused().into())
    }

    /// How many bullets and actors were not made because the rules do not list their kind, or their
    /// pattern is not valid. No checksum covers it.
    pub fn refused(&self) -> u32 {
        *self.read().refused
    }

    /// The battle as it was `fraction` of the way through the last step, to draw between steps.
    pub fn during_tick(&self, fraction: impl Into<Fx>) -> impl Sprites {
        Moment { state: self.read(), lag: Fx::ONE - fraction.into().clamp(Fx::ZERO, Fx::ONE) }
    }

    /// Gives the block back.
    pub fn into_block(self) -> B {
        self.block
    }
}

/// # Actors
impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// Adds an actor. There is none if the pool is full or the rules do not list `kind`, and both are
    /// [counted](Self::dropped).
    ///
    /// Only the name of `kind` counts. For a tougher one, list another kind or [`Actor::set_health`].
    pub fn spawn(&mut self, kind: &ActorKind<'_>, position: impl Into<Vec2>) -> Option<ActorId> {
        let kind = self.rules.actor_index(kind.name.hash);
        self.write().count_refused(kind.is_none().into());
        actors::spawn(&mut self.write(), kind?, position.into()).map(ActorId)
    }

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

    /// Makes an actor one of another kind, and so perhaps of another team, as for a change of
    /// polarity, weapon or phase. It keeps its handle, place, health, age, powers and data. The timers
    /// of guns run on, unless you [restart](Actor::restart_guns) them.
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

/// # Bullets
impl<'a, B: AsRef<[u32]> + AsMut<[u32]>> Battle<'a, B> {
    /// Fires one volley of `pattern` now, from a position, an actor or a [`Muzzle`]. If the rules do
    /// not list its kind of bullet, it fires nothing, which is [counted](Self::refused).
    pub fn fire(&mut self, pattern: &Pattern<'_>, from: impl Into<Muzzle>) -> Volley {
        firing::fire(&mut self.write(), pattern, from.into(), 0).unwrap_or_default()
    }

    /// Fires the volley of `pattern` that is due `tick` ticks after its timer's start, if one is.
    /// Call it before every step with a count of your own, such as the ticks of a boss's phase.
    pub fn fire_timed(
        &mut self,
        pattern: &Pattern<'_>,
        from: impl Into<Muzzle>,
        tick: u32,
    ) -> Volley {
        firing::fire_timed(&mut self.write(), pattern, from.into(), tick)
    }

    /// Adds one bullet with a velocity in px/s. There is none if the pool is full or the rules do not
    /// list `kind`, and both are [counted](Self::dropped).
    pub fn shoot(
        &mut self,
        kind: &BulletKind<'_>,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Option<BulletId> {
        let kind = self.rules.bullet_index(kind.name.hash);
        let mut state = self.write();
        state.count_refused(kind.is_none().into());
        let mut bullet = Bullet::of(&state, state.new_bullet(kind?, position.into()));
        bullet.set_velocity(velocity);
        let serial = state.load(bullet.record);
        state.count_dropped(serial.is_none().into());
        serial.map(BulletId)
    }

    /// The bullet of that handle, while it flies.
    pub fn bullet(&self, id: BulletId) -> Option<Bullet<'a>> {
        let state = self.read();
        state.bullets.find(id.0).map(|index| Bullet::of(&state, state.bullets.get(index)))
    }

    /// Every bullet, oldest first.
    pub fn bullets(&self) -> impl Iterator<Item = Bullet<'a>> {
        let state = self.read();
        (0..state.bullets.end())
            .filter_map(move |index| Some(Bullet::of(&state, state.bullets.live(index)?)))
    }

    /// How many bullets there are.
    pub fn bullet_count(&self) -> usize {
        self.read().bullets.len()
    }

    /// How many bullets there is room for.
    pub fn bullet_capacity(&self) -> usize {
        self.rules.bullets as usize
    }

    /// Lets `edit` change the bullet of that handle. Returns whether there is one.
    pub fn edit_bullet(&mut self, id: BulletId, edit: impl FnOnce(&mut Bullet<'a>)) -> bool {
        let mut state = self.write();
        state.bullets.find(id.0).map(|index| edit_bullet(&mut state, index, edit)).is_some()
    }

    /// Lets `edit` steer or remove each bullet, oldest first.
    pub fn edit_bullets(&mut self, mut edit: impl FnMut(&mut Bullet<'a>)) {
        let mut state = self.write();
        (0..state.bullets.end()).for_each(|index| edit_bullet(&mut state, index, &mut edit));
    }
}

fn edit_bullet<'a>(
    state: &mut StateMut<'_, 'a, '_>,
    index: usize,
    edit: impl FnOnce(&mut Bullet<'a>),
) {
    let Some(record @ BulletRecord { serial, tag, .. }) = state.bullets.live(index) else { return };
    let mut bullet = Bullet::of(state, record);
    edit(&mut bullet);
    state.bullets.set(index, BulletRecord { serial, tag, ..bullet.record });
    if bullet.is_removed {
        state.bullets.spend(index);
    }
}

/// # Snapshots
///
/// They work as [`Particles::save`](crate::Particles::save) does, and hold no particles and no events.
impl<B: AsRef<[u32]> + AsMut<[u32]>> Battle<'_, B> {
    /// A hash of the state, which is the same on every target and for any room for events.
    pub fn checksum(&self) -> u64 {
        snapshot::checksum(&self.read())
    }

    /// Copies the state into `snapshot`, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len). One of
    /// [`Rules::snapshot_words`] never is.
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        self.read().save(snapshot)
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        self.read().snapshot_len()
    }

    /// Goes back to the state that was saved at the front of `snapshot`.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged, or is of other rules or another version. Nothing is changed.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let parts = self.read().unseal(snapshot)?;
        snapshot::restore(&mut self.write(), parts);
        Ok(())
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> ShiftOrigin for Battle<'_, B> {
    fn shift_origin(&mut self, origin: Vec2) {
        self.write().shift_origin(origin);
    }
}

/// The living actors that have [coats](ActorKind::coats) and then the bullets, a batch for each coat
/// of each kind.
impl<B: AsRef<[u32]> + AsMut<[u32]>> Sprites for Battle<'_, B> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.during_tick(Fx::ONE).batches_in(view, buffer, visit);
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> fmt::Debug for Battle<'_, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Battle")
            .field("tick", &self.tick())
            .field("bullets", &self.bullet_count())
            .field("actors", &self.actors().len())
            .field("dropped", &self.dropped())
            .finish_non_exhaustive()
    }
}
