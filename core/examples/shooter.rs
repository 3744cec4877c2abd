//! The smallest shooter: a ship sweeps from side to side under a row of turrets, with no window.

use pyrotick::combat::{ActorKind, Battle, BulletKind, Event, Pattern, Rules, Team};

const HEROES: Team = Team::new(0);
const FOES: Team = Team::new(1);

const BOLT: BulletKind = BulletKind::new("bolt", HEROES).speed(600.0);
const ORB: BulletKind = BulletKind::new("orb", FOES).speed(150.0);
const SHIP: ActorKind =
    ActorKind::new("ship", HEROES)
        .health(5)
        .mercy(2.0)
        .guns(&[Pattern::of(&BOLT).direction(-90.0).parallel(2, 8.0).every(0.1)]);
const TURRET: ActorKind = ActorKind::new("turret", FOES)
    .health(6)
    .guns(&[Pattern::of(&ORB).aimed(HEROES).fan(5, 12.0).every(1.0)]);
const RULES: Rules = Rules::new(&[BOLT, ORB], &[SHIP, TURRET]).field(0.0, 0.0, 480.0, 640.0);

fn main() -> Result<(), pyrotick::Error> {
    let mut battle = Battle::new(RULES, vec![0; RULES.words()])?;
    let ship = battle.spawn(&SHIP, (60, 580)).expect("the pool is empty");
    for column in 1..=3 {
        battle.spawn(&TURRET, (120 * column, 80));
    }

    while battle.actor(ship).is_some() && battle.actors().len() > 1 {
        // A game would read its controls here.
        let speed = if battle.tick() % 360 < 180 { 120 } else { -120 };
        battle.edit_actor(ship, |ship| ship.set_velocity((speed, 0)));

        battle.step();

        let seconds = battle.tick() as f64 / 60.0;
        for event in battle.events() {
            match event {
                Event::Hit(blow) if blow.target.id == ship => {
                    println!("{seconds:5.2} s: the ship is hit")
                }
                Event::Kill(blow) => {
                    println!("{seconds:5.2} s: a {} is down", blow.target.kind.name())
                }
                _ => {}
            }
        }
    }
    match battle.actor(ship) {
        Some(ship) => println!("won, with {} health left", ship.health()),
        None => println!("lost"),
    }
    Ok(())
}
