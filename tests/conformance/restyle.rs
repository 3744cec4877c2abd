//! The options of a call on the web, such as `count` and `colors`, on every effect of the gallery.

use pyrotick::compiled::Arena;
use pyrotick::restyle::{Style, is_weather, stretched};
use pyrotick::{Angle, AsEffect, Color, Effect, Fx, Shape, Sprite, Texture};
use pyrotick_formats::EffectFile;

use crate::compiled::effects;
use crate::{run, sprites, start};

struct Leak;

impl<'a> Arena<'a> for Leak {
    fn list<T: Copy + 'a>(&mut self, len: usize, blank: T) -> Option<&'a mut [T]> {
        Some(vec![blank; len].leak())
    }
}

fn parsed(text: &str) -> Effect<'static> {
    *Box::leak(Box::new(EffectFile::parse("it", text.as_bytes()).unwrap())).as_effect()
}

fn after(effect: Effect<'_>, ticks: u32) -> Vec<Sprite> {
    let mut particles = start(effect);
    run(&mut particles, ticks);
    assert_eq!(particles.dropped(), 0);
    sprites(&particles)
}

fn styled(text: &str, style: Style<'static>, ticks: u32) -> Vec<Sprite> {
    after(style.apply(&parsed(text), &mut Leak).unwrap(), ticks)
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[min, max], value| [min.min(value), max.max(value)])
}

#[track_caller]
fn assert_near(actual: [f64; 2], expected: [f64; 2], tolerance: f64) {
    let is_near = (0..2).all(|at| (actual[at] - expected[at]).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?} ± {tolerance}");
}

#[test]
fn no_option_leaves_an_effect_as_it_plays() {
    for file in effects() {
        let same = Style::default().apply(file.as_effect(), &mut Leak).unwrap();
        let (mut own, mut styled) = (start(*file.as_effect()), start(same));
        run(&mut own, 20);
        run(&mut styled, 20);
        assert!(sprites(&own) == sprites(&styled), "{}", file.name());
    }
}

#[test]
fn bursts_add_up_to_the_count_and_a_rate_keeps_that_many_alive() {
    let bursts = "[[layer]]\nburst = 100\n[[layer]]\nburst = 7\n[[layer]]\nburst = 7";
    for count in [0, 1, 2, 13, 80, 5_000] {
        let style = Style { count: Some(count), ..Style::default() };
        assert_eq!(styled(bursts, style, 1).len(), count as usize);
        let alive = styled("rate = 30\nlife = 2", style, 200).len();
        assert!(alive.abs_diff(count as usize) <= 1 + count as usize / 100, "{alive} of {count}");
    }
}

#[test]
fn a_launch_has_the_angle_the_spread_and_the_speed() {
    let style = Style {
        angle: Some(Angle::degrees(30.0)),
        spread: Some(Fx::new(40.0 / 360.0)),
        speed: Some(Fx::new(2.0)),
        ..Style::default()
    };
    let text = "origin = [0, 0]\nburst = 900\ndirection = [-125, -55]\nspeed = [60, 120]\nlife = 9";
    let places = styled(text, style, 60).into_iter().map(|it| it.position);
    let places = Vec::from_iter(places.map(|it| [it.x.to_f64(), it.y.to_f64()]));
    assert_near(range(places.iter().map(|[x, y]| y.atan2(*x).to_degrees())), [10.0, 50.0], 0.5);
    assert_near(range(places.iter().map(|[x, y]| x.hypot(*y))), [120.0, 240.0], 2.0);
}

#[test]
fn a_size_is_the_mean_and_keeps_the_variety() {
    let style = Style { size: Some(Fx::new(30.0)), ..Style::default() };
    let sizes = styled("burst = 900\nsize = [5, 15]", style, 1).into_iter().map(|it| it.size);
    assert_near(range(sizes.map(Fx::to_f64)), [15.0, 45.0], 0.5);
}

#[test]
fn colors_take_the_place_of_hues_and_keep_brightness_and_opacity() {
    const COLORS: &[Color] = &[Color::rgb(0, 0, 255), Color::rgb(0, 255, 0)];
    let text = "burst = 50\ncolor = '#ff000080'\ncolor_over_life = ['#802000', '#802000']";
    let drawn = styled(text, Style { colors: COLORS, ..Style::default() }, 1);
    let mut colors = Vec::from_iter(drawn.iter().map(|sprite| sprite.color.to_array()));
    colors.sort();
    colors.dedup();
    assert_eq!(colors, [[0, 0, 128, 128], [0, 128, 0, 128]]);
}

#[test]
fn every_effect_stays_valid_under_all_options_at_their_ends() {
    static PICTURE: Texture = Texture::new(1, 1, &[u32::MAX; 2]);
    for file in effects() {
        for (count, number) in [(0, 0.0), (1, 0.01), (300, 1.0)] {
            let style = Style {
                colors: &[Color::WHITE; 70][..1 + count as usize % 70],
                count: Some(count),
                angle: Some(Angle::degrees(359.0 * number)),
                spread: Some(Fx::new(number)),
                speed: Some(Fx::new(100.0 * number)),
                size: Some(Fx::new(4_000.0 * number)),
                picture: (count > 0).then(|| Shape::texture(&PICTURE)),
                is_picture_colored: count > 1,
            };
            let effect = style.apply(file.as_effect(), &mut Leak).unwrap();
            assert_eq!(effect.validate(), Ok(()), "{} with {count}", file.name());
            run(&mut start(effect), 3);
        }
    }
}

#[test]
fn weather_keeps_its_density_and_reaches_every_part_of_any_frame() {
    let mut names = Vec::new();
    for file in effects().filter(|file| is_weather(file.as_effect())) {
        let effect = *file.as_effect();
        // The share of each ninth of the frame that a sprite has.
        let densities = |effect, [width, height]: [u32; 2]| {
            let mut particles = start(effect);
            let mut counts = [0.0; 9];
            for _ in 0..6 {
                run(&mut particles, 60);
                for Sprite { position, .. } in sprites(&particles) {
                    let [x, y] = [(position.x, width), (position.y, height)]
                        .map(|(at, side)| (3.0 * at.to_f64() / f64::from(side)).floor());
                    if (0.0..3.0).contains(&x) && (0.0..3.0).contains(&y) {
                        counts[(3.0 * y + x) as usize] += 1.0 / f64::from(width * height);
                    }
                }
            }
            counts
        };
        if effect.frame_size() != [800, 600] {
            continue;
        }
        let own = densities(effect, [800, 600]).iter().sum::<f64>();
        for frame in [[390, 844], [1920, 800]] {
            let spread = densities(stretched(&effect, frame, &mut Leak).unwrap(), frame);
            let [least, _] = range(spread.into_iter().map(|it| 9.0 * it / own));
            let mean = spread.iter().sum::<f64>() / own;
            assert!(least > 0.25 && (0.7..1.4).contains(&mean), "{}: {least}, {mean}", file.name());
        }
        names.push(file.name().to_string());
    }
    for name in ["snow", "rain", "blizzard", "petals", "leaves"] {
        assert!(names.iter().any(|it| it.contains(name)), "{name} is not among {names:?}");
    }
}

#[test]
fn spread_weather_lands_on_its_ground_and_not_on_its_umbrella() {
    let effect = parsed(
        "origin = [400, 0]\nrate = 200\narea = { line = [800, 0] }\ndirection = 90\nspeed = 600\nlife = 3\n\
         colliders = [{ circle = 99, at = [400, 300], then = 'stick' }, { box = [9, 99, 99, 199], then = 'stick' }, \
                      { line = [0, 500, 800, 500], then = 'stick' }]",
    );
    let mut particles = start(stretched(&effect, [400, 1200], &mut Leak).unwrap());
    run(&mut particles, 240);
    let drops = sprites(&particles);
    run(&mut particles, 1);
    let now = sprites(&particles);
    let resting = drops.iter().filter(|drop| now.contains(drop));
    let heights = Vec::from_iter(resting.map(|drop| drop.position.y.to_f64()));
    let landed = heights.iter().filter(|y| (*y - 1000.0).abs() < 3.0).count();
    assert!(landed > 200 && landed == heights.len(), "{landed} of {}", heights.len());
}
