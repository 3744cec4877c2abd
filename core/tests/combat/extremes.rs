//! The largest and the smallest values: no panic, with overflow checks on, and no hang.

use proptest::prelude::*;
use proptest::sample::select;
use pyrotick::{
    Angle, Blend, Canvas, Color, Error, Fx, Rect, Shape, SnapshotError, Sprite, Sprites,
    shift_origin,
};

use crate::*;

fn any_number() -> impl Strategy<Value = Fx> {
    let mut edges = vec![Fx::MIN, Fx::MAX, Fx::ZERO, Fx::from_bits(1), Fx::from_bits(-1)];
    edges.extend([31_999, -31_999, 7].map(Fx::from_int));
    prop_oneof![3 => select(edges), 1 => any::<i32>().prop_map(Fx::from_bits)]
}

/// Which function to call, with which kind, and with what.
type Call = (u32, usize, [Fx; 4]);

fn any_calls() -> impl Strategy<Value = Vec<Call>> {
    prop::collection::vec((0..30_u32, 0..4_usize, prop::array::uniform4(any_number())), 60)
}

/// Plays `calls` on a battle of those kinds.
fn play(
    mut battle: Running,
    (bullets, actors): (&[BulletKind<'static>], &[ActorKind<'static>]),
    calls: Vec<Call>,
) {
    // Names are kept for good, so most of them go stale.
    let mut actor_ids = vec![ActorId::default(), ActorId::from_bits(u32::MAX)];
    let mut bullet_ids = vec![BulletId::from_bits(0), BulletId::from_bits(u32::MAX)];
    let mut saved = None;
    for (call, kind, [a, b, c, d]) in calls {
        let (bullet_kind, actor_kind) =
            (&bullets[kind % bullets.len()], &actors[kind % actors.len()]);
        let (count, area) = (a.to_bits() as u32, Rect { min: (a, b).into(), max: (c, d).into() });
        let actor = actor_ids[actor_ids.len() - 1 - kind % actor_ids.len()];
        let bullet = bullet_ids[bullet_ids.len() - 1 - kind % bullet_ids.len()];
        let (angle, teams) = (Angle::from_bits(count), Team::new(count).union(FOES) | HEROES);
        let pattern = Pattern::of(bullet_kind).aimed(teams).spiral(720.0).every(0.0).repeat(0.0);
        let pattern = pattern.parallel(count, 32_000.0).stack(3, -30_000.0);
        let pattern = pattern.fan(b.to_bits() as u32, 720.0).offset(32_000.0, -32_000.0);
        match call {
            0..3 => actor_ids.extend(battle.spawn(actor_kind, (a, b))),
            3 => actor_ids.extend(battle.spawn(actor_kind, (0, 0))),
            4 => bullet_ids.extend(battle.shoot(bullet_kind, (a, b), (c, d))),
            5 => bullet_ids.extend(battle.shoot(bullet_kind, (0, 0), (c, d))),
            6 => _ = battle.fire_timed(&pattern, actor, count),
            7 => {
                let volley =
                    battle.fire(&pattern, Muzzle::of(actor).at((c, d)).facing(angle).data(count));
                assert_eq!(volley.fired + volley.dropped, pattern.shots());
            }
            8 => battle.edit_actors(|actor| {
                actor.move_to((a, b));
                actor.set_velocity((c, d));
                actor.grant(Power::new(count), a);
                actor.grant(Power::new(0), b);
            }),
            9 => {
                let is_there = battle.actor(actor).is_some();
                let was_edited = battle.edit_actor(actor, |actor| match kind {
                    0 => actor.remove(),
                    1 => [count, u32::MAX].into_iter().for_each(|damage| actor.hurt(damage)),
                    _ => {
                        actor.teleport((a, b));
                        actor.set_health(count);
                        actor.restart_guns();
                        actor.set_data(count);
                        actor.make_invulnerable(c);
                    }
                });
                assert_eq!(was_edited, is_there);
            }
            10 => assert_eq!(battle.change_kind(actor, actor_kind), battle.actor(actor).is_some()),
            11 => battle.edit_bullets(|bullet| {
                bullet.teleport((a, b));
                bullet.set_speed(c);
                bullet.set_direction(angle);
            }),
            12 => {
                let is_there = battle.bullet(bullet).is_some();
                let was_edited = battle.edit_bullet(bullet, |bullet| match kind {
                    0 => bullet.remove(),
                    1 => bullet.set_data(count),
                    _ => bullet.set_velocity((a, b)),
                });
                assert_eq!(was_edited, is_there);
            }
            13 => battle.set_field(area),
            14 => battle.move_field((a, b)),
            15 => shift_origin((a, b), &mut [&mut battle]),
            16 | 17 => {
                let actors = battle.actors().len();
                assert!(battle.actors_in_box(teams, area).count() <= actors);
                assert!(battle.actors_in_circle(teams, (a, b), c).count() <= actors);
                assert!(battle.bullets_in_box(teams, area).count() <= battle.bullet_count());
                assert!(
                    battle.bullets_in_circle(teams, (a, b), c).count() <= battle.bullet_count()
                );
                let is_anyone_alive = battle.actors().any(|actor| actor.is_alive());
                assert_eq!(battle.nearest_actor(teams, (a, b)).is_some(), is_anyone_alive);
                assert!(
                    battle.cast_ray(teams, (a, b), (c, d)).is_none_or(|hit| hit.actor.is_alive())
                );
                assert!(battle.actor_after(actor).is_none_or(|next| next.id() != actor));
            }
            18 => _ = battle.cancel_in_circle(teams, (a, b), c, |_| {}),
            19 if kind == 0 => battle.restart(a.to_bits() as u64),
            19 => _ = battle.cancel(Team::new(kind as u32).others(), |_| {}),
            20 => {
                Canvas::xrgb(&mut [0; 16], 4).draw(&battle.during_tick(a));
                battle.batches_in(area, &mut vec![Sprite::EMPTY; kind], &mut |_| {});
            }
            21 => {
                let mut snapshot = vec![0; battle.snapshot_len()];
                let short = count as usize % snapshot.len();
                let refusal = battle.save(&mut snapshot[..short]);
                assert!(matches!(refusal, Err(SnapshotError::TooSmall { .. })));
                assert_eq!(battle.save(&mut snapshot), Ok(snapshot.len()));
                assert_eq!(battle.restore(&snapshot[..short]), Err(SnapshotError::Damaged));
                saved = Some((snapshot, battle.checksum()));
            }
            22 => {
                if let Some((snapshot, checksum)) = &saved {
                    let mut damaged = snapshot.clone();
                    damaged[count as usize % snapshot.len()] ^= b.to_bits() as u32 | 1;
                    assert!(battle.restore(&damaged).is_err());
                    battle.restore(snapshot).unwrap();
                    assert_eq!(battle.checksum(), *checksum);
                }
            }
            _ => {
                let report = battle.step();
                assert_eq!(battle.events().len(), report.events as usize);
                assert_eq!(
                    std::iter::from_fn(|| battle.next_event()).count(),
                    report.events as usize
                );
            }
        }
        look_at_everything(&battle, a);
    }
}

fn look_at_everything(battle: &Running, fraction: Fx) {
    assert_eq!(battle.bullets().count(), battle.bullet_count());
    assert!(battle.bullet_count() <= battle.bullet_capacity());
    for bullet in battle.bullets() {
        assert!(battle.bullet(BulletId::from_bits(bullet.id().to_bits())).is_some());
        assert!(u64::from(bullet.age_ticks()) <= battle.tick());
        std::hint::black_box((
            bullet.position(),
            bullet.velocity(),
            bullet.direction(),
            bullet.speed(),
        ));
        std::hint::black_box((bullet.owner(), bullet.data(), bullet.is_warning()));
        std::hint::black_box(bullet.kind().damage_to(u8::MAX));
    }
    for actor in battle.actors() {
        assert!(battle.actor(ActorId::from_bits(actor.id().to_bits())).is_some());
        assert!(u64::from(actor.age_ticks()) <= battle.tick());
        assert_eq!(actor.dying_progress().is_none(), actor.is_alive());
        assert!(actor.dying_progress().is_none_or(|share| (Fx::ZERO..=Fx::ONE).contains(&share)));
        assert!(!actor.has_power(Power::new(u32::MAX)));
        let nearest_end = fraction.clamp(Fx::ZERO, Fx::ONE);
        assert_eq!(actor.position_during_tick(fraction), actor.position_during_tick(nearest_end));
        std::hint::black_box((actor.velocity(), actor.health(), actor.data(), actor.is_arriving()));
        std::hint::black_box((actor.is_invulnerable(), actor.power_ticks(Power::new(0))));
    }
}

const COUNTS: &[u32] = &[0, 1, 2, 16, 255, 1 << 31, u32::MAX];
const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    1e-300,
    1e-5,
    0.001,
    0.02,
    1.0,
    -1.0,
    360.0,
    720.0,
    -720.0,
    1e3,
    4e3,
    8e3,
    -8e3,
    3e4,
    -3e4,
    32e3,
    -32e3,
    f64::MAX,
    f64::MIN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

/// Which builder to call, and with what.
type Setting = (u32, u32, [f64; 4]);

fn any_settings() -> impl Strategy<Value = Vec<Setting>> {
    // Half are values that every builder takes, so that those of several arguments get through.
    let float = prop_oneof![select(FLOATS), select(&[0.0, 1e-5, 0.02, 360.0])];
    prop::collection::vec((0..18_u32, select(COUNTS), prop::array::uniform4(float)), 0..24)
}

fn hitbox(count: u32, [a, b, c, d]: [f64; 4]) -> Hitbox {
    [Hitbox::rectangle(a, b), Hitbox::circle(a), Hitbox::capsule(a, b, c)][count as usize % 3]
        .offset(d, b)
}

fn coats(size: f64, stretch: f64) -> &'static [Coat<'static>] {
    vec![
        Coat::new(Shape::SQUARE, size, Color::WHITE)
            .blend(Blend::ADD)
            .stretch(stretch)
            .rotation(size % 361.0),
    ]
    .leak()
}

fn set_bullet(kind: BulletKind<'static>, setting: Setting) -> BulletKind<'static> {
    let (which, count, floats @ [a, b, c, d]) = setting;
    match which {
        0 => kind.hits(Team::new(count).others()),
        1 | 2 => kind.hitbox(hitbox(count, floats)),
        3 => kind.speed(a),
        4 => kind.damage(count).bonuses(vec![(u8::MAX, count as i32), (0, i32::MAX)].leak()),
        5 => kind.pierce(count),
        6 | 7 => kind.accelerate(a, b),
        8 => kind.curve(a),
        9 => kind.home(a),
        10 => kind.steer_for(a),
        11 => kind.life(a),
        12 => kind.margin(a),
        13 | 14 => kind.laser(a, b, c, d),
        15 => kind.uncancellable(),
        _ => kind.coats(coats(a, b)),
    }
}

fn set_actor(kind: ActorKind<'static>, setting: Setting) -> ActorKind<'static> {
    let (which, count, floats @ [a, b, ..]) = setting;
    match which {
        0 => kind.race(count as u8),
        1 => kind.health(count),
        2 => kind.immortal(),
        3 | 4 => kind.hitbox(hitbox(count, floats)),
        5 => kind.hitboxes(vec![hitbox(count, floats); count as usize % 4].leak()),
        6 => kind.graze(a),
        7 => kind.rams(Team::ALL, count),
        8 => kind.picked_up_by(Team::new(count)),
        9 => kind.grants(Power::new(count), a),
        10 => kind.waits_outside().arrival(a),
        11 => kind.mercy(a),
        12 => kind.dying(a),
        13 => kind.life(a),
        14 => kind.margin(a),
        15 => kind.confined(),
        _ => kind.coats(coats(a, b)),
    }
}

fn set_pattern(pattern: Pattern<'static>, (which, count, [a, b, ..]): Setting) -> Pattern<'static> {
    match which {
        0 => pattern.parallel(count, a),
        1 => pattern.fan(count, a),
        2 => pattern.ring(count),
        3 => pattern.spread(count, a),
        4 => pattern.stack(count, a),
        5 => pattern.direction(a),
        6 => pattern.aimed(Team::new(count)),
        7 => pattern.speed(a),
        8 => pattern.offset(a, b),
        9 => pattern.delay(a),
        10 => pattern.times(count),
        11 | 12 => pattern.repeat(a),
        13 => pattern.spiral(a),
        _ => pattern.every(a),
    }
}

fn set_rules(rules: Rules<'static>, (which, count, [a, b, c, d]): Setting) -> Rules<'static> {
    match which % 6 {
        0 => rules.bullets(count),
        1 => rules.piercing(count),
        2 => rules.actors(count),
        3 => rules.events(count),
        4 => rules.field(a, b, c, d),
        _ => rules.tick_rate(count),
    }
}

/// Makes every setting, and keeps those that are accepted.
fn build<T: Copy>(
    start: T,
    settings: Vec<Setting>,
    set: fn(T, Setting) -> T,
    is_valid: impl Fn(T) -> bool,
) -> T {
    let attempt =
        |built, setting| Some(set(built, setting)).filter(|&next| is_valid(next)).unwrap_or(built);
    settings.into_iter().fold(start, attempt)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn no_call_panics_among_the_largest_kinds(
        tick_rate in select(&[1, 60, 1_000]),
        room in select(&[0, 1, 40]),
        calls in any_calls(),
    ) {
        let vast = Hitbox::capsule(8_000.0, -8_000.0, 8_000.0).offset(8_000.0, 8_000.0);
        let bullets = [
            BOLT.hitbox(Hitbox::circle(0.0)).damage(u32::MAX).margin(32_000.0),
            ORB.hitbox(vast).pierce(16).accelerate(30_000.0, -30_000.0).home(30_000.0).life(1_000.0),
            BulletKind::new("beam", FOES).laser(4_000.0, 0.0, 0.0, 1_000.0).curve(-30_000.0),
            BulletKind::new("wall", HEROES).hitbox(Hitbox::rectangle(8_000.0, 8_000.0)).life(9.0),
        ];
        let actors = [
            SHIP.hitbox(vast).graze(4_000.0).confined().mercy(0.001).coats(coats(4_000.0, 1_000.0)),
            DRONE.hitboxes(&[]).health(0).life(9.0).dying(1_000.0),
            ActorKind::new("ram", FOES).hitbox(vast).rams(Team::ALL, u32::MAX).immortal().life(9.0),
            ActorKind::new("box", FOES).picked_up_by(Team::ALL).grants(Power::new(7), 1_000.0).life(9.0),
        ];
        let rules = rules(&bullets, &actors).tick_rate(tick_rate);
        let battle = start(rules.bullets(room).actors(room).events(room).piercing(room));
        play(battle, (&bullets, &actors), calls);
    }

    #[test]
    fn whatever_a_builder_is_given_is_refused_or_plays(
        [bolt, orb, ship, drone, gun, limits] in prop::array::uniform6(any_settings()),
        tick_rate in select(&[1, 60, 1_000]),
        calls in any_calls(),
    ) {
        let bullets = &*[(BOLT, bolt), (ORB, orb)].map(|(kind, settings)| {
            build(kind, settings, set_bullet, |kind| Rules::new(&[kind], &[]).validate().is_ok())
        }).to_vec().leak();
        let gun = build(Pattern::of(&bullets[1]), gun, set_pattern, |gun| gun.validate().is_ok());
        let actors = [(SHIP, ship), (DRONE, drone)].map(|(kind, settings)| {
            let kind = build(kind, settings, set_actor, |kind| Rules::new(&[], &[kind]).validate().is_ok());
            kind.guns(vec![gun].leak())
        });
        let usual = rules(bullets, &actors).bullets(40).tick_rate(tick_rate);
        let rules = build(usual, limits, set_rules, |rules| rules.words() > 0);
        prop_assert!(rules.shapes().count() >= 2);

        let short = Battle::new(rules, vec![0; rules.words() - 1]);
        prop_assert!(matches!(short, Err(Error::BlockTooSmall { .. })), "{short:?}");
        let mut battle = start(rules);
        for tick in COUNTS {
            battle.fire_timed(&gun, Muzzle::new((0, 0)), *tick);
        }
        prop_assert!(battle.snapshot_len() <= rules.snapshot_words());
        play(battle, (bullets, &actors), calls);
    }
}

#[test]
fn every_builder_that_takes_a_float_refuses_nan() {
    fn refusals(is_refused: impl Fn(Setting) -> bool) -> Vec<u32> {
        (0..17).filter(|&which| is_refused((which, 1, [f64::NAN; 4]))).collect()
    }
    let is_refused = |rules: Rules| Battle::new(rules, vec![0; 1 << 15]).is_err();
    let of_bullets = refusals(|setting| is_refused(rules(&[set_bullet(ORB, setting)], &[])));
    assert_eq!(of_bullets, [1, 2, 3, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16]);
    let of_actors = refusals(|setting| is_refused(rules(&[], &[set_actor(SHIP, setting)])));
    assert_eq!(of_actors, [3, 4, 5, 6, 9, 10, 11, 12, 13, 14, 16]);
    let of_rules = refusals(|setting| is_refused(set_rules(rules(&[], &[]), setting)));
    assert_eq!(of_rules, [4, 10, 16]);
    let of_patterns = refusals(|setting| {
        let pattern = set_pattern(Pattern::of(&ORB), setting);
        pattern.validate().is_err() && battle(&[ORB], &[]).fire(&pattern, (0, 0)).fired == 0
    });
    assert_eq!(of_patterns, [0, 1, 3, 4, 5, 7, 8, 9, 11, 12, 13, 14, 15, 16]);
}
