//! Curves on any property, over a particle's life or over its emitter's cycle.

use super::limits;
use crate::error::Problem;
use crate::limits::{Limit, either};
use crate::math::wide::wide_mul;
use crate::math::{Fx, saturate};
use crate::particles::lane_math::{Purpose, pick};
use crate::particles::state::{FULL_LIFE, LIFE_BITS};
use crate::simd::One;

/// The end of a curve's time, which starts at 0.
pub(crate) const CURVE_END: i64 = FULL_LIFE as i64 + 1;

/// What a [`Curve`] acts on. Its values are factors, except that they are degrees to add for a direction
/// and a rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Over a life, how far a particle's own velocity takes it. Over time, the speed of a launch.
    Speed,
    /// Over a life, the direction of a particle's own travel. Over time, that of a launch.
    Direction,
    /// The size, over a life or over time.
    Size,
    /// Gravity, over a life.
    Gravity,
    /// The wind, over a life.
    Wind,
    /// The wind to the right alone, over a life.
    WindX,
    /// The wind downwards alone, over a life.
    WindY,
    /// Drag, over a life.
    Drag,
    /// The height of a sprite, over a life.
    Aspect,
    /// The rotation, over a life.
    Rotation,
    /// The spin, over a life.
    Spin,
    /// The opacity, over a life.
    Opacity,
    /// [`Force::radial`](crate::Force::radial), over a life.
    Radial,
    /// [`Force::tangential`](crate::Force::tangential), over a life.
    Tangential,
    /// [`Force::attractor`](crate::Force::attractor), over a life.
    Attractor,
    /// [`Force::vortex`](crate::Force::vortex), over a life.
    Vortex,
    /// [`Force::turbulence`](crate::Force::turbulence), over a life.
    Turbulence,
    /// [`Force::gusts`](crate::Force::gusts), over a life.
    Gusts,
    /// [`Force::sway`](crate::Force::sway), over a life.
    Sway,
    /// The rate of births, over time.
    Rate,
    /// The length of a life, over time.
    Life,
    /// The size of the area, over time.
    Area,
    /// The width of the area alone, over time.
    AreaX,
    /// The height of the area alone, over time.
    AreaY,
    /// The width of a sprite alone, over a life.
    Width,
    /// [`Layer::start_age`](crate::Layer::start_age), over time.
    StartAge,
}

/// The keys of `$property`'s curves in an effect file, over a life and over time, and the values that
/// they may have.
macro_rules! curves {
    ($($property:ident: $over_life:expr, $over_time:expr, $limit:ident;)*) => {
        impl Property {
            const fn row(self) -> ([Option<&'static str>; 2], &'static Limit) {
                match self {
                    $(Self::$property => ([$over_life, $over_time], limits::$limit),)*
                }
            }
        }
    };
}

curves! {
    Speed: Some("speed_over_life"), Some("speed_over_time"), CURVE_FACTOR;
    Direction: Some("direction_over_life"), Some("direction_over_time"), ROTATION;
    Size: Some("size_over_life"), Some("size_over_time"), SIZE_FACTOR;
    Gravity: Some("gravity_over_life"), None, CURVE_FACTOR;
    Wind: Some("wind_over_life"), None, CURVE_FACTOR;
    WindX: Some("wind_x_over_life"), None, CURVE_FACTOR;
    WindY: Some("wind_y_over_life"), None, CURVE_FACTOR;
    Drag: Some("drag_over_life"), None, CURVE_GAIN;
    Aspect: Some("aspect_over_life"), None, CURVE_GAIN;
    Rotation: Some("rotation_over_life"), None, ROTATION;
    Spin: Some("spin_over_life"), None, CURVE_FACTOR;
    Opacity: Some("opacity_over_life"), None, SHARE;
    Radial: Some("radial_over_life"), None, CURVE_FACTOR;
    Tangential: Some("tangential_over_life"), None, CURVE_FACTOR;
    Attractor: Some("attractor_over_life"), None, CURVE_FACTOR;
    Vortex: Some("vortex_over_life"), None, CURVE_FACTOR;
    Turbulence: Some("turbulence_over_life"), None, CURVE_FACTOR;
    Gusts: Some("gusts_over_life"), None, CURVE_FACTOR;
    Sway: Some("sway_over_life"), None, CURVE_FACTOR;
    Rate: None, Some("rate_over_time"), CURVE_GAIN;
    Life: None, Some("life_over_time"), CURVE_GAIN;
    Area: None, Some("area_over_time"), CURVE_GAIN;
    AreaX: None, Some("area_x_over_time"), CURVE_FACTOR;
    AreaY: None, Some("area_y_over_time"), CURVE_FACTOR;
    Width: Some("width_over_life"), None, CURVE_GAIN;
    StartAge: None, Some("start_age_over_time"), CURVE_GAIN;
}

impl Property {
    /// The values that a curve of this property may reach.
    #[doc(hidden)]
    pub const fn limit(self) -> &'static Limit {
        self.row().1
    }
}

/// One key of a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurveKey {
    /// Out of [`CURVE_END`]. It is negative if the key is not valid.
    pub(crate) time: i32,
    pub(crate) value: Fx,
}

impl CurveKey {
    /// The curve has that `value` at `time`, which is from 0 to 1.
    pub const fn new(time: f64, value: f64) -> Self {
        let is_valid = limits::KEY_TIME.check(time).is_none() && !value.is_nan();
        let time = if is_valid { (time * CURVE_END as f64 + 0.5) as i32 } else { -1 };
        Self { time, value: Fx::new(value) }
    }
}

/// A property that changes along straight lines from key to key. Give it to [`Layer::curves`](crate::Layer::curves).
///
/// ```
/// use pyrotick::{Curve, CurveKey, Layer, Property};
///
/// const RISE: &[CurveKey] = &[CurveKey::new(0.0, 0.0), CurveKey::new(1.0, 1.0)];
/// const WINDING_UP: Layer = Layer::new().duration(2.0).curves(&[
///     Curve::over_time(Property::Rate, RISE),
///     Curve::over_life(Property::Speed, RISE).between([1.0, 1.0], [2.0, 5.0]),
/// ]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Curve<'a> {
    pub(crate) property: Property,
    pub(crate) is_over_time: bool,
    pub(crate) is_relative: bool,
    pub(crate) is_per_cycle: bool,
    pub(crate) keys: &'a [CurveKey],
    pub(crate) low: [Fx; 2],
    pub(crate) high: [Fx; 2],
    /// The greatest value that any particle can have.
    pub(crate) peak: Fx,
    problem: Option<Problem>,
}

impl<'a> Curve<'a> {
    /// A curve from each particle's birth to its death.
    pub const fn over_life(property: Property, keys: &'a [CurveKey]) -> Self {
        let curve = Self {
            property,
            is_over_time: false,
            is_relative: false,
            is_per_cycle: false,
            keys,
            low: [Fx::ZERO; 2],
            high: [Fx::ONE; 2],
            peak: Fx::ZERO,
            problem: None,
        };
        curve.checked()
    }

    /// This curve with what is wrong with its keys, and its peak.
    pub(crate) const fn checked(mut self) -> Self {
        self.problem = limits::KEYS.check_len(self.keys.len());
        let (mut rest, mut last_time) = (self.keys, 0);
        while let [key, others @ ..] = rest {
            if key.time < 0 {
                let problem = Problem::OutOfRange("numbers, at times from 0 to 1");
                self.problem = either(self.problem, Some(problem));
            } else if key.time < last_time {
                self.problem = either(self.problem, Some(Problem::Reversed));
            }
            (rest, last_time) = (others, key.time);
        }
        self.measured()
    }

    /// A curve over each [`cycle`](crate::Layer::cycle) of an emitter. A particle takes its value at birth.
    pub const fn over_time(property: Property, keys: &'a [CurveKey]) -> Self {
        Self { is_over_time: true, ..Self::over_life(property, keys) }
    }

    /// Makes a key of 0 stand for a value that each particle draws from the range `low`, and one of 1 for
    /// another from `high`. For a rate, each emitter draws them anew in each cycle.
    pub const fn between(mut self, low: [f64; 2], high: [f64; 2]) -> Self {
        let limit = limits::CURVE_VALUE;
        let problem =
            either(limit.check_range(low[0], low[1]), limit.check_range(high[0], high[1]));
        self.problem = either(self.problem, problem);
        (self.low, self.high) =
            ([Fx::new(low[0]), Fx::new(low[1])], [Fx::new(high[0]), Fx::new(high[1])]);
        self.measured()
    }

    /// Measures the high value of [`between`](Self::between) from the low one.
    pub const fn relative(mut self) -> Self {
        self.is_relative = true;
        self.measured()
    }

    /// Lets the emitter draw the values of [`between`](Self::between) once in each cycle, for all its
    /// births. It takes a curve over time.
    pub const fn per_cycle(mut self) -> Self {
        self.is_per_cycle = true;
        self
    }

    const fn measured(mut self) -> Self {
        let [_, most] = self.extremes();
        self.peak = Fx::from_bits(if most > 0 { saturate(((most >> 15) + 1) >> 1) } else { 0 });
        self
    }

    /// The key that it has in an effect file, and what is wrong with it.
    pub(crate) const fn check(&self) -> (&'static str, Option<Problem>) {
        let (names, limit) = self.property.row();
        let Some(name) = names[self.is_over_time as usize] else {
            return (
                "curves",
                Some(Problem::OutOfRange("over what their properties can change over")),
            );
        };
        if self.is_per_cycle && !self.is_over_time {
            return (name, Some(Problem::OutOfRange("over time, to be drawn `per_cycle`")));
        }
        let [least, most] = self.extremes();
        (
            name,
            either(self.problem, either(limit.check_fixed(least, 32), limit.check_fixed(most, 32))),
        )
    }

    /// The least and the greatest value that any particle can have, with 32 fractional bits.
    const fn extremes(&self) -> [i64; 2] {
        let (mut least, mut most, mut case) = (i64::MAX, i64::MIN, 0);
        while case < 4 * self.keys.len() {
            let low = self.low[case % 2].to_bits() as i64;
            let high = self.high[case / 2 % 2].to_bits() as i64;
            let span = if self.is_relative { high } else { high - low };
            let value =
                (span * self.keys[case / 4].value.to_bits() as i64).saturating_add(low << 16);
            least = if value < least { value } else { least };
            most = if value > most { value } else { most };
            case += 1;
        }
        [least, most]
    }

    /// The value that a key of 0 stands for with that `seed`, and what a key of 1 adds to it.
    fn scale(&self, seed: u32) -> [i64; 2] {
        let purpose = Purpose::FirstCurve as u32
            + 4 * self.property as u32
            + 2 * u32::from(self.is_over_time);
        let draw = |range: [Fx; 2], purpose| {
            i64::from(pick(range.map(Fx::to_bits), One(seed as i32), purpose).0)
        };
        let (low, high) = (draw(self.low, purpose), draw(self.high, purpose + 1));
        [low, if self.is_relative { high } else { high - low }]
    }

    /// The line through the keys at `time`, which holds before the first and after the last.
    fn shape(&self, time: i64) -> i64 {
        let next = self.keys.partition_point(|key| i64::from(key.time) <= time);
        let [from, to] =
            [next.max(1) - 1, next.min(self.keys.len() - 1)].map(|index| self.keys[index]);
        let [start, end] = [from, to].map(|key| i64::from(key.value.to_bits()));
        match to.time - from.time {
            0 => start,
            length => start + (end - start) * (time - i64::from(from.time)) / i64::from(length),
        }
    }

    /// The value at `time` for the particle with that `seed`.
    pub(crate) fn at(&self, time: i64, seed: u32) -> Fx {
        let [low, span] = self.scale(seed);
        Fx::from_bits(saturate(low + ((span * self.shape(time) + (1 << 15)) >> 16)))
    }

    /// The area under the curve up to `time`, with 32 fractional bits. The whole time is 1 wide.
    pub(crate) fn area(&self, time: i64, seed: u32) -> i64 {
        let passed = self.keys.iter().take_while(|key| i64::from(key.time) <= time);
        let corners = passed.map(|key| (key.time.into(), key.value.to_bits().into()));
        let (mut last, mut doubled) = ((0, i64::from(self.keys[0].value.to_bits())), 0_i128);
        for corner in corners.chain([(time, self.shape(time))]) {
            doubled += wide_mul((corner.0 - last.0).into(), (corner.1 + last.1).into());
            last = corner;
        }
        let [low, span] = self.scale(seed).map(i128::from);
        (((wide_mul(low, time.into()) << 17) + wide_mul(span, doubled)) >> (LIFE_BITS + 1)) as i64
    }
}

/// The curve of `property` among `curves`, over time or else over a life.
pub(crate) const fn find_curve<'a>(
    mut curves: &'a [Curve<'a>],
    property: Property,
    is_over_time: bool,
) -> Option<&'a Curve<'a>> {
    while let [curve, others @ ..] = curves {
        if curve.property as u8 == property as u8 && curve.is_over_time == is_over_time {
            return Some(curve);
        }
        curves = others;
    }
    None
}

/// # Curves
impl<'a> super::Layer<'a> {
    /// Lets properties change over each particle's life, or over the emitter's cycle. Each can have one
    /// curve of either sort.
    pub const fn curves(mut self, curves: &'a [Curve<'a>]) -> Self {
        let mut rest = curves;
        while let [curve, others @ ..] = rest {
            let (name, problem) = curve.check();
            self.first_problem.note(name, problem);
            if find_curve(others, curve.property, curve.is_over_time).is_some() {
                self.first_problem.note(name, Some(Problem::Taken));
            }
            rest = others;
        }
        self.curves = curves;
        self
    }

    /// Makes the curves over time start again after this long. By default they take the
    /// [`duration`](Self::duration).
    pub const fn cycle(mut self, seconds: f64) -> Self {
        self.cycle_micros = self.first_problem.micros("cycle", limits::PERIOD, seconds);
        self
    }

    /// Stops the births of a [`rate`](Self::rate) for this long after each [`cycle`](Self::cycle).
    pub const fn pause(mut self, seconds: f64) -> Self {
        self.pause_micros = self.first_problem.micros("pause", limits::TIME, seconds);
        self
    }

    /// How long the curves over time take, or 0 if nothing says.
    pub(crate) const fn cycle_or_duration_micros(&self) -> u32 {
        match (self.cycle_micros, self.duration_micros) {
            (0, Some(duration)) => duration,
            (cycle, _) => cycle,
        }
    }

    pub(crate) const fn over_life(&self, property: Property) -> Option<&'a Curve<'a>> {
        find_curve(self.curves, property, false)
    }

    pub(crate) const fn over_time(&self, property: Property) -> Option<&'a Curve<'a>> {
        find_curve(self.curves, property, true)
    }

    /// Whether any of these `properties` has a curve, over time or else over a life.
    pub(crate) const fn has_curve(&self, mut properties: &[Property], is_over_time: bool) -> bool {
        while let ([property, others @ ..], false) = (properties, self.curves.is_empty()) {
            if find_curve(self.curves, *property, is_over_time).is_some() {
                return true;
            }
            properties = others;
        }
        false
    }

    /// `amount` times the most that the curve of `property` over time reaches, rounded up.
    pub(crate) const fn at_peak(&self, property: Property, amount: u64) -> u64 {
        match self.over_time(property) {
            // In integers, since a program that sizes its effect as it runs should link no floats.
            Some(curve) => {
                (amount as u128 * (curve.peak.to_bits() as u128 + 1)).div_ceil(1 << 16) as u64
            }
            None => amount,
        }
    }
}
