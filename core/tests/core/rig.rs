//! What the topics share: ways to start an effect, to read it, and to compare numbers.

use proptest::test_runner::{Config, RngSeed};
use pyrotick::{
    AsEffect, Batch, Blend, Canvas, Collider, Curve, CurveKey, Effect, Force, Layer, Look,
    Particles, Pose, Property, Shape, Sprite, Sprites, Vec2,
};

pub(crate) type Running<'a> = Particles<Effect<'a>, Vec<u32>>;

/// Particles that stay where they are born, so that a test adds only what it is about.
pub(crate) const STILL: Layer = Layer::new().speed(0.0);

pub(crate) const SHAPES: [Shape; 4] =
    [Shape::DISC, Shape::GLOW, Shape::SQUARE, Shape::rectangle(2.5)];
pub(crate) const BLENDS: [Blend; 2] = [Blend::ALPHA, Blend::ADD];

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` search further.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The effect of one layer, which is leaked to spare each test a binding.
pub(crate) fn effect(layer: Layer<'_>) -> Effect<'_> {
    Effect::new(Box::leak(Box::new([layer])))
}

pub(crate) fn with_forces(layer: Layer<'static>, forces: &[Force<'static>]) -> Layer<'static> {
    layer.forces(forces.to_vec().leak())
}

pub(crate) fn with_colliders(layer: Layer<'static>, colliders: &[Collider]) -> Layer<'static> {
    layer.colliders(colliders.to_vec().leak())
}

/// Keys that are spread evenly.
pub(crate) fn keys(values: &[f64]) -> &'static [CurveKey] {
    let last = (values.len() - 1).max(1) as f64;
    Vec::from_iter((0..).zip(values).map(|(at, &value)| CurveKey::new(f64::from(at) / last, value)))
        .leak()
}

pub(crate) fn over_life(
    layer: Layer<'static>,
    property: Property,
    values: &[f64],
) -> Layer<'static> {
    layer.curves(vec![Curve::over_life(property, keys(values))].leak())
}

pub(crate) fn over_time(
    layer: Layer<'static>,
    property: Property,
    values: &[f64],
) -> Layer<'static> {
    layer.curves(vec![Curve::over_time(property, keys(values))].leak())
}

/// The effect of these layers, with one emitter.
pub(crate) fn effect_of(layers: &[Layer<'static>]) -> Effect<'static> {
    Effect::new(layers.to_vec().leak()).emitters(1)
}

/// Those layers, fired at the origin and run for `ticks`, in which they must drop nothing.
#[track_caller]
pub(crate) fn family(layers: &[Layer<'static>], ticks: u32) -> Running<'static> {
    let mut particles = start(effect_of(layers));
    particles.fire((0, 0));
    run(&mut particles, ticks);
    assert_eq!(particles.dropped(), 0);
    particles
}

/// How many are alive in each layer.
pub(crate) fn lens(particles: &Running<'_>) -> Vec<usize> {
    particles.layer_counts().map(|layer| layer.len).collect()
}

/// Starts in a dirty block, as nothing may depend on what that held.
pub(crate) fn start_at(effect: Effect<'_>, tick_rate: u32) -> Running<'_> {
    Particles::with_tick_rate(effect, vec![0xdead_beef; effect.words()], tick_rate).unwrap()
}

pub(crate) fn start(effect: Effect<'_>) -> Running<'_> {
    start_at(effect, 60)
}

/// One layer, fired at the origin and run for `ticks`.
pub(crate) fn play_at(layer: Layer<'_>, tick_rate: u32, ticks: u32) -> Running<'_> {
    let mut particles = start_at(effect(layer), tick_rate);
    particles.fire(Vec2::ZERO).unwrap();
    run(&mut particles, ticks);
    particles
}

pub(crate) fn play(layer: Layer<'_>, ticks: u32) -> Running<'_> {
    play_at(layer, 60, ticks)
}

pub(crate) fn run(particles: &mut Running<'_>, ticks: u32) {
    for _ in 0..ticks {
        particles.step();
    }
}

/// How many are alive after each of the next `ticks`.
pub(crate) fn census(particles: &mut Running<'_>, ticks: u32) -> Vec<usize> {
    let step = |_| {
        particles.step();
        particles.len()
    };
    (0..ticks).map(step).collect()
}

pub(crate) fn sprites(particles: &Particles<impl AsEffect, Vec<u32>>) -> Vec<Sprite> {
    let mut all = Vec::new();
    particles.for_each_sprite(|_, sprite| all.push(sprite));
    all
}

pub(crate) fn poses(particles: &Running<'_>) -> Vec<Pose> {
    let mut all = Vec::new();
    particles.for_each_particle(|_, pose| all.push(pose));
    all
}

/// The top left 100 x 100 pixels, on black.
pub(crate) fn picture(sprites: &impl Sprites) -> Vec<u32> {
    let mut pixels = vec![0; 100 * 100];
    Canvas::xrgb(&mut pixels, 100).draw(sprites);
    pixels.iter().map(|pixel| pixel & 0xff_ffff).collect()
}

pub(crate) fn floats(vector: Vec2) -> [f64; 2] {
    [vector.x.to_f64(), vector.y.to_f64()]
}

pub(crate) fn places(particles: &Running<'_>) -> Vec<[f64; 2]> {
    sprites(particles).iter().map(|sprite| floats(sprite.position)).collect()
}

pub(crate) fn xs(particles: &Running<'_>) -> Vec<f64> {
    places(particles).iter().map(|[x, _]| *x).collect()
}

pub(crate) fn sizes(particles: &Running<'_>) -> Vec<f64> {
    sprites(particles).iter().map(|sprite| sprite.size.to_f64()).collect()
}

pub(crate) fn batch<'a>(shape: Shape<'a>, blend: Blend, sprites: &'a [Sprite]) -> Batch<'a> {
    Batch::new(Look::new(shape, blend), sprites)
}

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[track_caller]
pub(crate) fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?} ± {tolerance}");
}

/// Asserts that `values` lie from `min` to `max`, give or take rounding, and evenly so.
#[track_caller]
pub(crate) fn assert_even(values: impl IntoIterator<Item = f64>, min: f64, max: f64) {
    assert_even_together(values.into_iter().map(|value| [value]), [[min, max]]);
}

/// Asserts that `points` fill a box evenly, so that no part of a point tells of another.
#[track_caller]
pub(crate) fn assert_even_together<const N: usize>(
    points: impl IntoIterator<Item = [f64; N]>,
    ranges: [[f64; 2]; N],
) {
    const BINS: usize = 8;
    let mut counts = vec![0.0; BINS.pow(N as u32)];
    for point in points {
        let mut cell = 0;
        for (value, [min, max]) in point.into_iter().zip(ranges) {
            let share = (value - min) / (max - min);
            assert!((-0.001..=1.001).contains(&share), "{value} is not from {min} to {max}");
            cell = cell * BINS + ((share * BINS as f64) as usize).min(BINS - 1);
        }
        counts[cell] += 1.0;
    }
    let cells = counts.len() as f64;
    let expected = counts.iter().sum::<f64>() / cells;
    assert!(expected >= 10.0, "too few values to judge");
    // Pearson's test, at five standard deviations.
    let misfit: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(misfit < cells + 5.0 * (2.0 * cells).sqrt(), "uneven: {counts:?}");
}
