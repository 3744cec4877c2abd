//! Values together with the Rust source that makes them.
//!
//! Reading a setting calls a builder and writes that call down in one stroke, so a loaded effect and
//! its generated `const` cannot differ.

use bumpalo::Bump;
use pyrotick::Color;

#[derive(Clone)]
pub(crate) struct Code<T> {
    pub(crate) value: T,
    pub(crate) rust: Rust,
}

/// Rust source. Without the `rust` feature it is nothing, and no code that writes it is linked.
#[derive(Clone)]
pub(crate) struct Rust(#[cfg(feature = "rust")] String);

impl Rust {
    #[cfg_attr(not(feature = "rust"), expect(unused_variables))]
    pub(crate) fn new(write: impl FnOnce() -> String) -> Self {
        Self(
            #[cfg(feature = "rust")]
            write(),
        )
    }

    pub(crate) fn text(&self) -> &str {
        #[cfg(feature = "rust")]
        return &self.0;
        #[cfg(not(feature = "rust"))]
        ""
    }

    #[inline]
    pub(crate) fn call(receiver: Option<&Self>, function: &str, arguments: &[&Self]) -> Self {
        Self::new(|| {
            let arguments: Vec<_> = arguments.iter().map(|argument| argument.text()).collect();
            let receiver = receiver.map(|receiver| format!("{}\n    .", receiver.text()));
            format!("{}{function}({})", receiver.unwrap_or_default(), arguments.join(", "))
        })
    }
}

/// A constant, a constructor or a builder call, whose receiver and arguments are [`Code`].
macro_rules! code {
    ($receiver:ident . $method:ident ($($argument:ident),*)) => {{
        use $crate::code::{Code, Rust};
        let rust = Rust::call(Some(&$receiver.rust), stringify!($method), &[$(&$argument.rust),*]);
        Code { value: $receiver.value.$method($($argument.value),*), rust }
    }};
    ($owner:ident :: $function:ident ($($argument:ident),*)) => {{
        use $crate::code::{Code, Rust};
        let path = concat!(stringify!($owner), "::", stringify!($function));
        let rust = Rust::call(None, path, &[$(&$argument.rust),*]);
        Code { value: $owner::$function($($argument.value),*), rust }
    }};
    ($owner:ident :: $constant:ident) => {{
        use $crate::code::{Code, Rust};
        let path = concat!(stringify!($owner), "::", stringify!($constant));
        Code { value: $owner::$constant, rust: Rust::new(|| path.into()) }
    }};
}
pub(crate) use code;

impl From<f64> for Code<f64> {
    fn from(value: f64) -> Self {
        let rust = Rust::new(|| {
            if value == f64::INFINITY { "f64::INFINITY".into() } else { format!("{value:?}") }
        });
        Self { value, rust }
    }
}

impl From<u32> for Code<u32> {
    fn from(value: u32) -> Self {
        Self { value, rust: Rust::new(|| value.to_string()) }
    }
}

impl<'a> From<&'a str> for Code<&'a str> {
    fn from(value: &'a str) -> Self {
        Self { value, rust: Rust::new(|| format!("{value:?}")) }
    }
}

impl<T> Code<T> {
    pub(crate) fn array([first, second]: [Self; 2]) -> Code<[T; 2]> {
        let rust = Rust::new(|| format!("[{}, {}]", first.rust.text(), second.rust.text()));
        Code { value: [first.value, second.value], rust }
    }

    /// A value that was not made by builders, and is never written as Rust.
    #[cfg(feature = "rules")]
    pub(crate) fn unwritten(value: T) -> Self {
        Self { value, rust: Rust::new(String::new) }
    }

    /// A number, or a tuple of them.
    #[cfg(feature = "rules")]
    pub(crate) fn literal(value: T) -> Self
    where
        T: std::fmt::Debug,
    {
        Self { rust: Rust::new(|| format!("{value:?}")), value }
    }

    #[cfg(feature = "rules")]
    pub(crate) fn pair<U>(first: Self, second: Code<U>) -> Code<(T, U)> {
        let rust = Rust::new(|| format!("({}, {})", first.rust.text(), second.rust.text()));
        Code { value: (first.value, second.value), rust }
    }

    pub(crate) fn option(code: Option<Self>) -> Code<Option<T>> {
        let text = |code: &Self| format!("Some({})", code.rust.text());
        let rust = Rust::new(|| code.as_ref().map_or("None".into(), text));
        Code { value: code.map(|code| code.value), rust }
    }
}

impl From<Color> for Code<Color> {
    fn from(value: Color) -> Self {
        let rust = Rust::new(|| {
            let opaque = format!("Color::hex(0x{:06x})", value.to_xrgb());
            match value.alpha() {
                255 => opaque,
                alpha => format!("{opaque}.with_alpha({alpha})"),
            }
        });
        Self { value, rust }
    }
}

/// `items` as a slice that lives in `arena`, written an item to a line.
pub(crate) fn slice<T: Copy>(arena: &Bump, items: Vec<Code<T>>) -> Code<&[T]> {
    let rust = Rust::new(|| {
        let line = |item: &Code<T>| indent(&format!("\n{},", item.rust.text()));
        indent(&format!("&[{}\n]", items.iter().map(line).collect::<String>()))
    });
    Code { value: arena.alloc_slice_fill_iter(items.iter().map(|item| item.value)), rust }
}

/// A reference to `code`, which lives in `arena`.
pub(crate) fn kept<T: Copy>(arena: &Bump, code: Code<T>) -> Code<&T> {
    let rust = Rust::new(|| format!("&const {{ {} }}", code.rust.text().replace("\n    ", "")));
    Code { value: arena.alloc(code.value), rust }
}

/// Moves every line but the first one level in.
pub(crate) fn indent(source: &str) -> String {
    source.replace('\n', "\n    ")
}

/// `text` as a plain comment, escaped: a doc comment could hold a test, and a line end could start code.
#[cfg(feature = "rust")]
pub(crate) fn comment(text: &str) -> String {
    match text {
        "" => String::new(),
        text => format!("// {}\n", text.escape_debug().to_string().replace("\\'", "'")),
    }
}

/// `name` as the name of a constant, with `kind` where that alone would not do.
#[cfg(any(feature = "rust", feature = "compiled"))]
pub(crate) fn constant_name(name: &str, kind: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_uppercase();
    match name.chars().next() {
        None => kind.into(),
        Some('0'..='9') => format!("{kind}_{name}"),
        Some(_) => name,
    }
}
