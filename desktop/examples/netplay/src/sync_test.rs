//! ggrs's sync test, over the whole stage: it rolls back on every frame, and compares checksums.

use ggrs::SessionBuilder;

use crate::Result;
use crate::game::{Game, Netplay};

pub fn run() -> Result<()> {
    let builder = SessionBuilder::<Netplay>::new().with_num_players(1)?;
    let mut session = builder.with_check_distance(2).start_synctest_session()?;
    let (mut game, mut peak) = (Game::new()?, 0);
    while !game.shooter.game().is_finished() {
        session.add_local_input(0, game.shooter.game().pilot().to_bytes())?;
        for request in session.advance_frame()? {
            game.obey(request)?;
        }
        peak = peak.max(game.shooter.particles().iter().map(|effect| effect.len()).sum());
    }
    let (frames, rollbacks) = (session.current_frame(), game.rollbacks);
    println!("sync test: {frames} frames and {rollbacks} rollbacks, with up to {peak} particles");
    if rollbacks == 0 || peak == 0 {
        return Err("the sync test had no rollbacks or no particles".into());
    }
    Ok(())
}
