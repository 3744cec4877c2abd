//! Shapes, the camera and clipping.

use std::f64::consts::PI;

use pyrotick::{Blend, Camera, Canvas, Color, Rect, Shape, Sprite, Vec2};

use crate::rig::*;

/// The brightness of each pixel, from 0 to 255, under one white sprite.
fn shot(shape: Shape, sprite: Sprite, camera: Camera, [width, height]: [usize; 2]) -> Vec<u32> {
    let mut pixels = vec![0; width * height];
    Canvas::xrgb(&mut pixels, width).with_camera(camera).draw(&batch(
        shape,
        Blend::ALPHA,
        &[sprite],
    ));
    pixels.iter().map(|pixel| pixel & 255).collect()
}

fn white(x: f64, y: f64, size: f64) -> Sprite {
    Sprite::new((x, y), size, Color::WHITE)
}

/// Digits are tenths of full brightness, `.` is none of it, and `#` is all.
#[track_caller]
fn assert_picture(shape: Shape, sprite: Sprite, expected: &[&str]) {
    let width = expected[0].len();
    let symbol = |&level: &u32| b".123456789#"[(level as usize * 10 + 127) / 255] as char;
    let pixels = shot(shape, sprite, Camera::default(), [width, expected.len()]);
    let rows: Vec<String> =
        pixels.chunks(width).map(|row| row.iter().map(symbol).collect()).collect();
    assert!(rows == expected, "the picture is\n{}", rows.join("\n"));
}

#[test]
#[rustfmt::skip]
fn a_rectangle_covers_its_exact_share_of_each_pixel() {
    assert_picture(Shape::SQUARE, white(2.0, 2.0, 2.0), &[
        "....",
        ".##.",
        ".##.",
        "....",
    ]);
    assert_picture(Shape::rectangle(0.5), white(3.125, 2.5, 4.0), &[
        ".......",
        ".45551.",
        ".9###1.",
        ".45551.",
        ".......",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_disc_is_round_with_a_smooth_edge() {
    assert_picture(Shape::DISC, white(4.5, 4.5, 7.0), &[
        ".........",
        "..48#84..",
        ".4#####4.",
        ".8#####8.",
        ".#######.",
        ".8#####8.",
        ".4#####4.",
        "..48#84..",
        ".........",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_glow_fades_from_its_centre_to_nothing() {
    assert_picture(Shape::GLOW, white(3.5, 3.5, 8.0), &[
        "..111..",
        ".13431.",
        "1378731",
        "148#841",
        "1378731",
        ".13431.",
        "..111..",
    ]);
}

#[test]
fn every_pixel_of_a_disc_is_near_the_share_that_a_true_circle_covers() {
    for size in [4.0, 9.0, 30.0] {
        let pixels = shot(Shape::DISC, white(16.25, 15.5, size), Camera::default(), [32; 2]);
        for (at, level) in (0..).zip(pixels) {
            let is_inside = |sample: &i32| {
                let x = f64::from(at % 32) + (f64::from(sample % 16) + 0.5) / 16.0;
                let y = f64::from(at / 32) + (f64::from(sample / 16) + 0.5) / 16.0;
                (x - 16.25).hypot(y - 15.5) < size / 2.0
            };
            assert_near(level.into(), (0..256).filter(is_inside).count() as f64, 20.0);
        }
    }
}

#[test]
fn every_pixel_of_a_glow_follows_its_formula() {
    for size in [3.5, 20.0, 300.0, 4_000.0] {
        let pixels = shot(Shape::GLOW, white(0.25, 0.75, size), Camera::default(), [2_100, 9]);
        for (at, level) in (0..).zip(pixels) {
            let distance = (f64::from(at % 2_100) + 0.25).hypot(f64::from(at / 2_100) - 0.25);
            let depth = (1.0 - (2.0 * distance / size).powi(2)).max(0.0);
            // Coverage and the blend each round by half a level.
            assert_near(level.into(), 255.0 * depth.powi(3), 1.1);
        }
    }
}

/// The light of a sprite, in full pixels, and the centre of that light.
fn light_and_centre(shape: Shape, sprite: Sprite) -> (f64, [f64; 2]) {
    let (mut light, mut moment) = (0.0, [0.0; 2]);
    for (at, level) in (0..).zip(shot(shape, sprite, Camera::default(), [26; 2])) {
        let level = f64::from(level) / 255.0;
        light += level;
        moment[0] += level * (f64::from(at % 26) + 0.5);
        moment[1] += level * (f64::from(at / 26) + 0.5);
    }
    (light, moment.map(|sum| sum / light))
}

#[test]
fn a_gliding_sprite_keeps_its_brightness_and_its_centre_follows() {
    let sizes = (3..=24).map(|quarters| f64::from(quarters) / 4.0).chain([10.0, 20.0]);
    // A glow's formula averages a quarter over its disc.
    for (shape, fill) in [(Shape::SQUARE, 1.0), (Shape::DISC, PI / 4.0), (Shape::GLOW, PI / 16.0)] {
        for size in sizes.clone() {
            let (flicker, grid) = match size {
                ..4.0 => (0.06, 16.0),
                ..5.0 => (0.04, 8.0),
                ..16.0 => (0.03, 8.0),
                _ => (0.005, 4.0),
            };
            for step in 0..400 {
                let [x, y] = [step % 20, step / 20].map(|part| 12.0 + f64::from(part) / 20.0);
                let (light, centre) = light_and_centre(shape, white(x, y, size));
                let area = fill * size * size;
                // In the faintest specks, half a level of rounding in each of nine pixels shows.
                let is_steady = (light - area).abs() <= area * flicker + 4.5 / 255.0;
                assert!(is_steady, "{shape:?} of {size} px gives {light}, not {area}");
                // Even exact coverage moves the centre of the light, by up to 0.09 px.
                assert_all_near(&centre, &[x, y], 0.5 / grid + 0.09);
            }
        }
    }
}

#[test]
fn a_camera_shows_a_sprite_as_if_it_were_moved_and_scaled() {
    for shape in SHAPES {
        for zoom in [0.25, 1.0, 3.0] {
            let camera = Camera::new((-900, 20_000), zoom);
            let seen = shot(shape, white(-895.5, 20_004.0, 6.0), camera, [30; 2]);
            let moved = white(4.5 * zoom, 4.0 * zoom, 6.0 * zoom);
            assert_eq!(seen, shot(shape, moved, Camera::default(), [30; 2]));
            assert!(seen.iter().any(|&level| level > 0));
        }
    }
}

#[test]
fn a_camera_can_fit_a_world_and_find_the_mouse_in_it() {
    let camera = Camera::fit(Rect::new(100.0, 0.0, 900.0, 600.0), (600, 300));
    assert_eq!(camera.to_screen((100, 0)), Vec2::from((100, 0)));
    assert_eq!(camera.to_screen((900, 600)), Vec2::from((500, 300)));
    assert_eq!(camera.to_world((300, 150)), Vec2::from((500, 300)));
}

#[test]
fn nothing_shows_without_a_positive_size_zoom_and_alpha() {
    for (size, zoom, alpha) in [(0, 1, 255), (-9, 1, 255), (9, 0, 255), (-9, -1, 255), (9, 1, 0)] {
        let sprite = Sprite::new((0, 0), size, Color::WHITE.with_alpha(alpha));
        assert_eq!(shot(Shape::DISC, sprite, Camera::new((0, 0), zoom), [4; 2]), [0; 16]);
    }
}

#[test]
fn a_sprite_over_any_edge_or_corner_is_a_crop_of_the_whole() {
    for shape in SHAPES {
        for place in 0..35 * 35 {
            let (x, y) = (f64::from(place % 35) - 11.25, f64::from(place / 35) - 12.5);
            let whole = shot(shape, white(x + 30.0, y + 30.0, 9.0), Camera::default(), [70; 2]);
            let crop: Vec<_> = whole.chunks(70).skip(30).take(7).map(|row| &row[30..41]).collect();
            assert_eq!(shot(shape, white(x, y, 9.0), Camera::default(), [11, 7]), crop.concat());
        }
    }
}

#[test]
fn a_sprite_larger_than_the_canvas_fills_its_whole_rows_and_no_more() {
    let mut pixels = [7; 11];
    Canvas::xrgb(&mut pixels, 4).draw(&batch(
        Shape::DISC,
        Blend::ALPHA,
        &[white(-900.0, 0.0, 3e4)],
    ));
    assert_eq!(pixels[..], [[0xff_ffff; 8].as_slice(), &[7; 3]].concat());
}
