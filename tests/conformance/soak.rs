//! A million ticks, which is over four and a half hours of play.

use pyrotick::combat::{ActorKind, Battle, BulletKind, Event, Pattern, Rules, Team};
use pyrotick::{Effect, Layer};

use crate::start;

const TICKS: u64 = 1_000_000;

#[test]
fn emission_keeps_its_rate_and_nothing_is_allocated() {
    // With no room, every birth is counted as dropped. A rate of 7.3 is no whole number of ticks.
    const COUNTED: Effect = Effect::new(&[Layer::new().rate(7.3).capacity(0)]);
    const BURSTS: Effect = Effect::new(&[Layer::new().burst(3).every(0.7).capacity(0)]);
    const LIVING: Effect = Effect::new(&[Layer::new().rate(7.3).life(2.0).spin(90.0)]);
    let (mut counted, mut bursts, mut living) = (start(COUNTED), start(BURSTS), start(LIVING));
    let heap = allocation_counter::measure(|| {
        for tick in 1..=TICKS {
            counted.step();
            bursts.step();
            living.step();
            if tick % 1_009 == 0 || tick == TICKS {
                // The births that are due before the end of the tick, the first at time 0.
                assert_eq!(counted.dropped(), (tick * 73).div_ceil(600), "at tick {tick}");
                assert_eq!(bursts.dropped(), 3 * tick.div_ceil(42), "at tick {tick}");
                assert!((14..=15).contains(&living.len()), "{} at tick {tick}", living.len());
            }
        }
    });
    assert_eq!((heap.count_total, living.dropped()), (0, 0));
}

#[test]
fn a_gun_keeps_its_rate_and_every_bullet_comes_back_to_the_pool() {
    const SHOT: BulletKind = BulletKind::new("shot", Team::new(0)).speed(600.0).margin(0.0);
    const TURRET: ActorKind =
        ActorKind::new("turret", Team::new(0)).guns(&[Pattern::of(&SHOT).ring(3).every(0.5)]);
    const RULES: Rules = Rules::new(&[SHOT], &[TURRET]).field(0.0, 0.0, 100.0, 100.0).bullets(3);
    let mut battle = Battle::new(RULES, vec![0; RULES.words()]).unwrap();
    battle.spawn(&TURRET, (50, 50));
    let mut expired = 0;
    let heap = allocation_counter::measure(|| {
        for _ in 0..TICKS {
            battle.step();
            expired += battle
                .events()
                .filter(|event| matches!(event, Event::BulletExpired { .. }))
                .count();
        }
    });
    assert_eq!((expired + battle.bullet_count()) as u64, 3 * TICKS.div_ceil(30));
    assert_eq!((heap.count_total, battle.dropped()), (0, 0));
}
