//! What one shot or one actor has of its own.

use pyrotick::{Angle, Color, Sprites};

use super::*;

const SHOT: BulletKind =
    BulletKind::new("shot", HEROES).speed(600.0).damage(5).bonuses(&[(1, 50)]).upgradable();
const TANK: ActorKind = ActorKind::new("tank", FOES).health(1_000).race(1);

fn damages(battle: &mut Running) -> Vec<u32> {
    hits(&run(battle, 60)).iter().map(|(_, blow)| blow.damage).collect()
}

#[test]
fn a_changed_kind_gives_its_speed_and_not_its_damage() {
    let mut battle = battle(&[SHOT], &[TANK]);
    battle.spawn(&TANK, (100, 0));
    battle.fire(&Pattern::of(&SHOT.damage(50).speed(300.0)), (0, 0));
    assert_eq!(battle.bullets().next().unwrap().speed().round(), 300);
    assert_eq!(damages(&mut battle), [7]);
}

#[test]
fn a_shot_has_the_upgrade_of_its_muzzle_or_else_of_its_owner() {
    let mut battle = battle(&[SHOT, BOLT], &[SHIP, TANK]);
    let ship = battle.spawn(&SHIP, (0, 0)).unwrap();
    (1..=4).for_each(|index| _ = battle.spawn(&TANK, (50 * index, 0)));
    battle.edit_actor(ship, |ship| ship.set_upgrade(Upgrade::NONE.damage(20).pierce(3)));
    battle.fire(&Pattern::of(&SHOT), ship);
    assert_eq!(damages(&mut battle), [30; 3]);
    battle.fire(&Pattern::of(&SHOT), Muzzle::of(ship).upgraded(Upgrade::NONE.damage(0)));
    assert_eq!(damages(&mut battle), [0]);
    battle.fire(&Pattern::of(&BOLT), ship);
    assert_eq!((damages(&mut battle), battle.refused()), (vec![1], 0));

    let id = battle.shoot(&SHOT, (0, 0), (600, 0)).unwrap();
    battle.shoot(&SHOT, (0, 100), (0, 0));
    battle.edit_bullet(id, |shot| shot.set_upgrade(Upgrade::NONE.pierce(2)));
    assert_eq!(damages(&mut battle), [7; 2]);
}

#[test]
fn an_upgrade_for_a_kind_that_takes_none_is_refused_and_counted() {
    let (mut battle, upgrade) = (battle(&[BOLT], &[]), Upgrade::NONE.damage(9));
    assert_eq!(
        battle.fire(&Pattern::of(&BOLT).ring(3), Muzzle::new((0, 0)).upgraded(upgrade)).dropped,
        3
    );
    battle.shoot(&BOLT, (0, 0), (0, 0));
    battle.edit_bullets(|bolt| bolt.set_upgrade(upgrade));
    battle.edit_bullets(|bolt| bolt.set_kind(&ORB));
    let bolt = battle.bullets().next().unwrap();
    assert_eq!((battle.refused(), bolt.damage(), bolt.kind()), (5, 1, &BOLT));
}

#[test]
fn scale_is_of_the_hitbox_and_the_look_and_tint_multiplies() {
    for (scale, expected) in [(3.9, 0), (4.1, 1)] {
        let mut battle = battle(&[SHOT], &[TANK]);
        battle.spawn(&TANK, (100, 20));
        let upgrade = Upgrade::NONE.scale(scale).tint(Color::hex(0xff8000));
        battle.fire(&Pattern::of(&SHOT), Muzzle::new((0, 0)).upgraded(upgrade));
        let mut sprites = Vec::new();
        battle.for_each_sprite(|_, sprite| sprites.push(sprite));
        assert_near(&[sprites[0].size.to_f64()], &[6.0 * scale], 0.001);
        assert_eq!(
            (sprites[0].color, damages(&mut battle).len()),
            (Color::hex(0xff8000), expected)
        );
    }
}

#[test]
fn a_reflected_bullet_changes_kind_and_team_and_keeps_its_handle() {
    let mut battle = battle(&[ORB, SHOT], &[TANK]);
    let tank = battle.spawn(&TANK, (100, 0)).unwrap();
    let id = battle.shoot(&ORB, (50, 0), (-120, 0)).unwrap();
    battle.shoot(&SHOT, (0, 100), (0, 0));
    run(&mut battle, 10);
    battle.edit_bullet(id, |orb| {
        orb.set_kind(&SHOT);
        orb.set_upgrade(Upgrade::NONE.damage(100));
        orb.set_velocity(-orb.velocity());
    });
    let blow = hits(&run(&mut battle, 60))[0].1;
    assert!(matches!(blow.cause, Cause::Shot(shot) if shot.id == id && shot.kind == &SHOT));
    assert_eq!((blow.target.id, blow.damage), (tank, 150));
}

#[test]
fn only_bullets_that_need_extras_take_room_for_them() {
    let rules = rules(&[SHOT, BOLT], &[]).extras(2).piercing(0);
    assert_eq!(4 * (rules.bullets(2_000).words() - rules.bullets(1_000).words()), 40 * 1_000);
    assert_eq!(4 * (rules.extras(12).words() - rules.words()), 64 * 10);
    let mut battle = start(rules);
    let volleys = [SHOT, BOLT].map(|kind| battle.fire(&Pattern::of(&kind).ring(5), (0, 0)).fired);
    assert_eq!((volleys, battle.dropped()), ([2, 5], 3));
    battle.cancel(HEROES, |_| {});
    assert_eq!(battle.fire(&Pattern::of(&SHOT).ring(5), (0, 0)).fired, 2);
}

#[test]
fn hitboxes_turn_and_scale_with_an_actor() {
    let shapes = [
        Hitbox::rectangle(40.0, 10.0).offset(10.0, 0.0),
        Hitbox::capsule(40.0, 0.0, 5.0).offset(10.0, 0.0),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let (kind, mut tried) = (TANK.hitbox(shape), [0; 2]);
        for degrees in [0.0, 30.0, 90.0, 200.0_f64] {
            let mut battle = battle(&[BOLT.hitbox(Hitbox::circle(0.0))], &[kind.immortal()]);
            posed(&mut battle, &kind, (7, -3), 1.5, degrees);
            for (x, y) in
                (-60..60).step_by(3).flat_map(|x| (-60..60).step_by(3).map(move |y| (x, y)))
            {
                let ((sin, cos), [dx, dy]) =
                    (degrees.to_radians().sin_cos(), [f64::from(x - 7), f64::from(y + 3)]);
                let [along, across] = [
                    ((dx * cos + dy * sin) / 1.5 - 10.0).abs() - 20.0,
                    ((dy * cos - dx * sin) / 1.5).abs(),
                ];
                let gap = if index == 0 {
                    along.max(across - 5.0)
                } else {
                    along.max(0.0).hypot(across) - 5.0
                };
                if gap.abs() > 0.05 {
                    assert_eq!(battle.actors_in_circle(FOES, (x, y), 0).count() == 1, gap < 0.0);
                    battle.shoot(&BOLT, (x, y), (0, 0));
                    assert_eq!(run(&mut battle, 1).len() == 1, gap < 0.0, "{degrees}° at {x}, {y}");
                    battle.cancel(HEROES, |_| {});
                    tried[usize::from(gap < 0.0)] += 1;
                }
            }
        }
        assert!(tried[0] > 300 && tried[1] > 300);
    }
}

#[test]
fn an_actor_fires_the_way_that_it_faces() {
    const GUNNER: ActorKind =
        TANK.guns(&[Pattern::named("orb").offset(10.0, 0.0).direction(10.0).speed(0.0)]);
    let mut battle = battle(&[ORB], &[GUNNER]);
    posed(&mut battle, &GUNNER, (0, 0), 2.0, 90.0);
    battle.step();
    let orb = battle.bullets().next().unwrap();
    assert_eq!(
        (floats(orb.position()), orb.direction()),
        ([0.0, 20.0], Angle::DOWN + Angle::degrees(10.0))
    );
}
