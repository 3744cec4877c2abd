//! What an output may replace, and what an interrupted command leaves behind.

use std::fs;

use crate::desk::Desk;

/// A folder with the picture `name`, and a `puff.toml` that has it as its texture.
fn desk_with_texture(name: &str) -> Desk {
    let desk = Desk::new();
    desk.succeed("render radial -o art.png --size 8x8 --ticks 9");
    fs::rename(desk.0.path().join("art.png"), desk.0.path().join(name)).unwrap();
    desk.write("puff.toml", &format!("frame = [8, 8]\ntexture = '{name}' # the artwork"));
    desk
}

fn files(desk: &Desk) -> Vec<(String, Vec<u8>)> {
    let names = fs::read_dir(&desk.0).unwrap().map(|file| file.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let mut files: Vec<_> = names.map(|name| (name.clone(), desk.read(&name))).collect();
    files.sort();
    files
}

#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, cause: &str) {
    let before = files(desk);
    let run = desk.run(arguments);
    assert!(run.code == 1 && run.err.contains(cause), "{arguments}: {}", run.err);
    assert!(files(desk) == before, "{arguments} has changed the folder");
}

/// Each kind of output: a name that it writes, and the command for it.
const WRITERS: [(&str, &str); 7] = [
    ("a.png", "render puff.toml --ticks 4 -o a.png"),
    ("a.png", "render puff.toml --ticks 4 -o ./a.png --sheet 2x2"),
    ("a-02.png", "render puff.toml --ticks 4 -o a-%02d.png"),
    ("a.gif", "render puff.toml --ticks 4 -o a.gif"),
    ("a.apng", "render puff.toml --ticks 4 -o a.apng"),
    ("a.toml", "convert puff.toml -o a.toml"),
    ("a.rs", "convert puff.toml -o a.rs"),
];

#[test]
fn no_output_replaces_a_texture() {
    for (name, arguments) in WRITERS {
        assert_refused(&desk_with_texture(name), arguments, "which this command reads");
    }
}

#[test]
fn no_output_replaces_an_input_through_a_link() {
    for input in ["puff.png", "puff.toml"] {
        // This one may be rewritten in place.
        let is_allowed = |name| (input, name) == ("puff.toml", "a.toml");
        for (name, arguments) in WRITERS.into_iter().filter(|(name, _)| !is_allowed(name)) {
            let desk = desk_with_texture("puff.png");
            let [input, link] = [input, name].map(|name| desk.0.path().join(name));
            fs::hard_link(&input, &link).unwrap();
            assert_refused(&desk, arguments, "which this command reads");
            #[cfg(unix)]
            {
                fs::remove_file(&link).unwrap();
                std::os::unix::fs::symlink(&input, &link).unwrap();
                assert_refused(&desk, arguments, "which this command reads");
            }
        }
    }
}

#[test]
fn no_output_replaces_a_read_only_file() {
    let records = ["trace shooter --ticks 1 --record a.replay", "view shooter --record a.replay"];
    for (name, arguments) in WRITERS.into_iter().chain(records.map(|line| ("a.replay", line))) {
        let desk = desk_with_texture("puff.png");
        desk.write(name, "precious");
        let mut permissions = desk.0.path().join(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.0.path().join(name), permissions).unwrap();
        assert_refused(&desk, arguments, "it is read-only");
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    for (name, arguments) in WRITERS {
        let desk = desk_with_texture("puff.png");
        desk.write(name, "old");
        desk.succeed(arguments);
        assert_ne!(desk.read(name), b"old");
    }
}

#[test]
fn converting_in_place_works_and_tells_of_lost_comments() {
    let desk = desk_with_texture("puff.png");
    let text = || String::from_utf8(desk.read("puff.toml")).unwrap();
    desk.succeed("convert puff.toml -o puff.toml");
    assert!(text().contains("data:image/png") && text().contains("# the artwork"));
    let run = desk.run("convert puff.toml -o ./puff.toml --scale 2");
    assert!(run.code == 0 && run.err.ends_with("has lost 1 comment\n"), "{}", run.err);
    assert!(text().contains("size = 8") && !text().contains('#'));
    desk.succeed("convert puff.toml -o puff.toml --scale 2");
}

/// Only Linux shows which files a process has open, and so when it has begun to write.
#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_command_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use signal_hook::consts::{SIGINT, SIGTERM};

    // A shell starts background jobs with Ctrl-C ignored. Children inherit that, but not a handler.
    signal_hook::flag::register_conditional_default(SIGINT, std::sync::Arc::new(true.into()))
        .unwrap();
    for arguments in [
        "render snow -o a.apng --ticks 99999999",
        "render snow -o a.gif --ticks 99999999",
        "render snow -o a.png --ticks 99999999999",
        "render snow -o a-%d.png --ticks 99999999 --size 8x8",
    ] {
        for signal in [SIGINT, SIGTERM] {
            let desk = Desk::new();
            let mut child = desk.command(arguments).stderr(Stdio::null()).spawn().unwrap();
            let folder = desk.0.path().canonicalize().unwrap();
            let is_writing = |process: u32| {
                let open = fs::read_dir(format!("/proc/{process}/fd")).unwrap().flatten();
                open.flat_map(|file| file.path().read_link()).any(|path| path.starts_with(&folder))
            };
            while !is_writing(child.id()) {
                assert!(child.try_wait().unwrap().is_none(), "{arguments}");
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            let kill = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            assert_eq!(child.wait().unwrap().signal(), Some(signal), "{arguments}");
            // Frames that were finished stay, and are whole.
            for (name, _) in files(&desk) {
                assert!(name.starts_with("a-") && desk.png(&name).0.len() == 1, "{name}");
            }
        }
    }
}
