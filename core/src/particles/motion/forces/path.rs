//! Travel along a given way.

use crate::error::Problem;
use crate::math::{Angle, Fx, Vec2, saturate};
use crate::particles::definition::{Force, ForceContext, ForceKind, Occasion, limits};
use crate::particles::state::{AGEING, FARTHEST, FULL_LIFE, LIFE, LIFE_BITS, Needs, Pool, X};

const MAX_POINTS: usize = limits::PATH_POINTS.max() as usize;
const MAX_CURVES: usize = limits::BEZIER_POINTS.max() as usize / 3;
const PIECES_PER_CURVE: usize = 16;
const MAX_CORNERS: usize = MAX_CURVES * PIECES_PER_CURVE + 1;

/// No two points are then too far apart to measure.
const REACH: i32 = Fx::new(limits::ORBIT.max()).to_bits();

impl<'a> Force<'a> {
    /// Carries each particle along straight lines through 2 to 64 `points`, at an even speed, once in
    /// its life. They are measured from its birthplace, and turn with its emitter.
    pub const fn path(points: &'a [Vec2]) -> Self {
        let kind =
            &ForceKind { name: "path", needs: Needs::PREVIOUS, places: true, apply: along_lines };
        Self::through(
            kind,
            points,
            matches!(points.len(), 2..=MAX_POINTS),
            "2 to 64 points, each within 8000 px",
        )
    }

    /// Like [`path`](Self::path), along up to 8 cubic Bézier curves: a start, and then two control
    /// points and an end for each.
    pub const fn bezier(points: &'a [Vec2]) -> Self {
        let kind = &ForceKind {
            name: "bezier",
            needs: Needs::PREVIOUS,
            places: true,
            apply: along_curves,
        };
        let fits = points.len() % 3 == 1 && matches!(points.len() / 3, 1..=MAX_CURVES);
        Self::through(kind, points, fits, "4, 7, 10 and so on up to 25 points, each within 8000 px")
    }

    const fn through(
        kind: &'static ForceKind,
        points: &'a [Vec2],
        mut fits: bool,
        allowed: &'static str,
    ) -> Self {
        let mut rest = points;
        while let [Vec2 { x, y }, others @ ..] = rest {
            fits &= x.abs().to_bits() <= REACH && y.abs().to_bits() <= REACH;
            rest = others;
        }
        Self {
            points,
            ..Self::new(kind, [], if fits { None } else { Some(Problem::OutOfRange(allowed)) })
        }
        .turning(true)
    }
}

fn along_lines(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    carry(force.points, pool, context);
}

fn along_curves(force: &Force<'_>, pool: &mut Pool<'_>, context: &ForceContext) {
    let pieces = (0..force.points.len() / 3 * PIECES_PER_CURVE).map(|piece| {
        let way = Fx::from(piece % PIECES_PER_CURVE + 1) / PIECES_PER_CURVE;
        let points = &force.points[piece / PIECES_PER_CURVE * 3..];
        let [a, b, c] = [0, 1, 2].map(|at| points[at].lerp(points[at + 1], way));
        a.lerp(b, way).lerp(b.lerp(c, way), way)
    });
    let corners: heapless::Vec<_, MAX_CORNERS> =
        [force.points[0]].into_iter().chain(pieces).collect();
    carry(&corners, pool, context);
}

fn carry(corners: &[Vec2], pool: &mut Pool<'_>, context: &ForceContext) {
    // The way from the start to each corner, in 256ths of a pixel.
    let ends = corners.windows(2).scan(0, |distance, pair| {
        *distance += ((pair[1] - pair[0]).length().to_bits() >> 8) as u32;
        Some(*distance)
    });
    let distances: heapless::Vec<u32, MAX_CORNERS> = [0].into_iter().chain(ends).collect();
    let last = corners.len() - 1;
    // Before a birth, the path is taken to run back along its first piece.
    let at = |life: i64| {
        let lived = i64::from(FULL_LIFE) - life.max(0);
        let way = (lived * i64::from(distances[last])) >> LIFE_BITS;
        let next =
            distances.partition_point(|&distance| i64::from(distance) <= way.max(0)).min(last);
        let (into, piece) =
            (way - i64::from(distances[next - 1]), distances[next] - distances[next - 1]);
        let share = saturate((into << 16) / i64::from(piece.max(1)));
        corners[next - 1].lerp(corners[next], Fx::from_bits(share))
    };
    let turns = context.needs.index_of(Needs::TURN);
    for index in pool.start..*pool.end as usize {
        let [life, ageing] =
            [LIFE, AGEING].map(|column| i64::from(*pool.word(column, index) as i32));
        let turn = Angle::from_bits(turns.map_or(0, |column| *pool.word(column, index)));
        let turned = |life| if turn == Angle::RIGHT { at(life) } else { at(life).rotated(turn) };
        let mut way = turned(life - ageing * i64::from(context.occasion.ticks()));
        if context.occasion == Occasion::Step {
            way -= turned(life);
        }
        let place = (pool.pair(X, index) + way).to_bits();
        pool.set_pair(X, index, Vec2::from_bits(place.map(|part| part.clamp(-FARTHEST, FARTHEST))));
    }
}
