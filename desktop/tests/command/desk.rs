use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the command in.
pub(crate) struct Desk(pub(crate) TempDir);

pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self(TempDir::with_prefix("größe 火 ").unwrap())
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Arguments are split at spaces, and `~` stands for a space within one.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pyrotick"));
        command.args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command.current_dir(&self.0).env("TMPDIR", self.0.path()).env_remove("DISPLAY");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub(crate) fn succeed(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, &*run.err), (0, ""), "{arguments}");
        run.out
    }

    pub(crate) fn trace(&self, arguments: &str) -> Vec<Value> {
        self.succeed(&format!("trace {arguments}"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The frames of a PNG or an APNG, and the bytes in a row.
    pub(crate) fn png(&self, name: &str) -> (Vec<Vec<u8>>, usize) {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let count = reader.info().animation_control.map_or(1, |animation| animation.num_frames);
        let row = reader.output_line_size(reader.info().width).unwrap();
        let frame = |_| {
            let mut frame = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut frame).unwrap();
            frame
        };
        ((0..count).map(frame).collect(), row)
    }
}
