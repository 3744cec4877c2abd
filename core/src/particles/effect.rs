use super::limits::{self, Fault, millionths};
use super::rich::{self, ENGINE, Engine};
use super::{Error, Layer, schedule};
use crate::math::{Fx, Vec2};
use crate::sprite::{Color, Shape};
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
    pub(super) capacity: Option<u32>,
    pub(super) spare: u32,
    pub(super) prewarm_micros: u32,
    frame: [u32; 2],
    origin: Option<Vec2>,
    background: Color,
    is_adjustable: bool,
    /// What runs it, if any layer is rich.
    pub(super) engine: Option<&'static Engine>,
    pub(super) fault: Fault,
    /// Found when the effect is made, so that firmware carries no code to look for it.
    pub(super) layer_error: Option<Error>,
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
            is_adjustable: false,
            engine: None,
            fault: Fault::NONE,
            layer_error: None,
        };
        effect.fault.note("layer", limits::COUNT.check(layers.len() as f64));
        let mut index = 0;
        while index < layers.len() && index < 64 {
            if effect.layer_error.is_none() {
                effect.layer_error = layers[index].fault().error(Some(index));
            }
            if effect.layer_error.is_none() {
                effect.layer_error = rich::check_family(layers, index);
            }
            if layers[index].rich.engine.is_some() {
                effect.engine = layers[index].rich.engine;
            }
            if layers[index].rich.parent.is_none() && schedule::is_endless(&layers[index]) {
                effect.emitters = 1;
            }
            index += 1;
        }
        effect
    }

    /// Makes room for this many copies to play at once. The default is 8 for an effect that ends by
    /// itself, and 1 for one that runs until it is stopped.
    ///
    /// A copy that has stopped emitting frees its emitter, but its particles keep their room. If more
    /// copies than this overlap, [`when_full`](Layer::when_full) decides who loses.
    pub const fn emitters(mut self, count: u32) -> Self {
        self.fault.note("emitters", limits::EMITTERS.check(count as f64));
        self.emitters = count;
        self
    }

    /// Makes room for this many particles in all, shared among the layers in proportion to what
    /// each would have had. A layer that would get next to none has some first.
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

    /// Lets each emitter have its own [`tint`](super::Particles::set_tint) and
    /// [`scale`](super::Particles::set_scale), for at most 12 bytes more a particle.
    pub const fn adjustable(mut self) -> Self {
        (self.is_adjustable, self.engine) = (true, Some(ENGINE));
        self
    }

    /// Whether it has been made [`adjustable`](Self::adjustable).
    pub const fn is_adjustable(&self) -> bool {
        self.is_adjustable
    }

    /// Starts each emitter as if it had already run for this long. Only the particles that can still
    /// be alive or have descendants are simulated, except in a population or a pool that overflows.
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

    /// Every shape that it can draw, perhaps more than once, for an [`Atlas`](crate::Atlas).
    pub fn shapes(&self) -> impl Iterator<Item = Shape<'a>> + Clone + use<'a> {
        let shapes = |layer: &Layer<'a>| {
            let rich = &layer.rich;
            [
                Some(layer.look.shape),
                rich.glow.map(|_| Shape::GLOW),
                rich.trail.map(|_| Shape::RIBBON),
            ]
        };
        self.layers.iter().flat_map(shapes).flatten()
    }

    /// Checks every setting, as starting the effect does.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`], for the first value that cannot be used.
    pub const fn validate(&self) -> Result<(), Error> {
        self.validate_as::<true>()
    }

    /// How many particles can be alive at once; 0 if the effect is not valid.
    pub const fn room(&self) -> u32 {
        if self.validate().is_ok() { self.shares::<true>().room() } else { 0 }
    }

    /// The work that the [`prewarm`](Self::prewarm) of one [`fire`](super::Particles::fire) can take, as
    /// the seconds that it simulates, summed over all particles; 0 if the effect is not valid.
    pub fn prewarm_cost(&self) -> u64 {
        let mut micros = 0;
        if self.validate().is_ok() {
            self.for_each_extent(&mut |extent| {
                let time = extent.lasting_micros.min(self.prewarm_micros);
                micros += u64::from(extent.capacity) * u64::from(time);
            });
        }
        micros / limits::MILLION / u64::from(self.emitters.max(1))
    }

    /// The length of the block of `u32`s that [`Particles`](super::Particles) needs to run this
    /// effect; 0 if it is not valid. It may change between versions, so never write it out.
    pub const fn words(&self) -> usize {
        match self.words_as::<true>() {
            Ok(words) => words,
            Err(_) => 0,
        }
    }

    /// The most words that [`Particles::save`](super::Particles::save) can need for this effect.
    pub const fn snapshot_words(&self) -> usize {
        ENVELOPE_WORDS + self.words()
    }

    /// The length of the block that [`Stateless`](super::Stateless) needs for this effect: about 80
    /// words a layer.
    pub const fn stateless_words(&self) -> usize {
        self.hollow().words()
    }

    /// This effect with one emitter and no room for particles.
    pub(super) const fn hollow(&self) -> Self {
        Self { emitters: 1, capacity: Some(0), ..*self }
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
