use super::layout::{self, Extent};
use super::limits::{self, Fault, millionths};
use super::{Error, Layer, Problem, schedule};
use crate::math::{Fx, Vec2};
use crate::sprite::Color;
use crate::store::ENVELOPE_WORDS;

/// A whole effect, as plain data that can be a `const` in flash: [`Layer`]s, drawn first to last.
///
/// ```
/// use pyrotick::{Effect, Layer};
///
/// const RAIN: Effect = Effect::new(&[Layer::new().rate(100.0).life(2.0)]).prewarm(2.0);
/// static BLOCK: [u32; RAIN.words()] = [0; RAIN.words()];
/// assert_eq!(RAIN.room(), 201);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Effect<'a> {
    pub(super) layers: &'a [Layer<'a>],
    pub(super) emitters: u32,
    capacity: Option<u32>,
    spare: u32,
    pub(super) prewarm_micros: u32,
    frame: [u32; 2],
    origin: Option<Vec2>,
    background: Color,
    fault: Fault,
    /// Found when the effect is made, so that firmware carries no code to look for it.
    layer_error: Option<Error>,
}

impl<'a> Effect<'a> {
    /// The most particles that an effect can have room for.
    pub const MAX_CAPACITY: u32 = 1 << 24;

    /// The effect of these layers.
    pub const fn new(layers: &'a [Layer<'a>]) -> Self {
        let mut effect = Self {
            layers,
            emitters: 8,
            capacity: None,
            spare: 0,
            prewarm_micros: 0,
            frame: [800, 600],
            origin: None,
            background: Color::BLACK,
            fault: Fault::NONE,
            layer_error: None,
        };
        effect.fault.note("layer", limits::LAYERS.check(layers.len() as f64));
        let mut index = 0;
        while index < layers.len() {
            if effect.layer_error.is_none() {
                effect.layer_error = layers[index].fault().error(Some(index));
            }
            if schedule::is_endless(&layers[index]) {
                effect.emitters = 1;
            }
            index += 1;
        }
        effect
    }

    /// Makes room for this many copies to play at once. The default is 8 for an effect that ends by
    /// itself, and 1 for one that runs until it is stopped.
    pub const fn emitters(mut self, count: u32) -> Self {
        self.fault.note("emitters", limits::EMITTERS.check(count as f64));
        self.emitters = count;
        self
    }

    /// Makes room for this many particles in all, shared among the layers in proportion to what
    /// each would have had.
    pub const fn capacity(mut self, count: u32) -> Self {
        self.fault.note("capacity", limits::CAPACITY.check(count as f64));
        self.capacity = Some(count);
        self
    }

    /// Adds room for this many particles to each layer that has no capacity of its own, for
    /// [`burst`](super::Particles::burst)s.
    pub const fn spare(mut self, count: u32) -> Self {
        self.fault.note("spare", limits::CAPACITY.check(count as f64));
        self.spare = count;
        self
    }

    /// Starts each emitter as if it had already run for this long, which costs as much as doing so.
    pub const fn prewarm(mut self, seconds: f64) -> Self {
        self.fault.note("prewarm", limits::PREWARM.check(seconds));
        self.prewarm_micros = millionths(seconds) as u32;
        self
    }

    /// Tells viewers the size of the picture that the effect was made for: 800 x 600 by default.
    pub const fn frame(mut self, width: u32, height: u32) -> Self {
        self.fault.note("frame", limits::FRAME.check_pair(width as f64, height as f64));
        self.frame = [width, height];
        self
    }

    /// Tells viewers where in the frame to fire the effect: the centre by default.
    pub const fn origin(mut self, x: f64, y: f64) -> Self {
        self.fault.note("origin", limits::PLACE.check_pair(x, y));
        self.origin = Some(Vec2::new(x, y));
        self
    }

    /// Tells viewers what to show the effect on: black by default.
    pub const fn background(mut self, color: Color) -> Self {
        self.background = color;
        self
    }

    /// The width and height given to [`frame`](Self::frame).
    pub const fn frame_size(&self) -> [u32; 2] {
        self.frame
    }

    /// The position given to [`origin`](Self::origin), or the centre of the frame.
    pub const fn origin_point(&self) -> Vec2 {
        let [width, height] = self.frame;
        match self.origin {
            Some(origin) => origin,
            None => Vec2 {
                x: Fx::from_bits((width << 15) as i32),
                y: Fx::from_bits((height << 15) as i32),
            },
        }
    }

    /// The colour given to [`background`](Self::background).
    pub const fn background_color(&self) -> Color {
        self.background
    }

    /// How many copies can play at once.
    pub const fn emitter_count(&self) -> u32 {
        self.emitters
    }

    /// Checks every setting, as starting the effect does.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`], for the first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        if let Some(error) = self.layer_error {
            return Err(error);
        }
        if let Some(error) = self.fault.error(None) {
            return Err(error);
        }
        if self.capacity.is_none() && self.wanted(self.layers.len()) > Self::MAX_CAPACITY as u64 {
            let problem = Problem::OutOfRange(
                "at most 16777216 particles in all: emit fewer, shorten lives, or set a `capacity`",
            );
            return Err(Error::Setting { layer: None, name: "capacity", problem });
        }
        Ok(())
    }

    /// How many particles can be alive at once; 0 if the effect is not valid.
    pub const fn room(&self) -> u32 {
        if self.validate().is_ok() { self.room_before(self.layers.len()) } else { 0 }
    }

    /// The length of the block of `u32`s that [`Particles`](super::Particles) needs to run this
    /// effect; 0 if it is not valid. It may change between versions, so never write it out.
    pub const fn words(&self) -> usize {
        if self.validate().is_err() {
            return 0;
        }
        let (mut words, mut index) = (layout::shared_words(self.emitters), 0);
        while index < self.layers.len() {
            words += self.extent(index).words();
            index += 1;
        }
        words
    }

    /// The most words that [`Particles::save`](super::Particles::save) can need for this effect.
    pub const fn snapshot_words(&self) -> usize {
        ENVELOPE_WORDS + self.words()
    }

    pub(super) const fn extent(&self, index: usize) -> Extent {
        let capacity = self.room_before(index + 1) - self.room_before(index);
        Extent::new(&self.layers[index], capacity, self.emitters)
    }

    /// The room of the layers before `end`. Sharing out running totals loses nothing to rounding.
    const fn room_before(&self, end: usize) -> u32 {
        let (wanted, all) = (self.wanted(end), self.wanted(self.layers.len()));
        match self.capacity {
            Some(capacity) if all > 0 => (wanted * capacity as u64 / all) as u32,
            _ => wanted as u32,
        }
    }

    /// The room that the layers before `end` ask for.
    const fn wanted(&self, end: usize) -> u64 {
        let (mut wanted, mut index) = (0, 0);
        while index < end {
            let layer = &self.layers[index];
            wanted += match layer.capacity {
                Some(capacity) => capacity as u64,
                None => schedule::most_alive(layer, self.emitters) as u64 + self.spare as u64,
            };
            index += 1;
        }
        wanted
    }
}

/// Something that lends an [`Effect`]: a `const` one, or one that was loaded from a file.
///
/// It must lend the same effect every time.
pub trait AsEffect {
    /// The effect.
    fn as_effect(&self) -> &Effect<'_>;
}

impl AsEffect for Effect<'_> {
    fn as_effect(&self) -> &Effect<'_> {
        self
    }
}

impl<T: AsEffect + ?Sized> AsEffect for &T {
    fn as_effect(&self) -> &Effect<'_> {
        T::as_effect(self)
    }
}
