//! Capacity, order and memory.

use proptest::prelude::*;
use pyrotick::{Color, Effect, Layer, Particles, SizeKey, WhenFull};

use crate::rig::*;

/// 12 births into room for 5, each at the x of its birth number.
fn overfill(choice: WhenFull, per_tick: u32) -> (Vec<f64>, u64) {
    let layer = STILL.rate(60.0 * f64::from(per_tick)).capacity(5).when_full(choice);
    let mut particles = start(effect(layer));
    let emitter = particles.fire((0, 0)).unwrap();
    let mut reported = 0;
    for tick in 1..=12 / per_tick {
        particles.move_to(emitter, (tick * per_tick, 0));
        reported += particles.step().dropped;
    }
    assert_eq!(reported, particles.dropped());
    (xs(&particles).iter().map(|x| x.round()).collect(), reported)
}

#[test]
fn a_full_pool_drops_the_new_or_replaces_the_oldest_and_counts_the_loss() {
    for per_tick in [1, 3, 12] {
        assert_eq!(overfill(WhenFull::DropNew, per_tick), (vec![0.0, 1.0, 2.0, 3.0, 4.0], 7));
        let newest = vec![7.0, 8.0, 9.0, 10.0, 11.0];
        assert_eq!(overfill(WhenFull::ReplaceOldest, per_tick), (newest, 7));
    }
}

#[test]
fn every_way_to_make_particles_obeys_the_choice_of_a_full_pool() {
    type Make = fn(&mut Running, i32);
    let fire: Make = |particles, x| _ = particles.fire((x, 0));
    let burst: Make = |particles, x| particles.burst((x, 0), 3);
    for (make, prewarm) in [(fire, 0.0), (fire, 0.5), (burst, 0.0)] {
        for (choice, kept) in [
            (WhenFull::DropNew, [1.0, 1.0, 1.0, 2.0]),
            (WhenFull::ReplaceOldest, [2.0, 3.0, 3.0, 3.0]),
        ] {
            let layer = STILL.burst(3).capacity(4).when_full(choice);
            let mut particles = start(effect(layer).prewarm(prewarm));
            (1..=3).for_each(|x| make(&mut particles, x));
            particles.step();
            assert_eq!((xs(&particles), particles.dropped()), (kept.to_vec(), 5));
        }
    }
}

#[test]
fn no_backlog_bursts_out_once_there_is_room() {
    for choice in [WhenFull::DropNew, WhenFull::ReplaceOldest] {
        let layer = STILL.rate(120.0).life_forever().capacity(50).when_full(choice);
        let mut particles = play(layer, 600);
        particles.clear();
        assert_eq!(census(&mut particles, 3), [2, 4, 6]);
        assert_eq!(particles.dropped(), 1_150);
    }
}

#[test]
fn replacing_keeps_the_very_particles_that_a_larger_pool_has() {
    let layer = Layer::new().burst(7).every(0.004).color_random().life(9.0);
    let all = sprites(&play(layer, 20));
    for room in [1, 10, 100] {
        let kept = sprites(&play(layer.capacity(room).when_full(WhenFull::ReplaceOldest), 20));
        assert_eq!(kept, all[all.len() - room as usize..]);
    }
}

#[test]
fn survivors_keep_their_draw_order() {
    let mut particles = play(STILL.burst(500).life_between(0.1, 1.0).color_random(), 1);
    let mut before = sprites(&particles);
    assert_eq!(before.len(), 500);
    while !before.is_empty() {
        particles.step();
        let after = sprites(&particles);
        before.retain(|sprite| after.contains(sprite));
        assert_eq!(before, after);
    }
}

#[test]
fn a_capacity_for_the_whole_effect_is_shared_in_proportion() {
    let layers = [STILL.burst(100), STILL.burst(300).offset(1.0, 0.0)];
    let mut particles = start(Effect::new(&layers).capacity(40));
    particles.fire((0, 0));
    particles.step();
    assert_eq!(xs(&particles), [vec![0.0; 10], vec![1.0; 30]].concat());
    assert_eq!((particles.capacity(), particles.dropped()), (40, 360));
}

#[test]
fn the_automatic_capacity_wastes_little() {
    assert_eq!(effect(STILL.rate(100.0).life(2.0)).room(), 201);
    assert_eq!(effect(STILL.burst(40).every(1.0).life(3.5)).room(), 160);
    assert_eq!(effect(STILL.population(1_000)).room(), 1_000);
    assert_eq!(effect(STILL.burst(37)).room(), 8 * 37);
    assert_eq!(effect(STILL.life_forever()).room(), 4_096);
}

#[test]
fn the_checksum_does_not_depend_on_spare_capacity() {
    let layer = Layer::new().color_random();
    assert_eq!(play(layer, 99).checksum(), play(layer.capacity(999), 99).checksum());
    assert_ne!(play(layer, 99).checksum(), play(layer.speed(50.01), 99).checksum());
}

#[test]
fn a_basic_particle_takes_24_bytes() {
    let shrink = [SizeKey::new(0.0, 1.0), SizeKey::new(1.0, 0.0)];
    let basic = Layer::new().speed_between(1.0, 9.0).life_between(1.0, 2.0).gravity(0.0, 9.0);
    let basic = basic.drag(1.0).size_over_life(&shrink).color(Color::hex(0xff8000));
    let bytes = |layer: Layer, room| 4 * effect(layer.capacity(room)).words();
    assert_eq!(bytes(basic, 1_000) - bytes(basic, 0), 24_000);
    assert_eq!(bytes(basic.color_random(), 1_000) - bytes(basic, 0), 28_000);
    assert!(bytes(basic, 0) < 400);
}

#[test]
fn any_owner_of_a_block_serves_and_a_block_can_be_used_again() {
    const EFFECT: Effect = Effect::new(&[Layer::new()]);
    fn checksum(block: impl AsRef<[u32]> + AsMut<[u32]>) -> u64 {
        let mut particles = Particles::new(&EFFECT, block).unwrap();
        particles.fire((0, 0));
        particles.advance(0.25);
        particles.checksum()
    }
    let mut used = play(Layer::new().rate(999.0).color_random(), 50).into_block();
    assert_eq!(checksum(&mut used[1..]), checksum([0; EFFECT.words()]));
    assert_eq!(checksum(used), play(Layer::new(), 15).checksum());
}

/// Round times meet the ticks and each other exactly, which is where one too many could be alive.
fn seconds() -> impl Strategy<Value = f64> {
    prop_oneof![0.001..2.0, (1..40).prop_map(|n| f64::from(n) / 20.0), 0.001..0.03]
}

fn emitting() -> impl Strategy<Value = Layer<'static>> {
    prop_oneof![
        (0.1..2_000.0).prop_map(|rate| STILL.rate(rate)),
        (1..300_u32).prop_map(|rate| STILL.rate(rate.into())),
        (0..50_u32).prop_map(|count| STILL.burst(count)),
        (1..5_u32, seconds()).prop_map(|(count, every)| STILL.burst(count).every(every)),
        (0..50_u32).prop_map(|count| STILL.population(count)),
    ]
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn the_automatic_capacity_never_drops_a_particle(
        layer in emitting(),
        (life, shortest) in (seconds(), prop_oneof![Just(1.0), 0.0..1.0]),
        duration in prop::option::of((seconds(), any::<bool>())),
        tick_rate in prop_oneof![1..9_u32, Just(60), 1..250_u32],
        gaps in prop::collection::vec(0..20_u32, 1..4),
        prewarm in prop_oneof![Just(0.0), seconds()],
    ) {
        let layer = match (layer.life_between(life * shortest, life), duration) {
            (layer, Some((duration, true))) => layer.duration(duration).life_forever(),
            (layer, Some((duration, false))) => layer.duration(duration),
            (layer, None) => layer,
        };
        let effect = effect(layer).emitters(gaps.len() as u32).prewarm(prewarm);
        let mut particles = start_at(effect, tick_rate);
        for gap in gaps {
            particles.fire((0, 0)).unwrap();
            run(&mut particles, gap);
        }
        run(&mut particles, 5 * tick_rate);
        prop_assert_eq!(particles.dropped(), 0);
    }
}
