//! When particles are born, and how long they live.

use pyrotick::particles::limits;

use super::Import;
use super::scaled::{Scaled, middle, range, short};
use super::timer::{self, TICK};
use crate::error::Fault;
use crate::text::{Entry, Value};

/// In milliseconds, like all times here.
const MAX_TIME: f64 = 1_000.0 * limits::TIME.max();

/// A cycle that is longer than this keeps its own curve of rates.
const LONGEST_FOLLOWED: f64 = 120_000.0;

/// In a cycle that is longer than this, a tick is too little to move the keys of a curve for.
const LONGEST_RETIMED: f64 = 500.0;

fn seconds(ticks: usize) -> f64 {
    (ticks as f64 / 60.0).min(limits::TIME.max())
}

impl Import<'_> {
    fn duration(&self) -> f64 {
        middle(self.emitter.duration.low).clamp(0.0, MAX_TIME - 2.0 * TICK)
    }

    /// How long the births of a cycle go on for. A continuous emitter takes a tick to start the next.
    fn window(&self) -> f64 {
        if self.emitter.options.is_continuous {
            return self.duration() + TICK;
        }
        timer::emitting_ticks(self.duration()) as f64 * TICK
    }

    /// `source` over our cycle, which is a little longer than the duration. libGDX's timer starts at -1.
    pub(super) fn over_cycle(&self, source: &Scaled) -> Scaled {
        let (duration, window) = (self.duration(), self.window());
        if duration >= LONGEST_RETIMED || source.is_steady() {
            return source.clone();
        }
        let retimed = |&[time, value]: &[f64; 2]| match time {
            0.0 => [time, value],
            _ => [((time * duration + 1.0) / window).min(1.0), value],
        };
        Scaled { keys: source.keys.iter().map(retimed).collect(), ..source.clone() }
    }

    pub(super) fn births(&mut self) {
        let emitter = self.emitter;
        let most = emitter.count[1].trunc().clamp(0.0, limits::CAPACITY.max());
        let fewest = emitter.count[0].trunc().clamp(0.0, most);
        // libGDX takes a time below 0 for 0.
        let [life, start_age] = [&emitter.life, &emitter.life_offset]
            .map(|time| self.within(&self.over_cycle(time).never_negative(), 0.0..=MAX_TIME));
        let [shortest, longest] = life.extremes();
        if most == 0.0 {
            self.warnings.push(Fault::new(
                emitter.count_at,
                "`Count` has a `max` of 0, so nothing is emitted",
            ));
        } else if longest <= TICK {
            self.warn(&life, "is no longer than a tick, so no particle is ever seen");
        }

        let (is_continuous, window) = (emitter.options.is_continuous, self.window());
        let rate = if fewest < most { self.rate(longest) } else { Scaled::INACTIVE };
        let peak = rate.extremes()[1];
        let is_topped_up_again =
            fewest > 0.0 && (is_continuous || shortest - start_age.extremes()[1] < window);
        // All but the first particle are born a tick into the curves.
        let is_one_volley = fewest <= 1.0
            || [&life, &start_age].into_iter().chain(&emitter.spawn_size).all(Scaled::is_steady);
        if peak == 0.0 && !is_topped_up_again && is_one_volley {
            // The start of an emitter is always worth one particle.
            self.set("burst", emitter.count_at, fewest.max(1.0).min(most));
        } else {
            let base = peak.max(limits::RATE.min());
            self.set("rate", emitter.emission.at, short(base));
            self.set_share("rate_over_time", &rate, peak);
            self.set("whole_ticks", emitter.emission.at, true);
            self.set("first_burst", emitter.emission.at, 1.0);
            let longest_run =
                if is_continuous { longest + 2.0 * TICK } else { window.min(longest + 2.0 * TICK) };
            if fewest > 0.0 || 1.0 + peak * longest_run / 1_000.0 > most {
                self.set("alive", emitter.count_at, [fewest, most]);
            }
            self.duration_and_pause();
        }
        self.delay();
        self.set_factored(["life", "life_over_time"], &life.times(0.001));
        if start_age.extremes()[1] > 0.0 {
            self.set_factored(["start_age", "start_age_over_time"], &start_age.times(0.001));
        }
    }

    /// The births in a second over our cycle, of particles that live for up to `life`.
    fn rate(&mut self, life: f64) -> Scaled {
        let (source, duration) = (&self.emitter.emission, self.duration());
        // Each draw is cut to a whole number, so the top of a range is never reached.
        let whole =
            |[least, most]: [f64; 2]| [least.trunc(), (most.ceil() - 1.0).max(least.trunc())];
        let emission =
            Scaled { low: whole(source.low), high: whole(source.high), ..source.clone() };
        let rate = self.within(&emission.never_negative(), 0.0..=limits::RATE.max());
        let is_continuous = self.emitter.options.is_continuous;
        if rate.is_steady() {
            let ticks = if is_continuous { usize::MAX } else { timer::emitting_ticks(duration) };
            let mean = rate.mean(0.0);
            let factor = if rate.is_random() && ticks < 60 || mean == 0.0 {
                1.0
            } else {
                timer::true_rate(mean, ticks) / mean
            };
            return rate.times(factor).held(&(0.0..=limits::RATE.max()));
        }
        if duration > LONGEST_FOLLOWED {
            return rate;
        }
        let births = timer::births(&emission, duration, is_continuous);
        let Some(steps) = timer::steps(&births, &rate, life, is_continuous) else { return rate };
        // The steps are those of the mean draw, and the others are in proportion.
        let [least, most] = rate.reach_at_peak();
        let mean = middle([least, most]).max(1.0);
        let top = steps.iter().fold(f64::MIN_POSITIVE, |top, key| top.max(key[1]));
        let keys = steps.iter().map(|&[time, rate]| [time, rate / top]).collect();
        let high = if rate.is_random() { [least / mean, most / mean] } else { [1.0; 2] };
        let followed = Scaled { low: [0.0; 2], high, is_relative: false, keys, ..rate };
        followed.times(top).held(&(0.0..=limits::RATE.max()))
    }

    fn duration_and_pause(&mut self) {
        let (emitter, duration) = (self.emitter, self.duration());
        let pause = timer::ticks_until(middle(emitter.delay.low).clamp(0.0, MAX_TIME));
        if !emitter.options.is_continuous {
            // Our last tick is the one that the duration ends in, and a curve of rates counts only up to there.
            let ticks = timer::emitting_ticks(duration);
            let is_alike = (duration / TICK + 1e-9) as usize + 1 == ticks
                && self.layer.get("rate_over_time").is_none();
            let length = if is_alike {
                short(duration / 1_000.0)
            } else {
                short(self.window() / 1_000.0 - 0.0001)
            };
            if middle(emitter.duration.low) < MAX_TIME {
                self.set("duration", emitter.duration.at, length);
            } else {
                self.warn(&emitter.duration, "is an hour or more, and counts as endless");
            }
        } else if pause > 0 {
            self.set("pause", emitter.delay.at, short(seconds(pause)));
            if emitter.delay.is_random() {
                self.warn(&emitter.delay, "is random only before the first cycle; later ones wait for the middle of its range");
            }
        }
    }

    fn delay(&mut self) {
        let delay = self.within(&self.emitter.delay.never_negative(), 0.0..=MAX_TIME);
        // Ours goes to the nearest tick, and theirs to the next.
        let waits = delay.low.map(|time| match timer::ticks_until(time) {
            ticks if (time / TICK - ticks as f64).abs() < 0.49 => time / 1_000.0,
            ticks => (seconds(ticks) * 1_000.0).round() / 1_000.0,
        });
        if waits != [0.0; 2] {
            self.set("delay", delay.at, range([waits[0].min(waits[1]), waits[1]]));
        }
    }

    /// Gives the curves over time their length, once all of them are there.
    pub(super) fn close_cycle(&mut self) {
        let duration = &self.emitter.duration;
        let is_timed = |entry: &Entry| entry.key.ends_with("_over_time") || entry.key == "pause";
        let first = self.layer.0.iter().position(is_timed);
        if let Some(first) = first {
            // Rounding it up keeps the last tick of one that ends from starting another cycle.
            let spare = if self.emitter.options.is_continuous { 0.0 } else { 0.000_05 };
            let length = short(self.window() / 1_000.0 + spare).min(limits::PERIOD.max());
            let value = Value { at: duration.at, ..length.into() };
            self.layer.0.insert(first, Entry { key: "cycle".into(), at: duration.at, value });
        }
        let matters = self.layer.get("rate").is_some()
            && (first.is_some() || self.layer.get("duration").is_some());
        if duration.is_random() && matters {
            self.warn(duration, "is not random here; the middle of its range is used");
        }
    }
}
