//! When two moving shapes first touch.
//!
//! Every shape is a box, swept along a line and grown by a radius. Two of them touch on their way
//! if one point is within the sum of their radii of the sum of their boxes, their lines and their
//! motion. That one test serves every pair of shapes.

use bytemuck::{Pod, Zeroable};

use crate::math::{Fx, Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Solid {
    pub(crate) centre: Vec2,
    /// From the centre to a corner of the box.
    pub(crate) half: Vec2,
    /// From the centre to an end of the line.
    pub(crate) axis: Vec2,
    /// The same of a second line. The two make a box that is turned.
    pub(crate) cross_axis: Vec2,
    pub(crate) radius: Fx,
}

type Pair = [i64; 2];

fn wide(vector: Vec2) -> Pair {
    vector.to_bits().map(i64::from)
}

/// Rounded shapes are tested in 512ths of a pixel, so that products fit in 64 bits.
fn coarse(bits: i64) -> i64 {
    (bits + 64) >> 7
}

impl Solid {
    pub(crate) const POINT: Self = Self {
        centre: Vec2::ZERO,
        half: Vec2::ZERO,
        axis: Vec2::ZERO,
        cross_axis: Vec2::ZERO,
        radius: Fx::ZERO,
    };

    pub(crate) fn circle(centre: Vec2, radius: Fx) -> Self {
        Self { centre, radius: radius.max(Fx::ZERO), ..Self::POINT }
    }

    pub(crate) fn grown(self, margin: Fx) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    /// From the centre to a corner of the box around it.
    #[inline]
    fn extent(&self) -> Vec2 {
        let lines = |axis: Fx, cross_axis: Fx| axis.abs() + cross_axis.abs() + self.radius;
        self.half + (lines(self.axis.x, self.cross_axis.x), lines(self.axis.y, self.cross_axis.y))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.centre - self.extent(), max: self.centre + self.extent() }
    }

    fn is_box(&self) -> bool {
        self.axis == Vec2::ZERO && self.cross_axis == Vec2::ZERO && self.radius == Fx::ZERO
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.first_touch(Vec2::ZERO, other).is_some()
    }

    /// The share of `motion`, from 0 to 1, after which this shape first touches `other`.
    #[inline]
    pub(crate) fn first_touch(&self, motion: Vec2, other: &Self) -> Option<Fx> {
        let ([x, y], [other_x, other_y]) = (wide(self.centre), wide(other.centre));
        let (gap, motion) = ([x - other_x, y - other_y], wide(motion));
        let time = enter_box(gap, motion, wide(self.extent() + other.extent()))?;
        if self.is_box() && other.is_box() { Some(time) } else { self.search(gap, motion, other) }
    }

    fn search(&self, gap: Pair, motion: Pair, other: &Self) -> Option<Fx> {
        let [half_width, half_height] = wide(self.half + other.half);
        let radius = coarse((self.radius + other.radius).to_bits().into());
        let axes = [self.axis, other.axis, self.cross_axis, other.cross_axis].map(wide);
        // The last place is for the motion. Most lines are nothing, and are left out here, once.
        let (mut lines, mut count) = ([[0; 2]; 7], 0);
        for line in [[half_width, 0], [0, half_height]].into_iter().chain(axes) {
            lines[count] = line.map(coarse);
            count += usize::from(lines[count] != [0; 2]);
        }
        let mut touches_by = |time: i32| {
            let half_way = motion.map(|part| (part * i64::from(time)) >> 17);
            lines[count] = half_way.map(coarse);
            let point = [coarse(gap[0] + half_way[0]), coarse(gap[1] + half_way[1])];
            is_near(point, &lines[..=count], radius)
        };
        let (mut early, mut late) = (0, Fx::ONE.to_bits());
        if !touches_by(late) {
            return None;
        }
        if touches_by(early) {
            return Some(Fx::ZERO);
        }
        // Until the two are a sixteenth of a pixel apart.
        let length = motion[0].abs() + motion[1].abs();
        while late - early > 1 && length * i64::from(late - early) > 1 << 28 {
            let middle = early.midpoint(late);
            *if touches_by(middle) { &mut late } else { &mut early } = middle;
        }
        Some(Fx::from_bits(late))
    }
}

/// When a point that starts at `start` first touches the box from `-half` to `half`, exactly.
#[inline]
fn enter_box(start: Pair, motion: Pair, half: Pair) -> Option<Fx> {
    let is_apart =
        |axis: usize| (2 * start[axis] + motion[axis]).abs() > 2 * half[axis] + motion[axis].abs();
    if is_apart(0) | is_apart(1) {
        return None;
    }
    let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let aside = product(start[0], motion[1]) - product(start[1], motion[0]);
    if aside.abs() > product(half[0], motion[1].abs()) + product(half[1], motion[0].abs()) {
        return None;
    }
    let entry = |axis: usize| match start[axis].abs() - half[axis] {
        ..=0 => 0,
        way => (way << 16) / motion[axis].abs(),
    };
    Some(Fx::from_bits(entry(0).max(entry(1)) as i32))
}

fn cross(a: Pair, b: Pair) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

fn dot(a: Pair, b: Pair) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

fn plus(a: Pair, b: Pair, sign: i64) -> Pair {
    [a[0] + sign * b[0], a[1] + sign * b[1]]
}

/// Whether `point` is within `radius` of the polygon that the `lines`, each from `-line` to `line`,
/// sweep out together. That polygon has two edges along each line.
fn is_near(point: Pair, lines: &[Pair], radius: i64) -> bool {
    let lines = || lines.iter().copied().filter(|line| *line != [0; 2]);
    let within =
        |axis: usize| point[axis].abs() <= lines().map(|line| line[axis].abs()).sum::<i64>();
    let mut is_inside = within(0) && within(1);
    for line in lines() {
        let side = if cross(line, point) < 0 { -1 } else { 1 };
        // The edge on the point's side: its middle, and from there to an end.
        let (mut middle, mut half_edge) = ([0; 2], [0; 2]);
        for other in lines() {
            match cross(line, other).signum() {
                0 => half_edge = plus(half_edge, other, dot(line, other).signum()),
                turn => middle = plus(middle, other, turn * side),
            }
        }
        let from_middle = plus(point, middle, -1);
        if is_near_line(from_middle, half_edge, radius) {
            return true;
        }
        is_inside &= side * cross(line, from_middle) <= 0;
    }
    is_inside || dot(point, point) <= radius * radius
}

/// Whether `point` is within `radius` of the line from `-half` to `half`.
fn is_near_line(point: Pair, half: Pair, radius: i64) -> bool {
    let (along, length_squared) = (dot(point, half), dot(half, half));
    if along.abs() >= length_squared {
        let from_end = plus(point, half, -along.signum());
        return dot(from_end, from_end) <= radius * radius;
    }
    i128::from(cross(half, point)).pow(2)
        <= i128::from(radius * radius) * i128::from(length_squared)
}

/// The least rectangle around both.
#[inline]
pub(crate) fn union(a: Rect, b: Rect) -> Rect {
    Rect {
        min: Vec2 { x: a.min.x.min(b.min.x), y: a.min.y.min(b.min.y) },
        max: Vec2 { x: a.max.x.max(b.max.x), y: a.max.y.max(b.max.y) },
    }
}

/// All that `bounds` covers while it moves by `motion`.
#[inline]
pub(crate) fn swept(bounds: Rect, motion: Vec2) -> Rect {
    union(bounds, Rect { min: bounds.min + motion, max: bounds.max + motion })
}

#[inline]
pub(crate) fn meet(a: &Rect, b: &Rect) -> bool {
    (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
}
