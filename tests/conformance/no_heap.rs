use std::hint::black_box;

use allocation_counter::measure;
use pyrotick::compiled::{Compiled, Receiver, Storage};
use pyrotick::display::PowerLimit;
use pyrotick::{Canvas, Color, Fx, Leds, MaskCache, Particles, Wiring};
use pyrotick_player::{Options, Player, Source};
use pyrotick_scenes::EFFECTS;
use pyrotick_scenes::arena::{self, Arena};
use pyrotick_scenes::shooter::{self, Shooter};

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(vec![0_u8; 9]))).count_total, 1);
}

#[test]
fn loading_a_compiled_file_and_lighting_leds_allocate_nothing() {
    let files = ["coins", "arena", "lotus"].map(|name| {
        let ptk = Source::built_in(name).unwrap().compile(&Options::default()).unwrap();
        ptk.bytes().to_vec()
    });
    let (mut block, mut receiver) = (vec![0; 1 << 16], Box::new(Receiver::<{ 1 << 16 }>::new()));
    let heap = measure(|| {
        let (mut for_effect, mut for_rules) =
            (Storage::<8, 8, 32>::new(), Storage::<32, 32, 99, 32, 64>::new());
        black_box(Compiled::new(&files[1]).unwrap().rules(&mut for_rules).unwrap());
        black_box(Compiled::new(&files[2]).unwrap().pattern().unwrap());
        let (last, others) = files[0].split_last().unwrap();
        others.iter().for_each(|&byte| assert!(receiver.push(byte).is_none()));
        let effect = receiver.push(*last).unwrap().unwrap().effect(&mut for_effect).unwrap();
        let mut particles = Particles::new(effect, &mut block[..]).unwrap();
        particles.fire(effect.origin_point());
        particles.advance(0.2);
        let mut leds = Leds::<32, 32>::new(&effect.leds(0.5, 0.5));
        leds.set_power_limit(PowerLimit::milliamps(1_100));
        leds.draw(&particles);
        black_box(leds.rgbw(Wiring::ROWS).last());
    });
    assert_eq!(heap.count_total, 0);
}

#[test]
fn building_stepping_and_drawing_allocate_nothing() {
    let (mut xrgb, mut rgba, mut rgb565) =
        (vec![0; 800 * 600], vec![0; 4 * 800 * 600], vec![0; 800 * 600]);
    let mut scratch = vec![0; 1 << 16];
    for built_in in EFFECTS {
        let [mut block, mut other] = [(); 2].map(|()| vec![0; built_in.effect.words()]);
        let heap = measure(|| {
            let mut masks = MaskCache::new(&mut scratch[..]);
            let mut particles = Particles::new(built_in.effect, &mut block[..]).unwrap();
            let emitter = particles.fire(built_in.effect.origin_point()).unwrap();
            for frame in 0..30 {
                particles.move_to(emitter, built_in.effect.origin_point() + (3 * frame, 0));
                particles.advance(0.02);
            }
            particles = particles.retuned(built_in.effect, &mut other[..]).unwrap();
            particles.burst((9, 9), 10);
            black_box(particles.checksum());
            for mut canvas in [
                Canvas::xrgb(&mut xrgb, 800).with_cache(&mut masks),
                Canvas::rgba(&mut rgba, 800),
                Canvas::rgb565(&mut rgb565, 800),
            ] {
                canvas.clear(Color::BLACK);
                canvas.draw(&particles);
            }
        });
        assert_eq!(heap.count_total, 0, "{}", built_in.name);
        assert!(xrgb.iter().any(|&pixel| pixel != 0), "{} drew nothing", built_in.name);
    }
}

#[test]
fn the_whole_game_allocates_nothing() {
    let (mut memory, mut pixels) = (vec![0; shooter::words(None)], vec![0; 960 * 540]);
    let mut snapshot = vec![0; 2 * memory.len()];
    let heap = measure(|| {
        let mut rest = &mut memory[..];
        let mut shooter = Shooter::new(None, |words| rest.split_off_mut(..words).unwrap()).unwrap();
        while !shooter.game().is_finished() {
            shooter.step(shooter.game().pilot());
            if shooter.game().tick().is_multiple_of(450) {
                Canvas::xrgb(&mut pixels, 960).draw(&shooter.picture(Fx::ONE, "caption"));
                shooter.save(&mut snapshot).unwrap();
                shooter.restore(&snapshot).unwrap();
            }
        }
    });
    assert_eq!(heap.count_total, 0);
    assert!(pixels.iter().any(|&pixel| pixel != 0));
}

#[test]
fn the_arena_allocates_nothing() {
    let (mut memory, mut pixels) = (vec![0; 60_000], vec![0; 960 * 540]);
    let heap = measure(|| {
        let mut rest = &mut memory[..];
        let mut arena = Arena::new(|words| rest.split_off_mut(..words).unwrap()).unwrap();
        (0..3_000).for_each(|_| arena.step(arena.pilot()));
        Canvas::xrgb(&mut pixels, 960).draw(&arena.picture(Fx::ONE));
    });
    assert_eq!(heap.count_total, 0);
    assert!(pixels.iter().any(|&pixel| pixel != 0));
}

#[test]
fn reloading_a_file_a_thousand_times_leaks_nothing() {
    assert_reloads_without_leaks(include_bytes!("../fixtures/v1/every-key.toml"));
    assert_reloads_without_leaks(arena::TOML.as_bytes());
}

fn assert_reloads_without_leaks(text: &[u8]) {
    let mut player = Player::new(Source::parse("file", text).unwrap(), Options::default()).unwrap();
    let mut reload = || {
        player.load(Source::parse("file", b"rate = oops"));
        player.load(Source::parse("file", text));
        player.advance(0.05);
    };
    reload();
    let heap = measure(|| (0..1_000).for_each(|_| reload()));
    assert!(heap.count_total > 1_000);
    assert_eq!((heap.count_current, heap.bytes_current), (0, 0));
}
