//! What a scrolling game with polarity needs: a moving field, changing kinds, and actors to see.

use pyrotick::{Canvas, Color, Fx, Rect, Shape, Sprite, Sprites, shift_origin};

use crate::*;

#[test]
fn a_field_scrolls_past_the_edge_of_the_world_and_carries_a_confined_ship() {
    let mut battle = battle(&[], &[SHIP.confined()]);
    let ship = battle.spawn(&SHIP, (0, 0)).unwrap();
    for _ in 0..500 {
        battle.move_field((0, -100));
        battle.step();
        if battle.field().min.y < Fx::from_int(-10_000) {
            shift_origin(battle.field().min, &mut [&mut battle]);
        }
    }
    let Rect { min, max } = battle.field();
    assert_eq!(floats(max - min), [800.0, 600.0]);
    assert_eq!(floats(battle.actor(ship).unwrap().position() - min), [400.0, 592.0]);
}

#[test]
fn an_actor_of_another_kind_is_hit_as_that_kind_and_keeps_its_state() {
    let shaded = ActorKind::new("shaded", Team::new(2)).health(1);
    let mut battle = battle(&[ORB.hits(HEROES)], &[SHIP, shaded]);
    let ship = battle.spawn(&SHIP, (0, 0)).unwrap();
    let mut health_after_a_shot_at = |kind| {
        assert!(battle.change_kind(ship, kind));
        battle.shoot(&ORB, (-30, 0), (600, 0));
        run(&mut battle, 10);
        battle.actor(ship).unwrap().health()
    };
    assert_eq!([&SHIP, &shaded, &SHIP].map(&mut health_after_a_shot_at), [99, 99, 98]);
    assert!(!battle.change_kind(ship, &DRONE), "the rules do not list it");
    assert!(!battle.change_kind(ActorId::NOBODY, &SHIP));
}

#[test]
fn living_actors_with_coats_are_drawn_under_bullets() {
    const RED: &[Coat] = &[Coat::new(Shape::SQUARE, 2.0, Color::hex(0xff0000)).stretch(2.0)];
    const BLUE: &[Coat] = &[Coat::new(Shape::SQUARE, 2.0, Color::hex(0x0000ff))];
    let mut battle = battle(&[BOLT.coats(BLUE)], &[SHIP.coats(RED).dying(1.0), DRONE]);
    let ship = battle.spawn(&SHIP, (3, 1)).unwrap();
    battle.spawn(&DRONE, (7, 1));
    battle.shoot(&BOLT, (5, 1), (0, 0));
    let row = |battle: &Running| {
        let mut pixels = [0; 8];
        Canvas::xrgb(&mut pixels, 8).draw(battle);
        pixels
    };
    assert_eq!(row(&battle), [0, 0xff0000, 0xff0000, 0xff0000, 0xff, 0xff, 0, 0]);
    battle.cancel(HEROES, |_| {});
    battle.edit_actor(ship, |ship| ship.hurt(100));
    battle.step();
    assert_eq!((battle.actors().len(), row(&battle)), (2, [0; 8]));
}

#[test]
fn every_actor_is_drawn_between_steps_with_any_buffer() {
    const COATS: &[Coat] = &[Coat::new(Shape::GLOW, 2.0, Color::WHITE)];
    let rules = rules(&[], &[SHIP.coats(COATS)]);
    assert!(rules.shapes().any(|shape| shape == Shape::GLOW));
    let mut battle = start(rules);
    (0..20).for_each(|row| _ = battle.spawn(&SHIP, (0, row)));
    battle.edit_actors(|ship| ship.set_velocity((240, 0)));
    battle.step();
    for len in [0, 3, 64] {
        let mut places = Vec::new();
        battle.during_tick(0.25).batches_in(
            Rect::EVERYWHERE,
            &mut vec![Sprite::EMPTY; len],
            &mut |batch| {
                places.extend(batch.sprites.iter().map(|sprite| floats(sprite.position)));
            },
        );
        assert_eq!(places, Vec::from_iter((0..20).map(|row| [1.0, f64::from(row)])));
    }
}

#[test]
fn an_enemy_ahead_of_the_field_waits_until_that_reaches_it() {
    const GUNS: &[Pattern] = &[Pattern::of(&ORB).ring(3)];
    for (arrival, ticks) in [(0.0, 0), (0.5, 30)] {
        let tank = DRONE.waits_outside().arrival(arrival).guns(GUNS);
        let mut battle = battle(&[ORB.life(9.0)], &[tank]);
        let id = battle.spawn(&tank, (0, battle.field().min.y - 299)).unwrap();
        // At 2 px a tick the edge passes it in the 150th.
        for _ in 0..150 + ticks {
            assert!(battle.actor(id).unwrap().is_arriving() && battle.bullet_count() == 0);
            battle.move_field((0, -2));
            battle.step();
        }
        battle.step();
        assert_eq!(battle.bullet_count(), 3);
        battle.move_field((0, -700));
        battle.step();
        assert!(battle.actor(id).is_none(), "it is left behind like any other");
    }
}

#[test]
fn guns_can_start_again_for_a_new_phase() {
    const GUNS: &[Pattern] = &[Pattern::of(&ORB).ring(10)];
    let angry = ActorKind::new("angry", FOES).guns(GUNS);
    let mut battle = battle(&[ORB], &[DRONE, angry]);
    let boss = battle.spawn(&DRONE, (0, 0)).unwrap();
    run(&mut battle, 5);
    battle.change_kind(boss, &angry);
    run(&mut battle, 5);
    assert_eq!(battle.bullet_count(), 0);
    battle.edit_actor(boss, Actor::restart_guns);
    run(&mut battle, 5);
    assert_eq!(battle.bullet_count(), 10);
}

#[test]
fn a_coat_is_turned_from_upright_or_from_a_bullets_way() {
    const COATS: &[Coat] = &[Coat::new(Shape::TRIANGLE, 9.0, Color::WHITE).rotation(-90.0)];
    let mut battle = battle(&[BOLT.coats(COATS)], &[SHIP.coats(COATS)]);
    battle.spawn(&SHIP, (0, 0));
    battle.shoot(&BOLT, (0, 0), (-60, 0));
    let mut noses = Vec::new();
    (&battle, battle.during_tick(1)).batches(&mut [Sprite::EMPTY; 4], |batch| {
        noses.extend(batch.poses.iter().map(|pose| floats(pose.across)));
    });
    assert_eq!(noses, [[0.0, -1.0], [0.0, 1.0]].repeat(2));
}

#[test]
fn teams_are_printed_by_their_numbers() {
    assert_eq!(format!("{:?} {:?}", Team::new(3), HEROES | FOES), "Team{3} Team{0, 1}");
}
