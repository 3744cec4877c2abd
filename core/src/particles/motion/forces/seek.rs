//! Homing that always arrives.

use crate::error::Problem;
use crate::limits::either;
use crate::math::{Fx, Vec2};
use crate::particles::definition::{
    BakedLayer, CURVE_END, Force, ForceContext, ForceKind, Role, limits,
};
use crate::particles::state::{Needs, Pool, VX, X, safe_place, safe_velocity};

impl Force<'_> {
    /// Draws each particle to its emitter's [target](crate::Particles::set_target), ever faster, from the
    /// share `start` of its life on. It is there at the share `end`, however far that is, and then stays.
    pub const fn seek(start: f64, end: f64) -> Self {
        const NEEDS: Needs = Needs::TARGET.and(Needs::PREVIOUS).and(Needs::LATE_CULL);
        Self::seeking(&ForceKind { name: "seek", needs: NEEDS, places: false, apply }, start, end)
    }

    /// Like [`seek`](Self::seek), back to each particle's own birthplace, so that a picture assembles.
    pub const fn seek_birthplace(start: f64, end: f64) -> Self {
        const NEEDS: Needs =
            Needs::ORIGIN.and(Needs::CENTRE).and(Needs::PREVIOUS).and(Needs::LATE_CULL);
        Self::seeking(&ForceKind { name: "seek", needs: NEEDS, places: false, apply }, start, end)
    }

    /// Makes a [`seek`](Self::seek) let go at that `share` of a life, so that the other forces take over.
    pub const fn release(mut self, share: f64) -> Self {
        let problem = if !matches!(self.role, Role::Seeking) {
            Some(Problem::Needs("seek"))
        } else if Fx::new(share).to_bits() < self.numbers[1].to_bits() {
            Some(Problem::OutOfRange("with a `release` that is not before its `end`"))
        } else {
            None
        };
        self.problem = either(self.problem, either(limits::SHARE.check(share), problem));
        self.numbers[2] = Fx::new(share);
        self
    }

    const fn seeking(kind: &'static ForceKind, start: f64, end: f64) -> Self {
        let order = if start > end {
            Some(Problem::OutOfRange("from a `start` that is not after its `end`"))
        } else {
            None
        };
        Self {
            role: Role::Seeking,
            ..Self::new(
                kind,
                [start, end, 1.0],
                either(limits::SHARE.check_pair(start, end), order),
            )
        }
    }
}

/// When in a life it starts, when it has arrived, and when it lets go.
fn times(force: &Force<'_>) -> [i64; 3] {
    [0, 1, 2].map(|index| (CURVE_END * i64::from(force.numbers[index].to_bits())) >> 16)
}

/// The columns that add up to the goal of `force`, in a layer that has these `needs`.
fn goal_columns(force: &Force<'_>, needs: Needs) -> [Option<usize>; 2] {
    let is_home = force.needs.has(Needs::ORIGIN);
    if is_home { [Needs::ORIGIN, Needs::CENTRE] } else { [Needs::TARGET, Needs::NONE] }
        .map(|need| needs.index_of(need))
}

fn goal(pool: &Pool<'_>, columns: [Option<usize>; 2], index: usize) -> Vec2 {
    columns.into_iter().flatten().fold(Vec2::ZERO, |sum, column| sum + pool.pair(column, index))
}

fn apply(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let ([start, end, _], columns) = (times(force), goal_columns(force, context.needs));
    // The share of the whole way that is still to go falls as 1 - t², in 2³⁰.
    let left = |lived: i64| {
        let time = ((lived - start).max(0) << 30) / (end - start).max(1);
        (1 << 30) - ((time * time) >> 30)
    };
    for index in pool.indices() {
        let [lived, ageing] = pool.lived(index);
        if lived + ageing < end {
            let share =
                Fx::ONE - Fx::from_bits(((left(lived + ageing) << 16) / left(lived).max(1)) as i32);
            pool.set_pair(
                X,
                index,
                safe_place(pool.pair(X, index).lerp(goal(pool, columns, index), share)),
            );
            pool.set_pair(VX, index, safe_velocity(pool.pair(VX, index).lerp(Vec2::ZERO, share)));
        }
    }
}

/// Puts the particles that have arrived right on their goals, whatever else has moved them or stood in their
/// way. They arrive in the last tick that they live through before the end.
pub(crate) fn hold(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    for force in baked.layer.forces.iter().filter(|force| force.role == Role::Seeking) {
        let ([_, end, release], columns) = (times(force), goal_columns(force, baked.extent.needs));
        for index in pool.indices() {
            let [lived, ageing] = pool.lived(index);
            if lived + ageing >= end && lived < release.max(ageing + 1) {
                pool.set_pair(X, index, safe_place(goal(pool, columns, index)));
                pool.set_pair(VX, index, Vec2::ZERO);
            }
        }
    }
}
