//! Many effects that run as one.

use pyrotick::{Angle, Color, EmitterInSet, Layer, ParticleSet, SnapshotError, Sprites, Vec2};

use crate::rig::*;

#[test]
fn a_set_is_drawn_between_ticks_in_one_call() {
    let mut set = ParticleSet::<Vec<Running<'static>>>::default();
    for speed in [240.0, 480.0] {
        let index = set.add(effect(Layer::new().burst(1).direction(0.0).speed(speed))).unwrap();
        set.fire(index, (0, 0));
    }
    (0..2).for_each(|_| _ = set.step());
    let mut places = Vec::new();
    set.during_tick(0.25).for_each_sprite(|_, sprite| places.push(sprite.position.x.round()));
    assert_eq!(places, [5, 10]);
}

#[test]
fn a_set_draws_in_order_and_rolls_back_whole_or_not_at_all() {
    let mut set = ParticleSet::<Vec<Running<'static>>>::default();
    let [small, large] =
        [3.0, 8.0].map(|size| set.add(effect(Layer::new().burst(1).size(size))).unwrap());
    assert!(
        set.fire(large, (0, 0)).is_some()
            && set.fire(small, (0, 0)).is_some()
            && set.fire(2, (0, 0)).is_none()
    );
    set.step();
    let mut sizes = Vec::new();
    set.for_each_sprite(|_, sprite| sizes.push(sprite.size.round()));
    assert_eq!(sizes, [3, 8]);

    let (mut snapshot, saved) = (vec![0; set.snapshot_len()], set.checksum());
    set.save(&mut snapshot).unwrap();
    set.advance(0.1);
    let later = set.checksum();
    assert_eq!(
        (set.restore(&snapshot[..snapshot.len() - 1]), set.checksum()),
        (Err(SnapshotError::Damaged), later)
    );
    assert_eq!((set.restore(&snapshot), set.checksum()), (Ok(()), saved));
}

#[test]
fn an_emitter_is_steered_in_its_own_effect_alone() {
    let mut set = ParticleSet::<Vec<Running<'static>>>::default();
    let [left, steered] = [(); 2].map(|()| {
        let dot = STILL.burst(1).every(1.0).size(4.0).offset(10.0, 0.0);
        let index = set.add(effect(dot).adjustable().spare(4)).unwrap();
        set.fire(index, (0, 0)).unwrap()
    });
    let red = Color::hex(0xff0000);
    assert!(set.teleport(steered, (100, 50)) && set.set_turn(steered, Angle::DOWN));
    assert!(
        set.set_rate_factor(steered, 2) && set.set_tint(steered, red) && set.set_scale(steered, 3)
    );
    set.step();
    let mut seen = Vec::new();
    set.for_each_sprite(|_, it| {
        seen.push(([it.position.x, it.position.y, it.size].map(|it| it.round()), it.color));
    });
    assert_eq!(seen, [([10, 0, 4], Color::WHITE), ([100, 80, 12], red), ([100, 80, 12], red)]);

    assert!(set.move_to(steered, (7, 8)));
    assert_eq!(set.position(steered), Some(Vec2::new(7.0, 8.0)));
    assert!(set.stop(steered) && !set.move_to(steered, (0, 0)));
    assert!(!set.stop(EmitterInSet { effect: 2, ..left }));
    assert_eq!([left, steered].map(|it| set.position(it)), [Some(Vec2::ZERO), None]);
}

#[test]
fn a_set_reports_all_its_losses_and_its_last_end() {
    let mut set = ParticleSet::<Vec<Running<'static>>>::default();
    for life in [0.1, 0.5] {
        let index = set.add(effect(STILL.burst(5).life(life).capacity(2))).unwrap();
        set.fire(index, (0, 0));
    }
    let first = set.step();
    assert_eq!((first.ticks, first.dropped), (1, 6));
    let ends = [0.2; 4].map(|seconds| set.advance(seconds).finished);
    assert_eq!(ends, [false, false, true, false]);
}
