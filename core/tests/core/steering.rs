//! Emitters that are moved and turned, and a world whose origin is shifted.

use pyrotick::{Angle, Area, Force, Layer, Vec2, shift_origin};

use crate::rig::*;

/// Moves an emitter to the right at `speed` for a second, over frames of these lengths in turn.
fn dragged(layer: Layer<'static>, speed: f64, frames: &[f64]) -> Running<'static> {
    let (mut particles, mut time) = (start(effect(layer)), 0.0);
    let emitter = particles.fire((0, 0)).unwrap();
    for frame in frames.iter().cycle() {
        time += frame;
        particles.move_to(emitter, (speed * time, 0.0));
        particles.advance(*frame);
        if time > 1.0 {
            break;
        }
    }
    particles.stop(emitter);
    particles.step();
    particles
}

const FRAMES: [&[f64]; 6] = [
    &[1.0 / 24.0],
    &[1.0 / 60.0],
    &[1.0 / 75.0],
    &[1.0 / 144.0],
    &[0.001],
    &[0.003, 0.04, 0.0, 0.011],
];

#[test]
fn births_are_evenly_spaced_at_any_frame_rate() {
    for frames in FRAMES {
        let xs = xs(&dragged(STILL.rate(60.0).life(9.0), 600.0, frames));
        assert_all_near(
            &xs[..60],
            &Vec::from_iter((0..60).map(|birth| f64::from(10 * birth))),
            0.01,
        );
    }
}

#[test]
fn an_inherited_velocity_is_the_same_at_any_frame_rate() {
    for frames in FRAMES {
        let mut particles =
            dragged(STILL.rate(60.0).life(9.0).inherit_velocity(1.0), 100.0, frames);
        let before = xs(&particles);
        run(&mut particles, 60);
        let speeds = Vec::from_iter(xs(&particles).iter().zip(before).map(|(to, from)| to - from));
        assert_all_near(&speeds[..60], &[100.0; 60], 0.02);
    }
}

#[test]
fn all_that_is_measured_from_the_emitter_turns_with_it() {
    const BEND: &[Vec2] =
        &[Vec2::new(9.0, 0.0), Vec2::new(90.0, 0.0), Vec2::new(90.0, 70.0), Vec2::new(0.0, 50.0)];
    let base = Layer::new().burst(19).life(1.0).offset(20.0, 5.0).area(Area::rectangle(30.0, 10.0));
    for (number, layer) in [
        base.speed(0.0).velocity_x(600.0),
        base.velocity_x_between(-50.0, 90.0).velocity_y_between(10.0, 200.0),
        base.rate(40.0).velocity_y(100.0).spin(90.0),
        with_forces(base, &[Force::path(BEND)]),
        with_forces(base, &[Force::bezier(BEND)]),
        with_forces(base, &[Force::attractor(200.0, -40.0, 300.0, 500.0)]),
        with_forces(base, &[Force::vortex(-60.0, 30.0, 200.0, f64::INFINITY)]),
        with_forces(base, &[Force::orbit([90.0, 200.0], [40.0, 80.0], None, 0.4)]),
    ]
    .into_iter()
    .enumerate()
    {
        for degrees in [90.0, -37.0, 180.0] {
            let mut turned = start(effect(layer));
            let emitter = turned.fire((0, 0)).unwrap();
            turned.set_turn(emitter, Angle::degrees(degrees));
            run(&mut turned, 40);
            let (sin, cos) = f64::to_radians(degrees).sin_cos();
            let expected = places(&play(layer, 40))
                .into_iter()
                .flat_map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]);
            println!("case {number}, turned by {degrees}");
            assert_all_near(places(&turned).as_flattened(), &Vec::from_iter(expected), 0.1);
        }
    }
}

#[test]
fn a_turn_leaves_gravity_and_earlier_births_as_they_are() {
    const LINE: &[Vec2] = &[Vec2::new(0.0, 0.0), Vec2::new(60.0, 0.0)];
    let mut particles =
        start(effect(with_forces(STILL.rate(2.0).wind(0.0, 6.0), &[Force::path(LINE)])));
    let emitter = particles.fire((0, 0)).unwrap();
    run(&mut particles, 10);
    particles.set_turn(emitter, Angle::LEFT);
    run(&mut particles, 40);
    assert_all_near(places(&particles).as_flattened(), &[50.0, 5.0, -20.0, 2.0], 0.02);
}

#[test]
fn gusts_and_eddies_stay_in_the_world_however_far_its_origin_is_shifted() {
    for force in [Force::gusts(300.0, 40.0, 0.5), Force::turbulence(400.0, 70.0, 0.5)] {
        let layer = with_forces(Layer::new().burst(40).life(9.0), &[force]);
        let (mut shifted, mut twin) = (play(layer, 10), play(layer, 10));
        let origin = Vec2::new(10_000.03, -777.7);
        shift_origin(origin, &mut [&mut shifted]);
        run(&mut shifted, 40);
        run(&mut twin, 40);
        let back =
            Vec::from_iter(sprites(&shifted).iter().map(|sprite| floats(sprite.position + origin)));
        assert_eq!(back, places(&twin));

        // Two ways to the same place, far beyond what one position can hold.
        let [one, other] = [(20_000, 5), (12_500, 8)].map(|(stride, count)| {
            let mut particles = start(effect(layer));
            (0..count).for_each(|_| shift_origin((stride, 0), &mut [&mut particles]));
            shift_origin((50, 0), &mut [&mut particles]);
            particles.fire((0, 0));
            run(&mut particles, 40);
            places(&particles)
        });
        let mut nearer = start(effect(layer));
        (0..5).for_each(|_| shift_origin((20_000, 0), &mut [&mut nearer]));
        nearer.fire((50, 0));
        run(&mut nearer, 40);
        assert_eq!(one, other);
        assert_eq!(one, Vec::from_iter(places(&nearer).iter().map(|[x, y]| [x - 50.0, *y])));
    }
}
