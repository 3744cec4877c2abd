//! What users stored with format version 1. Every later release has to open these files as they are.

#![expect(unreachable_pub, reason = "generated constants are public")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pyrotick::AsEffect;
use pyrotick_formats::{EffectFile, PatternFile};
use pyrotick_player::Replay;

use crate::recording;

include!("../fixtures/v1/every-key.rs");
include!("../fixtures/v1/ring.rs");
include!("../fixtures/v1/textured.rs");

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1").join(name)
}

fn effect(name: &str) -> EffectFile {
    let file = EffectFile::open(stored(name)).unwrap();
    assert_eq!(file.warnings(), []);
    file
}

#[test]
fn effect_files_and_the_rust_that_was_made_of_them_are_still_the_same_effects() {
    assert_eq!(effect("every-key.toml").as_effect(), &EVERY_KEY);
    assert_eq!(effect("textured.toml").as_effect(), &TEXTURED);
}

/// The first line at which `text` is not what the release recorded of the fixture of that name.
fn difference(name: &str, text: &str) -> Option<String> {
    let recorded = std::fs::read_to_string(stored(&format!("recorded/{name}.txt"))).unwrap();
    let numbers =
        |line: &str| Vec::from_iter(line.trim().split(' ').map(|it| it.parse::<f64>().unwrap()));
    let is_near = |now: &str, then: &str| {
        let mut pairs = numbers(now).into_iter().zip(numbers(then)).zip(recording::TOLERANCES);
        pairs.all(|((now, then), tolerance)| (now - then).abs() <= tolerance)
    };
    let [lines, recorded] = [text, &recorded].map(|text| text.lines().chain(["the end"]));
    let (line, (now, then)) = (1..).zip(lines.zip(recorded)).find(|(_, (now, then))| {
        now != then && !(now.starts_with('\t') && then.starts_with('\t') && is_near(now, then))
    })?;
    Some(format!("recorded/{name}.txt:{line}: `{then}` has become `{now}`"))
}

#[test]
fn effects_show_the_counts_places_sizes_and_colours_that_the_release_did() {
    let names = ["defaults.toml", "every-key.toml", "textured.toml", "fountain.plist", "whirl.pex"];
    let differences = names.map(|name| difference(name, &recording::of_effect(effect(name))));
    assert_eq!(differences, [const { None }; 5]);
    assert_eq!([names[3], names[4]].map(|name| effect(name).as_effect().room()), [40, 50]);
}

#[test]
fn trails_light_the_pixels_that_they_did_in_the_release() {
    let blocks = |text: &str| {
        let block =
            |(place, level): (&str, &str)| (place.to_owned(), level.parse::<f64>().unwrap());
        BTreeMap::from_iter(text.lines().map(|line| block(line.split_once(": ").unwrap())))
    };
    let then = blocks(&std::fs::read_to_string(stored("recorded/trails.txt")).unwrap());
    let now = blocks(&recording::of_trails());
    assert!(then.values().any(|&level| level > 20.0));
    for place in then.keys().chain(now.keys()) {
        let [then, now] = [&then, &now].map(|blocks| blocks.get(place).copied().unwrap_or(0.0));
        assert!(
            (now - then).abs() <= 1.0 + then / 20.0,
            "at tick, column and row {place}, {then} has become {now}"
        );
    }
}

#[test]
fn a_changed_default_would_be_noticed() {
    let text = std::fs::read_to_string(stored("defaults.toml")).unwrap();
    for (old, new) in [
        ("[[layer]]\n\n", "[[layer]]\nrate = 52\n"),
        ("[[layer]]\n\n", "[[layer]]\nspeed = 51\n"),
        ("[[layer]]\n\n", "[[layer]]\nsize = 4.2\n"),
        ("[[layer]]\n\n", "[[layer]]\ncolor = '#fafafa'\n"),
        ("speed = 300", "speed = 300\nstretch = 0.045"),
        ("twinkle = {}", "twinkle = { rate = 3.1 }"),
        ("glow = {}", "glow = { strength = 0.32 }"),
        ("width = 30", "width = 30, rate = 0.52"),
        ("800, 380]", "800, 380], bounce = 0.52"),
        ("time = 0.5", "time = 0.5, points = 9"),
    ] {
        let changed = EffectFile::parse("changed", text.replacen(old, new, 1).as_bytes()).unwrap();
        assert!(difference("defaults.toml", &recording::of_effect(changed)).is_some(), "{new}");
    }
}

#[test]
fn a_pattern_and_its_stored_bytecode_fire_what_they_did_in_the_release() {
    for program in [RING, PatternFile::open(stored("ring.xml")).unwrap().program()] {
        assert_eq!(difference("ring.xml", &recording::of_pattern(program)), None);
    }
}

#[test]
fn a_replay_of_the_whole_stage_plays_as_it_was_recorded() {
    let bytes = std::fs::read(stored("pilot.replay")).unwrap();
    let game = Replay::parse("pilot.replay", &bytes).unwrap().check("pilot.replay").unwrap();
    assert_eq!((game.tick(), game.score()), (12_301, 375_232));
}
