use indicatif::{ProgressBar, ProgressFinish};
use pyrotick_player::export::{self, Pictures, Shot};
use pyrotick_player::{Options, Source};

use super::{warn_if_different, warn_of};
use crate::arguments::Render;
use crate::failure::{Failure, Outcome};
use crate::numbered::Numbered;
use crate::{files, output};

/// So many names of a sequence are checked before any is written, so that a refusal changes nothing.
/// Later ones are checked in their turn.
const FRAMES_CHECKED_AHEAD: u64 = 100_000;

fn pictures_of(render: &Render) -> Outcome<Pictures> {
    let output = &render.output;
    let wrong = |mend| Err(Failure::Usage(format!("{}: {mend}", output.display())));
    match (files::extension(output).as_str(), render.sheet, Numbered::find(output)) {
        ("png", None, None) if render.is_loop => {
            wrong("a loop has many frames; add --sheet, or end the name in .gif or .apng")
        }
        ("png", None, None) => Ok(Pictures::Still),
        ("png", None, Some(_)) => Ok(Pictures::Frames),
        ("png", Some(grid), None) => Ok(Pictures::Sheet(grid)),
        (_, Some(_), _) => wrong("a sheet is one .png; name it so, or leave out --sheet"),
        ("apng", ..) => Ok(Pictures::Apng),
        ("gif", ..) => Ok(Pictures::Gif),
        _ => wrong("end the name in .png, .gif or .apng"),
    }
}

/// Sets up a render with a progress bar, which shows only on a terminal and until the render is dropped.
pub(super) fn with_progress(
    source: &Source,
    options: &Options,
    shot: Shot,
) -> Outcome<export::Render> {
    const STEPS: f64 = 100.0;
    let bar = ProgressBar::new(STEPS as u64).with_finish(ProgressFinish::AndClear);
    Ok(export::Render::new(source, options, shot, move |share| {
        bar.set_position((share * STEPS) as u64)
    })?)
}

pub(crate) fn render(render: &Render) -> Outcome {
    let &Render { ref output, ticks, fps, is_loop, background, .. } = render;
    let shot = Shot { pictures: pictures_of(render)?, ticks, fps, is_loop, background };
    let (source, inputs) = files::load_with_inputs(&render.source, render.play.pictures())?;
    let mut run = with_progress(&source, &render.play.options_on(render.leds, background), shot)?;
    warn_if_different(&source);
    let names = Numbered::find(output).filter(|_| shot.pictures == Pictures::Frames);
    if let Some(names) = names {
        (0..run.files().min(FRAMES_CHECKED_AHEAD))
            .try_for_each(|index| output::check_replaceable(&names.path(index), &inputs))?;
    }
    for index in 0..run.files() {
        let path = names.map_or_else(|| output.clone(), |names| names.path(index));
        output::write(&path, &inputs, |out| run.write(index, out))?;
    }
    warn_of(&source, &run.troubles());
    Ok(())
}
