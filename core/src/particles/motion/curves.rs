//! Curves over a particle's life that change how it moves.

use super::integrate;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, Curve, Force, ForceContext, Layer, MotionKernels, Property, Role,
};
use crate::particles::state::{
    MAX_SPEED, Needs, Pool, SEED, VX, X, safe_place, safe_velocity, travel,
};
use crate::simd::One;

const OF_THE_STEP: [Property; 7] = [
    Property::Speed,
    Property::Direction,
    Property::Gravity,
    Property::Drag,
    Property::Wind,
    Property::WindX,
    Property::WindY,
];

pub(crate) const fn bend_the_step(layer: &Layer<'_>) -> bool {
    layer.has_curve(&OF_THE_STEP, false)
}

pub(crate) const fn bend_forces(layer: &Layer<'_>) -> bool {
    let mut forces = layer.forces;
    while let [force, others @ ..] = forces {
        if matches!(force.role, Role::Curved(property) if layer.over_life(property).is_some()) {
            return true;
        }
        forces = others;
    }
    false
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(bend_the_step(layer), Needs::PREVIOUS.and(Needs::LATE_CULL))
}

pub(crate) const KERNELS: &MotionKernels =
    &MotionKernels { on_step: advance, on_birth: correct_newborn };

/// The curves of [`OF_THE_STEP`], in that order.
type Curves<'a> = [Option<&'a Curve<'a>>; 7];

/// The velocity of the particle at `index` after a tick around that `time` of its life, and its way in it.
fn step(
    baked: &BakedLayer<'_>,
    curves: &Curves<'_>,
    pool: &Pool<'_>,
    index: usize,
    time: i64,
) -> [Vec2; 2] {
    let seed = pool.words[SEED * pool.capacity + index];
    let values = curves.map(|curve| curve.map(|curve| curve.at(time, seed)));
    let [speed, _, gravity, drag, wind, wind_x, wind_y] =
        values.map(|value| value.unwrap_or(Fx::ONE));
    let nearness = baked.layer.depth.map(|depth| depth.nearness(One(seed as i32)));
    let physics = nearness.map_or(*baked.physics, |nearness| baked.physics.at_depth(nearness));

    let mut velocity =
        safe_velocity(pool.pair(VX, index) + Vec2::from_bits(physics.gravity) * gravity);
    // Drag leaves 1 / (1 + drag * dt) of a speed, in 2³², and the curve multiplies the drag.
    let usual = physics.kept_share();
    if usual < 1 << 32 {
        let lost = (((1 << 32) - usual) * drag.to_bits().max(0) as u64) >> 16;
        let kept = ((usual << 30) / (usual + lost).max(1)) as i64;
        velocity = Vec2::from_bits(
            velocity.to_bits().map(|part| (i64::from(part) * kept / (1 << 30)) as i32),
        );
    }
    let mut way = Vec2::from_bits(velocity.to_bits().map(|part| travel(One(part)).0)) * speed;
    if let Some(degrees) = values[1] {
        way = way.rotated(Angle::from_fixed_degrees(degrees));
    }
    let blown = Vec2::from_bits(physics.wind) * wind;
    let within = |way: Vec2| {
        Vec2::from_bits(way.to_bits().map(|part| part.clamp(-MAX_SPEED >> 8, MAX_SPEED >> 8)))
    };
    [velocity, within(way) + within(Vec2 { x: blown.x * wind_x, y: blown.y * wind_y })]
}

/// The way in one tick of the particle at `index`, at its velocity as it is and that `time` of its life.
pub(crate) fn way_at(baked: &BakedLayer<'_>, pool: &Pool<'_>, index: usize, time: i64) -> Vec2 {
    let curves = OF_THE_STEP.map(|property| baked.layer.over_life(property));
    step(&BakedLayer { physics: &baked.physics.coasting(), ..*baked }, &curves, pool, index, time)
        [1]
}

/// Takes the place of [`integrate::advance`]. The middle of the tick counts, which is exact on a straight line.
fn advance(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let curves = OF_THE_STEP.map(|property| baked.layer.over_life(property));
    for index in pool.indices() {
        let [lived, ageing] = pool.lived(index);
        let [velocity, way] = step(baked, &curves, pool, index, lived + ageing / 2);
        pool.set_pair(VX, index, velocity);
        pool.set_pair(X, index, safe_place(pool.pair(X, index) + way));
    }
    integrate::age(pool);
}

/// Newborn particles have made the rest of their first tick without the curves, so this adds the difference.
fn correct_newborn(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let previous = baked.extent.needs.index_of(Needs::PREVIOUS);
    let Some(previous) = previous.filter(|_| bend_the_step(baked.layer)) else { return };
    let curves = OF_THE_STEP.map(|property| baked.layer.over_life(property));
    for index in pool.indices() {
        let [lived, ageing] = pool.lived(index);
        let share = Fx::from_bits(((lived << 16) / ageing.max(1)).clamp(0, 1 << 16) as i32);
        let [[curved, _], [usual, _]] =
            [&curves, &[None; 7]].map(|curves| step(baked, curves, pool, index, lived / 2));
        let (old, place) = (pool.pair(VX, index), pool.pair(X, index));
        let old_way = place - pool.pair(previous, index);
        let velocity = safe_velocity(old + (curved - usual) * share);
        // The way is that of the new velocity as it is, so this tick's gravity and drag are taken out again.
        pool.set_pair(VX, index, velocity);
        let way = way_at(baked, pool, index, lived / 2);
        let place = safe_place(place + (way - old_way) * share);
        pool.set_pair(X, index, place);
        pool.set_pair(previous, index, place - way);
    }
}

/// Applies `force`, and keeps as much of what it did to each particle as its curve says.
pub(crate) fn apply_force(
    baked: &BakedLayer<'_>,
    force: &Force<'_>,
    pool: &mut Pool<'_>,
    context: &ForceContext,
) {
    const RUN: usize = if cfg!(target_os = "none") { 8 } else { 128 };
    let curve = if let Role::Curved(property) = force.role {
        baked.layer.over_life(property)
    } else {
        None
    };
    let Some(curve) = curve else { return (force.kind.apply)(force, pool, context) };
    for start in pool.indices().step_by(RUN) {
        let end = &mut (*pool.end).min((start + RUN) as u32);
        let run = &mut Pool { words: pool.words, capacity: pool.capacity, start, end };
        let before: heapless::Vec<_, RUN> =
            run.indices().map(|index| [X, VX].map(|column| run.pair(column, index))).collect();
        (force.kind.apply)(force, run, context);
        for (index, &[place, velocity]) in run.indices().zip(&before) {
            let [lived, ageing] = run.lived(index);
            let strength = curve.at(lived + ageing / 2, *run.word(SEED, index));
            run.set_pair(X, index, safe_place(place + (run.pair(X, index) - place) * strength));
            run.set_pair(
                VX,
                index,
                safe_velocity(velocity + (run.pair(VX, index) - velocity) * strength),
            );
        }
    }
}
