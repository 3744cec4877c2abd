use pyrotick_player::{Input, Replay, Scene};

use super::{DEFAULT_TICKS, warn_if_different};
use crate::arguments::Render;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::pictures::{self, Film};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Apng,
    Gif,
}

pub(crate) fn render(render: &Render) -> Outcome {
    let format = match files::extension(&render.output).as_str() {
        "png" => Format::Png,
        "apng" => Format::Apng,
        "gif" => Format::Gif,
        _ => {
            let output = render.output.display();
            return Err(Failure::Usage(format!("{output}: end the name in .png, .gif or .apng")));
        }
    };
    let fps = render.fps.unwrap_or(if format == Format::Gif { 50 } else { 60 });
    if format == Format::Gif && (fps > 50 || 100 % fps != 0) {
        return Err(Failure::Usage(
            "a GIF counts in hundredths of a second: use --fps 50, 25, 20 or 10".into(),
        ));
    }

    let options = render.play.options();
    let source = files::load(&render.source)?;
    let mut scene = source.start(&options)?;
    warn_if_different(&source);
    let ticks = render.ticks.or(source.replay().map(Replay::ticks));
    let ticks = ticks.unwrap_or_else(|| match ticks_to_finish(&mut *scene) {
        // The last tick of a scene that has finished is empty.
        Some(ticks) if format == Format::Png => ticks.div_ceil(3),
        Some(ticks) => ticks,
        None => DEFAULT_TICKS,
    });
    let mut film = Film::new(scene, options.seed, ticks, fps, render.background);
    files::write_whole(&render.output, |out| match format {
        Format::Png => pictures::write_png(out, film.size(), film.is_opaque(), film.last_frame()),
        Format::Apng => pictures::write_apng(out, &mut film),
        Format::Gif => pictures::write_gif(out, &mut film),
    })
}

fn ticks_to_finish(scene: &mut dyn Scene) -> Option<u64> {
    (1..=DEFAULT_TICKS).find(|_| {
        scene.step(&Input::default());
        scene.status().is_finished
    })
}
