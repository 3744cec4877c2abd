//! Files past each limit, under a cap on memory and on processor time.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use crate::desk::Desk;

const MIB: usize = 1 << 20;

/// The cap on time only stops a hang: a build for tests is slower than a release.
fn assert_fails(desk: &Desk, arguments: &str, words: &str) {
    let capped = format!("ulimit -v 262144 && ulimit -t 10 && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &capped, env!("CARGO_BIN_EXE_pyrotick")]).current_dir(&desk.0);
    let output = shell.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(words), "{words}: {error}");
}

fn assert_refused(desk: &Desk, text: &str, words: &str) {
    desk.write("file", text);
    assert_fails(desk, "check file", words);
}

/// As many of `piece` as leave a file just under its limit.
fn filled(piece: &str) -> String {
    piece.repeat((16 * MIB - 100) / piece.len())
}

#[test]
fn effects() {
    let desk = Desk::new();
    for (text, words) in [
        ("#".repeat(16 * MIB + 1), "limit of 16 MiB"),
        (format!("palette = [{}]", filled("1,")), "tokens than the limit"),
        (format!("rate = {}", filled("[")), "tokens than the limit"),
        (format!("palette = [{}]", "1,".repeat(500_000)), "`palette`"),
        ("rate = 1\nframe = [8193, 1]".into(), "from 1 to 8192"),
        ("rate = 1\ncapacity = 16777217".into(), "from 0 to 16777216"),
    ] {
        assert_refused(&desk, &text, words);
    }
}

#[test]
fn what_does_not_fit_in_memory_says_how_much_it_needs() {
    let desk = Desk::new();
    desk.write("a.toml", "emitters = 10000\nburst = 1600\ntrail = { time = 1, points = 32 }");
    for arguments in ["trace a.toml", "render a.toml -o a.png", "trace shooter --capacity 16000000"]
    {
        assert_fails(&desk, arguments, "MiB), which is more than there is");
    }
}

#[test]
fn xml() {
    let desk = Desk::new();
    let top =
        |inside: String| format!("<bulletml><action label='top'>{inside}</action></bulletml>");
    for (text, words) in [
        (top(filled("<action>")), "limit of 128 for XML"),
        (top(format!("<wait>{}</wait>", filled("("))), "limit of 128 for a formula"),
        (top(filled("<a/>")), "nodes than the limit"),
        (format!("<plist>{}", filled("<dict>")), "limit of 128 for XML"),
        (format!("<plist {}/>", filled("a='' ")), "attributes than the limit"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><plist/>".into(), "entities"),
    ] {
        assert_refused(&desk, &text, words);
    }
}

#[test]
fn textures() {
    let desk = Desk::new();
    let mut picture =
        png::Encoder::new(File::create(desk.0.path().join("wide.png")).unwrap(), 4_097, 1);
    picture.set_color(png::ColorType::Grayscale);
    picture.write_header().unwrap().write_image_data(&[0; 4_097]).unwrap();
    assert_refused(&desk, "texture = 'wide.png'", "limit of 4096 x 4096");

    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 64 * MIB + 1]).unwrap();
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, packer.finish().unwrap());
    let pex = format!(
        "<particleEmitterConfig><maxParticles value='1'/><texture data='{data}'/></particleEmitterConfig>"
    );
    assert_refused(&desk, &pex, "limit of 64 MiB");
}
