//! Tells the linker about the chip's memory.

fn main() {
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    // Leave this line out of your copy, with `meter`.
    println!("cargo::rustc-link-arg-bin=meter=--defsym=_stack_start=0x20100000");
}
