//! Our workloads beside their rivals. Run it through `tests/benches/compare`, which builds those.
//!
//! Each row is a workload, a rival, and how many times faster we are. Arguments keep only the rows
//! whose workload contains one of them. The times themselves go to standard error.

#![cfg_attr(target_arch = "wasm32", allow(dead_code, unreachable_code))]

#[cfg(target_arch = "wasm32")]
mod browser;
mod fountain;
mod measure;
mod patterns;
mod sprites;
mod swarm;

use std::process::ExitCode;

use pyrotick::Blend;

use crate::fountain::Work;
use crate::measure::{Measurement, Row, rival};

fn rows() -> Vec<Row> {
    let mut rows = vec![
        Row::new(
            "fountain-step",
            "plain-c",
            || fountain::run(100_000, Work::Step),
            rival("plain 100000 step"),
        ),
        Row::new(
            "fountain-sprites",
            "plain-c",
            || fountain::run(100_000, Work::Sprites),
            rival("plain 100000 sprites"),
        ),
        Row::new(
            "fountain-million",
            "plain-c",
            || fountain::run(1_000_000, Work::Sprites),
            rival("plain 1000000 sprites"),
        ),
        Row::new(
            "fountain-sprites",
            "love",
            || fountain::run(100_000, Work::Sprites),
            rival("love 100000"),
        ),
    ];
    for (name, blend) in [("add", Blend::ADD), ("alpha", Blend::ALPHA)] {
        for width in [8, 16, 32] {
            let theirs = rival(&format!("blit {name} {width}"));
            rows.push(Row::new(
                &format!("sprites-{name}-{width}"),
                "pixman",
                move || sprites::discs(blend, width),
                theirs,
            ));
        }
    }
    rows.push(Row::new("textured-32", "pixman", sprites::textured, rival("blit textured 32")));
    rows.extend(swarm::rows());
    rows.extend(patterns::rows());
    rows.extend(own_rows());
    rows
}

/// Rows whose other side is an easier case of our own, or a frame's time at 60 a second.
fn own_rows() -> [Row; 7] {
    const SPECKS: &str = "size = 2\nblend = 'add'\ncolor = '#402008'";
    const HEAVY: &str = "shape = 'glow'\nsize = 24\nblend = 'add'\ncolor = '#ff802004'";
    let fountain = || fountain::run(100_000, Work::Sprites);
    let discs = || sprites::discs(Blend::ADD, 8);
    let is_lit =
        |frame: Measurement| Measurement { evidence: (frame.evidence > 1.0).into(), ..frame };
    [
        Row::new("sprites-subpixel-8", "whole-pixel", || sprites::discs_as_in_effects(8), discs),
        Row::new(
            "million-frame",
            "60-fps",
            move || is_lit(fountain::frames(1_000_000, SPECKS, 1, true)),
            || Measurement { nanos: 1e3 / 60.0, evidence: 1.0 },
        ),
        Row::new("fountain-rich", "fountain", || fountain::rich(100_000), fountain),
        Row::new(
            "small-emitters",
            "one-emitter",
            || fountain::shared(10_000, 200),
            || fountain::shared(10_000, 1),
        ),
        Row::new(
            "two-threads",
            "one-thread",
            || fountain::frames(100_000, HEAVY, 2, false),
            || fountain::frames(100_000, HEAVY, 1, false),
        ),
        Row::new("wasm-fountain", "native", rival("wasm fountain"), fountain),
        Row::new("wasm-sprites-add-8", "native", rival("wasm sprites"), discs),
    ]
}

fn main() -> ExitCode {
    #[cfg(target_arch = "wasm32")]
    return {
        browser::main();
        ExitCode::SUCCESS
    };

    let filters: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let mut rows = rows();
    rows.retain(|row| {
        filters.is_empty() || filters.iter().any(|filter| row.workload.contains(filter))
    });
    eprintln!("{} rows on the {} path", rows.len(), pyrotick::vector_path());
    let unfair = rows.iter().filter(|row| !row.compare()).count();
    if unfair == 0 && !rows.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
