//! Collisions, arrivals and deaths, for a game to read after the step.

use core::cell::Cell;

use super::family::{is_triggered, lived_path};
use crate::math::Vec2;
use crate::particles::definition::{
    BakedLayer, CURVE_END, EVENT_WORDS, Layer, ReportKernels, Trigger,
};
use crate::particles::state::{NEWBORN, Needs, Pool};

/// What has happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleEventKind {
    /// It has run into a collider. Resting on one is not that.
    Collision,
    /// It has reached what it [seeks](crate::Force::seek).
    Arrival,
    /// Its life is over, or a collider has killed it. Leaving the bounds, or being replaced, is not that.
    Death,
}

/// Something that has happened to a particle of a layer that [reports](Layer::report).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParticleEvent {
    /// What has happened.
    pub kind: ParticleEventKind,
    /// The index of the particle's layer.
    pub layer: usize,
    /// Where it happened.
    pub position: Vec2,
    /// How fast the particle came there, whatever carried it, in px/s.
    pub velocity: Vec2,
}

const KINDS: [ParticleEventKind; 3] =
    [ParticleEventKind::Collision, ParticleEventKind::Arrival, ParticleEventKind::Death];

pub(crate) const KERNELS: &ReportKernels =
    &ReportKernels { on_move: report, on_collision: report_collision };

/// # Events
impl Layer<'_> {
    /// Lists this layer's collisions, arrivals and deaths in [`Particles::events`](crate::Particles::events).
    pub const fn report(mut self) -> Self {
        self.reports = true;
        self
    }
}

/// The events in a log, which begins with how many there are and how many were lost.
pub(crate) fn read(log: &[u32]) -> impl ExactSizeIterator<Item = ParticleEvent> + use<'_> {
    let (records, _) = log.as_chunks::<EVENT_WORDS>();
    let len = records.first().map_or(0, |counts| counts[0] as usize);
    records.iter().skip(1).take(len).map(|&[what, x, y, vx, vy]| ParticleEvent {
        kind: KINDS[(what & 255) as usize],
        layer: (what >> 8) as usize,
        position: Vec2::from_bits([x as i32, y as i32]),
        velocity: Vec2::from_bits([vx as i32, vy as i32]),
    })
}

fn report(baked: &BakedLayer<'_>, pool: &Pool<'_>) {
    if !baked.layer.reports {
        return;
    }
    let arrival = baked.layer.arrival().map(|share| (CURVE_END * i64::from(share.to_bits())) >> 16);
    let clocks = baked.extent.needs.index_of(Needs::CLOCK).unwrap_or(0) * pool.capacity;
    for index in pool.indices() {
        let ([lived, ageing], is_newborn) =
            (pool.lived(index), pool.words[clocks + index] & NEWBORN != 0);
        let has_arrived =
            arrival.is_some_and(|end| lived + ageing >= end && (lived < end || is_newborn));
        let has_died = is_triggered(baked, pool, index, Trigger::Death);
        for (kind, has_happened) in
            [(ParticleEventKind::Arrival, has_arrived), (ParticleEventKind::Death, has_died)]
        {
            if has_happened {
                let [from, to] = lived_path(baked, pool, index);
                write(baked, kind, to, to - from);
            }
        }
    }
}

fn report_collision(baked: &BakedLayer<'_>, place: Vec2, way: Vec2) {
    if baked.layer.reports {
        write(baked, ParticleEventKind::Collision, place, way);
    }
}

/// Adds an event to the log, for a particle that has come to `place` by that `way` in a tick.
fn write(baked: &BakedLayer<'_>, kind: ParticleEventKind, place: Vec2, way: Vec2) {
    let BakedLayer { layer, scope, .. } = *baked;
    let log = scope.extras.get(scope.effect.extra_words()[0]..).unwrap_or_default();
    // What happened during a prewarm is no news.
    let (0, [[len, lost, ..], records @ ..]) = (scope.ticks_ago, log.as_chunks::<EVENT_WORDS>().0)
    else {
        return;
    };
    let Some(record) = records.get(len.get() as usize) else {
        return lost.set(lost.get().saturating_add(1));
    };
    let number = scope.effect.layers.iter().position(|other| core::ptr::eq(other, layer));
    let ([x, y], [vx, vy]) = (place.to_bits(), (way * scope.tick_rate).to_bits());
    let words = [(number.unwrap_or(0) as i32) << 8 | kind as i32, x, y, vx, vy];
    record.iter().zip(words).for_each(|(cell, word)| Cell::set(cell, word as u32));
    len.set(len.get() + 1);
}
