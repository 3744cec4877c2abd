//! Where a battle lies in the caller's block, and its units.

use bytemuck::{Pod, Zeroable};

use super::actor::Body;
use super::event::Log;
use super::geometry::union;
use super::grid::Grid;
use super::impact::Touch;
use super::magazine::Magazine;
use super::{ActorKind, BulletKind, Rules};
use crate::limits::ticks;
use crate::math::{Fx, Rect, Vec2};
use crate::random::Random;
use crate::store::{Block, words_of};

/// What leaves this is recycled.
pub(super) const WORLD: Rect = Rect::new(-32_000.0, -32_000.0, 32_000.0, 32_000.0);

/// In pixels a tick. One step at this speed from the farthest place still fits.
pub(crate) const MAX_SPEED: Fx = Fx::from_int(500);
const FARTHEST: Fx = Fx::from_int(32_200);

/// A position that a step cannot overflow.
pub(crate) fn in_range(Vec2 { x, y }: Vec2) -> Vec2 {
    Vec2 { x: x.clamp(-FARTHEST, FARTHEST), y: y.clamp(-FARTHEST, FARTHEST) }
}

/// `field` with a margin, as far as the world goes.
pub(super) fn with_margin(field: Rect, margin: Fx) -> Rect {
    let Rect { min, max } = field.grown(margin);
    Rect {
        min: Vec2 { x: min.x.max(WORLD.min.x), y: min.y.max(WORLD.min.y) },
        max: Vec2 { x: max.x.min(WORLD.max.x), y: max.y.min(WORLD.max.y) },
    }
}

/// Converts between seconds, which a game speaks in, and ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace(pub(super) u32);

impl Pace {
    pub(super) fn per_tick(self, per_second: Fx) -> Fx {
        let size = (per_second.to_bits().unsigned_abs() + self.0 / 2) / self.0;
        let size = Fx::from_bits(size.min(MAX_SPEED.to_bits() as u32) as i32);
        if per_second < Fx::ZERO { -size } else { size }
    }

    pub(super) fn velocity_per_tick(self, Vec2 { x, y }: Vec2) -> Vec2 {
        Vec2 { x: self.per_tick(x), y: self.per_tick(y) }
    }

    pub(super) fn ticks(self, seconds: Fx) -> u32 {
        ((seconds.to_bits().max(0) as u64 * u64::from(self.0) + (1 << 15)) >> 16) as u32
    }

    /// Degrees a second as bits of an angle a tick, up to half a turn.
    fn turn(self, degrees_per_second: Fx) -> i32 {
        let bits = (i64::from(degrees_per_second.to_bits()) << 16) / i64::from(360 * self.0);
        crate::math::saturate(bits)
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Header {
    pub(super) tick: u64,
    pub(super) dropped: u64,
    pub(crate) random: Random,
    pub(super) field: Rect,
    pub(super) last_actor: Serial,
    pub(super) actor_count: u32,
}

/// Bullets and actors are numbered as they are made, and kept in that order. So a number is a handle
/// that a search finds, and is only used again after 2³² others. 0 is nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Serial(pub(crate) u32);

impl Serial {
    pub(crate) const NOBODY: Self = Self(0);

    pub(crate) fn advance(&mut self) -> Self {
        self.0 = self.0.checked_add(1).unwrap_or(1);
        *self
    }

    /// What sorts the living, even after the numbers have wrapped, when `last` is the youngest's.
    pub(super) fn rank(self, last: Self) -> u32 {
        !last.0.wrapping_sub(self.0)
    }
}

/// A kind of bullet at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BulletPlan {
    pub(super) reach: Fx,
    pub(super) margin: Fx,
    pub(super) life_ticks: u32,
    pub(super) warning_ticks: u32,
    pub(super) steer_ticks: u32,
    /// In 256ths of the unit of a speed, as a slow change would otherwise be rounded by much.
    pub(super) acceleration: u32,
    pub(super) final_speed: Fx,
    pub(super) curve: i32,
    pub(super) homing: i32,
}

impl BulletPlan {
    fn new(kind: &BulletKind<'_>, pace: Pace) -> Self {
        let reach = kind.hitbox.reach();
        let coats = kind.coats.unwrap_or_default().iter();
        let seen = coats.map(|coat| coat.size * coat.stretch.max(Fx::ONE) / 2).fold(reach, Fx::max);
        let or_never =
            |micros: Option<u32>| micros.map_or(u32::MAX, |micros| ticks(micros, pace.0));
        let acceleration = ((kind.acceleration.to_bits() as u64) << 8) / u64::from(pace.0 * pace.0);
        Self {
            reach,
            margin: kind.margin.unwrap_or(if kind.life_micros.is_some() { Fx::MAX } else { seen }),
            life_ticks: or_never(kind.life_micros),
            warning_ticks: kind.laser.map_or(0, |laser| ticks(laser.warning_micros, pace.0)),
            steer_ticks: or_never(kind.steer_micros),
            acceleration: acceleration.min(u32::MAX.into()) as u32,
            final_speed: pace.per_tick(kind.final_speed),
            curve: pace.turn(kind.curve),
            homing: pace.turn(kind.homing),
        }
    }

    /// Whether such a bullet does more than fly straight until it hits or leaves.
    pub(super) fn needs_care(&self) -> bool {
        self.life_ticks != u32::MAX || self.acceleration != 0 || self.curve != 0 || self.homing != 0
    }
}

/// A kind of actor at one tick rate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ActorPlan {
    /// Around its hitboxes, from its position.
    pub(super) bounds: Rect,
    pub(super) margin: Fx,
    pub(super) arrival_ticks: u32,
    pub(super) life_ticks: u32,
}

impl ActorPlan {
    fn new(kind: &ActorKind<'_>, pace: Pace) -> Self {
        let shapes = kind.shapes().iter().map(|hitbox| hitbox.solid.bounds());
        let bounds @ Rect { min, max } = shapes.reduce(union).unwrap_or_default();
        let reach = (-min.x).max(-min.y).max(max.x).max(max.y);
        let may_roam = kind.life_micros.is_some() || kind.is_confined;
        Self {
            bounds,
            margin: kind.margin.unwrap_or(if may_roam { Fx::MAX } else { reach }),
            arrival_ticks: ticks(kind.arrival_micros, pace.0),
            life_ticks: kind.life_micros.map_or(u32::MAX, |micros| ticks(micros, pace.0)),
        }
    }
}

/// A battle's rules and a view of its state.
pub(crate) struct State<'r, 'a, B: Block> {
    pub(crate) rules: &'r Rules<'a>,
    pub(crate) header: B::Ref<Header>,
    /// The bullets and actors that were asked for, but that the rules do not allow. It lies outside
    /// the header, which a checksum covers whole.
    pub(super) refused: B::Ref<u32>,
    /// With room to spare: see [`Self::actors`].
    pub(crate) bodies: B::Ref<[Body]>,
    pub(crate) bullets: Magazine<B>,
    pub(super) bullet_plans: B::Ref<[BulletPlan]>,
    pub(super) actor_plans: B::Ref<[ActorPlan]>,
    pub(super) log: Log<B>,
    /// Scratch for the actors that one bullet or actor touches.
    pub(super) touches: B::Ref<[Touch]>,
    /// For a [`Grid`].
    pub(super) scratch: B,
}

pub(super) const fn saved_words(rules: &Rules<'_>) -> usize {
    words_of::<Header>(1)
        + words_of::<u32>(1)
        + words_of::<Body>(rules.actors as usize)
        + Magazine::words(rules.bullets, rules.piercing)
}

pub(super) const fn words(rules: &Rules<'_>) -> usize {
    saved_words(rules)
        + words_of::<BulletPlan>(rules.bullet_kinds.len())
        + words_of::<ActorPlan>(rules.actor_kinds.len())
        + Log::words(rules.events)
        + words_of::<Touch>(rules.actors as usize)
        + Grid::words(rules.actors)
}

impl<'r, 'a, B: Block> State<'r, 'a, B> {
    #[inline]
    pub(super) fn open(rules: &'r Rules<'a>, mut block: B) -> Self {
        Self {
            rules,
            header: block.take_one(),
            refused: block.take_one(),
            bodies: block.take(rules.actors as usize),
            bullets: Magazine::take(&mut block, rules.bullets, rules.piercing),
            bullet_plans: block.take(rules.bullet_kinds.len()),
            actor_plans: block.take(rules.actor_kinds.len()),
            log: Log::take(&mut block, rules.events),
            touches: block.take(rules.actors as usize),
            scratch: block,
        }
    }

    pub(super) fn pace(&self) -> Pace {
        Pace(self.rules.tick_rate)
    }

    /// The actors, oldest first.
    pub(super) fn actors(&self) -> &[Body] {
        &self.bodies[..self.header.actor_count as usize]
    }

    /// The index of the actor with that number, or else of the next younger one.
    pub(crate) fn find_actor(&self, serial: Serial) -> Result<usize, usize> {
        let last = self.header.last_actor;
        self.actors().binary_search_by_key(&serial.rank(last), |body| body.serial.rank(last))
    }

    pub(super) fn kind_of(&self, body: &Body) -> &'a ActorKind<'a> {
        &self.rules.actor_kinds[body.kind as usize]
    }
}

impl State<'_, '_, &mut [u32]> {
    /// Writes the empty state, whatever the block held.
    pub(super) fn restart(&mut self, seed: u64) {
        let Rules { field, bullet_kinds, actor_kinds, tick_rate, .. } = *self.rules;
        *self.header = Header { random: Random::new(seed), field, ..Header::zeroed() };
        *self.refused = 0;
        self.bullets.clear();
        self.log.clear();
        for (plan, kind) in self.bullet_plans.iter_mut().zip(bullet_kinds) {
            *plan = BulletPlan::new(kind, Pace(tick_rate));
        }
        for (plan, kind) in self.actor_plans.iter_mut().zip(actor_kinds) {
            *plan = ActorPlan::new(kind, Pace(tick_rate));
        }
    }

    pub(super) fn count_refused(&mut self, count: u32) {
        *self.refused = self.refused.saturating_add(count);
    }

    pub(crate) fn count_dropped(&mut self, count: u32) {
        self.header.dropped = self.header.dropped.saturating_add(count.into());
    }
}
