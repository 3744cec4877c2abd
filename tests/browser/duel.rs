//! `duel RULES SEED` plays the bullet hell of `wasm/examples` in Rust, as `duel.js` does in JavaScript.
//!
//! It reads the buttons of each tick as a byte, and prints the checksum after each.

use std::error::Error;
use std::io::Read;

use pyrotick::TileMap;
use pyrotick::combat::{Actor, Team};
use pyrotick_formats::{LoadedBattle, RulesFile};

const PHASES: [&str; 3] = ["bud", "bloom", "sun"];
const FOES: Team = Team::new(1);
const WALLS: TileMap = TileMap::new(&[1, 0, 0, 1, 0, 1], 6, 100.0).at(0.0, 400.0);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args());
    let mut game = LoadedBattle::new(&RulesFile::open(&arguments[1])?)?;
    game.restart(arguments[2].parse()?);
    let ship = game.battle_mut().spawn_named("ship", (300, 700)).ok_or("no ship")?;
    let boss = game.battle_mut().spawn_named("bud", (300, 170)).ok_or("no boss")?;
    for actor in [ship, boss] {
        game.battle_mut().edit_actor(actor, |actor| actor.set_health(9_999));
    }
    for (tick, buttons) in std::io::stdin().lock().bytes().enumerate() {
        let (buttons, mut battle) = (i32::from(buttons?), game.battle_mut());
        let [left, right, up, down] = [0, 1, 2, 3].map(|bit| f64::from((buttons >> bit) & 1));
        let velocity = (212.3 * (right - left), 212.3 * (down - up));
        battle.edit_actor(ship, |ship| ship.set_velocity(velocity));
        if buttons == 15 {
            battle.cancel_in_circle(FOES, (300, 600), 150, drop);
        }
        if tick % 200 == 199 {
            let kinds = battle.rules().actor_kinds();
            let phase = kinds.iter().find(|kind| kind.label() == PHASES[(tick + 1) / 200 % 3]);
            battle.change_kind(boss, phase.ok_or("no phase")?);
            battle.edit_actor(boss, Actor::restart_guns);
        }
        game.step_with_tiles(WALLS);
        println!("{:016x}", game.checksum());
    }
    Ok(())
}
