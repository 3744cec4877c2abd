#![expect(unreachable_pub, reason = "generated constants are public")]

mod coverage;

use std::path::{Path, PathBuf};

use pyrotick::{AsEffect, Effect};
use pyrotick_formats::{EffectFile, Fit};
use pyrotick_scenes::patterns::PATTERNS;

use crate::{run, sprites, start};

include!(concat!(env!("OUT_DIR"), "/fixtures.rs"));

fn in_tests(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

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
fn compiled_output_and_toml_play_as_their_files_do() {
    for (name, constant) in COMPILED {
        let file = EffectFile::open(in_tests(name)).unwrap();
        assert_eq!(file.warnings(), []);
        let again = EffectFile::parse("again", file.to_toml().as_bytes()).unwrap();
        assert_plays_alike(constant, again);
        assert_plays_alike(constant, file);
    }
}

/// The build reads only the files that it lists, so that it never trips over a stray one.
#[test]
fn every_effect_and_pattern_of_the_scenes_is_built_in() {
    let effects = pyrotick_scenes::EFFECTS.iter().map(|effect| effect.name).collect::<Vec<_>>();
    let patterns = PATTERNS.iter().map(|pattern| pattern.name).collect();
    for (folder, ending, mut built_in) in
        [("effects", ".toml", effects), ("patterns", ".xml", patterns)]
    {
        let files = in_tests("../core/scenes").join(folder).read_dir().unwrap();
        let names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        let shown = names.iter().filter(|name| !name.starts_with('.'));
        let mut stems: Vec<_> = shown.filter_map(|name| name.strip_suffix(ending)).collect();
        stems.sort_unstable();
        built_in.sort_unstable();
        assert_eq!(stems, built_in, "list each in core/scenes/build.rs");
    }
}

#[test]
fn each_built_in_constant_is_its_toml() {
    for (built_in, (_, toml)) in pyrotick_scenes::EFFECTS
        .iter()
        .zip(pyrotick_scenes::TOML.iter().chain(pyrotick_scenes::FIRMWARE_TOML))
    {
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
    for (name, constant) in COMPILED.iter().filter(|(name, _)| name.ends_with(".toml")) {
        let file = EffectFile::open(in_tests(name)).unwrap();
        let rewritten = file.fitted(&fit).unwrap().to_toml();
        assert_ne!(rewritten, file.to_toml());
        let reread = EffectFile::parse("again", rewritten.as_bytes()).unwrap();
        assert_eq!(reread.description(), file.description());
        assert_plays_alike(constant, reread);
    }
}

#[test]
fn each_built_in_pattern_is_the_bytecode_of_its_file_and_meets_no_limit() {
    for pattern in PATTERNS {
        let file = pyrotick_formats::PatternFile::parse("", pattern.xml.as_bytes()).unwrap();
        assert_eq!(pattern.program, file.program());
        let (_, troubles) =
            pyrotick_player::measure_pattern(&file, &Default::default(), 3_600).unwrap();
        assert!(file.warnings().is_empty() && troubles.is_empty(), "{}", pattern.name);
    }
}
