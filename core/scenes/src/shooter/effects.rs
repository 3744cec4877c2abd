//! The particle effects. None has an emitter to keep track of: they are bursts, or never end.

use pyrotick::{Area, Blend, Color, ColorKey, Ease, Effect, Layer, Shape, SizeKey};

use super::cast::{FLOOR, FORGE, HIVE};
use super::game::Cue;

/// An effect's place in [`EFFECTS`].
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Stars,
    Exhaust,
    Hit,
    StrongHit,
    Ichor,
    Scrap,
    Splinters,
    Fireball,
    Glitter,
    Sparkle,
}

/// In the order of drawing.
pub(super) const EFFECTS: [Effect<'_>; 10] =
    [STARS, EXHAUST, HIT, STRONG_HIT, ICHOR, SCRAP, SPLINTERS, FIREBALL, GLITTER, SPARKLE];

/// What a cue sets off, and how many particles of each layer. A count of 0 plays the effect.
pub(super) fn response(cue: Cue) -> [Option<(Slot, u32)>; 2] {
    match cue {
        Cue::Hit { is_strong: false } => [Some((Slot::Hit, 1)), None],
        Cue::Hit { is_strong: true } => [Some((Slot::StrongHit, 2)), None],
        Cue::Kill { race, is_heavy } => {
            let remains = match race {
                HIVE => Slot::Ichor,
                FORGE => Slot::Scrap,
                _ => Slot::Splinters,
            };
            [Some((remains, 0)), is_heavy.then_some((Slot::Fireball, 0))]
        }
        Cue::Graze => [Some((Slot::Sparkle, 3)), None],
        Cue::Cancel => [Some((Slot::Glitter, 1)), None],
        Cue::Pickup => [Some((Slot::Sparkle, 50)), None],
        Cue::Wreck => [Some((Slot::Fireball, 0)), Some((Slot::Sparkle, 120))],
    }
}

const SHRINK: &[SizeKey] = &[SizeKey::new(0.0, 1.0), SizeKey::new(1.0, 0.1)];
const SWELL: &[SizeKey] = &[SizeKey::new(0.0, 0.15), SizeKey::new(1.0, 1.0)];
const FADE: &[ColorKey] =
    &[ColorKey::new(0.0, Color::WHITE), ColorKey::new(1.0, Color::WHITE.with_alpha(0))];

/// From white heat through one colour to nothing in another.
const fn cooling(hot: u32, cold: u32) -> [ColorKey; 3] {
    [
        ColorKey::new(0.0, Color::hex(0xfff6e0)),
        ColorKey::new(0.25, Color::hex(hot).with_alpha(220)),
        ColorKey::new(1.0, Color::hex(cold).with_alpha(0)),
    ]
}

const FIRE: &[ColorKey] = &cooling(0xff9a30, 0xa01810);
const ACID: &[ColorKey] = &cooling(0x9be040, 0x107050);
const FROST: &[ColorKey] = &cooling(0x8f9dff, 0x6020c0);
const PLASMA: &[ColorKey] = &cooling(0x40c8ff, 0x2030e0);

const LIGHT: Layer<'_> = Layer::new().shape(Shape::GLOW).blend(Blend::ADD);

/// They are born along the right edge.
const STAR: Layer<'_> = Layer::new()
    .area(Area::line(0.0, FLOOR as f64))
    .direction(180.0)
    .life_forever()
    .bounds(-20.0, -20.0, 1_000.0, 560.0)
    .blend(Blend::ADD)
    .color_between(Color::hex(0x9db8ff), Color::hex(0xffe8d0));

const STARS: Effect<'_> = Effect::new(&[
    STAR.rate(14.0).speed(130.0).depth_between(2.2, 4.5).size(4.4).capacity(480),
    STAR.rate(7.0).speed(130.0).depth_between(1.0, 2.2).size(2.8).capacity(130),
    STAR.rate(2.5)
        .speed_between(500.0, 900.0)
        .shape(Shape::rectangle(0.025))
        .size_between(24.0, 48.0)
        .color(Color::hex(0x8fb0ff).with_alpha(50))
        .capacity(12),
])
.origin(975.0, FLOOR as f64 / 2.0)
.prewarm(30.0);

/// An effect that is only ever [`burst`](pyrotick::Particles::burst).
const fn spray(layers: &'static [Layer<'_>], room: u32) -> Effect<'static> {
    Effect::new(layers).emitters(1).capacity(room)
}

const EXHAUST: Effect<'_> = spray(
    &[LIGHT
        .burst(1)
        .area(Area::line(6.0, 0.0))
        .direction_between(176.0, 184.0)
        .speed_between(200.0, 330.0)
        .life_between(0.15, 0.34)
        .size_between(9.0, 15.0)
        .size_over_life(SHRINK)
        .color(Color::hex(0x90d0ff).with_alpha(170))
        .color_over_life(PLASMA)],
    130,
);

const SPLASH: Layer<'_> = LIGHT
    .burst(1)
    .direction_between(100.0, 260.0)
    .speed_between(60.0, 300.0)
    .drag(5.0)
    .life_between(0.15, 0.35)
    .size_between(7.0, 15.0)
    .size_over_life(SHRINK);

const HIT: Effect<'_> = spray(&[SPLASH.color_over_life(PLASMA)], 100);
const STRONG_HIT: Effect<'_> = spray(&[SPLASH.color_over_life(FIRE)], 200);

const fn flash(size: f64, colors: &'static [ColorKey]) -> Layer<'static> {
    LIGHT.burst(1).speed(0.0).life(0.25).size(size).color_over_life(colors)
}

const fn shockwave(size: f64, seconds: f64, colors: &'static [ColorKey]) -> Layer<'static> {
    let wave = flash(size, colors).shape(Shape::HALO).life(seconds);
    wave.color(Color::WHITE.with_alpha(90)).size_over_life(SWELL).size_ease(Ease::Out)
}

const fn cloud(count: u32, speed: f64, colors: &'static [ColorKey]) -> Layer<'static> {
    let puffs = LIGHT.burst(count).speed_between(10.0, speed).drag(4.0).wind(-50.0, 0.0);
    puffs
        .color(Color::WHITE.with_alpha(120))
        .life_between(0.3, 0.7)
        .size_between(22.0, 46.0)
        .color_over_life(colors)
}

const fn debris(count: u32, speed: f64, colors: &'static [ColorKey]) -> Layer<'static> {
    let bits = cloud(count, speed, colors).color(Color::WHITE).drag(2.5).life_between(0.4, 1.0);
    bits.size_between(5.0, 10.0).size_over_life(SHRINK).size_ease(Ease::In)
}

const ICHOR: Effect<'_> = Effect::new(&[
    flash(110.0, ACID),
    shockwave(100.0, 0.35, ACID),
    cloud(9, 130.0, ACID),
    debris(26, 300.0, ACID),
])
.capacity(420);

const SCRAP: Effect<'_> = Effect::new(&[
    flash(120.0, FIRE),
    shockwave(100.0, 0.35, FIRE),
    cloud(12, 140.0, FIRE),
    debris(28, 380.0, FIRE),
])
.capacity(420);

const SPLINTERS: Effect<'_> = Effect::new(&[
    flash(120.0, FROST),
    shockwave(120.0, 0.4, FROST),
    cloud(6, 110.0, FROST),
    debris(26, 340.0, FROST).shape(Shape::TRIANGLE).size_between(3.0, 8.0),
])
.capacity(420);

const FIREBALL: Effect<'_> = Effect::new(&[
    flash(380.0, FIRE).life(0.4),
    shockwave(400.0, 0.7, FIRE),
    cloud(36, 420.0, FIRE).life_between(0.5, 1.2).size_between(36.0, 84.0),
    debris(90, 640.0, FIRE).life_between(0.6, 1.6),
])
.emitters(4);

/// What is left of a cancelled bullet.
const GLITTER: Effect<'_> = spray(
    &[LIGHT
        .burst(1)
        .speed_between(5.0, 30.0)
        .gravity(-160.0, 0.0)
        .life_between(0.5, 1.1)
        .size_between(12.0, 20.0)
        .size_over_life(SHRINK)
        .color_between(Color::hex(0xffd070), Color::hex(0xfff4d0))
        .color_over_life(FADE)],
    1_200,
);

const SPARKLE: Effect<'_> = spray(&[debris(1, 320.0, PLASMA).life_between(0.25, 0.7)], 260);
