//! Shapes, textures, colours and poses.

use super::Records;
use super::prelude::*;
use crate::particles::definition::{Coloring, FrameOrder, Glow, Key, PoseSettings, Strand, Trail};
use crate::particles::{ColorKey, Ease, Flipbook, SizeKey, limits};
use crate::sprite::{Blend, Color, Shape, Texture};

pub(super) const RECORDS: Records = &[
    ("texture", Texture::FIELDS),
    ("pose", PoseSettings::FIELDS),
    ("glow", Glow::FIELDS),
    ("trail", Trail::FIELDS),
];

const RECTANGLE: usize = 0;
const BAND: usize = 1;
const TEXTURE: usize = 2;

/// Each kind of shape. The first three are followed by their aspect, their thickness or their texture.
pub(in crate::compiled) const SHAPES: [(Shape<'static>, Option<Feature>); 15] = [
    (Shape::SQUARE, None),
    (Shape::ring(1.0), Some(Feature::Figures)),
    (Shape::texture(&Texture::BLANK), Some(Feature::Textures)),
    (Shape::DISC, None),
    (Shape::GLOW, None),
    (Shape::RING, Some(Feature::Figures)),
    (Shape::HALO, Some(Feature::Figures)),
    (Shape::TRIANGLE, Some(Feature::Figures)),
    (Shape::STAR, Some(Feature::Figures)),
    (Shape::FLOWER, Some(Feature::Figures)),
    (Shape::SNOWFLAKE, Some(Feature::Figures)),
    (Shape::PETAL, Some(Feature::Figures)),
    (Shape::LEAF, Some(Feature::Figures)),
    (Shape::STREAK, Some(Feature::Streaks)),
    (Shape::RIBBON, Some(Feature::Lines)),
];

/// A layer rounds these two to four decimals before it checks them.
const fn nearly(allowed: Allowed) -> Allowed {
    between(allowed.range[0] - 4, allowed.range[1] + 4)
}

impl<'a> Value<'a> for Shape<'a> {
    const BLANK: Self = Self::DISC;

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        let kind;
        (kind, *self) = reader.kind(&reader.features.shapes)?;
        match kind {
            RECTANGLE => self.aspect.read(reader, const { &nearly(fixed(limits::ASPECT)) }),
            BAND => self.thickness.read(reader, const { &nearly(fixed(limits::THICKNESS)) }),
            TEXTURE => next(reader, &ANY).map(|texture: &Texture<'_>| {
                (self.aspect, self.texture) = (texture.aspect, Some(texture));
            }),
            _ => Ok(()),
        }
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        let identity = |shape: &Shape<'_>| (shape.kind(), shape.thickness == Fx::ZERO);
        match write_kind(writer, &SHAPES, |(shape, _)| identity(shape) == identity(self)) {
            RECTANGLE => self.aspect.write(writer, &ANY),
            BAND => self.thickness.write(writer, &ANY),
            _ => self.texture.write(writer, &ANY),
        }
    }
}

static BLENDS: [Blend; 5] =
    [Blend::ALPHA, Blend::ADD, Blend::PREMULTIPLIED, Blend::MULTIPLY, Blend::SCREEN];

impl<'a> Value<'a> for Blend {
    const BLANK: Self = Self::ALPHA;

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        read_kind(reader, &BLENDS).map(|blend| *self = *blend)
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        write_kind(writer, &BLENDS, |blend| blend == self);
    }
}

record! {
    it: Texture<'a> = Self::new(1, 1, &[]);
    1 => it.size, between(1, Self::MAX_SIDE as i64);
    2 => it.texels, ANY;
    3 => it.pivot, between(-3 << 16, 3 << 16);
    4 => it.aspect, between(1, (Self::MAX_SIDE as i64) << 16);
    5 => it.is_nearest, ANY;
    then {
        let Texture { size: [width, height], texels, pivot, aspect, is_nearest, .. } = *it;
        *it = Texture::new(width, height, texels);
        (it.pivot, it.aspect, it.is_nearest) = (pivot, aspect, is_nearest);
        require(it.frames() > 0)?;
    }
}
borrowed!(Texture<'a>);

impl<'a> Value<'a> for &'a [u32] {
    const BLANK: Self = &[];

    fn read<S>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        reader.texels().map(|texels| *self = texels)
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        writer.texels(self);
    }
}

impl<'a> Value<'a> for SizeKey {
    const BLANK: Self = Self(Key::constant(0));

    fn read<S: Store<'a>>(&mut self, reader: &mut Reader<'a, S>, _: &Allowed) -> Read {
        self.0.age.read(reader, &ANY)?;
        self.0.value.read(reader, const { &fixed(limits::SIZE_FACTOR) })
    }

    fn write(&self, writer: &mut Writer<'_>, _: &Allowed) {
        (self.0.age, self.0.value).write(writer, &ANY);
    }
}

stored_as!(
    ColorKey: (u16, Color) = Self(Key::constant(0)),
    |Self(key)| (key.age, Color::from_packed(key.value)),
    |(age, color): (u16, Color)| Self(Key { age, ..Key::constant(color.packed()) }),
    ANY
);

choice! {
    Ease = Self::Linear;
    0 => Linear;
    1 => In;
    2 => Out;
    3 => Smooth;
}

choice! {
    Coloring<'a> = Self::Random;
    0 => Plain { 0: color, ANY };
    1 => Between { 0: one, ANY; 1: other, ANY };
    2 => Random;
    3 => Palette { 0: colors, ANY.list(limits::COUNT) };
    4 => Gradient { 0: colors, ANY.list(limits::COUNT) };
}

record! {
    it: PoseSettings = Self::UPRIGHT;
    1 => it.is_posed, ANY;
    2 => it.rotation, fixed(limits::ROTATION).ordered();
    3 => it.rotation_end, fixed(limits::ROTATION).ordered();
    4 => it.turns_with_launch, ANY;
    5 => it.spin, fixed(limits::SPIN).ordered();
    6 => it.tumble, fixed(limits::SPIN).ordered();
    7 => it.is_aligned, ANY;
    8 => it.stretch_micros, micros(limits::STRETCH);
    9 => it.aspect, fixed(limits::ASPECT);
    10 => it.deformation, fixed(limits::SHARE);
    11 => it.is_mirrored, ANY;
    12 => it.flipbook, ANY;
}

stored_as!(Flipbook: FrameOrder = Self::LIFE, |Self(order)| order, Self);

choice! {
    FrameOrder = Self::Life;
    0 => Life;
    1 => Random;
    2 => Rate { 0: rate, fixed(limits::FRAME_RATE) };
}

record! {
    it: Glow = Self { size: Fx::ONE, strength: Fx::ONE };
    1 => it.size, fixed(limits::SIZE_FACTOR);
    2 => it.strength, fixed(limits::SHARE);
}

record! {
    it: Trail = Self { micros: 1_000_000, points: 8, width: Fx::ONE };
    1 => it.micros, micros(limits::PERIOD);
    2 => it.points, count(limits::TRAIL_POINTS);
    3 => it.width, fixed(limits::SIZE_FACTOR);
}

choice! {
    Strand = Self::Ribbon;
    0 => Ribbon;
    1 => Beam { jaggedness: jaggedness, ANY; forks: forks, count(limits::FORKS) };
}
