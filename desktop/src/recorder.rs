//! `--record`.

use std::path::Path;

use pyrotick_player::{Replay, Source};

use crate::failure::{Failure, Outcome, say};
use crate::{interrupt, output};

/// Where a replay is to be saved, if anywhere.
pub(crate) struct Recorder<'a>(Option<&'a Path>);

impl<'a> Recorder<'a> {
    /// Fails now if it is bound to, before anybody has played for nothing.
    pub(crate) fn new(path: Option<&'a Path>, source: &Source) -> Outcome<Self> {
        if path.is_some() && !matches!(source, Source::Shooter) {
            return Err(Failure::Usage(
                "--record is for a game that has replays, which is `shooter`".into(),
            ));
        }
        path.map(output::check_writable).transpose()?;
        Ok(Self(path))
    }

    /// While there is a game to save, Ctrl-C only asks the command to end, unless it comes twice.
    pub(crate) fn catch_interruptions(&self) -> Outcome {
        let caught = self.0.map_or(Ok(()), |_| interrupt::catch_first());
        caught.map_err(|error| Failure::Error(format!("cannot catch Ctrl-C: {error}")))
    }

    pub(crate) fn save(&self, replay: impl FnOnce() -> Option<Replay>) -> Outcome {
        let Some(path) = self.0 else { return Ok(()) };
        let Some(replay) = replay() else {
            say(format_args!("warning: {}: not written, as nobody played", path.display()));
            return Ok(());
        };
        output::write(path, &[], |out| out.write_all(&replay.to_bytes()))
    }
}
