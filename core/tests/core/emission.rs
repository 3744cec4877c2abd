//! When particles are born, and when they die.

use pyrotick::{Effect, Layer};

use crate::rig::*;

const TICK_RATES: [u32; 6] = [1, 7, 30, 60, 240, 1_000];
const LASTING: Layer = STILL.life_forever();

#[test]
fn a_burst_of_37_is_exactly_37() {
    for tick_rate in TICK_RATES {
        assert_eq!(census(&mut play_at(LASTING.burst(37), tick_rate, 0), 99), [37; 99]);
    }
}

#[test]
fn half_a_particle_a_second_gives_exactly_50_in_100_seconds() {
    for tick_rate in TICK_RATES {
        assert_eq!(play_at(LASTING.rate(0.5), tick_rate, 100 * tick_rate).len(), 50);
    }
}

#[test]
fn a_rate_has_made_exactly_the_births_that_are_due_after_every_tick() {
    for tick_rate in TICK_RATES {
        for hundredths in [10, 333, 6_000, 10_001, 99_999] {
            let layer = LASTING.rate(f64::from(hundredths) / 100.0);
            let due = |tick: u32| (tick * hundredths).div_ceil(100 * tick_rate) as usize;
            let expected: Vec<_> = (1..=3 * tick_rate).map(due).collect();
            assert_eq!(census(&mut play_at(layer, tick_rate, 0), 3 * tick_rate), expected);
        }
    }
}

#[test]
fn an_emitter_shorter_than_a_tick_fires_once() {
    for duration in [0.0, 0.000_001, 0.01] {
        let born = |layer: Layer| play(layer.duration(duration), 99).len();
        assert_eq!(born(LASTING.rate(10.0)), 1);
        assert_eq!(born(LASTING.burst(5).every(0.5)), 5);
        assert_eq!(born(LASTING.population(5)), 5);
    }
}

#[test]
fn a_duration_cuts_births_off_even_within_a_tick() {
    for tick_rate in TICK_RATES {
        let born = |layer| play_at(layer, tick_rate, 3 * tick_rate).len();
        assert_eq!(born(LASTING.rate(1_000.0).duration(1.234)), 1_234);
        assert_eq!(born(LASTING.burst(3).every(0.25).duration(1.0)), 12);
    }
}

#[test]
fn a_batch_repeats_with_the_first_at_once_and_each_one_different() {
    let mut particles = play(Layer::new().burst(40).every(1.0).life(0.5), 0);
    let mut batches = Vec::new();
    for _ in 0..5 {
        assert_eq!(census(&mut particles, 30), [40; 30]);
        assert!(!batches.contains(&places(&particles)));
        batches.push(places(&particles));
        assert_eq!(census(&mut particles, 30), [0; 30]);
    }
}

#[test]
fn several_batches_can_fall_in_one_tick() {
    let layer = Layer::new().burst(2).every(0.25).direction(0.0).speed(40.0);
    let expected = [40.0, 40.0, 30.0, 30.0, 20.0, 20.0, 10.0, 10.0];
    assert_all_near(&xs(&play_at(layer, 1, 1)), &expected, 0.001);
}

#[test]
fn a_delay_shifts_the_whole_schedule() {
    let layer = LASTING.rate(60.0).delay(0.05).duration(0.05);
    assert_eq!(census(&mut play(layer, 0), 8), [0, 0, 0, 1, 2, 3, 3, 3]);
}

#[test]
fn a_particle_dies_once_its_age_exceeds_its_life() {
    for tick_rate in TICK_RATES {
        for millis in [0, 10, 1_000, 3_500, 59_999] {
            let ticks = millis * tick_rate / 1_000;
            let mut particles = play_at(STILL.burst(1).life(f64::from(millis) / 1e3), tick_rate, 0);
            let alive: usize = census(&mut particles, ticks + 9).iter().sum();
            assert_eq!(alive, ticks as usize, "{millis} ms at {tick_rate} Hz");
        }
    }
}

#[test]
fn a_hundred_a_second_for_two_seconds_keeps_200_alive() {
    for tick_rate in [30, 60, 240] {
        let mut particles = play_at(STILL.rate(100.0).life(2.0), tick_rate, 2 * tick_rate);
        assert_eq!(census(&mut particles, 999), [200; 999]);
    }
}

#[test]
fn lives_are_spread_evenly_over_their_range() {
    let alive = census(&mut play(STILL.burst(4_000).life_between(1.0, 3.0), 0), 181);
    let deaths = (1..181).flat_map(|tick| vec![tick as f64; alive[tick - 1] - alive[tick]]);
    assert_even(deaths, 60.0, 180.0);
    assert_eq!((alive[59], alive[180]), (4_000, 0));
}

#[test]
fn immortal_particles_outlast_the_longest_life() {
    assert_eq!(play_at(STILL.burst(3).life(f64::INFINITY), 1_000, 5_000_000).len(), 3);
}

#[test]
fn a_population_is_reborn_at_the_emitter_in_the_tick_that_it_dies() {
    let flakes = Layer::new().population(100).direction(90.0).speed_between(30.0, 90.0);
    for layer in [flakes.life_between(0.1, 0.5), flakes.life_forever().bounds(0.0, 0.0, 0.0, 9.0)] {
        let mut particles = play(layer, 1);
        let mut reborn = 0;
        for _ in 0..200 {
            assert_eq!(census(&mut particles, 1), [100]);
            reborn += places(&particles).iter().filter(|&&place| place == [0.0; 2]).count();
        }
        assert!(reborn > 500 && particles.dropped() == 0, "{reborn} reborn");
    }
}

#[test]
fn populations_that_share_a_pool_each_keep_their_own_count() {
    let mut particles = start(effect(STILL.population(10).life_between(0.1, 0.3)).emitters(3));
    let at = |particles: &Running, x| xs(particles).iter().filter(|&&other| other == x).count();
    let first = particles.fire((1, 0)).unwrap();
    particles.fire((2, 0));
    run(&mut particles, 50);
    particles.stop(first);
    particles.fire((3, 0));
    for _ in 0..50 {
        particles.step();
        assert_eq!((at(&particles, 2.0), at(&particles, 3.0)), (10, 10));
    }
    assert_eq!(at(&particles, 1.0), 0);
}

#[test]
fn prewarming_is_the_same_as_having_run() {
    let falling = Layer::new().gravity(0.0, 50.0).life_between(0.5, 3.0).depth_between(1.0, 3.0);
    let layers = [falling, falling.population(30), falling.burst(9).every(0.7).delay(0.2)];
    let (mut cold, mut warm) =
        (start(Effect::new(&layers)), start(Effect::new(&layers).prewarm(2.0)));
    cold.fire((5, 5));
    warm.fire((5, 5));
    run(&mut cold, 120);
    assert!(warm.len() > 100 && warm.tick() == 0);
    for _ in 0..99 {
        assert_eq!(sprites(&warm), sprites(&cold));
        assert_eq!(warm.step(), cold.step());
    }
}

#[test]
fn prewarming_one_emitter_moves_no_other_particles() {
    let mut particles = start(effect(Layer::new().color_random()).prewarm(0.5).emitters(2));
    particles.fire((0, 0));
    let before = sprites(&particles);
    particles.fire((99, 0));
    assert_eq!((before.len(), particles.len()), (25, 50));
    assert_eq!(sprites(&particles)[..25], before);
}

#[test]
fn a_burst_by_hand_makes_that_many_of_every_layer_at_once() {
    let layers = [Layer::new(), Layer::new().offset(0.0, 1.0)];
    let mut particles = start(Effect::new(&layers));
    particles.burst((7, 8), 2);
    assert_eq!(places(&particles), [[7.0, 8.0], [7.0, 8.0], [7.0, 9.0], [7.0, 9.0]]);
    assert_eq!(census(&mut particles, 61)[59..], [4, 0]);
}
