//! The semantics, quirks included.

use crate::*;

fn births(commands: &str) -> Vec<u32> {
    Rig::new(&top(commands)).births(12)
}

fn directions(commands: &str) -> Vec<f64> {
    Rig::new(&top(commands)).run(1).directions()
}

fn speeds(xml: &str) -> Vec<f64> {
    Rig::new(xml).run(9).speeds()
}

#[test]
fn a_bullet_rests_in_its_first_frame_where_its_parent_was_before_moving() {
    let mut rig = scripted(&format!("<wait>1</wait>{}", towards("absolute 0")));
    assert_eq!(rig.run(1).places(), [[0.0, 0.0]]);
    assert_eq!(rig.run(2).places(), [[4.0, 0.0], [2.0, 0.0]]);
    assert_eq!(rig.run(1).places(), [[6.0, 0.0], [2.0, -1.0]]);
}

#[test]
fn a_bullet_is_not_culled_in_its_first_frame_and_the_shooter_never() {
    let mut rig =
        Rig::idle(&top(&repeat("9", &format!("{SHOT}<wait>2</wait>"))), RULES, Room::new());
    rig.scripts.start(0, (-2_500, 0));
    let counts: Vec<_> = (0..4).map(|_| rig.run(1).battle.bullet_count()).collect();
    assert_eq!(counts, [1, 0, 1, 0]);
}

#[test]
fn the_aim_is_0_on_the_target_and_down_without_one() {
    let mut rig = Rig::new(&top(&format!("{SHOT}<wait>1</wait>{SHOT}")));
    rig.battle.edit_actor(rig.hero, |hero| hero.teleport((0, 0)));
    rig.run(1);
    rig.battle.edit_actor(rig.hero, |hero| hero.remove());
    assert_eq!(rig.run(1).directions(), [0.0, 180.0]);
}

#[test]
fn top_actions_run_in_the_order_of_the_file_until_each_has_ended() {
    let tops = [
        ("top2", at_speed("2")),
        ("Top", at_speed("9")),
        ("topmost", at_speed("1") + "<wait>3</wait>"),
    ];
    let mut rig = Rig::new(&file(&tops.map(|(label, body)| action(label, &body)).concat()));
    assert_eq!(rig.run(3).speeds(), [2.0, 1.0]);
    assert_eq!((rig.scripts.len(), rig.scripts.shooter_count()), (1, 1));
    assert_eq!(rig.run(1).scripts.shooter_count(), 0);
}

#[test]
fn top_actions_share_the_shooter_and_nothing_else() {
    let mover = action("top1", &(at_speed("5") + &pace("3", "1")));
    let gunner = action(
        "top2",
        &format!("<wait>3</wait>{}{}", at_speed("sequence 7"), at_speed("relative 1")),
    );
    let mut rig = Rig::new(&file(&(mover + &gunner)));
    assert_eq!(rig.run(4).speeds(), [5.0, 1.0, 4.0]);
    assert_eq!(rig.places()[1], [0.0, 6.0]);
}

#[test]
fn a_wait_truncates_and_carries_no_fraction() {
    let waits = ["1", "0.9", "-4", "2.9", "$rank", "$rank", "5 * $rank"];
    assert_eq!(
        births(&waits.map(|wait| value("wait", wait) + SHOT).concat()),
        [1, 1, 1, 3, 3, 3, 5]
    );
}

#[test]
fn a_repeat_truncates_and_always_runs_once() {
    for (times, count) in [("2.9", 2), ("0", 1), ("-3", 1), ("7 * $rank", 3)] {
        assert_eq!(births(&repeat(times, SHOT)), vec![0; count], "{times}");
    }
    assert_eq!(births(&repeat("2", &(repeat("2", SHOT) + "<wait>3</wait>"))), [0, 0, 3, 3]);
}

#[test]
fn a_repeat_counts_once_and_works_out_parameters_each_time() {
    let body =
        format!("<repeat><times>6 * $rank</times>{}</repeat>", call("action", "a", &["$rank"]));
    let mut rig = Rig::new(&top_and(&body, &action("a", &(at_speed("$1") + "<wait>1</wait>"))));
    rig.run(1).scripts.set_rank(1);
    assert_eq!(rig.run(9).speeds(), [0.5, 1.0, 1.0]);
}

#[test]
fn the_body_of_a_repeat_starts_at_its_first_action_and_takes_all_that_follows() {
    let [one, two, three] = ["1", "2", "3"].map(at_speed);
    let reference = call("action", "a", &[]);
    let body = format!("<repeat><times>2</times>{reference}<action>{one}</action>{two}</repeat>");
    assert_eq!(speeds(&top_and(&body, &action("a", &three))), [1.0, 2.0, 1.0, 2.0]);
}

#[test]
fn commands_after_vanish_still_run_in_that_frame() {
    let last_words = format!("<vanish/>{}<wait>1</wait>{SHOT}", at_speed("7"));
    assert_eq!(scripted(&last_words).run(5).speeds(), [7.0]);
    let other = action("top2", &format!("{}<wait>1</wait>{SHOT}", at_speed("8")));
    assert_eq!(speeds(&top_and(&last_words, &other)), [7.0, 8.0]);
}

#[test]
fn a_bullets_actions_begin_a_frame_apart_inline_ones_first_and_its_clock_lags() {
    let late = format!("{}<wait>3</wait>{}", at_speed("5"), at_speed("6"));
    let actions = format!(
        "{}<action>{}</action><action>{}</action>",
        call("action", "a", &[]),
        at_speed("3"),
        at_speed("4")
    );
    let mut rig = Rig::new(&top_and(&carrier(&actions), &action("a", &late)));
    assert_eq!(rig.births(9), [0, 1, 2, 3, 4]);
    assert_eq!(rig.speeds(), [2.0, 3.0, 4.0, 5.0, 6.0]);

    let anchored = carrier(&format!("<action/><action>{}</action>", pace("6", "4")));
    assert_eq!(Rig::new(&top(&anchored)).course(6, Rig::speeds), [2.0, 2.0, 2.0, 4.0, 5.0, 6.0]);
}

#[test]
fn an_action_that_ends_in_a_wait_does_not_hold_up_the_next() {
    for (first, frame) in
        [(repeat("1", "<wait>2</wait>"), 3), ("<wait>2</wait><action/>".into(), 4)]
    {
        let actions = format!("<action>{first}</action><action>{SHOT}</action>");
        assert_eq!(births(&carrier(&actions)), [0, frame]);
    }
}

#[test]
fn each_type_of_direction() {
    let types = ["sequence 7", "10", "aim -10", "absolute 20", "sequence 5", "relative 1"];
    assert_eq!(directions(&types.map(towards).concat()), [135.0, 145.0, 125.0, 20.0, 25.0, 181.0]);
    assert_eq!(
        directions(&(towards("absolute 1") + SHOT + &towards("sequence 1"))),
        [1.0, 135.0, 136.0]
    );
}

#[test]
fn each_type_of_speed() {
    let types = ["sequence 7", "2", "aim 3", "absolute -4", "sequence 5", "relative 6"];
    assert_eq!(
        scripted(&types.map(at_speed).concat()).run(2).speeds()[1..],
        [1.0, 2.0, 3.0, -4.0, 1.0, 8.0]
    );
    assert_eq!(speeds(&top(&(at_speed("4") + SHOT + &at_speed("sequence 1")))), [4.0, 1.0, 2.0]);
}

#[test]
fn the_bullets_value_wins_and_a_sequence_on_both_adds_twice() {
    let both = |of_fire, of_bullet| {
        let [outer, inner] = [of_fire, of_bullet].map(|text| value("direction", text));
        format!("<fire>{outer}<bullet>{inner}</bullet></fire>")
    };
    let shots = [
        both("absolute 1", "absolute 2"),
        both("sequence 10", "sequence 5"),
        both("absolute 9", "relative 1"),
    ];
    assert_eq!(directions(&shots.concat()), [2.0, 17.0, 181.0]);
}

#[test]
fn a_tween_begins_in_the_next_frame_blocks_nothing_and_ends_exactly() {
    assert_eq!(
        scripted(&pace("3", "3.9")).course(6, Rig::speeds),
        [2.0, 2.0, 2.333, 2.667, 3.0, 3.0]
    );
    assert_eq!(scripted(&(pace("3", "9") + SHOT)).births(3), [0, 1]);
    for term in ["0", "-2"] {
        assert_eq!(scripted(&pace("3", term)).course(3, Rig::speeds), [2.0, 2.0, 3.0]);
    }
    let replaced = format!("{}<wait>1</wait>{}", pace("12", "10"), pace("0", "3"));
    assert_eq!(scripted(&replaced).course(7, Rig::speeds), [2.0, 2.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_change_of_speed_overwrites_the_last_speed_unless_it_is_a_sequence() {
    for (change, end, next) in
        [("5", 5.0, 6.0), ("relative 5", 7.0, 8.0), ("sequence 5", 17.0, 4.0)]
    {
        let commands = at_speed("3") + &pace(change, "3") + &at_speed("sequence 1");
        assert_eq!(scripted(&commands).run(9).speeds(), [end, 3.0, next], "{change}");
    }
}

#[test]
fn a_change_of_direction_leaves_the_last_direction_alone() {
    let commands = towards("absolute 10") + &turn("absolute 50", "1") + &towards("sequence 1");
    assert_eq!(directions(&commands), [10.0, 11.0]);
}

#[test]
fn a_turn_goes_the_short_way_and_on_a_tie_the_other() {
    let halfway = |before: &str, goal| {
        let commands = format!("{}<wait>1</wait>{}", turn(before, "1"), turn(goal, "2"));
        scripted(&commands).run(4).directions()[0]
    };
    assert_eq!(halfway("relative 0", "relative 270"), 45.0);
    assert_eq!(halfway("relative 0", "absolute 270"), 0.0, "+180 turns by -180");
    assert_eq!(halfway("sequence 180", "absolute 90"), 0.0, "-180 turns by +180");
    assert_eq!(halfway("sequence 690", "absolute 70"), 245.0, "from 780, only one 360 is tried");
    assert_eq!(halfway("relative 0", "sequence 200"), 290.0);
    // From 900, a goal of 360 is a turn of -180, and a goal of 0 one of -540.
    for (goal, expected) in
        [("absolute 360", 90.0), ("absolute 720", 90.0), ("absolute -360", 270.0)]
    {
        assert_eq!(halfway("sequence 810", goal), expected, "{goal}");
    }
}

#[test]
fn a_turn_towards_the_target_does_not_track_it() {
    let mut rig = scripted(&turn("0", "5"));
    rig.run(2);
    rig.battle.edit_actor(rig.hero, |hero| hero.teleport((-900, 0)));
    assert_eq!(rig.run(9).directions(), [135.0]);
}

fn accel(axes: &[(&str, &str)], term: u32) -> String {
    let axes: String = axes.iter().map(|(axis, text)| value(axis, text)).collect();
    format!("<accel>{axes}<term>{term}</term></accel><wait>{term}</wait>")
}

fn last_steps(rig: &mut Rig) -> Vec<[f64; 2]> {
    let (before, after) = (rig.run(20).places(), rig.run(1).places());
    before.iter().zip(after).map(|(a, b)| [tidy(b[0] - a[0]), tidy(b[1] - a[1])]).collect()
}

#[test]
fn accel_is_a_second_velocity_that_stays_and_is_not_inherited() {
    let first = accel(&[("horizontal", "1"), ("vertical", "absolute 3")], 2);
    for (second, step) in [("4", 6.0), ("relative 4", 7.0), ("sequence 4", 15.0)] {
        let commands =
            first.clone() + &accel(&[("horizontal", second)], 3) + &towards("relative 0");
        let mut rig = scripted(&commands);
        assert_eq!(last_steps(&mut rig), [[step, 3.0], [1.0, 0.0]], "{second}");
        assert_eq!((rig.directions()[0], rig.speeds()[0]), (90.0, 2.0));
    }
}

#[test]
fn a_horizontal_file_turns_absolute_directions_and_accel() {
    for attribute in ["type", "anything"] {
        let sideways = |commands: &str| {
            Rig::new(&top(commands).replacen(
                "<bulletml",
                &format!(r#"<bulletml {attribute}="horizontal""#),
                1,
            ))
        };
        let types = ["absolute 30", "sequence 1", "aim 0", "relative 0"].map(towards).concat();
        assert_eq!(sideways(&types).run(1).directions(), [300.0, 301.0, 135.0, 180.0]);
        let drift = accel(&[("horizontal", "1"), ("vertical", "3")], 1);
        assert_eq!(
            last_steps(&mut sideways(&carrier(&format!("<action>{drift}</action>")))),
            [[3.0, -3.0]]
        );
    }
}

#[test]
fn labels_have_three_name_spaces_and_the_last_of_two_wins() {
    let calls = call("action", "x", &[])
        + &call("fire", "x", &[])
        + &format!("<fire>{}</fire>", call("bullet", "x", &[]));
    let others = action("x", &at_speed("9"))
        + &action("x", &at_speed("2"))
        + r#"<fire label="x"><speed>3</speed><bullet/></fire><bullet label="x"><speed>4</speed></bullet>"#;
    assert_eq!(speeds(&top_and(&calls, &others)), [2.0, 3.0, 4.0]);
}

#[test]
fn parameters_replace_the_whole_set_and_come_back() {
    let show = ["$0", "$1", "$2"].map(at_speed).concat();
    let outer = call("action", "show", &["$2"]) + &call("action", "show", &[]) + &show;
    let xml = top_and(
        &call("action", "outer", &["5", "6"]),
        &(action("outer", &outer) + &action("show", &show)),
    );
    assert_eq!(speeds(&xml), [0.0, 6.0, 1.0, 1.0, 1.0, 1.0, 0.0, 5.0, 6.0]);
}

#[test]
fn a_parameter_is_worked_out_once() {
    let xml = top_and(
        &call("action", "a", &["$rand"]),
        &action("a", &["$1", "$1", "$rand"].map(at_speed).concat()),
    );
    let speeds = speeds(&xml);
    assert!(speeds[0] == speeds[1] && speeds[0] != speeds[2], "{speeds:?}");
}

#[test]
fn a_bullet_keeps_the_parameters_of_its_element_through_all_its_actions() {
    let body = format!("{}{}", call("action", "other", &["8"]), call("action", "show", &["$1"]));
    let fires = format!(
        "<fire><bullet>{body}</bullet></fire><fire>{}</fire>",
        call("bullet", "b", &["$1 + 1"])
    );
    let others = action("a", &fires) + &action("other", "") + &action("show", &at_speed("$1"));
    let xml = top_and(
        &call("action", "a", &["5"]),
        &format!(r#"{others}<bullet label="b">{body}</bullet>"#),
    );
    assert_eq!(speeds(&xml), [1.0, 1.0, 5.0, 6.0]);
}

#[test]
fn a_reference_to_a_nested_label_runs_on_and_one_to_a_top_action_never_returns() {
    let nested =
        action("outer", &(at_speed("9") + &action("inner", &at_speed("2")) + &at_speed("3")));
    assert_eq!(
        speeds(&top_and(&(call("action", "inner", &[]) + &at_speed("4")), &nested)),
        [2.0, 3.0, 4.0]
    );
    let xml =
        top_and(&(call("action", "top2", &[]) + &at_speed("9")), &action("top2", &at_speed("2")));
    assert_eq!(speeds(&xml), [2.0, 2.0]);
}

#[test]
fn a_bullet_at_a_speed_of_100000_is_gone_in_one_frame() {
    let commands = pace("100000", "1") + &repeat("99", &format!("<wait>1</wait>{}", at_speed("0")));
    assert_eq!(scripted(&commands).run(9).places(), [[2.0, 0.0]]);
    for speed in ["100000", "-100000", "2000000000 * 9"] {
        assert!(Rig::new(&top(&at_speed(speed))).run(2).places().is_empty(), "{speed}");
    }
    let fast = carrier("<speed>800</speed>");
    assert_eq!(
        Rig::new(&top(&fast)).course(3, Rig::places),
        [[0.0, 0.0], [800.0, 0.0], [1_600.0, 0.0]]
    );
}

#[test]
fn long_tweens_keep_to_the_path_that_doubles_give() {
    let (mut rig, mut place) =
        (scripted(&(turn("sequence 1.7", "900") + &pace("-5.3", "700"))), [0.0; 2]);
    rig.run(1);
    for frame in 0..1_000 {
        let direction = (90.0 + 1.7 * f64::from(frame.min(900))).to_radians();
        let speed = 2.0 - 7.3 * f64::from(frame.min(700)) / 700.0;
        place = [place[0] + speed * direction.sin(), place[1] - speed * direction.cos()];
        let [x, y] = rig.run(1).places()[0];
        assert!((x - place[0]).hypot(y - place[1]) < 0.01, "{frame}: {x}, {y} and {place:?}");
    }
}
