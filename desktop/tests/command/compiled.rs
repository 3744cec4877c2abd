//! `.ptk` files, C arrays and the preview of LEDs.

use std::fs;
use std::process::Command;

use crate::desk::Desk;

#[test]
fn a_compiled_file_traces_renders_and_checks_as_its_source_does() {
    let desk = Desk::new();
    desk.succeed("convert arena -o rules.toml");
    for source in ["coins", "led-rain", "lotus", "rules.toml"] {
        desk.succeed(&format!("convert {source} -o it.PTK"));
        let [own, compiled] = [source, "it.PTK"].map(|name| {
            desk.succeed(&format!("render {name} --ticks 40 --size 64x64 --seed 3 -o it.png"));
            let needs =
                desk.run(&format!("check {name} --ticks 5")).out.lines().last().map(String::from);
            (
                desk.trace(&format!("{name} --ticks 40 --every 20 --seed 3")),
                needs,
                desk.read("it.png"),
            )
        });
        assert!(own == compiled, "{source}");
        let size = format!("  as a .ptk it is {} bytes, and needs ", desk.read("it.PTK").len());
        assert!(own.1.unwrap().starts_with(&size), "{source}");
    }
}

#[test]
fn what_a_compiled_file_cannot_do_is_said() {
    let desk = Desk::new();
    desk.succeed("convert radial -o it.ptk");
    let bytes = desk.read("it.ptk");
    fs::write(desk.0.path().join("cut.ptk"), &bytes[..30]).unwrap();
    fs::write(desk.0.path().join("changed"), [&bytes[..30], &[!bytes[30]], &bytes[31..]].concat())
        .unwrap();
    desk.write("text.ptk", "rate = 5");
    for (arguments, words) in [
        ("check cut.ptk", "cut.ptk: is cut short: it has 30 of"),
        ("check changed", "changed: is damaged"),
        ("check text.ptk", "text.ptk: is no .ptk file"),
        ("convert it.ptk -o it.toml", "converts only to .ptk or .h"),
        ("convert it.ptk -o it.rs", "converts only to .ptk or .h"),
        ("convert it.ptk -o it.ptk", "it.ptk"),
        ("convert shooter -o game.ptk", "is a game"),
    ] {
        let run = desk.run(arguments);
        assert!(run.code != 0 && run.err.contains(words), "{arguments}: {}", run.err);
    }
    assert_eq!(desk.read("it.ptk"), bytes);
}

#[test]
fn the_c_array_has_the_same_bytes_whatever_the_file_is_called() {
    let desk = Desk::new();
    desk.write("9 lives *.toml", "description = '*/ #error \\'\nrate = 5");
    for output in ["it.ptk", "it.h"] {
        desk.succeed(&format!("convert 9~lives~*.toml -o {output}"));
    }
    desk.write(
        "main.c",
        "#include <stdio.h>\n#include \"it.h\"\n#include \"it.h\"\n\
         int main(void) { fwrite(FILE_9_LIVES_PTK, 1, sizeof FILE_9_LIVES_PTK, stdout); return (size_t)FILE_9_LIVES_PTK % 4; }\n",
    );
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c11", "-Wall", "-Werror", "-pedantic", "main.c", "-o", "main"]);
    assert!(compiler.current_dir(&desk.0).status().unwrap().success());
    let output = Command::new(desk.0.path().join("main")).output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(0), desk.read("it.ptk")));
}

#[test]
fn leds_take_a_matrix_or_a_strip_within_their_limits() {
    let desk = Desk::new();
    for (leds, [width, height]) in
        [("32x16", [640, 320]), ("144", [1_152, 8]), ("2048", [8_192, 4]), ("1X1", [32, 32])]
    {
        desk.succeed(&format!("render led-fire --ticks 2 --leds {leds} -o it.png"));
        let (frames, row) = desk.png("it.png");
        assert_eq!((row, frames[0].len()), (3 * width, 3 * width * height), "{leds}");
    }
    for leds in ["0", "2049", "300x300", "8x", "many"] {
        let run = desk.run(&format!("render led-fire --leds {leds} -o it.png"));
        assert!(run.code == 2 && run.err.contains("65536 in all"), "{leds}");
    }
    assert!(
        desk.run("render petals --ticks 1 --leds 8x8 -o it.png").err.contains("lights every LED")
    );
    desk.succeed("render petals --ticks 1 --leds 8x8 --background black -o it.png");
}
