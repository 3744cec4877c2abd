//! Patterns of births, births by distance and totals, against their geometry.

use pyrotick::{Aim, Area, Color, Layer, Texture, Vec2};

use crate::rig::*;

fn degrees([x, y]: [f64; 2]) -> f64 {
    (y.atan2(x).to_degrees() + 0.01).rem_euclid(360.0) - 0.01
}

fn angles(layer: Layer<'_>, ticks: u32) -> Vec<f64> {
    places(&play(layer, ticks)).into_iter().map(degrees).collect()
}

#[test]
fn an_even_burst_shares_a_turn_or_an_arc_out_exactly() {
    let burst = Layer::new().speed(600.0).even();
    assert_all_near(
        &angles(burst.burst(24), 30),
        &Vec::from_iter((0..24).map(|at| 15.0 * f64::from(at))),
        0.05,
    );
    assert_all_near(
        &angles(burst.burst(3).direction_between(30.0, 90.0), 30),
        &[30.0, 60.0, 90.0],
        0.05,
    );
    assert_all_near(&angles(burst.burst(1).direction_between(30.0, 90.0), 30), &[60.0], 0.05);
    assert_all_near(&angles(burst.burst(2).every(0.1), 10), &[0.0, 180.0, 0.0, 180.0], 0.05);
    let arc = STILL.burst(3).even().area(Area::ring(50.0, 50.0)).arc(180.0, 270.0);
    assert_all_near(&angles(arc, 1), &[180.0, 225.0, 270.0], 0.05);
}

#[test]
fn an_even_burst_spaces_its_places_along_lines_and_outlines() {
    const BENT: &[Vec2] = &[Vec2::new(0.0, 0.0), Vec2::new(30.0, 0.0), Vec2::new(30.0, 10.0)];
    let five = STILL.burst(5).even();
    assert_all_near(
        &xs(&play(five.area(Area::line(80.0, 0.0)), 1)),
        &[-40.0, -20.0, 0.0, 20.0, 40.0],
        0.02,
    );
    let bent = places(&play(five.polyline(BENT), 1));
    assert_all_near(
        bent.as_flattened(),
        &[0.0, 0.0, 10.0, 0.0, 20.0, 0.0, 30.0, 0.0, 30.0, 10.0],
        0.02,
    );
    for (area, count, step) in [
        (Area::rectangle_edge(40.0, 20.0), 12, 10.0),
        (Area::ellipse_edge(200.0, 60.0), 200, 2.193),
    ] {
        let all = places(&play(five.burst(count).area(area), 1));
        let gaps = all
            .iter()
            .zip(all.iter().cycle().skip(1))
            .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]));
        gaps.for_each(|gap| assert_near(gap, step, 0.12 * step));
    }
}

#[test]
fn random_places_fill_ellipses_arcs_and_outlines_evenly() {
    let scattered = |layer: Layer<'static>| places(&play(layer.burst(4_000), 1));
    let polar = |[x, y]: [f64; 2]| {
        [(x / 100.0).powi(2) + (y / 30.0).powi(2), degrees([x / 100.0, y / 30.0])]
    };
    let oval = STILL.area(Area::ellipse(200.0, 60.0));
    assert_even_together(scattered(oval).into_iter().map(polar), [[0.0, 1.0], [0.0, 360.0]]);
    assert_even_together(
        scattered(oval.arc(90.0, 180.0)).into_iter().map(polar),
        [[0.0, 1.0], [90.0, 180.0]],
    );
    // Folded into one corner, the way along the outline is x + 10 - y.
    let folded =
        scattered(STILL.area(Area::rectangle_edge(60.0, 20.0))).into_iter().map(|[x, y]| {
            assert_near((x.abs() / 30.0).max(y.abs() / 10.0), 1.0, 0.002);
            x.abs() + 10.0 - y.abs()
        });
    assert_even(folded, 0.0, 40.0);
}

#[test]
fn a_launch_goes_from_the_centre_or_to_it_and_the_direction_is_added() {
    let ring = Layer::new().burst(50).area(Area::ring(100.0, 100.0)).offset(7.0, 0.0).speed(60.0);
    for (layer, radius) in [
        (ring.launch(Aim::Outward), 130.0),
        (ring.launch(Aim::Inward), 70.0),
        (ring.launch(Aim::Outward).direction(90.0), 100_f64.hypot(30.0)),
        (ring.launch(Aim::Outward).even(), 130.0),
        (ring.launch(Aim::Outward).area(Area::POINT), 30.0),
    ] {
        places(&play(layer, 30))
            .iter()
            .for_each(|[x, y]| assert_near((x - 7.0).hypot(*y), radius, 0.05));
    }
}

#[test]
fn a_picture_gives_births_its_solid_texels_and_their_colours() {
    static TEXELS: [u32; 9] = [0xff00_00ff, 0, 0xff00_ff00, 0x4040_4040, 0xffff_0000, 0, 0, 0, 0];
    static PICTURE: Texture = Texture::new(3, 2, &TEXELS);
    let each = play(STILL.area_image_per_texel(&PICTURE, 10.0).texel_color(), 1);
    assert_eq!(places(&each), [[-10.0, -5.0], [10.0, -5.0], [0.0, 5.0]]);
    let colors = Vec::from_iter(sprites(&each).iter().map(|sprite| sprite.color));
    assert_eq!(colors, [0xff_0000, 0x00_ff00, 0x00_00ff].map(Color::hex));

    let mut counts = [0.0; 6];
    for [x, y] in places(&play(STILL.area_image(&PICTURE, 10.0).burst(3_000), 1)) {
        counts[3 * ((y + 10.0) / 10.0) as usize + ((x + 15.0) / 10.0) as usize] += 1.0;
    }
    assert_all_near(&counts, &[1e3, 0.0, 1e3, 0.0, 1e3, 0.0], 100.0);
    assert_eq!(counts[1] + counts[3] + counts[5], 0.0);
}

#[test]
fn births_by_distance_are_exactly_spaced_at_any_frame_rate() {
    for fps in [9, 30, 60, 97, 500] {
        let mut particles = start(effect(STILL.rate_over_distance(0.25).life(9.0)));
        let emitter = particles.fire((0, 0)).unwrap();
        run(&mut particles, 20);
        assert_eq!(particles.len(), 0, "a still emitter emits nothing");
        for frame in 1..=2 * fps {
            // It speeds up, and then stands still.
            let time = (f64::from(frame) / f64::from(fps)).min(1.0);
            particles.move_to(emitter, (241.0 * time * time, 321.333 * time * time));
            particles.advance(1.0 / f64::from(fps));
        }
        particles.step();
        let ways = Vec::from_iter(places(&particles).iter().map(|[x, y]| x.hypot(*y)));
        assert_all_near(&ways, &Vec::from_iter((0..=100).map(|at| 4.0 * f64::from(at))), 0.03);
        particles.teleport(emitter, (0, 0));
        particles.step();
        assert_eq!(particles.len(), 101);
    }
}

#[test]
fn an_emitter_ends_with_its_total() {
    let layer = STILL.life(1.0).total(25);
    for layer in [layer.rate(70.0), layer.rate(1e5), layer.burst(10).every(0.1), layer.burst(99)] {
        let children = STILL.parent("a").burst(1).life(9.0);
        let mut particles = family(&[layer.name("a"), children], 200);
        assert_eq!(lens(&particles), [0, 25], "{layer:?}");
        assert!(particles.can_fire());
        run(&mut particles, 600);
        assert!(particles.is_finished());
    }
}
