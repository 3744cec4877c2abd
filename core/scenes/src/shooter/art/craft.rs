//! The models of the ship and its enemies.

use pyrotick::Shape;
use pyrotick::combat::ActorKind;

use super::model::Part;
use crate::shooter::cast;

pub(super) fn model_of(kind: &ActorKind<'_>) -> &'static [Part] {
    const MODELS: &[(&ActorKind<'_>, &[Part])] = &[
        (&cast::MOTH, MOTH),
        (&cast::WASP, WASP),
        (&cast::QUEEN, QUEEN),
        (&cast::DART, DART),
        (&cast::GUNSHIP, GUNSHIP),
        (&cast::DREADNOUGHT, DREADNOUGHT),
        (&cast::SHARD, SHARD),
        (&cast::GEODE, GEODE),
    ];
    MODELS.iter().find(|(known, _)| *known == kind).map_or(&[], |(_, parts)| parts)
}

pub(super) const SHIP: &[Part] = &[
    Part::glow(0x10306a, (-2.0, 0.0), (96.0, 76.0)),
    Part::facet(0x2456b8, (-24.0, -23.0), (8.0, -4.0), (-14.0, -4.0)).paired(),
    Part::facet(0xdfeaff, (-24.0, -23.0), (8.0, -4.0), (-4.0, -4.0)).paired(),
    Part::facet(0xff7a3c, (2.0, -21.0), (-25.0, -24.0), (-21.0, -18.5)).paired(),
    Part::plate(0x3a4668, (-14.0, -6.0), (16.0, 6.0)).paired(),
    Part::glow(0x70d8ff, (-23.0, -6.0), (20.0, 13.0)).paired(),
    Part::facet(0x6f9bf0, (5.0, -11.0), (17.0, -1.0), (7.0, -1.0)).paired(),
    Part::oval(0x8fa6d4, (-4.0, 0.0), (32.0, 12.0)),
    Part::facet(0xffffff, (30.0, 0.3), (-9.0, -6.5), (-18.0, 0.3)).paired(),
    Part::oval(0x0c2a5a, (4.0, 0.0), (17.0, 7.0)),
    Part::oval(0x5fe0ff, (5.0, -0.8), (11.0, 3.4)),
];

// The hive: wings that beat, in green and gold.

const MOTH: &[Part] = &[
    Part::new(Shape::PETAL, 0xc89a38, (-2.0, -1.0), (22.0, 20.0))
        .sprouting(-138.0)
        .flapping(10, 16)
        .paired(),
    Part::new(Shape::PETAL, 0xdcf08a, (3.0, -1.0), (28.0, 25.0))
        .sprouting(-84.0)
        .flapping(18, 16)
        .paired(),
    Part::new(Shape::PETAL, 0x58a048, (3.0, -1.0), (17.0, 12.0))
        .sprouting(-84.0)
        .flapping(18, 16)
        .paired(),
    Part::new(Shape::LEAF, 0xf0dc90, (11.0, -1.0), (14.0, 5.0)).sprouting(-32.0).paired(),
    Part::oval(0xb08a3c, (-5.0, 0.0), (22.0, 8.0)),
    Part::oval(0xf4e4a8, (5.0, 0.0), (14.0, 10.0)),
    Part::oval(0xff3050, (10.0, -2.8), (4.0, 3.5)).paired(),
];

const WASP: &[Part] = &[
    Part::facet(0xe8e0c0, (-38.0, 0.0), (-24.0, -3.0), (-24.0, 3.0)),
    Part::oval(0xf0b828, (-14.0, 0.0), (28.0, 17.0)),
    Part::oval(0x2a1c10, (-20.0, 0.0), (4.0, 15.0)),
    Part::oval(0x2a1c10, (-12.0, 0.0), (4.5, 17.0)),
    Part::new(Shape::LEAF, 0xa0f0d0, (3.0, -2.0), (26.0, 16.0))
        .sprouting(-140.0)
        .flapping(9, 7)
        .sheer(130)
        .paired(),
    Part::new(Shape::LEAF, 0xd0ffe8, (5.0, -2.0), (35.0, 20.0))
        .sprouting(-112.0)
        .flapping(14, 7)
        .sheer(170)
        .paired(),
    Part::facet(0xe8e0c0, (28.0, -1.5), (17.0, -7.0), (17.0, -2.0)).paired(),
    Part::oval(0x6a5420, (4.0, 0.0), (16.0, 13.0)),
    Part::oval(0xf0b828, (14.0, 0.0), (11.0, 13.0)),
    Part::oval(0xff3050, (15.5, -4.0), (6.0, 4.5)).paired(),
];

const QUEEN: &[Part] = &[
    Part::glow(0x14401c, (0.0, 0.0), (190.0, 190.0)),
    Part::new(Shape::LEAF, 0x2e9a6c, (-20.0, -6.0), (66.0, 22.0))
        .sprouting(-163.0)
        .flapping(5, 48)
        .paired(),
    Part::new(Shape::PETAL, 0x23805e, (-4.0, -3.0), (58.0, 54.0))
        .sprouting(-132.0)
        .flapping(7, 48)
        .paired(),
    Part::new(Shape::PETAL, 0xe0a838, (-4.0, -3.0), (40.0, 28.0))
        .sprouting(-132.0)
        .flapping(7, 48)
        .paired(),
    Part::new(Shape::PETAL, 0xf4e4a8, (6.0, -3.0), (77.0, 66.0))
        .sprouting(-78.0)
        .flapping(12, 48)
        .paired(),
    Part::new(Shape::PETAL, 0x58c070, (6.0, -3.0), (72.0, 61.0))
        .sprouting(-78.0)
        .flapping(12, 48)
        .paired(),
    Part::new(Shape::PETAL, 0x175a48, (6.0, -3.0), (54.0, 38.0))
        .sprouting(-78.0)
        .flapping(12, 48)
        .paired(),
    Part::new(Shape::LEAF, 0xff7aa8, (6.0, -3.0), (42.0, 22.0))
        .sprouting(-78.0)
        .flapping(12, 48)
        .paired(),
    Part::oval(0xd8a030, (-24.0, 0.0), (54.0, 24.0)),
    Part::oval(0x3a2810, (-38.0, 0.0), (5.0, 19.0)),
    Part::oval(0x3a2810, (-28.0, 0.0), (5.0, 23.0)),
    Part::oval(0x3a2810, (-18.0, 0.0), (5.0, 23.0)),
    Part::new(Shape::LEAF, 0xf0dc90, (28.0, -3.0), (34.0, 12.0))
        .sprouting(-32.0)
        .flapping(5, 70)
        .paired(),
    Part::oval(0xf4e4a8, (6.0, 0.0), (32.0, 26.0)),
    Part::oval(0xb08a3c, (25.0, 0.0), (18.0, 20.0)),
    Part::oval(0xff3050, (28.0, -6.0), (9.0, 7.0)).paired(),
    Part::new(Shape::FLOWER, 0xff5a9a, (5.0, 0.0), (19.0, 19.0)),
];

// The forge: steel plates, red paint and burning engines.

const STEEL: u32 = 0x9aa4b8;
const IRON: u32 = 0x525a70;
const SOOT: u32 = 0x272b3a;
const PAINT: u32 = 0xc8442c;
const FLAME: u32 = 0xff8a30;

const DART: &[Part] = &[
    Part::glow(FLAME, (-24.0, 0.0), (44.0, 18.0)),
    Part::facet(IRON, (14.0, -18.0), (-18.0, -14.0), (-8.0, -2.0)).paired(),
    Part::facet(PAINT, (18.0, -18.0), (-20.0, -19.0), (-17.0, -12.0)).paired(),
    Part::plate(SOOT, (-13.0, 0.0), (14.0, 11.0)),
    Part::facet(STEEL, (26.0, 0.3), (-8.0, -9.0), (-14.0, 0.3)).paired(),
    Part::oval(SOOT, (0.0, 0.0), (12.0, 7.0)),
    Part::glow(FLAME, (0.5, 0.0), (16.0, 11.0)),
];

const GUNSHIP: &[Part] = &[
    Part::glow(FLAME, (-44.0, -22.0), (50.0, 22.0)).paired(),
    Part::facet(PAINT, (-40.0, -44.0), (0.0, -26.0), (-28.0, -24.0)).paired(),
    Part::plate(SOOT, (-8.0, 0.0), (34.0, 46.0)),
    Part::plate(IRON, (-10.0, -23.0), (54.0, 14.0)).paired(),
    Part::plate(STEEL, (-12.0, -26.0), (46.0, 5.0)).paired(),
    Part::facet(STEEL, (40.0, -16.0), (16.5, -30.0), (16.5, -16.0)).paired(),
    Part::plate(PAINT, (8.0, -23.0), (6.0, 14.0)).paired(),
    Part::plate(SOOT, (28.0, 0.0), (32.0, 9.0)),
    Part::plate(STEEL, (30.0, -4.5), (32.0, 3.0)).paired(),
    Part::facet(STEEL, (28.0, 0.3), (-18.0, -16.0), (-34.0, 0.3)).paired(),
    Part::oval(SOOT, (-8.0, 0.0), (20.0, 20.0)),
    Part::new(Shape::RING, PAINT, (-8.0, 0.0), (20.0, 20.0)),
    Part::glow(FLAME, (-8.0, 0.0), (28.0, 28.0)),
    Part::glow(0xff4030, (44.0, 0.0), (20.0, 20.0)),
];

const DREADNOUGHT: &[Part] = &[
    Part::glow(FLAME, (-84.0, -50.0), (84.0, 32.0)).paired(),
    Part::glow(FLAME, (-104.0, -13.0), (96.0, 34.0)).paired(),
    Part::facet(PAINT, (-84.0, -88.0), (-14.0, -58.0), (-56.0, -54.0)).paired(),
    Part::facet(SOOT, (40.0, -10.0), (-56.0, -62.0), (-60.0, -10.0)).paired(),
    Part::plate(IRON, (-34.0, -34.0), (12.0, 30.0)).turned(-20.0).paired(),
    Part::plate(IRON, (-22.0, -51.0), (92.0, 22.0)).paired(),
    Part::plate(STEEL, (-26.0, -57.0), (76.0, 6.0)).paired(),
    Part::facet(STEEL, (62.0, -40.0), (23.5, -62.0), (23.5, -40.0)).paired(),
    Part::plate(PAINT, (-50.0, -51.0), (8.0, 22.0)).paired(),
    Part::plate(PAINT, (-38.0, -51.0), (4.0, 22.0)).paired(),
    Part::plate(SOOT, (32.0, -50.0), (26.0, 6.0)).paired(),
    Part::oval(SOOT, (14.0, -50.0), (19.0, 19.0)).paired(),
    Part::glow(0xff4030, (14.0, -50.0), (22.0, 22.0)).paired(),
    Part::plate(SOOT, (-72.0, -13.0), (28.0, 18.0)).paired(),
    Part::plate(IRON, (-14.0, -12.0), (108.0, 25.0)).paired(),
    Part::plate(SOOT, (58.0, 0.0), (48.0, 12.0)),
    Part::facet(STEEL, (100.0, -6.0), (20.0, -27.0), (34.0, -6.0)).paired(),
    Part::facet(PAINT, (100.0, -6.0), (66.0, -15.0), (70.0, -6.0)).paired(),
    Part::facet(STEEL, (44.0, 0.3), (-44.0, -22.0), (-66.0, 0.3)).paired(),
    Part::plate(0xffd080, (-2.0, -20.0), (30.0, 2.0)).paired(),
    Part::oval(SOOT, (0.0, 0.0), (38.0, 38.0)),
    Part::plate(STEEL, (17.0, 0.0), (8.0, 7.0)).around(8, 240),
    Part::new(Shape::RING, PAINT, (0.0, 0.0), (30.0, 30.0)),
    Part::glow(FLAME, (0.0, 0.0), (52.0, 52.0)),
    Part::glow(0xff4030, (84.0, 0.0), (30.0, 26.0)),
];

// The prism: facets that turn about a light.

const SHARD: &[Part] = &[
    Part::glow(0x30187a, (0.0, 0.0), (76.0, 76.0)),
    Part::facet(0x4a3cb0, (-17.0, 0.0), (-4.0, -7.0), (-4.0, 7.0)).around(3, 130),
    Part::facet(0xd0e4ff, (26.0, 0.0), (7.0, -9.0), (0.0, 0.0)).around(3, 130),
    Part::facet(0x7c6cf0, (26.0, 0.0), (7.0, 9.0), (0.0, 0.0)).around(3, 130),
    Part::glow(0x60f0ff, (0.0, 0.0), (22.0, 22.0)),
];

const GEODE: &[Part] = &[
    Part::glow(0x30187a, (0.0, 0.0), (190.0, 190.0)),
    Part::new(Shape::HALO, 0x28306a, (0.0, 0.0), (132.0, 132.0)).shining().sheer(90),
    Part::facet(0x9ad8ff, (70.0, 0.0), (56.0, -5.0), (50.0, 0.0)).around(6, -400),
    Part::facet(0x4a68d8, (70.0, 0.0), (56.0, 5.0), (50.0, 0.0)).around(6, -400),
    Part::facet(0x3a2c90, (38.0, 0.0), (12.0, -12.0), (12.0, 12.0)).turned(30.0).around(6, 500),
    Part::facet(0xc4c8ff, (50.0, 0.0), (24.0, -11.0), (0.0, 0.0)).around(6, 500),
    Part::facet(0x7458e0, (50.0, 0.0), (24.0, 11.0), (0.0, 0.0)).around(6, 500),
    Part::facet(0x1c1450, (0.0, 0.0), (15.0, -9.0), (15.0, 9.0)).around(6, 500),
    Part::glow(0x60f0ff, (0.0, 0.0), (44.0, 44.0)),
];

// The boss: a flower that takes on the colours of each race in turn.

/// The first part of a bloom that lies within its hitbox.
pub(super) const HEART: usize = 8;

/// One for each phase, and round again if there are more.
pub(super) const BLOOMS: &[[Part; 15]] = &[
    bloom(Shape::PETAL, [0x4a1038, 0x1f6e54, 0x8c2460, 0xd8588c, 0xffc8d8]),
    bloom(Shape::TRIANGLE, [0x481c0c, PAINT, SOOT + 0x101010, IRON + 0x101010, 0xc0c8d8]),
    bloom(Shape::LEAF, [0x1c2068, 0x4838a8, 0x3c58c0, 0x7c98f0, 0xd0e8ff]),
    bloom(Shape::PETAL, [0x301458, 0x1c4868, 0x5c30a0, 0xb060d0, 0xffd8f0]),
    bloom(Shape::PETAL, [0x584018, 0x783cb0, 0xb85838, 0xe8a848, 0xfff0c0]),
];

const fn bloom(petal: Shape<'static>, [aura, sepal, outer, middle, inner]: [u32; 5]) -> [Part; 15] {
    const INK: u32 = 0x0e0818;
    const fn whorl(shape: Shape<'static>, rgb: u32, size: (f64, f64), period: i32) -> Part {
        Part::new(shape, rgb, (14.0, 0.0), size).sprouting(0.0).flapping(3, 170).around(8, period)
    }
    [
        Part::glow(aura, (0.0, 0.0), (460.0, 460.0)),
        Part::new(Shape::HALO, aura, (0.0, 0.0), (310.0, 310.0)).shining().sheer(80),
        Part::facet(middle, (152.0, 0.0), (136.0, -4.0), (136.0, 4.0)).around(16, -2_400),
        whorl(Shape::LEAF, sepal, (118.0, 50.0), -1_500),
        whorl(petal, INK, (95.0, 74.0), 1_200),
        whorl(petal, outer, (92.0, 69.0), 1_200),
        whorl(petal, INK, (69.0, 54.0), -900),
        whorl(petal, middle, (66.0, 49.0), -900),
        whorl(petal, INK, (43.0, 34.0), 700),
        whorl(petal, inner, (41.0, 30.0), 700),
        Part::oval(INK, (0.0, 0.0), (52.0, 52.0)),
        Part::oval(0xffd860, (26.0, 0.0), (5.0, 5.0)).around(14, -500),
        Part::oval(middle, (0.0, 0.0), (36.0, 36.0)),
        Part::glow(inner, (0.0, 0.0), (60.0, 60.0)),
        Part::oval(INK, (3.0, 0.0), (9.0, 28.0)),
    ]
}
