//! The rectangle that a canvas has drawn on, and what rests on it.

use proptest::prelude::*;
use pyrotick::{
    Angle, Batch, Blend, Canvas, Color, MaskCache, PixelRect, Pose, Rect, Shape, Sprite, Sprites,
};

use crate::blending::Target;
use crate::poses::FIGURES;
use crate::rig::*;

const WIDTH: usize = 90;
const HEIGHT: usize = 60;

/// Batches of any look, some of them turned.
#[derive(Debug)]
struct Scene(Vec<(Shape<'static>, Blend, Vec<Sprite>, bool)>);

impl Sprites for Scene {
    fn batches_in(&self, _: Rect, _: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let poses = [Pose::turned(Angle::degrees(30.0)); 20];
        for (shape, blend, sprites, is_turned) in &self.0 {
            visit(batch(*shape, *blend, sprites).with_poses(if *is_turned { &poses } else { &[] }));
        }
    }
}

fn any_scene() -> impl Strategy<Value = Scene> {
    let size = prop_oneof![30 => 0.5..12.0, 1 => 60.0..80.0];
    let sprite = (10.0..70.0, -8.0..40.0, size, any::<[u8; 4]>())
        .prop_map(|(x, y, size, [r, g, b, a])| Sprite::new((x, y), size, Color::rgba(r, g, b, a)));
    let shape = prop_oneof![prop::sample::select(&SHAPES), prop::sample::select(&FIGURES)];
    let blend =
        prop::sample::select(&[Blend::ADD, Blend::ADD, Blend::ADD, Blend::ALPHA, Blend::SCREEN]);
    prop::collection::vec((shape, blend, prop::collection::vec(sprite, 1..20), any::<bool>()), 1..4)
        .prop_map(Scene)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn clearing_what_was_touched_clears_all(
        scene in any_scene(),
        target in prop::sample::select(&Target::ALL),
        (left, top, words) in (0..30_usize, 0..20_usize, prop_oneof![Just(0), Just(20_000)]),
    ) {
        let (mut cache, background) = (MaskCache::new(vec![0; words]), Color::hex(0x203040));
        let pixels = target.render(WIDTH * HEIGHT, WIDTH, |canvas| {
            let mut canvas = canvas.at_column(left).at_row(top).with_cache(&mut cache);
            canvas.clear(background);
            // The second time, its masks are in the cache.
            for _ in 0..2 {
                canvas.draw(&scene);
                canvas.clear_within(canvas.touched(), background);
                assert_eq!(canvas.touched(), PixelRect::EMPTY);
            }
        });
        prop_assert!(pixels.iter().all(|pixel| *pixel == pixels[WIDTH * HEIGHT - 1]));
    }

    #[test]
    fn straight_pixels_are_the_same_whether_or_not_the_canvas_knows_that_it_is_blank(scene in any_scene()) {
        let (mut known, mut unknown) = ([9; 4 * WIDTH * HEIGHT], [0; 4 * WIDTH * HEIGHT]);
        let mut canvas = Canvas::rgba(&mut known, WIDTH);
        canvas.clear(Color::TRANSPARENT);
        canvas.draw(&scene);
        canvas.draw(&scene);
        Canvas::rgba(&mut unknown, WIDTH).draw(&(&scene, &scene));
        prop_assert!(known == unknown);
    }
}

#[test]
fn the_touched_rectangle_is_that_of_the_sprites_within_the_canvas() {
    let mut pixels = [0; WIDTH * HEIGHT];
    let mut cache = MaskCache::new(vec![0; 20_000]);
    let square = |x: i32, y: i32| Sprite::new((x, y), 6, Color::WHITE);
    let sprites = [[square(40, 30); 8], [square(21, 12); 8], [square(400, 30); 8]].concat();
    for poses in [&[][..], &[Pose::UPRIGHT]] {
        let mut canvas =
            Canvas::xrgb(&mut pixels, WIDTH).at_column(20).at_row(5).with_cache(&mut cache);
        assert!(canvas.touched().is_empty());
        canvas.draw(&batch(Shape::SQUARE, Blend::ALPHA, &sprites).with_poses(poses));
        let PixelRect { left, top, width, height } = canvas.touched();
        assert_all_near(
            &[left, top, left + width, top + height].map(|edge| edge as f64),
            &[0.0, 4.0, 23.0, 28.0],
            1.0,
        );
    }
}

#[test]
fn clearing_within_a_rectangle_leaves_the_rest_and_stops_at_the_edges() {
    let mut pixels = [7; 4 * 3];
    Canvas::xrgb(&mut pixels, 4).clear_within(PixelRect::new(2, 1, usize::MAX, 9), Color::BLACK);
    assert_eq!(pixels, [7, 7, 7, 7, 7, 7, 0, 0, 7, 7, 0, 0]);
}
