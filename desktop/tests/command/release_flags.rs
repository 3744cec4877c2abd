//! Scripts rely on the commands and flags of each release, so all that was true of them has to stay so.
//!
//! A record has a line for each command and flag, with its facts after tabs. It is what [`describe`]
//! gave for that release, and is never edited.

#[expect(dead_code, reason = "only the definition is looked at")]
#[path = "../../src/arguments.rs"]
mod arguments;

use std::fs;

use clap::{Arg, ArgAction, Command, CommandFactory, value_parser};

use self::arguments::Arguments;
use crate::desk::Desk;

/// Values of every form that a flag takes, and at the ends of every range.
const SAMPLES: &str = "0 1 240 32000 16777216 18446744073709551615 0.001 0.5 1000 1e2 -0 1x1 \
    8192x8192 8X4 8×4 0,0 -32000,32000 0.5,-0.5 f80 #f808 102030 #10203040 transparent TRANSPARENT \
    größe/a-%03d.png";

/// Each command and flag by its name, with the facts that a script could rely on.
fn describe(mut root: Command) -> Vec<(String, Vec<String>)> {
    root.build();
    let mut lines = Vec::new();
    for command in [&root].into_iter().chain(root.get_subcommands()) {
        let path: Vec<_> = (command.get_name() != root.get_name())
            .then(|| command.get_name().to_owned())
            .into_iter()
            .collect();
        let mut run = |words: Vec<String>| {
            let line = ["pyrotick".to_owned()].into_iter().chain(path.clone()).chain(words);
            root.clone().try_get_matches_from(line).map_or_else(|it| !it.use_stderr(), |_| true)
        };
        let required = command.get_arguments().filter(|arg| arg.is_required_set());
        let needs = required.map(name).collect::<Vec<_>>().join(" ");
        lines.push((command.get_name().to_owned(), vec![format!("needs [{needs}]")]));
        for arg in command.get_arguments() {
            lines.push((
                format!("{} {}", command.get_name(), name(arg)),
                facts(command, arg, &mut run),
            ));
        }
    }
    lines
}

fn name(arg: &Arg) -> String {
    match arg.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("argument {}", arg.get_index().unwrap_or_default()),
    }
}

/// `accepts` says whether `command` takes a line of words.
fn facts(
    command: &Command,
    arg: &Arg,
    accepts: &mut dyn FnMut(Vec<String>) -> bool,
) -> Vec<String> {
    let mut facts = vec![format!("default {:?}", arg.get_default_values())];
    let shorts = arg.get_short_and_visible_aliases().unwrap_or_default();
    facts.extend(shorts.iter().map(|short| format!("short -{short}")));
    let takes_value = arg.get_action().takes_values();
    facts.push(if takes_value { "takes a value" } else { "takes no value" }.into());
    facts.extend(matches!(arg.get_action(), ArgAction::Append).then(|| "repeats".into()));

    let spell = |arg: &Arg, value: &str| {
        let flag = arg.get_long().map(|long| format!("--{long}"));
        flag.into_iter().chain([value.to_owned()]).collect::<Vec<_>>()
    };
    let others = || command.get_arguments().filter(|other| other.get_id() != arg.get_id());
    let needed: Vec<_> =
        others().filter(|other| other.is_required_set()).flat_map(|it| spell(it, "a")).collect();
    if takes_value {
        let samples = SAMPLES.split(' ');
        let taken = samples.filter(|value| accepts([needed.clone(), spell(arg, value)].concat()));
        facts.extend(taken.map(|value| format!("accepts {value}")));
    } else if accepts([needed, vec![name(arg)]].concat()) {
        facts.push("is accepted".into());
    }
    let conflicts = command.get_arg_conflicts_with(arg);
    let partners = others().filter(|other| !conflicts.contains(other));
    facts.extend(partners.map(|other| format!("with {}", name(other))));
    facts
}

/// The facts of the release that are not true of `command`.
fn broken_by(command: Command) -> Vec<String> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/command-0.1.0/flags.tsv");
    let (record, today) = (fs::read_to_string(path).unwrap(), describe(command));
    let mut broken = Vec::new();
    for line in record.lines() {
        let (name, facts) = line.split_once('\t').unwrap();
        match today.iter().find(|(other, _)| other == name) {
            None => broken.push(format!("{name}: is gone")),
            Some((_, kept)) => {
                let lost = facts.split('\t').filter(|fact| !kept.iter().any(|kept| kept == fact));
                broken.extend(lost.map(|fact| format!("{name}: no longer {fact}")));
            }
        }
    }
    broken
}

#[test]
fn every_command_and_flag_of_the_release_is_as_it_was() {
    assert_eq!(broken_by(Arguments::command()), [""; 0]);
}

fn with_render(change: impl FnOnce(Command) -> Command) -> Command {
    Arguments::command().mut_subcommand("render", change)
}

#[test]
fn the_check_fires_on_each_kind_of_change() {
    let with_flag = |id, change: fn(Arg) -> Arg| with_render(|render| render.mut_arg(id, change));
    for (command, finding) in [
        (with_render(|render| render.name("draw")), "render: is gone"),
        (with_flag("fps", |arg| arg.long("rate")), "render --fps: is gone"),
        (with_flag("output", |arg| arg.short('O')), "render --output: no longer short -o"),
        (with_flag("seed", |arg| arg.default_value("1")), r#"--seed: no longer default ["0"]"#),
        (with_flag("ticks", |arg| arg.default_value("9")), "--ticks: no longer default []"),
        (with_flag("flip_y", |arg| arg.action(ArgAction::Set)), "no longer takes no value"),
        (with_flag("fps", |arg| arg.value_parser(value_parser!(u16).range(1..240))), "accepts 240"),
        (with_flag("origin", |arg| arg.allow_hyphen_values(false)), "accepts -32000,32000"),
        (with_flag("ticks", |arg| arg.required(true)), "render: no longer needs"),
        (with_flag("scale", |arg| arg.conflicts_with("size")), "--scale: no longer with --size"),
    ] {
        let broken = broken_by(command);
        assert!(broken.iter().any(|line| line.contains(finding)), "{finding}: {broken:?}");
    }
}

#[test]
fn additions_pass() {
    let grown = with_render(|render| {
        let wider = |arg: Arg| arg.short('f').value_parser(value_parser!(u64));
        render.arg(Arg::new("novel").long("novel")).mut_arg("fps", wider)
    });
    assert_eq!(broken_by(grown.subcommand(Command::new("novel"))), [""; 0]);
}

/// The command works these out for itself, so clap does not know them. They are the release's help.
#[test]
fn the_defaults_that_depend_on_the_source_are_as_they_were() {
    let desk = Desk::new();
    let pattern = r#"<bulletml><action label="top"><fire><speed>1 + $rank</speed><bullet/></fire>
        </action></bulletml>"#;
    desk.write("a.xml", pattern);
    for (line, defaults) in
        [("a.xml --size 8x8", "--rank 0.5 --margin 100"), ("snow --summary", "--ticks 300")]
    {
        assert_eq!(desk.trace(line), desk.trace(&format!("{line} {defaults}")), "{line}");
    }
    for (name, defaults) in [("a.gif", "--fps 50"), ("a.apng", "--fps 60"), ("a.png", "")] {
        let [plain, spelled] = [String::new(), format!("--ticks 300 {defaults}")].map(|flags| {
            desk.succeed(&format!("render fountain --size 16x16 --scale 0.1 -o {name} {flags}"));
            desk.read(name)
        });
        assert!(plain == spelled, "{name}");
    }
}
