//! Tells the source whether this build is for the least size. Larger helpers of kernels are then not forced inline.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(smallest)");
    // Anywhere else a kernel runs on vectors, which it can only do with its helpers inlined.
    let is = |name, value| std::env::var(name).is_ok_and(|own| own == value);
    if is("OPT_LEVEL", "z") && is("CARGO_CFG_TARGET_OS", "none") {
        println!("cargo::rustc-cfg=smallest");
    }
}
