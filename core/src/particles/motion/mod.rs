//! Motion: integration, and the forces and colliders that act on the way.

// In this order, the builders are documented from the most common to the least.
pub(crate) mod integrate;

pub(crate) mod depth;
pub(crate) mod local_space;

pub(crate) mod forces;

pub(crate) mod target;

pub(crate) mod collider;
pub(crate) mod discs;
pub(crate) mod grains;
pub(crate) mod wrap;

mod collider_shapes;
pub(crate) mod curves;
pub(crate) mod heading;
mod integrate_scalar;
pub(crate) mod start_age;
mod travel;
mod update;

pub(crate) use self::travel::Travel;
use self::update::{Particle, Update};
use crate::math::Fx;
use crate::particles::definition::{BakedLayer, MotionKernels, Pass};
use crate::particles::lane_math::times;
use crate::particles::state::{CLOCK_TICK, MAX_GRAVITY, Needs, Pool, STUCK, X};
use crate::simd::Lanes;

/// Moves a layer's particles, collides them, and then removes the dead, unless they are parents.
#[inline(always)]
pub(crate) fn step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    match baked.general() {
        Some(general) => (general.step)(baked, pool),
        None => step_and_cull(baked, pool),
    }
}

/// Where nothing comes between moving and removing the dead, one pass does both.
fn step_and_cull(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    match (&baked.layer.depth, baked.kernels().depth) {
        (Some(depth), Some(step_with_depth)) => step_with_depth(baked.physics, pool, depth),
        _ => baked.physics.step(pool),
    }
    if baked.layer.life_micros.is_none() {
        pool.keep_young();
    }
}

/// The general path, which takes particles through every feature in this order.
pub(crate) fn step_general(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let (kernels, needs) = (baked.kernels(), baked.extent.needs);
    let on_step = |feature: Option<&MotionKernels>| feature.map(|feature| feature.on_step);
    let run = |passes: &[Option<Pass>], pool: &mut Pool<'_>| {
        passes.iter().flatten().for_each(|pass| pass(baked, pool))
    };
    begin_step(baked, pool);
    let record_trail = kernels.trail.map(|trail| trail.record);
    run(
        &[
            record_trail,
            kernels.local_space,
            kernels.target,
            on_step(kernels.forces),
            kernels.game_force,
        ],
        pool,
    );
    if needs.has(Needs::LATE_CULL) {
        let curved = on_step(kernels.motion_curves).filter(|_| curves::bend_the_step(baked.layer));
        curved.unwrap_or(integrate::advance)(baked, pool);
        if baked.layer.life_micros.is_none() {
            pool.keep_young();
        }
        run(
            &[
                on_step(kernels.colliders),
                on_step(kernels.discs),
                kernels.grains,
                kernels.wrap,
                kernels.hold,
            ],
            pool,
        );
        // The dead of a parent stay until they have emitted their children.
        if !needs.has(Needs::PARENT) {
            baked.physics.cull(pool);
        }
    } else {
        step_and_cull(baked, pool);
    }
    run(&[on_step(kernels.heading)], pool);
}

/// Keeps the optional columns that need no kernel of their own up to date.
fn begin_step(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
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
