use pyrotick::{Angle, Collider, Color, Particles, Rect, TileMap, World};
use pyrotick_formats::{EffectFile, Fit};

use super::*;
use crate::api::effects::*;
use crate::api::emitters::*;
use crate::api::snapshots::*;
use crate::api::walls::*;

pub(super) const BUSY: &str = "emitters = 2\nrate = 300\nspeed = [50, 300]\nlife = 2\nseek = { start = 0.8 }\n\
    colliders = [{ world = true }]\nreport = true\nevents = 999";

#[test]
fn every_way_to_steer_an_effect_is_that_of_the_engine() {
    let (world, mut fit) = (new_world(7), Fit::default());
    (fit.spare, fit.scale, fit.adjustable) = (Some(900), Some(1.5), true);
    add(world, TEXT, &of_text("burst = 1"));
    let effect = add(
        world,
        TEXT,
        &PyroSource { spare: 900, scale: fixed(1.5), adjustable: Flag(1), ..of_text(BUSY) },
    );
    let file = EffectFile::parse("it", BUSY.as_bytes()).unwrap().fitted(&fit).unwrap();
    let mut own = Particles::new(file.clone(), file.block()).unwrap();
    own.restart(7 + 1);
    let (emitter, mine) =
        (got(|it| pyro_fire(world, effect, vec(90.0, 80.0), it)), own.fire((90, 80)).unwrap());

    let (mut cells, size) = ([0, 0, 1, 1, 0, 0], fixed(70.0));
    let tiles =
        PyroTiles { cells: cells.as_ptr(), columns: 3, rows: 2, size, corner: vec(5.0, 9.0) };
    let shapes = [
        PyroCollider { shape: 0, a: vec(0.0, 20.0), b: vec(200.0, 30.0), radius: fixed(0.0) },
        PyroCollider { shape: 1, a: vec(140.0, 150.0), b: vec(110.0, 120.0), radius: fixed(0.0) },
        PyroCollider { shape: 2, a: vec(40.0, 50.0), b: vec(0.0, 0.0), radius: fixed(15.0) },
    ];
    let colliders = [
        Collider::line(0.0, 20.0, 200.0, 30.0),
        Collider::rectangle(110.0, 120.0, 140.0, 150.0),
        Collider::circle(40.0, 50.0, 15.0),
    ];
    ok(unsafe { pyro_set_tiles(world, &tiles, size_of_val(&tiles)) });
    ok(unsafe { pyro_set_colliders(world, shapes.as_ptr(), size_of::<PyroCollider>(), 3) });

    let (bounds, mut event_count) = (Rect::new(-90.0, -80.0, 300.0, 290.0), 0);
    for round in 0..16 {
        ok(match round {
            0 => beside(
                own.move_to(mine, (99, 70)),
                pyro_emitter_move_to(world, emitter, vec(99.0, 70.0)),
            ),
            1 => beside(
                own.teleport(mine, (80, 60)),
                pyro_emitter_teleport(world, emitter, vec(80.0, 60.0)),
            ),
            2 => beside(
                own.set_target(mine, (9, 200)),
                pyro_emitter_set_target(world, emitter, vec(9.0, 200.0)),
            ),
            3 => beside(
                own.set_rate_factor(mine, 1.5),
                pyro_emitter_set_rate(world, emitter, fixed(1.5)),
            ),
            4 => beside(
                own.set_turn(mine, Angle::degrees(-10.0)),
                pyro_emitter_set_turn(world, emitter, fixed(-10.0)),
            ),
            5 => beside(
                own.set_tint(mine, Color::rgba(1, 2, 3, 4)),
                pyro_emitter_set_tint(world, emitter, 0x01020304),
            ),
            6 => {
                beside(own.set_scale(mine, 0.5), pyro_emitter_set_scale(world, emitter, fixed(0.5)))
            }
            7 => beside(
                own.set_speed_factor(mine, 3),
                pyro_emitter_set_speed(world, emitter, fixed(3.0)),
            ),
            8 => beside(
                own.set_gravity((3, 90)),
                pyro_effect_set_gravity(world, effect, vec(3.0, 90.0)),
            ),
            9 => beside(own.set_wind((30, 1)), pyro_effect_set_wind(world, effect, vec(30.0, 1.0))),
            10 => {
                beside(own.set_bounds(bounds), pyro_effect_set_bounds(world, effect, bounds.into()))
            }
            11 => beside(cells[4] = 1, pyro_set_tile(world, 1, 1, true)),
            12 => beside(own.clear(), pyro_effect_clear(world, effect)),
            13 => beside(own.burst((50, 20), 70), pyro_burst(world, effect, vec(50.0, 20.0), 70)),
            14 => beside(
                pyrotick::shift_origin((4, 5), &mut [&mut own]),
                pyro_shift_origin(world, vec(4.0, 5.0)),
            ),
            _ => beside(own.stop_all(), pyro_effect_stop(world, effect)),
        });
        let walls =
            World::new().colliders(&colliders).tiles(TileMap::new(&cells, 3, 70.0).at(5.0, 9.0));
        own.advance_in(0.13, &walls);
        ok(pyro_advance(world, time(0.13)));
        assert_eq!(
            got(|hash| pyro_effect_checksum(world, effect, hash)),
            own.checksum(),
            "{round}"
        );
        let events = listed(|all, size, room, count| unsafe {
            pyro_particle_events(world, all, size, room, count)
        });
        assert!(
            events
                .iter()
                .map(|it| (it.effect, it.kind as u8, it.position.into(), it.velocity.into()))
                .eq(own.events().map(|it| (1, it.kind as u8, it.position, it.velocity)))
        );
        event_count += events.len();
    }
    assert!(event_count > 100);
    assert_eq!(pyro_emitter_stop(world, emitter), PYRO_STALE);
}

#[test]
fn degrees_become_the_angles_that_rust_has_for_them() {
    for degrees in (-3_000..3_000).map(|quarters| f64::from(quarters) / 4.0) {
        assert_eq!(fixed(degrees).to_angle(), Angle::degrees(degrees), "{degrees}");
        assert_eq!(PyroFixed::from(Angle::degrees(degrees)), fixed(degrees.rem_euclid(360.0)));
    }
}

#[test]
fn a_replaced_effect_keeps_its_particles_and_a_bad_one_changes_nothing() {
    let world = new_world(0);
    add(world, TEXT, &of_text("burst = 30\nlife = 9"));
    ok(pyro_fire(world, 0, vec(0.0, 0.0), None));
    ok(pyro_step(world));
    let (before, size) = (info(world), size_of::<PyroSource>());
    assert_eq!(
        unsafe { pyro_replace_effect(world, 0, TEXT.as_ptr(), &of_text("brust = 3"), size) },
        PYRO_BAD_FILE
    );
    assert_eq!(message(), "text.toml:1:1: unknown key `brust`; did you mean `burst`?");
    assert_eq!(info(world).atlas_revision, before.atlas_revision);
    ok(unsafe {
        pyro_replace_effect(world, 0, TEXT.as_ptr(), &of_text("burst = 30\nshape = 'star'"), size)
    });
    assert_eq!(
        (info(world).particles, info(world).atlas_revision),
        (30, before.atlas_revision + 1)
    );
}

#[test]
fn all_that_is_lost_is_told() {
    let world = new_world(0);
    add(
        world,
        TEXT,
        &of_text(
            "texture = 'gone.png'\nrate = 600\ncapacity = 4\nlife = 0.02\nreport = true\nevents = 1",
        ),
    );
    assert_eq!(warnings(world).lines().count(), 1);
    assert_eq!([0; 2].map(|_| pyro_fire(world, 0, vec(0.0, 0.0), None)), [PYRO_OK, PYRO_FULL]);
    (0..9).for_each(|_| ok(pyro_step(world)));
    for words in ["gone.png` is missing", "`capacity`", "raise `emitters`", "raise `events`"] {
        assert!(warnings(world).contains(words), "{words}: {}", warnings(world));
    }
    assert!(info(world).dropped > 9);
}
