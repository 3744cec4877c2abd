//! Prints the vector path, and then a line of hashes for each built-in scene.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod report;

/// The words for a scene's state, for a band of its picture, and for masks. They differ between
/// targets, which shows that neither bands nor the cache change a pixel.
const ROOM: [usize; 3] = if cfg!(small_board) {
    [1_900, 800, 0]
} else if cfg!(target_os = "none") {
    [600_000, 100_000, 0]
} else {
    [600_000, 1 << 20, 1 << 16]
};
const WORDS: usize = ROOM[0] + ROOM[1] + ROOM[2];

#[cfg(not(any(target_os = "none", target_arch = "wasm32")))]
fn main() {
    let mut text = String::new();
    report::write(&mut text, &mut vec![0; WORDS]).unwrap();
    print!("{text}");
}

#[cfg(target_arch = "wasm32")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn put(byte: u8);
    }
    let mut text = String::new();
    report::write(&mut text, &mut vec![0; WORDS]).unwrap();
    text.bytes().for_each(|byte| put(byte));
}

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn main() -> ! {
    use cortex_m_semihosting::{debug, hio};
    use {cortex_m as _, panic_semihosting as _};

    report::write(&mut hio::hstdout().unwrap(), &mut [0; WORDS]).unwrap();
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
