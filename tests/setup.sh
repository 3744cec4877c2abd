# Sourced by the scripts that need more than Rust and a C compiler. They run from the repository's root.
# shellcheck shell=bash

TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
TESTS_DIR=$PWD/tests
CACHE_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/pyrotick

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs those of the Debian packages that are missing.
need_packages() {
    command -v dpkg-query >/dev/null || {
        echo "note: this is not Debian, so install these yourself: $*" >&2
        return
    }
    local package missing=() as_root=()
    for package; do
        dpkg-query -Wf '${Status}' "$package" 2>/dev/null | grep -q ' installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qqy --no-install-recommends "${missing[@]}" >&2 || fail "cannot install ${missing[*]}"
}

# `linted CARGO_BUILD...` has Clippy lint a workspace's own crates as they are built. That shares the
# dependencies with other builds, where `cargo clippy` would go through them all once more.
linted() {
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings "$@"
}

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# `cross TARGET COMMAND ARGUMENTS...` is cargo for another target. It takes a target that is already
# installed, else conda-forge's Rust where there is micromamba, else rustup's target.
cross() (
    local target=$1 command=$2 from_source=()
    shift 2
    if has_target "$target"; then
        :
    elif command -v micromamba >/dev/null; then
        # The newest Rust that conda-forge has with wasm32, aarch64 and the library's source.
        local version=1.94.0
        local prefix=$CACHE_DIR/rust-$version
        [[ -x $prefix/bin/cargo ]] || micromamba create -qy -p "$prefix" -c conda-forge \
            {rust,rust-src,rust-std-wasm32-unknown-unknown,rust-std-aarch64-unknown-linux-gnu}="$version" >&2
        export PATH=$prefix/bin:$PATH
        if ! has_target "$target"; then
            # It has none for bare metal or MinGW. The crates themselves need only stable Rust.
            export RUSTC_BOOTSTRAP=1
            from_source=(-Zbuild-std=core)
            [[ $target != *-windows-* ]] || from_source=("-Zbuild-std=std,panic_unwind")
        fi
    else
        rustup target add "$target" >&2
    fi
    # A folder of its own, so that two compilers do not rebuild each other's work.
    CARGO_TARGET_DIR=$TARGET_DIR/cross cargo "$command" --target "$target" "${from_source[@]}" "$@"
)

# `as_firmware TARGET COMMAND ARGUMENTS...` is `cross` with the profile of tests/firmware, whose built
# dependencies it then shares.
as_firmware() {
    cross "$@" --release --config=profile.release.{codegen-units=1,lto=true,opt-level='"s"'}
}

# Readies `wine` to run a Rust program, in a Windows of its own that needs no display.
need_wine() {
    need_packages g{cc,++}-mingw-w64-x86-64 wine wine64
    export WINEPREFIX=$CACHE_DIR/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    local shim=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $WINEPREFIX/system.reg ]] || { mkdir -p "$WINEPREFIX" && wine wineboot --init 2>/dev/null; }
    [[ -f $shim ]] || x86_64-w64-mingw32-gcc -shared "$TESTS_DIR/sameness/process_prng.c" -o "$shim"
}

# `for_the_web ARGUMENTS...` is `cargo build` for a download. A panic's message is never shown there, so
# the standard library is built without them: that saves 15 KB gzipped, and leaves no paths in the module.
for_the_web() {
    if has_target wasm32-unknown-unknown || ! command -v micromamba >/dev/null; then
        [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] || rustup component add rust-src >&2
    fi
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Ctarget-feature=+simd128 -Zunstable-options -Cpanic=immediate-abort" \
        cross wasm32-unknown-unknown build --profile web \
        -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size "$@"
}
