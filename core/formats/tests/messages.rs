//! Slips that people make, and colours and options that they expect to work.

use pyrotick::{AsEffect, Color, Effect, Layer};
use pyrotick_formats::frontend::lost_comments;
use pyrotick_formats::{EffectFile, Error, Fit};

fn read(text: &str) -> Result<EffectFile, Error> {
    EffectFile::parse("a.toml", text.as_bytes())
}

fn assert_same_effect(text: &str, expected: &str) {
    assert_eq!(read(text).unwrap().as_effect(), read(expected).unwrap().as_effect(), "{text}");
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    let error = read(text).unwrap_err();
    assert!(error.message().contains(words) && error.place().is_some(), "{text}: {error}");
}

#[test]
fn a_key_of_another_engine_leads_to_ours() {
    for key in ["opacity", "Alpha", "start_alpha", "fade_out", "transparency"] {
        assert_says(&format!("{key} = 0.5"), "the alpha of a colour");
        assert_says(&format!("[[layer]]\n{key} = 0.5"), "the alpha of a colour");
    }
    assert_says("opacityOverLife = [1, 0]", "did you mean `opacity_over_life`?");
    assert_says("spread = 30", "use `direction`");
    assert_says("radius = 30", "use `size`");
    assert_says("width = 30", "use `size`");
    assert_says("widthOverLife = [1, 0]", "did you mean `width_over_life`?");
}

#[test]
fn a_guess_is_offered_only_where_it_is_likely() {
    for (slip, key) in [
        ("capcity", "capacity"),
        ("ravity", "gravity"),
        ("szie", "size"),
        ("lifetime", "life"),
        ("rotate", "rotation"),
        ("sizeOverLife", "size_over_life"),
        ("colour_over_life", "color_over_life"),
        ("texture_alpah", "texture_alpha"),
        ("texure_alpha", "texture_alpha"),
    ] {
        assert_says(&format!("{slip} = 1"), &format!("did you mean `{key}`?"));
    }
    for word in ["density", "mass", "date", "shader", "seed_value", "duty", "particles"] {
        assert_says(&format!("{word} = 1"), "use one of");
    }
    assert_says("blend = 'additive'", "did you mean `add`?");
}

#[test]
fn a_habit_from_another_language_is_respelled() {
    for (text, words) in [
        ("align = True", "write `true`, not `True`"),
        ("align = FALSE # why", "write `false`, not `FALSE`"),
        ("align = yes", "write `true`"),
        ("layer = [{ rate = 1, mirror = True }]", "write `true`"),
        ("life = [1, Infinity]", "write `inf`"),
        ("rate = 5 // why", "start a comment with `#`"),
        ("drag = .5", "put a 0 before the point"),
        ("```toml\nrate = 5\n```", "Markdown"),
        ("shape = star", "put text in quotes"),
        ("name = огонь", "put text in quotes"),
    ] {
        assert_says(text, words);
    }
}

#[test]
fn a_pasted_character_is_named() {
    for (text, words) in [
        ("direction = −90", "`−` (U+2212) cannot stand outside quotes; type `-`"),
        ("gravity = [0, –90] # é", "`–` (U+2013)"),
        ("gravity = [\n  0,\n  −90,\n]", "U+2212"),
        ("direction = 90°", "`°` (U+00B0)"),
        ("gravity = [0，9]", "(U+FF0C) cannot stand outside quotes; type `,`"),
        ("rate ＝ 5", "type `=`"),
        ("rate\u{200b} = 5", "invisible character (U+200B)"),
        ("rate =\u{2009}5", "(U+2009) cannot stand outside quotes; type a plain space"),
        ("shape = “star”", "use straight quotes"),
    ] {
        assert_says(text, words);
    }
}

#[test]
fn a_windows_path_in_double_quotes_is_explained() {
    let advice = "write a path with `/`, or put it in single quotes";
    for path in [r"C:\Users\me\a.png", r"art\spark.png", r"..\x.png", r"art\"] {
        assert_says(&format!("texture = \"{path}\""), advice);
    }
    // These escapes are valid, so the name is only not found.
    let file = read(r#"texture = "art\new\t.png""#).unwrap();
    assert!(file.warnings()[0].message().contains(advice));
}

#[test]
fn css_colours_have_the_values_of_the_standard() {
    for (text, [red, green, blue, alpha]) in [
        ("red", [255, 0, 0, 255]),
        (" RebeccaPurple ", [102, 51, 153, 255]),
        ("transparent", [0, 0, 0, 0]),
        ("rgb(255, 0, 0)", [255, 0, 0, 255]),
        ("rgba(1, 2, 3, 0.2)", [1, 2, 3, 51]),
        ("rgb(100% 0% 20% / 40%)", [255, 0, 51, 102]),
        ("hsl(120deg 100% 25%)", [0, 128, 0, 255]),
        ("hwb(240 20% 0%)", [51, 51, 255, 255]),
        ("HSLA(-0.5turn, 100%, 50%, 20%)", [0, 255, 255, 51]),
        ("hsl(200grad 100 50)", [0, 255, 255, 255]),
        ("rgb(300 -5 .4e2)", [255, 0, 40, 255]),
        ("rgb(1,\t2,\t3)", [1, 2, 3, 255]),
        ("face", [0xff, 0xaa, 0xcc, 0xee]),
        ("#10203040", [0x10, 0x20, 0x30, 0x40]),
    ] {
        let layers = [Layer::new().color(Color::rgba(red, green, blue, alpha))];
        assert_eq!(read(&format!("color = '{text}'")).unwrap().as_effect(), &Effect::new(&layers));
    }
}

#[test]
fn a_stray_tile_cannot_steer_the_terminal() {
    let text = "rate = 1\ntiles = { size = 4, rows = [\"#\\u001b\"] }";
    assert_says(text, "has `\u{fffd}` in a row");
}

#[test]
fn what_css_refuses_is_no_colour() {
    for text in
        ["rgb(1 2)", "rgb(1 2 3 4)", "rgb(1 2 / 3)", "rgb(1 2 x)", "hsl(nan 0% 0%)", "rgb(1 2 3"]
    {
        assert_eq!(pyrotick_formats::parse_color(text), None, "{text}");
    }
}

#[test]
fn every_key_that_takes_a_colour_takes_css() {
    for text in [
        "rate = 1\nbackground = X",
        "color = [X, X]",
        "color_end = X",
        "color_over_life = [X, X]",
        "color_over_life = [[0, X], [1, X]]",
        "palette = [X]",
        "gradient = [X, X]",
        "color_variance = X",
        "color_end = X\ncolor_end_variance = X",
    ] {
        assert_same_effect(&text.replace('X', "'navy'"), &text.replace('X', "'#000080'"));
    }
}

#[test]
fn alpha_varies_only_if_it_is_written() {
    for (css, hex) in [
        ("gray", "#80808000"),
        ("red", "#ff000000"),
        ("rgb(16, 32, 48)", "#10203000"),
        ("rgba(16, 32, 48, 1)", "#102030ff"),
        ("rgb(16 32 48 / 20%)", "#10203033"),
    ] {
        assert_same_effect(
            &format!("color_variance = '{css}'"),
            &format!("color_variance = '{hex}'"),
        );
    }
}

#[test]
fn what_toml_forbids_but_version_1_took_opens_with_a_warning() {
    let wall = "{ line = [0, 0, 9, 9] }";
    let soft_wall = "colliders = [{ line = [0, 0, 9, 9], bounce = 0.1 }]";
    for (text, line, meaning) in [
        ("[layer]\nsway = { width = 2 }\n[layer]\nrate = 3", 3, "sway.width = 2\nrate = 3"),
        (&format!("colliders = [{wall}]\ncolliders.bounce = 0.1"), 2, soft_wall),
        ("sway = { width = 2 }\nsway.rate = 3", 2, "sway = { width = 2, rate = 3 }"),
        ("layer = [{ rate = 1 }]\n[[layer]]", 2, "layer = [{ rate = 1 }, {}]"),
    ] {
        assert_same_effect(text, meaning);
        let file = read(text).unwrap();
        let [warning] = file.warnings() else { panic!("{text}: {:?}", file.warnings()) };
        assert!(warning.message().starts_with("this is not TOML"), "{warning}");
        assert_eq!(warning.place().unwrap().line, line);
    }
    assert_says("[layer]\nrate = 1\n[layer]\nrate = 2", "a header in double brackets");
}

fn scaled(factor: f64) -> Fit {
    let mut fit = Fit::default();
    fit.scale = Some(factor);
    fit
}

#[test]
fn the_reach_of_a_force_shrinks_to_a_pixel() {
    let file =
        read("turbulence = { strength = 100, size = 20 }\nvortex = { speed = 100, radius = 20 }");
    let expected = "turbulence = { strength = 1, size = 1 }\nvortex = { speed = 100, radius = 1 }\n\
                    speed = 0.5\nsize = 0.04";
    let fitted = file.unwrap().fitted(&scaled(0.01)).unwrap();
    assert_eq!(fitted.as_effect(), read(expected).unwrap().as_effect());
}

#[test]
fn a_change_that_does_not_fit_is_blamed_and_no_other() {
    let file = read("bounds = [0, 0, 9000, 600]\nspeed = 1000").unwrap();
    let (mut fast, mut far) = (scaled(7.0), scaled(1.0));
    (fast.capacity, far.origin) = (Some(9), Some([30_000.0, 0.0]));
    for (fit, start) in [
        (fast, "a.toml: cannot take this scale (`--scale`), "),
        (far, "a.toml: cannot take this origin (`--origin`), "),
    ] {
        let error = file.fitted(&fit).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

#[test]
fn only_a_rewritten_file_loses_its_comments() {
    let file = read("# one\ncolor = '#fff' # two").unwrap();
    assert_eq!([lost_comments(&file), lost_comments(&file.fitted(&scaled(2.0)).unwrap())], [0, 2]);
}
