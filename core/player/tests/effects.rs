//! What a player does for an effect: it stands in for a game, and keeps the particles through an edit.

use pyrotick::Vec2;
use pyrotick_player::{Buttons, Command, Options, Painter, Player, Source};

fn play(text: &str) -> Player {
    Player::new(Source::parse("test", text.as_bytes()).unwrap(), Options::default()).unwrap()
}

fn run(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| player.obey(Command::Step));
}

fn places(player: &Player) -> Vec<Vec2> {
    let mut all = Vec::new();
    player.scene().for_each_particle(&mut |sprite, _| all.push(sprite.position));
    all
}

#[test]
fn an_edit_keeps_the_particles_unless_it_could_then_not_be_seen() {
    let edit = |old: &str, new: &str| {
        let mut player = play(old);
        run(&mut player, 30);
        let before = places(&player);
        player.edit(Source::parse("test", new.as_bytes()));
        (places(&player) == before, player.scene().status().tick, player.error().is_some())
    };
    assert_eq!(edit("rate = 60", "rate = 90\ncolor = 'red'"), (true, 30, false));
    assert_eq!(edit("burst = 9", "burst = 9\ncolor = 'red'"), (true, 30, false));
    assert_eq!(edit("rate = 60", "rate = oops"), (true, 30, true));
    assert_eq!(edit("burst = 9", "burst = 20"), (false, 0, false));
}

#[test]
fn the_pointer_is_the_target_once_there_is_one() {
    let mut player = play("rate = 60\nspeed = 0\nemit_from = 'target'\nlife = 9");
    run(&mut player, 20);
    let wandering = places(&player);
    assert!(wandering.windows(2).all(|pair| pair[0] != pair[1]));
    for pointer in [Some((50, 60).into()), None] {
        player.point_at(pointer);
        run(&mut player, 20);
        assert_eq!(places(&player).pop(), Some((50, 60).into()));
    }
    let checksum = player.scene().checksum();
    player.seek(20);
    assert_eq!(places(&player), wandering);
    player.seek(60);
    assert_eq!(player.scene().checksum(), checksum);
}

#[test]
fn an_effect_that_needs_movement_moves_by_itself_until_it_is_dragged() {
    let mut player = play("rate_over_distance = 0.1\nlife = 9");
    run(&mut player, 20);
    assert!(places(&player).len() > 10);
    player.point_at(Some((50, 60).into()));
    player.set_buttons(Buttons::GRAB, true);
    run(&mut player, 1);
    player.set_buttons(Buttons::GRAB, false);
    let count = places(&player).len();
    run(&mut player, 20);
    assert_eq!(places(&player).len(), count);
}

#[test]
fn arrivals_are_counted_at_the_target_but_not_on_a_transparent_picture() {
    let picture = |burst: u32, ticks, background| {
        let mut player = play(&format!(
            "frame = [80, 40]\ntarget = [-30, 0]\nburst = {burst}\nseek = {{}}\nlife = 0.2\nreport = true\ncolor = '#0000'"
        ));
        run(&mut player, ticks);
        let mut bytes = vec![0; 4 * 80 * 40];
        Painter::new(background).rgba(player.scene(), player.fraction(), &mut bytes, [80, 40]);
        bytes
    };
    assert!(
        picture(3, 5, None) == picture(7, 5, None) && picture(3, 20, None) != picture(7, 20, None)
    );
    assert!(picture(3, 20, Some(pyrotick::Color::TRANSPARENT)).iter().all(|&byte| byte == 0));
}

#[test]
fn each_recipe_is_at_most_forty_lines() {
    let recipes =
        "muzzle shockwave charge coins dash flamethrower dissolve lightning dust blood sand portal";
    for name in recipes.split(' ') {
        let file = Source::built_in(name).unwrap().effect(&Options::default()).unwrap();
        assert!(file.warnings().is_empty() && file.to_toml().lines().count() <= 40, "{name}");
    }
}
