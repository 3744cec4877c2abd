//! What the targets share.

use pyrotick::combat::{ActorKind, Battle, BulletKind, Rules, Team};
use pyrotick::script::{Program, Room, Script, Scripts};
use pyrotick::{AsEffect, Particles};
use pyrotick_formats::{EffectFile, Fit, PatternFile};

const KINDS: &[BulletKind] = &[BulletKind::new("bullet", Team::new(0))];
const TARGET: ActorKind = ActorKind::new("target", Team::new(1)).immortal();
const RULES: Rules = Rules::new(KINDS, &[TARGET]).bullets(24).actors(1).events(8);
const ROOM: Room = Room::new().scripts(12).depth(12).budget(200);

/// Compiles and plays a file. A bad one has to be blamed on a place in it, which the validator's
/// refusal of the compiler's own bytecode is not.
pub fn compile_and_play(bytes: &[u8]) {
    match PatternFile::parse("file", bytes) {
        Ok(file) => play(file.program()),
        Err(error) => assert!(error.place().is_some(), "{error}"),
    }
}

/// Runs `program` in small pools, and sees that it runs the same again from a snapshot.
pub fn play(program: Program<'_>) {
    let mut battle = Battle::new(RULES, [0; RULES.words()]).unwrap();
    let mut scripts = Scripts::new([Script::new(program, KINDS)], ROOM, [0; ROOM.words()]).unwrap();
    battle.spawn(&TARGET, (400, 310));
    scripts.start(0, (400, 300));
    (0..6).for_each(|_| _ = scripts.step(&mut battle));

    let mut snapshot = [0; ROOM.snapshot_words()];
    scripts.save(&mut snapshot).unwrap();
    let [first, second] = [battle.clone(), battle].map(|mut battle| {
        (0..6).for_each(|_| _ = scripts.step(&mut battle));
        let checksums = (battle.checksum(), scripts.checksum());
        scripts.restore(&snapshot).unwrap();
        checksums
    });
    assert_eq!(first, second);
}

/// Sees that the TOML written for `file` is the same effect, and runs it in a small pool.
pub fn rewrite_and_play(file: &EffectFile) {
    let mut small = Fit::default();
    (small.capacity, small.emitters) = (Some(64), Some(1));
    small.flip_y = file.can_flip();
    let small = file.fitted(&small).ok();
    for file in [file].into_iter().chain(&small) {
        let again = EffectFile::parse("again", file.to_toml().as_bytes()).unwrap();
        assert_eq!(again.as_effect(), file.as_effect());
    }
    // A minute of prewarming is valid, but would leave little time for other inputs.
    if let Some(file) = small.filter(|file| !file.to_toml().contains("prewarm")) {
        let mut particles = Particles::new(file.clone(), file.block()).unwrap();
        particles.fire((400, 300));
        (0..4).for_each(|_| _ = particles.step());
    }
}
