//! Scripted bullets among all else that a battle does.

use pyrotick::combat::{Event, Muzzle};
use pyrotick::{Angle, ShiftOrigin, SnapshotError, Vec2};

use crate::*;

/// Plain and scripted bullets that come and go at random, with stacks and tweens in use.
pub(crate) fn busy() -> String {
    let drift = "<accel><vertical>$rand</vertical><term>9</term></accel>";
    let child = turn("sequence $1", "20")
        + drift
        + &repeat("3", &format!("<wait>1 + 9 * $rand</wait>{SHOT}"))
        + "<vanish/>";
    let fire = format!("<fire>{}</fire>", call("bullet", "b", &["10 * $rand / ($rank + 1)"]));
    let bullet = format!(
        r#"<bullet label="b"><action>{}</action><action>{child}</action></bullet>"#,
        pace("3", "9")
    );
    top_and(
        &repeat("99", &(repeat("3", &fire) + "<wait>2</wait>")),
        &(bullet + &action("top2", &pace("1", "30"))),
    )
}

#[test]
fn a_script_is_given_back_once_it_has_ended_or_its_bullet_is_gone() {
    let mut rig = scripted(&pace("1", "3"));
    assert_eq!([4, 1].map(|ticks| rig.run(ticks).scripts.len()), [1, 0]);
    assert_eq!(rig.speeds(), [1.0]);

    let mut rig = scripted(&format!("<wait>3</wait>{SHOT}"));
    assert_eq!(rig.run(2).battle.cancel(Team::ALL, |_| {}), 1);
    assert_eq!((rig.run(1).scripts.len(), rig.run(9).battle.bullet_count()), (0, 0));
}

#[test]
fn each_script_keeps_to_its_own_bullet_as_others_are_removed() {
    let marked = |n: u32| {
        repeat(&format!("{}", n % 4), SHOT)
            + &carrier(&format!("<action><wait>5</wait>{}</action>", pace(&format!("{n}"), "1")))
    };
    let mut rig = Rig::new(&top(&(10..50).map(marked).collect::<String>()));
    let (mut index, mut number, mut expected) = (0, 9, Vec::new());
    rig.run(1).battle.edit_bullets(|bullet| {
        let is_scripted = bullet.speed().round() == 120;
        (index, number) = (index + 1, number + i32::from(is_scripted));
        if index % 3 == 0 || (40..60).contains(&index) {
            bullet.remove();
        } else {
            expected.push(if is_scripted { number.into() } else { 1.0 });
        }
    });
    assert_eq!(rig.run(8).speeds(), expected);
}

#[test]
fn scripted_bullets_graze_and_hit() {
    for (y, expected) in [(0, (1, 1)), (9, (1, 0)), (30, (0, 0))] {
        let mut rig = scripted(&pace("1", "200"));
        rig.battle.edit_actor(rig.hero, |hero| hero.teleport((40, y)));
        let (mut grazes, mut hits) = (0, 0);
        for _ in 0..60 {
            for event in rig.run(1).battle.events() {
                grazes += i32::from(matches!(event, Event::Graze { .. }));
                hits += i32::from(matches!(event, Event::Hit(_)));
            }
        }
        assert_eq!(((grazes, hits), rig.scripts.len() as i32), (expected, 1 - expected.1));
    }
}

#[test]
fn a_script_goes_on_from_where_the_game_has_steered_its_bullet() {
    let mut rig =
        scripted(&format!("<wait>3</wait>{}{}", turn("relative 10", "1"), pace("relative 1", "1")));
    rig.run(2).battle.edit_bullets(|bullet| {
        bullet.set_direction(Angle::DOWN);
        bullet.set_speed(300);
    });
    assert_eq!((rig.run(5).directions(), rig.speeds()), (vec![190.0], vec![6.0]));
}

#[test]
fn a_shooter_waits_for_its_owner_moves_with_it_and_ends_with_it() {
    let mut rig =
        Rig::idle(&top(&repeat("99", &(at_speed("0") + "<wait>2</wait>"))), RULES, Room::new());
    let boss = rig.battle.spawn(&BOSS, (0, 0)).unwrap();
    rig.battle.edit_actor(boss, |boss| boss.set_velocity((600, 0)));
    let shooter = rig.scripts.start(0, Muzzle::of(boss).data(5)).unwrap();
    assert_eq!(rig.births(6), [3, 5]);
    assert_eq!(rig.places(), [[40.0, 0.0], [60.0, 0.0]]);
    assert!(rig.battle.bullets().all(|bullet| bullet.owner() == Some(boss) && bullet.data() == 5));
    rig.battle.edit_actor(boss, |boss| boss.hurt(1));
    assert!(rig.scripts.is_running(shooter));
    assert!(!rig.run(1).scripts.is_running(shooter));
}

#[test]
fn shooters_start_and_stop_apart_while_bullets_run() {
    let bomb = carrier(&format!("<action><wait>3</wait>{}</action>", pace("0", "1")));
    let mut rig = Rig::idle(&top(&repeat("9", &(bomb + "<wait>1</wait>"))), RULES, Room::new());
    let first = rig.scripts.start(0, (0, 100)).unwrap();
    let second = rig.run(1).scripts.start(0, (0, 200)).unwrap();
    assert!(rig.run(1).scripts.stop(first) && !rig.scripts.stop(first));
    rig.run(1).scripts.stop(second);
    assert_eq!(rig.run(9).places(), [[8.0, 100.0], [8.0, 100.0], [8.0, 200.0], [8.0, 200.0]]);
}

#[test]
fn a_pattern_can_be_turned_scaled_and_shifted() {
    let drift = "<action><accel><vertical>1</vertical><term>1</term></accel></action>";
    let file = PatternFile::parse("", top(&(carrier(drift) + SHOT)).as_bytes()).unwrap();
    let Rig { mut battle, hero, .. } = Rig::idle(&top(""), RULES, Room::new());
    battle.edit_actor(hero, |hero| hero.teleport((0, -500)));
    let script = Script::new(file.program(), &KINDS).scale(3.0);
    let mut scripts = Scripts::new([script], Room::new(), vec![0; Room::new().words()]).unwrap();
    scripts.start(0, Muzzle::new((70, 0)).facing(Angle::DOWN));
    scripts.shift_origin((70, 0).into());
    (0..3).for_each(|_| _ = scripts.step(&mut battle));
    let places: Vec<_> = battle.bullets().map(|bullet| bullet.position()).collect();
    assert_eq!(places, [Vec2::from((-3, 12)), Vec2::from((0, -6))]);
}

#[test]
fn a_rollback_at_every_tick_changes_nothing() {
    let checksums = |rig: &Rig| (rig.battle.checksum(), rig.scripts.checksum());
    let (mut straight, mut rolled) = (Rig::new(&busy()), Rig::new(&busy()));
    let mut snapshots = [vec![0; RULES.snapshot_words()], vec![0; Room::new().snapshot_words()]];
    for tick in 0..120 {
        rolled.battle.save(&mut snapshots[0]).unwrap();
        rolled.scripts.save(&mut snapshots[1]).unwrap();
        rolled.scripts.set_rank(1);
        assert_ne!(checksums(&rolled), checksums(&straight));
        rolled.run(7).battle.restore(&snapshots[0]).unwrap();
        rolled.scripts.restore(&snapshots[1]).unwrap();
        assert_eq!(checksums(rolled.run(1)), checksums(straight.run(1)), "{tick}");
    }
    assert!(straight.scripts.len() > 10);
    assert_eq!(Rig::new(&top(SHOT)).scripts.restore(&snapshots[1]), Err(SnapshotError::OtherShape));
    snapshots[1][20] ^= 1;
    assert_eq!(rolled.scripts.restore(&snapshots[1]), Err(SnapshotError::Damaged));
}
