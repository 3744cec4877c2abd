//! What an effect's author is told of keys that cannot act, and of layers that lack room.

use pyrotick::Particles;
use pyrotick_formats::{EffectFile, Fit};

fn parse(text: &str) -> EffectFile {
    EffectFile::parse("x.toml", text.as_bytes()).unwrap()
}

fn warnings(text: &str) -> Vec<String> {
    parse(text).warnings().iter().map(ToString::to_string).collect()
}

const ORBIT: &str = "orbit = { speed = 9, radius = 50 }";

#[test]
fn a_key_that_cannot_act_is_named_with_the_key_that_is_in_its_way() {
    let family = "[[layer]]\nname = 'a'\nburst = 1\nlife = inf\n[[layer]]\nparent = 'a'";
    for (others, idle, cause) in [
        (ORBIT, "speed = [0, 9]", "orbit"),
        (ORBIT, "gravity = [0, 9]", "orbit"),
        (ORBIT, "sway = { width = 9 }", "orbit"),
        (ORBIT, "speed_limit = 0", "orbit"),
        ("speed = 0", "direction = 90", "speed = 0"),
        ("burst = 1\nlife = inf", "size_end = 0", "life = inf"),
        ("burst = 1\nlife = inf", "color_over_life = ['#fff', '#000']", "life = inf"),
        ("burst = 1\nlife = inf", "path = [[0, 0], [9, 9]]", "life = inf"),
        ("size = 9", "size_ease = 'in'", "size_end"),
        ("size_end = 9", "color_ease = 'out'", "color_over_life"),
        ("population = 9", "when_full = 'replace-oldest'", "population"),
        ("rate = 9\nwhole_ticks = true", "when_full = 'replace-oldest'", "whole_ticks"),
        ("rate = 9\ncapacity = 90", "spare = 9", "capacity"),
        (family, "burst = 9", "parent"),
    ] {
        let (line, key) = (others.lines().count() + 1, idle.split(' ').next().unwrap());
        let [warning] = &warnings(&format!("{others}\n{idle}"))[..] else { panic!("{idle}") };
        assert!(
            warning.starts_with(&format!("x.toml:{line}:1: `{key}` does nothing")),
            "{warning}"
        );
        assert!(warning.contains(&format!("`{cause}`")), "{warning}");
    }
}

#[test]
fn keys_that_act_or_do_not_try_to_give_no_warning() {
    for text in [
        &format!(
            "{ORBIT}\nspeed = 0\ngravity = [0, 0]\ndirection = 90\noffset = [9, 9]\narea = {{ disc = 9 }}"
        ),
        "speed = 0\ndirection = 90\nrotation_from_direction = true",
        "size_end = 0\nsize_ease = 'in'\ncolor_ease = 'linear'",
        "life = inf\nbounds = [0, 0, 800, 600]",
        "life = inf\nduration = 2",
        "life = inf\ncapacity = 500",
    ] {
        assert_eq!(warnings(text), [""; 0]);
    }
}

#[test]
fn a_layer_that_is_sure_to_overflow_is_told_of_before_it_does() {
    let [warning] = &warnings("rate = 100\nlife = inf")[..] else { panic!() };
    assert!(warning.starts_with("x.toml:2:8: ") && warning.contains("`capacity`"), "{warning}");
}

#[test]
fn a_layer_that_drops_is_named_with_the_key_that_gives_it_room() {
    let told = |file: EffectFile| {
        let mut particles = Particles::new(file.clone(), file.try_block().unwrap()).unwrap();
        particles.fire((0, 0));
        particles.step();
        let warnings = file.drop_warnings(particles.layer_counts());
        Vec::from_iter(warnings.iter().map(|warning| warning.message().to_owned()))
    };
    let file = parse(
        "emitters = 1\n[[layer]]\nburst = 6\n[[layer]]\nname = 'ash'\nburst = 9\ncapacity = 2",
    );
    let own = "layer 2 (`ash`) has dropped 7 particles, as its room for 2 was full; raise that layer's `capacity`";
    assert_eq!(told(file), [own]);

    let mut fit = Fit::default();
    fit.capacity = Some(5);
    let file = parse("burst = 6\nwhen_full = 'replace-oldest'").fitted(&fit).unwrap();
    let [shared] = &told(file)[..] else { panic!() };
    assert!(
        shared.starts_with("layer 1 has ") && shared.ends_with("the whole effect's `capacity`"),
        "{shared}"
    );
}
