//! Where particles are born.

use core::fmt;

use super::limits;
use crate::error::Problem;
use crate::math::wide::square_root;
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
    pub(crate) extent: Vec2,
    pub(crate) problem: Option<Problem>,
}

/// How an area takes the two words that it makes a place of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AreaForm {
    Point,
    /// The first word has a sign, and runs from end to end.
    Line,
    /// Both words have signs.
    Box,
    /// The first word runs round the centre, and the second outwards.
    Round,
    /// The first word runs round the centre.
    RoundEdge,
    BoxEdge,
}

struct AreaKind {
    form: AreaForm,
    name: &'static str,
    /// Turns two random words into a place. A point has none, and draws nothing.
    place: Option<fn(Vec2, [u32; 2]) -> Vec2>,
}

impl Area {
    /// The emitter's own position.
    pub const POINT: Self = Self {
        kind: &AreaKind { form: AreaForm::Point, name: "point", place: None },
        extent: Vec2::ZERO,
        problem: None,
    };

    /// A line that runs `across` to the right and `down` from one end to the other.
    pub const fn line(across: f64, down: f64) -> Self {
        let kind = &AreaKind { form: AreaForm::Line, name: "line", place: Some(on_line) };
        Self {
            kind,
            extent: Vec2::new(across, down),
            problem: limits::PLACE.check_pair(across, down),
        }
    }

    /// An upright box.
    pub const fn rectangle(width: f64, height: f64) -> Self {
        let kind = &AreaKind { form: AreaForm::Box, name: "box", place: Some(in_box) };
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
        const BAND: AreaKind =
            AreaKind { form: AreaForm::Round, name: "ring", place: Some(in_ring) };
        let kind =
            if inner == outer { &AreaKind { form: AreaForm::RoundEdge, ..BAND } } else { &BAND };
        Self {
            kind,
            extent: Vec2::new(inner, outer),
            problem: limits::LENGTH.check_range(inner, outer),
        }
    }

    /// The four sides of an upright box.
    pub const fn rectangle_edge(width: f64, height: f64) -> Self {
        let kind = &AreaKind { form: AreaForm::BoxEdge, name: "box_edge", place: Some(on_box) };
        Self { kind, ..Self::rectangle(width, height) }
    }

    /// A filled, upright ellipse.
    pub const fn ellipse(width: f64, height: f64) -> Self {
        let kind = &AreaKind { form: AreaForm::Round, name: "ellipse", place: Some(in_ellipse) };
        Self { kind, ..Self::rectangle(width, height) }
    }

    /// The edge of an upright ellipse.
    pub const fn ellipse_edge(width: f64, height: f64) -> Self {
        let kind =
            &AreaKind { form: AreaForm::RoundEdge, name: "ellipse_edge", place: Some(on_ellipse) };
        Self { kind, ..Self::rectangle(width, height) }
    }

    /// Whether the two differ at most in their extents.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.kind.name, self.kind.form) == (other.kind.name, other.kind.form)
    }

    pub(crate) const fn form(&self) -> AreaForm {
        self.kind.form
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
    Vec2::polar(Fx::from_bits(square_root(squared) as i32), Angle::from_bits(turn))
}

/// Clockwise from the top left corner.
fn on_box(Vec2 { x: width, y: height }: Vec2, [share, _]: [u32; 2]) -> Vec2 {
    let half_way_round = width.to_bits() as u64 + height.to_bits() as u64;
    let way = ((half_way_round * u64::from(share << 1)) >> 32) as i64;
    let across = way.min(width.to_bits().into());
    let place = Vec2::from_bits([across as i32, (way - across) as i32]) - (width / 2, height / 2);
    if share >> 31 == 0 { place } else { -place }
}

fn in_ellipse(size: Vec2, words: [u32; 2]) -> Vec2 {
    // A large circle keeps the precision that one of radius 1 would lose.
    const RADIUS: i32 = 1 << 14;
    let place = in_ring(Vec2::from_bits([0, RADIUS << 16]), words).to_bits();
    Vec2::from_bits(
        [0, 1]
            .map(|axis| ((i64::from(place[axis]) * i64::from(size.to_bits()[axis])) >> 31) as i32),
    )
}

/// Evenly along the edge, and so not evenly in the angle.
fn on_ellipse(size: Vec2, [share, _]: [u32; 2]) -> Vec2 {
    const PIECES: u32 = 16;
    const PIECE: u32 = (1 << 30) / PIECES;
    let at = |angle: u32| {
        let angle = Angle::from_bits(angle);
        Vec2 { x: Vec2::polar(size.x / 2, angle).x, y: Vec2::polar(size.y / 2, angle).y }
    };
    let quarter = share & (3 << 30);
    let lengths: [u64; PIECES as usize] = core::array::from_fn(|piece| {
        let start = quarter + piece as u32 * PIECE;
        (at(start.wrapping_add(PIECE)) - at(start)).length().to_bits() as u64
    });
    let (mut way, mut angle) =
        ((lengths.iter().sum::<u64>() * u64::from(share - quarter)) >> 30, quarter);
    for length in lengths {
        if way < length {
            return at(angle + (way * u64::from(PIECE) / length) as u32);
        }
        (way, angle) = (way - length, angle.wrapping_add(PIECE));
    }
    at(angle)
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
