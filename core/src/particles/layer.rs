use super::limits::{self, Fault, Limit, either, millionths};
use super::motion::{self, DepthKernel};
use super::rich::Rich;
use super::{Area, ColorKey, Ease, Problem, SizeKey};
use crate::math::{Angle, Fx, Rect, Vec2};
use crate::sprite::{Blend, Color, Look, Shape};

/// What a layer does when particles are due and its pool is full. Either way the loss is counted,
/// and nothing is saved up for later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenFull {
    /// The new particles are not born.
    #[default]
    DropNew,
    /// The oldest particles make room.
    ReplaceOldest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Emission {
    /// Millionths of a particle per second.
    Rate(u64),
    Burst(u32),
    Population(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coloring<'a> {
    Plain(Color),
    Between(Color, Color),
    Random,
    Palette(&'a [Color]),
    Gradient(&'a [Color]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Depth {
    /// 256 over the farthest and the nearest depth.
    pub(super) nearness: [i32; 2],
    pub(super) kernel: DepthKernel,
}

/// One kind of particle in an [`Effect`](super::Effect): when and where they are born, how they
/// move, and how they look.
///
/// Builders take pixels, seconds and degrees, and have the names of the keys in an effect file.
/// Those that end in `_between` give each particle its own random value. They never fail: starting
/// the effect reports the first bad value. Use them in a `const`, and no float code is linked.
///
/// ```
/// use pyrotick::{Blend, Color, ColorKey, Layer, Shape};
///
/// const EMBERS: Layer = Layer::new()
///     .rate(80.0)
///     .direction_between(-110.0, -70.0)
///     .speed_between(40.0, 90.0)
///     .life(1.5)
///     .shape(Shape::GLOW)
///     .blend(Blend::ADD)
///     .color_over_life(&[
///         ColorKey::new(0.0, Color::hex(0xffd060)),
///         ColorKey::new(1.0, Color::hex(0xff2000).with_alpha(0)),
///     ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Layer<'a> {
    pub(super) emission: Emission,
    pub(super) every_micros: Option<u32>,
    pub(super) delay_micros: u32,
    pub(super) duration_micros: Option<u32>,
    pub(super) capacity: Option<u32>,
    pub(super) when_full: WhenFull,
    pub(super) area: Area,
    pub(super) offset: Vec2,
    /// The first direction, and how far the others reach clockwise, in 2³² steps to the turn.
    pub(super) direction: (Angle, u64),
    pub(super) speed: [Fx; 2],
    pub(super) velocity: [[Fx; 2]; 2],
    pub(super) life_micros: Option<[u32; 2]>,
    pub(super) gravity: Vec2,
    pub(super) wind: Vec2,
    pub(super) drag_millionths: u32,
    pub(super) bounds: Rect,
    pub(super) depth: Option<Depth>,
    pub(super) look: Look<'a>,
    pub(super) size: [Fx; 2],
    pub(super) size_keys: &'a [SizeKey],
    pub(super) size_ease: Ease,
    pub(super) coloring: Coloring<'a>,
    pub(super) color_keys: &'a [ColorKey],
    pub(super) color_ease: Ease,
    pub(super) rich: Rich<'a>,
    pub(super) fault: Fault,
}

const WHOLE_TURN: u64 = u32::MAX as u64;

impl Default for Layer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// # Births
impl Layer<'_> {
    /// 50 white discs a second, 4 px wide, that fly in any direction at 50 px/s for a second.
    pub const fn new() -> Self {
        Self {
            emission: Emission::Rate(50 * limits::MILLION),
            every_micros: None,
            delay_micros: 0,
            duration_micros: None,
            capacity: None,
            when_full: WhenFull::DropNew,
            area: Area::POINT,
            offset: Vec2::ZERO,
            direction: (Angle::RIGHT, WHOLE_TURN),
            speed: [Fx::from_int(50); 2],
            velocity: [[Fx::ZERO; 2]; 2],
            life_micros: Some([limits::MILLION as u32; 2]),
            gravity: Vec2::ZERO,
            wind: Vec2::ZERO,
            drag_millionths: 0,
            bounds: Rect::EVERYWHERE,
            depth: None,
            look: Look::new(Shape::DISC, Blend::ALPHA),
            size: [Fx::from_int(4); 2],
            size_keys: &[],
            size_ease: Ease::Linear,
            coloring: Coloring::Plain(Color::WHITE),
            color_keys: &[],
            color_ease: Ease::Linear,
            rich: Rich::NONE,
            fault: Fault::NONE,
        }
    }

    /// Emits this many particles a second, evenly spaced, the first at once.
    pub const fn rate(mut self, per_second: f64) -> Self {
        self.fault.note("rate", limits::RATE.check(per_second));
        self.emission = Emission::Rate(millionths(per_second));
        self
    }

    /// Emits this many particles at once.
    pub const fn burst(mut self, count: u32) -> Self {
        self.fault.note("burst", limits::CAPACITY.check(count as f64));
        self.emission = Emission::Burst(count);
        self
    }

    /// Repeats the [`burst`](Self::burst) at this interval.
    pub const fn every(mut self, seconds: f64) -> Self {
        self.every_micros = Some(self.fault.micros("every", limits::PERIOD, seconds));
        self
    }

    /// Keeps this many particles alive, or as many as fit: one that dies is reborn in the same tick.
    pub const fn population(mut self, count: u32) -> Self {
        self.fault.note("population", limits::CAPACITY.check(count as f64));
        self.emission = Emission::Population(count);
        self
    }

    /// Waits this long, to the nearest tick, before the first birth.
    pub const fn delay(mut self, seconds: f64) -> Self {
        self.delay_micros = self.fault.micros("delay", limits::TIME, seconds);
        self
    }

    /// Stops emitting after this long. However short it is, the first birth happens.
    pub const fn duration(mut self, seconds: f64) -> Self {
        self.duration_micros = Some(self.fault.micros("duration", limits::TIME, seconds));
        self
    }

    /// Makes room for this many particles, in place of the most that the emitters can have alive.
    /// Where there is no such most, because particles live for ever, the default is 4,096.
    pub const fn capacity(mut self, count: u32) -> Self {
        self.fault.note("capacity", limits::CAPACITY.check(count as f64));
        self.capacity = Some(count);
        self
    }

    /// Chooses who loses when there is no room.
    pub const fn when_full(mut self, choice: WhenFull) -> Self {
        self.when_full = choice;
        self
    }

    /// Spreads the births over an area.
    pub const fn area(mut self, area: Area) -> Self {
        self.fault.note("area", area.problem);
        self.area = area;
        self
    }

    /// Moves the centre of the area away from the emitter.
    pub const fn offset(mut self, x: f64, y: f64) -> Self {
        self.offset = self.vector("offset", limits::PLACE, x, y);
        self
    }

    /// Lets particles live this long. Infinity means for ever.
    pub const fn life(self, seconds: f64) -> Self {
        if seconds == f64::INFINITY {
            self.life_forever()
        } else {
            self.life_between(seconds, seconds)
        }
    }

    /// Gives each particle a random life.
    pub const fn life_between(mut self, min: f64, max: f64) -> Self {
        self.fault.note("life", limits::TIME.check_range(min, max));
        self.life_micros = Some([millionths(min) as u32, millionths(max) as u32]);
        self
    }

    /// Lets particles live until they leave the [`bounds`](Self::bounds) or are replaced. They keep
    /// the size and colour of their birth.
    pub const fn life_forever(mut self) -> Self {
        self.life_micros = None;
        self
    }
}

/// # Motion
impl Layer<'_> {
    /// Launches particles this way: 0 is right, 90 is down, and -90 is up.
    pub const fn direction(self, degrees: f64) -> Self {
        self.direction_between(degrees, degrees)
    }

    /// Launches each particle in a random direction, clockwise from `min` to `max`. Where a range of
    /// over a turn laps itself, more particles go.
    pub const fn direction_between(mut self, min: f64, max: f64) -> Self {
        self.fault.note("direction", limits::DIRECTION.check_range(min, max));
        let turns = ((max - min + 0.000_001) / 360.0) as u8;
        let rest = Angle::degrees((max - min - 360.0 * turns as f64).max(0.0));
        self.direction = (Angle::degrees(min), turns as u64 * WHOLE_TURN + rest.to_bits() as u64);
        self
    }

    /// Launches particles this fast.
    pub const fn speed(self, px_per_second: f64) -> Self {
        self.speed_between(px_per_second, px_per_second)
    }

    /// Launches each particle at a random speed.
    pub const fn speed_between(mut self, min: f64, max: f64) -> Self {
        self.speed = self.range("speed", limits::SPEED, min, max);
        self
    }

    /// Adds this much to the launch, to the right.
    pub const fn velocity_x(self, px_per_second: f64) -> Self {
        self.velocity_x_between(px_per_second, px_per_second)
    }

    /// Adds a random amount to each launch, to the right.
    pub const fn velocity_x_between(mut self, min: f64, max: f64) -> Self {
        self.velocity[0] = self.range("velocity_x", limits::SPEED, min, max);
        self
    }

    /// Adds this much to the launch, downwards.
    pub const fn velocity_y(self, px_per_second: f64) -> Self {
        self.velocity_y_between(px_per_second, px_per_second)
    }

    /// Adds a random amount to each launch, downwards.
    pub const fn velocity_y_between(mut self, min: f64, max: f64) -> Self {
        self.velocity[1] = self.range("velocity_y", limits::SPEED, min, max);
        self
    }

    /// Accelerates particles, in px/s².
    pub const fn gravity(mut self, x: f64, y: f64) -> Self {
        self.gravity = self.vector("gravity", limits::GRAVITY, x, y);
        self
    }

    /// Carries particles along at this velocity, in px/s, on top of their own.
    pub const fn wind(mut self, x: f64, y: f64) -> Self {
        self.wind = self.vector("wind", limits::SPEED, x, y);
        self
    }

    /// Slows particles: at 1 they lose about 63% of their own speed in a second, and a fall settles
    /// at gravity over drag.
    pub const fn drag(mut self, per_second: f64) -> Self {
        self.drag_millionths = self.fault.micros("drag", limits::DRAG, per_second);
        self
    }

    /// Removes a particle whose centre ends a tick outside this rectangle, once it has met any
    /// [`colliders`](Self::colliders) on its way. The rectangle does not move with the emitter.
    pub const fn bounds(mut self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let across = limits::PLACE.check_range(left, right);
        self.fault.note("bounds", either(across, limits::PLACE.check_range(top, bottom)));
        self.bounds = Rect::new(left, top, right, bottom);
        self
    }

    /// Sets particles back from the viewer: at depth 2 they are half as big, fast and opaque as at 1.
    pub const fn depth(self, depth: f64) -> Self {
        self.depth_between(depth, depth)
    }

    /// Gives each particle a random depth.
    pub const fn depth_between(mut self, near: f64, far: f64) -> Self {
        self.fault.note("depth", limits::DEPTH.check_range(near, far));
        let nearness = [(256.0 / far + 0.5) as i32, (256.0 / near + 0.5) as i32];
        self.depth = Some(Depth { nearness, kernel: motion::DEPTH_KERNEL });
        self
    }
}

/// # Looks
impl<'a> Layer<'a> {
    /// Draws particles in this shape.
    pub const fn shape(mut self, shape: Shape<'a>) -> Self {
        // To the decimals of the limit, which fixed point cannot hold exactly.
        let aspect = (shape.aspect().to_f64() * 1e4 + 0.5) as i64 as f64 / 1e4;
        let problem = match shape.as_texture() {
            Some(texture) if texture.frames() == 0 => Some(Problem::OutOfRange(
                "a texture of 1 to 4096 texels a side, with a whole frame",
            )),
            Some(_) => None,
            None => limits::ASPECT.check(aspect),
        };
        self.fault.note("shape", problem);
        self.look.shape = shape;
        if shape.is_streak() { self.enriched() } else { self }
    }

    /// Mixes particles with what is under them in this way.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.look.blend = blend;
        self
    }

    /// Makes particles this wide.
    pub const fn size(self, px: f64) -> Self {
        self.size_between(px, px)
    }

    /// Gives each particle a random width.
    pub const fn size_between(mut self, min: f64, max: f64) -> Self {
        self.size = self.range("size", limits::SIZE, min, max);
        self
    }

    /// Multiplies the size by a curve over each particle's life.
    pub const fn size_over_life(mut self, keys: &'a [SizeKey]) -> Self {
        let mut index = 0;
        while index < keys.len() {
            let problem = keys[index].0.check(&keys[index.saturating_sub(1)].0, keys.len());
            self.fault.note("size_over_life", problem);
            index += 1;
        }
        self.size_keys = keys;
        self
    }

    /// Eases the size from each key of its curve to the next, or with no curve, to its
    /// [end](Self::size_end).
    pub const fn size_ease(mut self, ease: Ease) -> Self {
        self.size_ease = ease;
        self
    }

    /// Gives particles this colour.
    pub const fn color(mut self, color: Color) -> Self {
        self.coloring = Coloring::Plain(color);
        self
    }

    /// Gives each particle a random mix of two colours.
    pub const fn color_between(mut self, one: Color, other: Color) -> Self {
        self.coloring = Coloring::Between(one, other);
        self
    }

    /// Gives each particle random amounts of red, green and blue.
    pub const fn color_random(mut self) -> Self {
        self.coloring = Coloring::Random;
        self
    }

    /// Multiplies the colour, alpha included, by a gradient over each particle's life.
    pub const fn color_over_life(mut self, keys: &'a [ColorKey]) -> Self {
        let mut index = 0;
        while index < keys.len() {
            let problem = keys[index].0.check(&keys[index.saturating_sub(1)].0, keys.len());
            self.fault.note("color_over_life", problem);
            index += 1;
        }
        self.color_keys = keys;
        self
    }

    /// Eases the colour from each key of its curve to the next, or with no curve, to its
    /// [end](Self::color_end).
    pub const fn color_ease(mut self, ease: Ease) -> Self {
        self.color_ease = ease;
        self
    }
}

impl Layer<'_> {
    pub(super) const fn range(
        &mut self,
        name: &'static str,
        limit: &Limit,
        min: f64,
        max: f64,
    ) -> [Fx; 2] {
        self.fault.note(name, limit.check_range(min, max));
        [Fx::new(min), Fx::new(max)]
    }

    const fn vector(&mut self, name: &'static str, limit: &Limit, x: f64, y: f64) -> Vec2 {
        self.fault.note(name, limit.check_pair(x, y));
        Vec2::new(x, y)
    }

    /// The largest factor of the size curve.
    pub(super) const fn peak_size_factor(&self) -> Fx {
        let (mut peak, mut index) = (0, 0);
        while index < self.size_keys.len() {
            let factor = self.size_keys[index].0.value;
            peak = if factor > peak { factor } else { peak };
            index += 1;
        }
        if index == 0 { Fx::ONE } else { Fx::from_bits(peak) }
    }

    /// The first bad setting, or else the first that does not go with the others.
    pub(super) const fn fault(&self) -> Fault {
        let mut fault = self.fault;
        if self.every_micros.is_some() && !matches!(self.emission, Emission::Burst(_)) {
            fault.note("every", Some(Problem::Needs("burst")));
        }
        self.check_rich(&mut fault);
        fault
    }
}
