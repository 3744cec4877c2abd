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
const PATH_POINTS: &Allowed = &ORBIT.list(limits::PATH_POINTS);
const BEZIER_POINTS: &Allowed = &ORBIT.list(limits::BEZIER_POINTS);

/// One of a force's numbers.
#[derive(Clone, Copy)]
pub(in crate::compiled) enum Number {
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

const FORCE: Option<Feature> = Some(Feature::Forces);
const NO_RADIUS: f64 = f64::INFINITY;
const PATH: usize = 11;
const BEZIER: usize = 12;

/// Each kind of force, and its numbers. One that is infinite here may stay so.
pub(in crate::compiled) const FORCES: [(Force<'static>, Option<Feature>, &[Number]); 13] = [
    (Force::radial(0.0, 0.0), FORCE, &[Plain(GRAVITY), Upper(GRAVITY)]),
    (Force::tangential(0.0, 0.0), FORCE, &[Plain(GRAVITY), Upper(GRAVITY)]),
    (
        Force::attractor(0.0, 0.0, 0.0, NO_RADIUS),
        FORCE,
        &[Plain(PLACE), Plain(PLACE), Plain(GRAVITY), Plain(RADIUS)],
    ),
    (
        Force::vortex(0.0, 0.0, 0.0, NO_RADIUS),
        FORCE,
        &[Plain(PLACE), Plain(PLACE), Plain(SPIN), Plain(RADIUS)],
    ),
    (Force::turbulence(0.0, 1.0, 0.0), FORCE, &[Plain(GRAVITY), Plain(RADIUS), Plain(FREQUENCY)]),
    (Force::gusts(0.0, 0.0, 0.0), FORCE, &[Plain(SPEED), Plain(SPEED), Plain(FREQUENCY)]),
    (Force::sway(0.0, 0.0), FORCE, &[Plain(&length(limits::SIZE)), Plain(FREQUENCY)]),
    (Force::speed_limit(0.0), FORCE, &[Plain(&length(limits::SPEED_LIMIT))]),
    (Force::seek(0.0, 1.0), FORCE, &[Plain(SHARE), Upper(SHARE), Upper(SHARE)]),
    (Force::seek_birthplace(0.0, 1.0), FORCE, &[Plain(SHARE), Upper(SHARE), Upper(SHARE)]),
    (
        Force::orbit([0.0; 2], [0.0; 2], None, 1.0),
        FORCE,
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
    (Force::path(&[]), Some(Feature::Paths), &[]),
    (Force::bezier(&[]), Some(Feature::Paths), &[]),
];

/// Those numbers alone, which link no kernel.
static NUMBERS: [&[Number]; FORCES.len()] = {
    let (mut numbers, mut index) = ([FORCES[0].2; FORCES.len()], 0);
    while index < numbers.len() {
        (numbers[index], index) = (FORCES[index].2, index + 1);
    }
    numbers
};

impl<'a> Value<'a> for Force<'a> {
    const BLANK: Self = Self::NONE;

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let (kind, blank) = reader.kind(&reader.features.forces)?;
        *self = match kind {
            PATH => Self { points: next(reader, PATH_POINTS)?, problem: None, ..blank },
            BEZIER => Self { points: next(reader, BEZIER_POINTS)?, problem: None, ..blank },
            _ => blank.turning(next(reader, &ANY)?),
        };
        require(kind != BEZIER || self.points.len() % 3 == 1)?;
        let mut last = Fx::MIN;
        for (value, &number) in self.numbers.iter_mut().zip(NUMBERS[kind]) {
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
        let kind = write_kind(writer, &FORCES, |(force, ..)| identity(force) == identity(self));
        match kind {
            PATH | BEZIER => self.points.write(writer, ORBIT),
            _ => self.needs.has(Needs::TURN).write(writer, &ANY),
        }
        for (value, number) in self.numbers.iter().zip(NUMBERS[kind]) {
            value.write(writer, number.allowed());
        }
    }
}

const IN_FRAME: &Allowed = &fixed(limits::PLACE).scales(Place);

const COLLIDER: Option<Feature> = Some(Feature::Colliders);
const LINE: usize = 0;
const FLOOR: usize = 3;
const WORLD: usize = 4;

/// Each kind of collider. Its two points are the ends of a line, or else the corners of a box around it.
pub(in crate::compiled) const COLLIDERS: [(Collider, Option<Feature>); 5] = [
    (Collider::line(0.0, 0.0, 0.0, 0.0), COLLIDER),
    (Collider::rectangle(0.0, 0.0, 0.0, 0.0), COLLIDER),
    (Collider::circle(0.0, 0.0, 0.0), COLLIDER),
    (Collider::floor(0.0, 0.0), COLLIDER),
    (Collider::world(), Some(Feature::Game)),
];

impl<'a> Value<'a> for Collider {
    const BLANK: Self = Self::NONE;

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let (kind, blank) = reader.kind(&reader.features.colliders)?;
        let [first, second]: [Vec2; 2] = next(reader, PLACE)?;
        *self = Self { ends: [first, second], response: next(reader, &ANY)?, ..blank };
        require(kind == LINE || (first.x <= second.x && first.y <= second.y))
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        let allowed = match write_kind(writer, &COLLIDERS, |(it, _)| it.kind.name == self.kind.name)
        {
            FLOOR => PLACE,
            WORLD => &ANY,
            _ => IN_FRAME,
        };
        self.ends.write(writer, allowed);
        self.response.write(writer, &ANY);
    }
}

choice! {
    Response = Self::Die;
    0 => Bounce { restitution: restitution, *SHARE; friction: friction, *SHARE };
    1 => Stick;
    2 => Die;
}
