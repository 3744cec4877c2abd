//! Things that particles run into.

use core::fmt;

use super::super::Problem;
use super::super::birth::Nursery;
use super::super::limits::{self, either};
use super::super::motion::{FARTHEST, MAX_SPEED};
use super::super::pool::{LIFE, Pool, VX, X};
use super::arithmetic::CLOCK_BITS;
use super::columns::{COLLIDED, FLAG_BITS, Needs, STUCK};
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

    /// The share of its speed into the surface that a particle keeps, if it bounces.
    pub(super) const fn restitution(&self) -> Option<Fx> {
        match self.response {
            Response::Bounce { restitution, .. } => Some(restitution),
            _ => None,
        }
    }

    /// The ends of the line or the corners of the box around the shape, if it kills.
    pub(super) const fn deadly_ends(&self) -> Option<[Vec2; 2]> {
        if matches!(self.response, Response::Die) { Some(self.ends) } else { None }
    }

    /// Whether a particle at `place` still lies against it.
    fn is_touching(&self, place: Vec2) -> bool {
        const REACH: [Vec2; 2] = [Vec2::new(0.25, 0.0), Vec2::new(0.0, 0.25)];
        REACH.iter().any(|&way| self.meet(place, way).or_else(|| self.meet(place, -way)).is_some())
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

/// A particle is left this far from a surface, so that rounding cannot put it through.
pub(super) const CLEARANCE: Fx = Fx::new(1.0 / 64.0);

const MOST_BOUNCES: usize = 3;

/// Lets the particles in `pool`, which have just moved, run into the layer's colliders on their way.
/// For those that `are_newborn`, that way began at their birth.
pub(super) fn collide(nursery: &Nursery<'_>, pool: &mut Pool<'_>, are_newborn: bool) {
    let (colliders, needs) = (nursery.layer.rich.colliders, nursery.extent.needs);
    let [Some(previous), Some(clock), Some(contacts)] =
        [Needs::PREVIOUS, Needs::CLOCK, Needs::CONTACTS].map(|need| needs.index_of(need))
    else {
        return;
    };
    let anchor = nursery.motion.anchor();
    let gravity = Vec2::from_bits(nursery.motion.gravity);
    let gentle = (gravity.length() * 2).max(Fx::from_bits(1 << 24));
    for index in pool.start..*pool.end as usize {
        let (mut start, end) = (pool.pair(previous, index), pool.pair(X, index));
        if *pool.word(clock, index) & STUCK != 0 {
            pool.set_pair(X, index, start);
            pool.set_pair(VX, index, Vec2::ZERO);
            continue;
        }
        if (*pool.word(LIFE, index) as i32) < 0 {
            continue;
        }
        if are_newborn {
            let age = *pool.word(clock, index) >> FLAG_BITS << (16 - CLOCK_BITS);
            start = end.lerp(start, Fx::from_bits(age as i32));
        }
        let mut flight = Flight {
            from: start - anchor,
            way: end - start,
            velocity: pool.pair(VX, index),
            gravity,
            time_left: Fx::ONE,
            flags: 0,
            is_killed: false,
            lay_against: *pool.word(contacts, index),
            touched: 0,
        };
        for bounce in 1..=MOST_BOUNCES {
            if !flight.meet_next(colliders, gentle, bounce == MOST_BOUNCES) {
                break;
            }
        }
        *pool.word(contacts, index) = flight.contacts(colliders);
        if flight.touched == 0 {
            continue;
        }
        let within = |vector: Vec2, most: i32| {
            Vec2::from_bits(vector.to_bits().map(|part| part.clamp(-most, most)))
        };
        *pool.word(clock, index) |= flight.flags;
        pool.set_pair(previous, index, start);
        pool.set_pair(X, index, within(flight.from + flight.way + anchor, FARTHEST));
        pool.set_pair(VX, index, within(flight.velocity, MAX_SPEED));
        if flight.is_killed {
            *pool.word(LIFE, index) = 0;
        }
    }
}

/// What is left of one particle's way through a tick.
struct Flight {
    from: Vec2,
    way: Vec2,
    velocity: Vec2,
    gravity: Vec2,
    /// As a share of the tick.
    time_left: Fx,
    flags: u32,
    is_killed: bool,
    /// The [bits](contact_bit) of the colliders that it lay against before this tick.
    lay_against: u32,
    /// Those of the colliders that it has met in this tick.
    touched: u32,
}

/// Colliders that are 32 apart share a bit, which at worst takes a soft landing for resting.
fn contact_bit(index: usize) -> u32 {
    1 << (index % 32)
}

/// The speed at which a particle leaves a surface that gravity presses it to by `fall` in a tick.
///
/// A velocity is that of the middle of its tick, and the contact comes `lateness` after that. Where a
/// bounce loses less than that error can add, it has to be allowed for, or a ball would hop for ever.
fn rebound(impact: Fx, restitution: Fx, fall: Fx, lateness: Fx) -> Fx {
    let (kept, most_error) = (impact * restitution, fall * (Fx::ONE + restitution));
    if impact - kept < most_error && restitution > Fx::ZERO && impact > Fx::ZERO {
        (kept + most_error * lateness).max(Fx::ZERO)
    } else {
        kept
    }
}

impl Flight {
    /// Goes on to the first collider on the way, and returns whether there is one. A particle that
    /// lies against it already, and is no faster than `gentle`, is only resting there.
    fn meet_next(&mut self, colliders: &[Collider], gentle: Fx, is_last: bool) -> bool {
        let Self { from, way, velocity, .. } = *self;
        let contacts = colliders.iter().enumerate();
        let contacts = contacts.filter_map(|(index, it)| Some((it.meet(from, way)?, index)));
        let Some(((time, normal), index)) = contacts.min_by_key(|((time, _), _)| *time) else {
            return false;
        };
        let normal = unit(normal);
        // In a sharp corner the clearance from one surface may lie behind the other.
        let landing = way * time + normal * CLEARANCE;
        if colliders.iter().all(|collider| collider.meet(from, landing).is_none()) {
            self.from += landing;
        }
        let impact = -velocity.dot(normal).min(Fx::ZERO);
        let is_resting = self.lay_against & contact_bit(index) != 0 && impact <= gentle;
        self.touched |= contact_bit(index);
        self.flags |= if is_resting { 0 } else { COLLIDED };
        self.way = Vec2::ZERO;
        match colliders[index].response {
            Response::Bounce { restitution, friction } => {
                let (rest, lateness) =
                    (Fx::ONE - time, Fx::ONE / 2 - self.time_left * (Fx::ONE - time));
                let fall = -self.gravity.dot(normal);
                let rebound = if is_resting {
                    Fx::ZERO
                } else {
                    rebound(impact, restitution, fall, lateness)
                };
                let along = |vector: Vec2| {
                    (vector - normal * vector.dot(normal).min(Fx::ZERO)) * (Fx::ONE - friction)
                };
                let rest = if is_last { Fx::ZERO } else { rest };
                self.time_left *= rest;
                // Wind has no momentum, so only the particle's own speed bounces.
                self.way = along(way * rest) + normal * (rebound / 256 * self.time_left);
                self.velocity = along(velocity) + normal * rebound;
            }
            Response::Stick => (self.velocity, self.flags) = (Vec2::ZERO, COLLIDED | STUCK),
            Response::Die => (self.is_killed, self.flags) = (true, COLLIDED),
        }
        true
    }

    /// The bits of the colliders that the particle lies against at the end of its way.
    fn contacts(&self, colliders: &[Collider]) -> u32 {
        let unmet = self.lay_against & !self.touched;
        if unmet == 0 {
            return self.touched;
        }
        let still_touching = colliders.iter().enumerate().filter(|&(index, collider)| {
            unmet & contact_bit(index) != 0 && collider.is_touching(self.from + self.way)
        });
        still_touching.fold(self.touched, |bits, (index, _)| bits | contact_bit(index))
    }
}
