//! Many running effects as one.

use core::ops::{Index, IndexMut};

use crate::error::Error;
use crate::math::{Angle, Elapsed, Fx, Rect, ShiftOrigin, Vec2};
use crate::particles::definition::AsEffect;
use crate::particles::definition::World;
use crate::particles::particles::{Emitter, Particles};
use crate::particles::simulation::Report;
use crate::sprite::{Batch, Color, Shape, Sprite, Sprites};
use crate::store::{Checksum, SnapshotError};

/// A handle to one playing copy of an effect in a [`ParticleSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EmitterInSet {
    /// The index of the emitter's effect.
    pub effect: usize,
    /// The emitter's handle within that effect.
    pub emitter: Emitter,
}

/// Many different effects that step and draw as one, first to last.
///
/// `C` holds a [`Particles`] for each: an array, or a `Vec` to [`add`](Self::add) to. Index the set to
/// reach one, as for its wind or gravity. Like a slice, it panics at an index that it does not have.
///
/// ```
/// use pyrotick::{Effect, Layer, ParticleSet, Particles};
///
/// const SPARKS: Effect = Effect::new(&[Layer::new().burst(30)]);
/// const DUST: Effect = Effect::new(&[Layer::new().burst(5).speed(9.0)]);
/// let (mut sparks, mut dust) = ([0; SPARKS.words()], [0; DUST.words()]);
/// let mut effects = ParticleSet::new([
///     Particles::new(SPARKS, &mut sparks[..])?,
///     Particles::new(DUST, &mut dust[..])?,
/// ]);
///
/// effects.fire(0, (100, 80));
/// let puff = effects.fire(1, (20, 300)).expect("the first emitter always fits");
/// effects.move_to(puff, (25, 300));
/// effects.step();
/// assert_eq!(effects.particle_count(), 35);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ParticleSet<C> {
    members: C,
}

impl<E, B, C> ParticleSet<C>
where
    E: AsEffect,
    B: AsRef<[u32]> + AsMut<[u32]>,
    C: IntoIterator<Item = Particles<E, B>> + AsRef<[Particles<E, B>]> + AsMut<[Particles<E, B>]>,
{
    /// The set of these.
    pub const fn new(members: C) -> Self {
        Self { members }
    }

    /// Adds an effect with a block of its own, and returns its index.
    ///
    /// # Errors
    ///
    /// As [`Particles::new`].
    pub fn add(&mut self, effect: impl Into<E>) -> Result<usize, Error>
    where
        B: FromIterator<u32>,
        C: Extend<Particles<E, B>>,
    {
        let (effect, index) = (effect.into(), self.members().len());
        let block = core::iter::repeat_n(0, effect.as_effect().words()).collect();
        let mut particles = Particles::new(effect, block)?;
        particles.restart(index as u64);
        self.members.extend([particles]);
        Ok(index)
    }

    /// Its effects, by index.
    pub fn members(&self) -> &[Particles<E, B>] {
        self.members.as_ref()
    }

    /// Its effects, to change or to replace.
    pub fn members_mut(&mut self) -> &mut [Particles<E, B>] {
        self.members.as_mut()
    }

    /// What holds its effects, to add one that has a block already, or to remove one.
    pub fn collection_mut(&mut self) -> &mut C {
        &mut self.members
    }

    /// [Fires](Particles::fire) the effect at `index`. One that ends by itself needs no clean-up.
    ///
    /// Returns `None` if there is no such effect, or all of its emitters are emitting.
    pub fn fire(&mut self, index: usize, position: impl Into<Vec2>) -> Option<EmitterInSet> {
        let emitter = self.members_mut().get_mut(index)?.fire(position)?;
        Some(EmitterInSet { effect: index, emitter })
    }

    /// [Moves](Particles::move_to) an emitter. Returns whether it could.
    pub fn move_to(&mut self, emitter: EmitterInSet, position: impl Into<Vec2>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.move_to(emitter.emitter, position))
    }

    /// [Teleports](Particles::teleport) an emitter. Returns whether it could.
    pub fn teleport(&mut self, emitter: EmitterInSet, position: impl Into<Vec2>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.teleport(emitter.emitter, position))
    }

    /// [Stops](Particles::stop) an emitter. Returns whether it could.
    pub fn stop(&mut self, emitter: EmitterInSet) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.stop(emitter.emitter))
    }

    /// [Sets the rate of](Particles::set_rate_factor) an emitter. Returns whether it could.
    pub fn set_rate_factor(&mut self, emitter: EmitterInSet, factor: impl Into<Fx>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_rate_factor(emitter.emitter, factor))
    }

    /// [Turns](Particles::set_turn) an emitter. Returns whether it could.
    pub fn set_turn(&mut self, emitter: EmitterInSet, turn: Angle) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_turn(emitter.emitter, turn))
    }

    /// [Tints](Particles::set_tint) an emitter. Returns whether it could.
    pub fn set_tint(&mut self, emitter: EmitterInSet, tint: Color) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_tint(emitter.emitter, tint))
    }

    /// [Scales](Particles::set_scale) an emitter. Returns whether it could.
    pub fn set_scale(&mut self, emitter: EmitterInSet, factor: impl Into<Fx>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_scale(emitter.emitter, factor))
    }

    /// [Sets the speed of](Particles::set_speed_factor) an emitter's launches. Returns whether it could.
    pub fn set_speed_factor(&mut self, emitter: EmitterInSet, factor: impl Into<Fx>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_speed_factor(emitter.emitter, factor))
    }

    /// [Moves the target of](Particles::set_target) an emitter. Returns whether it could.
    pub fn set_target(&mut self, emitter: EmitterInSet, target: impl Into<Vec2>) -> bool {
        self.owner(emitter).is_some_and(|owner| owner.set_target(emitter.emitter, target))
    }

    /// Where an emitter was last sent, if it is still emitting.
    pub fn position(&self, emitter: EmitterInSet) -> Option<Vec2> {
        self.members().get(emitter.effect)?.position(emitter.emitter)
    }

    fn owner(&mut self, emitter: EmitterInSet) -> Option<&mut Particles<E, B>> {
        self.members_mut().get_mut(emitter.effect)
    }

    /// [Steps](Particles::step) them all, and reports on them as one.
    pub fn step(&mut self) -> Report {
        self.run(Particles::step)
    }

    /// [Advances](Particles::advance) them all, and reports on them as one.
    pub fn advance(&mut self, elapsed: impl Into<Elapsed>) -> Report {
        let elapsed = elapsed.into();
        self.run(|member| member.advance(elapsed))
    }

    /// [Steps](Particles::step_in) them all in the game's `world`.
    pub fn step_in(&mut self, world: &World<'_>) -> Report {
        self.run(|member| member.step_in(world))
    }

    /// [Advances](Particles::advance_in) them all in the game's `world`.
    pub fn advance_in(&mut self, elapsed: impl Into<Elapsed>, world: &World<'_>) -> Report {
        let elapsed = elapsed.into();
        self.run(|member| member.advance_in(elapsed, world))
    }

    fn run(&mut self, run: impl FnMut(&mut Particles<E, B>) -> Report) -> Report {
        let mut all = Report::default();
        for report in self.members_mut().iter_mut().map(run) {
            all.ticks = all.ticks.max(report.ticks);
            all.dropped = all.dropped.saturating_add(report.dropped);
            all.finished |= report.finished;
        }
        all.finished = all.finished && self.members().iter().all(Particles::is_finished);
        all
    }

    /// [Restarts](Particles::restart) them all, each with `seed` plus its index.
    pub fn restart(&mut self, seed: u64) {
        (0..)
            .zip(self.members_mut())
            .for_each(|(index, member)| member.restart(seed.wrapping_add(index)));
    }

    /// Them all [as they were](Particles::during_tick) `fraction` of the way through the last step, to
    /// draw between steps.
    pub fn during_tick(&self, fraction: impl Into<Fx>) -> impl Sprites {
        SetMoment(self, fraction.into())
    }

    /// How many particles are alive in all.
    pub fn particle_count(&self) -> usize {
        self.members().iter().map(Particles::len).sum()
    }

    /// Every shape that it can draw, for an [`Atlas`](crate::Atlas).
    pub fn shapes<'s>(&'s self) -> impl Iterator<Item = Shape<'s>> + Clone
    where
        E: 's,
        B: 's,
    {
        self.members().iter().flat_map(|member| member.effect().shapes())
    }

    /// A hash of the state of them all.
    pub fn checksum(&self) -> u64 {
        let mut checksum = Checksum::new();
        self.members().iter().for_each(|member| checksum.record(&member.checksum()));
        checksum.finish()
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        self.members().iter().map(Particles::snapshot_len).sum()
    }

    /// [Saves](Particles::save) them all, and returns how many words that took.
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len).
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        let (needed, given) = (self.snapshot_len(), snapshot.len());
        if given < needed {
            return Err(SnapshotError::TooSmall { needed, given });
        }
        self.members().iter().try_fold(0, |at, member| Ok(at + member.save(&mut snapshot[at..])?))
    }

    /// [Restores](Particles::restore) them all.
    ///
    /// # Errors
    ///
    /// Any of them refuses its part. None is changed then.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        self.members().iter().try_fold(0, |at, member| Ok(at + member.verify(&snapshot[at..])?))?;
        let mut at = 0;
        for member in self.members_mut() {
            member.restore(&snapshot[at..])?;
            at += member.snapshot_len();
        }
        Ok(())
    }
}

impl<C: IntoIterator + AsRef<[C::Item]>> Index<usize> for ParticleSet<C> {
    type Output = C::Item;

    fn index(&self, index: usize) -> &C::Item {
        &self.members.as_ref()[index]
    }
}

impl<C: IntoIterator + AsRef<[C::Item]> + AsMut<[C::Item]>> IndexMut<usize> for ParticleSet<C> {
    fn index_mut(&mut self, index: usize) -> &mut C::Item {
        &mut self.members.as_mut()[index]
    }
}

impl<C: IntoIterator<Item: Sprites> + AsRef<[C::Item]>> Sprites for ParticleSet<C> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.members.as_ref().iter().for_each(|member| member.batches_in(view, buffer, visit));
    }
}

/// A set, a fraction of the way through its last step.
struct SetMoment<'a, C>(&'a ParticleSet<C>, Fx);

impl<E, B, C> Sprites for SetMoment<'_, C>
where
    E: AsEffect,
    B: AsRef<[u32]> + AsMut<[u32]>,
    C: IntoIterator<Item = Particles<E, B>> + AsRef<[Particles<E, B>]>,
{
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        for member in self.0.members.as_ref() {
            member.during_tick(self.1).batches_in(view, buffer, visit);
        }
    }
}

impl<C: IntoIterator<Item: ShiftOrigin> + AsMut<[C::Item]>> ShiftOrigin for ParticleSet<C> {
    fn shift_origin(&mut self, origin: Vec2) {
        self.members.as_mut().iter_mut().for_each(|member| member.shift_origin(origin));
    }
}
