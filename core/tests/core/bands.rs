//! Bands of rows and mask caches change how a frame is drawn, and never its pixels.

use proptest::prelude::*;
use pyrotick::{Area, Camera, Canvas, Effect, Layer, MaskCache, Sprites};

use crate::blending::Target;
use crate::rig::*;

const WIDTH: usize = 53;
const HEIGHT: usize = 40;

/// Every look, from specks to sprites too large for any cache, in the frame and all round it.
fn scene(seed: u64) -> Running<'static> {
    let base = Layer::new().area(Area::rectangle(120.0, 120.0)).color_random().depth(1.5);
    let mut layers = Vec::new();
    for (count, min, max) in [(1, 60.0, 300.0), (40, 0.0, 20.0), (40, 0.0, 2.0), (40, 6.0, 6.0)] {
        for (shape, blend) in SHAPES.into_iter().zip(BLENDS.into_iter().cycle()) {
            layers.push(base.burst(count).size_between(min, max).shape(shape).blend(blend));
        }
    }
    let mut particles = start(Effect::new(layers.leak()).emitters(1));
    particles.restart(seed);
    particles.fire((26, 20));
    particles.advance(0.11);
    particles
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_bands_make_the_whole_frame(
        seed: u64,
        target in prop::sample::select(&Target::ALL),
        rows in prop_oneof![Just(1), 1..HEIGHT],
        (x, y, zoom) in (-20.0..20.0, -20.0..20.0, prop_oneof![Just(1.0), 0.1..1.0, 1.0..6.0]),
    ) {
        let (scene, camera) = (scene(seed), Camera::new((x, y), zoom));
        // Drawn from full batches, so that nothing is left out for being out of view.
        let whole = target.render(WIDTH * HEIGHT, WIDTH, |mut canvas| {
            canvas.set_camera(camera);
            scene.batches(&mut [], |batch| canvas.draw(&batch));
        });
        let band = |top: usize| {
            let draw = |canvas: Canvas| canvas.at_row(top).with_camera(camera).draw(&scene);
            target.render(WIDTH * rows.min(HEIGHT - top), WIDTH, draw)
        };
        prop_assert!((0..HEIGHT).step_by(rows).flat_map(band).eq(whole.iter().copied()));
        prop_assert!(whole.iter().any(|pixel| *pixel != whole[0]));
    }
}

#[test]
fn a_cache_of_any_size_gives_the_same_pixels_frame_after_frame() {
    let scenes = [1, 2, 1].map(scene);
    for target in Target::ALL {
        let plain = |scene| target.render(WIDTH * HEIGHT, WIDTH, |mut canvas| canvas.draw(scene));
        let expected = scenes.each_ref().map(plain);
        for words in [0, 1, 63, 64, 65, 200, 1_000, 20_000, MaskCache::AMPLE_WORDS] {
            let mut cache = MaskCache::new(vec![0xdead_beef; words]);
            for (scene, expected) in scenes.iter().zip(&expected) {
                let draw = |canvas: Canvas| canvas.with_cache(&mut cache).draw(scene);
                let cached = target.render(WIDTH * HEIGHT, WIDTH, draw);
                assert!(cached == *expected, "{target:?} with {words} words");
            }
        }
    }
}
