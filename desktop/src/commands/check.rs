//! `pyrotick check`: whether sources are valid, and what they take to run.

use std::io::{self, Write};
use std::path::Path;

use pyrotick::AsEffect;
use pyrotick_formats::{EffectFile, Error, Ptk, RulesFile};
use pyrotick_player::{Fill, Source, measure_pattern, measure_rules, try_effect, typical_fill};
use pyrotick_scenes::{arena, shooter};

use super::warn_of;
use crate::arguments::Check;
use crate::failure::{Failure, Outcome, say};
use crate::files;

pub(crate) fn check(check: &Check) -> Outcome {
    let mut outcome = Ok(());
    for source in &check.sources {
        match verdict(source, check) {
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
fn verdict(source: &Path, Check { play, ticks, .. }: &Check) -> Result<String, Error> {
    let (source, options, ticks) = (files::load(source, play.pictures())?, &play.options(), *ticks);
    if let Some(replay) = source.replay() {
        let game = replay.check(source.name())?;
        return Ok(format!(
            "{} ticks play as recorded, to a score of {}",
            game.tick(),
            game.score()
        ));
    }
    let measured = match &source {
        Source::Pattern(file) => Some(measure_pattern(file, options, ticks)?),
        Source::Rules(file) => Some(measure_rules(file, options, ticks)?),
        Source::Arena => Some(measure_rules(
            &RulesFile::parse(source.name(), arena::TOML.as_bytes())?,
            options,
            ticks,
        )?),
        _ => None,
    };
    if let Some((needs, troubles)) = measured {
        warn_of(&source, &troubles);
        let ptk = source.compile(options)?;
        let room = match source {
            Source::Pattern(_) => "no storage".into(),
            _ => format!("a {}", ptk.needs()),
        };
        return Ok(format!("{needs}\n{}", compiled_report(&ptk, &room)));
    }
    if let Source::Shooter = source {
        let (capacity, bytes) =
            (source.start(options)?.status().capacity, 4 * shooter::words(options.fit.capacity));
        return Ok(format!("capacity {capacity} particles and bullets, {bytes} bytes of RAM"));
    }
    let file = source.effect(options)?;
    warn_of(&source, &try_effect(&file, options.seed, ticks)?);
    let effect = file.as_effect();
    let (room, bytes) = (effect.room(), size_of::<u32>() * effect.words());
    let fill = match typical_fill(&file, options.seed, ticks) {
        Some(layers) => fill_report(&file, &layers),
        None => "  it is too large to try how many pixels it fills".into(),
    };
    let ptk = file.compile();
    let mut needs = format!("a {} and a block of {} words", ptk.needs(), effect.words());
    for (index, feature) in ptk.features().iter().enumerate() {
        needs += &format!(", {}Feature::{feature:?}", if index == 0 { "with " } else { "" });
    }
    let compiled = compiled_report(&ptk, &needs);
    Ok(format!("capacity {room} particles, {bytes} bytes of RAM\n{fill}\n{compiled}"))
}

/// A line on what a firmware `needs` to load `ptk` as it runs.
fn compiled_report(ptk: &Ptk, needs: &str) -> String {
    format!("  as a .ptk it is {} bytes, and needs {needs}", ptk.bytes().len())
}

/// Lines on the pixels that the `layers` of an effect fill.
fn fill_report(file: &EffectFile, layers: &[Fill]) -> String {
    let ([width, height], total) =
        (file.as_effect().frame_size(), layers.iter().map(|layer| layer.pixels).sum::<f64>());
    if total == 0.0 {
        return format!("  it showed nothing within its frame of {width} x {height}");
    }
    let times = total / (f64::from(width) * f64::from(height));
    let mut report = format!(
        "  a typical frame fills {total:.0} pixels, {times:.2} times its {width} x {height}"
    );
    for (label, Fill { sprites, pixels }) in file.layer_labels().zip(layers) {
        let (percent, plural) = (100.0 * pixels / total, if *sprites == 1 { "" } else { "s" });
        report +=
            &format!("\n  {percent:3.0}%  {label}: {pixels:.0} pixels in {sprites} sprite{plural}");
    }
    report
}
