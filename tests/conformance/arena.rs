//! The arena, as its pilot and a person play it.

use std::collections::BTreeSet;

use pyrotick::combat::{Cause, Event};
use pyrotick::{Fx, Vec2};
use pyrotick_player::{Buttons, Input, Options, Source};
use pyrotick_scenes::arena::{Arena, Controls};

#[test]
fn the_pilot_gets_through_waves_and_meets_all_that_the_game_has() {
    for seed in 0..4 {
        let mut arena = Arena::new(|words| vec![0; words]).unwrap();
        arena.restart(seed);
        let (mut killers, mut fired, mut scales, mut last_wave) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), (1, 0));
        while arena.ship().is_some() {
            arena.step(arena.pilot());
            let (battle, walls) = (arena.battle(), arena.battle().tiles().unwrap());
            fired.extend(battle.bullets().map(|bullet| bullet.kind().name()));
            for event in battle.events() {
                if let Event::Kill(blow) = event {
                    killers.insert((blow.target.kind.name(), matches!(blow.cause, Cause::Shot(_))));
                }
            }
            for actor in battle.actors() {
                assert!(!walls.is_solid(actor.position()), "{actor:?} is in a wall");
                scales.insert(actor.scale());
            }
            if arena.progress().wave != last_wave.0 {
                last_wave = (arena.progress().wave, battle.tick());
            }
            assert!(
                battle.tick() - last_wave.1 < 3_600,
                "wave {} of seed {seed} never ends",
                last_wave.0
            );
            assert!(battle.tick() < 60_000, "the game never gets too hard");
        }
        assert!(arena.progress().wave > 5 && scales.len() > 5, "{:?}", arena.progress());
        assert!(["chaser", "miner", "charmer"].iter().all(|kind| killers.contains(&(*kind, true))));
        assert_eq!(Vec::from_iter(fired), ["bolt", "lance", "mine", "serpent", "shard"]);
        assert_eq!(arena.battle().dropped(), 0);
    }
}

#[test]
fn a_ship_that_does_nothing_is_lost_and_a_bomb_slows_the_foes_for_three_seconds() {
    let mut arena = Arena::new(|words| vec![0; words]).unwrap();
    let foes = pyrotick_scenes::arena::RULES.team("foes").unwrap();
    let mut slow_ticks = 0;
    for tick in 0..3_000 {
        let mut controls = Controls::default();
        controls.bomb = (100..110).contains(&tick);
        arena.step(controls);
        slow_ticks += u32::from(arena.battle().time_scale(foes) < Fx::ONE);
    }
    assert_eq!((arena.ship().is_none(), arena.progress().bombs, slow_ticks), (true, 1, 179));
}

#[test]
fn a_person_takes_over_aims_with_the_pointer_and_can_be_rewound() {
    let (mut scene, mut input) =
        (Source::Arena.start(&Options::default()).unwrap(), Input::default());
    (input.pressed, input.held, input.pointer) =
        (Buttons::GRAB, Buttons::GRAB | Buttons::UP, Some(Vec2::new(480.0, 500.0)));
    assert!(scene.yields_to(&input));
    (0..5).for_each(|_| scene.step(&input));
    let mut bolts = Vec::new();
    scene.for_each_bullet(&mut |place| bolts.push([place.x.round(), place.y.round()]));
    // From 12 px below the centre, at 620 px/s.
    assert_eq!((bolts, scene.status().is_played), (vec![[480, 334]], true));

    let snapshot = scene.save();
    let [first, second] = [(); 2].map(|()| {
        scene.restore(&snapshot);
        (0..300).for_each(|_| scene.step(&input));
        (scene.checksum(), scene.status())
    });
    assert_eq!(first, second);
}
