#![expect(unreachable_pub, reason = "generated constants are public")]

use pyrotick::{AsEffect, Effect};
use pyrotick_formats::{EffectFile, Fit};

use crate::{run, sprites, start};

include!(concat!(env!("OUT_DIR"), "/fixtures.rs"));

const EVERY_KEY_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/v1/every-key.toml");

fn assert_plays_alike(constant: &Effect<'_>, file: EffectFile) {
    assert_eq!(constant, file.as_effect());
    let (mut compiled, mut loaded) = (start(constant), start(file));
    for _ in 0..4 {
        run(&mut compiled, 30);
        run(&mut loaded, 30);
        assert_eq!(compiled.checksum(), loaded.checksum());
        assert_eq!(sprites(&compiled), sprites(&loaded));
    }
}

#[test]
fn compiled_output_has_the_checksum_of_its_file() {
    assert_plays_alike(&EVERY_KEY, EffectFile::open(EVERY_KEY_FILE).unwrap());
}

#[test]
fn compiled_output_and_toml_have_the_textures_of_their_files() {
    for (constant, name) in [(&TEXTURED, "textured.toml"), (&WHIRL, "whirl.pex")] {
        let file =
            EffectFile::open(std::path::Path::new(EVERY_KEY_FILE).with_file_name(name)).unwrap();
        assert_eq!(file.warnings(), []);
        assert_plays_alike(
            constant,
            EffectFile::parse("again", file.to_toml().as_bytes()).unwrap(),
        );
        assert_plays_alike(constant, file);
    }
}

#[test]
fn each_built_in_constant_is_its_toml() {
    for (built_in, (_, toml)) in pyrotick_scenes::EFFECTS.iter().zip(pyrotick_scenes::TOML) {
        assert_plays_alike(
            built_in.effect,
            EffectFile::parse(built_in.name, toml.as_bytes()).unwrap(),
        );
    }
}

#[test]
fn rewritten_toml_is_the_same_effect() {
    let mut fit = Fit::default();
    fit.scale = Some(1.0);
    let file = EffectFile::open(EVERY_KEY_FILE).unwrap();
    let rewritten = file.fitted(&fit).unwrap().to_toml();
    assert_ne!(rewritten, file.to_toml());
    let reread = EffectFile::parse("again", rewritten.as_bytes()).unwrap();
    assert_eq!(reread.description(), file.description());
    assert_plays_alike(&EVERY_KEY, reread);
}

#[test]
fn each_built_in_pattern_is_the_bytecode_of_its_file_and_meets_no_limit() {
    for pattern in pyrotick_scenes::patterns::PATTERNS {
        let file = pyrotick_formats::PatternFile::parse("", pattern.xml.as_bytes()).unwrap();
        assert_eq!(pattern.program, file.program());
        let (_, troubles) =
            pyrotick_player::measure_pattern(&file, &Default::default(), 3_600).unwrap();
        assert!(file.warnings().is_empty() && troubles.is_empty(), "{}", pattern.name);
    }
}
