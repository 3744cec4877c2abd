//! Who hits whom, for how much, and what is reported.

use crate::*;

#[test]
fn boxes_that_touch_collide_and_those_a_hair_apart_do_not() {
    for (x, count) in [(6.0, 1), (6.0 + 1.0 / 65_536.0, 0)] {
        let mut battle = battle(&[BOLT], &[DRONE]);
        battle.spawn(&DRONE, (0, 0));
        battle.shoot(&BOLT, (x, -6), (0, 0));
        assert_eq!((hits(&run(&mut battle, 1)).len(), battle.bullet_count()), (count, 1 - count));
    }
}

#[test]
fn damage_is_exact_and_stops_at_zero() {
    for (base, bonus, damage) in
        [(100, 15, 115), (7, 50, 10), (7, -50, 3), (7, -150, 0), (u32::MAX, i32::MAX, u32::MAX)]
    {
        let bolt = BOLT.damage(base).bonuses(vec![(1, 999), (2, bonus)].leak());
        let drone = DRONE.race(2).health(200);
        let mut battle = battle(&[bolt], &[drone]);
        let id = battle.spawn(&drone, (0, 0)).unwrap();
        battle.shoot(&bolt, (0, 0), (0, 0));
        assert_eq!(hits(&run(&mut battle, 1))[0].1.damage, damage);
        assert_eq!(
            battle.actor(id).map_or(0, |actor| actor.health()),
            200_u32.saturating_sub(damage)
        );
        assert_eq!(bolt.damage_to(0), base);
    }
}

#[test]
fn shots_pass_their_own_team_and_an_actor_in_its_mercy() {
    let ship = SHIP.mercy(0.05);
    let mut battle = battle(&[ORB], &[DRONE, ship]);
    battle.spawn(&DRONE, (0, 0));
    let id = battle.spawn(&ship, (0, 0)).unwrap();
    battle.fire(&Pattern::of(&ORB).speed(0.0).ring(3), (0, 0));
    assert_eq!(outline(&run(&mut battle, 20)), "1 Hit, 5 Hit, 9 Hit");
    assert_eq!(battle.actor(id).unwrap().health(), 97);
}

#[test]
fn both_bodies_take_the_enemys_damage_on_every_tick_unless_invulnerable() {
    let drone = DRONE.health(50).rams(HEROES, 7);
    let mut battle = battle(&[], &[SHIP, drone]);
    let ids = [battle.spawn(&SHIP, (0, 0)).unwrap(), battle.spawn(&drone, (13, 0)).unwrap()];
    run(&mut battle, 3);
    battle.edit_actor(ids[0], |ship| ship.make_invulnerable(2.0 / 60.0));
    let events = run(&mut battle, 3);
    assert_eq!(ids.map(|id| battle.actor(id).unwrap().health()), [100 - 4 * 7, 50 - 6 * 7]);
    assert!(matches!(hits(&events)[0].1.cause, Cause::Ram(other) if other.id == ids[0]));
}

#[test]
fn a_reward_is_picked_up_once_and_its_power_ends_on_its_tick() {
    const SHIELD: Power = Power::new(3);
    let reward = ActorKind::new("box", FOES).picked_up_by(HEROES).grants(SHIELD, 0.5).dying(0.1);
    let mut battle = battle(&[BOLT], &[reward, SHIP]);
    battle.spawn(&reward, (0, 0));
    battle.shoot(&BOLT, (0, 0), (0, 0));
    let ships = [5, -5].map(|x| battle.spawn(&SHIP, (x, 0)).unwrap());
    assert_eq!(outline(&run(&mut battle, 30)), "1 Pickup, 7 Buried");
    assert_eq!(ships.map(|id| battle.actor(id).unwrap().power_ticks(SHIELD)), [1, 0]);
    let events = run(&mut battle, 9);
    assert!(
        matches!(events[..], [(31, Event::PowerEnded { power: SHIELD, actor, .. })] if actor.id == ships[0])
    );
    assert!(!battle.actor(ships[0]).unwrap().has_power(SHIELD));
}

#[test]
fn a_shot_at_40_px_a_tick_hits_a_2_px_target_also_when_both_move() {
    for hitbox in [Hitbox::rectangle(2.0, 2.0), Hitbox::circle(1.0), Hitbox::capsule(0.0, 1.0, 0.5)]
    {
        // They cross at (20, 0), halfway through the tick, unless the target is too late.
        for (y, speed, count) in [(0, 0, 1), (-15, 1_800, 1), (-25, 1_800, 0)] {
            let mut battle = battle(&[BOLT], &[DRONE.hitbox(hitbox)]);
            let id = battle.spawn(&DRONE, (20, y)).unwrap();
            battle.edit_actor(id, |drone| drone.set_velocity((0, speed)));
            battle.shoot(&BOLT, (0, 0), (2_400, 0));
            assert_eq!(hits(&run(&mut battle, 1)).len(), count, "{hitbox:?} from {y}");
        }
    }
}

#[test]
fn one_shot_over_two_enemies_hits_the_first_on_its_path() {
    let mut battle = battle(&[BOLT], &[DRONE]);
    let ids = [30, 22].map(|x| battle.spawn(&DRONE, (x, 0)).unwrap());
    battle.shoot(&BOLT, (0, 0), (2_400, 0));
    let events = run(&mut battle, 2);
    assert_eq!(targets(&events), [ids[1]]);
    assert_near(&floats(hits(&events)[0].1.position), &[16.0, 0.0], 0.01);
}

#[test]
fn an_enemy_killed_earlier_in_the_tick_absorbs_no_shot_and_rams_nobody() {
    let drone = DRONE.rams(HEROES, 5).dying(1.0);
    let mut battle = battle(&[BOLT], &[SHIP, drone]);
    battle.spawn(&SHIP, (0, 0));
    battle.spawn(&drone, (0, 0));
    battle.fire(&Pattern::of(&BOLT).ring(2), (0, 0));
    assert_eq!((outline(&run(&mut battle, 2)), battle.bullet_count()), ("1 Hit, 1 Kill".into(), 1));
}

#[test]
fn a_piercing_shot_hits_each_target_once_up_to_its_limit() {
    const TWO_BOXES: &[Hitbox] = &[Hitbox::circle(5.0), Hitbox::circle(5.0).offset(6.0, 0.0)];
    for speed in [120, 24_000] {
        let (lance, drone) = (BOLT.pierce(16), DRONE.health(9).hitboxes(TWO_BOXES));
        let mut battle = start(rules(&[lance], &[drone]).piercing(1));
        let mut ids: Vec<_> =
            (1..=20).rev().map(|x| battle.spawn(&drone, (8 * x, 0)).unwrap()).collect();
        ids.reverse();
        assert_eq!(
            battle.fire(&Pattern::of(&lance).speed(speed.into()).ring(2), (0, 0)).dropped,
            1
        );
        assert_eq!(targets(&run(&mut battle, 100)), ids[..16]);
        assert!(battle.shoot(&lance, (0, 0), (0, 0)).is_some(), "its record is free again");
    }
}

#[test]
fn a_near_miss_grazes_once() {
    for (y, expected) in [(20, "21 Graze"), (22, "")] {
        let mut battle = battle(&[ORB], &[SHIP.graze(10.0)]);
        battle.spawn(&SHIP, (0, 0));
        battle.shoot(&ORB, (-27, y), (60, 0));
        assert_eq!(outline(&run(&mut battle, 60)), expected);
    }
}

#[test]
fn cancelling_reports_each_bullet_and_spares_the_immune() {
    let immune = BulletKind::new("immune", FOES).uncancellable();
    let mut battle = battle(&[ORB, BOLT, immune], &[]);
    for (kind, x) in [(ORB, 0), (ORB, 53), (ORB, 54), (BOLT, 1), (immune, 2)] {
        battle.shoot(&kind, (x, 0), (0, 0));
    }
    let mut xs = Vec::new();
    assert_eq!(
        battle.cancel_in_circle(FOES, (0, 0), 50, |shot| xs.push(shot.position.x.round())),
        2
    );
    assert_eq!(battle.cancel(FOES, |shot| xs.push(shot.position.x.round())), 1);
    assert_eq!((xs, battle.bullet_count()), (vec![0, 53, 54], 2));
}

#[test]
fn a_game_can_reflect_a_shot_and_choose_an_explosion_by_race() {
    let (mirror, drone) = (SHIP.immortal(), DRONE.race(2));
    let mut battle = battle(&[ORB, BOLT], &[mirror, drone]);
    battle.spawn(&mirror, (0, 0));
    let shooter = battle.spawn(&drone, (100, 0)).unwrap();
    battle.edit_actor(shooter, |drone| drone.set_data(77));
    battle.fire(&Pattern::of(&ORB).aimed(HEROES), Muzzle::of(shooter).data(5));
    let mut explosions = Vec::new();
    for _ in 0..120 {
        battle.step();
        while let Some(event) = battle.next_event() {
            match event {
                Event::Hit(Blow { cause: Cause::Shot(shot), .. }) if shot.kind == &ORB => {
                    assert_eq!(
                        (shot.owner, shot.data, floats(shot.velocity)),
                        (Some(shooter), 5, [-120.0, 0.0])
                    );
                    battle.shoot(&BOLT, shot.position, -shot.velocity);
                }
                Event::Kill(Blow { target, .. }) => {
                    assert!(battle.actor(target.id).is_none());
                    explosions.push((
                        target.kind.race_number(),
                        target.data,
                        floats(target.position),
                    ));
                }
                _ => {}
            }
        }
    }
    assert_eq!(explosions, [(2, 77, [100.0, 0.0])]);
}

#[test]
fn a_full_event_buffer_changes_nothing_and_counts_the_loss() {
    let outcome = |events| {
        let mut battle = start(rules(&[BOLT], &[DRONE]).events(events));
        (0..10).for_each(|_| _ = battle.spawn(&DRONE, (0, 0)));
        battle.fire(&Pattern::of(&BOLT).ring(8), (0, 0));
        let report = battle.step();
        ([report.events, report.lost_events], battle.checksum())
    };
    let (roomy, tight) = (outcome(99), outcome(5));
    assert_eq!((roomy.0, tight.0, roomy.1), ([24, 0], [5, 19], tight.1));
}

#[test]
fn a_crowd_in_one_spot_meets_pair_by_pair_and_oldest_first() {
    const CROWD: usize = 150;
    let (rammer, target) = (DRONE.immortal().rams(HEROES, 1), SHIP.immortal());
    let rules = rules(&[], &[rammer, target]).actors(2 * CROWD as u32).events(50_000);
    let mut battle = start(rules);
    let ids =
        [0; CROWD].map(|_| [&rammer, &target].map(|kind| battle.spawn(kind, (0, 0)).unwrap()));
    let pairs =
        ids.iter().flat_map(|[rammer, _]| ids.iter().flat_map(|[_, target]| [*target, *rammer]));
    assert_eq!(targets(&run(&mut battle, 1)), Vec::from_iter(pairs));
}
