//! The stage between a picture and the driver of LEDs, against its formulas.

use proptest::prelude::*;
use pyrotick::display::{LedPanel, PowerLimit};
use pyrotick::{Batch, Blend, Color, Leds, Look, Shape, Sprite, Vec2, Wiring};

use crate::rig::*;

type Panel = LedPanel<Vec<[u16; 3]>>;

const LIGHTS: Look = Look::new(Shape::SQUARE, Blend::ADD);
const NOTHING: Batch = Batch::new(LIGHTS, &[]);

fn panel(width: usize, height: usize) -> Panel {
    LedPanel::new(vec![[9; 3]; width * height], width)
}

fn dot(x: usize, y: usize) -> [Sprite; 1] {
    [Sprite::new(Vec2::from((x, y)) + (0.5, 0.5), 1, Color::WHITE)]
}

/// The red light of each LED, from 0 to 1.
fn reds(leds: &Panel) -> Vec<f64> {
    leds.light().iter().map(|light| f64::from(light[0]) / 65_535.0).collect()
}

#[test]
fn afterglow_fades_by_time_at_any_frame_rate() {
    for (fps, seconds) in [(10, 0.1), (30, 0.2), (60, 0.5), (400, 0.5), (60, 1.0)] {
        let mut leds = panel(3, 1);
        leds.set_afterglow(1);
        leds.draw(&Batch::new(LIGHTS, &dot(1, 0)));
        for _ in 0..(seconds * f64::from(fps)) as u32 {
            leds.draw_after(&NOTHING, 1.0 / f64::from(fps));
        }
        let expected = 256_f64.powf(-seconds);
        assert_near(reds(&leds)[1], expected, 0.01 * expected + 5e-4);
        leds.draw_after(&NOTHING, 3.0);
        assert_eq!(reds(&leds), [0.0; 3]);
    }
    for (seconds, fps) in [(5, 400), (60, 60)] {
        let mut leds = panel(1, 1);
        leds.set_afterglow(seconds);
        leds.light_mut()[0] = [u16::MAX; 3];
        let mut fade = |times: i32| {
            (0..times * seconds * fps)
                .for_each(|_| leds.draw_after(&NOTHING, 1.0 / f64::from(fps)));
            reds(&leds)[0]
        };
        // The last level of a slow fade goes a little early.
        assert_near(fade(1), 0.75 / 256.0, 0.65 / 256.0);
        assert_eq!(fade(2), 0.0);
    }
}

#[test]
fn what_stands_still_is_no_brighter_and_no_wider_for_its_afterglow() {
    let half = [Sprite::new((4.5, 4.5), 1, Color::hex(0xb0b0b0))];
    let [plain, glowing] = [0, 5].map(|seconds| {
        let mut leds = panel(9, 9);
        leds.set_blur(0.7);
        leds.set_afterglow(seconds);
        (0..50).for_each(|_| leds.draw(&Batch::new(LIGHTS, &half)));
        reds(&leds)
    });
    assert_eq!(plain, glowing);
}

#[test]
fn blur_shares_light_by_its_kernel_across_every_band() {
    // These are larger than a band, so some of the dots lie on an edge of one.
    for (size @ [width, height], amount) in
        [([100, 100], 1.0), ([100, 100], 0.4), ([5_000, 1], 1.0), ([1_400, 3], 1.0), ([1, 9], 1.0)]
    {
        for [x, y] in
            [[0, 0], [50, 37], [99, 38], [1_362, 1], [1_363, 1], [4_093, 0], [4_094, 0], [0, 4]]
        {
            let mut leds = panel(width, height);
            leds.set_blur(amount);
            leds.draw(&Batch::new(LIGHTS, &dot(x, y)));
            let weight = |axis: usize, at: usize, own: usize| match at.abs_diff(own) {
                distance if size[axis] == 1 => f64::from(distance == 0),
                0 => 1.0 - amount / 2.0,
                1 => amount / 4.0,
                _ => 0.0,
            };
            for (index, red) in reds(&leds).into_iter().enumerate() {
                assert_near(red, weight(0, index % width, x) * weight(1, index / width, y), 0.01);
            }
        }
    }
}

#[test]
fn a_particle_crosses_the_seam_of_a_ring_with_no_jump_in_light() {
    let comet = STILL
        .population(1)
        .life_forever()
        .velocity_x(-7.0)
        .size(2.0)
        .bounds(0.0, -5.0, 24.0, 5.0)
        .wrap();
    let plain = effect(comet).frame(24, 1);
    for (effect, len) in [(plain, 24), (plain.leds(0.0, 0.0), 61), (plain.leds(0.0, 1.0), 16)] {
        let (mut particles, mut leds) = (start(effect), panel(len, 1));
        particles.fire((3.0, 0.5));
        particles.step();
        leds.show(&effect);
        let totals = |leds: &mut Panel| {
            let mut particles = particles.clone();
            Vec::from_iter((0..60).map(|_| {
                particles.step();
                leds.draw(&particles);
                reds(leds).iter().sum::<f64>()
            }))
        };
        let joined = totals(&mut leds);
        joined.iter().for_each(|&total| assert_near(total, joined[0], 0.05 * joined[0]));
        leds.set_ring(false);
        assert!(totals(&mut leds).iter().any(|&total| total < 0.7 * joined[0]));
    }
}

#[test]
fn an_effect_for_leds_is_stretched_over_them() {
    let lit = |frame: [u32; 2], place: (f64, f64), [width, height]: [usize; 2]| {
        let mut leds = panel(width, height);
        leds.show(&effect(STILL).frame(frame[0], frame[1]).leds(0.0, 0.0));
        leds.draw(&Batch::new(LIGHTS, &[Sprite::new(place, 1, Color::WHITE)]));
        let lit = Wiring::ROWS.places(width, height).zip(reds(&leds)).filter(|(_, red)| *red > 0.9);
        let lit = Vec::from_iter(lit.map(|(place, _)| place));
        assert!((leds.to_world(lit[0]) - place).length() < pyrotick::Fx::new(0.6));
        lit
    };
    assert_eq!(lit([4, 4], (1.5, 2.5), [8, 8]), [[2, 4], [3, 4], [2, 5], [3, 5]]);
    assert_eq!(lit([32, 32], (10.0, 30.0), [8, 8]), [[2, 7]], "a spark keeps a whole LED");
    assert_eq!(lit([8, 8], (3.0, 5.5), [4, 8]), [[1, 5]]);
    assert_eq!(
        lit([10, 1], (4.5, 0.5), [20, 2]),
        [[8, 0], [9, 0], [8, 1], [9, 1]],
        "every row shows a strip"
    );
    assert_eq!(
        lit([8, 8], (4.0, 6.5), [16, 1]),
        [[2, 0], [3, 0]],
        "a strip runs up from the bottom"
    );
}

#[test]
fn dithering_gives_dim_colours_their_share_of_the_pictures() {
    for level in [5_u8, 20, 52, 53, 130, 255] {
        let mut leds = Leds::<8, 8>::default();
        leds.set_background(Color::rgb(level, 0, 0));
        leds.set_brightness(16);
        leds.draw(&NOTHING);
        assert_eq!(leds.color_at(0, 0)[0] == 0, level <= 52);

        leds.set_dithered(true);
        let (expected, mut sums) = (16.0 * (f64::from(level) / 255.0).powf(2.2), [0.0; 64]);
        for _ in 0..256 {
            leds.draw(&NOTHING);
            let colors = Vec::from_iter(leds.colors(Wiring::ROWS));
            assert!(
                colors
                    .iter()
                    .all(|&[red, green, _]| (f64::from(red) - expected).abs() < 1.0 && green == 0)
            );
            // They do not all flash in the same picture.
            assert_near(
                colors.iter().map(|it| f64::from(it[0])).sum::<f64>() / 64.0,
                expected,
                0.06,
            );
            sums.iter_mut().zip(colors).for_each(|(sum, color)| *sum += f64::from(color[0]));
        }
        sums.iter().for_each(|sum| assert_near(sum / 256.0, expected, 1.0 / 256.0));
        assert!(!sums.contains(&0.0));
    }
}

#[test]
fn correction_scales_the_colours_and_white_takes_over_what_it_can() {
    let mut leds = panel(1, 1);
    leds.light_mut()[0] = [200, 120, 60].map(|level| 257 * level);
    let rgbw = |leds: &Panel| leds.rgbw(Wiring::ROWS).next().unwrap();
    assert_eq!(rgbw(&leds), [140, 60, 0, 60]);
    leds.set_white(Color::rgb(255, 170, 102));
    // Blue allows 60 / 0.4 of that white, which has 150 of red and 100 of green.
    rgbw(&leds)
        .into_iter()
        .zip([50, 20, 0, 150])
        .for_each(|(level, expected)| assert!(level.abs_diff(expected) <= 1));
    leds.set_white(Color::WHITE);
    leds.set_correction(Color::rgb(255, 170, 85));
    assert_eq!((leds.color_at(0, 0), rgbw(&leds)), ([200, 80, 20], [140, 40, 0, 60]));
}

#[test]
fn a_map_takes_any_places() {
    let mut leds = panel(4, 2);
    (0..).zip(leds.light_mut()).for_each(|(index, light)| *light = [257 * 10 * (index + 1), 0, 0]);
    let red = |[red, ..]: [u8; 3]| red;
    let map: [[u8; 2]; 4] = [[3, 1], [0, 0], [0, 0], [4, 0]];
    assert!(leds.colors_at(&map).map(red).eq([80, 10, 10, 0]));
    let wall = Wiring::COLUMNS.serpentine().tiled([2, 2], Wiring::ROWS.starting_right(), [2, 1]);
    assert!(leds.colors_at(wall).map(red).eq([30, 70, 80, 40, 10, 50, 60, 20]));
    let between = [(1.0, 1.0), (0.5, 0.0), (2.5, 0.5), (-0.5, 0.0), (-3e4, 3e4)].map(Vec2::from);
    assert!(leds.colors_at(between).map(red).eq([60, 15, 55, 5, 0]));
    leds.set_ring(true);
    assert!(leds.colors_at([Vec2::new(3.5, 0.0)]).map(red).eq([25]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_power_limit_is_never_exceeded_and_little_of_it_is_wasted(
        lights in prop::collection::vec(any::<[u16; 3]>(), 1..40),
        (dimming, brightness, is_dithered, frames) in (0..10_u32, 1..=255_u8, any::<bool>(), 0..4),
        (spare, channel, idle) in (0..9_000_u32, 1_000..60_000_u32, 0..2_000_u32),
        (correction, white, repeats) in (any::<u32>(), any::<u32>(), 1..3_usize),
    ) {
        let mut leds = panel(16, 12);
        (0..frames).for_each(|_| leds.draw(&NOTHING));
        leds.light_mut().iter_mut().zip(lights.iter().cycle()).for_each(|(led, light)| *led = light.map(|it| it >> dimming));
        leds.set_brightness(brightness);
        leds.set_dithered(is_dithered);
        leds.set_correction(Color::hex(correction));
        leds.set_white(Color::hex(white));
        let map = || Wiring::ROWS.places(16, 12).cycle().take(192 * repeats);
        let totals = |leds: &Panel| {
            let sum = |levels: &mut dyn Iterator<Item = u8>| levels.map(f64::from).sum::<f64>();
            [sum(&mut leds.colors_at(map()).flatten()), sum(&mut leds.rgbw_at(map()).flatten())]
        };
        let wanted = totals(&leds);
        let dark = (192 * repeats) as f64 * f64::from(idle) / 1e3;
        let limit = dark.ceil() as u32 + spare;
        leds.set_power_limit(PowerLimit::milliamps(limit).channel_microamps(channel).idle_microamps(idle));

        let most = (f64::from(limit) - dark) / (f64::from(channel) / 1e3) * 255.0;
        for (total, wanted) in totals(&leds).into_iter().zip(wanted) {
            prop_assert!(total <= most + 1e-6);
            // Rounding may cost a level in each channel.
            let least = if wanted <= most { wanted } else { 0.93 * most - 4.0 * (192 * repeats) as f64 };
            prop_assert!(total >= least, "{total} of {most}");
        }
        prop_assert!(leds.colors(Wiring::ROWS).take(3).eq([0, 1, 2].map(|x| leds.color_at(x, 0))));
    }
}

#[test]
fn a_limit_under_what_dark_leds_take_leaves_them_dark() {
    let mut leds = panel(10, 10);
    leds.set_background(Color::WHITE);
    leds.draw(&NOTHING);
    leds.set_power_limit(PowerLimit::milliamps(99));
    assert!(leds.colors(Wiring::ROWS).all(|color| color == [0; 3]));
    // 100 mA while dark, and 6,000 more at full white.
    leds.set_power_limit(PowerLimit::milliamps(1_300));
    assert_eq!(leds.color_at(0, 0), [51; 3]);
    leds.set_power_limit(None);
    assert_eq!(leds.color_at(0, 0), [255; 3]);
    assert_eq!(LedPanel::new([[0; 3]; 4], 0).colors(Wiring::COLUMNS).count(), 0);
}
