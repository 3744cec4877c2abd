//! Bullets, actors and their collisions: [`Rules`] list the kinds, and a [`Battle`] runs them.
//!
//! ```
//! use pyrotick::combat::*;
//!
//! const HEROES: Team = Team::new(0);
//! const FOES: Team = Team::new(1);
//! const BOLT: BulletKind = BulletKind::new("bolt", HEROES).speed(600.0).damage(5);
//! const DRONE: ActorKind = ActorKind::new("drone", FOES).hitbox(Hitbox::circle(12.0)).health(5);
//! const RULES: Rules = Rules::new(&[BOLT], &[DRONE]);
//!
//! let mut battle = Battle::new(RULES, [0; RULES.words()])?;
//! battle.spawn(&DRONE, (130, 300));
//! battle.fire(&Pattern::of(&BOLT).fan(3, 45.0), (100, 300));
//!
//! let mut kills = 0;
//! for _ in 0..10 {
//!     battle.step();
//!     while let Some(event) = battle.next_event() {
//!         if let Event::Kill(blow) = event {
//!             assert_eq!(blow.target.kind, &DRONE);
//!             kills += 1;
//!         }
//!     }
//! }
//! assert_eq!(kills, 1);
//! # Ok::<(), pyrotick::Error>(())
//! ```
//!
//! # One step
//!
//! [`Event`]s come in the order of these stages, and within a stage from the oldest bullet or actor
//! to the youngest.
//!
//! 1. Actors move, meet walls and take the damage of [`Actor::hurt`]. Then come the game's own hurts and
//!    blasts, in their order. Then actors fire their guns.
//! 2. Bullets steer. Then each moves, and hits what is on its path, nearest first, or else grazes. It meets
//!    walls on the way, and bursts if it ends.
//! 3. Bodies that meet ram each other, and pickups are taken.
//! 4. Bullets expire, and burst if their life is over.
//! 5. Actors age: powers end, and those that are done with give their slots back.
//!
//! Collisions are swept: they cover the whole way that both parties move in the step.
//!
//! # Limits
//!
//! The world reaches 32,000 px from the origin on each axis, and what leaves it is recycled. Speed
//! stops at 500 px a tick. Two boxes collide exactly, and other shapes to 1/256 px. Times are
//! rounded to the nearest tick.

// The topics. Each imports only from those that are listed before it.
pub(crate) mod rules;

mod pool;

mod collision;

pub(crate) mod step;

// What a game holds.
mod actor;
mod battle;
mod bullet;
mod drawing;
mod event;
mod flat;

pub use actor::Actor;
pub use battle::{Battle, OwnedBattle, RayHit};
pub use bullet::Bullet;
pub use event::{Blow, Cause, Event, Party, Shot};
pub use pool::{ActorId, BulletId};
// For scripts.
pub use flat::{FlatActor, FlatBullet, FlatEvent, FlatQuery, FlatSubject};
pub(crate) use pool::{BulletRecord, MAX_SPEED, Serial, StateMut, Steering, in_range};
#[doc(hidden)]
pub use rules::limits;
pub use rules::{
    ActorKind, AsRules, Blast, BulletKind, Coat, Hitbox, Pattern, Phase, Power, Rules, RulesVec,
    Team, Upgrade,
};
pub use step::{Muzzle, Report, Volley};
