//! A player, driven as a frontend would.

use pyrotick_player::{Buttons, Command, Options, Painter, Player, Source};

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
