//! No value makes a function of `pyrotick::display` panic, hang or stray outside its display.

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565, Rgb888};
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;
use proptest::prelude::*;
use proptest::sample::select;
use pyrotick::display::{Changes, DisplayColor, gravity_from_tilt};
use pyrotick::{Batch, Blend, Camera, Effect, Fx, Leds, Look, Screen, Shape, Sprite, Wiring};

use crate::blending::any_color;
use crate::math::{any_fx, any_vec2};
use crate::rig::*;

fn any_side() -> impl Strategy<Value = u32> {
    select(&[0, 1, 2, 7, 40, 8_192, 1 << 15, 1 << 21, i32::MAX as u32, u32::MAX])
}

fn any_point() -> impl Strategy<Value = Point> {
    let coordinate = || select(&[i32::MIN, -1, 0, 1, i32::MAX - 7, i32::MAX - 1, i32::MAX]);
    (coordinate(), coordinate()).prop_map(Point::from)
}

fn any_camera() -> impl Strategy<Value = Camera> {
    prop_oneof![
        Just(Camera::default()),
        (any_vec2(), any_fx()).prop_map(|(offset, zoom)| Camera::new(offset, zoom)),
    ]
}

/// Most of them are not valid, which a display has no way to report.
fn any_effect() -> impl Strategy<Value = Effect<'static>> {
    (any_side(), any_side(), any_color())
        .prop_map(|(width, height, color)| effect(STILL).frame(width, height).background(color))
}

/// A look, and the sprites of three frames.
fn any_frames() -> impl Strategy<Value = (Look<'static>, [Vec<Sprite>; 3])> {
    let shapes = [SHAPES.as_slice(), &[Shape::STAR, Shape::STREAK]].concat();
    let blends = [BLENDS.as_slice(), &[Blend::MULTIPLY, Blend::SCREEN]].concat();
    let look = (select(shapes), select(blends)).prop_map(|(shape, blend)| Look::new(shape, blend));
    let sprite = || {
        (any_vec2(), any_fx(), any_color())
            .prop_map(|(place, size, color)| Sprite::new(place, size, color))
    };
    (look, [(); 3].map(|()| prop::collection::vec(sprite(), 0..4)))
}

fn is_within(inner: Rectangle, outer: Rectangle) -> bool {
    let spans = |Rectangle { top_left, size }| {
        [(top_left.x, size.width), (top_left.y, size.height)]
            .map(|(start, len)| (i64::from(start), i64::from(start) + i64::from(len)))
    };
    spans(inner).iter().zip(spans(outer)).all(|(a, b)| a.0 >= b.0 && a.1 <= b.1)
}

/// Checks each strip, and fails after a few, as the largest displays have billions.
struct Impatient {
    area: Rectangle,
    strips_left: u32,
}

impl Impatient {
    fn take(&mut self, strip: Rectangle, pixels: usize) -> Result<(), ()> {
        assert!(is_within(strip, self.area), "{strip:?} is not in {:?}", self.area);
        assert!(pixels > 0);
        assert_eq!(pixels, strip.size.width as usize * strip.size.height as usize);
        self.strips_left = self.strips_left.checked_sub(1).ok_or(())?;
        Ok(())
    }
}

impl Dimensions for Impatient {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl DrawTarget for Impatient {
    type Color = BinaryColor;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, _: I) -> Result<(), ()> {
        panic!("a screen sends whole rectangles")
    }

    fn fill_contiguous<I: IntoIterator<Item = BinaryColor>>(
        &mut self,
        strip: &Rectangle,
        colors: I,
    ) -> Result<(), ()> {
        self.take(*strip, colors.into_iter().count())
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_screen_sends_whole_strips_within_any_display(
        (effect, camera, background) in (any_effect(), any_camera(), any_color()),
        (corner, width, height) in (any_point(), any_side(), any_side()),
        buffer_len in select(&[0, 1, 2, 3, 39, 1_024]),
        (look, frames) in any_frames(),
    ) {
        let size = Size::new(width, height);
        let mut drawing = Screen::with_buffer(&effect, vec![0; buffer_len]);
        let mut sending = drawing.clone();
        for sprites in &frames {
            let batch = Batch::new(look, sprites);
            let mut display = Impatient { area: Rectangle::new(corner, size), strips_left: 50 };
            if let Ok(changed) = drawing.draw(&batch, &mut display) {
                prop_assert!(is_within(changed, display.area));
            }
            drawing.set_camera(camera);

            let mut display = Impatient { area: Rectangle::new(Point::zero(), size), strips_left: 50 };
            let sent = sending.send(&batch, size, |strip, bytes| display.take(strip, bytes.len() / 2));
            prop_assert!(sent.is_ok() || display.strips_left == 0);
            sending.set_camera(camera);
            sending.set_background(background);
            sending.invalidate();
        }
    }

    #[test]
    fn changes_stay_within_any_display_and_end_with_the_sprites(
        cameras in [any_camera(), any_camera(), any_camera()],
        sizes in [[any_side(), any_side()], [any_side(), any_side()], [any_side(), any_side()]],
        (look, frames) in any_frames(),
    ) {
        let mut changes = Changes::new();
        for ((sprites, camera), size) in frames.iter().zip(cameras).zip(sizes) {
            let changed = changes.update(&Batch::new(look, sprites), camera, size);
            prop_assert!(is_within(changed, Rectangle::new(Point::zero(), size.into())));
        }
        let mut empty_frame = || changes.update(&Batch::new(look, &[]), cameras[0], sizes[0]);
        empty_frame();
        prop_assert!(empty_frame().is_zero_sized());
    }

    #[test]
    fn leds_of_any_shape_each_get_a_colour_under_the_cap(
        (effect, camera, background) in (any_effect(), any_camera(), any_color()),
        cap in select(&[0, 1, 254, 255]),
        wiring in select(&[Wiring::ROWS, Wiring::COLUMNS]),
        (look, frames) in any_frames(),
    ) {
        macro_rules! check {
            ($($width:literal x $height:literal),*) => {$(
                let mut leds = Leds::<$width, $height>::new(&effect);
                leds.set_brightness(cap);
                for sprites in &frames {
                    leds.draw(&Batch::new(look, sprites));
                    for wiring in [wiring, wiring.serpentine().starting_right().starting_at_bottom()] {
                        prop_assert_eq!(leds.colors(wiring).count(), $width * $height);
                        prop_assert!(leds.colors(wiring).flatten().all(|level| level <= cap));
                    }
                    leds.set_camera(camera);
                    leds.set_background(background);
                }
                prop_assert_eq!(leds.color_at($width, 0), [0; 3]);
                prop_assert_eq!(leds.color_at(usize::MAX, usize::MAX), [0; 3]);
            )*};
        }
        check!(0 x 0, 0 x 3, 3 x 0, 1 x 1, 300 x 1, 1 x 9, 5 x 4);
    }

    #[test]
    fn any_colour_has_a_grey_within_one_step_at_any_place(
        bits in prop_oneof![Just(0), Just(u16::MAX), any::<u16>()],
        place in any_point(),
    ) {
        let color = Rgb565::from(RawU16::new(bits));
        let exact = Rgb888::from_rgb565(color, place);
        let [red, green, blue] = [exact.r(), exact.g(), exact.b()].map(f64::from);
        // The weights of ITU-R BT.601.
        let luma = (0.299 * red + 0.587 * green + 0.114 * blue) / 255.0;
        for (level, white) in [
            (BinaryColor::from_rgb565(color, place).is_on().into(), 1.0),
            (Gray2::from_rgb565(color, place).luma(), 3.0),
            (Gray4::from_rgb565(color, place).luma(), 15.0),
        ] {
            assert_near(level.into(), luma * white, 1.0);
        }
        assert_near(Gray8::from_rgb565(color, place).luma().into(), luma * 255.0, 2.0);
    }

    #[test]
    fn any_tilt_pulls_downhill(
        reading in [any_fx(), any_fx(), any_fx()],
        one_g in prop_oneof![Just(Fx::ZERO), any_fx()],
        strength in any_fx(),
    ) {
        let [x, y] = floats(gravity_from_tilt(reading, one_g, strength));
        let sign = one_g.to_f64() * strength.to_f64();
        prop_assert!(x * sign * reading[0].to_f64() <= 0.0 && y * sign * reading[1].to_f64() >= 0.0);
    }
}
