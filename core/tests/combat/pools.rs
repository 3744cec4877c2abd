//! Slots, names, arrivals, deaths and the field.

use pyrotick::Rect;

use crate::*;

#[test]
fn a_ring_of_100_into_10_free_slots_makes_10_and_counts_90() {
    let mut battle = start(rules(&[ORB], &[]).bullets(15));
    battle.fire(&Pattern::of(&ORB).ring(5), (0, 0));
    let volley = battle.fire(&Pattern::of(&ORB).ring(100), (0, 0));
    assert_eq!(
        (volley.fired, volley.dropped, battle.dropped(), battle.bullet_count()),
        (10, 90, 90, 15)
    );
    assert_eq!((battle.shoot(&ORB, (0, 0), (0, 0)), battle.dropped()), (None, 91));
}

#[test]
fn a_stale_name_is_refused_after_many_reuses_of_its_slot() {
    let mut battle = start(rules(&[ORB], &[DRONE]).bullets(1).actors(1));
    let first =
        (battle.shoot(&ORB, (0, 0), (0, 0)).unwrap(), battle.spawn(&DRONE, (0, 0)).unwrap());
    let mut last = first;
    for _ in 0..70_000 {
        assert!(
            battle.edit_bullet(last.0, Bullet::remove) && battle.edit_actor(last.1, Actor::remove)
        );
        last = (battle.shoot(&ORB, (0, 0), (0, 0)).unwrap(), battle.spawn(&DRONE, (0, 0)).unwrap());
        assert!(battle.bullet(first.0).is_none() && battle.actor(first.1).is_none());
    }
    assert!(
        !battle.edit_bullet(first.0, Bullet::remove) && !battle.edit_actor(first.1, Actor::remove)
    );
    assert_eq!((battle.spawn(&DRONE, (0, 0)), battle.dropped()), (None, 1));
}

#[test]
fn an_arriving_enemy_cannot_hit_be_hit_or_fire() {
    const GUNS: &[Pattern] = &[Pattern::of(&ORB)];
    let drone = DRONE.health(50).arrival(0.1).rams(HEROES, 2).guns(GUNS);
    let mut battle = battle(&[BOLT, ORB], &[SHIP, drone]);
    battle.spawn(&SHIP, (0, 0));
    let id = battle.spawn(&drone, (0, 0)).unwrap();
    battle.shoot(&BOLT, (0, 0), (0, 0));
    assert_eq!(outline(&run(&mut battle, 5)), "");
    assert!(battle.actor(id).unwrap().is_arriving());
    assert_eq!(outline(&run(&mut battle, 2)), "7 Hit, 7 Hit, 7 Hit, 7 Hit");
}

#[test]
fn a_killed_enemy_holds_its_slot_until_its_death_ends() {
    let drone = DRONE.dying(0.5);
    let mut battle = start(rules(&[BOLT], &[drone]).actors(1));
    let id = battle.spawn(&drone, (0, 0)).unwrap();
    assert_eq!(battle.actor(id).unwrap().dying_progress(), None);
    battle.fire(&Pattern::of(&BOLT).speed(0.0).ring(2), (0, 0));
    assert_eq!(outline(&run(&mut battle, 16)), "1 Hit, 1 Kill");
    assert_eq!(battle.actor(id).unwrap().dying_progress(), Some(0.5.into()));
    assert_eq!((battle.spawn(&drone, (50, 0)), battle.bullet_count()), (None, 1));
    assert_eq!(outline(&run(&mut battle, 20)), "31 Buried");
    assert!(battle.spawn(&drone, (50, 0)).is_some());
}

#[test]
fn what_leaves_the_field_is_recycled_at_its_margin_or_the_end_of_its_life() {
    let expiry = |kind: BulletKind<'static>, x: i32, speed: i32| {
        let mut battle = battle(&[kind, BOLT], &[]);
        battle.fire(&Pattern::of(&BOLT).speed(0.0).ring(11), (0, 0));
        battle.shoot(&kind, (x, 0), (speed, 0));
        outline(&run(&mut battle, 200))
    };
    assert_eq!(expiry(ORB, 390, 60), "14 BulletExpired", "once its radius of 3 is out too");
    assert_eq!(expiry(ORB.margin(50.0), 390, 60), "61 BulletExpired");
    assert_eq!(expiry(ORB.margin(50.0), 440, -60), "", "it enters from outside");
    assert_eq!(expiry(ORB.life(2.0), 390, 600), "120 BulletExpired");
    assert_eq!(expiry(ORB.life(2.0).margin(0.0), 390, 60), "11 BulletExpired");
}

#[test]
fn a_shot_can_leave_and_return() {
    let boomerang = BOLT.life(5.0).accelerate(300.0, -300.0);
    let mut battle = battle(&[boomerang], &[DRONE]);
    battle.spawn(&DRONE, (300, 0));
    battle.shoot(&boomerang, (390, 0), (300, 0));
    // After 120 ticks it is at 385 and at its final 5 px a tick, with 79 px to go.
    assert_eq!(hits(&run(&mut battle, 200))[0].0, 136);
}

#[test]
fn an_actor_is_recycled_or_held_at_the_edge_of_a_field_that_moves() {
    let (ship, late) = (SHIP.confined(), ActorKind::new("late", FOES).arrival(1.0));
    let mut battle = battle(&[], &[ship, DRONE, late]);
    let held = battle.spawn(&ship, (390, 0)).unwrap();
    battle.spawn(&DRONE, (390, 0));
    battle.spawn(&late, (600, 0));
    battle.edit_actors(|actor| actor.set_velocity((60, 0)));
    assert_eq!(outline(&run(&mut battle, 70)), "16 ActorExpired, 61 ActorExpired");
    assert_eq!(floats(battle.actor(held).unwrap().position()), [392.0, 0.0]);
    battle.set_field(Rect::between((1_000, 50), (1_800, 650)));
    battle.step();
    assert_eq!(floats(battle.actor(held).unwrap().position()), [1_008.0, 58.0]);
}

#[test]
fn a_plain_bullet_takes_40_bytes_beside_any_other_kinds() {
    let rules = rules(&[ORB, BOLT.pierce(8).home(90.0)], &[]);
    assert_eq!(4 * (rules.bullets(2_000).words() - rules.bullets(1_000).words()), 40 * 1_000);
}

#[test]
fn bad_rules_name_the_kind_and_the_setting() {
    const GUNS: &[Pattern] = &[Pattern::of(&ORB)];
    const DEEP: &[Pattern] =
        &[Pattern::of(&BOLT).ring(1).ring(1).ring(1).ring(1).ring(1).ring(1).fan(2, 1.0)];
    for (rules, message) in [
        (
            rules(&[BOLT.pierce(17)], &[]),
            "bolt: `pierce` is out of range; it must be from 1 to 16 targets",
        ),
        (rules(&[BOLT, BOLT], &[]), "bolt: `name` is taken"),
        (
            rules(&[BOLT], &[DRONE.guns(GUNS)]),
            "drone: `guns` fires a kind of bullet that is not in the rules",
        ),
        (
            rules(&[BOLT], &[DRONE.guns(DEEP)]),
            "drone: `fan` is out of range; it must be at most 6 levels deep",
        ),
        (rules(&[], &[ActorKind::new("x", Team::new(8))]), "x: `team` is out of range"),
        (rules(&[], &[DRONE.hitbox(Hitbox::circle(f64::NAN))]), "drone: `hitbox` is NaN"),
        (rules(&[], &[]).tick_rate(0), "`tick_rate` is out of range"),
        (rules(&[], &[]), "this needs a block of"),
    ] {
        let error = Battle::new(rules, [0; 9]).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_large_pool_has_room_for_exactly_as_many_as_have_gone() {
    for capacity in [511, 512, 960] {
        let mut battle = start(rules(&[ORB], &[]).bullets(capacity));
        let mut model: Vec<_> =
            (0..capacity).flat_map(|_| battle.shoot(&ORB, (0, 0), (0, 0))).collect();
        for round in 0..100 {
            let gone = if round % 30 == 29 { 70 } else { round % 7 };
            for _ in 0..gone {
                battle.edit_bullet(model.remove(round * 37 % model.len()), Bullet::remove);
            }
            if round % 2 == 0 {
                battle.step();
            }
            model.extend((0..99).flat_map(|_| battle.shoot(&ORB, (0, 0), (0, 0))));
            assert_eq!(model.len(), capacity as usize);
            assert!(battle.bullets().map(|bullet| bullet.id()).eq(model.iter().copied()));
        }
    }
}

#[test]
fn what_the_rules_do_not_allow_is_counted_outside_the_checksum() {
    let mut battle = battle(&[ORB], &[SHIP]);
    let checksum = battle.checksum();
    let volley = battle.fire(&Pattern::of(&BOLT).ring(5), (0, 0));
    assert_eq!((volley.fired, volley.dropped), (0, 5));
    assert_eq!(battle.fire(&Pattern::of(&ORB).speed(f64::NAN), (0, 0)).dropped, 1);
    assert_eq!((battle.shoot(&BOLT, (0, 0), (0, 0)), battle.spawn(&DRONE, (0, 0))), (None, None));
    assert_eq!((battle.refused(), battle.dropped(), battle.checksum()), (8, 8, checksum));

    let mut snapshot = vec![0; battle.snapshot_len()];
    battle.save(&mut snapshot).unwrap();
    battle.restart(0);
    assert_eq!(battle.refused(), 0);
    battle.restore(&snapshot).unwrap();
    assert_eq!(battle.refused(), 8);
}
