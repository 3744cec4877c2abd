//! Homing that always arrives.

use crate::error::Problem;
use crate::limits::either;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    CURVE_END, Force, ForceContext, ForceKind, Occasion, Role, limits,
};
use crate::particles::state::{Needs, Pool, VX, X, safe_place, safe_velocity};

impl Force<'_> {
    /// Draws each particle to its emitter's [target](crate::Particles::set_target), ever faster, from the
    /// share `start` of its life on. It is there at the share `end`, however far that is, and then stays.
    pub const fn seek(start: f64, end: f64) -> Self {
        const NEEDS: Needs = Needs::TARGET.and(Needs::PREVIOUS);
        Self::seeking(
            &ForceKind { name: "seek", needs: NEEDS, places: true, apply: apply::<false> },
            start,
            end,
        )
    }

    /// Like [`seek`](Self::seek), back to each particle's own birthplace, so that a picture assembles.
    pub const fn seek_birthplace(start: f64, end: f64) -> Self {
        const NEEDS: Needs = Needs::ORIGIN.and(Needs::CENTRE).and(Needs::PREVIOUS);
        Self::seeking(
            &ForceKind { name: "seek", needs: NEEDS, places: true, apply: apply::<true> },
            start,
            end,
        )
    }

    const fn seeking(kind: &'static ForceKind, start: f64, end: f64) -> Self {
        let order = if start > end {
            Some(Problem::OutOfRange("from a `start` that is not after its `end`"))
        } else {
            None
        };
        Self {
            role: Role::Seeking,
            ..Self::new(kind, [start, end], either(limits::SHARE.check_pair(start, end), order))
        }
    }
}

fn apply<const IS_HOME: bool>(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let [start, end] =
        [0, 1].map(|index| (CURVE_END * i64::from(force.numbers[index].to_bits())) >> 16);
    let columns =
        if IS_HOME { [Needs::ORIGIN, Needs::CENTRE] } else { [Needs::TARGET, Needs::NONE] };
    let columns = columns.map(|need| context.needs.index_of(need));
    // The share of the whole way that is still to go falls as 1 - t², in 2³⁰.
    let left = |lived: i64| {
        let time = ((lived - start).max(0) << 30) / (end - start).max(1);
        (1 << 30) - ((time * time) >> 30)
    };
    for index in pool.indices() {
        let [lived, ageing] = pool.lived(index);
        // It arrives in the last tick that it lives through before the end.
        let ticks_ahead = if context.occasion == Occasion::Step { 2 } else { 1 };
        let share = if lived + ticks_ahead * ageing >= end {
            Fx::ONE
        } else if context.occasion != Occasion::Step {
            continue;
        } else {
            Fx::ONE - Fx::from_bits(((left(lived + ageing) << 16) / left(lived).max(1)) as i32)
        };
        let goal = columns
            .iter()
            .flatten()
            .fold(Vec2::ZERO, |sum, &column| sum + pool.pair(column, index));
        pool.set_pair(X, index, safe_place(pool.pair(X, index).lerp(goal, share)));
        let at_rest = -Vec2::from_bits(context.gravity);
        pool.set_pair(VX, index, safe_velocity(pool.pair(VX, index).lerp(at_rest, share)));
    }
}
