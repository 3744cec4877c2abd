//! Sub-emitters: layers that are emitted by the particles of another.
//!
//! Children are made from what their parents' columns say once those have moved and collided, and
//! before the dead among them are removed. So nothing is queued, and the work is bounded by the
//! capacities.

use super::emit::{emit, make_room};
use super::spawner::spawn;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, Family, FamilyKernels, Layer, MAX_GENERATIONS, Scope, Trigger, WhenFull,
    generation, is_parent, layers, trigger_of,
};
use crate::particles::state::{
    AGEING, BirthSource, Births, CLOCK_BITS, COLLIDED, FLAG_BITS, LIFE, NEWBORN, Needs, Pool,
    Region, SEED, STUCK, Schedule, TICK, X,
};
use crate::random::Stream;
use crate::simd::One;
use crate::sprite::Color;
use crate::sprite::color::tint;
use crate::store::hash_bytes;

/// # Sub-emitters
impl<'a> Layer<'a> {
    /// Names the layer, so that it can be a [`parent`](Self::parent).
    pub const fn name(mut self, name: &'a str) -> Self {
        self.family.name = Some(hash_bytes(name.as_bytes()));
        self
    }

    /// Makes each particle of the layer of that name an emitter of this one, in place of the effect's
    /// own. A [`rate`](Self::rate) or a repeated burst runs on each parent's age. A single
    /// [`burst`](Self::burst) comes at its death, or [`on`](Self::on) something else.
    pub const fn parent(mut self, name: &'a str) -> Self {
        self.family.parent = Some(hash_bytes(name.as_bytes()));
        self
    }

    /// Chooses when a [`parent`](Self::parent) emits the burst.
    pub const fn on(mut self, trigger: Trigger) -> Self {
        self.family.trigger = Some(trigger);
        self
    }

    /// Multiplies each particle's colour by the one that its [`parent`](Self::parent) was born with.
    pub const fn inherit_color(mut self) -> Self {
        self.family.inherits_color = true;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    let Family { name: _, parent, trigger: _, inherits_color } = layer.family;
    Needs::NONE.and_if(parent.is_some(), Needs::GENERAL_PATH).and_if(inherits_color, Needs::TINT)
}

pub(crate) const KERNELS: &FamilyKernels = &FamilyKernels { on_tick, on_birth };

fn on_tick(regions: &mut [u32], scope: &Scope<'_>) -> u64 {
    let mut lost = 0_u64;
    // The youngest generation goes first, so that each layer's dead have made room before its births.
    for wanted in (0..MAX_GENERATIONS).rev() {
        lost = lost.saturating_add(emit_children(regions, scope, wanted, false));
    }
    for (number, (layer, mut region)) in (0..).zip(layers(scope.effect, &mut *regions)) {
        let is_root = layer.family.parent.is_none() && region.plan.extent.needs.has(Needs::PARENT);
        if is_root && !layer.is_whole_ticks {
            lost = lost.saturating_add(emit(layer, number, &mut region, scope));
        }
    }
    lost.saturating_add(on_birth(regions, scope))
}

fn on_birth(regions: &mut [u32], scope: &Scope<'_>) -> u64 {
    let losses = (0..MAX_GENERATIONS).map(|wanted| emit_children(regions, scope, wanted, true));
    losses.fold(0, u64::saturating_add)
}

/// Makes the children of the `wanted` generation of parents, and then removes the dead among those.
/// Returns how many particles were lost.
fn emit_children(regions: &mut [u32], scope: &Scope<'_>, wanted: u8, only_newborn: bool) -> u64 {
    let (effect, mut lost) = (scope.effect, 0_u64);
    for (parent, layer) in effect.layers.iter().enumerate() {
        if !(layer.reports || is_parent(effect.layers, parent))
            || generation(effect.layers, parent) != wanted
        {
            continue;
        }
        let children = effect.layers.iter().enumerate();
        for (child, _) in children.filter(|(_, child)| {
            child.family.parent.is_some() && child.family.parent == layer.family.name
        }) {
            let mut pair = [None, None];
            for (index, found) in layers(effect, &mut *regions).enumerate() {
                if index == parent || index == child {
                    pair[usize::from(index == child)] = Some(found);
                }
            }
            if let [Some((_, parents)), Some((child_layer, region))] = pair {
                let parents = Parents::of(layer, parents, scope, only_newborn);
                lost = lost.saturating_add(parents.emit(child_layer, child as u32, region));
            }
        }
        if let Some((_, region)) = layers(effect, &mut *regions).nth(parent) {
            Parents::of(layer, region, scope, only_newborn).retire();
        }
    }
    lost
}

/// The particles of a layer, as the emitters of another.
struct Parents<'a> {
    baked: BakedLayer<'a>,
    pool: Pool<'a>,
    /// The column of their clocks.
    clock: usize,
}

impl<'a> Parents<'a> {
    fn of(
        layer: &'a Layer<'a>,
        region: Region<&'a mut [u32]>,
        scope: &'a Scope<'a>,
        only_newborn: bool,
    ) -> Self {
        let (baked, _, mut pool) = scope.open(layer, region.plan, region.columns);
        let clock = baked.extent.needs.index_of(Needs::CLOCK).unwrap_or(SEED);
        if only_newborn {
            let clocks = pool.column(clock).iter().rev();
            let newborn = clocks.take_while(|clock| **clock & NEWBORN != 0).count();
            pool.start = *pool.end as usize - newborn;
        }
        Self { baked, pool, clock }
    }

    /// Ends their tick, once they have emitted all their children.
    fn retire(mut self) {
        if let Some(report) = self.baked.kernels().report {
            (report.on_move)(&self.baked, &self.pool);
        }
        self.pool.column(self.clock).iter_mut().for_each(|clock| *clock &= !(NEWBORN | COLLIDED));
        self.baked.physics.cull(&mut self.pool);
    }

    fn word(&self, column: usize, index: usize) -> u32 {
        self.pool.words[column * self.pool.capacity + index]
    }

    fn optional(&self, need: Needs, index: usize) -> Option<u32> {
        self.baked.extent.needs.index_of(need).map(|column| self.word(column, index))
    }

    /// The births of `layer` that the parent at `index` makes in this tick.
    fn due(&self, layer: &Layer<'_>, schedule: &Schedule, index: usize) -> Births {
        let clock = self.word(self.clock, index);
        let is_due = match trigger_of(layer) {
            Some(trigger) => is_triggered(&self.baked, &self.pool, index, trigger),
            None if clock & STUCK != 0 => false,
            None => {
                let births =
                    schedule.volleys_before(u64::from(clock >> FLAG_BITS) << (32 - CLOCK_BITS));
                return expiry(&self.pool, index).map_or(births, |moment| births.until(moment));
            }
        };
        // Each collision has births of its own.
        Births::newborn(clock.wrapping_mul(TICK + 1), if is_due { schedule.count } else { 0 })
    }

    /// Makes the births of the child layer with that `number`, and returns how many particles were lost.
    fn emit(&self, layer: &Layer<'_>, number: u32, region: Region<&mut [u32]>) -> u64 {
        let scope = self.baked.scope;
        let (baked, schedule, mut pool) = scope.open(layer, region.plan, region.columns);
        if !scope.matters_to(baked.extent) {
            return 0;
        }
        let parents = self.pool.start..*self.pool.end as usize;
        let (mut lost, mut skip) = (0, 0);
        if layer.when_full == WhenFull::ReplaceOldest {
            let counts = parents.clone().map(|index| self.due(layer, schedule, index).count());
            (lost, skip) = make_room(&mut pool, counts.fold(0, u64::saturating_add));
        }
        for index in parents {
            let births = self.due(layer, schedule, index);
            if births.count() > 0 {
                let skipped = skip.min(births.count());
                skip -= skipped;
                let (mut source, first_new) =
                    (self.source(layer, number, index), *pool.end as usize);
                let targets =
                    [&self.baked, &baked].map(|it| it.extent.needs.index_of(Needs::TARGET));
                if let [Some(_), Some(_)] = targets {
                    source.owner = self.word(self.baked.extent.columns() - 1, index);
                }
                lost = lost.saturating_add(spawn(&baked, &mut pool, &source, &births, skipped));
                // The emitter may have ended, and then only the parent knows its target.
                if let [Some(from), Some(to)] = targets {
                    (first_new..*pool.end as usize)
                        .for_each(|at| pool.set_pair(to, at, self.pool.pair(from, index)));
                }
            }
        }
        region.plan.start = pool.start as u32;
        region.plan.count_dropped(lost);
        lost
    }

    /// The parent at `index`, as an emitter of the `child` layer with that `number`.
    fn source(&self, child: &Layer<'_>, number: u32, index: usize) -> BirthSource {
        let seed = self.word(SEED, index);
        let mut color = One(self
            .optional(Needs::TINT, index)
            .map_or(Color::WHITE.packed(), |tint| tint as i32));
        if let (true, Some(birth_color)) =
            (child.family.inherits_color, self.baked.kernels().birth_color)
        {
            color = tint(color, One(birth_color(self.baked.layer, seed).packed()));
        }
        BirthSource {
            path: if trigger_of(child).is_some() {
                lived_path(&self.baked, &self.pool, index)
            } else {
                path(&self.baked, &self.pool, index)
            },
            tint: Color::from_packed(color.0),
            scale: self
                .optional(Needs::SCALE, index)
                .map_or(Fx::ONE, |bits| Fx::from_bits(bits as i32)),
            ..BirthSource::at(Stream(seed).branch(number + 1_000), Vec2::ZERO)
        }
    }
}

/// The moment in this tick at which the life of the particle at `index` ran out, if it did.
fn expiry(pool: &Pool<'_>, index: usize) -> Option<u32> {
    let [life, ageing] =
        [LIFE, AGEING].map(|column| i64::from(pool.words[column * pool.capacity + index] as i32));
    (life < 0).then(|| (((life + ageing).max(0) << 16) / ageing.max(1)) as u32)
}

/// Where the particle at `index` was at the start of the tick, and is at its end.
fn path(baked: &BakedLayer<'_>, pool: &Pool<'_>, index: usize) -> [Vec2; 2] {
    let (way, place) =
        (baked.last_way(One(0), pool.words, pool.capacity, index), pool.pair(X, index));
    [place - Vec2::from_bits(way.map(|part| part.0)), place]
}

/// As [`path`], but ending where its life did.
pub(crate) fn lived_path(baked: &BakedLayer<'_>, pool: &Pool<'_>, index: usize) -> [Vec2; 2] {
    let [from, to] = path(baked, pool, index);
    let unlived = expiry(pool, index).map_or(0, |moment| TICK - moment);
    [from, to].map(|place| place - (to - from) * Fx::from_bits(unlived as i32))
}

/// Whether `trigger` has happened to the parent at `index` in this tick.
pub(crate) fn is_triggered(
    baked: &BakedLayer<'_>,
    pool: &Pool<'_>,
    index: usize,
    trigger: Trigger,
) -> bool {
    let word = |column: usize| pool.words[column * pool.capacity + index];
    let clock = baked.extent.needs.index_of(Needs::CLOCK).map_or(0, word);
    match trigger {
        Trigger::Birth => clock & NEWBORN != 0,
        Trigger::Collision => clock & COLLIDED != 0,
        // At the end of its last whole tick, or of its first if it has none.
        Trigger::Death => {
            let [life, ageing] = [LIFE, AGEING].map(|column| word(column) as i32);
            life < ageing
                && (life >= 0 || clock & NEWBORN != 0)
                && baked.physics.contains(lived_path(baked, pool, index)[1].to_bits())
        }
    }
}
