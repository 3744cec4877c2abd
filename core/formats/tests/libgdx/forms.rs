//! The ways in which files are saved, what is no effect, and what a file becomes.

use fastrand::Rng;
use pyrotick::AsEffect;
use pyrotick_formats::{EffectFile, Fit};

use crate::{TORCH, emitter, parse, run, seen, try_parse, warnings};

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{TORCH}").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        format!("\u{feff}{}", TORCH.replace('\n', "\r\n")),
        TORCH.replace('\n', "\r"),
        format!("\n\n{TORCH}\n \n\n"),
        TORCH.trim_end().into(),
        TORCH.replace("\n\n", "\n\n\n\n"),
        TORCH.replace("\n\n", "\n"),
        TORCH.replace(" -\n", " - \n").replace(": ", ":\t"),
        TORCH.replace("lowMin", "anything").replace("- Life -", "- Leben -"),
        TORCH.replace("true", "TRUE").replace("highMax: 40", "highMax: 4.0E1"),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let file = try_parse(&bytes).unwrap();
        assert_eq!((file.as_effect(), warnings(&file)), (parse(TORCH).as_effect(), vec![]));
    }
}

#[test]
fn the_old_layout_means_the_same() {
    let settings = "Emission high=20; X Scale high=5..9; Life Offset high=30; Options additive";
    let [new, old] = ["", "old"].map(|layout| parse(&emitter(&format!("{settings} {layout}"))));
    assert_eq!(new.as_effect(), old.as_effect());
}

#[test]
fn emitters_are_drawn_in_order_whatever_their_names() {
    let named = |(name, width): (&str, u32)| {
        emitter(&format!("X Scale high={width}")).replace("Untitled", name)
    };
    let file = parse(&[("a", 1), ("a", 2), ("", 3), ("<\"a\\: b>", 4)].map(named).concat());
    assert_eq!(
        Vec::from_iter(seen(&run(&file, 0, 1)).iter().map(|it| it.width)),
        [1.0, 2.0, 3.0, 4.0]
    );
    assert_eq!(
        EffectFile::parse("a", file.to_toml().as_bytes()).unwrap().as_effect(),
        file.as_effect()
    );
}

#[test]
fn a_file_that_is_cut_off_says_so_at_its_last_line() {
    let whole = emitter("Delay low=5; Spawn Shape shape=ellipse; Angle high=3");
    for len in whole.find("- Delay -").unwrap() + 9..whole.find("- Image Paths").unwrap() + 14 {
        let cut = &whole[..len];
        let error = try_parse(cut.as_bytes()).unwrap_err();
        assert!(error.message().contains("cut off here"), "{cut}\n{error}");
        assert_eq!(error.place().unwrap().line, cut.trim_end().lines().count());
    }
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    let plain = emitter("");
    for (text, words) in [
        ("program Hello;\nbegin\nend.\n".into(), "a.p:2:1: this is no 2D effect of libGDX"),
        ("{unique:{}}".into(), "a.p:1:1: this is no 2D effect of libGDX"),
        (
            plain.replace("lowMin: 1000", "lowMin: 1,5"),
            "a.p:5:1: libGDX has `lowMin` (a number) of `Duration` here, not `lowMin: 1,5`",
        ),
        (plain.replace("lowMin: 1000", "lowMin: NaN"), "a.p:5:1: libGDX has `lowMin`"),
        (
            plain.replacen("active: false\n", "active: false\nlowMin: 0\n", 1),
            "a.p:4:1: libGDX has the heading of `Duration` here",
        ),
        (
            plain.replace("shape: point", "shape: star"),
            "`shape` (point or line or square or ellipse)",
        ),
        (
            plain.replacen("scalingCount: 1", "scalingCount: 99999999", 1),
            "a whole number up to 4096",
        ),
        (
            emitter("Life curve=1 times=0,1"),
            "`Life` has a timeline of 2 for 1 numbers of `scaling`",
        ),
        (plain.repeat(65), "more emitters than the limit of 64"),
        (plain.replace("dot.png\n", &"dot.png\n".repeat(1_025)), "limit of 1024"),
    ] {
        let error = try_parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn it_converts_to_toml_and_to_a_ptk_with_the_same_checksum() {
    let file = parse(TORCH);
    for bytes in [file.to_toml().as_bytes(), file.compile().bytes()] {
        let again = EffectFile::parse("again", bytes).unwrap();
        assert_eq!(run(&again, 3, 200).checksum(), run(&file, 3, 200).checksum());
    }
    let mut double = Fit::default();
    double.scale = Some(2.0);
    let [small, large] =
        [file.clone(), file.fitted(&double).unwrap()].map(|it| seen(&run(&it, 0, 50)));
    for (small, large) in small.iter().zip(large) {
        let lengths = |it: &crate::Seen| [it.place[0], it.place[1], it.width, it.height];
        crate::assert_near(lengths(small).map(|length| 2.0 * length), lengths(&large), 0.1);
    }
}

#[test]
fn any_numbers_load_and_convert() {
    const NUMBERS: [f64; 14] =
        [-1e30, -5e3, -7.0, -1.0 / 3.0, 0.0, 0.0, 1e-9, 0.3, 2.0 / 3.0, 1.0, 7.0, 170.0, 4e6, 1e30];
    const SECTIONS: &str = "Delay,Duration,Emission,Life,Life Offset,X Offset,Spawn Width,Spawn Height,X Scale,Y Scale,\
        Velocity,Angle,Rotation,Wind,Gravity,Transparency";
    let mut random = Rng::with_seed(1);
    for _ in 0..3_000 {
        let shape = random.choice(["line", "square", "ellipse", "ellipse edges"]).unwrap();
        let options = random.choice(["", "continuous", "aligned"]).unwrap();
        let mut settings = format!(
            "Count min={} max=9; Spawn Shape shape={shape}; Options {options}",
            random.u32(..3)
        );
        for section in SECTIONS.split(',') {
            let [a, b, c, d, e, f, time] = [(); 7].map(|()| random.choice(NUMBERS).unwrap());
            let relative = random.choice(["", "relative"]).unwrap();
            settings += &match random.u32(..8) {
                0 => format!(
                    "; {section} low={a}..{b} high={c}..{d} {relative} curve={e},{f} times=0,{time}"
                ),
                1 => format!("; {section} low={a}..{b} high={c}..{d} {relative} curve=0,1"),
                2 => format!("; {section} low={a} high={c} {relative} curve=0.3,1"),
                3 => format!("; {section} high={c}..{d}"),
                _ => String::new(),
            };
        }
        let file = try_parse(emitter(&settings).as_bytes())
            .unwrap_or_else(|error| panic!("{error}\n{settings}"));
        assert_eq!(
            EffectFile::parse("a", file.to_toml().as_bytes()).unwrap().as_effect(),
            file.as_effect()
        );
        run(&file, 0, 3);
    }
}
