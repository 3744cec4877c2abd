//! Hard edges on whole pixels.

use std::collections::BTreeSet;

use pyrotick::{Area, Camera, Canvas, Fx, Layer, Shape, Texture, Vec2};

use crate::rig::*;

const DUST: Layer =
    Layer::new().burst(60).area(Area::disc(40.0)).offset(50.0, 50.0).size_between(0.7, 11.0);

fn pixelated(layer: Layer<'static>, ticks: u32) -> Running<'static> {
    let mut particles = start(effect(layer).pixelated());
    particles.fire((0, 0));
    run(&mut particles, ticks);
    particles
}

#[test]
fn white_dust_on_black_has_two_colours_in_any_shape_band_and_zoom() {
    static TEXELS: [u32; 5] = [u32::MAX, u32::MAX, 0, u32::MAX, 0xbfbf_bfbf];
    static CORNER: Texture = Texture::new(2, 2, &TEXELS);
    for shape in [
        Shape::DISC,
        Shape::SQUARE,
        Shape::STAR,
        Shape::GLOW,
        Shape::STREAK,
        Shape::texture(&CORNER),
    ] {
        for layer in [DUST.shape(shape), DUST.shape(shape).spin(200.0)] {
            let particles = pixelated(layer, 7);
            let whole = picture(&particles);
            assert_eq!(BTreeSet::from_iter(whole.clone()), [0, 0xff_ffff].into(), "{shape:?}");

            let mut bands = vec![0; 100 * 100];
            for (at, band) in bands.chunks_mut(100 * 3).enumerate() {
                Canvas::xrgb(band, 100).at_row(3 * at).draw(&particles);
            }
            assert!(bands.iter().map(|pixel| pixel & 0xff_ffff).eq(whole.clone()), "{shape:?}");

            let mut large = vec![0; 300 * 300];
            Canvas::xrgb(&mut large, 300)
                .with_camera(Camera::new(Vec2::ZERO, Fx::from(3)))
                .draw(&particles);
            assert!(
                (0..300 * 300)
                    .all(|at| large[at] & 0xff_ffff == whole[at / 900 * 100 + at % 300 / 3]),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn a_sprite_keeps_its_pixels_as_it_moves() {
    for (shape, size, expected) in [
        (Shape::SQUARE, 3.0, 9),
        (Shape::DISC, 1.0, 1),
        (Shape::DISC, 2.0, 4),
        (Shape::DISC, 5.0, 21),
    ] {
        let layer =
            STILL.burst(1).offset(20.0, 20.0).direction(20.0).speed(17.0).shape(shape).size(size);
        for ticks in 1..12 {
            assert_eq!(
                picture(&pixelated(layer, ticks)).iter().filter(|&&pixel| pixel != 0).count(),
                expected
            );
        }
    }
}
