//! Particles that collide with each other.

use pyrotick::{Aim, Area, Collider, Layer};

use crate::rig::*;

const BIN: [Collider; 3] = [
    Collider::line(-70.0, -900.0, -70.0, 200.0),
    Collider::line(70.0, -900.0, 70.0, 200.0),
    Collider::line(-900.0, 200.0, 900.0, 200.0).bounce(0.2, 0.5),
];
const FALLING: Layer = Layer::new().gravity(0.0, 600.0).life(f64::INFINITY);

fn least_distance(all: &[[f64; 2]]) -> f64 {
    let pairs = all
        .iter()
        .enumerate()
        .flat_map(|(at, a)| all[..at].iter().map(move |b| (a[0] - b[0]).hypot(a[1] - b[1])));
    pairs.fold(f64::MAX, f64::min)
}

#[test]
fn two_discs_that_meet_head_on_keep_their_share_of_the_speed() {
    for bounce in [0.0, 0.5, 1.0] {
        let pair = Layer::new()
            .burst(2)
            .even()
            .area(Area::line(100.0, 0.0))
            .launch(Aim::Inward)
            .speed(60.0)
            .life(9.0);
        // They touch after 40 ticks, 10 px from the middle.
        let end = 10.0 + 60.0 * bounce;
        assert_all_near(&xs(&play(pair.collide(10.0, bounce, 0.0), 100)), &[-end, end], 1.5);
    }
}

#[test]
fn balls_stack_in_a_bin_and_come_to_rest() {
    for layer in [FALLING.burst(120), FALLING.burst(120).speed(0.0), FALLING.rate(60.0).total(120)]
    {
        let mut particles = play(with_colliders(layer.collide(5.0, 0.3, 0.3), &BIN), 500);
        let settled = places(&particles);
        run(&mut particles, 30);
        assert_eq!(places(&particles), settled);
        assert!(
            settled.len() == 120 && least_distance(&settled) > 9.0,
            "{}",
            least_distance(&settled)
        );
        assert!(
            settled.iter().all(|[x, y]| x.abs() < 65.1 && *y < 195.1),
            "they keep their rims inside"
        );
        // Discs at random fill about four fifths of a bin, which makes this one 84 px deep.
        assert_near(200.0 - settled.iter().map(|[_, y]| y).sum::<f64>() / 120.0, 42.0, 6.0);
    }
}

#[test]
fn sand_makes_a_pile_that_is_steeper_with_more_friction() {
    let [smooth, rough] = [0.1, 1.0].map(|friction| {
        let stream =
            FALLING.rate(100.0).total(400).area(Area::line(12.0, 0.0)).speed(60.0).direction(90.0);
        let all = places(&play(with_colliders(stream.collide(2.0, 0.0, friction), &BIN[2..]), 500));
        200.0 - all.iter().map(|[_, y]| y).sum::<f64>() / 400.0
    });
    // The grains make a triangle of about 6,300 px², whose centre is 20 px up if its sides slope by 30 degrees.
    assert!(
        smooth > 8.0 && rough > smooth + 2.0 && (17.0..35.0).contains(&rough),
        "{smooth} and {rough}"
    );
}

#[test]
fn a_pile_falls_once_what_bore_it_is_gone() {
    let layer = with_colliders(FALLING.burst(40).collide(5.0, 0.0, 0.5), &[Collider::world()]);
    let mut particles = play(layer, 0);
    (0..300).for_each(|_| _ = particles.step_in(&pyrotick::World::new().colliders(&BIN)));
    assert!(places(&particles).iter().all(|[_, y]| *y < 200.0));
    run(&mut particles, 60);
    assert!(places(&particles).iter().all(|[_, y]| *y > 300.0));
}
