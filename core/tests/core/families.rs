//! Sub-emitters, local space, steered emitters and sets.

use pyrotick::{Angle, Area, Collider, Color, Effect, Layer, Trigger};

use crate::rig::*;

const ROCKET: Layer =
    Layer::new().name("rocket").burst(1).direction(0.0).speed(600.0).life(0.5).size(9.0);
const SPARK: Layer = STILL.parent("rocket").life(9.0);

#[test]
fn children_come_at_birth_on_a_timer_at_a_collision_and_at_death() {
    const WALL: &[Collider] = &[Collider::line(105.0, -9.0, 105.0, 9.0).die()];
    let evenly: Vec<_> = (0..45).map(|n| f64::from(n) * 600.0 / 90.0).collect();
    for (rocket, spark, expected) in [
        (ROCKET, SPARK.burst(2).on(Trigger::Birth), &[10.0, 10.0][..]),
        (ROCKET, SPARK.burst(3), &[300.0; 3]),
        (ROCKET, SPARK.rate(90.0), &evenly),
        (ROCKET, SPARK.burst(2).every(0.125).delay(0.1).duration(0.2), &[60.0, 60.0, 135.0, 135.0]),
        (ROCKET.colliders(WALL), SPARK.burst(1).on(Trigger::Collision), &[105.0]),
        (ROCKET.colliders(WALL), SPARK.burst(1), &[105.0]),
    ] {
        assert_all_near(&xs(&family(&[rocket, spark], 40)), expected, 0.05);
        assert_all_near(&xs(&family(&[spark, rocket], 40)), expected, 0.05);
    }
}

#[test]
fn grandchildren_inherit_colour_and_velocity_and_the_end_comes_after_them() {
    const COLORS: &[Color] = &[Color::hex(0xff0000), Color::hex(0x00ff00), Color::hex(0x0000ff)];
    let star = SPARK.name("star").burst(4).life(0.5).inherit_color().inherit_velocity(0.5);
    let ash = STILL.parent("star").burst(2).life(0.5).inherit_color();
    let layers = [ash, ROCKET.burst(5).palette(COLORS), star];
    let rockets: Vec<_> =
        sprites(&family(&layers, 1)).iter().flat_map(|rocket| [rocket.color; 8]).collect();
    let mut particles = family(&layers, 70);
    assert_eq!(sprites(&particles).iter().map(|ash| ash.color).collect::<Vec<_>>(), rockets);
    assert_all_near(&xs(&particles), &[450.0; 40], 0.05);
    assert_eq!((71..200).filter(|_| particles.step().finished).collect::<Vec<_>>(), [91]);
}

#[test]
fn a_runaway_family_is_bounded_by_its_capacity() {
    let layers =
        [ROCKET.burst(100), SPARK.name("spark").burst(16_000_000), STILL.parent("spark").rate(1e7)];
    let layers = layers.map(|layer| layer.capacity(200));
    let mut particles = start(Effect::new(&layers));
    particles.fire((0, 0));
    run(&mut particles, 40);
    assert!(particles.len() == 400 && particles.dropped() > 1_000_000_000);
}

#[test]
fn a_broken_family_is_refused() {
    for (layers, message) in [
        (
            [ROCKET, SPARK.parent("rockit")],
            "layer 2: `parent` is out of range; it must be the `name` of another",
        ),
        (
            [ROCKET.parent("rocket"), STILL],
            "layer 1: `parent` is out of range; it must be at most 4 generations",
        ),
        ([ROCKET, ROCKET], "layer 2: `name` is taken"),
        ([ROCKET, SPARK.population(3)], "layer 2: `population` does not go with `parent`"),
        ([ROCKET, SPARK.on(Trigger::Death)], "layer 2: `on` does not go with `rate`"),
        ([ROCKET, STILL.inherit_color()], "layer 2: `inherit_color` does nothing without `parent`"),
    ] {
        let error = Effect::new(&layers).validate().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn particles_in_local_space_follow_their_own_emitter_even_after_a_burst() {
    let mut particles =
        start(effect(Layer::new().burst(1).direction(0.0).speed(60.0).local_space()));
    let [one, other] = [0, 500].map(|x| particles.fire((x, 0)).unwrap());
    run(&mut particles, 10);
    assert!(particles.move_to(one, (100, 7)) && particles.teleport(other, (-500, 0)));
    particles.step();
    assert_eq!(places(&particles), [[111.0, 7.0], [-489.0, 0.0]]);
    assert_eq!((0..200).filter(|_| particles.step().finished).count(), 1);
}

#[test]
fn a_launch_inherits_its_share_of_the_emitters_velocity() {
    let mut particles = start(effect(STILL.burst(1).inherit_velocity(0.5)));
    let emitter = particles.fire((0, 0)).unwrap();
    particles.move_to(emitter, (8, -4));
    run(&mut particles, 10);
    assert_eq!(places(&particles), [[40.0, -20.0]]);
}

#[test]
fn each_emitter_has_its_own_rate_direction_tint_and_scale() {
    let layer = Layer::new()
        .rate(10.0)
        .life(9.0)
        .direction(0.0)
        .speed(60.0)
        .offset(10.0, 0.0)
        .gravity(0.0, 120.0);
    let mut particles = start(effect(layer).emitters(2).adjustable());
    let [_, steered] = [0, 0].map(|x| particles.fire((x, 0)).unwrap());
    assert!(particles.set_rate_factor(steered, 2.5) && particles.set_turn(steered, Angle::UP));
    assert!(particles.set_tint(steered, Color::hex(0x8000ff)) && particles.set_scale(steered, 2));
    run(&mut particles, 120);
    let (tinted, plain): (Vec<_>, Vec<_>) =
        sprites(&particles).into_iter().partition(|it| it.color == Color::hex(0x8000ff));
    assert_eq!(
        (plain.len(), tinted.len(), plain[0].size.round(), tinted[0].size.round()),
        (20, 50, 4, 8)
    );
    assert_all_near(&floats(plain[0].position), &[130.0, 242.0], 0.01);
    assert_all_near(&floats(tinted[0].position), &[0.0, 2.0 * (242.0 - 130.0)], 4.1);

    let mut fixed = start(effect(STILL.burst(10).area(Area::disc(1.0))));
    let emitter = fixed.fire((0, 0)).unwrap();
    assert!(!fixed.set_tint(emitter, Color::BLACK) && fixed.set_rate_factor(emitter, 0.5));
    assert_eq!(census(&mut fixed, 1), [5]);
}
