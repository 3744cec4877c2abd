//! Our workloads beside their rivals. Run it through `tests/benches/compare`, which builds those.
//!
//! Each row is a workload, a rival, and how many times faster we are. Arguments keep only the rows
//! whose workload contains one of them. The times themselves go to standard error.

#![cfg_attr(target_arch = "wasm32", allow(dead_code, unreachable_code))]

#[cfg(target_arch = "wasm32")]
mod browser;
mod fountain;
mod frames;
mod measure;
mod patterns;
mod sprites;
mod swarm;

use std::cell::LazyCell;
use std::process::ExitCode;

use pyrotick::Blend;

use crate::fountain::Work;
use crate::frames::Target;
use crate::measure::{Effort, Measurement, Row, rival};

fn rows() -> Vec<Row> {
    let mut rows = Vec::from_iter(frames::rows());
    for (workload, live, work) in [
        ("fountain-step", 100_000, Work::Step),
        ("fountain-sprites", 100_000, Work::Sprites),
        ("fountain-million", 1_000_000, Work::Sprites),
    ] {
        for (name, program) in [("columns-c", "columns"), ("plain-c", "plain")] {
            let mode = if work == Work::Step { "step" } else { "sprites" };
            let theirs = rival(&format!("{program} {live} {mode}"));
            rows.push(Row::new(
                workload,
                name,
                move |effort| fountain::run(live, work, effort),
                theirs,
            ));
        }
    }
    let ours = |effort: Effort| rival(&format!("in-love {} pyrotick", effort.of(100_000)))();
    rows.push(Row::new("fountain-in-love", "love", ours, rival("in-love 100000")));

    for width in [8, 32] {
        let ours = move |effort| sprites::discs_as_in_effects(width, effort);
        let theirs = rival(&format!("blit subpixel {width}"));
        rows.push(Row::new(&format!("sprites-subpixel-{width}"), "pixman", ours, theirs));
    }
    for (name, blend) in [("add", Blend::ADD), ("alpha", Blend::ALPHA)] {
        for width in [8, 16, 32] {
            let ours = move |effort| sprites::discs(blend, width, effort);
            let theirs = rival(&format!("blit {name} {width}"));
            rows.push(Row::new(&format!("sprites-{name}-{width}"), "pixman", ours, theirs));
        }
    }
    // The picture is so faint that the rounding of each texel shows: pixman's frames are 4% darker.
    let textured = Row::new("textured-32", "pixman", sprites::textured, rival("blit textured 32"));
    rows.push(textured.within(0.05));
    rows.extend(swarm::rows());
    rows.extend(patterns::rows());
    rows.extend(web_rows());
    rows.extend(own_rows());
    rows
}

/// The npm package's script time on a page's main thread.
fn web_rows() -> [Row; 3] {
    [
        ("web-confetti", "confetti", "canvas-confetti", 300),
        ("web-dots", "dots", "tsparticles", 10_000),
        ("web-canvas", "canvas", "release", 1),
    ]
    .map(|(workload, ours, theirs, count)| {
        let ours = move |effort: Effort| rival(&format!("web {ours} {}", effort.of(count)))();
        // Of our confetti, 4% are streamers, which are not counted as pieces.
        Row::new(workload, theirs, ours, rival(&format!("web {theirs} {count}"))).within(0.05)
    })
}

/// Rows whose other side is an easier case of our own, or a frame's time at 60 a second.
fn own_rows() -> [Row; 9] {
    const SPECKS: &str = "size = 2\nblend = 'add'\ncolor = '#402008'";
    const HEAVY: &str = "shape = 'glow'\nsize = 24\nblend = 'add'\ncolor = '#ff802004'";
    let fountain = |effort| fountain::run(100_000, Work::Sprites, effort);
    let discs = |effort| sprites::discs(Blend::ADD, 8, effort);
    let frames = |live, look, threads, is_step_timed| {
        move |effort: Effort| fountain::frames(effort.of(live) as u32, look, threads, is_step_timed)
    };
    // The same frame by another way, in bands.
    let specks = LazyCell::new(move || frames(1_000_000, SPECKS, 2, true)(Effort::Whole));
    [
        Row::new(
            "sprites-subpixel-8",
            "whole-pixel",
            |effort| sprites::discs_as_in_effects(8, effort),
            move || discs(Effort::Whole),
        ),
        Row::new("million-frame", "60-fps", frames(1_000_000, SPECKS, 1, true), move || {
            Measurement { nanos: 1e3 / 60.0, ..specks.clone() }
        }),
        Row::new(
            "fountain-rich",
            "fountain",
            |effort| fountain::rich(100_000, effort),
            move || fountain(Effort::Whole),
        ),
        Row::new(
            "small-emitters",
            "one-emitter",
            |effort| fountain::shared(10_000, 200, effort),
            || fountain::shared(10_000, 1, Effort::Whole),
        ),
        Row::new("two-threads", "one-thread", frames(100_000, HEAVY, 2, false), move || {
            frames(100_000, HEAVY, 1, false)(Effort::Whole)
        }),
        Row::new(
            "frames-transparent",
            "xrgb",
            |effort| frames::all_effects(Target::Transparent, effort),
            || frames::all_effects(Target::XrgbOnBlack, Effort::Whole),
        )
        .within(0.15),
        Row::new(
            "wasm-frames",
            "native",
            |effort| frames::all_effects(Target::Xrgb, effort),
            rival("wasm frames"),
        )
        .swapped(),
        Row::new("wasm-fountain", "native", fountain, rival("wasm fountain")).swapped(),
        Row::new("wasm-sprites-add-8", "native", discs, rival("wasm sprites")).swapped(),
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
