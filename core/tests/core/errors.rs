//! What starting a bad effect says.

use pyrotick::Problem;
use pyrotick::{Area, Color, ColorKey, Effect, Error, Layer, Particles, Shape, SizeKey};

use crate::rig::*;

const NEW: Layer = Layer::new();

fn refusal(effect: Effect<'_>, tick_rate: u32) -> Error {
    Particles::with_tick_rate(effect, vec![0; effect.words()], tick_rate).unwrap_err()
}

#[test]
fn a_message_names_the_layer_the_setting_and_the_mend() {
    let huge = [SizeKey::new(0.0, 500.0)];
    let late = [ColorKey::new(1.5, Color::WHITE)];
    let backwards = [SizeKey::new(0.6, 1.0), SizeKey::new(0.5, 1.0)];
    for (layer, message) in [
        (NEW.life(-1.0), "`life` is out of range; it must be from 0 to 3600 seconds"),
        (NEW.wind(0.0, 7e3), "`wind` is out of range; it must be from -6000 to 6000 px/s"),
        (NEW.drag(f64::NAN), "`drag` is NaN; give it a number"),
        (NEW.speed_between(2.0, 1.0), "`speed` runs backwards; put the smaller value first"),
        (NEW.every(1.0), "`every` does nothing without `burst`; add that"),
        (
            NEW.size_over_life(&backwards),
            "`size_over_life` runs backwards; put the smaller value first",
        ),
        (
            NEW.size_over_life(&huge).size(9.0),
            "`size_over_life` is out of range; it must be from 0 to 4000 px wide once multiplied by `size`",
        ),
        (
            NEW.color_over_life(&late),
            "`color_over_life` is out of range; it must be from 0 to 1 in the time of each key",
        ),
    ] {
        let error = refusal(Effect::new(&[NEW, layer, NEW.rate(-1.0)]), 60);
        assert_eq!(error.to_string(), format!("layer 2: {message}"));
    }
}

#[test]
fn every_number_of_a_layer_is_checked_under_its_own_name() {
    type Builder = fn(Layer<'static>, f64) -> Layer<'static>;
    let builders: [(&str, Builder); 20] = [
        ("rate", Layer::rate),
        ("every", Layer::every),
        ("delay", Layer::delay),
        ("duration", Layer::duration),
        ("life", Layer::life),
        ("direction", Layer::direction),
        ("speed", Layer::speed),
        ("velocity_x", Layer::velocity_x),
        ("velocity_y", Layer::velocity_y),
        ("drag", Layer::drag),
        ("depth", Layer::depth),
        ("size", Layer::size),
        ("offset", |layer, bad| layer.offset(bad, 0.0)),
        ("gravity", |layer, bad| layer.gravity(0.0, bad)),
        ("wind", |layer, bad| layer.wind(bad, 0.0)),
        ("bounds", |layer, bad| layer.bounds(0.0, 0.0, 1.0, bad)),
        ("area", |layer, bad| layer.area(Area::line(0.0, bad))),
        ("area", |layer, bad| layer.area(Area::rectangle(bad, 0.0))),
        ("area", |layer, bad| layer.area(Area::disc(bad))),
        ("shape", |layer, bad| layer.shape(Shape::rectangle(bad))),
    ];
    for (expected, builder) in builders {
        for bad in [f64::NAN, f64::NEG_INFINITY, -1e9, 1e9] {
            let error = refusal(effect(builder(NEW, bad)), 60);
            let is_named = matches!(error, Error::Setting { name, .. } if name == expected);
            assert!(is_named, "{expected} of {bad}: {error}");
        }
    }
}

#[test]
fn settings_of_the_whole_effect_are_checked_too() {
    let good = effect(NEW);
    for (bad, expected) in [
        (Effect::new(&[]), "layer"),
        (Effect::new(&[NEW; 65]), "layer"),
        (good.emitters(0), "emitters"),
        (good.capacity(Effect::MAX_CAPACITY + 1), "capacity"),
        (good.prewarm(61.0), "prewarm"),
        (good.frame(0, 600), "frame"),
        (good.origin(0.0, f64::NAN), "origin"),
        (effect(NEW.rate(1e7).life(3_600.0)), "capacity"),
    ] {
        let error = bad.validate().unwrap_err();
        assert!(matches!(error, Error::Setting { layer: None, name, .. } if name == expected));
        assert_eq!((refusal(bad, 60), bad.words(), bad.room()), (error, 0, 0));
    }
}

#[test]
fn a_tick_rate_must_be_in_range_and_fine_enough_for_the_motion() {
    for tick_rate in [0, 1_001, u32::MAX] {
        assert_eq!(
            refusal(effect(NEW), tick_rate).to_string(),
            "`tick_rate` is out of range; it must be from 1 to 1000 per second"
        );
    }
    for (layer, expected) in [
        (NEW.speed(1_001.0), "speed"),
        (NEW.velocity_y(-1_001.0), "velocity_y"),
        (NEW.wind(1_001.0, 0.0), "wind"),
        (NEW.gravity(0.0, 2_701.0), "gravity"),
    ] {
        let Error::Setting { name, problem, .. } = refusal(effect(layer), 10) else { panic!() };
        assert_eq!((name, problem), (expected, Problem::TooFast));
        assert_eq!(start_at(effect(layer), 11).tick_rate(), 11);
    }
}

#[test]
fn too_small_a_block_is_told_the_size_that_it_needs() {
    let needed = effect(NEW).words();
    for given in [0, needed - 1] {
        assert_eq!(
            Particles::new(effect(NEW), vec![0; given]).unwrap_err().to_string(),
            format!("this needs a block of {needed} words, but was given {given}")
        );
    }
}
