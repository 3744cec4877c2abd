//! What the second release froze for the first time. `tests/fixtures/release-2` is never edited.

use std::fs;

use pyrotick_formats::RulesFile;
use pyrotick_player::{Input, Options, Source};

use crate::manual::path;

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

#[test]
fn rules_files_keep_their_checksums() {
    let recorded = read("tests/fixtures/release-2/checksums.tsv");
    for line in recorded.lines() {
        let (name, checksum) = line.split_once('\t').unwrap();
        let file = RulesFile::open(path(&format!("tests/fixtures/{name}"))).unwrap();
        assert_eq!(file.warnings(), []);
        let mut scene = Source::Rules(file).start(&Options::default()).unwrap();
        (0..600).for_each(|_| scene.step(&Input::default()));
        assert_eq!(format!("{:016x}", scene.checksum()), checksum, "{name}");
    }
    assert_eq!(recorded.lines().count(), 3);
}

/// The declarations of a C header, without its comments, its layout and the bodies of its functions.
fn declarations(header: &str) -> Vec<String> {
    let lines = header.lines().filter(|line| !line.starts_with(['#', '}']) || line.ends_with(';'));
    let code = Vec::from_iter(lines.map(|line| line.split("//").next().unwrap())).join(" ");
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    let mut all = Vec::new();
    // A field is known by all those before it in its struct, so that none can move.
    for body in code.split("typedef struct ").skip(1).map(|rest| rest.split('}').next().unwrap()) {
        all.extend(body.match_indices(';').map(|(end, _)| body[..end].to_owned()));
    }
    let ending = |start: &str, end: char| {
        let starts = code.match_indices(start).map(|(at, _)| &code[at..]);
        Vec::from_iter(starts.map(|rest| rest.split(end).next().unwrap().to_owned()))
    };
    all.extend(ending("PYRO_", ',').into_iter().filter(|constant| constant.contains(" = ")));
    all.extend(
        ["PyroStatus pyro_", "typedef uint32_t", "typedef int32_t", "typedef const"]
            .iter()
            .flat_map(|it| ending(it, ';')),
    );
    all.extend(ending("static inline", '{'));
    all
}

fn lost_from(header: &str) -> Vec<String> {
    let (released, today) =
        (declarations(&read("tests/fixtures/release-2/c/pyrotick.h")), declarations(header));
    released.into_iter().filter(|it| !today.contains(it)).collect()
}

#[test]
fn the_c_header_keeps_every_declaration_and_may_only_grow() {
    let header = read("core/ffi/c/include/pyrotick.h");
    assert_eq!(lost_from(&header), [""; 0]);
    assert_eq!(lost_from(&header.replace("} PyroSetup;", "uint32_t more; } PyroSetup;")), [""; 0]);
    for (old, new) in [
        ("uint64_t seed;", "uint32_t first; uint64_t seed;"),
        ("PYRO_STALE = 2", "PYRO_STALE = 9"),
        ("pyro_step(PyroWorld world)", "pyro_step(PyroWorld world, int ticks)"),
        ("typedef uint32_t PyroColor", "typedef uint64_t PyroColor"),
    ] {
        assert_ne!(lost_from(&header.replace(old, new)), [""; 0], "{new}");
    }
}
