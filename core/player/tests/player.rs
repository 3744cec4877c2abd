//! A player, driven as a frontend would.

use pyrotick_player::{Buttons, Command, Options, Painter, Player, Replay, Source};

fn play(text: &str) -> Player {
    Player::new(Source::parse("test", text.as_bytes()).unwrap(), Options::default()).unwrap()
}

fn ticks_in_a_second(player: &mut Player) -> u32 {
    (0..100).map(|_| player.advance(0.01)).sum()
}

#[test]
fn slowing_down_halves_the_pace_and_comes_round_to_full_speed() {
    let mut player = play("rate = 1");
    for expected in [60, 30, 15, 7, 4, 60] {
        assert_eq!(ticks_in_a_second(&mut player), expected);
        player.obey(Command::SlowDown);
    }
}

#[test]
fn a_pause_holds_and_a_stall_is_not_caught_up() {
    let mut player = play("rate = 1");
    player.obey(Command::Step);
    assert_eq!((ticks_in_a_second(&mut player), player.scene().status().tick), (0, 1));
    player.obey(Command::TogglePause);
    assert_eq!(player.advance(30.0), 15);
}

#[test]
fn a_press_shorter_than_a_tick_counts_once() {
    let mut player = play("burst = 10");
    player.set_buttons(Buttons::BURST, true);
    player.set_buttons(Buttons::BURST, false);
    player.advance(0.1);
    assert_eq!(player.scene().status().particles, 20);
}

#[test]
fn a_finished_effect_plays_again() {
    let mut player = play("burst = 10\nlife = 0.4");
    ticks_in_a_second(&mut player);
    assert_eq!(player.scene().status().particles, 10);
}

#[test]
fn seeking_returns_to_each_tick_as_it_was_steered() {
    let mut player = play("rate = 90");
    player.set_buttons(Buttons::GRAB, true);
    let mut checksums = vec![player.scene().checksum()];
    for x in 0..100 {
        player.point_at(Some((x * x % 300, 40).into()));
        player.set_buttons(Buttons::BURST, x % 7 == 0);
        player.obey(Command::Step);
        checksums.push(player.scene().checksum());
    }
    for tick in (0..=100).rev().chain(0..=100) {
        player.seek(tick);
        assert_eq!(player.scene().checksum(), checksums[tick as usize], "tick {tick}");
    }
    player.obey(Command::Rewind(41));
    player.obey(Command::Step);
    assert_eq!(player.history(), 0..=60);
}

#[test]
fn the_history_is_a_minute_long() {
    let mut player = play("rate = 1");
    (0..6_000).for_each(|_| player.obey(Command::Step));
    player.seek(0);
    assert_eq!((player.history(), player.scene().status().tick), (2_370..=6_000, 2_370));
}

#[test]
fn any_number_of_threads_paints_the_same_pixels() {
    let player = Player::new(Source::built_in("finale").unwrap(), Options::default()).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        let mut pixels = vec![1; 500 * 311];
        Painter::with_threads(None, threads).xrgb(
            player.scene(),
            0.5.into(),
            &mut pixels,
            [500, 311],
        );
        pixels
    });
    assert!(alone == together && alone.iter().any(|&pixel| pixel > 0x80_0000));
}

fn shooter() -> Player {
    Player::new(Source::Shooter, Options::default()).unwrap()
}

fn tap(player: &mut Player, button: Buttons) {
    player.set_buttons(button, true);
    player.set_buttons(button, false);
}

fn run(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| player.obey(Command::Step));
}

/// Starts a game, and leaves the ship alone until that is over.
fn lose_a_game(player: &mut Player) -> (u32, Replay) {
    tap(player, Buttons::FIRE);
    run(player, 1);
    player.take_finished_game();
    let finished = (0..20_000).find_map(|_| {
        run(player, 1);
        player.take_finished_game()
    });
    finished.expect("a ship that is left alone is lost")
}

#[test]
fn playing_again_starts_a_replay_of_its_own() {
    let mut player = shooter();
    let (number, first) = lose_a_game(&mut player);
    run(&mut player, 120);
    let (same, longer) = player.take_finished_game().unwrap();
    assert_eq!((number, same, longer.ticks()), (1, 1, first.ticks() + 120));
    assert_eq!(lose_a_game(&mut player), (2, first));
}

#[test]
fn a_stray_click_does_not_replace_a_finished_game() {
    let mut player = shooter();
    let (_, finished) = lose_a_game(&mut player);
    run(&mut player, 600);
    assert!(!player.scene().status().is_played, "the title is back");
    tap(&mut player, Buttons::GRAB);
    run(&mut player, 100);
    assert!(player.replay().unwrap().ticks() > finished.ticks());
    player.set_buttons(Buttons::UP, true);
    run(&mut player, 1);
    assert_eq!(player.replay().unwrap().ticks(), 101, "flying makes it a game");
}

#[test]
fn in_a_pause_only_the_trigger_starts_a_game_and_no_bomb_is_spent() {
    let mut player = shooter();
    run(&mut player, 10);
    tap(&mut player, Buttons::BOMB);
    assert!(player.is_paused());
    tap(&mut player, Buttons::FIRE);
    assert_eq!((player.advance(0.1), player.scene().status().is_played), (6, true));
    run(&mut player, 60);
    tap(&mut player, Buttons::FIRE);
    tap(&mut player, Buttons::BOMB);
    assert!(player.is_paused());
    run(&mut player, 5);
    assert_eq!(player.replay().unwrap().check("game").unwrap().bombs(), 3);
}

#[test]
fn a_burst_that_is_asked_for_in_a_pause_comes_with_the_next_step() {
    let mut player = play("burst = 10");
    run(&mut player, 1);
    tap(&mut player, Buttons::BURST);
    run(&mut player, 1);
    assert_eq!(player.scene().status().particles, 20);
}

#[test]
fn a_scene_that_is_too_large_to_copy_plays_on_with_no_past() {
    // With 32 points of trail, these take over 64 MiB.
    let mut player =
        play("burst = 260000\nemitters = 1\nlife = 5\ntrail = { time = 1, points = 32 }");
    run(&mut player, 32);
    assert_eq!(player.history(), 32..=32);
    player.seek(3);
    assert_eq!(player.scene().status().tick, 32);
}
