//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use pyrotick_player::export::Refusal;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// A bad file, or something else that the command could not do.
    Error(String),
    /// A check that has already said what it found.
    Reported,
    /// Arguments that make no sense together.
    Usage(String),
    /// No window can be opened, and why.
    NoDisplay(String),
    /// Whoever was reading the output has had enough.
    ClosedPipe,
}

impl Failure {
    /// Says what went wrong, and gives the exit code for it.
    pub(crate) fn report(self) -> ExitCode {
        match &self {
            Self::Error(message) | Self::Usage(message) => say(format_args!("error: {message}")),
            Self::NoDisplay(reason) => {
                say(format_args!(
                    "error: there is no display ({reason}); `pyrotick render` needs none"
                ));
            }
            Self::Reported | Self::ClosedPipe => {}
        }
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Usage(_) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}

impl From<pyrotick_formats::Error> for Failure {
    fn from(error: pyrotick_formats::Error) -> Self {
        Self::Error(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Settings(message) => Self::Usage(message),
            Refusal::Source(error) => error.into(),
        }
    }
}

/// Errors of files carry their names, so a bare one is standard output's.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(format!("cannot write to standard output: {error}")),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn say(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}
