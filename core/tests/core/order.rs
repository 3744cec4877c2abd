//! The order within a tick: particles move, collide, emit their children, and only then are removed.

use pyrotick::{Collider, Force, Layer, Trigger, Vec2};

use crate::rig::*;

const PARENT: Layer = STILL.name("parent").burst(1).life(9.0);
const CHILD: Layer = STILL.parent("parent").life(60.0);
const FLOOR: Collider = Collider::line(-900.0, 98.0, 900.0, 98.0);
const DOWNHILL: &[Vec2] = &[Vec2::new(0.0, 0.0), Vec2::new(30.0, 2_000.0)];

#[test]
fn a_collider_on_the_way_acts_before_the_bounds_do() {
    let falling = STILL.burst(100).life(5.0).velocity_y_between(300.0, 6_000.0);
    // From 90 px, the fastest land in the tick of their birth.
    for height in [0.0, 90.0] {
        let layer = falling.offset(0.0, height).bounds(-100.0, -9_000.0, 100.0, 100.0);
        for layer in [layer, layer.depth_between(1.0, 2.0), layer.life_forever()] {
            let stuck = places(&play(with_colliders(layer, &[FLOOR.stick()]), 60));
            assert_all_near(stuck.as_flattened(), [[0.0, 98.0]; 100].as_flattened(), 0.02);
            assert_eq!(play(with_colliders(layer, &[FLOOR]), 60).len(), 100);
        }
        let parent = with_colliders(layer.name("parent"), &[FLOOR.die()]);
        assert_eq!(lens(&family(&[parent, CHILD.burst(2)], 60)), [0, 200]);
    }
}

#[test]
fn a_collision_has_its_children_even_if_the_parent_then_leaves_the_bounds() {
    let parent = PARENT.velocity_x(6_000.0).velocity_y(4_000.0).bounds(-9.0, -9.0, 160.0, 200.0);
    let layers = [with_colliders(parent, &[FLOOR]), CHILD.burst(3).on(Trigger::Collision)];
    assert_eq!(lens(&family(&layers, 2)), [0, 3]);
}

#[test]
fn leaving_the_bounds_is_no_death_even_in_the_last_tick() {
    let parent = PARENT.velocity_x(600.0).life(0.5);
    for (edge, children) in [(295.0, 0), (305.0, 4)] {
        let layers = [parent.bounds(-9.0, -9.0, edge, 9.0), CHILD.burst(4)];
        assert_eq!(lens(&family(&layers, 40)), [0, children]);
    }
}

#[test]
fn the_first_touch_is_a_collision_whatever_carried_it_there_and_resting_is_none() {
    let flakes = PARENT.burst(10).life(20.0);
    let floor = [FLOOR.bounce(0.0, 0.0)];
    for (number, parent) in [
        with_colliders(flakes.wind(0.0, 200.0), &[FLOOR]),
        with_colliders(flakes.wind(0.0, 0.5).offset(0.0, 97.0), &[FLOOR]),
        with_colliders(with_forces(flakes, &[Force::gusts(0.0, 300.0, 0.5)]), &[FLOOR]),
        with_colliders(with_forces(flakes, &[Force::path(DOWNHILL)]), &[FLOOR]),
        with_colliders(flakes.gravity(0.0, 20.0), &floor),
        with_colliders(flakes.gravity(0.0, 9_000.0), &floor),
        with_colliders(with_forces(flakes, &[Force::attractor(0.0, 200.0, 500.0, 900.0)]), &floor),
    ]
    .into_iter()
    .enumerate()
    {
        let layers = [parent, CHILD.burst(5).on(Trigger::Collision)];
        assert_eq!(lens(&family(&layers, 900)), [10, 50], "case {number}");
    }
}

#[test]
fn sliding_from_one_collider_into_another_is_one_more_collision() {
    let corner = [FLOOR, Collider::line(200.0, -900.0, 200.0, 900.0)];
    let parent = with_colliders(PARENT.wind(100.0, 200.0), &corner);
    let particles = family(&[parent, CHILD.burst(1).on(Trigger::Collision)], 400);
    assert_all_near(
        places(&particles).as_flattened(),
        &[200.0, 98.0, 49.5, 98.0, 200.0, 98.0],
        1.0,
    );
}

#[test]
fn a_parent_that_lives_under_a_tick_has_its_children_where_it_died() {
    let fuse = PARENT.velocity_x(1_000.0);
    for life in [0.0, 0.001, 0.01] {
        for trigger in [Trigger::Birth, Trigger::Death] {
            let particles = family(&[fuse.life(life), CHILD.burst(50).on(trigger)], 1);
            assert_all_near(&xs(&particles), &[1_000.0 * life; 50], 0.01);
        }
    }
    let stream = PARENT.rate(6_000.0).duration(0.5).life(0.001);
    let short = CHILD.name("short").burst(2).life(0.0);
    let layers = [stream, short, STILL.parent("short").burst(3).life(9.0)];
    assert_eq!(lens(&family(&layers, 40)), [0, 0, 3_000 * 2 * 3]);
    let unlucky = PARENT.burst(100).life(0.05).life_variance(0.2);
    assert_eq!(lens(&family(&[unlucky, CHILD.burst(1)], 40)), [0, 100]);
}

#[test]
fn a_timer_runs_to_the_very_end_of_its_parents_life() {
    for (life, count) in [(0.0095, 10), (0.0245, 25), (0.1095, 110)] {
        let particles = family(&[PARENT.velocity_x(1_000.0).life(life), CHILD.rate(1_000.0)], 20);
        assert_all_near(&xs(&particles), &Vec::from_iter((0..count).map(f64::from)), 0.01);
    }
}

#[test]
fn children_lie_along_the_first_tick_of_whatever_places_their_parent() {
    const LINE: &[Vec2] = &[Vec2::new(0.0, 0.0), Vec2::new(3_000.0, 0.0)];
    const CURVE: &[Vec2] = &[LINE[0], Vec2::new(1_000.0, 0.0), Vec2::new(2_000.0, 0.0), LINE[1]];
    let (head, trail) = (PARENT.life(1.0), CHILD.rate(300.0));
    // The orbit starts at its top, and is so large that a tick of it is nearly straight.
    let pace = [(3_000.0_f64 / 2_000.0).to_degrees(); 2];
    let orbit = Force::orbit(pace, [2_000.0; 2], None, 1.0);
    for parent in [
        head.velocity_x(3_000.0),
        head.wind(6_000.0, 0.0).depth(2.0),
        with_forces(head, &[Force::path(LINE)]),
        with_forces(head, &[Force::bezier(CURVE)]),
        with_forces(head.direction(-90.0), &[orbit]),
    ] {
        let xs = xs(&family(&[trail, parent], 1));
        assert_all_near(&xs, &[0.0, 10.0, 20.0, 30.0, 40.0, 50.0], 0.4);
    }
}

#[test]
fn a_burst_by_hand_has_the_children_of_its_birth_at_once() {
    let layers = [PARENT.velocity_x(600.0), CHILD.burst(2).on(Trigger::Birth)];
    let mut particles = start(effect_of(&layers).spare(10));
    particles.burst((7, 0), 3);
    assert_eq!(xs(&particles), [7.0; 9]);
    particles.step();
    assert_eq!(lens(&particles), [3, 6]);
}
