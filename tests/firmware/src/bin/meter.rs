//! Counts what steps and frames cost, and prints lines of a name, SysTick counts, and how many
//! particles or frames they were for. It needs 1 MB of RAM, for a whole frame and for `fountain`.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::convert::Infallible;
use core::hint::black_box;

use cortex_m_rt::entry;
use cortex_m_semihosting::hprintln;
use embedded_graphics_core::geometry::Size;
use pyrotick::compiled::Compiled;
use pyrotick::{
    Area, Blend, Canvas, Collider, Color, Curve, CurveKey, Effect, Force, Layer, Leds, MaskCache,
    Particles, Property, Screen, Shape, Stateless, Texture,
};
use pyrotick_firmware::measuring::{count, start_counting};
use pyrotick_firmware::{CROWD, SIDE, exit};
use pyrotick_scenes::{FIREWORKS, FOUNTAIN, RADIAL};

type Running<'a> = Particles<&'a Effect<'a>, &'a mut [u32]>;

const TICKS: usize = 60;
const FADING: &[CurveKey] = &[CurveKey::new(0.0, 1.0), CurveKey::new(1.0, 0.2)];

#[entry]
fn main() -> ! {
    start_counting();
    let mut block = [0; FOUNTAIN.words()];
    for (name, effect, is_drawn) in [
        ("radial", RADIAL.frame(240, 240), true),
        ("fireworks", FIREWORKS.frame(240, 240), true),
        ("fountain", FOUNTAIN, false),
    ] {
        let mut particles = Particles::new(&effect, &mut block[..]).expect("a valid effect");
        particles.fire(effect.origin_point());
        // Until as many die as are born.
        (0..240).for_each(|_| _ = particles.step());
        let (mut counts, mut stepped) = (0, 0);
        for _ in 0..TICKS {
            counts += count(&mut || _ = particles.step());
            stepped += particles.len();
        }
        hprintln!("{}_step {} {}", name, counts, stepped);
        if is_drawn {
            measure_frames(name, &mut particles, TICKS);
        }
    }
    measure_looks(&mut block);
    measure_crowd();
    black_box(other_features as fn(&mut Running));
    exit(true)
}

fn measure_crowd() {
    let show = Stateless::new(&CROWD, [0; CROWD.stateless_words()]).expect("it has a closed form");
    let mut whole = [0; SIDE * SIDE];
    let counts = count(&mut || {
        let mut canvas = Canvas::rgb565(&mut whole, SIDE);
        canvas.clear(Color::BLACK);
        canvas.draw(&show.at_tick(3_600 * 60));
    });
    hprintln!("crowd_one_pass {} 1", counts);
}

/// 100 particles in each of these looks, at tick 60.
fn measure_looks(block: &mut [u32]) {
    const DISCS: Layer = Layer::new().population(100).life(2.0).speed_between(10.0, 50.0).size(4.0);
    const TEXELS: [u32; Texture::words(4, 4)] = [0xc0_80_a0_c0; Texture::words(4, 4)];
    const TEXTURE: Texture = Texture::new(4, 4, &TEXELS);
    const SPINNING: Layer = DISCS.spin(90.0);
    static LOOKS: [(&str, Effect); 8] = [
        ("discs", Effect::new(&[DISCS])),
        ("squares", Effect::new(&[SPINNING.shape(Shape::SQUARE)])),
        ("trails", Effect::new(&[DISCS.trail(0.3, 1.0, 8)])),
        ("stars", Effect::new(&[SPINNING.shape(Shape::STAR)])),
        ("textures", Effect::new(&[SPINNING.shape(Shape::texture(&TEXTURE))])),
        ("streaks", Effect::new(&[DISCS.shape(Shape::STREAK).blend(Blend::ADD)])),
        ("glows", Effect::new(&[DISCS.glow(3.0, 0.3)])),
        ("curves", Effect::new(&[DISCS.curves(&[Curve::over_life(Property::Opacity, FADING)])])),
    ];
    for (name, effect) in &LOOKS {
        let effect = effect.frame(240, 240);
        let mut particles = Particles::new(&effect, &mut *block).expect("a valid effect");
        particles.fire((120, 120));
        (0..59).for_each(|_| _ = particles.step());
        assert!(particles.len() == 100);
        measure_frames(name, &mut particles, 1);
    }
}

/// Steps that many `frames`, and draws each in three ways. The first that a screen sends covers the display.
fn measure_frames(name: &str, particles: &mut Running, frames: usize) {
    let (mut whole, mut strip) = ([0_u16; SIDE * SIDE], [0; SIDE * 8]);
    let mut screen = Screen::with_buffer(particles.effect(), &mut strip);
    let (mut one_pass, mut strips, mut sent) = (0, 0, 0);
    for _ in 0..frames {
        particles.step();
        let mut draw_in = |rows: usize| {
            count(&mut || {
                for (index, band) in whole.chunks_mut(rows * SIDE).enumerate() {
                    let mut canvas = Canvas::rgb565(band, SIDE).at_row(index * rows);
                    canvas.clear(Color::BLACK);
                    canvas.draw(particles);
                    black_box(band);
                }
            })
        };
        one_pass += draw_in(SIDE);
        strips += draw_in(8);
        sent += count(&mut || {
            let Ok(_) = screen.send(particles, Size::new_equal(SIDE as u32), |strip, bytes| {
                black_box((strip, bytes));
                Ok::<(), Infallible>(())
            });
        });
    }
    for (what, counts) in [("one_pass", one_pass), ("strips", strips), ("screen", sent)] {
        hprintln!("{}_{} {} {}", name, what, counts, frames);
    }
}

/// Links what `minimal` must not, which shows that the search for it there would find it.
fn other_features(particles: &mut Running) {
    const LAYER: Layer = Layer::new().depth(2.0).shape(Shape::SQUARE);
    const CURVES: &[Curve] =
        &[Curve::over_life(Property::Speed, FADING), Curve::over_time(Property::Size, FADING)];
    const LAYERS: &[Layer] = &[
        LAYER
            .area(Area::line(1.0, 1.0))
            .name("parent")
            .colliders(&[Collider::circle(0.0, 0.0, 1.0)]),
        LAYER.area(Area::rectangle(1.0, 1.0)).parent("parent").forces(&[Force::sway(1.0, 1.0)]),
        LAYER
            .area(Area::disc(1.0))
            .align()
            .trail(1.0, 1.0, 3)
            .glow(2.0, 1.0)
            .local_space()
            .whole_ticks(),
        LAYER
            .total(1)
            .cycle(1.0)
            .curves(CURVES)
            .even()
            .bounds(0.0, 0.0, 1.0, 1.0)
            .wrap()
            .collide(1.0, 0.0, 0.0),
        LAYER.bounds(0.0, 0.0, 1.0, 1.0).grains(1.0),
        LAYER.report().beam(0.0, 0).oldest_on_top().hue_variance(1.0),
    ];
    black_box(&const { Effect::new(LAYERS) });
    particles.set_gravity(black_box((0.5, 0.5)));
    let mut cache = MaskCache::new([0; 256]);
    black_box(Canvas::xrgb(&mut [0], 1).with_cache(&mut cache));
    black_box(Canvas::rgba(&mut [0; 4], 1));
    black_box(Leds::<1>::new(&RADIAL)).draw(particles);
    _ = black_box(Compiled::new as fn(_) -> _);
    _ = black_box(particles.restore(black_box(&[])));
}
