//! The headless subcommands, run as a script would.

#[cfg(unix)]
mod compiled;
mod desk;
mod drops;
mod imports;
#[cfg(target_os = "linux")]
mod limits;
mod loops;
mod outputs;
mod release_flags;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::desk::Desk;

/// One orange square that crosses a small frame at a pixel a tick.
const SQUARE: &str = "frame = [40, 20]\norigin = [0, 10]\nburst = 1\ndirection = 0\nspeed = 60\nlife = 0.5\n\
                      shape = 'square'\ncolor = '#ff8000'";

#[test]
fn every_listed_scene_runs() {
    let desk = Desk::new();
    let list = desk.succeed("list");
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(
        ["radial", "fireworks", "snow", "fountain", "shooter"]
            .iter()
            .all(|name| names.contains(name))
    );
    let out = desk.succeed(&format!("check {}", names.join(" ")));
    assert_eq!(out.matches(": ok: ").count(), names.len());
}

#[test]
fn trace_gives_the_state_after_each_kept_tick() {
    let desk = Desk::new();
    desk.write("ein Würfel.toml", SQUARE);
    let lines = desk.trace("ein~Würfel.toml --ticks 25 --every 10 --origin -3,7 --scale 0.5");
    let particle =
        json!({"x": 7.0, "y": 7.0, "size": 2.0, "rotation": 0.0, "color": [255, 128, 0, 255]});
    assert_eq!(
        lines[1],
        json!({"tick": 20, "checksum": lines[1]["checksum"], "particles": [particle], "bullets": []})
    );
    assert_eq!((lines.len(), lines[0]["checksum"].as_str().unwrap().len()), (2, 16));

    assert_ne!(desk.trace("radial --ticks 1 --seed 1"), desk.trace("radial --ticks 1"));
}

#[test]
fn the_target_of_an_effect_is_a_place_in_the_frame() {
    let desk = Desk::new();
    desk.write("a.toml", "burst = 1\nspeed = 0\nemit_from = 'target'\ntarget = [9, 9]");
    for (options, [x, y]) in
        [("--scale 2", [418.0, 318.0]), ("--scale 2 --origin 5,5 --target 70,-30", [70.0, -30.0])]
    {
        let particle = &desk.trace(&format!("a.toml --ticks 1 {options}"))[0]["particles"][0];
        assert_eq!([&particle["x"], &particle["y"]], [x, y]);
    }
}

#[test]
fn a_png_is_the_last_tick_on_the_chosen_background() {
    let desk = Desk::new();
    desk.write("square.toml", SQUARE);
    desk.succeed("render square.toml -o blue.PNG --ticks 10 --background #000040");
    let (frames, row) = desk.png("blue.PNG");
    assert_eq!(frames[0][10 * row + 3 * 7..][..6], [0, 0, 64, 255, 128, 0]);
    desk.succeed(
        "render square.toml -o clear.png --ticks 10 --background transparent --origin 0.5,10",
    );
    let (frames, row) = desk.png("clear.png");
    assert_eq!(
        frames[0][10 * row + 4 * 7..][..12],
        [0, 0, 0, 0, 255, 128, 0, 128, 255, 128, 0, 255]
    );
}

#[test]
fn the_background_can_be_any_css_colour() {
    let desk = Desk::new();
    desk.write("square.toml", SQUARE);
    for color in ["teal", "rgb(0,~128,~128)", "008080"] {
        desk.succeed(&format!("render square.toml -o a.png --background {color}"));
        assert_eq!(desk.png("a.png").0[0][..3], [0, 128, 128], "{color}");
    }
}

#[test]
fn an_option_works_on_every_effect_or_is_blamed_itself() {
    let desk = Desk::new();
    let names: Vec<_> = pyrotick_scenes::EFFECTS.iter().map(|effect| effect.name).collect();
    let check = |options| desk.run(&format!("check {} {options}", names.join(" ")));
    for options in ["--scale 0.02", "--scale 0.001", "--size 1x1", "--size 8192x8192"] {
        assert_eq!(check(options).out.matches(": ok: ").count(), names.len(), "{options}");
    }
    for (options, flag) in [
        ("--scale 1000 --size 64x64", "(`--scale`)"),
        ("--origin 32000,32000 --scale 0.5", "(`--origin`)"),
        ("--flip-y", "(`--flip-y`)"),
    ] {
        let run = check(options);
        let mut errors = run.err.lines().filter(|line| line.starts_with("error"));
        assert!(run.code == 1 && errors.all(|line| line.contains(flag)), "{}", run.err);
    }
}

#[test]
fn animations_are_the_whole_run_in_real_time() {
    let desk = Desk::new();
    desk.write("square.toml", SQUARE);
    desk.succeed("render square.toml -o run.apng --ticks 24");
    let (frames, row) = desk.png("run.apng");
    let left_edge = |frame: &Vec<u8>| {
        frame[10 * row..][..row].iter().position(|&byte| byte == 255).unwrap() / 3
    };
    assert!(frames[1..].iter().map(left_edge).eq(0..23));

    desk.succeed("render square.toml -o run.gif --ticks 24");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let bytes = desk.read("run.gif");
    let frames: Vec<_> =
        options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 40, "hundredths of a second");
    let last = frames.last().unwrap().buffer.as_chunks::<4>().0;
    assert_eq!(last[0], [0, 0, 0, 255]);
    assert!(
        last[10 * 40 + 24]
            .iter()
            .zip([255, 128, 0, 255])
            .all(|(&got, wanted)| got.abs_diff(wanted) <= 4)
    );
}

#[test]
fn sequences_and_sheets_are_transparent_frames_of_the_run() {
    let desk = Desk::new();
    desk.write("a.toml", SQUARE);
    desk.succeed("render a.toml -o 5%-%02d.png --ticks 24 --fps 15");
    desk.succeed("render a.toml -o sheet.png --ticks 24 --sheet 3x2");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1 + 6 + 1);
    let sheet = desk.png("sheet.png").0.remove(0);
    assert_eq!(sheet.len(), 4 * 120 * 40);
    for index in 0..6 {
        let frame = desk.png(&format!("5%-0{index}.png")).0.remove(0);
        for (at, pixel) in frame.chunks(4).enumerate() {
            let (x, y) = (at % 40, at / 40);
            let is_square = (4 * index + 2..4 * index + 6).contains(&x) && (8..12).contains(&y);
            assert_eq!(pixel, if is_square { [255, 128, 0, 255] } else { [0; 4] });
            assert_eq!(pixel, &sheet[4 * ((index / 3 * 20 + y) * 120 + index % 3 * 40 + x)..][..4]);
        }
    }
    let run = desk.run("render a.toml -o sheet.png --sheet 205x1");
    assert!(run.code == 2 && run.err.contains("8200 x 20, over the limit"), "{}", run.err);
    assert_eq!(desk.run("render a.toml -o a.gif --sheet 2x2").code, 2);
}

#[test]
fn a_texture_goes_along_into_another_folder_and_a_missing_one_warns() {
    let desk = Desk::new();
    desk.write("a.toml", SQUARE);
    desk.write("b.toml", "texture = 'sheet.png'\nframes = [2, 1]\nsize = 80");
    let run = desk.run("check b.toml");
    let warning =
        "warning: b.toml:1:11: the texture `sheet.png` is missing, so a soft disc is drawn\n";
    assert_eq!((run.code, &*run.err), (0, warning));

    desk.succeed("render a.toml -o sheet.png --ticks 20 --sheet 2x1");
    fs::create_dir(desk.0.path().join("far")).unwrap();
    desk.succeed("convert b.toml -o far/b.toml");
    desk.succeed("render b.toml -o near.png --ticks 20");
    desk.succeed("render far/b.toml -o far.png --ticks 20");
    let near = desk.png("near.png").0.remove(0);
    assert!(near.chunks(3).any(|pixel| pixel == [255, 128, 0]) && near == desk.png("far.png").0[0]);
}

#[test]
fn a_converted_scene_is_a_starting_point_with_the_same_checksums() {
    let desk = Desk::new();
    for options in ["", "--size 240x240 --scale 0.3 --capacity 300"] {
        desk.succeed(&format!("convert snow -o mine.toml {options}"));
        let (mine, snow) =
            (desk.run("trace mine.toml --ticks 3"), format!("trace snow --ticks 3 {options}"));
        assert_eq!((mine.out.lines().count(), &mine.out), (3, &desk.run(&snow).out));
    }
    desk.succeed("convert mine.toml -o out.rs");
    assert!(String::from_utf8(desk.read("out.rs")).unwrap().contains("pub const MINE: "));
}

#[test]
fn check_goes_through_every_file_and_fails_if_one_is_bad() {
    let desk = Desk::new();
    desk.write("bad.toml", "rate = 5\nsped = 2");
    desk.write("good.toml", "burst = 5\nemitters = 1");
    let run = desk.run("check bad.toml good.toml");
    assert_eq!(
        (run.code, &*run.err),
        (1, "error: bad.toml:2:1: unknown key `sped`; did you mean `speed`?\n")
    );
    assert!(
        run.out.starts_with("good.toml: ok: capacity 5 particles, ")
            && run.out.contains(" bytes of RAM\n")
    );
}

#[test]
fn check_tells_the_pixels_that_each_layer_fills() {
    let desk = Desk::new();
    let layer = |keys| format!("[[layer]]\nlife = 1\nspeed = 0\nshape = 'square'\n{keys}\n");
    // The second is cut in half by the frame's edge.
    let layers = [
        layer("burst = 3\nsize = 10\naspect = 2\nrotation = 30"),
        layer("name = 'sky'\nburst = 1\nsize = 60\noffset = [50, 0]"),
    ];
    desk.write("two.toml", &format!("frame = [100, 80]\norigin = [50, 40]\n{}", layers.concat()));
    let out = desk.run("check two.toml").out;
    let expected = [
        "  a typical frame fills 2400 pixels, 0.30 times its 100 x 80",
        "   25%  layer 1: 600 pixels in 3 sprites",
        "   75%  layer 2 (`sky`): 1800 pixels in 1 sprite",
    ];
    assert_eq!(Vec::from_iter(out.lines().skip(1).take(3)), expected);
    assert!(
        desk.run("check two.toml --origin 900,900")
            .out
            .contains("it showed nothing within its frame of 100 x 80")
    );
    desk.write("vast.toml", "burst = 1000000\nemitters = 4");
    assert!(desk.run("check vast.toml").out.contains("too large to try"));
}

#[test]
fn failures_have_their_exit_codes_and_damage_no_earlier_file() {
    let desk = Desk::new();
    desk.write("bad.toml", "rate = -1");
    desk.write("old.png", "precious");
    fs::create_dir(desk.0.path().join("folder.png")).unwrap();
    for (arguments, code, words) in [
        ("render bad.toml -o old.png", 1, "bad.toml:1:8"),
        ("render missing.toml -o old.png", 1, "missing.toml: cannot be read"),
        ("render firework -o old.png", 1, "did you mean `fireworks`?"),
        ("render radial -o nowhere/new.png", 1, "its folder does not exist"),
        ("render radial -o folder.png", 1, "folder.png: cannot be written"),
        ("render radial -o new.bmp", 2, ".png, .gif or .apng"),
        ("render radial -o new.gif --fps 60", 2, "--fps 50"),
        ("render radial -o old.png --size 8193x10", 2, "8192 x 8192"),
        ("render radial -o old.png --capacity 16777217", 2, "16777216"),
        ("trace radial --every 0", 2, "--every"),
        ("trace radial --scale nan", 2, "0.001 to 1000"),
        ("convert radial -o old.png", 2, ".toml, .rs, .ptk or .h"),
        ("convert shooter -o new.toml", 1, "shooter: is a game, not an effect"),
        ("render shooter -o old.png --scale 9", 1, "8192 x 8192"),
        ("trace radial --record old.png", 2, "--record is for a game"),
        ("trace shooter --record nowhere/new.replay", 1, "its folder does not exist"),
        ("view shooter --record folder.png", 1, "folder.png: cannot be written"),
    ] {
        let run = desk.run(arguments);
        assert!(
            run.code == code && run.err.contains(words) && run.out.is_empty(),
            "{arguments}: {}",
            run.err
        );
    }
    assert_eq!(desk.read("old.png"), b"precious");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3, "no draft is left behind");
}

#[test]
fn a_recorded_game_is_checked_traced_and_rendered_as_it_was_played() {
    let desk = Desk::new();
    let played = desk.trace("shooter --seed 5 --ticks 400 --every 100 --record my~game");
    assert!(!played[3]["bullets"].as_array().unwrap().is_empty());
    assert_eq!(desk.trace("my~game --every 100 --seed 6"), played);
    assert!(desk.succeed("check my~game").starts_with("my game: ok: 400 ticks play as recorded"));

    desk.succeed("render shooter --seed 5 --ticks 400 --scale 0.5 -o played.png");
    desk.succeed("render my~game --size 480x270 -o replayed.png");
    let [(played, row), (replayed, _)] = ["played.png", "replayed.png"].map(|name| desk.png(name));
    assert_eq!(played[0].len(), 3 * 480 * 270);
    // The caption under the field says which is which.
    assert!(played[0][..254 * row] == replayed[0][..254 * row] && played != replayed);
}

#[test]
fn a_recording_is_the_whole_game_though_the_pipe_is_closed() {
    let desk = Desk::new();
    let mut command = desk.command("trace shooter --record whole.replay");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let verdict = desk.succeed("check whole.replay");
    assert!(verdict.split(' ').nth(2).unwrap().parse::<u32>().unwrap() > 9_000, "{verdict}");
}

#[test]
fn a_replay_that_is_cut_or_differs_says_so() {
    let desk = Desk::new();
    desk.succeed("trace shooter --ticks 400 --every 999 --record good.replay");
    let mut bytes = desk.read("good.replay");
    fs::write(desk.0.path().join("cut.replay"), &bytes[..50]).unwrap();
    // The last but one checksum, under a new CRC.
    let end = bytes.len() - 4;
    bytes[end - 16] ^= 1;
    let crc = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&crc.to_le_bytes());
    fs::write(desk.0.path().join("other.replay"), &bytes).unwrap();
    for (arguments, code, start) in [
        ("check cut.replay", 1, "error: cut.replay: is cut short: it has 50 of its"),
        ("trace good.replay --ticks 1 --record good.replay", 2, "error: --record is for a game"),
        ("check other.replay", 1, "error: other.replay: differs at tick 360:"),
        ("trace other.replay --summary", 0, "warning: other.replay: differs at tick 360:"),
        ("render other.replay -o out.png", 0, "warning: other.replay: differs at tick 360:"),
    ] {
        let run = desk.run(arguments);
        assert!(run.code == code && run.err.starts_with(start), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let desk = Desk::new();
    let mut command = desk.command("trace radial --ticks 1000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

/// Elsewhere there is always a display.
#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn without_a_display_the_gallery_is_an_animation() {
    let desk = Desk::new();
    let run = desk.run("");
    assert!(run.code == 0 && run.err.contains("no display"), "{}", run.err);
    assert!(fs::read(run.out.trim_end()).unwrap().starts_with(b"GIF89a"));
    let run = desk.run("view radial");
    assert!(run.code == 1 && run.err.contains("no display"));
}

/// Two bullets for each tenth of the rank, aimed, at ten times `$rand`.
const PATTERN: &str = r#"<bulletml><action label="top"><repeat><times>20 * $rank</times><action>
    <fire><speed>10 * $rand</speed><bullet/></fire></action></repeat></action></bulletml>"#;

#[test]
fn a_pattern_obeys_its_options_and_passes_through_its_target() {
    let desk = Desk::new();
    desk.write("a.xml", PATTERN);
    let lines = desk
        .trace("a.xml --size 20x20 --origin 0,10 --target 9,10 --margin 7 --rank 0.7 --rand 0.5");
    assert_eq!(lines.len(), 7);
    assert_eq!(lines[5]["bullets"], json!(vec![json!({"x": 25.0, "y": 10.0}); 14]));
    assert_eq!(desk.run("trace a.xml --rank 2").code, 2);
}

#[test]
fn check_sizes_a_pattern_and_reports_the_limits_that_it_meets() {
    let desk = Desk::new();
    desk.write("a.xml", PATTERN);
    assert!(
        desk.succeed("check a.xml --rank 1").contains("peak 20 bullets, 1 scripts, stack depth 1 ")
    );
    desk.write("a.xml", &PATTERN.replace("20 * $rank", "999999999").replace("$rand", "1/0"));
    for command in ["check a.xml", "trace a.xml --summary", "render a.xml -o a.png"] {
        let run = desk.run(&format!("{command} --capacity 9 --ticks 3"));
        assert_eq!((run.code, run.err.lines().count()), (0, 3), "{}", run.err);
        for trouble in ["budget of 250000", "capacity of 9 bullets", "division by zero"] {
            assert!(run.err.contains(trouble), "{}", run.err);
        }
    }
}

#[test]
fn a_pattern_converts_to_rust_alone() {
    let desk = Desk::new();
    desk.write("a.xml", PATTERN);
    desk.succeed("convert a.xml -o a.rs");
    assert!(
        String::from_utf8(desk.read("a.rs"))
            .unwrap()
            .contains("pub const A: ::pyrotick::script::Program")
    );
    assert!(desk.run("convert a.xml -o a.rs --scale 2").err.contains("--scale"));
    assert_eq!(
        desk.run("convert a.xml -o a.toml").err,
        "error: a.xml: is a pattern, which converts only to .rs, .ptk or .h\n"
    );
}
