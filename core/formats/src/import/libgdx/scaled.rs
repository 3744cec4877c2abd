//! libGDX's one kind of setting, and the plainest of our forms that says the same.

use std::ops::RangeInclusive;

use crate::error::Offset;
use crate::text::{Kind, Table, Value, tidy};

/// A curve between a low and a high value, each of which is drawn from its range.
#[derive(Clone)]
pub(super) struct Scaled {
    /// The heading of its section, and where that is.
    pub(super) name: &'static str,
    pub(super) at: Offset,
    pub(super) is_active: bool,
    pub(super) low: [f64; 2],
    pub(super) high: [f64; 2],
    /// Whether `high` is measured from `low`.
    pub(super) is_relative: bool,
    /// Whether the emitter draws the two once in each cycle.
    pub(super) is_per_cycle: bool,
    /// Times and values, on which 0 stands for `low` and 1 for `high`. With none it is 1.
    pub(super) keys: Vec<[f64; 2]>,
}

impl Scaled {
    pub(super) const INACTIVE: Self = Self {
        name: "",
        at: None,
        is_active: false,
        low: [0.0; 2],
        high: [0.0; 2],
        is_relative: false,
        is_per_cycle: false,
        keys: Vec::new(),
    };

    /// The line through the keys at `time`, which holds after the last.
    pub(super) fn shape(&self, time: f64) -> f64 {
        let next = self.keys.partition_point(|key| key[0] <= time);
        match (next.checked_sub(1).map(|last| self.keys[last]), self.keys.get(next)) {
            (Some([start, from]), Some([end, to])) => {
                from + (to - from) * (time - start) / (end - start)
            }
            (Some([_, value]), None) | (None, Some(&[_, value])) => value,
            (None, None) => 1.0,
        }
    }

    /// What the low and the high draw add to the value, where the curve has that `shape`.
    fn parts(&self, shape: f64) -> [[f64; 2]; 2] {
        [times(self.low, if self.is_relative { 1.0 } else { 1.0 - shape }), times(self.high, shape)]
    }

    fn reach(&self, shape: f64) -> [f64; 2] {
        let [low, high] = self.parts(shape);
        [low[0] + high[0], low[1] + high[1]]
    }

    /// The mean of the values at `time`.
    pub(super) fn mean(&self, time: f64) -> f64 {
        middle(self.reach(self.shape(time)))
    }

    /// The line's height at each key and at the start.
    fn shapes(&self) -> impl Iterator<Item = f64> {
        self.keys.iter().map(|key| key[1]).chain([self.shape(0.0)])
    }

    /// The least and the greatest value at its start and at each key.
    fn reaches(&self) -> impl Iterator<Item = [f64; 2]> {
        self.shapes().map(|shape| self.reach(shape))
    }

    /// The least and the greatest value that it ever has.
    pub(super) fn extremes(&self) -> [f64; 2] {
        let widest = |all: [f64; 2], one: [f64; 2]| [all[0].min(one[0]), all[1].max(one[1])];
        self.reaches().reduce(widest).unwrap_or_default()
    }

    /// The range of its values at the time when they are the greatest.
    pub(super) fn reach_at_peak(&self) -> [f64; 2] {
        self.reaches().max_by(|one, other| one[1].total_cmp(&other[1])).unwrap_or_default()
    }

    /// The value that is farthest from 0.
    pub(super) fn peak(&self) -> f64 {
        let [least, most] = self.extremes();
        if -least > most { least } else { most }
    }

    pub(super) fn is_random(&self) -> bool {
        self.reaches().any(|[least, most]| least != most)
    }

    pub(super) fn is_steady(&self) -> bool {
        self.constant().is_some() || self.keys.windows(2).all(|pair| pair[0][1] == pair[1][1])
    }

    /// The one range that its values are drawn from evenly, if it is as simple as that.
    pub(super) fn range(&self) -> Option<[f64; 2]> {
        let [low, high] = self.parts(self.shape(0.0));
        (self.is_steady() && (low[0] == low[1] || high[0] == high[1])).then(|| self.extremes())
    }

    /// The one value that it always has, if it is as simple as that.
    pub(super) fn constant(&self) -> Option<f64> {
        let [least, most] = self.extremes();
        (least == most).then_some(least)
    }

    pub(super) fn times(&self, factor: f64) -> Self {
        Self { low: times(self.low, factor), high: times(self.high, factor), ..self.clone() }
    }

    pub(super) fn plus(&self, amount: f64) -> Self {
        let moved = |ends: [f64; 2]| ends.map(|end| end + amount);
        let high = if self.is_relative { self.high } else { moved(self.high) };
        Self { low: moved(self.low), high, ..self.clone() }
    }

    /// As near to this as it gets with only `allowed` values, and with a curve from 0 to 1 as the editor makes them.
    pub(super) fn held(&self, allowed: &RangeInclusive<f64>) -> Self {
        let hold = |value: f64| value.clamp(*allowed.start(), *allowed.end());
        let bottom = self.shapes().fold(f64::MAX, f64::min);
        let top = self.shapes().fold(f64::MIN, f64::max);
        let peak = self.peak().abs();
        let is_modest = self.low.iter().chain(&self.high).all(|end| end.abs() <= 10.0 * peak);
        if self.extremes().iter().all(|value| allowed.contains(value))
            && (0.0 <= bottom && top <= 1.0)
            && is_modest
        {
            return self.clone();
        }
        let [low, high] = [bottom, top].map(|shape| self.reach(shape).map(hold));
        let share = |part: f64, whole: f64| if whole == 0.0 { 1.0 } else { part / whole };
        let is_random = self.is_random();
        let shape = |shape: f64| match is_random {
            true => share(shape - bottom, top - bottom),
            false => share(hold(self.reach(shape)[0]) - low[0], high[0] - low[0]),
        };
        let keys = self.keys.iter().map(|key| [key[0], shape(key[1])]).collect();
        Self { low, high, keys, is_relative: false, ..self.clone() }
    }

    /// As near to this as it gets with no value below 0.
    pub(super) fn never_negative(&self) -> Self {
        self.held(&(0.0..=f64::MAX))
    }

    /// A range to draw from, and the factors on it unless they are all 1.
    pub(super) fn factored(&self) -> ([f64; 2], Option<Self>) {
        let is_drawn_by_each = !(self.is_per_cycle && self.is_random());
        match self.range() {
            Some(range) if is_drawn_by_each => (range, None),
            _ if is_drawn_by_each && self.low == [0.0; 2] => {
                (self.high, Some(Self { high: [1.0; 2], ..self.clone() }))
            }
            _ => ([self.peak(); 2], Some(self.times(1.0 / self.peak()))),
        }
    }

    /// As one of our curves: a list, or a table if it is random.
    pub(super) fn to_curve(&self) -> Value {
        let list = |value: &dyn Fn(f64) -> f64| match self.keys.len() {
            0 => [short(value(1.0))].into(),
            _ => curve(self.keys.iter().map(|key| (key[0], short(value(key[1])).into())).collect()),
        };
        if !self.is_random() {
            return list(&|shape| self.reach(shape)[0]);
        }
        let (mut table, mut low) = (Table::default(), self.low);
        // Rounding must not take a sum below the 0 that some keys stop at.
        let [least, most] = self.extremes();
        if (0.0..0.001).contains(&least) && (self.low[0] < 0.0 || self.high[0] < 0.0) {
            low = low.map(|end| end + 0.001 * most.min(1.0));
        }
        table.set("curve", list(&|shape| shape));
        if low != [0.0; 2] {
            table.set("low", range(low.map(short)));
        }
        table.set("high", range(self.high.map(short)));
        for (key, is_on) in
            [("relative", self.is_relative && low != [0.0; 2]), ("per_cycle", self.is_per_cycle)]
        {
            if is_on {
                table.set(key, true);
            }
        }
        table.into()
    }
}

fn times([least, most]: [f64; 2], factor: f64) -> [f64; 2] {
    if factor < 0.0 { [most * factor, least * factor] } else { [least * factor, most * factor] }
}

pub(super) fn middle([least, most]: [f64; 2]) -> f64 {
    (least + most) / 2.0
}

/// Four decimals, or five for a small number. That is more than shows, and still readable.
pub(super) fn short(number: f64) -> f64 {
    let steps = if number.abs() < 0.1 { 1e5 } else { 1e4 };
    tidy((number * steps).round() / steps)
}

/// A range, or the number that both its ends are.
pub(super) fn range(ends: [f64; 2]) -> Value {
    let [least, most] = ends.map(tidy);
    if least == most { least.into() } else { [least, most].into() }
}

/// A list of values with their times, or without them if they are spread evenly.
pub(super) fn curve(keys: Vec<(f64, Value)>) -> Value {
    let last = (keys.len() - 1) as f64;
    let is_even = (0..).zip(&keys).all(|(index, (time, _))| short(time * last) == f64::from(index));
    let key = |(time, value): (f64, Value)| {
        if is_even { value } else { [short(time).into(), value].into() }
    };
    Kind::List(keys.into_iter().map(key).collect()).into()
}
