//! Two peers play one game over UDP, each with the other's inputs arriving late.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ggrs::{Frame, P2PSession, PlayerType, SessionBuilder, SessionState};
use pyrotick_scenes::shooter::Controls;

use crate::Result;
use crate::game::{Game, Input, Netplay};
use crate::socket::Loopback;

const FRAMES: Frame = 1_800;
/// The peers take turns to run this far ahead, so inputs are late however fast the machine is.
const LEAD: Frame = 4;
/// The most frames that ggrs predicts. That far past a frame, no rollback can change it.
const WINDOW: Frame = 8;
const PATIENCE: Duration = Duration::from_secs(300);

/// What a player does in a frame. It changes often, so that predictions fail.
fn input(player: usize, frame: Frame) -> Input {
    let stick = [[0, -127], [60, 90], [0, 127], [-60, -90]][frame as usize / 23 % 4];
    let buttons = Controls {
        fire: frame % 50 < 45,
        slow: frame % 70 > 50,
        bomb: frame == 900,
        ..Controls::NONE
    };
    [Controls { stick, ..Controls::NONE }, buttons][player].to_bytes()
}

struct Peer {
    player: usize,
    session: P2PSession<Netplay>,
    game: Game,
    /// The checksum after [`FRAMES`], as last simulated.
    checksum: Option<u64>,
}

impl Peer {
    fn new(player: usize, socket: Loopback, other: SocketAddr) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_max_prediction_window(WINDOW as usize)
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(socket)?;
        Ok(Self { player, session, game: Game::new()?, checksum: None })
    }

    /// Plays up to the frame `goal`, or until it has to wait for the other.
    fn play_until(&mut self, goal: Frame) -> Result<()> {
        self.session.poll_remote_clients();
        while self.session.current_state() == SessionState::Running && self.frame() < goal {
            let frame = self.frame();
            self.session.add_local_input(self.player, input(self.player, frame))?;
            for request in self.session.advance_frame()? {
                self.game.obey(request)?;
                if self.game.shooter.game().tick() == FRAMES as u32 {
                    self.checksum = Some(self.game.shooter.checksum());
                }
            }
            if self.frame() == frame {
                break;
            }
        }
        Ok(())
    }

    fn frame(&self) -> Frame {
        self.session.current_frame()
    }
}

pub fn run() -> Result<()> {
    let [(left, left_address), (right, right_address)] = [Loopback::bind()?, Loopback::bind()?];
    let mut peers = [Peer::new(0, left, right_address)?, Peer::new(1, right, left_address)?];
    let start = Instant::now();
    while peers.iter().any(|peer| peer.frame() <= FRAMES + WINDOW + 1) {
        if start.elapsed() > PATIENCE {
            return Err("the peers have stopped hearing each other".into());
        }
        for player in 0..2 {
            let goal = peers[1 - player].frame() + LEAD;
            peers[player].play_until(goal)?;
        }
    }

    let mut offline = Game::new()?;
    (0..FRAMES).for_each(|frame| offline.step(input(0, frame), input(1, frame)));
    let expected = offline.shooter.checksum();
    for Peer { player, game: Game { rollbacks, .. }, checksum, .. } in peers {
        let checksum = checksum.ok_or("a peer skipped the last frame")?;
        println!(
            "peer {player}: checksum {checksum:016x} after {FRAMES} frames and {rollbacks} rollbacks"
        );
        if rollbacks == 0 {
            return Err("a peer never rolled back".into());
        }
        if checksum != expected {
            return Err(format!("the same game with no network gives {expected:016x}").into());
        }
    }
    Ok(())
}
