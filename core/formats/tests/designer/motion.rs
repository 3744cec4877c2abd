//! Counts, places, sizes and colours against the model.

use std::path::{Path, PathBuf};
use std::{env, fs};

use pyrotick::AsEffect;
use pyrotick_formats::frontend::{decode, plist_as_xml};
use pyrotick_formats::{EffectFile, Fit};

use crate::cocos::{Model, with_fixed_draws};
use crate::{FOUNTAIN, Seen, WHIRL, error, parse, plist, run, seen, start, warnings};

const TICKS: u32 = 600;

/// The worst error in position, size, rotation and colour.
type Errors = [f64; 4];
const TOLERANCES: Errors = [0.5, 0.5, 0.5, 2.0];

fn errors(ours: &Seen, theirs: &Seen) -> Errors {
    let [x, y] = [0, 1].map(|axis| ours.position[axis] - theirs.position[axis]);
    let turn = (ours.rotation - theirs.rotation + 180.0).rem_euclid(360.0) - 180.0;
    let channels = ours.color.iter().zip(theirs.color).map(|(ours, theirs)| (ours - theirs).abs());
    [x.hypot(y), (ours.size - theirs.size).abs(), turn.abs(), channels.fold(0.0, f64::max)]
}

/// Compares every particle on every tick, with no draw and with a large one of each variance.
/// Returns the errors, and the first tick with a position that the rules leave open.
fn compare(text: &str) -> Result<(Errors, Option<u32>), String> {
    let (mut worst, mut compared): (Errors, _) = ([0.0; 4], 0);
    let mut open_from = None;
    for draw in [0.0, 0.7] {
        let text = with_fixed_draws(text, draw);
        let (mut particles, mut model) = (start(&parse(&text)), Model::new(&text));
        for tick in 1..=TICKS {
            particles.step();
            model.step();
            let (ours, theirs) = (seen(&particles), model.seen());
            if ours.len() != theirs.len() {
                let counts = [ours.len(), theirs.len()];
                return Err(format!("draw {draw}, tick {tick}: we and cocos have {counts:?}"));
            }
            for ((ours, theirs), is_decided) in ours.iter().zip(&theirs).zip(model.decided()) {
                let mut errors = errors(ours, theirs);
                if !is_decided {
                    (errors[0], open_from) = (0.0, open_from.or(Some(tick)));
                }
                worst = std::array::from_fn(|kind| worst[kind].max(errors[kind]));
                compared += 1;
            }
        }
    }
    let is_near = worst.iter().zip(TOLERANCES).all(|(error, most)| *error <= most);
    if is_near && compared > 0 {
        Ok((worst, open_from))
    } else {
        Err(format!("{compared} are off by {worst:.3?}"))
    }
}

fn effects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let effects = |path: PathBuf| match path.extension().and_then(|ending| ending.to_str()) {
        _ if path.is_dir() => effects_in(&path),
        Some("plist" | "pex") => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(effects).collect()
}

/// `DESIGNER_FILES` names a folder to take in place of ours.
#[test]
fn every_file_in_a_folder_moves_as_in_cocos_and_converts() {
    let folder = env::var_os("DESIGNER_FILES").unwrap_or("tests/designer/files".into());
    let (paths, mut failures) = (effects_in(folder.as_ref()), Vec::new());
    let mut worst: Errors = [0.0; 4];
    for path in &paths {
        let file = EffectFile::open(path).unwrap();
        let converted = parse(&file.to_toml());
        assert_eq!((converted.as_effect(), warnings(&converted)), (file.as_effect(), vec![]));
        assert_eq!(run(&converted, 90).checksum(), run(&file, 90).checksum());
        let bytes = fs::read(path).unwrap();
        match compare(&plist_as_xml("a", &bytes).unwrap().unwrap_or_else(|| decode(&bytes))) {
            Ok((errors, open_from)) => {
                worst = std::array::from_fn(|kind| worst[kind].max(errors[kind]));
                if let Some(tick) = open_from {
                    println!(
                        "{}: some positions are not compared from tick {tick}",
                        path.display()
                    );
                }
            }
            Err(failure) => failures.push(format!("{}: {failure}", path.display())),
        }
    }
    println!("{} files; worst position, size, rotation and colour: {worst:.3?}", paths.len());
    assert!(!paths.is_empty() && failures.is_empty(), "{failures:#?}");
}

#[test]
fn each_rule_of_cocos_holds() {
    let orbit = "emitterType=1 maxRadius=40.9 minRadius=120.9 rotatePerSecond=-100.9";
    for settings in [
        "maxParticles=60 particleLifespan=1",
        "maxParticles=7.9 particleLifespan=0.33",
        "maxParticles=3000 particleLifespan=0.04",
        "duration=0.001 maxParticles=500",
        "duration=0.5",
        "duration=-2 maxParticles=500",
        "radialAcceleration=-300 tangentialAcceleration=80",
        "radialAcceleration=90 tangentialAcceleration=80 yCoordFlipped=-1",
        "yCoordFlipped=0",
        "finishParticleSize=-1 finishParticleSizeVariance=0",
        "startParticleSize=-9 finishParticleSize=30",
        "startColorRed=4 finishColorGreen=-10",
        "rotationStart=30 rotationEnd=-2000",
        "rotationStart=30 rotationEnd=75 rotationIsDir=1",
        "speed=-70 rotationIsDir=1 angle=1000",
        "speed=70 rotationIsDir=1 yCoordFlipped=-1",
        orbit,
        &format!("{orbit} configName=whirl"),
        &format!("{orbit} minRadius=-1 rotationIsDir=1"),
        &format!("{orbit} maxRadius=-50 yCoordFlipped=-1"),
    ] {
        assert_eq!(
            compare(&plist(settings)).map(|(_, open_from)| open_from),
            Ok(None),
            "{settings}"
        );
    }
    for mode in ["0", "1"] {
        for flag in ["", r#"<yCoordFlipped value="1"/>"#, r#"<yCoordFlipped value="-1"/>"#] {
            let settings = format!(r#"<emitterType value="{mode}"/>{flag}"#);
            compare(&WHIRL.replace(r#"<emitterType value="1"/>"#, &settings)).unwrap();
        }
    }
}

#[test]
fn the_comparison_notices_half_a_pixel() {
    // Only the importer reads a key with a space in front.
    let differing = |speed| {
        FOUNTAIN
            .replace("</dict>", &format!("<key> speed</key><real>{speed}</real></dict>"))
            .replace("speedVariance</key><real>20", "speedVariance</key><real>0")
    };
    assert!(compare(&differing(240.0)).is_ok() && compare(&differing(240.5)).is_err());
}

#[test]
fn variances_spread_each_value_both_ways() {
    let file = parse(&plist(
        "particleLifespan=1 particleLifespanVariance=0 duration=0 speed=0 \
         speedVariance=0 gravityx=0 gravityy=0 sourcePositionVariancex=-30 sourcePositionVariancey=5 \
         startParticleSize=10 startParticleSizeVariance=-20 finishParticleSize=-1 maxParticles=200000 \
         startColorRed=0.5 finishColorRed=0.5 startColorVarianceRed=0.25",
    ));
    let particles = seen(&run(&file, 1));
    let assert_spans = |value: fn(&Seen) -> f64, [least, most]: [f64; 2]| {
        let values = || particles.iter().map(value);
        let ends = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
        assert!(
            (ends[0] - least).abs().max((ends[1] - most).abs()) < 0.02 * (most - least),
            "{ends:?}"
        );
    };
    assert_spans(|particle| particle.position[0], [-30.0, 30.0]);
    assert_spans(|particle| particle.position[1], [-5.0, 5.0]);
    assert_spans(|particle| particle.size, [0.0, 30.0]);
    assert_spans(|particle| particle.color[0], [64.0, 191.0]);
}

#[test]
fn directions_of_over_a_turn_are_denser_where_they_lap() {
    for (variance, share) in
        [(180, 1.0 / 2.0), (270, 2.0 / 3.0), (360, 1.0 / 2.0), (450, 2.0 / 5.0)]
    {
        let settings = "maxParticles=400000 duration=0 angle=0 gravityx=0";
        let particles =
            seen(&run(&parse(&plist(&format!("{settings} angleVariance={variance}"))), 1));
        let left = particles.iter().filter(|particle| particle.position[0] < 0.0).count();
        assert!((left as f64 / particles.len() as f64 - share).abs() < 0.03, "{variance}: {left}");
    }
}

#[test]
fn a_life_of_zero_fills_every_free_place_and_half_die_unseen() {
    let burst = "maxParticles=4000 particleLifespan=0 particleLifespanVariance=100";
    for (duration, ticks, share) in [(0.001, 3, 0.5), (-1.0, 2, 0.75), (-1.0, 3, 0.875)] {
        let count = run(&parse(&plist(&format!("{burst} duration={duration}"))), ticks).len();
        assert!((count as f64 / 4000.0 - share).abs() < 0.03, "{count}");
    }
}

#[test]
fn fitting_flips_scales_and_thins() {
    let whirl_of_gravity = WHIRL.replace(r#"Type value="1""#, r#"Type value="0""#);
    for text in [FOUNTAIN, WHIRL, &whirl_of_gravity] {
        let file = parse(&with_fixed_draws(text, 0.0));
        let mut fit = Fit::default();
        (fit.flip_y, fit.scale) = (true, Some(0.25));
        let (whole, small) = (seen(&run(&file, 50)), seen(&run(&file.fitted(&fit).unwrap(), 50)));
        assert!(whole.len() == small.len() && whole.len() > 10);
        for (whole, small) in whole.iter().zip(&small) {
            let position = [whole.position[0] / 4.0, -whole.position[1] / 4.0];
            let wanted = Seen { position, size: whole.size / 4.0, ..*whole };
            assert!(
                errors(small, &wanted).iter().all(|error| *error < 0.1),
                "{small:?} {wanted:?}"
            );
        }
    }
    // Fewer particles come as evenly as the many did, and not in pulses.
    let mut fit = Fit::default();
    fit.capacity = Some(10);
    let (thinned, wanted) =
        (parse(FOUNTAIN).fitted(&fit).unwrap(), parse(&plist("maxParticles=10")));
    assert_eq!(thinned.as_effect().room(), 10);
    assert_eq!(run(&thinned, 40).len(), run(&wanted, 40).len());
    assert!(error(&plist("maxParticles=16777217")).contains("limit of 16777216"));
}
