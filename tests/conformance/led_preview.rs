//! The preview against `Leds`, and the effects that are made for them.

use pyrotick::display::{LedPanel, gravity_from_tilt};
use pyrotick::{Color, Effect, Fx, Leds, Particles, Wiring};
use pyrotick_player::{Command, Input, LedOptions, Loop, Options, Painter, Player, Scene, Source};
use pyrotick_scenes::{CAMPFIRE, EFFECTS, LED_COMET, LED_FIRE, LED_METER, LED_SAND};

use crate::{run, sprites, start};

fn on(size: Option<[u32; 2]>, background: Option<Color>) -> Options {
    let mut options = Options::default();
    options.leds = LedOptions { size, background, is_off: false };
    options
}

fn preview(name: &str, options: &Options, ticks: u32) -> Box<dyn Scene> {
    let mut scene = Source::built_in(name).unwrap().start(options).unwrap();
    (0..ticks).for_each(|_| scene.step(&Input::default()));
    scene
}

/// The pixel at those shares of the cell of each LED, in rows.
fn pixels_at(scene: &dyn Scene, [across, down]: [usize; 2], shares: [f64; 2]) -> Vec<[u8; 3]> {
    let size @ [width, height] = scene.frame().map(|side| side as usize);
    let mut rgba = vec![0; 4 * width * height];
    Painter::new(None).rgba(scene, Fx::ONE, &mut rgba, size);
    let pixel = |place: [usize; 2]| {
        let [x, y] = [0, 1]
            .map(|axis| ((place[axis] as f64 + shares[axis]) * (width / across) as f64) as usize);
        *rgba[4 * (y * width + x)..].first_chunk().unwrap()
    };
    Wiring::ROWS.places(across, down).map(pixel).collect()
}

fn assert_previewed<const W: usize, const H: usize>(
    name: &str,
    effect: &Effect<'_>,
    size: Option<[u32; 2]>,
) {
    let (mut particles, mut leds) = (start(effect), Leds::<W, H>::new(effect));
    for _ in 0..4 {
        particles.step();
        leds.draw(&particles);
    }
    let (scene, levels) =
        (preview(name, &on(size, None), 4), Vec::from_iter(leds.colors(Wiring::ROWS)));
    assert!(levels.iter().any(|&[red, green, _]| red.max(green) > 128));
    assert_eq!(pixels_at(&*scene, [W, H], [0.5; 2]), levels, "{name}");
    assert_eq!(pixels_at(&*scene, [W, H], [0.25, 0.5]), levels, "each is one flat colour");
    assert!(pixels_at(&*scene, [W, H], [0.0; 2]).iter().all(|pixel| pixel[0] < 20), "and round");
}

#[test]
fn the_preview_has_exactly_the_levels_of_leds() {
    assert_previewed::<32, 32>("led-fire", &LED_FIRE, None);
    assert_previewed::<20, 9>("led-fire", &LED_FIRE, Some([20, 9]));
    assert_previewed::<144, 1>("led-comet", &LED_COMET, Some([144, 1]));
    assert_previewed::<32, 32>("campfire", &CAMPFIRE, Some([32, 32]));
}

#[test]
fn a_background_that_lights_every_led_is_warned_of_until_it_is_replaced() {
    let scene = preview("petals", &on(Some([8, 8]), None), 0);
    assert!(scene.troubles()[0].contains("`background` of #1b1830 lights every LED"));
    assert!(pixels_at(&*scene, [8, 8], [0.5; 2]).iter().all(|pixel| pixel[2] > 0));
    let scene = preview("petals", &on(Some([8, 8]), Some(Color::BLACK)), 0);
    assert!(scene.troubles().is_empty() && pixels_at(&*scene, [8, 8], [0.5; 2]).contains(&[0; 3]));
    assert!(preview("petals", &on(None, None), 0).troubles().is_empty());
    assert!(preview("campfire", &on(Some([8, 8]), None), 0).troubles().is_empty());
}

#[test]
fn a_frame_that_leaves_out_most_leds_is_warned_of_unless_it_is_stretched() {
    let troubles = |name| preview(name, &on(Some([144, 1]), None), 0).troubles();
    assert!(troubles("campfire")[0].contains("leaves out most of 144 x 1 LEDs"));
    assert!(troubles("led-fire").is_empty());
}

#[test]
fn the_afterglow_is_rewound_and_goes_round_a_loop() {
    let picture = |scene: &dyn Scene| pixels_at(scene, [60, 1], [0.5; 2]);
    let source = Source::built_in("led-comet").unwrap();
    let mut player = Player::new(source.clone(), Options::default()).unwrap();
    (0..70).for_each(|_| player.obey(Command::Step));
    let then = picture(player.scene());
    (0..90).for_each(|_| player.obey(Command::Step));
    assert_ne!(picture(player.scene()), then);
    player.seek(70);
    assert_eq!(picture(player.scene()), then);

    let file = Source::built_in("led-balls").unwrap().effect(&Options::default()).unwrap();
    let Loop { ticks, mut scene, .. } = Loop::new(&file, &Options::default(), Some(200)).unwrap();
    let first = picture(&*scene);
    (0..ticks).for_each(|_| scene.step(&Input::default()));
    assert_eq!(picture(&*scene), first);
}

#[test]
fn patterns_and_games_show_on_leds_too() {
    for name in ["lotus", "arena"] {
        let (plain, scene) = (
            preview(name, &on(None, None), 90),
            preview(name, &on(Some([64, 48]), Some(Color::BLACK)), 90),
        );
        assert_eq!(scene.checksum(), plain.checksum());
        assert!(pixels_at(&*scene, [64, 48], [0.5; 2]).iter().any(|pixel| pixel != &[0; 3]));
    }
}

#[test]
fn each_effect_for_leds_fills_any_size_that_suits_it_and_drops_nothing() {
    let for_leds = Vec::from_iter(EFFECTS.iter().filter(|it| it.effect.is_for_leds()));
    assert_eq!(for_leds.len(), 8);
    for built_in in for_leds {
        let effect = built_in.effect;
        let sizes = match effect.frame_size() {
            [_, 1] => [[12, 1], [60, 1], [300, 1], [32, 8]],
            _ => [[8, 8], [16, 16], [32, 8], [48, 64]],
        };
        for [width, height] in sizes {
            let mut particles = Particles::new(effect, vec![0; effect.words()]).unwrap();
            let mut leds = LedPanel::new(vec![[0; 3]; width * height], width);
            leds.show(effect);
            let emitter = particles.fire(effect.origin_point()).unwrap();
            particles.set_target(emitter, (60, 0));
            let mut brightest = vec![0; width * height];
            for _ in 0..300 {
                run(&mut particles, 3);
                leds.draw_after(&particles, 0.05);
                let levels =
                    leds.colors(Wiring::ROWS).map(|color| color.into_iter().max().unwrap());
                brightest.iter_mut().zip(levels).for_each(|(most, level)| *most = level.max(*most));
            }
            let lit = brightest.iter().filter(|&&level| level >= 16).count();
            assert!(
                3 * lit > width * height,
                "{} lit only {lit} of {width} x {height}",
                built_in.name
            );
            assert!(
                brightest.iter().any(|&level| level > 200),
                "{} is dim on {width} x {height}",
                built_in.name
            );
            assert_eq!(particles.dropped(), 0, "{}", built_in.name);
        }
    }
}

#[test]
fn the_meter_shows_its_level() {
    let mut meter = Particles::new(LED_METER, vec![0; LED_METER.words()]).unwrap();
    let (emitter, mut leds) =
        (meter.fire(LED_METER.origin_point()).unwrap(), Leds::<120>::new(&LED_METER));
    for level in [60, 0, 45, 10] {
        meter.set_target(emitter, (level, 0));
        for _ in 0..90 {
            meter.step();
            leds.draw(&meter);
        }
        let lit =
            leds.colors(Wiring::ROWS).take_while(|&[red, green, _]| red.max(green) > 200).count();
        assert!(lit.abs_diff(2 * level) <= 2, "{lit} LEDs at a level of {level}");
        assert!(leds.colors(Wiring::ROWS).skip(2 * level + 4).all(|color| color == [0; 3]));
    }
}

#[test]
fn the_sand_runs_to_whichever_side_is_down() {
    let mut sand = start(LED_SAND);
    run(&mut sand, 500);
    // Lying level, 90 grains would have their middle about 3 px from the wall. A heap is a little taller.
    for (reading, axis, middle) in
        [([-9, 0, 0], 0, 13.0), ([0, -9, 0], 1, 3.0), ([9, 1, 0], 0, 3.0)]
    {
        sand.set_gravity(gravity_from_tilt(reading, 9, 70));
        run(&mut sand, 240);
        let grains = sprites(&sand);
        let mean =
            grains.iter().map(|it| f64::from(it.position.to_f32()[axis])).sum::<f64>() / 90.0;
        assert!(grains.len() == 90 && (mean - middle).abs() < 2.0, "{mean} for {reading:?}");
    }
}
