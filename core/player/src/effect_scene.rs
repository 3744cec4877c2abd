use pyrotick::{Canvas, Color, Emitter, Fx, Particles, Sprite};
use pyrotick_formats::{EffectFile, Error};

use crate::scene::{Buttons, Input, Scene, Status, TICK_RATE};

/// The particles of each layer in a burst at the pointer.
const BURST: u32 = 60;

/// One copy of an effect, fired at its origin.
#[derive(Debug)]
pub(crate) struct EffectScene {
    file: EffectFile,
    particles: Particles<EffectFile, Vec<u32>>,
    emitter: Option<Emitter>,
}

impl EffectScene {
    pub(crate) fn new(file: &EffectFile) -> Result<Self, Error> {
        let particles = Particles::with_tick_rate(file.clone(), file.try_block()?, TICK_RATE);
        Ok(Self {
            particles: particles.map_err(|error| Error::new(file.name(), error.to_string()))?,
            file: file.clone(),
            emitter: None,
        })
    }

    fn obey(&mut self, input: &Input) {
        let emitter = self.emitter.filter(|&emitter| self.particles.position(emitter).is_some());
        let pointer = input.pointer.unwrap_or(self.particles.effect().origin_point());
        match emitter {
            Some(emitter) if input.pressed.has(Buttons::GRAB) => {
                _ = self.particles.teleport(emitter, pointer)
            }
            Some(emitter) if input.held.has(Buttons::GRAB) => {
                _ = self.particles.move_to(emitter, pointer)
            }
            None if input.pressed.has(Buttons::GRAB) => _ = self.particles.fire(pointer),
            _ => {}
        }
        // An effect with an emitter to spare is a better burst than a handful of each layer.
        match (input.pressed.has(Buttons::BURST), self.particles.can_fire()) {
            (true, true) => _ = self.particles.fire(pointer),
            (true, false) => self.particles.burst(pointer, BURST),
            (false, _) => {}
        }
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
        self.particles.restart(seed);
        self.emitter = self.particles.fire(self.particles.effect().origin_point());
    }

    fn step(&mut self, input: &Input) {
        self.obey(input);
        self.particles.step();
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
        let emitter = self.emitter.map_or(0, Emitter::to_bits);
        let mut snapshot = vec![emitter as u32, (emitter >> 32) as u32];
        snapshot.resize(2 + self.particles.snapshot_len(), 0);
        self.particles.save(&mut snapshot[2..]).expect("it has the length that was asked for");
        snapshot
    }

    fn restore(&mut self, snapshot: &[u32]) {
        self.emitter =
            Some(Emitter::from_bits(u64::from(snapshot[1]) << 32 | u64::from(snapshot[0])));
        self.particles.restore(&snapshot[2..]).expect("this scene saved it");
    }

    fn draw(&self, canvas: &mut Canvas<'_>, fraction: Fx) {
        canvas.draw(&self.particles.during_tick(fraction));
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        self.particles
            .for_each_particle(|sprite, pose| visit(sprite, pose.rotation().to_degrees().into()));
    }
}
