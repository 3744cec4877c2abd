//! Motion: integration, and the forces and colliders that act on the way.

// In this order, the builders are documented from the most common to the least.
pub(crate) mod integrate;

pub(crate) mod depth;
pub(crate) mod local_space;

pub(crate) mod forces;

pub(crate) mod collider;

mod collider_shapes;
pub(crate) mod heading;
mod integrate_scalar;
mod update;

use self::update::{Particle, Update};
use crate::math::Fx;
use crate::particles::definition::{BakedLayer, MotionKernels, Pass};
use crate::particles::lane_math::times;
use crate::particles::state::{CLOCK_TICK, MAX_GRAVITY, Needs, Pool, STUCK, X};
use crate::simd::Lanes;

/// Moves a layer's particles, collides them, and then removes the dead, unless they are parents.
pub(crate) fn step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let (kernels, needs, general) = (baked.kernels(), baked.extent.needs, baked.general());
    let on_step = |feature: Option<&MotionKernels>| feature.map(|feature| feature.on_step);
    let run = |pass: Option<Pass>, pool: &mut Pool<'_>| pass.map_or((), |pass| pass(baked, pool));
    if let Some(general) = general {
        (general.begin_step)(baked, pool);
        run(kernels.trail.map(|trail| trail.record), pool);
        run(kernels.local_space, pool);
        run(on_step(kernels.forces), pool);
    }
    // Where nothing comes between moving and removing the dead, one pass does both.
    match (general, &baked.layer.depth, kernels.depth) {
        (Some(general), ..) if needs.has(Needs::PARENT.and(Needs::CONTACTS)) => {
            (general.advance)(baked, pool)
        }
        (_, Some(depth), Some(step_with_depth)) => step_with_depth(baked.physics, pool, depth),
        _ => baked.physics.step(pool),
    }
    if baked.layer.life_micros.is_none() {
        pool.keep_young();
    }
    if general.is_some() {
        run(on_step(kernels.colliders), pool);
        run(on_step(kernels.heading), pool);
    }
}

/// Keeps the optional columns that need no kernel of their own up to date.
pub(crate) fn begin_step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let needs = baked.extent.needs;
    if let Some(previous) = needs.index_of(Needs::PREVIOUS) {
        pool.copy_pair(X, previous);
    }
    if let Some(clock) = needs.index_of(Needs::CLOCK) {
        for clock in pool.column(clock) {
            *clock = clock.wrapping_add(if *clock & STUCK == 0 { CLOCK_TICK } else { 0 });
        }
    }
    if needs.has(Needs::SCALE) && baked.physics.gravity != [0; 2] {
        pool.run(needs, ScaledGravity(baked.physics.gravity));
    }
}

/// Gives particles of a scaled emitter their share of more or less gravity.
#[derive(Clone, Copy)]
struct ScaledGravity([i32; 2]);

impl Update for ScaledGravity {
    const CHANGES: [bool; 2] = [false, true];

    #[inline(always)]
    fn apply<L: Lanes>(&self, particle: &mut Particle<L>) {
        // A scale is at most 16, so a sixteenth of the excess is a fraction.
        let excess = (particle.scale - Fx::ONE.to_bits()) >> 5;
        for axis in 0..2 {
            let more = times(excess.splat(self.0[axis]), excess)
                .clamp(-MAX_GRAVITY >> 4, MAX_GRAVITY >> 4);
            particle.velocity[axis] = particle.velocity[axis] + (more << 4);
        }
    }
}
