//! The largest and the smallest values: no panic, with overflow checks on, and no hang.

use proptest::prelude::*;
use pyrotick::{Angle, Canvas, Fx, Rect, shift_origin};

use crate::*;

fn any_number() -> impl Strategy<Value = Fx> {
    let edges = vec![
        Fx::MIN,
        Fx::MAX,
        Fx::ZERO,
        Fx::from_bits(1),
        31_999.into(),
        (-31_999).into(),
        7.into(),
    ];
    prop_oneof![prop::sample::select(edges), any::<i32>().prop_map(Fx::from_bits)]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn nothing_that_the_api_accepts_panics(
        tick_rate in prop::sample::select(&[1, 60, 1_000]),
        room in prop::sample::select(&[0, 1, 40]),
        calls in prop::collection::vec((0..14, 0..4_usize, [any_number(), any_number(), any_number(), any_number()]), 60),
    ) {
        let vast = Hitbox::capsule(8_000.0, -8_000.0, 8_000.0).offset(8_000.0, 8_000.0);
        let bullets = [
            BOLT.hitbox(Hitbox::circle(0.0)).damage(u32::MAX).margin(32_000.0),
            ORB.hitbox(vast).pierce(16).accelerate(30_000.0, -30_000.0).home(30_000.0).life(1_000.0),
            BulletKind::new("beam", FOES).laser(4_000.0, 0.0, 0.0, 1_000.0).curve(-30_000.0),
            BulletKind::new("wall", HEROES).hitbox(Hitbox::rectangle(8_000.0, 8_000.0)).life(9.0),
        ];
        let actors = [
            SHIP.hitbox(vast).graze(4_000.0).confined().mercy(0.001),
            DRONE.hitboxes(&[]).health(0).life(9.0),
            ActorKind::new("ram", FOES).hitbox(vast).rams(Team::ALL, u32::MAX).immortal().life(9.0),
            ActorKind::new("box", FOES).picked_up_by(Team::ALL).grants(Power::new(7), 1_000.0).life(9.0),
        ];
        let rules = rules(&bullets, &actors).tick_rate(tick_rate);
        let mut battle = start(rules.bullets(room).actors(room).events(room).piercing(room));
        for (call, kind, [a, b, c, d]) in calls {
            let (count, someone) = (a.to_bits() as u32, battle.actors().last().map(|actor| actor.id()));
            let pattern = Pattern::of(&bullets[kind]).aimed(Team::ALL).spiral(720.0).every(0.0).repeat(0.0);
            let pattern = pattern.parallel(count, 32_000.0).stack(3, -30_000.0).fan(b.to_bits() as u32, 720.0);
            match call {
                0 | 1 => _ = battle.spawn(&actors[kind], (a, b)),
                2 => _ = battle.shoot(&bullets[kind], (a, b), (c, d)),
                3 => _ = battle.fire_timed(&pattern, Muzzle::of(someone.unwrap_or(ActorId::NOBODY)), count),
                4 => battle.edit_actors(|actor| _ = actor.move_to((a, b)).set_velocity((c, d)).grant(Power::new(count), a)),
                5 => battle.edit_bullets(|bullet| _ = bullet.teleport((a, b)).set_speed(c).set_direction(Angle::from_bits(count))),
                6 => battle.set_field(Rect { min: (a, b).into(), max: (c, d).into() }),
                7 => shift_origin((a, b), &mut [&mut battle]),
                8 => _ = battle.cast_ray(Team::ALL, (a, b), (c, d)),
                9 => _ = battle.cancel_in_circle(FOES, (a, b), c, |_| {}),
                10 => _ = battle.actors_in_box(Team::ALL, Rect { min: (a, b).into(), max: (c, d).into() }).count(),
                11 => Canvas::xrgb(&mut [0; 16], 4).draw(&battle.during_tick(a)),
                _ => _ = run(&mut battle, 2),
            }
            prop_assert_eq!(battle.bullets().count(), battle.bullet_count());
        }
    }
}
