//! Where pictures are found, how several become frames, and blends against OpenGL's formula.

use std::fs;
use std::path::Path;

use pyrotick::{AsEffect, Canvas, Color};
use pyrotick_formats::{Attachment, EffectFile};

use crate::{assert_near, emitter, run, warnings};

const JPEG: &[u8] = include_bytes!("../pictures/baseline.jpg");

/// Each picture is one colour all over, and has a name such as `8x4-ff000080.png`.
fn with_pictures(settings: &str) -> EffectFile {
    let picture = |name: &str| {
        let (width, rest) = name.split_once('x')?;
        let (height, color) = rest.strip_suffix(".png")?.split_once('-')?;
        let size = [width.parse().ok()?, height.parse().ok()?];
        let pixel = u32::from_str_radix(color, 16).ok()?.to_be_bytes();
        Some(Attachment::Rgba { size, bytes: pixel.repeat((size[0] * size[1]) as usize) })
    };
    EffectFile::parse_with("a.p", emitter(settings).as_bytes(), &mut |name| Ok(picture(name)))
        .unwrap()
}

/// The middle pixel of 100 x 100 on `under`, and how many across and down from it differ from that.
fn drawn(file: &EffectFile, seed: u64, ticks: u32, under: u32) -> ([f64; 3], [f64; 2]) {
    let mut pixels = vec![0; 4 * 100 * 100];
    let mut canvas = Canvas::rgba_premultiplied(&mut pixels, 100);
    canvas.clear(Color::hex(under));
    canvas.draw(&run(file, seed, ticks));
    let at = |x: usize, y: usize| {
        [0, 1, 2].map(|channel| f64::from(pixels[4 * (100 * y + x) + channel]))
    };
    let is_like =
        |pixel: [f64; 3]| pixel.iter().sum::<f64>() > at(50, 50).iter().sum::<f64>() / 2.0;
    let counts = [
        (0..100).filter(|&x| is_like(at(x, 50))).count(),
        (0..100).filter(|&y| is_like(at(50, y))).count(),
    ];
    (at(50, 50), counts.map(|count| count as f64))
}

const CENTRED: &str = "X Offset low=50; Y Offset low=-50; Life high=1000; X Scale high=40";
const TWO: &str = "Image Paths paths=32x16-ff0000ff.png,64x128-0000ffff.png";

#[test]
fn a_single_picture_keeps_its_aspect_unless_there_is_a_y_scale() {
    let size = |more: &str| drawn(&with_pictures(&format!("{CENTRED}; {TWO}; {more}")), 0, 40, 0);
    assert_eq!(size(""), ([255.0, 0.0, 0.0], [40.0, 20.0]));
    assert_eq!(size("Y Scale high=70").1, [40.0, 70.0]);
}

#[test]
fn an_animation_shows_its_pictures_in_turn_at_their_own_sizes() {
    let file = with_pictures(&format!("{CENTRED}; X Scale high=20; {TWO}; Options mode=animated"));
    assert_eq!(drawn(&file, 0, 28, 0), ([255.0, 0.0, 0.0], [20.0, 10.0]));
    assert_eq!(drawn(&file, 0, 32, 0), ([0.0, 0.0, 255.0], [40.0, 80.0]));
}

#[test]
fn random_pictures_are_each_as_wide_as_the_scale() {
    for (more, heights) in [("", [20.0, 80.0]), ("Y Scale high=6", [6.0; 2])] {
        let file = with_pictures(&format!("{CENTRED}; {TWO}; Options mode=random; {more}"));
        let all = Vec::from_iter((0..20).map(|seed| drawn(&file, seed, 5, 0)));
        let wanted =
            [([255.0, 0.0, 0.0], [40.0, heights[0]]), ([0.0, 0.0, 255.0], [40.0, heights[1]])];
        assert!(
            all.iter().all(|it| wanted.contains(it)) && wanted.iter().all(|it| all.contains(it)),
            "{all:?}"
        );
    }
}

#[test]
fn many_frames_are_shrunk_to_fit_a_texture() {
    let paths = ["1000x8-ffffffff.png"; 607].join(",");
    let file = with_pictures(&format!("Image Paths paths={paths}; Options mode=animated"));
    let texture = *file.as_effect().shapes().next().unwrap().as_texture().unwrap();
    assert_eq!((texture.frames(), texture.size()), (607, [843, 6]));
}

#[test]
fn blends_give_the_pixel_that_opengl_would() {
    let (under, tint, opacity) = ([0.2, 0.4, 0.6], [1.0, 0.6, 0.8], 0.5);
    for (is_premultiplied, is_additive) in
        [(false, false), (false, true), (true, false), (true, true)]
    {
        let file = with_pictures(&format!(
            "{CENTRED}; Tint colors=1,0.6,0.8; Transparency high=0.5; Image Paths paths=4x4-99663399.png; \
             Options premultiplied={is_premultiplied} additive={is_additive}"
        ));
        let (texel, alpha) = ([0.6, 0.4, 0.2], 0.6 * opacity);
        let wanted = [0, 1, 2].map(|channel| {
            let source =
                texel[channel] * tint[channel] * if is_premultiplied { opacity } else { alpha };
            255.0 * (source + under[channel] * if is_additive { 1.0 } else { 1.0 - alpha })
        });
        assert_near(drawn(&file, 0, 1, 0x336699).0, wanted, 2.5);
    }
}

#[test]
fn a_missing_picture_is_a_warning_and_a_soft_disc() {
    for (paths, mode, said) in [
        (r"paths=c:\art\gone.png", "single", "the texture `gone.png` is missing"),
        ("paths=4x4-ffffffff.png,/home/gone", "random", "the texture `gone.png` is missing"),
        ("paths=", "single", "it names no picture"),
    ] {
        let file = with_pictures(&format!("{CENTRED}; Image Paths {paths}; Options mode={mode}"));
        assert_eq!(warnings(&file), [format!("{said}, so a soft disc is drawn")]);
        assert!(drawn(&file, 0, 1, 0).0[0] > 240.0);
    }
    let clear = with_pictures("Image Paths paths=4x4-ffffff00.png");
    assert_eq!(warnings(&clear), ["its picture is blank, so no particle is ever seen"]);
}

#[test]
fn a_picture_is_found_by_its_name_in_the_folders_near_or_in_a_given_one() {
    let is_found = |place: &str, given: Option<&str>| {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, bytes: &[u8]| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap())
                .and_then(|()| fs::write(&path, bytes))
                .unwrap();
            path
        };
        let text = emitter(r"Image Paths paths=d:\work\old/spark.jpg");
        let effect = write("game/assets/effects/a.p", text.as_bytes());
        write(place, JPEG);
        let file = match given {
            Some(folder) => EffectFile::open_with_pictures(effect, root.path().join(folder)),
            None => EffectFile::open(effect),
        };
        file.unwrap().warnings().is_empty()
    };
    for place in [
        "assets/effects",
        "assets/effects/a/b",
        "assets",
        "assets/images",
        "assets/images/fx",
        "",
        "art",
    ] {
        assert!(is_found(&format!("game/{place}/Spark.JPG"), None), "{place}");
    }
    for place in ["spark.jpg", "game/art/fx/spark.jpg", "game/assets/.git/spark.jpg"] {
        assert!(!is_found(place, None), "{place}");
    }
    assert!(is_found("far/away/spark.jpg", Some("far")));
}

#[test]
fn the_nearest_picture_wins_and_strangers_in_the_temporary_folder_do_not_count() {
    let [own, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let find = |root: &Path| Attachment::path(&root.join("effects/a.p"), "**/spark.jpg");
    fs::write(other.path().join("spark.jpg"), JPEG).unwrap();
    fs::create_dir_all(own.path().join("effects")).unwrap();
    assert!(!find(own.path()).exists());
    for folder in ["a/b", "images", "effects/z"] {
        fs::create_dir_all(own.path().join(folder)).unwrap();
        fs::write(own.path().join(folder).join("spark.jpg"), JPEG).unwrap();
        assert!(find(own.path()).ends_with(format!("{folder}/spark.jpg")));
    }
}
