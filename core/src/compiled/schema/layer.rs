//! A layer, with its births and its curves.

use super::Records;
use super::prelude::*;
use crate::particles::definition::{CURVE_END, Depth, Discs, Emission, PoseSettings};
use crate::particles::{Aim, Area, Curve, CurveKey, Layer, Property, Trigger, WhenFull, limits};

pub(super) const RECORDS: Records =
    &[("layer", Layer::FIELDS), ("collide", Discs::FIELDS), ("curve", Curve::FIELDS)];

record! {
    it: Layer<'a> = Self::new();
    1 => it.emission, ANY;
    2 => it.every_micros, micros(limits::PERIOD);
    3 => it.delay_micros, micros(limits::TIME);
    4 => it.duration_micros, micros(limits::TIME);
    5 => it.is_whole_ticks, ANY;
    6 => it.cycle_micros, micros(limits::PERIOD);
    7 => it.total, count(limits::CAPACITY);
    8 => it.capacity, count(limits::CAPACITY);
    9 => it.when_full, ANY;
    10 => it.family.name, ANY;
    11 => it.family.parent, ANY;
    12 => it.family.trigger, ANY;
    13 => it.family.inherits_color, ANY;
    14 => it.area, ANY;
    15 => it.offset, length(limits::PLACE);
    16 => it.is_from_target, ANY;
    17 => it.placement.is_even, ANY;
    18 => it.placement.aim, ANY;
    19 => it.placement.has_direction, ANY;
    20 => it.placement.has_texel_color, ANY;
    21 => it.placement.arc, ANY;
    22 => it.placement.polyline, length(limits::ORBIT).list(limits::PATH_POINTS);
    23 => it.placement.image, fixed(limits::TEXEL).scales(Reach);
    24 => it.direction, between(0, 4 << 32);
    25 => it.speed, length(limits::SPEED).ordered();
    26 => it.velocity[0], length(limits::SPEED).ordered();
    27 => it.velocity[1], length(limits::SPEED).ordered();
    28 => it.inherited_velocity, fixed(limits::FACTOR);
    29 => it.life_micros, micros(limits::TIME).ordered();
    30 => it.life_variance_micros, micros(limits::TIME);
    31 => it.gravity, length(limits::GRAVITY);
    32 => it.wind, length(limits::SPEED);
    33 => it.drag_millionths, micros(limits::DRAG);
    34 => it.bounds, fixed(limits::PLACE).scales(Place);
    35 => it.wraps, ANY;
    36 => it.depth, ANY;
    37 => it.is_local, ANY;
    38 => it.forces, ANY.list(limits::FORCES);
    39 => it.forces_from_target, ANY;
    40 => it.game_force, ANY;
    41 => it.colliders, ANY.list(limits::COUNT);
    42 => it.discs, ANY;
    43 => it.reports, ANY;
    44 => it.look.shape, ANY;
    45 => it.look.blend, ANY;
    46 => it.size.start, length(limits::SIZE).ordered();
    47 => it.size.variance, length(limits::SIZE);
    48 => it.size.end, length(limits::SIZE).ordered();
    49 => it.size.end_variance, length(limits::SIZE);
    50 => it.size.keys, ANY.list(limits::KEYS);
    51 => it.size.ease, ANY;
    52 => it.color.start, ANY;
    53 => it.color.variance, ANY;
    54 => it.color.end, ANY;
    55 => it.color.end_variance, ANY;
    56 => it.color.keys, ANY.list(limits::KEYS);
    57 => it.color.ease, ANY;
    58 => it.color.twinkle[0], fixed(limits::SHARE);
    59 => it.color.twinkle[1], fixed(limits::FREQUENCY);
    60 => it.color.hue_variance, fixed(limits::HUE);
    61 => it.pose, ANY;
    62 => it.glow, ANY;
    63 => it.trail, ANY;
    64 => it.strand, ANY;
    65 => it.is_oldest_on_top, ANY;
    66 => it.curves, ANY.list(limits::COUNT);
    67 => it.grain_cell, fixed(limits::GRAIN).scales(Reach);
    68 => it.delay_spread_micros, micros(limits::TIME);
    69 => it.pause_micros, micros(limits::TIME);
    70 => it.first_burst, count(limits::CAPACITY);
    71 => it.alive, count(limits::CAPACITY).ordered();
    72 => it.start_age_micros, micros(limits::TIME).ordered();
    then {
        it.pose.is_posed |= it.pose != PoseSettings::UPRIGHT;
        it.check_lists();
    }
}

choice! {
    Emission = Self::Burst(0);
    0 => Rate { 0: rate, micros(limits::RATE) };
    1 => Distance { 0: rate, micros(limits::DENSITY).scales(Density) };
    2 => Burst { 0: births, count(limits::CAPACITY) };
    3 => Population { 0: alive, count(limits::CAPACITY) };
}

choice! {
    WhenFull = Self::DropNew;
    0 => DropNew;
    1 => ReplaceOldest;
}

choice! {
    Trigger = Self::Birth;
    0 => Birth;
    1 => Collision;
    2 => Death;
}

choice! {
    Aim = Self::Direction;
    0 => Direction;
    1 => Outward;
    2 => Inward;
}

const SIDES: Allowed = length(limits::LENGTH);

/// Each kind of area, with what its extent may be.
static AREAS: [(Area, &Allowed); 8] = [
    (Area::POINT, &between(0, 0)),
    (Area::line(0.0, 0.0), &length(limits::PLACE)),
    (Area::rectangle(0.0, 0.0), &SIDES),
    (Area::rectangle_edge(0.0, 0.0), &SIDES),
    (Area::ring(0.0, 1.0), &SIDES.ordered()),
    (Area::ring(1.0, 1.0), &SIDES.ordered()),
    (Area::ellipse(0.0, 0.0), &SIDES),
    (Area::ellipse_edge(0.0, 0.0), &SIDES),
];

impl<'a> Value<'a> for Area {
    const BLANK: Self = Self::POINT;

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let (area, allowed) = read_kind(reader, &AREAS)?;
        let [x, y] = next(reader, allowed)?;
        *self = *area;
        self.extent = Vec2 { x, y };
        Ok(())
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        let kind = write_kind(writer, &AREAS, |(area, _)| area.is_like(self));
        self.extent.write(writer, AREAS[kind].1);
    }
}

stored_as!(
    Depth: [i32; 2] = Self { nearness: [256; 2] },
    |depth: Depth| depth.nearness,
    |nearness| Self { nearness },
    between((256.0 / limits::DEPTH.max() + 0.5) as i64, 256).ordered()
);

record! {
    it: Discs = Self { radius: Fx::ONE, restitution: 0, friction: 0 };
    1 => it.radius, fixed(limits::PARTICLE_RADIUS).scales(Reach);
    2 => it.restitution, ANY;
    3 => it.friction, ANY;
}

record! {
    it: Curve<'a> = Self::over_life(Property::Speed, &[]);
    1 => it.property, ANY;
    2 => it.is_over_time, ANY;
    3 => it.keys, ANY.list(limits::KEYS);
    4 => it.low, fixed(limits::CURVE_VALUE).ordered();
    5 => it.high, fixed(limits::CURVE_VALUE).ordered();
    6 => it.is_relative, ANY;
    7 => it.is_per_cycle, ANY;
    then { *it = it.checked(); }
}

impl<'a> Value<'a> for CurveKey {
    const BLANK: Self = Self { time: 0, value: Fx::ZERO };

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        self.time.read(reader, const { &between(0, CURVE_END) })?;
        self.value.read(reader, &ANY)
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        (self.time, self.value).write(writer, &ANY);
    }
}

choice! {
    Property = Self::Speed;
    0 => Speed;
    1 => Direction;
    2 => Size;
    3 => Gravity;
    4 => Wind;
    5 => WindX;
    6 => WindY;
    7 => Drag;
    8 => Aspect;
    9 => Rotation;
    10 => Spin;
    11 => Opacity;
    12 => Radial;
    13 => Tangential;
    14 => Attractor;
    15 => Vortex;
    16 => Turbulence;
    17 => Gusts;
    18 => Sway;
    19 => Rate;
    20 => Life;
    21 => Area;
    22 => AreaX;
    23 => AreaY;
    24 => Width;
    25 => StartAge;
}

impl Layer<'_> {
    /// Has the builders check the lists that were read past them.
    #[inline(never)] // Its copies of the layer would be on the stack all through the reading.
    fn check_lists(&mut self) {
        *self = self.size_over_life(self.size.keys).color_over_life(self.color.keys);
        *self = self.curves(self.curves).forces(self.forces);
        if let Some((image, _)) = self.placement.image {
            self.check_image(image);
        }
    }
}
