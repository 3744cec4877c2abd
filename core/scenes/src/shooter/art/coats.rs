//! What bullets look like. An enemy's has a dark edge, a strong colour and a white core, so that it
//! shows on a fireball as well as on space. The ship's are faint, cool light.

use pyrotick::combat::Coat;
use pyrotick::{Blend, Color, Shape};

pub(crate) const ROSE: Color = Color::hex(0xff3d9a);
pub(crate) const SCARLET: Color = Color::hex(0xff3838);
pub(crate) const AMBER: Color = Color::hex(0xffa51f);
pub(crate) const LIME: Color = Color::hex(0xb4f02a);
pub(crate) const JADE: Color = Color::hex(0x22e6a0);
pub(crate) const AZURE: Color = Color::hex(0x38a8ff);
pub(crate) const VIOLET: Color = Color::hex(0xb45cff);

const RIM: Color = Color::hex(0x0a0414).with_alpha(225);

const fn light(shape: Shape<'static>, size: f64, rgb: u32, alpha: u8) -> Coat<'static> {
    Coat::new(shape, size, Color::hex(rgb).with_alpha(alpha)).blend(Blend::ADD)
}

pub(in crate::shooter) const BOLT: [Coat<'_>; 2] = [
    light(Shape::GLOW, 11.0, 0x2070ff, 150).stretch(4.5),
    light(Shape::DISC, 2.6, 0x90e0ff, 170).stretch(9.0),
];
pub(in crate::shooter) const LANCE: [Coat<'_>; 2] = [
    light(Shape::GLOW, 9.0, 0x10b0b0, 130).stretch(10.0),
    light(Shape::DISC, 2.0, 0xb0fff0, 170).stretch(30.0),
];
pub(in crate::shooter) const SPARK: [Coat<'_>; 1] =
    [light(Shape::STREAK, 6.0, 0x70b0ff, 190).stretch(5.0)];
pub(in crate::shooter) const SEEKER: [Coat<'_>; 2] = [
    light(Shape::STREAK, 8.0, 0x3078ff, 170).stretch(5.0),
    light(Shape::TRIANGLE, 5.0, 0xb0d8ff, 190).stretch(2.4),
];

pub(in crate::shooter) const BEAM: [Coat<'_>; 3] = [
    Coat::new(Shape::SQUARE, 26.0, SCARLET.with_alpha(70)).blend(Blend::ADD),
    Coat::new(Shape::SQUARE, 14.0, SCARLET),
    Coat::new(Shape::SQUARE, 6.0, Color::WHITE),
];

const fn aura(color: Color, size: f64) -> Coat<'static> {
    Coat::new(Shape::GLOW, size, color.with_alpha(110)).blend(Blend::ADD)
}

pub(crate) const fn orb(color: Color, size: f64) -> [Coat<'static>; 4] {
    [
        aura(color, 2.8 * size),
        Coat::new(Shape::DISC, size + 3.5, RIM),
        Coat::new(Shape::DISC, size, color),
        Coat::new(Shape::DISC, 0.58 * size, Color::WHITE),
    ]
}

/// A `shape` that is `length` by `width`, on a round shadow. Round coats come from the mask cache,
/// so a screen full of these costs little more than their one turned shape.
const fn figure(
    shape: Shape<'static>,
    color: Color,
    [length, width]: [f64; 2],
) -> [Coat<'static>; 3] {
    [
        Coat::new(Shape::GLOW, 1.8 * length, RIM.with_alpha(255)),
        Coat::new(shape, width, color).stretch(length / width),
        Coat::new(Shape::DISC, 5.4, Color::WHITE),
    ]
}

pub(crate) const fn thorn(color: Color) -> [Coat<'static>; 3] {
    figure(Shape::DISC, color, [17.0, 8.0])
}

pub(in crate::shooter) const fn dart(color: Color) -> [Coat<'static>; 3] {
    figure(Shape::TRIANGLE, color, [16.0, 13.0])
}

pub(crate) const fn petal(color: Color) -> [Coat<'static>; 3] {
    figure(Shape::PETAL, color, [17.0, 15.0])
}

pub(crate) const fn star(color: Color) -> [Coat<'static>; 3] {
    figure(Shape::STAR, color, [18.0, 18.0])
}

pub(in crate::shooter) const fn flake(color: Color) -> [Coat<'static>; 4] {
    [
        aura(color, 42.0),
        Coat::new(Shape::DISC, 17.0, RIM),
        Coat::new(Shape::SNOWFLAKE, 23.0, Color::hex(0xc8ecff)),
        Coat::new(Shape::DISC, 7.0, Color::WHITE),
    ]
}
