//! What a game lends an effect for a step.

use core::fmt;

use super::Collider;
use crate::math::{Fx, Vec2, saturate};
use crate::particles::state::{LIFE_BITS, Pool, VX, X, per_tick, safe_velocity};
use crate::spatial::TileMap;

/// The parts of a game that particles meet, lent to [`Particles::step_in`](crate::Particles::step_in).
///
/// The game owns them, so they can change from step to step, and no snapshot holds them.
///
/// ```
/// use pyrotick::{Collider, Effect, Layer, Particles, TileMap, World};
///
/// const DRIPS: Layer = Layer::new().gravity(0.0, 600.0).colliders(&[Collider::world().stick()]);
/// let mut drips = Particles::new(Effect::new(&[DRIPS]), vec![0; Effect::new(&[DRIPS]).words()])?;
/// drips.fire((24, 0));
///
/// let (level, shield) = ([0, 0, 0, 1, 1, 1], [Collider::circle(8.0, 8.0, 4.0)]);
/// drips.step_in(&World::new().tiles(TileMap::new(&level, 3, 16.0)).colliders(&shield));
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct World<'a> {
    pub(crate) colliders: &'a [Collider],
    pub(crate) tiles: Option<TileMap<'a>>,
    pub(crate) force: Option<&'a dyn Fn(&mut ParticleRun<'_>)>,
}

impl<'a> World<'a> {
    /// A world with nothing in it.
    pub const fn new() -> Self {
        Self { colliders: &[], tiles: None, force: None }
    }

    /// Adds these shapes to [`Collider::world`]. That says what a particle does at them, and not they.
    pub const fn colliders(mut self, colliders: &'a [Collider]) -> Self {
        self.colliders = colliders;
        self
    }

    /// Adds this map to [`Collider::world`], in place of the [effect's own](crate::Effect::tiles).
    pub const fn tiles(mut self, tiles: TileMap<'a>) -> Self {
        self.tiles = Some(tiles);
        self
    }

    /// Calls `force` in each tick with the particles of each layer that has a
    /// [`game_force`](crate::Layer::game_force), after its other forces.
    pub const fn force(mut self, force: &'a dyn Fn(&mut ParticleRun<'_>)) -> Self {
        self.force = Some(force);
        self
    }
}

impl fmt::Debug for World<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("colliders", &self.colliders).finish_non_exhaustive()
    }
}

/// Particles that are about to take a step, oldest first, for a [force of the game's own](World::force).
///
/// Like a slice, it panics at an index that it does not have.
pub struct ParticleRun<'a> {
    pub(crate) pool: Pool<'a>,
    pub(crate) tag: u8,
    pub(crate) tick_rate: u32,
}

impl ParticleRun<'_> {
    /// The number that their layer gave [`game_force`](crate::Layer::game_force).
    pub fn tag(&self) -> u8 {
        self.tag
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.pool.len() as usize
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn at(&self, index: usize) -> usize {
        assert!(index < self.len(), "the run has no such particle");
        self.pool.start + index
    }

    /// Where one is.
    pub fn position(&self, index: usize) -> Vec2 {
        self.pool.pair(X, self.at(index))
    }

    /// Its own velocity in px/s, without the wind.
    pub fn velocity(&self, index: usize) -> Vec2 {
        let per_second = |part: i32| saturate((i64::from(part) * i64::from(self.tick_rate)) >> 8);
        Vec2::from_bits(self.pool.pair(VX, self.at(index)).to_bits().map(per_second))
    }

    /// How much of its life it has lived, from 0 to 1.
    pub fn lived(&self, index: usize) -> Fx {
        Fx::from_bits((self.pool.lived(self.at(index))[0] >> (LIFE_BITS - 16)) as i32)
    }

    /// Accelerates it for this tick, in px/s².
    pub fn accelerate(&mut self, index: usize, acceleration: impl Into<Vec2>) {
        let change = self.per_tick(acceleration.into(), self.tick_rate * self.tick_rate);
        let at = self.at(index);
        self.pool.set_pair(VX, at, safe_velocity(self.pool.pair(VX, at) + change));
    }

    /// Replaces its own velocity, in px/s.
    pub fn set_velocity(&mut self, index: usize, velocity: impl Into<Vec2>) {
        let velocity = self.per_tick(velocity.into(), self.tick_rate);
        self.pool.set_pair(VX, self.at(index), safe_velocity(velocity));
    }

    fn per_tick(&self, vector: Vec2, divisor: u32) -> Vec2 {
        Vec2::from_bits([vector.x, vector.y].map(|part| saturate(per_tick(part, divisor))))
    }
}

impl fmt::Debug for ParticleRun<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("ParticleRun")
            .field("tag", &self.tag)
            .field("len", &self.len())
            .finish()
    }
}
