//! 100,000 tinted sprites at random places in a frame of 1280 x 720, the clear included.

use pyrotick::{Batch, Blend, Canvas, Color, Look, MaskCache, Shape, Sprite, Sprites};

use crate::measure::{Measurement, Xorshift, median, nanos_each};

const WIDTH: u32 = 1_280;
const HEIGHT: u32 = 720;
const COUNT: usize = 100_000;

/// Soft discs at whole pixels.
pub(crate) fn discs(blend: Blend, width: u32) -> Measurement {
    let mut random = Xorshift(1);
    let sprite = |_| {
        let (left, top) = (random.next() % (WIDTH - 32), random.next() % (HEIGHT - 32));
        Sprite::new((left + width / 2, top + width / 2), width, Color::hex(random.next()))
    };
    let sprites: Vec<_> = (0..COUNT).map(sprite).collect();
    draw(&Batch::new(Look::new(Shape::GLOW, blend), &sprites))
}

fn draw(sprites: &impl Sprites) -> Measurement {
    let mut frame = vec![0; (WIDTH * HEIGHT) as usize];
    let mut masks = MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]);
    let mut draw = || {
        let mut canvas = Canvas::xrgb(&mut frame, WIDTH as usize).with_cache(&mut masks);
        canvas.clear(Color::BLACK);
        canvas.draw(sprites);
        COUNT
    };
    let nanos = median((0..7).map(|_| nanos_each(&mut draw)));
    let sum: f64 = frame.iter().flat_map(|pixel| pixel.to_le_bytes()).map(f64::from).sum();
    Measurement { nanos, evidence: sum / f64::from(3 * WIDTH * HEIGHT) }
}
