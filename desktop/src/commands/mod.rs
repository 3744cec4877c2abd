//! The subcommands that need no window.

mod render;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use pyrotick::AsEffect;
use pyrotick_formats::Error;
use pyrotick_formats::frontend::MAX_FILE_BYTES;
use pyrotick_player::{Detail, Input, Options, Source, measure_pattern, try_effect, write_trace};
use pyrotick_scenes::shooter;
pub(crate) use render::render;

use crate::arguments::{Check, Convert, Play, Render, Trace, View};
use crate::failure::{Failure, Outcome, say};
use crate::recorder::Recorder;
use crate::{files, view};

/// How long a scene that does not end sooner is run.
const DEFAULT_TICKS: u64 = 300;

/// Opens the first scene, or renders it where there is no display.
pub(crate) fn gallery() -> Outcome {
    let source = PathBuf::from_iter(Source::gallery().next().map(|(name, _)| name));
    let first = View { source, ticks: None, background: None, record: None, play: Play::default() };
    let reason = match view::run(&first) {
        Err(Failure::NoDisplay(reason)) => reason,
        outcome => return outcome,
    };
    let View { source, ticks, background, play, .. } = first;
    say(format_args!(
        "There is no display ({reason}), so here is `{}` as an animation:",
        source.display()
    ));
    let output = tempfile::Builder::new().prefix("pyrotick-").suffix(".gif").tempfile();
    let output = output.and_then(|file| Ok(file.keep()?.1));
    let output =
        output.map_err(|error| Failure::Error(format!("cannot make a temporary file: {error}")))?;
    let (fps, sheet) = (Some(25), None);
    render(&Render { source, output: output.clone(), ticks, fps, sheet, background, play })?;
    Ok(writeln!(io::stdout(), "{}", output.display())?)
}

pub(crate) fn list() -> Outcome {
    let width = Source::gallery().map(|(name, _)| name.len()).max().unwrap_or(0);
    for (name, description) in Source::gallery() {
        writeln!(io::stdout(), "{name:width$}  {description}")?;
    }
    Ok(())
}

pub(crate) fn trace(trace: &Trace) -> Outcome {
    let source = files::load(&trace.source)?;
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

pub(crate) fn check(check: &Check) -> Outcome {
    let mut outcome = Ok(());
    for source in &check.sources {
        match verdict(source, &check.play.options(), check.ticks) {
            Ok(verdict) => writeln!(io::stdout(), "{}: ok: {verdict}", source.display())?,
            Err(error) => {
                say(format_args!("error: {error}"));
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

/// What it takes to run `source`, or how a replay ends.
fn verdict(source: &Path, options: &Options, ticks: u64) -> Result<String, Error> {
    let source = files::load(source)?;
    if let Some(replay) = source.replay() {
        let game = replay.check(source.name())?;
        return Ok(format!(
            "{} ticks play as recorded, to a score of {}",
            game.tick(),
            game.score()
        ));
    }
    if let Source::Pattern(file) = &source {
        let (needs, troubles) = measure_pattern(file, options, ticks)?;
        warn_of(&source, &troubles);
        return Ok(needs);
    }
    if let Source::Shooter = source {
        let (capacity, bytes) =
            (source.start(options)?.status().capacity, 4 * shooter::words(options.fit.capacity));
        return Ok(format!("capacity {capacity} particles and bullets, {bytes} bytes of RAM"));
    }
    let file = source.effect(options)?;
    warn_of(&source, &try_effect(&file, options.seed, ticks)?);
    let effect = file.as_effect();
    Ok(format!(
        "capacity {} particles, {} bytes of RAM",
        effect.room(),
        size_of::<u32>() * effect.words()
    ))
}

pub(crate) fn convert(convert: &Convert) -> Outcome {
    let is_rust = match files::extension(&convert.output).as_str() {
        "rs" => true,
        "toml" => false,
        _ => {
            return Err(Failure::Usage(format!(
                "{}: end the name in .toml or .rs",
                convert.output.display()
            )));
        }
    };
    let (name, options) = (files::stem(&convert.source), convert.play.options());
    let text = match files::load(&convert.source)? {
        Source::Pattern(file) if is_rust => file.to_rust(&name),
        source if is_rust => source.effect(&options)?.to_rust(&name),
        source => source.effect(&options)?.to_toml(),
    };
    if !is_rust && text.len() > MAX_FILE_BYTES {
        return Err(Failure::Error(format!(
            "{}: with its textures it would be larger than the limit of 16 MiB for a file",
            convert.output.display()
        )));
    }
    files::write_whole(&convert.output, |out| out.write_all(text.as_bytes()))
}
