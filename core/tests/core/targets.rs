//! Targets, and the other things that a game changes while an effect runs.

use pyrotick::{Area, Collider, Force, Layer, ParticleRun, World, shift_origin};

use crate::rig::*;

#[test]
fn every_particle_arrives_at_a_moving_target_from_wherever_it_was_fired() {
    let wild = Layer::new()
        .burst(40)
        .speed_between(0.0, 3_000.0)
        .gravity(0.0, 900.0)
        .wind(50.0, 0.0)
        .life(1.0);
    let layer = with_forces(wild, &[Force::turbulence(900.0, 50.0, 1.0), Force::seek(0.3, 0.8)]);
    let mut particles = start(effect(layer));
    let emitters = [(0, 0), (9_000, -7_000)].map(|place| particles.fire(place).unwrap());
    for tick in 1..=58 {
        for (emitter, y) in emitters.into_iter().zip([100, 200]) {
            assert!(particles.set_target(emitter, (5 * tick, y)));
        }
        particles.step();
        let all = places(&particles);
        let is_there = |(at, [x, y]): &(usize, &[f64; 2])| {
            (x - f64::from(5 * tick)).hypot(y - [100.0, 200.0][at / 40]) < 1.0
        };
        let there = all.iter().enumerate().filter(is_there).count();
        assert!(if tick < 40 { there == 0 } else { tick < 48 || there == 80 }, "{there} at {tick}");
    }
}

#[test]
fn particles_assemble_where_they_were_born() {
    let layer = STILL.burst(30).area(Area::disc(80.0)).life(2.0);
    let seek = [Force::seek_birthplace(0.2, 0.5)];
    let [still, back] =
        [0.0, 500.0].map(|speed| places(&play(with_forces(layer.speed(speed), &seek), 70)));
    assert_all_near(back.as_flattened(), still.as_flattened(), 0.01);
    assert!(still.iter().any(|[x, _]| x.abs() > 40.0));
}

#[test]
fn a_particle_is_held_past_walls_and_wind_until_it_is_released() {
    let layer = with_colliders(
        STILL.burst(1).life(2.0).gravity(0.0, 800.0).wind(60.0, 0.0),
        &[Collider::line(50.0, -9e3, 50.0, 9e3)],
    );
    let mut particles = start(
        effect(with_forces(layer, &[Force::seek(0.0, 0.25).release(0.5)])).target(100.0, 7.0),
    );
    particles.fire((0, 0));
    run(&mut particles, 45);
    assert_eq!(places(&particles), [[100.0, 7.0]]);
    run(&mut particles, 45);
    assert_all_near(&places(&particles)[0], &[130.0, 107.0], 11.0);
}

#[test]
fn each_particle_has_a_floor_of_its_own_wherever_it_is_fired() {
    let layer = with_colliders(
        Layer::new().burst(900).life(9.0).gravity(0.0, 900.0),
        &[Collider::floor(20.0, 60.0).bounce(0.3, 0.5)],
    );
    let mut particles = start(effect(layer));
    particles.fire((0, -500));
    particles.fire((70, 3_000));
    run(&mut particles, 30);
    shift_origin((0, 100), &mut [&mut particles]);
    run(&mut particles, 120);
    for (copy, top) in places(&particles).chunks(900).zip([-600.0, 2_900.0]) {
        assert_even(copy.iter().map(|[_, y]| y - top), 20.0, 60.0);
    }
}

#[test]
fn forces_act_from_the_target_as_it_is_now() {
    let layer = with_forces(
        STILL.population(1).life(9.0).forces_from_target(),
        &[Force::radial(-200.0, -200.0)],
    );
    let mut particles = start(effect(layer).target(1_000.0, 0.0));
    let emitter = particles.fire((0, 0)).unwrap();
    assert_eq!(particles.target(emitter), Some((1_000, 0).into()));
    run(&mut particles, 1);
    particles.set_target(emitter, (0, 5_000));
    run(&mut particles, 60);
    assert_all_near(&places(&particles)[0], &[0.0, 100.0], 4.0);
    shift_origin((0, 4_000), &mut [&mut particles]);
    assert_eq!(particles.target(emitter), Some((0, 1_000).into()));
}

#[test]
fn an_aimed_emitter_faces_its_target_and_a_layer_can_be_emitted_there() {
    let at_target = STILL.burst(1).emit_from_target().offset(10.0, 0.0);
    let layers = [STILL.burst(1).direction(0.0).speed(60.0), at_target, at_target.local_space()];
    let mut particles = start(effect_of(&layers).aimed());
    let emitter = particles.fire((100, 100)).unwrap();
    particles.set_target(emitter, (130, 140));
    run(&mut particles, 9);
    particles.set_target(emitter, (230, 140));
    particles.step();
    assert_all_near(
        places(&particles).as_flattened(),
        &[106.0, 108.0, 136.0, 148.0, 236.0, 148.0],
        0.02,
    );
}

#[test]
fn the_speed_of_a_launch_has_a_factor_apart_from_its_size() {
    let layer = STILL.burst(1).direction(0.0).speed(60.0).size(5.0);
    let mut particles = start(effect(layer).adjustable());
    let emitter = particles.fire((0, 0)).unwrap();
    assert!(particles.set_speed_factor(emitter, 2.5) && !particles.set_target(emitter, (1, 1)));
    run(&mut particles, 10);
    assert_all_near(&[xs(&particles)[0], sizes(&particles)[0]], &[25.0, 5.0], 0.02);
}

#[test]
fn particles_come_back_through_bounds_that_wrap() {
    let layer = STILL
        .burst(1)
        .life(9.0)
        .velocity_x(420.0)
        .velocity_y(-180.0)
        .bounds(-10.0, -20.0, 90.0, 30.0)
        .wrap();
    let mut particles = play(layer, 0);
    for tick in 1..200 {
        particles.step();
        let expected = [
            (7.0 * f64::from(tick) + 10.0) % 100.0 - 10.0,
            (20.0 - 3.0 * f64::from(tick)).rem_euclid(50.0) - 20.0,
        ];
        let [x, y] = places(&particles)[0];
        // An edge belongs to both sides.
        let off = |error: f64, side: f64| (error + 1.0).rem_euclid(side) - 1.0;
        assert!((-10.0..=90.0).contains(&x) && (-20.0..=30.0).contains(&y));
        assert_all_near(&[off(x - expected[0], 100.0), off(y - expected[1], 50.0)], &[0.0; 2], 0.1);
    }
}

#[test]
fn the_colliders_of_a_world_can_change_from_step_to_step() {
    let layer = with_colliders(
        STILL.burst(1).life(9.0).gravity(0.0, 600.0),
        &[Collider::world().bounce(0.0, 0.0)],
    );
    let mut particles = play(layer, 0);
    for floor in [50.0, 120.0] {
        let colliders = [Collider::line(-9.0, floor, 9.0, floor)];
        (0..60).for_each(|_| _ = particles.step_in(&World::new().colliders(&colliders)));
        assert_near(places(&particles)[0][1], floor, 0.05);
    }
}

#[test]
fn a_force_of_the_games_own_acts_on_the_layers_that_ask_for_it() {
    let one = STILL.population(1).life(9.0).offset(100.0, 0.0);
    let mut particles = family(&[one.game_force(4), one.game_force(1), one], 1);
    // A spring, whose tag is its frequency squared.
    let spring = |run: &mut ParticleRun<'_>| {
        (0..run.len()).for_each(|index| run.accelerate(index, -run.position(index) * run.tag()));
    };
    (0..60).for_each(|_| _ = particles.step_in(&World::new().force(&spring)));
    assert_all_near(&xs(&particles), &[100.0 * 2_f64.cos(), 100.0 * 1_f64.cos(), 100.0], 1.7);
}
