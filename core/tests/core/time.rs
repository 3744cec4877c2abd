//! The clock, and `advance`.

use std::time::Duration;

use pyrotick::{Clock, Fx, Layer, Random, SizeKey};

use crate::rig::*;

#[test]
fn a_clock_loses_no_time_over_uneven_frames() {
    for tick_rate in [1, 60, 144, 1_000] {
        let (mut clock, mut random) = (Clock::new(tick_rate), Random::new(3));
        let (mut nanos, mut ticks) = (0, 0);
        for _ in 0..20_000 {
            let frame = u64::from(random.below(50_000_000));
            nanos += frame;
            ticks += clock.advance(Duration::from_nanos(frame));
            let exact = nanos as f64 * f64::from(tick_rate) / 1e9;
            assert_near(f64::from(ticks) + clock.fraction().to_f64(), exact, 0.000_016);
        }
    }
}

#[test]
fn frames_as_long_as_a_tick_run_one_tick_each() {
    let (mut double, mut single) = (Clock::new(60), Clock::new(60));
    assert!((0..9_999).all(|_| double.advance(1.0 / 60.0) == 1));
    assert!((0..9_999).all(|_| single.advance(1.0_f32 / 60.0) == 1));
}

#[test]
fn negative_time_and_nan_count_as_none() {
    let mut clock = Clock::new(60);
    assert_eq!([-1.0, f64::NAN, f64::NEG_INFINITY].map(|time| clock.advance(time)), [0; 3]);
    assert_eq!(clock.fraction(), Fx::ZERO);
}

#[test]
fn a_30_second_stall_costs_a_quarter_of_a_second_of_ticks_and_leaves_no_debt() {
    for (tick_rate, most) in [(1, 1), (30, 8), (60, 15), (240, 60)] {
        let mut particles = play_at(Layer::new(), tick_rate, 0);
        assert_eq!(particles.advance(30.0).ticks, most);
        assert_eq!(particles.advance(Duration::from_secs(30)).ticks, most);
        assert_eq!(particles.advance(Duration::MAX).ticks, most);
        assert_eq!(particles.advance(f64::INFINITY).ticks, most);
        assert_eq!(particles.advance(0.0).ticks, 0);
        assert_eq!(particles.tick(), u64::from(4 * most));
    }
}

#[test]
fn the_frame_rate_does_not_change_the_state() {
    let layer = Layer::new().gravity(0.0, 99.0).life_between(0.2, 2.0);
    for millis in [1, 8, 40, 250] {
        let mut particles = play(layer, 0);
        for _ in 0..3_000 / millis {
            particles.advance(Duration::from_millis(millis));
        }
        assert_eq!(particles.checksum(), play(layer, 180).checksum());
    }
}

#[test]
fn between_ticks_sprites_move_and_grow_smoothly_one_tick_behind() {
    let growth = [SizeKey::new(0.0, 0.0), SizeKey::new(1.0, 1.0)];
    let layer =
        STILL.burst(1).velocity_x(100.0).wind(0.0, -40.0).size(50.0).size_over_life(&growth);
    for (layer, scale) in [(layer, 1.0), (layer.depth(2.0), 0.5)] {
        let mut particles = play_at(layer, 10, 0);
        particles.advance(0.1);
        for frame in 1..120 {
            particles.advance(0.007);
            let time = f64::from(frame) * 0.007 * scale;
            assert_all_near(&places(&particles)[0], &[100.0 * time, -40.0 * time], 0.03);
            assert_near(sizes(&particles)[0], 50.0 * time, 0.03);
        }
    }
}

#[test]
fn between_ticks_a_falling_sprite_lies_on_the_line_between_them() {
    let layer = Layer::new().burst(1).gravity(900.0, 0.0).drag(2.0);
    let [before, after] = [1, 2].map(|ticks| xs(&play_at(layer, 10, ticks))[0]);
    let mut particles = play_at(layer, 10, 0);
    particles.advance(0.225);
    assert_near(xs(&particles)[0], before + (after - before) / 4.0, 0.001);
    particles.step();
    assert_eq!(xs(&particles), xs(&play_at(layer, 10, 3)), "a step shows its own end");
}

#[test]
fn a_particle_is_not_seen_before_its_birth() {
    let jet = STILL.rate(40.0).velocity_x(400.0);
    for layer in [jet, jet.life_forever()] {
        let mut particles = play_at(layer, 10, 0);
        particles.advance(0.24);
        // The moment shown is 0.14 s, and the last two births are at 0.15 s and 0.175 s.
        assert_eq!(sizes(&particles), [4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 0.0, 0.0]);
        assert_all_near(&xs(&particles)[..6], &[56.0, 46.0, 36.0, 26.0, 16.0, 6.0], 0.1);
    }
}

#[test]
fn a_move_is_spread_over_all_the_ticks_of_an_advance() {
    let mut particles = start(effect(STILL.rate(100.0)));
    let emitter = particles.fire((0, 0)).unwrap();
    particles.move_to(emitter, (100, 0));
    assert_eq!(particles.advance(0.1).ticks, 6);
    let expected: Vec<_> = (0..10).map(|birth| f64::from(10 * birth)).collect();
    assert_all_near(&xs(&particles), &expected, 0.01);
}

#[test]
fn an_advance_reports_what_happened_in_any_of_its_ticks() {
    let report = play(STILL.burst(9).capacity(4).life(0.1), 0).advance(0.25);
    assert_eq!((report.ticks, report.dropped, report.finished), (15, 5, true));
}
