//! Gives the boards their memory maps.

use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(small_board)");
    let (flash, ram) = match env::var("TARGET").unwrap().as_str() {
        "thumbv6m-none-eabi" => {
            println!("cargo::rustc-cfg=small_board");
            ("320K", "18K")
        }
        "thumbv7em-none-eabihf" => ("4M", "4M"),
        _ => return,
    };
    let out = env::var("OUT_DIR").unwrap();
    let map = format!(
        "MEMORY {{ FLASH : ORIGIN = 0, LENGTH = {flash}\nRAM : ORIGIN = 0x20000000, LENGTH = {ram} }}"
    );
    fs::write(format!("{out}/memory.x"), map).unwrap();
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=-Tlink.x");
}
