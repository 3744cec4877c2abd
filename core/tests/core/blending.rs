//! Every kind of pixel against compositing in f64.

use proptest::prelude::*;
use pyrotick::{Blend, Canvas, Color, Shape, Sprite};

use crate::rig::*;

/// Premultiplied red, green and blue, and alpha, from 0 to 255.
type Exact = [f64; 4];

fn premultiplied(color: Color) -> Exact {
    let [red, green, blue, alpha] = color.to_array().map(f64::from);
    [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha]
}

fn composite(under: Exact, color: Color, coverage: f64, blend: Blend) -> Exact {
    let ink = premultiplied(color).map(|channel| channel * coverage);
    if blend == Blend::ALPHA {
        return [0, 1, 2, 3].map(|at| ink[at] + under[at] * (1.0 - ink[3] / 255.0));
    }
    let [red, green, blue] = [0, 1, 2].map(|at| (under[at] + ink[at]).min(255.0));
    [red, green, blue, under[3].max(red).max(green).max(blue)]
}

fn laid_over(pixel: Exact, page: f64) -> [f64; 3] {
    [0, 1, 2].map(|at| pixel[at] + page * (1.0 - pixel[3] / 255.0))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Xrgb,
    Rgba,
    Premultiplied,
    Rgb565,
}

impl Target {
    pub(crate) const ALL: [Self; 4] = [Self::Xrgb, Self::Rgba, Self::Premultiplied, Self::Rgb565];

    /// What `len` new pixels in rows of `width` hold after `draw`.
    pub(crate) fn render(self, len: usize, width: usize, draw: impl FnOnce(Canvas)) -> Vec<Exact> {
        let (mut words, mut halves, mut bytes) = (vec![0; len], vec![0; len], vec![0; 4 * len]);
        draw(match self {
            Self::Xrgb => Canvas::xrgb(&mut words, width),
            Self::Rgba => Canvas::rgba(&mut bytes, width),
            Self::Premultiplied => Canvas::rgba_premultiplied(&mut bytes, width),
            Self::Rgb565 => Canvas::rgb565(&mut halves, width),
        });
        assert!(words.iter().all(|word| word >> 24 == 0), "the top byte of 0RGB stays 0");
        let read = |at: usize| {
            let [red, green, blue, alpha] = bytes.as_chunks().0[at];
            let field = |shift: u32, top: u16| {
                f64::from(halves[at] >> shift & top) * 255.0 / f64::from(top)
            };
            match self {
                Self::Xrgb => premultiplied(Color::hex(words[at])),
                Self::Rgba => premultiplied(Color::rgba(red, green, blue, alpha)),
                Self::Premultiplied => [red, green, blue, alpha].map(f64::from),
                Self::Rgb565 => [field(11, 31), field(5, 63), field(0, 31), 255.0],
            }
        };
        (0..len).map(read).collect()
    }

    /// 20 x 20 pixels, after sprites of these colours are drawn on one spot.
    fn stack(self, background: Color, shape: Shape, blend: Blend, colors: &[Color]) -> Vec<Exact> {
        let spots: Vec<_> =
            colors.iter().map(|&color| Sprite::new((9.3, 9.6), 7.5, color)).collect();
        self.render(400, 20, |mut canvas| {
            canvas.clear(background);
            canvas.draw(&batch(shape, blend, &spots));
        })
    }
}

pub(crate) fn any_color() -> impl Strategy<Value = Color> + Clone {
    let channel = || prop_oneof![4 => any::<u8>(), 1 => Just(0), 1 => Just(255)];
    [channel(), channel(), channel(), channel()].prop_map(|[r, g, b, a]| Color::rgba(r, g, b, a))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_target_composites_as_f64_does(
        background in any_color(),
        colors in prop::collection::vec(any_color(), 1..4),
        shape in prop::sample::select(&SHAPES),
        blend in prop::sample::select(&BLENDS),
    ) {
        let mask = Target::Xrgb.stack(Color::BLACK, shape, Blend::ALPHA, &[Color::WHITE]);
        for target in Target::ALL {
            let under = target.stack(background, shape, blend, &[])[0];
            let each = if target == Target::Rgb565 { 6.0 } else { 2.0 };
            for (pixel, mask) in target.stack(background, shape, blend, &colors).iter().zip(&mask) {
                let add = |under, &color| composite(under, color, mask[0] / 255.0, blend);
                let tolerance = if mask[0] == 0.0 { 0.0 } else { each * colors.len() as f64 };
                assert_all_near(pixel, &colors.iter().fold(under, add), tolerance);
            }
        }
    }

    #[test]
    fn clearing_sets_every_pixel_to_the_nearest_colour(color in any_color()) {
        for (target, expected, tolerance) in [
            (Target::Xrgb, color.with_alpha(255), 0.0),
            (Target::Rgba, color, 0.0),
            (Target::Premultiplied, color, 1.0),
            (Target::Rgb565, color.with_alpha(255), 255.0 / 62.0),
        ] {
            for pixel in target.render(6, 3, |mut canvas| canvas.clear(color)) {
                assert_all_near(&pixel, &premultiplied(expected), tolerance);
            }
        }
    }

    #[test]
    fn an_edge_is_never_darker_than_both_the_sprite_and_the_background(
        (background, color) in (any_color(), any_color()),
        shape in prop::sample::select(&SHAPES),
    ) {
        let [under, ink] = [background, color].map(|color| premultiplied(color.with_alpha(255)));
        for target in [Target::Xrgb, Target::Rgba, Target::Premultiplied] {
            for pixel in target.stack(background.with_alpha(255), shape, Blend::ALPHA, &[color]) {
                let is_between = |at: usize| (pixel[at] - under[at]) * (pixel[at] - ink[at]) <= 0.0;
                prop_assert!((0..4).all(is_between), "{pixel:?}");
            }
        }
    }

    #[test]
    fn rgba_laid_over_a_page_looks_like_drawing_on_that_page(
        colors in prop::collection::vec(any_color(), 1..4),
        shape in prop::sample::select(&SHAPES),
    ) {
        for (blend, page) in [(Blend::ALPHA, 255), (Blend::ALPHA, 0), (Blend::ADD, 0)] {
            let direct = Target::Xrgb.stack(Color::rgb(page, page, page), shape, blend, &colors);
            for target in [Target::Rgba, Target::Premultiplied] {
                let layer = target.stack(Color::TRANSPARENT, shape, blend, &colors);
                for (pixel, direct) in layer.into_iter().zip(&direct) {
                    let tolerance = 1.5 * colors.len() as f64;
                    assert_all_near(&laid_over(pixel, page.into()), &direct[..3], tolerance);
                }
            }
        }
    }
}

#[test]
fn light_leaves_no_dark_halo_on_a_white_page() {
    for target in [Target::Rgba, Target::Premultiplied] {
        let glow = |color| target.stack(Color::TRANSPARENT, Shape::GLOW, Blend::ADD, &[color; 3]);
        for pixel in glow(Color::hex(0x707070)) {
            assert_all_near(&laid_over(pixel, 255.0), &[255.0; 3], 0.001);
        }
        let orange = glow(Color::hex(0xff4000));
        orange.iter().for_each(|&pixel| assert_near(laid_over(pixel, 255.0)[0], 255.0, 0.001));
        assert!(orange.iter().any(|&pixel| laid_over(pixel, 255.0)[2] < 9.0), "and still shows");
    }
}

#[test]
fn the_faintest_edge_of_straight_rgba_has_the_sprites_own_colour() {
    let mut bytes = [0; 4 * 400];
    let sprite = Sprite::new((10, 10), 19, Color::rgba(250, 120, 7, 99));
    Canvas::rgba(&mut bytes, 20).draw(&batch(Shape::GLOW, Blend::ALPHA, &[sprite]));
    let pixels = bytes.as_chunks::<4>().0;
    assert!(pixels.iter().all(|pixel| pixel[3] == 0 || pixel[..3] == [250, 120, 7]));
    assert!(pixels.iter().any(|pixel| pixel[3] == 1));
}

#[test]
fn rgb565_rounds_to_the_nearest_and_comes_back_unchanged() {
    for level in 0..=255 {
        let nearest = |top: f64| (f64::from(level) * top / 255.0).round() as u16;
        let expected = nearest(31.0) << 11 | nearest(63.0) << 5 | nearest(31.0);
        assert_eq!(Color::rgb(level, level, level).to_rgb565(), expected);
    }
    assert!((0..=u16::MAX).all(|pixel| Color::from_rgb565(pixel).to_rgb565() == pixel));
}
