//! One running effect, as a game holds it.

use core::fmt;

use crate::error::Error;
use crate::math::{Angle, Clock, Elapsed, Fx, Rect, ShiftOrigin, Vec2};
use crate::particles::definition::World;
use crate::particles::definition::{AsEffect, Effect, Passes, View};
use crate::particles::retune;
use crate::particles::simulation::{LayerCounts, Report, Simulation, lay_out};
use crate::particles::spawn::events::{self, ParticleEvent};
use crate::particles::state::Slot;
use crate::particles::state::{Control, State, safe_place};
use crate::sprite::{BUFFER_LEN, Batch, Color, Pose, Sprite, Sprites};
use crate::store::{ENVELOPE_WORDS, Handle, Saved, SnapshotError};

/// The most that an emitter's rate or scale can be multiplied by.
const MAX_FACTOR: Fx = Fx::from_int(16);

/// A handle to one playing copy of an effect. Once that has stopped emitting, the handle is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emitter(Handle);

impl Emitter {
    /// This handle as a number that is never 0, to keep with a snapshot or pass to another language.
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The handle that [`to_bits`](Self::to_bits) gave. Any other number makes one that is refused.
    pub const fn from_bits(bits: u64) -> Self {
        Self(Handle::from_bits(bits))
    }
}

/// A running effect: its emitters and their particles, in a block of memory that you provide.
///
/// `E` lends the [`Effect`], and `B` owns the block: an array, a `&mut [u32]` or a `Vec<u32>`.
/// Nothing is ever allocated, and a tick costs time in line with the particles that are alive.
///
/// ```
/// use pyrotick::{Effect, Layer, Particles};
///
/// const EXHAUST: Effect = Effect::new(&[Layer::new().rate(600.0).speed(0.0)]);
///
/// let mut exhaust = Particles::new(EXHAUST, vec![0; EXHAUST.words()])?;
/// let nozzle = exhaust.fire((0, 0)).expect("the first emitter always fits");
/// exhaust.move_to(nozzle, (100, 0));
/// exhaust.step();
/// assert_eq!(exhaust.len(), 10, "one every 10 px of the way");
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone)]
pub struct Particles<E, B> {
    effect: E,
    block: B,
    /// While [`Self::advance`] keeps the time.
    clock: Option<Clock>,
}

impl<E: AsEffect, B: AsRef<[u32]> + AsMut<[u32]>> Particles<E, B> {
    /// Prepares `effect` to run at 60 ticks a second with seed 0, in a `block` of at least
    /// [`Effect::words`] words. Nothing plays until you [`fire`](Self::fire).
    ///
    /// # Errors
    ///
    /// The first bad setting of the effect, or a block that is too small.
    pub fn new(effect: E, block: B) -> Result<Self, Error> {
        Self::with_tick_rate(effect, block, 60)
    }

    /// Like [`new`](Self::new), at 1 to 1,000 ticks a second.
    ///
    /// # Errors
    ///
    /// As `new`, and a speed or a force that is too much for one tick at that rate.
    pub fn with_tick_rate(effect: E, mut block: B, tick_rate: u32) -> Result<Self, Error> {
        lay_out(effect.as_effect(), block.as_mut(), tick_rate)?;
        Ok(Self { effect, block, clock: None })
    }

    fn read(&self) -> Simulation<'_, &[u32]> {
        Simulation::open(self.effect.as_effect(), self.block.as_ref())
    }

    fn write(&mut self) -> Simulation<'_, &mut [u32]> {
        Simulation::open(self.effect.as_effect(), self.block.as_mut())
    }

    /// Goes back to tick 0 with nothing playing, the effect's own forces, and this seed.
    pub fn restart(&mut self, seed: u64) {
        let outcome = self.write().restart(seed);
        debug_assert!(outcome.is_ok(), "the same effect has started before");
        self.clock = None;
    }

    /// Starts a copy of the effect at `position`, beside any that are playing. One that ends by
    /// itself needs no clean-up.
    ///
    /// Returns `None` while all of the effect's [`emitters`](Effect::emitters) are emitting, which is
    /// [counted](Self::refused).
    pub fn fire(&mut self, position: impl Into<Vec2>) -> Option<Emitter> {
        self.write().fire(position.into()).map(Emitter)
    }

    /// Makes `count` particles of every layer without a parent at `position`, at once and without an emitter.
    ///
    /// The automatic capacity has room for the emitters alone, so give the effect some
    /// [`spare`](Effect::spare) room to do this while they all play.
    pub fn burst(&mut self, position: impl Into<Vec2>, count: u32) {
        self.write().burst(position.into(), count);
    }

    /// Moves an emitter to `position` over the next step or advance, leaving its births along the
    /// way. Returns whether it is still emitting.
    pub fn move_to(&mut self, emitter: Emitter, position: impl Into<Vec2>) -> bool {
        self.change(emitter, |slot| slot.path[1] = position.into())
    }

    /// Puts an emitter at `position` with no births on the way. Returns whether it is still emitting.
    pub fn teleport(&mut self, emitter: Emitter, position: impl Into<Vec2>) -> bool {
        let position = position.into();
        self.change(emitter, |slot| (slot.position, slot.path) = (position, [position; 2]))
    }

    /// Where an emitter was last sent, if it is still emitting.
    pub fn position(&self, emitter: Emitter) -> Option<Vec2> {
        let simulation = self.read();
        simulation.slot_of(emitter.0).map(|at| simulation.state.slots[at].path[1])
    }

    /// Ends an emitter, and lets its particles live on. Returns whether it was still emitting.
    pub fn stop(&mut self, emitter: Emitter) -> bool {
        self.change(emitter, |slot| slot.generation.advance())
    }

    /// Ends every emitter, and lets their particles live on.
    pub fn stop_all(&mut self) {
        self.write().stop_all();
    }

    /// Makes an emitter emit `factor` times as much, from 0 to 16: faster, or else in larger bursts or
    /// a larger population. Above 1 it needs [`spare`](Effect::spare) room. Returns whether it is
    /// still emitting.
    pub fn set_rate_factor(&mut self, emitter: Emitter, factor: impl Into<Fx>) -> bool {
        self.change(emitter, |slot| slot.rate = factor.into().clamp(Fx::ZERO, MAX_FACTOR))
    }

    /// Turns all that is measured from an emitter clockwise, for its births from now on: launches, area,
    /// offset, paths, orbits and the places of forces. Gravity, wind and the launches of children stay as
    /// they are. Returns whether it is still emitting.
    pub fn set_turn(&mut self, emitter: Emitter, turn: Angle) -> bool {
        self.change(emitter, |slot| slot.turn = turn)
    }

    /// Multiplies the colour of an emitter's births from now on, and of their children. Returns
    /// whether it is still emitting, and its effect is [`adjustable`](Effect::adjustable).
    pub fn set_tint(&mut self, emitter: Emitter, tint: Color) -> bool {
        self.effect().is_adjustable() && self.change(emitter, |slot| slot.tint = tint)
    }

    /// Multiplies the size, area, launch and gravity of an emitter's births from now on, and of their
    /// children, by 0 to 16. Returns whether it is still emitting, and its effect is
    /// [`adjustable`](Effect::adjustable).
    pub fn set_scale(&mut self, emitter: Emitter, factor: impl Into<Fx>) -> bool {
        let factor = factor.into().clamp(Fx::ZERO, MAX_FACTOR);
        self.effect().is_adjustable() && self.change(emitter, |slot| slot.scale = factor)
    }

    /// Multiplies the speed of an emitter's launches from now on by 0 to 16, and leaves their size alone.
    /// Returns whether it is still emitting, and its effect is [`adjustable`](Effect::adjustable).
    pub fn set_speed_factor(&mut self, emitter: Emitter, factor: impl Into<Fx>) -> bool {
        let factor = factor.into().clamp(Fx::ZERO, MAX_FACTOR);
        self.effect().is_adjustable() && self.control(emitter, |control| control.speed = factor)
    }

    /// Moves what an emitter's particles seek, its beams end at and its forces may act from. The emitter
    /// lasts while those particles do. Returns whether it is still there, and its effect
    /// [has a target](Effect::has_target).
    pub fn set_target(&mut self, emitter: Emitter, target: impl Into<Vec2>) -> bool {
        let target = safe_place(target.into());
        self.effect().has_target() && self.control(emitter, |control| control.target = target)
    }

    /// Where an emitter's target is, if it is still there and has one.
    pub fn target(&self, emitter: Emitter) -> Option<Vec2> {
        let simulation = self.read();
        let index = simulation.slot_of(emitter.0).filter(|_| self.effect().has_target())?;
        Some(simulation.state.controls().get(index)?.target)
    }

    fn control(&mut self, emitter: Emitter, change: impl FnOnce(&mut Control)) -> bool {
        let mut simulation = self.write();
        let index = simulation.slot_of(emitter.0);
        index.and_then(|at| simulation.state.controls_mut().get_mut(at)).map(change).is_some()
    }

    fn change(&mut self, emitter: Emitter, change: impl FnOnce(&mut Slot)) -> bool {
        let simulation = self.write();
        simulation.slot_of(emitter.0).map(|at| change(&mut simulation.state.slots[at])).is_some()
    }

    /// Calls `visit` with each particle at the end of the last tick, without its glow or its trail.
    pub fn for_each_particle(&self, mut visit: impl FnMut(Sprite, Pose)) {
        let simulation = self.read();
        simulation.batches(
            &View { passes: Passes::EACH_PARTICLE, ..simulation.view(0) },
            &mut [Sprite::EMPTY; BUFFER_LEN],
            &mut |batch| {
                batch.posed_sprites().for_each(|(sprite, pose)| visit(sprite, pose));
            },
        );
    }

    /// Removes every particle, and lets the emitters go on.
    pub fn clear(&mut self) {
        self.write().for_each_plan(&mut |plan| plan.len = 0);
    }

    /// Replaces the gravity of every layer, in px/s², up to 27 px a tick².
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        let (gravity, tick_rate) = (gravity.into(), self.tick_rate());
        self.write().for_each_plan(&mut |plan| _ = plan.physics.set_gravity(gravity, tick_rate));
    }

    /// Replaces the wind of every layer, in px/s, up to 100 px a tick.
    pub fn set_wind(&mut self, wind: impl Into<Vec2>) {
        let (wind, tick_rate) = (wind.into(), self.tick_rate());
        self.write().for_each_plan(&mut |plan| _ = plan.physics.set_wind(wind, tick_rate));
    }

    /// Replaces the bounds of every layer, outside which particles die.
    pub fn set_bounds(&mut self, bounds: Rect) {
        self.write().for_each_plan(&mut |plan| plan.physics.set_bounds(bounds));
    }

    /// Runs one tick, for a game with a fixed step. Sprites then show its end.
    pub fn step(&mut self) -> Report {
        self.clock = None;
        self.write().run(1, [Fx::ZERO; 2], None)
    }

    /// Like [`step`](Self::step), among the game's colliders and tiles, and with its force.
    pub fn step_in(&mut self, world: &World<'_>) -> Report {
        self.clock = None;
        self.write().run(1, [Fx::ZERO; 2], Some(world))
    }

    /// Runs the ticks that are due after `elapsed`, a `Duration` or seconds, for a game with its own
    /// frame rate. After a stall that is at most a quarter of a second's worth.
    ///
    /// Sprites then show a moment between the last two ticks, so motion is smooth at any frame rate,
    /// and up to one tick behind. A particle that is not yet born at that moment has size 0.
    pub fn advance(&mut self, elapsed: impl Into<Elapsed>) -> Report {
        self.run_for(elapsed.into(), None)
    }

    /// Like [`advance`](Self::advance), among the game's colliders and tiles, and with its force.
    pub fn advance_in(&mut self, elapsed: impl Into<Elapsed>, world: &World<'_>) -> Report {
        self.run_for(elapsed.into(), Some(world))
    }

    /// The collisions, arrivals and deaths of the last step or advance, in the layers that
    /// [report](crate::Layer::report) them.
    pub fn events(&self) -> impl ExactSizeIterator<Item = ParticleEvent> {
        let State { extras, control_words, .. } = self.read().state;
        events::read(&extras[control_words..])
    }

    /// How many more [events](Self::events) there were than the effect has [room](Effect::events) for.
    pub fn lost_events(&self) -> u32 {
        let State { extras, control_words, .. } = self.read().state;
        extras.get(control_words + 1).copied().unwrap_or(0)
    }

    /// Carries on with another `effect`, in another `block`, keeping the emitters and the living particles.
    ///
    /// Layers are matched by name, and else in their order. A particle keeps its place, its velocity and its
    /// life, and takes on the new looks and forces. A layer that has become too small keeps its youngest.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn retuned<F, C>(&self, effect: F, block: C) -> Result<Particles<F, C>, Error>
    where
        F: AsEffect,
        C: AsRef<[u32]> + AsMut<[u32]>,
    {
        let mut retuned = Particles::with_tick_rate(effect, block, self.tick_rate())?;
        retune::carry_over(&self.read(), &mut retuned.write());
        Ok(Particles { clock: self.clock, ..retuned })
    }

    fn run_for(&mut self, elapsed: Elapsed, world: Option<&World<'_>>) -> Report {
        let tick_rate = self.tick_rate();
        let clock = self.clock.get_or_insert(Clock::new(tick_rate));
        let (before, ticks, after) = (clock.fraction(), clock.advance(elapsed), clock.fraction());
        self.write().run(ticks, [before, after], world)
    }

    /// The sprites as they were `fraction` of the way through the last tick, for a game that counts
    /// its own ticks and draws between them.
    pub fn during_tick(&self, fraction: impl Into<Fx>) -> impl Sprites {
        self.moment(fraction.into())
    }

    /// Like [`during_tick`](Self::during_tick), of the layer at `index` alone, for a game that draws
    /// something between the layers.
    #[doc(hidden)]
    pub fn layer_during_tick(&self, index: usize, fraction: impl Into<Fx>) -> impl Sprites {
        LayerMoment(self.moment(fraction.into()), index)
    }

    fn moment(&self, fraction: Fx) -> Moment<'_> {
        let fraction = fraction.clamp(Fx::ZERO, Fx::ONE);
        Moment { simulation: self.read(), lag: 256 - ((fraction.to_bits() + 128) >> 8) }
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.layer_counts().map(|layer| layer.len).sum()
    }

    /// Whether no particle is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many particles can be alive.
    pub fn capacity(&self) -> usize {
        self.layer_counts().map(|layer| layer.capacity).sum()
    }

    /// Whether nothing is emitting and nothing is alive.
    pub fn is_finished(&self) -> bool {
        self.is_empty() && !self.read().state.slots.iter().any(|slot| slot.generation.is_live())
    }

    /// All that has been lost for lack of room since the start: the particles that a full pool has
    /// dropped or replaced, and one for each [refused](Self::refused) `fire`.
    pub fn dropped(&self) -> u64 {
        self.layer_counts()
            .map(|layer| layer.dropped)
            .fold(self.refused().into(), u64::saturating_add)
    }

    /// The numbers of each layer, first to last, which tell where room is lacking.
    pub fn layer_counts(&self) -> impl Iterator<Item = LayerCounts> {
        self.read().layer_counts()
    }

    /// How often [`fire`](Self::fire) has found no free emitter since the start.
    pub fn refused(&self) -> u32 {
        self.read().state.header.refused
    }

    /// Whether [`fire`](Self::fire) would find a free emitter.
    pub fn can_fire(&self) -> bool {
        self.read().state.slots.iter().any(|slot| !slot.generation.is_live())
    }

    /// How many ticks have run since the start.
    pub fn tick(&self) -> u64 {
        self.read().state.header.tick
    }

    /// Ticks to the second.
    pub fn tick_rate(&self) -> u32 {
        self.read().state.header.tick_rate
    }

    /// A hash of the state, which is the same on every target and for any capacity that lost nothing.
    pub fn checksum(&self) -> u64 {
        self.read().state.checksum()
    }

    /// Copies the state into `snapshot`, and returns how many words that took. It costs time in
    /// line with the live particles and the effect's emitters.
    ///
    /// A snapshot is for rollback and rewind, and only this version of Pyrotick can restore it.
    ///
    /// ```
    /// # use pyrotick::{Effect, Layer, Particles};
    /// const SPRAY: Effect = Effect::new(&[Layer::new()]);
    /// let mut spray = Particles::new(SPRAY, [0; SPRAY.words()])?;
    /// spray.fire((0, 0));
    /// let mut snapshot = [0; SPRAY.snapshot_words()];
    /// spray.save(&mut snapshot)?;
    /// spray.step();
    /// spray.restore(&snapshot)?;
    /// assert_eq!(spray.tick(), 0);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `snapshot` is shorter than [`snapshot_len`](Self::snapshot_len). One of
    /// [`Effect::snapshot_words`] never is.
    pub fn save(&self, snapshot: &mut [u32]) -> Result<usize, SnapshotError> {
        self.timed().save(snapshot)
    }

    /// How many words [`save`](Self::save) would take now.
    pub fn snapshot_len(&self) -> usize {
        self.timed().snapshot_len()
    }

    /// Goes back to the state that was saved at the front of `snapshot`. The emitters of that time
    /// answer to their handles again.
    ///
    /// # Errors
    ///
    /// The snapshot is damaged, or is of another effect, tick rate or version. Nothing is changed.
    pub fn restore(&mut self, snapshot: &[u32]) -> Result<(), SnapshotError> {
        let [clock, parts @ ..] = self.timed().unseal(snapshot)? else {
            return Err(SnapshotError::Damaged);
        };
        self.write().state.restore(parts);
        self.clock = Clock::from_word(*clock, self.tick_rate());
        Ok(())
    }

    /// The length of the snapshot at the front of `snapshot`, if it could be restored.
    pub(crate) fn verify(&self, snapshot: &[u32]) -> Result<usize, SnapshotError> {
        Ok(ENVELOPE_WORDS + self.timed().unseal(snapshot)?.len())
    }

    fn timed(&self) -> Timed<'_> {
        Timed { simulation: self.read(), clock: self.clock }
    }

    /// The effect that is running.
    pub fn effect(&self) -> &Effect<'_> {
        self.effect.as_effect()
    }

    /// What lends that effect, such as its file.
    pub fn source(&self) -> &E {
        &self.effect
    }

    /// Gives the block back, to run another effect in.
    pub fn into_block(self) -> B {
        self.block
    }
}

impl<E: AsEffect, B: AsRef<[u32]> + AsMut<[u32]>> Sprites for Particles<E, B> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let fraction = self.clock.map_or(Fx::ONE, |clock| clock.fraction());
        self.during_tick(fraction).batches_in(view, buffer, visit);
    }
}

/// All that a snapshot holds.
struct Timed<'a> {
    simulation: Simulation<'a, &'a [u32]>,
    clock: Option<Clock>,
}

impl Saved for Timed<'_> {
    fn shape(&self) -> u64 {
        self.simulation.state.shape()
    }

    fn parts(&self, visit: &mut dyn FnMut(&[u32])) {
        visit(&[Clock::to_word(self.clock)]);
        self.simulation.state.parts(visit);
    }
}

impl<E: AsEffect, B: AsRef<[u32]> + AsMut<[u32]>> ShiftOrigin for Particles<E, B> {
    fn shift_origin(&mut self, origin: Vec2) {
        self.write().shift_origin(origin);
    }
}

struct Moment<'a> {
    simulation: Simulation<'a, &'a [u32]>,
    /// How long before the end of the last tick, in 256ths of one.
    lag: i32,
}

impl Sprites for Moment<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.simulation.batches(
            &View { area: view, ..self.simulation.view(self.lag) },
            buffer,
            visit,
        );
    }
}

struct LayerMoment<'a>(Moment<'a>, usize);

impl Sprites for LayerMoment<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let Self(Moment { simulation, lag }, index) = self;
        simulation.batches_of(*index, &View { area: view, ..simulation.view(*lag) }, buffer, visit);
    }
}

impl<E: AsEffect, B: AsRef<[u32]> + AsMut<[u32]>> fmt::Debug for Particles<E, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Particles")
            .field("tick", &self.tick())
            .field("len", &self.len())
            .field("capacity", &self.capacity())
            .field("dropped", &self.dropped())
            .finish_non_exhaustive()
    }
}
