//! libGDX's effects: each of its rules alone, all of them against a model, and the forms that files come in.

mod agreement;
mod forms;
mod model;
mod pictures;
mod rules;
mod writer;

use pyrotick::{Particles, Pose, Sprite};
use pyrotick_formats::{Attachment, EffectFile};

use self::writer::emitter;

/// Two emitters, of which the second has the old layout.
const TORCH: &str = include_str!("files/torch.p");

/// With a white square for any picture.
fn try_parse(bytes: &[u8]) -> Result<EffectFile, pyrotick_formats::Error> {
    let white = Attachment::Rgba { size: [2, 2], bytes: vec![255; 16] };
    EffectFile::parse_with("a.p", bytes, &mut |_| Ok(Some(white.clone())))
}

fn parse(text: &str) -> EffectFile {
    try_parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn warnings(file: &EffectFile) -> Vec<&str> {
    file.warnings().iter().map(|warning| warning.message()).collect()
}

type Running = Particles<EffectFile, Vec<u32>>;

fn run(file: &EffectFile, seed: u64, ticks: u32) -> Running {
    let mut particles = Particles::new(file.clone(), file.block()).unwrap();
    particles.restart(seed);
    particles.fire((0, 0));
    (0..ticks).for_each(|_| _ = particles.step());
    particles
}

/// A particle as it shows: y is down, the rotation clockwise, and channels run to 255.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    place: [f64; 2],
    width: f64,
    height: f64,
    rotation: f64,
    color: [f64; 4],
}

fn seen(particles: &Running) -> Vec<Seen> {
    let mut all = Vec::new();
    particles.for_each_particle(|sprite: Sprite, Pose { across, down, .. }: Pose| {
        all.push(Seen {
            place: [sprite.position.x.to_f64(), sprite.position.y.to_f64()],
            width: sprite.size.to_f64(),
            height: sprite.size.to_f64() * down.length().to_f64(),
            rotation: across.y.to_f64().atan2(across.x.to_f64()).to_degrees(),
            color: sprite.color.to_array().map(f64::from),
        });
    });
    all
}

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N], tolerance: f64) {
    let is_near = actual.iter().zip(expected).all(|(one, other)| (one - other).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?} ± {tolerance}");
}
