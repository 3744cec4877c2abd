//! Errors and warnings, and the places in a file that they point to.

use std::fmt;

/// A place in a text file, counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Place {
    fn of(offset: usize, text: &str) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Self {
            line: 1 + before.matches('\n').count(),
            column: 1 + before[line_start..].chars().count(),
        }
    }
}

/// What is wrong with a file, and where. It displays as `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    place: Option<Place>,
    message: String,
}

/// What is amiss in a file that plays all the same. It has the parts of an error.
pub type Warning = Error;

impl Error {
    /// An error in the whole of `file`.
    pub fn new(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { file: file.into(), place: None, message: message.into() }
    }

    /// `name` is no `kind` of thing that is `known`, as when a user asks for a built-in scene that there
    /// is not. The message suggests a likely one, or else lists them.
    #[doc(hidden)]
    pub fn unknown<'a>(name: &str, kind: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::new(name, Fault::unknown(None, kind, name, known).message)
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The place, unless the whole file is at fault.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The cause and the mend.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, place, message } = self;
        match place {
            Some(Place { line, column }) => write!(formatter, "{file}:{line}:{column}: {message}"),
            None => write!(formatter, "{file}: {message}"),
        }
    }
}

impl std::error::Error for Error {}

/// A byte offset into a file's text, or none for what did not come from there.
pub(crate) type Offset = Option<usize>;

/// An [`Error`] that does not know its file yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) at: Offset,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn new(at: Offset, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }

    /// `word` is no `kind` that we know: suggests a likely one of `known`, or lists them.
    pub(crate) fn unknown<'a>(
        at: Offset,
        kind: &str,
        word: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let mend = match guess(word, &known) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("use one of {}", known.join(", ")),
        };
        Self::new(at, format!("unknown {kind} {}; {mend}", quoted(word)))
    }

    /// Puts `warnings` in the order of the file, and only counts those after the first `most`.
    pub(crate) fn keep_first(warnings: &mut Vec<Self>, most: usize) {
        warnings.sort_unstable_by_key(|warning| warning.at);
        if let Some(next) = warnings.get(most).filter(|_| warnings.len() - 1 > most) {
            let rest = Self::new(
                next.at,
                format!("has {} more warnings from here on", warnings.len() - most),
            );
            warnings.truncate(most);
            warnings.push(rest);
        }
    }

    /// A file that is not text has none to give, and no lines to name.
    pub(crate) fn in_file(self, file: &str, text: &str) -> Error {
        let place = self.at.filter(|_| !text.is_empty()).map(|offset| Place::of(offset, text));
        Error { file: file.into(), place, message: self.message }
    }
}

/// The name that `word` is likely meant as: one that is a slip of the fingers away, or else a similar
/// one with the same stem. Words that only rhyme, such as `opacity` and `capacity`, are neither.
fn guess<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let letters = |text: &str| -> String {
        let letters = text.chars().filter(|letter| !matches!(letter, '_' | '-' | ' '));
        letters.take(60).map(|letter| letter.to_ascii_lowercase()).collect()
    };
    let word = letters(word);
    let score = |name: &str| {
        let name = letters(name);
        let stem = word.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
        let shorter = word.len().min(name.len());
        let allowed_slips = match shorter {
            0..=2 => 0,
            3..=4 => usize::from(stem > 0),
            5..=8 => 1,
            _ => 2,
        };
        let slips = strsim::osa_distance(&word, &name);
        let is_related = stem >= shorter.clamp(3, 4) && strsim::jaro_winkler(&word, &name) > 0.8;
        (slips <= allowed_slips || is_related).then_some(slips)
    };
    let scored = known.iter().filter_map(|name| Some((*name, score(name)?)));
    scored.min_by_key(|(_, slips)| *slips).map(|(name, _)| name)
}

/// A user's word for a message: in backticks, short, and with nothing that a terminal would obey.
pub(crate) fn quoted(word: &str) -> String {
    const MOST: usize = 60;
    let shown = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let start: String = word.chars().take(MOST).map(shown).collect();
    format!("`{start}{}`", if word.chars().nth(MOST).is_some() { "..." } else { "" })
}

/// What to do about a path whose backslashes TOML takes for escapes.
pub(crate) const BACKSLASH_ADVICE: &str = "in double quotes `\\` starts an escape; \
    write a path with `/`, or put it in single quotes";
