//! Where a battle lies in the caller's block.

use bytemuck::{Pod, Zeroable};

use super::bodies::Body;
use super::bullets::BulletPool;
use super::clocks::{Clocks, Tempo};
use super::handles::Serial;
use super::hurts::Hurt;
use super::log::Log;
use super::plans::{ActorPlan, BulletPlan, PhasePlan};
use super::side_pool::Side;
use super::units::{Pace, in_range};
use crate::combat::rules::{ActorKind, Rules, Team};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::random::Random;
use crate::spatial::{Grid, TileMap};
use crate::store::{Block, ENVELOPE_WORDS, words_of};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Header {
    pub(crate) tick: u64,
    pub(crate) dropped: u64,
    pub(crate) random: Random,
    pub(crate) field: Rect,
    pub(crate) last_actor: Serial,
    pub(crate) actor_count: u32,
}

/// The part of the whole battle's state that a checksum only covers when it is not all zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Annex {
    pub(crate) clocks: Clocks,
    /// How far the origin has been shifted, if the rules have tiles of their own.
    origin: Vec2,
    /// The hurts that wait, and those that there was no room for.
    pub(crate) hurts: u32,
    pub(crate) merged_hurts: u32,
}

/// A battle's rules and a view of its state.
pub(crate) struct State<'r, 'a, B: Block> {
    pub(crate) rules: &'r Rules<'a>,
    pub(crate) header: B::Ref<Header>,
    /// The bullets and actors that were asked for, but that the rules do not allow. It lies outside
    /// the header, which a checksum covers whole.
    pub(crate) refused: B::Ref<u32>,
    pub(crate) annex: B::Ref<Annex>,
    pub(crate) hurts: B::Ref<[Hurt]>,
    /// The actors, with room to spare: see [`Self::actors`].
    pub(crate) bodies: B::Ref<[Body]>,
    pub(crate) bullets: BulletPool<B>,
    pub(crate) bullet_plans: B::Ref<[BulletPlan]>,
    pub(crate) actor_plans: B::Ref<[ActorPlan]>,
    pub(crate) phase_plans: B::Ref<[PhasePlan]>,
    pub(crate) log: Log<B>,
    /// Scratch for the actors that one bullet or actor touches.
    pub(crate) touches: B::Ref<[Touch]>,
    /// Scratch for a [`Grid`].
    pub(crate) scratch: B,
}

pub(crate) type StateMut<'r, 'a, 'b> = State<'r, 'a, &'b mut [u32]>;

impl Rules<'_> {
    /// The length of the block of `u32`s that a battle needs; 0 if the rules are not valid. It may
    /// change between versions, so never write it out.
    pub const fn words(&self) -> usize {
        if self.validate().is_ok() { words(self) } else { 0 }
    }

    /// The most words that [`Battle::save`](crate::combat::Battle::save) can need.
    pub const fn snapshot_words(&self) -> usize {
        ENVELOPE_WORDS + if self.validate().is_ok() { saved_words(self) } else { 0 }
    }
}

const fn saved_words(rules: &Rules<'_>) -> usize {
    words_of::<Header>(1)
        + words_of::<u32>(1)
        + words_of::<Body>(rules.actors as usize)
        + words_of::<Annex>(1)
        + words_of::<Hurt>(hurt_room(rules))
        + BulletPool::words(rules)
}

pub(super) const fn hurt_room(rules: &Rules<'_>) -> usize {
    (if let Some(count) = rules.hurts { count } else { rules.actors }) as usize
}

const fn words(rules: &Rules<'_>) -> usize {
    saved_words(rules)
        + words_of::<BulletPlan>(rules.bullet_kinds.len())
        + words_of::<ActorPlan>(rules.actor_kinds.len())
        + words_of::<PhasePlan>(rules.survey.phases)
        + Log::words(rules.events)
        + words_of::<Touch>(rules.actors as usize)
        + Grid::words(rules.actors)
}

impl<'r, 'a, B: Block> State<'r, 'a, B> {
    #[inline]
    pub(crate) fn open(rules: &'r Rules<'a>, mut block: B) -> Self {
        Self {
            rules,
            header: block.take_one(),
            refused: block.take_one(),
            annex: block.take_one(),
            hurts: block.take(hurt_room(rules)),
            bodies: block.take(rules.actors as usize),
            bullets: BulletPool::take(&mut block, rules),
            bullet_plans: block.take(rules.bullet_kinds.len()),
            actor_plans: block.take(rules.actor_kinds.len()),
            phase_plans: block.take(rules.survey.phases),
            log: Log::take(&mut block, rules.events),
            touches: block.take(rules.actors as usize),
            scratch: block,
        }
    }

    pub(crate) fn pace(&self) -> Pace {
        Pace(self.rules.tick_rate)
    }

    #[inline]
    pub(crate) fn tempo(&self, teams: Team) -> Tempo {
        self.annex.clocks.tempo(teams)
    }

    /// The walls, as they lie now.
    #[inline]
    pub(crate) fn tiles(&self) -> Option<TileMap<'a>> {
        let tiles = self.rules.tiles?;
        Some(if self.rules.are_tiles_lent { tiles } else { tiles.shifted(self.annex.origin) })
    }

    /// The actors, oldest first.
    pub(crate) fn actors(&self) -> &[Body] {
        &self.bodies[..self.header.actor_count as usize]
    }

    /// The index of the actor with that number, or else of the next younger one.
    pub(crate) fn find_actor(&self, serial: Serial) -> Result<usize, usize> {
        let last = self.header.last_actor;
        self.actors().binary_search_by_key(&serial.rank(last), |body| body.serial.rank(last))
    }

    pub(crate) fn actor(&self, serial: Serial) -> Option<&Body> {
        self.find_actor(serial).ok().map(|index| &self.bodies[index])
    }

    /// The index of the living actor of `teams` whose centre is nearest, or the oldest of equals.
    pub(crate) fn nearest_actor(&self, point: Vec2, teams: Team, to_hit: bool) -> Option<usize> {
        let candidates = self.actors().iter().enumerate().filter(|(_, body)| {
            let kind = self.kind_of(body);
            let can_be_hit = || body.is_active() && !kind.is_pickup();
            teams.has(kind.team) && body.is_alive() && (!to_hit || can_be_hit())
        });
        let nearest =
            candidates.min_by_key(|(_, body)| (body.position - point).length_squared_bits());
        nearest.map(|(index, _)| index)
    }

    /// The way from `point` to the nearest living actor of `teams`, if there is one.
    pub(crate) fn aim(&self, point: Vec2, teams: Team) -> Option<Angle> {
        let target = (teams != Team::NONE).then(|| self.nearest_actor(point, teams, false))??;
        Some((self.bodies[target].position - point).angle())
    }

    pub(crate) fn kind_of(&self, body: &Body) -> &'a ActorKind<'a> {
        &self.rules.actor_kinds[body.kind as usize]
    }
}

impl State<'_, '_, &mut [u32]> {
    /// Writes the empty state, whatever the block held.
    pub(crate) fn restart(&mut self, seed: u64) {
        let Rules { field, bullet_kinds, actor_kinds, tick_rate, .. } = *self.rules;
        *self.header = Header { random: Random::new(seed), field, ..Header::zeroed() };
        (*self.refused, *self.annex) = (0, Annex::zeroed());
        self.bullets.clear();
        self.log.clear();
        let mut phases = 0;
        for (plan, kind) in self.bullet_plans.iter_mut().zip(bullet_kinds) {
            *plan = BulletPlan::new(kind, phases, Pace(tick_rate));
            for phase in PhasePlan::all(kind.phases, Pace(tick_rate)) {
                (self.phase_plans[phases], phases) = (phase, phases + 1);
            }
        }
        for (plan, kind) in self.actor_plans.iter_mut().zip(actor_kinds) {
            *plan = ActorPlan::new(kind, Pace(tick_rate));
        }
    }

    /// Keeps, in order, the actors before `first` and those that `stays` says so of.
    pub(crate) fn retain_actors(
        &mut self,
        first: usize,
        stays: &mut dyn FnMut(&mut Self, usize) -> bool,
    ) {
        let mut kept = first;
        for index in first..self.actors().len() {
            if stays(self, index) {
                if kept < index {
                    self.bodies[kept] = self.bodies[index];
                }
                kept += 1;
            }
        }
        self.header.actor_count = kept as u32;
    }

    pub(crate) fn shift_origin(&mut self, origin: Vec2) {
        let Rect { min, max } = self.header.field;
        self.header.field = Rect { min: min - origin, max: max - origin };
        for body in &mut self.bodies[..self.header.actor_count as usize] {
            for place in [&mut body.position, &mut body.start, &mut body.previous] {
                *place = in_range(*place - origin);
            }
        }
        for index in 0..self.bullets.end() {
            let mut record = self.bullets.get(index);
            record.position = in_range(record.position - origin);
            self.bullets.set(index, record);
            let path = self.bullets.side_mut(Side::Path).get_mut::<Vec2>(record.serial);
            path.unwrap_or_default()
                .iter_mut()
                .for_each(|place| *place = in_range(*place - origin));
        }
        if self.rules.tiles.is_some() {
            self.annex.origin += origin;
        }
    }

    pub(crate) fn count_refused(&mut self, count: u32) {
        *self.refused = self.refused.saturating_add(count);
    }

    pub(crate) fn count_dropped(&mut self, count: u32) {
        self.header.dropped = self.header.dropped.saturating_add(count.into());
    }
}

/// When an actor is touched, and its index: the order in which a bullet or another actor meets them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Touch {
    pub(crate) time: Fx,
    pub(crate) target: u32,
}
