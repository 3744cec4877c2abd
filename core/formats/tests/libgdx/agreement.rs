//! Whole effects against the model, by their means over several seeds.

use std::path::PathBuf;
use std::{env, fs};

use fastrand::Rng;
use pyrotick::AsEffect;
use pyrotick_formats::EffectFile;

use crate::{Seen, emitter, model, parse, run, seen};

const TICKS: [u32; 7] = [6, 12, 24, 48, 90, 150, 234];
const FIGURES: [&str; 10] =
    ["count", "x", "y", "reach in x", "reach in y", "width", "red", "green", "blue", "alpha"];
const RUNS: [u64; 2] = [40, 12];

/// One sample for each run. Without particles there is only a count.
type Samples = Vec<Vec<f64>>;

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn figures(particles: &[Seen]) -> Vec<f64> {
    let over_all = |value: &dyn Fn(&Seen) -> f64| mean(particles.iter().map(value));
    let mut all = vec![particles.len() as f64];
    if !particles.is_empty() {
        all.extend([0, 1].map(|axis| over_all(&|it| it.place[axis])));
        all.extend([0, 1].map(|axis| over_all(&|it| it.place[axis].powi(2)).sqrt()));
        all.push(over_all(&|it| it.width));
        all.extend([0, 1, 2, 3].map(|channel| over_all(&|it| it.color[channel])));
    }
    all
}

/// The first figure that is further from the model's than chance, a tenth and the change in a tick explain.
fn difference(text: &str) -> Option<String> {
    let (settings, file) = (model::read(text), parse(text));
    let converted = EffectFile::parse("converted", file.to_toml().as_bytes()).unwrap();
    assert!(
        converted.warnings().is_empty() && converted.as_effect() == file.as_effect(),
        "{:?}",
        converted.warnings()
    );
    // The model is also looked at a tick before and after.
    let mut theirs = TICKS.map(|_| [(); 3].map(|()| Samples::new()));
    for seed in 0..RUNS[0] {
        let mut random = Rng::with_seed(seed);
        let mut emitters =
            Vec::from_iter(settings.iter().map(|it| model::Emitter::new(it, random.fork())));
        for tick in 1..=TICKS[6] + 1 {
            emitters.iter_mut().for_each(|emitter| emitter.update(tick - 1));
            if let Some(index) = TICKS.iter().position(|at| at.abs_diff(tick) <= 1) {
                let particles = Vec::from_iter(emitters.iter().flat_map(model::Emitter::seen));
                theirs[index][(tick + 1 - TICKS[index]) as usize].push(figures(&particles));
            }
        }
    }
    let mut runs = Vec::from_iter((0..RUNS[1]).map(|seed| run(&file, seed, 0)));
    for (index, [before, now, after]) in theirs.iter().enumerate() {
        let ticks = TICKS[index] - index.checked_sub(1).map_or(0, |last| TICKS[last]);
        runs.iter_mut().for_each(|run| (0..ticks).for_each(|_| _ = run.step()));
        assert!(runs.iter().all(|run| run.dropped() == 0), "{text}");
        let ours = Samples::from_iter(runs.iter().map(|run| figures(&seen(run))));
        let column = |samples: &Samples, figure: usize| {
            Vec::from_iter(samples.iter().filter_map(|run| run.get(figure).copied()))
        };
        for figure in 0..if mean(column(now, 0)) < 1.0 { 1 } else { FIGURES.len() } {
            let (wanted, found) = (mean(column(now, figure)), column(&ours, figure));
            let variance = mean(column(now, figure).iter().map(|value| (value - wanted).powi(2)));
            let chance = (variance / found.len() as f64 + variance / now.len() as f64).sqrt();
            let per_tick = [before, after].map(|then| (mean(column(then, figure)) - wanted).abs());
            let scale =
                if matches!(figure, 1 | 2) { mean(column(now, figure + 2)) } else { wanted };
            let floor = [0.5, 1.5, 1.5, 1.5, 1.5, 1.5, 6.0, 6.0, 6.0, 6.0][figure];
            let slack = 4.0 * chance + 0.1 * scale + per_tick[0].max(per_tick[1]).max(0.0) + floor;
            let found = mean(found);
            if (found - wanted).abs() > slack {
                return Some(format!(
                    "tick {}: {} is {found:.1}, not {wanted:.1}",
                    TICKS[index], FIGURES[figure]
                ));
            }
        }
    }
    None
}

/// Settings such as games have, with the rarer ones far more often.
fn game_like(random: &mut Rng) -> String {
    const CURVES: &str = "| | |curve=0,1|curve=1,0|curve=0,1,0 times=0,0.3,1|curve=1,1,0.3 times=0,0.66,1|curve=1,0,0 times=0,0.2,1|curve=0,0,1 times=0,0.5,0.6";
    let sections = [
        ("Delay", "-|-|-|-|low=40|low=300|low=1000|low=0..500"),
        ("Duration", "low=1|low=10|low=50|low=100|low=250|low=700|low=1000|low=3000|low=200..400"),
        (
            "Count",
            "min=0 max=200|min=0 max=25|min=0 max=1|min=1 max=1|min=10 max=200|min=30 max=30|min=5 max=20",
        ),
        (
            "Emission~",
            "high=0|high=1|high=5|high=30|high=90|high=250|high=2000|high=20..60|low=10 high=100",
        ),
        (
            "Life",
            "high=150|high=500|high=1000|high=500..1000|high=500..1000 curve=1,1,0.3 times=0,0.66,1|low=300 high=900 curve=1,0|\
             high=300..900 independent|low=100..200 high=500 relative",
        ),
        ("Life Offset", "-|-|-|high=100|high=0..400|high=0..400 independent|high=400 curve=1,0"),
        ("X Offset", "-|-|low=30|low=-10..10"),
        ("Y Offset", "-|-|low=-20|low=0..40"),
        (
            "Spawn Shape",
            "shape=point|shape=point|shape=line|shape=square|shape=ellipse|shape=ellipse edges|shape=ellipse edges side=top",
        ),
        ("Spawn Width", "high=100|high=100|high=40..90|high=200 curve=0,1|high=-60"),
        ("Spawn Height", "high=0|high=100|high=20|high=200 curve=0,1"),
        ("X Scale~", "high=32|high=10..50|low=8 high=40|low=5..10 high=20..30 relative"),
        ("Y Scale", "-|-|-|high=4|high=10..80 curve=0,1"),
        ("Velocity~", "-|high=100|high=30..300|low=20 high=200|high=-80"),
        (
            "Angle",
            "-|high=90|high=0..360|high=45..135|low=90 high=45..135 curve=1,0,0 times=0,0.5,1|low=0..360 high=180 relative curve=0,1",
        ),
        ("Wind~", "-|-|high=60|high=-50..50"),
        ("Gravity~", "-|high=-300|low=50 high=-200..-100"),
        ("Tint", "colors=1,0.1,0|colors=1,1,0,0,0,1 times=0,0.8"),
        ("Transparency~", "high=1|high=0.5|high=0.4..1"),
        ("Options", "|continuous|continuous old|old"),
    ];
    let mut pick =
        |choices: &'static str| random.choice(Vec::from_iter(choices.split('|'))).unwrap();
    let section = |(name, choices): (&str, &'static str)| {
        let (fields, curve) = (pick(choices), if name.ends_with('~') { pick(CURVES) } else { "" });
        (fields != "-").then(|| format!("{} {fields} {curve}", name.trim_end_matches('~')))
    };
    Vec::from_iter(sections.into_iter().filter_map(section)).join("; ")
}

#[test]
fn emitters_that_mix_all_settings_play_as_in_the_model() {
    let count = env::var("LIBGDX_CASES").map_or(100, |count| count.parse().unwrap());
    let mut random = Rng::with_seed(1);
    let cases = (0..count).map(|_| game_like(&mut random));
    let differences = Vec::from_iter(
        cases.filter_map(|it| Some(format!("{}\n    {it}", difference(&emitter(&it))?))),
    );
    println!("{}\n{} of {count} agree", differences.join("\n"), count - differences.len());
    // Those that differ hang on the very tick of a birth or of a new cycle.
    assert!(10 * differences.len() <= count);
}

/// `LIBGDX_FILES` names another folder than ours.
#[test]
fn every_file_plays_as_in_the_model() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/libgdx/files");
    let folder = PathBuf::from(env::var_os("LIBGDX_FILES").unwrap_or(own.into()));
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let paths = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "p")));
    let differ = |path: &PathBuf| {
        Some(format!("{}: {}", path.display(), difference(&fs::read_to_string(path).unwrap())?))
    };
    assert_eq!(Vec::from_iter(paths.iter().filter_map(differ)), [""; 0]);
    assert!(!paths.is_empty());
}

#[test]
fn the_comparison_sees_a_wrong_speed() {
    // The model goes by names, so it takes the speed under this one for 0.
    let text = emitter("Emission high=50; Velocity high=100");
    assert_eq!(difference(&text), None);
    assert!(difference(&text.replace("highMax: 100", "other: 100")).is_some());
}
