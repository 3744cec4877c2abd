//! The broad and the narrow phase against plain geometry in f64.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::*;

type Point = [f64; 2];

/// The corners of a box or the ends of a line, from its centre, and a radius.
#[derive(Clone, Debug)]
struct Model {
    hitbox: Hitbox,
    corners: Vec<Point>,
    radius: f64,
}

fn any_shape(most: f64) -> impl Strategy<Value = Model> {
    (0..3, 0.0..most, 0.0..most, 0.0..most).prop_map(|(kind, a, b, radius)| match kind {
        0 => Model {
            hitbox: Hitbox::rectangle(2.0 * a, 2.0 * b),
            corners: vec![[a, b], [-a, b], [a, -b], [-a, -b]],
            radius: 0.0,
        },
        1 => Model { hitbox: Hitbox::circle(radius), corners: vec![[0.0; 2]], radius },
        _ => {
            let hitbox = Hitbox::capsule(2.0 * a, -2.0 * b, radius);
            Model { hitbox, corners: vec![[a, -b], [-a, b]], radius }
        }
    })
}

/// How far the origin is from the hull of `points`: the most by which any direction parts them.
fn distance(points: &[Point]) -> f64 {
    let normals = points.iter().flat_map(|a| points.iter().map(|b| [a[1] - b[1], b[0] - a[0]]));
    let parting = |[x, y]: Point| {
        points
            .iter()
            .map(|point| (point[0] * x + point[1] * y) / x.hypot(y))
            .fold(f64::MAX, f64::min)
    };
    let directions = normals.chain(points.iter().copied()).filter(|[x, y]| x.hypot(*y) > 1e-9);
    directions.map(parting).fold(f64::MIN, f64::max)
}

/// The least gap between a bullet and an actor during a tick. Each is a place and a step.
fn gap(
    bullet: &Model,
    [from, step]: [Point; 2],
    actor: &Model,
    [at, actor_step]: [Point; 2],
) -> f64 {
    let (sin, cos) =
        if bullet.corners.len() == 2 { step[1].atan2(step[0]).sin_cos() } else { (0.0, 1.0) };
    let mut differences = Vec::new();
    for [x, y] in &bullet.corners {
        let corner = [x * cos - y * sin, x * sin + y * cos];
        for other in &actor.corners {
            differences.extend([0.0, 1.0].map(|time| {
                [0, 1].map(|i| {
                    from[i] + corner[i] - at[i] - other[i] + time * (step[i] - actor_step[i])
                })
            }));
        }
    }
    distance(&differences) - bullet.radius - actor.radius
}

fn any_ways(count: usize) -> impl Strategy<Value = Vec<(usize, [f64; 4])>> {
    prop::collection::vec((0..3_usize, [-1.0..1.0, -1.0..1.0, -1.0..1.0, -1.0..1.0]), 1..count)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_touching_pair_is_found_and_no_other(
        bullet_shapes in (any_shape(3.0), any_shape(6.0), any_shape(40.0)),
        actor_shapes in (any_shape(5.0), any_shape(20.0), any_shape(200.0)),
        (bullets, actors) in (any_ways(60), any_ways(16)),
        spread in prop::sample::select(&[0.0, 30.0, 300.0, 3_000.0]),
        speed in prop::sample::select(&[0.5, 5.0, 80.0]),
    ) {
        const NAMES: [&str; 3] = ["small", "middle", "large"];
        let bullet_shapes: [Model; 3] = bullet_shapes.into();
        let actor_shapes: [Model; 3] = actor_shapes.into();
        let bullet_kinds = [0, 1, 2].map(|i| BulletKind::new(NAMES[i], HEROES).hitbox(bullet_shapes[i].hitbox).pierce(16));
        let actor_kinds = [0, 1, 2].map(|i| ActorKind::new(NAMES[i], FOES).hitbox(actor_shapes[i].hitbox).immortal());
        let mut battle = start(rules(&bullet_kinds, &actor_kinds).events(2_000));
        let way = |[x, y, dx, dy]: [f64; 4]| [[x * spread, y * spread], [dx * speed, dy * speed]];
        for (number, &(kind, numbers)) in (0..).zip(&actors) {
            let [at, step] = way(numbers);
            let id = battle.spawn(&actor_kinds[kind], at).unwrap();
            battle.edit_actor(id, |actor| { actor.set_data(number); actor.move_to(Vec2::from(at) + step); });
        }
        for (number, &(kind, numbers)) in (0..).zip(&bullets) {
            let [at, step] = way(numbers);
            let id = battle.shoot(&bullet_kinds[kind], at, Vec2::from(step) * 60).unwrap();
            battle.edit_bullet(id, |bullet| bullet.set_data(number));
        }
        let mut found = BTreeSet::new();
        for (_, blow) in hits(&run(&mut battle, 1)) {
            let Cause::Shot(shot) = blow.cause else { unreachable!() };
            prop_assert!(found.insert((shot.data, blow.target.data)), "a pair came twice");
        }
        for (b, &(bullet, bullet_way)) in (0..).zip(&bullets) {
            for (a, &(actor, actor_way)) in (0..).zip(&actors) {
                let gap = gap(&bullet_shapes[bullet], way(bullet_way), &actor_shapes[actor], way(actor_way));
                prop_assert!(gap.abs() < 0.01 || found.contains(&(b, a)) == (gap < 0.0), "{b} and {a}: {gap}");
            }
        }
    }

    #[test]
    fn hundreds_of_bodies_ram_just_those_that_they_overlap(
        places in prop::collection::vec((-1.0..1.0_f64, -1.0..1.0_f64), 1..150),
        spread in prop::sample::select(&[0.0, 40.0, 290.0]),
    ) {
        let ship = SHIP.immortal().hitbox(Hitbox::rectangle(10.0, 10.0));
        let drone = DRONE.immortal().rams(HEROES, 1);
        let mut battle = start(rules(&[], &[ship, drone]).actors(150).events(20_000));
        let places: Vec<_> = places.iter().map(|(x, y)| [(x * spread).round(), (y * spread).round()]).collect();
        let ids: Vec<_> = (0..places.len()).map(|i| battle.spawn(&[ship, drone][i % 2], places[i]).unwrap()).collect();
        let mut expected = Vec::new();
        for drone in (1..places.len()).step_by(2) {
            for ship in (0..places.len()).step_by(2) {
                if [0, 1].iter().all(|&axis| (places[drone][axis] - places[ship][axis]).abs() <= 10.0) {
                    expected.extend([ids[ship], ids[drone]]);
                }
            }
        }
        prop_assert_eq!(targets(&run(&mut battle, 1)), expected);
    }
}
