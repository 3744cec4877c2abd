//! A display ends up showing what one canvas over the whole frame would.

use embedded_graphics_core::pixelcolor::{BinaryColor, Gray2, Rgb565};
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use micromath::vector::{F32x3, I16x2, I16x3};
use proptest::prelude::*;
use pyrotick::display::{DisplayColor, gravity_from_tilt};
use pyrotick::{
    Batch, Blend, Camera, Canvas, Color, Effect, Layer, Look, Screen, Shape, Sprite, Sprites, Vec2,
};

use crate::rig::*;

const WIDTH: usize = 48;
const HEIGHT: usize = 32;
const STAGE: Effect = Effect::new(&[Layer::new()]).frame(WIDTH as u32, HEIGHT as u32);

/// Starts with no pixel set, and takes only whole rectangles within itself.
struct Display<C> {
    pixels: Vec<Option<C>>,
    corner: Point,
    is_broken: bool,
}

impl<C: DisplayColor> Display<C> {
    fn new() -> Self {
        Self { pixels: vec![None; WIDTH * HEIGHT], corner: Point::new(-8, 4), is_broken: false }
    }

    fn showing(sprites: &dyn Sprites) -> Vec<C> {
        let mut display = Self::new();
        Screen::new(&STAGE).draw(sprites, &mut display).unwrap();
        display.pixels.into_iter().map(Option::unwrap).collect()
    }
}

impl<C> Dimensions for Display<C> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(self.corner, Size::new(WIDTH as u32, HEIGHT as u32))
    }
}

impl<C: PixelColor> DrawTarget for Display<C> {
    type Color = C;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, _: I) -> Result<(), Self::Error> {
        Err("single pixels are slow")
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Self::Error> {
        if self.is_broken {
            return Err("unplugged");
        }
        assert_eq!(area.intersection(&self.bounding_box()), *area);
        let mut colors = colors.into_iter();
        for Point { x, y } in area.points().map(|point| point - self.corner) {
            self.pixels[y as usize * WIDTH + x as usize] = Some(colors.next().unwrap());
        }
        assert!(colors.next().is_none());
        Ok(())
    }
}

fn squares(sprites: &[Sprite]) -> Batch<'_> {
    Batch::new(Look::new(Shape::SQUARE, Blend::ALPHA), sprites)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_strips_of_what_changed_keep_a_display_equal_to_the_whole_frame(
        seed: u64,
        (shape, blend) in (prop::sample::select(&SHAPES), prop::sample::select(&BLENDS)),
        (size, speed) in (prop_oneof![0.0..1.0, 0.0..20.0], 0.0..400.0),
        buffer_len in prop_oneof![0..WIDTH, 0..2 * WIDTH * HEIGHT],
        (x, y, zoom) in (-20.0..20.0, -20.0..20.0, prop_oneof![Just(1.0), 0.1..1.0, 1.0..6.0]),
    ) {
        let layer = Layer::new().rate(30.0).life(0.15).speed(speed).wind(0.0, speed / 2.0);
        let effect = effect(layer.size(size).shape(shape).blend(blend).color_random());
        let (effect, camera) = (effect.background(Color::hex(0x102030)), Camera::new((x, y), zoom));
        let mut particles = start(effect);
        particles.restart(seed);
        particles.fire(camera.to_world((24, 16)));
        let (mut screen, mut display) = (Screen::with_buffer(&effect, vec![7; buffer_len]), Display::<Rgb565>::new());
        screen.set_camera(camera);
        for _ in 0..12 {
            particles.advance(0.023);
            screen.draw(&particles, &mut display).unwrap();
            let mut whole = [0; WIDTH * HEIGHT];
            let mut canvas = Canvas::rgb565(&mut whole, WIDTH).with_camera(camera);
            canvas.clear(effect.background_color());
            particles.batches(&mut [], |batch| canvas.draw(&batch));
            prop_assert!(display.pixels.iter().map(|pixel| pixel.unwrap().into_storage()).eq(whole));
        }
    }
}

#[test]
fn the_changed_rectangle_is_all_then_the_old_and_the_new_place_then_nothing() {
    let (mut screen, mut display) = (Screen::new(&STAGE), Display::<Rgb565>::new());
    display.corner = Point::zero();
    let all = display.bounding_box();
    let dot = |x, y| Sprite::new((x, y), 2, Color::WHITE);
    let unseen = [dot(-50, 9), dot(9, 90), Sprite::new((40, 30), 9, Color::TRANSPARENT)];
    let mut draw = |sprites: &[Sprite]| screen.draw(&squares(sprites), &mut display).unwrap();
    // Each has the dots' pixels, and a margin for soft edges.
    let around = |left, top, right, bottom| {
        Rectangle::with_corners(Point::new(left - 3, top - 3), Point::new(right + 3, bottom + 3))
    };

    assert_eq!(draw(&[dot(10, 10)]), all);
    assert_eq!(draw(&[dot(20, 12), unseen[0], unseen[1]]), around(9, 9, 20, 12));
    assert_eq!(draw(&unseen), around(19, 11, 20, 12));
    assert!(draw(&[]).is_zero_sized());
    screen.invalidate();
    assert_eq!(screen.draw(&squares(&[]), &mut display), Ok(all));
}

#[test]
fn after_an_error_of_the_display_the_whole_frame_is_sent_again() {
    let (mut screen, mut display) = (Screen::new(&STAGE), Display::<Rgb565>::new());
    display.is_broken = true;
    assert_eq!(screen.draw(&squares(&[]), &mut display), Err("unplugged"));
    display.is_broken = false;
    assert_eq!(screen.draw(&squares(&[]), &mut display), Ok(display.bounding_box()));
}

#[test]
fn with_no_effect_the_world_shows_as_it_is_and_a_new_background_covers_all() {
    let (mut screen, mut display) = (Screen::default(), Display::<Rgb565>::new());
    let dot = [Sprite::new((5.5, 2.5), 1, Color::WHITE)];
    let dot_on = |background| {
        let mut pixels = vec![Some(background); WIDTH * HEIGHT];
        pixels[2 * WIDTH + 5] = Some(Rgb565::WHITE);
        pixels
    };
    screen.draw(&squares(&dot), &mut display).unwrap();
    assert_eq!(display.pixels, dot_on(Rgb565::BLACK));

    screen.set_background(Color::hex(0x0000ff));
    screen.draw(&squares(&dot), &mut display).unwrap();
    assert_eq!(display.pixels, dot_on(Rgb565::BLUE));
    screen.set_background(Color::hex(0x0000ff));
    assert_ne!(screen.draw(&squares(&dot), &mut display), Ok(display.bounding_box()));
}

#[test]
fn bytes_are_big_endian_at_any_alignment() {
    let red = [Sprite::new((1.5, 0.5), 1, Color::hex(0xff0000))];
    let expected = [[0x00, 0x1f], [0xf8, 0x00]].into_iter().chain([[0x00, 0x1f]; 38]);
    let expected: Vec<u8> = expected.flatten().collect();
    for skip in 0..4 {
        let mut bytes = [9; 84];
        let mut canvas = Canvas::rgb565_be(&mut bytes[skip..skip + 80], 40);
        canvas.clear(Color::hex(0x0000ff));
        canvas.draw(&squares(&red));
        assert_eq!(bytes[skip..][..81], [&expected[..], &[9]].concat());
    }

    let mut sent = Vec::new();
    let mut screen = Screen::new(&STAGE.frame(40, 1).background(Color::hex(0x0000ff)));
    let outcome = screen.send(&squares(&red), [40, 1], |_, bytes| {
        sent.extend_from_slice(bytes);
        Ok::<(), ()>(())
    });
    assert_eq!((outcome, sent), (Ok(Rectangle::new(Point::zero(), Size::new(40, 1))), expected));
}

#[test]
fn a_display_of_no_size_gets_nothing() {
    for size in [Size::zero(), Size::new(0, 9), Size::new(9, 0)] {
        let changed = Screen::new(&STAGE).send(&squares(&[]), size, |_, _| Err(()));
        assert_eq!(changed, Ok(Rectangle::zero()));
    }
}

#[test]
fn dithering_keeps_the_brightness_of_every_grey() {
    for level in (0..=255).step_by(5) {
        let grey = [Sprite::new((0, 0), 200, Color::rgb(level, level, level))];
        let lit =
            Display::<BinaryColor>::showing(&squares(&grey)).iter().filter(|it| it.is_on()).count();
        let sum: usize = Display::<Gray2>::showing(&squares(&grey))
            .iter()
            .map(|it| usize::from(it.luma()))
            .sum();
        // Half a step of the pattern, and half a step of RGB565; nothing for black and white.
        let tolerance = if level % 255 == 0 { 1e-9 } else { 1.0 / 32.0 + 1.0 / 62.0 };
        for mean in [lit as f64, sum as f64 / 3.0].map(|all| all / (WIDTH * HEIGHT) as f64) {
            assert_near(mean, f64::from(level) / 255.0, tolerance);
        }
    }
}

#[test]
fn a_dithered_speck_never_vanishes_between_four_pixels() {
    for (x, y) in (0..16).map(|at| (8 + at % 4, 8 + at / 4)) {
        let pixels =
            Display::<BinaryColor>::showing(&squares(&[Sprite::new((x, y), 1, Color::WHITE)]));
        assert_eq!(pixels.iter().filter(|it| it.is_on()).count(), 1, "at {x}, {y}");
    }
}

#[test]
fn gravity_follows_the_tilt() {
    assert_eq!(gravity_from_tilt([0, 1_000, 0], 1_000, 80), Vec2::from((0, 80)));
    assert_eq!(gravity_from_tilt((0, 0, 1_000), 1_000, 80), Vec2::ZERO);
    assert_eq!(
        gravity_from_tilt(F32x3 { x: 0.5, y: -0.25, z: 0.8 }, 1, 80),
        Vec2::from((-40, -20))
    );
    assert_eq!(Vec2::from(I16x2 { x: 3, y: -4 }), Vec2::from((3, -4)));
    let [x, y] = floats(gravity_from_tilt(I16x3 { x: i16::MIN, y: i16::MIN, z: 0 }, 16_384, 80));
    assert_near(x, 160.0, 0.01);
    assert_near(y, -160.0, 0.01);
}

/// How many pixels of a one-bit display differ from its `background`, for each place of one gliding particle.
fn dots_on_the_way(
    look: Look<'_>,
    size: f64,
    color: Color,
    background: Color,
    zoom: f64,
) -> Vec<usize> {
    let count = |step: i32| {
        let place = Vec2::new(10.0 + 0.137 * f64::from(step), 8.0 + 0.071 * f64::from(step)) / zoom;
        let (mut display, mut screen) = (Display::<BinaryColor>::new(), Screen::default());
        screen.set_background(background);
        screen.set_camera(Camera::new((0, 0), zoom));
        screen
            .draw(&Batch::new(look, &[Sprite::new(place, size / zoom, color)]), &mut display)
            .unwrap();
        display
            .pixels
            .iter()
            .filter(|&&pixel| pixel != Some((background == Color::WHITE).into()))
            .count()
    };
    (0..120).map(count).collect()
}

#[test]
fn a_small_particle_does_not_blink_on_one_bit() {
    let grey = Color::hex(0x909090);
    for (shape, zoom) in
        [(Shape::DISC, 1.0), (Shape::SQUARE, 0.3), (Shape::GLOW, 1.0), (Shape::STAR, 2.0)]
    {
        for (blend, color, background) in [
            (Blend::ALPHA, Color::WHITE, Color::BLACK),
            (Blend::ADD, grey, Color::BLACK),
            (Blend::ALPHA, Color::WHITE.with_alpha(100), Color::BLACK),
            (Blend::ALPHA, grey, Color::WHITE),
        ] {
            for size in [1.0, 1.4, 2.0, 3.0, 4.5, 7.0, 9.0] {
                let counts =
                    dots_on_the_way(Look::new(shape, blend), size, color, background, zoom);
                assert!(!counts.contains(&0), "{shape:?} of {size} px in {color:?}: {counts:?}");
                assert!(size > 2.0 || counts.iter().all(|&count| count == counts[0]), "{counts:?}");
            }
        }
    }
    let discs = Look::new(Shape::DISC, Blend::ALPHA);
    assert_eq!(dots_on_the_way(discs, 1.0, Color::WHITE, Color::BLACK, 1.0), [1; 120]);
    assert_eq!(
        dots_on_the_way(discs, 1.0, Color::WHITE.with_alpha(9), Color::BLACK, 1.0),
        [0; 120]
    );
}
