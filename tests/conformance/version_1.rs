//! What users stored with format version 1. Every later release has to open these files as they are.

#![expect(unreachable_pub, reason = "generated constants are public")]

use std::path::{Path, PathBuf};

use pyrotick::combat::{Battle, BulletKind, Rules, Team};
use pyrotick::script::{Program, Room, Script, Scripts};
use pyrotick::{AsEffect, Blend};
use pyrotick_formats::{EffectFile, PatternFile};
use pyrotick_player::Replay;

use crate::{run, start};

include!("../fixtures/v1/every-key.rs");
include!("../fixtures/v1/ring.rs");
include!("../fixtures/v1/textured.rs");

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1").join(name)
}

fn effect(name: &str) -> EffectFile {
    let file = EffectFile::open(stored(name)).unwrap();
    assert_eq!(file.warnings(), []);
    file
}

#[test]
fn effect_files_and_the_rust_that_was_made_of_them_are_still_the_same_effects() {
    assert_eq!(effect("every-key.toml").as_effect(), &EVERY_KEY);
    assert_eq!(effect("textured.toml").as_effect(), &TEXTURED);
}

#[test]
fn particle_designer_files_play_with_their_room_and_their_blend() {
    for (name, room, blend) in
        [("fountain.plist", 40, Blend::ADD), ("whirl.pex", 50, Blend::PREMULTIPLIED)]
    {
        let mut particles = start(effect(name));
        run(&mut particles, 30);
        let mut blends = Vec::new();
        pyrotick::Sprites::for_each_sprite(&particles, |look, _| blends.push(look.blend));
        blends.dedup();
        assert_eq!((particles.capacity(), blends), (room, vec![blend]), "{name}");
    }
}

#[test]
fn a_pattern_and_its_stored_bytecode_fire_what_the_file_says() {
    const SHOT: BulletKind = BulletKind::new("shot", Team::new(0));
    const RULES: Rules = Rules::new(&[SHOT], &[]);
    const ROOM: Room = Room::new();
    let play = |program: Program<'_>| {
        let script = Script::new(program, &[SHOT]);
        let mut scripts = Scripts::new([script], ROOM, vec![0; ROOM.words()]).unwrap();
        let mut battle = Battle::new(RULES, vec![0; RULES.words()]).unwrap();
        scripts.set_rank(0.5);
        scripts.start(0, (400, 300));
        let counts = [10, 35, 35].map(|ticks| {
            (0..ticks).for_each(|_| _ = scripts.step(&mut battle));
            battle.bullet_count()
        });
        // The ring, then a child of each, and then those alone.
        assert_eq!(counts, [12, 24, 12]);
        battle.checksum()
    };
    assert_eq!(play(RING), play(PatternFile::open(stored("ring.xml")).unwrap().program()));
}

#[test]
fn a_replay_of_the_whole_stage_plays_as_it_was_recorded() {
    let bytes = std::fs::read(stored("pilot.replay")).unwrap();
    let game = Replay::parse("pilot.replay", &bytes).unwrap().check("pilot.replay").unwrap();
    assert_eq!((game.tick(), game.score()), (12_301, 375_232));
}
