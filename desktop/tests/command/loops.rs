//! `render --loop`.

use crate::desk::Desk;

const FRAME: &str = "frame = [96, 96]\n";
const SPARKS: &str = "[[layer]]\nrate = 40\nlife = [0.5, 1.6]\nspeed = 25\nsize = 7\nopacity_over_life = [0, 1, 0]\n";
const STARS: &str =
    "[[layer]]\nburst = 30\nlife = inf\norbit = { speed = [20, 50], radius = [5, 45] }\nsize = 7\n";

/// How much each frame differs from the next, and the last from the first.
fn steps(desk: &Desk, options: &str) -> Vec<f64> {
    desk.succeed(&format!("render a.toml -o a.apng {options}"));
    let (frames, _) = desk.png("a.apng");
    let difference = |(one, next): (&Vec<u8>, &Vec<u8>)| {
        one.iter().zip(next).map(|(a, b)| f64::from(a.abs_diff(*b))).sum()
    };
    frames.iter().zip(frames.iter().cycle().skip(1)).map(difference).collect()
}

#[test]
fn the_last_frame_leads_into_the_first_like_any_other() {
    let desk = Desk::new();
    for layers in [
        SPARKS.into(),
        STARS.into(),
        format!("{SPARKS}{STARS}"),
        SPARKS.replace("rate = 40", "population = 40"),
        SPARKS.replace("rate = 40", "rate_over_distance = 0.3"),
        format!("{SPARKS}seek = {{}}\ngusts = {{ wind = [40, 0] }}"),
        format!("{SPARKS}name = 'a'\n[[layer]]\nparent = 'a'\nburst = 2\nspeed = 20"),
    ] {
        desk.write("a.toml", &format!("{FRAME}{layers}"));
        for options in ["--ticks 40", "--ticks 77 --fps 25 --background transparent"] {
            let [looped, cut] =
                ["--loop", ""].map(|flag| steps(&desk, &format!("{options} {flag}")));
            let (seam, others) = looped.split_last().unwrap();
            let (least, most) = others
                .iter()
                .fold((f64::MAX, 0.0), |(least, most), &it| (it.min(least), it.max(most)));
            assert!(least > 0.0 && *seam < 1.15 * most, "{layers}: {seam} among {others:?}");
            let (jump, usual) = (cut[cut.len() - 1], cut[cut.len() / 2]);
            assert!(jump > 1.5 * usual, "{layers}: without a loop there is a jump");
        }
    }
}

#[test]
fn a_loop_of_a_stream_has_its_usual_count_of_whole_particles() {
    let desk = Desk::new();
    // Each falls for 80 ticks, so there are 8 of one pixel, however short the loop is.
    desk.write("a.toml", &format!("{FRAME}pixelated = true\norigin = [9, 0]\nrate = 6\nlife = 1.33333\ndirection = 90\nspeed = 60\nsize = 1"));
    desk.succeed("render a.toml -o a.apng --loop --ticks 20");
    let (frames, _) = desk.png("a.apng");
    assert_eq!(frames.len(), 20);
    for frame in frames {
        assert!(frame.iter().all(|byte| [0, 255].contains(byte)));
        assert!((7 * 3..=8 * 3).contains(&frame.iter().filter(|&&byte| byte == 255).count()));
    }
}

#[test]
fn a_gif_and_a_sheet_loop_too_and_what_cannot_says_why() {
    let desk = Desk::new();
    desk.write("a.toml", &format!("{FRAME}{SPARKS}"));
    desk.succeed("render a.toml -o a.gif --loop");
    desk.succeed("render a.toml -o a.apng --loop --ticks 8 --background transparent");
    desk.succeed("render a.toml -o a.png --loop --ticks 8 --sheet 1x8");
    assert!(desk.png("a.png").0[0] == desk.png("a.apng").0.concat());
    for (arguments, code, cause) in [
        ("shockwave -o b.gif", 1, "ends by itself"),
        ("lotus -o b.gif", 2, "only an effect"),
        ("portal -o b.png", 2, "--sheet"),
    ] {
        let run = desk.run(&format!("render {arguments} --loop"));
        assert!(run.code == code && run.err.contains(cause), "{}", run.err);
    }
}
