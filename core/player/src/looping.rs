//! An endless effect as a loop.
//!
//! A stream of births is cut to the length of the loop, and that stretch is shown at every age at once, a
//! loop apart. So each particle lives its whole life, across the seam. What cannot be cut, such as a
//! population, comes in two versions that are a loop apart, to be faded into each other.

use pyrotick::{AsEffect, Canvas, Color, Fx, Sprites};
use pyrotick_formats::{EffectFile, Error};

use crate::effect_scene::EffectScene;
use crate::scene::{Input, Scene, Status, TICK_RATE};
use crate::source::Options;
use crate::stagehand::TOUR_TICKS;

/// How long an effect runs before the loop is taken from it.
const WARM_UP_TICKS: u64 = 5 * TICK_RATE as u64;

/// A stream whose particles outlive any of these is faded too.
const MAX_LIFE_TICKS: u64 = 60 * TICK_RATE as u64;
const MAX_AGES: usize = 256;
const MAX_WORDS: usize = 16 << 20;

/// The scenes of a loop. Each is to be shown for [`ticks`](Self::ticks) from its start.
#[derive(Debug)]
pub struct Loop {
    /// How long it is.
    pub ticks: u64,
    /// What shows at the end.
    pub scene: Box<dyn Scene>,
    /// What shows at the beginning and evenly gives way to that, unless they are the same.
    pub fading: Option<Box<dyn Scene>>,
}

impl Loop {
    /// A loop of `file`, of that many `ticks` or else of a length that suits its cycles.
    ///
    /// # Errors
    ///
    /// The effect ends by itself, an option takes a setting out of its range, or there is not the memory to run it.
    pub fn new(file: &EffectFile, options: &Options, ticks: Option<u64>) -> Result<Self, Error> {
        let (file, seed) = (&file.fitted(&options.fit)?, options.seed);
        let ticks = ticks.unwrap_or_else(|| usual_ticks(file)).clamp(1, u32::MAX.into());
        let tours = (ticks + u64::from(TOUR_TICKS) / 2) / u64::from(TOUR_TICKS);
        let tours = (1..=tours).rfind(|&count| ticks.is_multiple_of(count)).unwrap_or(1);
        let steady = run(EffectScene::touring(file, seed, (ticks / tours) as u32)?, WARM_UP_TICKS);
        if steady.status().is_finished {
            return Err(Error::new(
                file.name(),
                "ends by itself, so it has no loop; leave out --loop",
            ));
        }

        let mut stretch = steady.clone();
        stretch.particles.clear();
        let mut ages = vec![stretch.clone()];
        stretch = run(stretch, ticks);
        // Unlike a stopped emitter, this one still carries its particles and guides them.
        for &emitter in stretch.hand.emitters() {
            stretch.particles.set_rate_factor(emitter, 0);
        }
        let most_ages = (MAX_WORDS / file.as_effect().words()).clamp(2, MAX_AGES);
        let most_ages = most_ages.min(1 + MAX_LIFE_TICKS.div_ceil(ticks) as usize);
        let are_streams = Vec::from_iter(file.as_effect().streams());
        let are_left = |scene: &EffectScene| {
            Vec::from_iter(scene.particles.layer_counts().map(|it| it.len > 0))
        };
        let both = |first: &[bool], second: Vec<bool>| {
            Vec::from_iter(first.iter().zip(second).map(|(&a, b)| a && b))
        };
        while ages.len() < most_ages && both(&are_streams, are_left(&stretch)).contains(&true) {
            ages.push(stretch.clone());
            stretch = run(stretch, ticks);
        }
        let are_cut =
            both(&are_streams, are_left(&stretch).iter().map(|is_left| !is_left).collect());

        let version = |steady: EffectScene| -> Box<dyn Scene> {
            let start = [vec![steady], ages.clone()].concat();
            let scene =
                LoopScene { copies: start.clone(), start, are_cut: are_cut.clone(), tick: 0 };
            options.leds.apply_to_loop(Box::new(scene), file.as_effect(), ticks)
        };
        let fading = are_cut.contains(&false).then(|| version(run(steady.clone(), ticks)));
        Ok(Self { ticks, scene: version(steady), fading })
    }
}

/// About three seconds, in which the slowest cycle or repeated burst fits whole.
fn usual_ticks(file: &EffectFile) -> u64 {
    let period = file
        .as_effect()
        .periods()
        .max()
        .map_or(0, |micros| (u64::from(micros) * u64::from(TICK_RATE) + 500_000) / 1_000_000);
    u64::from(TOUR_TICKS).next_multiple_of(period.max(1))
}

fn run(mut scene: EffectScene, ticks: u64) -> EffectScene {
    (0..ticks).for_each(|_| scene.step(&Input::default()));
    scene
}

#[derive(Debug)]
struct LoopScene {
    /// The effect as it runs on, and then the stretch of its births at each age, from the youngest.
    copies: Vec<EffectScene>,
    start: Vec<EffectScene>,
    /// For each layer, whether it is drawn from the stretch.
    are_cut: Vec<bool>,
    tick: u64,
}

impl Scene for LoopScene {
    fn frame(&self) -> [u32; 2] {
        self.copies[0].frame()
    }

    fn background(&self) -> Color {
        self.copies[0].background()
    }

    /// A loop keeps the seed that it was made with.
    fn restart(&mut self, _seed: u64) {
        self.copies.clone_from(&self.start);
        self.tick = 0;
    }

    fn step(&mut self, _input: &Input) {
        self.copies.iter_mut().for_each(|copy| copy.step(&Input::default()));
        self.tick += 1;
    }

    fn status(&self) -> Status {
        Status { tick: self.tick, ..self.copies[0].status() }
    }

    fn troubles(&self) -> Vec<String> {
        self.copies[0].troubles()
    }

    fn checksum(&self) -> u64 {
        self.copies[0].checksum()
    }

    fn snapshot_len(&self) -> usize {
        1
    }

    fn save(&self) -> Vec<u32> {
        vec![self.tick as u32]
    }

    fn restore(&mut self, snapshot: &[u32]) {
        self.restart(0);
        (0..snapshot[0]).for_each(|_| self.step(&Input::default()));
    }

    /// A count of arrivals could not loop, so the props stay as they start.
    fn draw_props(&self, canvas: &mut Canvas<'_>) {
        self.start[1].draw_props(canvas);
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        for (index, &is_cut) in self.are_cut.iter().enumerate() {
            let copies = if is_cut { &self.copies[1..] } else { &self.copies[..1] };
            copies
                .iter()
                .rev()
                .for_each(|copy| show(&copy.particles.layer_during_tick(index, fraction)));
        }
    }
}
