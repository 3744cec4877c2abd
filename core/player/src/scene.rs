use std::fmt::Debug;
use std::ops::BitOr;

use pyrotick::combat::Battle;
use pyrotick::particles::LayerCounts;
use pyrotick::script::Number;
use pyrotick::{AsEffect, Canvas, Color, Fx, Particles, Rect, Sprite, Sprites, Vec2};
use pyrotick_formats::{EffectFile, Error, Fit};

use crate::fill::Fill;
use crate::replay::Replay;

/// The ticks to the second at which every scene plays.
pub const TICK_RATE: u32 = 60;

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u16);

impl Buttons {
    /// None of them.
    pub const NONE: Self = Self(0);
    /// Holds the emitter at the pointer. In a game it fires, and the ship moves as the pointer does.
    pub const GRAB: Self = Self(1);
    /// Fires a burst at the pointer, or a game's bomb.
    pub const BURST: Self = Self(1 << 1);
    /// Flies to the left.
    pub const LEFT: Self = Self(1 << 2);
    /// Flies to the right.
    pub const RIGHT: Self = Self(1 << 3);
    /// Flies up.
    pub const UP: Self = Self(1 << 4);
    /// Flies down.
    pub const DOWN: Self = Self(1 << 5);
    /// Fires.
    pub const FIRE: Self = Self(1 << 6);
    /// Flies slowly.
    pub const SLOW: Self = Self(1 << 7);
    /// Sets off a bomb.
    pub const BOMB: Self = Self(1 << 8);
    /// Every button.
    pub const ALL: Self = Self(u16::MAX);

    /// Whether any of `others` is in this set.
    pub const fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All that a person does to a scene in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The mouse or a finger, in the scene's frame.
    pub pointer: Option<Vec2>,
    /// The buttons that are down.
    pub held: Buttons,
    /// Those that were up in the tick before.
    pub pressed: Buttons,
    /// The rank that they have chosen for a pattern, in place of that of the options.
    pub rank: Option<Number>,
}

/// The numbers of a scene at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// How many ticks have run.
    pub tick: u64,
    /// Live particles.
    pub particles: usize,
    /// Live bullets.
    pub bullets: usize,
    /// How many of both there is room for.
    pub capacity: usize,
    /// How many of both a full pool has cost.
    pub dropped: u64,
    /// Whether nothing more will happen by itself.
    pub is_finished: bool,
    /// Whether it is a game that a person plays, and not the pilot or a replay.
    pub is_played: bool,
    /// The first checked tick at which a replay was not as it was recorded.
    pub differs_at: Option<u64>,
}

impl Status {
    /// The counts of a battle and its effects.
    pub(crate) fn of_battle<'a, E: AsEffect + 'a>(
        battle: &Battle<'_, impl AsRef<[u32]>>,
        effects: impl IntoIterator<Item = &'a Particles<E, Vec<u32>>>,
    ) -> Self {
        let (tick, bullets) = (battle.tick(), battle.bullet_count());
        let mut status = Self {
            tick,
            bullets,
            capacity: battle.bullet_capacity(),
            dropped: battle.dropped(),
            ..Self::default()
        };
        for particles in effects {
            status.particles += particles.len();
            status.capacity += particles.capacity();
            status.dropped += particles.dropped();
        }
        status
    }
}

/// [`Scene::for_each_particle`], for some `effects`.
pub(crate) fn for_each_particle<'a, E: AsEffect + 'a>(
    effects: impl IntoIterator<Item = &'a Particles<E, Vec<u32>>>,
    visit: &mut dyn FnMut(Sprite, Fx),
) {
    for particles in effects {
        particles
            .for_each_particle(|sprite, pose| visit(sprite, pose.rotation().to_degrees().into()));
    }
}

/// The frame of a game whose `own` is that, as `fit` has it.
pub(crate) fn fitted_frame(name: &str, own: [f64; 2], fit: &Fit) -> Result<[u32; 2], Error> {
    let scaled = own.map(|side| (side * fit.scale.unwrap_or(1.0)).ceil().max(1.0));
    if fit.frame.is_none() && scaled[0].max(scaled[1]) > 8_192.0 {
        return Err(Error::new(name, "at that scale is over the limit of 8192 x 8192 for a frame"));
    }
    Ok(fit.frame.unwrap_or(scaled.map(|side| side as u32)))
}

/// A source that is running. Its state follows from its seed and its inputs alone.
pub trait Scene: Debug + Send + Sync {
    /// The width and height of the picture that it is made for.
    fn frame(&self) -> [u32; 2];

    /// The part of its world that the picture shows.
    fn view(&self) -> Rect {
        Rect::between((0, 0), self.frame())
    }

    /// What it is shown on.
    fn background(&self) -> Color;

    /// What a picture of it starts from, if a person has `chosen` a background.
    fn backdrop(&self, chosen: Option<Color>) -> Color {
        chosen.unwrap_or(self.background())
    }

    /// Goes back to tick 0.
    fn restart(&mut self, seed: u64);

    /// Carries on with `file` in place of its own effect, if that makes sense. Returns whether it has.
    fn retune(&mut self, _file: &EffectFile) -> bool {
        false
    }

    /// Leaves the layers at these indices out of what an effect shows.
    fn hide_layers(&mut self, _layers: &[usize]) {}

    /// What each layer of an effect holds, and what it takes to draw.
    fn layers(&self) -> Vec<(LayerCounts, Fill)> {
        Vec::new()
    }

    /// Runs one tick.
    fn step(&mut self, input: &Input);

    /// Its numbers.
    fn status(&self) -> Status;

    /// A line of its own for the HUD, or nothing.
    fn details(&self) -> String {
        String::new()
    }

    /// A line for each kind of limit that it has met so far, such as a layer that has lacked room.
    fn troubles(&self) -> Vec<String> {
        Vec::new()
    }

    /// A hash of its state. A game's leaves its particles out.
    fn checksum(&self) -> u64;

    /// About how many words [`save`](Self::save) would take now.
    fn snapshot_len(&self) -> usize;

    /// A snapshot of its state.
    fn save(&self) -> Vec<u32>;

    /// Goes to a state that it has saved, with the same inputs before it ever since. It may panic on
    /// anything else.
    fn restore(&mut self, snapshot: &[u32]);

    /// Draws what stands in for a game, under the rest. A transparent picture is for a game, and has none.
    fn draw_props(&self, _canvas: &mut Canvas<'_>) {}

    /// Calls `show` with the sprites of the moment `fraction` of the way through the last tick, back to front.
    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites));

    /// Draws those, and any captions.
    fn draw(&self, canvas: &mut Canvas<'_>, fraction: Fx) {
        self.show(fraction, &mut |sprites| canvas.draw(sprites));
    }

    /// Calls `visit` with each particle at the end of the last tick, and its rotation in degrees.
    fn for_each_particle(&self, _visit: &mut dyn FnMut(Sprite, Fx)) {}

    /// Calls `visit` with the place of each bullet.
    fn for_each_bullet(&self, _visit: &mut dyn FnMut(Vec2)) {}

    /// Whether `input` is a person who wants a game of their own, in place of the pilot's.
    fn yields_to(&self, _input: &Input) -> bool {
        false
    }

    /// A game's replay, from tick 0 to now.
    fn replay(&self) -> Option<Replay> {
        None
    }
}
