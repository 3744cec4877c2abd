use proptest::prelude::*;
use pyrotick::{Area, Layer, Rect};

use crate::rig::*;

const ONE: Layer = STILL.burst(1).life_forever();

/// The documented step, in f64.
#[derive(Clone, Copy, Debug)]
struct Model {
    speed: f64,
    degrees: f64,
    gravity: [f64; 2],
    wind: [f64; 2],
    drag: f64,
}

impl Model {
    /// Follows one particle for 10 s.
    fn assert_followed(self, tick_rate: u32, depth: Option<f64>) {
        let Self { speed, degrees, gravity, wind, drag } = self;
        let layer = ONE.speed(speed).direction(degrees).drag(drag);
        let layer = layer.gravity(gravity[0], gravity[1]).wind(wind[0], wind[1]);
        let mut particles = play_at(depth.map_or(layer, |depth| layer.depth(depth)), tick_rate, 0);

        let (dt, (sin, cos)) = (1.0 / f64::from(tick_rate), degrees.to_radians().sin_cos());
        let (mut place, mut velocity) = ([0.0; 2], [speed * cos, speed * sin]);
        for tick in 0..10 * tick_rate {
            for axis in 0..2 {
                velocity[axis] = (velocity[axis] + gravity[axis] * dt) / (1.0 + drag * dt);
                place[axis] += (velocity[axis] + wind[axis]) * dt / depth.unwrap_or(1.0);
            }
            particles.step();
            let [x, y] = places(&particles)[0];
            let off = (x - place[0]).hypot(y - place[1]);
            assert!(off <= 0.5, "{off} px off in tick {tick} at {tick_rate} Hz: {self:?}");
        }
    }
}

#[test]
fn motion_stays_within_half_a_pixel_of_f64_at_the_corners_of_the_promise() {
    for tick_rate in [30, 60, 240] {
        for (speed, degrees) in [(0.0, 0.0), (1_000.0, 90.0), (1_000.0, -90.0), (1_000.0, 217.3)] {
            for gravity in [[0.0, 0.0], [0.0, 200.0], [-0.3, -199.9]] {
                for drag in [0.0, 0.000_1, 0.01, 0.1, 3.0] {
                    let model = Model { speed, degrees, gravity, wind: [0.0; 2], drag };
                    model.assert_followed(tick_rate, None);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn motion_with_wind_and_depth_stays_within_half_a_pixel_of_f64(
        (speed, degrees) in (0.0..1_000.0, 0.0..360.0),
        gravity in [-200.0..200.0, -200.0..200.0],
        wind in [-300.0..300.0, -300.0..300.0],
        drag in prop_oneof![0.0..0.1, 0.0..3.0],
        depth in prop::sample::select(&[None, Some(1.0), Some(2.0), Some(4.0)]),
    ) {
        for tick_rate in [30, 60, 240] {
            Model { speed, degrees, gravity, wind, drag }.assert_followed(tick_rate, depth);
        }
    }
}

#[test]
fn a_symmetric_effect_stays_exactly_symmetric_under_drag() {
    for tick_rate in [30, 60, 240] {
        for layer in [ONE, ONE.depth(3.0)] {
            let fly = |degrees, side: f64| {
                let layer = layer.speed(333.0).direction(degrees).drag(2.7);
                let layer = layer.gravity(side * 7.0, side * 3.0).wind(side * 0.7, side * 11.0);
                places(&play_at(layer, tick_rate, 10 * tick_rate))[0]
            };
            assert_eq!(fly(22.5, 1.0), fly(202.5, -1.0).map(|part| -part));
        }
    }
}

#[test]
fn drag_brings_particles_to_rest_and_falls_to_gravity_over_drag() {
    let mut coasting = play(ONE.burst(99).speed(500.0).drag(3.0), 600);
    let rest = places(&coasting);
    run(&mut coasting, 600);
    assert_eq!(places(&coasting), rest);

    let x_after = |ticks| xs(&play(ONE.gravity(90.0, 0.0).drag(3.0), ticks))[0];
    assert_near(x_after(660) - x_after(600), 30.0, 0.01);
}

#[test]
fn speed_and_direction_fill_their_ranges_evenly() {
    let fan = ONE.burst(9_000).speed_between(75.0, 125.0);
    for (layer, directions) in
        [(fan, [-180.0, 180.0]), (fan.direction_between(-110.0, 30.0), [-110.0, 30.0])]
    {
        let polar = |[x, y]: [f64; 2]| [x.hypot(y), y.atan2(x).to_degrees()];
        let launches = places(&play(layer, 60)).into_iter().map(polar);
        assert_even_together(launches, [[75.0, 125.0], directions]);
    }
}

#[test]
fn a_velocity_adds_to_the_launch() {
    let layer = ONE.burst(9_000).speed(100.0).direction(0.0);
    let layer = layer.velocity_x_between(-20.0, 20.0).velocity_y_between(5.0, 45.0);
    assert_even_together(places(&play(layer, 60)), [[80.0, 120.0], [5.0, 45.0]]);
}

#[test]
fn depth_scales_size_speed_and_opacity_together() {
    let layer = ONE.burst(500).velocity_x(100.0).size(10.0).depth_between(1.0, 4.0);
    let particles = play(layer, 60);
    for sprite in sprites(&particles) {
        let nearness = sprite.position.x.to_f64() / 100.0;
        assert_near(sprite.size.to_f64(), 10.0 * nearness, 0.001);
        assert_near(sprite.color.alpha().into(), 255.0 * nearness, 0.51);
    }
    assert_even(xs(&particles), 25.0, 100.0);
}

#[test]
fn a_particle_dies_in_the_tick_that_it_crosses_any_bound() {
    let layer = ONE.speed(60.0).bounds(-3.0, -4.0, 5.0, 6.0);
    for (degrees, ticks) in [(180.0, 3), (270.0, 4), (0.0, 5), (90.0, 6)] {
        assert_eq!(census(&mut play(layer.direction(degrees), 0), 9).iter().sum::<usize>(), ticks);
    }
}

#[test]
fn a_particle_born_out_of_bounds_is_never_seen() {
    let layer = ONE.burst(2_000).area(Area::line(20.0, 0.0)).bounds(0.0, -1.0, 99.0, 1.0);
    assert_even(xs(&play(layer, 1)), 0.0, 10.0);
}

#[test]
fn the_fastest_particle_dies_at_the_edge_of_the_world_and_never_wraps() {
    let layer = ONE.velocity_x(6_000.0).gravity(30_000.0, 0.0).wind(6_000.0, 0.0);
    assert_eq!(xs(&play(layer, 160)), [32_000.0]);
    assert!(play(layer, 161).is_empty());
}

#[test]
fn forces_and_bounds_can_change_while_particles_fly() {
    let mut particles = play(ONE, 9);
    particles.set_wind((30, 0));
    particles.set_gravity((0, 120));
    run(&mut particles, 60);
    assert_all_near(&places(&particles)[0], &[30.0, 61.0], 0.001);
    particles.set_bounds(Rect::new(0.0, 0.0, 10.0, 10.0));
    assert_eq!(census(&mut particles, 1), [0]);
}

#[test]
fn the_vector_path_is_the_widest_that_the_processor_has() {
    #[cfg(target_arch = "x86_64")]
    let widest = if is_x86_feature_detected!("avx2") { "avx2" } else { "scalar" };
    #[cfg(not(target_arch = "x86_64"))]
    let widest = if cfg!(target_arch = "aarch64") { "neon" } else { "scalar" };
    assert_eq!(pyrotick::vector_path(), if cfg!(feature = "simd") { widest } else { "scalar" });
}
