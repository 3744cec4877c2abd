//! No file and no bytecode can hang or crash a game.

use proptest::prelude::*;
use pyrotick::script::{Program, ProgramError, Tally};

use crate::*;

/// Runs `commands` beside a top action that fires on each of five ticks, and sees that it does.
fn beside_a_good_script(commands: &str, others: &str) -> Tally {
    let good = action("top2", &repeat("5", &format!("{SHOT}<wait>1</wait>")));
    let mut rig = Rig::new(&top_and(commands, &(good + others)));
    assert_eq!(rig.births(7), [0, 1, 2, 3, 4]);
    rig.scripts.tally()
}

#[test]
fn a_loop_with_no_wait_is_stopped() {
    let endless = call("action", "a", &[]);
    for commands in [&repeat("1000000000", &repeat("1000000000", "")), &endless] {
        let tally = beside_a_good_script(commands, &action("a", &endless));
        assert_eq!((tally.runaways, tally.postponed, tally.overflows), (1, 0, 0));
    }
}

#[test]
fn many_such_loops_share_a_budget_and_only_put_others_off() {
    let spinner = carrier(&format!("<action>{}</action>", repeat("99999", "")));
    let patient = carrier(&format!("<action>{}</action>", repeat("100", SHOT)));
    let mut rig =
        Rig::with(&top(&(repeat("5", &spinner) + &patient)), RULES, Room::new().budget(1_000));
    let tally = rig.run(2).scripts.tally();
    assert_eq!((tally.runaways, tally.postponed), (2, 4));
    assert_eq!((rig.run(3).scripts.tally().runaways, rig.battle.bullet_count()), (5, 106));
}

#[test]
fn recursion_meets_the_depth_limit() {
    let tally = beside_a_good_script(
        &call("action", "a", &[]),
        &action("a", &(call("action", "a", &[]) + SHOT)),
    );
    assert_eq!((tally.overflows, tally.peak_depth, tally.runaways), (1, 16, 0));
}

#[test]
fn a_tail_call_takes_no_stack() {
    let again = format!(
        "{}<wait>1</wait><action>{}</action>",
        at_speed("$1"),
        call("action", "a", &["$1 + 1"])
    );
    let xml = top_and(&call("action", "a", &["0"]), &action("a", &again));
    let mut rig = Rig::with(&xml, RULES, Room::new().depth(1));
    assert_eq!(rig.run(400).speeds().last(), Some(&399.0));
    assert_eq!(rig.scripts.tally().overflows, 0);
}

#[test]
fn a_division_by_zero_gives_0() {
    let tally = beside_a_good_script("<wait>1/0</wait><wait>1%($rank-0.5)</wait>", "");
    assert_eq!(tally.divisions_by_zero, 2);
    assert_eq!(Rig::new(&top(&at_speed("3 + 1/0"))).run(1).speeds(), [3.0]);
}

#[test]
fn a_full_pool_drops_and_counts() {
    let mut rig = Rig::with(&top(&repeat("9", SHOT)), RULES.bullets(4), Room::new());
    assert_eq!((rig.run(1).scripts.tally().dropped_bullets, rig.battle.dropped()), (5, 5));

    let xml = top(&(repeat("9", &carrier("<action><wait>5</wait><vanish/></action>")) + SHOT));
    let mut rig = Rig::with(&xml, RULES, Room::new().scripts(4).shooters(1));
    assert_eq!(rig.scripts.start(0, (0, 0)), None);
    assert_eq!((rig.run(1).scripts.tally().dropped_scripts, rig.battle.bullet_count()), (7, 4));
}

#[test]
fn the_peaks_are_just_enough() {
    let ring = repeat("5", &format!("<fire>{}</fire>", call("bullet", "b", &["4", "1"])));
    let bullet = r#"<bullet label="b"><action><wait>$1</wait><vanish/></action></bullet>"#;
    let xml = top_and(&repeat("9", &(ring + "<wait>1</wait>")), bullet);
    let Tally { peak_bullets, peak_scripts, peak_depth, .. } =
        Rig::new(&xml).run(20).scripts.tally();
    let troubles = |[bullets, scripts, depth]: [u32; 3]| {
        let mut rig =
            Rig::with(&xml, RULES.bullets(bullets), Room::new().scripts(scripts).depth(depth));
        let tally = rig.run(20).scripts.tally();
        [tally.dropped_bullets, tally.dropped_scripts, tally.overflows].map(|count| count > 0)
    };
    assert_eq!([peak_bullets, peak_scripts, peak_depth], [30, 31, 5]);
    assert_eq!(troubles([30, 31, 5]), [false; 3]);
    assert_eq!(troubles([29, 31, 5]), [true, false, false]);
    assert_eq!(troubles([30, 30, 5]), [false, true, false]);
    assert_eq!(troubles([30, 31, 4]), [false, false, true]);
}

#[test]
fn bad_settings_are_refused() {
    let file = PatternFile::parse("", top(SHOT).as_bytes()).unwrap();
    let script = Script::new(file.program(), &KINDS);
    let refusal =
        |script, room: Room| Scripts::new([script], room, [0; 9]).unwrap_err().to_string();
    assert!(refusal(script, Room::new().depth(1_001)).starts_with("`depth` is out of range"));
    assert!(refusal(script.scale(0.0), Room::new()).starts_with("`scale` is out of range"));
    assert!(refusal(Script::new(file.program(), &[]), Room::new()).starts_with("`kinds`"));
    assert!(refusal(script, Room::new()).contains("was given 9"));
}

fn program(entry: u8, code: &[u8]) -> Result<(), ProgramError> {
    Program::new(&[b"PyB\x01\x01\0\0\0", &[entry, 0, 0, 128][..], code].concat()).map(drop)
}

#[test]
fn the_validator_names_the_first_flaw() {
    assert_eq!(Program::new(b"<bulletml/>"), Err(ProgramError::NotBytecode));
    assert_eq!(Program::new(b"PyB\x02\0\0\0\0\0"), Err(ProgramError::OtherVersion(2)));
    assert_eq!(Program::new(b"PyB\x01\xff\xff\xff\xff\0"), Err(ProgramError::Damaged(4)));
    assert_eq!(program(12, &[4, 13, 1, 0]), Ok(()));
    assert_eq!(program(13, &[4, 13, 1, 0]), Err(ProgramError::Damaged(8)), "inside an instruction");
    let too_deep = [&[4][..], &[0x81; 26], &[0x9c; 24], &[0x1c, 0]].concat();
    for (code, flaw) in [
        (&[4, 13, 1][..], "no end"),
        (&[4, 15, 1, 0], "a literal that is cut short"),
        (&[6, 1, 0, 0], "a call of no entry"),
        (&[10, 0, 2, 0], "a script that is no entry"),
        (&[6, 0, 10, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0], "ten parameters"),
        (&[4, 0x11, 0], "a sum of nothing"),
        (&[4, 0x81, 0x1c, 0], "nothing set aside"),
        (&[4, 0x81, 0x01, 0], "a value left over"),
        (&[0x14, 1, 0], "a mode on a wait"),
        (&too_deep, "too much set aside"),
    ] {
        assert_eq!(program(12, code), Err(ProgramError::Damaged(12)), "{flaw}");
    }
}

proptest! {
    #[test]
    fn damaged_bytecode_is_refused_or_stays_within_its_room(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..3)) {
        let file = PatternFile::parse("", engine::busy().as_bytes()).unwrap();
        let mut bytes = file.program().as_bytes().to_vec();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        if let Ok(program) = Program::new(&bytes) {
            let (rules, room) = (RULES.bullets(50), Room::new().scripts(20).budget(500));
            let mut battle = Battle::new(rules, vec![0; rules.words()]).unwrap();
            let mut scripts = Scripts::new([Script::new(program, &KINDS)], room, vec![0; room.words()]).unwrap();
            scripts.start(0, (0, 0));
            (0..40).for_each(|_| _ = scripts.step(&mut battle));
            prop_assert!(scripts.len() <= 20 && scripts.tally().peak_depth <= 16);
        }
    }
}

#[test]
fn one_long_formula_cannot_outrun_the_budget() {
    let draws = format!("$rand{}", "+$rand".repeat(50_000));
    let mut rig = Rig::with(&top(&at_speed(&draws)), RULES, Room::new().budget(100));
    let mut stream = *rig.battle.random();
    assert_eq!((rig.run(2).scripts.tally().runaways, rig.battle.bullet_count()), (1, 0));
    let after = *rig.battle.random();
    assert!((0..2_000).any(|_| (stream.bits(), stream == after).1));
}
