//! Curved lasers, and what a straight one does while it burns.

use proptest::prelude::*;
use pyrotick::{Angle, ShapeKind, Sprites, TileMap};

use super::*;

const SNAKE: BulletKind = BulletKind::new("snake", FOES).curved_laser(0.5, 8.0).speed(240.0);
const BEAM: BulletKind = BulletKind::new("beam", FOES).laser(200.0, 4.0, 0.0, 10.0);

fn ticks_of_hits(battle: &mut Running, ticks: u32) -> Vec<u64> {
    hits(&run(battle, ticks)).iter().map(|(tick, _)| *tick).collect()
}

#[test]
fn a_curved_laser_is_one_bullet_that_hits_for_as_long_as_it_passes() {
    let dot = SHIP.hitbox(Hitbox::circle(0.5));
    let mut battle = battle(&[SNAKE], &[dot]);
    battle.spawn(&dot, (102, 0));
    battle.fire(&Pattern::of(&SNAKE), (0, 0));
    // Its head is at 102 in tick 25.5, and its tail 30 ticks later.
    assert_eq!(ticks_of_hits(&mut battle, 100), Vec::from_iter(26..=55));
    assert_eq!(
        (battle.bullet_count(), battle.bullets_in_circle(FOES, (300, 5), 2).count()),
        (1, 1)
    );
    // The head left the field at 404, but the tail only does so now.
    assert_eq!(outline(&run(&mut battle, 60)), "132 BulletExpired");
}

#[test]
fn the_head_stops_at_a_wall_or_the_end_of_its_life_and_the_tail_runs_in() {
    for (kind, expected) in
        [(SNAKE, "25 BulletAtWall, 55 BulletExpired"), (SNAKE.life(0.25), "45 BulletExpired")]
    {
        let mut battle =
            start(rules(&[kind], &[]).tiles(TileMap::new(&[1], 1, 40.0).at(102.0, -20.0)));
        battle.fire(&Pattern::of(&kind), (0, 0));
        assert_eq!(outline(&run(&mut battle, 90)), expected);
    }
}

#[test]
fn a_laser_hits_each_actor_at_once_and_then_at_its_interval() {
    for kind in [
        BEAM.hit_every(0.25),
        SNAKE.curved_laser(4.0, 8.0).speed(30_000.0).life(0.01).hit_every(0.25),
    ] {
        let mut battle = battle(&[kind], &[SHIP]);
        battle.spawn(&SHIP, (50, 0));
        battle.fire(&Pattern::of(&kind), (0, 0));
        let mut ticks = ticks_of_hits(&mut battle, 7);
        battle.spawn(&SHIP, (90, 0));
        ticks.extend(ticks_of_hits(&mut battle, 33));
        assert_eq!(ticks, [1, 8, 16, 23, 31, 38]);
    }
}

#[test]
fn more_actors_than_it_keeps_time_for_are_hit_no_faster() {
    let mut battle = battle(&[BEAM.hit_every(0.25)], &[SHIP]);
    let ships = Vec::from_iter((0..40).map(|index| battle.spawn(&SHIP, (5 * index, 0)).unwrap()));
    battle.fire(&Pattern::of(&BEAM), (0, 0));
    run(&mut battle, 150);
    assert!(ships.iter().all(|&ship| battle.actor(ship).unwrap().health() == 90));
}

#[test]
fn a_laser_grazes_along_its_length_once_or_at_its_interval() {
    for (kind, expected) in [(SNAKE, 1), (SNAKE.hit_every(0.1), 7)] {
        let ship = SHIP.graze(10.0);
        let mut battle = battle(&[kind], &[ship]);
        battle.spawn(&ship, (100, 15));
        battle.fire(&Pattern::of(&kind), (0, 0));
        let events = run(&mut battle, 80);
        assert!(events.iter().all(|(_, event)| matches!(event, Event::Graze { .. })));
        assert_eq!(events.len(), expected);
    }
}

#[test]
fn a_beam_can_be_lengthened_and_grows_at_its_speed() {
    let mut battle = battle(&[BEAM], &[SHIP]);
    battle.spawn(&SHIP, (300, 0));
    battle.fire(&Pattern::of(&BEAM), (0, 0));
    assert_eq!(ticks_of_hits(&mut battle, 2), [0; 0]);
    battle.edit_bullets(|beam| beam.set_length(291));
    assert_eq!(ticks_of_hits(&mut battle, 2), [3, 4]);
    battle.edit_bullets(|beam| beam.set_length(289));
    assert_eq!(ticks_of_hits(&mut battle, 2), [0; 0]);

    let kind = BEAM.laser(200.0, 4.0, 0.5, 1.0).grows(300.0);
    let mut battle = super::battle(&[kind], &[SHIP]);
    battle.spawn(&SHIP, (112, 0));
    battle.fire(&Pattern::of(&kind), (0, 0));
    // 30 ticks of warning, and 102 px at 5 a tick.
    assert_eq!(ticks_of_hits(&mut battle, 52), [51, 52]);
}

#[test]
fn a_beam_swings_with_its_owner_and_stops_at_the_first_in_its_way() {
    let kind = BEAM.turns_with_owner().stops_at_first();
    let mut battle = battle(&[kind], &[SHIP, DRONE]);
    let owner = battle.spawn(&DRONE, (0, 0)).unwrap();
    let [_, near, below] = [(150, 0), (100, 0), (0, 60)].map(|at| battle.spawn(&SHIP, at).unwrap());
    battle.fire(&Pattern::of(&kind).offset(10.0, 0.0), owner);
    assert_eq!(targets(&run(&mut battle, 2)), [near; 2]);
    assert_near(&[battle.bullets().next().unwrap().length().to_f64()], &[82.0], 0.1);

    battle.edit_actor(owner, |owner| {
        owner.set_facing(Angle::DOWN);
        owner.move_to((3, 0));
    });
    assert_eq!(targets(&run(&mut battle, 1)), [below]);
    assert_near(&floats(battle.bullets().next().unwrap().position()), &[3.0, 10.0], 0.001);
}

#[test]
fn an_anchored_beam_stays_on_its_owner_however_that_moves_or_fires() {
    const GUNNER: ActorKind = DRONE.guns(&[Pattern::named("beam").offset(10.0, 0.0)]);
    let mut battle = battle(&[BEAM.anchored()], &[GUNNER]);
    let owner = battle.spawn(&GUNNER, (0, 0)).unwrap();
    battle.edit_actor(owner, |owner| {
        owner.move_to((0, 50));
        owner.set_velocity((60, 0));
    });
    battle.fire(&Pattern::of(&BEAM).offset(10.0, 0.0), owner);
    let starts = |battle: &mut Running| {
        battle.step();
        Vec::from_iter(battle.bullets().map(|beam| floats(beam.position())))
    };
    assert_eq!(starts(&mut battle), [[11.0, 50.0]; 2]);
    battle.edit_actor(owner, |owner| owner.teleport((-200, 200)));
    assert_eq!(starts(&mut battle), [[-189.0, 200.0]; 2]);
    battle.edit_bullets(|beam| {
        beam.teleport(beam.position() + (0, 5));
        beam.set_speed(120);
    });
    assert_eq!(starts(&mut battle), [[-186.0, 205.0]; 2]);
}

#[test]
fn a_beam_that_a_bullet_makes_is_on_its_own_and_bursts_at_its_tip() {
    const PARENTS: [BulletKind; 2] = [
        ORB.life(0.5).splits(&Pattern::named("beam")),
        ORB.phases(&[Phase::after(0.5).stop().becomes("beam")]),
    ];
    for parent in PARENTS {
        let mut battle = battle(&[parent, BEAM.anchored().life(0.5).end_effect(0)], &[DRONE]);
        let owner = battle.spawn(&DRONE, (0, 0)).unwrap();
        battle.fire(&Pattern::of(&parent), owner);
        run(&mut battle, 40);
        battle.edit_actor(owner, Actor::remove);
        let events = run(&mut battle, 40);
        assert_eq!(
            (outline(&events), floats(events[1].1.position())),
            ("60 BulletExpired, 60 Burst".into(), [259.0, 0.0])
        );
    }
}

#[test]
fn a_curved_laser_is_drawn_as_one_strip_along_its_path() {
    let kind = SNAKE.curve(180.0);
    let mut battle = battle(&[kind], &[]);
    battle.fire(&Pattern::of(&kind), (0, 0));
    run(&mut battle, 40);
    // Each tick turns by 3° and then goes 4 px, so the points lie on this circle.
    let radius = 2.0 / 1.5_f64.to_radians().sin();
    let centre = [-radius * 1.5_f64.to_radians().sin(), radius * 1.5_f64.to_radians().cos()];
    let mut places = Vec::new();
    battle.for_each_sprite(|look, sprite| {
        assert_eq!(look.shape.kind(), ShapeKind::Ribbon);
        places.push(floats(sprite.position));
    });
    assert_near(&[places.len() as f64], &[60.0], 1.0);
    for [x, y] in places {
        assert_near(&[(x - centre[0]).hypot(y - centre[1])], &[radius], 0.05);
    }
}

/// From `point` to the line from `from` to `to`.
fn distance(point: [f64; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let ([x, y], [dx, dy]) =
        ([point[0] - from[0], point[1] - from[1]], [to[0] - from[0], to[1] - from[1]]);
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_curved_laser_hits_and_grazes_what_trying_every_piece_says(
        (speed, curve, tail, width) in (30.0..900.0, -500.0..500.0, 1_u32..50, 1.0..30.0_f64),
        actors in prop::collection::vec(([-120.0..120.0, -120.0..120.0], [-6.0..6.0, -6.0..6.0], 0.0..12.0), 12),
    ) {
        let kind = SNAKE.curved_laser(f64::from(tail) / 60.0, width).speed(speed).curve(curve).life(9.0);
        let ship = SHIP.hitbox(Hitbox::circle(1.0)).immortal().graze(9.0).life(9.0);
        let mut battle = battle(&[kind], &[ship]);
        let ids = Vec::from_iter(actors.iter().map(|&(at, way, radius): &([f64; 2], [f64; 2], f64)| {
            let id = battle.spawn(&ship, at).unwrap();
            battle.edit_actor(id, |actor| {
                actor.set_velocity(way.map(|part| part * 60.0));
                actor.set_scale(radius);
            });
            id
        }));
        battle.fire(&Pattern::of(&kind), (0, 0));
        let (mut path, mut has_touched) = (vec![[0.0; 2]; tail as usize + 1], false);
        for tick in 1..=50 {
            let heading = (curve * f64::from(tick) / 60.0).to_radians();
            path.insert(0, [path[0][0] + speed / 60.0 * heading.cos(), path[0][1] + speed / 60.0 * heading.sin()]);
            path.pop();
            let events = run(&mut battle, 1);
            let gaps = Vec::from_iter(actors.iter().map(|(at, way, radius)| {
                // The actor's way through the tick, in steps of under 0.05 px.
                let places = (0..=200).map(|step| [0, 1].map(|axis| at[axis] + way[axis] * (f64::from(tick - 1) + f64::from(step) / 200.0)));
                let gaps = places.flat_map(|place| path.windows(2).enumerate().map(move |(index, piece)| {
                    let along = (index as f64 + 0.5) / f64::from(tail);
                    distance(place, piece[0], piece[1]) - radius - width / 2.0 * (0.25 + 5.0 * along.min(1.0 - along)).min(1.0)
                }));
                gaps.fold(f64::MAX, f64::min)
            }));
            for (id, gap) in ids.iter().zip(&gaps).filter(|(_, gap)| gap.abs() > 0.08) {
                prop_assert_eq!(targets(&events).contains(id), *gap < 0.0, "tick {}, gap {}", tick, gap);
            }
            let nearest = gaps.iter().copied().fold(f64::MAX, f64::min);
            if !has_touched && nearest.abs() > 0.08 && (nearest - 9.0).abs() > 0.08 {
                let grazed = events.iter().any(|(_, event)| matches!(event, Event::Graze { .. }));
                prop_assert_eq!(grazed, (0.0..9.0).contains(&nearest));
            }
            has_touched |= !events.is_empty();
        }
    }
}
