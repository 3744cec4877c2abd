//! Phases, weaving, splitting, knock-back and the time of a team.

use std::f64::consts::TAU;

use pyrotick::{Fx, Sprites};

use super::*;

fn only(battle: &Running) -> Bullet<'static> {
    assert_eq!(battle.bullet_count(), 1);
    battle.bullets().next().unwrap()
}

#[test]
fn a_bullet_stops_waits_aims_again_speeds_up_and_changes_kind() {
    const DART: BulletKind = BulletKind::new("dart", FOES).speed(120.0).curve(0.0).phases(&[
        Phase::after(0.5).stop(),
        Phase::after(0.5).aim(HEROES).accelerate(600.0, 300.0),
        Phase::after(1.0).turn(90.0).becomes("orb"),
    ]);
    let mut battle = battle(&[DART, ORB], &[SHIP]);
    battle.spawn(&SHIP, (60, 290));
    battle.fire(&Pattern::of(&DART), Muzzle::new((0, 0)).data(7));
    let id = only(&battle).id();
    run(&mut battle, 60);
    assert_eq!(floats(only(&battle).position()), [60.0, 0.0]);
    run(&mut battle, 60);
    // 30 ticks of gaining 1/6 px a tick, and 30 at 5.
    assert_near(&floats(only(&battle).position()), &[60.0, 465.0 / 6.0 + 150.0], 0.01);
    run(&mut battle, 10);
    let orb = only(&battle);
    assert_eq!((orb.id(), orb.kind(), orb.data(), orb.age_ticks()), (id, &ORB, 7, 10));
    assert_near(&floats(orb.position()), &[10.0, 227.5], 0.01);
}

#[test]
fn a_kind_that_becomes_itself_goes_through_its_phases_again() {
    const ZIGZAG: BulletKind = BulletKind::new("zigzag", FOES).speed(60.0).curve(999.0).phases(&[
        Phase::after(0.0).direction(0.0),
        Phase::after(0.25).direction(90.0),
        Phase::after(0.25).becomes("zigzag"),
    ]);
    let mut battle = battle(&[ZIGZAG], &[]);
    battle.fire(&Pattern::of(&ZIGZAG), (0, 0));
    run(&mut battle, 100);
    assert_near(&floats(only(&battle).position()), &[55.0, 45.0], 0.001);
}

#[test]
fn weaving_follows_a_sine_across_the_way_and_is_drawn_between_ticks() {
    let kind = ORB.speed(60.0).weave(20.0, 1.5);
    let mut battle = battle(&[kind], &[]);
    battle.fire(&Pattern::of(&kind).direction(90.0), (0, 0));
    let aside = |tick: f64| -20.0 * (TAU * 1.5 * tick / 60.0).sin();
    for tick in (1..200).map(f64::from) {
        battle.step();
        assert_near(&floats(only(&battle).position()), &[aside(tick), tick], 0.02);
        let mut drawn = Vec::new();
        battle.during_tick(0.5).for_each_sprite(|_, sprite| drawn.extend(floats(sprite.position)));
        assert_near(&drawn, &[aside(tick).midpoint(aside(tick - 1.0)), tick - 0.5], 0.02);
    }
}

#[test]
fn a_bullet_splits_at_its_end_but_not_as_it_leaves_or_is_cancelled() {
    const SHELL: BulletKind =
        BulletKind::new("shell", FOES).speed(600.0).splits(&Pattern::named("orb").fan(3, 90.0));
    let wall = pyrotick::TileMap::new(&[1], 1, 50.0).at(-25.0, 100.0);
    let ends = [
        (SHELL.life(0.1), 0.0, "6 Burst", [60.0, 0.0]),
        (SHELL, 90.0, "10 Burst", [0.0, 97.0]),
        (SHELL, 180.0, "9 Burst", [-89.0, 0.0]),
    ];
    for (kind, degrees, last, at) in ends {
        let mut battle = start(rules(&[kind, ORB], &[SHIP]).tiles(wall));
        battle.spawn(&SHIP, (-100, 0));
        battle.fire(&Pattern::of(&kind).direction(degrees), Muzzle::new((0, 0)).data(5));
        let events = run(&mut battle, last.split(' ').next().unwrap().parse().unwrap());
        assert!(outline(&events).ends_with(last), "{}", outline(&events));
        let ahead = if degrees == 90.0 { 270.0 } else { degrees };
        for (shard, turn) in battle.bullets().zip([0.0, 90.0, -90.0]) {
            assert_near(&floats(shard.position()), &at, 0.07);
            assert_eq!((shard.kind(), shard.data(), shard.speed()), (&ORB, 5, Fx::from(120)));
            assert_eq!(shard.direction(), pyrotick::Angle::degrees(ahead + turn));
        }
        assert_eq!(battle.bullet_count(), 3);
    }
    let mut battle = battle(&[SHELL, ORB], &[]);
    battle.fire(&Pattern::of(&SHELL).ring(2), (10, 0));
    assert_eq!(battle.cancel_in_circle(FOES, (0, 0), 8, |_| {}), 2);
    battle.fire(&Pattern::of(&SHELL), (0, 0));
    assert_eq!(outline(&run(&mut battle, 60)), "41 BulletExpired");
}

#[test]
fn fragments_spare_the_actor_that_they_come_from_and_have_its_shooters_upgrade() {
    const SHELL: BulletKind = BulletKind::new("shell", FOES).splits(&Pattern::named("orb").ring(4));
    let mut battle = battle(&[SHELL, ORB.upgradable()], &[SHIP, DRONE]);
    let [drone, first, second] =
        [(DRONE, -50), (SHIP, 0), (SHIP, 60)].map(|(kind, x)| battle.spawn(&kind, (x, 0)).unwrap());
    battle.edit_actor(drone, |drone| drone.set_upgrade(Upgrade::NONE.damage(9)));
    battle.fire(&Pattern::of(&SHELL), drone);
    let blows = hits(&run(&mut battle, 90));
    assert_eq!(
        Vec::from_iter(blows.iter().map(|(_, blow)| (blow.target.id, blow.damage))),
        [(first, 1), (second, 9)]
    );
}

#[test]
fn knock_back_covers_its_distance_at_any_tick_rate_and_dies_away() {
    for rate in [10, 60, 240, 1_000] {
        let mut battle = start(rules(&[], &[SHIP, DRONE.steadiness(0.75)]).tick_rate(rate));
        let [ship, drone] = [SHIP, DRONE].map(|kind| battle.spawn(&kind, (0, 0)).unwrap());
        battle.edit_actors(|actor| actor.knock_back((80, -40)));
        run(&mut battle, rate / 2);
        assert_near(&place(&battle, ship)[..1], &[80.0 * (1.0 - (-4.0_f64).exp())], 0.4);
        run(&mut battle, rate);
        assert_eq!([place(&battle, ship), place(&battle, drone)], [[80.0, -40.0], [20.0, -10.0]]);
    }
}

const TURRET: ActorKind = ActorKind::new("turret", FOES)
    .health(9)
    .mercy(0.1)
    .guns(&[Pattern::named("orb").every(0.1).spiral(30.0)]);

#[test]
fn a_slowed_team_does_the_same_in_more_steps_while_others_run_on() {
    let orb = ORB.curve(40.0).accelerate(30.0, 200.0).life(0.8);
    let [mut normal, mut slowed] = [1.0, 0.25].map(|scale| {
        let mut battle = battle(&[orb, BOLT], &[TURRET]);
        let turret = battle.spawn(&TURRET, (0, 0)).unwrap();
        battle.edit_actor(turret, |turret| turret.set_velocity((0, 30)));
        battle.shoot(&BOLT, (-300, -200), (60, 0));
        battle.set_time_scale(FOES, scale);
        battle
    });
    run(&mut normal, 60);
    run(&mut slowed, 240);
    assert_eq!(floats(slowed.bullets().next().unwrap().position()), [-60.0, -200.0]);
    assert_eq!(
        slowed.actors().next().unwrap().position(),
        normal.actors().next().unwrap().position()
    );
    assert_eq!((slowed.bullet_count(), normal.bullet_count()), (8, 8));
    for (slow, fast) in slowed.bullets().zip(normal.bullets()).skip(1) {
        assert_eq!(
            (slow.age_ticks(), slow.direction(), slow.speed()),
            (fast.age_ticks(), fast.direction(), fast.speed())
        );
        // It is fired in the last of the four steps of a tick, and so lacks three of them.
        assert_near(&floats(slow.position()), &floats(fast.position()), 2.0);
    }
}

#[test]
fn the_frozen_stand_still_but_hit_and_are_hit() {
    let mut battle = battle(&[ORB, BOLT], &[TURRET, SHIP]);
    let [turret, ship] =
        [(TURRET, 0), (SHIP, 200)].map(|(kind, x)| battle.spawn(&kind, (x, 0)).unwrap());
    run(&mut battle, 30);
    battle.set_time_scale(FOES, 0);
    let frozen = Vec::from_iter(battle.bullets().map(|orb| (orb.position(), orb.age_ticks())));
    assert_eq!(run(&mut battle, 100), []);
    assert_eq!(
        Vec::from_iter(battle.bullets().map(|orb| (orb.position(), orb.age_ticks()))),
        frozen
    );
    battle.edit_actor(ship, |ship| ship.move_to((62, 0)));
    assert_eq!(targets(&run(&mut battle, 1)), [ship]);
    // Its mercy of 6 ticks runs out all the same.
    for _ in 0..57 {
        battle.hurt(turret, 1, ship);
        battle.step();
    }
    assert!(battle.actor(turret).is_none());
}

#[test]
fn time_that_is_back_to_normal_leaves_no_trace_in_the_checksum() {
    let (mut plain, mut toyed) = (battle(&[], &[]), battle(&[], &[]));
    toyed.set_time_scale(FOES, 0.3);
    assert_ne!(plain.checksum(), toyed.checksum());
    plain.step();
    toyed.step();
    toyed.set_time_scale(Team::ALL, 7);
    assert_eq!((plain.checksum(), toyed.time_scale(FOES)), (toyed.checksum(), Fx::ONE));
}
