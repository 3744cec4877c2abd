//! Each rule of libGDX alone, with figures that are worked out by hand.

use crate::{Seen, assert_near, emitter, parse, run, seen, warnings};

fn after(settings: &str, ticks: u32) -> Vec<Seen> {
    let file = parse(&emitter(settings));
    assert_eq!(warnings(&file), [""; 0], "{settings}");
    seen(&run(&file, 0, ticks))
}

fn counts<const N: usize>(settings: &str, ticks: [u32; N]) -> [usize; N] {
    ticks.map(|ticks| after(settings, ticks).len())
}

/// The least and the greatest of a value.
fn extremes(particles: &[Seen], value: impl Fn(&Seen) -> f64) -> [f64; 2] {
    particles
        .iter()
        .map(value)
        .fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
}

const CROWD: &str = "Count min=1000 max=1000";

#[test]
fn the_start_is_worth_one_particle_and_the_rate_is_cut_to_a_whole_number() {
    assert_eq!(counts("", [1, 100]), [1, 1]);
    assert_eq!(counts("Emission high=10.9", [1, 5, 6, 59, 60, 200]), [1, 1, 2, 10, 11, 11]);
    assert_eq!(counts("Emission high=10; Delay low=110", [7, 8, 13]), [0, 1, 2]);
}

#[test]
fn whole_milliseconds_cost_a_high_rate_a_little() {
    // At 600 a second, 16 or 17 ms are 9 or 10 periods, and what is left is cut to 0 or 1 ms.
    let [count] = counts("Emission high=600; Options continuous", [60]);
    assert!((581..600).contains(&count), "{count}");
}

#[test]
fn time_that_is_saved_up_in_a_lull_comes_out_as_a_burst() {
    // At 100 a second, the half second before is worth 50.
    let [before, then, end] = counts("Emission high=100 curve=0,0,1 times=0,0.5,0.5", [30, 31, 61]);
    assert_near([before, then, end].map(|count| count as f64), [1.0, 52.0, 102.0], 1.0);
}

#[test]
fn max_is_a_limit_and_min_tops_up_while_the_emitter_runs() {
    assert_eq!(counts("Emission high=6000; Count max=25", [1, 50]), [25, 25]);
    assert_eq!(counts("Count min=40; Duration low=1", [1, 50]), [40, 40]);
    // They die in tick 15, and are born again in the next, for the last time in tick 61.
    assert_eq!(
        counts("Count min=40; Life high=250", [14, 15, 16, 61, 74, 76]),
        [40, 0, 40, 40, 40, 0]
    );
    assert_eq!(counts("Count min=10; Emission high=20", [1, 2, 3, 60]), [10, 10, 11, 30]);
}

#[test]
fn a_continuous_emitter_waits_for_its_delay_in_each_cycle() {
    let pulse = "Count min=5; Life high=200; Delay low=500; Duration low=100; Options continuous";
    assert_eq!(counts(pulse, [30, 31, 41, 43, 66, 70, 85, 108]), [0, 5, 5, 0, 0, 5, 0, 5]);
}

#[test]
fn a_life_is_drawn_once_a_cycle_unless_it_is_independent() {
    let ages = |more: &str, seed| {
        let text = emitter(&format!(
            "{CROWD}; Duration low=1; Life high=1000..2000 {more}; X Scale high=120 curve=0,1"
        ));
        extremes(&seen(&run(&parse(&text), seed, 30)), |it| it.width)
    };
    assert_near(ages("independent", 0), [30.0, 60.0], 0.5);
    let [one, other] = [0, 1].map(|seed| ages("", seed));
    assert!(one[0] == one[1] && other[0] == other[1] && one != other, "{one:?} {other:?}");
}

#[test]
fn a_life_follows_the_progress_of_the_emitter() {
    // One that is born at t lives until 2 - t, so they are all gone at once.
    let shrinking = "Emission high=60; Life low=2000 high=0 curve=0,1";
    assert_near([counts(shrinking, [90])[0] as f64], [30.0], 2.0);
}

#[test]
fn a_life_offset_ages_a_newborn_in_one_step() {
    let older = "Life high=1000; Life Offset high=500; Velocity high=120 curve=0,1; X Scale high=60 curve=0,1";
    // Half a second at the speed of half a life, and then a tick.
    let [Seen { place, width, .. }] = after(older, 1)[..] else { panic!() };
    assert_near([place[0], width], [31.0, 31.0], 1.1);
    assert_eq!(counts(older, [29, 31]), [1, 0]);
    assert_eq!(counts("Life high=100; Life Offset high=500", [1]), [0]);
}

#[test]
fn shapes_and_offsets_have_y_up() {
    for (settings, x, y) in [
        ("Spawn Shape shape=line", [0.0, 100.0], [-40.0, 0.0]),
        ("Spawn Shape shape=square", [-50.0, 50.0], [-20.0, 20.0]),
        ("Spawn Shape shape=ellipse", [-50.0, 50.0], [-20.0, 20.0]),
        ("Spawn Shape shape=ellipse edges side=top", [-50.0, 50.0], [0.0, 20.0]),
        ("Spawn Shape shape=ellipse edges side=bottom", [-50.0, 50.0], [-20.0, 0.0]),
        ("Spawn Shape shape=ellipse; Spawn Height high=0", [0.0; 2], [0.0; 2]),
        ("X Offset low=10..30 high=999; Y Offset low=5", [10.0, 30.0], [-5.0; 2]),
    ] {
        let all =
            after(&format!("{CROWD}; Spawn Width high=100; Spawn Height high=40; {settings}"), 1);
        assert_near(extremes(&all, |it| it.place[0]), x, 2.0);
        assert_near(extremes(&all, |it| it.place[1]), y, 1.0);
    }
}

#[test]
fn an_edge_launches_outwards_unless_the_angle_has_a_curve() {
    let ring = format!(
        "{CROWD}; Spawn Shape shape=ellipse edges; Spawn Width high=100; Spawn Height high=20; Velocity high=60"
    );
    let outward = after(&format!("{ring}; Angle high=90"), 40);
    assert_near(
        extremes(&outward, |it| (it.place[0] / 90.0).hypot(it.place[1] / 50.0)),
        [1.0; 2],
        0.03,
    );
    let steered = after(&format!("{ring}; Angle high=90 curve=1,1"), 40);
    assert_near(extremes(&steered, |it| it.place[1]), [-50.0, -30.0], 1.1);
}

#[test]
fn wind_and_gravity_are_velocities_that_act_only_with_one() {
    let drift = "Life high=2000; Wind high=30; Gravity high=-400 curve=0,1";
    assert_near(
        after(&format!("{drift}; Velocity high=60; Angle high=90"), 60)[0].place,
        [30.0, 40.0],
        0.1,
    );
    assert_near(after(drift, 60)[0].place, [0.0; 2], 0.0);
}

#[test]
fn a_value_runs_from_low_to_high_or_on_from_low() {
    let width = |scale: &str| after(&format!("Life high=1000; X Scale {scale}"), 30)[0].width;
    let scales = [
        "low=10 high=30 curve=0,1",
        "low=10 high=30 relative curve=0,1",
        "high=30 curve=0,0.5 times=0,0.25",
    ];
    assert_near(scales.map(width), [20.0, 25.0, 15.0], 0.05);
    let both = after(&format!("{CROWD}; X Scale low=0..20 high=100..120 curve=0.5"), 1);
    assert_near(extremes(&both, |it| it.width), [50.0, 70.0], 1.0);
    let faint =
        after("Transparency low=0.2 high=0.6 relative; Tint colors=1,0,0,0,0,1 times=0,0.1", 30);
    assert_near(faint[0].color, [128.0, 0.0, 128.0, 153.0], 1.0);
}

#[test]
fn the_two_scales_are_apart() {
    let [one] =
        after("Life high=1000; X Scale high=80 curve=1,0; Y Scale high=600 curve=0,1", 15)[..]
    else {
        panic!()
    };
    assert_near([one.width, one.height], [60.0, 150.0], 0.1);
    let all = after(&format!("{CROWD}; X Scale high=10..50; Y Scale high=4"), 1);
    assert_near(extremes(&all, |it| it.height), [4.0; 2], 0.01);
    assert_near(extremes(&all, |it| it.width), [10.0, 50.0], 0.5);
}

#[test]
fn rotation_is_anticlockwise_and_aligned_adds_the_angle() {
    let rotation = |settings: &str| after(&format!("Life high=1000; {settings}"), 30)[0].rotation;
    let thrown = "Velocity high=50; Angle high=40; Gravity high=-500";
    let cases = [
        "Rotation high=30".into(),
        "Rotation low=20 high=100 relative curve=0,1".into(),
        format!("{thrown}; Rotation high=30"),
        format!("{thrown}; Rotation high=30; Options aligned"),
        "Velocity high=50; Angle high=100 curve=0,1; Rotation high=0 curve=0,1; Options aligned"
            .into(),
    ];
    assert_near(cases.map(|it: String| rotation(&it)), [-30.0, -70.0, -30.0, -70.0, -50.0], 1.5);
}

#[test]
fn attached_particles_move_with_their_emitter() {
    for (options, x) in [("attached", 70.0), ("", 0.0)] {
        let file = parse(&emitter(&format!("Options {options}")));
        let mut particles = pyrotick::Particles::new(file.clone(), file.block()).unwrap();
        let handle = particles.fire((0, 0)).unwrap();
        particles.step();
        particles.move_to(handle, (70, 0));
        particles.step();
        assert_near(seen(&particles)[0].place, [x, 0.0], 0.0);
    }
}

#[test]
fn what_plays_otherwise_or_not_at_all_is_told() {
    let long =
        Vec::from_iter((0..100).map(|index| (f64::from(index) / 99.0).to_string())).join(",");
    for (settings, words) in [
        ("Count max=0", "nothing is emitted"),
        ("Life high=10", "`Life` is no longer than a tick"),
        ("X Scale high=0", "`X Scale` is always 0"),
        ("Y Scale high=0", "`Y Scale` is always 0"),
        ("Transparency high=0", "`Transparency` is always 0"),
        ("Tint colors=0,0,0; Options additive", "`Tint` is black"),
        ("X Scale high=0.2", "enlarge it with `--scale`"),
        ("X Scale high=-20", "not mirrored"),
        ("Velocity high=9000", "`Velocity` is out of range, and is held within -6000 to 6000"),
        ("Emission high=9; Duration low=100..900", "`Duration` is not random here"),
        (
            "Emission high=9; Delay low=100..900; Options continuous",
            "`Delay` is random only before the first",
        ),
        (
            "Spawn Shape shape=line; Spawn Width high=9; Spawn Height high=9; X Offset low=0..9",
            "`X Offset` is not random",
        ),
        (
            &format!("X Scale high=9 curve={long} times={long}"),
            "has 100 keys, of which 64 are kept",
        ),
    ] {
        let file = parse(&emitter(settings));
        assert!(
            matches!(warnings(&file)[..], [only] if only.contains(words)),
            "{settings}: {:?}",
            warnings(&file)
        );
        assert!(file.warnings()[0].place().is_some());
    }
}
