//! Tells the linker about the chip's memory.

fn main() {
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    // Leave the rest out of your copy. It gives 1 MB of RAM to what measures, unless that is an effect for LEDs.
    println!("cargo::rerun-if-env-changed=EFFECT");
    let is_for_leds = std::env::var("EFFECT").ok().is_none_or(|name| name.starts_with("led-"));
    for program in ["meter"].into_iter().chain((!is_for_leds).then_some("showcase")) {
        println!("cargo::rustc-link-arg-bin={program}=--defsym=_ram_bytes=0x100000");
    }
}
