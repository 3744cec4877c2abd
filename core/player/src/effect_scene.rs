use pyrotick::particles::LayerCounts;
use pyrotick::{AsEffect, Canvas, Color, Fx, Particles, Sprite, Sprites};
use pyrotick_formats::{EffectFile, Error};

use crate::fill::Fill;
use crate::props;
use crate::scene::{Input, Scene, Status, TICK_RATE};
use crate::stagehand::{Running, Stagehand, TOUR_TICKS};

/// One copy of an effect, fired at its origin.
#[derive(Clone, Debug)]
pub(crate) struct EffectScene {
    file: EffectFile,
    pub(crate) particles: Running,
    pub(crate) hand: Stagehand,
    tour_ticks: u32,
    hidden_layers: Vec<usize>,
}

impl EffectScene {
    pub(crate) fn new(file: &EffectFile, seed: u64) -> Result<Self, Error> {
        Self::touring(file, seed, TOUR_TICKS)
    }

    /// Like [`new`](Self::new), where what moves by itself comes round after `tour_ticks`.
    pub(crate) fn touring(file: &EffectFile, seed: u64, tour_ticks: u32) -> Result<Self, Error> {
        let particles = Particles::with_tick_rate(file.clone(), file.try_block()?, TICK_RATE);
        let mut particles =
            particles.map_err(|error| Error::new(file.name(), error.to_string()))?;
        let hand = Stagehand::start(&mut particles, seed, tour_ticks);
        Ok(Self { file: file.clone(), particles, hand, tour_ticks, hidden_layers: Vec::new() })
    }
}

impl Scene for EffectScene {
    fn frame(&self) -> [u32; 2] {
        self.particles.effect().frame_size()
    }

    fn background(&self) -> Color {
        self.particles.effect().background_color()
    }

    fn restart(&mut self, seed: u64) {
        self.hand = Stagehand::start(&mut self.particles, seed, self.tour_ticks);
    }

    fn retune(&mut self, file: &EffectFile) -> bool {
        if self.particles.is_finished() || !file.as_effect().can_go_on_from(self.particles.effect())
        {
            return false;
        }
        // Starting anew then meets the same error, and reports it.
        let retuned = file
            .try_block()
            .ok()
            .and_then(|block| self.particles.retuned(file.clone(), block).ok());
        retuned.map(|particles| (self.particles, self.file) = (particles, file.clone())).is_some()
    }

    fn hide_layers(&mut self, layers: &[usize]) {
        self.hidden_layers = layers.into();
    }

    fn layers(&self) -> Vec<(LayerCounts, Fill)> {
        let fill = |index| Fill::of(&self.particles.layer_during_tick(index, Fx::ONE), self.view());
        self.particles.layer_counts().zip((0..).map(fill)).collect()
    }

    fn step(&mut self, input: &Input) {
        self.hand.step(&mut self.particles, input);
    }

    fn status(&self) -> Status {
        Status {
            tick: self.particles.tick(),
            particles: self.particles.len(),
            capacity: self.particles.capacity(),
            dropped: self.particles.dropped(),
            is_finished: self.particles.is_finished(),
            ..Status::default()
        }
    }

    fn troubles(&self) -> Vec<String> {
        let warnings = self.file.drop_warnings(self.particles.layer_counts());
        let mut troubles = Vec::from_iter(warnings.iter().map(|warning| warning.message().into()));
        if self.particles.refused() > 0 {
            troubles
                .push("a copy was not fired, as all emitters were busy; raise `emitters`".into());
        }
        troubles
    }

    fn checksum(&self) -> u64 {
        self.particles.checksum()
    }

    fn snapshot_len(&self) -> usize {
        self.particles.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        let mut snapshot = self.hand.save();
        let start = snapshot.len();
        snapshot.resize(start + self.particles.snapshot_len(), 0);
        self.particles.save(&mut snapshot[start..]).expect("it has the length that was asked for");
        snapshot
    }

    fn restore(&mut self, snapshot: &[u32]) {
        self.particles.restore(self.hand.restore(snapshot)).expect("this scene saved it");
    }

    fn draw_props(&self, canvas: &mut Canvas<'_>) {
        let effect = self.particles.effect();
        if let Some(map) = effect.tile_map() {
            props::draw_tiles(canvas, map);
        }
        if let Some(target) =
            self.hand.target(&self.particles).filter(|_| effect.reports_arrivals())
        {
            props::draw_counter(canvas, target, self.hand.arrivals(), self.frame()[1]);
        }
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        if self.hidden_layers.is_empty() {
            return show(&self.particles.during_tick(fraction));
        }
        let layers = 0..self.particles.layer_counts().count();
        for index in layers.filter(|index| !self.hidden_layers.contains(index)) {
            show(&self.particles.layer_during_tick(index, fraction));
        }
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        self.particles
            .for_each_particle(|sprite, pose| visit(sprite, pose.rotation().to_degrees().into()));
    }
}
