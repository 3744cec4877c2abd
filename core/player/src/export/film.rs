use std::fmt;

use pyrotick::{Color, Fx};

use crate::looping::Loop;
use crate::painter::Painter;
use crate::scene::{Input, Scene, TICK_RATE};

pub(super) struct Progress {
    pub(super) listener: Box<dyn FnMut(f64)>,
    /// The shares of all the work that are done before and after this pass through the run.
    pub(super) pass: [f64; 2],
}

impl fmt::Debug for Progress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pass.fmt(out)
    }
}

/// A run of a scene as RGBA frames at any frame rate, made on demand so that none is kept.
#[derive(Debug)]
pub(super) struct Film {
    scene: Box<dyn Scene>,
    /// What evenly gives way to the scene, and its pixels.
    fading: Option<(Box<dyn Scene>, Vec<u8>)>,
    is_loop: bool,
    seed: u64,
    ticks: u64,
    pub(super) fps: u16,
    painter: Painter,
    pixels: Vec<u8>,
    pub(super) progress: Progress,
}

impl Film {
    pub(super) fn new(
        scene: Box<dyn Scene>,
        seed: u64,
        ticks: u64,
        fps: u16,
        background: Option<Color>,
    ) -> Self {
        let [width, height] = scene.frame().map(|side| side as usize);
        Self {
            scene,
            fading: None,
            is_loop: false,
            seed,
            ticks,
            fps,
            painter: Painter::new(background),
            pixels: vec![0; 4 * width * height],
            progress: Progress { listener: Box::new(drop), pass: [0.0, 1.0] },
        }
    }

    pub(super) fn looping(
        Loop { ticks, scene, fading }: Loop,
        fps: u16,
        background: Option<Color>,
    ) -> Self {
        let film = Self::new(scene, 0, ticks, fps, background);
        Self { fading: fading.map(|scene| (scene, film.pixels.clone())), is_loop: true, ..film }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.scene.frame().map(|side| side as usize)
    }

    pub(super) fn background(&self) -> Color {
        self.painter.background(&*self.scene)
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.background().alpha() == u8::MAX
    }

    /// The scene, as far as it has been run.
    pub(super) fn scene(&self) -> &dyn Scene {
        &*self.scene
    }

    /// How many frames it has: at least one.
    pub(super) fn len(&self) -> u64 {
        self.ticks.saturating_mul(self.fps.into()).div_ceil(TICK_RATE.into()).max(1)
    }

    /// The picture at the end of the time of frame `index`. Going back costs a restart.
    pub(super) fn frame(&mut self, index: u64) -> &[u8] {
        // A last frame that was shorter than the others would show as a jerk.
        if self.is_loop {
            return self.part(index as usize, self.len() as usize);
        }
        let fps = u128::from(self.fps);
        // In parts of a tick, of which there are `fps`.
        let moment =
            ((u128::from(index) + 1) * u128::from(TICK_RATE)).min(u128::from(self.ticks) * fps);
        self.moment(moment, fps)
    }

    /// The picture at the end of part `index` of the run, which is cut into `count`.
    pub(super) fn part(&mut self, index: usize, count: usize) -> &[u8] {
        self.moment((index as u128 + 1) * u128::from(self.ticks), count as u128)
    }

    /// The picture after `time / parts` ticks.
    fn moment(&mut self, time: u128, parts: u128) -> &[u8] {
        let tick = time.div_ceil(parts);
        let early = Fx::from_bits((((tick * parts - time) << 16) / parts) as i32);
        self.picture(tick as u64, Fx::ONE - early)
    }

    pub(super) fn last_frame(&mut self) -> &[u8] {
        self.picture(self.ticks, Fx::ONE)
    }

    fn picture(&mut self, tick: u64, fraction: Fx) -> &[u8] {
        let size = self.size();
        let fading = self.fading.as_mut().map(|(scene, pixels)| (scene, pixels));
        for (scene, pixels) in [(&mut self.scene, &mut self.pixels)].into_iter().chain(fading) {
            if scene.status().tick > tick {
                scene.restart(self.seed);
            }
            for done in scene.status().tick..tick {
                scene.step(&Input::default());
                let Progress { listener, pass: [from, to] } = &mut self.progress;
                listener(*from + (*to - *from) * done as f64 / self.ticks as f64);
            }
            self.painter.rgba(&**scene, fraction, pixels, size);
        }
        if let Some((_, fading)) = &self.fading {
            let share = (tick as f32 - 1.0 + fraction.to_f32()) / self.ticks as f32;
            let pairs = self.pixels.as_chunks_mut().0.iter_mut().zip(fading.as_chunks().0);
            pairs.for_each(|(pixel, &old)| *pixel = mix(old, *pixel, share));
        }
        &self.pixels
    }
}

/// The pixel that is that `share` of the way `from` one `to` another, all with straight alpha.
fn mix(from: [u8; 4], to: [u8; 4], share: f32) -> [u8; 4] {
    let [old, new] = [f32::from(from[3]) * (1.0 - share), f32::from(to[3]) * share];
    let channel = |at: usize| {
        (f32::from(from[at]) * old + f32::from(to[at]) * new) / (old + new).max(f32::EPSILON)
    };
    [channel(0), channel(1), channel(2), old + new].map(|value| value.round() as u8)
}
