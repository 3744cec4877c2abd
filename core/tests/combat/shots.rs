//! Patterns, steering and lasers.

use pyrotick::{Angle, Color, Shape, Sprite, Sprites};

use crate::*;

fn signed(angle: Angle) -> f64 {
    (angle.to_degrees() + 180.0) % 360.0 - 180.0
}

fn directions(battle: &Running) -> Vec<f64> {
    battle.bullets().map(|bullet| signed(bullet.velocity().angle())).collect()
}

fn fired(pattern: Pattern<'_>) -> Running {
    let mut battle = battle(&[ORB], &[]);
    battle.fire(&pattern, (0, 0));
    battle
}

const ONE: Pattern = Pattern::of(&ORB);

#[test]
fn lanes_go_from_the_centre_outwards_and_plus_is_clockwise() {
    let places = |pattern| -> Vec<_> {
        fired(pattern).bullets().flat_map(|b| floats(b.position())).collect()
    };
    assert_near(&places(ONE.parallel(3, 0.6)), &[0.0, 0.0, 0.0, 0.6, 0.0, -0.6], 1e-4);
    assert_near(&places(ONE.parallel(4, 0.6)), &[0.0, -0.3, 0.0, 0.3, 0.0, -0.9, 0.0, 0.9], 1e-4);
    assert_near(&places(ONE.direction(-90.0).parallel(2, 2.0)), &[-1.0, 0.0, 1.0, 0.0], 1e-4);
}

#[test]
fn fans_and_rings_have_their_order_and_nest() {
    assert_near(&directions(&fired(ONE.fan(5, 10.0))), &[0.0, 10.0, -10.0, 20.0, -20.0], 1e-3);
    assert_near(&directions(&fired(ONE.fan(4, 10.0))), &[-5.0, 5.0, -15.0, 15.0], 1e-3);
    let ring_of_fans = [25.0, 35.0, 145.0, 155.0, -95.0, -85.0];
    assert_near(&directions(&fired(ONE.direction(30.0).ring(3).fan(2, 10.0))), &ring_of_fans, 1e-3);
    let speeds: Vec<_> =
        fired(ONE.speed(60.0).stack(3, 30.0)).bullets().map(|b| b.speed().to_f64()).collect();
    assert_eq!(speeds, [60.0, 90.0, 120.0]);
}

#[test]
fn a_random_spread_fills_its_cone_and_differs_between_volleys() {
    let mut battle = fired(ONE.spread(500, 40.0));
    battle.fire(&ONE.spread(500, 40.0), (0, 0));
    let all = directions(&battle);
    assert_ne!(all[..500], all[500..]);
    let in_quarter = |low: f64| all.iter().filter(|&&d| low <= d && d < low + 10.0).count() as f64;
    let quarters = [-20.0, -10.0, 0.0, 10.0].map(in_quarter);
    assert_near(&quarters, &[250.0; 4], 55.0);
    assert_eq!(quarters.iter().sum::<f64>(), 1_000.0);
}

#[test]
fn an_aimed_pattern_takes_the_nearest_target_or_else_the_muzzles_direction() {
    let mut battle = battle(&[ORB], &[SHIP]);
    let (aimed, muzzle) = (ONE.aimed(HEROES).direction(5.0), Muzzle::new((0, 0)).facing(Angle::UP));
    battle.fire(&aimed, muzzle);
    battle.spawn(&SHIP, (-200, 0));
    battle.spawn(&SHIP, (100, 100));
    battle.fire(&aimed, muzzle);
    assert_near(&directions(&battle), &[-85.0, 50.0], 1e-3);
}

#[test]
fn guns_repeat_on_their_timers_and_spirals_turn() {
    const GUNS: &[Pattern] =
        &[ONE.speed(1.0).delay(0.05).every(0.1).times(2).repeat(0.5).spiral(20.0)];
    let mut battle = battle(&[ORB], &[DRONE.guns(GUNS)]);
    let id = battle.spawn(&DRONE, (0, 0));
    run(&mut battle, 60);
    let volleys: Vec<_> = battle.bullets().map(|b| (60 - b.age_ticks(), b.owner())).collect();
    assert_eq!(volleys, [(3, id), (9, id), (33, id), (39, id)]);
    assert_near(&directions(&battle), &[0.0, 20.0, 40.0, 60.0], 0.1);
}

#[test]
fn acceleration_and_curving_follow_the_same_steps_in_f64() {
    for tick_rate in [30, 60, 240] {
        let kind = ORB.accelerate(7.0, 100.0).curve(-50.0).steer_for(6.0).life(20.0);
        let mut battle = start(rules(&[kind], &[]).tick_rate(tick_rate));
        let id = battle.shoot(&kind, (0, 0), (60, 0)).unwrap();
        let (mut place, mut speed, mut heading, dt) =
            ([0.0; 2], 60.0, 0.0, 1.0 / f64::from(tick_rate));
        for tick in 0..10 * tick_rate {
            battle.step();
            speed = f64::min(speed + 7.0 * dt, 100.0);
            heading -= if tick < 6 * tick_rate { 50_f64.to_radians() * dt } else { 0.0 };
            place = [place[0] + speed * dt * heading.cos(), place[1] + speed * dt * heading.sin()];
        }
        assert_near(&floats(battle.bullet(id).unwrap().position()), &place, 0.05);
    }
}

#[test]
fn homing_turns_at_its_limit_and_arrives() {
    let missile = BOLT.home(120.0);
    let mut battle = battle(&[missile], &[DRONE]);
    let target = battle.spawn(&DRONE, (-50, -200)).unwrap();
    battle.shoot(&missile, (0, 0), (120, 0));
    run(&mut battle, 10);
    assert_near(&directions(&battle), &[-20.0], 1e-3);
    assert_eq!(targets(&run(&mut battle, 200)), [target]);
}

#[test]
fn a_laser_warns_then_burns_all_along_it_and_follows_its_owner() {
    let beam = BulletKind::new("beam", FOES).laser(300.0, 10.0, 0.05, 2.0 / 60.0);
    let mut battle = battle(&[beam], &[SHIP, DRONE]);
    let owner = battle.spawn(&DRONE, (0, 0)).unwrap();
    let ships =
        [(20, 100), (32, 300), (34, 200), (20, 314)].map(|at| battle.spawn(&SHIP, at).unwrap());
    battle.set_field(pyrotick::Rect::EVERYWHERE);
    battle.fire(&Pattern::of(&beam).direction(90.0), owner);
    battle.edit_actor(owner, |owner| owner.move_to((20, 0)));
    let events = run(&mut battle, 9);
    assert_eq!(outline(&events), "4 Hit, 4 Hit, 5 Hit, 5 Hit, 5 BulletExpired");
    assert_eq!(targets(&events)[..2], ships[..2]);
    assert_near(&floats(hits(&events)[0].1.position), &[20.0, 100.0], 0.01);

    battle.fire(&Pattern::of(&beam), owner);
    battle.edit_actor(owner, |owner| owner.hurt(1));
    assert_eq!(outline(&run(&mut battle, 1)), "10 Hit, 10 Kill, 10 BulletExpired, 10 Buried");
}

#[test]
fn bullets_come_out_coat_by_coat_and_face_their_travel() {
    const RED: Color = Color::hex(0xff0000);
    const COATS: &[Coat] = &[
        Coat::new(Shape::GLOW, 20.0, RED),
        Coat::new(Shape::DISC, 4.0, Color::WHITE).stretch(3.0),
    ];
    let mut battle = battle(&[ORB.coats(COATS)], &[]);
    battle.fire(&ONE.direction(90.0).ring(3), (0, 0));
    battle.step();
    for len in [0, 2, 99] {
        let (mut sprites, mut poses) = (Vec::new(), Vec::new());
        battle.during_tick(0.5).batches(&mut vec![Sprite::EMPTY; len], |batch| {
            sprites.extend_from_slice(batch.sprites);
            poses.extend_from_slice(batch.poses);
        });
        assert_eq!((sprites.len(), sprites[0]), (6, Sprite::new((0, 1), 20, RED)));
        let turns: Vec<_> = poses.iter().map(|pose| signed(pose.rotation())).collect();
        assert_near(&turns, &[90.0, -150.0, -30.0], 0.01);
        assert_eq!([poses[0].across, poses[0].down].map(floats), [[0.0, 3.0], [-1.0, 0.0]]);
    }
}
