//! Adding the births that are due to a pool.

use super::launch::Newborn;
use crate::limits::MILLION;
use crate::math::{Angle, Fx, Vec2};
use crate::particles::definition::{BakedLayer, Birth, EmitterTime, Overrides, Scope};
use crate::particles::lane_math::{Purpose, draw};
use crate::particles::state::{
    BirthSource, Births, CLOCK_BITS, Due, FLAG_BITS, MAX_SPEED, NEWBORN, Needs, Pool, Slot, TICK, X,
};
use crate::random::{Stream, scramble};
use crate::simd::{Lanes, Mask, One, Wide, enter, wide};

/// Makes the `births` after the first `skip`, as far as there is room, and returns how many of them all
/// were lost.
pub(crate) fn spawn(
    baked: &BakedLayer<'_>,
    pool: &mut Pool<'_>,
    source: &BirthSource,
    births: &Births,
    skip: u64,
) -> u64 {
    let mut due = births.after(skip, pool.room());
    let lost = births.count() - u64::from(due.left);
    match baked.general() {
        Some(general) => (general.spawn)(baked, pool, source, &mut { due }),
        None => {
            if let Some(lanes) = wide().filter(|_| due.left as usize >= Wide::LEN) {
                enter(
                    lanes,
                    #[inline(always)]
                    || baked.spawn_vectors(lanes, pool, source, &mut due),
                );
            }
            for (number, moment) in due {
                baked.spawn_one(pool, source, source.stream.branch(number), moment);
            }
        }
    }
    lost
}

/// The fast path, for layers with no optional columns.
impl BakedLayer<'_> {
    // Apart, as the loop around it would crowd it out of the registers of a small processor.
    #[inline(never)]
    fn spawn_one(&self, pool: &mut Pool<'_>, source: &BirthSource, seed: Stream, moment: u32) {
        let Newborn { words, is_alive, .. } = self.init_particle(source, seed, moment, None);
        if is_alive {
            pool.push(words, &[seed.0, source.owner][self.extent.extras()]);
        }
    }

    /// As [`spawn_one`](Self::spawn_one), for as many whole vectors as are `due`.
    #[inline(always)]
    fn spawn_vectors<L: Lanes>(
        &self,
        lanes: L,
        pool: &mut Pool<'_>,
        source: &BirthSource,
        due: &mut Due,
    ) {
        let is_one_place = source.path[0] == source.path[1] && self.layer.area.is_point();
        let one_place = self.birthplace(source, Stream(0), 0, None);
        while due.left as usize >= L::LEN {
            let seed =
                scramble(scramble(lanes.indices() + due.number as i32) + source.stream.0 as i32);
            let [mut seeds, mut lucks, mut ages, mut lives, mut ageings] = [[0_u32; Wide::LEN]; 5];
            let mut places = one_place.map(|part| [part as u32; Wide::LEN]);
            seed.store(&mut seeds, 0);
            draw(seed, Purpose::Life as u32).store(&mut lucks, 0);
            for (at, (_, moment)) in (0..L::LEN).zip(&mut *due) {
                ages[at] = TICK - moment;
                [lives[at], ageings[at]] =
                    self.life(lucks[at] as i32, ages[at], None).map(|word| word as u32);
                if !is_one_place {
                    let place = self.birthplace(source, Stream(seeds[at]), moment, None);
                    [places[0][at], places[1][at]] = place.map(|part| part as u32);
                }
            }
            let places = [lanes.load(&places[0], 0), lanes.load(&places[1], 0)];
            let new = self.launch(
                seed,
                lanes.load(&ages, 0),
                source.turn,
                places,
                |direction| direction,
                |velocity, _| velocity,
            );
            let (life, ageing) = (lanes.load(&lives, 0), lanes.load(&ageings, 0));
            let is_alive = !(new.is_outside | lanes.splat(0).greater(life));
            let extras = [seed, lanes.splat(source.owner as i32)];
            let basic =
                [new.place[0], new.place[1], new.velocity[0], new.velocity[1], life, ageing];
            let mut at = *pool.end as usize;
            for column in basic.iter().chain(&extras[self.extent.extras()]) {
                column.store_chosen(is_alive, pool.words, at);
                at += pool.capacity;
            }
            *pool.end += is_alive.count() as u32;
        }
    }
}

/// The general path, which fills the optional columns, and takes newborn particles through every feature.
pub(crate) fn spawn_general(
    baked: &BakedLayer<'_>,
    pool: &mut Pool<'_>,
    source: &BirthSource,
    due: &mut Due,
) {
    let BakedLayer { layer, extent, scope: &Scope { tick_rate, .. }, .. } = *baked;
    let (needs, first_new) = (extent.needs, *pool.end as usize);

    let (kernels, control) = (baked.kernels(), baked.scope.control_of(source.owner));
    let target =
        control.map_or(source.path[1] + baked.scope.effect.target, |control| control.target);
    let is_from_target = layer.is_from_target && layer.family.parent.is_none();
    let source =
        &BirthSource { path: if is_from_target { [target; 2] } else { source.path }, ..*source };
    let carried = (source.path[1] - source.path[0]) * layer.inherited_velocity;
    let velocity = carried.to_bits().map(|part| part.clamp(-MAX_SPEED >> 8, MAX_SPEED >> 8) << 8);
    let path = if layer.is_local { [source.path[1]; 2] } else { source.path };
    let source = &BirthSource { path, ..*source };
    let scale = if needs.has(Needs::SCALE) { source.scale } else { Fx::ONE };
    let life_variance =
        (u64::from(layer.life_variance_micros) * u64::from(tick_rate * TICK) / MILLION) as i64;

    let columns = [
        Needs::CLOCK,
        Needs::LAUNCH,
        Needs::HEADING,
        Needs::TURN,
        Needs::TINT,
        Needs::SCALE,
        Needs::CONTACTS,
        Needs::SIZE,
    ]
    .map(|need| needs.index_of(need));
    let age = Slot::of_owner(baked.scope.slots, source.owner)
        .map_or(0, |index| baked.scope.slots[index].age);
    // A first burst is at the very start. Births in whole ticks take the last moment that is still in theirs.
    let latest =
        if due.number < layer.first_burst { 0 } else { TICK - u32::from(layer.is_whole_ticks) };
    let time = |moment: u32| EmitterTime { stream: source.stream, age, moment: moment.min(latest) };
    let mut usual = Overrides {
        place: None,
        direction: None,
        turn: Angle::RIGHT,
        velocity,
        more_life: 0,
        scale,
        area_factors: Vec2 { x: Fx::ONE, y: Fx::ONE },
        speed_factor: control
            .filter(|_| layer.family.parent.is_none())
            .map_or(Fx::ONE, |it| it.speed),
        life_factor: Fx::ONE,
        size_factor: Fx::ONE,
        tint: source.tint,
        last_texel: None,
    };
    while let (place_in_volley, Some((number, moment))) = (due.place_in_volley(), due.next()) {
        let seed = source.stream.branch(number);
        let luck = i64::from(seed.draw(Purpose::LifeVariance as u32) as i32 >> 12);
        let more_life = ((life_variance * luck) >> 19) - i64::from(layer.is_whole_ticks);
        let mut overrides = Overrides { more_life, ..usual };
        for hook in [kernels.placement, kernels.birth_curves].into_iter().flatten() {
            hook(
                baked,
                &Birth { seed, number, place_in_volley, time: time(moment) },
                &mut overrides,
            );
        }
        usual.last_texel = overrides.last_texel;
        let (particle, index) =
            (baked.init_particle(source, seed, moment, Some(&overrides)), *pool.end as usize);
        pool.push(particle.words, &[seed.0]);
        let origin = path[0].lerp(path[1], Fx::from_bits(moment as i32));
        for (need, pair) in [
            (Needs::ORIGIN, origin),
            (Needs::CENTRE, particle.birthplace - origin),
            (Needs::TARGET, target),
        ] {
            if let Some(column) = needs.index_of(need) {
                pool.set_pair(column, index, pair);
            }
        }
        for (column, word) in columns.into_iter().zip([
            ((TICK - moment) >> (16 - CLOCK_BITS) << FLAG_BITS) | NEWBORN,
            particle.launch.to_bits(),
            0,
            source.turn.to_bits(),
            overrides.tint.packed() as u32,
            scale.to_bits() as u32,
            0,
            overrides.size_factor.to_bits() as u32,
        ]) {
            if let Some(column) = column {
                *pool.word(column, index) = word;
            }
        }
        if extent.has_owner() {
            *pool.word(extent.columns() - 1, index) = source.owner;
        }
    }

    let newborn = &mut pool.tail(first_new);
    set_previous_places(baked, newborn);
    for feature in
        [kernels.motion_curves, kernels.forces, kernels.heading, kernels.colliders, kernels.discs]
            .into_iter()
            .flatten()
    {
        (feature.on_birth)(baked, newborn);
    }
    if let Some(start_age) = kernels.start_age {
        start_age(baked, newborn, &time(if layer.is_whole_ticks { TICK } else { 0 }));
    }
    if let Some(hold) = kernels.hold {
        hold(baked, newborn);
    }
    for point in 0..usize::from(extent.trail_points) {
        newborn.copy_pair(X, needs.first_trail_column() + 2 * point);
    }
    if let Some(wrap) = kernels.wrap {
        wrap(baked, newborn);
    }
    if !needs.has(Needs::PARENT) {
        baked.physics.cull(newborn);
    }
}

/// Works out where newborn particles would have been a tick ago. They then have a way behind them, like
/// all the others.
fn set_previous_places(baked: &BakedLayer<'_>, pool: &mut Pool<'_>) {
    let Some(previous) = baked.extent.needs.index_of(Needs::PREVIOUS) else { return };
    for index in pool.start..*pool.end as usize {
        let way = baked.own_way(One(0), pool.words, pool.capacity, index).map(|part| part.0);
        pool.set_pair(previous, index, pool.pair(X, index) - Vec2::from_bits(way));
    }
}
