//! Curves over a life and over a cycle, against their integrals.

use pyrotick::{Area, Curve, Force, Layer, Property};

use crate::rig::*;

/// It lives for 2 s, and is looked at halfway.
const ONE: Layer = STILL.burst(1).life(2.0).direction(0.0);
const RISE: &[f64] = &[0.0, 1.0];

#[track_caller]
fn assert_halfway_at(layer: Layer<'static>, expected: [f64; 2]) {
    for (tick_rate, tolerance) in [(60, 0.03), (240, 0.008)] {
        let place = places(&play_at(layer, tick_rate, tick_rate))[0];
        assert_all_near(&place, &expected, tolerance * expected[0].hypot(expected[1]));
    }
}

#[test]
fn motion_under_a_curve_is_its_integral() {
    // The curve is t / 2, whose integral to 1 is 1/4, and whose second integral is 1/12.
    assert_halfway_at(over_life(ONE.speed(400.0), Property::Speed, RISE), [100.0, 0.0]);
    assert_halfway_at(over_life(ONE.gravity(0.0, 1_200.0), Property::Gravity, RISE), [0.0, 100.0]);
    let windy = ONE.wind(400.0, 40.0);
    assert_halfway_at(over_life(windy, Property::Wind, RISE), [100.0, 10.0]);
    assert_halfway_at(over_life(windy, Property::WindX, RISE), [100.0, 40.0]);
    assert_halfway_at(over_life(windy, Property::WindY, RISE), [400.0, 10.0]);
    let radius = 100.0 / std::f64::consts::FRAC_PI_2;
    assert_halfway_at(over_life(ONE.speed(100.0), Property::Direction, &[0.0, 180.0]), [radius; 2]);
    // A drag of 2 t leaves exp(-t²) of the speed, whose integral to 1 is 0.7468.
    assert_halfway_at(over_life(ONE.speed(100.0).drag(4.0), Property::Drag, RISE), [74.68, 0.0]);
}

#[test]
fn the_curve_of_a_force_scales_that_force_alone() {
    let push = [Force::radial(1_200.0, 1_200.0)];
    let layer = with_forces(ONE.offset(10.0, 0.0), &push);
    assert_halfway_at(over_life(layer, Property::Radial, RISE), [110.0, 0.0]);
    let start = ONE.offset(30.0, 0.0).speed(20.0).burst(300);
    for (property, [whole, half]) in [
        (Property::Tangential, [80.0, 40.0].map(|it| Force::tangential(it, it))),
        (Property::Attractor, [80.0, 40.0].map(|it| Force::attractor(0.0, 90.0, it, 900.0))),
        (Property::Vortex, [80.0, 40.0].map(|it| Force::vortex(0.0, 0.0, it, 900.0))),
        (Property::Turbulence, [80.0, 40.0].map(|it| Force::turbulence(it, 70.0, 1.0))),
        (Property::Gusts, [80.0, 40.0].map(|it| Force::gusts(0.0, it, 1.0))),
        (Property::Sway, [20.0, 10.0].map(|it| Force::sway(it, 0.7))),
    ] {
        let other = Force::radial(30.0, 30.0);
        let curved =
            places(&play(over_life(with_forces(start, &[other, whole]), property, &[0.5]), 60));
        let halved = places(&play(with_forces(start, &[other, half]), 60));
        assert_all_near(curved.as_flattened(), halved.as_flattened(), 0.4);
    }
}

#[test]
fn looks_follow_their_curves() {
    let halfway = |layer, property, values: &[f64]| play(over_life(layer, property, values), 60);
    assert_near(
        sprites(&halfway(ONE, Property::Opacity, RISE))[0].color.alpha().into(),
        127.5,
        1.0,
    );
    assert_near(sizes(&halfway(ONE.size(40.0), Property::Size, RISE))[0], 20.0, 0.1);
    assert_all_near(
        &floats(poses(&halfway(ONE, Property::Aspect, &[1.0, 5.0]))[0].down),
        &[0.0, 3.0],
        0.02,
    );
    let degrees = |particles| poses(&particles)[0].rotation().to_degrees();
    assert_near(degrees(halfway(ONE.rotation(10.0), Property::Rotation, &[0.0, 80.0])), 50.0, 0.3);
    assert_near(degrees(halfway(ONE.spin(400.0), Property::Spin, RISE)), 100.0, 0.5);
}

#[test]
fn each_particle_draws_its_own_ends_of_a_curve() {
    for is_relative in [false, true] {
        let curve = Curve::over_life(Property::Size, keys(&[0.0, 0.0, 1.0, 1.0]))
            .between([1.0, 2.0], [5.0, 9.0]);
        let curves = [if is_relative { curve.relative() } else { curve }];
        let mut particles = play(ONE.burst(3_000).size(10.0).curves(&curves), 5);
        let lows = sizes(&particles);
        run(&mut particles, 100);
        let ends = lows
            .iter()
            .zip(sizes(&particles))
            .map(|(&low, high)| [low, high - if is_relative { low } else { 0.0 }]);
        assert_even_together(ends, [[10.0, 20.0], [50.0, 90.0]]);
    }
}

#[test]
fn births_under_a_curve_add_up_to_its_area_at_any_tick_rate() {
    let ramp = over_time(STILL.rate(100.0).life(99.0), Property::Rate, RISE);
    for tick_rate in [1, 7, 60, 144, 1_000] {
        let after = |layer, seconds| play_at(layer, tick_rate, seconds * tick_rate).len();
        assert_eq!(
            [1, 2, 5].map(|seconds| after(ramp.duration(2.0), seconds)),
            [25, 100, 100],
            "{tick_rate}"
        );
        assert_eq!(
            [3, 20].map(|seconds| after(ramp.cycle(2.0), seconds)),
            [125, 1_000],
            "{tick_rate}"
        );
        assert_eq!(after(ramp.duration(2.0).delay(1.0), 2), 25, "{tick_rate}");
    }
}

#[test]
fn a_birth_takes_the_value_of_its_moment_in_the_cycle() {
    // The births come at 0, 1/4, 1/2 and 3/4 of the cycle, and at its start again.
    let layer = ONE.rate(4.0).cycle(1.0).life(9.0);
    let at_70 = |layer, property, values: &[f64]| play(over_time(layer, property, values), 70);
    assert_all_near(
        &sizes(&at_70(layer.size(8.0), Property::Size, &[1.0, 5.0])),
        &[8.0, 16.0, 24.0, 32.0, 8.0],
        0.05,
    );
    let ages = [70.0, 55.0, 40.0, 25.0, 10.0];
    let ways = [1.0, 2.0, 3.0, 4.0, 1.0].into_iter().zip(ages).map(|(factor, age)| factor * age);
    assert_all_near(
        &xs(&at_70(layer.speed(60.0), Property::Speed, &[1.0, 5.0])),
        &Vec::from_iter(ways),
        0.05,
    );
    let turned = places(&at_70(layer.speed(60.0), Property::Direction, &[0.0, 360.0]));
    assert_all_near(
        turned.as_flattened(),
        &[70.0, 0.0, 0.0, 55.0, -40.0, 0.0, 0.0, -25.0, 10.0, 0.0],
        0.1,
    );
    let radii = places(&at_70(layer.area(Area::ring(10.0, 10.0)), Property::Area, &[1.0, 5.0]));
    assert_all_near(
        &Vec::from_iter(radii.iter().map(|[x, y]| x.hypot(*y))),
        &[10.0, 20.0, 30.0, 40.0, 10.0],
        0.05,
    );
    // Their lives are 15, 30, 45, 60 and 15 ticks, so the first two have died.
    let short = at_70(layer.speed(60.0).life(0.25), Property::Life, &[1.0, 5.0]);
    assert_all_near(&xs(&short), &ages[2..], 0.05);
    assert_eq!(short.dropped(), 0);
}

#[test]
fn a_curve_that_cannot_work_is_refused_by_its_key() {
    for (layer, message) in [
        (over_time(STILL, Property::Rate, RISE), "cycle"),
        (over_life(STILL, Property::Opacity, &[0.0, 2.0]), "opacity_over_life"),
        (over_life(STILL, Property::Rate, RISE), "curves"),
        (over_life(STILL, Property::Drag, &[-1.0]), "drag_over_life"),
    ] {
        let error = effect(layer).validate().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
