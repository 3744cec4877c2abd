//! A running battle, as a game holds it.

mod actors;
mod bullets;
mod owned;
mod queries;

use core::fmt;

pub use self::owned::OwnedBattle;
pub use self::queries::RayHit;
use crate::combat::drawing::Moment;
use crate::combat::event::Event;
use crate::combat::pool::{State, StateMut, snapshot};
use crate::combat::rules::{Rules, Team};
use crate::combat::step::{self, Report};
use crate::error::Error;
use crate::math::{Fx, Rect, ShiftOrigin, Vec2};
use crate::random::Random;
use crate::spatial::TileMap;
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

    /// The next event of the last step, for a loop that changes the battle as it goes.
    pub fn next_event(&mut self) -> Option<Event<'a>> {
        let State { rules, log, .. } = self.write();
        let entry = log.entries[..log.tally.len as usize].get(log.tally.read as usize)?;
        log.tally.read += 1;
        Some(entry.event(rules))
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

    /// Makes time run this fast, from 0 to 1, for the bullets, actors and scripts of `teams`, while others
    /// run on. What is on several teams goes by the slowest.
    ///
    /// The frozen still hit and are hit. Mercy, dying, and the damage that contact or a laser does on every
    /// tick keep the battle's own time.
    pub fn set_time_scale(&mut self, teams: Team, scale: impl Into<Fx>) {
        self.write().annex.clocks.set_scale(teams, scale.into());
    }

    /// This battle with `map` as its walls, in place of any in its rules, for as long as you hold on to
    /// that: to step, draw or query. The game owns the map, so it can change, and no snapshot holds it.
    pub fn with_tiles<'t>(&'t mut self, map: TileMap<'t>) -> Battle<'t, &'t mut [u32]> {
        Battle::over(self.rules, self.block.as_mut()).among_tiles(map)
    }

    /// Gives the block back.
    pub fn into_block(self) -> B {
        self.block
    }
}

impl<'a, B: AsRef<[u32]>> Battle<'a, B> {
    /// The battle that `block` already holds.
    pub(crate) fn over(rules: Rules<'a>, block: B) -> Self {
        Self { rules, block }
    }

    /// Like [`with_tiles`](Self::with_tiles), for the borrowed battle of an [`OwnedBattle`].
    pub fn among_tiles(mut self, map: TileMap<'a>) -> Self {
        self.rules = self.rules.tiles(map);
        self.rules.are_tiles_lent = true;
        self
    }

    #[inline]
    pub(crate) fn read(&self) -> State<'_, 'a, &[u32]> {
        State::open(&self.rules, self.block.as_ref())
    }

    /// All the events of the last step.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'a>> {
        let log = self.read().log;
        log.entries[..log.tally.len as usize].iter().map(|entry| entry.event(&self.rules))
    }

    /// The field, outside which things are recycled.
    pub fn field(&self) -> Rect {
        self.read().header.field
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
    /// pattern is not valid, and how many upgrades were meant for kinds that take none. No checksum covers it.
    pub fn refused(&self) -> u32 {
        *self.read().refused
    }

    /// The battle as it was `fraction` of the way through the last step, to draw between steps.
    pub fn during_tick(&self, fraction: impl Into<Fx>) -> impl Sprites {
        Moment { state: self.read(), lag: Fx::ONE - fraction.into().clamp(Fx::ZERO, Fx::ONE) }
    }

    /// How fast time runs for the slowest of `teams`.
    pub fn time_scale(&self, teams: Team) -> Fx {
        self.read().tempo(teams).scale
    }

    /// Its rules.
    pub fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// Its walls where they are now, which particles can be [lent](crate::World::tiles) too.
    pub fn tiles(&self) -> Option<TileMap<'a>> {
        self.read().tiles()
    }

    /// The effects that the kinds in the last step's events ask for, by their numbers, and where.
    ///
    /// ```
    /// # use pyrotick::{combat::*, *};
    /// # const SPARKS: Effect = Effect::new(&[Layer::new().burst(9)]);
    /// # let mut effects = ParticleSet::new([Particles::new(SPARKS, [0; SPARKS.words()])?]);
    /// const DRONE: ActorKind = ActorKind::new("drone", Team::new(1)).death_effect(0);
    /// # const RULES: Rules = Rules::new(&[], &[DRONE]);
    /// # let mut battle = Battle::new(RULES, vec![0; RULES.words()])?;
    /// let drone = battle.spawn(&DRONE, (50, 50)).unwrap();
    /// battle.hurt(drone, 1, ActorId::NOBODY);
    /// battle.step();
    /// for (effect, position) in battle.effects() {
    ///     effects.fire(effect, position);
    /// }
    /// effects.step();
    /// assert_eq!(effects.particle_count(), 9);
    /// # Ok::<(), pyrotick::Error>(())
    /// ```
    pub fn effects(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.events()
            .flat_map(|event| event.effects().map(move |effect| (effect, event.position())))
    }
}

/// # Snapshots
///
/// They work as [`Particles::save`](crate::Particles::save) does, and hold no particles and no events.
impl<B: AsRef<[u32]>> Battle<'_, B> {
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

    /// Checks that [`restore`](Self::restore) would succeed, so that a game can restore all of its
    /// parts or none.
    ///
    /// # Errors
    ///
    /// As `restore`.
    pub fn check_snapshot(&self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        self.read().unseal(snapshot).map(drop)
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> Battle<'_, B> {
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

/// Walls and living actors that have [coats](crate::combat::ActorKind::coats) and then the bullets, a batch for each coat
/// of each kind.
impl<B: AsRef<[u32]>> Sprites for Battle<'_, B> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.during_tick(Fx::ONE).batches_in(view, buffer, visit);
    }
}

impl<B: AsRef<[u32]>> fmt::Debug for Battle<'_, B> {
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
