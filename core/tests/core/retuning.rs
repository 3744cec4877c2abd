//! A running effect that takes a changed definition.

use pyrotick::{Collider, Color, Effect, Force, Layer};

use crate::rig::*;

const SNOW: Layer = Layer::new().rate(90.0).life_between(2.0, 3.0).speed_between(20.0, 60.0);

fn retuned(particles: &Running<'_>, effect: Effect<'static>) -> Running<'static> {
    particles.retuned(effect, vec![0xdead_beef; effect.words()]).unwrap()
}

#[test]
fn a_change_of_looks_goes_on_as_if_it_had_always_been_there() {
    let plain = SNOW.size_between(2.0, 5.0);
    for (old, new) in [
        (plain, plain),
        (plain, plain.color(Color::hex(0xff8000)).size_between(6.0, 9.0).glow(3.0, 0.5)),
        (plain.trail(0.2, 1.0, 5).spin(9.0), plain),
    ] {
        let mut changed = retuned(&play(old, 100), effect(new));
        let mut always = play(new, 100);
        for _ in 0..3 {
            assert_eq!(sprites(&changed), sprites(&always));
            run(&mut changed, 70);
            run(&mut always, 70);
        }
        assert_eq!(changed.dropped(), 0);
    }
}

#[test]
fn living_particles_obey_new_forces_and_colliders() {
    let before = play(STILL.burst(9).life(9.0), 20);
    let layer = with_forces(
        STILL.burst(9).life(9.0).gravity(0.0, 200.0).trail(0.2, 1.0, 4),
        &[Force::gusts(0.0, 0.0, 1.0)],
    );
    let mut after = retuned(
        &before,
        effect(with_colliders(layer, &[Collider::line(-9.0, 150.0, 9.0, 150.0).stick()])),
    );
    let heights = |particles: &Running<'_>| {
        let mut all = Vec::new();
        particles.for_each_particle(|sprite, _| all.push(sprite.position.y.to_f64()));
        all
    };
    run(&mut after, 60);
    assert_all_near(&heights(&after), &[100.0; 9], 2.0);
    run(&mut after, 60);
    assert_all_near(&heights(&after), &[150.0; 9], 0.05);
}

#[test]
fn layers_are_matched_by_name_and_a_smaller_one_keeps_its_youngest() {
    let [few, many] =
        [("few", 10.0), ("many", 60.0)].map(|(name, rate)| SNOW.name(name).rate(rate));
    let before = family(&[few, many], 60);
    assert_eq!(lens(&retuned(&before, effect_of(&[SNOW, many, few]))), [0, 60, 10]);
    let small = retuned(&before, effect_of(&[many.capacity(25)]));
    assert_eq!(places(&small), places(&before)[45..]);
}

#[test]
fn an_emitter_answers_to_its_handle_and_keeps_its_target() {
    let seeking = with_forces(SNOW, &[Force::seek(0.0, 1.0)]);
    let mut before = start(effect(seeking));
    let emitter = before.fire((5, 5)).unwrap();
    before.set_target(emitter, (70, 80));
    run(&mut before, 30);
    let after = retuned(&before, effect(seeking.size(9.0)));
    assert_eq!(
        (after.position(emitter), after.target(emitter)),
        (Some((5, 5).into()), Some((70, 80).into()))
    );
}

#[test]
fn an_effect_knows_when_a_change_would_not_show() {
    let stars = STILL.burst(50).life(f64::INFINITY);
    for (old, new, expected) in [
        (SNOW, SNOW.rate(9.0).speed(1.0), true),
        (stars, stars.color(Color::BLACK).gravity(0.0, 9.0), true),
        (stars, stars.burst(60), false),
        (SNOW.burst(9), SNOW.burst(9).speed(1.0), false),
        (SNOW, SNOW.life(f64::INFINITY), false),
    ] {
        assert_eq!(effect(new).can_go_on_from(&effect(old)), expected, "{new:?}");
    }
}
