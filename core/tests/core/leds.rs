//! What an LED driver gets: light in the order of the wiring.

use pyrotick::{Batch, Blend, Color, Leds, Look, Shape, Sprite, Wiring};
use smart_leds_trait::RGB8;

use crate::rig::*;

fn leds<const W: usize, const H: usize>(look: Look, sprites: &[Sprite]) -> Leds<W, H> {
    let mut leds = Leds::new(&effect(STILL).frame(W as u32, H as u32));
    leds.draw(&Batch::new(look, sprites));
    leds
}

const SQUARE: Look = Look::new(Shape::SQUARE, Blend::ALPHA);

fn dot(x: f64, y: f64, color: Color) -> Sprite {
    Sprite::new((x, y), 1, color)
}

#[test]
fn colours_come_in_the_order_of_the_wiring() {
    // a b c
    // d e f
    let level = |at: u8| Color::rgb(130 + 25 * at, 0, 0);
    let dots = [0, 1, 2, 3, 4, 5]
        .map(|at| dot(f64::from(at % 3) + 0.5, f64::from(at / 3) + 0.5, level(at)));
    let leds = leds::<3, 2>(SQUARE, &dots);
    let letter = |color| {
        (0..6)
            .find(|at| leds.color_at(at % 3, at / 3) == color)
            .map(|at| char::from(b'a' + at as u8))
    };
    for (wiring, order) in [
        (Wiring::ROWS, "abcdef"),
        (Wiring::ROWS.serpentine(), "abcfed"),
        (Wiring::ROWS.starting_right(), "cbafed"),
        (Wiring::ROWS.serpentine().starting_at_bottom(), "defcba"),
        (Wiring::COLUMNS, "adbecf"),
        (Wiring::COLUMNS.serpentine(), "adebcf"),
        (Wiring::COLUMNS.serpentine().starting_right().starting_at_bottom(), "fcbeda"),
    ] {
        assert_eq!(leds.colors(wiring).filter_map(letter).collect::<String>(), order);
    }
    assert_eq!([leds.color_at(3, 0), leds.color_at(0, usize::MAX)], [[0; 3]; 2]);
    assert_eq!(self::leds::<0, 0>(SQUARE, &dots).colors(Wiring::ROWS).count(), 0);
}

#[test]
fn colour_and_alpha_have_a_gamma_and_all_is_under_the_cap() {
    for (level, cap) in (0..=255).flat_map(|level| [255, 40, 0].map(|cap| (level, cap))) {
        let dots = [
            dot(0.5, 0.5, Color::rgb(level, 0, 255)),
            dot(1.5, 0.5, Color::WHITE.with_alpha(level)),
        ];
        let mut strip = leds::<2, 1>(SQUARE, &dots);
        strip.set_brightness(cap);
        let colors: Vec<RGB8> = strip.colors(Wiring::ROWS).map(Into::into).collect();
        let expected = (f64::from(level) / 255.0).powf(2.2) * f64::from(cap);
        assert_near(colors[0].r.into(), expected, 0.52);
        assert_near(colors[1].g.into(), expected, 0.52);
        assert_eq!((colors[0].g, colors[0].b), (0, cap));
    }
}

#[test]
fn with_no_effect_the_world_shows_as_it_is_on_any_background() {
    let (mut strip, red) = (Leds::<3>::default(), [dot(1.5, 0.5, Color::hex(0xff0000))]);
    strip.draw(&Batch::new(SQUARE, &red));
    assert!(strip.colors(Wiring::ROWS).eq([[0, 0, 0], [255, 0, 0], [0, 0, 0]]));
    strip.set_background(Color::hex(0x0000ff));
    strip.draw(&Batch::new(SQUARE, &red));
    assert!(strip.colors(Wiring::ROWS).eq([[0, 0, 255], [255, 0, 0], [0, 0, 255]]));
}

#[test]
fn light_adds_up_to_the_cap_and_paint_covers() {
    let dots = [0xff8000, 0xff8080].map(|color| dot(0.5, 0.5, Color::hex(color)));
    assert_eq!(
        leds::<1, 1>(Look::new(Shape::SQUARE, Blend::ADD), &dots).color_at(0, 0),
        [255, 112, 56]
    );
    assert_eq!(leds::<1, 1>(SQUARE, &dots).color_at(0, 0), [255, 56, 56]);
}

#[test]
fn a_gliding_particle_keeps_its_brightness() {
    /// Glides from the middle of one LED to that of the next, on a matrix `H` high.
    fn assert_steady<const H: usize>(look: Look, size: i32, color: Color, slope: f64) {
        let reds = |way: f64| -> Vec<f64> {
            let sprite = Sprite::new((5.5 + way, (H / 2) as f64 + 0.5 + way * slope), size, color);
            let leds = leds::<12, H>(look, &[sprite]);
            leds.colors(Wiring::ROWS).map(|[red, ..]| red.into()).filter(|&red| red > 0.0).collect()
        };
        let at_rest: f64 = reds(0.0).iter().sum();
        for reds in (1..32).map(|step| reds(f64::from(step) / 32.0)) {
            // Each LED that is lit is rounded to a whole level.
            assert_near(reds.iter().sum(), at_rest, 0.04 * at_rest + 0.5 * reds.len() as f64);
        }
    }
    for (shape, blend) in SHAPES.into_iter().flat_map(|shape| BLENDS.map(|blend| (shape, blend))) {
        for (size, color) in
            [(1, Color::WHITE), (2, Color::rgba(220, 0, 0, 200)), (4, Color::WHITE)]
        {
            assert_steady::<1>(Look::new(shape, blend), size, color, 0.0);
            assert_steady::<14>(Look::new(shape, blend), size, color, 1.0);
        }
    }
}
