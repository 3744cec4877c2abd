//! Contact, blasts, and who gets the kill.

use super::*;

const TANK: ActorKind = ActorKind::new("tank", FOES).health(1_000);

#[test]
fn a_chaser_that_hurts_on_contact_takes_nothing_itself_and_knocks_back() {
    let chaser = DRONE.hurts_on_contact(HEROES, 10).knockback(30.0);
    let mut battle = battle(&[], &[SHIP.mercy(5.0), chaser]);
    let [ship, drone] =
        [(SHIP, 10), (chaser, 0)].map(|(kind, x)| battle.spawn(&kind, (x, 0)).unwrap());
    let blows = hits(&run(&mut battle, 100));
    assert_eq!(
        Vec::from_iter(blows.iter().map(|(_, blow)| (blow.target.id, blow.by, blow.damage))),
        [(ship, Some(drone), 10)]
    );
    assert_eq!((place(&battle, ship), battle.actor(drone).unwrap().health()), ([40.0, 0.0], 1));
}

#[test]
fn each_hurt_is_an_event_and_the_last_gets_the_kill() {
    let mut battle = battle(&[], &[SHIP, DRONE.health(10)]);
    let [first, second, drone] =
        [SHIP, SHIP, DRONE].map(|kind| battle.spawn(&kind, (0, 0)).unwrap());
    for (damage, by) in [(4, first), (3, ActorId::NOBODY), (3, second), (50, first)] {
        assert!(battle.hurt(drone, damage, by));
    }
    let events = run(&mut battle, 1);
    assert_eq!(
        Vec::from_iter(hits(&events).iter().map(|(_, blow)| (blow.damage, blow.by))),
        [(4, Some(first)), (3, None), (3, Some(second))]
    );
    assert!(
        matches!(events[3].1, Event::Kill(blow) if blow.by == Some(second) && blow.cause == Cause::Game)
    );
    assert!(!battle.hurt(drone, 1, first));
}

#[test]
fn hurts_beyond_their_room_still_do_their_damage_and_are_counted() {
    let mut battle = start(rules(&[], &[TANK]).hurts(2));
    let tank = battle.spawn(&TANK, (0, 0)).unwrap();
    (0..5).for_each(|_| _ = battle.hurt(tank, 10, tank));
    let report = battle.step();
    assert_eq!(
        (report.events, report.lost_events, battle.actor(tank).unwrap().health()),
        (3, 3, 950)
    );
    assert_eq!(battle.step().lost_events, 0);
}

#[test]
fn a_blast_falls_off_with_distance_and_pushes_outwards() {
    let mut battle = battle(&[], &[SHIP, TANK]);
    let ship = battle.spawn(&SHIP, (5, 0)).unwrap();
    let tanks =
        [(0, 0), (0, 50), (-80, 60), (107, 0), (109, 0)].map(|at| battle.spawn(&TANK, at).unwrap());
    assert_eq!(
        battle.blast(&Blast::new(100.0, 200).falloff(0.75).knockback(40.0), FOES, (0, 0), ship),
        4
    );
    let blows = hits(&run(&mut battle, 90));
    assert_eq!(Vec::from_iter(blows.iter().map(|(_, blow)| blow.damage)), [200, 125, 50, 50]);
    assert!(blows.iter().all(|(_, blow)| (blow.cause, blow.by) == (Cause::Blast, Some(ship))));
    assert_near(
        &tanks.map(|tank| place(&battle, tank)).concat(),
        &[0.0, 0.0, 0.0, 75.0, -88.0, 66.0, 117.0, 0.0, 109.0, 0.0],
        0.01,
    );
    assert_eq!(
        (battle.blast(&Blast::new(f64::NAN, 1), FOES, (0, 0), ship), battle.refused()),
        (0, 1)
    );
}

#[test]
fn a_rocket_knocks_back_explodes_and_asks_for_its_effects() {
    let rocket =
        BOLT.speed(600.0).knockback(20.0).blast(Blast::new(30.0, 7)).hit_effect(0).end_effect(1);
    let mut battle = battle(&[rocket], &[SHIP, TANK.hit_effect(2), DRONE.death_effect(3)]);
    let [ship, tank, drone] = [(SHIP, (0, 0)), (TANK, (100, 0)), (DRONE, (91, 30))]
        .map(|(kind, at)| battle.spawn(&kind, at).unwrap());
    battle.fire(&Pattern::of(&rocket), ship);
    let events = run(&mut battle, 10);
    assert_eq!(outline(&events), "10 Hit, 10 Burst, 10 Hit, 10 Hit, 10 Kill, 10 Buried");
    assert_eq!(targets(&events), [tank, tank, drone]);
    assert!(hits(&events).iter().all(|(_, blow)| blow.by == Some(ship)));
    let effects =
        Vec::from_iter(battle.effects().map(|(effect, at)| (effect, at.x.round(), at.y.round())));
    assert_eq!(effects, [(0, 91, 0), (2, 91, 0), (1, 91, 0), (2, 100, 0), (3, 91, 30)]);
    run(&mut battle, 90);
    assert_eq!(place(&battle, tank), [120.0, 0.0]);
}
