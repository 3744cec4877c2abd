use core::ops::{Index, IndexMut};

use super::{AsEffect, Emitter, Error, Particles};
use crate::math::{Elapsed, Rect, ShiftOrigin, Vec2};
use crate::sprite::{Batch, Shape, Sprite, Sprites};
use crate::store::{Checksum, SnapshotError};

/// Many different effects that step and draw as one, first to last.
///
/// `C` holds a [`Particles`] for each: an array, or a `Vec` to [`add`](Self::add) to. Index the set to
/// reach one, to move or steer its emitters.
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
/// effects.fire(1, (20, 300));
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

    /// [Fires](Particles::fire) the effect at `index`, if there is one. It needs no clean-up.
    pub fn fire(&mut self, index: usize, position: impl Into<Vec2>) -> Option<Emitter> {
        self.members_mut().get_mut(index)?.fire(position)
    }

    /// [Steps](Particles::step) them all.
    pub fn step(&mut self) {
        self.members_mut().iter_mut().for_each(|member| _ = member.step());
    }

    /// [Advances](Particles::advance) them all.
    pub fn advance(&mut self, elapsed: impl Into<Elapsed>) {
        let elapsed = elapsed.into();
        self.members_mut().iter_mut().for_each(|member| _ = member.advance(elapsed));
    }

    /// [Restarts](Particles::restart) them all, each with `seed` plus its index.
    pub fn restart(&mut self, seed: u64) {
        (0..)
            .zip(self.members_mut())
            .for_each(|(index, member)| member.restart(seed.wrapping_add(index)));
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

impl<C: IntoIterator<Item: ShiftOrigin> + AsMut<[C::Item]>> ShiftOrigin for ParticleSet<C> {
    fn shift_origin(&mut self, origin: Vec2) {
        self.members.as_mut().iter_mut().for_each(|member| member.shift_origin(origin));
    }
}
