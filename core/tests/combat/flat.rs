//! Rules that are made at run time, and the forms for other languages.

use core::fmt::Write;

use pyrotick::{Fx, Rect};

use super::*;

#[test]
fn rules_with_names_and_guns_of_their_own_need_no_heap() {
    let mut name = heapless::String::<16>::new();
    write!(name, "orb {}", 7).unwrap();
    let guns =
        heapless::Vec::<_, 4>::from_iter((1..=2).map(|shots| Pattern::named(&name).ring(shots)));
    let mut rules = RulesVec::<1, 1>::new(
        Rules::new(&[], &[]).bullets(8).actors(1).events(4).teams(&["us", "them"]),
    )
    .unwrap();
    rules.push_actor(ActorKind::named("turret", FOES).guns(&guns)).unwrap();
    assert_eq!(
        rules.as_rules().validate().unwrap_err().to_string(),
        "an actor that was named at run time: `guns` fires a kind of bullet that is not in the rules; list it there"
    );
    assert!(rules.push_bullet(ORB.speed(f64::NAN)).is_err());
    rules.push_bullet(BulletKind::named(&name, FOES).speed(60.0).bounces(1)).unwrap();
    assert!(rules.push_bullet(ORB).is_err());

    let mut game = OwnedBattle::new(rules, [0; 1_000]).unwrap();
    assert_eq!((game.rules().team("them"), game.rules().team("it")), (Some(FOES), None));
    game.get_mut().spawn_named("turret", (50, 50)).unwrap();
    game.get_mut().step();
    let battle = game.get();
    assert_eq!(
        Vec::from_iter(battle.bullets().map(|orb| (orb.kind().label(), orb.position().x.round()))),
        [("orb 7", 51), ("orb 7", 51), ("orb 7", 49)]
    );
    assert_eq!(game.get_mut().spawn_named("turet", (0, 0)), None);
    assert_eq!(game.get().refused(), 1);
}

/// What a flat event has to say of `event`.
pub(super) fn assert_same(flat: &FlatEvent, event: &Event<'_>, rules: &Rules<'_>) {
    let name = format!("{event:?}").split(['(', ' ']).next().unwrap().to_lowercase();
    assert_eq!(
        (FlatEvent::NAMES[flat.what as usize].replace('-', ""), flat.position),
        (name, event.position())
    );
    let (actor, other, shot, wall) = match *event {
        Event::Hit(blow) | Event::Kill(blow) => {
            let cause = format!("{:?}", blow.cause).split('(').next().unwrap().to_lowercase();
            assert_eq!(
                (FlatEvent::CAUSES[flat.cause as usize], flat.amount),
                (&*cause, blow.damage)
            );
            assert_eq!(flat.by, blow.by.unwrap_or_default().to_bits());
            let other = if let Cause::Ram(other) = blow.cause { Some(other) } else { None };
            (
                Some(blow.target),
                other,
                if let Cause::Shot(shot) = blow.cause { Some(shot) } else { None },
                None,
            )
        }
        Event::Graze { shot, target, .. } => (Some(target), None, Some(shot), None),
        Event::Pickup { pickup, taker, .. } => (Some(taker), Some(pickup), None, None),
        Event::BulletExpired(shot) | Event::Burst(shot) => (None, None, Some(shot), None),
        Event::ActorExpired(actor) | Event::Buried(actor) | Event::PowerEnded { actor, .. } => {
            (Some(actor), None, None, None)
        }
        Event::BulletAtWall { shot, wall, .. } => (None, None, Some(shot), Some(wall)),
        Event::ActorAtWall { actor, wall, .. } => (Some(actor), None, None, Some(wall)),
        _ => panic!("{event:?} is new"),
    };
    for (flat, party) in [(flat.actor, actor), (flat.other, other)] {
        let flat = (flat.id != 0)
            .then(|| (flat.id, &rules.actor_kinds()[flat.kind as usize], flat.data, flat.position));
        assert_eq!(flat, party.map(|it| (it.id.to_bits(), it.kind, it.data, it.position)));
    }
    let FlatSubject { id, kind, data, position, .. } = flat.bullet;
    let bullet = (id != 0)
        .then(|| (id, &rules.bullet_kinds()[kind as usize], data, position, flat.velocity));
    assert_eq!(
        bullet,
        shot.map(|it| (it.id.to_bits(), it.kind, it.data, it.position, it.velocity))
    );
    assert_eq!(
        (flat.tile, flat.normal),
        wall.map(|wall| (wall.tile, wall.normal)).unwrap_or_default()
    );
}

#[test]
fn a_flat_query_fills_what_fits_and_counts_all() {
    let mut battle = battle(&[BOLT, ORB], &[SHIP, DRONE]);
    let ids = [0, 20, 40, 60].map(|x| posed(&mut battle, &DRONE, (x, 0), 1.0, 90.0));
    battle.edit_actor(ids[1], |drone| drone.grant(Power::new(2), 1));
    battle.shoot(&ORB, (30, 12), (60, 0));
    let query = FlatQuery {
        teams: FOES.to_bits().into(),
        area: Rect::between((20, 0), (50, 0)),
        radius: Fx::from(10),
    };
    let (mut actors, mut bullets) = ([FlatActor::default(); 2], [FlatBullet::default(); 2]);
    assert_eq!(
        (battle.find_actors(&query, &mut actors), battle.find_bullets(&query, &mut bullets)),
        (3, 1)
    );
    let words: [u32; 14] = bytemuck::cast(actors[0]);
    assert_eq!(words, [2, 1, 0, 20 << 16, 0, 0, 0, 1 << 30, 1 << 16, u32::MAX, 1, 0, 1, 4]);
    let words: [u32; 13] = bytemuck::cast(bullets[0]);
    assert_eq!(words, [1, 1, 0, 30 << 16, 12 << 16, 60 << 16, 0, 0, 0, 1, 1 << 16, 0, 0]);
}
