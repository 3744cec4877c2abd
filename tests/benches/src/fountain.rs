//! The built-in `fountain` in steady state, with more particles.

use std::hint::black_box;

use pyrotick::{Particles, Sprite, Sprites};
use pyrotick_formats::EffectFile;

use crate::measure::{Measurement, median, nanos_each};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Step,
    /// A step, and every particle's position, size and colour into one list.
    Sprites,
}

pub(crate) fn run(live: u32, work: Work) -> Measurement {
    let built_in =
        pyrotick_scenes::EFFECTS.iter().find(|effect| effect.name == "fountain").unwrap();
    let toml = built_in.toml.replace("rate = 5000", &format!("rate = {}", live / 2));
    let file = EffectFile::parse("fountain", toml.as_bytes()).unwrap();
    let mut fountain = Particles::new(&file, file.block()).unwrap();
    fountain.fire((640, 360));
    let mut list = vec![Sprite::EMPTY; fountain.capacity()];
    let mut tick = || {
        fountain.step();
        if work == Work::Sprites {
            fountain.batches(&mut list, |batch| _ = black_box(batch));
        }
        fountain.len()
    };
    (0..300).for_each(|_| _ = tick());
    Measurement { nanos: median((0..61).map(|_| nanos_each(&mut tick))), evidence: tick() as f64 }
}
