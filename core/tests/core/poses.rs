//! The general way of drawing: poses, the engine's figures, textures and the other blends.

use std::f64::consts::PI;

use proptest::prelude::*;
use pyrotick::{
    Angle, Batch, Blend, Camera, Canvas, Color, Fx, Pose, Shape, Sprite, Texture, Vec2,
};

use crate::rig::*;

const SIDE: usize = 96;
pub(crate) const FIGURES: [Shape; 13] = [
    Shape::DISC,
    Shape::GLOW,
    Shape::SQUARE,
    Shape::RING,
    Shape::HALO,
    Shape::TRIANGLE,
    Shape::STAR,
    Shape::FLOWER,
    Shape::SNOWFLAKE,
    Shape::PETAL,
    Shape::LEAF,
    Shape::STREAK,
    Shape::RIBBON,
];

fn draw_over(under: Color, batch: Batch<'_>) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; SIDE * SIDE];
    let mut canvas = Canvas::rgba_premultiplied(pixels.as_flattened_mut(), SIDE);
    canvas.clear(under);
    canvas.draw(&batch);
    pixels
}

fn draw(shape: Shape<'_>, position: impl Into<Vec2>, size: f64, pose: Pose) -> Vec<[u8; 4]> {
    let sprite = [Sprite::new(position, size, Color::WHITE)];
    draw_over(Color::TRANSPARENT, batch(shape, Blend::ALPHA, &sprite).with_poses(&[pose]))
}

/// The area in pixels, and its centroid.
fn weigh(pixels: &[[u8; 4]]) -> [f64; 3] {
    let sum = |factor: &dyn Fn(usize) -> f64| -> f64 {
        pixels.iter().enumerate().map(|(at, pixel)| factor(at) * f64::from(pixel[3]) / 255.0).sum()
    };
    let area = sum(&|_| 1.0);
    [area, sum(&|at| (at % SIDE) as f64 + 0.5) / area, sum(&|at| (at / SIDE) as f64 + 0.5) / area]
}

fn turned(degrees: f64) -> Pose {
    Pose::turned(Angle::degrees(degrees))
}

fn prepared(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u32> {
    let rgba: Vec<_> = (0..width * height).flat_map(|at| texel(at % width, at / width)).collect();
    let mut texels = vec![0; Texture::words(width, height)];
    assert!(Texture::prepare(width, height, &rgba, &mut texels));
    texels
}

#[test]
fn a_posed_shape_has_its_area_times_the_determinant() {
    let star = 5.0 * 36_f64.to_radians().sin() * 0.391 / (0.391 * 0.809 + 0.92 * 0.588);
    let shapes = [
        (Shape::DISC, PI),
        (Shape::GLOW, PI / 4.0),
        (Shape::rectangle(0.5), 2.0),
        (Shape::RING, 0.36 * PI),
        (Shape::TRIANGLE, 2.0),
        (Shape::STAR, star),
    ];
    let sheared = Pose { across: Vec2::new(-1.0, 0.3), down: Vec2::new(0.4, 0.9), frame: 0 };
    for (shape, unit_area) in shapes {
        for (pose, determinant) in
            [(turned(33.0), 1.0), (turned(-100.0).stretched(1.5, 0.4), 0.6), (sheared, 1.02)]
        {
            let [area, ..] = weigh(&draw(shape, (48.3, 47.8), 44.0, pose));
            assert_near(area / (22.0 * 22.0 * determinant * unit_area), 1.0, 0.02);
        }
    }
}

#[test]
fn a_rotation_is_clockwise_and_figures_have_their_symmetries() {
    // A triangle's centroid is a third of its half width behind its centre.
    assert_all_near(
        &weigh(&draw(Shape::TRIANGLE, (48, 48), 60.0, turned(90.0)))[1..],
        &[48.0, 38.0],
        0.1,
    );
    for (shape, parts) in [(Shape::STAR, 5.0), (Shape::FLOWER, 5.0), (Shape::SNOWFLAKE, 6.0)] {
        let difference = |degrees| {
            let [one, other] = [0.0, degrees].map(|turn| draw(shape, (48, 48), 80.0, turned(turn)));
            one.iter().zip(other).filter(|(one, other)| one[3].abs_diff(other[3]) > 32).count()
        };
        // The sprite's own edge cuts the faint end of the one tip that reaches it.
        assert!(difference(360.0 / parts) <= 8 && difference(180.0 / parts) > 500, "{shape:?}");
    }
}

#[test]
fn a_sliver_keeps_its_weight_wherever_it_lies() {
    for step in 0..16 {
        let pose = turned(f64::from(step)).stretched(1, 0.005);
        let [area, ..] =
            weigh(&draw(Shape::SQUARE, (48, 48.0 + f64::from(step) / 16.0), 60.0, pose));
        assert_near(area, 60.0 * 0.3, 1.0);
    }
}

#[test]
fn a_texture_is_sampled_as_a_bilinear_model_says_about_its_pivot() {
    let level = |x: u32, y: u32| f64::from((x * 83 + y * y * 29) % 256);
    let texels = prepared(6, 4, |x, y| [level(x, y) as u8, 0, 0, 255]);
    let smooth = Texture::new(6, 4, &texels).pivot(1.0, 3.0);
    for (texture, is_nearest) in [(smooth, false), (smooth.nearest(), true)] {
        let pixels = draw(Shape::texture(&texture), (30.25, 50.5), 48.0, turned(20.0));
        let (sin, cos) = 20_f64.to_radians().sin_cos();
        for (at, pixel) in pixels.iter().enumerate() {
            let (x, y) = ((at % SIDE) as f64 - 29.75, (at / SIDE) as f64 - 50.0);
            let (u, v) = ((x * cos + y * sin) / 8.0 + 1.0, (y * cos - x * sin) / 8.0 + 3.0);
            let depth = u.min(6.0 - u).min(v).min(4.0 - v);
            let tent = |place: f64, index: u32, last: f64| {
                let way = ((place - 0.5).clamp(0.0, last) - f64::from(index)).abs();
                if is_nearest { f64::from(way < 0.5) } else { (1.0 - way).max(0.0) }
            };
            let red =
                (0..24).map(|i| level(i % 6, i / 6) * tent(u, i % 6, 5.0) * tent(v, i / 6, 3.0));
            let is_on_seam = is_nearest && [u, v].iter().any(|at| (at - at.round()).abs() < 0.01);
            if depth > 0.07 && !is_on_seam {
                assert_near(pixel[0].into(), red.sum(), 3.0);
            } else if depth < -0.07 {
                assert_eq!(*pixel, [0; 4]);
            }
        }
    }
}

#[test]
fn a_small_texture_does_not_shimmer() {
    let texels = prepared(63, 63, |x, y| [255, 255, 255, if (x + y) % 2 == 0 { 255 } else { 0 }]);
    let checks = Texture::new(63, 63, &texels).nearest();
    for step in 0..20 {
        let (place, size) = (48.0 + f64::from(step) / 7.0, 3.0 + f64::from(step));
        let pixels = draw(Shape::texture(&checks), (place, 48), size, turned(0.0));
        assert_near(weigh(&pixels)[0] / (size * size), 0.5, 0.02);
        assert_near(pixels[48 * SIDE + place as usize][3].into(), 128.0, 6.0);
    }
}

#[test]
fn an_irregular_picture_spins_about_its_centroid_and_a_pose_picks_the_frame() {
    let corner =
        prepared(16, 16, |x, y| [255, 255, 255, if x > 0 && y > 0 && x + y < 9 { 255 } else { 0 }]);
    let texture = Texture::new(16, 16, &corner).pivot_at_centroid();
    for degrees in [0.0, 70.0, 200.0] {
        assert_all_near(
            &weigh(&draw(Shape::texture(&texture), (48, 48), 40.0, turned(degrees)))[1..],
            &[48.0; 2],
            0.1,
        );
    }
    let frames = [[255, 0, 0, 255], [0, 0, 255, 255]];
    let texels = frames.map(|color| prepared(2, 3, |_, _| color)).concat();
    let book = Texture::new(2, 3, &texels);
    for frame in 0..4 {
        let pixels = draw(Shape::texture(&book), (48, 48), 9.0, Pose { frame, ..Pose::UPRIGHT });
        assert_eq!(pixels[48 * SIDE + 48], frames[frame as usize % 2]);
    }
}

type Formula = fn(under: f64, color: f64, alpha: f64) -> f64;
const FORMULAS: [(Blend, Formula); 5] = [
    (Blend::ALPHA, |under, color, alpha| color * alpha + under * (1.0 - alpha)),
    (Blend::ADD, |under, color, alpha| under + color * alpha),
    (Blend::PREMULTIPLIED, |under, color, alpha| color + under * (1.0 - alpha)),
    (Blend::MULTIPLY, |under, color, alpha| under * (color * alpha + 1.0 - alpha)),
    (Blend::SCREEN, |under, color, alpha| 1.0 - (1.0 - under) * (1.0 - color * alpha)),
];

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_blend_follows_its_formula_in_every_format(under: [u8; 3], color: [u8; 4], blend in 0..5_usize) {
        let (blend, formula) = FORMULAS[blend];
        let under = Color::from_rgb565(Color::rgb(under[0], under[1], under[2]).to_rgb565());
        let sprite = [Sprite::new((0, 0), 40, Color::rgba(color[0], color[1], color[2], color[3]))];
        let (mut xrgb, mut rgba, mut premultiplied, mut rgb565) = ([0; 9], [0; 36], [0; 36], [0; 9]);
        for mut canvas in [
            Canvas::xrgb(&mut xrgb, 9),
            Canvas::rgba(&mut rgba, 9),
            Canvas::rgba_premultiplied(&mut premultiplied, 9),
            Canvas::rgb565(&mut rgb565, 9),
        ] {
            canvas.clear(under);
            canvas.draw(&batch(Shape::SQUARE, blend, &sprite).with_poses(&[Pose::UPRIGHT]));
        }
        let unit = |level: u8| f64::from(level) / 255.0;
        for at in 0..3 {
            let expected = 255.0 * formula(unit(under.to_array()[at]), unit(color[at]), unit(color[3])).min(1.0);
            for actual in [Color::hex(xrgb[0]).to_array()[at], Color::hex(xrgb[8]).to_array()[at], rgba[at], premultiplied[at]] {
                assert_near(actual.into(), expected, 2.5);
            }
            assert_near(Color::from_rgb565(rgb565[0]).to_array()[at].into(), expected, 7.0);
        }
    }

    #[test]
    fn any_pose_is_the_same_whole_or_in_tiles(
        shape in prop::sample::select(&FIGURES),
        (x, y, size) in (-20.0..110.0, -20.0..110.0, prop_oneof![0.0..90.0, Just(32_767.0)]),
        matrix in prop::array::uniform4(prop_oneof![4 => -200_000..200_000, 1 => any::<i32>(), 1 => -9..9]),
        zoom in prop::sample::select(&[1.0, 0.3, 30_000.0]),
    ) {
        let [a, b, c, d] = matrix.map(Fx::from_bits);
        let (sprite, pose) = ([Sprite::new((x, y), size, Color::hex(0xff8040))], [Pose { across: (a, b).into(), down: (c, d).into(), frame: 0 }]);
        let paint = |pixels: &mut [u32], width, [left, top]: [usize; 2]| {
            let canvas = Canvas::xrgb(pixels, width).at_column(left).at_row(top);
            canvas.with_camera(Camera::new((0, 0), zoom)).draw(&batch(shape, Blend::ADD, &sprite).with_poses(&pose));
        };
        let mut whole = vec![0; SIDE * SIDE];
        paint(&mut whole, SIDE, [0, 0]);
        for [left, top] in [[0, 0], [29, 5], [51, 47], [67, 60]] {
            let mut tile = [0; 29 * 36];
            paint(&mut tile, 29, [left, top]);
            prop_assert!(tile.chunks(29).zip(top..).all(|(row, y)| *row == whole[y * SIDE + left..][..29]));
        }
    }
}
