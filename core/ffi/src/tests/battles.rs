use pyrotick::combat::{
    ActorId, AsRules, Blast, BulletId, FlatEvent, Muzzle, Power, Team, Upgrade,
};
use pyrotick::script::{Room, Script, Scripts};
use pyrotick::{Angle, Color, Rect, TileMap};
use pyrotick_formats::{LoadedBattle, PatternFile, RulesFile};

use super::*;
use crate::api::actors::*;
use crate::api::battles::*;
use crate::api::bullets::*;
use crate::api::snapshots::*;
use crate::api::walls::*;

const MUZZLE: usize = size_of::<PyroMuzzle>();
const FOES: Team = Team::new(1);

fn checksum(world: PyroWorld) -> u64 {
    got(|hash| pyro_checksum(world, hash))
}

fn save(world: PyroWorld) -> Vec<u32> {
    listed(|words, _, room, count| unsafe { pyro_save(world, words, room, count) })
}

/// The shooter with one of each kind of actor, here and in Rust.
fn both() -> (PyroWorld, LoadedBattle, [u32; 4]) {
    let mut own = LoadedBattle::new(&RulesFile::open(SHOOTER.to_str().unwrap()).unwrap()).unwrap();
    let world = new_battle(5, SHOOTER, &PyroSource::default());
    own.restart(5);
    let cast = [
        (c"ship", 400.0, 500.0),
        (c"drone", 200.0, 99.0),
        (c"queen", 400.0, 99.0),
        (c"turret", 600.0, 99.0),
    ];
    let ids = cast.map(|(name, x, y)| {
        own.battle_mut().spawn_named(name.to_str().unwrap(), (x, y));
        let kind = got(|number| unsafe {
            pyro_find(world, PyroList::PYRO_ACTOR_KINDS as u32, name.as_ptr(), number)
        });
        got(|actor| pyro_spawn(world, kind, vec(x, y), actor))
    });
    (world, own, ids)
}

/// Does one thing to both battles.
fn play(
    world: PyroWorld,
    own: &mut LoadedBattle,
    [ship, drone, _, turret]: [u32; 4],
    round: u32,
) -> PyroStatus {
    own.scripts_mut().set_rank(f64::from(round) / 32.0);
    ok(pyro_set_rank(world, fixed(f64::from(round) / 32.0)));
    let mut battle = own.battle_mut();
    let (rules, id) = (battle.rules(), ActorId::from_bits);
    let (twin, oldest) =
        (rules.pattern("twin").unwrap(), battle.bullets().next().map_or(0, |it| it.id().to_bits()));
    let mut edit = |actor, edit: fn(&mut pyrotick::combat::Actor<'_>), status| {
        beside(battle.edit_actor(id(actor), edit), status)
    };
    let upgrade = PyroUpgrade { damage: 3, scale: fixed(2.0), ..PyroUpgrade::default() };
    let placed = PyroMuzzle {
        owner: ship,
        position: vec(600.0, 200.0),
        is_placed: Flag(1),
        data: 9,
        ..PyroMuzzle::default()
    };
    let turned =
        PyroMuzzle { position: vec(100.0, 99.0), degrees: fixed(90.0), ..PyroMuzzle::default() };
    let blast = PyroBlast {
        teams: 2,
        position: vec(560.0, 99.0),
        radius: fixed(90.0),
        damage: 9,
        falloff: fixed(0.5),
        knockback: fixed(8.0),
        by: ship,
    };
    match round {
        0 => edit(ship, |it| it.set_health(99), pyro_actor_set_health(world, ship, 99)),
        1 => edit(
            ship,
            |it| it.move_to((390, 400)),
            pyro_actor_move_to(world, ship, vec(390.0, 400.0)),
        ),
        2 => edit(
            ship,
            |it| it.teleport((400, 300)),
            pyro_actor_teleport(world, ship, vec(400.0, 300.0)),
        ),
        3 => edit(
            drone,
            |it| it.set_velocity((3, 4)),
            pyro_actor_set_velocity(world, drone, vec(3.0, 4.0)),
        ),
        4 => edit(
            drone,
            |it| it.knock_back((9, 8)),
            pyro_actor_knock_back(world, drone, vec(9.0, 8.0)),
        ),
        5 => edit(
            ship,
            |it| it.set_facing(Angle::degrees(1.0)),
            pyro_actor_set_facing(world, ship, fixed(1.0)),
        ),
        6 => edit(ship, |it| it.set_scale(4), pyro_actor_set_scale(world, ship, fixed(4.0))),
        7 => edit(
            ship,
            |it| it.set_tint(Color::hex(0x102030)),
            pyro_actor_set_tint(world, ship, 0x102030ff),
        ),
        8 => edit(ship, |it| it.set_data(77), pyro_actor_set_data(world, ship, 77)),
        9 => edit(
            ship,
            |it| it.make_invulnerable(0.5),
            pyro_actor_make_invulnerable(world, ship, fixed(0.5)),
        ),
        10 => edit(
            ship,
            |it| it.grant(Power::new(3), 0.5),
            pyro_actor_grant(world, ship, 3, fixed(0.5)),
        ),
        11 => edit(ship, |it| it.set_upgrade(Upgrade::NONE.damage(3).scale(2)), unsafe {
            pyro_actor_set_upgrade(world, ship, &upgrade, size_of_val(&upgrade))
        }),
        12 => beside(battle.fire(twin, Muzzle::of(id(ship)).at((600, 200)).data(9)), unsafe {
            pyro_fire_pattern(world, 0, &placed, MUZZLE, None)
        }),
        13 => {
            beside(battle.fire_timed(twin, Muzzle::new((100, 99)).facing(Angle::DOWN), 6), unsafe {
                pyro_fire_timed(world, 0, &turned, MUZZLE, 6, None)
            })
        }
        14 => beside(
            battle.shoot(&rules.bullet_kinds()[2], (9, 8), (7, 6)),
            pyro_shoot(world, 2, vec(9.0, 8.0), vec(7.0, 6.0), None),
        ),
        15 => beside(
            battle.edit_bullet(BulletId::from_bits(oldest), |it| it.set_velocity((1, 2))),
            pyro_bullet_set_velocity(world, oldest, vec(1.0, 2.0)),
        ),
        16 => beside(
            battle.edit_bullet(BulletId::from_bits(oldest), |it| it.remove()),
            pyro_bullet_remove(world, oldest),
        ),
        17 => beside(
            battle.cancel_in_circle(FOES, (400, 99), 150, drop),
            pyro_cancel_bullets(world, 2, vec(400.0, 99.0), fixed(150.0), None),
        ),
        18 => beside(
            battle.blast(
                &Blast::new(90.0, 9).falloff(0.5).knockback(8.0),
                FOES,
                (560, 99),
                id(ship),
            ),
            unsafe { pyro_blast(world, &blast, size_of_val(&blast), None) },
        ),
        19 => beside(battle.set_time_scale(FOES, 0.5), pyro_set_time_scale(world, 2, fixed(0.5))),
        20 => beside(
            battle.set_field(Rect::new(9.0, 0.0, 700.0, 550.0)),
            pyro_set_field(world, Rect::new(9.0, 0.0, 700.0, 550.0).into()),
        ),
        21 => {
            assert_eq!(
                battle.random().below(1_000),
                got(|number| pyro_random(world, 1_000, number))
            );
            PYRO_OK
        }
        22 => {
            battle.change_kind(id(drone), &rules.actor_kinds()[3]);
            beside(
                battle.edit_actor(id(drone), |it| it.restart_guns()),
                pyro_actor_set_kind(world, drone, 3),
            )
        }
        23 => {
            beside(battle.hurt(id(turret), 99, id(ship)), pyro_actor_hurt(world, turret, 99, ship))
        }
        24 => edit(drone, |it| it.remove(), pyro_actor_remove(world, drone)),
        _ => beside(
            battle.cancel(FOES, drop),
            pyro_cancel_bullets(world, 2, vec(0.0, 0.0), fixed(0.0), None),
        ),
    }
}

#[test]
fn every_way_to_play_a_battle_among_tiles_is_that_of_a_loaded_one() {
    let ((world, mut own, ids), cells, mut kinds) = (both(), [1, 0, 0, 1], Vec::new());
    let tiles = PyroTiles {
        cells: cells.as_ptr(),
        columns: 4,
        rows: 1,
        size: fixed(120.0),
        corner: vec(0.0, 330.0),
    };
    ok(unsafe { pyro_set_tiles(world, &tiles, size_of_val(&tiles)) });
    for tick in 0..26 * 20 {
        if tick % 20 == 0 {
            ok(play(world, &mut own, ids, tick / 20));
        }
        own.step_with_tiles(TileMap::new(&cells, 4, 120.0).at(0.0, 330.0));
        ok(pyro_step(world));
        assert_eq!(checksum(world), own.checksum(), "{tick}");
        let events = listed(|all, size, room, count| unsafe {
            pyro_battle_events(world, all, size, room, count)
        });
        assert_eq!(events.len(), own.battle().events().len());
        for (event, flat) in events.iter().zip(own.battle().flat_events()) {
            let name = format!("{:?}", event.kind).to_lowercase().replace('_', "-");
            assert!(name.ends_with(FlatEvent::NAMES[flat.what as usize]), "{name}");
            assert!(
                format!("{:?}", event.cause)
                    .to_lowercase()
                    .ends_with(FlatEvent::CAUSES[flat.cause as usize])
            );
            assert_eq!(
                (event.actor.id, event.bullet.data, event.amount, event.by),
                (flat.actor.id, flat.bullet.data, flat.amount, flat.by)
            );
            kinds.push(flat.what);
        }
    }
    assert!([0, 1, 2, 4, 7, 8].iter().all(|kind| kinds.contains(kind)), "some kinds never came");
    for (number, effect) in (0..).zip(own.effects().members()) {
        assert_eq!(got(|hash| pyro_effect_checksum(world, number, hash)), effect.checksum());
    }
}

#[test]
fn queries_find_what_is_there() {
    let (world, mut own, [ship, drone, queen, turret]) = both();
    (0..99).for_each(|_| ok(beside(own.step(), pyro_step(world))));
    let circle = |x, y, radius| PyroQuery {
        teams: 2,
        area: PyroRect { min: vec(x, y), max: vec(x, y) },
        radius: fixed(radius),
    };
    let actors = |query: PyroQuery| {
        let all = listed(|all, size, room, count| unsafe {
            pyro_list_actors(world, &query, size_of_val(&query), all, size, room, count)
        });
        Vec::from_iter(all.iter().map(|actor| actor.id))
    };
    let foes = got(|team| unsafe { pyro_find(world, 0, c"foes".as_ptr(), team) });
    assert_eq!(
        (foes, unsafe { CStr::from_ptr(got(|name| pyro_name(world, 0, foes, name))) }),
        (2, c"foes")
    );
    assert_eq!(actors(PyroQuery::default()), [ship, drone, queen, turret]);
    assert_eq!(actors(PyroQuery { teams: 1, ..PyroQuery::default() }), [ship]);
    assert_eq!(actors(circle(500.0, 99.0, 90.0)), [queen, turret]);
    let query = circle(400.0, 99.0, 70.0);
    let bullets = listed(|all, size, room, count| unsafe {
        pyro_list_bullets(world, &query, size_of_val(&query), all, size, room, count)
    });
    let battle = own.battle();
    assert!(
        bullets.len() > 9
            && bullets
                .iter()
                .map(|it| Vec2::from(it.position))
                .eq(battle.bullets_in_circle(FOES, (400, 99), 70).map(|it| it.position()))
    );
    assert_eq!(got(|actor| pyro_nearest_actor(world, 2, vec(250.0, 0.0), actor)), drone);
    let hit = record(|hit, size| unsafe {
        pyro_cast_ray(world, 2, vec(600.0, 300.0), vec(600.0, 0.0), hit, size)
    });
    assert_eq!(
        (hit.actor, Fx::from(hit.position.y).round(), hit.is_wall),
        (turret, 99 + 18, false)
    );
    let queen = record(|info, size| unsafe { pyro_actor_info(world, queen, info, size) });
    assert_eq!(
        (queen.kind, queen.health, queen.position, queen.is_alive),
        (2, 70, vec(400.0, 99.0), true)
    );
}

#[test]
fn a_script_that_is_added_runs_once_as_it_does_in_rust() {
    let (text, path) = (
        "teams = ['foes']\nbullet.a.team = 'foes'\nbullet.b.team = 'foes'",
        c"love/shooter/spiral.xml",
    );
    let (world, file) =
        (new_battle(0, TEXT, &of_text(text)), RulesFile::parse("it", text.as_bytes()).unwrap());
    let (source, pattern) = (
        PyroSource { scale: fixed(0.5), ..PyroSource::default() },
        PatternFile::open(path.to_str().unwrap()).unwrap(),
    );
    let add = |script: Option<&mut u32>| unsafe {
        pyro_add_script(world, path.as_ptr(), &source, size_of_val(&source), 1, script)
    };
    let (script, muzzle) =
        (got(add), PyroMuzzle { position: vec(400.0, 300.0), ..PyroMuzzle::default() });
    let shooter =
        got(|shooter| unsafe { pyro_start_script(world, script, &muzzle, MUZZLE, shooter) });
    assert_eq!(add(Some(&mut 0)), PYRO_INVALID, "it would end the one that runs");

    let (mut own, room) = (LoadedBattle::new(&file).unwrap(), Room::new());
    let kinds = &file.as_rules().bullet_kinds()[1..];
    let mut scripts = Scripts::new(
        [Script::new(pattern.program(), kinds).scale(0.5)],
        room,
        vec![0; room.words()],
    )
    .unwrap();
    scripts.start(0, (400, 300));
    while !scripts.is_empty() {
        ok(pyro_check_script(world, shooter));
        ok(beside(scripts.step(&mut own.battle_mut()), pyro_step(world)));
    }
    assert_eq!(
        (pyro_check_script(world, shooter), pyro_stop_script(world, shooter)),
        (PYRO_STALE, PYRO_STALE)
    );
    let bullets = listed(|all, size, room, count| unsafe {
        pyro_list_bullets(world, std::ptr::null(), 0, all, size, room, count)
    });
    assert!(
        bullets.len() > 99
            && bullets
                .iter()
                .map(|it| (it.kind, it.position.into()))
                .eq(own.battle().bullets().map(|it| (1, it.position())))
    );
}

#[test]
fn a_snapshot_comes_back_whole_or_not_at_all() {
    let (world, _, [_, drone, ..]) = both();
    let run = |ticks| (0..ticks).for_each(|_| ok(pyro_step(world)));
    run(70);
    ok(pyro_actor_hurt(world, drone, 99, 0));
    run(3);
    let snapshot = save(world);
    run(20);
    let later = save(world);
    for at in (0..snapshot.len()).step_by(7).chain([1, 2, snapshot.len() - 1]) {
        let mut damaged = snapshot.clone();
        damaged[at] ^= 1;
        assert_eq!(
            unsafe { pyro_restore(world, damaged.as_ptr(), damaged.len()) },
            PYRO_BAD_SNAPSHOT,
            "{at}"
        );
        assert_eq!(
            unsafe { pyro_restore(world, snapshot.as_ptr(), at) },
            PYRO_BAD_SNAPSHOT,
            "{at}"
        );
        assert!(save(world) == later);
    }
    assert_eq!(
        unsafe { pyro_restore(new_world(0), snapshot.as_ptr(), snapshot.len()) },
        PYRO_BAD_SNAPSHOT
    );
    ok(unsafe { pyro_restore(world, snapshot.as_ptr(), snapshot.len()) });
    assert_eq!(info(world).particles, 140);
    run(20);
    assert!(save(world) == later);
}
