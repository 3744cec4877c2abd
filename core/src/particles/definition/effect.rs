//! The settings of a whole effect.

use super::kernels::Kernels;
use super::layer::Layer;
use super::validation::check_family;
use super::{defaults, limits};
use crate::error::Error;
use crate::limits::{FirstProblem, millionths};
use crate::math::{Fx, Vec2};
use crate::particles::state::Control;
use crate::spatial::TileMap;
use crate::sprite::{Color, Shape};
use crate::store::words_of;

/// The words of one event. Their counts take as many, in front of them.
pub(crate) const EVENT_WORDS: usize = 5;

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
    pub(crate) layers: &'a [Layer<'a>],
    pub(crate) emitters: u32,
    pub(crate) capacity: Option<u32>,
    pub(crate) spare: u32,
    pub(crate) prewarm_micros: u32,
    pub(crate) frame: [u32; 2],
    pub(crate) origin: Option<Vec2>,
    pub(crate) background: Color,
    pub(crate) leds: LedLook,
    pub(crate) is_adjustable: bool,
    /// Whether each emitter has a target and a factor for its speed.
    pub(crate) has_controls: bool,
    /// From where an emitter is fired to its target, until the game sets another.
    pub(crate) target: Vec2,
    /// How many events there is room for, if any layer reports them.
    pub(crate) event_room: u32,
    pub(crate) tiles: Option<&'a TileMap<'a>>,
    pub(crate) kernels: Kernels,
    pub(crate) first_problem: FirstProblem,
    /// Found when the effect is made, so that firmware carries no code to look for it.
    pub(crate) layer_error: Option<Error>,
}

/// How an effect is to be shown on LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LedLook {
    pub(crate) is_made_for_leds: bool,
    /// A share, out of 255.
    pub(crate) blur: u8,
    pub(crate) afterglow_millis: u16,
}

impl LedLook {
    pub(crate) const NONE: Self = Self { is_made_for_leds: false, blur: 0, afterglow_millis: 0 };
}

impl<'a> Effect<'a> {
    /// The most particles that an effect can have room for.
    pub const MAX_CAPACITY: u32 = limits::CAPACITY.max() as u32;

    /// The effect of these layers, with no kernels yet.
    pub(crate) const fn unlinked(layers: &'a [Layer<'a>]) -> Self {
        let mut effect = Self {
            layers,
            emitters: defaults::EMITTERS,
            capacity: None,
            spare: 0,
            prewarm_micros: 0,
            frame: defaults::FRAME,
            origin: None,
            background: Color::BLACK,
            leds: LedLook::NONE,
            is_adjustable: false,
            has_controls: false,
            target: Vec2::ZERO,
            event_room: defaults::EVENTS,
            tiles: None,
            kernels: Kernels::NONE,
            first_problem: FirstProblem::NONE,
            layer_error: None,
        };
        effect.first_problem.note("layer", limits::COUNT.check_len(layers.len()));
        let mut index = 0;
        while index < layers.len() && index < limits::COUNT.whole[1] as usize {
            if effect.layer_error.is_none() {
                effect.layer_error = layers[index].check().error(Some(index));
            }
            if effect.layer_error.is_none() {
                effect.layer_error = check_family(layers, index);
            }
            if layers[index].family.parent.is_none() && layers[index].is_endless() {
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
        self.first_problem.note("emitters", limits::EMITTERS.check_fixed(count as i64, 0));
        self.emitters = count;
        self
    }

    /// Makes room for this many particles in all, shared among the layers in proportion to what
    /// each would have had. A layer that would get next to none has some first.
    pub const fn capacity(mut self, count: u32) -> Self {
        self.first_problem.note("capacity", limits::CAPACITY.check_fixed(count as i64, 0));
        self.capacity = Some(count);
        self
    }

    /// Adds room for this many particles to each layer that has no capacity of its own, for
    /// [`burst`](crate::Particles::burst)s.
    pub const fn spare(mut self, count: u32) -> Self {
        self.first_problem.note("spare", limits::CAPACITY.check_fixed(count as i64, 0));
        self.spare = count;
        self
    }

    /// Whether it has been made [`adjustable`](Self::adjustable).
    pub const fn is_adjustable(&self) -> bool {
        self.is_adjustable
    }

    /// Starts each emitter as if it had already run for this long. Only the particles that can still
    /// be alive or have descendants are simulated, except in a population or a pool that overflows.
    pub const fn prewarm(mut self, seconds: f64) -> Self {
        self.first_problem.note("prewarm", limits::PREWARM.check(seconds));
        self.prewarm_micros = millionths(seconds) as u32;
        self
    }

    /// Puts each emitter's target this far from where it is fired, until the game
    /// [sets another](crate::Particles::set_target).
    pub const fn target(mut self, x: f64, y: f64) -> Self {
        self.first_problem.note("target", limits::PLACE.check_pair(x, y));
        self.target = Vec2::new(x, y);
        self
    }

    /// Makes room for this many [events](crate::Particles::events) of one step: 256 by default.
    pub const fn events(mut self, count: u32) -> Self {
        self.first_problem.note("events", limits::EVENTS.check(count as f64));
        self.event_room = count;
        self
    }

    /// Gives [`Collider::world`](crate::Collider::world) this map, for the steps in which the game lends none.
    pub const fn tiles(mut self, tiles: &'a TileMap<'a>) -> Self {
        let corner = tiles.corner();
        self.first_problem.note("tiles", limits::TILE.check(tiles.tile_size().to_f64()));
        self.first_problem
            .note("tiles", limits::PLACE.check_pair(corner.x.to_f64(), corner.y.to_f64()));
        self.tiles = Some(tiles);
        self
    }

    /// The map given to [`tiles`](Self::tiles).
    pub const fn tile_map(&self) -> Option<&'a TileMap<'a>> {
        self.tiles
    }

    /// Whether it makes use of its emitters' [targets](crate::Particles::set_target).
    pub const fn has_target(&self) -> bool {
        self.kernels.target.is_some() || self.kernels.aim.is_some()
    }

    /// The words of the emitters' controls, and those of the events after them.
    #[inline]
    pub(crate) const fn extra_words(&self) -> [usize; 2] {
        [
            if self.has_controls { words_of::<Control>(self.emitters as usize) } else { 0 },
            if self.kernels.report.is_some() {
                EVENT_WORDS * (1 + self.event_room as usize)
            } else {
                0
            },
        ]
    }

    /// Tells viewers the size of the picture that the effect was made for: 800 x 600 by default.
    pub const fn frame(mut self, width: u32, height: u32) -> Self {
        self.first_problem.note("frame", limits::FRAME.check_pair(width as f64, height as f64));
        self.frame = [width, height];
        self
    }

    /// Tells viewers where in the frame to fire the effect: the centre by default.
    pub const fn origin(mut self, x: f64, y: f64) -> Self {
        self.first_problem.note("origin", limits::PLACE.check_pair(x, y));
        self.origin = Some(Vec2::new(x, y));
        self
    }

    /// Tells viewers what to show the effect on: black by default.
    pub const fn background(mut self, color: Color) -> Self {
        self.background = color;
        self
    }

    /// Says that the effect is made for [`Leds`](crate::Leds), which then stretch its frame over all that they have.
    /// They start with this [`afterglow`](crate::display::LedPanel::set_afterglow) in seconds, and this
    /// [`blur`](crate::display::LedPanel::set_blur) from 0 to 1.
    pub const fn leds(mut self, afterglow: f64, blur: f64) -> Self {
        self.first_problem.note("leds", limits::AFTERGLOW.check(afterglow));
        self.first_problem.note("leds", limits::SHARE.check(blur));
        self.leds = LedLook {
            is_made_for_leds: true,
            blur: (blur * 255.0 + 0.5) as u8,
            afterglow_millis: (afterglow * 1_000.0 + 0.5) as u16,
        };
        self
    }

    /// Whether it is made for [`leds`](Self::leds).
    pub const fn is_for_leds(&self) -> bool {
        self.leds.is_made_for_leds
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
        let pixel = self.kernels.pixelate.map(|_| Shape::SQUARE);
        let shapes = |layer: &Layer<'a>| {
            [
                Some(layer.look.shape),
                layer.glow.map(|_| Shape::GLOW),
                (layer.trail.is_some() || layer.strand.is_some()).then_some(Shape::RIBBON),
            ]
        };
        self.layers.iter().flat_map(shapes).chain([pixel]).flatten()
    }

    /// This effect with one emitter and no room for particles.
    pub(crate) const fn hollow(&self) -> Self {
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
