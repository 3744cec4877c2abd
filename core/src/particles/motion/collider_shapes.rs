//! The shapes of colliders, and where a particle's way meets each.

use crate::error::Problem;
use crate::limits::either;
use crate::math::wide::{wide_div_signed, wide_mul, wide_sqrt};
use crate::math::{Fx, Rect, Vec2};
use crate::particles::definition::{Collider, ColliderKind, Contact, Response, defaults, limits};
use crate::particles::definition::{Surroundings, World};

use crate::particles::lane_math::{Purpose, pick};
use crate::simd::One;

impl Collider {
    /// A line from one point to another, which is solid from both sides.
    pub const fn line(x1: f64, y1: f64, x2: f64, y2: f64) -> Self {
        Self::new(
            &ColliderKind {
                name: "line",
                is_own: false,
                meet: |_, ends, from, way| meet_line(ends, from, way),
            },
            [x1, y1, x2, y2],
            None,
        )
    }

    /// An upright box.
    pub const fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let order =
            either(limits::PLACE.check_range(left, right), limits::PLACE.check_range(top, bottom));
        Self::new(
            &ColliderKind {
                name: "box",
                is_own: false,
                meet: |_, ends, from, way| meet_box(ends, from, way),
            },
            [left, top, right, bottom],
            order,
        )
    }

    /// A circle.
    pub const fn circle(x: f64, y: f64, radius: f64) -> Self {
        let corners = [x - radius, y - radius, x + radius, y + radius];
        Self::new(
            &ColliderKind {
                name: "circle",
                is_own: false,
                meet: |_, ends, from, way| meet_circle(ends, from, way),
            },
            corners,
            limits::LENGTH.check(radius),
        )
    }

    /// A level floor of each particle's own, from `min` to `max` below where its emitter was. It goes wherever
    /// the effect is fired, and a range makes the ground of a game that is seen from above at a slant.
    pub const fn floor(min: f64, max: f64) -> Self {
        const KIND: &ColliderKind = &ColliderKind { name: "floor", is_own: true, meet: meet_floor };
        Self::new(KIND, [0.0, min, 0.0, max], limits::PLACE.check_range(min, max))
    }

    /// Whatever the game lends a step in its [`World`](crate::World): shapes that can change while the
    /// effect runs, and a tile map.
    pub const fn world() -> Self {
        let [least, most] = [limits::PLACE.min(), limits::PLACE.max()];
        Self::new(
            &ColliderKind { name: "world", is_own: false, meet: meet_world },
            [least, least, most, most],
            None,
        )
    }

    const fn new(
        kind: &'static ColliderKind,
        [x1, y1, x2, y2]: [f64; 4],
        problem: Option<Problem>,
    ) -> Self {
        let places = either(limits::PLACE.check_pair(x1, y1), limits::PLACE.check_pair(x2, y2));
        let ends = [Vec2::new(x1, y1), Vec2::new(x2, y2)];
        Self { kind, ends, response: Response::Die, problem: either(problem, places) }
            .bounce(defaults::BOUNCE, 0.0)
    }

    /// This shape between other ends, or within the box of other corners, from a caller that has no floats.
    ///
    /// # Errors
    ///
    /// One of them is outside the world.
    #[doc(hidden)]
    pub fn between(self, ends: [Vec2; 2]) -> Result<Self, Problem> {
        let mut parts = ends.iter().flat_map(|end| end.to_bits());
        let problem = parts.find_map(|part| limits::PLACE.check_fixed(part.into(), 16));
        problem.map_or(Ok(Self { ends, ..self }), Err)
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

    /// Whether a particle at `place` still lies against it.
    pub(crate) fn is_touching(&self, around: &Surroundings<'_>, place: Vec2) -> bool {
        const REACH: [Vec2; 2] = [Vec2::new(0.25, 0.0), Vec2::new(0.0, 0.25)];
        REACH.iter().any(|&way| {
            self.meet(around, place, way).or_else(|| self.meet(around, place, -way)).is_some()
        })
    }

    pub(crate) fn meet(&self, around: &Surroundings<'_>, from: Vec2, way: Vec2) -> Option<Contact> {
        let at_centre = self.meet_point(around, from, way);
        if around.radius == Fx::ZERO {
            at_centre
        } else {
            self.meet_rim(around, from, way).chain(at_centre).min_by_key(|(time, _)| *time)
        }
    }

    /// Where eight points round a disc meet it from within that disc. The centre catches what slips between them.
    fn meet_rim(
        &self,
        around: &Surroundings<'_>,
        from: Vec2,
        way: Vec2,
    ) -> impl Iterator<Item = Contact> {
        const SLANT: f64 = core::f64::consts::FRAC_1_SQRT_2;
        const HALF: [Vec2; 4] = [
            Vec2::new(1.0, 0.0),
            Vec2::new(0.0, 1.0),
            Vec2::new(SLANT, SLANT),
            Vec2::new(SLANT, -SLANT),
        ];
        let leading = HALF
            .into_iter()
            .map(move |outward| if outward.dot(way) < Fx::ZERO { -outward } else { outward });
        leading.filter_map(move |outward| {
            let contact = self.meet_point(around, from + outward * around.radius, way);
            contact.filter(|(_, normal)| normal.dot(outward) < Fx::ZERO)
        })
    }

    fn meet_point(&self, around: &Surroundings<'_>, from: Vec2, way: Vec2) -> Option<Contact> {
        // Grown by the rounding of `between`, or a particle could come to rest on a line unseen.
        let own = Rect::between(self.ends[0], self.ends[1]).grown(Fx::from_bits(16));
        let swept = Rect::between(from, from + way);
        let is_near = (own.min.y <= swept.max.y)
            & (swept.min.y <= own.max.y)
            & (own.min.x <= swept.max.x)
            & (swept.min.x <= own.max.x);
        if is_near || self.kind.is_own {
            (self.kind.meet)(around, self.ends, from, way)
        } else {
            None
        }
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
    Fx::from_bits(wide_div_signed(part << 16, whole) as i32)
}

fn meet_floor(
    around: &Surroundings<'_>,
    ends: [Vec2; 2],
    from: Vec2,
    way: Vec2,
) -> Option<Contact> {
    let (origin, seed) = around.birth;
    let depth = pick(ends.map(|end| end.y.to_bits()), One(seed as i32), Purpose::Floor as u32);
    let room = origin.y + Fx::from_bits(depth.0) - from.y;
    (room > Fx::ZERO && way.y >= room).then(|| (room / way.y, const { Vec2::new(0.0, -1.0) }))
}

fn meet_world(around: &Surroundings<'_>, _: [Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact> {
    let World { colliders, tiles, .. } = around.world.copied().unwrap_or_default();
    let (nothing, in_world) = (
        Surroundings {
            world: None,
            own_tiles: None,
            anchor: Vec2::ZERO,
            radius: Fx::ZERO,
            birth: (around.birth.0 + around.anchor, around.birth.1),
        },
        from + around.anchor,
    );
    let on_tiles = match tiles {
        Some(tiles) => tiles.sweep(in_world, way),
        None => around.own_tiles.and_then(|tiles| tiles.sweep(from, way)),
    };
    let contacts =
        colliders.iter().filter_map(|collider| collider.meet_point(&nothing, in_world, way));
    contacts.chain(on_tiles).min_by_key(|(time, _)| *time)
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
    let discriminant = wide_mul(inwards, inwards) - wide_mul(step_squared, outside);
    let reached = inwards - wide_sqrt(discriminant.try_into().ok()?) as i128;
    let time = (reached <= step_squared).then(|| share(reached, step_squared))?;
    Some((time, from + way * time - centre))
}
