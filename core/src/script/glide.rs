//! Bullets whose threads sleep. Between two commands a direction or a speed changes at a steady
//! rate, so it needs no look at the thread, and the velocities follow in one pass of vectors.

use bytemuck::{Pod, Zeroable};

use super::Number;
use super::pool::Cue;
use super::thread::{DIRECTION, DRIFT, SPEED, Thread, has_come};
use crate::combat::{MAX_SPEED, Steering};
use crate::math::Angle;
use crate::simd::{Lanes, Mask, One, widest};

/// The thread then puts right the rounding of the rates, long before that shows.
const MAX_TICKS: u32 = 128;

/// How much finer than an `Fx` a gliding speed is. The speed limit still fits.
const FINE_BITS: u32 = 6;

/// In place of a velocity that has yet to be worked out. It is far over the limit.
const STALE: i32 = i32::MIN;

/// The bits of a heading and of a fine speed, and what each tick adds to them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Glide {
    values: [i32; 2],
    rates: [i32; 2],
}

impl Glide {
    /// The next tick at which `thread` has work, and what its bullet does until then.
    pub(super) fn plan(thread: &Thread, now: u32) -> (u32, Self) {
        const POLAR: u32 = 1 << DIRECTION | 1 << SPEED;
        let mut glide = Self::zeroed();
        if !thread.has(Thread::STEERING) {
            return (thread.clock, glide);
        }
        let drifts = DRIFT.iter().any(|&axis| thread.course[axis] != Number::ZERO);
        if drifts || thread.has(Thread::STEERING & !POLAR) {
            return (now, glide);
        }
        let until_command = thread.clock.wrapping_sub(now) as i32;
        let mut ticks = if thread.has(Thread::DONE) { i32::MAX } else { until_command };
        for part in [DIRECTION, SPEED].into_iter().filter(|part| thread.has(1 << part)) {
            let tween = &thread.tweens[part];
            let left = tween.ticks_left(now).max(0);
            let (value, setting) = (tween.value(left), thread.setting);
            ticks = ticks.min(left);
            if part == DIRECTION {
                glide.values[part] = (setting.zero + value.to_angle()).to_bits() as i32;
                glide.rates[part] = tween.step.to_angle().to_bits() as i32;
            } else {
                let fine = |speed| setting.length::<FINE_BITS>(speed);
                let fastest = fine(value).abs().max(fine(tween.end).abs());
                if fastest >> FINE_BITS >= i64::from(MAX_SPEED.to_bits()) {
                    ticks = 0;
                }
                (glide.values[part], glide.rates[part]) =
                    (fine(value) as i32, fine(tween.step) as i32);
            }
        }
        (now.wrapping_add((ticks.max(0) as u32).min(MAX_TICKS)), glide)
    }
}

/// Indices: of the next cue, of its place if it stays, and of the next bullet.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub(super) read: usize,
    pub(super) kept: usize,
    pub(super) bullet: usize,
    /// No bullet before this one has a stale velocity.
    pub(super) first_stale: Option<usize>,
}

/// Walks on until a cue is due, or its bullet is not the next.
#[inline]
pub(super) fn glide(cues: &mut [Cue], steering: Steering<'_>, walk: &mut Walk, now: u32) {
    let Steering { tags, serials, headings, speeds, velocities: [vxs, _] } = steering;
    let from = walk.bullet;
    let bullets = (serials[from..].iter().zip(&tags[from..]).zip(&mut vxs[from..]))
        .zip(headings[from..].iter_mut().zip(&mut speeds[from..]));
    let (mut done, mut has_glided) = (0, false);
    for (cue, (((&serial, tag), vx), (heading, speed))) in cues[walk.read..].iter_mut().zip(bullets)
    {
        if cue.bullet.0 != serial || tag.is_spent() || has_come(cue.due, now) {
            break;
        }
        let Glide { values, rates } = &mut cue.glide;
        if rates[DIRECTION] != 0 {
            values[DIRECTION] = values[DIRECTION].wrapping_add(rates[DIRECTION]);
            (*heading, *vx, has_glided) = (values[DIRECTION] as u32, STALE as u32, true);
        }
        if rates[SPEED] != 0 {
            values[SPEED] = values[SPEED].wrapping_add(rates[SPEED]);
            let rounded = values[SPEED].wrapping_add(1 << (FINE_BITS - 1)) >> FINE_BITS;
            (*speed, *vx, has_glided) = (rounded as u32, STALE as u32, true);
        }
        done += 1;
    }
    if walk.kept < walk.read {
        cues.copy_within(walk.read..walk.read + done, walk.kept);
    }
    let (read, kept) = (walk.read + done, walk.kept + done);
    *walk = Walk {
        read,
        kept,
        bullet: from + done,
        first_stale: walk.first_stale.or(has_glided.then_some(from)),
    };
}

/// Works out each stale velocity, from the `first` on, from its heading and its speed.
pub(super) fn refresh_velocities(mut steering: Steering<'_>, first: usize) {
    widest!(lanes => {
        let done = refresh_vectors(lanes, &mut steering, first);
        refresh_vectors(One(0), &mut steering, done);
    });
}

/// As many whole vectors as there are from `at`. Returns where they end.
#[inline(always)]
fn refresh_vectors<L: Lanes>(lanes: L, steering: &mut Steering<'_>, mut at: usize) -> usize {
    while at + L::LEN <= steering.serials.len() {
        let is_stale = lanes.splat(STALE + 1).greater(lanes.load(steering.velocities[0], at));
        if is_stale.any() {
            let (heading, speed) =
                (lanes.load(steering.headings, at), lanes.load(steering.speeds, at));
            let phases = [heading + Angle::DOWN.to_bits() as i32, heading];
            for (column, phase) in steering.velocities.iter_mut().zip(phases) {
                let part = Angle::times_sine(phase, speed);
                L::select(is_stale, part, lanes.load(column, at)).store(column, at);
            }
        }
        at += L::LEN;
    }
    at
}
