//! Saving, restoring and replaying.

use proptest::prelude::*;
use pyrotick::{Area, Effect, Emitter, Layer, SnapshotError, Sprites, WhenFull};

use crate::rig::*;

fn save(particles: &Running<'_>) -> Vec<u32> {
    let mut snapshot = vec![0xdead_beef; particles.effect().snapshot_words()];
    let len = particles.save(&mut snapshot).unwrap();
    assert_eq!(len, particles.snapshot_len());
    snapshot.truncate(len);
    snapshot
}

fn any_layer() -> impl Strategy<Value = Layer<'static>> {
    let births = prop_oneof![
        (1.0..400.0).prop_map(|rate| Layer::new().rate(rate)),
        (1..30_u32, 0.02..0.3).prop_map(|(count, every)| Layer::new().burst(count).every(every)),
        (1..30_u32).prop_map(|count| Layer::new().burst(count).delay(0.05)),
        (1..30_u32).prop_map(|count| Layer::new().population(count)),
    ];
    (births, 0.0..0.4, 0..4, 0..60_u32).prop_map(|(layer, life, kind, capacity)| {
        let layer = layer.life_between(life / 2.0, life).area(Area::disc(9.0));
        match kind {
            0 => layer.gravity(0.0, 90.0).drag(1.0),
            1 => layer.color_random().depth_between(1.0, 3.0).wind(20.0, 0.0),
            2 => layer.capacity(capacity).when_full(WhenFull::ReplaceOldest),
            _ => layer.life_forever().capacity(capacity).bounds(-20.0, -20.0, 20.0, 20.0),
        }
    })
}

/// Does one of the things that a game can do between steps, and then steps.
fn act(particles: &mut Running<'_>, emitter: &mut Option<Emitter>, (action, x): (u8, i8)) {
    match (action, *emitter) {
        (0, _) => *emitter = particles.fire((x, 0)),
        (1, _) => particles.burst((0, x), 5),
        (2, _) => particles.set_wind((x, x)),
        (3, Some(emitter)) => _ = particles.stop(emitter),
        (4..8, Some(emitter)) => _ = particles.move_to(emitter, (x, 3)),
        _ => {}
    }
    particles.step();
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn rewinding_to_any_tick_and_replaying_gives_the_same_run(
        layers in prop::collection::vec(any_layer(), 1..4),
        actions in prop::collection::vec((0..12_u8, any::<i8>()), 40),
        seed in any::<u64>(),
    ) {
        let mut particles = start(Effect::new(&layers).emitters(3).spare(4));
        particles.restart(seed);
        let mut emitter = particles.fire((0, 0));
        let (mut saves, mut run) = (Vec::new(), Vec::new());
        for &action in &actions {
            saves.push((save(&particles), emitter));
            act(&mut particles, &mut emitter, action);
            run.push((particles.checksum(), sprites(&particles)));
        }
        for (tick, (snapshot, mut emitter)) in saves.into_iter().enumerate() {
            // In turn, the simulation that has run on and one that has never run.
            if tick % 2 == 1 {
                particles = start(Effect::new(&layers).emitters(3).spare(4));
            }
            particles.restore(&snapshot).unwrap();
            for (&action, expected) in actions.iter().zip(&run).skip(tick) {
                act(&mut particles, &mut emitter, action);
                prop_assert_eq!(&(particles.checksum(), sprites(&particles)), expected);
            }
        }
    }
}

#[test]
fn a_snapshot_grows_with_what_is_alive_and_not_with_the_capacity() {
    let len = |count, capacity| save(&play(STILL.burst(count).capacity(capacity), 1)).len();
    assert_eq!(len(10, 10), len(10, 100_000));
    assert_eq!(len(110, 200) - len(10, 200), 100 * 6);
}

#[test]
fn a_snapshot_that_does_not_fit_is_refused_and_changes_nothing() {
    const LAYER: Layer = Layer::new().rate(100.0);
    let good = save(&play(LAYER, 5));
    let mut other_version = good.clone();
    other_version[1] += 1;
    let mut particles = play(LAYER, 9);
    let before = save(&particles);
    for (snapshot, error) in [
        (save(&play(LAYER.capacity(7), 5)), SnapshotError::OtherShape),
        (save(&play(LAYER.speed(9.0), 5)), SnapshotError::OtherShape),
        (save(&play_at(LAYER, 30, 5)), SnapshotError::OtherShape),
        (other_version, SnapshotError::OtherVersion),
        (good[..good.len() - 1].to_vec(), SnapshotError::Damaged),
        (vec![0; 500], SnapshotError::Damaged),
        (Vec::new(), SnapshotError::Damaged),
    ] {
        assert_eq!(particles.restore(&snapshot), Err(error));
    }
    for bit in 0..32 * good.len() {
        let mut flipped = good.clone();
        flipped[bit / 32] ^= 1 << (bit % 32);
        assert!(particles.restore(&flipped).is_err(), "bit {bit}");
    }
    assert_eq!(save(&particles), before);
    let error = particles.save(&mut [0; 3]).unwrap_err().to_string();
    assert_eq!(error, format!("this snapshot needs {} words, but was given 3", before.len()));
}

#[test]
fn a_snapshot_keeps_the_part_of_a_tick_that_has_passed() {
    let mut particles = play(Layer::new(), 3);
    particles.advance(0.025);
    let (snapshot, shown) = (save(&particles), sprites(&particles));
    particles.advance(0.004);
    particles.restore(&snapshot).unwrap();
    assert_eq!(sprites(&particles), shown);
}

#[test]
fn a_made_up_name_does_not_reach_a_free_slot() {
    let mut particles = play(STILL.burst(1), 1);
    assert!((0..5).all(|generation| !particles.stop(Emitter::from_bits(generation << 32))));
}

#[test]
fn spare_room_holds_a_burst_beside_a_full_emitter() {
    let mut particles = start(effect(STILL.population(10)).spare(4));
    particles.fire((0, 0));
    particles.step();
    particles.burst((0, 0), 6);
    assert_eq!((particles.len(), particles.dropped()), (14, 2));
}

#[test]
fn a_moment_within_a_tick_lies_on_the_way() {
    let particles = play(Layer::new().burst(1).direction(0.0).speed(600.0), 2);
    let mut x = 0.0;
    particles.during_tick(0.25).for_each_sprite(|_, sprite| x = sprite.position.x.to_f64());
    assert_near(x, 12.5, 0.01);
}
