//! Size and colour, and the batches that carry them.

use pyrotick::{
    Area, Blend, Color, ColorKey, Ease, Effect, Layer, Rect, Shape, SizeKey, Sprite, Sprites,
};

use crate::rig::*;

type Formula = fn(f64) -> f64;

const EASES: [(Ease, Formula); 4] = [
    (Ease::Linear, |t| t),
    (Ease::In, |t| t * t),
    (Ease::Out, |t| 1.0 - (1.0 - t) * (1.0 - t)),
    (Ease::Smooth, |t| 3.0 * t * t - 2.0 * t * t * t),
];

/// A curve through `keys` of time and value, which is level before the first and after the last.
fn curve(keys: &[(f64, f64)], ease: Formula, time: f64) -> f64 {
    match keys.iter().position(|key| key.0 > time) {
        Some(0) => keys[0].1,
        None => keys[keys.len() - 1].1,
        Some(next) => {
            let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
            from + (to - from) * ease((time - start) / (end - start))
        }
    }
}

/// A particle at each of 210 ages, with the share of its life that it has lived.
fn at_every_age(layer: Layer<'_>) -> impl Iterator<Item = (f64, Sprite)> + use<> {
    let all = sprites(&play(layer.rate(60.0).life(3.5), 210));
    assert_eq!(all.len(), 210);
    (1..=210).rev().map(|ticks| f64::from(ticks) / 210.0).zip(all)
}

fn channels(color: Color) -> [f64; 4] {
    color.to_array().map(f64::from)
}

#[test]
fn size_follows_its_keys_with_every_ease() {
    let curves: [&[(f64, f64)]; 7] = [
        &[(0.4, 2.0)],
        &[(0.0, 1.0), (1.0, 0.0)],
        &[(0.2, 0.5), (0.3, 3.0), (0.6, 0.0), (0.9, 1.0)],
        // Two keys at one time are a jump, wherever in the list they stand.
        &[(0.0, 0.0), (0.55, 1.0), (0.55, 3.0), (1.0, 2.0)],
        &[(0.0, 0.0), (0.55, 1.0), (0.55, 3.0)],
        &[(0.55, 1.0), (0.55, 3.0)],
        &[(0.55, 1.0), (0.55, 2.0), (0.55, 3.0), (1.0, 0.0)],
    ];
    for points in curves {
        let keys: Vec<_> = points.iter().map(|&(time, size)| SizeKey::new(time, size)).collect();
        for (ease, formula) in EASES {
            let layer = STILL.size(10.0).size_over_life(&keys).size_ease(ease);
            for (time, sprite) in at_every_age(layer) {
                assert_near(sprite.size.to_f64(), 10.0 * curve(points, formula, time), 0.03);
            }
        }
    }
}

#[test]
fn colour_follows_its_keys_with_every_ease_and_multiplies_the_particles_own() {
    let points = [
        (0.1, Color::rgba(255, 0, 40, 0)),
        (0.4, Color::rgba(0, 255, 200, 255)),
        (1.0, Color::rgba(90, 10, 255, 30)),
    ];
    let keys = points.map(|(time, color)| ColorKey::new(time, color));
    let own = Color::rgba(255, 128, 60, 200);
    for (ease, formula) in EASES {
        for layer in [STILL.color(own), STILL.color_between(own, own)] {
            for (time, sprite) in at_every_age(layer.color_over_life(&keys).color_ease(ease)) {
                let expected = [0, 1, 2, 3].map(|at| {
                    let points = points.map(|(time, color)| (time, channels(color)[at]));
                    curve(&points, formula, time) * channels(own)[at] / 255.0
                });
                assert_all_near(&channels(sprite.color), &expected, 1.5);
            }
        }
    }
}

#[test]
fn a_plain_size_and_colour_arrive_exactly() {
    for level in 0..=255 {
        let (size, color) = (f64::from(level) * 15.5, Color::rgba(level, !level, level / 2, level));
        let particles = play(STILL.burst(1).size(size).color(color), 9);
        assert_eq!(sprites(&particles), [Sprite::new((0, 0), size, color)]);
    }
}

#[test]
fn a_random_colour_is_even_opaque_and_kept_for_life() {
    let mut particles = play(STILL.burst(20_000).color_random(), 1);
    let born = sprites(&particles);
    let rgb = born.iter().map(|sprite| [0, 1, 2].map(|at| channels(sprite.color)[at]));
    assert_even_together(rgb, [[0.0, 256.0]; 3]);
    assert!(born.iter().all(|sprite| sprite.color.alpha() == 255));
    run(&mut particles, 30);
    assert_eq!(sprites(&particles), born);
}

#[test]
fn a_random_size_mix_of_colours_and_speed_tell_nothing_of_each_other() {
    let layer = STILL.burst(20_000).size_between(2.0, 10.0).velocity_x_between(0.0, 50.0);
    let layer = layer.color_between(Color::hex(0xff0000), Color::hex(0x0000ff));
    let traits = sprites(&play(layer, 60)).into_iter().map(|sprite| {
        let [red, green, blue, alpha] = channels(sprite.color);
        assert_all_near(&[red + blue, green, alpha], &[255.0, 0.0, 255.0], 1.0);
        [sprite.size.to_f64(), blue, sprite.position.x.to_f64()]
    });
    assert_even_together(traits, [[2.0, 10.0], [0.0, 256.0], [0.0, 50.0]]);
}

#[test]
fn immortal_particles_keep_the_look_of_their_birth() {
    let keys = [SizeKey::new(0.0, 2.0), SizeKey::new(0.001, 0.0)];
    assert_eq!(sizes(&play(STILL.burst(1).life_forever().size_over_life(&keys), 9_999)), [8.0]);
}

#[test]
fn batches_hold_the_same_sprites_through_a_buffer_of_any_length() {
    let varied = Layer::new().size_between(1.0, 9.0).color_random();
    let layers = [varied.burst(37), varied.burst(0), varied.burst(21).blend(Blend::ADD)];
    let mut particles = start(Effect::new(&layers));
    particles.fire((0, 0));
    particles.advance(0.11);
    let looks = [(Blend::ALPHA, 37), (Blend::ADD, 21)]
        .into_iter()
        .flat_map(|(blend, count)| vec![(true, blend); count]);
    let expected: Vec<_> = looks.zip(sprites(&particles)).collect();
    assert_eq!(expected.len(), 58);
    for len in 0..70 {
        let mut streamed = Vec::new();
        particles.batches(&mut vec![Sprite::EMPTY; len], |batch| {
            assert!((1..=len.max(1)).contains(&batch.sprites.len()));
            streamed.extend(
                batch
                    .sprites
                    .iter()
                    .map(|&sprite| ((batch.look.shape == Shape::DISC, batch.look.blend), sprite)),
            );
        });
        assert_eq!(streamed, expected, "through {len}");
    }
}

#[test]
fn a_view_leaves_out_many_sprites_but_none_that_reach_into_it() {
    let layer = STILL.burst(2_000).area(Area::line(0.0, 4_000.0)).size(10.0);
    let particles = play(layer.shape(Shape::rectangle(4.0)), 1);
    let mut listed = Vec::new();
    let view = Rect::new(-9.0, 0.0, 9.0, 10.0);
    particles.batches_in(view, &mut [Sprite::EMPTY; 64], &mut |batch| listed.extend(batch.sprites));
    let mut reaching = sprites(&particles);
    reaching.retain(|sprite| (-20..30).contains(&sprite.position.y.floor()));
    assert!(reaching.len() > 9 && reaching.iter().all(|sprite| listed.contains(sprite)));
    assert!(listed.len() < 500);
}

#[test]
fn a_sprite_is_16_bytes() {
    assert_eq!(size_of::<Sprite>(), 16);
}
