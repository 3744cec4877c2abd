//! The options of one call on the web, such as `colors` and `count`, applied to any effect.
//!
//! They change the definition itself, so they serve a `.ptk` and a constant as well as a file of keys. None calls
//! for a kernel that the effect lacks, apart from the general path, so a program that plays one constant stays small.

mod weather;

use crate::compiled::Arena;
use crate::math::{Angle, Fx};
use crate::particles::definition::{Coloring, Emission, PoseSettings, WHOLE_TURN};
use crate::particles::{Effect, Flipbook, Layer, limits};
use crate::sprite::{Blend, Color, Look, Shape};

pub use self::weather::{is_weather, stretched};

const MILLION: u64 = 1_000_000;

/// What is to be otherwise than an effect has it. The *main* layer is the one with room for the most particles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    /// The hues of every layer, each of which keeps its own brightness and opacity. Up to 64 are used.
    pub colors: &'a [Color],
    /// How many particles the bursts make together, or how many are alive of those that keep coming.
    pub count: Option<u32>,
    /// The middle of the directions of the layer that the emitter makes most of. The others turn with it.
    pub angle: Option<Angle>,
    /// How far its directions reach, in turns. The others narrow or widen with it.
    pub spread: Option<Fx>,
    /// A factor for the speed of each launch.
    pub speed: Option<Fx>,
    /// The mean width of the main layer's particles.
    pub size: Option<Fx>,
    /// What the main layer shows, in a random frame and nearly upright. If the emitter makes that layer, it makes
    /// no other.
    pub picture: Option<Shape<'a>>,
    /// Whether that has colours of its own, and is not to be tinted.
    pub is_picture_colored: bool,
}

impl<'a> Style<'a> {
    /// `effect` in this style, unless it is not valid or the `arena` is full.
    pub fn apply(&self, effect: &Effect<'a>, arena: &mut impl Arena<'a>) -> Option<Effect<'a>> {
        let (main, mut effect) = (main_layer(effect)?, effect.with_general_path());
        let layers = copy(effect.layers, arena)?;
        if !self.colors.is_empty() {
            for layer in layers.iter_mut() {
                recolor(layer, &self.colors[..self.colors.len().min(64)], arena)?;
            }
        }
        if let Some(picture) = self.picture {
            show_picture(layers, main, picture, self.is_picture_colored);
        }
        if let Some(size) = self.size {
            resize(&mut layers[main], size);
        }
        if let Some(count) = self.count {
            recount(&mut effect.capacity, layers, count);
        }
        self.aim(layers);
        Some(Effect { layers, ..effect })
    }

    fn aim(&self, layers: &mut [Layer<'_>]) {
        let middle = |(first, span): (Angle, u64)| first + Angle::from_bits((span / 2) as u32);
        let leading = layers.iter().filter(|layer| is_root(layer)).max_by_key(|it| weight(it));
        let Some(leading) = leading.map(|layer| layer.direction) else { return };
        let turn = self.angle.map_or(Angle::RIGHT, |angle| angle - middle(leading));
        let spread = self.spread.map(|turns| (turns.to_bits().max(0) as u64) << 16);
        for layer in layers.iter_mut().filter(|layer| is_root(layer)) {
            // Only the part within one turn counts, which keeps the product in range.
            let [own, leading] = [layer.direction.1, leading.1].map(|span| span.min(WHOLE_TURN));
            let span = spread.map_or(layer.direction.1, |spread| {
                let spread = spread.min(WHOLE_TURN);
                (own * spread).checked_div(leading).unwrap_or(spread).min(WHOLE_TURN)
            });
            let first = middle(layer.direction) + turn - Angle::from_bits((span / 2) as u32);
            layer.direction = (first, span);
            let most = const { Fx::new(limits::SPEED.max()) };
            let factor = self.speed.unwrap_or(Fx::ONE).max(Fx::ZERO);
            layer.speed = layer.speed.map(|speed| (speed * factor).max(-most).min(most));
        }
    }
}

fn copy<'a, T: Copy>(items: &[T], arena: &mut impl Arena<'a>) -> Option<&'a mut [T]> {
    let Some(&first) = items.first() else { return Some(&mut []) };
    let copy = arena.list(items.len(), first)?;
    copy.copy_from_slice(items);
    Some(copy)
}

fn is_root(layer: &Layer<'_>) -> bool {
    layer.family.parent.is_none()
}

fn main_layer(effect: &Effect<'_>) -> Option<usize> {
    effect.validate().ok()?;
    let (mut index, mut main, mut most) = (0, 0, 0);
    effect.for_each_extent(&mut |extent| {
        if extent.capacity > most {
            (main, most) = (index, extent.capacity);
        }
        index += 1;
    });
    Some(main)
}

/// The particles of a burst, or about as many as a layer keeps alive.
fn weight(layer: &Layer<'_>) -> u64 {
    match layer.emission {
        Emission::Burst(count) | Emission::Population(count) => count.into(),
        Emission::Rate(rate) => {
            let life = layer.life_micros.map_or(u32::MAX, |[least, most]| least / 2 + most / 2);
            let micros = life.min(layer.duration_micros.unwrap_or(u32::MAX));
            (rate / 1_000).saturating_mul(micros.into()) / (1_000 * MILLION)
        }
        Emission::Distance(_) => 0,
    }
}

/// `amount` times a ratio, to the nearest.
fn scaled(amount: u64, [times, over]: [u64; 2]) -> u64 {
    amount.saturating_mul(times).saturating_add(over / 2) / over.max(1)
}

fn scaled_count(count: u32, ratio: [u64; 2]) -> u32 {
    scaled(count.into(), ratio).min(Effect::MAX_CAPACITY.into()) as u32
}

/// Makes a layer emit so many times as much, with the room for that.
fn multiply(layer: &mut Layer<'_>, ratio: [u64; 2]) {
    let rates = const { [limits::RATE.min() * 1e6, limits::RATE.max() * 1e6] };
    match &mut layer.emission {
        Emission::Burst(count) | Emission::Population(count) => {
            *count = scaled_count(*count, ratio);
        }
        Emission::Rate(rate) => {
            *rate = scaled(*rate, ratio).max(rates[0] as u64).min(rates[1] as u64);
        }
        Emission::Distance(_) => {}
    }
    if layer.total != u32::MAX {
        layer.total = scaled_count(layer.total, ratio);
    }
    layer.first_burst = scaled_count(layer.first_burst, ratio);
    if layer.counts_the_living() {
        layer.alive = layer.alive.map(|count| scaled_count(count, ratio));
    }
    layer.capacity = layer.capacity.map(|room| scaled_count(room, ratio).max(1));
}

fn recount(capacity: &mut Option<u32>, layers: &mut [Layer<'_>], count: u32) {
    let roots = layers.iter().filter(|layer| is_root(layer));
    let ratio = [count.into(), roots.map(weight).sum::<u64>().max(1)];
    let mut before = 0;
    for layer in layers.iter_mut().filter(|layer| is_root(layer)) {
        let after = before + weight(layer);
        multiply(layer, ratio);
        // Rounding the running sum makes the bursts add up to just `count`.
        if let Emission::Burst(births) = &mut layer.emission {
            *births = scaled_count((scaled(after, ratio) - scaled(before, ratio)) as u32, [1, 1]);
        }
        before = after;
    }
    *capacity = capacity.map(|room| scaled_count(room, ratio));
}

/// The grey of a colour's brightest channel.
fn grey(color: Color) -> Color {
    let [red, green, blue, alpha] = color.to_array();
    let level = red.max(green).max(blue);
    Color::rgba(level, level, level, alpha)
}

fn recolor<'a>(layer: &mut Layer<'a>, hues: &[Color], arena: &mut impl Arena<'a>) -> Option<()> {
    let color = &mut layer.color;
    let own = match color.start {
        Coloring::Plain(own) | Coloring::Between(own, _) => grey(own),
        Coloring::Palette(&[own, ..]) | Coloring::Gradient(&[own, ..]) => grey(own),
        _ => Color::WHITE,
    };
    let hues = if layer.family.inherits_color { &[Color::WHITE] } else { hues };
    let palette = copy(hues, arena)?;
    for hue in palette.iter_mut() {
        *hue = hue.tinted(own);
    }
    // A curve multiplies the colour, and a blue flame would be black under an orange one.
    let keys = copy(color.keys, arena)?;
    for key in keys.iter_mut() {
        key.0.value = grey(Color::from_packed(key.0.value)).packed();
    }
    color.end = color.end.map(|end| hues[0].tinted(grey(end)));
    (color.start, color.keys) = (Coloring::Palette(palette), keys);
    Some(())
}

fn show_picture<'a>(layers: &mut [Layer<'a>], main: usize, picture: Shape<'a>, is_colored: bool) {
    const SWAYING: PoseSettings = Layer::new()
        .rotation_between(-25.0, 25.0)
        .spin_between(-20.0, 20.0)
        .flipbook(Flipbook::RANDOM)
        .pose;
    let is_alone = is_root(&layers[main]);
    for (index, layer) in layers.iter_mut().enumerate() {
        if index == main {
            (layer.look, layer.pose) = (Look::new(picture, Blend::ALPHA), SWAYING);
            (layer.glow, layer.strand) = (None, None);
            if is_colored {
                layer.color.start = Coloring::Plain(Color::WHITE);
                layer.family.inherits_color = false;
            }
        } else if is_alone && is_root(layer) {
            (layer.emission, layer.every_micros) = (Emission::Burst(0), None);
            (layer.curves, layer.is_whole_ticks) = (&[], false);
            (layer.pause_micros, layer.first_burst, layer.alive) = (0, 0, [0, u32::MAX]);
        }
    }
}

fn resize(layer: &mut Layer<'_>, size: Fx) {
    let [least, most] = layer.size.start;
    let mean = least / 2 + most / 2;
    let limit = const { Fx::new(limits::SIZE.max()) } / layer.size.peak_factor().max(Fx::ONE);
    let resized = |own: Fx| {
        (if mean == Fx::ZERO { size } else { own / mean * size }).max(Fx::ZERO).min(limit)
    };
    layer.size.start = layer.size.start.map(resized);
    layer.size.end = layer.size.end.map(|range| range.map(resized));
}
