//! Any bytes as bytecode: as they are, behind a valid head, and as changes to a real program.

#![no_main]

use pyrotick::script::Program;
use pyrotick_scenes::patterns::WILLOW;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let headed = [b"PyB\x01\x01\0\0\0\x0c\0\0\x80", bytes, &[0]].concat();
    let mut changed = WILLOW.as_bytes().to_vec();
    for &[low, high, byte] in bytes.as_chunks().0 {
        changed[usize::from(u16::from_le_bytes([low, high])) % WILLOW.as_bytes().len()] = byte;
    }
    [bytes, &headed, &changed].into_iter().flat_map(Program::new).for_each(fuzz::play);
});
