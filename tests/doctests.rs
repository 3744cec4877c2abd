//! The Rust blocks of the manual, as doctests.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme "README.md"
    Architecture "docs/architecture.md"
    BulletMl "docs/bulletml.md"
    C "docs/c.md"
    CSharp "docs/csharp.md"
    Combat "docs/combat.md"
    Command "docs/command.md"
    Compiled "docs/compiled.md"
    Determinism "docs/determinism.md"
    Effects "docs/effects.md"
    Embedded "docs/embedded.md"
    Imports "docs/imports.md"
    Leds "docs/leds.md"
    Love "docs/love.md"
    Performance "docs/performance.md"
    Rules "docs/rules.md"
    Shooter "docs/shooter.md"
    Web "docs/web.md"
}
