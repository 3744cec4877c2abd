//! Every rich feature at the ends of its range, together: no panic with overflow checks on, and no hang.

use proptest::prelude::*;
use pyrotick::*;

use crate::rig::*;

static TEXELS: [u32; 6] = [u32::MAX; 6];
static BOOK: Texture = Texture::new(2, 1, &TEXELS).pivot(99.0, -99.0);
const FAR: &[Vec2] =
    &[Vec2::new(-8e3, 8e3), Vec2::new(8e3, -8e3), Vec2::new(8e3, -8e3), Vec2::new(-8e3, 0.0)];
const FORCES: &[Force] = &[
    Force::radial(-3e4, 3e4),
    Force::tangential(3e4, 3e4),
    Force::attractor(32e3, -32e3, -3e4, 1.0),
    Force::attractor(0.0, 0.0, 3e4, f64::INFINITY),
    Force::vortex(-32e3, 32e3, 1e4, f64::INFINITY),
    Force::orbit([-1e4, 1e4], [-8e3, 8e3], Some([-8e3, 8e3]), 1.0),
    Force::turbulence(3e4, 1.0, 60.0),
    Force::gusts(-6e3, 6e3, 60.0),
    Force::sway(4e3, 60.0),
    Force::speed_limit(0.0),
    Force::path(FAR),
    Force::bezier(FAR),
];
const WALLS: &[Collider] = &[
    Collider::line(-32e3, -32e3, 32e3, 32e3).bounce(1.0, 0.0),
    Collider::line(5.0, 5.0, 5.0, 5.0),
    Collider::rectangle(-32e3, 9.0, 32e3, 32e3).stick(),
    Collider::circle(0.0, -16e3, 15_990.0).die(),
    Collider::circle(0.0, 0.0, 32e3),
];

fn with(layer: Layer<'static>, feature: usize) -> Layer<'static> {
    match feature {
        0..12 => layer.forces(&FORCES[feature..=feature]),
        12 => layer.forces(FORCES),
        13 => layer.colliders(WALLS),
        14 => {
            layer.speed_between(-6e3, 6e3).area(Area::rectangle(32e3, 32e3)).inherit_velocity(-10.0)
        }
        15 => layer.size_between(0.0, 2e3).size_variance(2e3).size_end(0.0).size_end_variance(4e3),
        16 => layer.glow(1e3, 1.0).twinkle(1.0, 60.0),
        17 => layer.trail(3_600.0, 1e3, 32),
        18 => layer.trail(0.001, 0.0, 3),
        19 => layer
            .rotation_between(-16e3, 16e3)
            .rotation_end_between(-16e3, 16e3)
            .spin_between(-1e4, 1e4),
        20 => layer
            .tumble(1e4)
            .deform(1.0, 1.0)
            .mirror()
            .aspect(100.0)
            .stretch(4.0)
            .rotation_from_direction(),
        21 => {
            layer.shape(Shape::texture(&BOOK)).flipbook(Flipbook::rate(1e3)).blend(Blend::MULTIPLY)
        }
        22 => layer.life_between(0.0, 3_600.0).life_variance(3_600.0),
        23 => layer.life(0.03).gravity(3e4, -3e4).drag(1e3),
        24 => layer
            .gradient(&[Color::WHITE])
            .color_variance(Color::WHITE)
            .color_end(Color::BLACK)
            .depth_between(1.0, 100.0),
        25 => layer.when_full(WhenFull::ReplaceOldest),
        26 => layer.burst(16_777_216).every(0.001),
        _ => layer.rate(1e7),
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn no_mix_of_rich_features_panics(
        features in prop::array::uniform2(prop::collection::vec(0..28_usize, 0..5)),
        (tick_rate, capacity) in (prop::sample::select(&[1, 60, 1_000]), prop::sample::select(&[0, 1, 19])),
        (is_local, is_child_a_burst) in any::<(bool, bool)>(),
        calls in prop::collection::vec((0..9, prop::sample::select(&[Fx::MIN, Fx::ZERO, Fx::ONE, Fx::MAX])), 14),
    ) {
        let parent = Layer::new().name("parent").rate(600.0).capacity(capacity);
        let child = parent.name("child").parent("parent").inherit_color();
        let [parent, child] = [if is_local { parent.local_space() } else { parent }, if is_child_a_burst { child.burst(9) } else { child }];
        let layers = [(parent, &features[0]), (child, &features[1])].map(|(layer, all)| all.iter().copied().fold(layer, with));
        let effect = Effect::new(&layers).adjustable().emitters(2);
        let mut particles = match Particles::with_tick_rate(effect, vec![7; effect.words()], tick_rate) {
            Ok(particles) => particles,
            Err(error) => {
                let is_expected = matches!(error, Error::Setting { problem: Problem::TooFast | Problem::Needs("burst"), .. });
                prop_assert!(is_expected, "{error}");
                return Ok(());
            }
        };
        let emitter = particles.fire((0, 0)).unwrap();
        for (call, number) in calls {
            match call {
                0 => _ = particles.move_to(emitter, (number, -number)),
                1 => _ = particles.set_rate_factor(emitter, number) & particles.set_scale(emitter, number),
                2 => particles.burst((number, number), u32::MAX),
                3 => shift_origin((number, 0), &mut [&mut particles]),
                4 => particles.set_wind((number, number)),
                5 => particles.set_gravity((number, number)),
                6 => Canvas::xrgb(&mut [0; 81], 9).draw(&particles.during_tick(0.3)),
                _ => _ = particles.fire((number, 0)),
            }
            particles.step();
            prop_assert!(particles.len() <= 2 * capacity as usize);
        }
    }
}
