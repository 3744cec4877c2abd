//! 4 px bullets that move 2 px a tick among still, immortal 24 px targets, all scattered evenly.

use std::cell::LazyCell;
use std::hint::black_box;

use pyrotick::combat::{ActorKind, Battle, BulletKind, Event, Hitbox, Rules, Team};
use pyrotick::{Angle, TileMap, Vec2};

use crate::measure::{Effort, Measurement, Row, Xorshift, median, nanos_each, rival};

const BULLET: BulletKind =
    BulletKind::new("bullet", Team::new(0)).hitbox(Hitbox::rectangle(4.0, 4.0));
const TARGET: ActorKind =
    ActorKind::new("target", Team::new(1)).hitbox(Hitbox::rectangle(24.0, 24.0)).immortal();

/// Bullets, targets, and the width and the height of the field.
type Swarm = [u32; 4];
const SMALL: Swarm = [200, 20, 1_280, 720];
const USUAL: Swarm = [10_000, 200, 1_280, 720];
const TENFOLD: Swarm = [100_000, 2_000, 4_048, 2_277];

pub(crate) fn rows() -> [Row; 5] {
    let against = |workload, name, swarm @ [bullets, targets, width, height]: Swarm| {
        let theirs = rival(&format!("swarm {name} {bullets} {targets} {width} {height}"));
        Row::new(workload, name, move |effort| run(swarm, None, effort), theirs)
    };
    // Both sides are ours here, so each shows the share that it finds of the hits that a rival does.
    let checked = |swarm @ [bullets, targets, width, height]: Swarm| {
        let theirs = rival(&format!("swarm broccoli {bullets} {targets} {width} {height}"));
        let expected = LazyCell::new(move || theirs().evidence[0]);
        move |effort| {
            let Measurement { nanos, evidence } = run(swarm, None, effort);
            Measurement { nanos, evidence: vec![evidence[0] / *expected] }
        }
    };
    let usual = checked(USUAL);
    [
        against("swarm", "broccoli", USUAL),
        against("swarm", "all-pairs", USUAL),
        against("swarm-small", "all-pairs", SMALL),
        Row::new("swarm-tenfold", "swarm", checked(TENFOLD), move || usual(Effort::Whole)),
        Row::new("swarm-walls", "swarm", among_walls, || run(USUAL, None, Effort::Whole)),
    ]
}

fn among_walls(effort: Effort) -> Measurement {
    let cells: [u8; 40 * 23] = std::array::from_fn(|index| u8::from(index % 37 == 0));
    run(USUAL, Some(TileMap::new(&cells, 40, 32.0)), effort)
}

/// The evidence is how many bullets hit at the start.
fn run(
    [bullets, targets, width, height]: Swarm,
    walls: Option<TileMap<'_>>,
    effort: Effort,
) -> Measurement {
    let (width, height) = (f64::from(width), f64::from(height));
    let rules = Rules::new(&[BULLET], &[TARGET]).field(0.0, 0.0, width, height);
    let rules = rules.bullets(bullets).actors(targets).events(bullets);
    let rules = walls.map_or(rules, |map| rules.tiles(map));
    let mut battle = Battle::new(rules, vec![0; rules.words()]).unwrap();
    let mut random = Xorshift(1);
    let mut scatter = || {
        let [x, y, turn] = [(); 3].map(|()| random.unit());
        (Vec2::new(x * width, y * height), Vec2::polar(120, Angle::degrees(turn * 360.0)))
    };
    for _ in 0..targets {
        battle.spawn(&TARGET, scatter().0);
    }
    let mut refill = |battle: &mut Battle<'_, Vec<u32>>| {
        while battle.bullet_count() < effort.of(bullets as usize) {
            let (position, velocity) = scatter();
            battle.shoot(&BULLET, position, velocity);
        }
    };
    let tick = |battle: &mut Battle<'_, Vec<u32>>| {
        battle.step();
        battle.events().map(black_box).filter(|event| matches!(event, Event::Hit(_))).count()
    };

    // The rivals test where bullets are and we test their whole way, so only still ones compare.
    refill(&mut battle);
    let mut still = battle.clone();
    still.edit_bullets(|bullet| bullet.set_speed(0));
    let evidence = vec![tick(&mut still) as f64];

    let sample = |_| {
        refill(&mut battle);
        nanos_each(|| {
            tick(&mut battle);
            bullets as usize
        })
    };
    let samples: Vec<_> = (0..120).map(sample).collect();
    Measurement { nanos: median(samples.into_iter().skip(59)), evidence }
}
