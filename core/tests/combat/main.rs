//! Tests of `pyrotick::combat` through its public API, a module to a topic.

mod all_pairs;
mod collisions;
mod damage;
mod extremes;
mod flat;
mod lasers;
mod looks;
mod mixed;
mod motion;
mod open;
mod pools;
mod release;
mod shots;
mod upgrades;
mod vertical;
mod walls;

use proptest::test_runner::{Config, RngSeed};
use pyrotick::Vec2;
use pyrotick::combat::*;

const HEROES: Team = Team::new(0);
const FOES: Team = Team::new(1);

const BOLT: BulletKind = BulletKind::new("bolt", HEROES).hitbox(Hitbox::rectangle(2.0, 2.0));
const ORB: BulletKind = BulletKind::new("orb", FOES);
const SHIP: ActorKind = ActorKind::new("ship", HEROES).health(100);
const DRONE: ActorKind = ActorKind::new("drone", FOES).hitbox(Hitbox::rectangle(10.0, 10.0));

type Running = Battle<'static, Vec<u32>>;

/// The kinds are leaked to spare each test a binding.
fn rules(bullets: &[BulletKind<'static>], actors: &[ActorKind<'static>]) -> Rules<'static> {
    Rules::new(bullets.to_vec().leak(), actors.to_vec().leak()).field(-400.0, -300.0, 400.0, 300.0)
}

/// Starts in a dirty block, as nothing may depend on what that held.
fn start(rules: Rules<'static>) -> Running {
    Battle::new(rules, vec![0xdead_beef; rules.words()]).unwrap()
}

fn battle(bullets: &[BulletKind<'static>], actors: &[ActorKind<'static>]) -> Running {
    start(rules(bullets, actors))
}

/// The events of the next `ticks`, each with the tick that it came in.
fn run(battle: &mut Running, ticks: u32) -> Vec<(u64, Event<'static>)> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        battle.step();
        events.extend(battle.events().map(|event| (battle.tick(), event)));
    }
    events
}

fn hits(events: &[(u64, Event<'static>)]) -> Vec<(u64, Blow<'static>)> {
    let hit = |(tick, event): &(u64, Event<'static>)| match event {
        Event::Hit(blow) => Some((*tick, *blow)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

fn targets(events: &[(u64, Event<'static>)]) -> Vec<ActorId> {
    hits(events).iter().map(|(_, blow)| blow.target.id).collect()
}

/// The ticks and the names of the variants.
fn outline(events: &[(u64, Event<'static>)]) -> String {
    let name = |event| format!("{event:?}").split(['(', ' ']).next().unwrap().to_owned();
    let names: Vec<_> =
        events.iter().map(|(tick, event)| format!("{tick} {}", name(event))).collect();
    names.join(", ")
}

/// Adds an actor that is no `ActorKind`'s default size or facing.
fn posed(
    battle: &mut Running,
    kind: &ActorKind<'_>,
    at: (i32, i32),
    scale: f64,
    degrees: f64,
) -> ActorId {
    let id = battle.spawn(kind, at).unwrap();
    battle.edit_actor(id, |actor| {
        actor.set_scale(scale);
        actor.set_facing(pyrotick::Angle::degrees(degrees));
    });
    id
}

fn place(battle: &Running, id: ActorId) -> [f64; 2] {
    floats(battle.actor(id).unwrap().position())
}

fn floats(vector: Vec2) -> [f64; 2] {
    [vector.x.to_f64(), vector.y.to_f64()]
}

#[track_caller]
fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_near = actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{actual:?} is not {expected:?} ± {tolerance}");
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
