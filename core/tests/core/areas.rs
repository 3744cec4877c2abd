//! Where particles are born.

use pyrotick::Area;

use crate::rig::*;

/// Births around an emitter at (300, 200) with an offset of (-20, 10), measured from there.
fn births(area: Area) -> impl Iterator<Item = [f64; 2]> {
    let mut particles = start(effect(STILL.burst(9_000).area(area).offset(-20.0, 10.0)));
    particles.fire((300, 200));
    particles.step();
    assert_eq!(particles.len(), 9_000);
    places(&particles).into_iter().map(|[x, y]| [x - 280.0, y - 210.0])
}

#[test]
fn a_point_is_one_place() {
    assert!(births(Area::POINT).all(|place| place == [0.0; 2]));
}

#[test]
fn a_line_is_covered_evenly() {
    let line = Area::line(80.0, -40.0);
    births(line).for_each(|[x, y]| assert_near(y, -x / 2.0, 0.0001));
    assert_even(births(line).map(|[x, _]| x), -40.0, 40.0);
}

#[test]
fn a_box_is_covered_evenly() {
    assert_even_together(births(Area::rectangle(80.0, 6.0)), [[-40.0, 40.0], [-3.0, 3.0]]);
}

/// Equal steps in the square of the radius hold equal areas.
fn squared_radius_and_angle([x, y]: [f64; 2]) -> [f64; 2] {
    [x * x + y * y, y.atan2(x).to_degrees()]
}

#[test]
fn discs_and_rings_are_covered_evenly() {
    for (area, inner, outer) in [
        (Area::disc(0.5), 0.0, 0.5),
        (Area::disc(30_000.0), 0.0, 30_000.0),
        (Area::ring(20.0, 50.0), 20.0, 50.0),
    ] {
        let ranges = [[inner * inner, outer * outer], [-180.0, 180.0]];
        assert_even_together(births(area).map(squared_radius_and_angle), ranges);
    }
}

#[test]
fn a_ring_of_equal_radii_is_the_edge_of_a_circle() {
    let edge = Area::ring(50.0, 50.0);
    births(edge).for_each(|[x, y]| assert_near(x.hypot(y), 50.0, 0.001));
    assert_even(births(edge).map(|place| squared_radius_and_angle(place)[1]), -180.0, 180.0);
}
