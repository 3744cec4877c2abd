//! Rules files: against the Rust that is made of them, in a sandbox, and with their scripts.

use pyrotick::combat::{AsRules, Battle, Event, Muzzle, Upgrade};
use pyrotick::script::Scripts;
use pyrotick::{Angle, AsEffect, Sprites, Vec2};
use pyrotick_formats::{LoadedBattle, RulesFile};
use pyrotick_player::{Buttons, Input, Options, Scene, Source};

use crate::manual::path;

include!(concat!(env!("OUT_DIR"), "/rules.rs"));
use every_key_rules as compiled;

pub(crate) fn every_key() -> RulesFile {
    RulesFile::open(path("tests/fixtures/rules/every-key.toml")).unwrap()
}

/// Every setting, but for how a name is held.
pub(crate) fn settings(value: &dyn std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    let parts = text.split("lasting: ").map(|part| {
        part.split_once("hash: ").filter(|_| part.starts_with('"')).map_or(part, |it| it.1)
    });
    parts.collect()
}

#[test]
fn the_compiled_rust_is_the_file_and_plays_as_it_does() {
    let file = every_key();
    assert_eq!(file.warnings(), []);
    assert_eq!(settings(&compiled::RULES), settings(&file.as_rules()));
    assert_eq!((compiled::ROOM, compiled::BACKGROUND), (file.room(), file.background()));
    assert!(compiled::EFFECTS.iter().eq(file.effects().iter().map(AsEffect::as_effect)));
    assert_eq!(
        [compiled::SPARK_EFFECT, compiled::PARTS_PUFF_TOML_EFFECT],
        ["spark", "parts/puff.toml"].map(|name| file.effect_number(name).unwrap())
    );

    let mut battle = Battle::new(compiled::RULES, vec![0; compiled::RULES.words()]).unwrap();
    let mut scripts =
        Scripts::new(compiled::SCRIPTS, compiled::ROOM, vec![0; compiled::ROOM.words()]).unwrap();
    let mut loaded = LoadedBattle::new(&file).unwrap();
    for (index, kind) in (0..).zip(compiled::RULES.actor_kinds()) {
        battle.spawn(kind, (100 + 120 * index, 200 - 40 * index));
        loaded.battle_mut().spawn_named(kind.name(), (100 + 120 * index, 200 - 40 * index));
    }
    let mut particles = 0;
    for tick in 0..400 {
        battle.fire_timed(compiled::RULES.pattern("burst").unwrap(), (0, 150), tick);
        let mut game = loaded.battle_mut();
        game.fire_timed(game.rules().pattern("burst").unwrap(), (0, 150), tick);
        assert_eq!(scripts.step(&mut battle), loaded.step());
        assert_eq!(
            (battle.checksum(), scripts.checksum()),
            (loaded.battle().checksum(), loaded.scripts().checksum())
        );
        let [mut one, mut other] = [const { Vec::new() }; 2];
        battle.for_each_sprite(|_, sprite| one.push(sprite));
        loaded.battle().for_each_sprite(|_, sprite| other.push(sprite));
        assert_eq!(one, other);
        particles += loaded.effects().particle_count();
    }
    assert!(particles > 100 && scripts.tally().peak_scripts > 6 && battle.refused() == 0);
}

#[test]
fn a_loaded_battle_outlives_its_file_crosses_threads_and_rolls_back() {
    fn is_owned(_: &(impl Send + Sync + 'static)) {}
    let mut game = LoadedBattle::new(&every_key()).unwrap();
    is_owned(&game);
    for name in ["ship", "turret", "beast"] {
        game.battle_mut().spawn_named(name, (40 * name.len(), 100));
    }
    let play = |game: &mut LoadedBattle| {
        (0..60).for_each(|_| _ = game.step());
        (game.checksum(), game.effects().checksum())
    };
    play(&mut game);
    let (snapshot, expected) = (game.save(), play(&mut game));
    assert!(game.restore(&snapshot[..9]).is_err());
    game.restore(&snapshot).unwrap();
    assert_eq!(std::thread::spawn(move || play(&mut game)).join().unwrap(), expected);
}

#[test]
fn an_actors_script_loops_takes_its_upgrade_and_keeps_its_teams_time() {
    let text = "teams = ['foes']\nbullet.orb = { team = 'foes', upgradable = true, life = 9 }
        actor.boss = { team = 'foes', script = { file = 'ring.xml', bullets = ['orb'] } }";
    let xml = std::fs::read(path("tests/fixtures/rules/parts/ring.xml")).unwrap();
    let find = &mut |_: &str| Ok(Some(pyrotick_formats::Attachment::File(xml.clone())));
    let file = RulesFile::parse_with("boss", text.as_bytes(), find).unwrap();
    let team = file.as_rules().team("foes").unwrap();
    let [normal, paused, slowed] = [(100, 1.0, 0..0), (140, 0.0, 15..55), (400, 0.25, 0..400)].map(
        |(ticks, scale, during)| {
            let mut game = LoadedBattle::new(&file).unwrap();
            let boss = game.battle_mut().spawn_named("boss", (400, 300)).unwrap();
            game.battle_mut().edit_actor(boss, |boss| boss.set_upgrade(Upgrade::NONE.damage(8)));
            assert!(
                game.scripts_mut().start(0, Muzzle::of(boss).upgraded(Upgrade::NONE)).is_none()
            );
            for tick in 0..ticks {
                game.battle_mut()
                    .set_time_scale(team, if during.contains(&tick) { scale } else { 1.0 });
                game.step();
                assert!(
                    !game.battle().events().any(|event| matches!(event, Event::BulletExpired(_)))
                );
            }
            Vec::from_iter(
                game.battle().bullets().map(|orb| (orb.position(), orb.direction(), orb.damage())),
            )
        },
    );
    assert_eq!((normal.len(), normal[0].2), (18, 8));
    assert_eq!(paused, normal);
    assert_eq!(slowed.len(), normal.len());
    for (slow, fast) in slowed.iter().zip(&normal) {
        assert!(
            slow.1 == fast.1 && slow.0.distance(fast.0).to_f64() < 3.0,
            "{slow:?} is not {fast:?}"
        );
    }
}

#[test]
fn a_kinds_script_turns_with_its_actor_and_ends_with_the_kind() {
    let text =
        "teams = ['foes']\nbullet.a.team = 'foes'\nbullet.b.team = 'foes'\nactor.calm.team = 'foes'
        actor.first = { team = 'foes', script = { file = 'a.xml', bullets = ['a'] } }
        actor.second = { team = 'foes', script = { file = 'a.xml', bullets = ['b'] } }";
    let fire = "<fire><direction type='absolute'>90</direction><bullet/></fire><wait>9</wait>";
    let xml = format!("<bulletml><action label='top'>{}</action></bulletml>", fire.repeat(9));
    let find = &mut |_: &str| Ok(Some(pyrotick_formats::Attachment::File(xml.clone().into())));
    let mut game =
        LoadedBattle::new(&RulesFile::parse_with("boss", text.as_bytes(), find).unwrap()).unwrap();
    let boss = game.battle_mut().spawn_named("calm", (400, 300)).unwrap();
    for (kind, facing) in
        [("first", Angle::RIGHT), ("second", Angle::DOWN), ("calm", Angle::UP), ("calm", Angle::UP)]
    {
        let mut battle = game.battle_mut();
        battle.change_kind(boss, battle.rules().actor_kind(kind).unwrap());
        battle.edit_actor(boss, |boss| boss.set_facing(facing));
        (0..8).for_each(|_| _ = game.step());
    }
    let battle = game.battle();
    let fired =
        battle.bullets().map(|shot| (shot.kind().label(), shot.direction().to_degrees().round()));
    assert_eq!(Vec::from_iter(fired), [("a", 0.0), ("b", 90.0)]);
}

fn sandbox(text: &str) -> Box<dyn Scene> {
    Source::parse("test", text.as_bytes()).unwrap().start(&Options::default()).unwrap()
}

fn bullets(scene: &dyn Scene) -> Vec<[i32; 2]> {
    let mut places = Vec::new();
    scene.for_each_bullet(&mut |place| places.push([place.x.round(), place.y.round()]));
    places
}

const TURRET: &str = "teams = ['foes', 'heroes']\nbullet.orb = { team = 'foes', speed = 600 }
    actor.turret = { team = 'foes', guns = { bullet = 'orb', aimed = 'heroes', every = 1 } }\n";

#[test]
fn in_a_sandbox_actors_fire_at_the_pointer_at_any_tick_rate() {
    let mut input = Input::default();
    input.pointer = Some(Vec2::new(100.0, 180.0));
    for (top, more) in
        [("", ""), ("tick_rate = 240", "actor.ship.team = 'heroes'"), ("tick_rate = 30", "")]
    {
        let mut scene = sandbox(&format!("{top}\n{TURRET}{more}"));
        (0..10).for_each(|_| scene.step(&input));
        assert_eq!(bullets(&*scene), [[300, 180]], "{top}");
        (0..40).for_each(|_| scene.step(&input));
        assert!(scene.details().starts_with("hits 1 "), "{}", scene.details());
    }
}

#[test]
fn in_a_sandbox_a_drag_fires_the_files_patterns_and_the_dead_come_back() {
    let more = "actor.ship.team = 'heroes'\nbullet.bolt = { team = 'heroes', speed = 6000 }\npattern.gun.bullet = 'bolt'";
    let (mut scene, mut input) = (
        sandbox(&format!("{}{more}", TURRET.replace("every = 1", "every = 0.1"))),
        Input::default(),
    );
    input.held = Buttons::GRAB;
    (0..59).for_each(|_| scene.step(&input));
    assert_eq!(
        (scene.status().bullets, scene.details()),
        (0, "hits 1  grazes 0  a drag fires gun".into())
    );
    (0..9).for_each(|_| scene.step(&input));
    assert_eq!(scene.status().bullets, 2);
}

#[test]
fn a_sandbox_says_what_room_to_raise() {
    let mut scene =
        sandbox(&format!("bullets = 2\nevents = 0\n{}", TURRET.replace("every = 1", "ring = 5")));
    (0..90).for_each(|_| scene.step(&Input::default()));
    let troubles = scene.troubles();
    assert!(
        troubles[0].starts_with("3 bullets or actors were dropped")
            && troubles[1].ends_with("raise `events`"),
        "{troubles:?}"
    );
}
