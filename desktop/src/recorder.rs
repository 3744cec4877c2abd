//! `--record`.

use std::path::Path;

use pyrotick_player::{Replay, Scene};

use crate::failure::{Failure, Outcome};
use crate::files;

/// Where a replay is to be saved, if anywhere.
pub(crate) struct Recorder<'a>(Option<&'a Path>);

impl<'a> Recorder<'a> {
    /// Fails now if it is bound to, before anybody has played for nothing.
    pub(crate) fn new(path: Option<&'a Path>, scene: &dyn Scene) -> Outcome<Self> {
        if path.is_some() && scene.replay().is_none() {
            return Err(Failure::Usage("--record is for a game, such as `shooter`".into()));
        }
        path.map(files::check_writable).transpose()?;
        Ok(Self(path))
    }

    pub(crate) fn save(&self, replay: impl FnOnce() -> Option<Replay>) -> Outcome {
        match self.0.and_then(|path| Some((path, replay()?))) {
            Some((path, replay)) => {
                files::write_whole(path, |out| out.write_all(&replay.to_bytes()))
            }
            None => Ok(()),
        }
    }
}
