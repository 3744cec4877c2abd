//! The largest and the smallest values in `pyrotick::script`: no panic, with overflow checks on, and
//! no hang. `limits` does the same for bytecode.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use pyrotick::combat::Muzzle;
use pyrotick::script::{Number, Program, ShooterId};
use pyrotick::{Angle, Error, Fx, Rect, SnapshotError, shift_origin};

use crate::*;

const FORMULAS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "1e-9",
    "1e30",
    "-1e30",
    "$rank",
    "-$rank",
    "$rand",
    "$rank*$rand",
    "1/$rank",
    "$rank%$rand",
    "$rank/$rand",
    "$1",
];
const COUNTS: &[u32] = &[0, 1, 2, 40, 100, u32::MAX];
const SCALES: &[f64] = &[0.001, 1.0, 1_000.0];

fn any_fx() -> impl Strategy<Value = Fx> {
    let edges = vec![Fx::MIN, Fx::MAX, Fx::ZERO, Fx::from_bits(-1), 31_999.into(), 7.into()];
    prop_oneof![3 => select(edges), 1 => any::<i32>().prop_map(Fx::from_bits)]
}

fn any_number() -> impl Strategy<Value = Number> {
    let edges = select(&[i64::MIN, i64::MAX, 0, 1, -1, 1 << 32, -1 << 32]);
    prop_oneof![3 => edges, 1 => any::<i64>()].prop_map(Number::from_bits)
}

/// Commands of every sort, and bullets that hold more of them.
fn any_commands() -> impl Strategy<Value = String> {
    let modes = select(&["absolute", "relative", "sequence"]);
    let command =
        (0..8, modes, select(FORMULAS), select(FORMULAS)).prop_map(|(which, mode, a, b)| {
            let typed = format!("{mode} {a}");
            match which {
                0 => towards(&typed),
                1 => at_speed(&typed),
                2 => turn(&typed, b),
                3 => pace(&typed, b),
                4 => {
                    let axes = value("horizontal", &typed) + &value("vertical", &typed);
                    format!("<accel>{axes}<term>{b}</term></accel>")
                }
                5 => repeat(b, &towards(&format!("aim {a}"))),
                6 => call("action", "again", &[a]),
                _ => value("wait", a),
            }
        });
    let several = prop::collection::vec(command, 1..6).prop_map(|commands| commands.concat());
    (several.clone(), several).prop_map(|(own, carried)| {
        let carrier = carrier(&format!("<action>{carried}<wait>3</wait><vanish/></action>"));
        repeat("9", &format!("{carrier}{own}<wait>1</wait>"))
    })
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_call_panics(
        commands in any_commands(),
        scale in select(SCALES),
        tick_rate in select(&[1, 60, 1_000]),
        [bullets, scripts, shooters, depth] in prop::array::uniform4(select(&[0, 1, 40, 40, 40])),
        calls in prop::collection::vec((0..26_usize, 0..3_usize, any_fx(), any_fx(), any_number()), 60),
    ) {
        let xml = top_and(&commands, &action("again", &(at_speed("$1") + &pace("$1*$1", "1"))));
        let file = PatternFile::parse("test.xml", xml.as_bytes()).unwrap();
        let script = Script::new(file.program(), &KINDS).scale(scale);
        let room = Room::new().scripts(scripts).shooters(shooters).depth(depth).budget(100);
        let repertoire = [script, script.aimed(Team::NONE)];
        let short = Scripts::new(&repertoire[..], room, vec![7; room.words() - 1]);
        prop_assert!(matches!(short, Err(Error::BlockTooSmall { .. })), "{short:?}");
        let mut running = Scripts::new(repertoire, room, vec![7; room.words()]).unwrap();

        let rules = RULES.bullets(bullets).tick_rate(tick_rate);
        let start = |rules: Rules<'static>| Battle::new(rules, vec![7; rules.words()]).unwrap();
        // The second has none of the script's kinds, and fewer slots.
        let (mut battle, mut stranger) = (start(rules), start(Rules::new(&[], &[]).bullets(1).actors(0)));
        let (mut owner, mut shooter) = (ActorId::NOBODY, ShooterId::from_bits(u32::MAX));
        let mut saved = None;
        for (call, choice, x, y, number) in calls {
            let muzzle = Muzzle::of(owner).facing(Angle::from_bits(x.to_bits() as u32)).data(u32::MAX);
            match call {
                0 => owner = battle.spawn([&HERO, &BOSS][choice % 2], (x, y)).unwrap(),
                1..5 => {
                    let from = [muzzle, muzzle.at((x, y)), muzzle.at((0, 0)), (0, 0).into()][call - 1];
                    if let Some(started) = running.start([0, 1, usize::MAX][choice], from) {
                        shooter = ShooterId::from_bits(started.to_bits());
                        prop_assert!(running.is_running(shooter));
                    }
                }
                5 => prop_assert_eq!(running.is_running(shooter), running.stop(shooter)),
                6 | 7 => {
                    running.set_rank(number);
                    prop_assert_eq!(running.rank(), number);
                }
                8 => running.pin_rand((choice > 0).then_some(number)),
                9 => shift_origin((x, y), &mut [&mut battle, &mut running]),
                10 => battle.edit_bullets(|bullet| match choice {
                    0 => bullet.remove(),
                    1 => bullet.teleport((x, y)),
                    _ => bullet.set_velocity((x, y)),
                }),
                11 => battle.edit_actors(|actor| if choice == 0 { actor.remove() } else { actor.move_to((x, y)) }),
                12 => battle.set_field(Rect::EVERYWHERE),
                // A game that lets the two get out of step.
                13 if choice == 0 => running.restart(),
                13 => battle.restart(0),
                14 if choice == 0 => _ = running.step(&mut stranger),
                14 => _ = battle.step(),
                15 => {
                    let mut snapshot = vec![0; running.snapshot_len()];
                    let short = x.to_bits() as usize % snapshot.len();
                    prop_assert!(snapshot.len() <= room.snapshot_words());
                    prop_assert!(running.save(&mut snapshot[..short]).is_err());
                    prop_assert_eq!(running.save(&mut snapshot), Ok(snapshot.len()));
                    prop_assert_eq!(running.check_snapshot(&snapshot[..short]), Err(SnapshotError::Damaged));
                    prop_assert_eq!(running.restore(&snapshot[..short]), Err(SnapshotError::Damaged));
                    saved = Some((snapshot, running.checksum()));
                }
                16 => if let Some((snapshot, checksum)) = &saved {
                    running.restore(snapshot).unwrap();
                    prop_assert_eq!(running.checksum(), *checksum);
                },
                _ => _ = running.step(&mut battle),
            }
            prop_assert!(running.len() <= scripts as usize && running.tally().peak_depth <= depth);
            prop_assert!(running.shooter_count() <= running.len().min(shooters as usize));
            prop_assert_eq!(battle.bullets().count(), battle.bullet_count());
        }
    }

    #[test]
    fn numbers_saturate(a in any_number(), b in any_number(), whole in select(&[i32::MIN, -1, 0, 1, i32::MAX])) {
        let (x, y, limit) = (a.to_f64(), b.to_f64(), 2_f64.powi(31));
        let ratio = if whole == 0 { 0.0 } else { -limit / f64::from(whole) };
        for (actual, expected) in [
            (a + b, x + y),
            (a - b, x - y),
            (a * b, x * y),
            (Number::new(x * y), x * y),
            (Number::from_int(whole), whole.into()),
            (Number::ratio(i32::MIN, whole), ratio),
        ] {
            prop_assert!((actual.to_f64() - expected.clamp(-limit, limit)).abs() < 1e-5, "{actual} is not {expected}");
        }
    }
}

#[test]
fn floats_that_are_no_number_convert() {
    let bits =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.5].map(|it| Number::from(it).to_bits());
    assert_eq!(bits, [0, i64::MAX, i64::MIN, 1 << 31]);
    assert_eq!(Number::from(Fx::MIN).to_string(), "-32768");
}

#[test]
fn settings_out_of_range_are_refused() {
    let file = PatternFile::parse("test.xml", top(SHOT).as_bytes()).unwrap();
    let starts =
        |script: Script, room: Room| Scripts::new([script], room, vec![0; room.words()]).is_ok();
    let script = Script::new(file.program(), &KINDS);
    for scale in [f64::NAN, f64::INFINITY, f64::MIN, -1.0, 0.0] {
        assert!(!starts(script.scale(scale), Room::new()), "{scale}");
    }
    for kinds in [&[][..], &[KINDS[0]; 257]] {
        assert!(!starts(Script::new(file.program(), kinds), Room::new()));
    }
    for (set, least) in [
        (Room::scripts as fn(_, _) -> _, 0),
        (Room::shooters, 0),
        (Room::depth, 0),
        (Room::budget, 100),
    ] {
        for &count in COUNTS {
            let (room, is_valid) = (set(Room::new(), count), (least..u32::MAX).contains(&count));
            assert_eq!((room.validate().is_ok(), starts(script, room)), (is_valid, is_valid));
        }
    }
    let bytes = file.program().as_bytes();
    assert!((0..bytes.len()).all(|len| Program::new(&bytes[..len]).is_err()));
}
