//! Any bytes as a replay: as they are, and with the length and the CRC that let them be read.

#![no_main]

use pyrotick_player::Replay;

/// Longer replays are only read, as playing them would take all the time.
const MOST_TICKS: u64 = 60;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A signature, the length, a version and the stage's name.
    let mut sealed = Replay::default().to_bytes();
    sealed.truncate(17 + usize::from(sealed[16]));
    sealed.extend(bytes);
    let length = sealed.len() as u32 + 4;
    sealed[8..12].copy_from_slice(&length.to_le_bytes());
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());

    for file in [bytes, &sealed] {
        Replay::is_meant("file", file);
        if let Ok(replay) = Replay::parse("file", file) {
            assert_eq!(Replay::parse("file", &replay.to_bytes()).as_ref(), Ok(&replay));
            if replay.ticks() <= MOST_TICKS {
                _ = replay.check("file");
            }
        }
    }
});
