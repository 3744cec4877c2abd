//! Recording, and replay files. Those that are built here follow `docs/shooter.md`.

use pyrotick::Random;
use pyrotick_player::{Buttons, Command, Input, Options, Player, Replay, Source};
use pyrotick_scenes::shooter::{Controls, Game};

fn player(source: Source) -> Player {
    Player::new(source, Options::default()).unwrap()
}

fn run(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| player.obey(Command::Step));
}

/// Holds one random button after another.
fn mash(player: &mut Player, dice: &mut Random, ticks: u32) {
    use Buttons as B;
    for _ in 0..ticks {
        let button = [B::LEFT, B::RIGHT, B::UP, B::DOWN, B::FIRE, B::SLOW, B::GRAB];
        player.set_buttons(button[dice.below(7) as usize], dice.below(2) == 0);
        player.point_at(Some((dice.below(40), dice.below(40)).into()));
        run(player, 1);
    }
}

fn sealed(version: u32, body: &[u8]) -> Vec<u8> {
    let length = (20 + body.len() as u32).to_le_bytes();
    let mut file = [b"\x89PYR\r\n\x1a\n", &length[..], &version.to_le_bytes(), body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

fn body(stage: &str, ticks: u32, runs: &[[u8; 4]], checksums: &[u64]) -> Vec<u8> {
    let head = [&[stage.len() as u8], stage.as_bytes(), &7_u64.to_le_bytes(), &ticks.to_le_bytes()];
    let checksums = checksums.iter().flat_map(|checksum| checksum.to_le_bytes());
    head.concat().into_iter().chain(runs.concat()).chain(checksums).collect()
}

fn error_of(name: &str, bytes: &[u8]) -> String {
    Source::parse(name, bytes).unwrap_err().message().into()
}

/// 130 ticks of flying up and firing slowly, with checksums that `change` may spoil.
fn sample(change: impl Fn(&mut [u64])) -> Vec<u8> {
    let mut game = Game::new(|words| vec![0; words]).unwrap();
    game.restart(7);
    let controls = Controls { stick: [0, -100], fire: true, slow: true, bomb: false };
    let mut checksums = [60, 60, 10].map(|ticks| {
        (0..ticks).for_each(|_| game.step(controls));
        game.checksum()
    });
    change(&mut checksums);
    sealed(1, &body("shooter", 130, &[[130, 3, 0, 156]], &checksums))
}

#[test]
fn a_file_in_the_documented_layout_plays_and_is_written_back_the_same() {
    let file = sample(|_| {});
    let replay = Replay::parse("file", &file).unwrap();
    assert_eq!((replay.seed(), replay.check("file").unwrap().tick()), (7, 130));
    assert_eq!(replay.to_bytes(), file);
}

#[test]
fn the_first_checked_tick_that_differs_is_named_and_shown() {
    for (first, tick) in [60, 120, 130].into_iter().enumerate() {
        let file = sample(|checksums| checksums[first..].fill(0));
        let error = Replay::parse("file", &file).unwrap().check("file").unwrap_err();
        assert!(error.message().starts_with(&format!("differs at tick {tick}:")), "{error}");
        let mut watching = player(Source::parse("file", &file).unwrap());
        run(&mut watching, 135);
        assert_eq!(watching.scene().status().differs_at, Some(tick));
    }
}

#[test]
fn every_cut_and_every_changed_bit_is_an_error_whatever_the_file_is_called() {
    let file = sample(|_| {});
    assert!(error_of("empty.REPLAY", b"").starts_with("is cut short"));
    for at in 1..file.len() {
        assert!(error_of("file", &file[..at]).starts_with("is cut short"), "{at}");
    }
    for bit in 0..8 * file.len() {
        let mut changed = file.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let error = error_of("file", &changed);
        assert!(error.contains("is damaged") || error.contains("is cut short"), "{bit}: {error}");
    }
    assert!(error_of("file", &[&file[..], b"\n"].concat()).contains("is damaged"));
    assert!(error_of("file", &[&file[..4], &file[5..]].concat()).contains("is damaged"));
    assert!(error_of("notes.replay", b"rate = 5").starts_with("is not a replay"));
}

#[test]
fn a_whole_file_that_makes_no_sense_names_the_cause() {
    let of =
        |ticks, runs: &[_], checksums: &[_]| sealed(1, &body("shooter", ticks, runs, checksums));
    for (file, words) in [
        (sealed(2, b"new"), "version 2, and this Pyrotick reads version 1"),
        (sealed(1, &body("moon\x1b", 0, &[], &[])), "the stage `moon\\x1b`"),
        (sealed(1, b"\x40shooter"), "byte 17 has too little of the stage's name"),
        (of(u32::MAX, &[], &[]), "over the limit of 2160000"),
        (of(5, &[[5, 8, 0, 0]], &[0]), "byte 36 has an unknown button"),
        (of(5, &[[6, 0, 0, 0]], &[0]), "past the last"),
        (of(5, &[[0; 4]], &[0]), "held for no tick"),
        (of(5, &[[4, 0, 0, 0]], &[]), "byte 40 has too little of the controls"),
        (of(61, &[[61, 0, 0, 0]], &[0]), "too little of the checksums"),
        (of(0, &[], &[0]), "bytes after the last checksum"),
    ] {
        assert!(error_of("file", &file).contains(words), "{}", error_of("file", &file));
    }
}

#[test]
fn a_recording_survives_rewinds_and_is_watched_tick_for_tick() {
    let (mut playing, mut dice) = (player(Source::Shooter), Random::new(1));
    mash(&mut playing, &mut dice, 400);
    playing.obey(Command::Rewind(173));
    mash(&mut playing, &mut dice, 100);
    let (tick, checksum) = (playing.scene().status().tick, playing.scene().checksum());
    playing.seek(10);
    assert_eq!(playing.replay().unwrap().check("early").unwrap().tick(), 10);
    playing.seek(tick);

    let file = playing.replay().unwrap().to_bytes();
    let source = Source::parse("file", &file).unwrap();
    assert_eq!(source.replay().unwrap().check("file").unwrap().checksum(), checksum);
    let mut watching = player(source);
    mash(&mut watching, &mut dice, tick as u32);
    let status = watching.scene().status();
    assert_eq!(
        (watching.scene().checksum(), status.is_finished, status.differs_at),
        (checksum, true, None)
    );
}

#[test]
fn a_press_takes_the_place_of_the_pilot_and_that_game_is_kept() {
    let mut player = player(Source::Shooter);
    run(&mut player, 500);
    assert_eq!(player.replay().unwrap().ticks(), 500);
    player.set_buttons(Buttons::FIRE, true);
    player.set_buttons(Buttons::FIRE, false);
    run(&mut player, 70);
    let (status, played) = (player.scene().status(), player.replay());
    assert_eq!((status.tick, status.is_played), (70, true));

    player.obey(Command::Reseed);
    run(&mut player, 300);
    assert!(!player.scene().status().is_played);
    player.load(Source::built_in("snow"));
    assert_eq!(player.replay(), played);
}

#[test]
fn the_ship_moves_as_far_as_a_drag_does_wherever_that_starts() {
    let mut player = player(Source::Shooter);
    let ship = |player: &Player| {
        let game = player.replay().unwrap().check("drag").unwrap();
        game.ship().unwrap().position()
    };
    player.point_at(Some((700, 100).into()));
    player.set_buttons(Buttons::GRAB, true);
    run(&mut player, 40);
    let before = ship(&player);
    player.point_at(Some((790, 220).into()));
    run(&mut player, 10);
    assert_eq!((ship(&player) - before).length().round(), 50, "no faster than with keys");
    run(&mut player, 30);
    let moved = ship(&player) - before;
    assert_eq!([moved.x.round(), moved.y.round()], [90, 120]);
}

#[test]
fn the_pilot_is_recorded_as_its_controls() {
    let mut scene = Source::Shooter.start(&Options::default()).unwrap();
    (0..181).for_each(|_| scene.step(&Input::default()));
    let file = scene.replay().unwrap().to_bytes();
    assert_eq!(file[36..44], [180, 0, 0, 0, 1, 1, 0, 0], "three seconds of title, and then fire");
}
