//! Particles that pile up in a grid.

use std::collections::HashSet;

use proptest::prelude::*;
use pyrotick::{Angle, Area, Error, Layer, Problem, Rect, Vec2};

use crate::rig::*;

/// Grains of 2 px, in a box of 9 x 6 cells.
const SAND: Layer =
    STILL.life_forever().gravity(0.0, 120.0).bounds(-9.0, -1.0, 9.0, 11.0).grains(2.0);

fn cells(particles: &Running<'_>) -> Vec<[f64; 2]> {
    let cell = |it: &pyrotick::Sprite| {
        [(it.position.x.to_f64() + 9.0) / 2.0, (it.position.y.to_f64() + 1.0) / 2.0]
    };
    sprites(particles).iter().map(cell).collect()
}

/// The box, with `#` for each cell that has a grain in its very middle.
fn picture(particles: &Running<'_>) -> [String; 6] {
    let cells = cells(particles);
    let letter = |x: u8, y: u8| {
        if cells.contains(&[f64::from(x) + 0.5, f64::from(y) + 0.5]) { '#' } else { '.' }
    };
    [0, 1, 2, 3, 4, 5].map(|y| (0..9).map(|x| letter(x, y)).collect())
}

#[test]
fn grains_heap_up_and_run_to_the_side_that_is_down() {
    let mut sand = family(&[SAND.rate(2.0).total(9)], 400);
    #[rustfmt::skip]
    assert_eq!(picture(&sand), [
        ".........",
        ".........",
        ".........",
        "....#....",
        "...###...",
        "..#####..",
    ]);
    sand.set_gravity((100, 100));
    run(&mut sand, 200);
    let cells = cells(&sand);
    let is_firm = |[x, y]: [f64; 2]| x > 9.0 || y > 6.0 || cells.contains(&[x, y]);
    let is_wedged = |&[x, y]: &[f64; 2]| is_firm([x + 1.0, y]) && is_firm([x, y + 1.0]);
    assert!(cells.len() == 9 && cells.iter().all(is_wedged), "{:#?}", picture(&sand));
}

#[test]
fn at_any_tilt_they_come_to_rest_in_the_middles_of_their_cells() {
    for degrees in (0..360).step_by(5) {
        let mut sand = family(&[SAND.burst(20)], 20);
        sand.set_gravity(Vec2::polar(120, Angle::degrees(degrees.into())));
        run(&mut sand, 400);
        let (before, resting) = (sprites(&sand), picture(&sand).concat().matches('#').count());
        run(&mut sand, 7);
        assert!(sprites(&sand) == before && resting == 20, "{degrees}: {:#?}", picture(&sand));
    }
}

#[test]
fn a_grid_takes_a_grain_for_each_cell_and_counts_the_rest() {
    let mut sand = start(effect(SAND.burst(60)));
    sand.fire((0, 0));
    run(&mut sand, 90);
    assert_eq!((sand.capacity(), sand.dropped()), (54, 6));
    assert_eq!(picture(&sand), [(); 6].map(|()| "#########"));
}

#[test]
fn a_lone_grain_falls_as_any_particle_does() {
    let falling = STILL.burst(1).life(9.0).velocity_x(4.0).gravity(0.0, 60.0);
    let [free, grain] =
        [falling, falling.bounds(-9.0, -1.0, 9.0, 11.0).grains(2.0)].map(|it| family(&[it], 30));
    assert_eq!(sprites(&grain), sprites(&free));
}

#[test]
fn a_grid_needs_bounds_that_suit_it() {
    for (layer, expected) in [
        (STILL.grains(1.0), Problem::Needs("bounds")),
        (SAND.wrap(), Problem::Clashes("at_bounds")),
        (SAND.collide(1.0, 0.0, 0.0), Problem::Clashes("collide")),
        (
            SAND.grains(0.25),
            Problem::OutOfRange("from 1 to 64 cells across and down within the `bounds`"),
        ),
        (
            SAND.grains(13.0),
            Problem::OutOfRange("from 1 to 64 cells across and down within the `bounds`"),
        ),
    ] {
        let Err(Error::Setting { name, problem, .. }) = effect(layer).validate() else { panic!() };
        assert_eq!((name, problem), ("grains", expected));
    }
    let mut sand = family(&[SAND.burst(5)], 2);
    for bounds in [Rect::EVERYWHERE, Rect::new(0.0, 0.0, 0.0, 0.0), Rect::new(5.0, 5.0, -5.0, -5.0)]
    {
        sand.set_bounds(bounds);
        sand.step();
    }
    assert!(sand.is_empty());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn however_it_is_shaken_no_grain_is_lost_and_none_shares_a_cell(
        shakes in prop::collection::vec((-3_000..3_000, -3_000..3_000, 1..30_u32), 1..8),
    ) {
        let mut sand = family(&[SAND.rate(9.0).total(24).area(Area::line(16.0, 0.0))], 300);
        for (x, y, ticks) in shakes {
            sand.set_gravity((x, y));
            run(&mut sand, ticks);
            let taken = HashSet::<_>::from_iter(cells(&sand).iter().map(|cell| cell.map(|it| it.floor() as i32)));
            prop_assert_eq!(taken.len(), 24);
            prop_assert!(taken.iter().all(|&[x, y]| (0..9).contains(&x) && (0..6).contains(&y)));
        }
    }
}
