//! Particle Designer files: how they move, how they look, and the forms that they come in.

mod cocos;
mod forms;
mod looks;
mod motion;

use pyrotick::{Particles, Sprites};
use pyrotick_formats::EffectFile;

const FOUNTAIN: &str = include_str!("files/fountain.plist");
const WHIRL: &str = include_str!("files/whirl.pex");
const RISING: &str = include_str!("files/rising.json");

/// `FOUNTAIN`, as Python's `plistlib` writes it.
const BINARY: &[u8] = include_bytes!("files/binary.plist");

/// `FOUNTAIN` with the settings `key=value key=value` in place of its own.
fn plist(settings: &str) -> String {
    let mut text = FOUNTAIN.to_owned();
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        text = without(&text, &format!("<key>{key}</key>"))
            .replace("</dict>", &format!("<key>{key}</key><real>{value}</real>\n</dict>"));
    }
    text
}

/// `text` without the lines that hold `word`.
fn without(text: &str, word: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.contains(word)).collect()
}

fn parse(text: &str) -> EffectFile {
    EffectFile::parse("a", text.as_bytes()).unwrap()
}

fn error(text: &str) -> String {
    EffectFile::parse("a", text.as_bytes()).unwrap_err().to_string()
}

fn warnings(file: &EffectFile) -> Vec<&str> {
    file.warnings().iter().map(|warning| warning.message()).collect()
}

type Running = Particles<EffectFile, Vec<u32>>;

fn start(file: &EffectFile) -> Running {
    let mut particles = Particles::new(file.clone(), file.block()).unwrap();
    particles.fire((0, 0));
    particles
}

fn run(file: &EffectFile, ticks: u32) -> Running {
    let mut particles = start(file);
    (0..ticks).for_each(|_| _ = particles.step());
    particles
}

/// A particle as it shows: y is down, the rotation clockwise, and channels run to 255.
#[derive(Clone, Copy, Debug)]
struct Seen {
    position: [f64; 2],
    size: f64,
    rotation: f64,
    color: [f64; 4],
}

fn seen(particles: &Running) -> Vec<Seen> {
    let mut all = Vec::new();
    particles.batches(&mut [pyrotick::Sprite::EMPTY; 64], |batch| {
        all.extend(batch.sprites.iter().enumerate().map(|(index, sprite)| Seen {
            position: [sprite.position.x.to_f64(), sprite.position.y.to_f64()],
            size: sprite.size.to_f64(),
            rotation: batch.poses.get(index).map_or(0.0, |pose| {
                pose.across.y.to_f64().atan2(pose.across.x.to_f64()).to_degrees()
            }),
            color: sprite.color.to_array().map(f64::from),
        }));
    });
    all
}
