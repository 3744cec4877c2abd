//! Moving, stopping and firing emitters, and keeping them apart.

use pyrotick::{Effect, Layer, SizeKey, Vec2};

use crate::rig::*;

#[test]
fn an_emitter_moved_100_px_leaves_10_births_10_px_apart_with_staggered_ages() {
    // It falls 10 px and grows by 10 px in a tick, so both tell its age.
    let growth = [SizeKey::new(0.0, 0.0), SizeKey::new(1.0, 1.0)];
    let layer = STILL.rate(600.0).velocity_y(600.0).life(0.1).size(60.0).size_over_life(&growth);
    let mut particles = start(effect(layer));
    let emitter = particles.fire((0, 0)).unwrap();
    assert!(particles.move_to(emitter, (100, 0)));
    particles.step();
    assert_eq!(particles.len(), 10);
    for (birth, (place, size)) in (0..).zip(places(&particles).iter().zip(sizes(&particles))) {
        let tenths = f64::from(birth);
        assert_all_near(place, &[10.0 * tenths, 10.0 - tenths], 0.01);
        assert_near(size, 10.0 - tenths, 0.05);
    }
}

#[test]
fn a_teleport_leaves_none_on_the_way() {
    let mut particles = start(effect(STILL.rate(600.0)));
    let emitter = particles.fire((0, 0)).unwrap();
    particles.step();
    particles.move_to(emitter, (50, 0));
    assert!(particles.teleport(emitter, (100, 0)));
    particles.step();
    assert_eq!(xs(&particles), [[0.0; 10], [100.0; 10]].concat());
    assert_eq!(particles.position(emitter), Some(Vec2::from((100, 0))));
}

#[test]
fn stopping_an_emitter_lets_its_particles_live() {
    let mut particles = start(effect(STILL.rate(60.0).life(0.1)));
    let emitter = particles.fire((0, 0)).unwrap();
    run(&mut particles, 3);
    assert!(particles.stop(emitter));
    assert_eq!(census(&mut particles, 7), [3, 3, 3, 2, 1, 0, 0]);
}

#[test]
fn clearing_removes_the_particles_and_lets_the_emitter_go_on() {
    let mut particles = play(STILL.rate(60.0), 9);
    particles.clear();
    assert!(particles.is_empty() && !particles.is_finished());
    assert_eq!(census(&mut particles, 2), [1, 2]);
}

#[test]
fn firing_a_one_shot_again_while_it_lives_shows_both() {
    let mut particles = play(STILL.burst(20), 30);
    particles.fire((9, 0));
    particles.step();
    assert_eq!(xs(&particles), [[0.0; 20], [9.0; 20]].concat());
    run(&mut particles, 30);
    assert_eq!(xs(&particles), [9.0; 20]);
}

fn finishing_ticks(particles: &mut Running<'_>) -> Vec<u32> {
    (1..=999).filter(|_| particles.step().finished).collect()
}

#[test]
fn finished_comes_once_after_the_last_death_and_never_between_two_births() {
    // Births at 1, 2 and 3 s, with nothing alive before or between them.
    let mut particles = start(effect(STILL.rate(1.0).delay(1.0).duration(2.1).life(0.5)));
    assert_eq!(finishing_ticks(&mut particles), [0; 0], "nothing has been fired");
    for _ in 0..2 {
        particles.fire((0, 0));
        assert!(!particles.is_finished());
        assert_eq!(finishing_ticks(&mut particles), [211]);
        assert!(particles.is_finished());
    }
}

#[test]
fn finished_waits_for_every_layer_and_for_an_endless_emitter_to_be_stopped() {
    let layers = [STILL.burst(1).life(0.1), STILL.burst(1).delay(2.0)];
    let mut particles = start(Effect::new(&layers));
    particles.fire((0, 0));
    assert_eq!(finishing_ticks(&mut particles), [181]);

    let mut endless = play(STILL.rate(0.1), 0);
    assert_eq!(finishing_ticks(&mut endless), [0; 0]);
    endless.stop_all();
    assert_eq!(finishing_ticks(&mut endless), [1]);
}

const VARIED: Layer = Layer::new().life_between(0.2, 1.0).size_between(1.0, 9.0).color_random();

#[test]
fn a_second_emitter_changes_nothing_in_the_first() {
    for layer in [VARIED, VARIED.population(40), VARIED.burst(9).every(0.1)] {
        let [mut alone, mut together] = [(); 2].map(|()| start(effect(layer).emitters(2)));
        alone.fire((0, 0));
        together.fire((0, 0));
        together.fire((1_000, 0));
        run(&mut alone, 99);
        run(&mut together, 99);
        let (first, second): (Vec<_>, _) =
            sprites(&together).into_iter().partition(|sprite| sprite.position.x.floor() < 500);
        assert_eq!(first, sprites(&alone));
        assert!(first.len() > 20 && second.len() > 20);
    }
}

#[test]
fn emitters_and_layers_that_start_together_differ() {
    let layers = [Layer::new().burst(50); 2];
    let mut particles = start(Effect::new(&layers));
    particles.fire((0, 0));
    particles.fire((0, 0));
    run(&mut particles, 30);
    let distinct: std::collections::HashSet<_> = sprites(&particles).into_iter().collect();
    assert_eq!(distinct.len(), 200);
}

#[test]
fn the_seed_decides_everything() {
    let mut particles = play(VARIED, 40);
    let first = (particles.checksum(), sprites(&particles));
    let mut replay = |seed| {
        particles.set_gravity((0, 99));
        particles.restart(seed);
        particles.fire((0, 0));
        run(&mut particles, 40);
        (particles.checksum(), sprites(&particles))
    };
    let other = replay(1);
    assert!(other.0 != first.0 && other.1 != first.1);
    assert_eq!(replay(0), first);
}

#[test]
fn firing_is_refused_while_every_emitter_is_busy() {
    let mut particles = start(effect(STILL.duration(0.5)).emitters(2));
    assert_eq!([(); 3].map(|()| particles.fire((0, 0)).is_some()), [true, true, false]);
    run(&mut particles, 29);
    assert_eq!(particles.fire((0, 0)), None);
    particles.step();
    assert!(particles.fire((0, 0)).is_some());
}

#[test]
fn a_stale_handle_is_refused_and_leaves_its_successor_alone() {
    let endings: [fn(&mut Running); 3] = [|it| it.stop_all(), |it| it.restart(0), |it| run(it, 60)];
    for end in endings {
        let mut particles = start(effect(STILL.duration(1.0)).emitters(1));
        let stale = particles.fire((0, 0)).unwrap();
        end(&mut particles);
        let fresh = particles.fire((5, 5)).unwrap();
        assert!(!particles.move_to(stale, (9, 9)) && !particles.teleport(stale, (9, 9)));
        assert!(!particles.stop(stale));
        assert_eq!(particles.position(stale), None);
        assert_eq!(particles.position(fresh), Some(Vec2::from((5, 5))));
    }
}
