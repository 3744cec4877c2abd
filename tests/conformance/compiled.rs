//! Compiled files hold all that their sources do, and those of format version 1 keep loading.

use pyrotick::combat::{AsRules, OwnedBattle};
use pyrotick::compiled::{
    Arena, Compiled, Feature, Features, Kind, LoadError, Storage, Table, writing,
};
use pyrotick::script::Scripts;
use pyrotick::{AsEffect, Color, Effect, Layer};
use pyrotick_formats::{EffectFile, Fit, LoadedBattle, RulesFile};
use pyrotick_player::{Input, Options, Source};

use crate::manual::path;
use crate::rules::{every_key, settings};
use crate::{run, sprites, start};

include!("../fixtures/effects.rs");

pub(crate) fn fixture(name: &str) -> EffectFile {
    EffectFile::open(path("tests/fixtures").join(name)).unwrap()
}

pub(crate) fn effects() -> impl Iterator<Item = EffectFile> {
    let built_in = Source::gallery()
        .filter_map(|(name, _)| Source::built_in(name).unwrap().effect(&Options::default()).ok());
    FIXTURES.map(fixture).into_iter().chain(built_in)
}

type Ample<'a> = Storage<'a, 64, 99, 999, 64, 99>;

#[test]
fn a_loaded_effect_is_its_file_and_plays_as_it_does() {
    for file in effects() {
        let (ptk, mut storage) = (file.compile(), Ample::new());
        let compiled = Compiled::new(ptk.bytes()).unwrap();
        let effect = compiled.effect(&mut storage).unwrap();
        assert_eq!((&effect, compiled.description()), (file.as_effect(), file.description()));
        assert_eq!(effect.words(), file.as_effect().words(), "{}", file.name());

        // Equal settings could still have been given other kernels.
        let (mut loaded, mut written) = (start(effect), start(file.clone()));
        run(&mut loaded, 45);
        run(&mut written, 45);
        assert_eq!(loaded.checksum(), written.checksum(), "{}", file.name());
        assert!(sprites(&loaded) == sprites(&written), "{}", file.name());
    }
}

#[test]
fn texels_are_borrowed_from_the_bytes_and_stored_once() {
    let (ptk, mut storage) = (fixture("forms/flipbooks.toml").compile(), Ample::new());
    let effect = Compiled::new(ptk.bytes()).unwrap().effect(&mut storage).unwrap();
    let mut frames =
        Vec::from_iter(effect.shapes().filter_map(|it| Some(it.as_texture()?.frame(0))));
    assert!(frames.iter().all(|frame| ptk.bytes().as_ptr_range().contains(&frame.as_ptr().cast())));
    frames.sort();
    let alike = Vec::from_iter(frames.windows(2).filter(|pair| pair[0] == pair[1]));
    assert!(!alike.is_empty() && alike.iter().all(|pair| pair[0].as_ptr() == pair[1].as_ptr()));
}

#[test]
fn the_storage_that_a_file_is_said_to_need_is_just_enough() {
    let text = b"[[layer]]\nsway = { width = 1, rate = 1 }\npalette = ['red', 'blue']\nsize_over_life = [0, 1, 0]\n\
                 [[layer]]\nradial = 1\npalette = ['red', 'tan']";
    let ptk = EffectFile::parse("it", text).unwrap().compile();
    assert_eq!(ptk.needs().to_string(), "Storage<2, 2, 4>");
    let file = Compiled::new(ptk.bytes()).unwrap();
    assert!(file.effect(&mut Storage::<2, 2, 4>::new()).is_ok());
    assert_eq!(
        file.effect(&mut Storage::<1, 2, 4>::new()),
        Err(LoadError::TooLarge(Table::Layers))
    );
    assert_eq!(file.effect(&mut Storage::<2, 1, 4>::new()), Err(LoadError::TooLarge(Table::Parts)));
    assert_eq!(file.effect(&mut Storage::<2, 2, 3>::new()), Err(LoadError::TooLarge(Table::Keys)));

    /// Counts what the reader takes of each type.
    #[derive(Default)]
    struct Tally(std::collections::HashMap<&'static str, usize>);
    impl<'a> Arena<'a> for Tally {
        fn list<T: Copy + 'a>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
            *self.0.entry(std::any::type_name::<T>()).or_default() += len;
            Some(vec![blank; len].leak())
        }
    }
    let (ptk, mut tally) = (every_key().compile(), Tally::default());
    Compiled::new(ptk.bytes()).unwrap().rules_in(&mut tally).unwrap();
    let most = |endings: &[&str]| {
        let is_meant = |name: &str| endings.iter().any(|it| name.replace("<'_>", "").ends_with(it));
        tally.0.iter().filter(|(name, _)| is_meant(name)).map(|(_, &count)| count).max().unwrap()
    };
    assert_eq!(ptk.needs().of(Table::Layers), most(&["Layer"]));
    assert_eq!(
        ptk.needs().of(Table::Kinds),
        most(&["BulletKind", "ActorKind", "Script", "Effect)"])
    );
    assert_eq!(
        ptk.needs().of(Table::Gear),
        most(&["Pattern", "Pattern)", "Phase", "Coat", "Hitbox", "i32)", "str"])
    );
}

#[test]
fn loaded_rules_are_their_file_and_play_as_it_does() {
    for file in
        [every_key(), RulesFile::parse("arena", pyrotick_scenes::arena::TOML.as_bytes()).unwrap()]
    {
        let (ptk, mut storage) = (file.compile(), Ample::new());
        let all = Compiled::new(ptk.bytes()).unwrap().rules(&mut storage).unwrap();
        assert_eq!(settings(&all.rules), settings(&file.as_rules()));
        assert_eq!((all.room, all.background), (file.room(), file.background()));
        assert!(
            all.effects.iter().map(|(_, it)| it).eq(file.effects().iter().map(AsEffect::as_effect))
        );

        let mut owned = OwnedBattle::new(all, vec![0; all.rules.words()]).unwrap();
        let mut scripts = Scripts::new(all, all.room, vec![0; all.room.words()]).unwrap();
        let (mut battle, mut written) = (owned.get_mut(), LoadedBattle::new(&file).unwrap());
        for (index, kind) in (0..).zip(all.rules.actor_kinds()) {
            battle.spawn(kind, (100 + 60 * index, 200));
            written.battle_mut().spawn_named(kind.label(), (100 + 60 * index, 200));
        }
        let mut bullets = 0;
        for _ in 0..300 {
            assert_eq!(scripts.step(&mut battle), written.step());
            assert_eq!(
                [battle.checksum(), scripts.checksum()],
                [written.battle().checksum(), written.scripts().checksum()]
            );
            bullets += battle.bullet_count();
        }
        assert!(bullets > 300);
    }
}

/// The checksum and the picture of `source` after a second.
fn played(source: &Source) -> (u64, Vec<u32>) {
    let mut scene = source.start(&Options::default()).unwrap();
    (0..60).for_each(|_| scene.step(&Input::default()));
    let size = scene.frame().map(|side| side as usize / 2 + 1);
    let mut pixels = vec![0; size[0] * size[1]];
    pyrotick_player::Painter::new(None).xrgb(&*scene, 1.into(), &mut pixels, size);
    (scene.checksum(), pixels)
}

#[test]
fn any_compiled_file_is_a_source_like_its_own() {
    let pointerless = b"teams = ['foes']\nbullet.orb.team = 'foes'\nactor.gun = { team = 'foes', guns = { bullet = 'orb', every = 0.1 } }";
    let sources =
        ["coins", "led-comet", "lotus", "willow"].map(|name| Source::built_in(name).unwrap());
    let rules = [Source::Rules(every_key()), Source::parse("rules", pointerless).unwrap()];
    for source in sources.into_iter().chain(rules) {
        let ptk = source.compile(&Options::default()).unwrap();
        let loaded = Source::parse("any name", ptk.bytes()).unwrap();
        assert!(played(&loaded) == played(&source), "{}", source.name());
        assert_eq!(loaded.compile(&Options::default()).unwrap(), ptk, "{}", source.name());
    }
}

/// The numbers in what `value` prints as, and all else of that.
fn numbers_and_words(value: &Effect<'_>) -> (Vec<f64>, String) {
    let text = format!("{value:?}");
    let (numbers, words): (Vec<_>, Vec<_>) = text
        .split(|letter: char| " ,()[]{}".contains(letter))
        .partition(|word| word.parse::<f64>().is_ok());
    (numbers.iter().map(|word| word.parse().unwrap()).collect(), words.concat())
}

#[test]
fn a_compiled_effect_is_fitted_as_its_keys_are() {
    let mut fit = Fit::default();
    (fit.scale, fit.frame, fit.origin) = (Some(0.5), Some([300, 200]), Some([110.0, 70.0]));
    (fit.target, fit.emitters, fit.adjustable) = (Some([9.0, 30.0]), Some(2), true);
    for file in effects() {
        // An import says `spare = 0`, which a compiled file cannot tell from the default.
        fit.spare = Some(if file.is_imported() { 0 } else { 7 });
        let compiled = EffectFile::parse("compiled", file.compile().bytes()).unwrap();
        let [(expected, words), (numbers, own_words)] =
            [&file, &compiled].map(|it| numbers_and_words(it.fitted(&fit).unwrap().as_effect()));
        assert!(own_words == words && numbers.len() == expected.len(), "{}", file.name());
        for (number, expected) in numbers.into_iter().zip(expected) {
            assert!(
                (number - expected).abs() < 1e-3,
                "{}: {number} is not {expected}",
                file.name()
            );
        }
    }
    fit.scale = Some(900.0);
    let compiled = EffectFile::parse("it", fixture(FIXTURES[0]).compile().bytes()).unwrap();
    assert!(compiled.fitted(&fit).unwrap_err().message().starts_with("cannot take this scale"));
}

#[test]
fn a_feature_that_is_left_out_is_refused_by_name_and_no_other_is() {
    let textured = fixture("v1/textured.toml").to_toml();
    let uses = [
        (Feature::Textures, &*textured),
        (Feature::Figures, "shape = 'star'"),
        (Feature::Lines, "trail = { time = 1 }"),
        (Feature::Streaks, "shape = 'streak'"),
        (Feature::Streaks, "shape = 'square'\nstretch = 0.1"),
        (Feature::Streaks, "shape = 'square'\nalign = true"),
        (Feature::PixelArt, "pixelated = true\nrate = 1"),
        (Feature::Game, "colliders = { world = true }"),
        (Feature::Game, "report = true"),
        (Feature::Paths, "path = [[0, 0], [9, 9]]"),
        (Feature::Forces, "radial = 4"),
        (Feature::Colliders, "colliders = { floor = 9 }"),
        (Feature::Imports, "whole_ticks = true"),
        (Feature::Depth, "depth = 2"),
        (Feature::Discs, "collide = { radius = 1 }"),
        (Feature::Curves, "opacity_over_life = [1, 0]"),
        (Feature::Curves, "speed_over_life = [1, 0]"),
    ];
    for (used, text) in uses {
        let ptk = EffectFile::parse("it", text.as_bytes()).unwrap().compile();
        assert_eq!(ptk.features(), [used]);
        for (left_out, _) in uses {
            let (features, mut storage) =
                (Features::ALL.without(left_out), Storage::<4, 4, 9>::new());
            let error =
                Compiled::new(ptk.bytes()).unwrap().effect_with(&features, &mut storage).err();
            assert_eq!(error, (left_out == used).then_some(LoadError::LeftOut(used)), "{text}");
        }
    }
}

/// The example of docs/compiled.md, put together by hand from its description of the format.
#[test]
fn the_format_is_as_the_manual_says() {
    let body = [
        4, b'h', b'i', // The description.
        30,   // The effect's record.
        2, 26, 2,  // Its layers: one.
        22, // That one's record.
        2, 4, 4, 80, // Its emission: a burst of 40.
        104, 10, 0, 255, 128, 0, 255, // Its colour: a plain one.
    ];
    let mut file = [
        b"\x89PTK\x01\0\0\0",
        &39_u32.to_le_bytes()[..],
        &[0; 4],
        &crc32fast::hash(&body).to_le_bytes(),
    ]
    .concat();
    let check = crc32fast::hash(&file).to_le_bytes();
    file[6..8].copy_from_slice(&check[..2]);
    assert_eq!(file, writing::seal(Kind::Effect, 0, &body));
    file.extend(body);

    let layers = [Layer::new().burst(40).color(Color::hex(0xff8000))];
    let written =
        EffectFile::parse("it", b"description = 'hi'\nemitters = 1\nburst = 40\ncolor = '#ff8000'");
    assert_eq!(written.unwrap().compile().bytes(), file);
    assert_eq!(
        EffectFile::parse("it", &file).unwrap().as_effect(),
        &Effect::new(&layers).emitters(1)
    );
}

/// `tests/fixtures/ptk-1` is never edited. Each file there has a copy of its source beside it.
#[test]
fn files_of_version_1_load_as_their_sources_do() {
    let files = path("tests/fixtures/ptk-1").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sources =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it != "ptk")));
    assert_eq!(sources.len(), 10);
    for source in sources {
        let read = |path: &std::path::Path| {
            let find =
                &mut |name: &str| pyrotick_formats::Attachment::open(&path.with_file_name(name));
            Source::parse_with("it", &std::fs::read(path).unwrap(), find).unwrap()
        };
        match (read(&source.with_extension("ptk")), read(&source)) {
            (Source::Effect(stored), Source::Effect(own)) => {
                assert_eq!(stored.as_effect(), own.as_effect())
            }
            (Source::Rules(stored), Source::Rules(own)) => {
                assert_eq!(stored.compile(), own.compile())
            }
            (Source::Pattern(stored), Source::Pattern(own)) => {
                assert_eq!(stored.compile(), own.compile())
            }
            _ => panic!("{} is of another kind", source.display()),
        }
    }
}
