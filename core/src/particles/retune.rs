//! Carrying emitters and living particles over to a changed definition.

use core::mem::discriminant;

use crate::math::{Fx, Vec2, saturate};
use crate::particles::definition::{Effect, Layer, layers};
use crate::particles::simulation::Simulation;
use crate::particles::state::{
    AGEING, BASIC_COLUMNS, CLOCK_BITS, Control, FLAG_BITS, FULL_LIFE, LIFE, Needs, Pool, Region,
    SEED, Slot, Track, VX, X,
};
use crate::random::Stream;
use crate::sprite::Color;

/// The layer of `old` that the one at `index` of `new` goes on from.
fn counterpart(old: &Effect<'_>, new: &Effect<'_>, index: usize) -> Option<usize> {
    let is_in = |effect: &Effect<'_>, layer: &Layer<'_>| {
        effect
            .layers
            .iter()
            .position(|other| other.family.name.is_some() && other.family.name == layer.family.name)
    };
    is_in(old, &new.layers[index]).or_else(|| {
        let rank = new.layers[..index].iter().filter(|layer| is_in(old, layer).is_none()).count();
        (0..old.layers.len()).filter(|&at| is_in(new, &old.layers[at]).is_none()).nth(rank)
    })
}

impl Effect<'_> {
    /// Whether all that has changed since `old` will show in a [retuned](crate::Particles::retuned) copy.
    /// It will not if a layer is now born otherwise, but has made its only births: then start anew.
    pub fn can_go_on_from(&self, old: &Effect<'_>) -> bool {
        let stage = |effect: &Effect<'_>| {
            (effect.origin_point(), effect.frame_size(), effect.is_for_leds())
        };
        let is_shown = |(index, layer): (usize, &Layer<'_>)| {
            let was = counterpart(old, self, index).map(|at| &old.layers[at]);
            // A life that is endless cannot go on as one that ends, nor the other way round.
            let is_renewed = self.root_of(layer).is_endless()
                && [Some(layer), was].into_iter().flatten().all(|it| it.life_micros.is_some());
            is_renewed || was.is_some_and(|was| is_born_alike(was, layer))
        };
        stage(self) == stage(old)
            && self.prewarm_micros == old.prewarm_micros
            && self.layers.iter().enumerate().all(is_shown)
    }
}

fn is_born_alike(old: &Layer<'_>, new: &Layer<'_>) -> bool {
    let when = |it: &Layer<'_>| {
        (
            it.emission,
            it.every_micros,
            [it.delay_micros, it.delay_spread_micros, it.pause_micros, it.first_burst],
            it.alive,
            it.duration_micros,
            it.total,
            it.cycle_micros,
            it.family,
        )
    };
    let how = |it: &Layer<'_>| {
        (
            it.area,
            it.offset,
            it.is_from_target,
            it.direction,
            it.speed,
            it.velocity,
            it.life_micros,
            it.life_variance_micros,
            it.start_age_micros,
        )
    };
    let [old_curves, new_curves] =
        [old.curves, new.curves].map(|curves| curves.iter().filter(|curve| curve.is_over_time));
    when(old) == when(new)
        && how(old) == how(new)
        && old.placement == new.placement
        && old_curves.eq(new_curves)
}

/// Fills `new`, which has just been laid out, from `old`.
pub(crate) fn carry_over(old: &Simulation<'_, &[u32]>, new: &mut Simulation<'_, &mut [u32]>) {
    *new.state.header = *old.state.header;
    new.state.slots.iter_mut().zip(old.state.slots).for_each(|(new, old)| *new = *old);
    for index in 0..new.state.controls().len() {
        let usual =
            Control { target: new.state.slots[index].position + new.effect.target, speed: Fx::ONE };
        // A target that the game has not moved follows the definition.
        let own = old
            .state
            .controls()
            .get(index)
            .filter(|_| old.effect.has_target() || !new.effect.has_target());
        let moved = |own: &Control| Control {
            target: own.target + (new.effect.target - old.effect.target),
            ..*own
        };
        new.state.controls_mut()[index] = own.map_or(usual, moved);
    }
    let emitter = new.state.slots.iter().find(|slot| slot.generation.is_live());
    let origin = emitter.map_or(new.effect.origin_point(), |slot| slot.position);
    let target = origin + new.effect.target;
    let shift = layers(old.effect, old.state.regions)
        .next()
        .map_or(Vec2::ZERO, |(_, it)| -it.plan.physics.anchor());

    for (index, (layer, mut region)) in layers(new.effect, &mut *new.state.regions).enumerate() {
        region.plan.physics.shift_bounds(shift);
        let source = counterpart(old.effect, new.effect, index)
            .and_then(|at| layers(old.effect, old.state.regions).nth(at));
        for (index, track) in region.tracks.iter_mut().enumerate() {
            let slot: &Slot = &new.state.slots[index];
            let same = source.as_ref().filter(|(old, _)| {
                slot.generation.is_live()
                    && discriminant(&old.emission) == discriminant(&layer.emission)
            });
            *track = match same
                .and_then(|(_, old)| Some((old.tracks.get(index)?, old.plan.schedule.period)))
            {
                Some((track, period)) if period == region.plan.schedule.period => *track,
                Some((track, _)) => Track { until_next_volley: 0, ..*track },
                None => Track { until_next_volley: 0, births: 0 },
            };
        }
        if let Some((_, source)) =
            source.filter(|(old, _)| old.life_micros.is_some() == layer.life_micros.is_some())
        {
            carry_particles(&source, &mut region, [origin, target]);
        }
    }
}

/// Copies the columns that both have, and makes up the others.
fn carry_particles(
    old: &Region<&[u32]>,
    new: &mut Region<&mut [u32]>,
    [origin, target]: [Vec2; 2],
) {
    let (had, has) = (old.plan.extent, new.plan.extent);
    new.plan.len = old.plan.len.min(has.capacity);
    let skipped = (old.plan.len - new.plan.len) as usize;
    new.plan.dropped = skipped as u64;
    let pool = &mut Pool {
        words: new.columns,
        capacity: has.capacity as usize,
        start: 0,
        end: &mut new.plan.len,
    };
    (0..has.columns()).for_each(|column| pool.column(column).fill(0));
    let copy = |pool: &mut Pool<'_>, from: usize, to: usize, count: usize| {
        (0..count).for_each(|offset| {
            pool.column(to + offset).copy_from_slice(&old.column(from + offset)[skipped..])
        });
    };
    copy(pool, X, X, BASIC_COLUMNS);

    for index in pool.indices() {
        let (place, velocity) = (pool.pair(X, index), pool.pair(VX, index));
        let [life, ageing] =
            [LIFE, AGEING].map(|column| i64::from(*pool.word(column, index) as i32));
        let age = saturate(((i64::from(FULL_LIFE) - life) << CLOCK_BITS) / ageing.max(1)) as u32;
        if has.has_seed() {
            *pool.word(SEED, index) = Stream(index as u32).draw(place.x.to_bits() as u32);
        }
        for (need, pair) in
            [(Needs::ORIGIN, origin), (Needs::PREVIOUS, place), (Needs::TARGET, target)]
        {
            has.needs
                .index_of(need)
                .into_iter()
                .for_each(|column| pool.set_pair(column, index, pair));
        }
        for (need, word) in [
            (Needs::CLOCK, age << FLAG_BITS),
            (Needs::LAUNCH, velocity.angle().to_bits()),
            (Needs::TINT, Color::WHITE.packed() as u32),
            (Needs::SCALE, Fx::ONE.to_bits() as u32),
            (Needs::SIZE, Fx::ONE.to_bits() as u32),
        ] {
            has.needs
                .index_of(need)
                .into_iter()
                .for_each(|column| *pool.word(column, index) = word);
        }
    }
    (0..usize::from(has.trail_points))
        .for_each(|point| pool.copy_pair(X, has.needs.first_trail_column() + 2 * point));

    if had.has_seed() && has.has_seed() {
        copy(pool, SEED, SEED, 1);
    }
    for need in has.needs.each() {
        if let (Some(from), Some(to)) = (had.needs.index_of(need), has.needs.index_of(need)) {
            copy(pool, from, to, need.columns());
        }
    }
    if had.trail_points == has.trail_points {
        copy(
            pool,
            had.needs.first_trail_column(),
            has.needs.first_trail_column(),
            2 * usize::from(has.trail_points),
        );
    }
    match (had.has_owner(), has.has_owner()) {
        (true, true) => copy(pool, had.columns() - 1, has.columns() - 1, 1),
        (false, true) => pool.column(has.columns() - 1).fill(u32::MAX),
        _ => {}
    }
}
