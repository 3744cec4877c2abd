//! What an editor asks of a player. The reference is a scene of the new text that is run by hand.

use pyrotick::{Fx, Vec2};
use pyrotick_formats::Error;
use pyrotick_player::{Buttons, Command, Input, Options, Painter, Player, Scene, Source};

fn source(text: &str) -> Result<Source, Error> {
    Source::parse("effect.toml", text.as_bytes())
}

fn playing(text: &str, ticks: u32) -> Player {
    let mut player = Player::new(source(text).unwrap(), Options::default()).unwrap();
    play(&mut player, ticks);
    player
}

fn play(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| player.obey(Command::Step));
    player.obey(Command::TogglePause);
}

fn places(scene: &dyn Scene) -> Vec<Vec2> {
    let mut places = Vec::new();
    scene.for_each_particle(&mut |sprite, _| places.push(sprite.position));
    places
}

fn pixels(scene: &dyn Scene) -> Vec<u8> {
    let mut bytes = vec![0; 4 * 64 * 64];
    Painter::new(None).rgba(scene, Fx::ONE, &mut bytes, [64, 64]);
    bytes
}

fn by_hand(text: &str, ticks: u32) -> Box<dyn Scene> {
    let mut scene = source(text).unwrap().start(&Options::default()).unwrap();
    (0..ticks).for_each(|_| scene.step(&Input::default()));
    scene
}

#[test]
fn a_paused_effect_is_shown_as_the_new_text_has_it_at_that_tick() {
    for new in ["rate = 90\nspeed = 7", "burst = 5\nlife = 9", "rate = 9\norigin = [3, 4]"] {
        let mut player = playing("rate = 20", 100);
        player.obey(Command::TogglePause);
        player.revise(source(new));
        assert_eq!((player.scene().status().tick, player.is_paused()), (100, true));
        assert_eq!(places(player.scene()), places(&*by_hand(new, 100)), "{new}");
    }
}

#[test]
fn a_running_stream_keeps_its_particles_and_a_running_burst_its_tick() {
    let mut player = playing("rate = 20", 40);
    let before = places(player.scene());
    player.revise(source("rate = 20\nspeed = 300"));
    assert_eq!((player.scene().status().tick, places(player.scene())), (40, before));

    let mut player = playing("burst = 20", 40);
    player.revise(source("burst = 20\nspeed = 300"));
    assert_eq!(places(player.scene()), places(&*by_hand("burst = 20\nspeed = 300", 40)));
}

#[test]
fn after_a_long_run_the_last_seconds_show_the_change_at_the_same_tick() {
    let mut player = playing("rate = 3000\nspeed = 100", 3_000);
    player.obey(Command::TogglePause);
    for speed in [0.0, 30.0] {
        player.revise(source(&format!("rate = 3000\nspeed = {speed}")));
        assert_eq!(player.scene().status().tick, 3_000);
        let reach = |place: &Vec2| (place.x.to_f64() - 400.0).hypot(place.y.to_f64() - 300.0);
        let farthest = places(player.scene()).iter().map(reach).fold(0.0, f64::max);
        assert!((farthest - speed).abs() < 1.0, "in a life of one second, {farthest} px");
    }
}

#[test]
fn a_dragged_emitter_stays_where_it_was_put_unless_the_origin_changes() {
    let mut player = playing("rate = 60\nspeed = 0\nlife = 0.1", 0);
    player.point_at(Some(Vec2::new(10.0, 20.0)));
    player.set_buttons(Buttons::GRAB, true);
    (0..30).for_each(|_| player.obey(Command::Step));
    player.revise(source("rate = 70\nspeed = 0\nlife = 0.1"));
    assert_eq!(places(player.scene())[0], Vec2::new(10.0, 20.0));
    player.revise(source("rate = 70\nspeed = 0\nlife = 0.1\norigin = [5, 6]"));
    assert_eq!(places(player.scene())[0], Vec2::new(5.0, 6.0));
}

#[test]
fn an_effect_goes_to_ticks_that_are_to_come_and_to_those_before_a_change() {
    let mut player = playing("rate = 20", 50);
    player.revise(source("rate = 30"));
    for tick in [10, 200, 0, 50] {
        player.go_to(tick.into());
        assert_eq!(places(player.scene()), places(&*by_hand("rate = 30", tick)), "{tick}");
    }
}

#[test]
fn a_hidden_layer_runs_unseen_also_on_leds_and_after_a_change() {
    for head in ["frame = [16, 16]", "frame = [16, 16]\nleds = {}"] {
        let red = format!("{head}\n[[layer]]\nburst = 1\nspeed = 0\ncolor = 'red'\n");
        let both = format!("{red}[[layer]]\nburst = 3\nspeed = 0\nsize = 9\n");
        let mut player = playing(&both, 5);
        player.hide_layers(vec![1]);
        assert!(pixels(player.scene()) == pixels(&*by_hand(&red, 5)));
        player.revise(source(&both.replace("burst = 3", "burst = 4")));
        assert!(pixels(player.scene()) == pixels(&*by_hand(&red, 5)));
        let layers = player.scene().layers();
        let figures = Vec::from_iter(layers.iter().map(|(counts, fill)| (counts.len, fill.pixels)));
        assert_eq!(figures, [(1, 16.0), (4, 4.0 * 81.0)]);
    }
}

#[test]
fn leds_keep_their_afterglow_while_the_same_layers_stay_hidden() {
    let text = "frame = [16, 16]\nleds = { afterglow = 2 }\nburst = 5\nspeed = 20\nsize = 1";
    let mut player = playing(text, 15);
    player.hide_layers(Vec::new());
    assert!(pixels(player.scene()) == pixels(&*by_hand(text, 15)));
}
