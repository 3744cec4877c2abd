//! Bands of rows and mask caches change how a frame is drawn, and never its pixels.

use proptest::prelude::*;
use pyrotick::*;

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

static TEXELS: [u32; 3] = [0x8040_2080; 3];
static FLAG: Texture = Texture::new(2, 1, &TEXELS).pivot(-1.0, 2.0);
const SWAY: &[Force] = &[Force::sway(30.0, 3.0)];
const WALL: &[Collider] = &[Collider::line(-99.0, 30.0, 99.0, 30.0).bounce(1.0, 0.0)];

/// All that makes a sprite reach farther from its particle than half its size.
const REACHES: &[fn(Layer<'static>) -> Layer<'static>] = &[
    |it| it.shape(Shape::SQUARE).spin(400.0),
    |it| it.shape(Shape::rectangle(2.0)).rotation(60.0),
    |it| it.shape(Shape::texture(&FLAG)).spin(-500.0),
    |it| it.shape(Shape::STREAK),
    |it| it.shape(Shape::HALO).tumble(700.0),
    |it| it.stretch(0.2),
    |it| it.aspect(2.5),
    |it| it.deform(0.9, 0.0),
    |it| it.deform(0.3, 1.0),
    |it| it.glow(3.0, 1.0),
    |it| it.trail(0.3, 2.0, 4),
    |it| it.trail(0.1, 0.5, 7).blend(Blend::ADD),
    |it| it.size_variance(5.0),
    |it| it.size_end(12.0).size_end_variance(6.0),
    |it| it.size_over_life(const { &[SizeKey::new(0.0, 2.5), SizeKey::new(1.0, 1.0)] }),
    |it| over_life(it, Property::Size, &[3.0, 1.0]),
    |it| over_life(it, Property::Aspect, &[1.0, 4.0]),
    |it| over_time(it.duration(1.0), Property::Size, &[2.5, 1.0]),
    |it| it.forces(SWAY),
    |it| it.colliders(WALL),
    |it| it.wind(20.0, -150.0),
    |it| it.oldest_on_top(),
    |it| it.beam(0.5, 1),
];

proptest! {
    #![proptest_config(seeded(1_500))]

    // A band leaves out whole vectors of particles, so with one particle it leaves out all that it can.
    #[test]
    fn a_band_leaves_out_no_particle_that_reaches_into_it(
        features in prop::sample::subsequence(REACHES, 1..5),
        (seed, count, ticks) in (any::<u64>(), prop_oneof![4 => Just(1), 1 => 2..40_u32], 1..20_u32),
        (size, speed, scale) in (0.2..7.0, 0.0..200.0, prop_oneof![Just(1.0), 0.5..2.0]),
        (zoom, fraction) in (prop_oneof![Just(1.0), 0.2..2.0], prop_oneof![Just(1.0), 0.0..1.0]),
    ) {
        let layer = Layer::new().burst(count).life(0.4).size(size).speed(speed);
        let layer = features.iter().fold(layer, |layer, feature| feature(layer));
        let mut particles = start(effect_of(&[layer]).adjustable());
        particles.restart(seed);
        let emitter = particles.fire((26, 20)).unwrap();
        particles.set_scale(emitter, scale);
        run(&mut particles, ticks);
        let (scene, camera) = (particles.during_tick(fraction), Camera::new((0, 0), zoom));
        let (mut whole, mut rows) = ([0; WIDTH * HEIGHT], [0; WIDTH * HEIGHT]);
        let mut canvas = Canvas::xrgb(&mut whole, WIDTH).with_camera(camera);
        scene.batches(&mut [], |batch| canvas.draw(&batch));
        for (top, row) in rows.chunks_mut(WIDTH).enumerate() {
            Canvas::xrgb(row, WIDTH).at_row(top).with_camera(camera).draw(&scene);
        }
        prop_assert!(whole == rows);
    }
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
