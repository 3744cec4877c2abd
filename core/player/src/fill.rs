//! How many pixels sprites fill, which is most of what drawing them costs.

use pyrotick::{AsEffect, Batch, Rect, Sprite, Sprites, Vec2};
use pyrotick_formats::EffectFile;

use crate::effect_scene::EffectScene;
use crate::scene::{Input, Scene, TICK_RATE};

/// What some sprites take to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fill {
    /// How many of them are in view, with each piece of a trail and each glow.
    pub sprites: usize,
    /// The area of their boxes that is in view, where a pixel counts once for each sprite over it.
    pub pixels: f64,
}

impl Fill {
    /// That of `sprites` within `view`. A box that an edge cuts counts as far as the upright box round it is inside.
    pub fn of(sprites: &dyn Sprites, view: Rect) -> Self {
        let mut fill = Self::default();
        sprites.batches_in(view, &mut [Sprite::EMPTY; 256], &mut |batch| fill.add(&batch, view));
        fill
    }

    fn add(&mut self, batch: &Batch<'_>, view: Rect) {
        let floats = |vector: Vec2| [vector.x.to_f64(), vector.y.to_f64()];
        let shape = batch.look.shape;
        let ([min, max], pivot) = ([view.min, view.max].map(floats), floats(shape.pivot()));
        for (sprite, pose) in batch.posed_sprites() {
            let half = sprite.size.to_f64().max(0.0) / 2.0;
            let across = floats(pose.across).map(|part| part * half);
            let down = floats(pose.down).map(|part| part * half * shape.aspect().to_f64());
            let inside = |at: usize| {
                let centre =
                    floats(sprite.position)[at] - across[at] * pivot[0] - down[at] * pivot[1];
                let reach = across[at].abs() + down[at].abs();
                ((centre + reach).min(max[at]) - (centre - reach).max(min[at])).max(0.0)
                    / (2.0 * reach)
            };
            let pixels =
                4.0 * (across[0] * down[1] - across[1] * down[0]).abs() * inside(0) * inside(1);
            if pixels > 0.0 {
                (self.sprites, self.pixels) = (self.sprites + 1, self.pixels + pixels);
            }
        }
    }
}

/// The fill of each layer of an effect in a typical frame: the mean of those in its first ten seconds, or
/// `ticks`, that show anything. It is none if the effect is too large to try in a moment.
pub fn typical_fill(file: &EffectFile, seed: u64, ticks: u64) -> Option<Vec<Fill>> {
    const MOST_PARTICLES: u32 = 1 << 20;
    /// About a second of work, in particles and sprites.
    const MOST_WORK: usize = 20_000_000;
    let scene = (file.as_effect().room() <= MOST_PARTICLES).then(|| EffectScene::new(file, seed));
    let mut scene = scene?.ok()?;
    let (mut sums, mut frames, mut work) =
        (vec![Fill::default(); scene.particles.layer_counts().count()], 0, 0);
    while scene.status().tick < ticks.min(10 * u64::from(TICK_RATE)) && work < MOST_WORK {
        scene.step(&Input::default());
        let mut shown = 0;
        for (sum, (_, Fill { sprites, pixels })) in sums.iter_mut().zip(scene.layers()) {
            (sum.sprites, sum.pixels, shown) =
                (sum.sprites + sprites, sum.pixels + pixels, shown + sprites);
        }
        (frames, work) = (frames + shown.min(1), work + shown + scene.status().particles);
    }
    let frames = frames.max(1);
    let mean = |sum: Fill| Fill {
        sprites: sum.sprites.div_ceil(frames),
        pixels: sum.pixels / frames as f64,
    };
    Some(sums.into_iter().map(mean).collect())
}
