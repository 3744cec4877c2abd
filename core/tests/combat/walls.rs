//! Bullets, beams, actors and rays against a tile map.

use proptest::prelude::*;
use pyrotick::{Fx, TileMap, Vec2, WallHit, shift_origin};

use super::*;

/// A room of 100 x 100 px inside, from (0, 0), with walls of 10.
fn room() -> TileMap<'static> {
    let is_edge = |at: usize| at.is_multiple_of(11);
    let cells =
        Vec::from_iter((0..144).map(|index| u8::from(is_edge(index % 12) || is_edge(index / 12))));
    TileMap::new(cells.leak(), 12, 10.0).at(-10.0, -10.0)
}

fn in_room(bullets: &[BulletKind<'static>], actors: &[ActorKind<'static>]) -> Running {
    start(rules(bullets, actors).tiles(room()))
}

fn walls(events: &[(u64, Event<'static>)]) -> Vec<(u64, [u32; 2], [f64; 2])> {
    let wall = |(tick, event): &(u64, Event<'static>)| match event {
        Event::BulletAtWall { wall, .. } | Event::ActorAtWall { wall, .. } => {
            Some((*tick, wall.tile, floats(wall.normal)))
        }
        _ => None,
    };
    events.iter().filter_map(wall).collect()
}

#[test]
fn a_bullet_dies_bounces_or_passes() {
    let [dies, bounces, passes] =
        [ORB, BulletKind::new("b", FOES).bounces(2), BulletKind::new("p", FOES).passes_walls()];
    let mut battle = in_room(&[dies, bounces, passes], &[]);
    // Its edge is 47 px from the wall, and it then has 94 px to cross.
    battle.shoot(&dies, (50, 25), (600, 0));
    assert_eq!(walls(&run(&mut battle, 30)), [(5, [11, 3], [-1.0, 0.0])]);
    assert_eq!(battle.bullet_count(), 0);

    battle.restart(0);
    let id = battle.shoot(&bounces, (25, 50), (0, -600)).unwrap();
    let mut events = run(&mut battle, 6);
    let bullet = battle.bullet(id).unwrap();
    assert_near(&floats(bullet.position()), &[25.0, 16.0], 0.001);
    assert_eq!((bullet.bounces(), bullet.direction().to_degrees().round()), (1, 90.0));
    events.extend(run(&mut battle, 30));
    assert_eq!(
        walls(&events),
        [(5, [3, 0], [0.0, 1.0]), (15, [3, 11], [0.0, -1.0]), (24, [3, 0], [0.0, 1.0])]
    );
    let bounced =
        events.iter().map(|(_, event)| matches!(event, Event::BulletAtWall { bounced: true, .. }));
    assert_eq!(Vec::from_iter(bounced), [true, true, false]);

    battle.shoot(&passes, (50, 25), (600, 0));
    assert_eq!(outline(&run(&mut battle, 40)), "72 BulletExpired");
}

#[test]
fn a_wall_shields_what_is_behind_it_and_a_bounce_hits_in_the_same_tick() {
    let ricochet = BOLT.bounces(1);
    let mut battle = in_room(&[ricochet], &[DRONE]);
    battle.spawn(&DRONE, (130, 50));
    let behind = battle.spawn(&DRONE, (20, 50)).unwrap();
    battle.shoot(&ricochet, (50, 50), (12_000, 0));
    let events = run(&mut battle, 1);
    assert_eq!(outline(&events), "1 BulletAtWall, 1 Hit, 1 Kill, 1 Buried");
    assert_eq!(targets(&events), [behind]);
    assert_near(&floats(hits(&events)[0].1.position), &[26.0, 50.0], 0.01);
}

#[test]
fn nothing_slips_into_a_tile_exactly_through_its_corner() {
    let map = TileMap::new(&[0, 0, 0, 0, 1, 0, 0, 0, 0], 3, 10.0).at(-15.0, -15.0);
    for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let hit = map.cast_ray((12 * x, 12 * y), (-12 * x, -12 * y)).unwrap();
        assert_eq!(
            (hit.tile, hit.position.x.round(), hit.position.y.round()),
            ([1, 1], 5 * x, 5 * y)
        );
    }
}

#[test]
fn an_actor_slides_along_a_wall_and_reports_it_once() {
    let ghost = ActorKind::new("ghost", HEROES).passes_walls();
    let mut battle = in_room(&[], &[SHIP, ghost]);
    let [ship, ghost] = [SHIP, ghost].map(|kind| battle.spawn(&kind, (80, 20)).unwrap());
    battle.edit_actors(|actor| actor.set_velocity((300, 120)));
    let events = run(&mut battle, 20);
    assert_near(&place(&battle, ship), &[92.0, 60.0], 0.001);
    assert_near(&place(&battle, ghost), &[180.0, 60.0], 0.001);
    assert_eq!(walls(&events), [(3, [11, 3], [-1.0, 0.0])]);
    run(&mut battle, 30);
    assert_near(&place(&battle, ship), &[92.0, 92.0], 0.001);

    battle.edit_actor(ship, |ship| ship.move_to((-5_000, 30)));
    battle.step();
    assert_near(&place(&battle, ship), &[8.0, 32.0], 0.01);
}

#[test]
fn what_grows_into_a_wall_gets_no_deeper_and_can_leave() {
    let mut battle = in_room(&[], &[SHIP]);
    let ship = posed(&mut battle, &SHIP, (92, 50), 3.0, 0.0);
    battle.edit_actor(ship, |ship| ship.set_velocity((3_000, 60)));
    run(&mut battle, 10);
    assert_near(&place(&battle, ship), &[92.0, 60.0], 0.001);
    battle.edit_actor(ship, |ship| ship.set_velocity((-3_000, 0)));
    run(&mut battle, 10);
    assert_near(&place(&battle, ship), &[24.0, 60.0], 0.001);
}

#[test]
fn a_beam_ends_at_a_wall_and_says_so_for_each_new_tile() {
    let beam = BulletKind::new("beam", HEROES).laser(300.0, 30.0, 0.0, 10.0);
    let mut battle = in_room(&[beam], &[DRONE]);
    battle.spawn(&DRONE, (116, 55));
    battle.fire(&Pattern::of(&beam), (20, 55));
    let events = run(&mut battle, 5);
    assert_eq!(outline(&events), "1 BulletAtWall");
    assert_eq!(walls(&events), [(1, [11, 6], [-1.0, 0.0])]);
    assert_near(&[battle.bullets().next().unwrap().length().to_f64()], &[80.0], 0.01);
    battle.edit_bullets(|beam| beam.set_direction(pyrotick::Angle::UP));
    assert_eq!(walls(&run(&mut battle, 5)), [(6, [3, 0], [0.0, 1.0])]);
}

#[test]
fn a_beam_that_clears_a_wall_spares_its_shadow() {
    let beam = BulletKind::new("beam", HEROES).laser(390.0, 4.0, 0.0, 10.0);
    let mut battle =
        start(rules(&[beam], &[SHIP, DRONE]).tiles(TileMap::new(&[1], 1, 200.0).at(0.0, -200.0)));
    let ship = battle.spawn(&SHIP, (-100, -30)).unwrap();
    battle.spawn(&DRONE, (250, -12));
    battle.edit_actor(ship, |ship| ship.set_velocity((0, 1_200)));
    battle.fire(&Pattern::of(&beam), ship);
    assert_eq!(outline(&run(&mut battle, 5)), "1 BulletAtWall");
}

#[test]
fn neither_a_move_nor_a_long_barrel_fires_from_beyond_a_wall() {
    for (goal, barrel) in [(150, 0.0), (90, 60.0)] {
        let mut battle = in_room(&[BOLT], &[SHIP]);
        let ship = battle.spawn(&SHIP, (80, 50)).unwrap();
        battle.edit_actor(ship, |ship| ship.move_to((goal, 50)));
        battle.fire(&Pattern::of(&BOLT).offset(barrel, 0.0), ship);
        run(&mut battle, 10);
        assert_eq!(battle.bullet_count(), 0);
    }
}

#[test]
fn a_weaving_bullet_bounces_as_in_a_mirror() {
    let kind = ORB.speed(20.0).weave(30.0, 1.0).bounces(9);
    let mut battle = in_room(&[kind], &[]);
    battle.fire(&Pattern::of(&kind), (10, 82));
    for tick in (1..=120).map(f64::from) {
        battle.step();
        let free = 82.0 + 30.0 * (std::f64::consts::TAU * tick / 60.0).sin();
        assert_near(
            &floats(battle.bullets().next().unwrap().position()),
            &[10.0 + tick / 3.0, 97.0 - (free - 97.0).abs()],
            0.03,
        );
    }
}

#[test]
fn rays_and_blasts_see_walls() {
    let mut battle = in_room(&[], &[DRONE]);
    let [inside, _] = [(60, 80), (125, 50)].map(|at| battle.spawn(&DRONE, at).unwrap());
    assert!(battle.cast_ray(FOES, (50, 50), (200, 50)).is_none());
    assert_eq!(battle.cast_ray(FOES, (60, 10), (60, 300)).map(|hit| hit.actor.id()), Some(inside));
    assert_eq!(battle.blast(&Blast::new(90.0, 1), FOES, (90, 50), ActorId::NOBODY), 1);
    assert_eq!(targets(&run(&mut battle, 1)), [inside]);
}

#[test]
fn a_game_can_lend_a_map_that_it_changes() {
    let (mut battle, mut cells) = (battle(&[ORB], &[]), [0, 1, 1]);
    let mut broken = Vec::new();
    for _ in 0..60 {
        battle.fire_timed(
            &Pattern::of(&ORB).speed(600.0).every(0.2),
            (5, 10),
            battle.tick() as u32,
        );
        battle.with_tiles(TileMap::new(&cells, 3, 20.0)).step();
        for event in battle.events() {
            if let Event::BulletAtWall { wall, .. } = event {
                cells[wall.tile[0] as usize] = 0;
                broken.push((battle.tick(), wall.tile[0]));
            }
        }
    }
    assert_eq!(broken, [(2, 1), (16, 2)]);
}

#[test]
fn the_rules_own_walls_follow_a_shift_of_the_origin() {
    let mut battle = in_room(&[ORB], &[]);
    battle.shoot(&ORB, (50, 25), (600, 0));
    shift_origin((1_000, -70), &mut [&mut battle]);
    let events = run(&mut battle, 10);
    assert_eq!(walls(&events), [(5, [11, 3], [-1.0, 0.0])]);
    assert_near(&floats(events[0].1.position()), &[-901.0, 95.0], 0.001);
}

/// A map as plain numbers, whose every tile is tried.
#[derive(Clone, Debug)]
struct Model {
    cells: Vec<u8>,
    side: f64,
}

const COLUMNS: usize = 9;
const CORNER: [f64; 2] = [-37.25, -20.5];

impl Model {
    fn map(&self) -> TileMap<'static> {
        TileMap::new(self.cells.clone().leak(), COLUMNS as u32, self.side).at(CORNER[0], CORNER[1])
    }

    fn centre(&self, tile: [u32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| CORNER[axis] + (f64::from(tile[axis]) + 0.5) * self.side)
    }

    /// The share of `way` at which a square of that `half` side first overlaps any solid tile.
    fn first_overlap(&self, start: [f64; 2], half: f64, way: [f64; 2]) -> Option<f64> {
        let solid = (0..self.cells.len()).filter(|&index| self.cells[index] != 0);
        let times = solid.filter_map(|index| {
            let (centre, reach) = (
                self.centre([index % COLUMNS, index / COLUMNS].map(|it| it as u32)),
                self.side / 2.0 + half,
            );
            let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
            for axis in 0..2 {
                let [a, b] =
                    [-reach, reach].map(|edge| (centre[axis] + edge - start[axis]) / way[axis]);
                if way[axis] != 0.0 {
                    (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
                } else if (centre[axis] - start[axis]).abs() >= reach {
                    return None;
                }
            }
            (enter < leave).then_some(enter)
        });
        times.min_by(f64::total_cmp)
    }

    fn overlaps(&self, at: [f64; 2], half: f64) -> bool {
        self.first_overlap(at, half, [0.0; 2]).is_some()
    }

    /// Holds a stop at `end` to the model. A graze within `SLACK` of a corner may go either way.
    fn check(&self, start: [f64; 2], half: f64, way: [f64; 2], stop: Option<([f64; 2], WallHit)>) {
        let [late, early] =
            [-SLACK, SLACK].map(|slack| self.first_overlap(start, half + slack, way));
        let Some((end, wall)) = stop else {
            return assert_eq!(late, None, "it went through a wall");
        };
        let length = way[0].hypot(way[1]);
        let time = (end[0] - start[0]).hypot(end[1] - start[1]) / length;
        let margin = SLACK / length;
        assert!(
            time + margin >= early.expect("it met a wall that is not there")
                && time - margin <= late.unwrap_or(1.0)
        );
        assert_ne!(self.cells[wall.tile[1] as usize * COLUMNS + wall.tile[0] as usize], 0);
        let (normal, centre) = (floats(wall.normal), self.centre(wall.tile));
        let out = (end[0] - centre[0]) * normal[0] + (end[1] - centre[1]) * normal[1];
        assert_near(&[out], &[self.side / 2.0 + half], SLACK);
        assert!(normal[0] * way[0] + normal[1] * way[1] < 0.0);
    }
}

const SLACK: f64 = 0.002;

fn models() -> impl Strategy<Value = Model> {
    let cells = prop::collection::vec(prop::bool::weighted(0.15).prop_map(u8::from), 50..72);
    (cells, prop::sample::select(&[2.0, 7.5, 16.0][..]))
        .prop_map(|(cells, side)| Model { cells, side })
}

/// Quarters of pixels, so that many ways run along edges and through corners, or else any numbers.
fn pairs(most: i32) -> impl Strategy<Value = [f64; 2]> {
    let part = move || {
        prop_oneof![
            (-4 * most..4 * most).prop_map(|it| f64::from(it) / 4.0),
            (-1024 * most..1024 * most).prop_map(|it| f64::from(it) / 1024.0),
            Just(0.0),
        ]
    };
    [part(), part()]
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn a_bullet_or_a_ray_stops_where_trying_every_tile_says(
        model in models(), start in pairs(100), way in pairs(250), radius in prop::sample::select(&[0.0, 0.75, 3.0, 11.0][..]),
    ) {
        if model.overlaps(start, radius + SLACK) || way == [0.0; 2] {
            return Ok(());
        }
        let kind = ORB.hitbox(Hitbox::circle(radius)).life(9.0);
        let mut battle = super::start(rules(&[kind], &[]).bullets(1).actors(0).tiles(model.map()));
        battle.shoot(&kind, start, way.map(|part| part * 60.0));
        let stop = run(&mut battle, 1).into_iter().find_map(|(_, event)| match event {
            Event::BulletAtWall { shot, wall, .. } => Some((floats(shot.position), wall)),
            _ => None,
        });
        model.check(start, radius, way, stop);
        let ray = model.map().cast_ray(start, [start[0] + way[0], start[1] + way[1]]);
        model.check(start, 0.0, way, ray.map(|wall| (floats(wall.position), wall)));
    }

    #[test]
    fn an_actor_slides_as_far_as_trying_every_tile_says(model in models(), start in pairs(80), way in pairs(60), half in 1_u8..9) {
        let half = f64::from(half);
        let slid = |half: f64| {
            let Some(time) = model.first_overlap(start, half, way) else { return [start[0] + way[0], start[1] + way[1]] };
            let at = [0, 1].map(|axis| start[axis] + way[axis] * time);
            // It goes on along whichever axis is free, for as long as that is.
            let ends = [0, 1].map(|axis| {
                let mut rest = [0.0; 2];
                rest[axis] = way[axis] * (1.0 - time);
                let free = model.first_overlap(at, half - 1e-9, rest).unwrap_or(1.0);
                rest[axis] * free
            });
            [at[0] + ends[0], at[1] + ends[1]]
        };
        let [narrow, wide] = [-SLACK, SLACK].map(|slack| slid(half + slack));
        let is_clear_cut = (0..2).all(|axis| (narrow[axis] - wide[axis]).abs() < 0.02);
        if model.overlaps(start, half + SLACK) || !is_clear_cut {
            return Ok(());
        }
        let kind = SHIP.hitbox(Hitbox::rectangle(2.0 * half, 2.0 * half));
        let mut battle = super::start(rules(&[], &[kind]).bullets(0).actors(1).tiles(model.map()));
        let id = battle.spawn(&kind, start).unwrap();
        battle.edit_actor(id, |actor| actor.set_velocity(way.map(|part| part * 60.0)));
        battle.step();
        assert_near(&place(&battle, id), &wide, 0.03);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nothing_leaves_a_closed_room_or_ends_in_a_wall(
        mut model in models(), ways in prop::collection::vec(pairs(400), 30), scale in 0.0..2.0, time_scale in 0.3..1.3,
    ) {
        model.cells.resize(COLUMNS * 8, 0);
        for (index, cell) in model.cells.iter_mut().enumerate() {
            *cell = u8::from([0, 8].contains(&(index % COLUMNS)) || [0, 7].contains(&(index / COLUMNS)) || (*cell != 0 && index != 3 * COLUMNS + 4));
        }
        let shot = ORB.bounces(u32::MAX).upgradable().weave(9.0, 7.0).hits(Team::NONE);
        let snake = BulletKind::new("snake", FOES).curved_laser(0.1, 1.0).bounces(u32::MAX).curve(200.0).hits(Team::NONE);
        let (mut battle, home) = (start(rules(&[shot, snake], &[SHIP]).bullets(64).tiles(model.map())), model.centre([4, 3]));
        battle.set_time_scale(Team::ALL, time_scale);
        let ship = battle.spawn(&SHIP, home).unwrap();
        battle.edit_actor(ship, |ship| {
            ship.set_scale(scale);
            ship.set_upgrade(Upgrade::NONE.scale(scale));
        });
        let is_inside = |at: Vec2| {
            let far = [COLUMNS, 8].map(|tiles| tiles as f64 * model.side);
            !model.map().is_solid(at) && (0..2).all(|axis| (0.0..far[axis]).contains(&(floats(at)[axis] - CORNER[axis])))
        };
        for (fired, way) in (1..).zip(ways) {
            let way = Vec2::from(way);
            battle.edit_actor(ship, |ship| if fired % 2 == 0 { ship.knock_back(way) } else { ship.move_to(ship.position() + way) });
            for kind in [&shot, &snake] {
                battle.fire(&Pattern::of(kind).speed(way.length().min(Fx::from(499)).to_f64() * 60.0), Muzzle::of(ship).at(home).facing(way.angle()));
            }
            battle.step();
            prop_assert!(is_inside(battle.actor(ship).unwrap().position()));
            prop_assert_eq!(battle.bullets().filter(|bullet| is_inside(bullet.position())).count(), 2 * fired);
        }
    }
}
