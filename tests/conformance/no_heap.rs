use std::hint::black_box;

use allocation_counter::measure;
use pyrotick::{Canvas, Color, MaskCache, Particles};
use pyrotick_player::{Options, Player, Source};
use pyrotick_scenes::EFFECTS;

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(vec![0_u8; 9]))).count_total, 1);
}

#[test]
fn building_stepping_and_drawing_allocate_nothing() {
    let (mut xrgb, mut rgba, mut rgb565) =
        (vec![0; 800 * 600], vec![0; 4 * 800 * 600], vec![0; 800 * 600]);
    let mut scratch = vec![0; 1 << 16];
    for built_in in EFFECTS {
        let mut block = vec![0; built_in.effect.words()];
        let heap = measure(|| {
            let mut masks = MaskCache::new(&mut scratch[..]);
            let mut particles = Particles::new(built_in.effect, &mut block[..]).unwrap();
            particles.fire(built_in.effect.origin_point());
            (0..30).for_each(|_| _ = particles.advance(0.02));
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
fn reloading_an_effect_a_thousand_times_leaks_nothing() {
    let text = include_bytes!("../fixtures/v1/every-key.toml");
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
