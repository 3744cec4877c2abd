//! Collisions, arrivals and deaths, as a game reads them.

use pyrotick::ParticleEventKind::{Arrival, Collision, Death};
use pyrotick::{Collider, Force, Layer, ParticleEvent};

use crate::rig::*;

fn all_events(particles: &mut Running<'_>, ticks: u32) -> Vec<(u32, ParticleEvent)> {
    let mut all = Vec::new();
    for tick in 1..=ticks {
        particles.step();
        all.extend(particles.events().map(|event| (tick, event)));
    }
    all
}

#[test]
fn a_collision_and_a_death_come_once_with_their_places_and_velocities() {
    let shot = STILL.burst(1).velocity_x(600.0).life(0.5).report();
    let layers = [
        STILL.burst(5),
        with_colliders(shot, &[Collider::line(95.0, -9.0, 95.0, 9.0).bounce(1.0, 0.0)]),
    ];
    let events = all_events(&mut family(&layers, 0), 90);
    let [(10, hit), (30, end)] = events[..] else { panic!("{events:?}") };
    assert_eq!([(hit.kind, hit.layer), (end.kind, end.layer)], [(Collision, 1), (Death, 1)]);
    assert_all_near(
        [hit.position, end.position].map(floats).as_flattened(),
        &[95.0, 0.0, -110.0, 0.0],
        0.1,
    );
    assert_all_near(
        [hit.velocity, end.velocity].map(floats).as_flattened(),
        &[600.0, 0.0, -600.0, 0.0],
        0.1,
    );
}

#[test]
fn every_particle_arrives_once_at_the_target() {
    for (end, shortest) in [(0.0, 0.5), (0.6, 0.5), (1.0, 0.5), (1.0, 0.04)] {
        let layer = Layer::new().rate(400.0).total(200).life_between(shortest, 1.0).report();
        let mut particles =
            start(effect(with_forces(layer, &[Force::seek(0.0, end)])).target(300.0, -40.0));
        particles.fire((0, 0));
        let mut events = all_events(&mut particles, 120);
        events.retain(|(_, event)| event.kind == Arrival);
        assert_eq!(events.len(), 200, "{end}");
        events
            .iter()
            .for_each(|(_, event)| assert_all_near(&floats(event.position), &[300.0, -40.0], 0.1));
    }
}

#[test]
fn events_beyond_their_room_are_counted_and_a_long_frame_keeps_all_its_ticks() {
    let layer = STILL.rate(600.0).total(50).life(0.05).report();
    for (room, expected) in [(20, (20, 30)), (50, (50, 0)), (1, (1, 49))] {
        let mut particles = start(effect(layer).events(room));
        particles.fire((0, 0));
        particles.advance(0.2);
        assert_eq!((particles.events().len(), particles.lost_events()), expected);
        particles.step();
        assert_eq!((particles.events().len(), particles.lost_events()), (0, 0));
    }
}
