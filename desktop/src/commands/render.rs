use std::path::Path;

use pyrotick::Color;
use pyrotick_player::{Input, Loop, Replay, Scene, Source};

use super::{DEFAULT_TICKS, warn_if_different, warn_of};
use crate::arguments::Render;
use crate::failure::{Failure, Outcome};
use crate::pictures::{self, Film, Numbered};
use crate::{files, output};

/// So many names of a sequence are checked before any is written, so that a refusal changes nothing.
/// Later ones are checked in their turn.
const FRAMES_CHECKED_AHEAD: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format<'a> {
    Png,
    Sequence(Numbered<'a>),
    Sheet([u32; 2]),
    Apng,
    Gif,
}

impl<'a> Format<'a> {
    fn of(render: &'a Render) -> Outcome<Self> {
        let output = &render.output;
        let wrong = |mend| Err(Failure::Usage(format!("{}: {mend}", output.display())));
        match (files::extension(output).as_str(), render.sheet, Numbered::find(output)) {
            ("png", None, None) if render.is_loop => {
                wrong("a loop has many frames; add --sheet, or end the name in .gif or .apng")
            }
            ("png", None, None) => Ok(Self::Png),
            ("png", None, Some(names)) => Ok(Self::Sequence(names)),
            ("png", Some(grid), None) => Ok(Self::Sheet(grid)),
            (_, Some(_), _) => wrong("a sheet is one .png; name it so, or leave out --sheet"),
            ("apng", ..) => Ok(Self::Apng),
            ("gif", ..) => Ok(Self::Gif),
            _ => wrong("end the name in .png, .gif or .apng"),
        }
    }
}

pub(crate) fn render(render: &Render) -> Outcome {
    let format = Format::of(render)?;
    let fps = render.fps.unwrap_or(if format == Format::Gif { 50 } else { 60 });
    if format == Format::Gif && (fps > 50 || 100 % fps != 0) {
        return Err(Failure::Usage(
            "a GIF counts in hundredths of a second: use --fps 50, 25, 20 or 10".into(),
        ));
    }

    let options = render.play.options_on(render.leds, render.background);
    let (source, inputs) = files::load_with_inputs(&render.source)?;
    // These two go into other engines, which have backgrounds of their own.
    let is_export = matches!(format, Format::Sequence(_) | Format::Sheet(_));
    let background = render.background.or(is_export.then_some(Color::TRANSPARENT));
    let mut film = if render.is_loop {
        let Source::Effect(file) = &source else {
            return Err(Failure::Usage(format!(
                "{}: only an effect can loop; leave out --loop",
                source.name()
            )));
        };
        Film::looping(Loop::new(file, &options, render.ticks)?, fps, background)
    } else {
        let mut scene = source.start(&options)?;
        warn_if_different(&source);
        let ticks = render.ticks.or(source.replay().map(Replay::ticks));
        let ticks = ticks.unwrap_or_else(|| match ticks_to_finish(&mut *scene) {
            // The last tick of a scene that has finished is empty.
            Some(ticks) if format == Format::Png => ticks.div_ceil(3),
            Some(ticks) => ticks,
            None => DEFAULT_TICKS,
        });
        Film::new(scene, options.seed, ticks, fps, background)
    };
    let (output, size, is_opaque) = (&render.output, film.size(), film.is_opaque());
    let write_png = |path: &Path, size, rgba: &[u8]| {
        output::write(path, &inputs, |out| pictures::write_png(out, size, is_opaque, rgba))
    };
    match format {
        Format::Png => output::write(output, &inputs, |out| {
            pictures::write_png(out, size, is_opaque, film.last_frame())
        }),
        Format::Sequence(names) => {
            (0..film.len().min(FRAMES_CHECKED_AHEAD))
                .try_for_each(|index| output::check_replaceable(&names.path(index), &inputs))?;
            (0..film.len())
                .try_for_each(|index| write_png(&names.path(index), size, film.frame(index)))
        }
        Format::Sheet(grid) => {
            let (size, rgba) = pictures::sheet(&mut film, grid)?;
            write_png(output, size, &rgba)
        }
        Format::Apng => output::write(output, &inputs, |out| pictures::write_apng(out, &mut film)),
        Format::Gif => output::write(output, &inputs, |out| pictures::write_gif(out, &mut film)),
    }?;
    warn_of(&source, &film.scene().troubles());
    Ok(())
}

fn ticks_to_finish(scene: &mut dyn Scene) -> Option<u64> {
    (1..=DEFAULT_TICKS).find(|_| {
        scene.step(&Input::default());
        scene.status().is_finished
    })
}
