//! Any bytes as a compiled file: as they are, through a receiver, and with their checksums made right, so that the
//! fuzzer gets past those. What loads is played if it is small, and has to compile to the same again.

#![no_main]

use pyrotick::compiled::{Compiled, Kind, Receiver, Storage, writing};
use pyrotick::{AsEffect, Canvas, Leds, Particles, Wiring};
use pyrotick_formats::{EffectFile, RulesFile};
use pyrotick_player::{Input, Options, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Source::parse("file.ptk", bytes);
    let mut receiver = Receiver::<256>::new();
    bytes.iter().take(600).for_each(|&byte| _ = receiver.push(byte));
    receiver.fall_silent();

    let Some((header, body)) = bytes.split_first_chunk::<20>() else { return };
    let kind = [Kind::Effect, Kind::Rules, Kind::Pattern][usize::from(header[5]) % 3];
    let texel_bytes = u16::from_le_bytes([header[12], header[13]]).into();
    let sealed = [&writing::seal(kind, texel_bytes, body)[..], body].concat();
    _ = Compiled::new(&sealed)
        .and_then(|file| file.effect(&mut Storage::<2, 2, 8>::new()).map(drop));
    match Source::parse("file.ptk", &sealed) {
        Ok(Source::Effect(file)) => play_effect(&file),
        Ok(Source::Rules(file)) => play_rules(file),
        Ok(Source::Pattern(file)) => fuzz::play(file.program()),
        _ => {}
    }
});

fn play_effect(file: &EffectFile) {
    let again = EffectFile::parse("again", file.compile().bytes()).unwrap();
    assert_eq!(again.as_effect(), file.as_effect());
    // A long prewarm is valid, but would leave little time for other inputs.
    let effect = file.as_effect().capacity(48).emitters(2).prewarm(0.2);
    let mut block = vec![0; effect.words()];
    let starts = effect.check_start(block.len(), 60);
    let particles = Particles::new(effect, &mut block[..]);
    assert_eq!(particles.as_ref().err(), starts.as_ref().err());
    let Ok(mut particles) = particles else { return };
    particles.fire(effect.origin_point());
    (0..8).for_each(|_| _ = particles.step());
    let mut leds = Leds::<8, 4>::new(&effect);
    leds.draw(&particles);
    leds.colors(Wiring::ROWS).count();
    let corner = pyrotick::Camera::new(effect.origin_point() - (8, 8), 1);
    Canvas::xrgb(&mut [0; 16 * 16], 16).with_camera(corner).draw(&particles.during_tick(0.5));
}

fn play_rules(file: RulesFile) {
    use pyrotick::combat::AsRules;

    let effects = file
        .effects()
        .iter()
        .map(|it| it.as_effect().words() as u64 + it.as_effect().prewarm_cost());
    if (file.as_rules().words() + file.room().words()) as u64 + effects.sum::<u64>() < 1 << 18
        && let Ok(mut scene) = Source::Rules(file).start(&Options::default())
    {
        (0..20).for_each(|_| scene.step(&Input::default()));
        scene.draw(&mut Canvas::xrgb(&mut [0; 64 * 64], 64).at_column(300).at_row(100), 1.into());
    }
}
