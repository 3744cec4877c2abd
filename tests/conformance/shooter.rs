//! The game, played through its public API.

use std::collections::BTreeSet;

use pyrotick::combat::{Cause, Event, Power};
use pyrotick::{Camera, Canvas, Fx, SnapshotError, Vec2};
use pyrotick_scenes::shooter::{Controls, Game, Screen, Shooter};

type Plain = Game<Vec<u32>>;

const FIRE: Controls = Controls { fire: true, ..Controls::NONE };

fn game(seed: u64) -> Plain {
    let mut game = Game::new(|words| vec![0; words]).unwrap();
    game.restart(seed);
    game
}

fn shooter(capacity: Option<u32>) -> Shooter<Vec<u32>> {
    Shooter::new(capacity, |words| vec![0; words]).unwrap()
}

/// The pilot's game, as soon as `is_so`.
fn flown_until(is_so: impl Fn(&Plain) -> bool) -> Plain {
    let mut game = game(0);
    while !is_so(&game) {
        assert!(!game.is_finished(), "it never came to that");
        game.step(game.pilot());
    }
    game
}

fn hold(game: &mut Plain, controls: Controls, ticks: u32) {
    (0..ticks).for_each(|_| game.step(controls));
}

fn enemy_bullets(game: &Plain) -> Vec<Vec2> {
    let ours = game.ship().map(|ship| ship.kind().team());
    let theirs = game.battle().bullets().filter(|bullet| Some(bullet.kind().team()) != ours);
    theirs.map(|bullet| bullet.position()).collect()
}

#[test]
fn the_pilot_wins_in_about_three_minutes_and_meets_all_that_the_stage_has() {
    for seed in [0, 1, 2, u64::MAX] {
        let (mut game, mut seen, mut most_bullets) = (game(seed), BTreeSet::new(), 0);
        while matches!(game.screen(), Screen::Title | Screen::Playing) && game.tick() < 20_000 {
            game.step(game.pilot());
            most_bullets = most_bullets.max(game.battle().bullet_count());
            assert!(game.battle().events().len() < 256, "the game reads every event");
            for event in game.battle().events() {
                match event {
                    Event::Kill(blow) => seen.insert(blow.target.kind.name()),
                    Event::Pickup { pickup, .. } => seen.insert(pickup.kind.name()),
                    _ => false,
                };
            }
        }
        assert_eq!((game.screen(), game.battle().dropped()), (Screen::Victory, 0), "seed {seed}");
        assert!((160..200).contains(&(game.tick() / 60)), "{} ticks", game.tick());
        assert!(most_bullets > 600 && game.grazes() > 50 && game.score() > 200_000);
        for name in ["moth", "gunship", "geode", "SUPERNOVA", "lanes box", "fan box"] {
            assert!(seen.contains(name), "seed {seed} has no {name}");
        }
    }
}

#[test]
fn each_race_has_its_own_weakness() {
    let (mut game, mut hits) = (game(0), BTreeSet::new());
    while !game.is_finished() {
        game.step(game.pilot());
        for event in game.battle().events() {
            if let Event::Hit(blow) = event
                && let Cause::Shot(shot) = blow.cause
            {
                hits.insert((blow.target.kind.race_number(), shot.kind.name(), blow.damage));
            }
        }
    }
    let strongest = |race| hits.iter().filter(|hit| hit.0 == race).max_by_key(|hit| hit.2).unwrap();
    assert_eq!([0, 1, 2].map(strongest), [&(0, "bolt", 15), &(1, "lance", 16), &(2, "seeker", 24)]);
}

#[test]
fn the_title_waits_and_a_ship_that_sits_still_loses_three_lives_and_can_start_again() {
    let mut game = game(0);
    hold(&mut game, Controls::NONE, 1_000);
    assert_eq!((game.screen(), game.battle().actors().len()), (Screen::Title, 1));
    game.step(Controls { bomb: true, ..Controls::NONE });
    assert_eq!((game.screen(), game.bombs()), (Screen::Playing, 3));

    let mut lives = vec![];
    while game.screen() == Screen::Playing {
        lives.push(game.lives());
        game.step(Controls::NONE);
    }
    lives.dedup();
    assert_eq!((lives, game.screen()), (vec![3, 2, 1, 0], Screen::GameOver));
    hold(&mut game, FIRE, 8 * 60);
    assert!(game.is_finished(), "a trigger that is still held starts nothing");
    game.step(Controls::NONE);
    game.step(FIRE);
    assert_eq!((game.screen(), game.lives(), game.score()), (Screen::Playing, 3, 0));
}

#[test]
fn the_ship_flies_300_px_a_second_in_any_direction_or_120_slowly_and_stays_in_the_field() {
    let mut game = game(0);
    hold(&mut game, FIRE, 40);
    let place = |game: &Plain| game.ship().unwrap().position();
    for (stick, slow, px) in [
        ([127, 0], false, 50),
        ([-128, -128], false, 50),
        ([0, 127], true, 20),
        ([51, 0], false, 20),
    ] {
        let before = place(&game);
        hold(&mut game, Controls { stick, slow, ..FIRE }, 10);
        assert_eq!((place(&game) - before).length().round(), px, "{stick:?}");
    }
    hold(&mut game, Controls { stick: [-127, -127], ..FIRE }, 90);
    assert_eq!(place(&game), Vec2::from((24, 18)));
}

#[test]
fn a_bomb_clears_the_field_and_is_spent_once_a_press() {
    let mut game = flown_until(|game| game.battle().bullet_count() > 500 && game.bombs() > 0);
    let (bombs, lives) = (game.bombs(), game.lives());
    hold(&mut game, Controls { bomb: true, ..Controls::NONE }, 58);
    assert!(enemy_bullets(&game).len() < 40);
    hold(&mut game, Controls { bomb: true, ..Controls::NONE }, 60);
    assert_eq!((game.bombs(), game.lives()), (bombs - 1, lives));
}

#[test]
fn boxes_give_more_lanes_a_fan_and_a_shield() {
    let has = |game: &Plain, power| game.ship().is_some_and(|it| it.has_power(Power::new(power)));
    let volley = |mut game: Plain, name: &str| {
        hold(&mut game, Controls::NONE, 21);
        game.step(FIRE);
        let fresh = game.battle().bullets().filter(|bullet| bullet.age_ticks() == 1);
        fresh.filter(|bullet| bullet.kind().name() == name).count()
    };
    assert_eq!(["bolt", "spark"].map(|name| volley(game(0), name)), [2, 0]);
    assert_eq!(volley(flown_until(|game| has(game, 0)), "bolt"), 4);
    assert_eq!(volley(flown_until(|game| has(game, 1)), "spark"), 4);

    let mut game = flown_until(|game| has(game, 2));
    for _ in 0..9 * 60 {
        game.step(Controls::NONE);
        assert!(game.ship().unwrap().is_invulnerable());
    }
    hold(&mut game, Controls::NONE, 31);
    assert!(game.ship().is_none_or(|ship| !ship.is_invulnerable()));
}

#[test]
fn gameplay_is_the_same_with_particles_on_off_or_overflowing_and_drawn_or_not() {
    let (mut plain, mut pixels) = (game(0), vec![0; 96 * 54]);
    let mut shooters = [None, Some(0), Some(150)].map(shooter);
    while !plain.is_finished() {
        let controls = plain.pilot();
        plain.step(controls);
        for shooter in &mut shooters {
            shooter.step(controls);
            assert_eq!(shooter.game().checksum(), plain.checksum(), "tick {}", plain.tick());
        }
        if plain.tick().is_multiple_of(20) {
            let mut canvas = Canvas::xrgb(&mut pixels, 96).with_camera(Camera::new((0, 0), 0.1));
            canvas.draw(&shooters[0].picture(Fx::ONE / 3, ""));
        }
    }
    let [on, off, overflowing] = shooters.map(|shooter| {
        let live: usize = shooter.particles().iter().map(|particles| particles.len()).sum();
        (live, shooter.particles().iter().map(|particles| particles.dropped()).sum::<u64>())
    });
    assert!(on.0 > 300 && off.0 == 0 && overflowing.0 > 0 && overflowing.1 > 10_000, "{on:?}");
}

#[test]
fn rolling_back_and_playing_again_gives_the_same_state_with_or_without_particles() {
    let (mut shooter, mut plain) = (shooter(None), game(9));
    while !shooter.game().is_finished() {
        let mut snapshot = vec![0; shooter.snapshot_len()];
        let lengths = match shooter.save(&mut snapshot[1..]) {
            Err(pyrotick::SnapshotError::TooSmall { needed, given, .. }) => (needed, given),
            other => panic!("{other:?}"),
        };
        assert_eq!(lengths, (snapshot.len(), snapshot.len() - 1));
        assert_eq!(shooter.save(&mut snapshot), Ok(snapshot.len()));
        let mut straight = shooter.clone();
        // A wrong guess at the controls, which is taken back.
        (0..7).for_each(|_| shooter.step(Controls { stick: [9, -90], bomb: true, ..FIRE }));
        assert_ne!(shooter.checksum(), straight.checksum());
        shooter.restore(&snapshot).unwrap();
        plain.restore(&snapshot).unwrap();
        for _ in 0..50 {
            let controls = straight.game().pilot();
            straight.step(controls);
            shooter.step(controls);
            plain.step(controls);
        }
        assert_eq!(shooter.checksum(), straight.checksum());
        assert_eq!(plain.checksum(), straight.game().checksum());
    }
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let mut game = flown_until(|game| game.tick() == 400);
    let mut snapshot = vec![0; game.snapshot_len()];
    game.save(&mut snapshot).unwrap();
    for at in 0..snapshot.len() {
        assert_eq!(game.restore(&snapshot[..at]), Err(SnapshotError::Damaged));
        snapshot[at] ^= 1 << 31;
        assert!(game.restore(&snapshot).is_err(), "word {at}");
        snapshot[at] ^= 1 << 31;
    }
}

#[test]
fn enemy_bullets_have_a_white_core_over_every_effect() {
    let (mut shooter, mut pixels) = (shooter(None), vec![0; 960 * 540]);
    let (mut bullets, mut white) = (0, 0);
    while shooter.game().tick() < 6_000 {
        shooter.step(shooter.game().pilot());
        let game = shooter.game();
        if game.battle().events().any(|event| matches!(event, Event::Kill(_))) {
            let mut canvas = Canvas::xrgb(&mut pixels, 960);
            canvas.clear(shooter.background());
            canvas.draw(&shooter.picture(Fx::ONE, ""));
            for place in enemy_bullets(game) {
                if let (x @ 0..960, y @ 0..508) = (place.x.floor(), place.y.floor()) {
                    let [_, channels @ ..] = u32::to_be_bytes(pixels[(y * 960 + x) as usize]);
                    bullets += 1;
                    white += usize::from(channels.iter().all(|&channel| channel > 200));
                }
            }
        }
    }
    // The others lie under a bullet of another kind.
    assert!(bullets > 2_000 && white * 100 > bullets * 95, "{white} of {bullets}");
}
