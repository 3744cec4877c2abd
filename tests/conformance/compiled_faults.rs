//! A compiled file that is cut, damaged, newer or too large says which, and none can do harm.

use pyrotick::compiled::{Aligned, Compiled, Kind, LoadError, Receiver, Storage, writing};
use pyrotick::{AsEffect, Effect, Error, Layer, Leds, Particles, Problem, Random};
use pyrotick_formats::EffectFile;
use pyrotick_player::{Input, Options, Source};

use crate::compiled::{FIXTURES, fixture};
use crate::rules::every_key;

fn compile(text: &str) -> Vec<u8> {
    EffectFile::parse("it", text.as_bytes()).unwrap().compile().bytes().into()
}

fn load(bytes: &[u8]) -> Result<(), LoadError> {
    Compiled::new(bytes)?.effect(&mut Storage::<8, 8, 32>::new()).map(drop)
}

/// An effect of one layer, which has these bytes as its fields.
fn with_fields(fields: &[u8]) -> Vec<u8> {
    let len = 2 * fields.len() as u8;
    let body = [&[0, len + 8, 2, len + 4, 2, len], fields].concat();
    [&writing::seal(Kind::Effect, 0, &body)[..], &body].concat()
}

#[test]
fn every_cut_and_every_flipped_bit_is_called_what_it_is() {
    let whole = fixture("v1/textured.toml").compile().bytes().to_vec();
    assert_eq!((load(&whole), load(&[])), (Ok(()), Err(LoadError::NotCompiled)));
    for cut in 1..whole.len() {
        let Err(LoadError::Cut { len, expected, .. }) = load(&whole[..cut]) else {
            panic!("{cut}")
        };
        assert_eq!((len, expected), (cut, if cut < 20 { 20 } else { whole.len() }));
    }
    for bit in 0..8 * whole.len() {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(
            load(&bytes),
            Err(if bit < 32 { LoadError::NotCompiled } else { LoadError::Damaged })
        );
    }
}

#[test]
fn what_is_newer_is_refused_unless_it_says_that_it_can_be_passed_over() {
    let mut bytes = compile("rate = 5");
    (bytes[4], bytes[6], bytes[7]) = (2, 0, 0);
    let check = crc32fast::hash(&bytes[..20]).to_le_bytes();
    bytes[6..8].copy_from_slice(&check[..2]);
    assert_eq!(load(&bytes), Err(LoadError::NewerVersion(2)));

    let is_newer = |fields| matches!(load(&with_fields(fields)), Err(LoadError::NewerSetting(_)));
    assert!(is_newer(&[0xce, 0x0f, 2, 7]), "tag 999");
    assert!(is_newer(&[2, 4, 18, 0]), "emission 9");
    assert!(is_newer(&[6, 2, 1]), "a delay of -1");
    let skippable = EffectFile::parse("it", &with_fields(&[2, 4, 4, 6, 0xd0, 0x0f, 2, 7])).unwrap();
    assert_eq!(skippable.as_effect(), &Effect::new(&[Layer::new().burst(3)]).emitters(1));

    let is_malformed = |fields| matches!(load(&with_fields(fields)), Err(LoadError::Malformed(_)));
    assert!(is_malformed(&[6, 2, 2, 6, 2, 2]), "a field twice");
    assert!(is_malformed(&[6, 4, 2, 2]), "a byte left over");
    assert!(is_malformed(&[6, 8, 2]), "a field that runs past its record");
}

#[test]
fn it_is_checked_as_any_definition_is() {
    let Err(LoadError::CannotStart(Error::Setting { name, problem, .. })) =
        load(&with_fields(&[4, 4, 0xd0, 0x0f]))
    else {
        panic!("`every` was taken without a `burst`")
    };
    assert_eq!((name, problem), ("every", Problem::Needs("burst")));

    let fast = EffectFile::parse("it", b"speed = 6000").unwrap();
    let fast = fast.as_effect();
    for (words, tick_rate) in [(9, 240), (fast.words(), 30), (fast.words(), 0), (fast.words(), 240)]
    {
        let started = Particles::with_tick_rate(fast, vec![0; words], tick_rate).map(drop);
        assert_eq!(
            (fast.check_start(words, tick_rate), started.is_ok()),
            (started, (words, tick_rate) == (fast.words(), 240))
        );
    }
}

#[test]
fn another_kind_and_textures_that_are_not_aligned_are_named() {
    assert_eq!(load(every_key().compile().bytes()), Err(LoadError::OtherKind(Kind::Rules)));
    for (bytes, outcome) in [
        (fixture("v1/textured.toml").compile().bytes().to_vec(), Err(LoadError::Misaligned)),
        (compile("rate = 5"), Ok(())),
    ] {
        let mut flash = Box::new(Aligned([0xff; 1 << 14]));
        flash.0[1..][..bytes.len()].copy_from_slice(&bytes);
        assert_eq!(load(&flash.0[1..]), outcome);
    }
    let padded = [compile("rate = 5"), vec![0; 3]].concat();
    assert!(Source::parse("it", &padded).unwrap().warnings()[0].message().contains("3 more bytes"));
}

#[test]
fn a_receiver_finds_each_file_among_whatever_else_comes() {
    let (good, long) =
        (compile("rate = 5"), compile(&format!("rate = 5\ndescription = '{}'", "x".repeat(99))));
    let (mut in_header, mut in_body) = (good.clone(), good.clone());
    (in_header[9], in_body[25]) = (1, !good[25]);
    let mut receiver = Receiver::<64>::new();
    let mut answers = |parts: &[&[u8]]| {
        let word = |error: LoadError| format!("{error:?}").split(' ').next().unwrap().to_owned();
        let mut answers = Vec::new();
        for byte in parts.concat() {
            answers.extend(
                receiver.push(byte).map(|file| {
                    file.map_or_else(word, |file| (file.as_bytes() == good).to_string())
                }),
            );
        }
        answers.extend(receiver.fall_silent().map(word));
        answers.join(" ")
    };
    assert_eq!(answers(&[]), "");
    assert_eq!(answers(&[&good, &good, b"\r\n"]), "true true");
    assert_eq!(answers(&[b"noise", &good, b"noise"]), "NotCompiled true NotCompiled");
    assert_eq!(answers(&[&long, &good]), "TooLong true");
    assert_eq!(answers(&[&in_header, &good, &in_body, &good]), "Damaged true Damaged true");
    for cut in 4..good.len() {
        assert_eq!(answers(&[&good[..cut]]), "Cut");
        // The start of the second can pass for the end of the first, which then fails its checksum.
        let both = answers(&[&good[..cut], &good]);
        assert!(["Cut true", "Damaged true"].contains(&&*both), "{cut}: {both}");
    }
}

/// A short run of what `tests/fuzz` does at length.
#[test]
fn no_change_behind_a_right_checksum_makes_anything_panic() {
    let files =
        FIXTURES.map(|name| fixture(name).compile()).into_iter().chain([every_key().compile()]);
    let (mut random, mut played) = (Random::new(17), 0);
    for ptk in files {
        let texel_bytes = u32::from_le_bytes(*ptk.bytes()[12..].first_chunk().unwrap()) as usize;
        let kind = Compiled::new(ptk.bytes()).unwrap().kind();
        for _ in 0..150 {
            let mut body = ptk.bytes()[20..].to_vec();
            let at = texel_bytes + random.below((body.len() - texel_bytes) as u32) as usize;
            body[at] ^= 1 << random.below(7);
            match Source::parse(
                "it",
                &[&writing::seal(kind, texel_bytes, &body)[..], &body].concat(),
            ) {
                Ok(Source::Effect(file)) => {
                    let small = file.as_effect().capacity(64).prewarm(0.1);
                    let Ok(mut particles) = Particles::new(small, vec![0; small.words()]) else {
                        continue;
                    };
                    particles.fire(small.origin_point());
                    particles.advance(0.1);
                    Leds::<16, 16>::new(&small).draw(&particles);
                }
                Ok(rules) => {
                    let Ok(mut scene) = rules.start(&Options::default()) else { continue };
                    (0..5).for_each(|_| scene.step(&Input::default()));
                }
                Err(_) => continue,
            }
            played += 1;
        }
    }
    assert!(played > 300, "only {played} were valid enough to play");
}
