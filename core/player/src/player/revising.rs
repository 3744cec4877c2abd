//! What an editor asks of a player: to show a change at the tick that it is at, and to go to any tick.

use pyrotick::AsEffect;
use pyrotick_formats::{EffectFile, Error};

use super::Player;
use crate::led_scene::LedOptions;
use crate::scene::{Input, TICK_RATE};
use crate::source::Source;

/// At most so many ticks are run again for a change, which then still follows a drag.
const RERUN_TICKS: u64 = 10 * TICK_RATE as u64;

/// One zero too many in a rate must not freeze the editor, so a run ends after stepping so many words of state.
const MAX_WORK: usize = 400_000_000;

impl Player {
    /// Like [`edit`](Self::edit), but time does not go back. A scene that is paused, or an effect that cannot be retuned,
    /// is run again up to its tick. After a long run, only its last seconds are.
    pub fn revise(&mut self, source: Result<Source, Error>) {
        let Ok(source) = source else { return self.load(source) };
        let [old, new] = [&self.source, &source].map(|it| it.effect(&self.options).ok());
        let status = self.scene.status();
        let goes_on = self.is_paused || new.is_some() && !status.is_finished;
        if old.is_some() != new.is_some() || !goes_on {
            return self.load(Ok(source));
        }
        // A person who has moved the emitter or the target would not see where the file now puts them.
        let places = |file: &Option<EffectFile>| {
            file.as_ref().map(|it| (it.as_effect().origin_point(), it.as_effect().target_offset()))
        };
        let is_in_place = places(&old) == places(&new);
        let tick = status.tick;
        let from = match self.is_paused {
            true => tick.saturating_sub(RERUN_TICKS).max(*self.history.ticks().start()),
            false => tick,
        };
        let inputs = Vec::from_iter(
            (from..tick).map(|at| self.history.input_at(at).filter(|_| is_in_place)),
        );
        let input_at = |at: u64| *inputs.get(usize::try_from(at.checked_sub(from)?).ok()?)?;
        if let Some(new) = new.filter(|_| is_in_place && (!self.is_paused || tick > RERUN_TICKS)) {
            if from < tick {
                self.history.seek(&mut *self.scene, from);
            }
            if self.scene.retune(&new) {
                self.go_on_as(source);
                return self.run_to(tick, input_at);
            }
        }
        self.load(Ok(source));
        self.run_to(if self.error.is_some() { tick } else { tick.min(RERUN_TICKS) }, input_at);
    }

    /// Shows the same tick on other LEDs.
    pub fn set_leds(&mut self, leds: LedOptions) {
        let (tick, error) = (self.scene.status().tick.min(RERUN_TICKS), self.error.take());
        self.options.leds = leds;
        self.load(Ok(self.source.clone()));
        self.run_to(tick, |_| None);
        self.error = error;
    }

    /// Leaves the layers at these indices out of the picture, here and in what is loaded later. They still run.
    pub fn hide_layers(&mut self, layers: Vec<usize>) {
        // LEDs start from dark for it, and would lose their afterglow for nothing.
        if layers != self.hidden_layers {
            self.scene.hide_layers(&layers);
            self.hidden_layers = layers;
        }
    }

    /// The first tick that [`go_to`](Self::go_to) reaches.
    pub fn first_tick(&self) -> u64 {
        let (first, last) = self.history.ticks().into_inner();
        let is_short = last <= 60 * u64::from(TICK_RATE);
        if is_short && matches!(self.source, Source::Effect(_)) { 0 } else { first }
    }

    /// Like [`seek`](Self::seek). An effect is also run on to a tick that is yet to come, and run again for one
    /// that came before its last change.
    pub fn go_to(&mut self, tick: u64) {
        let (first, last) = self.history.ticks().into_inner();
        if tick < first && self.first_tick() < first {
            self.restart(self.options.seed);
            self.run_to(last, |_| None);
        }
        self.seek(tick);
        if matches!(self.source, Source::Effect(_)) {
            self.run_to(tick, |_| None);
        }
    }

    fn run_to(&mut self, tick: u64, input_at: impl Fn(u64) -> Option<Input>) {
        let mut work = 0;
        for at in self.scene.status().tick..tick {
            let input = input_at(at).unwrap_or(Input { rank: self.input.rank, ..Input::default() });
            self.history.record(&*self.scene, input);
            self.scene.step(&input);
            work += self.scene.snapshot_len();
            if work > MAX_WORK {
                return;
            }
        }
    }
}
