//! No value panics or hangs. Tests are built with overflow checks, so none overflows either.

use proptest::prelude::*;
use proptest::sample::select;
use pyrotick::{
    Area, Camera, Canvas, Clock, Color, ColorKey, Ease, Effect, Fx, Layer, MaskCache, Particles,
    Rect, Shape, SizeKey, Sprite, Vec2, WhenFull,
};

use crate::blending::{Target, any_color};
use crate::math::{any_fx, any_vec2};
use crate::rig::*;

/// Mostly the limits of a setting and small values, and now and then one that is refused.
pub(crate) fn number(min: f64, max: f64) -> impl Strategy<Value = f64> {
    let small = [0.0, 1e-6, 0.01, 1.0, -1.0].map(|value: f64| value.clamp(min, max));
    prop_oneof![
        20 => select(vec![min, max]),
        20 => select(small.to_vec()),
        10 => min..max,
        1 => select(&[f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, -1.0, 0.0]),
    ]
}

fn range(min: f64, max: f64) -> impl Strategy<Value = (f64, f64)> {
    (number(min, max), number(min, max)).prop_map(|(a, b)| if a > b { (b, a) } else { (a, b) })
}

fn count() -> impl Strategy<Value = u32> {
    prop_oneof![30 => select(&[0, 1, 2, 9, 100, 1 << 24]), 1 => Just(u32::MAX)]
}

/// Builds the strategy of a layer that takes each of these settings or leaves it out.
macro_rules! settings {
    ($layer:ident; $($value:pat in $strategy:expr => $set:expr;)*) => {{
        let layers = Just(STILL).boxed();
        $(let layers = (layers, prop::option::weighted(0.35, $strategy))
            .prop_map(move |($layer, value)| value.map_or($layer, |$value| $set))
            .boxed();)*
        layers
    }};
}

pub(crate) fn any_layer() -> impl Strategy<Value = Layer<'static>> {
    let times = || prop::collection::vec(select(&[0.0, 1e-5, 0.5, 1.0]), 0..5);
    let sorted = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times.into_iter()
    };
    let eases = || select(&[Ease::In, Ease::Out, Ease::Smooth]);
    settings! { layer;
        rate in number(0.0001, 1e7) => layer.rate(rate);
        count in count() => layer.population(count);
        (count, every) in (count(), prop::option::of(number(0.001, 3_600.0))) =>
            every.map_or(layer, |every| layer.every(every)).burst(count);
        delay in number(0.0, 3_600.0) => layer.delay(delay);
        duration in number(0.0, 3_600.0) => layer.duration(duration);
        () in Just(()) => layer.life_forever();
        (min, max) in range(0.0, 3_600.0) => layer.life_between(min, max);
        () in Just(()) => layer.when_full(WhenFull::ReplaceOldest);
        (x, y) in range(-32e3, 32e3) => layer.area(Area::line(x, y)).offset(y, x);
        (a, b) in range(0.0, 32e3) => layer.area(Area::rectangle(a, b));
        (a, b) in range(0.0, 32e3) => layer.area(Area::ring(a, b));
        (min, max) in range(-720.0, 720.0) => layer.direction_between(min, max);
        (min, max) in range(-6e3, 6e3) => layer.speed_between(min, max);
        (min, max) in range(-6e3, 6e3) => layer.velocity_x_between(min, max).velocity_y(max);
        (x, y) in range(-3e4, 3e4) => layer.gravity(x, y);
        (x, y) in range(-6e3, 6e3) => layer.wind(y, x);
        drag in number(0.0, 1e3) => layer.drag(drag);
        (min, max) in range(-32e3, 32e3) => layer.bounds(min, min, max, max);
        (near, far) in range(1.0, 100.0) => layer.depth_between(near, far);
        (min, max) in range(0.0, 4e3) => layer.size_between(min, max);
        aspect in number(0.01, 100.0) => layer.shape(Shape::rectangle(aspect));
        (one, other) in (any_color(), any_color()) => layer.color_between(one, other);
        (times, factors, ease) in (times(), range(0.0, 1e3), eases()) => {
            let factors = [factors.0, factors.1].into_iter().cycle();
            let keys = sorted(times).zip(factors).map(|(time, factor)| SizeKey::new(time, factor));
            layer.size_over_life(keys.collect::<Vec<_>>().leak()).size_ease(ease)
        };
        (times, color, ease) in (times(), any_color(), eases()) => {
            let keys = sorted(times).map(|time| ColorKey::new(time, color));
            layer.color_over_life(keys.collect::<Vec<_>>().leak()).color_ease(ease)
        };
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_effect_is_refused_or_runs_within_its_limits_whatever_is_done_to_it(
        layers in prop::collection::vec(any_layer(), 1..3),
        capacity in select(&[0, 1, 2, 9, 40]),
        emitters in select(&[1, 2, 9]),
        prewarm in select(&[0.0, 0.0, 1e-6, 0.1]),
        tick_rate in prop_oneof![select(&[1, 60, 60, 1_000]), 0..1_002_u32],
        calls in prop::collection::vec((0..14, any_vec2(), any_vec2(), count()), 20),
    ) {
        prop_assert!(Effect::new(&layers).room() <= Effect::MAX_CAPACITY);
        let effect = Effect::new(&layers).capacity(capacity).emitters(emitters).prewarm(prewarm);
        let block = vec![!0; effect.words()];
        let Ok(mut particles) = Particles::with_tick_rate(effect, block, tick_rate) else {
            return Ok(());
        };
        let mut emitter = particles.fire((0, 0)).unwrap();
        for (call, a, b, count) in calls {
            match call {
                0 => emitter = particles.fire(a).unwrap_or(emitter),
                1 => particles.burst(a, count),
                2 => _ = particles.move_to(emitter, a),
                3 => _ = particles.teleport(emitter, a),
                4 => _ = particles.stop(emitter),
                5 => particles.set_gravity(a),
                6 => particles.set_wind(a),
                7 => particles.set_bounds(Rect { min: a, max: b }),
                8 => particles.clear(),
                9 | 10 => _ = particles.advance(a.x.to_f64()),
                _ => _ = particles.step(),
            }
            let all = sprites(&particles);
            prop_assert!(all.len() == particles.len() && all.len() <= capacity as usize);
            for sprite in all {
                prop_assert!((0.0..=4_000.0).contains(&sprite.size.to_f64()));
                // Between ticks, a sprite can be one step back from the edge of the world.
                prop_assert!(floats(sprite.position).iter().all(|part| part.abs() <= 32_200.0));
            }
            Canvas::xrgb(&mut [0; 6], 3).with_camera(Camera::new(a, b.x)).draw(&particles);
        }
    }

    #[test]
    fn any_sprite_can_be_drawn_on_any_canvas_through_any_camera(
        all in prop::collection::vec((any_vec2(), any_fx(), any_color()), 20),
        shape in prop_oneof![select(&SHAPES), number(0.0, 4e4).prop_map(Shape::rectangle)],
        blend in select(&BLENDS),
        (offset, zoom) in prop_oneof![Just((Vec2::ZERO, Fx::ONE)), (any_vec2(), any_fx())],
        target in select(&Target::ALL),
        (len, width) in (0..200_usize, select(&[0, 1, 7, 8, 9, 33, 1 << 21, usize::MAX])),
        top in select(&[0, 0, 1, 32_767, 1 << 21, usize::MAX]),
        words in select(&[64, 5_000]),
    ) {
        let sprite = |(position, size, color)| Sprite { position, size, color };
        let all: Vec<_> = all.into_iter().map(sprite).collect();
        let [plain, cached] = [0, words].map(|words| {
            target.render(len, width, |canvas| {
                let mut cache = MaskCache::new(vec![!0; words]);
                let canvas = canvas.at_row(top).with_cache(&mut cache);
                let mut canvas = canvas.with_camera(Camera::new(offset, zoom));
                canvas.clear(Color::rgba(9, 99, 199, 50));
                canvas.draw(&batch(shape, blend, &all));
            })
        });
        prop_assert_eq!(plain, cached);
    }

    #[test]
    fn any_camera_maps_its_corner(min in any_vec2(), max in any_vec2(), at in any_vec2()) {
        let camera = Camera::fit(Rect { min, max }, at);
        prop_assert!(camera.zoom() >= Fx::ZERO);
        prop_assert_eq!(camera.to_screen(camera.offset()), Vec2::ZERO);
        prop_assert_eq!(camera.to_world(Vec2::ZERO), camera.offset());
        camera.to_world(camera.to_screen(at));
    }

    #[test]
    fn any_clock_bounds_its_ticks(
        tick_rate in prop_oneof![select(&[0, 1, u32::MAX]), any::<u32>()],
        frames in (number(0.0, 9.0), number(0.0, 9.0), prop::num::f64::ANY),
    ) {
        let mut clock = Clock::new(tick_rate);
        for seconds in [frames.0, frames.1, frames.2] {
            prop_assert!(clock.advance(seconds) <= tick_rate.div_ceil(4));
            prop_assert!((Fx::ZERO..Fx::ONE).contains(&clock.fraction()));
        }
    }
}

#[test]
fn the_most_layers_emitters_and_keys_run() {
    let keys: Vec<_> = (0..64).map(|at| SizeKey::new(f64::from(at) / 63.0, 1.0)).collect();
    let layers = [STILL.population(1).size_over_life(&keys); 64];
    let mut particles = start(Effect::new(&layers).emitters(10_000));
    while particles.fire((0, 0)).is_some() {}
    assert_eq!(census(&mut particles, 2), [640_000; 2]);
}

#[test]
fn the_highest_rates_cost_only_what_fits_and_count_the_rest() {
    for choice in [WhenFull::DropNew, WhenFull::ReplaceOldest] {
        let layer = STILL.life_forever().capacity(1).when_full(choice);
        assert_eq!(play_at(layer.rate(1e7), 1, 1_000).dropped(), 10_000_000_000 - 1);
        let batches = layer.burst(1 << 24).every(0.001);
        assert_eq!(play_at(batches, 1, 1_000).dropped(), (1_000_000 << 24) - 1);
    }
}
