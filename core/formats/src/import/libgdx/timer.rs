//! When libGDX makes its births at 60 ticks a second, and rates of ours that make them then too.
//!
//! It keeps whole milliseconds, which costs high rates a little. It also saves up time and not particles,
//! so a rate that rises from a lull lets off a burst that its curve does not show.

use pyrotick::particles::limits;

use super::scaled::Scaled;

/// In milliseconds, like all times here.
pub(super) const TICK: f64 = 1_000.0 / 60.0;

/// The length of the tick of that `number`: 16, 17, 17, and so on.
fn tick_length(number: usize) -> f64 {
    (50 * (number + 1) / 3 - 50 * number / 3) as f64
}

/// How many ticks a timer takes to reach `time`.
pub(super) fn ticks_until(time: f64) -> usize {
    (time.ceil() * 3.0 / 50.0).ceil() as usize
}

/// How many ticks of an emitter's first cycle make births. Its timer starts at -1.
pub(super) fn emitting_ticks(duration: f64) -> usize {
    ticks_until(duration + 1.0)
}

/// The number of births by the end of each tick, at those `rates` a second.
fn totals(rates: impl Iterator<Item = f64>) -> Vec<f64> {
    let (mut saved, mut total) = (0.0, 0.0);
    let tick = |(number, rate): (usize, f64)| {
        saved += tick_length(number);
        // It computes in single precision, which decides the births that are due on the dot.
        let (time, period) = (saved as f32, 1_000.0 / rate as f32);
        if rate > 0.0 && time >= period {
            let count = (time / period).trunc();
            saved = f64::from(((time - count * period).trunc() % period).trunc());
            total += f64::from(count);
        }
        total
    };
    rates.enumerate().map(tick).collect()
}

/// The rate that makes as many births in that many `ticks` as libGDX does at a steady `rate`.
pub(super) fn true_rate(rate: f64, ticks: usize) -> f64 {
    let ticks = ticks.min(600);
    let births = totals(std::iter::repeat_n(rate, ticks))[ticks - 1];
    let nominal = (rate * ticks as f64 / 60.0).floor();
    if (nominal - births).abs() <= 0.01 * births {
        return rate;
    }
    // Half a birth to spare keeps rounding from losing the last.
    ((births + 0.5) * 600.0 / ticks as f64).floor() / 10.0
}

/// The number of births by the end of each tick of a cycle, for the mean draw. Those of an emitter that
/// `is_continuous` are the means of several cycles, each of which ends in a tick that starts the next.
pub(super) fn births(emission: &Scaled, duration: f64, is_continuous: bool) -> Vec<f64> {
    let rate = |timer: f64| {
        emission.mean(if timer < duration { timer / duration } else { 1.0 }).min(limits::RATE.max())
    };
    if !is_continuous {
        return totals(
            (1..=emitting_ticks(duration)).map(|count| rate((50 * count / 3) as f64 - 1.0)),
        );
    }
    let (last, window) = ((duration / TICK).round().max(1.0) as usize, duration / TICK + 1.0);
    let cycles = (600 / last).max(4);
    // Each tick's rate, and which tick of the cycle it counts as.
    let (mut timer, mut started, mut ticks) = (-1.0, 0, Vec::new());
    while started < cycles {
        let is_restart = timer >= duration;
        timer += if is_restart { -duration } else { tick_length(ticks.len()) };
        started += usize::from(is_restart);
        let place = if is_restart { last } else { ((timer / TICK - 0.5) as usize).min(last - 1) };
        ticks.push((rate(timer), place));
    }
    let (mut means, mut before) = (vec![0.0; last + 1], 0.0);
    for (total, (_, place)) in totals(ticks.iter().map(|tick| tick.0)).into_iter().zip(&ticks) {
        // Our cycle is no whole number of ticks, so each of these stands for a little more or less than one.
        means[*place] += (total - before) / cycles as f64 * (last + 1) as f64 / window;
        before = total;
    }
    let add = |total: &mut f64, births: f64| {
        *total += births;
        Some(*total)
    };
    means.into_iter().scan(0.0, add).collect()
}

/// A curve of rates in steps that follows `theirs`, which are [`births`], if the area under `curve` does not.
/// What counts is how many were born in the last `life`.
pub(super) fn steps(
    theirs: &[f64],
    curve: &Scaled,
    life: f64,
    is_continuous: bool,
) -> Option<Vec<[f64; 2]>> {
    /// Each takes two keys, and more would be hard to edit.
    const MOST_STEPS: usize = 16;
    let ticks = theirs.len();
    let ours = (0..ticks).scan(0.0, |area, tick| {
        *area += curve.mean((tick as f64 + 0.5) / ticks as f64) / 60.0;
        Some(if is_continuous { *area } else { area.floor() })
    });
    let (ours, life) = (Vec::from_iter(ours), ticks_until(life).max(1));
    let alive = |totals: &[f64], tick: usize| {
        totals[tick] - tick.checked_sub(life).map_or(0.0, |then| totals[then])
    };
    let is_near = |tick: usize| {
        let wanted = alive(theirs, tick);
        // A tick sooner or later will do.
        let around =
            || (tick.saturating_sub(1)..ticks.min(tick + 2)).map(|tick| alive(&ours, tick));
        let slack = 0.08 * wanted + if is_continuous { 1.0 } else { 0.0 };
        around().any(|count| count <= wanted + slack)
            && around().any(|count| count >= wanted - slack)
    };
    // What one cycle has too many or too few adds up with the next.
    let is_even =
        !is_continuous || (ours[ticks - 1] - theirs[ticks - 1]).abs() <= 0.05 * theirs[ticks - 1];
    if is_even && (0..ticks).all(is_near) {
        return None;
    }
    // Aiming halfway to the next birth keeps rounding from moving one, but would add up over cycles.
    let middles =
        Vec::from_iter(theirs.iter().map(|total| total + if is_continuous { 0.0 } else { 0.5 }));
    let mut slacks = std::iter::successors(Some(0.4), |slack| Some(slack * 1.5));
    let corners = slacks
        .find_map(|slack| Some(corners(&middles, slack)).filter(|it| it.len() <= MOST_STEPS + 1))?;
    let step = |ends: &[(usize, f64)]| {
        let rate = (ends[1].1 - ends[0].1) * 60.0 / (ends[1].0 - ends[0].0) as f64;
        [ends[0].0, ends[1].0].map(|tick| [tick as f64 / ticks as f64, rate])
    };
    Some(corners.windows(2).flat_map(step).collect())
}

/// The ticks and totals at the corners of a line that never falls, and stays within `slack` of the `totals`.
fn corners(totals: &[f64], slack: f64) -> Vec<(usize, f64)> {
    let (mut corners, mut start) = (Vec::new(), (0, 0.0));
    while start.0 < totals.len() {
        corners.push(start);
        // The line goes on for as long as any slope keeps it near all the totals so far.
        let (mut least, mut most, mut end) = (0.0_f64, f64::MAX, start);
        for (tick, total) in (start.0 + 1..).zip(&totals[start.0..]) {
            let slope = |aside: f64| (total + aside - start.1) / (tick - start.0) as f64;
            (least, most) = (least.max(slope(-slack)), most.min(slope(slack)).max(0.0));
            if least > most {
                break;
            }
            end = (tick, start.1 + slope(0.0).clamp(least, most) * (tick - start.0) as f64);
        }
        start = end;
    }
    corners.push(start);
    corners
}
