//! Every feature at once, driven by chance.

use std::collections::BTreeSet;

use pyrotick::{
    Angle, Blend, Canvas, Color, Fx, Random, Shape, SnapshotError, TileMap, shift_origin,
};

use super::*;

const GLOW: &[Coat] = &[
    Coat::new(Shape::RIBBON, 9.0, Color::WHITE).blend(Blend::ADD).pulse(1.0, 9.0),
    Coat::new(Shape::STAR, 9.0, Color::WHITE).spin(90.0).fade_in(0.1),
];

const BULLETS: &[BulletKind] = &[
    ORB.upgradable().bounces(3).weave(30.0, 2.0).knockback(9.0).coats(GLOW),
    BOLT.pierce(3)
        .life(0.3)
        .splits(&Pattern::named("bolt").ring(2))
        .blast(Blast::new(20.0, 1).knockback(30.0)),
    BulletKind::new("snake", FOES)
        .curved_laser(0.2, 6.0)
        .home(200.0)
        .bounces(1)
        .hit_every(0.1)
        .upgradable()
        .coats(GLOW)
        .life(1.0),
    BulletKind::new("beam", HEROES)
        .laser(150.0, 4.0, 0.1, 0.4)
        .turns_with_owner()
        .stops_at_first()
        .grows(900.0)
        .coats(GLOW),
    BulletKind::new("plain beam", FOES)
        .laser(90.0, 2.0, 0.0, 0.2)
        .speed(50.0)
        .phases(&[Phase::after(0.1).becomes("larva")]),
    BulletKind::new("larva", FOES).passes_walls().phases(&[
        Phase::after(0.1).stop(),
        Phase::after(0.1).aim(HEROES).speed(90.0).becomes("snake"),
    ]),
];

const ACTORS: &[ActorKind] = &[
    SHIP.health(9)
        .graze(9.0)
        .mercy(0.1)
        .dying(0.1)
        .confined()
        .guns(&[Pattern::named("beam").every(0.5)])
        .coats(GLOW),
    DRONE
        .health(4)
        .hurts_on_contact(HEROES, 1)
        .knockback(20.0)
        .life(2.0)
        .guns(&[Pattern::named("orb").every(0.3)]),
    ActorKind::new("gift", FOES)
        .picked_up_by(HEROES)
        .grants(Power::new(1), 0.1)
        .hitbox(Hitbox::circle(40.0)),
];

const RULES: Rules = Rules::new(BULLETS, ACTORS)
    .field(0.0, 0.0, 200.0, 200.0)
    .tiles(
        TileMap::new(&[1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1], 5, 30.0)
            .at(20.0, 30.0),
    )
    .bullets(60)
    .actors(12)
    .extras(30)
    .piercing(9)
    .lasers(5)
    .hurts(3);

/// One thing that a game might do. With `is_wild`, numbers are any that there are.
fn meddle(battle: &mut Running, dice: &mut Random, is_wild: bool) {
    let mut number = |most: i32| match dice.below(if is_wild { 8 } else { 1 }) {
        1 => Fx::MAX,
        2 => Fx::MIN,
        3 => Fx::from_bits(dice.bits() as i32),
        _ => dice.between(0, most),
    };
    let (at, way, factor) = (
        Vec2::from((number(200), number(200))),
        Vec2::from((number(600) - 300, number(600) - 300)),
        number(2),
    );
    let id =
        battle.actors().nth(dice.below(12) as usize).map_or(ActorId::NOBODY, |actor| actor.id());
    let (kind, choice) = (&BULLETS[dice.below(6) as usize], dice.below(5));
    let upgrade = Upgrade::NONE.scale(factor).pierce(dice.below(20)).damage(dice.below(3));
    match dice.below(9) {
        0 | 1 => _ = battle.spawn(&ACTORS[dice.below(3) as usize], at),
        2 => _ = battle.fire(&Pattern::of(kind).ring(3), Muzzle::of(id).at(at)),
        3 => _ = battle.shoot(kind, at, way),
        4 => battle.set_time_scale(Team::new(choice % 2), factor),
        5 => _ = battle.blast(&Blast::new(60.0, 1).falloff(1.0).knockback(50.0), Team::ALL, at, id),
        6 => {
            _ = battle.edit_actor(id, |actor| match choice {
                0 => actor.set_scale(factor),
                1 => actor.set_facing(Angle::from_bits(dice.bits() as u32)),
                2 => actor.set_upgrade(upgrade),
                3 => actor.knock_back(way),
                _ => actor.set_velocity(way),
            })
        }
        7 => battle.edit_bullets(|bullet| match dice.below(20) {
            0 => bullet.set_kind(kind),
            1 => bullet.set_upgrade(upgrade),
            2 => bullet.set_length(at.x),
            3 => bullet.teleport(at),
            4 => bullet.set_velocity(way),
            _ => {}
        }),
        _ if is_wild && choice == 0 => shift_origin(way, &mut [battle]),
        _ => _ = (battle.hurt(id, 1, id), battle.cancel_in_circle(Team::ALL, at, 9, |_| {})),
    }
}

#[test]
fn it_all_rolls_back_to_any_tick_and_has_a_flat_form() {
    let (mut battle, mut twin, mut dice) = (start(RULES), start(RULES), Random::new(1));
    let (mut snapshot, mut seen) = (vec![0; RULES.snapshot_words()], BTreeSet::new());
    for _ in 0..4_000 {
        meddle(&mut battle, &mut dice, false);
        battle.save(&mut snapshot).unwrap();
        twin.restore(&snapshot).unwrap();
        assert_eq!(run(&mut twin, 1), run(&mut battle, 1));
        assert_eq!(twin.checksum(), battle.checksum());
        for (flat, event) in battle.flat_events().zip(battle.events()) {
            flat::assert_same(&flat, &event, &RULES);
            seen.insert((flat.what, if flat.what == 0 { flat.cause } else { 0 }));
        }
        // What the twin does meanwhile must leave nothing behind.
        meddle(&mut twin, &mut { dice }, true);
        twin.step();
    }
    assert_eq!(seen.len(), FlatEvent::NAMES.len() + 3);
}

#[test]
fn extremes_of_every_feature_neither_panic_nor_hang() {
    let mut pixels = [0; 40 * 40];
    for seed in 0..60 {
        let (mut battle, mut dice) =
            (start(RULES.tick_rate([1, 60, 1_000][seed as usize % 3])), Random::new(seed));
        for tick in 0..150 {
            (0..3).for_each(|_| meddle(&mut battle, &mut dice, true));
            battle.step();
            assert_eq!(battle.bullets().count(), battle.bullet_count());
            if tick % 10 == 0 {
                Canvas::xrgb(&mut pixels, 40).draw(&battle.during_tick(0.3));
            }
        }
    }
}

/// As the manual lists them.
#[test]
fn a_snapshot_survives_changes_of_balance_but_not_of_layout_or_timing() {
    let mut snapshot = vec![0; 4_000];
    let (orb, ship) = (ORB.life(2.0), SHIP);
    battle(&[orb], &[ship]).save(&mut snapshot).unwrap();
    let restore = |rules| start(rules).restore(&snapshot);
    const GUNS: &[Pattern] = &[Pattern::named("orb").every(1.0)];
    for rules in [
        rules(
            &[orb
                .damage(9)
                .speed(9.0)
                .knockback(9.0)
                .hits(FOES)
                .coats(GLOW)
                .hit_effect(1)
                .passes_walls()],
            &[ship],
        ),
        rules(
            &[orb],
            &[ship.health(9).mercy(1.0).dying(1.0).graze(3.0).rams(FOES, 1).guns(GUNS).coats(GLOW)],
        ),
        rules(&[orb], &[ship]).events(9).field(0.0, 0.0, 9.0, 9.0).tiles(TileMap::new(
            &[1],
            1,
            9.0,
        )),
    ] {
        assert_eq!(restore(rules), Ok(()));
    }
    for rules in [
        rules(&[orb, BOLT], &[ship]),
        rules(&[orb], &[ship]).bullets(9),
        rules(&[orb], &[ship]).tick_rate(30),
        rules(&[orb], &[ship.hitbox(Hitbox::circle(9.0))]),
        rules(&[orb], &[ship.arrival(1.0)]),
        rules(&[orb.life(3.0)], &[ship]),
        rules(&[orb.curve(9.0)], &[ship]),
        rules(&[orb.bounces(1)], &[ship]),
        rules(&[orb.pierce(2)], &[ship]),
        rules(&[orb.weave(1.0, 1.0)], &[ship]),
    ] {
        assert_eq!(restore(rules), Err(SnapshotError::OtherShape));
    }
}
