//! Numbers

use core::time::Duration;

use pyrotick::combat::Team;
use pyrotick::{Angle, Color, Fx, Rect, Vec2};

/// A number in 65,536ths, from -32,768 up to 32,768. `pyro_fixed` and `pyro_whole` make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct PyroFixed {
    /// The number times 65,536.
    pub bits: i32,
}

/// A place in px, or a velocity in px/s. `pyro_vec` and `pyro_whole_vec` make one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct PyroVec2 {
    /// To the right.
    pub x: PyroFixed,
    /// Down.
    pub y: PyroFixed,
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct PyroRect {
    /// The top left corner.
    pub min: PyroVec2,
    /// The bottom right corner.
    pub max: PyroVec2,
}

/// The time since the last frame. `pyro_seconds` and `pyro_microseconds` make one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PyroTime {
    /// How long that is.
    pub nanoseconds: u64,
}

impl From<PyroTime> for Duration {
    fn from(time: PyroTime) -> Self {
        Self::from_nanos(time.nanoseconds)
    }
}

/// 0xRRGGBBAA, with straight alpha.
pub type PyroColor = u32;

/// Some teams of the rules, as `pyro_find` gives each. Join them with `|`.
pub type PyroTeams = u32;

/// C's `bool` in a record that a caller fills, where any byte has to be a value.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Flag(pub u8);

impl Flag {
    pub(crate) fn is_set(self) -> bool {
        self.0 != 0
    }
}

impl PyroFixed {
    /// The nearest angle to so many degrees, which is the one that `Angle::degrees` gives.
    pub(crate) fn to_angle(self) -> Angle {
        let turns = (i64::from(self.bits) << 16) + 180 * i64::from(self.bits.signum());
        Angle::from_bits((turns / 360) as u32)
    }

    pub(crate) fn or(self, default: Fx) -> Fx {
        if self.bits == 0 { default } else { self.into() }
    }
}

impl From<Angle> for PyroFixed {
    /// In degrees, from 0 to 360.
    fn from(angle: Angle) -> Self {
        angle.fixed_degrees().into()
    }
}

impl From<PyroFixed> for Fx {
    fn from(number: PyroFixed) -> Self {
        Self::from_bits(number.bits)
    }
}

impl From<Fx> for PyroFixed {
    fn from(number: Fx) -> Self {
        Self { bits: number.to_bits() }
    }
}

impl From<PyroVec2> for Vec2 {
    fn from(PyroVec2 { x, y }: PyroVec2) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<Vec2> for PyroVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<PyroRect> for Rect {
    fn from(PyroRect { min, max }: PyroRect) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl From<Rect> for PyroRect {
    fn from(Rect { min, max }: Rect) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

pub(crate) fn color(color: PyroColor) -> Color {
    let [red, green, blue, alpha] = color.to_be_bytes();
    Color::rgba(red, green, blue, alpha)
}

/// White for 0, which is a field's default.
pub(crate) fn color_or_white(given: PyroColor) -> Color {
    if given == 0 { Color::WHITE } else { color(given) }
}

pub(crate) fn color_number(color: Color) -> PyroColor {
    u32::from_be_bytes(color.to_array())
}

/// Rules have up to eight, so further bits mean nobody.
pub(crate) fn teams(bits: PyroTeams) -> Team {
    Team::from_bits(bits as u8)
}
