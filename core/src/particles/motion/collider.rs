//! Things that particles run into.

use crate::math::{Fx, Vec2};
use crate::particles::definition::{BakedLayer, Collider, Layer, MotionKernels, Response, limits};
use crate::particles::definition::{Scope, Surroundings};
use crate::particles::state::safe_place;
use crate::particles::state::{
    CLOCK_BITS, COLLIDED, FARTHEST, FLAG_BITS, LIFE, MAX_SPEED, Needs, Pool, SEED, STUCK, VX, X,
};

/// # Colliders
impl<'a> Layer<'a> {
    /// Puts up to 64 things in the particles' way.
    pub const fn colliders(mut self, colliders: &'a [Collider]) -> Self {
        self.first_problem.note("colliders", limits::COUNT.check_len(colliders.len()));
        let mut rest = colliders;
        while let [collider, others @ ..] = rest {
            self.first_problem.note("colliders", collider.problem);
            rest = others;
        }
        self.colliders = colliders;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    const OF_ANY: Needs =
        Needs::PREVIOUS.and(Needs::CLOCK).and(Needs::CONTACTS).and(Needs::LATE_CULL);
    let (mut needs, mut colliders) = (Needs::NONE, layer.colliders);
    while let [collider, others @ ..] = colliders {
        (needs, colliders) =
            (needs.and(OF_ANY).and_if(collider.kind.is_own, Needs::ORIGIN), others);
    }
    needs
}

pub(crate) const KERNELS: &MotionKernels = &MotionKernels {
    on_step: |baked, pool| collide(baked, pool, false),
    on_birth: |baked, pool| collide(baked, pool, true),
};

/// The vector of length 1 in the direction of `vector`, however short that is.
fn unit(vector: Vec2) -> Vec2 {
    Vec2::polar(Fx::ONE, vector.angle())
}

/// A particle is left this far from a surface, so that rounding cannot put it through.
pub(crate) const CLEARANCE: Fx = Fx::new(1.0 / 64.0);
const MOST_BOUNCES: usize = 3;

/// Lets the particles in `pool`, which have just moved, run into the layer's colliders on their way.
/// For those that `are_newborn`, that way began at their birth.
fn collide(baked: &BakedLayer<'_>, pool: &mut Pool<'_>, are_newborn: bool) {
    let (colliders, needs) = (baked.layer.colliders, baked.extent.needs);
    let [Some(previous), Some(clock), Some(contacts)] =
        [Needs::PREVIOUS, Needs::CLOCK, Needs::CONTACTS].map(|need| needs.index_of(need))
    else {
        return;
    };
    let anchor = baked.physics.anchor();
    let gravity = Vec2::from_bits(baked.physics.gravity);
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
        let (way, around) = (end - start, &surroundings(baked, pool, index));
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
            let had_collided = flight.flags & COLLIDED != 0;
            if !flight.meet_next(colliders, around, gentle, bounce == MOST_BOUNCES) {
                break;
            }
            if let (Some(report), false, true) =
                (baked.kernels().report, had_collided, flight.flags & COLLIDED != 0)
            {
                (report.on_collision)(baked, flight.from + anchor, way);
            }
        }
        *pool.word(contacts, index) = flight.contacts(colliders, around);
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

fn surroundings<'a>(baked: &BakedLayer<'a>, pool: &Pool<'_>, index: usize) -> Surroundings<'a> {
    let Scope { world, effect, .. } = *baked.scope;
    let radius = baked.layer.discs.map_or(Fx::ZERO, |discs| discs.radius);
    let anchor = baked.physics.anchor();
    let origin = baked
        .extent
        .needs
        .index_of(Needs::ORIGIN)
        .map_or(anchor, |column| pool.pair(column, index));
    let birth = (origin - anchor, pool.words[SEED * pool.capacity + index]);
    Surroundings { world, own_tiles: effect.tile_map(), anchor, radius, birth }
}

/// Pushes the particle at `index` from `place` by `way`, sliding along the layer's colliders. Returns where it ends, and
/// takes from its `velocity` what leads into them.
pub(crate) fn slide(
    baked: &BakedLayer<'_>,
    (pool, index): (&Pool<'_>, usize),
    place: Vec2,
    mut way: Vec2,
    velocity: &mut Vec2,
) -> Vec2 {
    let around = &surroundings(baked, pool, index);
    let from = place - around.anchor;
    for _ in 0..MOST_BOUNCES {
        let contacts =
            baked.layer.colliders.iter().filter_map(|collider| collider.meet(around, from, way));
        let Some((_, normal)) = contacts.min_by_key(|(time, _)| *time) else {
            return safe_place(place + way);
        };
        let normal = unit(normal);
        // A little more than all of the way into it goes, so that rounding cannot leave any.
        way -= normal * (way.dot(normal) - Fx::from_bits(64));
        *velocity -= normal * velocity.dot(normal).min(Fx::ZERO);
    }
    place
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
    fn meet_next(
        &mut self,
        colliders: &[Collider],
        around: &Surroundings<'_>,
        gentle: Fx,
        is_last: bool,
    ) -> bool {
        let Self { from, way, velocity, .. } = *self;
        let contacts = colliders.iter().enumerate();
        let contacts =
            contacts.filter_map(|(index, it)| Some((it.meet(around, from, way)?, index)));
        let Some(((time, normal), index)) = contacts.min_by_key(|((time, _), _)| *time) else {
            return false;
        };
        let normal = unit(normal);
        // In a sharp corner the clearance from one surface may lie behind the other.
        let landing = way * time + normal * CLEARANCE;
        if colliders.iter().all(|collider| collider.meet(around, from, landing).is_none()) {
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
    fn contacts(&self, colliders: &[Collider], around: &Surroundings<'_>) -> u32 {
        let unmet = self.lay_against & !self.touched;
        if unmet == 0 {
            return self.touched;
        }
        let still_touching = colliders.iter().enumerate().filter(|&(index, collider)| {
            unmet & contact_bit(index) != 0 && collider.is_touching(around, self.from + self.way)
        });
        still_touching.fold(self.touched, |bits, (index, _)| bits | contact_bit(index))
    }
}
