//! 100,000 tinted sprites at random places in a frame of 1280 x 720, the clear included.

use pyrotick::{Angle, Batch, Blend, Canvas, Color, Look, MaskCache, Pose, Shape, Sprite, Texture};

use crate::measure::{Effort, Measurement, Xorshift, median, nanos_each};

pub(crate) const WIDTH: u32 = 1_280;
pub(crate) const HEIGHT: u32 = 720;
const COUNT: usize = 100_000;

fn scatter(random: &mut Xorshift, width: u32) -> Vec<Sprite> {
    let sprite = |_| {
        let (left, top) = (random.next() % (WIDTH - 32), random.next() % (HEIGHT - 32));
        Sprite::new((left + width / 2, top + width / 2), width, Color::hex(random.next()))
    };
    (0..COUNT).map(sprite).collect()
}

/// Soft discs at whole pixels.
pub(crate) fn discs(blend: Blend, width: u32, effort: Effort) -> Measurement {
    draw(Look::new(Shape::GLOW, blend), &scatter(&mut Xorshift(1), width), &[], effort)
}

/// Additive soft discs anywhere, of every size from half to 1.41 times `width`: the same mean area.
pub(crate) fn discs_as_in_effects(width: u32, effort: Effort) -> Measurement {
    let mut random = Xorshift(1);
    let mut sprites = scatter(&mut random, width);
    for sprite in &mut sprites {
        sprite.position += (random.unit() - 0.5, random.unit() - 0.5);
        sprite.size *= 0.5 + 0.927 * random.unit();
    }
    draw(Look::new(Shape::GLOW, Blend::ADD), &sprites, &[], effort)
}

/// A picture of 32 x 32, turned, scaled, bilinear and additive.
pub(crate) fn textured(effort: Effort) -> Measurement {
    let mut texels = vec![0; Texture::words(32, 32)];
    for (at, texel) in (0..32 * 32).zip(&mut texels) {
        let squared = (f64::from(at % 32) - 15.5).hypot(f64::from(at / 32) - 15.5).powi(2) / 256.0;
        let alpha = (255.0 * (1.0 - squared).max(0.0).powi(3)).round() as u32 / 4;
        *texel = (alpha << 24)
            | ((alpha * (at / 32 % 4) / 3) << 16)
            | ((alpha * (at % 32) / 31) << 8)
            | alpha;
    }
    let (texture, mut random) = (Texture::new(32, 32, &texels), Xorshift(1));
    let mut sprites = scatter(&mut random, 32);
    let pose = |sprite: &mut Sprite| {
        let angle = Angle::degrees(360.0 * random.unit());
        sprite.size *= 0.75 + random.unit() / 2.0;
        Pose::turned(angle)
    };
    let poses: Vec<_> = sprites.iter_mut().map(pose).collect();
    draw(Look::new(Shape::texture(&texture), Blend::ADD), &sprites, &poses, effort)
}

/// The evidence is the frame's brightness. As large sprites saturate it or hide each other, it is also
/// the sum of that over 50 frames, each with its share of them.
fn draw(look: Look<'_>, sprites: &[Sprite], poses: &[Pose], effort: Effort) -> Measurement {
    const PART: usize = COUNT / 50;
    let mut frame = vec![0; (WIDTH * HEIGHT) as usize];
    let mut masks = MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]);
    let mut draw = |frame: &mut [u32], first: usize, count: usize| {
        let range = first..first + effort.of(count);
        let poses = poses.get(range.clone()).unwrap_or_default();
        let mut canvas = Canvas::xrgb(frame, WIDTH as usize).with_cache(&mut masks);
        canvas.clear(Color::BLACK);
        canvas.draw(&Batch::new(look, &sprites[range]).with_poses(poses));
        count
    };
    let mut parts = 0.0;
    for first in (0..COUNT).step_by(PART) {
        draw(&mut frame, first, PART);
        parts += brightness(&frame);
    }
    let nanos = median((0..7).map(|_| nanos_each(|| draw(&mut frame, 0, COUNT))));
    Measurement { nanos, evidence: vec![brightness(&frame), parts] }
}

/// The mean of a frame's red, green and blue.
pub(crate) fn brightness(frame: &[u32]) -> f64 {
    frame.iter().flat_map(|pixel| pixel.to_le_bytes()).map(f64::from).sum::<f64>()
        / (3 * frame.len()) as f64
}
