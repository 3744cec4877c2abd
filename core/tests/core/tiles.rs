//! A tile map as a collider.

use proptest::prelude::*;
use pyrotick::{Collider, Layer, TileMap, World};

use crate::rig::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_particle_gets_into_a_solid_tile_however_fast(
        mut cells in prop::collection::vec(prop::bool::weighted(0.3), 81),
        (size, speed, bounce) in (1.0..40.0, 10.0..5_000.0, 0.0..1.0),
    ) {
        for (at, cell) in cells.iter_mut().enumerate() {
            *cell = at != 40 && (*cell || [at / 9, at % 9].iter().any(|line| line % 8 == 0));
        }
        let cells = Vec::from_iter(cells.into_iter().map(u8::from));
        let world = World::new().tiles(TileMap::new(&cells, 9, size).at(-4.5 * size, -4.5 * size));
        let layer = Layer::new().burst(40).even().speed(speed).gravity(0.0, 300.0).life(9.0);
        let mut particles = play(with_colliders(layer, &[Collider::world().bounce(bounce, 0.0)]), 0);
        for _ in 0..60 {
            particles.step_in(&world);
            for place in places(&particles) {
                let [column, row] = place.map(|part| (part / size + 4.5).floor() as usize);
                prop_assert_eq!(cells.get(9 * row + column), Some(&0), "{:?}", place);
            }
        }
    }
}

#[test]
fn a_particle_falls_on_once_its_tile_is_dug_away() {
    const OWN: TileMap = TileMap::new(&[0, 1], 1, 10.0);
    let layer = STILL.burst(1).life(9.0).offset(5.0, 0.0).gravity(0.0, 600.0);
    let mut particles =
        start(effect(with_colliders(layer, &[Collider::world().bounce(0.0, 0.0)])).tiles(&OWN));
    particles.fire((0, 0));
    run(&mut particles, 40);
    assert_near(places(&particles)[0][1], 10.0, 0.05);

    let mut cells = vec![1; 2_000 * 2_000];
    cells[0] = 0;
    for row in 1..4 {
        cells[2_000 * row] = 0;
        (0..40).for_each(|_| {
            _ = particles.step_in(&World::new().tiles(TileMap::new(&cells, 2_000, 10.0)))
        });
        assert_near(places(&particles)[0][1], 10.0 * (row + 1) as f64, 0.05);
    }
}
