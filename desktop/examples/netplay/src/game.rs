//! All that ggrs needs of a game: to save, to load and to advance.

use std::net::SocketAddr;

use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use pyrotick_scenes::shooter::{Controls, Shooter};

use crate::Result;

/// [`Controls`] as they are sent.
pub type Input = [u8; 3];

pub struct Netplay;

impl Config for Netplay {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    /// A snapshot, which is as long as what is alive. A clone would be as long as the pools.
    type State = Vec<u32>;
    type Address = SocketAddr;
}

pub struct Game {
    pub shooter: Shooter<Vec<u32>>,
    pub rollbacks: u32,
}

impl Game {
    pub fn new() -> Result<Self> {
        Ok(Self { shooter: Shooter::new(None, |words| vec![0; words])?, rollbacks: 0 })
    }

    /// There is one ship: the first player steers it, and the last has its buttons.
    pub fn step(&mut self, first: Input, last: Input) {
        let [pilot, gunner] =
            [first, last].map(|bytes| Controls::from_bytes(bytes).unwrap_or_default());
        self.shooter.step(Controls { stick: pilot.stick, ..gunner });
    }

    pub fn obey(&mut self, request: GgrsRequest<Netplay>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let mut snapshot = vec![0; self.shooter.snapshot_len()];
                self.shooter.save(&mut snapshot)?;
                cell.save(frame, Some(snapshot), Some(self.shooter.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.shooter.restore(&cell.data().ok_or("that frame was never saved")?)?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                self.step(inputs[0].0, inputs[inputs.len() - 1].0)
            }
        }
        Ok(())
    }
}
