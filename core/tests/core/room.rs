//! The automatic capacity, how a given one is shared, and the counts of what is lost.

use pyrotick::{
    Area, Collider, Effect, Force, Layer, Shape, Sprites, Stateless, Trigger, WhenFull,
};

use crate::rig::*;

const PARENT: Layer = Layer::new().name("parent");
const CHILD: Layer = Layer::new().parent("parent");
const FLOOR: Collider = Collider::line(-9_000.0, 400.0, 9_000.0, 400.0);

fn fired(effect: Effect<'_>, ticks: u32) -> Running<'_> {
    let mut particles = start(effect);
    particles.fire(effect.origin_point());
    run(&mut particles, ticks);
    particles
}

fn dropped(particles: &Running<'_>) -> Vec<u64> {
    particles.layer_counts().map(|layer| layer.dropped).collect()
}

#[test]
fn the_automatic_capacity_holds_the_children_of_bounces_and_early_rebirths() {
    let (ball, bounces) =
        (PARENT.rate(10.0).gravity(0.0, 900.0).life(3.0), CHILD.burst(6).on(Trigger::Collision));
    let crowd = PARENT.population(100).life(5.0);
    let (framed, births) =
        (crowd.bounds(0.0, 0.0, 800.0, 600.0), CHILD.burst(5).on(Trigger::Birth));
    let pen = [
        [0.0, 0.0, 800.0, 0.0],
        [800.0, 0.0, 800.0, 600.0],
        [0.0, 600.0, 800.0, 600.0],
        [0.0, 0.0, 0.0, 600.0],
    ]
    .map(|[x1, y1, x2, y2]| Collider::line(x1, y1, x2, y2).bounce(1.0, 0.0));
    for (number, layers) in [
        [with_colliders(ball, &[FLOOR.bounce(0.7, 0.0)]), bounces],
        [with_colliders(ball.burst(50).life(9.0), &[FLOOR.bounce(0.9, 0.0)]), bounces.life(4.0)],
        [with_colliders(ball.speed(3_000.0).life(9.0), &pen), bounces],
        [with_colliders(crowd.life_forever().speed(2_000.0), &pen), bounces],
        [framed.speed(1_500.0), births],
        [framed.speed(0.0).gravity(0.0, 9_000.0), births],
        [framed.direction(90.0).speed(400.0).offset(0.0, 280.0), births],
        [framed.life_forever().wind(-3_000.0, 0.0), CHILD.rate(20.0)],
        [with_forces(framed, &[Force::radial(9_000.0, 9_000.0)]), births],
        [with_colliders(crowd.direction(90.0).speed(1_500.0), &[FLOOR.die()]), CHILD.burst(5)],
        [PARENT.burst(100), CHILD.burst(100).life_forever()],
    ]
    .into_iter()
    .enumerate()
    {
        let particles = fired(effect_of(&layers), 600);
        assert_eq!(dropped(&particles), [0, 0], "case {number}");
        assert!(particles.capacity() < 1 << 17, "case {number}: {}", particles.capacity());
    }
}

#[test]
fn a_population_that_falls_slowly_is_not_given_room_for_a_rebirth_in_every_tick() {
    let snow = PARENT
        .population(1_000)
        .life(30.0)
        .direction(90.0)
        .speed(100.0)
        .area(Area::line(800.0, 0.0));
    let layers = [snow.bounds(0.0, -10.0, 800.0, 600.0), CHILD.burst(1).on(Trigger::Birth)];
    assert_eq!(effect_of(&layers).origin(400.0, 0.0).room(), 1_000 + 2 * 1_000);
}

#[test]
fn a_small_capacity_leaves_every_layer_some_room() {
    let layers =
        [PARENT.rate(1.0), CHILD.burst(200), Layer::new().burst(1), Layer::new().rate(9_000.0)];
    for capacity in (4..60).chain([600, 5_000]) {
        let particles = start(effect_of(&layers).capacity(capacity));
        assert!(particles.layer_counts().all(|layer| layer.capacity > 0), "of {capacity}");
        assert_eq!(particles.capacity(), capacity as usize);
    }
    let particles = fired(effect_of(&layers[..2]).capacity(50), 70);
    assert_eq!((lens(&particles), dropped(&particles)), (vec![1, 48], vec![0, 152]));
}

#[test]
fn each_layer_counts_what_it_loses_through_a_snapshot() {
    let layers = [
        STILL.burst(9).capacity(4),
        STILL.burst(3),
        STILL.rate(60.0).life(9.0).capacity(7).when_full(WhenFull::ReplaceOldest),
        STILL.population(10).life(0.1).capacity(8),
    ];
    let mut particles = fired(effect_of(&layers), 20);
    let mut snapshot = vec![0; particles.snapshot_len()];
    particles.save(&mut snapshot).unwrap();
    assert_eq!(particles.step().dropped, 1);
    particles.restore(&snapshot).unwrap();
    assert_eq!((dropped(&particles), particles.dropped()), (vec![5, 0, 13, 2], 20));
}

#[test]
fn a_fire_with_no_free_emitter_is_counted() {
    let mut particles = start(effect(STILL).emitters(2));
    let outcomes = [0; 5].map(|x| (particles.can_fire(), particles.fire((x, 0)).is_some()));
    assert_eq!(
        outcomes,
        [(true, true), (true, true), (false, false), (false, false), (false, false)]
    );
    assert_eq!((particles.refused(), particles.dropped(), dropped(&particles)), (3, 3, vec![0]));
}

#[test]
fn a_prewarm_that_skips_the_long_dead_ends_as_running_through_them_does() {
    let rocket = PARENT.rate(7.0).life_between(0.3, 0.9).life_variance(0.1);
    let star = CHILD.name("star").burst(5).life_between(0.2, 1.1);
    for layers in [
        &[
            Layer::new().rate(90.5).life_between(0.1, 1.5),
            Layer::new().burst(9).every(0.7).delay(1.0),
        ][..],
        &[rocket, star, Layer::new().parent("star").rate(20.0)],
        &[PARENT.burst(3).life_forever(), CHILD.rate(30.0)],
        &[rocket, CHILD.burst(1).life_forever()],
        &[Layer::new().population(20).life_between(0.5, 2.0), Layer::new().capacity(33)],
    ] {
        let (warm, run) =
            (fired(effect_of(layers).prewarm(10.0), 0), fired(effect_of(layers), 600));
        assert!(!run.is_empty());
        assert_eq!((sprites(&warm), warm.dropped()), (sprites(&run), run.dropped()));
    }
}

#[test]
fn a_prewarm_does_not_simulate_what_has_died_by_its_end() {
    // Simulated, these hundreds of millions of births would take minutes.
    let flood = Layer::new().rate(1e7).duration(58.0).life(0.05);
    for layer in [flood, flood.spin(9.0)] {
        let effect = effect_of(&[layer]).prewarm(60.0);
        assert_eq!(effect.prewarm_cost(), u64::from(effect.room()) / 20);
        assert!(fired(effect, 1).is_finished());
    }
    assert_eq!(effect_of(&[STILL.population(100).life(0.05)]).prewarm(60.0).prewarm_cost(), 6_000);
}

#[test]
fn columns_follow_from_the_final_settings() {
    const ORBIT: &[Force] = &[Force::orbit([9.0; 2], [9.0; 2], None, 0.5)];
    let plain = Layer::new().rotation(9.0);
    for layer in [
        plain.forces(ORBIT).forces(&[]),
        plain.spin(9.0).spin(0.0),
        plain.shape(Shape::STREAK).shape(Shape::DISC),
    ] {
        assert_eq!(effect(layer).words(), effect(plain).words());
        let effect = effect(layer.align().rotation_from_direction().tumble(9.0)).adjustable();
        let stateless = Stateless::new(effect, vec![0; effect.stateless_words()]).unwrap();
        let mut count = 0;
        stateless.at_tick(60).for_each_sprite(|_, _| count += 1);
        assert_eq!(count, 50);
    }
}

#[test]
fn the_largest_families_can_be_sized_in_a_constant() {
    const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    /// Chains of that many generations. The ancestors come last, where they take longest to find.
    const fn chains(generations: usize) -> [Layer<'static>; 64] {
        let (mut layers, mut index) = ([PARENT; 64], 0);
        while index < 64 {
            let layer = Layer::new().name(LETTERS.split_at(index).1).colliders(&[FLOOR]);
            layers[index] = if index % generations == generations - 1 || index == 63 {
                layer.population(2).bounds(0.0, 0.0, 800.0, 600.0)
            } else {
                layer
                    .parent(LETTERS.split_at(index + 1).1)
                    .burst(1)
                    .on(Trigger::Collision)
                    .capacity(9)
            };
            index += 1;
        }
        layers
    }
    const EFFECTS: [Effect; 2] = [Effect::new(&chains(2)), Effect::new(&chains(5)).capacity(200)];
    const WORDS: [usize; 2] = [EFFECTS[0].words(), EFFECTS[1].words()];
    for (effect, words) in EFFECTS.into_iter().zip(WORDS) {
        assert!(words > 0 && pyrotick::Particles::new(effect, vec![0; words]).is_ok());
    }
}
