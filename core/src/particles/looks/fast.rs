//! The fast path to sprites, for layers with no optional columns. It skips those outside the rows in view.

use super::appearance::Appearance;
use crate::particles::definition::{AGE_BITS, Coloring};
use crate::particles::state::{LIFE_BITS, travel};
use crate::simd::{Lanes, Mask, One, widest};
use crate::sprite::color::tint;
use crate::sprite::{Batch, Sprite};

impl Appearance<'_> {
    /// Streams the sprites through `buffer`, which must not be empty.
    pub(crate) fn batches(&self, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let mut next = 0;
        while next < self.lives.len() {
            let words = bytemuck::cast_slice_mut(buffer);
            let count = widest!(double lanes => self.fill(lanes, &mut next, words));
            if count > 0 {
                visit(Batch::new(self.layer.look, &buffer[..count]));
            }
        }
    }

    /// Lists sprites from particle `next` on until `words` is full, and returns how many.
    #[inline(always)]
    fn fill<L: Lanes>(&self, lanes: L, next: &mut usize, words: &mut [u32]) -> usize {
        let count = self.fill_vectors(lanes, next, words);
        if L::LEN == 1 {
            return count;
        }
        count + self.fill_vectors(One(0), next, &mut words[4 * count..])
    }

    #[inline(always)]
    fn fill_vectors<L: Lanes>(self, lanes: L, next: &mut usize, words: &mut [u32]) -> usize {
        let (mut at, mut count) = (*next, 0);
        while at + L::LEN <= self.lives.len() && 4 * (count + L::LEN) <= words.len() {
            if L::LEN == 1 {
                let Some(hidden) = self.hidden_from(at) else {
                    at = self.lives.len();
                    break;
                };
                at += hidden;
            }
            let y = self.place(lanes, at, 1);
            let hidden = y.splat(self.rows[0]).greater(y) | y.greater(y.splat(self.rows[1]));
            if (!hidden).any() {
                let [size, color] = self.size_and_color(lanes, at);
                L::store_records(
                    [self.place(lanes, at, 0), y, size, color],
                    &mut words[4 * count..],
                );
                count += L::LEN;
            }
            at += L::LEN;
        }
        *next = at;
        count
    }

    /// How many particles from `at` on are plainly outside the rows, unless all are.
    #[inline(always)]
    fn hidden_from(&self, at: usize) -> Option<usize> {
        let ys = &self.places[1][at..];
        if self.lag == 0 {
            first_within(ys, self.rows)
        } else {
            first_passing(ys, &self.velocities[1][at..], self.wind[1], self.rows)
        }
    }

    /// The last step moved by the present velocity, so going back along it is exact.
    #[inline(always)]
    fn place<L: Lanes>(&self, lanes: L, at: usize, axis: usize) -> L {
        let place = lanes.load(self.places[axis], at);
        if self.lag == 0 {
            return place;
        }
        let way = travel(lanes.load(self.velocities[axis], at)) + self.wind_at(lanes, at, axis);
        place - way.scale(lanes.splat(self.lag))
    }

    #[inline(always)]
    fn size_and_color<L: Lanes>(&self, lanes: L, at: usize) -> [L; 2] {
        let (lived, seed) = (self.lived(lanes, at), lanes.load(self.seeds, at));
        let age = lived >> (LIFE_BITS - AGE_BITS);
        let mut color = self.gradient_at(age);
        if !matches!(self.coloring, Coloring::Plain(_)) {
            color = tint(color, self.coloring.basic(seed));
        }
        self.finish(self.size_at(self.peak_size(seed), age), color, seed, lived)
    }
}

// Each strip of a frame passes over most particles, so these loops have the registers to themselves.

#[inline(never)]
pub(super) fn first_within(ys: &[u32], [top, bottom]: [i32; 2]) -> Option<usize> {
    let height = bottom.wrapping_sub(top) as u32;
    let mut rest = ys.iter();
    rest.find(|y| y.wrapping_sub(top as u32) <= height)?;
    Some(ys.len() - rest.len() - 1)
}

/// The first particle that is within a tick's travel of the rows.
#[inline(never)]
fn first_passing(
    ys: &[u32],
    velocities: &[u32],
    wind: i32,
    [top, bottom]: [i32; 2],
) -> Option<usize> {
    // All is halved, so that it cannot overflow.
    let middle = top / 4 + bottom / 4;
    let reach = top.abs_diff(bottom) / 4 + wind.unsigned_abs() / 2 + 8;
    ys.iter().zip(velocities).position(|(&y, &velocity)| {
        (y as i32 >> 1).abs_diff(middle) <= reach + ((velocity as i32).unsigned_abs() >> 9)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::particles::definition::{Passes, View};
    use crate::particles::state::{Region, shared_words};
    use crate::{Color, ColorKey, Ease, Effect, Layer, Particles, Rect, SizeKey};

    const SIZES: [SizeKey; 4] = [
        SizeKey::new(0.1, 0.0),
        SizeKey::new(0.4, 2.0),
        SizeKey::new(0.4, 1.0),
        SizeKey::new(0.9, 0.2),
    ];
    const COLORS: [ColorKey; 3] = [
        ColorKey::new(0.0, Color::WHITE),
        ColorKey::new(0.3, Color::rgba(255, 9, 130, 200)),
        ColorKey::new(1.0, Color::TRANSPARENT),
    ];
    const BASE: Layer = Layer::new().rate(200.0).life_between(0.1, 0.6).wind(70.0, -9.0);
    const LAYERS: [Layer; 4] = [
        BASE,
        BASE.life_forever().size_between(0.0, 2_000.0),
        BASE.color_random().depth_between(1.0, 9.0),
        BASE.color_between(Color::hex(0xff8000), Color::rgba(0, 99, 255, 40)),
    ];

    proptest! {
        #[test]
        fn sprites_are_the_same_at_every_width(
            layer in prop::sample::select(&LAYERS),
            ease in prop::sample::select(&[Ease::Linear, Ease::In, Ease::Out, Ease::Smooth]),
            (seed, prewarm) in (any::<u64>(), 0.1..0.8),
            lag in prop_oneof![Just(0), 0..=256],
        ) {
            let layer = layer.size_over_life(&SIZES).size_ease(ease);
            let layers = [layer.color_over_life(&COLORS).color_ease(ease)];
            let effect = Effect::new(&layers).prewarm(prewarm);
            let mut particles = Particles::new(effect, vec![0; effect.words()]).unwrap();
            particles.restart(seed);
            particles.fire((-3, 4));
            let (len, block) = (particles.len(), particles.into_block());
            let region = Region::take(&mut &block[shared_words(effect.emitters)..]);
            let view = View { area: Rect::EVERYWHERE, tick: 0, lag, tick_rate: 60, passes: Passes::ALL, adjust_sprites: None };
            let appearance = Appearance::new(&layers[0], &region, &view);

            let (mut scalar, mut vector) = (vec![0; 4 * len], vec![1; 4 * len]);
            appearance.fill(One(0), &mut 0, &mut scalar);
            widest!(lanes => appearance.fill(lanes, &mut 0, &mut vector));
            prop_assert!(len > 16);
            prop_assert_eq!(scalar, vector);
        }
    }
}
