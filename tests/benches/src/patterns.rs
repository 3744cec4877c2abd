//! Two BulletML patterns, fired from the middle of 1280 x 720, that keep over 1,000 bullets alive.

use pyrotick::Vec2;
use pyrotick::combat::{ActorKind, Battle, BulletKind, Rules, Team};
use pyrotick::script::{Room, Script, Scripts};
use pyrotick_formats::PatternFile;

use crate::measure::{Effort, Measurement, Row, median, nanos_each, rival};

const BULLET: BulletKind = BulletKind::new("bullet", Team::new(0)).margin(0.0);
const TARGET: ActorKind = ActorKind::new("target", Team::new(1));
const RULES: Rules =
    Rules::new(&[BULLET], &[TARGET]).field(0.0, 0.0, 1_280.0, 720.0).bullets(4_096);
const ROOM: Room = Room::new().scripts(4_096);
const AIM: Vec2 = Vec2::new(600.0, 700.0);

const SAMPLES: usize = 21;
const WARM_SAMPLES: usize = 10;
const TICKS: usize = 50;

pub(crate) fn rows() -> [Row; 2] {
    ["scripted", "plain"].map(|name| {
        // Cargo runs a benchmark in its package's folder.
        let path = format!("benches/patterns/{name}.xml");
        let theirs = rival(&format!("patterns {path}"));
        Row::new(
            &format!("patterns-{name}"),
            "libbulletml",
            move |effort| run(&path, effort),
            theirs,
        )
    })
}

fn run(path: &str, effort: Effort) -> Measurement {
    let file = PatternFile::open(path).unwrap();
    let script = Script::new(file.program(), &[BULLET]);
    let mut scripts = Scripts::new([script], ROOM, vec![0; ROOM.words()]).unwrap();
    let mut battle = Battle::new(RULES, vec![0; RULES.words()]).unwrap();
    // The rival has no collisions, so ours are looked for and never come about.
    battle.spawn(&TARGET, AIM);
    battle.edit_actors(|target| target.make_invulnerable(1_000));
    scripts.start(0, (640, 360));

    let mut tick = |_| {
        scripts.step(&mut battle);
        battle.bullet_count()
    };
    let sample = |_| nanos_each(|| (0..effort.of(TICKS)).map(&mut tick).sum());
    let samples: Vec<_> = (0..WARM_SAMPLES + SAMPLES).map(sample).collect();
    assert!(battle.bullet_count() > 1_000 && battle.dropped() == 0);
    // It shows that there are as many bullets, and where, after as many ticks.
    let distances =
        battle.bullets().map(|bullet| (bullet.position() - AIM).length().to_f64()).sum();
    let evidence = vec![distances, battle.tick() as f64];
    Measurement { nanos: median(samples.into_iter().skip(WARM_SAMPLES)), evidence }
}
