//! `--record`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyrotick_player::{Replay, Source};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::{Failure, Outcome, say};
use crate::files;

/// Where a replay is to be saved, if anywhere.
pub(crate) struct Recorder<'a>(Option<&'a Path>);

impl<'a> Recorder<'a> {
    /// Fails now if it is bound to, before anybody has played for nothing.
    pub(crate) fn new(path: Option<&'a Path>, source: &Source) -> Outcome<Self> {
        if path.is_some() && !matches!(source, Source::Shooter) {
            return Err(Failure::Usage("--record is for a game, such as `shooter`".into()));
        }
        path.map(files::check_writable).transpose()?;
        Ok(Self(path))
    }

    /// Whether the command has been told to end, as by Ctrl-C. While there is a game to save, that
    /// no longer ends it at once, unless it is told twice.
    pub(crate) fn catch_interruptions(&self) -> Outcome<impl Fn() -> bool> {
        let is_told = Arc::new(AtomicBool::new(false));
        for signal in self.0.iter().flat_map(|_| [SIGINT, SIGTERM]) {
            flag::register_conditional_default(signal, Arc::clone(&is_told))
                .and_then(|_| flag::register(signal, Arc::clone(&is_told)))
                .map_err(|error| Failure::Error(format!("cannot catch Ctrl-C: {error}")))?;
        }
        Ok(move || is_told.load(Ordering::Relaxed))
    }

    pub(crate) fn save(&self, replay: impl FnOnce() -> Option<Replay>) -> Outcome {
        let Some(path) = self.0 else { return Ok(()) };
        let Some(replay) = replay() else {
            say(format_args!("warning: {}: not written, as nobody played", path.display()));
            return Ok(());
        };
        files::write_whole(path, |out| out.write_all(&replay.to_bytes()))
    }
}
