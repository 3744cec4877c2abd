//! The manual against the product. `tests/manual` runs its commands, and `tests/browser` its JavaScript.

use std::fs;
use std::path::{Path, PathBuf};

use pyrotick_formats::{EffectFile, RulesFile};
use pyrotick_player::{Input, Options, Source};

use crate::{run, start};

pub(crate) fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

pub(crate) fn page(name: &str) -> String {
    fs::read_to_string(path(name)).expect(name).replace('\r', "")
}

fn pages() -> Vec<String> {
    let names = fs::read_dir(path("docs")).unwrap().map(|file| file.unwrap().file_name());
    let names =
        names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    names.chain(["README.md".into()]).collect()
}

/// The languages of the blocks that are taken from a file, which some test runs.
const EXCERPTS: [&str; 6] = ["rust,ignore", "c", "cpp", "cmake", "lua", "csharp"];

struct Block {
    page: String,
    line_above: String,
    language: String,
    code: String,
}

fn blocks() -> Vec<Block> {
    let mut blocks = Vec::new();
    for name in pages() {
        let text = page(&name);
        for [before, block] in text.split("```").collect::<Vec<_>>().as_chunks().0 {
            let (language, code) = block.split_once('\n').unwrap();
            let line_above = before.lines().last().unwrap_or_default().into();
            blocks.push(Block {
                page: name.clone(),
                line_above,
                language: language.into(),
                code: code.into(),
            });
        }
    }
    blocks
}

fn blocks_of(language: &str) -> Vec<Block> {
    let blocks: Vec<_> = blocks().into_iter().filter(|block| block.language == language).collect();
    assert!(!blocks.is_empty(), "{language}");
    blocks
}

#[test]
fn every_block_is_of_a_kind_that_some_test_runs() {
    let doctests = page("tests/doctests.rs");
    for Block { page, language, .. } in blocks() {
        let is_run = match &*language {
            "rust" => doctests.contains(&format!("\"{page}\"")),
            "js" | "html" => page == "docs/web.md",
            other => EXCERPTS.contains(&other) || ["toml", "sh", "text", "json"].contains(&other),
        };
        assert!(is_run, "{page}: {language}");
    }
}

#[test]
fn every_excerpt_is_in_the_file_that_it_names() {
    for Block { page: name, line_above, code, .. } in EXCERPTS.into_iter().flat_map(blocks_of) {
        let file = line_above.strip_prefix("<!-- from ").and_then(|rest| rest.strip_suffix(" -->"));
        let source = page(file.unwrap_or_else(|| panic!("{name}: no file is named for {code}")));
        let mut lines = source.lines().map(str::trim);
        for line in code.lines().map(str::trim).filter(|line| !line.is_empty()) {
            assert!(lines.any(|other| other == line), "{name}: {line}");
        }
    }
}

#[test]
fn every_example_of_a_file_loads_and_shows_something() {
    for Block { code, .. } in blocks_of("toml") {
        if RulesFile::is_meant(code.as_bytes()) {
            let mut scene = Source::parse("example", code.as_bytes())
                .unwrap()
                .start(&Options::default())
                .unwrap();
            (0..20).for_each(|_| scene.step(&Input::default()));
            assert!(scene.status().bullets > 0, "{code}");
            continue;
        }
        // A texture that is not there gives a warning, and a soft disc.
        let mut particles = start(EffectFile::parse("example", code.as_bytes()).unwrap());
        run(&mut particles, 20);
        assert!(!particles.is_empty(), "{code}");
    }
}

#[test]
fn every_link_leads_somewhere_and_the_readme_has_one_to_every_page() {
    for name in pages() {
        assert!(name == "README.md" || page("README.md").contains(&format!("]({name})")), "{name}");
        let text = page(&name);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { path(&name) } else { path(&name).with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&file)
                    .unwrap()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(',', "");
                text.lines().any(|line| line.trim_start_matches('#') == format!("-{heading}"))
            };
            assert!(file.exists() && (heading.is_empty() || has_heading()), "{name}: {link}");
        }
    }
}
