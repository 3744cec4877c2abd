//! What an effect or a pattern shows, as text to compare with that of a release.
//!
//! It uses only the API of the first release, which is what wrote `fixtures/v1/recorded` through it.

use std::collections::BTreeMap;
use std::fmt::Write;

use pyrotick::combat::{Battle, BulletKind, Rules, Team};
use pyrotick::script::{Program, Room, Script, Scripts};
use pyrotick::{
    AsEffect, Blend, Camera, Canvas, Color, Effect, Layer, Particles, Pose, Sprite, Sprites,
};

/// How far each number of a sprite's line may stray: x, y, size, RGBA, the pose's axes, and the frame.
pub(crate) const TOLERANCES: [f64; 12] =
    [0.1, 0.1, 0.05, 1.0, 1.0, 1.0, 1.0, 0.02, 0.02, 0.02, 0.02, 0.0];

fn numbers(sprite: Sprite, Pose { across, down, frame }: Pose) -> [f64; 12] {
    let [x, y, size] = [sprite.position.x, sprite.position.y, sprite.size].map(|it| it.to_f64());
    let [red, green, blue, alpha] = sprite.color.to_array().map(f64::from);
    let [a, b, c, d] = [across.x, across.y, down.x, down.y].map(|it| it.to_f64());
    [x, y, size, red, green, blue, alpha, a, b, c, d, frame.into()]
}

/// For each run of sprites with one look, a line with their count, one of their means, and a few of them.
fn record(text: &mut String, tick: u64, source: &impl Sprites) {
    let mut runs: Vec<(String, Vec<[f64; 12]>)> = Vec::new();
    source.batches(&mut [Sprite::EMPTY; 64], |batch| {
        let shape = batch.look.shape;
        let name = format!("{shape:?}").split(' ').next().unwrap().to_owned();
        let look = format!("{name} {:.2} {:?}", shape.aspect().to_f64(), batch.look.blend.kind());
        if runs.last().is_none_or(|(last, _)| *last != look) {
            runs.push((look, Vec::new()));
        }
        let sprites = batch.posed_sprites().map(|(sprite, pose)| numbers(sprite, pose));
        runs.last_mut().unwrap().1.extend(sprites);
    });
    for (look, sprites) in runs {
        writeln!(text, "tick {tick}: {} of {look}", sprites.len()).unwrap();
        let mean = |at: usize| sprites.iter().map(|it| it[at]).sum::<f64>() / sprites.len() as f64;
        let samples = sprites.iter().copied().step_by(sprites.len().div_ceil(4));
        for line in [std::array::from_fn(mean)].into_iter().chain(samples) {
            writeln!(
                text,
                "\t{}",
                line.map(|number| ((number * 1e3).round() / 1e3).to_string()).join(" ")
            )
            .unwrap();
        }
    }
}

pub(crate) fn of_effect(effect: impl AsEffect) -> String {
    let effect = *effect.as_effect();
    let (frame, background) = (effect.frame_size(), effect.background_color().to_array());
    let mut text =
        format!("frame {frame:?} on {background:?}, {} emitters\n", effect.emitter_count());
    let mut particles = Particles::new(effect, vec![0; effect.words()]).unwrap();
    particles.fire(effect.origin_point());
    for tick in 1..=200 {
        particles.step();
        if [2, 45, 200].contains(&tick) {
            record(&mut text, tick, &particles);
        }
    }
    text
}

/// For each block of 8 x 8 pixels that some trails light at zoom 2, a line with its tick, its column and row, and the
/// mean of its brightest channel. They are slow, and so can be made of fewer pieces than in the first release.
pub(crate) fn of_trails() -> String {
    const SLOW: Layer =
        Layer::new().burst(4).life(9.0).speed_between(15.0, 60.0).size(5.0).trail(0.3, 1.0, 8);
    const LAYERS: &[Layer] = &[
        SLOW,
        SLOW.blend(Blend::ADD).color(Color::hex(0x804020)),
        SLOW.blend(Blend::PREMULTIPLIED),
    ];
    let effect = Effect::new(LAYERS).frame(160, 160);
    let (mut particles, mut text) =
        (Particles::new(effect, vec![0; effect.words()]).unwrap(), String::new());
    let [width, height] = effect.frame_size().map(|side| 2 * side as usize);
    particles.fire(effect.origin_point());
    for tick in [20, 61] {
        (particles.tick()..tick).for_each(|_| _ = particles.step());
        let (mut pixels, mut blocks) = (vec![0; width * height], BTreeMap::new());
        Canvas::xrgb(&mut pixels, width).with_camera(Camera::new((0, 0), 2)).draw(&particles);
        for (at, pixel) in pixels.iter().enumerate().filter(|(_, pixel)| **pixel != 0) {
            let level = pixel.to_le_bytes().into_iter().max().unwrap();
            *blocks.entry([at % width / 8, at / width / 8]).or_insert(0.0) +=
                f64::from(level) / 64.0;
        }
        for ([column, row], level) in blocks {
            writeln!(text, "{tick} {column} {row}: {level:.1}").unwrap();
        }
    }
    text
}

pub(crate) fn of_pattern(program: Program<'_>) -> String {
    const SHOT: BulletKind = BulletKind::new("shot", Team::new(0));
    const RULES: Rules = Rules::new(&[SHOT], &[]);
    const ROOM: Room = Room::new();
    let mut scripts =
        Scripts::new([Script::new(program, &[SHOT])], ROOM, vec![0; ROOM.words()]).unwrap();
    let (mut battle, mut text) =
        (Battle::new(RULES, vec![0; RULES.words()]).unwrap(), String::new());
    scripts.set_rank(0.5);
    scripts.start(0, (400, 300));
    for tick in 1..=80 {
        scripts.step(&mut battle);
        if [10, 45, 80].contains(&tick) {
            record(&mut text, tick, &battle);
            writeln!(text, "checksum {:016x}", battle.checksum()).unwrap();
        }
    }
    text
}
