//! Forces and colliders, against the same steps in f64.

use pyrotick::{Area, Collider, Force, Layer, Vec2, shift_origin};

use crate::rig::*;

type Pair = [f64; 2];

/// Launched at the start of a tick, so that every step is a whole one.
const ONE: Layer =
    Layer::new().population(1).life(60.0).offset(40.0, -30.0).direction(20.0).speed(70.0);

/// Holds `ONE` with `force` to the model whose velocity `change` takes a place, a velocity and a step.
fn assert_follows(force: Force<'static>, change: impl Fn(Pair, Pair, f64) -> Pair) {
    for tick_rate in [30, 60, 240] {
        let particles =
            play_at(with_forces(ONE.population(11), &[force]), tick_rate, 3 * tick_rate + 1);
        let (dt, (sin, cos)) = (1.0 / f64::from(tick_rate), 20_f64.to_radians().sin_cos());
        let (mut place, mut velocity) = ([40.0, -30.0], [70.0 * cos, 70.0 * sin]);
        for _ in 0..3 * tick_rate {
            velocity = change(place, velocity, dt);
            place = [place[0] + velocity[0] * dt, place[1] + velocity[1] * dt];
        }
        places(&particles).iter().for_each(|actual| assert_all_near(actual, &place, 0.2));
    }
}

fn pushed([vx, vy]: Pair, [x, y]: Pair, amount: f64) -> Pair {
    [vx + x / x.hypot(y) * amount, vy + y / x.hypot(y) * amount]
}

#[test]
fn accelerations_and_the_speed_limit_follow_their_models() {
    assert_follows(Force::radial(-90.0, -90.0), |place, velocity, dt| {
        pushed(velocity, place, -90.0 * dt)
    });
    assert_follows(Force::tangential(150.0, 150.0), |[x, y], velocity, dt| {
        pushed(velocity, [-y, x], 150.0 * dt)
    });
    for radius in [250.0, f64::INFINITY] {
        assert_follows(Force::attractor(100.0, 90.0, 120.0, radius), |[x, y], velocity, dt| {
            let way = [100.0 - x, 90.0 - y];
            pushed(velocity, way, 120.0 * (1.0 - way[0].hypot(way[1]) / radius).max(0.0) * dt)
        });
    }
    assert_follows(Force::speed_limit(25.0), |_, velocity, _| pushed([0.0; 2], velocity, 25.0));
    let mut falling = play(with_forces(ONE.gravity(0.0, 900.0), &[Force::speed_limit(120.0)]), 200);
    let before = places(&falling)[0][1];
    run(&mut falling, 60);
    assert_near(places(&falling)[0][1] - before, 120.0, 0.1);
}

#[test]
fn each_particle_has_its_own_acceleration_about_its_own_birthplace() {
    let layer = STILL.population(2_000).life(9.0).offset(10.0, 0.0);
    let mut particles = start(effect(with_forces(layer, &[Force::radial(0.0, 120.0)])));
    let emitter = particles.fire((500, 70)).unwrap();
    particles.step();
    particles.teleport(emitter, (900, 900));
    run(&mut particles, 60);
    assert_even(xs(&particles), 510.0, 510.0 + 120.0 * 61.0 / 120.0);
    assert!(places(&particles).iter().all(|[_, y]| *y == 70.0));
}

#[test]
fn a_vortex_keeps_the_radius_and_turns_less_farther_out() {
    for (radius, share) in [(f64::INFINITY, 1.0), (100.0, 0.25)] {
        let particles =
            play(with_forces(ONE.speed(0.0), &[Force::vortex(-10.0, -30.0, 200.0, radius)]), 601);
        let (sin, cos) = f64::to_radians(2_000.0 * share).sin_cos();
        assert_all_near(&places(&particles)[0], &[50.0 * cos - 10.0, 50.0 * sin - 30.0], 0.5);
    }
}

#[test]
fn an_orbit_round_the_offset_starts_in_its_launch_direction_and_changes_its_radius_over_life() {
    let orbit = Force::orbit([90.0; 2], [300.0; 2], Some([100.0; 2]), 0.5);
    for ticks in [0, 1, 100, 239] {
        let time = f64::from(ticks) / 60.0;
        let (radius, (sin, cos)) =
            (300.0 - 50.0 * time, (20.0 + 90.0 * time).to_radians().sin_cos());
        let particles = play(with_forces(ONE.life(4.0), &[orbit]), ticks + 1);
        assert_all_near(
            &places(&particles)[0],
            &[40.0 + radius * cos, radius * sin / 2.0 - 30.0],
            0.1,
        );
    }
}

#[test]
fn a_path_is_travelled_once_in_a_life_at_an_even_speed() {
    const CORNER: &[Vec2] = &[Vec2::new(5.0, 0.0), Vec2::new(95.0, 0.0), Vec2::new(95.0, 30.0)];
    let particles = play(with_forces(STILL.rate(7.0).life(2.0), &[Force::path(CORNER)]), 119);
    for (birth, place) in places(&particles).iter().enumerate() {
        let way = 119.0 - 60.0 * birth as f64 / 7.0;
        assert_all_near(place, &[5.0 + way.min(90.0), (way - 90.0).max(0.0)], 0.05);
    }
    // The usual cubic for a quarter of a circle.
    const ARC: &[Vec2] = &[
        Vec2::new(100.0, 0.0),
        Vec2::new(100.0, 55.2),
        Vec2::new(55.2, 100.0),
        Vec2::new(0.0, 100.0),
    ];
    let particles = play(with_forces(STILL.burst(1), &[Force::bezier(ARC)]), 20);
    assert_all_near(&places(&particles)[0], &[86.6, 50.0], 0.2);
}

#[test]
fn sway_stays_within_its_width_and_gusts_blow_one_way() {
    let layer = STILL.burst(50).life(60.0);
    let (mut swaying, mut blown) = (
        play(with_forces(layer, &[Force::sway(20.0, 1.0)]), 1),
        play(with_forces(layer, &[Force::gusts(60.0, 0.0, 0.5)]), 1),
    );
    let (mut widest, mut steps) = (0.0_f64, Vec::new());
    for _ in 0..1_200 {
        let before = xs(&blown)[0];
        swaying.step();
        blown.step();
        widest = xs(&swaying).iter().fold(widest, |widest, x| widest.max(x.abs()));
        steps.push(xs(&blown)[0] - before);
    }
    steps.sort_by(f64::total_cmp);
    assert!((30.0..=40.1).contains(&widest), "{widest}");
    assert!((0.0..0.05).contains(&steps[0]) && (0.8..=1.0).contains(&steps[1_199]));
}

#[test]
fn turbulence_moves_neighbours_together_and_pushes_no_way_on_the_whole() {
    let layer = STILL.burst(3_000).life(9.0).area(Area::line(6_000.0, 5_000.0));
    let (still, stirred) =
        (play(layer, 13), play(with_forces(layer, &[Force::turbulence(300.0, 100.0, 0.2)]), 13));
    let mut moves: Vec<_> =
        xs(&still).into_iter().zip(xs(&stirred)).map(|(from, to)| (from, to - from)).collect();
    moves.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mean = |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / 3_000.0;
    // At its full strength it would go 6.5 px.
    assert_near(mean(&mut moves.iter().map(|(_, way)| way.abs())), 2.6, 0.6);
    assert_near(mean(&mut moves.iter().map(|(_, way)| *way)), 0.0, 0.3);
    assert!(mean(&mut moves.windows(2).map(|pair| (pair[0].1 - pair[1].1).abs())) < 0.6);
}

#[test]
fn a_bounce_mirrors_the_rest_of_the_way_off_every_shape() {
    let layer = STILL.burst(1).life(9.0).velocity_x(60.0).velocity_y(6_000.0);
    // Each meets the particle's way at (2.5, 250), where it is level.
    for collider in [
        Collider::line(-9.0, 250.0, 9.0, 250.0),
        Collider::rectangle(0.0, 250.0, 5.0, 251.0),
        Collider::circle(2.5, 550.0, 300.0),
    ] {
        let end = |collider| places(&play(with_colliders(layer, &[collider]), 5))[0];
        assert_all_near(&end(collider.bounce(0.5, 0.2)), &[4.5, 125.0], 0.1);
        assert_all_near(&end(collider.stick()), &[2.5, 250.0], 0.05);
        assert_eq!(
            census(&mut play(with_colliders(layer, &[collider.die()]), 0), 5),
            [1, 1, 1, 0, 0]
        );
    }
    let beside = with_colliders(
        layer,
        &[Collider::line(3.0, 250.0, 9.0, 250.0), Collider::circle(0.0, 0.0, 9.0)],
    );
    assert_all_near(&places(&play(beside, 5))[0], &[5.0, 500.0], 0.01);
}

#[test]
fn nothing_leaks_out_of_a_pen_also_after_its_origin_has_shifted() {
    let corners = [(0.0, 100.0), (-90.0, -60.0), (90.0, -60.0), (0.0, 100.0)];
    let walls = [0, 1, 2].map(|i| {
        Collider::line(corners[i].0, corners[i].1, corners[i + 1].0, corners[i + 1].1)
            .bounce(0.8, 0.0)
    });
    let layer = Layer::new().burst(500).life(60.0).speed_between(0.0, 3_000.0).gravity(0.0, 400.0);
    let mut particles = play(with_colliders(layer, &walls), 100);
    shift_origin((1_000, 0), &mut [&mut particles]);
    run(&mut particles, 1_500);
    let is_inside =
        |[x, y]: &Pair| *y >= -60.0 && (x + 1_000.0).abs() <= (100.0 - y) * 90.0 / 160.0;
    assert_eq!(places(&particles).into_iter().filter(is_inside).count(), 500);
}
