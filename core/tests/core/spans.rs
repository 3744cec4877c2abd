//! Posed sprites against their formulas in floats, at every pixel: spans must cut nothing off, and let nothing in.

use proptest::prelude::*;
use pyrotick::{Angle, Blend, Canvas, Color, Pose, Shape, Sprite};

use crate::rig::*;

const SIDE: usize = 70;

/// How much a shape covers of the pixel at u and v, where one pixel is `pixel` wide in each.
type Model = fn(u: f64, v: f64, pixel: [f64; 2]) -> f64;

fn inside(u: f64, v: f64) -> f64 {
    (1.0 - u * u - v * v).max(0.0)
}

const MODELS: [(Shape, Model); 5] = [
    (Shape::GLOW, |u, v, _| inside(u, v).powi(3)),
    (Shape::STREAK, |u, v, _| inside(((u - 0.6) / 0.4).max((0.6 - u) / 1.6), v).powi(2)),
    (Shape::RIBBON, |u, v, _| (1.0 - u.abs()).max(0.0) * inside(0.0, v).powi(2)),
    (Shape::HALO, |u, v, _| {
        let wave = (1.39 * (u * u + v * v)).powi(3).min(3.6 * inside(u, v)).min(1.0);
        wave * (2.0 - wave)
    }),
    (Shape::SQUARE, |u, v, pixel| {
        let within = |place: f64, pixel: f64| ((1.0 - place.abs()) / pixel + 0.5).clamp(0.0, 1.0);
        within(u, pixel[0]) * within(v, pixel[1])
    }),
];

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_turned_shape_follows_its_formula_at_any_size_and_strength(
        (shape, model) in prop::sample::select(&MODELS),
        half in prop::array::uniform2(prop_oneof![2.1..4.0, 4.0..40.0, 40.0..500.0_f64]),
        degrees in prop_oneof![0.0..360.0_f64, -0.5..0.5, Just(0.0), Just(90.0_f64)],
        // The point of the sprite that lies in the middle of the picture.
        [u, v] in prop::array::uniform2(-1.0..1.0_f64),
        (alpha, blend) in (prop_oneof![Just(255), 1..12_u8], prop::sample::select(&BLENDS)),
    ) {
        let (sin, cos) = f64::to_radians(degrees).sin_cos();
        let centre = [35.0 - u * half[0] * cos + v * half[1] * sin, 35.0 - u * half[0] * sin - v * half[1] * cos];
        let sprite = [Sprite::new(centre, 2, Color::WHITE.with_alpha(alpha))];
        let pose = [Pose::turned(Angle::degrees(degrees)).stretched(half[0], half[1])];
        let mut pixels = [0; SIDE * SIDE];
        Canvas::xrgb(&mut pixels, SIDE).draw(&batch(shape, blend, &sprite).with_poses(&pose));
        // Axes have 14 bits, so the edges of a long sprite may be off by more.
        let shift = 0.02 + f64::max(half[0], half[1]) / 3_000.0;
        for (at, pixel) in pixels.iter().enumerate() {
            let (x, y) = ((at % SIDE) as f64 + 0.5 - centre[0], (at / SIDE) as f64 + 0.5 - centre[1]);
            let levels = [[0.0, 0.0], [-shift, -shift], [shift, -shift], [-shift, shift], [shift, shift]].map(|[along, aside]| {
                let (u, v) = ((x * cos + y * sin + along) / half[0], (y * cos - x * sin + aside) / half[1]);
                f64::from(alpha) * model(u, v, half.map(f64::recip))
            });
            // The model of a square's edges rounds its corners outwards, into pixels that it does not touch.
            let reach = [(half[0] * cos).abs() + (half[1] * sin).abs(), (half[0] * sin).abs() + (half[1] * cos).abs()];
            if *pixel == 0 && (x.abs() - reach[0]).max(y.abs() - reach[1]) > 0.5 - shift {
                continue;
            }
            // A faint sprite has to be right to its rounding, as hundreds of them add up.
            let (level, slack) = (f64::from(pixel & 255), 0.6 + f64::from(alpha) / 100.0);
            let is_near = levels.iter().any(|it| level <= it + slack) && levels.iter().any(|it| level >= it - slack);
            prop_assert!(is_near, "pixel {at} is {level}, not {}", levels[0]);
        }
    }
}

#[test]
fn the_longest_sliver_is_an_unbroken_line_with_nothing_beside_it() {
    for (shape, degrees) in [(Shape::SQUARE, 37.0), (Shape::RIBBON, 45.0), (Shape::GLOW, 63.0_f64)]
    {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let sprite = [Sprite::new((50.0 - 3_000.0 * cos, 50.0 - 3_000.0 * sin), 4, Color::WHITE)];
        let pose = [Pose::turned(Angle::degrees(degrees)).stretched(4_000, 1)];
        let pixels = picture(&batch(shape, Blend::ADD, &sprite).with_poses(&pose));
        for (at, &pixel) in pixels.iter().enumerate() {
            let aside = (((at / 100) as f64 - 49.5) * cos - ((at % 100) as f64 - 49.5) * sin).abs();
            assert!(
                if aside < 0.5 { pixel > 0 } else { aside < 3.5 || pixel == 0 },
                "{shape:?} at {at}"
            );
        }
    }
}
