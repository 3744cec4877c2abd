//! Battles that the first release could run, against what that release made of them.

use pyrotick::combat::*;
use pyrotick::{Random, Vec2, shift_origin};

const HEROES: Team = Team::new(0);
const FOES: Team = Team::new(1);

const LANCE: BulletKind = BulletKind::new("lance", HEROES)
    .pierce(3)
    .hitbox(Hitbox::capsule(9.0, 2.0, 2.0))
    .bonuses(&[(1, 50)])
    .damage(2);
const BEAM: BulletKind = BulletKind::new("beam", FOES).laser(200.0, 6.0, 0.2, 0.7).curve(30.0);
const BULLETS: &[BulletKind] = &[
    LANCE,
    BEAM,
    BulletKind::new("seeker", FOES).home(90.0).life(2.0).accelerate(50.0, -40.0),
    BulletKind::new("short beam", HEROES).laser(6.0, 2.0, 0.0, 0.9).speed(80.0).pierce(2),
    BulletKind::new("brick", FOES)
        .hitbox(Hitbox::rectangle(30.0, 5.0).offset(3.0, 1.0))
        .curve(40.0)
        .steer_for(1.0),
    BulletKind::new("aura", FOES).laser(90.0, 4.0, 0.0, 1.0).hitbox(Hitbox::circle(20.0)),
];

const SHIP_GUNS: &[Pattern] =
    &[Pattern::of(&LANCE).spread(3, 40.0).every(0.2).offset(3.0, 4.0).aimed(FOES)];
const ACTORS: &[ActorKind] = &[
    ActorKind::new("ship", HEROES)
        .health(9)
        .mercy(0.2)
        .graze(12.0)
        .confined()
        .dying(0.3)
        .guns(SHIP_GUNS),
    ActorKind::new("tank", FOES)
        .race(1)
        .health(5)
        .rams(HEROES, 1)
        .arrival(0.2)
        .life(3.0)
        .hitboxes(&[Hitbox::capsule(20.0, 9.0, 5.0), Hitbox::rectangle(9.0, 30.0)])
        .guns(&[Pattern::of(&BEAM).every(1.0).offset(5.0, 0.0)]),
    ActorKind::new("gift", FOES).picked_up_by(HEROES).grants(Power::new(1), 0.3).waits_outside(),
];

fn meddle(battle: &mut Battle<'_, Vec<u32>>, dice: &mut Random) {
    let at = Vec2::from((dice.between(-20, 320), dice.between(-20, 320)));
    let way = Vec2::from((dice.between(-300, 300), dice.between(-300, 300)));
    let id =
        battle.actors().nth(dice.below(14) as usize).map_or(ActorId::NOBODY, |actor| actor.id());
    let (bullet, actor) = (&BULLETS[dice.below(6) as usize], &ACTORS[dice.below(3) as usize]);
    match dice.below(12) {
        0 | 1 => _ = battle.spawn(actor, at),
        2 | 3 => _ = battle.fire(&Pattern::of(bullet).ring(7), Muzzle::of(id).facing(dice.angle())),
        4 => _ = battle.shoot(bullet, at, way),
        5 => {
            battle.edit_actor(id, |actor| {
                actor.move_to(at);
                actor.hurt(1);
            });
            battle.fire(&Pattern::of(bullet), id);
        }
        6 => _ = battle.edit_actor(id, |actor| actor.set_velocity(way)),
        7 => battle.edit_bullets(|bullet| match dice.below(30) {
            0 => bullet.remove(),
            1 => bullet.teleport(at),
            2 => bullet.set_direction(dice.angle()),
            3 => bullet.set_velocity(way),
            _ => {}
        }),
        8 => _ = battle.cancel_in_circle(FOES, at, 40, |_| {}),
        9 => _ = battle.change_kind(id, actor),
        10 => _ = battle.edit_actor(id, |actor| actor.teleport(at)),
        _ => shift_origin(way / 100, &mut [battle]),
    }
}

/// The numbers are those that this very file gives at commit 836dddc, so it uses nothing newer.
#[test]
fn checksums_and_events_are_those_of_the_release() {
    let (mut hash, mut events) = (0_u64, 0);
    for seed in 0..120 {
        let rules =
            Rules::new(BULLETS, ACTORS).field(0.0, 0.0, 300.0, 300.0).piercing(9).actors(14);
        let rules = rules.bullets([40, 600][seed % 2]).tick_rate([60, 30, 144][seed % 3]);
        let (mut battle, mut dice) =
            (Battle::new(rules, vec![0; rules.words()]).unwrap(), Random::new(seed as u64));
        for _ in 0..600 {
            meddle(&mut battle, &mut dice);
            events += battle.step().events;
            hash = hash.rotate_left(7) ^ battle.checksum();
            for event in battle.events() {
                if let Event::Hit(blow) = event {
                    hash = hash.rotate_left(3)
                        ^ u64::from(blow.position.x.to_bits() as u32 ^ blow.damage);
                }
            }
        }
    }
    assert_eq!((hash, events), (9_386_063_493_380_318_435, 74_578));
}
