//! Where particles are born.

use core::fmt;

use super::limits;
use crate::error::Problem;
use crate::math::{Angle, Fx, Vec2};

/// Where particles are born, centred on the emitter. They are spread evenly over it.
///
/// A program links only the areas that it names.
///
/// ```
/// use pyrotick::{Area, Layer};
///
/// const RAIN: Layer = Layer::new().area(Area::line(800.0, 0.0)).direction(90.0);
/// ```
#[derive(Clone, Copy)]
pub struct Area {
    kind: &'static AreaKind,
    extent: Vec2,
    pub(crate) problem: Option<Problem>,
}

struct AreaKind {
    name: &'static str,
    /// Turns two random words into a place. A point has none, and draws nothing.
    place: Option<fn(Vec2, [u32; 2]) -> Vec2>,
}

impl Area {
    /// The emitter's own position.
    pub const POINT: Self =
        Self { kind: &AreaKind { name: "point", place: None }, extent: Vec2::ZERO, problem: None };

    /// A line that runs `across` to the right and `down` from one end to the other.
    pub const fn line(across: f64, down: f64) -> Self {
        let kind = &AreaKind { name: "line", place: Some(on_line) };
        Self {
            kind,
            extent: Vec2::new(across, down),
            problem: limits::PLACE.check_pair(across, down),
        }
    }

    /// An upright box.
    pub const fn rectangle(width: f64, height: f64) -> Self {
        let kind = &AreaKind { name: "box", place: Some(in_box) };
        Self {
            kind,
            extent: Vec2::new(width, height),
            problem: limits::LENGTH.check_pair(width, height),
        }
    }

    /// A filled circle.
    pub const fn disc(radius: f64) -> Self {
        Self::ring(0.0, radius)
    }

    /// The band between two radii, or a circle's edge if they are equal.
    pub const fn ring(inner: f64, outer: f64) -> Self {
        let kind = &AreaKind { name: "ring", place: Some(in_ring) };
        Self {
            kind,
            extent: Vec2::new(inner, outer),
            problem: limits::LENGTH.check_range(inner, outer),
        }
    }

    pub(crate) const fn is_point(&self) -> bool {
        self.kind.place.is_none()
    }

    #[inline]
    pub(crate) fn place(&self, random: impl FnOnce() -> [u32; 2]) -> Vec2 {
        self.kind.place.map_or(Vec2::ZERO, |place| place(self.extent, random()))
    }
}

/// A place along `length`, from its middle.
fn along(length: Fx, random: u32) -> Fx {
    Fx::from_bits(((i64::from(length.to_bits()) * i64::from(random as i32)) >> 32) as i32)
}

fn on_line(extent: Vec2, [random, _]: [u32; 2]) -> Vec2 {
    Vec2 { x: along(extent.x, random), y: along(extent.y, random) }
}

fn in_box(extent: Vec2, [across, down]: [u32; 2]) -> Vec2 {
    Vec2 { x: along(extent.x, across), y: along(extent.y, down) }
}

fn in_ring(radii: Vec2, [turn, outwards]: [u32; 2]) -> Vec2 {
    // Even in the square of the radius, or the middle would be crowded.
    let [inner, outer] = radii.to_bits().map(|radius| u64::from(radius.unsigned_abs()).pow(2));
    let squared = inner + ((outer - inner) >> 20) * u64::from(outwards >> 12);
    Vec2::polar(Fx::from_bits(squared.isqrt() as i32), Angle::from_bits(turn))
}

impl PartialEq for Area {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.extent, self.problem)
            == (other.kind.name, other.extent, other.problem)
    }
}

impl Eq for Area {}

impl fmt::Debug for Area {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.kind.name).field(&self.extent.x).field(&self.extent.y).finish()
    }
}
