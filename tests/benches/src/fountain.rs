//! The built-in `fountain` in steady state, with more particles, and variations on it.

use std::hint::black_box;

use pyrotick::{Fx, Particles, Sprite, Sprites};
use pyrotick_formats::EffectFile;
use pyrotick_player::{Input, Options, Painter, Source};

use crate::measure::{Effort, Measurement, median, nanos_each};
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

pub(crate) fn run(live: u32, work: Work, effort: Effort) -> Measurement {
    run_text(&toml(live), 1, work, effort)
}

/// With a colour, a spin and a radial acceleration of each particle's own, and turbulence.
pub(crate) fn rich(live: u32, effort: Effort) -> Measurement {
    let more = "color = 'random'\nspin = [-90, 90]\nradial = [10, 40]\nturbulence = { strength = 60, size = 80 }";
    let mut measurement = run_text(&(toml(live) + more), 1, Work::Sprites, effort);
    // Its forces take it further than the plain one.
    measurement.evidence.pop();
    measurement
}

/// The same particles, from many emitters.
pub(crate) fn shared(live: u32, emitters: u32, effort: Effort) -> Measurement {
    let text = format!("emitters = {emitters}\n{}", toml(live / emitters));
    run_text(&text, emitters, Work::Sprites, effort)
}

/// The evidence is the live particles, the ticks that ran, and the sums of the listed sprites' sizes
/// and of their heights above or below the emitter. Half of the effort skips every other step, or
/// every other sprite.
fn run_text(toml: &str, emitters: u32, work: Work, effort: Effort) -> Measurement {
    let file = EffectFile::parse("fountain", toml.as_bytes()).unwrap();
    let mut fountain = Particles::new(&file, file.block()).unwrap();
    for emitter in 0..emitters {
        fountain.fire((640 + emitter, 360));
        // Out of step with each other, as they would be in a game.
        fountain.step();
    }
    let mut list = vec![Sprite::EMPTY; fountain.capacity()];
    (0..300).for_each(|_| _ = fountain.step());
    let mut tick = |_| {
        fountain.step();
        if work == Work::Sprites {
            fountain.batches(&mut list, |batch| _ = black_box(batch));
        }
        fountain.len()
    };
    // Several ticks to a sample, as a browser's clock is coarse.
    let ticks = if work == Work::Step { effort.of(12) } else { 12 };
    let nanos = median((0..21).map(|_| nanos_each(|| (0..ticks).map(&mut tick).sum())));
    let (mut sizes, mut heights) = (0.0, 0.0);
    fountain.batches(&mut list, |batch| {
        for (sprite, _) in batch.posed_sprites().step_by(2 / effort.of(2)) {
            sizes += sprite.size.to_f64();
            heights += (sprite.position.y.to_f64() - 360.0).abs();
        }
    });
    let ticks = fountain.tick() - u64::from(emitters);
    Measurement { nanos, evidence: vec![fountain.len() as f64, ticks as f64, sizes, heights] }
}

/// Whole frames of 1280 x 720, as the desktop makes them: the drawing, and the step if that is timed.
/// The evidence is the live particles, and the frame's brightness.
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
    let nanos = median((0..15).map(sample));
    Measurement { nanos, evidence: vec![scene.status().particles as f64, brightness(&frame)] }
}
