//! Values together with the Rust source that makes them.
//!
//! Reading a setting calls a builder and writes that call down in one stroke, so a loaded effect and
//! its generated `const` cannot differ.

use bumpalo::Bump;
use pyrotick::Color;

#[derive(Clone)]
pub(super) struct Code<T> {
    pub(super) value: T,
    pub(super) rust: String,
}

/// A constant, a constructor or a builder call, whose receiver and arguments are [`Code`].
macro_rules! code {
    ($receiver:ident . $method:ident ($($argument:ident),*)) => {{
        let arguments: &[&str] = &[$(&$argument.rust),*];
        let rust = format!("{}\n    .{}({})", $receiver.rust, stringify!($method), arguments.join(", "));
        $crate::effect::code::Code { value: $receiver.value.$method($($argument.value),*), rust }
    }};
    ($owner:ident :: $function:ident ($($argument:ident),*)) => {{
        let arguments: &[&str] = &[$(&$argument.rust),*];
        let rust = format!("{}::{}({})", stringify!($owner), stringify!($function), arguments.join(", "));
        $crate::effect::code::Code { value: $owner::$function($($argument.value),*), rust }
    }};
    ($owner:ident :: $constant:ident) => {
        $crate::effect::code::Code {
            value: $owner::$constant,
            rust: concat!(stringify!($owner), "::", stringify!($constant)).into(),
        }
    };
}
pub(super) use code;

impl From<f64> for Code<f64> {
    fn from(value: f64) -> Self {
        let rust =
            if value == f64::INFINITY { "f64::INFINITY".into() } else { format!("{value:?}") };
        Self { value, rust }
    }
}

impl From<u32> for Code<u32> {
    fn from(value: u32) -> Self {
        Self { value, rust: value.to_string() }
    }
}

impl From<Color> for Code<Color> {
    fn from(value: Color) -> Self {
        let opaque = format!("Color::hex(0x{:06x})", value.to_xrgb());
        let rust = match value.alpha() {
            255 => opaque,
            alpha => format!("{opaque}.with_alpha({alpha})"),
        };
        Self { value, rust }
    }
}

/// `items` as a slice that lives in `arena`, written an item to a line.
pub(super) fn slice<T: Copy>(arena: &Bump, items: Vec<Code<T>>) -> Code<&[T]> {
    let lines: String = items.iter().map(|item| indent(&format!("\n{},", item.rust))).collect();
    let value = arena.alloc_slice_fill_iter(items.iter().map(|item| item.value));
    Code { value, rust: indent(&format!("&[{lines}\n]")) }
}

/// Moves every line but the first one level in.
pub(super) fn indent(source: &str) -> String {
    source.replace('\n', "\n    ")
}

/// `name` as the name of a constant.
pub(super) fn constant_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_uppercase();
    match name.chars().next() {
        None => "EFFECT".into(),
        Some('0'..='9') => format!("EFFECT_{name}"),
        Some(_) => name,
    }
}
