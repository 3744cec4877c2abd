//! The built-in `fountain` in steady state, with more particles, and variations on it.

use std::hint::black_box;

use pyrotick::{Fx, Particles, Sprite, Sprites};
use pyrotick_formats::EffectFile;
use pyrotick_player::{Input, Options, Painter, Source};

use crate::measure::{Measurement, median, nanos_each};
use crate::sprites::{HEIGHT, WIDTH, brightness};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Step,
    /// A step, and every particle's position, size and colour, and any pose, into one list.
    Sprites,
}

fn toml(live: u32) -> String {
    let built_in = pyrotick_scenes::TOML.iter().find(|(name, _)| *name == "fountain").unwrap();
    built_in.1.replace("rate = 5000", &format!("rate = {}", live / 2))
}

pub(crate) fn run(live: u32, work: Work) -> Measurement {
    run_text(&toml(live), 1, work)
}

/// With a colour, a spin and a radial acceleration of each particle's own, and turbulence.
pub(crate) fn rich(live: u32) -> Measurement {
    let more = "color = 'random'\nspin = [-90, 90]\nradial = [10, 40]\nturbulence = { strength = 60, size = 80 }";
    run_text(&(toml(live) + more), 1, Work::Sprites)
}

/// The same particles, from many emitters.
pub(crate) fn shared(live: u32, emitters: u32) -> Measurement {
    run_text(&format!("emitters = {emitters}\n{}", toml(live / emitters)), emitters, Work::Sprites)
}

fn run_text(toml: &str, emitters: u32, work: Work) -> Measurement {
    let file = EffectFile::parse("fountain", toml.as_bytes()).unwrap();
    let mut fountain = Particles::new(&file, file.block()).unwrap();
    for emitter in 0..emitters {
        fountain.fire((640 + emitter, 360));
        // Out of step with each other, as they would be in a game.
        fountain.step();
    }
    let mut list = vec![Sprite::EMPTY; fountain.capacity()];
    let mut tick = || {
        fountain.step();
        if work == Work::Sprites {
            fountain.batches(&mut list, |batch| _ = black_box(batch));
        }
        fountain.len()
    };
    (0..300).for_each(|_| _ = tick());
    // Several ticks to a sample, as a browser's clock is coarse.
    let nanos = median((0..21).map(|_| nanos_each(|| (0..12).map(|_| tick()).sum())));
    Measurement { nanos, evidence: tick() as f64 }
}

/// Whole frames of 1280 x 720, as the desktop makes them: the drawing, and the step if it is `timed`.
pub(crate) fn frames(live: u32, look: &str, threads: usize, is_step_timed: bool) -> Measurement {
    let text = toml(live);
    let text = format!("{}{look}", &text[..text.find("shape =").unwrap()]);
    let mut scene =
        Source::parse("fountain", text.as_bytes()).unwrap().start(&Options::default()).unwrap();
    let (mut painter, mut frame) =
        (Painter::with_threads(None, threads), vec![0; (WIDTH * HEIGHT) as usize]);
    (0..200).for_each(|_| scene.step(&Input::default()));
    let sample = |_| {
        let stepping = nanos_each(|| {
            scene.step(&Input::default());
            live as usize
        });
        let drawing = nanos_each(|| {
            painter.xrgb(&*scene, Fx::ONE, &mut frame, [WIDTH, HEIGHT].map(|side| side as usize));
            live as usize
        });
        drawing + if is_step_timed { stepping } else { 0.0 }
    };
    Measurement { nanos: median((0..15).map(sample)), evidence: brightness(&frame) }
}
