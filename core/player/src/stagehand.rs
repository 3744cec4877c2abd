//! The part that a game plays for an effect: it moves the emitter and the target, and counts arrivals.

use pyrotick::{Angle, Effect, Emitter, Fx, ParticleEventKind, Particles, Vec2};
use pyrotick_formats::EffectFile;

use crate::scene::{Buttons, Input, TICK_RATE};

pub(crate) type Running = Particles<EffectFile, Vec<u32>>;

/// The particles of each layer in a burst at the pointer.
const BURST: u32 = 60;

/// What moves by itself comes round after this long.
pub(crate) const TOUR_TICKS: u32 = 3 * TICK_RATE;

/// Grains on LEDs fall this fast, in px/s², to where a person holds the pointer, as if the board were tilted.
const TILT_GRAVITY: i32 = 70;

#[derive(Clone, Debug)]
pub(crate) struct Stagehand {
    /// The copies that are playing. The first is the one that the pointer drags.
    emitters: Vec<Emitter>,
    /// Whether a person has moved the emitter.
    is_steered: bool,
    /// Where a person has last put the target.
    pointed: Option<Vec2>,
    arrivals: u32,
    tour_ticks: u32,
}

impl Stagehand {
    /// Starts `particles` anew, with one copy at its origin.
    pub(crate) fn start(particles: &mut Running, seed: u64, tour_ticks: u32) -> Self {
        particles.restart(seed);
        let emitters = Vec::from_iter(particles.fire(particles.effect().origin_point()));
        Self { emitters, is_steered: false, pointed: None, arrivals: 0, tour_ticks }
    }

    pub(crate) fn emitters(&self) -> &[Emitter] {
        &self.emitters
    }

    /// Runs one tick.
    pub(crate) fn step(&mut self, particles: &mut Running, input: &Input) {
        self.emitters.retain(|&emitter| particles.position(emitter).is_some());
        self.obey(particles, input);
        let effect = particles.effect();
        let place = effect.origin_point() + self.tour(particles, Fx::new(0.3));
        if let (Some(&emitter), true) =
            (self.emitters.first(), effect.needs_movement() && !self.is_steered)
        {
            particles.move_to(emitter, place);
        }
        if let Some(target) = self.target(particles) {
            self.emitters.iter().for_each(|&emitter| _ = particles.set_target(emitter, target));
        }
        particles.step();
        let arrivals = particles.events().filter(|event| event.kind == ParticleEventKind::Arrival);
        self.arrivals = self.arrivals.saturating_add(arrivals.count() as u32);
    }

    fn obey(&mut self, particles: &mut Running, input: &Input) {
        let pointer = input.pointer.unwrap_or(particles.effect().origin_point());
        let (is_pressed, is_held) =
            (input.pressed.has(Buttons::GRAB), input.held.has(Buttons::GRAB));
        let effect = particles.effect();
        if is_held && effect.is_for_leds() && effect.piles_up() {
            let down = (pointer - Vec2::from(effect.frame_size()) / 2).angle();
            return particles.set_gravity(Vec2::polar(TILT_GRAVITY, down));
        }
        let drags_target = drags_target(particles.effect());
        if is_held == drags_target {
            self.pointed = input.pointer.or(self.pointed);
        }
        self.is_steered |= is_pressed || is_held;
        match self.emitters.first() {
            _ if drags_target => {}
            Some(&emitter) if is_pressed => _ = particles.teleport(emitter, pointer),
            Some(&emitter) if is_held => _ = particles.move_to(emitter, pointer),
            None if is_pressed => self.emitters.extend(particles.fire(pointer)),
            _ => {}
        }
        // An effect with an emitter to spare is a better burst than a handful of each layer.
        match (input.pressed.has(Buttons::BURST), particles.can_fire()) {
            (true, true) => self.emitters.extend(particles.fire(pointer)),
            (true, false) => particles.burst(pointer, BURST),
            (false, _) => {}
        }
    }

    /// Where the target of every copy is in the next tick, if there is one.
    pub(crate) fn target(&self, particles: &Running) -> Option<Vec2> {
        let effect = particles.effect();
        let offset = effect.target_offset();
        let own = match effect.frame_size() {
            _ if offset != Vec2::ZERO => offset,
            [length, 1] => (beat(particles.tick()) * length, 0).into(),
            _ => self.tour(particles, Fx::new(0.12)),
        };
        effect.has_target().then(|| self.pointed.unwrap_or(effect.origin_point() + own))
    }

    /// A figure of eight that reaches that `share` of the frame's width to either side.
    fn tour(&self, particles: &Running, share: Fx) -> Vec2 {
        let tick = (particles.tick() + 1) % u64::from(self.tour_ticks);
        let turn = Angle::from_bits(((tick << 32) / u64::from(self.tour_ticks)) as u32);
        let [width, height] = particles.effect().frame_size().map(|side| share * side);
        Vec2 { x: Vec2::polar(width, turn).y, y: -Vec2::polar(height / 2, turn + turn).y }
    }

    pub(crate) fn arrivals(&self) -> u32 {
        self.arrivals
    }

    pub(crate) fn save(&self) -> Vec<u32> {
        let flags = u32::from(self.is_steered) | u32::from(self.pointed.is_some()) << 1;
        let [x, y] = self.pointed.map_or([0; 2], |Vec2 { x, y }| [x.to_bits(), y.to_bits()]);
        let head = [self.emitters.len() as u32, flags, x as u32, y as u32, self.arrivals];
        let handles = self.emitters.iter().map(|emitter| emitter.to_bits());
        head.into_iter()
            .chain(handles.flat_map(|bits| [bits as u32, (bits >> 32) as u32]))
            .collect()
    }

    /// Takes up what [`save`](Self::save) gave from the front of `words`, and returns the rest.
    pub(crate) fn restore<'a>(&mut self, words: &'a [u32]) -> &'a [u32] {
        let (&[count, flags, x, y, arrivals], rest) =
            words.split_first_chunk().expect("this saved it");
        let (handles, rest) = rest.split_at(2 * count as usize);
        let handle =
            |&[low, high]: &[u32; 2]| Emitter::from_bits(u64::from(high) << 32 | u64::from(low));
        self.emitters = handles.as_chunks().0.iter().map(handle).collect();
        self.pointed = (flags & 2 != 0)
            .then(|| Vec2 { x: Fx::from_bits(x as i32), y: Fx::from_bits(y as i32) });
        (self.is_steered, self.arrivals) = (flags & 1 != 0, arrivals);
        rest
    }
}

/// The level of some music, from 0 to 1, for a target on a strip: six drum beats that come round with a tour.
fn beat(tick: u64) -> Fx {
    const PERCENTS: [u32; 6] = [98, 55, 78, 48, 88, 66];
    const BEAT_TICKS: u32 = TOUR_TICKS / PERCENTS.len() as u32;
    let tick = (tick % u64::from(TOUR_TICKS)) as u32;
    let (peak, age) = (PERCENTS[(tick / BEAT_TICKS) as usize], tick % BEAT_TICKS);
    Fx::from(peak) / 100 * 14 / (14 + age)
}

/// A burst that flies to a target is fired by a click, so its target waits for a drag. Any other target
/// follows the pointer wherever that goes.
fn drags_target(effect: &Effect<'_>) -> bool {
    effect.has_target() && !effect.is_endless() && !effect.is_aimed()
}
