//! Our workloads beside their rivals. Run it through `tests/benches/compare`, which builds those.
//!
//! Each row is a workload, a rival, and how many times faster we are. Arguments keep only the rows
//! whose workload contains one of them. The times themselves go to standard error.

mod fountain;
mod measure;
mod patterns;
mod sprites;
mod swarm;

use std::process::ExitCode;

use pyrotick::Blend;

use crate::fountain::Work;
use crate::measure::{Row, rival};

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
    rows.extend(swarm::rows());
    rows.extend(patterns::rows());
    rows
}

fn main() -> ExitCode {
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
