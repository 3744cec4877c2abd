//! Things that particles run into.

use core::fmt;

use super::super::Problem;
use super::super::limits::{self, either};
use super::super::motion::{FARTHEST, MAX_SPEED, Motion};
use super::super::pool::{LIFE, Pool, VX, X};
use super::columns::{COLLIDED, Needs, STUCK};
use crate::math::{Fx, Rect, Vec2};

/// A line, a box or a circle that the centres of particles run into, however fast they are.
///
/// Like [`bounds`](super::super::Layer::bounds) it stays where it is, wherever the emitter goes.
/// Particles bounce off it with half their speed unless it says otherwise, and those born inside
/// it leave freely.
///
/// ```
/// use pyrotick::{Collider, Layer};
///
/// const SETTLING: Layer = Layer::new().colliders(&[Collider::line(0.0, 580.0, 800.0, 580.0).stick()]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Collider {
    kind: &'static Kind,
    /// The ends of a line, or the corners of the box around the shape.
    ends: [Vec2; 2],
    response: Response,
    pub(super) problem: Option<Problem>,
}

struct Kind {
    name: &'static str,
    meet: fn([Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Response {
    Bounce { restitution: Fx, friction: Fx },
    Stick,
    Die,
}

/// The share of a way at which it meets a surface, and a vector out of that.
type Contact = (Fx, Vec2);

impl Collider {
    /// A line from one point to another, which is solid from both sides.
    pub const fn line(x1: f64, y1: f64, x2: f64, y2: f64) -> Self {
        Self::new(&Kind { name: "line", meet: meet_line }, [x1, y1, x2, y2], None)
    }

    /// An upright box.
    pub const fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let order =
            either(limits::PLACE.check_range(left, right), limits::PLACE.check_range(top, bottom));
        Self::new(&Kind { name: "box", meet: meet_box }, [left, top, right, bottom], order)
    }

    /// A circle.
    pub const fn circle(x: f64, y: f64, radius: f64) -> Self {
        let corners = [x - radius, y - radius, x + radius, y + radius];
        Self::new(
            &Kind { name: "circle", meet: meet_circle },
            corners,
            limits::LENGTH.check(radius),
        )
    }

    const fn new(
        kind: &'static Kind,
        [x1, y1, x2, y2]: [f64; 4],
        problem: Option<Problem>,
    ) -> Self {
        let places = either(limits::PLACE.check_pair(x1, y1), limits::PLACE.check_pair(x2, y2));
        let ends = [Vec2::new(x1, y1), Vec2::new(x2, y2)];
        Self { kind, ends, response: Response::Die, problem: either(problem, places) }
            .bounce(0.5, 0.0)
    }

    /// Particles keep `restitution` of their speed into it, and lose `friction` of their speed along it.
    pub const fn bounce(mut self, restitution: f64, friction: f64) -> Self {
        self.problem = either(self.problem, limits::SHARE.check_pair(restitution, friction));
        self.response =
            Response::Bounce { restitution: Fx::new(restitution), friction: Fx::new(friction) };
        self
    }

    /// Particles stay where they land for the rest of their lives, and stop spinning.
    pub const fn stick(mut self) -> Self {
        self.response = Response::Stick;
        self
    }

    /// Particles die where they land.
    pub const fn die(mut self) -> Self {
        self.response = Response::Die;
        self
    }

    fn meet(&self, from: Vec2, way: Vec2) -> Option<Contact> {
        // Grown by the rounding of `between`, or a particle could come to rest on a line unseen.
        let own = Rect::between(self.ends[0], self.ends[1]).grown(Fx::from_bits(16));
        let swept = Rect::between(from, from + way);
        let is_near = (own.min.y <= swept.max.y)
            & (swept.min.y <= own.max.y)
            & (own.min.x <= swept.max.x)
            & (swept.min.x <= own.max.x);
        if is_near { (self.kind.meet)(self.ends, from, way) } else { None }
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.ends, self.response) == (other.kind.name, other.ends, other.response)
    }
}

impl Eq for Collider {}

impl fmt::Debug for Collider {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.kind.name).field(&self.ends).field(&self.response).finish()
    }
}

/// From one point to another in 4,096ths of a pixel, so that products fit.
fn between(from: Vec2, to: Vec2) -> [i64; 2] {
    [0, 1].map(|axis| (i64::from(to.to_bits()[axis]) >> 4) - (i64::from(from.to_bits()[axis]) >> 4))
}

fn cross(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

fn share(part: i128, whole: i128) -> Fx {
    Fx::from_bits(((part << 16) / whole) as i32)
}

fn meet_line([start, end]: [Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact> {
    let (line, offset, step) =
        (between(start, end), between(start, from), between(from, from + way));
    let (before, change) = (cross(line, offset), cross(line, step));
    // From on the line itself it leaves freely.
    let crosses = before != 0 && before.signum() != (before + change).signum();
    let along = cross(offset, step) * change.signum();
    (crosses && (0..=change.abs()).contains(&along)).then(|| {
        let normal = [-line[1], line[0]].map(|part| (part * before.signum()) as i32);
        (share(before.into(), (-change).into()), Vec2::from_bits(normal))
    })
}

fn meet_box([min, max]: [Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact> {
    let (right, below) = (Vec2 { y: min.y, ..max }, Vec2 { y: max.y, ..min });
    let sides = [
        (from.y < min.y, [min, right]),
        (from.y > max.y, [below, max]),
        (from.x < min.x, [min, below]),
        (from.x > max.x, [right, max]),
    ];
    sides
        .into_iter()
        .filter(|(faces_it, _)| *faces_it)
        .find_map(|(_, side)| meet_line(side, from, way))
}

fn meet_circle([min, max]: [Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact> {
    let centre = min.lerp(max, Fx::ONE / 2);
    let (offset, step) = (between(centre, from), between(from, from + way));
    let dot = |a: [i64; 2], b: [i64; 2]| i128::from(a[0] * b[0] + a[1] * b[1]);
    let outside = dot(offset, offset) - i128::from(between(centre, max)[0].pow(2));
    let (inwards, step_squared) = (-dot(offset, step), dot(step, step));
    if outside <= 0 || inwards <= 0 {
        return None;
    }
    let reached = inwards - (inwards * inwards - step_squared * outside).checked_isqrt()?;
    let time = (reached <= step_squared).then(|| share(reached, step_squared))?;
    Some((time, from + way * time - centre))
}

/// The vector of length 1 in the direction of `vector`, however short that is.
fn unit(vector: Vec2) -> Vec2 {
    Vec2::polar(Fx::ONE, vector.angle())
}

/// Lets the particles in `pool`, which have just moved, run into `colliders` on their way.
pub(super) fn collide(colliders: &[Collider], pool: &mut Pool<'_>, needs: Needs, motion: &Motion) {
    /// A particle is left this far from a surface, so that rounding cannot put it through.
    const CLEARANCE: Fx = Fx::new(1.0 / 64.0);
    const MOST_BOUNCES: usize = 3;
    let (Some(previous), Some(clock)) =
        (needs.index_of(Needs::PREVIOUS), needs.index_of(Needs::CLOCK))
    else {
        return;
    };
    // Anything slower is only resting on the surface.
    let gentle = Vec2::from_bits(motion.gravity).length() * 2;
    for index in pool.start..*pool.end as usize {
        if *pool.word(clock, index) & STUCK != 0 {
            pool.set_pair(X, index, pool.pair(previous, index));
            pool.set_pair(VX, index, Vec2::ZERO);
            continue;
        }
        let mut from = pool.pair(previous, index) - motion.anchor;
        let mut way = pool.pair(X, index) - pool.pair(previous, index);
        for bounce in 1..=MOST_BOUNCES {
            let contacts =
                colliders.iter().filter_map(|collider| Some((collider.meet(from, way)?, collider)));
            let Some(((time, normal), collider)) = contacts.min_by_key(|((time, _), _)| *time)
            else {
                break;
            };
            let (normal, mut velocity) = (unit(normal), pool.pair(VX, index));
            // In a sharp corner the clearance from one surface may lie behind the other.
            let landing = way * time + normal * CLEARANCE;
            if colliders.iter().all(|collider| collider.meet(from, landing).is_none()) {
                from += landing;
            }
            let mut flags = COLLIDED;
            match collider.response {
                Response::Bounce { restitution, friction } => {
                    let rebound = |vector: Vec2| {
                        let into = normal * vector.dot(normal).min(Fx::ZERO);
                        (vector - into) * (Fx::ONE - friction) - into * restitution
                    };
                    flags = if -velocity.dot(normal) > gentle { COLLIDED } else { 0 };
                    let rest = if bounce < MOST_BOUNCES { Fx::ONE - time } else { Fx::ZERO };
                    (way, velocity) = (rebound(way * rest), rebound(velocity));
                }
                Response::Stick => {
                    (way, velocity, flags) = (Vec2::ZERO, Vec2::ZERO, COLLIDED | STUCK)
                }
                Response::Die => (way, *pool.word(LIFE, index)) = (Vec2::ZERO, 0),
            }
            let within = |vector: Vec2, most: i32| {
                Vec2::from_bits(vector.to_bits().map(|part| part.clamp(-most, most)))
            };
            *pool.word(clock, index) |= flags;
            pool.set_pair(X, index, within(from + way + motion.anchor, FARTHEST));
            pool.set_pair(VX, index, within(velocity, MAX_SPEED));
        }
    }
}
