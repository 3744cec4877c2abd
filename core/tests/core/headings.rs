//! The heading that `align` and `stretch` follow.

use pyrotick::{Collider, Force, Layer, Shape, Sprite, Sprites, Stateless, Vec2};

use crate::rig::*;

const ARROW: Layer = STILL.burst(1).life(60.0).shape(Shape::TRIANGLE).align();
const FLOOR: Collider = Collider::line(-9_000.0, 100.0, 9_000.0, 100.0);

fn heading(source: &impl Sprites) -> f64 {
    let mut headings = Vec::new();
    source.batches(&mut [Sprite::EMPTY; 4], |batch| {
        headings.extend(batch.posed_sprites().map(|(_, pose)| pose.rotation().to_degrees()));
    });
    assert_eq!(headings.len(), 1);
    headings[0]
}

#[test]
fn a_particle_that_drag_stops_keeps_its_heading() {
    let thrown = ARROW.direction(120.0).speed(200.0).drag(8.0);
    let streak = STILL.burst(1).life(60.0).shape(Shape::STREAK);
    for layer in [thrown, streak.direction(120.0).speed(200.0).drag(8.0)] {
        for tick_rate in [30, 60, 240] {
            let mut particles = play_at(layer, tick_rate, 0);
            for _ in 0..5 * tick_rate {
                particles.step();
                assert_near(heading(&particles), 120.0, 0.25);
            }
        }
        let effect = effect(layer);
        let stateless = Stateless::new(effect, vec![0; effect.stateless_words()]).unwrap();
        assert_near(heading(&stateless.at_tick(280)), 120.0, 0.25);
    }
}

#[test]
fn a_particle_that_sticks_keeps_its_heading_however_late_in_a_tick_it_lands() {
    for speed in (300..330).chain([5_000, 6_000]) {
        let layer = ARROW.direction(60.0).speed(speed.into()).offset(0.0, 20.0);
        let mut particles = play(with_colliders(layer, &[FLOOR.stick()]), 0);
        for _ in 0..30 {
            particles.step();
            assert_near(heading(&particles), 60.0, 0.05);
        }
    }
}

#[test]
fn a_particle_that_has_bounced_to_rest_lies_still() {
    let pulls = [30.0, 600.0, 4_000.0].map(|gravity| ARROW.gravity(0.0, gravity));
    let others = [
        ARROW.wind(0.0, 90.0),
        with_forces(ARROW, &[Force::attractor(0.0, 900.0, 600.0, f64::INFINITY)]),
    ];
    for (number, layer) in pulls.into_iter().chain(others).enumerate() {
        for restitution in [0.0, 0.3, 0.5, 0.7, 0.8, 0.9] {
            for height in [0.0, 13.0, 50.0, 77.7, 99.0] {
                let layer = layer.offset(0.0, height);
                let mut particles =
                    play(with_colliders(layer, &[FLOOR.bounce(restitution, 0.0)]), 3_200);
                let rested = heading(&particles);
                for _ in 0..60 {
                    particles.step();
                    let (now, [_, y]) = (heading(&particles), places(&particles)[0]);
                    assert!(
                        now == rested && y > 99.9,
                        "pull {number}, bounce {restitution}, from {height}: {now}° at {y}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_heading_is_right_from_the_first_tick() {
    const DOWN: &[Vec2] = &[Vec2::new(0.0, 0.0), Vec2::new(0.0, 200.0)];
    let orbit = Force::orbit([6.0; 2], [500.0; 2], None, 1.0);
    for (number, layer) in [
        with_forces(ARROW, &[Force::path(DOWN)]),
        with_forces(ARROW.direction(0.0), &[orbit]),
        with_forces(ARROW, &[Force::vortex(-500.0, 0.0, 6.0, f64::INFINITY)]),
        with_forces(ARROW, &[Force::gusts(0.0, 90.0, 0.2)]),
        with_forces(ARROW, &[Force::attractor(0.0, 90.0, 200.0, f64::INFINITY)]),
        ARROW.gravity(0.0, 90.0),
        ARROW.wind(0.0, 0.1),
    ]
    .into_iter()
    .enumerate()
    {
        // A population is born at the end of a tick, before it has moved at all.
        for layer in [layer, layer.population(1)] {
            let heading = heading(&play(layer, 1));
            assert!((heading - 90.0).abs() < 0.5, "case {number}: {heading}");
        }
    }
}
