//! Particles without memory: any moment of an effect, straight from its definition.

use core::fmt;
use core::time::Duration;

use crate::error::{Error, Problem};
use crate::limits::ticks;
use crate::math::{Rect, Vec2, saturate};
use crate::particles::definition::Strand;
use crate::particles::definition::{
    AsEffect, Effect, Emission, Layer, Passes, Scope, View, layers,
};
use crate::particles::looks;
use crate::particles::motion::{Travel, curves};
use crate::particles::simulation::{Simulation, lay_out};
use crate::particles::spawn::{schedule, spawn};
use crate::particles::state::{
    AGEING, BirthSource, CLOCK_TICK, FULL_LIFE, IMMORTAL_AGEING, LIFE, MAX_SPEED,
    MAX_STATELESS_COLUMNS, Needs, Physics, Plan, Pool, Region, SEED, VX, X, travel,
};
use crate::random::{Random, Stream};
use crate::simd::{Lanes, One};
use crate::sprite::{Batch, Sprite, Sprites};

/// Particles are worked out this many at a time, on the stack.
const CHUNK: usize = if cfg!(target_os = "none") { 8 } else { 128 };

/// An effect that is drawn as a shader would do it, from a seed and a time, with no pool.
///
/// It shows what [`Particles`](crate::Particles) would after the same seed and one `fire`, to within
/// half a pixel. Every moment costs the same, in any order, and more than stepping would.
///
/// ```
/// use core::time::Duration;
/// use pyrotick::{Effect, Layer, Sprites, Stateless};
///
/// const SPRAY: Effect = Effect::new(&[Layer::new().rate(6_000.0).gravity(0.0, 90.0)]);
/// let spray = Stateless::new(SPRAY, [0; SPRAY.stateless_words()])?.seed(7);
///
/// let mut count = 0;
/// spray.at(Duration::from_secs(3_600)).for_each_sprite(|_, _| count += 1);
/// assert_eq!(count, 6_000);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone)]
pub struct Stateless<E, B> {
    effect: E,
    /// Each layer's settings and curves at the tick rate.
    block: B,
    seed: u64,
    origin: Vec2,
}

impl<E: AsEffect, B: AsRef<[u32]> + AsMut<[u32]>> Stateless<E, B> {
    /// Prepares `effect` at 60 ticks a second, with seed 0 and at its own origin, in a `block` of at
    /// least [`Effect::stateless_words`] words. That does not grow with the number of particles.
    ///
    /// # Errors
    ///
    /// As [`Particles::new`](crate::Particles::new), and the first setting that makes a particle
    /// depend on its past: populations, bounds, forces, colliders, trails, sub-emitters, local space,
    /// curves on anything but looks, targets, ribbons, events, a reversed order, or too small a capacity.
    pub fn new(effect: E, block: B) -> Result<Self, Error> {
        Self::with_tick_rate(effect, block, 60)
    }

    /// Like [`new`](Self::new), at 1 to 1,000 ticks a second.
    ///
    /// # Errors
    ///
    /// As `new`.
    pub fn with_tick_rate(effect: E, mut block: B, tick_rate: u32) -> Result<Self, Error> {
        let full = effect.as_effect();
        full.validate()?;
        if full.is_aimed() {
            return Err(Error::Setting {
                layer: None,
                name: "aimed",
                problem: Problem::NeedsMemory,
            });
        }
        let hollow = full.hollow();
        lay_out(&hollow, block.as_mut(), tick_rate)?;
        let regions = Simulation::open(&hollow, block.as_ref()).state.regions;
        let (mut layers, mut error) = (layers(&hollow, regions).enumerate(), None);
        full.for_each_extent(&mut |extent| {
            let Some((index, (layer, region))) = layers.next() else { return };
            let refusal =
                |name| Error::Setting { layer: Some(index), name, problem: Problem::NeedsMemory };
            error = error.or(obstacle(layer, region.plan, extent.capacity, tick_rate).map(refusal));
        });
        drop(layers);
        if let Some(error) = error {
            return Err(error);
        }
        Ok(Self { origin: full.origin_point(), effect, block, seed: 0 })
    }

    /// Uses this seed.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Plays at this position.
    #[must_use]
    pub fn origin(mut self, position: impl Into<Vec2>) -> Self {
        self.origin = position.into();
        self
    }

    /// The sprites after this many ticks.
    pub fn at_tick(&self, tick: u64) -> impl Sprites {
        self.moment(tick, 0)
    }

    /// The sprites after this much time, which may be between two ticks.
    pub fn at(&self, time: Duration) -> impl Sprites {
        let tick_rate = u64::from(self.moment(0, 0).view().state.header.tick_rate);
        let fraction = u64::from(time.subsec_nanos()) * tick_rate * 256 / 1_000_000_000;
        let tick = time.as_secs().saturating_mul(tick_rate).saturating_add(fraction.div_ceil(256));
        self.moment(tick, (fraction.wrapping_neg() % 256) as i32)
    }

    fn moment(&self, tick: u64, lag: i32) -> Moment<'_> {
        let stream = Stream::new(&mut Random::new(self.seed));
        let (effect, block) = (self.effect.as_effect().hollow(), self.block.as_ref());
        Moment { effect, block, stream, origin: self.origin, tick, lag }
    }
}

impl<E, B> fmt::Debug for Stateless<E, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Stateless").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// The setting that keeps a layer from having a closed form, if one does.
fn obstacle(layer: &Layer<'_>, plan: &Plan, capacity: u32, tick_rate: u32) -> Option<&'static str> {
    let is_immortal = layer.life_micros.is_none();
    let life = layer
        .life_micros
        .map_or(u32::MAX, |[_, life]| life.saturating_add(layer.life_variance_micros));
    let longest = Layer { life_micros: layer.life_micros.map(|_| [0, life]), ..*layer };
    // With drag a fall settles. Without, it goes on until the particle dies.
    let fall = Travel::of(&plan.physics, life_ticks(layer, tick_rate)).sum >> 32;
    let reaches_top_speed = (0..2).any(|axis| {
        let gained = fall * u128::from(plan.physics.gravity[axis].unsigned_abs());
        gained > 0 && gained + u128::from(plan.launch.fastest(axis)) > MAX_SPEED as u128
    });
    let obstacles = [
        (matches!(layer.emission, Emission::Population(_)), "population"),
        (layer.bounds != Rect::EVERYWHERE, "bounds"),
        (!layer.forces.is_empty(), "forces"),
        (!layer.colliders.is_empty(), "colliders"),
        (layer.trail.is_some(), "trail"),
        (layer.family.parent.is_some(), "parent"),
        (layer.is_local, "space"),
        (layer.key_of_early_births().is_some(), layer.key_of_early_births().unwrap_or_default()),
        (layer.delay_spread_micros > 0, "delay"),
        (layer.pause_micros > 0, "pause"),
        (layer.start_age_micros[1] > 0, "start_age"),
        (matches!(layer.emission, Emission::Distance(_)), "rate_over_distance"),
        (layer.total != u32::MAX, "total"),
        (
            layer.curves.iter().any(|curve| curve.is_over_time) || curves::bend_the_step(layer),
            "curves",
        ),
        (layer.is_from_target, "emit_from"),
        (layer.forces_from_target, "forces_from"),
        (layer.game_force.is_some(), "game_force"),
        (layer.discs.is_some(), "collide"),
        (layer.has_grains(), "grains"),
        (layer.reports, "report"),
        (layer.strand == Some(Strand::Ribbon), "ribbon"),
        (layer.strand.is_some(), "beam"),
        (layer.is_oldest_on_top, "order"),
        (is_immortal && layer.is_endless(), "life"),
        (capacity < schedule::most_alive(&longest, 1), "capacity"),
        (reaches_top_speed, "gravity"),
    ];
    obstacles.into_iter().find_map(|(is_there, name)| is_there.then_some(name))
}

/// More ticks than any particle of the layer lives.
fn life_ticks(layer: &Layer<'_>, tick_rate: u32) -> u32 {
    let Some([_, life]) = layer.life_micros else { return u32::MAX };
    ticks(life, tick_rate) + ticks(layer.life_variance_micros, tick_rate) + 3
}

impl Travel {
    /// Takes the particles of `pool` through these steps, and leaves out those that die.
    fn apply(
        &self,
        layer: &Layer<'_>,
        physics: &Physics,
        clock: Option<usize>,
        pool: &mut Pool<'_>,
    ) {
        let (steps, mut written) = (i64::from(self.steps), pool.start);
        for index in pool.start..*pool.end as usize {
            let mut words = [0; MAX_STATELESS_COLUMNS];
            let columns = pool.words.chunks(pool.capacity);
            words.iter_mut().zip(columns).for_each(|(word, column)| *word = column[index] as i32);

            let life = match layer.life_micros {
                None if steps > 0 => (FULL_LIFE - IMMORTAL_AGEING).into(),
                _ => i64::from(words[LIFE]) - steps * i64::from(words[AGEING]),
            };
            let nearness = layer.depth.map(|depth| depth.nearness(One(words[SEED])));
            let physics = nearness.map_or(*physics, |nearness| physics.at_depth(nearness));
            let mut is_alive = life >= 0;
            for axis in 0..2 {
                let mut way = steps * i64::from(physics.wind[axis]);
                if physics.has_forces() {
                    let (velocity, own_way) = self.after(words[VX + axis], physics.gravity[axis]);
                    (words[VX + axis], way) = (velocity, way + own_way);
                } else {
                    way += steps * i64::from(travel(One(words[VX + axis])).0);
                }
                words[X + axis] = saturate(i64::from(words[X + axis]) + way);
                is_alive &= !One(words[X + axis]).is_outside(physics.edges(axis));
            }
            if let Some(column) = clock {
                words[column] =
                    words[column].wrapping_add_unsigned(self.steps.wrapping_mul(CLOCK_TICK));
            }
            words[LIFE] = life as i32;
            let columns = pool.words.chunks_mut(pool.capacity);
            columns.zip(words).for_each(|(column, word)| column[written] = word as u32);
            written += usize::from(is_alive);
        }
        *pool.end = written as u32;
    }
}

struct Moment<'a> {
    effect: Effect<'a>,
    block: &'a [u32],
    stream: Stream,
    origin: Vec2,
    tick: u64,
    lag: i32,
}

impl Moment<'_> {
    fn view(&self) -> Simulation<'_, &[u32]> {
        Simulation::open(&self.effect, self.block)
    }
}

impl Sprites for Moment<'_> {
    fn batches_in(&self, area: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let tick_rate = self.view().state.header.tick_rate;
        let prewarm = ticks(self.effect.prewarm_micros, tick_rate);
        let now = self.tick.saturating_add(prewarm.into()).min((u32::MAX - 1).into()) as u32;
        let view = View {
            area,
            lag: self.lag,
            tick: now,
            tick_rate,
            passes: Passes::ALL,
            adjust_sprites: None,
        };
        for (number, (layer, region)) in (0..).zip(layers(&self.effect, self.view().state.regions))
        {
            let source = BirthSource::at(self.stream.branch(number), self.origin);
            // All the glows lie behind all the particles, as they do with a pool.
            for passes in
                [Passes::GLOWS, Passes::PARTICLES].into_iter().skip(layer.glow.is_none().into())
            {
                let view = View { passes, ..view };
                self.for_each_chunk(layer, &region, &source, &view, &mut |chunk| {
                    looks::list(&self.effect.kernels, layer, chunk, &view, buffer, visit);
                });
            }
        }
    }
}

impl Moment<'_> {
    /// Calls `visit` with all that is alive in a layer, oldest first, as the columns of a small pool.
    fn for_each_chunk(
        &self,
        layer: &Layer<'_>,
        region: &Region<&[u32]>,
        source: &BirthSource,
        view: &View,
        visit: &mut dyn FnMut(&Region<&[u32]>),
    ) {
        let (mut plan, mut words) = (*region.plan, [0; MAX_STATELESS_COLUMNS * CHUNK]);
        plan.extent.capacity = CHUNK as u32;
        let words = &mut words[..plan.extent.columns() * CHUNK];
        let Region { tracks, size_curve, color_curve, tallies, .. } = *region;
        let mut flush = |plan: &mut Plan, columns: &[u32]| {
            visit(&Region { plan: &*plan, columns, tracks, size_curve, color_curve, tallies });
            plan.len = 0;
        };
        let View { tick: now, tick_rate, .. } = *view;
        let Plan { schedule, physics, launch, extent, .. } = plan;
        let scope = Scope::without_emitters(&self.effect, now, tick_rate);
        let first = now.saturating_sub(life_ticks(layer, tick_rate));
        let mut track = schedule.track_at(first);
        let earliest = launch.earliest_birth;
        for age in first..now.min(schedule.last_age.saturating_add(1)) {
            let births = schedule.volleys(&mut track, age, earliest);
            let (mut skip, mut travel) = (0, None);
            while skip < births.count() {
                plan.start = plan.len;
                let (baked, _, mut pool) = scope.open(layer, &mut plan, words);
                let room = pool.room();
                spawn(&baked, &mut pool, source, &births, skip);
                let travel = travel.get_or_insert_with(|| Travel::of(&physics, now - 1 - age));
                travel.apply(layer, &physics, extent.needs.index_of(Needs::CLOCK), &mut pool);
                if let Some(heading) = self.effect.kernels.heading {
                    (heading.on_step)(&baked, &mut pool);
                }
                skip += u64::from(room);
                if plan.len as usize > CHUNK / 2 {
                    flush(&mut plan, words);
                }
            }
        }
        flush(&mut plan, words);
    }
}
