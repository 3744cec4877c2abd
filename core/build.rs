//! Tells the source whether this build is for the least size. Larger helpers of kernels are then not forced inline.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(smallest)");
    // A kernel can only run on vectors with its helpers inlined.
    let is = |name, value| std::env::var(name).is_ok_and(|own| own == value);
    let has_vectors = is("CARGO_FEATURE_SIMD", "1") && !is("CARGO_CFG_TARGET_OS", "none");
    if is("OPT_LEVEL", "z") && !has_vectors {
        println!("cargo::rustc-cfg=smallest");
    }
}
