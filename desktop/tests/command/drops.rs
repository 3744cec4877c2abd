//! What the command says of an effect that lacks room.

use serde_json::Value;

use crate::desk::Desk;

#[test]
fn every_command_names_the_layer_that_drops_and_the_key_that_gives_it_room() {
    let desk = Desk::new();
    desk.write(
        "a.toml",
        "[[layer]]\nrate = 1\n[[layer]]\nname = 'dust'\nburst = 50\ncapacity = 20",
    );
    for command in ["check a.toml", "trace a.toml --summary", "render a.toml -o a.png"] {
        let run = desk.run(&format!("{command} --ticks 3"));
        let warning = "warning: a.toml: layer 2 (`dust`) has dropped 30 particles, as its room for 20 \
                       was full; raise that layer's `capacity`\n";
        assert_eq!((run.code, &*run.err), (0, warning), "{command}");
    }
}

#[test]
fn a_summary_counts_the_drops() {
    let run = Desk::new().run("trace radial --ticks 60 --every 60 --summary --capacity 30");
    let summary: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!([&summary["particles"], &summary["bullets"], &summary["dropped"]], [30, 0, 70]);
    assert!(run.err.contains("dropped 70 particles"), "{}", run.err);
}

#[test]
fn a_small_capacity_thins_a_family_and_does_not_blank_it() {
    let run = Desk::new().run("trace finale --capacity 600 --ticks 300 --every 300 --summary");
    let summary: Value = serde_json::from_str(&run.out).unwrap();
    assert!(summary["particles"].as_u64().unwrap() > 200, "{summary}");
    assert!(run.err.contains("raise the whole effect's `capacity`"), "{}", run.err);
}
