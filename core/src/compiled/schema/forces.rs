//! Forces and colliders. Each kind is known by its place in a table here, which also links its kernel.

use super::prelude::*;
use crate::particles::definition::{Response, Role};
use crate::particles::state::Needs;
use crate::particles::{Collider, Force, limits};

const GRAVITY: &Allowed = &length(limits::GRAVITY);
const PLACE: &Allowed = &length(limits::PLACE);
const SPEED: &Allowed = &length(limits::SPEED);
const ORBIT: &Allowed = &length(limits::ORBIT);
const RADIUS: &Allowed = &fixed(limits::RADIUS).scales(Reach);
const SPIN: &Allowed = &fixed(limits::SPIN);
const SHARE: &Allowed = &fixed(limits::SHARE);
const FREQUENCY: &Allowed = &fixed(limits::FREQUENCY);
const POINTS: &Allowed = &ORBIT.up_to(limits::PATH_POINTS.max() as u16);

/// One of a force's numbers.
#[derive(Clone, Copy)]
enum Number {
    Plain(&'static Allowed),
    /// It is no less than the one before it.
    Upper(&'static Allowed),
}
use Number::{Plain, Upper};

impl Number {
    fn allowed(self) -> &'static Allowed {
        let (Plain(allowed) | Upper(allowed)) = self;
        allowed
    }
}

const NO_RADIUS: f64 = f64::INFINITY;
const PATH: usize = 11;
const BEZIER: usize = 12;

/// Each kind of force, and its numbers. One that is infinite here may stay so.
static FORCES: [(Force<'static>, &[Number]); 13] = [
    (Force::radial(0.0, 0.0), &[Plain(GRAVITY), Upper(GRAVITY)]),
    (Force::tangential(0.0, 0.0), &[Plain(GRAVITY), Upper(GRAVITY)]),
    (
        Force::attractor(0.0, 0.0, 0.0, NO_RADIUS),
        &[Plain(PLACE), Plain(PLACE), Plain(GRAVITY), Plain(RADIUS)],
    ),
    (
        Force::vortex(0.0, 0.0, 0.0, NO_RADIUS),
        &[Plain(PLACE), Plain(PLACE), Plain(SPIN), Plain(RADIUS)],
    ),
    (Force::turbulence(0.0, 1.0, 0.0), &[Plain(GRAVITY), Plain(RADIUS), Plain(FREQUENCY)]),
    (Force::gusts(0.0, 0.0, 0.0), &[Plain(SPEED), Plain(SPEED), Plain(FREQUENCY)]),
    (Force::sway(0.0, 0.0), &[Plain(&length(limits::SIZE)), Plain(FREQUENCY)]),
    (Force::speed_limit(0.0), &[Plain(&length(limits::SPEED_LIMIT))]),
    (Force::seek(0.0, 1.0), &[Plain(SHARE), Upper(SHARE), Upper(SHARE)]),
    (Force::seek_birthplace(0.0, 1.0), &[Plain(SHARE), Upper(SHARE), Upper(SHARE)]),
    (
        Force::orbit([0.0; 2], [0.0; 2], None, 1.0),
        &[
            Plain(SPIN),
            Upper(SPIN),
            Plain(ORBIT),
            Upper(ORBIT),
            Plain(ORBIT),
            Upper(ORBIT),
            Plain(SHARE),
        ],
    ),
    (Force::path(&[]), &[]),
    (Force::bezier(&[]), &[]),
];

impl<'a> Value<'a> for Force<'a> {
    const BLANK: Self = Self::speed_limit(0.0);

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let kind = reader.index()?;
        let (blank, numbers) = FORCES.get(kind).ok_or(Fault::Unknown)?;
        *self = match kind {
            PATH => Self::path(next(reader, POINTS)?),
            BEZIER => Self::bezier(next(reader, POINTS)?),
            _ => blank.turning(next(reader, &ANY)?),
        };
        let mut last = Fx::MIN;
        for (value, &number) in self.numbers.iter_mut().zip(*numbers) {
            let may_be_infinite = *value == Fx::MAX;
            value.read(reader, &ANY)?;
            let is_infinite = may_be_infinite && *value == Fx::MAX;
            let fits = is_infinite || number.allowed().has(value.to_bits().into());
            require(match number {
                Plain(_) => fits,
                Upper(_) => fits && last <= *value && is_infinite == (last == Fx::MAX),
            })?;
            last = *value;
        }
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        let identity = |force: &Force<'_>| {
            (force.kind.name, force.role == Role::Seeking && force.needs.has(Needs::TARGET))
        };
        let kind = write_kind(writer, &FORCES, |(force, _)| identity(force) == identity(self));
        match kind {
            PATH | BEZIER => self.points.write(writer, POINTS),
            _ => self.needs.has(Needs::TURN).write(writer, &ANY),
        }
        for (value, number) in self.numbers.iter().zip(FORCES[kind].1) {
            value.write(writer, number.allowed());
        }
    }
}

const IN_FRAME: &Allowed = &fixed(limits::PLACE).scales(Place);

/// Each kind of collider, with what its two points may be, and whether the second is the lower right one.
static COLLIDERS: [(Collider, &Allowed, bool); 5] = [
    (Collider::line(0.0, 0.0, 0.0, 0.0), IN_FRAME, false),
    (Collider::rectangle(0.0, 0.0, 0.0, 0.0), IN_FRAME, true),
    (Collider::circle(0.0, 0.0, 0.0), IN_FRAME, true),
    (Collider::floor(0.0, 0.0), PLACE, true),
    (Collider::world(), &fixed(limits::PLACE), true),
];

impl<'a> Value<'a> for Collider {
    const BLANK: Self = Self::world();

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let &(blank, allowed, is_ordered) = read_kind(reader, &COLLIDERS)?;
        let [first, second]: [Vec2; 2] = next(reader, allowed)?;
        *self = Self { ends: [first, second], response: next(reader, &ANY)?, ..blank };
        require(!is_ordered || (first.x <= second.x && first.y <= second.y))
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        let kind = write_kind(writer, &COLLIDERS, |(it, ..)| it.kind.name == self.kind.name);
        self.ends.write(writer, COLLIDERS[kind].1);
        self.response.write(writer, &ANY);
    }
}

choice! {
    Response = Self::Die;
    0 => Bounce { restitution: restitution, *SHARE; friction: friction, *SHARE };
    1 => Stick;
    2 => Die;
}
