//! What goes with a rate: a first burst, limits to the living, pauses, random delays and older starts.

use pyrotick::{Area, Curve, Effect, Layer, Property};

use crate::rig::*;

fn counts(layer: Layer<'static>, ticks: u32) -> Vec<usize> {
    let mut particles = play(layer, 0);
    let counts = census(&mut particles, ticks);
    assert_eq!(particles.dropped(), 0);
    counts
}

#[test]
fn a_first_burst_comes_on_top_of_the_rate_after_the_delay() {
    let layer = STILL.rate(30.0).first_burst(20).delay(0.05).life(9.0);
    assert_eq!(counts(layer, 8), [0, 0, 0, 21, 21, 22, 22, 23]);
    assert_eq!(counts(layer.whole_ticks(), 8), [0, 0, 0, 20, 21, 21, 22, 22]);
}

#[test]
fn each_emitter_keeps_its_own_particles_within_the_limits() {
    for is_whole in [false, true] {
        let timed = |layer: Layer<'static>| if is_whole { layer.whole_ticks() } else { layer };
        let layers = [
            timed(STILL.rate(6_000.0).alive(0, 7).life(9.0)),
            timed(STILL.rate(0.001).alive(5, 9).life_between(0.5, 1.0)),
        ];
        let mut particles = start(Effect::new(&layers).emitters(3));
        for x in [0, 100, 200] {
            particles.fire((x, 0));
            run(&mut particles, 2);
        }
        // One that is not counted in whole ticks has the first birth of its rate too.
        let each = 7 + 5 + usize::from(!is_whole);
        let at = |x: f64| xs(&particles).iter().filter(|&&it| it == x).count();
        assert_eq!([0.0, 100.0, 200.0].map(at), [each; 3]);
        run(&mut particles, 60);
        let mean = census(&mut particles, 300).iter().sum::<usize>() as f64 / 300.0;
        // A place stays empty for one tick of the 45 that a particle lives on average.
        assert_near(mean, 3.0 * (7.0 + 5.0 * 44.0 / 45.0), 0.2);
        assert_eq!(particles.dropped(), 0);
    }
}

#[test]
fn a_pause_stops_the_rate_and_the_top_up() {
    let pulse = STILL.rate(60.0).cycle(0.5).pause(1.0).life_forever().capacity(999);
    let born = counts(pulse, 200);
    assert_eq!([29, 89, 119, 179, 189].map(|tick| born[tick]), [30, 30, 60, 60, 70]);
    let topped_up =
        counts(STILL.rate(0.001).whole_ticks().alive(4, 4).cycle(0.1).pause(0.9).life(0.3), 130);
    assert_eq!([0, 16, 20, 59, 60, 90, 120].map(|tick| topped_up[tick]), [4, 4, 0, 0, 4, 0, 4]);
}

#[test]
fn each_emitter_and_layer_draws_its_own_delay() {
    let layer = STILL.rate(60.0).duration(0.1).delay_between(1.0, 3.0).life(9.0).speed(60.0);
    let layers = [layer.direction(0.0), layer.direction(90.0)];
    let mut particles = start(Effect::new(&layers).emitters(1));
    let waits = (0..700).map(|_| {
        particles.clear();
        particles.fire((0, 0));
        run(&mut particles, 200);
        assert_eq!(lens(&particles), [6, 6]);
        let all = places(&particles);
        [200.0 - all[0][0], 200.0 - all[6][1]]
    });
    assert_even_together(waits, [[59.5, 180.5]; 2]);
}

#[test]
fn a_particle_that_starts_older_is_where_it_would_have_been() {
    let thrown = STILL
        .burst(1)
        .life(2.0)
        .speed(300.0)
        .direction(-60.0)
        .gravity(0.0, 400.0)
        .drag(1.5)
        .wind(20.0, 0.0)
        .spin(100.0)
        .size_end(40.0);
    let [older, waited] = [play(thrown.start_age(0.5), 10), play(thrown, 40)];
    assert_all_near(&places(&older)[0], &places(&waited)[0], 0.05);
    assert_eq!((sizes(&older), poses(&older)), (sizes(&waited), poses(&waited)));
    assert_eq!(counts(thrown.start_age(1.5), 31)[28..], [1, 1, 0]);
    assert_eq!(counts(thrown.start_age(2.5), 1), [0]);

    let steady = STILL.burst(900).life(9.0).speed(60.0).direction(0.0);
    assert_even(xs(&play(steady.start_age_between(0.0, 4.0), 1)), 0.5, 241.5);
    let halved = over_time(steady.start_age(2.0).cycle(1.0), Property::StartAge, &[0.5]);
    assert_near(xs(&play(halved, 1))[0], 61.0, 0.01);
}

#[test]
fn a_curve_that_is_drawn_per_cycle_is_shared_by_the_births_of_each() {
    let speeds =
        [Curve::over_time(Property::Speed, keys(&[1.0])).between([0.0; 2], [1.0, 2.0]).per_cycle()];
    let layer =
        STILL.burst(3).every(0.1).cycle(0.1).life(0.05).speed(60.0).direction(0.0).curves(&speeds);
    let mut particles = play(layer, 1);
    let drawn = (0..300).map(|_| {
        let volley = xs(&particles);
        assert_eq!(volley, [volley[0]; 3]);
        run(&mut particles, 6);
        volley[0]
    });
    assert_even(drawn, 1.0, 2.0);
    let over_life = [Curve::over_life(Property::Speed, keys(&[1.0])).per_cycle()];
    assert!(
        effect(STILL.curves(&over_life)).validate().unwrap_err().to_string().contains("per_cycle")
    );
}

#[test]
fn a_width_and_the_sides_of_an_area_have_curves_of_their_own() {
    let narrowed = play(over_life(STILL.burst(1).size(40.0), Property::Width, &[0.25]), 1);
    let (size, pose) = (sizes(&narrowed)[0], poses(&narrowed)[0]);
    assert_all_near(
        &[size * pose.across.x.to_f64(), size * pose.down.y.to_f64()],
        &[10.0, 40.0],
        0.01,
    );

    let boxed = STILL.burst(900).area(Area::rectangle(100.0, 100.0)).cycle(1.0);
    assert_even_together(
        places(&play(over_time(boxed, Property::AreaX, &[2.0]), 1)),
        [[-100.0, 100.0], [-50.0, 50.0]],
    );
    assert_even_together(
        places(&play(over_time(boxed, Property::AreaY, &[0.2]), 1)),
        [[-50.0, 50.0], [-10.0, 10.0]],
    );
}

#[test]
fn a_rate_in_whole_ticks_follows_its_curve() {
    let layer = over_time(
        STILL.rate(120.0).duration(1.0).life(9.0).whole_ticks(),
        Property::Rate,
        &[0.0, 1.0],
    );
    for (tick, count) in (1..).zip(counts(layer, 60)) {
        assert_near(count as f64, 60.0 * (f64::from(tick) / 60.0).powi(2) - 0.5, 0.51);
    }
}
