//! Every feature at the ends of its range, together: no panic with overflow checks on, and no hang.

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
    Force::seek(0.0, 0.0).release(0.0),
    Force::seek_birthplace(1.0, 1.0),
];
const WALLS: &[Collider] = &[
    Collider::line(-32e3, -32e3, 32e3, 32e3).bounce(1.0, 0.0),
    Collider::line(5.0, 5.0, 5.0, 5.0),
    Collider::rectangle(-32e3, 9.0, 32e3, 32e3).stick(),
    Collider::circle(0.0, -16e3, 15_990.0).die(),
    Collider::circle(0.0, 0.0, 32e3),
    Collider::world(),
    Collider::floor(-32e3, 32e3),
];

const WILD: &[CurveKey] =
    &[CurveKey::new(0.0, 0.0), CurveKey::new(0.0, 1.0), CurveKey::new(1.0, 0.0)];
const MAP: TileMap = TileMap::new(&[1, 0, 1, 0, 0, 1, 1], 3, 0.25).at(-0.3, -0.3);

/// Curves of these properties, between the ends of their ranges.
fn curves(
    constructor: fn(Property, &'static [CurveKey]) -> Curve<'static>,
    properties: &[Property],
) -> &'static [Curve<'static>] {
    let curve = |&property: &Property| {
        let (min, max) = (property.limit().min(), property.limit().max());
        constructor(property, WILD).between([min, max], [max, max])
    };
    Vec::from_iter(properties.iter().map(curve)).leak()
}

const FEATURES: &[fn(Layer<'static>) -> Layer<'static>] = &[
    |it| it.forces(FORCES),
    |it| it.colliders(WALLS),
    |it| it.speed_between(-6e3, 6e3).area(Area::rectangle(32e3, 32e3)).inherit_velocity(-10.0),
    |it| it.size_between(0.0, 2e3).size_variance(2e3).size_end(0.0).size_end_variance(4e3),
    |it| it.glow(1e3, 1.0).twinkle(1.0, 60.0),
    |it| it.trail(3_600.0, 1e3, 32),
    |it| it.trail(0.001, 0.0, 3),
    |it| it.rotation_between(-16e3, 16e3).rotation_end_between(-16e3, 16e3).spin_between(-1e4, 1e4),
    |it| {
        it.tumble(1e4)
            .deform(1.0, 1.0)
            .mirror()
            .aspect(100.0)
            .stretch(4.0)
            .rotation_from_direction()
    },
    |it| it.shape(Shape::texture(&BOOK)).flipbook(Flipbook::rate(1e3)).blend(Blend::MULTIPLY),
    |it| it.life_between(0.0, 3_600.0).life_variance(3_600.0),
    |it| it.life(0.03).gravity(3e4, -3e4).drag(1e3),
    |it| {
        it.gradient(&[Color::WHITE])
            .color_variance(Color::WHITE)
            .color_end(Color::BLACK)
            .depth_between(1.0, 100.0)
    },
    |it| it.when_full(WhenFull::ReplaceOldest),
    |it| it.burst(16_777_216).every(0.001),
    |it| it.rate(1e7),
    |it| {
        use Property::*;
        it.wind(-6e3, 6e3).curves(curves(
            Curve::over_life,
            &[Speed, Direction, Gravity, Drag, Wind, WindX, WindY],
        ))
    },
    |it| {
        use Property::*;
        it.forces(FORCES).curves(curves(
            Curve::over_life,
            &[Radial, Tangential, Attractor, Vortex, Turbulence, Gusts, Sway],
        ))
    },
    |it| {
        use Property::*;
        it.spin(1e4)
            .curves(curves(Curve::over_life, &[Size, Width, Aspect, Rotation, Spin, Opacity]))
    },
    |it| {
        use Property::*;
        it.cycle(0.001)
            .curves(curves(Curve::over_time, &[Life, Speed, Size, Direction, Area, AreaX, AreaY]))
    },
    |it| it.cycle(3_600.0).curves(curves(Curve::over_time, &[Property::Rate])),
    |it| it.cycle(0.001).rate(1e5).curves(curves(Curve::over_time, &[Property::Rate])),
    |it| it.rate_over_distance(particles::limits::DENSITY.max()),
    |it| it.total(30),
    |it| it.first_burst(16_777_216).alive(16_777_216, 16_777_216).whole_ticks(),
    |it| it.alive(3, 5).cycle(0.001).pause(0.002).delay_between(0.0, 0.004),
    |it| it.life(3_600.0).gravity(3e4, 0.0).spin(1e4).start_age_between(0.0, 3_600.0),
    |it| it.start_age(3_600.0).cycle(1.0).curves(curves(Curve::over_time, &[Property::StartAge])),
    |it| it.even().launch(Aim::Inward).polyline(FAR),
    |it| it.even().launch(Aim::Outward).area(Area::ellipse_edge(32e3, 0.0)).arc(-720.0, 720.0),
    |it| it.area_image(&BOOK, particles::limits::TEXEL.max()).texel_color().hue_variance(180.0),
    |it| it.forces_from_target().emit_from_target().game_force(255).report(),
    |it| it.collide(particles::limits::PARTICLE_RADIUS.max(), 1.0, 1.0),
    |it| it.collide(particles::limits::PARTICLE_RADIUS.min(), 0.0, 0.0),
    |it| it.bounds(0.0, -32e3, 0.0, 32e3).wrap(),
    |it| it.bounds(-32e3, -32e3, 32e3, 32e3).grains(4096.0),
    |it| it.bounds(0.0, 0.0, 0.06, 0.001).grains(0.001),
    |it| it.ribbon(),
    |it| it.beam(1.0, 2),
    |it| it.oldest_on_top().shape(Shape::ring(0.01)),
];

/// Each force alone counts as a feature too.
fn with(layer: Layer<'static>, feature: usize) -> Layer<'static> {
    match feature.checked_sub(FORCES.len()) {
        Some(index) => FEATURES[index](layer),
        None => layer.forces(&FORCES[feature..=feature]),
    }
}

proptest! {
    #![proptest_config(seeded(900))]

    #[test]
    fn no_mix_of_features_panics_or_leaves_state_out_of_a_snapshot(
        features in prop::array::uniform2(prop::collection::vec(0..FORCES.len() + FEATURES.len(), 0..5)),
        (tick_rate, capacity) in (prop::sample::select(&[1, 60, 1_000]), prop::sample::select(&[0, 1, 19])),
        (is_local, is_child_a_burst, is_aimed, is_pixelated) in any::<(bool, bool, bool, bool)>(),
        calls in prop::collection::vec((0..11, prop::sample::select(&[Fx::MIN, Fx::ZERO, Fx::ONE, Fx::MAX])), 14),
    ) {
        let parent = Layer::new().name("parent").rate(600.0).capacity(capacity);
        let child = parent.name("child").parent("parent").inherit_color();
        let [parent, child] = [if is_local { parent.local_space() } else { parent }, if is_child_a_burst { child.burst(9) } else { child }];
        let layers = [(parent, &features[0]), (child, &features[1])].map(|(layer, all)| all.iter().copied().fold(layer, with));
        let effect = Effect::new(&layers).adjustable().emitters(2).tiles(&MAP).events(3);
        let effect = if is_aimed { effect.aimed() } else { effect };
        let effect = if is_pixelated { effect.pixelated() } else { effect };
        let reversed = [layers[0].oldest_on_top().trail(1.0, 1.0, 4), Layer::new().capacity(5).beam(0.0, 0)];
        let other = Effect::new(&reversed).emitters(1);
        let mut particles = match Particles::with_tick_rate(effect, vec![7; effect.words()], tick_rate) {
            Ok(particles) => particles,
            Err(error) => {
                let is_expected = matches!(error, Error::Setting { problem: Problem::TooFast | Problem::Needs(_) | Problem::Clashes(_), .. } | Error::Setting { name: "arc" | "delay" | "life_over_time" | "rate_over_time", .. });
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
                7 => _ = particles.set_target(emitter, (-number, number)) & particles.set_speed_factor(emitter, number),
                8 => if let Ok(mut changed) = particles.retuned(other, vec![7; other.words()]) {
                    changed.step();
                    Canvas::xrgb(&mut [0; 81], 9).draw(&changed);
                },
                _ => _ = particles.fire((number, 0)),
            }
            let force = |run: &mut ParticleRun<'_>| (0..run.len()).for_each(|at| run.accelerate(at, (number, run.velocity(at).x)));
            let world = World::new().colliders(WALLS).force(&force);
            let mut snapshot = vec![0; particles.snapshot_len()];
            particles.save(&mut snapshot).unwrap();
            let mut copy = start_at(effect, tick_rate);
            copy.restore(&snapshot).unwrap();
            particles.step_in(&world);
            copy.step_in(&world);
            prop_assert_eq!(copy.checksum(), particles.checksum());
            prop_assert!(copy.events().eq(particles.events()));
            prop_assert!(particles.len() <= 2 * capacity as usize);
        }
    }
}
