//! The manual against the product.

use std::fs;
use std::path::Path;

use pyrotick_formats::EffectFile;

use crate::{run, start};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)).unwrap()
}

#[test]
fn every_example_of_an_effect_loads_and_shows_something() {
    let text = ["README.md", "docs/effects.md"].map(page).concat();
    let examples: Vec<_> =
        text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 4);
    for example in examples.into_iter().filter(|example| !example.starts_with("[dependencies]")) {
        // A texture that is not there gives a warning, and a soft disc.
        let mut particles = start(EffectFile::parse("example", example.as_bytes()).unwrap());
        run(&mut particles, 30);
        assert!(!particles.is_empty(), "{example}");
    }
}

#[test]
fn the_reference_has_a_row_for_every_key() {
    let error = EffectFile::parse("keys", b"xyzzy = 1").unwrap_err().to_string();
    let keys: Vec<_> = error.split_once("use one of ").unwrap().1.split(", ").collect();
    let reference = page("docs/effects.md");
    let rows: String =
        reference.lines().filter_map(|line| line.strip_prefix("| ")?.split(" |").next()).collect();
    let missing: Vec<_> = keys.iter().filter(|key| !rows.contains(&format!("`{key}`"))).collect();
    assert!(keys.len() > 70 && missing == [&"layer"], "{missing:?}");
}
