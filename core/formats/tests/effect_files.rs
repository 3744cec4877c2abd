//! What people write, and what they are told when it is wrong.

use pyrotick::{AsEffect, Color, ColorKey, Effect, Layer, Particles};
use pyrotick_formats::{EffectFile, Fit};

fn parse(text: &str) -> EffectFile {
    EffectFile::parse("fire.toml", text.as_bytes()).unwrap()
}

fn error(text: &str) -> String {
    EffectFile::parse("fire.toml", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn keys_call_the_builders_of_their_names() {
    const GRADIENT: &[ColorKey] =
        &[ColorKey::new(0.0, Color::hex(0xff8800)), ColorKey::new(1.0, Color::TRANSPARENT)];
    const LAYER: Layer =
        Layer::new().rate(80.0).life_between(1.0, 2.5).gravity(0.0, -9.0).color_over_life(GRADIENT);
    let settings =
        "rate = 80\nlife = [1.0, 2.5]\ngravity = [0, -9]\ncolor_over_life = ['#F80', '#00000000']";
    for header in ["", "version = 1.0\n", "[[layer]]\n", "[layer]\n"] {
        assert_eq!(parse(&format!("{header}{settings}")).as_effect(), &Effect::new(&[LAYER]));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "# Glühwürmchen\ndescription = \"café\"\nburst = 2\n";
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for bytes in [
        format!("\u{feff}{crlf}").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace(' ', "\u{a0}").into_bytes(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        text.chars().map(|latin_1| latin_1 as u8).collect(),
    ] {
        let file = EffectFile::parse("saved", &bytes).unwrap();
        assert_eq!(
            (file.as_effect(), file.description()),
            (&Effect::new(&[Layer::new().burst(2)]), "café")
        );
    }
}

#[test]
fn errors_name_the_place_the_cause_and_the_mend() {
    for (text, place, words) in [
        ("rate = 5\nlifetme = 2", "2:1", "unknown key `lifetme`; did you mean `life`?"),
        ("colour = '#fff'", "1:1", "did you mean `color`?"),
        ("[[layer]]\n  Speed = 2", "2:3", "did you mean `speed`?"),
        ("xyzzy = 1", "1:1", "use one of rate, burst"),
        ("life = [2, 1]", "1:8", "`life` runs backwards; put the smaller value first"),
        ("speed = nan", "1:9", "`speed` is NaN"),
        ("speed = inf", "1:9", "from -6000 to 6000 px/s"),
        ("life = 1e999", "1:8", "too large"),
        (
            "[[layer]]\n[[layer]]\ndrag = -1",
            "3:8",
            "`drag` is out of range; it must be from 0 to 1000",
        ),
        ("burst = 2.5", "1:9", "`burst` must be a whole number"),
        ("burst = 99999999999", "1:9", "from 0 to 16777216"),
        ("rate = 1e7\nlife = 100", "1:1", "at most 16777216 particles"),
        ("rate = 1\nframe = [9000, 10]", "2:9", "from 1 to 8192"),
        ("speed = [1, 2, 3]", "1:9", "a range such as [1, 2], not a list of 3"),
        ("gravity = [0, 'é']", "1:15", "[x, y] in numbers, not the text `é`"),
        ("color = 'reddish'", "1:9", "a colour such as \"#ff8000\""),
        ("color = 'rgb(nan, 0, 0)'", "1:9", "a colour such as"),
        ("color = #ff0000", "1:9", "put a colour in quotes"),
        ("life = 1,5", "1:9", "write a number as 1.5"),
        ("shape = 'disk'", "1:9", "`shape` has the unknown value `disk`; did you mean `disc`?"),
        ("area = { dsic = 3 }", "1:10", "`area` has the unknown key `dsic`; did you mean `disc`?"),
        ("area = { disc = 3, ring = 4 }", "1:8", "exactly one of"),
        ("rate = 5\nburst = 5", "2:1", "`burst` does not go with `rate`"),
        ("burst = 5\nduration = 1", "2:1", "does nothing to a single burst"),
        ("every = 1", "1:9", "does nothing without `burst`"),
        ("size_over_life = [[0.5, 1], [0.2, 1]]", "1:18", "runs backwards"),
        ("rate = 1\nrate = 2", "2:1", "duplicate key"),
        ("rate = 1\n[[layer]]", "1:1", "move it under a `[[layer]]`"),
        ("[[layer]]\nprewarm = 1", "2:1", "move it above the first `[[layer]]`"),
        ("version = 2\nwarp = 9", "1:11", "needs a newer Pyrotick"),
    ] {
        let message = error(text);
        assert!(
            message.starts_with(&format!("fire.toml:{place}: ")) && message.contains(words),
            "{text:?}: {message}"
        );
    }
}

#[test]
fn what_is_no_effect_is_refused() {
    assert_eq!(error(" \n"), "fire.toml: is empty");
    assert!(error("# nothing\n").contains("describes no particles"));
    assert!(error(&" ".repeat((16 << 20) + 1)).contains("limit of 16 MiB"));
    assert!(error(&format!("rate = {}", "[".repeat(100_000))).contains("recursion"));
    assert!(
        error(&"[[layer]]\n".repeat(65))
            .starts_with("fire.toml:65:1: an effect has from 1 to 64 layers")
    );
    assert!(!error("\"\\u001b[2J\" = 1").contains('\u{1b}'));
}

#[test]
fn fitting_scales_about_the_origin_and_moves_the_bounds_with_it() {
    let file = parse(
        "origin = [400, 0]\narea = { line = [800, 0] }\nbounds = [0, -10, 800, 600]\ndrag = 1\nlife = 2",
    );
    let mut fit = Fit::default();
    (fit.frame, fit.scale, fit.capacity) = (Some([200, 150]), Some(0.25), Some(30));
    let expected = "frame = [200, 150]\norigin = [100, 0]\ncapacity = 30\narea = { line = [200, 0] }\n\
                    bounds = [0, -2.5, 200, 150]\ndrag = 1\nlife = 2\nspeed = 12.5\nsize = 1";
    let fitted = file.fitted(&fit).unwrap();
    assert_eq!(fitted.as_effect(), parse(expected).as_effect());
    assert_eq!(parse(&fitted.to_toml()).as_effect(), fitted.as_effect());
}

#[test]
fn a_game_can_give_a_file_more_emitters_and_make_it_adjustable() {
    let mut fit = Fit::default();
    (fit.emitters, fit.adjustable) = (Some(3), true);
    let expected = parse("emitters = 3\nadjustable = true\nrate = 9");
    assert_eq!(parse("rate = 9").fitted(&fit).unwrap().as_effect(), expected.as_effect());
}

#[test]
fn any_name_makes_a_valid_constant() {
    for (name, constant) in
        [("my fire-2", "MY_FIRE_2"), ("3d", "EFFECT_3D"), ("火", "EFFECT"), ("a;b()", "A_B")]
    {
        assert!(parse("rate = 1").to_rust(name).contains(&format!("pub const {constant}: ")));
    }
}

#[test]
fn a_loaded_effect_with_its_storage_can_move_to_another_thread() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let file = parse("burst = 3");
    let mut particles = shareable(Particles::new(file.clone(), file.block()).unwrap());
    drop(file);
    particles.burst((0, 0), 3);
    assert_eq!(std::thread::spawn(move || particles.len()).join().unwrap(), 3);
}
