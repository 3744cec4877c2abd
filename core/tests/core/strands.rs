//! Ribbons, beams, rings, hues and the order of drawing, by their pixels and sprites.

use pyrotick::{Area, Blend, Color, Layer, Shape};

use crate::rig::*;

fn light(pixels: &[u32], [x, y]: [usize; 2]) -> u32 {
    pixels[100 * y + x] & 255
}

#[test]
fn a_ribbon_joins_the_particles_of_each_emitter_and_no_others() {
    let row =
        STILL.burst(5).even().area(Area::line(80.0, 0.0)).size(8.0).blend(Blend::ADD).ribbon();
    let mut particles = start(effect(row));
    particles.fire((50, 20));
    particles.fire((50, 80));
    particles.step();
    let pixels = picture(&particles);
    for x in 30..70 {
        assert!(light(&pixels, [x, 20]) > 200 && light(&pixels, [x, 80]) > 200, "{x}");
    }
    assert!(pixels[100 * 26..100 * 74].iter().all(|&pixel| pixel == 0));
}

#[test]
fn a_ribbon_is_as_even_and_as_opaque_as_its_colour_under_any_blend() {
    for (blend, alpha, count) in [
        (Blend::ALPHA, 255, 4),
        (Blend::ALPHA, 130, 23),
        (Blend::ALPHA, 200, 300),
        (Blend::ADD, 130, 9),
    ] {
        let row =
            STILL.burst(count).even().area(Area::line(200.0, 0.0)).offset(50.0, 50.5).size(40.0);
        let pixels =
            picture(&play(row.color(Color::WHITE.with_alpha(alpha)).blend(blend).ribbon(), 1));
        (0..100).for_each(|x| assert_near(light(&pixels, [x, 50]).into(), alpha.into(), 10.0));
    }
}

#[test]
fn a_beam_is_there_in_full_on_its_first_frame() {
    for (jaggedness, forks) in [(0.0, 0), (0.4, 0), (0.4, 4)] {
        let beam = STILL.burst(1).size(4.0).blend(Blend::ADD).beam(jaggedness, forks);
        let mut particles = start(effect(beam));
        let emitter = particles.fire((5, 50)).unwrap();
        particles.set_target(emitter, (95, 50));
        particles.step();
        let pixels = picture(&particles);
        let brightest =
            |x| (0..100).map(|y| (light(&pixels, [x, y]), y.abs_diff(50))).max().unwrap();
        assert!((7..92).all(|x| brightest(x).0 > 120), "it has no gap");
        assert!(
            brightest(6).1 <= 3 && brightest(93).1 <= 3 && brightest(0).0 + brightest(99).0 == 0
        );
        assert_eq!((7..92).any(|x| brightest(x).1 > 3), jaggedness > 0.0);
        let crossings = |x| {
            (1..100)
                .filter(|&y| light(&pixels, [x, y]) > 20 && light(&pixels, [x, y - 1]) <= 20)
                .count()
        };
        assert_eq!((7..92).any(|x| crossings(x) > 1), forks > 0);
    }
}

#[test]
fn a_ring_has_the_area_that_its_thickness_gives() {
    for thickness in [0.05, 0.3, 1.0] {
        let pixels = picture(&play(
            STILL.burst(1).offset(50.0, 50.0).size(80.0).shape(Shape::ring(thickness)),
            1,
        ));
        let area = pixels.iter().map(|pixel| f64::from(pixel & 255) / 255.0).sum::<f64>();
        let expected = std::f64::consts::PI * 1_600.0 * (1.0 - (1.0 - thickness).powi(2));
        assert_near(area, expected, 0.06 * expected);
    }
}

#[test]
fn a_hue_varies_evenly_and_keeps_its_brightness_and_saturation() {
    let layer = STILL.burst(3_000).color(Color::rgba(255, 0, 0, 90)).hue_variance(60.0);
    let hues = sprites(&play(layer, 1)).into_iter().map(|sprite| {
        let [red, green, blue, alpha] = sprite.color.to_array();
        assert_eq!([red, green.min(blue), alpha], [255, 0, 90]);
        60.0 * (f64::from(green) - f64::from(blue)) / 255.0
    });
    assert_even(hues, -60.0, 60.0);
}

#[test]
fn the_oldest_can_be_drawn_last() {
    let layer = Layer::new().rate(900.0).spin(90.0).color_random();
    let mut expected = sprites(&play(layer, 40));
    expected.reverse();
    assert!(expected.len() == 600 && sprites(&play(layer.oldest_on_top(), 40)) == expected);
}

#[test]
fn each_layer_can_be_drawn_alone() {
    let dot = STILL.burst(1).size(9.0);
    let layers = [dot.offset(20.0, 20.0), dot.offset(70.0, 70.0)];
    let both = family(&layers, 1);
    assert_eq!(picture(&both.layer_during_tick(1, 1)), picture(&family(&layers[1..], 1)));
    assert!(picture(&both.layer_during_tick(2, 1)).iter().all(|&pixel| pixel == 0));
}
