//! The files of other programs as sources.

use std::fs;

use crate::desk::Desk;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/formats/tests");

fn copy(desk: &Desk, from: &str, to: &str) {
    let to = desk.0.path().join(to);
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::copy(format!("{TESTS}/{from}"), to).unwrap();
}

#[test]
fn each_converts_with_the_same_trace_and_picture() {
    let desk = Desk::new();
    copy(&desk, "pictures/baseline.jpg", "game/images/flame.png");
    for name in
        ["libgdx/files/torch.p", "designer/files/binary.plist", "designer/files/rising.json"]
    {
        copy(&desk, name, "game/effects/it");
        desk.succeed("convert game/effects/it -o it.toml");
        let [own, converted] = ["game/effects/it", "it.toml"].map(|source| {
            desk.succeed(&format!("render {source} -o it.png --ticks 40"));
            (desk.trace(&format!("{source} --ticks 40 --every 40")), desk.read("it.png"))
        });
        assert!(own == converted && own.0[0]["particles"][9].is_object(), "{name}");
    }
}

#[test]
fn pictures_come_from_the_folder_that_is_given() {
    let desk = Desk::new();
    copy(&desk, "libgdx/files/torch.p", "torch.p");
    copy(&desk, "pictures/baseline.jpg", "a/b/c/d/flame.png");
    let alone = desk.run("check torch.p");
    assert!(
        alone.code == 0 && alone.err.contains("`flame.png` is missing, so a soft disc"),
        "{}",
        alone.err
    );
    assert!(alone.err.contains("give their folder with `--pictures`"), "{}", alone.err);
    desk.succeed("check torch.p --pictures a/b");
    desk.run("convert torch.p -o torch.toml");
    desk.succeed("check torch.toml --pictures a/b");
    let wrong = desk.run("check torch.p --pictures nowhere");
    assert!(wrong.code == 2 && wrong.err.contains("no such folder"), "{}", wrong.err);
    let over = desk.run("render torch.p --pictures a/b -o a/b/c/d/flame.png");
    assert_ne!(over.code, 0, "a picture that was read is not replaced");
}
