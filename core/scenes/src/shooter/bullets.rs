//! Every kind of bullet.

use pyrotick::combat::{BulletKind, Coat, Hitbox};

use super::art::coats::{self, AMBER, AZURE, JADE, LIME, ROSE, SCARLET, VIOLET};
use super::cast::{FOES, FORGE, HERO, HIVE, PRISM};

/// In the order of drawing: the ship's under all others, and the small over the large.
pub(super) const ALL: &[BulletKind<'_>] = &[
    BOLT,
    LANCE,
    SPARK,
    SEEKER,
    BEAM,
    SUN,
    SPORE,
    SLUG,
    FLAKE,
    PETAL_LEFT,
    PETAL_RIGHT,
    LOTUS[0],
    LOTUS[1],
    LOTUS[2],
    ICE_LEFT,
    ICE_RIGHT,
    NOVA[0],
    NOVA[1],
    NOVA[2],
    NOVA[3],
    NOVA[4],
    NOVA[5],
    THORN,
    RIVET,
    PEARL,
];

const fn ours(name: &'static str, coats: &'static [Coat<'_>]) -> BulletKind<'static> {
    BulletKind::new(name, HERO).hits(FOES).hitbox(Hitbox::circle(5.0)).margin(12.0).coats(coats)
}

pub(super) const BOLT: BulletKind<'_> =
    ours("bolt", &coats::BOLT).speed(1_000.0).damage(10).bonuses(&[(HIVE, 50), (PRISM, -30)]);
pub(super) const LANCE: BulletKind<'_> = ours("lance", &coats::LANCE)
    .speed(1_400.0)
    .damage(10)
    .pierce(3)
    .bonuses(&[(FORGE, 60), (HIVE, -20), (PRISM, -30)]);
pub(super) const SPARK: BulletKind<'_> =
    ours("spark", &coats::SPARK).speed(820.0).damage(6).bonuses(&[(HIVE, 50)]);
pub(super) const SEEKER: BulletKind<'_> = ours("seeker", &coats::SEEKER)
    .speed(240.0)
    .accelerate(700.0, 680.0)
    .home(300.0)
    .steer_for(1.4)
    .damage(8)
    .bonuses(&[(PRISM, 200), (FORGE, -50)]);

/// No enemy bullet but a beam has a larger radius.
pub(super) const LARGEST_RADIUS: i32 = 7;

/// Hitboxes are well inside what is drawn, so that a near miss is one.
const fn theirs(
    name: &'static str,
    radius: f64,
    coats: &'static [Coat<'_>],
) -> BulletKind<'static> {
    BulletKind::new(name, FOES).hits(HERO).hitbox(Hitbox::circle(radius)).margin(24.0).coats(coats)
}

// The hive's.
pub(super) const SPORE: BulletKind<'_> = theirs("spore", 4.0, &coats::orb(ROSE, 13.0)).speed(150.0);
pub(super) const THORN: BulletKind<'_> = theirs("thorn", 2.5, &coats::thorn(LIME)).speed(190.0);
pub(super) const PETAL_LEFT: BulletKind<'_> =
    curling(theirs("left petal", 3.0, &coats::petal(ROSE)), -24.0);
pub(super) const PETAL_RIGHT: BulletKind<'_> =
    curling(theirs("right petal", 3.0, &coats::petal(AMBER)), 24.0);

// The forge's.
pub(super) const RIVET: BulletKind<'_> = theirs("rivet", 2.5, &coats::dart(SCARLET)).speed(210.0);
pub(super) const SLUG: BulletKind<'_> = theirs("slug", 4.0, &coats::orb(AMBER, 13.0)).speed(130.0);
pub(super) const BEAM: BulletKind<'_> =
    theirs("beam", 0.0, &coats::BEAM).laser(1_100.0, 10.0, 1.1, 0.9).uncancellable();

// The prism's.
pub(super) const PEARL: BulletKind<'_> =
    theirs("pearl", 3.0, &coats::orb(VIOLET, 10.0)).speed(120.0);
pub(super) const FLAKE: BulletKind<'_> = theirs("flake", 4.0, &coats::flake(AZURE)).speed(110.0);
pub(super) const ICE_LEFT: BulletKind<'_> =
    curling(theirs("left ice", 2.5, &coats::thorn(VIOLET)), -17.0);
pub(super) const ICE_RIGHT: BulletKind<'_> =
    curling(theirs("right ice", 2.5, &coats::thorn(AZURE)), 17.0);

/// The bullets of the pattern of that name, in the order of its file.
pub(super) const LOTUS: [BulletKind<'_>; 3] = [
    theirs("outer petal", 3.0, &coats::petal(VIOLET)),
    theirs("inner petal", 3.0, &coats::petal(ROSE)),
    theirs("pollen", 2.5, &coats::orb(AMBER, 8.0)),
];

// The last phase's.
pub(super) const SUN: BulletKind<'_> =
    theirs("sun", LARGEST_RADIUS as f64, &coats::orb(SCARLET, 26.0)).speed(150.0);
pub(super) const NOVA: [BulletKind<'_>; 6] = [
    curling(theirs("rose star", 3.0, &coats::star(ROSE)), 20.0),
    curling(theirs("amber star", 3.0, &coats::star(AMBER)), 20.0),
    curling(theirs("lime star", 3.0, &coats::star(LIME)), 20.0),
    curling(theirs("jade star", 3.0, &coats::star(JADE)), 20.0),
    curling(theirs("azure star", 3.0, &coats::star(AZURE)), 20.0),
    curling(theirs("violet star", 3.0, &coats::star(VIOLET)), 20.0),
];

/// It leaves fast, so that it does not hide who fired it, and then slows and bends for a while.
const fn curling(kind: BulletKind<'static>, degrees_per_second: f64) -> BulletKind<'static> {
    kind.speed(300.0).accelerate(300.0, 105.0).curve(degrees_per_second).steer_for(2.5)
}
