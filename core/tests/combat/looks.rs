//! Coats that change with time.

use std::f64::consts::TAU;

use pyrotick::{Blend, Color, Pose, Shape, Sprite, Sprites, Texture, TileMap};

use super::*;

const FRAMES: Texture = Texture::new(1, 1, &[0xff00_00ff, 0xff00_ff00, 0xffff_0000]);

fn drawn(sprites: &impl Sprites) -> Vec<(Sprite, Pose, Blend)> {
    let mut all = Vec::new();
    sprites.batches(&mut [Sprite::EMPTY; 3], |batch| {
        all.extend(batch.posed_sprites().map(|(sprite, pose)| (sprite, pose, batch.look.blend)));
    });
    all
}

#[test]
fn a_coat_plays_spins_pulses_and_fades_in_by_its_wearers_age() {
    const COATS: &[Coat] = &[Coat::new(Shape::texture(&FRAMES), 10.0, Color::WHITE)
        .flipbook(12.0)
        .spin(-100.0)
        .pulse(0.5, 2.0)
        .fade_in(0.5)];
    let mut battle = battle(&[ORB.coats(COATS)], &[SHIP.coats(COATS)]);
    run(&mut battle, 17);
    posed(&mut battle, &SHIP, (0, 100), 1.0, 40.0);
    battle.fire(&Pattern::of(&ORB).direction(40.0).speed(10.0), (0, 0));
    for tick in 1..100 {
        battle.step();
        for fraction in [0.5, 1.0] {
            let (ticks, all) =
                (f64::from(tick - 1) + fraction, drawn(&battle.during_tick(fraction)));
            let seconds = ticks / 60.0;
            assert_eq!(all.len(), 2);
            for (sprite, pose, _) in all {
                assert_eq!(pose.frame, (ticks / 5.0) as u32);
                assert_near(
                    &[sprite.size.to_f64()],
                    &[10.0 + 5.0 * (TAU * 2.0 * seconds).sin()],
                    0.01,
                );
                assert_near(
                    &[sprite.color.alpha().into()],
                    &[255.0 * (seconds / 0.5).min(1.0)],
                    0.6,
                );
                let turn = (40.0 - 100.0 * seconds).to_radians();
                assert_near(&floats(pose.across), &[turn.cos(), turn.sin()], 0.001);
            }
        }
    }
}

#[test]
fn an_actor_flashes_at_a_hit_and_a_texture_lights_up() {
    const COATS: &[Coat] = &[
        Coat::new(Shape::DISC, 10.0, Color::hex(0x0000ff)).flash(Color::hex(0xff0000), 0.1),
        Coat::new(Shape::texture(&FRAMES), 10.0, Color::WHITE).flash(Color::WHITE, 0.1).upright(),
    ];
    let mut battle = battle(&[], &[SHIP.coats(COATS)]);
    let ship = posed(&mut battle, &SHIP, (0, 0), 2.0, 90.0);
    let mut reds = Vec::new();
    for tick in 0..10 {
        if tick == 2 {
            battle.hurt(ship, 1, ship);
        }
        battle.step();
        let all = drawn(&battle);
        reds.push(all[0].0.color.to_array()[0].into());
        assert_eq!(all.iter().any(|(.., blend)| *blend == Blend::ADD), (2..8).contains(&tick));
        assert!(
            all.iter().all(|(sprite, pose, _)| sprite.size.round() == 20 && *pose == Pose::UPRIGHT)
        );
    }
    assert_near(&reds, &[0.0, 0.0, 255.0, 212.5, 170.0, 127.5, 85.0, 42.5, 0.0, 0.0], 0.6);
}

#[test]
fn tiles_with_coats_are_drawn_first() {
    const STONE: &[Coat] = &[Coat::new(Shape::SQUARE, 10.0, Color::BLACK)];
    let mut battle = start(
        rules(&[ORB], &[])
            .tiles(TileMap::new(&[1, 0, 0, 2], 2, 10.0).at(0.0, 30.0))
            .tile_coats(STONE),
    );
    battle.shoot(&ORB, (1, 2), (0, 0));
    assert_eq!(
        Vec::from_iter(drawn(&battle).iter().map(|it| floats(it.0.position))),
        [[5.0, 35.0], [15.0, 45.0], [1.0, 2.0]]
    );
}

#[test]
fn settings_that_cannot_act_are_refused_by_name() {
    const DISC: Coat = Coat::new(Shape::DISC, 1.0, Color::WHITE);
    const FAULTS: &[(BulletKind, &str)] = &[
        (ORB.hit_every(1.0), "`hit_every` does nothing without `laser` or `curved_laser`"),
        (
            ORB.curved_laser(1.0, 1.0).stops_at_first(),
            "`stops_at_first` does nothing without `laser`",
        ),
        (ORB.laser(1.0, 1.0, 0.0, 1.0).bounces(1), "`bounces` does not go with `laser`"),
        (ORB.passes_walls().bounces(1), "`bounces` does not go with `passes_walls`"),
        (ORB.coats(&[DISC.flipbook(5.0)]), "`coats` does nothing without `texture`"),
        (
            ORB.coats(&[DISC.flash(Color::WHITE, 1.0)]),
            "`flash` is out of range; it must be on an actor's coat",
        ),
        (
            ORB.phases(&[Phase::after(1.0).becomes("nothing")]),
            "`becomes` fires a kind of bullet that is not in the rules",
        ),
        (
            ORB.phases(&[Phase::after(1.0).becomes("orb"), Phase::after(1.0)]),
            "`becomes` is out of range; it must be in the last",
        ),
        (
            ORB.phases(&[Phase::after(1.0).becomes("orb").curve(5.0)]),
            "`curve` does not go with `becomes`",
        ),
        (
            ORB.splits(&Pattern::named("nothing")),
            "`splits` fires a kind of bullet that is not in the rules",
        ),
        (ORB.weave(f64::NAN, 1.0), "`weave` is NaN"),
        (ORB.blast(Blast::new(1.0, 1).falloff(2.0)), "`falloff` is out of range"),
    ];
    for (kind, message) in FAULTS {
        let error = rules(&[*kind], &[]).validate().unwrap_err().to_string();
        assert!(error.starts_with(&format!("orb: {message}")), "{error}");
    }
}
