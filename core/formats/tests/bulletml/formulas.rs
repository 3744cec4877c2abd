use proptest::prelude::*;

use crate::*;

/// With `$1` at 2, `$2` at 3 and `$3` at 7, so that the engine works it out and not the compiler.
fn evaluated(formula: &str) -> f64 {
    let xml = top_and(
        &call("action", "a", &["2", "3", "7"]),
        &action("a", &at_speed(&format!("({formula})"))),
    );
    Rig::new(&xml).run(1).speeds()[0]
}

fn count(times: &str, rank: f64) -> usize {
    let mut rig = Rig::new(&top(&repeat(times, SHOT)));
    rig.scripts.set_rank(rank);
    rig.run(1).battle.bullet_count()
}

#[test]
fn arithmetic() {
    #[rustfmt::skip]
    let cases = [
        ("7/2", 3.5), ("$3/$1", 3.5), ("1+2*3", 7.0), ("$3-$1-$2", 2.0), ("12/$1/$2", 2.0),
        (".5+5.", 5.5), ("1\n+\t2", 3.0), ("2--3", 5.0), ("2*-3", -6.0), ("--3", 3.0),
        ("-(-$2)", 3.0), ("+4", 4.0), ("1e2", 100.0), ("7%4", 3.0), ("-$3%$2", -1.0),
        ("7.5%($1+0)", 1.5), ("1/0.25/$1", 2.0), ("$rank*100000-49999", 1.0), ("$3/(0-$rank)", -14.0),
    ];
    for (formula, expected) in cases {
        assert_eq!(evaluated(formula), expected, "{formula}");
    }
}

#[test]
fn counts_are_whole_at_ranks_that_binary_cannot_hold() {
    for tenths in 1..=10 {
        let rank = f64::from(tenths) / 10.0;
        assert_eq!(count("10 * $rank", rank), tenths as usize);
        assert_eq!(count("3000 * $rank", rank), 300 * tenths as usize);
    }
    assert_eq!(count("10 * $rank", 0.6999), 6);
    assert_eq!(count("$rank / 3 * 30", 1.0), 10);
}

#[test]
fn a_repeat_counts_to_99999() {
    let commands = repeat("99999", "<wait>0</wait>") + SHOT;
    let mut rig = Rig::with(&top(&commands), RULES, Room::new().budget(1_000));
    assert_eq!(rig.run(1).scripts.tally().runaways, 1);
    let mut rig = Rig::new(&top(&(repeat("99999", "<wait>1</wait>") + SHOT)));
    assert_eq!(rig.run(99_999).battle.bullet_count(), 0);
    assert_eq!(rig.run(1).battle.bullet_count(), 1);
}

#[test]
fn each_rand_is_a_draw_from_the_battles_stream_unless_it_is_pinned() {
    let mut rig =
        Rig::new(&top(&repeat("2", &(at_speed("100 * ($rand - $rand)") + "<wait>1</wait>"))));
    let mut stream = *rig.battle.random();
    let [first, second] = [(); 2].map(|()| stream.between(0, 1).to_f64());
    rig.run(1).scripts.pin_rand(Some(0.3.into()));
    assert_eq!(rig.run(1).speeds(), [tidy(100.0 * (first - second)), 0.0]);
    assert_eq!(*rig.battle.random(), stream);
}

#[test]
fn a_broken_formula_names_its_place() {
    let operator = "where it needs `+`, `-`, `*`, `/` or `%`";
    for (formula, expected) in [
        ("2(3)", format!("2:8: the formula has `(` {operator}")),
        ("1 <!-- c --> 2", format!("2:20: the formula has `2` {operator}")),
        ("(1", "2:9: the formula ends where it needs an operator or `)`".into()),
        ("1 +\n *", "3:2: the formula has `*` where it needs a number".into()),
        ("$10", "2:7: unknown variable `$10`".into()),
        ("1+$Rank", "2:9: unknown variable `$Rank`".into()),
        ("1.2.3", "2:7: `1.2.3` is not a number".into()),
        (" ", "2:1: <wait> is empty".into()),
    ] {
        let error = error(&top(&format!("\n<wait>{formula}</wait>")));
        assert!(error.starts_with(&format!("test.xml:{expected}")), "{error}");
    }
}

#[test]
fn nesting_has_a_limit_and_length_has_none() {
    let nested = |depth| format!("{}$1{}", "$1*1-(".repeat(depth), ")".repeat(depth));
    assert_eq!(evaluated(&nested(126)), 2.0);
    assert!(error(&top(&value("wait", &nested(129)))).contains("limit of 128"));
    assert_eq!(evaluated(&format!("{}5{}", "-".repeat(100_000), "+$1*1-2".repeat(20_000))), 5.0);
}

/// The text of a formula, and its value in doubles unless that is near to a jump or out of range.
fn any_formula() -> impl Strategy<Value = (String, Option<f64>)> {
    let leaves =
        [("$1", 2.0), ("$2", 3.0), ("$3", 7.0), ("$rank", 0.5), ("1.3", 1.3), ("200", 200.0)];
    let leaf = prop::sample::select(leaves.to_vec())
        .prop_map(|(text, value)| (text.to_owned(), Some(value)));
    leaf.prop_recursive(4, 16, 2, |inner| {
        (inner.clone(), 0..5_usize, inner).prop_map(|((left, a), operator, (right, b))| {
            let value = a.zip(b).and_then(|(a, b): (f64, f64)| {
                let is_near_jump = operator == 4 && (a / b - (a / b).round()).abs() < 1e-3;
                let value = [a + b, a - b, a * b, a / b, a % b][operator];
                (!is_near_jump && (0.01..450.0).contains(&value.abs())).then_some(value)
            });
            (format!("({left}{}{right})", ['+', '-', '*', '/', '%'][operator]), value)
        })
    })
}

proptest! {
    #[test]
    fn any_formula_is_as_in_doubles((text, value) in any_formula().prop_filter_map("ill-conditioned", |(text, value)| Some((text, value?)))) {
        prop_assert!((evaluated(&text) - value).abs() < 0.002, "{} is {}", text, value);
    }
}
