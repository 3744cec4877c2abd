//! The subcommands that need no window.

mod check;
mod convert;
mod render;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

pub(crate) use check::check;
pub(crate) use convert::convert;
use pyrotick_player::export::{DEFAULT_TICKS, Pictures, Shot};
use pyrotick_player::{Detail, Input, Source, write_trace};
pub(crate) use render::render;

use crate::arguments::{Play, Trace, View};
use crate::failure::{Failure, Outcome, say};
use crate::recorder::Recorder;
use crate::{files, output, view};

/// Opens the first scene, or renders it where there is no display.
pub(crate) fn gallery() -> Outcome {
    let source = PathBuf::from_iter(Source::gallery().next().map(|(name, _)| name));
    let first = View {
        source,
        ticks: None,
        background: None,
        leds: None,
        record: None,
        play: Play::default(),
    };
    let reason = match view::run(&first) {
        Err(Failure::NoDisplay(reason)) => reason,
        outcome => return outcome,
    };
    say(format_args!(
        "There is no display ({reason}), so here is `{}` as an animation:",
        first.source.display()
    ));
    let ticks = Some(DEFAULT_TICKS);
    let shot =
        Shot { pictures: Pictures::Gif, ticks, fps: Some(25), is_loop: false, background: None };
    let mut run = render::with_progress(
        &files::load(&first.source, first.play.pictures())?,
        &first.play.options(),
        shot,
    )?;
    let path = output::write_temporary(".gif", |out| run.write(0, out))?;
    // This takes the progress bar off the terminal.
    drop(run);
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

pub(crate) fn list() -> Outcome {
    let width = Source::gallery().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, description) in Source::gallery() {
        writeln!(io::stdout(), "{name:width$}  {description}")?;
    }
    Ok(())
}

pub(crate) fn schema(is_of_rules: bool) -> Outcome {
    let schema = if is_of_rules {
        pyrotick_formats::rules_schema()
    } else {
        pyrotick_formats::json_schema()
    };
    Ok(writeln!(io::stdout(), "{schema}")?)
}

pub(crate) fn trace(trace: &Trace) -> Outcome {
    let source = files::load(&trace.source, trace.play.pictures())?;
    let mut scene = source.start(&trace.play.options())?;
    let recorder = Recorder::new(trace.record.as_deref(), &source)?;
    let is_whole = trace.record.is_some() || source.replay().is_some();
    let ticks = trace.ticks.unwrap_or(if is_whole { u64::MAX } else { DEFAULT_TICKS });
    let detail = if trace.summary { Detail::Counts } else { Detail::Lists };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut printed = Ok(());
    for tick in 1..=ticks {
        if trace.ticks.is_none() && tick > 1 && scene.status().is_finished {
            break;
        }
        scene.step(&Input::default());
        if printed.is_ok() && tick.is_multiple_of(trace.every) {
            printed = write_trace(&mut out, &*scene, detail);
        }
        // A closed pipe does not cut a recording short.
        if printed.is_err() && trace.record.is_none() {
            break;
        }
    }
    recorder.save(|| scene.replay())?;
    printed.and_then(|()| out.flush())?;
    warn_if_different(&source);
    warn_of(&source, &scene.troubles());
    Ok(())
}

fn warn_of(source: &Source, troubles: &[String]) {
    troubles.iter().for_each(|trouble| say(format_args!("warning: {}: {trouble}", source.name())));
}

/// A replay that differs still plays, but it is no longer the game that was recorded.
fn warn_if_different(source: &Source) {
    if let Some(Err(error)) = source.replay().map(|replay| replay.check(source.name())) {
        say(format_args!("warning: {error}"));
    }
}
