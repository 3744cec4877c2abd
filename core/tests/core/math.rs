use std::f64::consts::TAU;

use proptest::prelude::*;
use pyrotick::{Angle, Color, Fx, Rect, Vec2};

use crate::rig::*;

const STEP: f64 = 1.0 / 65_536.0;

/// Numbers of every magnitude, the extremes included.
pub(crate) fn any_fx() -> impl Strategy<Value = Fx> + Clone {
    let scaled = (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift);
    prop_oneof![8 => scaled, 1 => Just(i32::MIN), 1 => Just(i32::MAX)].prop_map(Fx::from_bits)
}

pub(crate) fn any_vec2() -> impl Strategy<Value = Vec2> + Clone {
    (any_fx(), any_fx()).prop_map(Vec2::from)
}

#[track_caller]
fn assert_saturated(actual: Fx, exact: f64, tolerance: f64) {
    assert_near(actual.to_f64(), exact.clamp(-32_768.0, 32_768.0 - STEP), tolerance + 1e-10);
}

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn arithmetic_rounds_and_saturates_as_documented(a in any_fx(), b in any_fx(), t in any_fx()) {
        let (x, y) = (a.to_f64(), b.to_f64());
        assert_saturated(a + b, x + y, 0.0);
        assert_saturated(a - b, x - y, 0.0);
        assert_saturated(-a, -x, 0.0);
        assert_saturated(a.abs(), x.abs(), 0.0);
        assert_saturated(a * b, x * y, STEP / 2.0);
        assert_saturated(a.lerp(b, t), x + (y - x) * t.to_f64(), STEP / 2.0);
        assert_saturated(a.sqrt(), (x.max(0.0).sqrt() / STEP).floor() * STEP, 0.0);
        if y != 0.0 {
            assert_saturated(a / b, (x / y / STEP).trunc() * STEP, 0.0);
        }
        assert_eq!((a.floor(), a.round()), (x.floor() as i32, x.round() as i32));
    }

    #[test]
    fn floats_become_the_nearest_number(value in -40_000.0..40_000.0) {
        assert_saturated(Fx::new(value), value, STEP / 2.0);
    }

    #[test]
    fn vectors_keep_their_stated_bounds(a in any_vec2(), b in any_vec2(), turn: u32) {
        let ([x, y], [other_x, other_y]) = (floats(a), floats(b));
        let (length, angle) = (x.hypot(y), Angle::from_bits(turn));
        let (sin, cos) = (f64::from(turn) / 2_f64.powi(32) * TAU).sin_cos();

        assert_saturated(a.length(), length - STEP / 2.0, STEP / 2.0);
        assert_saturated(a.dot(b), x * other_x + y * other_y, STEP);
        assert_saturated(a.distance(b), (x - other_x).hypot(y - other_y) - STEP / 2.0, STEP / 2.0);
        assert_saturated(a.with_length(9).y, 9.0 * y / length.max(STEP), 1e-4);
        let centre = Rect { min: a, max: b }.centre();
        assert_saturated(centre.x, x.midpoint(other_x), STEP / 2.0);
        assert_saturated(Rect::between(a, b).size().y, (y - other_y).abs(), 0.0);
        let off = a.angle().to_degrees() - y.atan2(x).to_degrees();
        assert_near((off + 180.0).rem_euclid(360.0), 180.0, 0.0001);

        let (polar, turned) = (Vec2::polar(a.x, angle), a.rotated(angle));
        assert_saturated(polar.x, x * cos, x.abs() * 5e-6 + STEP);
        assert_saturated(polar.y, x * sin, x.abs() * 5e-6 + STEP);
        assert_saturated(turned.x, x * cos - y * sin, length * 7e-6 + STEP);
        assert_saturated(turned.y, x * sin + y * cos, length * 7e-6 + STEP);
    }

    #[test]
    fn mirrored_inputs_give_mirrored_results(x in -180.0..180.0, y in -180.0..180.0) {
        let (a, b, angle) = (Fx::new(x), Fx::new(y), Angle::degrees(x));
        assert_eq!((Fx::new(-x), Angle::degrees(-x)), (-a, -angle));
        assert_eq!((-a * b, -a / b), (-(a * b), -(a / b)));
        assert_eq!(((-angle).sin(), (-angle).cos()), (-angle.sin(), angle.cos()));
        assert_eq!(Vec2::polar(b, angle + Angle::LEFT), -Vec2::polar(b, angle));
        assert_eq!(Vec2::new(x, -y).angle(), -Vec2::new(x, y).angle());
    }
}

#[test]
fn sines_and_cosines_are_within_one_step_all_the_way_round() {
    for turn in (0..=u32::MAX).step_by(9_973) {
        let (sin, cos) = (f64::from(turn) / 2_f64.powi(32) * TAU).sin_cos();
        assert_near(Angle::from_bits(turn).sin().to_f64(), sin, STEP);
        assert_near(Angle::from_bits(turn).cos().to_f64(), cos, STEP);
    }
}

#[test]
fn axes_and_diagonals_are_exact_and_angles_grow_clockwise() {
    let compass = [(9, 0), (9, 9), (0, 9), (-9, 9), (-9, 0), (-9, -9), (0, -9), (9, -9)];
    for (eighths, way) in (0..).zip(compass) {
        assert_eq!(Vec2::from(way).angle(), Angle::degrees(45.0) * eighths);
    }
    assert_eq!(Vec2::polar(30_000, Angle::DOWN), Vec2::from((0, 30_000)));
    assert_eq!(Vec2::from((3, 4)).rotated(Angle::DOWN), Vec2::from((-4, 3)));
    assert_eq!(Vec2::ZERO.angle(), Angle::RIGHT);
}

#[test]
fn angles_wrap() {
    assert_eq!(Angle::degrees(450.0), Angle::DOWN);
    assert_eq!(Angle::radians(-TAU / 4.0), Angle::UP);
    assert_eq!(Angle::UP + Angle::LEFT, Angle::DOWN);
    assert_eq!(Angle::RIGHT - Angle::DOWN, Angle::UP);
    assert_eq!(Angle::DOWN * -5, Angle::UP);
    assert_eq!((Angle::UP.to_degrees(), Angle::LEFT.to_radians()), (270.0, TAU / 2.0));
}

#[test]
fn values_with_no_answer_still_have_a_defined_one() {
    assert_eq!([1, 0, -1].map(|value| Fx::from(value) / 0), [Fx::MAX, Fx::ZERO, Fx::MIN]);
    let odd = [f64::INFINITY, f64::NAN, f64::NEG_INFINITY];
    assert_eq!(odd.map(Fx::new), [Fx::MAX, Fx::ZERO, Fx::MIN]);
    assert_eq!(odd.map(Angle::degrees), [Angle::RIGHT; 3]);
    assert_eq!([Fx::from(usize::MAX), Fx::from_int(i32::MIN)], [Fx::MAX, Fx::MIN]);
}

#[test]
fn positions_convert_from_pairs_arrays_and_mint() {
    let converted: [Vec2; 4] = [
        (3_u8, -4.0_f32).into(),
        [3, -4].into(),
        mint::Point2 { x: 3.0, y: -4.0 }.into(),
        mint::Vector2 { x: 3, y: -4 }.into(),
    ];
    assert_eq!(converted.map(Vec2::to_f32), [[3.0, -4.0]; 4]);
    assert_eq!(mint::Point2::from(converted[0]), mint::Point2 { x: 3.0, y: -4.0 });
    assert_eq!(mint::Vector2::from(converted[0]), mint::Vector2 { x: 3.0, y: -4.0 });
}

#[test]
fn a_colour_is_read_from_hex_digits_and_nothing_else() {
    for text in ["#f808", " F808 ", "#ff880088"] {
        assert_eq!(text.parse(), Ok(Color::rgba(255, 136, 0, 136)));
    }
    for text in ["", "#", "#ff", "#fffff", "orange", "+ff", "火", "##fff"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
}

#[test]
fn a_rectangle_includes_its_edges() {
    let rect = Rect::between((10, 0), (0, 5));
    assert_eq!(rect.grown(1), Rect::new(-1.0, -1.0, 11.0, 6.0));
    assert!(rect.contains((0, 0)) && rect.contains((10, 5)));
    assert!(!rect.contains((10.0 + STEP, 5)) && !rect.contains((0, -STEP)));
}
