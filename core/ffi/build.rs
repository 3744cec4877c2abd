//! Names the shared library inside itself. Without that, a program would look for it where it was linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android" | "freebsd") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libpyrotick.so")
        }
        Ok("macos") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libpyrotick.dylib")
        }
        _ => {}
    }
}
