//! Drawing without a pool, against drawing with one.

use std::time::Duration;

use proptest::prelude::*;
use pyrotick::{Area, Effect, Force, Layer, Pose, Sprite, Sprites, Stateless};

use crate::rig::*;

fn all(sprites: &impl Sprites) -> Vec<(Sprite, Pose)> {
    let mut all = Vec::new();
    sprites.batches(&mut [Sprite::EMPTY; 50], |batch| all.extend(batch.posed_sprites()));
    all
}

#[track_caller]
fn assert_alike(stateless: &impl Sprites, pooled: &impl Sprites) {
    let (stateless, pooled) = (all(stateless), all(pooled));
    assert_eq!(stateless.len(), pooled.len());
    for ((one, one_pose), (other, other_pose)) in stateless.into_iter().zip(pooled) {
        assert_all_near(&floats(one.position), &floats(other.position), 0.5);
        assert_eq!((one.size, one.color, one_pose), (other.size, other.color, other_pose));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_shows_what_a_pool_would(
        births in prop::sample::select(vec![
            Layer::new().rate(170.3),
            Layer::new().rate(0.7).delay(0.3).duration(9.0),
            Layer::new().burst(150).every(0.77),
            Layer::new().burst(9).life_forever(),
        ]),
        looks in 0..3,
        (gravity, drag) in (prop_oneof![Just(0.0), -200.0..200.0], prop_oneof![Just(0.0), 0.0..3.0]),
        (seed, tick_rate, prewarm) in (any::<u64>(), prop::sample::select(&[30, 60, 240]), 0.0..1.0),
    ) {
        let is_immortal = births == Layer::new().burst(9).life_forever();
        let layer = if is_immortal { births } else { births.life_between(0.0, 6.0).gravity(9.0, gravity) };
        let layer = layer.speed_between(0.0, 1_000.0).drag(drag).wind(-20.0, 3.0).area(Area::disc(40.0));
        let layers = [Layer::new().burst(3), match looks {
            0 => layer,
            1 => layer.color_random().depth_between(1.0, 4.0),
            _ => layer.spin_between(0.0, 300.0).twinkle(0.5, 2.0).glow(2.0, 0.5).size_end(9.0),
        }];
        let effect = Effect::new(&layers).prewarm(prewarm);
        let stateless = Stateless::with_tick_rate(effect, vec![9; effect.stateless_words()], tick_rate).unwrap();
        let (stateless, mut pooled) = (stateless.seed(seed).origin((7, -5)), start_at(effect, tick_rate));
        pooled.restart(seed);
        pooled.fire((7, -5));
        for ticks in [0, 1, 17, 3 * tick_rate, 7 * tick_rate] {
            run(&mut pooled, ticks);
            assert_alike(&stateless.at_tick(pooled.tick()), &pooled);
        }
    }
}

#[test]
fn an_hour_in_and_between_ticks_it_is_still_the_same() {
    let layer =
        Layer::new().burst(4).every(0.7).life(3.5).gravity(0.0, 60.0).drag(0.5).color_random();
    let pooled = play(layer, 3_600 * 60 + 1);
    let stateless = Stateless::new(effect(layer), vec![0; effect(layer).stateless_words()])
        .unwrap()
        .origin((0, 0));
    assert_eq!(pooled.len(), 20);
    assert_alike(&stateless.at(Duration::from_micros(3_600_012_500)), &pooled.during_tick(0.75));
    assert_eq!(effect(layer.burst(2_000_000)).stateless_words(), effect(layer).stateless_words());
}

#[test]
fn what_needs_a_past_is_refused_by_name() {
    const SWAY: &[Force] = &[Force::sway(1.0, 1.0)];
    for (layer, name) in [
        (STILL.population(5), "population"),
        (STILL.bounds(0.0, 0.0, 9.0, 9.0), "bounds"),
        (STILL.forces(SWAY), "forces"),
        (STILL.trail(1.0, 1.0, 4), "trail"),
        (STILL.life_forever(), "life"),
        (STILL.capacity(3), "capacity"),
        (STILL.gravity(0.0, 9_000.0), "gravity"),
    ] {
        let error = Stateless::new(effect(layer), [0; 999]).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("layer 1: `{name}` makes particles depend on their past")),
            "{error}"
        );
    }
}
