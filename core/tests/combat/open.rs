//! What a game does between steps: edits, queries, scrolling and rollback.

use pyrotick::{Effect, Layer, Particles, Rect, SnapshotError, Sprites, shift_origin};

use crate::*;

#[test]
fn a_game_can_bounce_and_stop_bullets_at_its_walls() {
    let mut battle = battle(&[ORB], &[]);
    battle.fire(&Pattern::of(&ORB).speed(60.0).ring(2), (0, 0));
    for _ in 0..15 {
        battle.step();
        battle.edit_bullets(|bullet| match bullet.position().x.round() {
            10 => bullet.set_velocity(-bullet.velocity()),
            -10 => bullet.remove(),
            _ => {}
        });
    }
    let left: Vec<_> =
        battle.bullets().map(|b| (floats(b.position()), b.direction().to_degrees())).collect();
    assert_eq!(left, [([5.0, 0.0], 180.0)]);
}

#[test]
fn queries_go_by_hitboxes_and_teams() {
    let mut battle = battle(&[ORB], &[SHIP, DRONE]);
    let ship = battle.spawn(&SHIP, (50, 0)).unwrap();
    let [far, near] = [200, 100].map(|x| battle.spawn(&DRONE, (x, 0)).unwrap());
    let ids =
        |actors: &mut dyn Iterator<Item = Actor<'_>>| actors.map(|a| a.id()).collect::<Vec<_>>();
    assert_eq!(
        ids(&mut battle.actors_in_box(Team::ALL, Rect::between((58, -1), (95, 1)))),
        [ship, near]
    );
    assert_eq!(ids(&mut battle.actors_in_circle(FOES, (108, 9), 5)), [near]);
    assert_eq!(ids(&mut battle.actors_in_circle(FOES, (108, 9), 4.9)), []);
    assert_eq!(battle.nearest_actor(FOES, (151, 0)).unwrap().id(), far);
    for (teams, id, x) in [(FOES, near, 95.0), (Team::ALL, ship, 42.0)] {
        let hit = battle.cast_ray(teams, (0, 0), (1_000, 0)).unwrap();
        assert_eq!(hit.actor.id(), id);
        assert_near(&floats(hit.position), &[x, 0.0], 1.0 / 16.0);
    }
    assert!(battle.cast_ray(FOES, (0, 0), (94, 0)).is_none());
    battle.shoot(&ORB, (13, 0), (0, 0));
    assert_eq!(
        [10.0, 9.9].map(|radius| battle.bullets_in_circle(FOES, (0, 0), radius).count()),
        [1, 0]
    );
    assert_eq!(
        [FOES, HEROES].map(|team| battle.bullets_in_box(team, Rect::EVERYWHERE).count()),
        [1, 0]
    );

    let (mut last, mut walked) = (ActorId::NOBODY, Vec::new());
    while let Some(actor) = battle.actor_after(last) {
        last = actor.id();
        walked.push(last);
        battle.edit_actor(last, Actor::remove);
    }
    assert_eq!(walked, [ship, far, near]);
}

#[test]
fn thirty_minutes_of_scrolling_stay_in_range_and_leave_no_streak() {
    const EXHAUST: Effect = Effect::new(&[Layer::new().rate(600.0).speed(0.0).life(0.05)]);
    let mut battle = battle(&[BOLT], &[SHIP, DRONE]);
    let mut exhaust = Particles::new(EXHAUST, [0; EXHAUST.words()]).unwrap();
    let (ship, nozzle) = (battle.spawn(&SHIP, (0, 0)).unwrap(), exhaust.fire((0, 0)).unwrap());
    battle.spawn(&DRONE, (-100, 0));
    battle.edit_actors(|actor| actor.set_velocity((300, 0)));
    let bolt = battle.shoot(&BOLT, (50, 0), (300, 0)).unwrap();
    for tick in 1..=30 * 60 * 60 {
        let field = battle.field();
        battle.set_field(Rect::between(field.min + (5, 0), field.max + (5, 0)));
        assert_eq!(battle.step().events, 0);
        let x = battle.actor(ship).unwrap().position().x;
        exhaust.move_to(nozzle, (x, 0));
        exhaust.step();
        exhaust.for_each_sprite(|_, puff| assert!((x - 16..=x).contains(&puff.position.x)));
        if tick % 1_000 == 0 {
            shift_origin((x, 0), &mut [&mut battle, &mut exhaust]);
        }
    }
    assert_eq!((floats(battle.bullet(bolt).unwrap().position()), exhaust.len()), ([50.0, 0.0], 30));
}

#[test]
fn a_battle_rolls_back_to_any_tick() {
    const LANCE: BulletKind = BOLT.pierce(3).home(200.0);
    const GUNS: &[Pattern] = &[Pattern::of(&ORB).spread(5, 90.0).aimed(HEROES).every(0.1)];
    let rules =
        rules(&[LANCE, ORB], &[SHIP.graze(9.0).mercy(0.1), DRONE.health(3).guns(GUNS).dying(0.1)]);
    let play = |battle: &mut Running| {
        let y = battle.random().between(-30, 30);
        if battle.tick().is_multiple_of(7) {
            battle.spawn(&DRONE, (60, y));
            battle.cancel_in_circle(FOES, (30, y), 5, |_| {});
        }
        battle.step();
        battle.fire(&Pattern::of(&LANCE), (0, y));
        (battle.checksum(), battle.events().collect::<Vec<_>>())
    };
    let mut battle = start(rules);
    battle.spawn(&SHIP, (0, 0));
    let (mut snapshots, mut run) = (Vec::new(), Vec::new());
    for _ in 0..90 {
        snapshots.push(vec![0; battle.snapshot_len()]);
        battle.save(snapshots.last_mut().unwrap()).unwrap();
        run.push(play(&mut battle));
    }
    assert!(run.iter().flat_map(|(_, events)| events).count() > 40);
    for (tick, snapshot) in snapshots.iter().enumerate() {
        battle.restore(snapshot).unwrap();
        assert!(run[tick..].iter().all(|expected| play(&mut battle) == *expected), "from {tick}");
    }
    assert_eq!(start(rules.bullets(9)).restore(&snapshots[3]), Err(SnapshotError::OtherShape));
}
