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
        // A life that is endless cannot go on as one that ends, nor the other way round.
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
